//! The first solution, which takes no search, and whether the limits leave room for it.

use std::time::Duration;

use taquin_core::StopReason;
use taquin_model::{Goal, Move, Puzzle};

use super::reduction::Reduction;
use super::{construction, is_irregular, line, rows};
use crate::search::{Context, quick_bound};

/// About how many moves a solution without search makes for each step of the Manhattan distance.
pub(super) const MOVES_PER_STEP: usize = 4;
/// The time to make such a move, to replay it, and for the caller to write it out: on a rectangle, and around walls.
const TIMES_PER_MOVE: [Duration; 2] = [Duration::from_nanos(22), Duration::from_nanos(130)];
/// The bytes for each: a move and its step or letter, or around walls more moves, which are copied once.
const BYTES_PER_MOVE: [usize; 2] = [size_of::<Move>() + 1, 3 * size_of::<Move>()];
/// A solution is made whatever the limits are if it passes them by no more than this.
const GRACE: (Duration, usize) = (Duration::from_millis(250), 4 << 20);
/// No board of up to this many cells has a first solution that could pass the grace.
const MAX_HARMLESS_CELLS: usize = 1000;

/// A first solution that would pass a limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLong {
    pub limit: StopReason,
    /// About how many moves it would have.
    pub moves: usize,
}

/// A solution of a full rectangle with a whole goal, in time proportional to its length.
pub(crate) fn first_solution(puzzle: &Puzzle) -> Vec<Move> {
    if puzzle.size().is_line() {
        return line::solve(puzzle);
    }
    if puzzle.start() == puzzle.goal() {
        return Vec::new();
    }
    let reduction = Reduction::new(puzzle);
    reduction.moves(&[&rows::solve(&reduction.board)])
}

/// A solution without search, which a stopped search falls back on. With walls and several blanks there may be none.
pub(crate) fn construct(puzzle: &Puzzle) -> Option<Vec<Move>> {
    if is_irregular(puzzle) { construction::solve(puzzle) } else { Some(first_solution(puzzle)) }
}

/// Offers [`construct`]'s solution, or notes in the context that it is too long for the limits.
pub(crate) fn offer_first(context: &mut Context) {
    let puzzle = context.puzzle.clone();
    if puzzle.size().area() > MAX_HARMLESS_CELLS {
        let unit_moves = Puzzle::new(puzzle.start().clone(), &Goal::Board(puzzle.goal().clone()));
        let steps = unit_moves.map_or(0, |puzzle| quick_bound(&puzzle)) as usize;
        context.too_long = check_limits(context, MOVES_PER_STEP * steps).err();
    }
    if let Some(moves) = context.too_long.is_none().then(|| construct(&puzzle)).flatten() {
        context.offer(moves);
    }
}

/// How long it takes to finish a solution of this many moves without search.
pub(super) fn time_to_make(puzzle: &Puzzle, moves: usize) -> Duration {
    TIMES_PER_MOVE[usize::from(is_irregular(puzzle))].mul_f64(moves as f64)
}

/// Whether a solution of this many moves could be made within the limits, if nothing else were done.
pub(super) fn check_limits(context: &Context, moves: usize) -> Result<(), TooLong> {
    let overrun = time_to_make(&context.puzzle, moves).saturating_sub(GRACE.0);
    let bytes = moves.saturating_mul(BYTES_PER_MOVE[usize::from(is_irregular(&context.puzzle))]);
    if bytes > context.tables.spare_memory().max(GRACE.1) {
        Err(TooLong { limit: StopReason::Memory, moves })
    } else if context.budget.time_limit.is_some_and(|limit| overrun > limit) {
        Err(TooLong { limit: StopReason::Time, moves })
    } else {
        Ok(())
    }
}
