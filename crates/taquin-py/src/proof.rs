//! The coordinator's account of a proof.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use taquin::text::{Notation, read_moves};
use taquin::{Puzzle, Solution, StopReason, work};
use taquin_core::files::write_atomically;
use taquin_wire::{Report, to_json};

use crate::errors;

/// A piece of one iteration.
#[pyclass(frozen, module = "taquin._native")]
pub struct Unit(work::Unit);

#[pymethods]
impl Unit {
    fn to_json(&self) -> String {
        self.0.to_json()
    }
}

/// The best solution, the lower bound, and what is left of the iteration at that bound.
#[pyclass(module = "taquin._native")]
pub struct Proof {
    puzzle: Puzzle,
    proof: work::Proof,
}

impl Proof {
    pub fn new(puzzle: Puzzle, proof: work::Proof) -> Proof {
        Proof { puzzle, proof }
    }
}

#[pymethods]
impl Proof {
    #[getter]
    fn lower_bound(&self) -> u64 {
        self.proof.lower_bound()
    }

    #[getter]
    fn best_cost(&self) -> Option<u64> {
        self.proof.best().map(Solution::cost)
    }

    #[getter]
    fn is_complete(&self) -> bool {
        self.proof.is_complete()
    }

    fn take_units(&mut self, count: usize) -> Vec<Unit> {
        self.proof.take_units(count).into_iter().map(Unit).collect()
    }

    fn release(&mut self, unit: &Unit) {
        self.proof.release(&unit.0);
    }

    fn merge(&mut self, result: &str) -> PyResult<()> {
        work::UnitResult::from_json(result).and_then(|result| self.proof.merge(&result)).map_err(errors::refused)
    }

    fn offer(&mut self, moves: &str) -> PyResult<()> {
        let moves =
            read_moves(self.puzzle.start(), moves, Notation::Tiles, self.puzzle.metric()).map_err(errors::input)?;
        self.proof.offer(moves).map_err(errors::refused)
    }

    /// The best answer so far. If it has no proof, that is for lack of time unless `interrupted`.
    fn report(&self, seconds: f64, interrupted: bool) -> String {
        let reason = if interrupted { StopReason::Interrupt } else { StopReason::Time };
        to_json(&Report::new(&self.puzzle, &self.proof.answer(reason, Duration::from_secs_f64(seconds))))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| write_atomically(&path, &[self.proof.to_json().as_bytes(), b"\n"]))?)
    }
}
