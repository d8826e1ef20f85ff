use std::fmt;

use super::{Cell, Direction, IllegalMove, Move, PuzzleError, Size};

/// A tile's number. 0 is a blank.
pub type Tile = u16;

/// An arrangement of tiles with at least one blank. It displays as `1 2 3/4 5 6/7 8 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<Tile>,
}

impl Board {
    /// A board from its tiles in reading order. [`Puzzle::new`](super::Puzzle::new) checks them against a goal.
    pub fn new(size: Size, tiles: Vec<Tile>) -> Result<Board, PuzzleError> {
        if tiles.len() != size.area() {
            return Err(PuzzleError::WrongCellCount { size, found: tiles.len() });
        }
        if !tiles.contains(&0) {
            return Err(PuzzleError::NoBlank);
        }
        Ok(Board { size, tiles })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width())
    }

    /// What is on a cell, if the board has that cell.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        Some(self.tiles[self.size.index_of(cell)?])
    }

    /// The cells that hold a tile, in reading order.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        (0..self.tiles.len()).filter(move |&index| self.tiles[index] == tile).map(|index| self.size.cell(index))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(0)
    }

    /// The index of the first blank.
    pub(crate) fn blank_index(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a blank")
    }

    /// Whether some tile, blanks aside, is on the board twice.
    pub fn has_repeated_tiles(&self) -> bool {
        self.census().iter().skip(1).any(|&copies| copies > 1)
    }

    /// How often each number from 0 to the highest tile appears.
    pub(crate) fn census(&self) -> Vec<u32> {
        let mut copies = vec![0; usize::from(self.tiles.iter().copied().max().unwrap_or(0)) + 1];
        self.tiles.iter().for_each(|&tile| copies[usize::from(tile)] += 1);
        copies
    }

    /// Every move that [`Board::slide`] would accept.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.blanks().flat_map(move |blank| {
            Direction::ALL.into_iter().filter_map(move |direction| {
                let from = blank.step(direction.opposite())?;
                (self.get(from)? != 0).then_some(Move::new(from, direction))
            })
        })
    }

    /// Makes a move, and returns the tile that slid. An illegal move changes nothing.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Result<Tile, IllegalMove> {
        let from = self.size.index_of(step.from()).ok_or(IllegalMove::NoTile)?;
        let to = step.from().step(step.direction()).and_then(|cell| self.size.index_of(cell));
        match (self.tiles[from], to) {
            (0, _) => Err(IllegalMove::NoTile),
            (_, None) => Err(IllegalMove::OffBoard),
            (_, Some(to)) if self.tiles[to] != 0 => Err(IllegalMove::Blocked),
            (tile, Some(to)) => {
                self.tiles.swap(from, to);
                Ok(tile)
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.size.width() == 0 { "/" } else { " " })?;
            }
            write!(f, "{tile}")?;
        }
        f.write_str(if self.size.height() == 1 { "/" } else { "" })
    }
}
