use std::str::FromStr;

use crate::puzzle::{PuzzleError, Tile};

/// How to search. Any choice but `Auto` runs that textbook algorithm alone, so that its node counts are its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whatever suits the puzzle and the limits.
    #[default]
    Auto,
    /// Breadth-first search.
    BreadthFirst,
    /// Dijkstra's uniform-cost search.
    Dijkstra,
    /// A*, weighted if a weight is given.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
    /// Greedy best-first search.
    Greedy,
}

/// Reads `auto`, `bfs`, `dijkstra`, `astar`, `ida` or `greedy`.
impl FromStr for Algorithm {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Algorithm, PuzzleError> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Algorithm::Auto),
            "bfs" => Ok(Algorithm::BreadthFirst),
            "dijkstra" => Ok(Algorithm::Dijkstra),
            "astar" | "a*" => Ok(Algorithm::AStar),
            "ida" | "ida*" => Ok(Algorithm::IdaStar),
            "greedy" => Ok(Algorithm::Greedy),
            _ => Err(PuzzleError::unknown_name("known algorithm", name, "auto, bfs, dijkstra, astar, ida or greedy")),
        }
    }
}

/// An estimate of the cost to the goal that is never too high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are out of place.
    Hamming,
    /// The steps from each tile to its place.
    Manhattan,
    /// Manhattan distance, plus the detours of tiles that must pass each other in a row or column.
    LinearConflict,
    /// Additive pattern tables.
    Patterns,
}

/// Reads `hamming`, `manhattan`, `linear-conflict` or `patterns`.
impl FromStr for Heuristic {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Heuristic, PuzzleError> {
        match name.to_ascii_lowercase().replace('_', "-").as_str() {
            "hamming" => Ok(Heuristic::Hamming),
            "manhattan" => Ok(Heuristic::Manhattan),
            "linear-conflict" => Ok(Heuristic::LinearConflict),
            "patterns" => Ok(Heuristic::Patterns),
            _ => Err(PuzzleError::unknown_name("heuristic", name, "hamming, manhattan, linear-conflict or patterns")),
        }
    }
}

/// What the user has chosen of the method. The default leaves everything to the planner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strategy {
    pub algorithm: Algorithm,
    pub heuristic: Option<Heuristic>,
    /// The factor on A*'s heuristic: finite and at least 1.
    pub weight: Option<f64>,
    /// The user's own patterns. Each of the goal's tiles is in exactly one.
    pub patterns: Option<Vec<Vec<Tile>>>,
}
