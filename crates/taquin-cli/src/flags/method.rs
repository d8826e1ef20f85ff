use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use taquin::{Algorithm, Heuristic, MoveOrder};
use taquin_wire::{Request, read_partition, values};

use super::Flags;
use crate::shell::files;
use crate::shell::input::Source;

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct MethodFlags {
    /// auto, or a textbook search: bfs, dfs, iddfs, bidirectional, dijkstra, astar, ida, greedy or beam
    #[arg(long, value_name = "A", default_value = "auto")]
    algorithm: Algorithm,
    /// none, hamming, manhattan, linear-conflict or patterns
    #[arg(long, value_name = "H")]
    heuristic: Option<Heuristic>,
    /// Make A* weighted: multiply its heuristic by W
    #[arg(long, value_name = "W")]
    weight: Option<f64>,
    /// The nodes of each depth that a beam search keeps [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    width: Option<NonZeroUsize>,
    /// The order in which a textbook search tries the blank's moves [default: ULRD]
    #[arg(long, value_name = "UDLR")]
    order: Option<MoveOrder>,
    #[command(flatten)]
    patterns: PartitionFlag,
}

impl MethodFlags {
    /// What `--patterns` says, which may name a file.
    pub fn patterns_argument(&self) -> Option<&Path> {
        self.patterns.patterns.as_deref()
    }
}

impl Flags for MethodFlags {
    fn fill(&self, request: &mut Request) -> Result<()> {
        (request.algorithm, request.heuristic, request.weight) = (self.algorithm, self.heuristic, self.weight);
        (request.width, request.order) = (self.width, self.order);
        self.patterns.fill(request)
    }
}

#[derive(Args)]
pub struct PartitionFlag {
    /// Your own partition, such as 'aaab/aabb/cbbc/ccc.': a letter on each cell of the goal, and . on the blank's; or a file
    #[arg(long, value_name = "PARTITION")]
    patterns: Option<PathBuf>,
}

impl Flags for PartitionFlag {
    fn fill(&self, request: &mut Request) -> Result<()> {
        let read = |argument: &Path| match files::is_standard(argument) {
            true => anyhow::Ok(Source::StandardInput.short_text()?.parse()?),
            false => Ok(read_partition(argument)?),
        };
        request.patterns =
            self.patterns.as_deref().map(read).transpose().map_err(|error| anyhow!("--patterns: {error}"))?;
        Ok(())
    }
}
