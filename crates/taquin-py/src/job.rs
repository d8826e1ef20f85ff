//! Everything that searches. A job's work runs without the GIL, while its caller hears of signals and progress.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bytemuck::cast_slice;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use taquin::tools::{self, HeuristicCheck, Labels};
use taquin::{Board, SolverBuilder, Verdict, work};
use taquin_wire::{self as wire, Refusal, Session};

use crate::batch::Batch;
use crate::boards::Case;
use crate::proof::Proof;
use crate::request::Request;
use crate::watch::{Caller, News, TICK};
use crate::{callbacks, errors};

/// How long interrupted work gets to hand in its best so far. After that it winds down alone.
const GRACE: Duration = Duration::from_millis(600);

/// Threads, memory, and the tables that are loaded.
#[pyclass(frozen, module = "taquin._native")]
pub struct Solver {
    solver: taquin::Solver,
    /// Each piece of work holds a clone for as long as it may hold one of the solver's locks.
    users: Arc<()>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(request: &Request) -> Solver {
        Solver { solver: request.0.resources(SolverBuilder::for_this_machine()).build(), users: Arc::default() }
    }

    #[getter]
    fn memory(&self) -> u64 {
        self.solver.memory_limit()
    }

    #[getter]
    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.users) > 1
    }
}

/// The options of one call, and what came to light during it.
#[pyclass(frozen, module = "taquin._native")]
pub struct Job {
    session: Session,
    solver: Py<Solver>,
    caller: Arc<Caller>,
    /// Whether the search itself calls the caller's functions.
    calls_python: bool,
}

#[pymethods]
impl Job {
    /// `tick` takes the JSON of the progress, `heuristic` a tuple of cells, and `trace` the JSON of an expansion.
    #[new]
    fn new(
        solver: Py<Solver>,
        request: &Request,
        tick: Option<Py<PyAny>>,
        heuristic: Option<Py<PyAny>>,
        trace: Option<Py<PyAny>>,
    ) -> PyResult<Job> {
        let caller = Arc::new(Caller::new(tick));
        let calls_python = heuristic.is_some() || trace.is_some();
        let session = Session::new(request.0.clone()).map_err(errors::refused)?;
        let session = session.with_solver(solver.get().solver.clone()).map_options(|mut options| {
            if let Some(function) = heuristic {
                options = options.own_heuristic(callbacks::heuristic(&caller, function));
            }
            if let Some(function) = trace {
                options = options.trace(callbacks::trace(&caller, function));
            }
            let (news, attendant) = (caller.news.clone(), calls_python.then(|| caller.clone()));
            options.interrupt(caller.interrupt.clone()).observer(move |event| {
                news.note(event);
                attendant.iter().for_each(|caller| caller.attend());
            })
        });
        Ok(Job { session, solver, caller, calls_python })
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.caller.news.warnings()
    }

    /// What a signal handler or a callback raised. The work was then cut short, and Python must raise this.
    #[getter]
    fn raised(&self, py: Python<'_>) -> Option<Py<PyBaseException>> {
        self.caller.raised(py).map(|error| error.into_value(py))
    }

    /// Makes the session's call of this name.
    fn call(&self, py: Python<'_>, name: String, case: &Case) -> PyResult<String> {
        let case = case.0.clone();
        self.run(py, move |session, _| session.call_on(&name, &case))
    }

