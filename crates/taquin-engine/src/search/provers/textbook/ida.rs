//! The deepening searches, for any size and rules: IDA*, and iterative deepening on the number of moves.

use std::sync::Arc;

use taquin_core::Reservation;

use super::visited::{Packing, Visited};
use super::{lightest_step, must_pause};
use crate::search::heuristics::Estimator;
use crate::search::position::{Cursor, Position, Step};
use crate::search::rules::{MOVE_BITS, Rules, Score};
use crate::search::study::{Key, Visit};
use crate::search::{Context, Search, Turn};

/// Remembering more boards than fit in this saves little, since most duplicates are near each other.
const MAX_MEMORY: usize = 512 << 20;

/// A path of up to this many bytes is too small to account for.
const FREE_PATH_BYTES: usize = 1 << 19;

/// The path's memory is checked after this many nodes.
const NODES_PER_CHECK: u64 = 1024;

const ONE_MOVE: Score = 1 << MOVE_BITS;

/// A node on the current path.
struct Frame {
    /// The step that led here. The root has none.
    last: Option<Step>,
    paid: Score,
    cursor: Cursor,
}

pub(crate) struct IdaStar {
    rules: Arc<Rules>,
    position: Position,
    /// Whether every move scores the same, and a node at the limit is not expanded: plain iterative deepening.
    by_depth: bool,
    /// Empty between iterations.
    path: Vec<Frame>,
    reservation: Option<Reservation>,
    /// Every node that is estimated at less than this has been searched. `None` before the first turn.
    searched: Option<Score>,
    /// This iteration visits the nodes that are estimated at up to this score.
    limit: Score,
    /// The lowest estimate above the limit so far.
    next_limit: Score,
    pace: Pace,
    repeats: Option<Repeats>,
}

impl IdaStar {
    pub fn new(rules: &Arc<Rules>, estimator: Estimator) -> IdaStar {
        IdaStar {
            rules: rules.clone(),
            position: Position::at_start(rules, estimator),
            by_depth: false,
            path: Vec::new(),
            reservation: None,
            searched: None,
            limit: 0,
            next_limit: 0,
            pace: Pace::default(),
            repeats: (rules.has_costs || rules.blank_count() > 1).then(|| Repeats::new(rules)),
        }
    }

    pub fn by_depth(rules: &Arc<Rules>) -> IdaStar {
        let repeats = (rules.blank_count() > 1).then(|| Repeats::new(rules));
        IdaStar { by_depth: true, repeats, ..IdaStar::new(rules, Estimator::none()) }
    }

    /// Whether limits are true scores, so that they bound the solutions and a known solution bounds them.
    fn is_exact(&self, context: &Context) -> bool {
        !self.by_depth && context.study.is_trusted()
    }

    /// What no solution can beat.
    fn bound(&self, searched: Score, context: &Context) -> Score {
        match self.by_depth {
            true => (searched >> MOVE_BITS).saturating_mul(lightest_step(&self.rules)),
            false if context.study.is_trusted() => searched,
            false => 0,
        }
    }

    fn begin_iteration(&mut self, searched: Score, context: &mut Context, memory: usize) {
        let takes_strides = self.rules.has_costs && !self.by_depth;
        self.limit = if takes_strides { self.pace.next_limit(self.limit, searched) } else { searched };
        self.next_limit = Score::MAX;
        if let Some(repeats) = &mut self.repeats {
            repeats.seen.clear();
            repeats.has_forgotten = false;
            repeats.is_new(&self.position, &[], 0, memory, context);
        }
        context.counts.generated += 1;
        context.study.deepen(&self.rules, self.limit);
        let mut estimate = 0;
        if context.study.is_watching() {
            estimate = context.study.estimate(&self.rules, &self.position);
            context.study.reached(&self.visit(0, estimate), None);
        }
        self.enter(None, 0, estimate, context);
    }

