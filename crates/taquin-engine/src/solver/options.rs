use std::fmt;
#[cfg(not(target_family = "wasm"))]
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Clock, Interrupt};
use taquin_model::{Move, Puzzle, Solution};

use super::{OptionError, SolveError};
use crate::limits::{Budget, Event, Observer};
use crate::proof::Proof;
use crate::search::study::Tracer;
use crate::search::{Algorithm, Expansion, Heuristic, MoveOrder, OwnHeuristic, Partition, Strategy};

/// About as long as a person will wait for an answer without having asked to.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Every plain puzzle of up to this many cells is proved within seconds, so it needs no default limit.
const MAX_CELLS_WITHOUT_LIMIT: usize = 16;

/// The limits and the method for solving a puzzle.
///
/// With no limit set, a plain puzzle of up to 16 cells runs to a proof, and any other stops after 10 seconds.
///
/// ```
/// use std::time::Duration;
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::search::{Algorithm, Heuristic};
/// # use taquin_engine::solver::{Options, Solver};
/// let options = Options::new().time_limit(Duration::from_secs(60));
/// let options = options.algorithm(Algorithm::IdaStar).heuristic(Heuristic::Manhattan).order("UDLR".parse()?);
/// let answer = Solver::new().solve(&Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Standard)?, &options)?;
/// assert_eq!((answer.solution.length(), answer.iterations.len()), (31, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Options {
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    unlimited: bool,
    interrupt: Option<Interrupt>,
    observer: Option<Observer>,
    pub(super) strategy: Strategy,
    known_solution: Option<Vec<Move>>,
    pub(super) proof: Option<Arc<Proof>>,
    #[cfg(not(target_family = "wasm"))]
    pub(super) checkpoint: Option<PathBuf>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// Stops after this long for each board, table building included.
    pub fn time_limit(mut self, limit: Duration) -> Options {
        self.time_limit = Some(limit);
        self
    }

    /// Stops after about this many nodes. With one thread, the answer is the same on every machine.
    pub fn node_limit(mut self, limit: u64) -> Options {
        self.node_limit = Some(limit);
        self
    }

    /// Runs to a proof, removing the default limit and any that was set before.
    pub fn optimal(self) -> Options {
        Options { time_limit: None, node_limit: None, unlimited: true, ..self }
    }

    /// Uses one algorithm alone.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Options {
        self.strategy.algorithm = algorithm;
        self
    }

    /// Uses this heuristic for the proof.
    pub fn heuristic(mut self, heuristic: Heuristic) -> Options {
        self.strategy.heuristic = Some(heuristic);
        self
    }

    /// Uses a heuristic of your own, with A* unless another algorithm is named. The search then proves nothing,
    /// unless the heuristic is [known to be admissible](OwnHeuristic::admissible_for).
    pub fn own_heuristic(mut self, heuristic: OwnHeuristic) -> Options {
        self.strategy.own_heuristic = Some(heuristic);
        self
    }

    /// Multiplies A*'s heuristic by a weight of at least 1.
    pub fn weight(mut self, weight: f64) -> Options {
        self.strategy.weight = Some(weight);
        self
    }

    /// Makes a beam search keep this many nodes of each depth, instead of 1,000. Alone, it chooses that search.
    pub fn width(mut self, nodes: usize) -> Options {
        self.strategy.width = Some(nodes);
        self
    }

    /// Makes a named algorithm try the blank's moves in this order.
    pub fn order(mut self, order: MoveOrder) -> Options {
        self.strategy.order = Some(order);
        self
    }

    /// Calls `listener` at each expansion of a named algorithm, on the thread that runs the search.
    pub fn trace(mut self, listener: impl Fn(&Expansion) + Send + Sync + 'static) -> Options {
        self.strategy.trace = Some(Tracer(Arc::new(listener)));
        self
    }

    /// Keeps the first nodes of a named algorithm as [`Answer::tree`](crate::solver::Answer::tree), up to this many.
    pub fn tree(mut self, max_nodes: usize) -> Options {
        self.strategy.tree = Some(max_nodes);
        self
    }

    /// Uses this partition's pattern databases as the heuristic. If they do not fit, the solve is refused at once.
    pub fn partition(mut self, partition: Partition) -> Options {
        self.strategy.partition = Some(partition);
        self.strategy.heuristic.get_or_insert(Heuristic::Patterns);
        self
    }

    /// Starts from a known solution, which can spare the search its last and longest iteration.
    pub fn known_solution(mut self, moves: Vec<Move>) -> Options {
        self.known_solution = Some(moves);
        self
    }

    /// Saves the proof to this file every minute and on stopping, and resumes from the file if it exists.
    /// A second run on the same file is refused while this one lasts.
    #[cfg(not(target_family = "wasm"))]
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Options {
        self.checkpoint = Some(path.into());
        self
    }

    /// Goes on from a proof that [`Run::proof`](super::Run::proof) gave, for programs that keep it somewhere other than in
    /// a file. A checkpoint takes its place.
    pub fn resume(mut self, proof: Proof) -> Options {
        self.proof = Some(Arc::new(proof));
        self
    }

    /// Stops when this switch is triggered.
    pub fn interrupt(mut self, interrupt: Interrupt) -> Options {
        self.interrupt = Some(interrupt);
        self
    }

    /// Calls `observer` with each improvement, with progress and with warnings, perhaps on several threads.
    pub fn observer(mut self, observer: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Options {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Whether the puzzle is always proved so soon that it has no default limit.
    #[doc(hidden)]
    pub fn runs_to_proof(puzzle: &Puzzle) -> bool {
        puzzle.is_plain() && puzzle.size().area() <= MAX_CELLS_WITHOUT_LIMIT
    }

    /// Whether a named algorithm without a time limit uses tables. Only then could the clock or the cache change its
    /// node counts, which researchers compare.
    pub(super) fn counts_rest_on_tables(&self) -> bool {
        let Strategy { algorithm, heuristic, .. } = self.strategy;
        algorithm != Algorithm::Auto && heuristic == Some(Heuristic::Patterns) && self.time_limit.is_none()
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        #[cfg(not(target_family = "wasm"))]
        return self.checkpoint.is_some();
        #[cfg(target_family = "wasm")]
        false
    }

    /// Whether the caller has neither set a limit nor asked for a proof.
    #[doc(hidden)]
    pub fn has_default_limit(&self) -> bool {
        !self.unlimited && self.time_limit.is_none() && self.node_limit.is_none()
    }

    /// The limits for this puzzle, starting now.
    #[doc(hidden)]
    pub fn budget(&self, puzzle: &Puzzle, clock: Arc<dyn Clock>) -> Budget {
        let by_default = self.has_default_limit() && !Options::runs_to_proof(puzzle);
        let mut budget = Budget::new(clock);
        budget.time_limit = self.time_limit.or(by_default.then_some(DEFAULT_TIME_LIMIT));
        budget.node_limit = self.node_limit;
        budget.interrupt = self.interrupt.clone().unwrap_or_default();
        budget.observer = self.observer.clone();
        budget
    }

    /// The known solution, replayed.
    #[doc(hidden)]
    pub fn given_solution(&self, puzzle: &Puzzle) -> Result<Option<Solution>, SolveError> {
        let replayed = self.known_solution.clone().map(|moves| puzzle.replay(moves)).transpose();
        Ok(replayed.map_err(OptionError::NotASolution)?)
    }

    /// These options for a search that a tool makes of some other board: without what belongs to one board's search.
    #[doc(hidden)]
    pub fn for_any_board(&self) -> Options {
        Options {
            strategy: Strategy { trace: None, tree: None, ..self.strategy.clone() },
            known_solution: None,
            proof: None,
            #[cfg(not(target_family = "wasm"))]
            checkpoint: None,
            ..self.clone()
        }
    }

    /// Whether the choice of the search and of its heuristic is left to the solver.
    #[doc(hidden)]
    pub fn is_automatic(&self) -> bool {
        let Strategy { algorithm, heuristic, weight, width, .. } = self.strategy;
        (algorithm, heuristic, weight, width) == (Algorithm::Auto, None, None, None) && !self.strategy.needs_textbook()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("Options");
        options.field("time_limit", &self.time_limit).field("node_limit", &self.node_limit);
        options.field("optimal", &self.unlimited).field("interrupt", &self.interrupt);
        options.field("strategy", &self.strategy).field("known_solution", &self.known_solution);
        #[cfg(not(target_family = "wasm"))]
        options.field("checkpoint", &self.checkpoint);
        options.finish_non_exhaustive()
    }
}
