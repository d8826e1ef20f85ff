//! The algorithms. Finders shorten the solution, provers raise the bound, and all report to one [`Context`].

mod context;
pub(crate) mod finders;
pub mod heuristics;
pub mod position;
pub mod provers;
pub mod rules;
mod strategy;
pub mod study;
mod table_policy;

pub use context::{Context, Counts, FoundBy};
pub use finders::networks;
pub(crate) use heuristics::quick_bound;
pub use strategy::*;
pub use study::{Expansion, HeuristicError, Iteration, OwnHeuristic, Partition, PartitionError, SearchTree};

/// A board with up to this many open cells is nearly always proved within moments.
pub(crate) const SMALL_BOARD_CELLS: usize = 16;

/// An algorithm at work on one puzzle. It runs for a budget of nodes, returns, and can go on.
pub(crate) trait Search: Send {
    /// Generates about `nodes` nodes over all threads, and adds them to `context.counts`.
    ///
    /// The planner sizes turns to a few hundredths of a second and checks the limits between them. Work that cannot
    /// be cut so fine, such as building a table, polls `context.budget` and returns [`Turn::More`] when it fails.
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn;

    /// Lets a finder offer what can quickly be made of its unfinished work, since no turn will follow.
    fn wrap_up(&mut self, _context: &mut Context) {}

    /// How much work is ahead, for provers that can tell.
    fn outlook(&self) -> Option<Outlook> {
        None
    }

    /// What is left of the iteration with this bound, for provers that can resume in the middle of one.
    fn unfinished(&self, _bound: u64) -> Option<provers::work::OpenWork> {
        None
    }
}

/// A prover's estimate of its current iteration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub bound: u64,
    pub iteration_nodes: f64,
    pub nodes_left: f64,
    /// How many times larger the next iteration will be.
    pub growth: f64,
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// Another turn would be useful.
    More,
    /// The search has nothing more to give.
    Done,
    /// The search was given some subtrees, and has been through all of them without finding a solution.
    Exhausted,
    /// The search cannot go on within its memory.
    OutOfMemory,
}
