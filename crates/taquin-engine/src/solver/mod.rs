//! The front door: a solver, its options and its answers, and the planner behind them.

mod answer;
mod batch;
mod builder;
mod error;
mod lending;
mod method;
mod options;
mod planner;
mod run;
mod slot;
mod unit;

use std::fmt;
use std::sync::Arc;

pub use answer::{Answer, Status};
pub use builder::SolverBuilder;
pub use error::{OptionError, SolveError};
pub use options::{DEFAULT_TIME_LIMIT, Options};
pub use run::Run;
use taquin_core::{Clock, Memory, Threads};
use taquin_model::{Puzzle, Solution};

use crate::limits::Budget;
use crate::search::provers::{self, History};
use crate::search::{Context, Heuristic};
use crate::tables::Tables;

/// Solves puzzles, and keeps the tables that it builds for the next one. Clones share those tables.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::solver::{Options, Solver};
/// let solver = Solver::builder().threads(2).memory(200 << 20).build();
/// for (board, moves) in [("1 2 3/4 5 6/0 7 8", 2), ("8 6 7/2 5 4/3 0 1", 31)] {
///     let answer = solver.solve(&Puzzle::new(board.parse()?, &Goal::Standard)?, &Options::new())?;
///     assert!(answer.is_optimal() && answer.solution.length() == moves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    tables: Arc<Tables>,
    history: Arc<History>,
    clock: Arc<dyn Clock>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::builder().build()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (threads, memory) = (self.tables.threads().count(), self.tables.memory().limit());
        f.debug_struct("Solver").field("threads", &threads).field("memory", &memory).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with one thread, 1 GiB and no table store.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The way to a solver with other resources.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Finds the best solution and the best lower bound that the limits allow.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Answer, SolveError> {
        self.start(puzzle, options)?.complete()
    }

    /// Begins a solve that the caller takes forward turn by turn. Its time limit runs from now.
    pub fn start(&self, puzzle: &Puzzle, options: &Options) -> Result<Run, SolveError> {
        Run::new(self.context(puzzle.clone(), options), options)
    }

    /// Makes a solution shorter by rewriting parts of it, until the limits or until nothing more helps.
    /// It has one method and no checkpoint: options that choose either get an [`Event::Warning`](crate::limits::Event::Warning).
    pub fn shorten(&self, puzzle: &Puzzle, solution: &Solution, options: &Options) -> Result<Answer, SolveError> {
        let options = options.clone().known_solution(solution.moves().to_vec());
        Run::shortening(self.context(puzzle.clone(), &options), &options)?.complete()
    }

    /// A heuristic's value for the puzzle's start. Of the options, only the interrupt and the observer count.
    pub fn estimate(&self, puzzle: &Puzzle, heuristic: Heuristic, options: &Options) -> Result<u64, SolveError> {
        let context = self.context(puzzle.clone(), &options.clone().optimal());
        provers::estimate(&context, heuristic).map_err(SolveError::Stopped)
    }

    /// Builds and stores the tables that a long job with this puzzle's goal and rules would build. With a partition in the options, it
    /// builds that partition's tables instead. Of the other options, only the interrupt and the observer count.
    pub fn build_tables(&self, puzzle: &Puzzle, options: &Options) -> Result<(), SolveError> {
        let context = self.context(puzzle.clone(), &options.clone().optimal());
        self.tables.take_save_failure();
        let built = match method::checked(&options.strategy, &context)?.patterns {
            Some(patterns) => provers::build_own_tables(&context, &patterns),
            None => provers::build_tables(&context),
        };
        built.map_err(SolveError::Stopped)?;
        self.tables.take_save_failure().map_or(Ok(()), |cause| Err(SolveError::Store(cause.into())))
    }

    /// The limits that these options put on this puzzle, starting now, for tools that solve several times.
    #[doc(hidden)]
    pub fn budget(&self, puzzle: &Puzzle, options: &Options) -> Budget {
        let mut budget = options.budget(puzzle, self.clock.clone());
        budget.must_repeat = self.threads().count() == 1 && options.counts_rest_on_tables();
        budget
    }

    #[doc(hidden)]
    pub fn memory(&self) -> &Memory {
        self.tables.memory()
    }

    #[doc(hidden)]
    pub fn threads(&self) -> &Threads {
        self.tables.threads()
    }

    #[doc(hidden)]
    pub fn context(&self, puzzle: Puzzle, options: &Options) -> Context {
        let budget = self.budget(&puzzle, options);
        let mut context = Context::new(puzzle, budget, self.tables.threads().clone(), self.tables.clone());
        context.history = self.history.clone();
        context
    }
}
