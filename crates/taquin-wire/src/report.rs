//! An answer in JSON.

use std::time::Duration;

use serde::Serialize;
use taquin::text::{Notation, write_moves};
use taquin::{Algorithm, Answer, Counts, FoundBy, Iteration, Puzzle, Status, StopReason};

/// An [`Answer`], as every front end shows it. Fields that do not apply are left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// `optimal` or `bounded`.
    pub status: &'static str,
    /// The start, in the written form.
    pub board: String,
    /// The goal, in the written form.
    pub goal: String,
    /// The solution, in [`Notation::Tiles`].
    pub moves: String,
    /// Its number of single-tile moves.
    pub length: usize,
    /// What was minimised.
    pub cost: u64,
    /// What no solution's cost can beat.
    pub lower_bound: u64,
    /// What the search took.
    #[serde(flatten)]
    pub work: Work,
    /// With a named algorithm, the moves to the deepest node that joined the frontier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_depth: Option<u64>,
    /// With a named algorithm, the b for which 1 + b + … + b^`length` is `generated`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branching_factor: Option<f64>,
    /// The rounds of a named algorithm that deepens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub iterations: Vec<Iteration>,
    /// The named algorithm if it found the solution, and else what did. The automatic search goes unnamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_by: Option<&'static str>,
}

impl Report {
    /// The report of an answer to this puzzle.
    pub fn new(puzzle: &Puzzle, answer: &Answer) -> Report {
        Report {
            status: answer.status.name(),
            board: puzzle.start().to_string(),
            goal: puzzle.goal().to_string(),
            moves: write_moves(puzzle.start(), answer.solution.moves(), Notation::Tiles),
            length: answer.solution.length(),
            cost: answer.solution.cost(),
            lower_bound: answer.lower_bound,
            work: Work::new(answer.counts, answer.elapsed, stopped_by(answer.status)),
            max_depth: answer.max_depth,
            branching_factor: answer.branching_factor,
            iterations: answer.iterations.clone(),
            found_by: (answer.found_by != FoundBy::Search(Algorithm::Auto)).then(|| answer.found_by.name()),
        }
    }
}

pub(crate) fn stopped_by(status: Status) -> Option<StopReason> {
    if let Status::Bounded(reason) = status { Some(reason) } else { None }
}

/// What a search took, and what ended it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Work {
    /// Nodes made.
    pub generated: u64,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// The largest frontier, for searches that keep one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_frontier: Option<u64>,
    /// The time taken.
    pub seconds: f64,
    /// What ended a search that has no proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<&'static str>,
}

impl Work {
    pub(crate) fn new(counts: Counts, elapsed: Duration, stopped_by: Option<StopReason>) -> Work {
        let Counts { generated, expanded, max_frontier, .. } = counts;
        let seconds = elapsed.as_micros() as f64 / 1e6;
        Work { generated, expanded, max_frontier, seconds, stopped_by: stopped_by.map(StopReason::name) }
    }
}
