//! A fast optimal solver for sliding-tile puzzles.
#![warn(missing_docs)]

mod puzzle;
mod runtime;
mod search;
mod solver;
mod tables;
pub mod text;
pub mod tools;

pub use puzzle::{
    Board, Cell, Direction, Goal, IllegalMove, Metric, Move, Puzzle, PuzzleError, ReplayError, Size, Solution, Tile,
};
pub use runtime::{Clock, Event, Interrupt, Progress, StopReason, ThreadPool};
pub use search::{Algorithm, Counts, Heuristic};
pub use solver::{Answer, Options, Run, SolveError, Solver, SolverBuilder, Status, work};
pub use tables::Store;
#[cfg(not(target_family = "wasm"))]
pub use tables::{DiskStore, StoredTable, write_atomically};
