//! Everything that can be wrong with a text, as values and in words.

use std::{fmt, io};

use taquin_model::{PuzzleError, Size, Tile};

use crate::read::{MAX_DEPTH, MAX_RECORD_BYTES};
use crate::{Dialect, ReadError};

/// What is wrong with a text. Each front end words it with its own option names.
///
/// ```
/// use taquin_text::{Dialect, Flaw};
///
/// assert!(Flaw::NoBlank.worded(Dialect::Command).contains("--blank"));
/// assert!(Flaw::NoBlank.worded(Dialect::Python).contains("blank="));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Flaw {
    // The input as a whole.
    Empty,
    NoBoard { first_line: String },
    Unreadable(io::ErrorKind),
    Foreign(Format),
    WrongCount { stated: usize, found: usize },
    StrayNumbers(Vec<usize>),
    SeveralBoards,
    Late,
    // One record.
    TooLong,
    TooDeep,
    Unclosed,
    BadJson(String),
    NoBoardInRecord,
    TwoPlaces { first: String, second: String },
    SecondBoard { first: String, second: String },
    BadCosts,
    Contradiction { rule: &'static str },
    SecondRule { rule: &'static str },
    // A board's shape.
    NoCells,
    TooManyCells,
    NoShape { cells: usize, size: Option<Size> },
    UnevenRow { row: usize, found: usize, usual: usize },
    NotARow { row: usize },
    WrongSize { stated: Vec<usize>, found: Size },
    // Its symbols.
    NotACell(String),
    RepeatedSymbol(String),
    TileTooHigh,
    NoBlank,
    UnnamedBlank(String),
    // Its goal.
    InGoal(Box<Flaw>),
    UnknownGoal,
    NoGoal,
    SecondGoal,
    GoalWithoutBoard,
    PartialGoalFromZero,
    Puzzle(PuzzleError),
}

/// A kind of file that is recognised, and not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Anything with a zero byte in it, such as a workbook or UTF-16 without its byte-order mark.
    Binary,
    /// A planning problem.
    Pddl,
    /// The place of each tile, instead of the tile in each place.
    Positions,
    /// A puzzle with pieces larger than a cell.
    LargePieces,
}

const EXAMPLE: &str = "1 2 3/4 5 6/7 0 8";