    /// A report for each board, or after an interrupt for the first so many. A bad option raises.
    fn solve_many(&self, py: Python<'_>, cases: Vec<PyRef<'_, Case>>) -> PyResult<Vec<String>> {
        let cases: Vec<wire::Case> = cases.iter().map(|case| case.0.clone()).collect();
        let interrupt = self.caller.interrupt.clone();
        self.run(py, move |session, news| {
            let mut reports = Vec::with_capacity(cases.len());
            session.solve_each(cases.into_iter().map(|case| ((), Ok(case))), |(), outcome| {
                let report = outcome.map(|reply| reply.to_json()).or_else(|refusal| match refusal.verdict() {
                    Verdict::Error => Err(refusal),
                    _ => Ok(errors::report(&refusal)),
                });
                let stop = report.is_err() || interrupt.is_triggered();
                reports.push(report);
                news.count_boards(reports.len());
                if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            reports.into_iter().collect()
        })
    }

    fn compare(&self, py: Python<'_>, cases: Vec<PyRef<'_, Case>>) -> PyResult<String> {
        let cases: Vec<wire::Case> = cases.iter().map(|case| case.0.clone()).collect();
        self.run(py, move |session, _| Ok(taquin_wire::to_json(&session.compare(&cases)?)))
    }

    fn check_heuristic(&self, py: Python<'_>, function: Py<PyAny>, sample: Option<&str>) -> PyResult<String> {
        let sample = sample.map(wire::values::positive).transpose();
        let sample = sample.map_err(|expected| errors::input(format_args!("sample: {expected}")))?;
        let heuristic = callbacks::heuristic(&self.caller, function);
        self.run_here(py, |session, _| {
            let (puzzle, seed) = (session.request().solved()?, session.request().seed.unwrap_or(0));
            let sample = sample.map_or(HeuristicCheck::DEFAULT_SAMPLE, usize::from);
            let check = tools::check_heuristic(session.solver(), &puzzle, &heuristic, sample, seed, session.options());
            Ok(taquin_wire::to_json(&wire::CheckedHeuristic(check?)))
        })
    }

    /// The bytes of the three arrays, unless no board is solvable. It takes the batch's tiles.
    fn label<'py>(&self, py: Python<'py>, batch: &mut Batch) -> PyResult<Option<[Bound<'py, PyByteArray>; 3]>> {
        let (Some(puzzle), tiles) = (batch.puzzle.take(), std::mem::take(&mut batch.tiles)) else { return Ok(None) };
        let Labels { distance, best, proved, .. } = self.run(py, move |session, news| {
            let labels =
                tools::label(session.solver(), &puzzle, &tiles, session.options(), |done| news.count_boards(done));
            Ok(labels?)
        })?;
        let arrays = [cast_slice(&distance), cast_slice(best.as_flattened()), cast_slice(&proved)];
        Ok(Some(arrays.map(|bytes| PyByteArray::new(py, bytes))))
    }

    /// The request's scrambles, in the written form.
    fn scramble(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.draw(py, |boards: &mut Vec<String>, board| boards.push(board.to_string()))
    }

    /// The tiles of the request's scrambles, as 16-bit numbers.
    fn scramble_tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let add = |bytes: &mut Vec<u8>, board: &Board| bytes.extend_from_slice(cast_slice(board.tiles()));
        Ok(PyByteArray::new(py, &self.draw(py, add)?))
    }

    fn build_tables(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |session, _| Ok(session.solver().build_tables(&session.request().solved()?, session.options())?))
    }

    /// Solves until the job's limit, from its checkpoint if it has one, and gives what is left as a proof.
    fn begin_proof(&self, py: Python<'_>, case: &Case) -> PyResult<Proof> {
        let case = case.0.clone();
        // Before the run, which would write a checkpoint for a puzzle that cannot be split.
        work::Proof::new(case.puzzle().map_err(errors::refused)?).map_err(errors::input)?;
        self.run(py, move |session, _| {
            let mut run = session.start(&case)?;
            while run.advance() {}
            Ok(Proof::new(case.puzzle()?.clone(), run.proof()?))
        })
    }

    fn search_unit(&self, py: Python<'_>, unit: String) -> PyResult<String> {
        self.run(py, move |session, _| {
            Ok(session.solver().search_unit(&work::Unit::from_json(&unit)?, session.options())?.to_json())
        })
    }
}

impl Job {
    fn draw<T: Default + Send + 'static>(&self, py: Python<'_>, add: fn(&mut T, &Board)) -> PyResult<T> {
        let interrupt = self.caller.interrupt.clone();
        self.run(py, move |session, news| {
            let mut drawn = T::default();
            for (scramble, done) in session.scrambles()?.take_while(|_| !interrupt.is_triggered()).zip(1..) {
                add(&mut drawn, &scramble?.board);
                news.count_boards(done);
            }
            Ok(drawn)
        })
    }

    /// Does the work on a thread of its own, which never calls Python and so may outlive the interpreter.
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Session, &News) -> Result<T, Refusal> + Send + 'static,
    ) -> PyResult<T> {
        if self.calls_python {
            return self.run_here(py, work);
        }
        let (session, news, user) = (self.session.clone(), self.caller.news.clone(), self.solver.get().users.clone());
        let (sender, receiver) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            let _user = user;
            let _ = sender.send(work(&{ session }, &news));
        })?;
        let outcome = py.detach(move || {
            loop {
                let is_stopping = self.caller.interrupt.is_triggered();
                match receiver.recv_timeout(if is_stopping { GRACE } else { TICK }) {
                    Err(RecvTimeoutError::Timeout) if is_stopping => return None,
                    Err(RecvTimeoutError::Timeout) => self.caller.attend(),
                    ended => {
                        // A fork that follows must find no thread of ours that is still on its way out.
                        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                        return ended.ok();
                    }
                }
            }
        });
        self.settle(py, outcome)
    }

    /// Does work that calls Python on the caller's thread. Its callbacks attend to signals and progress.
    fn run_here<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Session, &News) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let _user = self.solver.get().users.clone();
        self.settle(py, Some(py.detach(|| work(&self.session, &self.caller.news))))
    }

    /// Gives the work's result even after an exception, so that Python can keep the best so far.
    fn settle<T>(&self, py: Python<'_>, outcome: Option<Result<T, Refusal>>) -> PyResult<T> {
        match (outcome, self.caller.raised(py)) {
            (Some(Ok(result)), _) => Ok(result),
            (_, Some(error)) => Err(error),
            (Some(Err(refusal)), None) => Err(errors::refused(refusal)),
            (None, None) => unreachable!("only an exception leaves work unfinished"),
        }
    }
}
