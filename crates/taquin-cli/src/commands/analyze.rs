use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::{Notation, write_moves};
use taquin::tools::Analysis;
use taquin::{Metric, Move};
use taquin_wire::{Case, Review};

use crate::flags::{Batch, InStages, ToolFlags};
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::printer::{Printer, Shown};
use crate::shell::stages::StageMeans;

/// A board of up to this many cells fits on a line under each loss, so that the player can set it up and try again.
const MAX_SHOWN_CELLS: usize = 36;

#[derive(Args)]
pub struct AnalyzeArgs {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    /// The moves that were played, in any notation; a file; or -; for several boards, a line each [default: each
    /// record's own]
    moves: Option<OsString>,
    /// List every mistake, and not only the five costliest losses
    #[arg(long, conflicts_with = "stages")]
    all: bool,
    #[command(flatten)]
    stages: InStages,
    #[command(flatten)]
    flags: ToolFlags,
}

impl AnalyzeArgs {
    pub fn run(self) -> Result<Exit> {
        self.flags.output.reporting(|| {
            let Batch { session, jobs } = self.flags.batch(&self.board, self.moves.as_deref(), &[&self.stages])?;
            let (mut printer, mut means) = (Printer::new(&self.flags.output), Means::default());
            let mut stage_means = StageMeans::default();
            printer.each(jobs, |printer, origin, case| {
                if session.request().stages.is_some() {
                    let reply = session.splits(case)?;
                    stage_means.add(&reply.value);
                    return Ok(printer.answer(origin, case, &reply)?);
                }
                let reply = session.analyze(case)?;
                means.add(&reply.value);
                printer.answer(origin, case, &reply)?;
                if self.all && !reply.value.analysis.mistakes.is_empty() {
                    let lines = reply.value.mistakes().map(|mistake| format!("  {}\n", mistake.text));
                    printer.add(["Every mistake:\n".to_owned()].into_iter().chain(lines))?;
                }
                Ok(())
            })?;
            printer.add(means.text().or(stage_means.text()))?;
            Ok(printer.exit())
        })
    }
}

impl Shown for Review {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let analysis = &self.analysis;
        let mut played = human::size_on(case, analysis.length, analysis.cost);
        if self.metric == Metric::Single && has_one_blank(self) {
            played += &format!(" ({} multi-tile)", count(Metric::Multi, &self.moves));
        }
        let best = human::size_on(case, analysis.best.length(), analysis.best.cost());
        let mut text = human::field("Board", &analysis.board)
            + &human::field("Played", played + if analysis.solved { "" } else { ", not reaching the goal" })
            + &human::field("Best", format_args!("{best}, {}", human::strength(analysis.status, analysis.lower_bound)))
            + &human::field("Lost", verdict(analysis));
        for loss in self.losses() {
            text += &format!("  {}\n", loss.text);
            if analysis.board.size().area() <= MAX_SHOWN_CELLS {
                text += &format!("    from {}\n", loss.board);
            }
        }
        let shown: u64 = analysis.losses.iter().map(|loss| loss.lost).sum();
        if let Some(rest) = lost(analysis).checked_sub(shown).filter(|&rest| rest > 0 && shown > 0) {
            text += &format!("  and {rest} elsewhere (see --all)\n");
        }
        if !analysis.best.moves().is_empty() && analysis.best.moves() != self.moves {
            text += &human::field("Instead", write_moves(&analysis.board, analysis.best.moves(), notation));
        }
        text
    }
}

fn lost(analysis: &Analysis) -> u64 {
    match analysis.solved {
        true => analysis.cost - analysis.best.cost(),
        false => analysis.mistakes.iter().map(|mistake| mistake.lost).sum(),
    }
}

/// How much was lost, and how sure that is.
fn verdict(analysis: &Analysis) -> String {
    let lost = lost(analysis);
    match (lost, analysis.complete) {
        (0, true) if analysis.mistakes.is_empty() => "nothing".to_owned(),
        (_, true) => format!("{lost}, in {}", human::counted(analysis.mistakes.len(), "mistake")),
        (_, false) => format!("{lost}, judged by the best solutions found within the limits"),
    }
}

/// With several blanks, tiles do not slide in lines.
fn has_one_blank(review: &Review) -> bool {
    review.analysis.board.blanks().count() == 1
}

fn count(metric: Metric, moves: &[Move]) -> usize {
    metric.steps(moves).count()
}

/// The lengths of a batch's finished solves, in the single-tile and the multi-tile metric.
#[derive(Default)]
struct Means {
    solves: usize,
    unfinished: usize,
    played: [Mean; 2],
    /// A best solution counts only in the metric that it is best in.
    best: [Mean; 2],
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: usize,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: usize) {
        self.sum += value;
        self.count += 1;
    }
}

impl Means {
    fn add(&mut self, review: &Review) {
        if !review.analysis.solved {
            self.unfinished += 1;
            return;
        }
        self.solves += 1;
        for (column, metric) in [Metric::Single, Metric::Multi].into_iter().enumerate() {
            if metric == Metric::Single || has_one_blank(review) {
                self.played[column].add(count(metric, &review.moves));
            }
            if metric == review.metric {
                self.best[column].add(count(metric, review.analysis.best.moves()));
            }
        }
    }

    /// The end of a batch's text. One solve needs none.
    fn text(&self) -> Option<String> {
        let line = |label: &str, means: [Mean; 2]| {
            let known = means.into_iter().zip(["single-tile", "multi-tile"]).filter(|(mean, _)| mean.count > 0);
            let write = |(mean, unit): (Mean, &str)| format!("{:.1} {unit}", mean.sum as f64 / mean.count as f64);
            human::field(label, Vec::from_iter(known.map(write)).join(", ") + " moves")
        };
        let left_out =
            if self.unfinished > 0 { format!(", leaving out {} unfinished", self.unfinished) } else { String::new() };
        let title = format!("\nMeans of {}{left_out}\n", human::counted(self.solves, "solve"));
        (self.solves > 0 && self.solves + self.unfinished > 1)
            .then(|| title + &line("Played", self.played) + &line("Best", self.best))
    }
}
