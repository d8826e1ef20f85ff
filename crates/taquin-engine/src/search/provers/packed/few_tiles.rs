//! The same A* for a partial goal that names a few tiles. A word holds only the blank's cell and theirs.

use std::collections::VecDeque;
use std::sync::Arc;

use taquin_core::Reservation;
use taquin_model::{Direction, Metric};

use super::closed::Closed;
use super::words::DIRECTION_SHIFT;
use super::{BATCH, EXPANSIONS_PER_BATCH_NODE};
use crate::search::heuristics::partition::Partitions;
use crate::search::position::Step;
use crate::search::rules::{Kind, MOVE_BITS, Rules};
use crate::search::{Context, Search, Turn};
use crate::tables::subgoals::SubgoalTable;

const CELL_BITS: usize = 6;
const CELL_MASK: u64 = (1 << CELL_BITS) - 1;
const BOARD_BITS: u64 = (1 << DIRECTION_SHIFT) - 1;

/// The blank and the named tiles.
const MAX_PIECES: usize = DIRECTION_SHIFT as usize / CELL_BITS;

/// A move changes the estimate by at most one, so a child is at most two levels above its parent.
const LEVELS: usize = 3;

#[derive(Clone, Copy)]
struct Node {
    /// Each piece's cell, the blank's lowest, and the direction of the blank's last step.
    word: u64,
    moves: u32,
}

pub(in crate::search::provers) struct FewTilesAStar {
    rules: Arc<Rules>,
    pieces: usize,
    /// Each table, with the shifts of its pieces' cells.
    tables: Vec<(SubgoalTable, Vec<usize>)>,
    start: u64,
    /// The goal's word, and the bits of it that matter.
    goal: u64,
    named: u64,
    closed: Option<Closed>,
    /// The lowest total estimate of any node, and the nodes that have it or one of the next.
    level: u64,
    open: VecDeque<Vec<Node>>,
    reservation: Option<Reservation>,
    batch: Vec<Node>,
}

fn named_kinds(rules: &Rules) -> impl Iterator<Item = Kind> {
    rules.kinds().filter(|&kind| rules.named_homes(kind).next().is_some())
}

impl FewTilesAStar {
    /// Where the goal names more than half of the cells, additive tables do better than subgoals alone.
    pub fn suits(rules: &Rules) -> bool {
        let has_unit_moves = rules.metric == Metric::Single && !rules.has_costs;
        let is_small = rules.size.area() <= 1 << CELL_BITS && rules.blank_count() == 1;
        let is_few = |named: usize| named < MAX_PIECES && 2 * named <= rules.layout.count();
        let are_distinct = || named_kinds(rules).all(|kind| rules.group(kind).len() == 1);
        rules.is_partial() && has_unit_moves && is_small && is_few(named_kinds(rules).count()) && are_distinct()
    }

    pub fn new(rules: &Arc<Rules>, partitions: Partitions) -> FewTilesAStar {
        let kinds: Vec<Kind> = [0].into_iter().chain(named_kinds(rules)).collect();
        let pack = |cells: &[u16]| {
            kinds.iter().rev().fold(0, |word, &kind| word << CELL_BITS | u64::from(cells[rules.group(kind).start]))
        };
        let shift = |kind: &Kind| CELL_BITS * kinds.binary_search(kind).expect("subgoals have only named tiles");
        let shifts = partitions.subgoal_kinds.iter().map(|kinds| kinds.iter().map(shift).collect());
        let start = pack(&rules.cells_of(&rules.start));
        let mut search = FewTilesAStar {
            rules: rules.clone(),
            pieces: kinds.len(),
            tables: partitions.subgoals.into_iter().zip(shifts).collect(),
            start,
            goal: pack(&rules.homes),
            named: if rules.is_placed(0) { BOARD_BITS } else { BOARD_BITS & !CELL_MASK },
            closed: Closed::new(BOARD_BITS),
            level: 0,
            open: vec![Vec::new(); LEVELS].into(),
            reservation: None,
            batch: Vec::new(),
        };
        search.level = search.estimate(start);
        search.open[0].push(Node { word: start, moves: 0 });
        search
    }

    #[inline]
    fn estimate(&self, word: u64) -> u64 {
        let moves = |(table, shifts): &(SubgoalTable, Vec<usize>)| {
            table.moves(shifts.iter().map(|shift| (word >> shift & CELL_MASK) as u16))
        };
        self.tables.iter().map(moves).max().unwrap_or(0).into()
    }

