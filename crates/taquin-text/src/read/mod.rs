//! The board reader. Its rule is that every number has exactly one role, and that every record gives exactly one entry
//! or one error. `docs/files.md` lists the forms that it accepts.
//!
//! | Stage | Job |
//! |---|---|
//! | `scan` | cuts bytes into lines, a line into tokens, and tokens into named fields |
//! | `frame` | finds where a record ends: a JSON object, a CSV row, brackets, or the rows of a grid |
//! | `assign` | gives each field its role, and each board its goal, rules and warnings |
//! | `spell` | turns cells into tiles and blanks |
//!
//! Only its tiles show where a bare board ends, so `frame` and `assign` ask `spell` as they go. A program's arrays
//! need none of that, and `data` takes them straight to their one reading.

mod assign;
mod data;
mod frame;
mod grid;
mod layouts;
mod names;
mod scan;
mod spell;

use taquin_model::{Board, Size};

pub(crate) use self::assign::Entries;
pub(crate) use self::data::Data;
pub(crate) use self::scan::{Symbol, is_separator, narrowed};
use self::spell::Expected;
pub(crate) use self::spell::has_large_pieces;
use crate::Note;

/// The limit on a record, and on how far any rule looks ahead: several times what the largest board and goal need.
pub(crate) const MAX_RECORD_BYTES: usize = 4 << 20;
/// The limit on brackets inside brackets. Real files stay below 10.
pub(crate) const MAX_DEPTH: usize = 32;
const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;
/// Among other numbers, fewer cells could be a complete run of tiles by chance.
const MIN_SURE_CELLS: usize = 9;

/// What a [`Setup`](crate::Setup) tells the reader.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub size: Option<Size>,
    pub blank: Option<Symbol>,
    pub pairs: bool,
    /// The goal, if it is a board.
    pub goal: Option<Board>,
    /// What was odd about that goal.
    pub goal_notes: Vec<Note>,
    /// Whether the text is itself the goal.
    pub is_for_goal: bool,
}

impl Options {
    /// The options for a text that is itself the goal.
    pub fn for_goal(&self) -> Options {
        Options { size: self.size, blank: self.blank.clone(), is_for_goal: true, ..Options::default() }
    }

    fn expected(&self) -> Expected<'_> {
        let Options { size, blank, goal, is_for_goal, .. } = self;
        Expected { size: *size, stated: None, goal: goal.as_ref(), blank: blank.as_ref(), is_goal: *is_for_goal }
    }
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}
