//! Provers for every size and rule of play, and the textbook algorithms.

use super::{Context, Heuristic, Search, Strategy};
use crate::puzzle::Puzzle;
use crate::runtime::StopReason;

/// The best lower bound that takes no search and no table. For a plain puzzle it has the optimum's parity.
pub(crate) fn quick_bound(_puzzle: &Puzzle) -> u64 {
    0
}

/// A heuristic's value for the start.
pub(crate) fn estimate(_context: &Context, _heuristic: Heuristic) -> Result<u64, StopReason> {
    todo!()
}

/// The algorithm that the strategy names, or for `Auto` the best prover for the puzzle's rules.
pub(crate) fn start(_context: &Context, _strategy: &Strategy) -> Box<dyn Search> {
    todo!()
}

/// Builds the tables that a long job with this goal and these rules would build.
pub(crate) fn build_tables(_context: &Context) -> Result<(), StopReason> {
    Ok(())
}
