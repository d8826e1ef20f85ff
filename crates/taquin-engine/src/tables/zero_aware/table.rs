use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Pages, StopReason, prefetch};
use taquin_model::grid::{CellSet, Grid, Symmetry, binomial, factorial};

use super::graph::Graph;
use super::index::{Index, Slide};
use super::{builder, pool, small_builder};
use crate::limits::{Budget, Event};
use crate::tables::{Keep, Recipe, Tables};

/// No pattern on 36 cells is this far from its goal, so a longer walk downhill means a damaged table.
const LONGEST_WALK: u32 = 10_000;

/// Measured times of a build. Each cohort is visited at several depths, and a small pattern's orders cost nothing more.
const SECONDS_PER_ENTRY: f64 = 5e-9;
const SECONDS_PER_COHORT: f64 = 500e-9;
const SECONDS_PER_SMALL_COHORT: [f64; small_builder::MAX_TILES + 1] = [0.0, 50e-9, 60e-9, 100e-9, 200e-9];

/// The graph of a larger pattern is a small part of its build, and not worth the memory that keeping it would take.
const MAX_TILES_TO_KEEP_A_GRAPH: usize = 5;

/// All that a table depends on. Patterns that are reflections or rotations of each other have one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape {
    pub(super) grid: Grid,
    pub(super) home: CellSet,
    /// The lowest cell of the region in which the blank ends.
    pub(super) blank: usize,
}

impl Shape {
    /// The shape of the pattern whose tiles end on `home`, and the symmetry that takes the board's cells to it.
    pub fn of(grid: Grid, home: CellSet, blank: usize) -> (Shape, Symmetry) {
        let region = grid.region(1 << blank, grid.open() & !home);
        let shape = |symmetry: Symmetry| {
            let blank = symmetry.apply(region).trailing_zeros() as usize;
            (Shape { grid: grid.image(symmetry), home: symmetry.apply(home), blank }, symmetry)
        };
        Symmetry::upright(grid.size).map(shape).min_by_key(|(shape, _)| *shape).expect("the identity is a symmetry")
    }

    pub fn tiles(self) -> usize {
        self.home.count_ones() as usize
    }

    /// The lower, the more compact.
    pub fn border(self) -> u32 {
        pool::border(self.grid, self.home)
    }

    /// About how many cohorts the table has. Crowded and narrow boards fall into more regions.
    pub fn cohorts(self) -> f64 {
        let (grid, crowding) = (self.grid, self.tiles() as f64 / self.grid.open_count() as f64);
        let regions = match grid.size.width() {
            _ if grid.has_walls() => 1.0 + crowding * 5.0,
            2 => 1.0 + crowding * crowding * 12.0,
            _ => 1.0 + crowding * crowding * 7.5,
        };
        binomial(grid.open_count(), self.tiles()) as f64 * regions
    }

    pub fn entries(self) -> f64 {
        self.cohorts() * factorial(self.tiles()) as f64
    }
}

impl Recipe for Shape {
    type Table = Table;

    fn name(&self) -> String {
        format!("pattern-{}-{}tiles-{:x}-{}-v1", self.grid.name(), self.tiles(), self.home, self.blank)
    }

    fn bytes(&self) -> u64 {
        (self.entries() / 8.0) as u64 + Index::bytes(self.grid, self.tiles()) as u64
    }

    fn scratch_bytes(&self) -> u64 {
        (self.entries() / 4.0 + self.cohorts() * (Graph::BYTES_PER_COHORT + 40) as f64) as u64
    }

    fn build_time(&self) -> Duration {
        Duration::from_secs_f64(match SECONDS_PER_SMALL_COHORT.get(self.tiles()) {
            Some(seconds) => self.cohorts() * seconds,
            None => self.entries() * SECONDS_PER_ENTRY + self.cohorts() * SECONDS_PER_COHORT,
        })
    }

    fn builds_on_all_threads(&self) -> bool {
        self.tiles() > 5
    }

    /// Small tables are built faster than a file is opened, and most layouts of walls occur only once.
    fn keep(&self) -> Keep {
        if self.tiles() <= small_builder::MAX_TILES || self.grid.has_walls() { Keep::InMemory } else { Keep::Stored }
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<Table, StopReason> {
        Table::open(*self, tables, budget)
    }
}

/// Where a pattern's tiles are, in the cells of its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub occupied: CellSet,
    pub order: u16,
    pub blank: u8,
}

/// Bit 1 of the distance of every entry of one shape.
#[derive(Clone)]
pub(crate) struct Table {
    pub shape: Shape,
    index: Arc<Index>,
    bits: Arc<Pages>,
}

