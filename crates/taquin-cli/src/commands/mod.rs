//! One file for each subcommand.

mod analyze;
mod apply;
mod compare;
mod hint;
mod manual;
mod play;
#[cfg(feature = "pictures")]
mod read;
mod render;
mod scramble;
mod shorten;
mod solve;
mod tables;
mod verify;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::classic::{klotski, patterns, two_blank, weighted};
use crate::shell::exit::Exit;

const NOTES: &str = "\
Examples:
  taquin solve '8 6 7/2 5 4/3 0 1'
  taquin solve --goal blank-first --json boards.txt
  taquin scramble --size 6x6 | taquin solve --time-limit 5
  taquin solve screenshot.png

A board is its rows, with / between them and 0 for the blank; grids, flat lists, JSON and CSV are
read too. = is a wall, and ? in a goal is any tile.
A move's letter is the direction in which the tile slides.

Exit status: 0 success, 1 unsolvable or another no, 2 bad input or usage, 130 interrupted.
Tables are kept in $TAQUIN_CACHE, or else in the platform's cache folder.";

/// A fast optimal solver for sliding-tile puzzles
#[derive(Parser)]
#[command(name = "taquin", version, after_help = NOTES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve boards: optimally, or as well as the limits allow
    Solve(solve::SolveArgs),
    /// Read the board in a photo or a screenshot
    #[cfg(feature = "pictures")]
    Read(read::Read),
    /// Make random solvable boards, or a pack of levels
    Scramble(scramble::ScrambleArgs),
    /// Check that moves solve a board, or that a board is solvable
    Verify(verify::VerifyArgs),
    /// Give every first move of an optimal solution
    Hint(hint::HintArgs),
    /// Review solves: where they lost moves, and what was better
    Analyze(analyze::AnalyzeArgs),
    /// Make a shorter solution from a given one
    Shorten(shorten::ShortenArgs),
    /// Print the board after some moves, or before them
    Apply(apply::ApplyArgs),
    /// Run several searches on the same boards, and tabulate their work
    Compare(compare::CompareArgs),
    /// Play in the terminal, with undo and hints
    Play(play::PlayArgs),
    /// Draw boards as SVG, animated if there are moves
    Render(render::RenderArgs),
    /// Build pattern tables ahead, and look after them
    #[command(subcommand)]
    Tables(tables::TablesArgs),
    /// Classic program: play CodinGame's Klotski number puzzle, or referee it
    Klotski(klotski::Klotski),
    /// Classic program: the 8-puzzle with a cost for each tile
    Weighted(weighted::Weighted),
    /// Classic program: IDA* with your own pattern databases
    Patterns(patterns::Patterns),
    /// Classic program: A* for the 14-puzzle
    TwoBlank(two_blank::TwoBlank),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Solve(command) => command.run(),
            #[cfg(feature = "pictures")]
            Command::Read(command) => command.run(),
            Command::Scramble(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Analyze(command) => command.run(),
            Command::Shorten(command) => command.run(),
            Command::Apply(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Render(command) => command.run(),
            Command::Tables(command) => command.run(),
            Command::Klotski(command) => command.run(),
            Command::Weighted(command) => command.run(),
            Command::Patterns(command) => command.run(),
            Command::TwoBlank(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
