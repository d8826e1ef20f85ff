//! Solves, hints and reviews in stages, for people to read.

use taquin::text::{Notation, write_grid, write_moves};
use taquin::tools::{Leg, Split};
use taquin::{Puzzle, Size};
use taquin_wire::{Case, HintInStage, Hinted, StageReview};

use super::human;
use super::printer::Shown;

/// Each stage of a solution: its name, its moves, and the board after it.
pub fn legs(puzzle: &Puzzle, legs: &[Leg], notation: Notation) -> impl Iterator<Item = String> {
    legs.iter().zip(1..).map(move |(leg, number)| {
        let title = format!("\nStage {number}, {}", leg.stage.name);
        if leg.moves.is_empty() {
            return format!("{title}: done already\n");
        }
        let size = human::size_of_solution(puzzle, leg.moves.len(), leg.cost);
        let strength = if leg.is_optimal { "optimal" } else { "not proved optimal" };
        let mut board = leg.board.clone();
        for &step in &leg.moves {
            board.slide(step).expect("a solution was replayed");
        }
        let moves = write_moves(&leg.board, &leg.moves, notation);
        format!("{title}: {size}, {strength}\n{moves}\n{}", write_grid(&board))
    })
}

impl Shown for HintInStage {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let (hint, count) = (&self.hint.hint, self.plan.stages().len());
        let text = Hinted(hint.clone()).text(case, notation);
        let Some(stage) = self.stage() else { return text };
        text + &human::field("Stage", format_args!("{} ({} of {count})", stage.name, self.hint.done + 1))
            + &human::field("Moves", write_moves(&hint.board, hint.solution.moves(), notation))
            + &human::field("Advice", &stage.advice)
    }
}

impl Shown for StageReview {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let review = &self.splits;
        let unfinished = if review.solved { "" } else { ", not reaching the goal" };
        let row = |split: &Split| {
            let best = &split.best;
            let lost = split.cost as i64 - best.cost as i64;
            let note = match lost {
                _ if !split.is_done => "unfinished".to_owned(),
                ..0 => "placed tiles were moved".to_owned(),
                0 => String::new(),
                1.. => format!("better: {}", write_moves(&best.board, &best.moves, notation)),
            };
            let at_most = if best.is_optimal { "" } else { "≤" };
            let lost = if split.is_done { lost.to_string() } else { "-".to_owned() };
            let figures = [split.cost.to_string(), format!("{at_most}{}", best.cost), lost];
            Row { stage: best.stage.name.clone(), figures, note }
        };
        human::field("Board", case.board())
            + &human::field("Played", human::size_on(case, review.length, review.cost) + unfinished)
            + &table(review.splits.iter().map(row).collect())
    }
}

/// What a batch of solves took for each stage that they finished.
#[derive(Default)]
pub struct StageMeans {
    solves: usize,
    /// In the order in which they were first seen.
    stages: Vec<StageTotal>,
}

struct StageTotal {
    size: Size,
    name: String,
    count: u64,
    played: u64,
    best: u64,
}

impl StageTotal {
    /// The means of what was played, of the best, and of the loss.
    fn means(&self) -> [f64; 3] {
        let [played, best] = [self.played, self.best].map(|total| total as f64 / self.count as f64);
        [played, best, played - best]
    }
}

impl StageMeans {
    pub fn add(&mut self, review: &StageReview) {
        self.solves += 1;
        let size = review.plan.puzzle().size();
        for split in review.splits.splits.iter().filter(|split| split.is_done) {
            let name = &split.best.stage.name;
            let known = self.stages.iter().position(|total| total.size == size && total.name == *name);
            let place = known.unwrap_or_else(|| {
                self.stages.push(StageTotal { size, name: name.clone(), count: 0, played: 0, best: 0 });
                self.stages.len() - 1
            });
            let total = &mut self.stages[place];
            total.count += 1;
            total.played += split.cost;
            total.best += split.best.cost;
        }
    }

    /// The end of a batch's text. One solve needs none.
    pub fn text(&self) -> Option<String> {
        let first = self.stages.first().filter(|_| self.solves > 1)?;
        let has_one_size = self.stages.iter().all(|total| total.size == first.size);
        let worst = self.stages.iter().map(|total| total.means()[2]).fold(0.0, f64::max);
        let row = |total: &StageTotal| {
            let stage = if has_one_size { total.name.clone() } else { format!("{} {}", total.size, total.name) };
            let is_worst = worst > 0.0 && total.means()[2] == worst;
            let note = if is_worst { "the most to gain" } else { "" };
            Row { stage, figures: total.means().map(|mean| format!("{mean:.1}")), note: note.to_owned() }
        };
        let title = format!("\nMeans of {}\n", human::counted(self.solves, "solve"));
        Some(title + &table(self.stages.iter().map(row).collect()))
    }
}

/// A stage with what was played, the best, and the loss.
struct Row {
    stage: String,
    figures: [String; 3],
    note: String,
}

fn table(mut rows: Vec<Row>) -> String {
    let figures = ["Played", "Best", "Lost"].map(str::to_owned);
    rows.insert(0, Row { stage: "Stage".to_owned(), figures, note: String::new() });
    let width = rows.iter().map(|row| row.stage.len()).max().unwrap_or(0);
    let line = |Row { stage, figures: [played, best, lost], note }: Row| {
        format!("{stage:width$} {played:>7} {best:>7} {lost:>7}  {note}").trim_end().to_owned() + "\n"
    };
    rows.into_iter().map(line).collect()
}
