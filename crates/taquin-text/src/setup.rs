use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use serde_json::Value;
use taquin_model::{Board, Goal, Metric, Puzzle, PuzzleError, Size};

use super::read::{Data, Entries, Options, Symbol, has_large_pieces};
use super::{Dialect, Entry, Flaw, Format, ReadError};

/// The goal and the rules under which boards are read. The default is the classic puzzle with the standard goal.
///
/// ```
/// use taquin_text::Setup;
///
/// let setup = Setup::new().blank("-1").read_goal("blank-first")?;
/// let puzzle = setup.parse("[0, -1, 1, 2]")?;
/// assert_eq!(puzzle.start().to_string(), "1 0/2 3");
/// assert!(setup.parse("0 -1/2 1").unwrap_err().is_unsolvable());
/// # Ok::<(), taquin_text::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setup {
    goal: Goal,
    costs: Option<Vec<u32>>,
    metric: Option<Metric>,
    options: Options,
}

impl Setup {
    /// The defaults.
    pub fn new() -> Setup {
        Setup::default()
    }

    /// The goal of every board that has none of its own.
    pub fn goal(mut self, goal: Goal) -> Setup {
        self.options.goal = if let Goal::Board(board) = &goal { Some(board.clone()) } else { None };
        self.options.goal_notes.clear();
        Setup { goal, ..self }
    }

    /// Sets the goal from its name, or from a board in any form. Set the size and the blank first.
    pub fn read_goal(self, text: &str) -> Result<Setup, ReadError> {
        if let Some(goal) = Goal::named(text) {
            return Ok(self.goal(goal));
        }
        let is_name = text.trim().chars().all(|c| c.is_alphabetic() || c == '-');
        match only(Entries::new(text.as_bytes(), self.options.for_goal())) {
            Ok(entry) => Ok(self.goal_from(entry)),
            Err(error) if is_name => Err(ReadError::new(error.line, Flaw::UnknownGoal)),
            Err(error) => Err(error),
        }
    }

    /// Sets the goal from a string, as [`Setup::read_goal`] does, or from a list, as [`Setup::read_value`] reads it.
    pub fn read_goal_value(self, value: &Value) -> Result<Setup, ReadError> {
        if let Value::String(text) = value {
            return self.read_goal(text);
        }
        let entry = Data::Json(value).read(&self.options.for_goal())?;
        Ok(self.goal_from(entry))
    }

    /// Of a file that has both a start and a goal, the goal is meant.
    fn goal_from(self, entry: Entry) -> Setup {
        let mut setup = self.goal(entry.goal.unwrap_or(Goal::Board(entry.board)));
        setup.options.goal_notes = entry.warnings.into_iter().map(|warning| warning.note).collect();
        setup
    }

    /// What may be a slip in the goal that was read. The first board of each text carries it too.
    pub fn goal_warning(&self, dialect: Dialect) -> Option<String> {
        self.options.goal_notes.first().map(|note| note.worded(dialect))
    }

    /// The shape of flat lists.
    pub fn size(mut self, size: Size) -> Setup {
        self.options.size = Some(size);
        self
    }

    /// The symbol that stands for the blank, such as `9`, `-1` or `B`. Tiles from 0 are then renumbered from 1.
    pub fn blank(mut self, symbol: &str) -> Setup {
        self.options.blank = Some(Symbol::of(symbol.trim()));
        self
    }

    /// Whether boards come two at a time, as a start and its goal.
    pub fn pairs(mut self, pairs: bool) -> Setup {
        self.options.pairs = pairs;
        self
    }

    /// What a move of tile 1, 2, … costs. A record that has other `costs` is then an error.
    pub fn costs(self, costs: Vec<u32>) -> Setup {
        Setup { costs: Some(costs), ..self }
    }

    /// What counts as one move. A record that has another `metric` is then an error.
    pub fn metric(self, metric: Metric) -> Setup {
        Setup { metric: Some(metric), ..self }
    }

    /// Reads boards as they arrive, in memory that does not grow with their number. `source` needs no buffering.
    /// It is UTF-8, unless a byte-order mark says that it is UTF-16. A bad board gives an error in its place.
    ///
    /// ```
    /// let file = "1 2/0 3\n1 2/oops 3\n\n1 0\n3 2\n";
    /// let lines: Vec<_> = taquin_text::Setup::new()
    ///     .read(file.as_bytes())
    ///     .map(|read| read.map(|entry| entry.line).map_err(|error| error.line))
    ///     .collect();
    /// assert_eq!(lines, [Ok(1), Err(2), Ok(4)]);
    /// ```
    pub fn read<R: Read>(&self, source: R) -> impl Iterator<Item = Result<Entry, ReadError>> + use<R> {
        Entries::new(DecodeReaderBytes::new(source), self.options.clone())
    }

