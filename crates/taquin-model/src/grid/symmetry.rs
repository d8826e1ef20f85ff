//! The mirror images and turns of a board.

use super::{CellSet, cells};
use crate::puzzle::Size;

/// A reflection or rotation of the boards of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    fn eight(size: Size) -> impl Iterator<Item = Symmetry> {
        (0..8).map(move |bits| Symmetry {
            size,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Those that keep the size: eight for a square and else four, the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> {
        Symmetry::eight(size).filter(move |symmetry| symmetry.onto() == size)
    }

    /// Those that lead to a board no wider than high. There, a vertical slide passes the fewest tiles in reading order.
    pub fn upright(size: Size) -> impl Iterator<Item = Symmetry> {
        Symmetry::eight(size).filter(|symmetry| symmetry.onto().width() <= symmetry.onto().height())
    }

    /// The size that it leads to.
    pub fn onto(self) -> Size {
        let turned = || Size::new(self.size.height(), self.size.width()).expect("the same sides");
        if self.transposes { turned() } else { self.size }
    }

    /// Where a cell goes.
    pub fn map(self, cell: usize) -> usize {
        let (cell, width, height) = (self.size.cell(cell), self.size.width(), self.size.height());
        let row = if self.flips_rows { height - 1 - cell.row() } else { cell.row() };
        let column = if self.flips_columns { width - 1 - cell.column() } else { cell.column() };
        if self.transposes { column * height + row } else { row * width + column }
    }

    pub fn apply(self, set: CellSet) -> CellSet {
        cells(set).map(|cell| 1 << self.map(cell)).sum()
    }

    /// The set that [`Symmetry::apply`] takes to this one.
    pub fn undo(self, set: CellSet) -> CellSet {
        (0..self.size.area()).map(|cell| (set >> self.map(cell) & 1) << cell).sum()
    }
}
