use std::fmt;

use serde::Serialize;
use taquin_model::{Board, Goal, Metric};

use super::{Dialect, Warning};

/// A board as it was read. [`Setup::check`](super::Setup::check) makes a puzzle of it.
///
/// ```
/// use taquin_text::{Id, Setup};
///
/// let entry = Setup::new().read_one(r#"{"id": 7, "start": [1, 2, 0, 3], "goal": "snail", "moves": "L"}"#)?;
/// assert_eq!(entry.board.to_string(), "1 2/0 3");
/// assert_eq!((entry.id, entry.moves.as_deref()), (Some(Id::Number(7)), Some("L")));
/// # Ok::<(), taquin_text::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The start.
    pub board: Board,
    /// Its own goal: the one after its `->`, or the one named beside it.
    pub goal: Option<Goal>,
    /// Its record's `id`, or the number before it.
    pub id: Option<Id>,
    /// Its record's `moves` or `solution`, as they were written.
    pub moves: Option<String>,
    /// Its record's `costs`.
    pub costs: Option<Vec<u32>>,
    /// Its record's `metric`.
    pub metric: Option<Metric>,
    /// What may be a slip. A warning that holds for a whole file comes once, with the first board that earns it.
    pub warnings: Vec<Warning>,
    /// The line of the first tile that does not belong, if there is one.
    pub(super) mistake_line: Option<usize>,
}

impl Entry {
    /// All its warnings in words, if it has any.
    pub fn warning(&self, dialect: Dialect) -> Option<String> {
        let words = |warning: &Warning| match warning.note.worded(dialect) {
            words if warning.line == self.line => words,
            words => format!("{words} (line {})", warning.line),
        };
        self.warnings.iter().map(words).reduce(|before, words| format!("{before}. Also, {words}"))
    }
}

impl From<Board> for Entry {
    fn from(board: Board) -> Entry {
        let warnings = Vec::new();
        Entry {
            line: 1,
            board,
            goal: None,
            id: None,
            moves: None,
            warnings,
            costs: None,
            metric: None,
            mistake_line: None,
        }
    }
}

/// What a file calls a board. It serialises as a plain number or string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// A whole number.
    Number(i64),
    /// Anything else, `007` included.
    Text(String),
}

impl Id {
    pub(super) fn of_text(text: &str) -> Id {
        let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
        number.map_or_else(|| Id::Text(text.to_owned()), Id::Number)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Id::Number(number) => number.fmt(f),
            Id::Text(text) => text.fmt(f),
        }
    }
}
