use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::Notation;
use taquin_wire::{Case, Hinted};

use crate::flags::{Batch, InStages, ToolFlags};
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::printer::{Printer, Shown};

#[derive(Args)]
pub struct HintArgs {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    #[command(flatten)]
    stages: InStages,
    #[command(flatten)]
    flags: ToolFlags,
}

impl HintArgs {
    pub fn run(self) -> Result<Exit> {
        self.flags.output.reporting(|| {
            let Batch { session, jobs } = self.flags.batch(&self.board, None, &[&self.stages])?;
            let mut printer = Printer::new(&self.flags.output);
            match session.request().stages {
                Some(_) => printer.answer_each(jobs, |case| session.stage_hint(case))?,
                None => printer.answer_each(jobs, |case| session.hint(case))?,
            }
            Ok(printer.exit())
        })
    }
}

impl Shown for Hinted {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let (hint, board) = (&self.0, human::field("Board", case.board()));
        if hint.best.is_empty() {
            return board + "The board is solved\n";
        }
        let caveat = if hint.complete { "" } else { " (other moves were not ruled out)" };
        let size = human::size_on(case, hint.solution.length(), hint.solution.cost());
        board
            + &human::field("Play", self.best(notation).join(" or ") + caveat)
            + &human::field("To go", format_args!("{size}, {}", human::strength(hint.status, hint.lower_bound)))
    }
}