impl Flaw {
    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError::new(line, self)
    }

    /// The message, with options spelled as this front end spells them.
    pub fn worded(&self, dialect: Dialect) -> String {
        let blank = |symbol: &str| blank_setting(symbol, dialect);
        let (any_size, pairs) = (dialect.setting("size", "WxH"), dialect.switch("pairs"));
        match self {
            Flaw::Empty => format!("the input is empty: expected a board such as {EXAMPLE}"),
            Flaw::NoBoard { first_line } => format!("`{first_line}` is not a board: expected one such as {EXAMPLE}"),
            Flaw::Unreadable(error) => format!("the input cannot be read: {error}"),
            Flaw::Foreign(format) => format.to_string(),
            Flaw::WrongCount { stated, found } => {
                format!("{stated} is neither the size nor the count of the boards, which is {found}")
            }
            Flaw::TooLong => format!(
                "the record is too long: the limit is {} MiB, and 256 cells a side; write a batch with a board a line",
                MAX_RECORD_BYTES >> 20
            ),
            Flaw::TooDeep => format!("brackets are nested more than {MAX_DEPTH} deep"),
            Flaw::BadJson(error) => format!("this is not valid JSON: {error}"),
            Flaw::NoBoardInRecord => {
                format!("the record has no board: expected a field such as \"board\": \"{EXAMPLE}\"")
            }
            Flaw::TwoPlaces { first, second } => {
                format!(
                    "the line holds both `{first}` and `{second}`: put the board in brackets, or end its rows with `/`"
                )
            }
            Flaw::SecondBoard { first, second } => {
                format!("`{first}` has a second board beside it, `{second}`: give {pairs} if that is its goal")
            }
            Flaw::SeveralBoards => format!(
                "a second board starts here, but only one is expected; give {pairs} if it is the first one's goal"
            ),
            Flaw::StrayNumbers(numbers) => {
                format!("`{}` is not a board, or the size or id of one", joined(numbers, " "))
            }
            Flaw::Unclosed => "a bracket is not closed".to_owned(),
            Flaw::BadCosts => "costs are whole numbers, one for each of the tiles 1, 2, …".to_owned(),
            Flaw::Contradiction { rule } => format!("{} contradicts the record's own {rule}", dialect.option(rule)),
            Flaw::SecondRule { rule } => format!("the board has its {rule} twice, and they differ"),
            Flaw::NoCells => "the board has no cells".to_owned(),
            Flaw::TooManyCells => "there are too many cells: each side is at most 256".to_owned(),
            Flaw::NoShape { cells: 1, size: None } => format!("one cell is not a board such as {EXAMPLE}"),
            Flaw::NoShape { cells, size: None } => {
                format!("{cells} cells do not make a square: end rows with `/`, or give {any_size}")
            }
            Flaw::NoShape { cells, size: Some(size) } => {
                let option = dialect.setting("size", &size.to_string());
                format!("{cells} cells do not fit {option}, which has {}", size.area())
            }
            Flaw::UnevenRow { row, found: 1, usual } => format!("row {row} has 1 cell, not {usual}"),
            Flaw::UnevenRow { row, found, usual } => format!("row {row} has {found} cells, not {usual}"),
            Flaw::NotARow { row } => format!("row {row} is not a list of tiles"),
            Flaw::WrongSize { stated, found } => {
                format!("a short first row, or a wrong size: it says {}, but the board is {found}", joined(stated, "x"))
            }
            Flaw::NotACell(word) => format!("`{word}` is not a tile or a blank"),
            Flaw::RepeatedSymbol(symbol) => format!("`{symbol}` appears twice"),
            Flaw::TileTooHigh => format!("a number is above {}, the highest tile", Tile::MAX),
            Flaw::NoBlank => format!("the board has no blank: write it as 0, or name it with {}", blank("SYMBOL")),
            Flaw::UnnamedBlank(word) => format!("`{word}` is not a tile; if it is the blank, give {}", blank(word)),
            Flaw::InGoal(cause) => format!("in the goal: {}", cause.worded(dialect)),
            Flaw::SecondGoal => "this is a second goal for the same board".to_owned(),
            Flaw::UnknownGoal => "a goal is standard, blank-first, snail, top-row, fringe or a board".to_owned(),
            Flaw::NoGoal => "no goal follows this board".to_owned(),
            Flaw::GoalWithoutBoard => "this goal has no board beside it".to_owned(),
            Flaw::Late => "this came after boards above it were answered without it: put it before them".to_owned(),
            Flaw::PartialGoalFromZero => "a goal with `?` needs tiles that are numbered from 1, not from 0".to_owned(),
            Flaw::Puzzle(error) => error.to_string(),
        }
    }
}

/// The option that names a symbol as the blank, as it must be typed.
pub(crate) fn blank_setting(symbol: &str, dialect: Dialect) -> String {
    let is_plain = !symbol.is_empty() && symbol.chars().all(|c| c.is_alphanumeric() || c == '-');
    let quote = if is_plain || dialect != Dialect::Command { "" } else { "'" };
    dialect.setting("blank", &format!("{quote}{symbol}{quote}"))
}

fn joined(numbers: &[usize], between: &str) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(between)
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Dialect::Rust))
    }
}

impl From<PuzzleError> for Flaw {
    fn from(error: PuzzleError) -> Flaw {
        if error == PuzzleError::NoBlank { Flaw::NoBlank } else { Flaw::Puzzle(error) }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Binary => "this is not a text file: save it as text or CSV, in UTF-8",
            Format::Pddl => "this is PDDL, which is not read: write the board as rows of tiles",
            Format::Positions => "this lists each tile's position, which is not read: write the board as rows of tiles",
            Format::LargePieces => "this puzzle has pieces larger than a cell, and only single tiles can be solved",
        })
    }
}
