use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::Report;

use crate::flags::{Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::human;

#[derive(Args)]
pub struct Shorten {
    /// A board, a file, or - for standard input
    board: PathBuf,
    /// A solution in any notation, a file, or -
    moves: OsString,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Shorten {
    pub fn run(self) -> Result<Exit> {
        self.output.reporting(&self.board, |source| {
            let puzzle = self.rules.puzzle(source)?;
            let given = puzzle.replay(self.output.read_moves(puzzle.start(), &self.moves)?)?;
            let answer = self.limits.solver().shorten(&puzzle, &given, &self.limits.options())?;
            let before = human::field("Before", human::size_of_solution(&puzzle, given.length(), given.cost()));
            let text = || human::answer(&puzzle, &answer, self.output.notation) + &before;
            self.output.print(|| Report::solved(&puzzle, &answer), text)?;
            Ok(Exit::Success)
        })
    }
}
