use crate::puzzle::{Direction, Size};

/// The largest board that has one-bit tables.
pub(crate) const MOST_CELLS: usize = 25;

/// Cells as bits, in reading order.
pub(crate) type CellSet = u32;

/// The cells of a set, lowest first.
#[inline]
pub(crate) fn cells(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// How many cells of a set come before `cell`.
#[inline]
pub(super) fn before(set: CellSet, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// A board small enough for sets of its cells to be words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Grid {
    pub size: Size,
    left_edge: CellSet,
}

/// A reflection or rotation: the grid that it leads to, and where each cell goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    pub onto: Grid,
    pub image: [u8; MOST_CELLS],
}

impl Symmetry {
    pub fn apply(&self, set: CellSet) -> CellSet {
        cells(set).map(|cell| 1 << self.image[cell]).sum()
    }

    /// The set that [`Symmetry::apply`] takes to this one.
    pub fn undo(&self, set: CellSet) -> CellSet {
        (0..self.onto.area()).map(|cell| (set >> self.image[cell] & 1) << cell).sum()
    }
}

impl Grid {
    /// The grid of this size, unless it is too large or a single line.
    pub fn new(size: Size) -> Option<Grid> {
        let left_edge = || (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        (size.area() <= MOST_CELLS && !size.is_line()).then(|| Grid { size, left_edge: left_edge() })
    }

    pub fn area(self) -> usize {
        self.size.area()
    }

    pub fn all(self) -> CellSet {
        (1 << self.area()) - 1
    }

    /// The cells of the colour that cell 0 does not have, as on a chessboard.
    pub fn odd_cells(self) -> CellSet {
        (0..self.area()).map(|cell| (self.size.distance(0, cell) as u32 & 1) << cell).sum()
    }

    /// The cells next to any cell of the set.
    #[inline]
    pub fn around(self, set: CellSet) -> CellSet {
        let width = self.size.width();
        (set << width | set >> width | (set & !self.left_edge) >> 1 | set << 1 & !self.left_edge) & self.all()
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

    /// The cell of the tile that slides into a blank on `blank` in this direction.
    pub fn source(self, blank: usize, direction: Direction) -> Option<usize> {
        self.size.neighbour(blank, direction.opposite())
    }

    /// The symmetries onto the upright form of this grid, which is no wider than high. There, a vertical slide
    /// passes the fewest tiles in reading order.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let (width, height) = (self.size.width(), self.size.height());
        let upright = Size::new(width.min(height), width.max(height)).ok().and_then(Grid::new).expect("same area");
        let turns = [(width <= height).then_some(false), (width >= height).then_some(true)];
        turns.into_iter().flatten().flat_map(move |transposed| {
            (0..4).map(move |flips| {
                let mut image = [0; MOST_CELLS];
                for (cell, image) in image.iter_mut().enumerate().take(width * height) {
                    let row = if flips & 1 == 0 { cell / width } else { height - 1 - cell / width };
                    let column = if flips & 2 == 0 { cell % width } else { width - 1 - cell % width };
                    *image = if transposed { column * height + row } else { row * width + column } as u8;
                }
                Symmetry { onto: upright, image }
            })
        })
    }
}
