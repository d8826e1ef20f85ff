#[cfg(not(target_family = "wasm"))]
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::SolveError;
use crate::puzzle::{Move, Puzzle, Tile};
use crate::runtime::{Budget, Clock, Event, Interrupt, Observer};
use crate::search::{Algorithm, Heuristic, Strategy};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// The limits and the method for solving a puzzle.
///
/// With no limit set, a plain puzzle of up to 16 cells runs to a proof, and any other stops after 10 seconds.
#[derive(Clone, Default)]
pub struct Options {
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    unlimited: bool,
    interrupt: Option<Interrupt>,
    observer: Option<Observer>,
    pub(super) strategy: Strategy,
    pub(super) known_solution: Option<Vec<Move>>,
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

    /// Multiplies A*'s heuristic by a weight of at least 1.
    pub fn weight(mut self, weight: f64) -> Options {
        self.strategy.weight = Some(weight);
        self
    }

    /// Uses tables for these groups of tiles as the heuristic. Each of the goal's tiles must be in exactly one.
    /// A group that is too large to build is split, with an [`Event::Warning`].
    pub fn patterns(mut self, patterns: Vec<Vec<Tile>>) -> Options {
        self.strategy.patterns = Some(patterns);
        self.heuristic(Heuristic::Patterns)
    }

    /// Starts from a known solution, which can spare the search its last and longest iteration.
    pub fn known_solution(mut self, moves: Vec<Move>) -> Options {
        self.known_solution = Some(moves);
        self
    }

    /// Saves the proof to this file every minute and on stopping, and resumes from the file if it exists.
    #[cfg(not(target_family = "wasm"))]
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Options {
        self.checkpoint = Some(path.into());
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

    /// The limits for this puzzle, starting now.
    pub(crate) fn budget(&self, puzzle: &Puzzle, clock: Arc<dyn Clock>) -> Budget {
        let runs_to_proof = puzzle.is_plain() && puzzle.size().area() <= 16;
        let by_default = !(self.unlimited || runs_to_proof || self.node_limit.is_some());
        let mut budget = Budget::new(clock);
        budget.time_limit = self.time_limit.or(by_default.then_some(DEFAULT_TIME_LIMIT));
        budget.node_limit = self.node_limit;
        budget.interrupt = self.interrupt.clone().unwrap_or_default();
        budget.observer = self.observer.clone();
        budget
    }

    /// The strategy, if it makes sense for this puzzle. A weight alone chooses A*.
    pub(super) fn checked_strategy(&self, puzzle: &Puzzle) -> Result<Strategy, SolveError> {
        let refuse = |message: &str| Err(SolveError::Options(message.to_owned()));
        let mut strategy = self.strategy.clone();
        match (strategy.weight, strategy.algorithm) {
            (Some(weight), _) if !(1.0..=1000.0).contains(&weight) => {
                return refuse("the weight must be from 1 to 1000");
            }
            (Some(_), Algorithm::Auto | Algorithm::AStar) => strategy.algorithm = Algorithm::AStar,
            (Some(_), _) => return refuse("a weight applies only to the algorithm astar"),
            (None, _) => {}
        }
        if strategy.heuristic.is_some() && matches!(strategy.algorithm, Algorithm::BreadthFirst | Algorithm::Dijkstra) {
            return refuse("the algorithms bfs and dijkstra use no heuristic");
        }
        if let Some(patterns) = &mut strategy.patterns {
            patterns.retain(|pattern| !pattern.is_empty());
            check_patterns(patterns, puzzle).map_err(SolveError::Options)?;
        }
        Ok(strategy)
    }
}

fn check_patterns(patterns: &[Vec<Tile>], puzzle: &Puzzle) -> Result<(), String> {
    let in_goal = puzzle.goal().census();
    let mut covered = vec![false; in_goal.len()];
    for &tile in patterns.iter().flatten() {
        if tile == 0 || in_goal.get(usize::from(tile)).is_none_or(|&copies| copies == 0) {
            return Err(format!("a pattern has {tile}, which is not a tile of the goal"));
        }
        if std::mem::replace(&mut covered[usize::from(tile)], true) {
            return Err(format!("the patterns overlap: tile {tile} is listed twice"));
        }
    }
    match (1..in_goal.len()).find(|&tile| in_goal[tile] > 0 && !covered[tile]) {
        Some(tile) => Err(format!("the patterns are incomplete: tile {tile} is in none")),
        None => Ok(()),
    }
}