    /// Goes on until the iteration ends, `generated` reaches `end`, or a solution is offered. Returns whether one was.
    fn descend(&mut self, context: &mut Context, end: u64, memory: usize) -> bool {
        let to_beat = if self.is_exact(context) { self.rules.score_to_beat(context) } else { Score::MAX };
        let (limit, is_trusted) = (self.limit.min(to_beat - 1), context.study.is_trusted());
        while let Some(frame) = self.path.last_mut().filter(|_| context.counts.generated < end) {
            let Some(step) = self.position.next_step(&mut frame.cursor, frame.last) else {
                if let Some(last) = frame.last {
                    self.position.play(last.reversed());
                }
                self.path.pop();
                continue;
            };
            if self.rules.blank_count() > 1 && is_out_of_turn(&self.path, step) {
                continue;
            }
            context.counts.generated += 1;
            let (depth, score) = (self.path.len(), self.position.play(step));
            let paid = self.path[depth - 1].paid + if self.by_depth { ONE_MOVE } else { score };
            let estimate = context.study.estimate(&self.rules, &self.position);
            if context.study.is_watching() {
                context.study.reached(&self.visit(paid, estimate), Some((depth as Key - 1, step)));
            }
            if paid + estimate > limit {
                self.next_limit = self.next_limit.min(paid + estimate);
            } else if (estimate == 0 || !is_trusted) && self.position.is_goal() {
                context.study.note_depth(depth);
                context.study.solved(0..=depth as Key);
                let steps = self.path.iter().filter_map(|frame| frame.last).chain([step]);
                context.offer(Step::spell(self.rules.size, steps));
                self.position.play(step.reversed());
                return true;
            } else if self.is_new(paid, memory, context) && self.enter(Some(step), paid, estimate, context) {
                continue;
            }
            self.position.play(step.reversed());
        }
        false
    }

    #[inline]
    fn is_new(&mut self, paid: Score, memory: usize, context: &Context) -> bool {
        self.repeats.as_mut().is_none_or(|repeats| repeats.is_new(&self.position, &self.path, paid, memory, context))
    }

    /// Puts the current position on the path to be expanded, unless it is at the limit of depth.
    #[inline]
    fn enter(&mut self, last: Option<Step>, paid: Score, estimate: Score, context: &mut Context) -> bool {
        context.study.note_depth(self.path.len());
        if self.by_depth && paid == self.limit {
            self.next_limit = paid + ONE_MOVE;
            return false;
        }
        if context.study.is_watching() {
            context.study.expanding(&self.visit(paid, estimate), self.path.len() as u64);
        }
        self.path.push(Frame { last, paid, cursor: Cursor::default() });
        context.counts.expanded += 1;
        self.pace.expanded += u64::from(last.is_some());
        true
    }

    /// The current position, as a child of the path's last node. Its depth serves as its key.
    fn visit(&self, paid: Score, estimate: Score) -> Visit<'_> {
        let (depth, priority) = (self.path.len(), paid + estimate);
        Visit { key: depth as Key, rules: &self.rules, position: &self.position, depth, paid, estimate, priority }
    }

    /// Pays for the path, which may take half of `memory`.
    fn path_fits(&mut self, memory: usize, context: &Context) -> bool {
        let boards = self.repeats.as_ref().map_or(0, |repeats| repeats.path.capacity() * size_of::<u64>());
        let bytes = self.path.capacity() * size_of::<Frame>() + boards;
        bytes <= FREE_PATH_BYTES || (bytes <= memory / 2 && context.hold(&mut self.reservation, bytes).is_ok())
    }
}

/// Whether the path's next step could have come before its last, in an order that is searched earlier. Steps of two
/// blanks commute unless they move the same tile.
///
/// This and [`Repeats`] both cut a path only for the sake of a better or an earlier one, so the earliest of the best
/// solutions survives them together.
fn is_out_of_turn(path: &[Frame], step: Step) -> bool {
    let [.., parent, frame] = path else { return false };
    frame.cursor.blank() < parent.cursor.blank() && frame.last.is_some_and(|last| last.from != step.to)
}

