//! Shortens any solution, by searching for a better way between two boards that it passes through.
//!
//! Each round goes through the solution in overlapping segments. Later rounds take longer segments and wider beams.

mod distances;
mod segment;

use std::sync::Mutex;

use distances::Distances;
use segment::{Area, MAX_SIDE, Segment, target};
use taquin_core::{Reservation, lock};
use taquin_model::{Board, Move};

use super::beam::{Beam, MAX_CELLS};
use super::loops::drop_returns;
use crate::search::{Context, Search, Turn};

/// The length of a segment and the width of its beam, round by round.
const ROUNDS: [(usize, usize); 8] =
    [(16, 16), (32, 48), (48, 192), (80, 512), (40, 2048), (160, 2048), (64, 8192), (400, 8192)];
/// A round is repeated while it saves more than one move in this many.
const WORTH_REPEATING: usize = 100;
/// The nodes that a thread is given at once, at least.
const NODES_PER_THREAD: usize = 1 << 14;
/// What the tiles' distances are raised to.
const POWER: f32 = 1.3;
/// The solution in two parts, a copy to offer, and what dropping the returns needs.
const BYTES_PER_MOVE: usize = 4 * size_of::<Move>() + 6;
/// Replaying a solution takes longer than a turn, so it is offered only after this many nodes for each of its moves.
const NODES_PER_OFFERED_MOVE: u64 = 4;
/// The seconds that it takes to copy and replay a move. A longer solution is left alone if its time is so short.
const SECONDS_PER_MOVE: f64 = 100e-9;

pub(super) struct Shortener {
    round: usize,
    /// The moves that are left alone, and the board after them.
    opening: (Vec<Move>, Board),
    /// The rest of the solution is `done`, which leads to `board`, and then `ahead` in reverse.
    done: Vec<Move>,
    board: Board,
    ahead: Vec<Move>,
    /// The length when the round began.
    before: usize,
    /// Whether the solution has changed since it was last offered.
    changed: bool,
    /// Whether the memory has made some beam narrower than its round asks.
    was_cramped: bool,
    distances: Distances,
    _memory: Reservation,
}

impl Shortener {
    /// It needs a solution, and the time and memory to handle that. It leaves the first `kept` moves as they are.
    pub fn new(context: &Context, kept: usize) -> Result<Shortener, Turn> {
        let moves = context.best().ok_or(Turn::Done)?.moves();
        if context
            .budget
            .planning_time_left()
            .is_some_and(|left| left.as_secs_f64() < SECONDS_PER_MOVE * moves.len() as f64)
        {
            return Err(Turn::Done);
        }
        let memory = context.tables.memory().reserve(BYTES_PER_MOVE * moves.len()).map_err(|_| Turn::OutOfMemory)?;
        let (opening, moves) = moves.split_at(kept.min(moves.len()));
        let (mut moves, mut board) = (moves.to_vec(), context.puzzle.start().clone());
        opening.iter().for_each(|&step| _ = board.slide(step).expect("the moves are legal"));
        let before = moves.len();
        drop_returns(context.puzzle.size(), &mut moves);
        moves.reverse();
        Ok(Shortener {
            round: 0,
            done: Vec::new(),
            opening: (opening.to_vec(), board.clone()),
            board,
            changed: moves.len() < before,
            before: moves.len(),
            ahead: moves,
            was_cramped: false,
            distances: Distances::new(MAX_SIDE, MAX_SIDE, POWER),
            _memory: memory,
        })
    }

    /// Cuts the next segment from the moves ahead, and plays it.
    fn next_segment(&mut self, length: usize) -> Option<Segment> {
        let (size, first) = (self.board.size(), *self.ahead.last()?);
        let mut area = Area::around(size, target(first));
        let mut moves: Vec<Move> = Vec::new();
        // A segment follows one blank. Any others keep their places.
        while let Some(&step) = self.ahead.last().filter(|_| moves.len() < length) {
            let grown = area.with(Area::around(size, step.from()));
            if moves.last().is_some_and(|last| last.from() != target(step)) || !grown.fits() {
                break;
            }
            area = grown;
            moves.extend(self.ahead.pop());
        }
        let tiles = area.cells().map(|cell| self.board.content(cell)?.number()).collect();
        for &step in &moves {
            self.board.slide(step).expect("the moves are legal");
        }
        Some(Segment { area, tiles, moves })
    }

    /// Improves a segment for each thread, or more if they are small, and returns how many nodes that took.
    fn improve_some(&mut self, context: &Context) -> u64 {
        let (length, width) = ROUNDS[self.round];
        let threads = context.threads.count();
        let bytes_per_width = threads * Beam::bytes_per_width(MAX_CELLS, length);
        let width = width.min(context.finder_memory() / bytes_per_width).max(1);
        let memory = context.tables.memory().reserve(width * bytes_per_width);
        let width = if memory.is_ok() { width } else { 1 };
        self.was_cramped |= width < ROUNDS[self.round].1;
        let count = if threads == 1 { 1 } else { threads * (NODES_PER_THREAD / (length * width)).max(1) };
        let segments: Vec<_> = (0..count).map_while(|_| self.next_segment(length)).map(Mutex::new).collect();
        let results = Mutex::new((0, false));
        context.threads.for_each(segments.iter(), |segment| {
            let (nodes, improved) = lock(segment).improve(context, &self.distances, width);
            let mut results = lock(&results);
            *results = (results.0 + nodes, results.1 | improved);
        });
        let mut last = 0;
        for segment in &segments {
            let moves = &lock(segment).moves;
            self.done.extend(moves);
            last = moves.len();
        }
        // Step back, so that the next segment overlaps the last.
        for _ in 0..if self.ahead.is_empty() { 0 } else { last / 2 } {
            let step = self.done.pop().expect("the segment was just added");
            self.board.slide(step.reversed().expect("the moves are legal")).expect("the move was just made");
            self.ahead.push(step);
        }
        let (nodes, improved) = *lock(&results);
        self.changed |= improved;
        nodes
    }

    fn offer(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.changed) {
            context.offer(self.opening.0.iter().chain(&self.done).chain(self.ahead.iter().rev()).copied().collect());
        }
    }
}

impl Search for Shortener {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let mut made = 0;
        while made < nodes && !self.ahead.is_empty() && context.budget.check().is_ok() {
            made += self.improve_some(context);
        }
        let length = self.done.len() + self.ahead.len();
        let (before, after) = (context.counts.generated, context.counts.generated + made);
        let period = NODES_PER_OFFERED_MOVE * (self.opening.0.len() + length) as u64 + 1;
        (context.counts.generated, context.counts.expanded) = (after, context.counts.expanded + made);
        if self.ahead.is_empty() || before / period != after / period {
            self.offer(context);
        }
        if self.ahead.is_empty() {
            self.round += usize::from(self.before - length.min(self.before) <= self.before / WORTH_REPEATING);
            self.ahead = self.done.drain(..).rev().collect();
            (self.board, self.before) = (self.opening.1.clone(), length);
        }
        match self.round == ROUNDS.len() {
            true if self.was_cramped => Turn::OutOfMemory,
            true => Turn::Done,
            false => Turn::More,
        }
    }

    fn wrap_up(&mut self, context: &mut Context) {
        self.offer(context);
    }
}
