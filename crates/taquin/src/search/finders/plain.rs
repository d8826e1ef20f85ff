//! The one kind of puzzle that finders solve.

use crate::puzzle::Direction;

/// The blank's steps, in playing order.
pub(super) type Path = Vec<Direction>;

/// A board of at least 2x2 with one blank and distinct tiles. Each tile is named after the cell where it belongs,
/// and the blank belongs in the last cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plain {
    pub width: usize,
    pub height: usize,
    pub tiles: Vec<u16>,
    pub blank: usize,
    /// Whether a straight run of steps counts as one move, as it does in the multi-tile metric.
    pub counts_turns: bool,
}

impl Plain {
    pub fn new(width: usize, tiles: Vec<u16>) -> Plain {
        let blank = tiles.iter().position(|&tile| usize::from(tile) == tiles.len() - 1).expect("a board has a blank");
        Plain { width, height: tiles.len() / width, tiles, blank, counts_turns: false }
    }

    /// The cell one step from `cell`. The step must stay on the board.
    #[inline]
    pub fn beside(&self, cell: usize, direction: Direction) -> usize {
        let width = self.width as isize;
        cell.wrapping_add_signed([-width, -1, 1, width][direction as usize])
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

    /// The board from this row and column on. All that is outside must be solved.
    pub fn corner(&self, [top, left]: [usize; 2]) -> Plain {
        let width = self.width - left;
        let renamed =
            |&tile: &u16| (usize::from(tile) / self.width - top) * width + usize::from(tile) % self.width - left;
        let tiles = self.tiles.chunks(self.width).skip(top).flat_map(|row| &row[left..]);
        Plain { counts_turns: self.counts_turns, ..Plain::new(width, tiles.map(|tile| renamed(tile) as u16).collect()) }
    }

    /// A move swaps two cells and takes the blank one step, so those two parities change together.
    pub fn is_solvable(&self) -> bool {
        let mut tiles = self.tiles.clone();
        let mut parity = self.height - 1 - self.blank / self.width + self.width - 1 - self.blank % self.width;
        for cell in 0..tiles.len() {
            while usize::from(tiles[cell]) != cell {
                let home = tiles[cell].into();
                tiles.swap(cell, home);
                parity += 1;
            }
        }
        parity.is_multiple_of(2)
    }
}

/// The same step on a board that is mirrored in its main diagonal.
#[inline]
pub(super) fn transposed(direction: Direction) -> Direction {
    Direction::ALL[direction as usize ^ 1]
}

/// Adds a step, or takes back the last one if the new one undoes it.
#[inline]
pub(super) fn push_step(path: &mut Path, direction: Direction) {
    if path.last() == Some(&direction.opposite()) {
        path.pop();
    } else {
        path.push(direction);
    }
}