    /// The word after a legal step of the blank.
    #[inline]
    fn step(&self, word: u64, direction: Direction) -> u64 {
        let (blank, width) = (word & CELL_MASK, self.rules.size.width() as i64);
        let next = blank.wrapping_add_signed([-width, -1, 1, width][direction as usize]);
        let mut moved = word ^ blank ^ next;
        for shift in (1..self.pieces).map(|piece| piece * CELL_BITS) {
            moved ^= (u64::from(word >> shift & CELL_MASK == next) * (blank ^ next)) << shift;
        }
        moved & BOARD_BITS | (direction as u64) << DIRECTION_SHIFT
    }

    fn step_back(word: u64) -> Direction {
        Direction::ALL[(word >> DIRECTION_SHIFT) as usize].opposite()
    }

    /// Takes the newest nodes of the lowest level, and keeps those whose boards are new.
    fn take_batch(&mut self, memory: usize, context: &Context) -> Option<()> {
        let open_bytes = self.open.iter().map(Vec::capacity).sum::<usize>() * size_of::<Node>();
        if self.reservation.as_ref().is_none_or(|reservation| reservation.bytes() != open_bytes) {
            context.hold(&mut self.reservation, open_bytes).ok()?;
        }
        let (closed, lowest) = (self.closed.as_mut()?, &mut self.open[0]);
        closed.reserve(BATCH, memory.checked_sub(closed.bytes() + open_bytes)?, context.tables.memory())?;
        let most = (context.counts.expanded / EXPANSIONS_PER_BATCH_NODE).clamp(1, BATCH as u64) as usize;
        self.batch.clear();
        self.batch.extend(lowest.drain(lowest.len().saturating_sub(most)..));
        closed.admit(&mut self.batch, |node| node.word);
        Some(())
    }

    /// Files a node's children, and returns their number.
    fn expand(&mut self, node: Node) -> u64 {
        let (reach, mut children) = (self.rules.reach[(node.word & CELL_MASK) as usize], 0);
        for direction in Direction::ALL {
            if reach[direction as usize] > 0 && (node.moves == 0 || direction != Self::step_back(node.word)) {
                let child = Node { word: self.step(node.word, direction), moves: node.moves + 1 };
                let rise = (u64::from(child.moves) + self.estimate(child.word)).checked_sub(self.level);
                self.open[rise.expect("an inconsistent estimate would make a false proof") as usize].push(child);
                children += 1;
            }
        }
        children
    }

    fn steps_to(&self, mut word: u64) -> Vec<Step> {
        let (closed, mut steps) = (self.closed.as_ref().expect("the goal is in the closed set"), Vec::new());
        while word & BOARD_BITS != self.start {
            let before = closed.word_of(self.step(word, Self::step_back(word)) & BOARD_BITS);
            steps.push(Step { from: (before & CELL_MASK) as u16, to: (word & CELL_MASK) as u16 });
            word = before;
        }
        steps.reverse();
        steps
    }
}

impl Search for FewTilesAStar {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let (end, memory) = (context.counts.generated.saturating_add(nodes), context.prover_memory());
        context.counts.generated = context.counts.generated.max(1);
        while !self.rules.prove(context, self.level << MOVE_BITS) {
            if self.open[0].is_empty() {
                assert!(self.open.iter().any(|nodes| !nodes.is_empty()), "with one blank, the goal can be reached");
                self.open.rotate_left(1);
                self.level += 1;
                // The deepest nodes go first: if this is the last level, they are nearest to the goal.
                self.open[0].sort_unstable_by_key(|node| node.moves);
                continue;
            }
            if context.counts.generated >= end {
                return Turn::More;
            }
            if self.take_batch(memory, context).is_none() {
                return Turn::OutOfMemory;
            }
            if let Some(node) = self.batch.iter().find(|node| (node.word ^ self.goal) & self.named == 0) {
                context.offer(Step::spell(self.rules.size, self.steps_to(node.word)));
                context.settle();
                break;
            }
            for place in 0..self.batch.len() {
                context.counts.generated += self.expand(self.batch[place]);
            }
            context.counts.expanded += self.batch.len() as u64;
            let waiting = self.open.iter().map(|nodes| nodes.len() as u64).sum();
            context.counts.max_frontier = context.counts.max_frontier.max(Some(waiting));
        }
        Turn::Done
    }
}
