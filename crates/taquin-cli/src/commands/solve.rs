use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use taquin::text::{Report, Setup, write_moves};
use taquin::tools::{AllSolutions, Coach};
use taquin::{Answer, Options, Puzzle, SolveError};

use crate::flags::{Limits, Method, Output, Rules};
use crate::screen::{self, Playback};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::queue::Queue;
use crate::shell::{console, human, signals};

#[derive(Args)]
pub struct Solve {
    /// Boards such as '1 2 3/4 5 6/7 0 8', files of boards, or - [default: standard input]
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
    method: Method,
    #[command(flatten)]
    output: Output,
    /// Print the board after each move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Watch each solution in the terminal, with pause and step
    #[arg(long, conflicts_with = "json")]
    play: bool,
    /// Give every optimal solution
    #[arg(long, conflicts_with = "checkpoint")]
    all: bool,
    /// The most solutions that --all gives
    #[arg(long, value_name = "N", default_value = "10000", requires = "all")]
    max_solutions: NonZeroUsize,
}

/// A board on its way through the batch.
struct Job {
    source: Arc<Source>,
    line: Option<usize>,
    warning: Option<String>,
    puzzle: Result<Puzzle, Box<Report>>,
}

impl Job {
    fn cells(&self) -> usize {
        match &self.puzzle {
            Ok(puzzle) => puzzle.size().area(),
            Err(report) => report.board.as_ref().map_or(0, String::len),
        }
    }
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        if self.play {
            screen::need_terminal()?;
        }
        let setup = self.rules.setup()?;
        let jobs = self.sources(&setup).into_iter().flat_map(move |source| read_jobs(&setup, source));
        let mut queue = Queue::new(jobs, Job::cells, signals::interrupt())?;
        let options = self.method.apply(self.limits.options());
        match &self.checkpoint {
            Some(file) => {
                let first = queue.next();
                ensure!(queue.next().is_none(), "--checkpoint is for one board, but there are several");
                self.solve_each(first.into_iter(), &options.checkpoint(file))
            }
            None => self.solve_each(queue, &options),
        }
    }

    fn sources(&self, setup: &Setup) -> Vec<Source> {
        let sources: Vec<Source> = self.boards.iter().map(|argument| Source::of_board(argument)).collect();
        // A board that was typed without quotes arrives as one argument for each cell.
        let fragment = |source: &Source| match source {
            Source::Argument(text) if !text.contains(' ') => Some(text.clone()),
            _ => None,
        };
        let is_board =
            |text: &String| text.len() > 1 && setup.read_one(text).is_ok_and(|entry| entry.board.size().area() > 3);
        match sources.iter().map(fragment).collect::<Option<Vec<String>>>() {
            _ if sources.is_empty() => vec![Source::StandardInput],
            Some(words) if words.len() > 2 && !words.iter().any(is_board) => vec![Source::Argument(words.join(" "))],
            _ => sources,
        }
    }

    fn solve_each(&self, mut jobs: impl Iterator<Item = Job> + Send, options: &Options) -> Result<Exit> {
        let mut printer = Printer { command: self, exit: Ok(Exit::Success), has_printed: false, playbacks: Vec::new() };
        let solver = self.limits.solver();
        if self.all {
            let list = |puzzle: &Puzzle| Coach::new(&solver, puzzle).all_solutions(self.max_solutions.get(), options);
            let _ = jobs.try_for_each(|job| {
                let outcome = job.puzzle.as_ref().ok().map(|puzzle| list(puzzle).map(Found::All));
                printer.take(job, outcome)
            });
            return printer.finish();
        }
        let tagged = jobs.map(|job| {
            let puzzle = job.puzzle.as_ref().ok().cloned();
            (job, puzzle)
        });
        solver
            .solve_batch(tagged, options, |job, outcome| printer.take(job, outcome.map(|found| found.map(Found::One))));
        printer.finish()
    }
}

