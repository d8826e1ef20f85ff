use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use clap::Args;
use taquin::text::Notation;
use taquin::tools::Distances;
use taquin_wire::values;

use crate::flags::{self, Limits, Output, Practice, Rules};
use crate::shell::exit::Exit;
use crate::shell::signals;

#[derive(Args)]
pub struct ScrambleArgs {
    /// How many boards [default: 1]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    count: Option<u64>,
    /// The same seed gives the same boards on every platform and in every release [default: a random one]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    /// Make boards exactly D moves from the goal, or at one of several distances: 8..10, 5,10..12 or 20..; gives up
    /// on a board after 10 s unless a limit is set
    #[arg(long, value_name = "D")]
    distance: Option<Distances>,
    /// Make a pack: N boards at each distance, in rising order
    #[arg(long, value_name = "N", value_parser = values::whole)]
    each: Option<u64>,
    /// Give each board a connected layout of its own, with N walls
    #[arg(long, value_name = "N", value_parser = values::whole)]
    walls: Option<u64>,
    /// Give no board twice
    #[arg(long)]
    distinct: bool,
    /// Print one JSON object a board, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    practice: Practice,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
}

/// A seed of 53 bits, which survives any JSON reader.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

impl ScrambleArgs {
    pub fn run(self) -> Result<Exit> {
        let output = Output { json: self.json, notation: Notation::default() };
        output.reporting(|| {
            let mut request = flags::request(&[&self.rules, &self.limits, &self.practice])?;
            request.seed = Some(self.seed.unwrap_or_else(random_seed));
            (request.count, request.each, request.walls) = (self.count, self.each, self.walls);
            (request.distance, request.distinct) = (self.distance.clone(), self.distinct);
            let goal = request.goal()?;
            // Without a search there is no best answer to wait for, so Ctrl-C just ends the process.
            let session = if self.distance.is_some() { flags::searching(request)? } else { flags::direct(request)? };
            for scramble in session.scrambles()?.take_while(|_| !signals::was_received()) {
                let scramble = scramble?;
                // The user's own goal lacks the walls that were drawn.
                let has_own_goal = self.walls.is_some() && goal.board_for(&scramble.board) != scramble.goal;
                output.print(&scramble, || match has_own_goal {
                    true => format!("{} -> {}\n", scramble.board, scramble.goal),
                    false => format!("{}\n", scramble.board),
                })?;
            }
            Ok(Exit::Success)
        })
    }
}
