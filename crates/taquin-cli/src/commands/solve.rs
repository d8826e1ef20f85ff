use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use taquin::text::write_moves;
use taquin::tools::StagePlan;
use taquin_wire::{Refusal, Reply, Session, Solved, values};

use crate::flags::{self, InStages, Limits, MethodFlags, Output, Recorder, Records, Rules};
use crate::screen::{self, Playback};
use crate::shell::cases::{self, Job, Origin};
use crate::shell::exit::Exit;
use crate::shell::pictures::Pictures;
use crate::shell::printer::{Layout, Printer};
use crate::shell::{files, human, signals, stages};

#[derive(Args)]
pub struct SolveArgs {
    /// Boards such as '1 2 3/4 5 6/7 0 8', files of boards, pictures, or - [default: standard input]
    #[arg(value_name = "BOARD|FILE")]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    /// Save a long proof as it goes, and resume from FILE if it exists; for one board
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    stages: InStages,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    output: Output,
    /// Print a CSV row a board, under the names that JSON has
    #[arg(long, conflicts_with_all = ["json", "steps", "play", "all"])]
    csv: bool,
    /// Print the board after each move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Watch each solution in the terminal, with pause and step
    #[arg(long, conflicts_with = "json")]
    play: bool,
    /// Give every optimal solution
    #[arg(long, conflicts_with_all = ["checkpoint", "trace", "tree"])]
    all: bool,
    /// The most solutions that --all gives
    #[arg(long, value_name = "N", default_value = "10000", requires = "all", value_parser = values::positive)]
    max_solutions: NonZeroUsize,
    #[command(flatten)]
    pictures: Pictures,
}

impl SolveArgs {
    pub fn run(self) -> Result<Exit> {
        if self.play {
            screen::need_terminal()?;
        }
        let is_stream = self.checkpoint.as_deref().is_some_and(files::is_standard);
        ensure!(!is_stream, "--checkpoint needs a file, since it is read again: - will not do");
        let mut request = flags::request(&[&self.rules, &self.limits, &self.method, &self.stages, &self.output])?;
        (request.all, request.max_solutions) = (self.all, Some(self.max_solutions));
        request.checkpoint = self.checkpoint.clone();
        let named = [
            self.rules.goal_argument(),
            self.method.patterns_argument(),
            self.stages.argument(),
            self.pictures.input(),
        ];
        let inputs = cases::arguments(&self.boards).chain(named.into_iter().flatten());
        let outputs = self.records.files().chain(self.checkpoint.as_deref());
        files::keep_apart(&Vec::from_iter(inputs), &Vec::from_iter(outputs))?;
        let recorder = self.records.begin()?;
        let session = flags::searching(request)?.map_options(|options| recorder.listen(options));
        let sources = cases::sources(session.request(), &self.boards)?;
        let mut queue = cases::queue(session.request(), sources, self.pictures.clone())?;
        let Some(flag) = self.checkpoint.as_ref().map(|_| "--checkpoint").or(self.records.flag()) else {
            return self.solve_each(&session, queue, None);
        };
        let first = queue.next();
        ensure!(queue.next().is_none(), "{flag} is for one board, but there are several");
        self.solve_each(&session, first.into_iter(), Some(recorder))
    }

    fn solve_each(
        &self,
        session: &Session,
        jobs: impl Iterator<Item = Job> + Send,
        mut recorder: Option<Recorder>,
    ) -> Result<Exit> {
        let mut printer = Printer::new(&self.output).or(if self.csv { Layout::Csv } else { Layout::Text });
        let mut failure = None;
        // They wait for the end of the batch, so that no board's time limit runs out behind the screen.
        let mut playbacks = Vec::new();
        let mut take = |origin: Origin, outcome| -> Result<()> {
            let Some(Solved { puzzle, answer, .. }) = self.print(&mut printer, &origin, outcome)? else {
                return Ok(());
            };
            if self.play {
                let plan =
                    session.request().stages.as_ref().map(|method| StagePlan::new(&puzzle, method)).transpose()?;
                playbacks.push(Playback::new(&puzzle, answer.solution.moves().to_vec()).with_plan(plan.map(Arc::new)));
            }
            recorder.take().map_or(Ok(()), |recorder| recorder.finish(&answer, self.output.notation))
        };
        session.solve_each(jobs, |origin, outcome| match take(origin, outcome) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => {
                failure = Some(error);
                signals::interrupt().trigger();
                ControlFlow::Break(())
            }
        });
        failure.map_or_else(|| screen::show_each(playbacks), Err)?;
        Ok(printer.exit())
    }

    fn print(
        &self,
        printer: &mut Printer,
        origin: &Origin,
        outcome: Result<Reply<Solved>, Refusal>,
    ) -> Result<Option<Solved>> {
        let Some(reply) = printer.sift(origin, outcome)? else { return Ok(None) };
        let (Solved { puzzle, answer, solutions, legs, .. }, notation) = (&reply.value, self.output.notation);
        let text = || human::answer(puzzle, answer, notation) + &self.count_all(&reply.value);
        printer.paragraph(origin, &reply, reply.id.as_ref(), text)?;
        printer.add(solutions.iter().flatten().map(|moves| write_moves(puzzle.start(), moves, notation) + "\n"))?;
        printer.add(stages::legs(puzzle, legs, notation))?;
        if self.steps {
            printer.add(human::steps(puzzle.start(), answer.solution.moves(), notation))?;
        }
        Ok(Some(reply.value))
    }

    fn count_all(&self, solved: &Solved) -> String {
        let Some(solutions) = &solved.solutions else { return String::new() };
        let caveat = match solved.complete {
            true => "",
            false if solutions.len() == self.max_solutions.get() => "; more exist (see --max-solutions)",
            false => "; the search stopped before it could find them all",
        };
        human::field("All", human::counted(solutions.len(), "optimal solution") + caveat)
    }
}
