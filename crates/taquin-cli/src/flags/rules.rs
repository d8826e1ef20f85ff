use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use taquin::text::{Entry, Report, Setup};
use taquin::{Goal, Metric, Puzzle, Size};

use crate::shell::console;
use crate::shell::input::Source;

/// A list that clap takes as one value.
type Costs = Box<[u32]>;

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Rules {
    /// standard (1, 2, ..., blank last), blank-first, snail, a board, or a file [default: standard]
    #[arg(long, value_name = "GOAL")]
    goal: Option<PathBuf>,
    /// Width x height: the shape of a flat list, or of the boards to make
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What a move of tile 1, 2, ... costs; 0 is allowed, and ties go to fewer moves
    #[arg(long, value_name = "1,2,...", value_parser = costs, allow_hyphen_values = true)]
    costs: Option<Costs>,
    /// single, or multi: sliding several tiles in a line counts once
    #[arg(long, value_name = "M", default_value = "single")]
    metric: Metric,
}

impl Rules {
    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::new().metric(self.metric);
        if let Some(size) = self.size {
            setup = setup.size(size);
        }
        if let Some(costs) = &self.costs {
            setup = setup.costs(costs.to_vec());
        }
        let Some(argument) = &self.goal else { return Ok(setup) };
        if let Some(goal) = argument.to_str().and_then(Goal::named) {
            return Ok(setup.goal(goal));
        }
        let source = Source::of_board(argument);
        let text = source
            .text()
            .map_err(|error| anyhow!("--goal is not standard, blank-first, snail or a board: {error:#}"))?;
        setup.read_goal(&text).map_err(|error| anyhow!("--goal: {}", source.locate(Some(error.line), error.message)))
    }

    /// The only board of a source, whether or not it can be solved.
    pub fn entry(&self, source: &Source) -> Result<(Setup, Entry)> {
        let setup = self.setup()?;
        let entry = setup.read_one(&source.text()?).map_err(Box::<Report>::from)?;
        if let Some(warning) = &entry.warning {
            console::warn(source.locate(Some(entry.line), warning));
        }
        Ok((setup, entry))
    }

    /// The only puzzle of a source. A board that makes none fails with its [`Report`].
    pub fn puzzle(&self, source: &Source) -> Result<Puzzle> {
        let (setup, entry) = self.entry(source)?;
        Ok(setup.puzzle(&entry)?)
    }

    /// The goal as a puzzle, for commands that take no board. It is 4x4 unless the flags say otherwise.
    pub fn solved(&self) -> Result<Puzzle> {
        Ok(self.setup()?.solved(Size::new(4, 4)?)?)
    }
}

fn costs(text: &str) -> Result<Costs, String> {
    let words = text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty());
    let expected = |word: &str| format!("`{word}` is not a whole number from 0 to {}", Puzzle::MAX_COST);
    words.map(|word| word.parse().ok().filter(|&cost| cost <= Puzzle::MAX_COST).ok_or_else(|| expected(word))).collect()
}
