//! Searches that keep a board in one word: for costs, several blanks, repeated tiles and walls on up to 16 cells.
//!
//! `a_star` runs while its boards fit in memory, and `batches` is the expander of the depth-first search that follows.
//! Both need a whole goal. `few_tiles` is A* for a partial one.

mod a_star;
mod batches;
mod closed;
mod few_tiles;
mod words;

use std::sync::Arc;

pub(super) use a_star::PackedAStar;
pub(super) use batches::PackedBatches;
pub(super) use few_tiles::FewTilesAStar;
use words::Words;

use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::Partitions;
use crate::search::position::Position;
use crate::search::rules::{Rules, Score};

/// A word has a nibble for each cell's number.
pub(super) const MAX_CELLS: usize = 16;

/// A node has room for the entries of this many tables.
const MAX_TABLES: usize = 7;

/// Enough nodes for their cache misses to overlap, and few enough to stay in the first-level cache.
const BATCH: usize = 64;

/// A* takes one more node at a time for each of this many that it has expanded. A small search thus dives.
const EXPANSIONS_PER_BATCH_NODE: u64 = 64;

/// What each table holds for one board.
type Entries = [u8; MAX_TABLES];

/// A puzzle's boards as words, and the tables of detours that judge them.
pub(super) struct Packed {
    rules: Arc<Rules>,
    words: Words,
    partitions: Arc<Partitions>,
    /// Where each table's tiles are in a word.
    shifts: Vec<Vec<u8>>,
    tables_by_kind: Vec<Vec<usize>>,
}

impl Packed {
    pub fn new(rules: &Arc<Rules>, mut partitions: Partitions) -> Packed {
        partitions.parts.truncate(MAX_TABLES);
        partitions.tables.truncate(MAX_TABLES);
        let words = Words::new(rules);
        let shifts = partitions.parts.iter().map(|part| words.shifts(&part.kinds)).collect();
        let tables_by_kind = partitions.parts_by_kind(rules);
        Packed { rules: rules.clone(), words, partitions: Arc::new(partitions), shifts, tables_by_kind }
    }

    fn start_estimate(&self) -> Score {
        Position::at_start(&self.rules, Estimator::patterns(&self.rules, self.partitions.clone())).estimate()
    }

    fn start_entries(&self) -> Entries {
        let (start, mut entries) = (self.words.start, Entries::default());
        for (table, entry) in entries.iter_mut().enumerate().take(self.shifts.len()) {
            *entry = self.tables()[table][self.index(table, start, self.words.blanks(start))];
        }
        entries
    }

    #[inline]
    fn tables(&self) -> [&[u8]; MAX_TABLES] {
        std::array::from_fn(|table| self.partitions.tables.get(table).map_or(&[][..], |table| table.entries()))
    }

    #[inline(always)]
    fn index(&self, table: usize, word: u64, blanks: u16) -> usize {
        let first_and_last = [blanks.trailing_zeros() as usize, blanks.ilog2() as usize];
        self.partitions.tables[table].index_of_nibbles(word, &self.shifts[table], first_and_last)
    }

    /// What each partition adds to the Manhattan distance.
    #[inline]
    fn each_detours(&self, entries: Entries) -> [Score; Partitions::MAX] {
        let mut totals = [0; Partitions::MAX];
        for (part, entry) in self.partitions.parts.iter().zip(entries) {
            totals[part.partition] += part.unit * Score::from(entry);
        }
        totals
    }

    #[inline]
    fn detours(&self, entries: Entries) -> Score {
        self.each_detours(entries).into_iter().fold(0, Score::max)
    }
}
