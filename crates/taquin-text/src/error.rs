use taquin_core::{Culprit, Fault, Verdict};
use taquin_model::PuzzleError;
use thiserror::Error;

use super::{Dialect, Flaw, Format, Id};

/// Why some text is not a board, or its board makes no puzzle.
///
/// ```
/// use taquin_text::{Flaw, Dialect, Setup};
///
/// let error = Setup::new().read_one("\n1 2 3 4 0 5").unwrap_err();
/// assert_eq!((error.line, error.flaw()), (2, &Flaw::NoShape { cells: 6, size: None }));
/// assert!(error.flaw().worded(Dialect::Command).ends_with("--size WxH"));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {flaw}")]
#[non_exhaustive]
pub struct ReadError {
    /// The place, counting every line from 1.
    pub line: usize,
    /// The id of the record, if it has one.
    pub id: Option<Id>,
    flaw: Box<Flaw>,
}

impl ReadError {
    pub(super) fn new(line: usize, flaw: Flaw) -> ReadError {
        ReadError { line, id: None, flaw: Box::new(flaw) }
    }

    pub(super) fn with_id(self, id: Option<Id>) -> ReadError {
        ReadError { id, ..self }
    }

    /// Whether nothing after it can be trusted.
    pub(crate) fn ends_input(&self) -> bool {
        let is_foreign = matches!(*self.flaw, Flaw::Foreign(format) if format != Format::LargePieces);
        is_foreign || matches!(*self.flaw, Flaw::TooLong | Flaw::TooDeep | Flaw::TooManyCells)
    }

    /// What is wrong.
    pub fn flaw(&self) -> &Flaw {
        &self.flaw
    }

    /// Whether the input is well formed, but no moves lead to the goal.
    pub fn is_unsolvable(&self) -> bool {
        matches!(*self.flaw, Flaw::Puzzle(PuzzleError::Unsolvable { .. }))
    }
}

impl Fault for ReadError {
    fn culprit(&self) -> Culprit {
        Culprit::Board
    }

    fn verdict(&self) -> Verdict {
        if self.is_unsolvable() { Verdict::Unsolvable } else { Verdict::Error }
    }

    fn line(&self) -> Option<usize> {
        Some(self.line)
    }

    fn worded(&self, dialect: Dialect) -> String {
        self.flaw.worded(dialect)
    }
}

/// Why some text is not a list of legal moves. `number` counts single-tile moves from 1.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("move {number} cannot be read: {cause}")]
    Unreadable { number: usize, cause: String },
    #[error("move {number} is illegal: {cause}")]
    Illegal { number: usize, cause: String },
}

impl Fault for MoveError {
    fn culprit(&self) -> Culprit {
        Culprit::Moves
    }
}

/// The start of a user's word, safe to print.
pub(super) fn excerpt(word: &str) -> String {
    shortened(word, 24)
}

/// The same with room for a 5x5 board.
pub(super) fn long_excerpt(text: &str) -> String {
    shortened(text, 70)
}

fn shortened(text: &str, length: usize) -> String {
    let start = text.chars().take(length).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    start.chain(text.chars().nth(length).map(|_| '…')).collect()
}
