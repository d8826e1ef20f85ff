use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::Notation;
use taquin_wire::{Case, Checked, Session};

use crate::flags::ToolFlags;
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::printer::Shown;

#[derive(Args)]
pub struct VerifyArgs {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    /// Moves in any notation, a file, or -; for several boards, a line each [default: each record's own, or else only
    /// tell whether the board is solvable]
    moves: Option<OsString>,
    #[command(flatten)]
    flags: ToolFlags,
}

impl VerifyArgs {
    pub fn run(self) -> Result<Exit> {
        self.flags.answer(&self.board, self.moves.as_deref(), Session::verify)
    }
}

impl Shown for Checked {
    const IS_ONE_LINE: bool = true;

    fn text(&self, case: &Case, _: Notation) -> String {
        match (&self.obstacle, &self.message, self.length.zip(self.cost)) {
            (Some(obstacle), ..) => format!("Unsolvable: {}", obstacle.message),
            (_, Some(message), _) => format!("Not solved: {message}"),
            (.., Some((length, cost))) => format!("Solved: {}", human::size_on(case, length, cost)),
            _ => "Solvable".to_owned(),
        }
    }

    fn holds(&self) -> bool {
        Checked::holds(self)
    }
}