impl Table {
    pub fn open(shape: Shape, tables: &Tables, budget: &Budget) -> Result<Table, StopReason> {
        let (grid, tiles, name) = (shape.grid, shape.tiles(), shape.name());
        let index_name = format!("index-{}-{tiles}", grid.name());
        let index = tables.shared(&index_name, Index::bytes(grid, tiles), budget, || Index::new(grid, tiles))?;
        // The kernel's offsets into a table have 32 bits.
        let len = index.orders().checked_mul(index.stride()).filter(|&len| u32::try_from(len).is_ok());
        let len = len.ok_or(StopReason::Memory)?;
        let bits = tables.pages(&name, len, shape.keep(), budget, |bits| {
            let graph_bytes = index.cohorts * Graph::BYTES_PER_COHORT;
            let (graph, unshared) = match tiles {
                ..=MAX_TILES_TO_KEEP_A_GRAPH => {
                    let graph = || Graph::new(&index, budget);
                    (Some(tables.shared(&format!("graph-of-{index_name}"), graph_bytes, budget, graph)?), 0)
                }
                _ => (None, graph_bytes),
            };
            let _scratch =
                tables.memory().reserve((shape.scratch_bytes() as usize).saturating_sub(graph_bytes) + unshared)?;
            let graph = graph.map_or_else(|| Graph::new(&index, budget).map(Arc::new), Ok)?;
            let report = |share: f64| budget.report(Event::Building { table: &name, share });
            builder::fill((&index, &graph), shape, bits, tables.threads(), budget, report).map(drop)
        })?;
        assert_eq!(bits.len(), len, "the kernel relies on the table's length");
        Ok(Table { shape, index, bits })
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// [`Index::stride`] bytes for each order, with a bit for each cohort.
    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    #[inline]
    fn locate(&self, entry: Entry) -> (&u8, u8) {
        let cohort = self.index.cohort(entry.occupied, entry.blank.into());
        (&self.bits[usize::from(entry.order) * self.index.stride() + cohort / 8], 1 << (cohort % 8))
    }

    /// Bit 1 of an entry's distance.
    #[inline]
    fn bit(&self, entry: Entry) -> bool {
        let (byte, mask) = self.locate(entry);
        byte & mask != 0
    }

    #[inline]
    fn follow(&self, entry: Entry, slide: Slide) -> Entry {
        let order = self.index.reorders()[usize::from(entry.order)][slide.places.0][slide.places.1];
        Entry { occupied: slide.occupied, order, blank: slide.from as u8 }
    }

    /// The distance at the end of each walk from an entry. A walk is the cells that its slides leave and enter.
    pub fn distances_after<W>(&self, root: Entry, walks: impl Iterator<Item = W>) -> Option<Vec<u16>>
    where
        W: Iterator<Item = [u8; 2]>,
    {
        // Entries do not depend on the bits, so all are found first, and the cache misses then overlap.
        let (mut entries, mut ends) = (Vec::new(), Vec::new());
        for walk in walks {
            let mut entry = root;
            entries.extend(walk.map(|[from, to]| {
                entry = self.follow(entry, Slide::new(entry.occupied, from.into(), to.into()));
                self.index.prefetch(entry.occupied);
                entry
            }));
            ends.push(entries.len());
        }
        let places: Vec<_> =
            entries.iter().map(|&entry| self.locate(entry)).inspect(|(byte, _)| prefetch(*byte)).collect();
        let step = |distance: u16, &(byte, mask): &(&u8, u8)| {
            let is_uphill = (byte & mask != 0) == (distance.wrapping_add(1) & 2 != 0);
            distance.wrapping_add(2 * u16::from(is_uphill)).wrapping_sub(1)
        };
        let (at_root, mut start) = (self.distance(root)? as u16, 0);
        Some(
            ends.into_iter()
                .map(|end| places[std::mem::replace(&mut start, end)..end].iter().fold(at_root, step))
                .collect(),
        )
    }

    /// An entry's whole distance, found by walking downhill to the goal. `None` means that the table is damaged.
    pub fn distance(&self, mut entry: Entry) -> Option<u32> {
        let Shape { grid, home, blank } = self.shape;
        let mut odd = ((entry.occupied ^ home) & grid.odd_cells()).count_ones() % 2 == 1;
        let mut bit = self.bit(entry);
        let mut neighbours = Vec::with_capacity(4 * self.index.tiles);
        for steps in 0..LONGEST_WALK {
            let region = grid.region(1 << entry.blank, grid.open() & !entry.occupied);
            if (entry.occupied, entry.order) == (home, 0) && region >> blank & 1 == 1 {
                return Some(steps);
            }
            // One step down from an even distance flips bit 1.
            (bit, odd) = (bit == odd, !odd);
            neighbours.clear();
            self.index.slides(entry.occupied, region).for_each(|slide| {
                let next = self.follow(entry, slide);
                let (byte, mask) = self.locate(next);
                prefetch(byte);
                neighbours.push((next, byte, mask));
            });
            entry = neighbours.iter().find(|(_, byte, mask)| (*byte & mask != 0) == bit)?.0;
        }
        None
    }
}

#[cfg(test)]
mod tests;
