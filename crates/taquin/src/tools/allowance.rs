//! The time, nodes and memory of a tool's call.

use std::time::Duration;

use taquin_core::{Reservation, StopReason};
use taquin_engine::limits::{Budget, Event};
use taquin_engine::search::Counts;
use taquin_engine::solver::{DEFAULT_TIME_LIMIT, Options, Solver};
use taquin_model::{Board, Puzzle};

/// About how long a front end takes to write one move or one cell of a result.
const WRITING_TIME_PER_ITEM: Duration = Duration::from_nanos(100);

/// What the allocator adds to each list, about.
const BYTES_PER_ALLOCATION: usize = 24;

/// One limit over all the searches of a tool's call.
#[derive(Clone)]
pub(super) struct Allowance {
    options: Options,
    budget: Budget,
    pub spent: Counts,
}

impl Allowance {
    /// The limits that a solve of this puzzle would have, starting now.
    pub fn new(solver: &Solver, puzzle: &Puzzle, options: &Options) -> Allowance {
        Allowance { options: options.for_any_board(), budget: solver.budget(puzzle, options), spent: Counts::default() }
    }

    /// For work that might never end, and so has the default limit even on a small puzzle.
    pub fn always_limited(solver: &Solver, puzzle: &Puzzle, options: &Options) -> Allowance {
        let mut allowance = Allowance::new(solver, puzzle, options);
        if options.has_default_limit() {
            allowance.budget.time_limit = Some(DEFAULT_TIME_LIMIT);
        }
        allowance
    }

    pub fn check(&self) -> Result<(), StopReason> {
        self.budget.check()?;
        if self.nodes_left() == Some(0) { Err(StopReason::Nodes) } else { Ok(()) }
    }

    /// An allowance of one part in `parts` of what is left. What it spends must be charged to this one afterwards.
    pub fn part(&self, parts: usize) -> Allowance {
        let mut budget = self.budget.clone();
        budget.time_limit = self.time_share(parts).map(|share| self.elapsed() + share);
        budget.node_limit = self.nodes_left().map(|left| left / parts as u64);
        Allowance { options: self.options.clone(), budget, spent: Counts::default() }
    }

    /// Options for a search that may use one part in `parts` of what is left.
    pub fn share(&self, parts: usize) -> Options {
        let mut options = self.options.clone().optimal();
        if let Some(share) = self.time_share(parts) {
            options = options.time_limit(share);
        }
        if let Some(left) = self.nodes_left() {
            options = options.node_limit(left / parts as u64);
        }
        options
    }

    /// Options for a small search of the tool's own, which the caller's method and observer have no part in.
    pub fn errand(&self, nodes: u64) -> Options {
        Options::new().node_limit(nodes).interrupt(self.budget.interrupt.clone())
    }

    /// Like [`Allowance::errand`], within the time that is left.
    pub fn timed_errand(&self, nodes: u64) -> Options {
        self.time_left().into_iter().fold(self.errand(nodes), Options::time_limit)
    }

    pub fn charge(&mut self, counts: Counts) {
        // Even a search that needs no node counts one, so that a node limit ends every loop.
        self.spent.generated += counts.generated.max(1);
        self.spent.expanded += counts.expanded;
        self.spent.max_frontier = self.spent.max_frontier.max(counts.max_frontier);
    }

    /// Keeps back the time that writing this many moves and cells will take, since that too must end within the limit.
    pub fn set_aside(&mut self, items: usize) {
        let time = WRITING_TIME_PER_ITEM.saturating_mul(u32::try_from(items).unwrap_or(u32::MAX));
        self.budget.time_limit = self.budget.time_limit.map(|limit| limit.saturating_sub(time));
    }

    pub fn warn(&self, message: &str) {
        self.budget.report(Event::Warning(message));
    }

    pub fn elapsed(&self) -> Duration {
        self.budget.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.budget.time_left()
    }

    pub fn nodes_left(&self) -> Option<u64> {
        self.budget.node_limit.map(|limit| limit.saturating_sub(self.spent.generated))
    }

    fn time_share(&self, parts: usize) -> Option<Duration> {
        Some(self.time_left()? / u32::try_from(parts).unwrap_or(u32::MAX))
    }
}

/// What a tool keeps of one kind, in the solver's account of memory.
pub(super) struct MemoryShare {
    reservation: Reservation,
    max_bytes: usize,
}

impl MemoryShare {
    /// It may grow to one part in `parts` of the solver's memory. The rest is for searches and their tables.
    pub fn new(solver: &Solver, parts: usize) -> MemoryShare {
        let reservation = solver.memory().reserve(0).expect("no bytes always fit");
        MemoryShare { reservation, max_bytes: solver.memory().limit() / parts }
    }

    pub fn bytes(&self) -> usize {
        self.reservation.bytes()
    }

    pub fn add(&mut self, bytes: usize) -> Result<(), StopReason> {
        let total = self.bytes().checked_add(bytes).filter(|&total| total <= self.max_bytes);
        self.reservation.resize(total.ok_or(StopReason::Memory)?)
    }

    pub fn remove(&mut self, bytes: usize) {
        self.reservation.resize(self.bytes() - bytes).expect("fewer bytes always fit");
    }
}

/// The memory that a list takes on the heap.
pub(super) fn list_bytes<T>(items: &[T]) -> usize {
    size_of_val(items) + BYTES_PER_ALLOCATION
}

pub(super) fn board_bytes(board: &Board) -> usize {
    list_bytes(board.tiles())
}
