//! IDA* with the user's own pattern databases.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, bail, ensure};
use clap::Args;
use taquin::{Algorithm, Answer, Board, Goal, Partition, Puzzle, PuzzleError, Size, Tile};
use taquin_wire::Refusal;

use super::words::{Word, words};
use crate::flags::{self, Limits};
use crate::screen::{self, Playback};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{console, signals};

#[derive(Args)]
pub struct Patterns {
    /// The patterns: width, height and count, then that many grids [default: standard input]
    #[arg(short, long, value_name = "DATABASE")]
    database: Option<PathBuf>,
    /// The boards, in the same format [default: standard input, after the database]
    #[arg(short, long, value_name = "BOARDS")]
    board: Option<PathBuf>,
    /// Play each solution back; in a pipe, print the board after each move
    #[arg(short, long)]
    interactive: bool,
    /// Accepted for the original's sake; all cores are used anyway
    #[arg(short, long)]
    parallel: bool,
    /// List the moves last to first, as the original does
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Patterns {
    pub fn run(self) -> Result<Exit> {
        let (database, cases) = self.read()?;
        let session = flags::searching(flags::request(&[&self.limits.or_to_a_proof()])?)?;
        let partition = Partition::of_tiles(&database.goal, &database.patterns).splitting();
        let options = session.options().clone().algorithm(Algorithm::IdaStar).partition(partition);
        let jobs = cases.iter().map(|case| (case, case.puzzle.clone()));
        let (mut solved, mut outcome) = (Vec::new(), Ok(()));
        session.solver().solve_batch(jobs, &options, |case, answer| {
            outcome = answer.transpose().map_err(|error| Error::from(Refusal::from(error))).and_then(|answer| {
                console::print(&self.describe(case, answer.as_ref()))?;
                solved.extend(case.puzzle.as_ref().zip(answer));
                Ok(())
            });
            if outcome.is_ok() && !signals::was_received() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
        let has_screen = screen::need_terminal().is_ok();
        console::print("Checking solutions:\n")?;
        for (puzzle, answer) in &solved {
            if self.interactive && !has_screen {
                print_frames(puzzle, answer)?;
            }
            // Every answer has been replayed to the goal, so that is the board on which it ends.
            console::print(&grid(&database.goal))?;
        }
        if self.interactive && has_screen {
            let playback =
                |(puzzle, answer): &(&Puzzle, Answer)| Playback::new(puzzle, answer.solution.moves().to_vec());
            screen::show_each(solved.iter().map(playback))?;
        }
        Ok(Exit::Success)
    }

    fn read(&self) -> Result<(Database, Vec<Case>)> {
        let source = |file: &Option<PathBuf>| file.as_deref().map_or(Source::StandardInput, Source::of_file);
        let (first, second) = (source(&self.database), source(&self.board));
        let is_joined = matches!((&first, &second), (Source::StandardInput, Source::StandardInput));
        let first_text = first.text()?;
        let mut reader = Reader::new(&first_text, &first);
        let database = reader.database(is_joined)?;
        let cases = match is_joined {
            true => reader.cases(&database.goal)?,
            false => Reader::new(&second.text()?, &second).cases(&database.goal)?,
        };
        Ok((database, cases))
    }

    fn describe(&self, case: &Case, answer: Option<&Answer>) -> String {
        let heading = format!("Solving: \n{}", grid(&case.board));
        let Some(answer) = answer else { return heading + "No solution possible!\n" };
        super::warn_if_unproved(format_args!("board {}", case.board), answer);
        let mut moves: Vec<String> =
            answer.solution.moves().iter().map(|step| format!("{} ", step.direction().letter())).collect();
        if self.reverse {
            moves.reverse();
        }
        format!(
            "{heading}Nodes expanded: {}\nSolution: {} moves\n{}\n",
            answer.counts.expanded,
            moves.len(),
            moves.concat()
        )
    }
}

/// The playback for a pipe or a file: each move's number, and the board after it.
fn print_frames(puzzle: &Puzzle, answer: &Answer) -> Result<()> {
    let mut board = puzzle.start().clone();
    for (&step, number) in answer.solution.moves().iter().zip(1..) {
        board.slide(step)?;
        console::print(&format!("{number}\n{}", grid(&board)))?;
    }
    Ok(())
}

fn grid(board: &Board) -> String {
    let width = 1 + (board.size().area() - 1).to_string().len().max(2);
    let row = |row: &[Tile]| row.iter().map(|tile| format!("{tile:>width$}")).collect::<String>() + "\n";
    board.rows().map(row).collect::<String>() + "\n"
}

struct Database {
    goal: Board,
    patterns: Vec<Vec<Tile>>,
}

struct Case {
    board: Board,
    /// None if the board is unsolvable.
    puzzle: Option<Puzzle>,
}

struct Reader<'a> {
    words: Vec<Word<'a>>,
    next: usize,
    source: &'a Source,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, source: &'a Source) -> Reader<'a> {
        Reader { words: words(text), next: 0, source }
    }

