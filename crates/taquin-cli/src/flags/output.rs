use std::ffi::OsStr;
use std::io;
use std::path::Path;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use taquin::text::{Notation, Report, Verdict, read_moves};
use taquin::{Board, Move};

use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{console, human};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object a board, one a line
    #[arg(long)]
    pub json: bool,
    /// Moves as text: tiles (the way each slides), blank (the way it goes), numbers, cells or runs (R3D2)
    #[arg(long, value_name = "N", default_value = "tiles")]
    pub notation: Notation,
}

impl Output {
    /// Prints a result as JSON or as text, whichever was asked for.
    pub fn print<T: Serialize>(&self, json: impl FnOnce() -> T, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.json { console::print_json(&json()) } else { console::print(&text()) }
    }

    /// Tells why a board has no solution: as an answer if it is unsolvable, and as a message if it is bad input.
    pub fn print_refusal(&self, report: &Report, source: &Source) -> io::Result<Exit> {
        if self.json || report.status == Verdict::Unsolvable {
            let board = human::field("Board", report.board.as_deref().unwrap_or_default());
            self.print(|| report, || board + &human::field("Result", format_args!("unsolvable: {report}")))?;
        } else {
            console::complain(source.locate(report.line, report));
        }
        Ok(report.status.into())
    }

    /// Runs a job on one board, and reports its failure in the chosen format.
    pub fn reporting(&self, board: &Path, job: impl FnOnce(&Source) -> Result<Exit>) -> Result<Exit> {
        let source = Source::of_board(board);
        job(&source).or_else(|error| match error.downcast::<Box<Report>>() {
            Ok(report) => Ok(self.print_refusal(&report, &source)?),
            Err(error) if self.json => Ok(self.print_refusal(&Report::error(format_args!("{error:#}")), &source)?),
            Err(error) => Err(error),
        })
    }

    pub fn read_moves(&self, start: &Board, argument: &OsStr) -> Result<Vec<Move>> {
        Ok(read_moves(start, &Source::of_moves(argument).text()?, self.notation)?)
    }
}
