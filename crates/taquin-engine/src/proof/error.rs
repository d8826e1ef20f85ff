use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use taquin_core::{Culprit, Fault};
use taquin_model::{PuzzleError, ReplayError};
use thiserror::Error;

use super::format::VERSION;

/// Why a checkpoint, a unit or a result cannot be used. The message follows the name of the thing.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FormatError {
    #[error("cannot be {verb}: {source}")]
    Io { verb: &'static str, source: Arc<io::Error> },
    #[error("is in use by another run")]
    InUse,
    #[error("is damaged or is not a taquin {kind}: it cannot be read at line {line}, column {column}")]
    Syntax { kind: &'static str, line: usize, column: usize },
    #[error("is not a taquin {0}")]
    OtherKind(&'static str),
    #[error("has format version {0}, and this release reads versions up to {VERSION}")]
    Version(u32),
    #[error("is damaged: {0}")]
    Damaged(#[from] Damage),
    #[error("is for another puzzle: its board, goal or rules differ")]
    OtherPuzzle,
}

/// What is wrong with a record that has the right form.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Damage {
    #[error("its checksum is wrong")]
    Checksum,
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Solution(#[from] ReplayError),
    #[error("no solution has the length of its bound")]
    Bound,
    #[error("its split is not for this puzzle and bound")]
    Split,
    #[error("its reach is not for this puzzle and bound")]
    Reach,
    #[error("it searches from the goal without a split")]
    NoSplit,
    #[error("a prefix has a move that cannot be made")]
    Prefix,
    #[error("its puzzle cannot be split")]
    CannotSplit,
    #[error("what is unfinished is no part of its unit")]
    OutsideUnit,
    #[error("it contradicts itself")]
    Contradiction,
}

/// Why a checkpoint's file cannot be used.
#[derive(Clone, Debug, Error)]
#[error("the checkpoint {} {source}; it was left alone", path.display())]
#[non_exhaustive]
pub struct CheckpointError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub source: FormatError,
}

impl Fault for CheckpointError {
    fn culprit(&self) -> Culprit {
        Culprit::Checkpoint
    }
}

/// Why a proof cannot be split, or a piece of it cannot be used.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WorkError {
    #[error("the checkpoint {0}")]
    Checkpoint(#[source] FormatError),
    #[error("the unit {0}")]
    Unit(#[source] FormatError),
    #[error("the result {0}")]
    Result(#[source] FormatError),
    #[error(
        "this puzzle cannot be split into units. A classic one needs 4 to 36 open cells in at least two rows and columns. \
         Any other needs at most 64 open cells, one blank if it has walls, and no tile that is free or costs over 64 \
         times as much as another"
    )]
    CannotSplit,
    #[error("not a solution: {0}")]
    NotASolution(#[source] ReplayError),
    #[error("a solution contradicts the bound, so a result that was merged is false")]
    BoundBeaten,
    #[error("a stored table is damaged: clear the tables")]
    DamagedTable,
}

impl Fault for WorkError {
    fn culprit(&self) -> Culprit {
        match self {
            WorkError::Checkpoint(_) => Culprit::Checkpoint,
            WorkError::CannotSplit => Culprit::Options,
            _ => Culprit::Work,
        }
    }
}
