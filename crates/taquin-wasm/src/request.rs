use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use taquin::text::{Notation, Setup, read_moves};
use taquin::{Board, Move, Options, Puzzle};

use crate::refusal::{Input, Refusal};

/// The arguments and options of any call.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Request {
    pub board: String,
    pub moves: String,
    goal: Option<String>,
    size: Option<String>,
    costs: Option<Vec<u32>>,
    metric: Option<String>,
    notation: Option<String>,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    optimal: bool,
    known_solution: Option<String>,
    pub quick: bool,
    /// Text, because a JavaScript number cannot hold every seed.
    seed: String,
    pub distance: Option<u64>,
}

impl Request {
    pub fn from_json(json: &str) -> Result<Request, Refusal> {
        // Going through a value keeps columns of a text that the caller never wrote out of the message.
        let value: serde_json::Value = serde_json::from_str(json).map_err(|error| Input::Options.error(error))?;
        serde_path_to_error::deserialize(value).map_err(|error| Input::Options.error(error))
    }

    pub fn setup(&self) -> Result<Setup, Refusal> {
        let mut setup = Setup::new().metric(parse(&self.metric)?.unwrap_or_default());
        if let Some(size) = parse(&self.size)? {
            setup = setup.size(size);
        }
        if let Some(costs) = &self.costs {
            setup = setup.costs(costs.clone());
        }
        match &self.goal {
            Some(goal) => setup.read_goal(goal).map_err(|error| Input::Goal.refused(error)),
            None => Ok(setup),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle, Refusal> {
        self.setup()?.parse(&self.board).map_err(|report| Input::Board.refused(report))
    }

    pub fn options(&self, puzzle: &Puzzle) -> Result<Options, Refusal> {
        let mut options = Options::new();
        if self.optimal {
            if self.time_limit.is_some() || self.node_limit.is_some() {
                return Err(Input::Options.error("optimal means no limit, so it cannot go with one"));
            }
            options = options.optimal();
        }
        if let Some(seconds) = self.time_limit {
            let refusal = |_| Input::Options.error("timeLimit must be a number of seconds, 0 or more");
            options = options.time_limit(Duration::try_from_secs_f64(seconds).map_err(refusal)?);
        }
        if let Some(nodes) = self.node_limit {
            options = options.node_limit(nodes);
        }
        if let Some(text) = &self.known_solution {
            options = options.known_solution(self.read_moves(puzzle.start(), text)?);
        }
        Ok(options)
    }

    pub fn notation(&self) -> Result<Notation, Refusal> {
        Ok(parse(&self.notation)?.unwrap_or_default())
    }

    pub fn read_moves(&self, start: &Board, text: &str) -> Result<Vec<Move>, Refusal> {
        read_moves(start, text, self.notation()?).map_err(|error| Input::Moves.error(error))
    }

    pub fn seed(&self) -> Result<u64, Refusal> {
        self.seed.parse().map_err(|_| Input::Options.error("seed must be a whole number from 0 to 2^64 - 1"))
    }
}

fn parse<T: FromStr<Err: Display>>(text: &Option<String>) -> Result<Option<T>, Refusal> {
    text.as_deref().map(str::parse).transpose().map_err(|error| Input::Options.error(error))
}
