//! What every tool for boards shares: its flags, and the one way in which it takes many boards.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use taquin_wire::{Case, Refusal, Reply, Session, with_moves};

use super::{Flags, Limits, Output, Rules};
use crate::shell::cases::{self, Job, Origin};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::pictures::Pictures;
use crate::shell::printer::{Printer, Shown};

#[derive(Args)]
pub struct ToolFlags {
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pub output: Output,
}

/// A tool's boards, each with its moves, and the session that is to work on them.
pub struct Batch {
    pub session: Session,
    pub jobs: Box<dyn Iterator<Item = Job>>,
}

impl ToolFlags {
    /// Prints what a tool makes of each board.
    pub fn answer<T: Shown>(
        &self,
        boards: &Path,
        moves: Option<&OsStr>,
        tool: impl Fn(&Session, &Case) -> Result<Reply<T>, Refusal>,
    ) -> Result<Exit> {
        self.output.reporting(|| {
            let Batch { session, jobs } = self.batch(boards, moves, &[])?;
            let mut printer = Printer::new(&self.output);
            printer.answer_each(jobs, |case| tool(&session, case))?;
            Ok(printer.exit())
        })
    }

    /// Opens the boards and the moves. `own` are the tool's own flags.
    pub fn batch(&self, boards: &Path, moves: Option<&OsStr>, own: &[&dyn Flags]) -> Result<Batch> {
        let request = super::request(&[&[&self.rules as &dyn Flags, &self.limits, &self.output], own].concat())?;
        // The moves are read while Ctrl-C still ends the process.
        let moves =
            moves.map(Source::of_moves).map(|source| source.moves_text().map(|text| (source, text))).transpose()?;
        let session = super::searching(request)?;
        let jobs = cases::queue(session.request(), vec![Source::of_board(boards)], Pictures::default())?;
        let jobs: Box<dyn Iterator<Item = Job>> = match moves {
            Some((source, text)) => Box::new(with_moves(jobs, text, Origin::of(Arc::new(source)))),
            None => Box::new(jobs),
        };
        Ok(Batch { session, jobs })
    }
}
