use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use taquin::text::Verdict;
use taquin::tools::verify;

use crate::flags::{Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::input::Source;

#[derive(Args)]
pub struct Verify {
    /// A board, a file, or - for standard input
    board: PathBuf,
    /// Moves in any notation, a file, or - [default: only tell whether the board is solvable]
    moves: Option<OsString>,
    #[command(flatten)]
    rules: Rules,
    // Nothing here searches, but one set of flags should work for every tool.
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        self.output.reporting(&self.board, |source| {
            let (setup, entry) = self.rules.entry(source)?;
            let puzzle = match setup.puzzle(&entry) {
                Err(report) if report.status == Verdict::Unsolvable => {
                    let mut object = json!(report);
                    object[if self.moves.is_some() { "solved" } else { "solvable" }] = false.into();
                    self.output.print(|| object, || format!("Unsolvable: {report}\n"))?;
                    return Ok(Exit::Negative);
                }
                puzzle => puzzle?,
            };
            let Some(moves) = &self.moves else {
                self.output.print(|| json!({ "solvable": true }), || "Solvable\n".to_owned())?;
                return Ok(Exit::Success);
            };
            let found = verify(&puzzle, &Source::of_moves(moves).text()?, self.output.notation)?;
            let text = || match (&found.message, found.length.zip(found.cost)) {
                (_, Some((length, cost))) => format!("Solved: {}\n", human::size_of_solution(&puzzle, length, cost)),
                (message, None) => format!("Not solved: {}\n", message.as_deref().unwrap_or_default()),
            };
            self.output.print(|| &found, text)?;
            Ok(Exit::success_if(found.solved))
        })
    }
}
