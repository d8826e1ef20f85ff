//! The geometry that tables and searches share: cell sets, regions, symmetry and ranking.

mod cells;
mod ranking;
mod symmetry;
mod walls;

pub use cells::{CellSet, before, cells, subsets};
pub use ranking::{binomial, factorial, multinomial, permutation_rank};
pub use symmetry::Symmetry;

use crate::puzzle::{Direction, Size};

/// The open cells of a board that is small enough for sets of its cells to be words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    pub size: Size,
    open: CellSet,
    left_edge: CellSet,
}

impl Grid {
    /// One short of a word, so that no shift by a row or by the area overflows.
    pub const MAX_CELLS: usize = CellSet::BITS as usize - 1;

    /// The full rectangle of this size, unless it is too large.
    pub fn new(size: Size) -> Option<Grid> {
        let left_edge = || (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        (size.area() <= Grid::MAX_CELLS).then(|| Grid { size, open: (1 << size.area()) - 1, left_edge: left_edge() })
    }

    /// The same rectangle with only these cells open. The others are walls.
    pub fn keeping(self, open: CellSet) -> Grid {
        Grid { open: self.open & open, ..self }
    }

    /// The cells of the rectangle, walls included.
    pub fn area(self) -> usize {
        self.size.area()
    }

    /// The cells that are not walls.
    pub fn open(self) -> CellSet {
        self.open
    }

    /// How many cells are not walls.
    pub fn open_count(self) -> usize {
        self.open.count_ones() as usize
    }

    pub fn has_walls(self) -> bool {
        self.open_count() < self.area()
    }

    /// An open cell's number when walls are not counted.
    #[inline]
    pub fn number(self, cell: usize) -> usize {
        before(self.open, cell)
    }

    /// A set of open cells by their [numbers](Grid::number).
    #[inline]
    pub fn numbers(self, set: CellSet) -> CellSet {
        let walls_come_last = self.open & (self.open + 1) == 0;
        if walls_come_last { set } else { cells(set).map(|cell| 1 << self.number(cell)).sum() }
    }

    /// The size, and the open cells if there are walls, for the names of tables.
    pub fn name(self) -> String {
        if self.has_walls() { format!("{}-open{:x}", self.size, self.open) } else { self.size.to_string() }
    }

    /// The cells of the colour that cell 0 does not have, as on a chessboard.
    pub fn odd_cells(self) -> CellSet {
        (0..self.area()).map(|cell| (self.size.distance(0, cell) as CellSet & 1) << cell).sum()
    }

    /// The open cells next to any cell of the set.
    #[inline]
    pub fn around(self, set: CellSet) -> CellSet {
        let width = self.size.width();
        (set << width | set >> width | (set & !self.left_edge) >> 1 | set << 1 & !self.left_edge) & self.open
    }

    /// The cells of `free` that a blank on `seed` can walk to.
    #[inline]
    pub fn region(self, seed: CellSet, free: CellSet) -> CellSet {
        let mut region = seed;
        loop {
            let grown = region | self.around(region) & free;
            if std::mem::replace(&mut region, grown) == grown {
                return region;
            }
        }
    }

    /// The regions into which tiles on `occupied` cut the other open cells, by their lowest cell.
    #[inline]
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = self.open & !occupied;
        std::iter::from_fn(move || {
            let region = (free != 0).then(|| self.region(1 << free.trailing_zeros(), free))?;
            free &= !region;
            Some(region)
        })
    }

    /// The cell of the tile that slides into a blank on `blank` in this direction.
    pub fn source(self, blank: usize, direction: Direction) -> Option<usize> {
        self.size.neighbour(blank, direction.opposite()).filter(|&cell| self.open >> cell & 1 == 1)
    }

    /// The grid that a symmetry leads to.
    pub fn image(self, symmetry: Symmetry) -> Grid {
        Grid::new(symmetry.onto()).expect("the same area").keeping(symmetry.apply(self.open))
    }
}
