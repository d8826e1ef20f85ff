//! The coordinator's account of a proof.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use taquin::text::{Notation, read_moves};
use taquin::work::{self, Checkpoint};
use taquin::{Metric, Solution, StopReason};
use taquin_wire::{Report, to_json};

use crate::boards::Case;
use crate::errors;
use crate::job::Job;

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
    proof: work::Proof,
    /// Held from before it is read until `close`, so that no other run writes in between.
    checkpoint: Option<Checkpoint>,
}

#[pymethods]
impl Proof {
    /// Solves until the job's limit, from the checkpoint if there is one, and keeps account of what is left.
    #[new]
    fn new(py: Python<'_>, job: &Job, case: &Case, checkpoint: Option<PathBuf>) -> PyResult<Proof> {
        let puzzle = case.0.puzzle().map_err(errors::refused)?.clone();
        job.run(py, move |session, _| {
            let mut proof = work::Proof::new(&puzzle)?;
            let checkpoint = checkpoint.map(Checkpoint::open).transpose()?;
            if let Some(checkpoint) = &checkpoint {
                proof = checkpoint.load(&puzzle)?.unwrap_or(proof);
            }
            let mut run = session.solver().start(&puzzle, &session.options().clone().resume(proof))?;
            while run.advance() {}
            let proof = run.proof()?;
            if let Some(checkpoint) = &checkpoint {
                checkpoint.save(&proof)?;
            }
            Ok(Proof { proof, checkpoint })
        })
    }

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
        let moves = read_moves(self.proof.puzzle().start(), moves, Notation::Tiles, Metric::Single);
        self.proof.offer(moves.map_err(errors::refused)?).map_err(errors::refused)
    }

    /// The best answer so far. If it has no proof, that is for lack of time unless `interrupted`.
    fn report(&self, seconds: f64, interrupted: bool) -> String {
        let reason = if interrupted { StopReason::Interrupt } else { StopReason::Time };
        to_json(&Report::new(self.proof.puzzle(), &self.proof.answer(reason, Duration::from_secs_f64(seconds))))
    }

    /// Replaces the checkpoint, if there is one.
    fn save(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.checkpoint.iter().try_for_each(|file| file.save(&self.proof))).map_err(errors::refused)
    }

    /// Lets other runs have the checkpoint. A traceback may keep this object for much longer.
    fn close(&mut self) {
        self.checkpoint = None;
    }
}
