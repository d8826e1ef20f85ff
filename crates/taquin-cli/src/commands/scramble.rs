use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use clap::Args;
use taquin::Dialect;
use taquin::tools::Distances;
use taquin_wire::{Refusal, values};

use crate::flags::{self, Limits, Rules};
use crate::shell::exit::Exit;
use crate::shell::{console, signals};

#[derive(Args)]
pub struct Scramble {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::whole)]
    count: u64,
    /// The same seed gives the same boards on every platform and in every release [default: a random one]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    /// Make boards exactly D moves from the goal, or in a range such as 8..10; gives up on a board after 10 s unless a limit is set
    #[arg(long, value_name = "D")]
    distance: Option<Distances>,
    /// Give no board twice
    #[arg(long)]
    distinct: bool,
    /// Print one JSON object a board, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
}

/// A seed of 53 bits, which survives any JSON reader.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

impl Scramble {
    pub fn run(self) -> Result<Exit> {
        let mut request = flags::request(&[&self.rules, &self.limits])?;
        request.seed = Some(self.seed.unwrap_or_else(random_seed));
        (request.count, request.distance, request.distinct) = (Some(self.count), self.distance, self.distinct);
        // Without a search there is no best answer to wait for, so Ctrl-C just ends the process.
        let session = if self.distance.is_some() { flags::searching(request)? } else { flags::direct(request)? };
        let scrambles = match session.scrambles() {
            Ok(scrambles) => scrambles,
            Err(refusal) => return self.refuse(&refusal),
        };
        for scramble in scrambles.take_while(|_| !signals::was_received()) {
            match scramble {
                Ok(scramble) if self.json => console::print_json(&scramble)?,
                Ok(scramble) => console::print(&format!("{}\n", scramble.board))?,
                Err(refusal) => return self.refuse(&refusal),
            }
        }
        Ok(Exit::Success)
    }

    fn refuse(&self, refusal: &Refusal) -> Result<Exit> {
        if self.json {
            console::print_json(&refusal.report(Dialect::Command))?;
        } else {
            console::complain(refusal.message(Dialect::Command));
        }
        Ok(refusal.into())
    }
}
