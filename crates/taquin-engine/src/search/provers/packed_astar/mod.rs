//! The fast A* for costs, several blanks, repeated tiles and walls on boards of up to 16 cells. The goal must be
//! whole: `few_tiles` is for partial ones.
//!
//! The estimate is consistent, so a board is first expanded by a best way to it, and children need no check for
//! duplicates until their own turn comes. Nodes of equal estimate go in batches, so that cache misses overlap.

mod closed;
mod few_tiles;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use closed::Closed;
pub(super) use few_tiles::FewTilesAStar;
use taquin_core::Reservation;
use taquin_model::Move;
use words::Words;

use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::Partitions;
use crate::search::position::Position;
use crate::search::rules::{Kind, Rules, Score};
use crate::search::{Context, Search, Turn};

/// Enough nodes for their cache misses to overlap, and few enough to stay in the first-level cache.
const BATCH: usize = 64;

/// A search takes one more node at a time for each of this many that it has expanded. A small one thus dives.
const EXPANSIONS_PER_BATCH_NODE: u64 = 64;

/// A node has room for the entries of this many tables.
const MAX_TABLES: usize = 7;

/// About what a bucket costs beside its nodes.
const BUCKET_BYTES: usize = 80;

#[derive(Clone, Copy)]
struct Node {
    word: u64,
    entries: [u8; MAX_TABLES],
    /// Moves from the start, up to 255. It only breaks ties.
    depth: u8,
}

/// A node whose changed entries are still to be read.
struct Child {
    node: Node,
    /// The score paid plus the Manhattan distance.
    base: Score,
}

struct Lookup {
    child: u16,
    table: u8,
    index: u32,
}

pub(super) struct PackedAStar {
    rules: Arc<Rules>,
    words: Words,
    partitions: Arc<Partitions>,
    /// Where each table's tiles are in a word.
    shifts: Vec<Vec<u8>>,
    tables_by_kind: Vec<Vec<usize>>,
    closed: Option<Closed>,
    /// The lowest total estimate of any node, and the nodes that have it.
    level: Score,
    current: Vec<Node>,
    later: BTreeMap<Score, Vec<Node>>,
    later_bytes: usize,
    /// Pays for `current` and `later`.
    reservation: Option<Reservation>,
    waiting: u64,

    batch: Vec<Node>,
    children: Vec<Child>,
    lookups: Vec<Lookup>,
}

impl PackedAStar {
    pub const MAX_CELLS: usize = 16;

    pub fn new(rules: &Arc<Rules>, mut partitions: Partitions) -> PackedAStar {
        partitions.parts.truncate(MAX_TABLES);
        partitions.tables.truncate(MAX_TABLES);
        let (words, partitions) = (Words::new(rules), Arc::new(partitions));
        let shifts: Vec<Vec<u8>> = partitions.parts.iter().map(|part| words.shifts(&part.kinds)).collect();

        let mut root = Node { word: words.start, entries: [0; MAX_TABLES], depth: 0 };
        for ((entry, table), shifts) in root.entries.iter_mut().zip(&partitions.tables).zip(&shifts) {
            *entry = table.entries()[table.index_of_nibbles(root.word, shifts, words.blanks(root.word))];
        }
        PackedAStar {
            level: Position::at_start(rules, Estimator::patterns(rules, partitions.clone())).estimate(),
            closed: Closed::new(words.board_bits),
            tables_by_kind: partitions.parts_by_kind(rules),
            rules: rules.clone(),
            words,
            partitions,
            shifts,
            current: vec![root],
            later: BTreeMap::new(),
            later_bytes: 0,
            reservation: None,
            waiting: 1,

            batch: Vec::new(),
            children: Vec::new(),
            lookups: Vec::new(),
        }
    }

    #[inline]
    fn detours(partitions: &Partitions, node: &Node) -> Score {
        let mut totals = [0; Partitions::MAX];
        for (part, entry) in partitions.parts.iter().zip(node.entries) {
            totals[part.partition] += part.unit * Score::from(entry);
        }
        totals.into_iter().fold(0, Score::max)
    }

