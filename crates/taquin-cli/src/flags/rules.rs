use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use taquin::{Goal, Metric, Size};
use taquin_wire::{Given, Request, values};

use super::Flags;
use crate::shell::input::Source;

/// A list that clap takes as one value.
type Costs = Box<[u32]>;

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Rules {
    /// standard (1, 2, ..., blank last), blank-first, snail, top-row, fringe, a board (? for any tile), or a file [default: standard]
    #[arg(long, value_name = "GOAL")]
    goal: Option<PathBuf>,
    /// Width x height: the shape of a flat list, or of the boards to make
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What stands for the blank, such as 9, -1 or B; tiles from 0 are then renumbered from 1
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Read boards two at a time, as a start and its goal
    #[arg(long)]
    pairs: bool,
    /// What a move of tile 1, 2, ... costs; 0 is allowed, and ties go to fewer moves
    #[arg(long, value_name = "1,2,...", value_parser = costs, allow_hyphen_values = true)]
    costs: Option<Costs>,
    /// single (stm), or multi (mtm): sliding several tiles in a line counts once [default: single]
    #[arg(long, value_name = "M")]
    metric: Option<Metric>,
}

impl Rules {
    /// What `--goal` says, which may name a file.
    pub fn goal_argument(&self) -> Option<&Path> {
        self.goal.as_deref()
    }
}

impl Flags for Rules {
    fn fill(&self, request: &mut Request) -> Result<()> {
        (request.size, request.metric) = (self.size, self.metric);
        (request.blank, request.pairs) = (self.blank.clone(), self.pairs);
        request.costs = self.costs.as_deref().map(<[u32]>::to_vec);
        let Some(argument) = &self.goal else { return Ok(()) };
        if let Some(name) = argument.to_str().filter(|name| Goal::named(name).is_some()) {
            request.goal = Some(Given::Text(name.to_owned()));
            return Ok(());
        }
        let source = Source::of_board(argument);
        let unknown =
            |error| anyhow!("--goal is not standard, blank-first, snail, top-row, fringe or a board: {error:#}");
        request.goal = Some(Given::Text(source.short_text().map_err(unknown)?));
        // Only here is it known which file a fault is in.
        request.setup().map_err(|refusal| {
            anyhow!("--goal: {}", source.locate(refusal.line(), refusal.message(request.dialect)))
        })?;
        Ok(())
    }
}

fn costs(text: &str) -> Result<Costs, String> {
    text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty()).map(values::cost).collect()
}
