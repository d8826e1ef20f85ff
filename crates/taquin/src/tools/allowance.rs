use std::time::Duration;

use crate::puzzle::Puzzle;
use crate::runtime::{Budget, StopReason};
use crate::search::Counts;
use crate::solver::{Options, Solver};

/// One limit over all the searches of a tool's call.
pub(super) struct Allowance {
    options: Options,
    budget: Budget,
    pub spent: Counts,
}

impl Allowance {
    /// The limits that a solve of this puzzle would have, starting now.
    pub fn new(solver: &Solver, puzzle: &Puzzle, options: &Options) -> Allowance {
        Allowance { options: options.clone(), budget: solver.budget(puzzle, options), spent: Counts::default() }
    }

    pub fn check(&self) -> Result<(), StopReason> {
        self.budget.check()?;
        if self.nodes_left() == Some(0) { Err(StopReason::Nodes) } else { Ok(()) }
    }

    /// Options for a search that may use one part in `parts` of what is left.
    pub fn share(&self, parts: usize) -> Options {
        let mut options = self.options.clone().optimal();
        if let Some(left) = self.budget.time_left() {
            options = options.time_limit(left / u32::try_from(parts).unwrap_or(u32::MAX));
        }
        if let Some(left) = self.nodes_left() {
            options = options.node_limit(left / parts as u64);
        }
        options
    }

    pub fn charge(&mut self, counts: Counts) {
        // Even a search that needs no node counts one, so that a node limit ends every loop.
        self.spent.generated += counts.generated.max(1);
        self.spent.expanded += counts.expanded;
        self.spent.max_frontier = self.spent.max_frontier.max(counts.max_frontier);
    }

    pub fn elapsed(&self) -> Duration {
        self.budget.elapsed()
    }

    fn nodes_left(&self) -> Option<u64> {
        self.budget.node_limit.map(|limit| limit.saturating_sub(self.spent.generated))
    }
}
