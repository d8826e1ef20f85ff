//! Everything that the reader can have to say, as values and in words.

use std::fmt;

use taquin_model::{PuzzleError, Size, Tile};

use super::Dialect;
use super::read::{MAX_DEPTH, MAX_RECORD_BYTES};

/// The cause of an error or a warning. Each front end words it with its own option names.
///
/// ```
/// use taquin_text::{Flaw, Dialect};
///
/// assert!(Flaw::TwoGrids.worded(Dialect::Command).contains("--pairs"));
/// assert!(Flaw::TwoGrids.worded(Dialect::Python).contains("pairs=True"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Flaw {
    // The input as a whole.
    Empty,
    NoBoard { first_line: String },
    Unreadable(String),
    Foreign(Format),
    WrongCount { stated: usize, found: usize },
    // One record.
    TooLong,
    TooDeep,
    BadJson(String),
    NoBoardInRecord,
    TwoPlaces,
    SeveralBoards,
    SecondBoard,
    BadCosts,
    Contradiction { rule: &'static str },
    // A board's shape.
    NoCells,
    TooManyCells,
    NoShape { cells: usize, size: Option<Size> },
    UnevenRow { row: usize, found: usize, usual: usize },
    NotARow { row: usize },
    WrongSize { width: usize, height: usize, found: Size },
    // Its symbols.
    NotACell(String),
    RepeatedSymbol(String),
    TileTooHigh,
    NoBlank,
    UnnamedBlank(String),
    // Its goal.
    InGoal(Box<Flaw>),
    EmptyGoal,
    UnknownGoal,
    NoGoal,
    GoalWithoutBoard,
    LateGoal,
    PartialGoalFromZero,
    Puzzle(PuzzleError),
    // Warnings and advice.
    GuessedBlank(String),
    SeveralBlanks(usize),
    OtherSize { found: Size, size: Size },
    LineOrSquare { found: Size },
    HighGoalTile(Tile),
    CommentLikeRow,
    GoalAsBoard,
    TwoGrids,
    BlankNotation,
}

/// A kind of file that is recognised, and not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Anything with a zero byte in it.
    Binary,
    /// A spreadsheet in its own format, or any other ZIP archive.
    Workbook,
    /// A planning problem.
    Pddl,
    /// The place of each tile, instead of the tile in each place.
    Positions,
    /// A puzzle with pieces larger than a cell.
    LargePieces,
}

const EXAMPLE: &str = "1 2 3/4 5 6/7 0 8";

impl Flaw {
    /// The message, with options spelled as this front end spells them.
    pub fn worded(&self, dialect: Dialect) -> String {
        let blank = |symbol: &str| dialect.setting("blank", &quoted_for_shell(symbol, dialect));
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
            Flaw::TwoPlaces => {
                "the line holds a board in two overlapping places: put the board in brackets, or end its rows with `/`"
                    .to_owned()
            }
            Flaw::SeveralBoards => {
                format!("there are several boards side by side: give {pairs} if they are a start and its goal")
            }
            Flaw::SecondBoard => format!(
                "a second board starts here, but only one is expected; give {pairs} if it is the first one's goal"
            ),
            Flaw::BadCosts => "costs are whole numbers, one for each of the tiles 1, 2, …".to_owned(),
            Flaw::Contradiction { rule } => format!("{} contradicts the record's own {rule}", dialect.option(rule)),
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
            Flaw::WrongSize { width, height, found } => {
                format!("a short first row, or a wrong size: it says {width}x{height}, but the grid is {found}")
            }
            Flaw::NotACell(word) => format!("`{word}` is not a tile or a blank"),
            Flaw::RepeatedSymbol(symbol) => format!("`{symbol}` appears twice"),
            Flaw::TileTooHigh => format!("a number is above {}, the highest tile", Tile::MAX),
            Flaw::NoBlank => format!("the board has no blank: write it as 0, or name it with {}", blank("SYMBOL")),
            Flaw::UnnamedBlank(word) => format!("`{word}` is not a tile; if it is the blank, give {}", blank(word)),
            Flaw::InGoal(cause) => format!("in the goal: {}", cause.worded(dialect)),
            Flaw::EmptyGoal => "the goal has no cells".to_owned(),
            Flaw::UnknownGoal => "a goal is standard, blank-first, snail, top-row, fringe or a board".to_owned(),
            Flaw::NoGoal => "no goal follows this board".to_owned(),
            Flaw::GoalWithoutBoard => "this goal has no board beside it".to_owned(),
            Flaw::LateGoal => {
                "this goal came after its board was answered: title the board `start`, so that it waits".to_owned()
            }
            Flaw::PartialGoalFromZero => "a goal with `?` needs tiles that are numbered from 1, not from 0".to_owned(),
            Flaw::Puzzle(error) => error.to_string(),
            Flaw::GuessedBlank(symbol) if symbol.is_empty() => {
                format!("an empty cell is read as the blank; {} ends this warning", blank(""))
            }
            Flaw::GuessedBlank(symbol) => {
                format!("`{symbol}` is read as the blank; {} ends this warning", blank(symbol))
            }
            Flaw::SeveralBlanks(count) => {
                format!("the board has {count} blanks; if that is no slip, an explicit goal ends this warning")
            }
            Flaw::OtherSize { found, size } => format!("the board is {found}, not {size}"),
            Flaw::LineOrSquare { found } => {
                let square = dialect.setting("size", &format!("{0}x{0}", found.area().isqrt()));
                format!("the board is read as {found}, as it is written; for a square, give {square}")
            }
            Flaw::HighGoalTile(tile) => {
                format!("the goal's {tile} is read as a tile; if it is the blank, give {}", blank(&tile.to_string()))
            }
            Flaw::CommentLikeRow => {
                "a comment looks like a row of the grid, but `#` hides the rest of its line".to_owned()
            }
            Flaw::GoalAsBoard => "this is named as a goal, but has no board beside it, so it is read as one".to_owned(),
            Flaw::TwoGrids => format!("two grids are read as two boards; give {pairs} if the second is the goal"),
            Flaw::BlankNotation => {
                let option = dialect.setting("notation", "blank");
                format!("read as the blank's directions, these moves solve the board: give {option}")
            }
        }
    }
}

/// A symbol as it must be typed.
fn quoted_for_shell(symbol: &str, dialect: Dialect) -> String {
    let is_plain = !symbol.is_empty() && symbol.chars().all(|c| c.is_alphanumeric() || c == '-');
    if is_plain || dialect != Dialect::Command { symbol.to_owned() } else { format!("'{symbol}'") }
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
            Format::Binary => "this is not a text file",
            Format::Workbook => "this is a workbook or an archive, not a text file: save the sheet as CSV",
            Format::Pddl => "this is PDDL, which is not read: write the board as rows of tiles",
            Format::Positions => "this lists each tile's position, which is not read: write the board as rows of tiles",
            Format::LargePieces => "this puzzle has pieces larger than a cell, and only single tiles can be solved",
        })
    }
}
