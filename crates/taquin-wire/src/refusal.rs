//! Why a request was not carried out, and what each front end makes of that.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use taquin::text::{Id, ReadError};
use taquin::{Board, Culprit, Dialect, Fault, Remedy, SolveError, Tile, Verdict};

use crate::report::Work;

/// An error of any layer, with the board that it is about. It becomes words only when a front end shows it.
#[derive(Clone, Debug)]
pub struct Refusal {
    fault: Arc<dyn Fault>,
    culprit: Culprit,
    place: Box<Place>,
}

#[derive(Clone, Debug, Default)]
struct Place {
    id: Option<Id>,
    line: Option<usize>,
    /// The start and the goal.
    boards: Option<(Board, Board)>,
}

impl<E: Fault> From<E> for Refusal {
    fn from(fault: E) -> Refusal {
        let id = (&fault as &dyn Error).downcast_ref::<ReadError>().and_then(|error| error.id.clone());
        let place = Box::new(Place { id, line: fault.line(), boards: None });
        Refusal { culprit: fault.culprit(), place, fault: Arc::new(fault) }
    }
}

impl Refusal {
    /// A refusal for a cause that only one front end has, such as a file that cannot be opened.
    pub fn other(culprit: Culprit, message: impl fmt::Display) -> Refusal {
        Other { culprit, message: message.to_string() }.into()
    }

    /// The same, where the caller knows better what is at fault: a goal is read as a board is.
    pub fn blaming(self, culprit: Culprit) -> Refusal {
        Refusal { culprit, ..self }
    }

    /// The same, about the record with this id.
    pub fn with_id(mut self, id: Option<Id>) -> Refusal {
        self.place.id = id;
        self
    }

    /// The same, about this board and goal on this line.
    pub(crate) fn about(mut self, board: &Board, goal: &Board, line: usize) -> Refusal {
        self.place.boards = Some((board.clone(), goal.clone()));
        self.place.line.get_or_insert(line);
        self
    }

    /// What is at fault.
    pub fn culprit(&self) -> Culprit {
        self.culprit
    }

    /// Whether it is an error, or a finding about the board.
    pub fn verdict(&self) -> Verdict {
        self.fault.verdict()
    }

    /// Whether it would be the same for every board, and so ends a batch.
    pub fn is_about_the_request(&self) -> bool {
        self.culprit == Culprit::Options
    }

    /// The place in the user's text, counting every line from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// The message, without its place.
    pub fn message(&self, dialect: Dialect) -> String {
        self.fault.worded(dialect)
    }

    /// The command's exit status: 1 where the answer is no, and 2 for bad input.
    pub fn exit_status(&self) -> u8 {
        if self.verdict() == Verdict::Error && self.culprit != Culprit::Limit { 2 } else { 1 }
    }

    /// The name of Python's exception.
    pub fn python_class(&self) -> &'static str {
        match self.culprit {
            _ if self.verdict() == Verdict::Unsolvable => "UnsolvableError",
            Culprit::Board | Culprit::Goal | Culprit::Moves | Culprit::Options => "InputError",
            Culprit::Checkpoint => "CheckpointError",
            Culprit::Work => "ClusterError",
            Culprit::Limit => "LimitError",
            Culprit::Store => "TaquinError",
        }
    }

    /// What JavaScript gets: the report, and the `input` that is at fault.
    pub fn to_javascript(&self) -> String {
        #[derive(Serialize)]
        struct WithInput {
            input: &'static str,
            #[serde(flatten)]
            report: RefusalReport,
        }
        let input = match self.culprit {
            Culprit::Board => "board",
            Culprit::Goal => "goal",
            Culprit::Moves => "moves",
            _ => "options",
        };
        crate::to_json(&WithInput { input, report: self.report(Dialect::JavaScript) })
    }

    /// The JSON object that stands in for an answer.
    pub fn report(&self, dialect: Dialect) -> RefusalReport {
        let Place { id, line, boards } = &*self.place;
        let (lower_bound, work) = match (&*self.fault as &dyn Error).downcast_ref() {
            Some(&SolveError::Unknown { reason, lower_bound, counts, elapsed, .. }) => {
                (Some(lower_bound), Some(Work::new(counts, elapsed, Some(reason))))
            }
            Some(&SolveError::Unsolvable { counts, elapsed, .. }) => (None, Some(Work::new(counts, elapsed, None))),
            _ => (None, None),
        };
        let unsolvable = boards.iter().filter(|_| self.verdict() == Verdict::Unsolvable);
        RefusalReport {
            id: id.clone(),
            status: self.verdict().name(),
            board: boards.as_ref().map(|(board, _)| board.to_string()),
            goal: boards.as_ref().map(|(_, goal)| goal.to_string()),
            lower_bound,
            work,
            message: self.message(dialect),
            remedies: unsolvable.flat_map(|(board, goal)| Suggestion::all(board, goal)).collect(),
            line: *line,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Dialect::default()))
    }
}

/// It has no source, since its message is the fault's own.
impl Error for Refusal {}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Other {
    culprit: Culprit,
    message: String,
}

impl Fault for Other {
    fn culprit(&self) -> Culprit {
        self.culprit
    }
}

/// A [`Refusal`] in JSON. Fields that do not apply are left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RefusalReport {
    /// What the board's record calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// `error`, `unsolvable` or `unknown`.
    pub status: &'static str,
    /// The start, in the written form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The goal, in the written form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// What no solution's cost can beat, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// What the search took, if there was one.
    #[serde(flatten)]
    pub work: Option<Work>,
    /// Why there is no answer.
    pub message: String,
    /// What would make an unsolvable board solvable.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Suggestion>,
    /// Where the board is, counting every line from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// A [`Remedy`] in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Suggestion {
    /// Take another goal.
    Goal {
        /// Its name.
        goal: String,
    },
    /// Swap two tiles of the board.
    Swap {
        /// The row and column of each, from 0.
        cells: [[usize; 2]; 2],
        /// Their numbers.
        tiles: [Tile; 2],
    },
}

impl Suggestion {
    fn all(board: &Board, goal: &Board) -> Vec<Suggestion> {
        let suggest = |remedy| match remedy {
            Remedy::Goal(goal) => Suggestion::Goal { goal: goal.to_string() },
            Remedy::Swap(first, second) => Suggestion::Swap {
                cells: [first, second].map(|cell| [cell.row(), cell.column()]),
                tiles: [first, second].map(|cell| board.content(cell).and_then(|tile| tile.number()).unwrap_or(0)),
            },
        };
        Remedy::all(board, goal).into_iter().map(suggest).collect()
    }
}
