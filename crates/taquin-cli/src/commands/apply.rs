use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::Goal;
use taquin::text::Notation;
use taquin_wire::{Applied, Case, Given, Request};

use crate::flags::{self, Batch, Flags, ToolFlags};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::printer::{Printer, Shown};

#[derive(Args)]
pub struct ApplyArgs {
    /// A board, a file of boards, - for standard input, or a goal's name (4x4 unless --size says otherwise)
    board: PathBuf,
    /// Moves in any notation, a file, or -; for several boards, a line each [default: each record's own]
    moves: Option<OsString>,
    /// Print the board from which the moves lead to BOARD
    #[arg(long)]
    undo: bool,
    #[command(flatten)]
    flags: ToolFlags,
}

impl Flags for ApplyArgs {
    fn fill(&self, request: &mut Request) -> Result<()> {
        request.undo = self.undo;
        Ok(())
    }
}

impl ApplyArgs {
    pub fn run(self) -> Result<Exit> {
        let output = &self.flags.output;
        output.reporting(|| {
            if let Some(name) = self.board.to_str().filter(|name| Goal::named(name).is_some()) {
                let mut request = flags::request(&[&self.flags.rules, output, &self])?;
                request.board = Some(Given::Text(name.to_owned()));
                request.moves = self.moves.as_deref().map(|moves| Source::of_moves(moves).moves_text()).transpose()?;
                let reply = flags::direct(request.clone())?.apply(&request.case_or_goal()?)?;
                output.print(&reply, || format!("{}\n", reply.value.board))?;
                return Ok(Exit::Success);
            }
            let Batch { session, jobs } = self.flags.batch(&self.board, self.moves.as_deref(), &[&self])?;
            let mut printer = Printer::new(output);
            printer.answer_each(jobs, |case| session.apply(case))?;
            Ok(printer.exit())
        })
    }
}

impl Shown for Applied {
    const IS_ONE_LINE: bool = true;

    fn text(&self, _: &Case, _: Notation) -> String {
        self.board.clone()
    }
}
