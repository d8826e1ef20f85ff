use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::{Notation, write_each_move};
use taquin::{Puzzle, tools};

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::pictures::Pictures;
use crate::shell::printer::Printer;
use crate::shell::{cases, human};

#[derive(Args)]
pub struct Hint {
    /// A board, a file of boards, or - for standard input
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
        let source = Source::of_board(&self.board);
        self.output.reporting(&source, || {
            let session = flags::searching(flags::request(&[&self.rules, &self.limits, &self.output])?)?;
            let mut printer = Printer::new(&self.output).with_gaps();
            for (origin, case) in cases::queue(session.request(), vec![source.clone()], Pictures::default())? {
                let hint = case.and_then(|case| Ok((session.hint(&case)?, case.puzzle()?.clone())));
                if let Some((reply, puzzle)) = printer.sift(&origin, hint)? {
                    let board = || human::field("Board", puzzle.start());
                    printer
                        .print(&origin, &reply, || board() + &describe(&puzzle, &reply.value, self.output.notation))?;
                }
            }
            Ok(printer.exit())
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
