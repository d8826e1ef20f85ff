use std::time::Duration;

use crate::puzzle::Solution;
use crate::runtime::StopReason;
use crate::search::Counts;

/// How strong an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No solution is better, and that is proved.
    Optimal,
    /// A better solution may exist, but none that beats the lower bound.
    Bounded(StopReason),
}

/// A replayed solution and a proved lower bound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the solution is proved optimal.
    pub status: Status,
    /// The best solution found.
    pub solution: Solution,
    /// What no solution's cost can beat.
    pub lower_bound: u64,
    /// How many nodes it took.
    pub counts: Counts,
    /// How long it took, tables included.
    pub elapsed: Duration,
}

impl Answer {
    /// Whether the solution is proved optimal.
    pub fn is_optimal(&self) -> bool {
        self.status == Status::Optimal
    }
}
