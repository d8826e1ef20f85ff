//! The 8-puzzle with a cost for each tile.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use taquin::text::{Entry, Setup};
use taquin::{Answer, Board, Dialect, Fault as _, Goal, Puzzle, PuzzleError};

use super::words::{Word, words};
use crate::flags::{self, Limits, MethodFlags};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{console, files, human, signals};

const TILES: usize = 8;
const HIGHEST_COST: usize = 1000;
const MAX_CASES: usize = 1_000_000;
const NO_PATH: &str = "-1 -1\n\n";

#[derive(Args)]
pub struct Weighted {
    /// The number of cases, then for each a start and a goal (12346875G) and eight costs
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Gets two lines a case: moves and cost, then the moves
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    limits: Limits,
}

/// A line, and what is wrong on it.
type Fault = (usize, String);

impl Weighted {
    pub fn run(self) -> Result<Exit> {
        files::keep_apart(&[&self.input], &[&self.output])?;
        let source = Source::of_file(&self.input);
        let (puzzles, exit) = read_cases(&source)?;
        let jobs = puzzles.iter().enumerate().map(|case| (case, case.1.clone()));
        let (mut text, mut failure) = (String::new(), None);
        let session = flags::searching(flags::request(&[&self.method, &self.limits.or_to_a_proof()])?)?;
        session.solver().solve_batch(jobs, session.options(), |(index, puzzle), outcome| {
            match puzzle.as_ref().zip(outcome) {
                _ if signals::was_received() => return ControlFlow::Break(()),
                Some((puzzle, Ok(answer))) => {
                    super::warn_if_unproved(format_args!("case {}", index + 1), &answer);
                    text += &write_case(puzzle, &answer);
                }
                Some((_, Err(error))) => {
                    failure = Some(error);
                    return ControlFlow::Break(());
                }
                None => text += NO_PATH,
            }
            ControlFlow::Continue(())
        });
        if let Some(error) = failure {
            bail!(error);
        }
        if !signals::was_received() {
            files::write(&self.output, &text)?;
        }
        Ok(exit)
    }
}

/// A puzzle for each case, or none where the case is bad or has no path.
fn read_cases(source: &Source) -> Result<(Vec<Option<Puzzle>>, Exit)> {
    let text = source.text()?;
    let words = words(&text);
    let Some(first) = words.first() else { bail!(source.locate(None, "the input is empty")) };
    let Some(count) = first.number().filter(|&count| count <= MAX_CASES) else {
        let message = format!("expected the number of cases, at most {MAX_CASES}, but found {}", first.quoted());
        bail!(source.locate(Some(first.line), message));
    };
    let (mut rest, mut puzzles, mut exit) = (&words[1..], Vec::new(), Exit::Success);
    let mut complain = |(line, message): Fault| {
        console::complain(source.locate(Some(line), message));
        exit = Exit::BadInput;
    };
    while puzzles.len() < count && !rest.is_empty() {
        let case;
        (case, rest) = rest.split_at(case_length(rest));
        let in_case = |(line, message)| (line, format!("case {}: {message}", puzzles.len() + 1));
        puzzles.push(read_case(case, source).map_err(in_case).map_err(&mut complain).ok().flatten());
    }
    if puzzles.len() < count {
        complain((
            first.line,
            format!("{} announced, but the file has {}", human::counted(count, "case"), puzzles.len()),
        ));
        puzzles.resize(count, None);
    }
    if let Some(extra) = rest.first() {
        console::warn(source.locate(Some(extra.line), format_args!("text after the last of {count} cases is ignored")));
    }
    Ok((puzzles, exit))
}

/// How many words the first case has. A case with too few or too many must not shift the ones after it.
fn case_length(words: &[Word]) -> usize {
    let starts_next = |&index: &usize| {
        let (is_board, starts_line) = (words[index].text.len() > TILES - 2, words[index].line > words[index - 1].line);
        if index >= 2 + TILES {
            is_board || starts_line
        } else {
            is_board && starts_line && words[index].number().is_none_or(|n| n > 9_999_999)
        }
    };
    (2..words.len()).find(starts_next).unwrap_or(words.len())
}

fn read_case(words: &[Word], source: &Source) -> Result<Option<Puzzle>, Fault> {
    let start = read_board(words[0], source)?;
    let goal = read_board(*words.get(1).ok_or((words[0].line, "the goal is missing".to_owned()))?, source)?;
    let read_cost = |word: &Word| match word.number() {
        Some(cost @ 0..=HIGHEST_COST) => Ok(cost as u32),
        _ => Err((word.line, format!("{} is not a cost from 0 to {HIGHEST_COST}", word.quoted()))),
    };
    let costs: Vec<u32> = words[2..].iter().map(read_cost).collect::<Result<_, _>>()?;
    let line = words[words.len() - 1].line;
    if costs.len() != TILES {
        return Err((line, format!("expected {TILES} costs, but found {}", costs.len())));
    }
    match Puzzle::new(start, &goal.into()).and_then(|puzzle| puzzle.with_costs(costs)) {
        Ok(puzzle) => Ok(Some(puzzle)),
        Err(PuzzleError::Unsolvable { .. }) => Ok(None),
        Err(error) => Err((line, error.to_string())),
    }
}

fn read_board(word: Word, source: &Source) -> Result<Board, Fault> {
    let cause = match exact_board(word.text) {
        Ok(board) => return Ok(board),
        Err(cause) => cause,
    };
    let characters: Vec<char> = word.text.chars().collect();
    let without = |index: usize| characters[..index].iter().chain(&characters[index + 1..]).collect::<String>();
    let strays = if characters.len() == TILES + 2 { 0..characters.len() } else { 0..0 };
    let mut repairs: Vec<Board> = strays.filter_map(|index| exact_board(&without(index)).ok()).collect();
    repairs.dedup();
    match <[Board; 1]>::try_from(repairs) {
        Ok([board]) => {
            let message = format_args!("{} has a stray character, and is read as {board}", word.quoted());
            console::warn(source.locate(Some(word.line), message));
            Ok(board)
        }
        Err(_) => Err((word.line, format!("{} is not a board: {cause}", word.quoted()))),
    }
}

fn exact_board(text: &str) -> Result<Board, String> {
    let expected = || "expected the digits 1 to 8 and G, once each".to_owned();
    if text.chars().count() != TILES + 1 {
        return Err(expected());
    }
    let Entry { board, warnings, .. } = Setup::new().read_one(text).map_err(|error| error.worded(Dialect::Command))?;
    // The format has no walls, and no blank that must be guessed.
    if board.has_walls() || board.is_partial() || !warnings.is_empty() {
        return Err(expected());
    }
    match Puzzle::new(board.clone(), &Goal::Standard.board(board.size(), 1).into()) {
        Err(cause @ PuzzleError::WrongTiles { .. }) => Err(cause.to_string()),
        _ => Ok(board),
    }
}

fn write_case(puzzle: &Puzzle, answer: &Answer) -> String {
    let mut board = puzzle.start().clone();
    let word =
        |&step: &taquin::Move| format!("{}{}", board.slide(step).expect("it was replayed"), step.direction().letter());
    let moves: Vec<String> = answer.solution.moves().iter().map(word).collect();
    format!("{} {}\n{}\n", moves.len(), answer.solution.cost(), moves.join(" "))
}
