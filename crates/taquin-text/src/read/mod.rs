//! The board reader: a pipeline in which each stage has one job, and pulls from the one before it.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `lines` | bytes | numbered lines of text |
//! | `tokens` | a line | numbers, signs, words and brackets, with what stands between them |
//! | `records` | lines | grids of tokens, each with its name, id and own goal |
//! | `readings` | a grid | the shape and the tiles that fit it, or the likeliest mistake |
//! | `entries` | records | boards with their goals and warnings, or messages |
//!
//! Only validity can tell where one board ends, so `records` asks `readings` as it goes. A program's arrays need none
//! of that, and `data` takes them straight to their one reading.

mod data;
mod entries;
mod grid;
mod lines;
mod readings;
mod records;
mod tokens;
mod warnings;

use std::fmt;
use std::io::{Empty, Read};

pub(super) use data::Data;
pub(super) use readings::has_large_pieces;
use taquin_model::{Goal, Size};
pub(super) use tokens::{is_separator, narrowed};

use self::entries::Entries;
use self::lines::Lines;
use self::readings::{Expected, GoalTiles};
use self::records::Records;
use self::tokens::{Joint, Symbol, Token};
use super::{Entry, Flaw, ReadError};

/// The limit on a line, or on lines that brackets hold together: several times what the largest board and goal need.
pub(super) const MAX_RECORD_BYTES: usize = 4 << 20;
/// The limit on brackets inside brackets. Real files stay below 10.
pub(super) const MAX_DEPTH: usize = 32;
const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// What a [`Setup`](super::Setup) tells the reader.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub size: Option<Size>,
    pub pairs: bool,
    pub goal_warnings: Vec<Flaw>,
    blank: Option<Symbol>,
    goal: Option<GoalTiles>,
    is_for_goal: bool,
}

impl Options {
    pub fn set_blank(&mut self, symbol: &str) {
        self.blank = Some(Symbol::of(symbol.trim()));
    }

    pub fn set_goal(&mut self, goal: &Goal) {
        self.goal = if let Goal::Board(board) = goal { Some(GoalTiles::of(board)) } else { None };
        self.goal_warnings.clear();
    }

    /// The options for a text that is itself the goal.
    pub fn for_goal(&self) -> Options {
        Options { size: self.size, blank: self.blank.clone(), is_for_goal: true, ..Options::default() }
    }

    fn expected(&self) -> Expected<'_> {
        Expected {
            size: self.size,
            stated: None,
            goal: self.goal.as_ref(),
            blank: self.blank.as_ref(),
            is_goal: self.is_for_goal,
        }
    }

    /// Appends the tokens of a line that has no comment. `joint` stands before the first.
    fn scan(&self, text: &str, line: usize, joint: Joint, tokens: &mut Vec<Token>) {
        let first = tokens.len();
        tokens::scan(text, line, joint, tokens);
        // A word would pass for a title or a label, so a word that names the blank must not stay one.
        if let Some(blank @ Symbol::Word(_)) = &self.blank {
            let blanks = tokens[first..].iter_mut().filter(|token| readings::is_same(blank, &token.symbol));
            blanks.for_each(|token| token.symbol = Symbol::Empty);
        }
    }

    /// Whether `#` starts a comment, as it does unless it is the blank.
    fn has_comments(&self) -> bool {
        self.blank != Some(Symbol::Sign('#'))
    }
}

/// A cause and its line, before they are put into words.
#[derive(Clone, Debug)]
struct Fault {
    line: usize,
    cause: Flaw,
}

impl Fault {
    fn new(line: usize, cause: impl Into<Flaw>) -> Fault {
        Fault { line, cause: cause.into() }
    }
}

/// The boards of a stream, with an error in the place of each bad one. [`Setup::read`](super::Setup::read) makes it.
///
/// ```
/// let file = "1 2/0 3\n1 2/oops 3\n\n1 0\n3 2\n";
/// let lines: Vec<_> = taquin_text::Setup::new()
///     .read(file.as_bytes())
///     .map(|read| read.map(|entry| entry.line).map_err(|error| error.line))
///     .collect();
/// assert_eq!(lines, [Ok(1), Err(2), Ok(4)]);
/// ```
pub struct Boards<R>(Entries<R>);

impl<R: Read> Boards<R> {
    pub(super) fn of_bytes(source: R, options: Options) -> Boards<R> {
        Boards(Entries::new(Records::new(Lines::new(source), options)))
    }
}

impl Boards<Empty> {
    pub(super) fn of_text(text: &str, options: Options) -> Boards<Empty> {
        Boards(Entries::new(Records::new(Lines::of_text(text), options)))
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<R> fmt::Debug for Boards<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").finish_non_exhaustive()
    }
}