fn read_jobs(setup: &Setup, source: Source) -> Box<dyn Iterator<Item = Job> + Send> {
    let (setup, source) = (setup.clone(), Arc::new(source));
    match source.open() {
        Ok(stream) => Box::new(setup.read(stream).map(move |entry| match entry {
            Ok(entry) => {
                let puzzle = setup.puzzle(&entry);
                Job { source: source.clone(), line: Some(entry.line), warning: entry.warning, puzzle }
            }
            Err(error) => Job { source: source.clone(), line: None, warning: None, puzzle: Err(error.into()) },
        })),
        Err(error) => {
            let puzzle = Err(Box::new(Report::error(format_args!("{error:#}"))));
            let source = Arc::new(Source::Argument(String::new()));
            Box::new(std::iter::once(Job { source, line: None, warning: None, puzzle }))
        }
    }
}

/// Prints outcomes in their turn, and remembers the worst.
struct Printer<'a> {
    command: &'a Solve,
    exit: Result<Exit>,
    has_printed: bool,
    /// They wait for the end of the batch, so that no board's time limit runs out behind the screen.
    playbacks: Vec<Playback>,
}

enum Found {
    One(Answer),
    All(AllSolutions),
}

type Outcome = Option<Result<Found, SolveError>>;

impl Printer<'_> {
    fn finish(self) -> Result<Exit> {
        let exit = self.exit?;
        screen::show_each(self.playbacks)?;
        Ok(exit)
    }

    fn take(&mut self, job: Job, outcome: Outcome) -> ControlFlow<()> {
        match (self.print(job, outcome), &mut self.exit) {
            (Ok(exit), Ok(worst)) => {
                *worst = exit.max(*worst);
                ControlFlow::Continue(())
            }
            (failure, _) => {
                self.exit = failure;
                signals::interrupt().trigger();
                ControlFlow::Break(())
            }
        }
    }

    fn print(&mut self, job: Job, outcome: Outcome) -> Result<Exit> {
        let output = &self.command.output;
        if let Some(warning) = &job.warning {
            console::warn(job.source.locate(job.line, warning));
        }
        let solved = job.puzzle.and_then(|puzzle| match outcome.expect("every puzzle has an outcome") {
            Ok(found) => Ok((puzzle, found)),
            Err(error) => Err(Box::new(Report::error(error).at_line(job.line.unwrap_or(1)))),
        });
        let is_message = solved.as_ref().is_err_and(|report| Exit::from(report.status) == Exit::BadInput);
        if !output.json && !is_message && std::mem::replace(&mut self.has_printed, true) {
            console::print("\n")?;
        }
        let (puzzle, found) = match solved {
            Ok(solved) => solved,
            Err(report) => return Ok(output.print_refusal(&report, &job.source)?),
        };
        let answer = match found {
            Found::One(answer) => {
                output
                    .print(|| Report::solved(&puzzle, &answer), || human::answer(&puzzle, &answer, output.notation))?;
                answer
            }
            Found::All(all) => {
                output.print(|| all.report(&puzzle), || self.describe_all(&puzzle, &all))?;
                all.answer
            }
        };
        if self.command.steps {
            human::print_steps(&puzzle, &answer, output.notation)?;
        }
        if self.command.play {
            self.playbacks.push(Playback::new(&puzzle, answer.solution.moves().to_vec()));
        }
        Ok(Exit::Success)
    }

    fn describe_all(&self, puzzle: &Puzzle, all: &AllSolutions) -> String {
        let notation = self.command.output.notation;
        let caveat = match all.complete {
            true => "",
            false if all.solutions.len() == self.command.max_solutions.get() => "; more exist (see --max-solutions)",
            false => "; the search stopped before it could find them all",
        };
        let count = human::field("All", human::counted(all.solutions.len(), "optimal solution") + caveat);
        let lines = all.solutions.iter().map(|moves| write_moves(puzzle.start(), moves, notation) + "\n");
        [human::answer(puzzle, &all.answer, notation), count].into_iter().chain(lines).collect()
    }
}
