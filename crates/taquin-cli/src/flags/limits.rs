use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use taquin::{Options, Solver, SolverBuilder};

use crate::shell::{console, signals};

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Seconds for each board, table building included; then the best solution so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Stop after about this many nodes; with one thread, the answer is the same on every machine
    #[arg(long, value_name = "N", value_parser = count)]
    node_limit: Option<u64>,
    /// Run to a proof [default for plain puzzles of up to 16 cells; others stop after 10 s]
    #[arg(long, conflicts_with_all = ["time_limit", "node_limit"])]
    optimal: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Limits {
    pub fn solver(&self) -> Solver {
        self.resources.solver()
    }

    /// These limits, with progress on the terminal and Ctrl-C as a way to stop.
    pub fn options(&self) -> Options {
        let mut options = Options::new().interrupt(signals::interrupt()).observer(console::observe);
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            options = options.node_limit(limit);
        }
        if self.optimal { options.optimal() } else { options }
    }

    /// Like [`Limits::options`], for programs that owe a proof unless the user sets a limit.
    pub fn options_to_prove(&self) -> Options {
        if self.is_set() { self.options() } else { self.options().optimal() }
    }

    pub fn is_set(&self) -> bool {
        self.time_limit.is_some() || self.node_limit.is_some() || self.optimal
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Memory to stay within, such as 500M or 2G [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl Resources {
    pub fn solver(&self) -> Solver {
        let mut builder = SolverBuilder::for_this_machine();
        if let Some(threads) = self.threads {
            builder = builder.threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            builder = builder.memory(bytes);
        }
        builder.build()
    }
}

/// A number that is not negative, times the factor of the unit after it.
fn quantity(text: &str, factor: fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let value = number.trim().parse::<f64>().ok()? * factor(&text[number.len()..])?;
    (value.is_finite() && value >= 0.0).then_some(value)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let factor = |unit: &str| match unit {
        "ms" => Some(1e-3),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let limit = quantity(text, factor).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected seconds, such as 0.5 or 30, or a time with a unit, such as 10m or 2h")
}

fn count(text: &str) -> Result<u64, &'static str> {
    let value = quantity(text, |unit| unit.is_empty().then_some(1.0)).filter(|value| value.fract() == 0.0);
    value.map(|value| value as u64).ok_or("expected a whole number, such as 1000000 or 1e6")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let factor = |unit: &str| {
        let prefix = unit.strip_suffix("ib").or_else(|| unit.strip_suffix('b')).unwrap_or(unit);
        ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).map(|power| 1024f64.powi(power as i32))
    };
    let bytes = quantity(text, factor).filter(|&bytes| bytes >= f64::from(1 << 20));
    bytes.map(|bytes| bytes as u64).ok_or("expected a size of at least 1M, such as 500M or 2G")
}
