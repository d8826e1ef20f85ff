//! An additive pattern database: the tables of one partition, seen from the board's own cells.

use taquin_core::StopReason;
use taquin_model::grid::{CellSet, Grid, cells, permutation_rank};

use super::node::PAIR;
use crate::limits::Budget;
use crate::tables::zero_aware::{Entry, MAX_PATTERNS, MAX_TILES, Partition, Shape, Table};
use crate::tables::{Recipe, Tables};

/// Two databases for one board. The distance to it is taken to be the higher of theirs.
pub(super) type Pair = [std::sync::Arc<Database>; PAIR];

/// One pattern, and the table that serves it.
pub(super) struct Pattern {
    pub home: CellSet,
    /// The table's cell for each of the board's.
    image: [u8; Grid::MAX_CELLS],
    pub table: Table,
}

impl Pattern {
    /// The table must be that of the pattern's shape.
    pub fn new(grid: Grid, blank: usize, home: CellSet, table: Table) -> Pattern {
        let ((shape, symmetry), mut image) = (Shape::of(grid, home, blank), [0; Grid::MAX_CELLS]);
        assert_eq!(shape, table.shape, "the kernel relies on a table being its pattern's");
        cells(grid.open()).for_each(|cell| image[cell] = symmetry.map(cell) as u8);
        Pattern { home, image, table }
    }

    /// The [number](Grid::number) of the table's cell for one of the board's.
    pub fn number(&self, cell: usize) -> u8 {
        self.table.index().grid.number(self.image[cell].into()) as u8
    }

    /// The table's cell for one of the board's.
    #[inline]
    pub fn image(&self, cell: u8) -> u8 {
        self.image[usize::from(cell)]
    }

    /// The table's entry for a board, which is given as the home of the tile on each cell.
    pub fn entry(&self, homes: &[u8], blank: usize) -> Entry {
        let (mut occupied, mut targets) = (0, [0; Grid::MAX_CELLS]);
        for (cell, &home) in homes.iter().enumerate().filter(|&(_, &home)| self.home >> home & 1 == 1) {
            occupied |= 1 << self.image[cell];
            targets[usize::from(self.image[cell])] = self.image[usize::from(home)];
        }
        let order: Vec<u8> = cells(occupied).map(|cell| targets[cell]).collect();
        Entry { occupied, order: permutation_rank(&order) as u16, blank: self.image[blank] }
    }
}

/// It serves any board to be reached that has the blank on this cell. Each tile is in exactly one of its patterns.
pub(super) struct Database {
    grid: Grid,
    blank: usize,
    patterns: Vec<Pattern>,
}

/// Whether the patterns hold each open cell but the blank's exactly once, and a node has room for them.
pub(super) fn is_partition(grid: Grid, blank: usize, patterns: &[CellSet]) -> bool {
    let add = |covered: CellSet, &home: &CellSet| {
        (covered & home == 0 && (1..=MAX_TILES).contains(&(home.count_ones() as usize))).then_some(covered | home)
    };
    (1..=MAX_PATTERNS).contains(&patterns.len()) && patterns.iter().try_fold(1 << blank, add) == Some(grid.open())
}

pub(super) fn shapes(grid: Grid, blank: usize, partition: &Partition) -> impl Iterator<Item = Shape> {
    partition.iter().map(move |&home| Shape::of(grid, home, blank).0)
}

impl Database {
    pub fn open(
        grid: Grid,
        blank: usize,
        partition: &Partition,
        tables: &Tables,
        budget: &Budget,
    ) -> Result<Database, StopReason> {
        assert!(is_partition(grid, blank, partition), "the kernel relies on each tile being in exactly one pattern");
        let pattern =
            |&home: &CellSet| Ok(Pattern::new(grid, blank, home, Shape::of(grid, home, blank).0.open(tables, budget)?));
        Ok(Database { grid, blank, patterns: partition.iter().map(pattern).collect::<Result<_, _>>()? })
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn partition(&self) -> Partition {
        self.patterns.iter().map(|pattern| pattern.home).collect()
    }
}