    /// Reads the boards of a string.
    pub fn read_text<'a>(&self, text: &'a str) -> impl Iterator<Item = Result<Entry, ReadError>> + use<'a> {
        Entries::new(text.as_bytes(), self.options.clone())
    }

    /// Reads a text that holds exactly one board.
    pub fn read_one(&self, text: &str) -> Result<Entry, ReadError> {
        only(self.read_text(text))
    }

    /// Reads one board from a program's value. A string is text. An array is rows or a flat list, and is never guessed
    /// at: each item is a cell, and only 0, null, `_`, `.`, `*`, `x`, `g` and [`Setup::blank`] are blanks.
    pub fn read_value(&self, value: &Value) -> Result<Entry, ReadError> {
        match value {
            Value::String(text) => self.read_one(text),
            _ => Data::Json(value).read(&self.options),
        }
    }

    /// Reads an array of numbers as [`Setup::read_value`] would. Without a size, it is a flat list.
    pub fn read_numbers(&self, size: Option<Size>, numbers: &[i64]) -> Result<Entry, ReadError> {
        Data::Numbers(size, numbers).read(&self.options)
    }

    /// The puzzle of a board that was read. An error has the line that holds the mistake.
    pub fn check(&self, entry: &Entry) -> Result<Puzzle, ReadError> {
        let refuse = |flaw: Flaw| ReadError::new(entry.line, flaw).with_id(entry.id.clone());
        let costs = agreed("costs", self.costs.as_deref(), entry.costs.as_deref()).map_err(refuse)?;
        let metric = agreed("metric", self.metric, entry.metric).map_err(refuse)?;
        let puzzle = Puzzle::new(entry.board.clone(), entry.goal.as_ref().unwrap_or(&self.goal));
        puzzle.and_then(|puzzle| with_rules(puzzle, costs, metric)).map_err(|error| {
            let tile_at =
                |index: usize| entry.board.content_at(index).number().filter(|&tile| tile != 0).map(usize::from);
            let is_explicit = matches!(entry.goal.as_ref().unwrap_or(&self.goal), Goal::Board(_));
            let (line, cause) = match error {
                PuzzleError::WrongTiles { .. } if !is_explicit && has_large_pieces(entry.board.size(), tile_at) => {
                    (entry.line, Flaw::Foreign(Format::LargePieces))
                }
                PuzzleError::WrongTiles { .. } => (entry.mistake_line.unwrap_or(entry.line), Flaw::Puzzle(error)),
                _ => (entry.line, Flaw::Puzzle(error)),
            };
            ReadError::new(line, cause).with_id(entry.id.clone())
        })
    }

    /// The puzzle of a text that holds exactly one board.
    pub fn parse(&self, text: &str) -> Result<Puzzle, ReadError> {
        self.check(&self.read_one(text)?)
    }

    /// The goal of a board that was read, whether or not the board can reach it.
    pub fn goal_of(&self, entry: &Entry) -> Board {
        entry.goal.as_ref().unwrap_or(&self.goal).board_for(&entry.board)
    }

    /// The puzzle that starts on its goal, for jobs that have no board yet, such as scrambling.
    /// Its size is the one that was set, or else the explicit goal's, or else `fallback`.
    pub fn solved(&self, fallback: Size) -> Result<Puzzle, PuzzleError> {
        let size = self.options.size.unwrap_or(fallback);
        let goal = self.goal.board(size, 1);
        if self.options.size.is_some() && goal.size() != size {
            return Err(PuzzleError::SizeMismatch { board: size, goal: goal.size() });
        }
        with_rules(Puzzle::new(goal.filled(), &self.goal)?, self.costs.as_deref(), self.metric)
    }
}

fn only(mut entries: impl Iterator<Item = Result<Entry, ReadError>>) -> Result<Entry, ReadError> {
    let first = entries.next().unwrap_or_else(|| Err(Flaw::Empty.at(1)))?;
    match entries.next().transpose()? {
        Some(second) => Err(Flaw::SeveralBoards.at(second.line)),
        None => Ok(first),
    }
}

/// The rule that was set, or else the record's own. If there are both, they must be the same.
fn agreed<T: PartialEq>(rule: &'static str, set: Option<T>, own: Option<T>) -> Result<Option<T>, Flaw> {
    match (set, own) {
        (Some(set), Some(own)) if set != own => Err(Flaw::Contradiction { rule }),
        (set, own) => Ok(set.or(own)),
    }
}

fn with_rules(puzzle: Puzzle, costs: Option<&[u32]>, metric: Option<Metric>) -> Result<Puzzle, PuzzleError> {
    let puzzle = match costs {
        Some(costs) => puzzle.with_costs(costs.to_vec())?,
        None => puzzle,
    };
    puzzle.with_metric(metric.unwrap_or_default())
}
