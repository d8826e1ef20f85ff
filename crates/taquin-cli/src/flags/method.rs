use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use taquin::{Algorithm, Heuristic, MoveOrder, Partition};
use taquin_wire::{Request, values};

use super::Flags;
use crate::shell::input::Source;

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct Method {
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
    /// Your own partition, such as 'aaab/aabb/cbbc/ccc.': a letter on each cell of the goal, and . on the blank's; or a file
    #[arg(long, value_name = "PARTITION")]
    patterns: Option<PathBuf>,
}

impl Method {
    /// What `--patterns` says, which may name a file.
    pub fn patterns_argument(&self) -> Option<&Path> {
        self.patterns.as_deref()
    }
}

impl Flags for Method {
    fn fill(&self, request: &mut Request) -> Result<()> {
        (request.algorithm, request.heuristic, request.weight) = (self.algorithm, self.heuristic, self.weight);
        (request.width, request.order) = (self.width, self.order);
        let partition = self.patterns.as_deref().map(read_partition).transpose();
        request.patterns = partition.map_err(|error| anyhow!("--patterns: {error:#}"))?;
        Ok(())
    }
}

fn read_partition(argument: &Path) -> Result<Partition> {
    let source = Source::of_file(argument);
    match argument.to_str().filter(|_| matches!(source, Source::File(_)) && !argument.exists()) {
        Some(name) if !name.contains(['/', '\n']) => {
            bail!("there is no such file as {name}, and a partition has / after a row")
        }
        // A partition and a path are both letters, dots and slashes.
        Some(text) => text.parse().map_err(|error| anyhow!("there is no such file, and as a partition: {error}")),
        None => source.short_text()?.parse().map_err(|error| anyhow!(source.locate(None, error))),
    }
}
