use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use taquin_wire::{Request, values};

use super::Flags;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Seconds for each board, table building included; then the best solution so far
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Stop after about this many nodes; with one thread, the answer is the same on every machine
    #[arg(long, value_name = "N", value_parser = values::limit)]
    node_limit: Option<u64>,
    /// Run to a proof [default for plain puzzles of up to 16 cells; others stop after 10 s]
    #[arg(long, conflicts_with_all = ["time_limit", "node_limit"])]
    optimal: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Limits {
    /// These limits, for programs that owe a proof unless the user sets one.
    pub fn or_to_a_proof(&self) -> Limits {
        Limits { optimal: self.optimal || !self.is_set(), ..*self }
    }

    pub fn is_set(&self) -> bool {
        self.time_limit.is_some() || self.node_limit.is_some() || self.optimal
    }
}

impl Flags for Limits {
    fn fill(&self, request: &mut Request) -> Result<()> {
        (request.time_limit, request.node_limit, request.optimal) = (self.time_limit, self.node_limit, self.optimal);
        self.resources.fill(request)
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threads: Option<NonZeroUsize>,
    /// Memory to stay within, such as 500M or 2G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl Flags for Resources {
    fn fill(&self, request: &mut Request) -> Result<()> {
        (request.threads, request.memory) = (self.threads, self.memory);
        self.memory.into_iter().for_each(crate::shell::heap::keep_within);
        Ok(())
    }
}
