use std::sync::Arc;
use std::time::Duration;

use taquin_model::Solution;

/// Hears of a solver's work, perhaps on several threads.
pub type Observer = Arc<dyn Fn(&Event<'_>) + Send + Sync>;

/// Something that happened while solving.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// The table's name.
        table: &'a str,
        /// How much is done, from 0 to 1.
        share: f64,
    },
    /// A better solution was found.
    Improved(&'a Solution),
    /// The search goes on. This comes several times a second.
    Searching(&'a Progress),
    /// Something that the user may want to know, and that does not make the answer wrong.
    Warning(&'a str),
}

/// How far a search has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What no solution can beat.
    pub lower_bound: u64,
    /// The cost of the best solution so far.
    pub best_cost: Option<u64>,
    /// Nodes generated so far.
    pub generated: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// The share of the prover's current iteration that is done, from 0 to 1.
    pub iteration_share: Option<f64>,
    /// An estimate of the time until that iteration ends.
    pub iteration_time_left: Option<Duration>,
}