    /// Takes the newest nodes of the current level, and keeps those whose boards are new.
    fn take_batch(&mut self, most: usize, memory: usize, context: &Context) -> Option<()> {
        let (closed, open_bytes) =
            (self.closed.as_mut()?, self.later_bytes + self.current.capacity() * size_of::<Node>());
        if self.reservation.as_ref().is_none_or(|reservation| reservation.bytes() != open_bytes) {
            context.hold(&mut self.reservation, open_bytes).ok()?;
        }
        closed.reserve(BATCH, memory.checked_sub(closed.bytes() + open_bytes)?, context.tables.memory())?;
        self.batch.clear();
        self.batch.extend(self.current.drain(self.current.len().saturating_sub(most)..));
        self.waiting -= self.batch.len() as u64;
        closed.admit(&mut self.batch, |node| node.word);
        Some(())
    }

    fn make_children(&mut self) {
        self.children.clear();
        self.lookups.clear();
        for node in &self.batch {
            let base = self.level - Self::detours(&self.partitions, node);
            self.words.expand(node.word, |word, blanks, kind: Kind, rise| {
                for &table in &self.tables_by_kind[usize::from(kind)] {
                    let index = self.partitions.tables[table].index_of_nibbles(word, &self.shifts[table], blanks);
                    self.lookups.push(Lookup {
                        child: self.children.len() as u16,
                        table: table as u8,
                        index: index as u32,
                    });
                }
                self.children.push(Child {
                    node: Node { word, entries: node.entries, depth: node.depth.saturating_add(1) },
                    base: base + rise,
                });
            });
        }
    }

    fn read_entries(&mut self) {
        let tables = &self.partitions.tables;
        let entries: [&[u8]; MAX_TABLES] =
            std::array::from_fn(|table| tables.get(table).map_or(&[][..], |table| table.entries()));
        for lookup in &self.lookups {
            let table = usize::from(lookup.table);
            self.children[usize::from(lookup.child)].node.entries[table] = entries[table][lookup.index as usize];
        }
    }

    fn file_children(&mut self, to_beat: Score) {
        for child in &self.children {
            let level = child.base + Self::detours(&self.partitions, &child.node);
            if level <= self.level {
                assert!(level == self.level, "an inconsistent estimate would make a false proof");
                self.current.push(child.node);
            } else if level < to_beat {
                let bucket = self.later.entry(level).or_default();
                if bucket.len() == bucket.capacity() {
                    self.later_bytes -= bucket_bytes(bucket);
                    bucket.reserve_exact(bucket.len() / 2 + 4);
                    self.later_bytes += bucket_bytes(bucket);
                }
                bucket.push(child.node);
            } else {
                continue;
            }
            self.waiting += 1;
        }
    }

    fn moves_to_goal(&self) -> Option<Vec<Move>> {
        let (mut board, mut moves) = (self.words.goal, Vec::new());
        while board != self.words.start {
            let (step, before) = self.words.undo(&self.rules, self.closed.as_ref()?.word_of(board));
            moves.push(step);
            board = before;
        }
        moves.reverse();
        Some(moves)
    }
}

fn bucket_bytes(bucket: &Vec<Node>) -> usize {
    if bucket.capacity() == 0 { 0 } else { BUCKET_BYTES + bucket.capacity() * size_of::<Node>() }
}

impl Search for PackedAStar {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let (end, memory) = (context.counts.generated.saturating_add(nodes), context.prover_memory());
        let to_beat = self.rules.score_to_beat(context);
        context.counts.generated = context.counts.generated.max(1);
        // Children that cannot beat the best solution are dropped, so a level above it proves only that one.
        while !self.rules.prove(context, self.level.min(to_beat)) {
            if self.current.is_empty() {
                (self.level, self.current) = self.later.pop_first().unwrap_or((Score::MAX, Vec::new()));
                self.later_bytes -= bucket_bytes(&self.current);
                // The deepest nodes go first: if this is the last level, they are nearest to the goal.
                self.current.sort_unstable_by_key(|node| node.depth);

                continue;
            }
            if context.counts.generated >= end {
                return Turn::More;
            }
            let most = (context.counts.expanded / EXPANSIONS_PER_BATCH_NODE).clamp(1, BATCH as u64);
            if self.take_batch(most as usize, memory, context).is_none() {
                return Turn::OutOfMemory;
            }
            if self.batch.iter().any(|node| node.word & self.words.board_bits == self.words.goal) {
                context.offer(self.moves_to_goal().expect("the goal is in the closed set"));
                context.settle();

                break;
            }
            self.make_children();
            self.read_entries();
            self.file_children(to_beat);
            context.counts.expanded += self.batch.len() as u64;
            context.counts.generated += self.children.len() as u64;
            context.counts.max_frontier = context.counts.max_frontier.max(Some(self.waiting));
        }
        Turn::Done
    }
}
