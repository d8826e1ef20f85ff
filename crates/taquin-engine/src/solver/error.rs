use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use taquin_core::{Culprit, Dialect, Fault, StopReason, Verdict};
use taquin_model::{PuzzleError, ReplayError};
use thiserror::Error;

use crate::proof::{CheckpointError, WorkError};
use crate::search::{Algorithm, Counts, HeuristicError, PartitionError};

/// Why a solver gave no answer.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The options contradict each other or the puzzle.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// A tool was given a board that does not suit its puzzle.
    #[error(transparent)]
    Board(#[from] PuzzleError),
    /// A tool was given moves that cannot be played.
    #[error(transparent)]
    Moves(#[from] ReplayError),
    /// The checkpoint cannot be used. It is left as it was.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The puzzle cannot be split, or a piece of its proof cannot be used.
    #[error(transparent)]
    Work(#[from] WorkError),
    /// Tables that were asked for could not be stored.
    #[error("the tables could not be stored: {0}")]
    Store(#[source] Arc<io::Error>),
    /// A limit came before the tables that were asked for were ready.
    #[error("the tables were not finished (stopped by: {})", .0.name())]
    Stopped(StopReason),
    /// A heuristic of the caller's own failed.
    #[error(transparent)]
    Heuristic(#[from] HeuristicError),
    /// A partition of the caller's own does not fit the goal or the memory.
    #[error(transparent)]
    Partition(#[from] PartitionError),
    /// The search ended with neither a solution nor a proof that there is none. That takes walls and several blanks,
    /// or a board so large that not even a first solution fits the limits.
    #[error("{} (stopped by: {})", why_unknown(*moves_needed), reason.name())]
    #[non_exhaustive]
    Unknown {
        /// What ended the search.
        reason: StopReason,
        /// What no solution's cost can beat, if there is one.
        lower_bound: u64,
        /// About how many moves the first solution would have, if it did not fit the limits.
        moves_needed: Option<usize>,
        /// How many nodes it took.
        counts: Counts,
        /// How long it took.
        elapsed: Duration,
    },
    /// A search proved that the goal is out of reach. Only with walls and several blanks is that not known at once.
    #[error("no moves lead to the goal: a search went through every board that can be reached")]
    #[non_exhaustive]
    Unsolvable {
        /// How many nodes it took.
        counts: Counts,
        /// How long it took.
        elapsed: Duration,
    },
}

fn why_unknown(moves_needed: Option<usize>) -> String {
    match moves_needed.map(|moves| moves.div_ceil(1_000_000)) {
        Some(millions) => format!("even a first solution, of about {millions} million moves, would pass the limit"),
        None => "no solution was found, and none was ruled out".to_owned(),
    }
}

impl Fault for SolveError {
    fn culprit(&self) -> Culprit {
        match self {
            SolveError::Options(_) | SolveError::Heuristic(_) | SolveError::Partition(_) => Culprit::Options,
            SolveError::Board(_) | SolveError::Unsolvable { .. } => Culprit::Board,
            SolveError::Moves(_) => Culprit::Moves,
            SolveError::Checkpoint(_) => Culprit::Checkpoint,
            SolveError::Work(error) => error.culprit(),
            SolveError::Store(_) => Culprit::Store,
            SolveError::Stopped(_) | SolveError::Unknown { .. } => Culprit::Limit,
        }
    }

    fn verdict(&self) -> Verdict {
        match self {
            SolveError::Board(error) => error.verdict(),
            SolveError::Unsolvable { .. } => Verdict::Unsolvable,
            SolveError::Unknown { .. } => Verdict::Unknown,
            _ => Verdict::Error,
        }
    }

    fn worded(&self, dialect: Dialect) -> String {
        if let SolveError::Options(error) = self { error.worded(dialect) } else { self.to_string() }
    }
}

/// Why some options make no search. Each option is named in snake case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say it")]
pub enum OptionError {
    /// The two options exclude each other.
    Conflict(&'static str, &'static str),
    /// A number is too low or too high.
    OutOfRange { option: &'static str, least: usize, most: Option<usize> },
    /// The option applies only to this algorithm, or with `None` to any that is named.
    NeedsAlgorithm { option: &'static str, algorithm: Option<Algorithm> },
    /// A heuristic was given to an uninformed search.
    UsesNoHeuristic(Algorithm),
    /// Both a named heuristic and one of the caller's own were given.
    TwoHeuristics,
    /// The option belongs to one board, and a batch has more.
    ForOneBoard(&'static str),
    /// The known solution is none.
    NotASolution(ReplayError),
}

impl Fault for OptionError {
    fn culprit(&self) -> Culprit {
        Culprit::Options
    }

    fn worded(&self, dialect: Dialect) -> String {
        let spell = |option| dialect.option(option);
        match *self {
            OptionError::Conflict(first, second) => {
                format!("{} cannot be combined with {}", spell(first), spell(second))
            }
            OptionError::OutOfRange { option, least, most: Some(most) } => {
                format!("{} must be from {least} to {most}", spell(option))
            }
            OptionError::OutOfRange { option, least, most: None } => {
                format!("{} must be at least {least}", spell(option))
            }
            OptionError::NeedsAlgorithm { option, algorithm: Some(algorithm) } => {
                format!("{} applies only to the algorithm {algorithm}", spell(option))
            }
            OptionError::NeedsAlgorithm { option, algorithm: None } => {
                format!("{} needs a named algorithm, such as astar", spell(option))
            }
            OptionError::UsesNoHeuristic(algorithm) => format!("the algorithm {algorithm} uses no heuristic"),
            OptionError::TwoHeuristics => "give a heuristic of your own or a named one, not both".to_owned(),
            OptionError::ForOneBoard(option) => format!("{} is for one board, not a batch", spell(option)),
            OptionError::NotASolution(error) => format!("not a solution: {error}"),
        }
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Dialect::Rust))
    }
}

impl std::error::Error for OptionError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let OptionError::NotASolution(error) = self { Some(error) } else { None }
    }
}