    /// An error at the word that was read last.
    fn fault(&self, message: impl std::fmt::Display) -> Error {
        let line = self.words.get(self.next.saturating_sub(1)).map_or(1, |word| word.line);
        anyhow!(self.source.locate(Some(line), message))
    }

    fn word(&mut self, what: &str) -> Result<Word<'a>> {
        let word =
            *self.words.get(self.next).ok_or_else(|| self.fault(format_args!("the input ends before {what}")))?;
        self.next += 1;
        Ok(word)
    }

    fn header(&mut self, what: &str) -> Result<(Size, usize)> {
        let what = format!("the width, height and count of the {what}");
        let mut number = || {
            let word = self.word(&what)?;
            word.number().ok_or_else(|| self.fault(format_args!("expected {what}, but found {}", word.quoted())))
        };
        let (width, height, count) = (number()?, number()?, number()?);
        Ok((Size::new(width, height).map_err(|error| self.fault(error))?, count))
    }

    fn cell(&mut self, size: Size, what: &str) -> Result<Tile> {
        let word = self.word(&format!("{what} is complete"))?;
        match word.number() {
            Some(tile) if tile < size.area() => Ok(tile as Tile),
            None if ["_", ".", "*", "x", "X", "g", "G"].contains(&word.text) => Ok(0),
            _ => Err(self.fault(format_args!("{what}: {} is not a tile of a {size} board", word.quoted()))),
        }
    }

    fn database(&mut self, boards_follow: bool) -> Result<Database> {
        let (size, count) = self.header("database")?;
        let (mut goal, mut is_placed) = (vec![0; size.area()], vec![false; size.area()]);
        let mut patterns = Vec::new();
        for number in 1..=count {
            let (name, mut pattern) = (format!("pattern {number}"), Vec::new());
            for (index, home) in goal.iter_mut().enumerate() {
                if boards_follow && (number, index + 1) == (count, size.area()) {
                    self.split_joined_word(size);
                }
                let tile = self.cell(size, &name)?;
                if tile != 0 {
                    ensure!(
                        *home == 0,
                        self.fault(format_args!("the patterns overlap: {name} puts {tile} on the cell of {home}"))
                    );
                    let is_repeat = std::mem::replace(&mut is_placed[usize::from(tile)], true);
                    ensure!(!is_repeat, self.fault(format_args!("the patterns overlap: {name} has tile {tile} again")));
                    *home = tile;
                    pattern.push(tile);
                }
            }
            patterns.push(pattern);
        }
        if let Some(tile) = (1..size.area()).find(|&tile| !is_placed[tile]) {
            bail!(self.fault(format_args!("the patterns are incomplete: tile {tile} is in none")));
        }
        if boards_follow {
            self.skip_notes();
        }
        Ok(Database { goal: Board::new(size, goal)?, patterns })
    }

    /// Joining files glues the database's last number to the boards' width if the first has no final newline.
    fn split_joined_word(&mut self, size: Size) {
        let Some((&word, rest)) = self.words[self.next..].split_first() else { return };
        let same_line = rest.iter().take_while(|next| next.line == word.line);
        let numbers: Vec<usize> = same_line.map_while(|next| next.number()).take(3).collect();
        let width = size.width().to_string();
        let has_width = word.text.len() > width.len() && word.text.ends_with(&width);
        let is_no_tile = word.text.starts_with('0') || word.number().is_some_and(|tile| tile >= size.area());
        let is_joined = numbers.len() == 2 || has_width && is_no_tile && numbers.first() == Some(&size.height());
        if is_joined && word.text.len() > 1 && word.text.is_ascii() {
            let (cell, next) = word.text.split_at(word.text.len() - if has_width { width.len() } else { 1 });
            self.words.splice(self.next..=self.next, [cell, next].map(|text| Word { text, ..word }));
        }
    }

    /// Skips lines of other text between the two files.
    fn skip_notes(&mut self) {
        let lines = self.words[self.next..].chunk_by(|a, b| a.line == b.line);
        self.next += lines.take_while(|line| line[0].number().is_none()).map(<[Word]>::len).sum::<usize>();
    }

    fn cases(&mut self, goal: &Board) -> Result<Vec<Case>> {
        let (size, count) = self.header("boards")?;
        ensure!(
            size == goal.size(),
            self.fault(format_args!("the boards are {size}, but the database is {}", goal.size()))
        );
        let goal = Goal::from(goal.clone());
        let mut read = |number: usize| {
            let name = format!("board {number}");
            let tiles = (0..size.area()).map(|_| self.cell(size, &name)).collect::<Result<_>>()?;
            let fault = |error: PuzzleError| self.fault(format_args!("{name}: {error}"));
            let board = Board::new(size, tiles).map_err(fault)?;
            match Puzzle::new(board.clone(), &goal) {
                Err(PuzzleError::Unsolvable { .. }) => Ok(Case { board, puzzle: None }),
                puzzle => Ok(Case { board, puzzle: Some(puzzle.map_err(fault)?) }),
            }
        };
        (1..=count).map(&mut read).collect()
    }
}
