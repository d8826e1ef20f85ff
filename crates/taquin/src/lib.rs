//! A fast optimal solver for sliding-tile puzzles: the 8-, 15- and 24-puzzle and any rectangle, with any goal, tile
//! costs, walls or several blanks.
//!
//! Every [`Answer`] is a replayed solution and a proved lower bound, and it is optimal when the two meet.
//!
//! ```
//! use taquin::text::{Notation, Setup, write_moves};
//! use taquin::{Options, Solver, Status};
//!
//! let puzzle = Setup::new().parse("4 1 3/7 2 6/0 5 8").expect("a solvable board");
//! let answer = Solver::new().solve(&puzzle, &Options::new())?;
//!
//! assert_eq!(answer.status, Status::Optimal);
//! assert_eq!(write_moves(puzzle.start(), answer.solution.moves(), Notation::default()), "DDLUUL");
//! # Ok::<(), taquin::SolveError>(())
//! ```
//!
//! - A [`Puzzle`] is a [`Board`], a [`Goal`] that it can reach, and the rules. [`text`] reads and writes them.
//! - A [`Solver`] keeps the tables that it builds, so use one for many puzzles. [`Solver::new`] has one thread and no
//!   disk cache; with the feature `host`, `SolverBuilder::for_this_machine` has what the `taquin` command has.
//! - [`Options`] set the limits and the method. [`Solver::start`] gives a search that you run turn by turn.
//! - [`tools`] has scrambles, hints, analysis and pictures, and [`work`] splits a proof between machines.
//!
//! The library never prints or exits. Its [`Clock`], [`ThreadPool`] and table [`Store`] can all be replaced.
#![warn(missing_docs)]

pub mod tools;

pub use taquin_core::store::{BuildTurn, Store};
#[cfg(not(target_family = "wasm"))]
pub use taquin_core::store::{DiskStore, StoredTable};
pub use taquin_core::{Clock, Culprit, Dialect, Fault, Interrupt, StopReason, ThreadPool, Verdict};
pub use taquin_engine::limits::{Event, Progress};
pub use taquin_engine::search::{
    Algorithm, Counts, Expansion, FoundBy, Heuristic, HeuristicError, Iteration, MoveOrder, OwnHeuristic, Partition,
    PartitionError, SearchTree,
};
pub use taquin_engine::solver::{Answer, OptionError, Options, Run, SolveError, Solver, SolverBuilder, Status};
pub use taquin_model::{
    Advice, Board, Cell, Content, Direction, Goal, IllegalMove, Metric, Move, Obstacle, Puzzle, PuzzleError, Remedy,
    ReplayError, Size, Solution, Tile, TileCount,
};
#[doc(inline)]
pub use taquin_text as text;

/// Proofs in pieces, for checkpoints and clusters.
///
/// A [`Proof`](work::Proof) keeps account of one iteration at a time, and deals it out as independent [`Unit`](work::Unit)s. Any solver can
/// [search](crate::Solver::search_unit) a unit, and hands back what a limit left undone. The bound rises only when
/// every subtree is accounted for, so a unit that is lost delays the proof and never falsifies it.
///
/// ```
/// use taquin::work::Proof;
/// use taquin::{Board, Goal, Options, Puzzle, Size, Solver};
///
/// let board = Board::new(Size::new(3, 3)?, vec![7, 8, 0, 6, 5, 4, 1, 2, 3])?;
/// let mut proof = Proof::new(&Puzzle::new(board, &Goal::Standard)?)?;
/// let solver = Solver::new();
/// while !proof.is_complete() {
///     for unit in proof.take_units(4) {
///         proof.merge(&solver.search_unit(&unit, &Options::new().node_limit(100))?)?;
///     }
/// }
/// assert_eq!(proof.lower_bound(), 26);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod work {
    #[cfg(not(target_family = "wasm"))]
    pub use taquin_engine::proof::Checkpoint;
    pub use taquin_engine::proof::{CheckpointError, Damage, FormatError, Proof, Unit, UnitResult, WorkError};
}
