use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Reservation, StopReason, Threads};
use taquin_model::{Move, Puzzle, Solution};

use super::Algorithm;
use super::finders::TooLong;
use super::provers::History;
use super::study::Study;
use crate::limits::{Budget, Event};
use crate::tables::Tables;

/// How much searching an answer took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes made, the root included.
    pub generated: u64,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// The most nodes that waited at once, for searches that keep a frontier.
    pub max_frontier: Option<u64>,
}

impl Counts {
    pub(crate) fn add(&mut self, more: Counts) {
        self.generated = self.generated.saturating_add(more.generated);
        self.expanded = self.expanded.saturating_add(more.expanded);
    }
}

/// What found a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoundBy {
    /// The algorithm that the options chose, or for [`Algorithm::Auto`] any of its searches.
    Search(Algorithm),
    /// The method that places one tile after another. It stands in for a search that ends without a solution.
    Construction,
    /// The caller, as a known solution or in a checkpoint.
    Given,
    /// The rewriting of a given solution.
    Shortener,
}

impl FoundBy {
    /// The name in JSON answers: the algorithm's, `construction`, `given` or `shortener`.
    pub fn name(self) -> &'static str {
        match self {
            FoundBy::Search(algorithm) => algorithm.name(),
            FoundBy::Construction => "construction",
            FoundBy::Given => "given",
            FoundBy::Shortener => "shortener",
        }
    }
}

impl fmt::Display for FoundBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One puzzle being solved: what searches may use, and the best solution and bound that they have reported.
pub struct Context {
    pub puzzle: Arc<Puzzle>,
    pub budget: Budget,
    pub threads: Threads,
    pub(crate) tables: Arc<Tables>,
    pub(crate) history: Arc<History>,
    /// How many boards are being solved at this moment, and share the memory.
    pub concurrent: usize,
    /// How many more boards the batch is known to hold. Tables may be built for their sake.
    pub upcoming: usize,
    pub counts: Counts,
    /// The nodes of earlier runs, from a checkpoint. No limit counts them.
    pub carried: Counts,
    /// Time in this turn that went into tables, and says nothing of how fast the search is.
    pub table_time: Duration,
    /// Whether the run keeps a checkpoint.
    pub is_saved: bool,
    /// Whether the proof has proved long enough for its iterations to be lent to other solvers.
    pub(crate) is_shared: bool,
    pub(crate) study: Study,
    /// Set when not even a first solution fits the limits, which ends the search.
    pub(crate) too_long: Option<TooLong>,
    /// What gets the credit for a solution that is offered now.
    pub at_work: FoundBy,
    best: Option<Solution>,
    found_by: FoundBy,
    lower_bound: u64,
    settled: bool,
    unsolvable: bool,
}

impl Context {
    pub(crate) fn new(puzzle: Puzzle, budget: Budget, threads: Threads, tables: Arc<Tables>) -> Context {
        Context {
            puzzle: Arc::new(puzzle),
            budget,
            threads,
            tables,
            history: Arc::default(),
            concurrent: 1,
            upcoming: 0,
            counts: Counts::default(),
            carried: Counts::default(),
            table_time: Duration::ZERO,
            is_saved: false,
            is_shared: false,
            study: Study::default(),
            too_long: None,
            at_work: FoundBy::Given,
            best: None,
            found_by: FoundBy::Given,
            lower_bound: 0,
            settled: false,
            unsolvable: false,
        }
    }

    /// For a part of this puzzle. It shares the threads and the memory, but has no limits and reports to nobody.
    pub(crate) fn for_part(&self, part: Puzzle) -> Context {
        let fresh = Context::new(part, self.budget.silent(), self.threads.clone(), self.tables.clone());
        Context { concurrent: self.concurrent, ..fresh }
    }

    /// One thread, no limits, no store.
    #[cfg(test)]
    pub fn for_test(puzzle: Puzzle) -> Context {
        let tables = Arc::new(Tables::new(None, Threads::new(1), 1 << 30));
        Context::new(puzzle, Budget::unlimited(), Threads::new(1), tables)
    }

    /// The bytes that the prover may keep, tables aside.
    pub fn prover_memory(&self) -> usize {
        self.tables.spare_memory() / self.concurrent / 3 * 2
    }

    /// The bytes that the finders may keep together, tables aside.
    pub fn finder_memory(&self) -> usize {
        self.tables.spare_memory() / self.concurrent / 4
    }

    /// Makes `held` a reservation of this many bytes in the solver's account. If they do not fit, it stays as it was.
    pub fn hold(&self, held: &mut Option<Reservation>, bytes: usize) -> Result<(), StopReason> {
        match held {
            Some(reservation) => reservation.resize(bytes),
            None => self.tables.memory().reserve(bytes).map(|reservation| *held = Some(reservation)),
        }
    }

    pub fn total_counts(&self) -> Counts {
        let mut counts = self.counts;
        counts.add(self.carried);
        counts
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// What found the best solution.
    pub fn found_by(&self) -> FoundBy {
        self.found_by
    }

    pub fn take_best(&mut self) -> Option<Solution> {
        self.best.take()
    }

    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Replays moves that a search has found, and keeps them if they are the best so far.
    pub fn offer(&mut self, moves: Vec<Move>) -> bool {
        let solution = self.puzzle.replay(moves).expect("searches offer only solutions");
        self.accept(solution)
    }

    /// Keeps a solution of this puzzle if it is the best so far.
    pub fn accept(&mut self, solution: Solution) -> bool {
        let better = self.best.as_ref().is_none_or(|best| solution.score() < best.score());
        if better {
            self.budget.report(Event::Improved(&solution));
            (self.best, self.found_by) = (Some(solution), self.at_work);
        }
        better
    }

    /// Records a proof that no solution costs less than `cost`.
    pub fn raise_bound(&mut self, cost: u64) {
        if cost > self.lower_bound {
            self.study.leave_bound(self.lower_bound, self.counts.generated);
            self.lower_bound = cost;
        }
    }

    /// Records a proof that the best solution cannot be beaten, on cost or, with tile costs, on the tie in length.
    pub fn settle(&mut self) {
        self.raise_bound(self.best.as_ref().expect("only a solution can be settled").cost());
        self.settled = true;
    }

    /// Records that a search has seen every board that the start can reach, and none meets the goal.
    pub fn prove_unsolvable(&mut self) {
        assert!(self.best.is_none(), "a puzzle with a solution is called unsolvable");
        self.unsolvable = true;
    }

    pub fn is_unsolvable(&self) -> bool {
        self.unsolvable
    }

    pub fn is_optimal(&self) -> bool {
        let meets_bound = |best: &Solution| self.puzzle.is_settled_by(best, self.lower_bound);
        self.settled || self.best.as_ref().is_some_and(|best| best.length() == 0 || meets_bound(best))
    }
}
