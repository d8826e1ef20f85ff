use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use taquin::text::{Notation, write_moves};
use taquin_wire::values;

use super::scramble::random_seed;
use crate::flags::{self, Limits, Practice, Rules};
use crate::screen::{self, Game};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{cases, console, human};

const HINT_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct PlayArgs {
    /// A board or a file [default: a random board, 4x4 unless --size or --goal says otherwise]
    board: Option<PathBuf>,
    /// The seed of the random boards
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    practice: Practice,
}

impl PlayArgs {
    pub fn run(self) -> Result<Exit> {
        let mut request = flags::request(&[&self.rules, &self.limits, &self.practice])?;
        let puzzle = match &self.board {
            Some(board) => cases::only(&request, &Source::of_board(board))?.puzzle()?.clone(),
            None => request.solved()?,
        };
        if !self.limits.is_set() {
            request.time_limit = Some(HINT_TIME);
        }
        let mut game = Game::new(&flags::searching(request)?, puzzle, self.seed.unwrap_or_else(random_seed))?;
        if self.board.is_none() {
            game.deal();
        }
        screen::show(&mut game)?;
        // What `taquin analyze` needs to go over the game.
        let (puzzle, moves) = game.record();
        let played = write_moves(puzzle.start(), moves, Notation::Tiles);
        console::print(&(human::field("Board", puzzle.start()) + &human::field("Moves", played)))?;
        Ok(Exit::Success)
    }
}
