use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::Puzzle;
use taquin::text::{Notation, write_each_move};
use taquin::tools::{self, Coach};

use crate::flags::{Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::human;

#[derive(Args)]
pub struct Hint {
    /// A board, a file, or - for standard input
    board: PathBuf,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Hint {
    pub fn run(self) -> Result<Exit> {
        self.output.reporting(&self.board, |source| {
            let puzzle = self.rules.puzzle(source)?;
            let hint = Coach::new(&self.limits.solver(), &puzzle).hint(puzzle.start(), &self.limits.options())?;
            self.output.print(|| &hint, || describe(&puzzle, &hint, self.output.notation))?;
            Ok(Exit::Success)
        })
    }
}

fn describe(puzzle: &Puzzle, hint: &tools::Hint, notation: Notation) -> String {
    if hint.best.is_empty() {
        return "The board is solved\n".to_owned();
    }
    let mut best = write_each_move(&hint.board, &hint.best, notation);
    best.sort();
    let caveat = if hint.complete { "" } else { " (other moves were not ruled out)" };
    let size = human::size_of_solution(puzzle, hint.solution.length(), hint.solution.cost());
    human::field("Play", best.join(" or ") + caveat)
        + &human::field("To go", format_args!("{size}, {}", human::strength(hint.status, hint.lower_bound)))
}
