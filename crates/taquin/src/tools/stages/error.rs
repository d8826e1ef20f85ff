use taquin_core::{Culprit, Dialect, Fault, Verdict};
use taquin_engine::solver::SolveError;
use taquin_model::{Cell, Content, Obstacle, Size};
use taquin_text::ReadError;
use thiserror::Error;

use super::StagePlan;

/// Why a puzzle cannot be taken in these stages. They are numbered from 1.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StageError {
    #[error("expected tiles, rows, fringe, or partial goals such as `1 2 3/? ? ?/? ? ?`")]
    NoMethod,
    #[error("the goal of stage {number} cannot be read: {source}")]
    Unreadable { number: usize, source: ReadError },
    #[error("stage {number} is {found}, but the board is {wanted}")]
    WrongSize { number: usize, found: Size, wanted: Size },
    #[error("stage {number} has {found} in {cell}, where the goal has {wanted}")]
    LeavesTheGoal { number: usize, cell: Cell, found: Content, wanted: Content },
    #[error("stage {number} has a blank in {cell}, where the goal has none: write ? where anything may stand")]
    StrayBlank { number: usize, cell: Cell },
    #[error("stage {number} leaves out the {lost} in {cell}: each stage must contain the one before")]
    Forgets { number: usize, cell: Cell, lost: Content },
    #[error("stage {number} places no new tile")]
    Idle { number: usize },
    #[error("this method has {count} stages, and a {size} board may have at most {limit}")]
    TooMany { count: usize, size: Size, limit: usize },
    #[error("this method has {count} stages here, so with {done} solved none is left to practise")]
    NoneLeft { done: usize, count: usize },
    /// There is no `obstacle` if it took a search to find that out.
    #[error("stage {number} ({name}) cannot be done with the earlier tiles fixed like walls: {}", reason(*obstacle))]
    Blocked { number: usize, name: String, obstacle: Option<Obstacle> },
    #[error(transparent)]
    Solve(#[from] SolveError),
}

fn reason(obstacle: Option<Obstacle>) -> String {
    obstacle.map_or_else(|| "no moves lead there".to_owned(), |obstacle| obstacle.to_string())
}

impl StagePlan {
    pub(super) fn blocked(&self, index: usize, obstacle: Option<Obstacle>) -> StageError {
        StageError::Blocked { number: index + 1, name: self.stages[index].name.clone(), obstacle }
    }

    /// What the failure of one stage's search means for the whole: the board itself may well be solvable.
    pub(super) fn failure(&self, index: usize, error: SolveError) -> StageError {
        match error {
            SolveError::Unsolvable { .. } => self.blocked(index, None),
            _ => error.into(),
        }
    }
}

impl Fault for StageError {
    fn culprit(&self) -> Culprit {
        match self {
            StageError::Solve(error) => error.culprit(),
            StageError::NoMethod | StageError::Unreadable { .. } | StageError::NoneLeft { .. } => Culprit::Options,
            // The method may suit the other boards of a batch.
            _ => Culprit::Goal,
        }
    }

    fn verdict(&self) -> Verdict {
        if let StageError::Solve(error) = self { error.verdict() } else { Verdict::Error }
    }

    fn worded(&self, dialect: Dialect) -> String {
        if let StageError::Solve(error) = self { error.worded(dialect) } else { self.to_string() }
    }
}
