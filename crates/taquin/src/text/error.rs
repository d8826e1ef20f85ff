use thiserror::Error;

/// Why some text is not a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ReadError {
    /// The place, counting every line from 1.
    pub line: usize,
    /// The cause.
    pub message: String,
}

impl ReadError {
    pub(super) fn new(line: usize, message: impl ToString) -> ReadError {
        ReadError { line, message: message.to_string() }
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

/// The start of a user's word in quotes, safe to print.
pub(super) fn quoted(word: &str) -> String {
    const LONGEST: usize = 24;
    let start: String = word.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{start}{}`", if word.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
