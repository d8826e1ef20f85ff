use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::Goal;
use taquin_wire::{Given, Session};

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::cases;
use crate::shell::exit::Exit;
use crate::shell::input::Source;

#[derive(Args)]
pub struct Apply {
    /// A board, a file, - for standard input, or a goal's name (4x4 unless --size says otherwise)
    board: PathBuf,
    /// Moves in any notation, a file, or -
    moves: OsString,
    /// Print the board from which the moves lead to BOARD
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    rules: Rules,
    // Nothing here searches, but one set of flags should work for every tool.
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Apply {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of_board(&self.board);
        self.output.reporting(&source, || {
            let mut request = flags::request(&[&self.rules, &self.output])?;
            let name = self.board.to_str().filter(|name| Goal::named(name).is_some());
            request.board = name.map(|name| Given::Text(name.to_owned()));
            let case = if name.is_some() { request.case_or_goal()? } else { cases::only(&request, &source)? };
            (request.moves, request.undo) = (Some(Source::of_moves(&self.moves).text()?), self.undo);
            let reply = Session::new(request)?.apply(&case)?;
            self.output.print(&reply, || format!("{}\n", reply.value.board))?;
            Ok(Exit::Success)
        })
    }
}
