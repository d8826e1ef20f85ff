use std::io;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use taquin::text::Notation;
use taquin::{Culprit, Dialect};
use taquin_wire::{Refusal, Request};

use super::Flags;
use crate::shell::console;
use crate::shell::exit::{Exit, is_closed_pipe};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object a board, one a line
    #[arg(long)]
    pub json: bool,
    /// Moves as text: tiles (the way each slides), blank (the way it goes), numbers, cells, runs (R3D2) or actions (0 to 3)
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

    /// Runs a job. Under `--json`, a failure of the whole job is an object too.
    pub fn reporting(&self, job: impl FnOnce() -> Result<Exit>) -> Result<Exit> {
        job().or_else(|error| {
            if !self.json || is_closed_pipe(&error) {
                return Err(error);
            }
            let other = |error| Refusal::other(Culprit::Options, format_args!("{error:#}"));
            let refusal = error.downcast().unwrap_or_else(other);
            console::print_json(&refusal.report(Dialect::Command))?;
            Ok(Exit::from(&refusal))
        })
    }
}
