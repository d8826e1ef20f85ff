use std::io::{self, ErrorKind};

use taquin::Dialect;
use taquin_wire::Refusal;

use super::{console, signals};

/// How a command ended. A later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The answer is no: a board with no solution found, a wrong solution, a damaged table, a lost game.
    Negative = 1,
    BadInput = 2,
    Interrupted = 130,
}

impl Exit {
    pub fn success_if(holds: bool) -> Exit {
        if holds { Exit::Success } else { Exit::Negative }
    }
}

impl From<&Refusal> for Exit {
    fn from(refusal: &Refusal) -> Exit {
        if refusal.exit_status() == Exit::Negative as u8 { Exit::Negative } else { Exit::BadInput }
    }
}

pub fn conclude(outcome: anyhow::Result<Exit>) -> Exit {
    console::clear_progress();
    let exit = outcome.unwrap_or_else(|error| {
        // Whoever closed the pipe has what they wanted.
        if is_closed_pipe(&error) {
            return Exit::Success;
        }
        if let Some(refusal) = error.downcast_ref::<Refusal>() {
            console::complain(refusal.message(Dialect::Command));
            return refusal.into();
        }
        console::complain(format_args!("{error:#}"));
        Exit::BadInput
    });
    if signals::was_received() { Exit::Interrupted } else { exit }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