impl Search for IdaStar {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let nodes = self.repeats.as_ref().map_or(nodes, |repeats| repeats.packing.turn(nodes));
        let end = context.counts.generated.saturating_add(nodes);
        let memory = (context.prover_memory() / 2).min(MAX_MEMORY);
        let slice = if context.study.calls_user() { 1 } else { NODES_PER_CHECK };
        let mut searched = *self.searched.get_or_insert_with(|| context.study.estimate(&self.rules, &self.position));
        while !self.rules.prove(context, self.bound(searched, context)) {
            if context.counts.generated >= end || must_pause(context) {
                return Turn::More;
            }
            if !self.path_fits(memory, context) {
                return Turn::OutOfMemory;
            }
            let before = context.counts.generated;
            if self.path.is_empty() {
                self.begin_iteration(searched, context, memory);
            }
            let is_solved = self.descend(context, end.min(context.counts.generated + slice), memory);
            context.study.count(context.counts.generated - before);
            if is_solved && !self.is_exact(context) {
                self.rules.prove(context, self.bound(searched, context));
                break;
            }
            if self.path.is_empty() {
                // Each solution was either offered or cut off at an estimate that is no higher than its score.
                let to_beat = if self.is_exact(context) { self.rules.score_to_beat(context) } else { Score::MAX };
                searched = searched.max(self.next_limit.min(to_beat));
                self.searched = Some(searched);
                if searched == Score::MAX {
                    context.prove_unsolvable();
                    break;
                }
            }
        }
        Turn::Done
    }
}

/// With costs nearly every node has its own estimate, so the limit takes strides that about double the work.
#[derive(Default)]
struct Pace {
    stride: Score,
    expanded: u64,
    expanded_before: u64,
}

impl Pace {
    /// The stride changes when an iteration's work is outside these multiples of the last one's.
    const MIN_GROWTH: u64 = 2;
    const MAX_GROWTH: u64 = 8;

    fn next_limit(&mut self, limit: Score, proved: Score) -> Score {
        if self.expanded < Pace::MIN_GROWTH * self.expanded_before {
            self.stride = self.stride.saturating_mul(2).max(proved.saturating_sub(limit));
        } else if self.expanded > Pace::MAX_GROWTH * self.expanded_before {
            self.stride /= 2;
        }
        self.expanded_before = std::mem::take(&mut self.expanded).max(1);
        proved.max(limit.saturating_add(self.stride))
    }
}

/// Cuts off boards that this iteration has reached as cheaply before. Several blanks reach each board in a great many
/// ways, and free tiles would circle for ever.
struct Repeats {
    packing: Packing,
    seen: Visited<Score>,
    /// Whether `seen` has filled up in this iteration, and begun again.
    has_forgotten: bool,
    /// The boards of the current path, which still reveal a cycle then.
    path: Vec<u64>,
}

impl Repeats {
    fn new(rules: &Rules) -> Repeats {
        let packing = Packing::new(rules);
        Repeats { packing, seen: Visited::new(packing), has_forgotten: false, path: Vec::new() }
    }

    fn is_new(
        &mut self,
        position: &Position,
        ancestors: &[Frame],
        paid: Score,
        memory: usize,
        context: &Context,
    ) -> bool {
        let words = self.packing.words;
        self.path.truncate(ancestors.len() * words);
        self.packing.pack(position.board(), &mut self.path);
        let (earlier, board) = self.path.split_at(ancestors.len() * words);
        if let Some(number) = self.seen.find(board) {
            let before = self.seen.notes[number];
            self.seen.notes[number] = before.min(paid);
            return paid < before;
        }
        let free = ancestors.iter().rev().take_while(|frame| frame.paid >> MOVE_BITS == paid >> MOVE_BITS);
        if self.has_forgotten && earlier.rchunks(words).zip(free).any(|(old, _)| old == board) {
            return false;
        }
        if self.seen.insert(board, paid, memory, context).is_none() {
            self.seen.clear();
            self.has_forgotten = true;
        }
        true
    }
}
