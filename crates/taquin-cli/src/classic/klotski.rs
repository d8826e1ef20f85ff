//! The player of CodinGame's Klotski number puzzle.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand};
use encoding_rs_io::DecodeReaderBytes;
use taquin::text::{Entry, Setup};
use taquin::{Board, Dialect, Fault, Size};
use taquin_wire::Refusal;

use super::referee::Referee;
use super::words::words;
use crate::flags;
use crate::shell::console;
use crate::shell::exit::Exit;

pub const SIDE: usize = 4;
/// The game allows 3 s for the first move, which must also cover starting the process and ending the search.
const THINKING_TIME: Duration = Duration::from_millis(2400);
const MAX_INPUT: u64 = 1 << 16;

#[derive(Args)]
pub struct Klotski {
    #[command(subcommand)]
    side: Option<Side>,
}

#[derive(Subcommand)]
enum Side {
    /// Be the game: run a player on a board, and judge it
    Referee(Referee),
}

impl Klotski {
    pub fn run(self) -> Result<Exit> {
        match self.side {
            Some(Side::Referee(referee)) => referee.run(),
            None => play(),
        }
    }
}

pub fn setup() -> Setup {
    Setup::new().size(Size::new(SIDE, SIDE).expect("the size is in range"))
}

pub fn check_board(board: &Board) -> Result<()> {
    let size = board.size();
    ensure!((size.width(), size.height()) == (SIDE, SIDE), "the game's board is 4x4, not {size}");
    ensure!(!board.has_walls(), "the game's board has no walls");
    ensure!(board.blanks().count() == 1, "the game's board has one blank, not {}", board.blanks().count());
    Ok(())
}

fn play() -> Result<Exit> {
    let entry = read_board()?;
    check_board(&entry.board)?;
    let puzzle = match setup().check(&entry).map_err(Refusal::from) {
        Ok(puzzle) => puzzle,
        Err(refusal) => {
            console::complain(format_args!("the board cannot be played: {refusal}"));
            return Ok(Exit::from(&refusal));
        }
    };
    let session = flags::searching(flags::request(&[])?)?.map_options(|options| options.time_limit(THINKING_TIME));
    let mut moves = session.solver().solve(&puzzle, session.options())?.solution.moves().to_vec();
    // The game notices a win only after a move.
    if moves.is_empty() {
        moves.extend(puzzle.start().legal_moves().take(1).flat_map(|away| [Some(away), away.reversed()]).flatten());
    }
    let lines: String = moves.iter().map(|step| format!("{} {}\n", step.from().row(), step.from().column())).collect();
    console::print(&lines)?;
    Ok(Exit::Success)
}

/// The game leaves standard input open, so reading must stop with the board's last line.
fn read_board() -> Result<Entry> {
    let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().take(MAX_INPUT)));
    let mut text = String::new();
    loop {
        let ended = input.read_line(&mut text)? == 0;
        let numbers = words(&text.replace('/', " ")).iter().filter(|word| word.number().is_some()).count();
        let is_all = ended || numbers >= SIDE * SIDE;
        match setup().read_one(&text) {
            Ok(entry) if is_all || entry.board.size().area() >= SIDE * SIDE => return Ok(entry),
            Err(error) if is_all => bail!("line {}: {}", error.line, error.worded(Dialect::Command)),
            _ => {}
        }
    }
}
