//! The grid of a board, which may have walls.

use super::Grid;
use crate::puzzle::Board;

impl Grid {
    /// The open cells of a board, unless it is too large.
    pub fn of(board: &Board) -> Option<Grid> {
        Some(Grid::new(board.size())?.keeping(board.open_cells().map(|cell| 1 << cell).sum()))
    }
}
