//! Searches that make the solution shorter and prove nothing.

use super::{Context, Search};
use crate::puzzle::{Move, Puzzle};

/// A solution of any puzzle, in time proportional to its length. It is what a search that is stopped falls back on.
pub(crate) fn first_solution(_puzzle: &Puzzle) -> Vec<Move> {
    todo!()
}

/// Every finder that suits the puzzle, as one search. It starts cheaply: the work is done in its turns.
pub(crate) fn start(_context: &Context) -> Option<Box<dyn Search>> {
    None
}

/// The pass that shortens the context's best solution, alone.
pub(crate) fn shortener(_context: &Context) -> Box<dyn Search> {
    todo!()
}
