//! The algorithms. Finders shorten the solution, provers raise the bound, and all report to one [`Context`].

mod context;
pub(crate) mod fast;
pub(crate) mod finders;
pub(crate) mod general;
mod strategy;

pub(crate) use context::Context;
pub use context::Counts;
pub(crate) use strategy::Strategy;
pub use strategy::{Algorithm, Heuristic};

/// An algorithm at work on one puzzle. It runs for a budget of nodes, returns, and can go on.
pub(crate) trait Search: Send {
    /// Generates about `nodes` nodes over all threads, and adds them to `context.counts`.
    ///
    /// The planner sizes turns to a few hundredths of a second and checks the limits between them. Work that cannot
    /// be cut so fine, such as building a table, polls `context.budget` and returns [`Turn::More`] when it fails.
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn;

    /// The share of the current iteration that is done, for searches that can tell.
    fn iteration_share(&self) -> Option<f64> {
        None
    }
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// Another turn would be useful.
    More,
    /// The search has nothing more to give.
    Done,
    /// The search cannot go on within its memory.
    OutOfMemory,
}
