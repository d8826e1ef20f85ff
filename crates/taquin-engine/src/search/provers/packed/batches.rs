//! The depth-first search's expander for boards in one word.
//!
//! Each partition is one pass over the children that are left, so that its cache misses overlap and a child that one
//! partition cuts off costs the next nothing.

use std::sync::Arc;

use taquin_core::prefetch;
use taquin_model::grid::cells;

use super::words::Slid;
use super::{Entries, Packed};
use crate::search::heuristics::partition::Partitions;
use crate::search::position::Step;
use crate::search::provers::deepening::{Brood, Expander, Linked, sleepers};
use crate::search::rules::{Rules, Score};

/// The table of a kind that is in no pattern of some partition.
const NO_TABLE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(in super::super) struct Node {
    word: u64,
    /// The score paid plus each partition's estimate.
    totals: [Score; Partitions::MAX],
    entries: Entries,
}

/// A child that has not been judged in full.
#[derive(Clone, Copy)]
struct Child {
    linked: Linked<Node>,
    /// The place of the entry that is being fetched.
    index: u32,
    blanks: u16,
    kind: u8,
}

#[derive(Clone)]
pub(in super::super) struct PackedBatches {
    packed: Arc<Packed>,
    root: Node,
    /// For each partition, the table of each kind.
    passes: Vec<[u8; super::MAX_CELLS]>,
    children: Vec<Child>,
}

impl PackedBatches {
    pub fn new(packed: Packed) -> PackedBatches {
        let entries = packed.start_entries();
        let base = packed.start_estimate() - packed.detours(entries);
        let root =
            Node { word: packed.words.start, totals: packed.each_detours(entries).map(|more| base + more), entries };
        let parts = || packed.partitions.parts.iter().zip(0..);
        let pass = |partition: usize| {
            let mut tables = [NO_TABLE; super::MAX_CELLS];
            for (part, table) in parts().filter(|(part, _)| part.partition == partition) {
                part.kinds.iter().for_each(|&kind| tables[usize::from(kind)] = table);
            }
            tables
        };
        // Without any table, one pass still judges by the Manhattan distance.
        let passes = (0..=parts().map(|(part, _)| part.partition).fold(0, usize::max)).map(pass).collect();
        PackedBatches { packed: Arc::new(packed), root, passes, children: Vec::new() }
    }

    /// Reads each child's changed entry in one partition, and cuts off those that it rules out.
    fn judge(&mut self, pass: usize, brood: &mut Brood<Node>) {
        let (table_of, tables, parts) = (&self.passes[pass], self.packed.tables(), &self.packed.partitions.parts);
        let table_of = |child: &Child| usize::from(table_of[usize::from(child.kind)]);
        for child in &mut self.children {
            if let Some(entries) = tables.get(table_of(child)) {
                let index = self.packed.index(table_of(child), child.linked.node.word, child.blanks);
                prefetch(entries.as_ptr().wrapping_add(index));
                child.index = index as u32;
            }
        }
        let mut kept = 0;
        for place in 0..self.children.len() {
            let mut child = self.children[place];
            let (table, node) = (table_of(&child), &mut child.linked.node);
            if let Some(entries) = tables.get(table) {
                let (unit, new) = (parts[table].unit, entries[child.index as usize]);
                let old = std::mem::replace(&mut node.entries[table], new);
                node.totals[pass] = node.totals[pass] + unit * Score::from(new) - unit * Score::from(old);
            }
            let estimate = node.totals[pass];
            let is_kept = estimate < brood.ceiling;
            brood.beyond = brood.beyond.min(if is_kept { Score::MAX } else { estimate });
            self.children[kept] = child;
            kept += usize::from(is_kept);
        }
        self.children.truncate(kept);
    }
}

impl Expander for PackedBatches {
    type Node = Node;

    const BATCH: usize = super::BATCH;

    fn rules(&self) -> &Rules {
        &self.packed.rules
    }

    fn key_words(&self) -> usize {
        1
    }

    fn root(&mut self, _first: Step, _ceiling: Score) -> Node {
        self.root
    }

    fn expand(&mut self, parents: &[Linked<Node>], _depth: usize, brood: &mut Brood<Node>) {
        self.children.clear();
        for (&Linked { node: Node { word, totals, entries }, sleepers, .. }, parent) in parents.iter().zip(0..) {
            self.packed.words.expand(word, sleepers, |Slid { word, blanks, kind, rise, step }| {
                let node = Node { word, totals: totals.map(|total| total + rise), entries };
                self.children.push(Child {
                    linked: Linked::awake(node, parent, step),
                    index: 0,
                    blanks,
                    kind: kind as u8,
                });
            });
        }
        brood.generated += self.children.len() as u64;
        (0..self.passes.len()).for_each(|pass| self.judge(pass, brood));

        let words = &self.packed.words;
        let board_of = |child: &Child| [child.linked.node.word & words.board_bits];
        if let Some(repeats) = &brood.repeats {
            self.children.iter().for_each(|child| repeats.prefetch(&board_of(child)));
        }
        for child in &self.children {
            let (Linked { node, parent, step, .. }, board) = (child.linked, board_of(child));
            let sleepers = sleepers(cells(child.blanks.into()), step, self.packed.rules.size.width());
            if board == [words.goal] {
                brood.goals.push(Linked::awake((), parent, step));
            } else if brood.repeats.as_ref().is_none_or(|repeats| repeats.is_new(&board, node.totals[0], sleepers)) {
                brood.children.push(Linked { sleepers, ..child.linked });
            }
        }
    }
}
