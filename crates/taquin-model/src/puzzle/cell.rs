use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;

/// A row and a column, both counted from 0. It displays as people count, from 1.
///
/// ```
/// # use taquin_model as taquin;
/// assert_eq!(taquin::Cell::new(0, 2).to_string(), "row 1, column 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this row and column.
    pub fn new(row: u8, column: u8) -> Cell {
        Cell { row, column }
    }

    /// The row, from the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The next cell in a direction, unless no board has one there.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Cell> {
        let (down, right) = [(-1, 0), (0, -1), (0, 1), (1, 0)][direction as usize];
        Some(Cell { row: self.row.checked_add_signed(down)?, column: self.column.checked_add_signed(right)? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}
