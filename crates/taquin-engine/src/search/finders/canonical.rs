//! The one kind of puzzle that the finders for whole goals solve.

use taquin_model::{BlankPath, Direction};

/// A board of at least 2x2 with one blank and distinct tiles. Each tile is named after the cell where it belongs.
/// Unless there are walls, the blank belongs in the last cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CanonicalBoard {
    pub width: usize,
    pub height: usize,
    pub tiles: Vec<u16>,
    pub blank: usize,
    /// Whether a straight run of steps counts as one move, as it does in the multi-tile metric.
    pub counts_turns: bool,
}

impl CanonicalBoard {
    pub fn new(width: usize, tiles: Vec<u16>) -> CanonicalBoard {
        let blank = tiles.iter().position(|&tile| usize::from(tile) == tiles.len() - 1).expect("a board has a blank");
        CanonicalBoard { width, height: tiles.len() / width, tiles, blank, counts_turns: false }
    }

    /// Where each tile is.
    pub fn places(&self) -> Vec<u16> {
        let mut places = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| places[usize::from(tile)] = cell as u16);
        places
    }

    pub fn manhattan(&self) -> usize {
        let width = self.width;
        let distance =
            |cell: usize, home: usize| (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width);
        let tiles = self.tiles.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, &tile)| distance(cell, tile.into())).sum()
    }
}

/// The same step on a board that is mirrored in its main diagonal.
#[inline]
pub(super) fn transposed(direction: Direction) -> Direction {
    Direction::ALL[direction as usize ^ 1]
}

/// Adds a step, or takes back the last one if the new one undoes it.
#[inline]
pub(super) fn push_step(path: &mut BlankPath, direction: Direction) {
    if path.last() == Some(&direction.opposite()) {
        path.pop();
    } else {
        path.push(direction);
    }
}
