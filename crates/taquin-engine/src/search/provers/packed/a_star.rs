//! The fast A* on boards in one word.
//!
//! The estimate is consistent, so a board is first expanded by a best way to it, and children need no check for
//! duplicates until their own turn comes. Nodes of equal estimate go in batches, so that cache misses overlap.

use std::collections::BTreeMap;

use taquin_core::Reservation;
use taquin_model::Move;

use super::closed::Closed;
use super::words::Slid;
use super::{BATCH, EXPANSIONS_PER_BATCH_NODE, Entries, Packed};
use crate::search::rules::Score;
use crate::search::{Context, Search, Turn};

/// About what a bucket costs beside its nodes.
const BUCKET_BYTES: usize = 80;

#[derive(Clone, Copy)]
struct Node {
    word: u64,
    entries: Entries,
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

pub(in super::super) struct PackedAStar {
    packed: Packed,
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
    pub fn new(packed: Packed) -> PackedAStar {
        let root = Node { word: packed.words.start, entries: packed.start_entries(), depth: 0 };
        PackedAStar {
            level: packed.start_estimate(),
            closed: Closed::new(packed.words.board_bits),
            packed,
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
            let base = self.level - self.packed.detours(node.entries);
            self.packed.words.expand(node.word, 0, |Slid { word, blanks, kind, rise, .. }| {
                for &table in &self.packed.tables_by_kind[usize::from(kind)] {
                    let index = self.packed.index(table, word, blanks);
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
        let entries = self.packed.tables();
        for lookup in &self.lookups {
            let table = usize::from(lookup.table);
            self.children[usize::from(lookup.child)].node.entries[table] = entries[table][lookup.index as usize];
        }
    }

    fn file_children(&mut self, to_beat: Score) {
        for child in &self.children {
            let level = child.base + self.packed.detours(child.node.entries);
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
        let (mut board, mut moves) = (self.packed.words.goal, Vec::new());
        while board != self.packed.words.start {
            let (step, before) = self.packed.words.undo(&self.packed.rules, self.closed.as_ref()?.word_of(board));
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
        let to_beat = self.packed.rules.score_to_beat(context);
        context.counts.generated = context.counts.generated.max(1);
        // Children that cannot beat the best solution are dropped, so a level above it proves only that one.
        while !self.packed.rules.prove(context, self.level.min(to_beat)) {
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
            if self.batch.iter().any(|node| node.word & self.packed.words.board_bits == self.packed.words.goal) {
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
