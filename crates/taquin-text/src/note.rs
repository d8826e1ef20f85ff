//! What was read, but may not be what its writer meant.

use taquin_model::{Size, Tile};

use crate::Dialect;
use crate::flaw::blank_setting;

/// A [`Note`] with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The place, counting every line from 1.
    pub line: usize,
    /// What is odd.
    pub note: Note,
}

/// What is odd about a text. Each front end words it with its own option names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Note {
    GuessedBlank(String),
    UnusedBlank(String),
    SeveralBlanks(usize),
    OtherSize { found: Size, size: Size },
    LineOrSquare { found: Size },
    WidthFirst { size: Size },
    HighGoalTile(Tile),
    CommentLikeRow,
    LeftOver(String),
    GoalAsBoard,
    TwoBoards,
    BlankNotation,
}

impl Note {
    pub(crate) fn at(self, line: usize) -> Warning {
        Warning { line, note: self }
    }

    /// The message, with options spelled as this front end spells them.
    pub fn worded(&self, dialect: Dialect) -> String {
        let blank = |symbol: &str| blank_setting(symbol, dialect);
        let sized = |width: usize, height: usize| dialect.setting("size", &format!("{width}x{height}"));
        match self {
            Note::GuessedBlank(symbol) if symbol.is_empty() => {
                format!("an empty cell is read as the blank; {} ends this warning", blank(""))
            }
            Note::GuessedBlank(symbol) => {
                format!("`{symbol}` is read as the blank; {} ends this warning", blank(symbol))
            }
            Note::UnusedBlank(symbol) => format!("{} has no effect, since the board has no such cell", blank(symbol)),
            Note::SeveralBlanks(count) => {
                format!("the board has {count} blanks; if that is no slip, an explicit goal ends this warning")
            }
            Note::OtherSize { found, size } => format!("the board is {found}, not {size}"),
            Note::LineOrSquare { found } => {
                let side = found.area().isqrt();
                format!("the board is read as {found}, as it is written; for a square, give {}", sized(side, side))
            }
            Note::WidthFirst { size } => {
                let turned = sized(size.height(), size.width());
                format!("the size is read as {size}, width first; if the rows come first, give {turned}")
            }
            Note::HighGoalTile(tile) => {
                format!("the goal's {tile} is read as a tile; if it is the blank, give {}", blank(&tile.to_string()))
            }
            Note::CommentLikeRow => "a comment looks like a row of the grid, but `#` hides the rest of its line".into(),
            Note::LeftOver(text) => format!("`{text}` is not read, and has no effect on the puzzle"),
            Note::GoalAsBoard => "this is named as a goal, but has no board beside it, so it is read as one".into(),
            Note::TwoBoards => {
                format!(
                    "each board is read as a puzzle; give {} if every second one is a goal",
                    dialect.switch("pairs")
                )
            }
            Note::BlankNotation => {
                let option = dialect.setting("notation", "blank");
                format!("read as the blank's directions, these moves solve the board: give {option}")
            }
        }
    }
}
