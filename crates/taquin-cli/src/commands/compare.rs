use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use taquin::tools::Method;
use taquin::{Culprit, MoveOrder};

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::pictures::Pictures;
use crate::shell::printer::Printer;
use crate::shell::{cases, console, files};

#[derive(Args)]
pub struct Compare {
    /// Boards, files of boards, or - [default: standard input]
    #[arg(value_name = "BOARD|FILE")]
    boards: Vec<PathBuf>,
    /// Algorithms, each perhaps with a heuristic, and A*'s weight or a beam's width: bfs,astar:hamming,astar:manhattan:2
    #[arg(long, value_name = "M,...", value_delimiter = ',', required = true)]
    methods: Vec<Method>,
    /// The order in which the blank's moves are tried [default: ULRD]
    #[arg(long, value_name = "UDLR")]
    order: Option<MoveOrder>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Plot the nodes generated against the solution's length
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self) -> Result<Exit> {
        if let Some(plot) = self.plot.as_deref() {
            let inputs: Vec<&Path> = cases::arguments(&self.boards).chain(self.rules.goal_argument()).collect();
            files::keep_apart(&inputs, &[plot])?;
            files::expect_svg(plot)?;
            files::check_writable(plot)?;
        }
        let mut request = flags::request(&[&self.rules, &self.limits, &self.output])?;
        (request.methods, request.order) = (self.methods.clone(), self.order);
        let session = flags::searching(request)?;
        let (mut comparison, mut is_empty) = (session.comparison()?, true);
        // The table must stay a table, so a board that is left out of it gets a message.
        let mut printer = Printer::new(&self.output).refusing_in_messages();
        let sources = cases::sources(session.request(), &self.boards)?;
        for (origin, case) in cases::queue(session.request(), sources, Pictures::default())? {
            let trials = match case.and_then(|case| session.compare_on(&mut comparison, &case)) {
                Err(refusal) if refusal.culprit() == Culprit::Options => bail!(refusal),
                outcome => printer.sift(&origin, outcome)?.unwrap_or_default(),
            };
            is_empty &= trials.is_empty();
            trials.iter().try_for_each(|trial| printer.print(&origin, trial, String::new))?;
        }
        if is_empty {
            ensure!(printer.exit() != Exit::Success, "there are no boards to compare");
            return Ok(printer.exit());
        }
        if let Some(plot) = &self.plot {
            files::write(plot, &comparison.plot_svg())?;
        }
        if !self.output.json && !self.plot.as_deref().is_some_and(files::is_standard) {
            console::print(&if self.csv { comparison.csv() } else { comparison.table() })?;
        }
        Ok(printer.exit())
    }
}
