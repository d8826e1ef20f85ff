use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::Notation;
use taquin_wire::{Case, Session, Solved};

use crate::flags::ToolFlags;
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::printer::Shown;

#[derive(Args)]
pub struct ShortenArgs {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    /// A solution in any notation, a file, or -; for several boards, a line each [default: each record's own]
    moves: Option<OsString>,
    #[command(flatten)]
    flags: ToolFlags,
}

impl ShortenArgs {
    pub fn run(self) -> Result<Exit> {
        self.flags.answer(&self.board, self.moves.as_deref(), Session::shorten)
    }
}

impl Shown for Solved {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let before = self.before.map(|(length, cost)| human::field("Before", human::size_on(case, length, cost)));
        human::answer(&self.puzzle, &self.answer, notation) + &before.unwrap_or_default()
    }
}
