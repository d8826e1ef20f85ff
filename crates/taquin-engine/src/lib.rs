//! The engine of taquin: everything that searches. It reads no text and draws nothing.
//!
//! *Finders* shorten the solution, *provers* raise the bound, and an answer is optimal when the two meet. Each module
//! uses only those above it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | [`limits`] | a job's limits, and what its observer hears |
//! | [`tables`] | pattern databases of each kind, with one way to price, build and cache them |
//! | [`search`] | heuristics, provers and finders, which all report to one context |
//! | [`proof`] | proofs in pieces: work units, checkpoints and their formats |
//! | [`solver`] | options, the planner that shares out the time, runs and batches |
//!
//! Programs use the crate `taquin`, which has the names that are promised. Any other may change in any release.

pub mod limits;
pub mod proof;
pub mod search;
pub mod solver;
pub mod tables;

#[cfg(feature = "training")]
pub use search::finders::training;
