use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use taquin::{Culprit, Puzzle};
use taquin_wire::{Case, Checked, Refusal, Reply, Session};

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::cases::{self, Origin};
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::input::Source;
use crate::shell::pictures::Pictures;
use crate::shell::printer::Printer;

#[derive(Args)]
pub struct Verify {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    /// Moves in any notation, a file, or -; for several boards, a line each [default: the record's own `moves`, or else
    /// only tell whether the board is solvable]
    moves: Option<OsString>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of_board(&self.board);
        self.output.reporting(&source, || {
            let session = Session::new(flags::request(&[&self.rules, &self.limits, &self.output])?)?;
            let mut jobs = cases::each(session.request(), vec![source.clone()], Pictures::default())?.peekable();
            let mut printer = Printer::new(&self.output);
            let Some(argument) = &self.moves else {
                for (origin, case) in jobs {
                    print(&mut printer, &origin, case, |case| session.verify(case))?;
                }
                return Ok(printer.exit());
            };
            let first = jobs.next();
            let (is_batch, moves) = (jobs.peek().is_some(), Source::of_moves(argument));
            let text = moves.text()?;
            // One board has all the text. In a batch an empty line is no moves, and only a comment is passed over.
            let mut lines: Box<dyn Iterator<Item = &str>> = match is_batch {
                true => Box::new(text.lines().filter(|line| !line.trim_start().starts_with('#'))),
                false => Box::new(std::iter::once(text.as_str())),
            };
            for (origin, case) in first.into_iter().chain(jobs) {
                let line = lines.next();
                print(&mut printer, &origin, case, |case| match line {
                    Some(line) => session.verify_moves(case, Some(line)),
                    None => case.reply(Err(Refusal::other(Culprit::Moves, "the moves have no line for this board"))),
                })?;
            }
            let extra = lines.filter(|line| !line.trim().is_empty()).count();
            ensure!(
                extra == 0,
                moves.locate(None, format!("{} of moves with no board", human::counted(extra, "line")))
            );
            Ok(printer.exit())
        })
    }
}

fn print(
    printer: &mut Printer,
    origin: &Origin,
    case: Result<Case, Refusal>,
    verify: impl FnOnce(&Case) -> Result<Reply<Checked>, Refusal>,
) -> Result<()> {
    let Some((reply, case)) = printer.sift(origin, case.and_then(|case| Ok((verify(&case)?, case))))? else {
        return Ok(());
    };
    printer.note(Exit::success_if(reply.value.holds()));
    let text = || {
        let verdict = describe(case.puzzle().ok(), &reply.value);
        // In a long batch, the few that fail must be easy to find.
        (if reply.value.holds() { verdict } else { origin.source.locate(origin.line, verdict) }) + "\n"
    };
    Ok(printer.print(origin, &reply, text)?)
}

fn describe(puzzle: Option<&Puzzle>, checked: &Checked) -> String {
    match checked {
        Checked::Unsolvable { report, .. } => format!("Unsolvable: {}", report.message),
        Checked::Played(found) => match puzzle.zip(found.length.zip(found.cost)) {
            Some((puzzle, (length, cost))) => format!("Solved: {}", human::size_of_solution(puzzle, length, cost)),
            None => format!("Not solved: {}", found.message.as_deref().unwrap_or_default()),
        },
        _ => "Solvable".to_owned(),
    }
}
