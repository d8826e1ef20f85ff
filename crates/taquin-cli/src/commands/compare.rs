use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use taquin::MoveOrder;

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::pictures::Pictures;
use crate::shell::printer::{Layout, Printer};
use crate::shell::{cases, console, files};

#[derive(Args)]
pub struct CompareArgs {
    /// Boards, files of boards, or - [default: standard input]
    #[arg(value_name = "BOARD|FILE")]
    boards: Vec<PathBuf>,
    /// Algorithms, each perhaps with a heuristic or a partition, and A*'s weight or a beam's width:
    /// bfs,astar:hamming,astar:manhattan:2,ida:patterns=FILE
    #[arg(long, value_name = "M,...", value_delimiter = ',', required = true)]
    methods: Vec<String>,
    /// The order in which the blank's moves are tried [default: ULRD]
    #[arg(long, value_name = "UDLR")]
    order: Option<MoveOrder>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Plot the nodes generated against the optimal length
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl CompareArgs {
    pub fn run(self) -> Result<Exit> {
        if let Some(plot) = self.plot.as_deref() {
            let partitions =
                self.methods.iter().filter_map(|method| Some(Path::new(method.split_once("patterns=")?.1)));
            let inputs = cases::arguments(&self.boards).chain(self.rules.goal_argument()).chain(partitions);
            files::keep_apart(&Vec::from_iter(inputs), &[plot])?;
            files::expect_svg(plot)?;
            files::check_writable(plot)?;
        }
        let mut request = flags::request(&[&self.rules, &self.limits, &self.output])?;
        (request.methods, request.order) = (self.methods.clone(), self.order);
        let session = flags::searching(request)?;
        let (mut comparison, mut printer) = (session.comparison()?, Printer::new(&self.output).or(Layout::Figure));
        let jobs =
            cases::queue(session.request(), cases::sources(session.request(), &self.boards)?, Pictures::default())?;
        printer.each(jobs, |printer, origin, case| {
            let mut printed = Ok(());
            session.compare_on(&mut comparison, case, |trial| {
                if printed.is_ok() {
                    printed = printer.print(origin, &trial, String::new);
                }
            })?;
            Ok(printed?)
        })?;
        if comparison.is_empty() {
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
