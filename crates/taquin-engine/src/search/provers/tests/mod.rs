//! Every combination of rules and algorithm, against a plain Dijkstra.

mod algorithms;
mod deepening;
mod estimates;
mod oracle;
mod tiers;

use crate::search::Heuristic;
use crate::solver::Solver;

const HEURISTICS: [Heuristic; 4] =
    [Heuristic::Hamming, Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns];

fn solver() -> Solver {
    Solver::builder().threads(1).build()
}
