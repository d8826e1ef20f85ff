//! A* for the 14-puzzle, with a course's input and output files.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use taquin::text::{Dialect, Entry, Setup};
use taquin::{
    Algorithm, Answer, Board, Cell, Fault, Goal, Heuristic, Move, Options, Puzzle, Solver, Status, StopReason,
};
use taquin_wire::Session;

use crate::flags::{self, Resources};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{console, files, signals};

const MAX_COURSE_NODES: u64 = 2_000_000;

#[derive(Args)]
pub struct TwoBlank {
    /// The start grid, an empty line and the goal grid, with two zeros in each
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// [default: Output_of_ and IN's name, beside it]
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl TwoBlank {
    pub fn run(self) -> Result<Exit> {
        let output = self.output.clone().unwrap_or_else(|| self.default_output());
        files::keep_apart(&[&self.input], &[&output])?;
        let puzzle = read_puzzle(&Source::of_file(&self.input))?;
        let session = flags::searching(flags::request(&[&self.resources])?)?;
        let (answer, heuristic) = search(&session, &puzzle)?;
        if signals::was_received() {
            return Ok(Exit::Interrupted);
        }
        super::warn_if_unproved("the depth", &answer);
        let moves = answer.solution.moves();
        let grid = |board: &Board| board.to_string().trim_end_matches('/').replace('/', "\n");
        let (start, goal, generated) = (grid(puzzle.start()), grid(puzzle.goal()), answer.counts.generated);
        let (path, values) =
            (blank_moves(puzzle.start(), moves), f_values(session.solver(), &puzzle, moves, heuristic)?);
        files::write(&output, &format!("{start}\n\n{goal}\n\n{}\n{generated}\n{path}\n{values}\n", moves.len()))?;
        Ok(Exit::Success)
    }

    fn default_output(&self) -> PathBuf {
        let mut name = OsString::from("Output_of_");
        name.push(self.input.file_name().unwrap_or_default());
        if self.input.as_os_str() == "-" { self.input.clone() } else { self.input.with_file_name(name) }
    }
}

fn read_puzzle(source: &Source) -> Result<Puzzle> {
    let fault = |line: usize, message: String| anyhow!(source.locate(Some(line), message));
    let grids: Result<Vec<Entry>, _> = Setup::new().read(source.open()?).take(3).collect();
    let grids = grids.map_err(|error| fault(error.line, error.worded(Dialect::Command)))?;
    let [start, goal] = &grids[..] else {
        bail!(fault(
            grids[grids.len() - 1].line,
            "expected two grids: the start, an empty line and the goal".to_owned()
        ));
    };
    for Entry { board, line, .. } in [start, goal] {
        let blanks = board.blanks().count();
        ensure!(blanks == 2, fault(*line, format!("the grid must have two zeros, not {blanks}")));
        if let Err(error @ taquin::PuzzleError::WrongTiles { .. }) = Puzzle::new(board.clone(), &Goal::Standard) {
            bail!(fault(*line, error.to_string()));
        }
    }
    Puzzle::new(start.board.clone(), &goal.board.clone().into()).map_err(|error| fault(goal.line, error.to_string()))
}

/// The course's search; and only if that is too weak for the board, stronger ones.
fn search(session: &Session, puzzle: &Puzzle) -> Result<(Answer, Heuristic)> {
    let (solver, options) = (session.solver(), session.options().clone().optimal().algorithm(Algorithm::AStar));
    let answer = solver.solve(puzzle, &options.clone().heuristic(Heuristic::Manhattan).node_limit(MAX_COURSE_NODES))?;
    let limit = match answer.status {
        Status::Bounded(StopReason::Nodes) => "two million nodes",
        Status::Bounded(StopReason::Memory) => "the memory limit",
        _ => return Ok((answer, Heuristic::Manhattan)),
    };
    console::complain(format_args!(
        "Manhattan distance reached {limit}: changing to pattern tables, which N and f now describe"
    ));
    let options = options.heuristic(Heuristic::Patterns);
    let mut answer = solver.solve(puzzle, &options)?;
    if answer.status == Status::Bounded(StopReason::Memory) {
        console::complain("A* reached the memory limit: changing to IDA*");
        answer = solver.solve(puzzle, &options.algorithm(Algorithm::IdaStar))?;
    }
    Ok((answer, Heuristic::Patterns))
}

/// Each move as its blank's direction and number.
fn blank_moves(start: &Board, moves: &[Move]) -> String {
    let mut blanks: Vec<Cell> = start.blanks().collect();
    let word = |step: &Move| {
        let filled = step.to();
        let blank = blanks.iter().position(|&blank| Some(blank) == filled).expect("a legal move fills a blank");
        blanks[blank] = step.from();
        format!("{}{} ", step.direction().opposite().letter(), blank + 1)
    };
    moves.iter().map(word).collect()
}

fn f_values(solver: &Solver, puzzle: &Puzzle, moves: &[Move], heuristic: Heuristic) -> Result<String> {
    let (mut board, mut text) = (puzzle.start().clone(), String::new());
    for depth in 0..=moves.len() {
        text += &format!(
            "{} ",
            depth as u64 + solver.estimate(&puzzle.starting_from(board.clone())?, heuristic, &Options::new())?
        );
        moves.get(depth).map(|&step| board.slide(step)).transpose().context("the solution does not replay")?;
    }
    Ok(text)
}
