use std::error::Error;

use crate::Dialect;

/// What an error of any layer can tell a front end, which makes an exit status or an exception of it.
pub trait Fault: Error + Send + Sync + 'static {
    /// What is at fault.
    fn culprit(&self) -> Culprit;

    /// Whether it is an error, or what a search or the rules found out about the board.
    fn verdict(&self) -> Verdict {
        Verdict::Error
    }

    /// The place in the user's text, counting every line from 1.
    fn line(&self) -> Option<usize> {
        None
    }

    /// The message without its place, with options spelled as this front end spells them.
    fn worded(&self, _dialect: Dialect) -> String {
        self.to_string()
    }
}

/// What a [`Fault`] blames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// The board cannot be read, does not suit its goal, or cannot be solved.
    Board,
    /// The goal cannot be read, or does not suit the size.
    Goal,
    /// The moves cannot be read, or are illegal.
    Moves,
    /// An option has a bad value, or contradicts another.
    Options,
    /// The checkpoint cannot be used.
    Checkpoint,
    /// A work unit or its result cannot be used.
    Work,
    /// A limit came before there was anything to return.
    Limit,
    /// Tables could not be stored.
    Store,
}

/// Why a board has no solution to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The input or the request is at fault.
    Error,
    /// No moves lead to the goal.
    Unsolvable,
    /// A limit came before either a solution or a proof that there is none.
    Unknown,
}

impl Verdict {
    /// The `status` in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Error => "error",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Unknown => "unknown",
        }
    }
}
