use std::io;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use taquin::Culprit;
use taquin::text::Notation;
use taquin_wire::{Refusal, Request};

use super::Flags;
use crate::shell::cases::Origin;
use crate::shell::console;
use crate::shell::exit::{Exit, is_closed_pipe};
use crate::shell::input::Source;
use crate::shell::printer::Printer;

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

impl Flags for Output {
    fn fill(&self, request: &mut Request) -> Result<()> {
        request.notation = self.notation;
        Ok(())
    }
}

impl Output {
    /// Prints a result as JSON or as text, whichever was asked for.
    pub fn print(&self, json: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.json { console::print_json(json) } else { console::print(&text()) }
    }

    /// Runs a job on the board of a source, and reports its failure in the chosen format.
    pub fn reporting(&self, source: &Source, job: impl FnOnce() -> Result<Exit>) -> Result<Exit> {
        job().or_else(|error| {
            let refusal = match error.downcast::<Refusal>() {
                Ok(refusal) if self.json || refusal.line().is_some() => refusal,
                Ok(refusal) => return Err(refusal.into()),
                Err(error) if self.json && !is_closed_pipe(&error) => {
                    Refusal::other(Culprit::Options, format_args!("{error:#}"))
                }
                Err(error) => return Err(error),
            };
            let mut printer = Printer::new(self);
            printer.sift::<()>(&Origin::of(Arc::new(source.clone())), Err(refusal))?;
            Ok(printer.exit())
        })
    }
}
