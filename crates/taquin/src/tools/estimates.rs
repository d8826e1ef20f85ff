//! The values that a check saw a heuristic give. They can be trusted where the function cannot: it may give others
//! tomorrow, or for tiles that a partial goal does not name.

use std::collections::HashMap;

use taquin_engine::search::OwnHeuristic;
use taquin_engine::solver::Solver;
use taquin_model::{Board, Content, Puzzle, Tile};

use super::allowance::MemoryShare;
use super::steps::fingerprint;

/// An entry of a hash table that may be less than half full.
const BYTES_PER_BOARD: usize = 2 * size_of::<(u128, f64)>();

/// The values may take one part in this many of the solver's memory. The check's own search needs the rest.
const MEMORY_PARTS: usize = 2;

pub(super) struct Estimates {
    stand_ins: Vec<Tile>,
    values: HashMap<u128, f64>,
    memory: MemoryShare,
}

impl Estimates {
    pub fn new(solver: &Solver, puzzle: &Puzzle) -> Estimates {
        Estimates {
            stand_ins: stand_ins(puzzle),
            values: HashMap::new(),
            memory: MemoryShare::new(solver, MEMORY_PARTS),
        }
    }

    /// Keeps a board's estimate, but never one above its true distance. With no room for it, all are given up.
    pub fn with(mut self, board: &Board, estimate: f64, distance: u64) -> Option<Estimates> {
        self.memory.add(BYTES_PER_BOARD).ok()?;
        self.values.insert(self.key(board), estimate.min(distance as f64));
        Some(self)
    }

    /// A heuristic that searches of this puzzle's goal and rules trust.
    pub fn into_heuristic(self, puzzle: &Puzzle) -> OwnHeuristic {
        OwnHeuristic::new(move |board| self.value(board)).admissible_for(puzzle)
    }

    /// A board that was not kept cannot reach the goal, so any value is a bound.
    fn value(&self, board: &Board) -> f64 {
        self.values.get(&self.key(board)).copied().unwrap_or(0.0)
    }

    /// Boards that share a key are equally far from the goal.
    fn key(&self, board: &Board) -> u128 {
        fingerprint(board.contents().map(|cell| match cell {
            Content::Tile(tile) => Content::Tile(self.stand_ins.get(usize::from(tile)).copied().unwrap_or(tile)),
            other => other,
        }))
    }
}

/// For each tile, the one that stands for it. Tiles which the goal does not name are alike if they cost the same.
fn stand_ins(puzzle: &Puzzle) -> Vec<Tile> {
    let (named, mut first_by_cost) = (puzzle.goal().census(), HashMap::new());
    let stand_in = |tile: Tile| match named.get(usize::from(tile)) {
        None | Some(0) if tile > 0 => *first_by_cost.entry(puzzle.cost_of(tile)).or_insert(tile),
        _ => tile,
    };
    let last = puzzle.start().contents().filter_map(|cell| cell.number()).max().unwrap_or(0);
    (0..=last).map(stand_in).collect()
}
