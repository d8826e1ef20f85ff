use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use taquin::tools::{ScrambleError, Scrambler};

use crate::flags::{Limits, Rules};
use crate::shell::console;
use crate::shell::exit::Exit;

#[derive(Args)]
pub struct Scramble {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards on every platform and in every release [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make boards exactly D moves from the goal; gives up on a board after 10 s unless a limit is set
    #[arg(long, value_name = "D")]
    distance: Option<u64>,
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
        let puzzle = self.rules.solved()?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let mut scrambler = Scrambler::new(&puzzle, seed);
        let hunt = self.distance.map(|distance| (distance, self.limits.solver(), self.limits.options()));
        for _ in 0..self.count {
            let board = match &hunt {
                Some((distance, solver, options)) => match scrambler.at_distance(solver, *distance, options) {
                    Ok(board) => board,
                    Err(error) => return self.refuse(&error),
                },
                None => scrambler.board(),
            };
            if self.json {
                let mut object = json!({ "board": board.to_string(), "goal": puzzle.goal().to_string(), "seed": seed });
                if let Some(distance) = self.distance {
                    object["status"] = "optimal".into();
                    (object["distance"], object["lower_bound"]) = (distance.into(), distance.into());
                }
                console::print_json(&object)?;
            } else {
                console::print(&format!("{board}\n"))?;
            }
        }
        Ok(Exit::Success)
    }

    fn refuse(&self, error: &ScrambleError) -> Result<Exit> {
        if self.json {
            console::print_json(&taquin::text::Report::error(error))?;
        } else {
            console::complain(error);
        }
        Ok(if matches!(error, ScrambleError::NotFound { .. }) { Exit::Negative } else { Exit::BadInput })
    }
}
