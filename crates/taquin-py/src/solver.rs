//! Everything that searches.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use taquin::text::Report;
use taquin::tools::{Coach, Scrambler};
use taquin::{DiskStore, Heuristic, Puzzle, SolverBuilder, work};

use crate::job::Job;
use crate::proof::Proof;
use crate::setup::Entry;
use crate::store::TurnTakingStore;
use crate::{errors, json};

/// Threads, memory, and the tables that are loaded.
#[pyclass(frozen, module = "taquin._native")]
pub struct Solver(taquin::Solver);

#[pymethods]
impl Solver {
    /// With `take_turns`, it waits for a table that another such process is building.
    #[new]
    fn new(threads: Option<usize>, memory: Option<u64>, take_turns: bool) -> Solver {
        let mut builder = SolverBuilder::for_this_machine();
        if let Some(count) = threads {
            builder = builder.threads(count);
        }
        if let Some(bytes) = memory {
            builder = builder.memory(bytes);
        }
        if let Some(store) = DiskStore::for_this_user().filter(|_| take_turns) {
            builder = builder.store(TurnTakingStore(store));
        }
        Solver(builder.build())
    }

    fn solve(&self, py: Python<'_>, job: &mut Job, entry: &Entry) -> PyResult<String> {
        self.run(py, job, entry, |solver, puzzle, options| {
            Ok(Report::solved(puzzle, &solver.solve(puzzle, options)?).to_json())
        })
    }

    fn solve_all(&self, py: Python<'_>, job: &mut Job, entry: &Entry, most: usize) -> PyResult<String> {
        self.run(py, job, entry, move |solver, puzzle, options| {
            Ok(Coach::new(solver, puzzle).all_solutions(most, options)?.report(puzzle).to_json())
        })
    }

    /// A report for each board, or after an interrupt for the first so many.
    fn solve_many(&self, py: Python<'_>, job: &mut Job, entries: Vec<PyRef<'_, Entry>>) -> PyResult<Vec<String>> {
        let puzzles: Vec<Puzzle> = entries.iter().map(|entry| entry.puzzle()).collect::<PyResult<_>>()?;
        let (solver, news, interrupt) = (self.0.clone(), job.news.clone(), job.interrupt.clone());
        job.run(py, move |options| {
            let mut reports = Vec::with_capacity(puzzles.len());
            solver.solve_batch(
                puzzles.iter().map(|puzzle| (puzzle, Some(puzzle.clone()))),
                options,
                |puzzle, found| {
                    let report =
                        found.expect("each job has a puzzle").map(|found| Report::solved(puzzle, &found).to_json());
                    let stop = report.is_err() || interrupt.is_triggered();
                    reports.push(report);
                    news.count_board();
                    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
            reports.into_iter().collect::<Result<_, _>>().map_err(errors::solving)
        })
    }

    fn hint(&self, py: Python<'_>, job: &mut Job, entry: &Entry) -> PyResult<String> {
        self.run(py, job, entry, |solver, puzzle, options| {
            Ok(json(&Coach::new(solver, puzzle).hint(puzzle.start(), options)?))
        })
    }

    fn estimate(&self, py: Python<'_>, job: &mut Job, entry: &Entry, heuristic: &str) -> PyResult<u64> {
        match heuristic.parse().map_err(errors::input)? {
            Heuristic::Patterns => self
                .run(py, job, entry, |solver, puzzle, options| solver.estimate(puzzle, Heuristic::Patterns, options)),
            // These take less time than a thread takes to start.
            quick => self.0.estimate(&entry.puzzle()?, quick, &taquin::Options::new()).map_err(errors::solving),
        }
    }

    fn scramble(
        &self,
        py: Python<'_>,
        job: &mut Job,
        entry: &Entry,
        count: usize,
        seed: u64,
        distance: Option<u64>,
    ) -> PyResult<Vec<String>> {
        let mut scrambler = Scrambler::new(&entry.puzzle()?, seed);
        let (solver, news, interrupt) = (self.0.clone(), job.news.clone(), job.interrupt.clone());
        job.run(py, move |options| {
            let draw = |_| {
                let board = match distance {
                    Some(distance) => scrambler.at_distance(&solver, distance, options).map_err(errors::scrambling)?,
                    None => scrambler.board(),
                };
                news.count_board();
                Ok(board.to_string())
            };
            (0..count).take_while(|_| !interrupt.is_triggered()).map(draw).collect()
        })
    }

    fn build_tables(&self, py: Python<'_>, job: &mut Job, entry: &Entry) -> PyResult<()> {
        self.run(py, job, entry, taquin::Solver::build_tables)
    }

    /// Solves until the job's limit, from its checkpoint if it has one, and gives what is left as a proof.
    fn begin_proof(&self, py: Python<'_>, job: &mut Job, entry: &Entry) -> PyResult<Proof> {
        // Before the run, which would write a checkpoint for a puzzle that cannot be split.
        work::Proof::new(&entry.puzzle()?).map_err(errors::input)?;
        self.run(py, job, entry, |solver, puzzle, options| {
            let mut run = solver.start(puzzle, options)?;
            while run.advance() {}
            Ok(Proof::new(puzzle.clone(), run.proof()?))
        })
    }

    fn search_unit(&self, py: Python<'_>, job: &mut Job, unit: String) -> PyResult<String> {
        let solver = self.0.clone();
        job.run(py, move |options| {
            let result = work::Unit::from_json(&unit).and_then(|unit| solver.search_unit(&unit, options));
            Ok(result.map_err(errors::solving)?.to_json())
        })
    }
}

impl Solver {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: &mut Job,
        entry: &Entry,
        work: impl FnOnce(&taquin::Solver, &Puzzle, &taquin::Options) -> Result<T, taquin::SolveError> + Send + 'static,
    ) -> PyResult<T> {
        let (solver, puzzle) = (self.0.clone(), entry.puzzle()?);
        job.run(py, move |options| work(&solver, &puzzle, options).map_err(errors::solving))
    }
}
