//! The game's side of Klotski, for people who write their own player.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use taquin::{Board, Dialect, Fault, Move, Puzzle};

use super::klotski::{SIDE, check_board, setup};
use crate::screen::{self, Playback};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{console, human, signals};

const MAX_MOVES: usize = 500;
/// CodinGame's engine ends a game after 30 s of turns, whatever the game's own rules allow.
const MOVES_ON_THE_SITE: usize = 300;
const FIRST_TURN: Duration = Duration::from_secs(3);
const LATER_TURN: Duration = Duration::from_millis(100);
const LONGEST_LINE: u64 = 256;

#[derive(Args)]
pub struct Referee {
    /// A 4x4 board, a file, or - for standard input
    board: PathBuf,
    /// Show the game afterwards
    #[arg(long)]
    play: bool,
    /// The player, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Referee {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of_board(&self.board);
        let entry = setup()
            .read_one(&source.short_text()?)
            .map_err(|error| anyhow!(source.locate(Some(error.line), error.worded(Dialect::Command))))?;
        check_board(&entry.board)?;
        let puzzle = setup().check(&entry).map_err(taquin_wire::Refusal::from).context("the board cannot be played")?;
        let mut moves = Vec::new();
        let outcome = judge(&puzzle, &Player::start(&self.command, puzzle.start())?, &mut moves);
        if signals::was_received() {
            return Ok(Exit::Interrupted);
        }
        console::print(&match &outcome {
            Ok(()) => format!("Win: solved in {}\n", human::counted(moves.len(), "move")),
            Err(reason) => format!("Loss at move {}: {reason}\n", moves.len() + 1),
        })?;
        if outcome.is_ok() && moves.len() > MOVES_ON_THE_SITE {
            console::warn(format_args!("CodinGame ends a game after 30 s of turns, about {MOVES_ON_THE_SITE} moves"));
        }
        if self.play {
            screen::show(&mut Playback::new(&puzzle, moves))?;
        }
        Ok(Exit::success_if(outcome.is_ok()))
    }
}

/// Plays the game out, and gives the reason if it is lost.
fn judge(puzzle: &Puzzle, player: &Player, moves: &mut Vec<Move>) -> Result<(), String> {
    let mut board = puzzle.start().clone();
    while moves.len() < MAX_MOVES {
        let line = player.next_line(if moves.is_empty() { FIRST_TURN } else { LATER_TURN })?;
        let step = read_move(&line, &board)?;
        board.slide(step).expect("the move is one of the legal ones");
        moves.push(step);
        if board == *puzzle.goal() {
            return Ok(());
        }
    }
    Err(format!("too many moves: the board is not solved after {MAX_MOVES}"))
}

fn read_move(line: &str, board: &Board) -> Result<Move, String> {
    let numbers: Result<Vec<i64>, _> = line.split_whitespace().map(str::parse).collect();
    let Ok(&[row, column]) = numbers.as_deref() else {
        let start: String = line.trim_end().chars().take(40).collect();
        return Err(format!("malformed line {start:?}: expected a row and a column, such as \"2 3\""));
    };
    if ![row, column].iter().all(|place| (0..SIDE as i64).contains(place)) {
        return Err(format!("cell {row} {column} is off the board"));
    }
    let step =
        board.legal_moves().find(|step| (step.from().row() as i64, step.from().column() as i64) == (row, column));
    step.ok_or_else(|| format!("cell {row} {column} is not beside the blank"))
}

/// The player's process, which ends with the game.
struct Player {
    process: Child,
    lines: Receiver<String>,
}

impl Player {
    fn start(command: &[OsString], board: &Board) -> Result<Player> {
        // From here on a signal must unwind, so that the player is ended too.
        signals::interrupt();
        let mut launch = Command::new(&command[0]);
        launch.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut launch, 0);
        let mut process = launch.spawn().with_context(|| format!("cannot run {}", command[0].display()))?;
        // A player that does not read its board may still win.
        let _ =
            process.stdin.as_mut().expect("it is piped").write_all(format!("{board}\n").replace('/', "\n").as_bytes());
        let lines = listen(process.stdout.take().expect("it is piped"));
        Ok(Player { process, lines })
    }

    fn next_line(&self, allowed: Duration) -> Result<String, String> {
        let started = Instant::now();
        loop {
            match self.lines.recv_timeout(allowed.saturating_sub(started.elapsed()).min(LATER_TURN)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err("early exit: the player's output ended".to_owned()),
                Err(RecvTimeoutError::Timeout) if started.elapsed() < allowed && !signals::was_received() => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("timeout: no line within {} ms", allowed.as_millis()));
                }
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // The player may be a script with children of its own. All of them may have ended already.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.process),
            rustix::process::Signal::KILL,
        );
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn listen(output: ChildStdout) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(MAX_MOVES);
    std::thread::spawn(move || {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}
