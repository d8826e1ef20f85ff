use thiserror::Error;

use crate::runtime::StopReason;

/// Why a solver could not take a job on.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The options contradict each other or the puzzle.
    #[error("{0}")]
    Options(String),
    /// The checkpoint cannot be read or written, is damaged, or is for another puzzle. It is left as it was.
    #[error("{0}")]
    Checkpoint(String),
    /// A work unit or its result is damaged, has an unknown version, or does not belong to this proof.
    #[error("{0}")]
    Work(String),
    /// Tables that were asked for could not be stored.
    #[error("the tables could not be stored: {0}")]
    Store(String),
    /// A limit came before the tables that were asked for were ready.
    #[error("the tables were not finished (stopped by: {})", .0.name())]
    Stopped(StopReason),
}
