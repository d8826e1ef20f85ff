//! Searches that make the solution shorter and prove nothing.

mod line;
mod plain;
mod reduction;
mod rows;
#[cfg(test)]
mod tests;

use super::{Context, Search, Turn};
use crate::puzzle::{Move, Puzzle};
use reduction::Reduction;

/// A solution of any puzzle, in time proportional to its length. It is what a search that is stopped falls back on.
pub(crate) fn first_solution(puzzle: &Puzzle) -> Vec<Move> {
    if puzzle.size().is_line() {
        return line::solve(puzzle);
    }
    if puzzle.start() == puzzle.goal() {
        return Vec::new();
    }
    let reduction = Reduction::new(puzzle);
    reduction.moves(&rows::solve(&reduction.plain))
}

/// Every finder that suits the puzzle, as one search. It starts cheaply: the work is done in its turns.
pub(crate) fn start(_context: &Context) -> Option<Box<dyn Search>> {
    Some(Box::new(FirstSolution))
}

struct FirstSolution;

impl Search for FirstSolution {
    fn advance(&mut self, context: &mut Context, _nodes: u64) -> Turn {
        context.offer(first_solution(&context.puzzle));
        Turn::Done
    }
}

/// The pass that shortens the context's best solution, alone.
pub(crate) fn shortener(_context: &Context) -> Box<dyn Search> {
    Box::new(FirstSolution)
}
