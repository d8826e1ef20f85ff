//! The mirror images and turns of a board.

use crate::puzzle::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry {
    size: Size,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    /// Eight for a square and else four, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        (0..count).map(move |bits| Symmetry {
            size,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub fn map(self, cell: u16) -> u16 {
        let (cell, width) = (self.size.cell(cell.into()), self.size.width());
        let row = if self.flips_rows { self.size.height() - 1 - cell.row() } else { cell.row() };
        let column = if self.flips_columns { width - 1 - cell.column() } else { cell.column() };
        (if self.transposes { column * width + row } else { row * width + column }) as u16
    }
}
