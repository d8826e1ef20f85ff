//! Everything that searches. A job's work runs without the GIL, while its caller hears of signals and progress.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bytemuck::cast_slice;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use taquin::{Board, Culprit, Dialect, Puzzle, SolverBuilder, work};
use taquin_wire::{self as wire, Refusal, RefusalReport, Session};

use crate::boards::{Case, is_same_game};
use crate::callbacks::{Own, Trusted};
use crate::request::Request;
use crate::watch::{Caller, News, TICK};
use crate::{callbacks, errors};

/// How long interrupted work gets to hand in its best so far. After that it winds down alone.
const GRACE: Duration = Duration::from_millis(600);

/// A list's boards are held three times over on their way, as strings with this much on top of their text in all.
const BYTES_PER_STRING: usize = 250;

/// An array's tiles are held in 16 bits twice, and then in up to 32.
const BYTES_PER_TILE: usize = 8;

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
    /// What each checked heuristic has values for.
    checked_on: Vec<Puzzle>,
}

#[pymethods]
impl Job {
    /// `tick` takes the JSON of the progress, `heuristic` a tuple of cells, and `trace` the JSON of an expansion.
    #[new]
    fn new(
        solver: Py<Solver>,
        request: &Request,
        tick: Option<Py<PyAny>>,
        heuristic: Option<Own>,
        named_heuristics: Option<Vec<(String, Own)>>,
        trace: Option<Py<PyAny>>,
    ) -> PyResult<Job> {
        let caller = Arc::new(Caller::new(tick));
        let named = named_heuristics.unwrap_or_default();
        let all_own = || named.iter().map(|(_, own)| own).chain(&heuristic);
        let calls_python = trace.is_some() || all_own().any(Own::calls_python);
        let checked_on = all_own().filter_map(Own::checked_on).collect();
        let mut request = request.0.clone();
        request.own_heuristics = named.into_iter().map(|(name, own)| (name, own.into_heuristic(&caller))).collect();
        let session = Session::new(request).map_err(errors::refused)?;
        let session = session.with_solver(solver.get().solver.clone()).map_options(|mut options| {
            if let Some(own) = heuristic {
                options = options.own_heuristic(own.into_heuristic(&caller));
            }
            if let Some(function) = trace {
                options = options.trace(callbacks::trace(&caller, function));
            }
            let (news, attendant) = (caller.news.clone(), calls_python.then(|| caller.clone()));
            options.interrupt(caller.news.interrupt.clone()).observer(move |event| {
                news.note(event);
                attendant.iter().for_each(|caller| caller.attend());
            })
        });
        Ok(Job { session, solver, caller, calls_python, checked_on })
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
        let case = self.admit(case)?;
        self.run(py, move |session, _| session.call_on(&name, &case))
    }

    /// Makes that call on each board. It gives a report for each, or after an interrupt for the first so many.
    /// A bad option is no board's fault, and raises.
    fn each(&self, py: Python<'_>, name: String, cases: Vec<PyRef<'_, Case>>) -> PyResult<Vec<String>> {
        let cases = self.admit_all(&cases)?;
        self.run(py, move |session, news| {
            let mut reports = Vec::with_capacity(cases.len());
            session.call_each(&name, cases.into_iter().map(|case| (case.entry().line, Ok(case))), |line, outcome| {
                let report = outcome.or_else(|refusal| match refusal.is_about_the_request() {
                    true => Err(refusal),
                    false => Ok(wire::to_json(&RefusalReport { line: Some(line), ..refusal.report(Dialect::Python) })),
                });
                let stop = report.is_err() || news.interrupt.is_triggered();
                reports.push(report);
                news.count_boards(reports.len());
                if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            reports.into_iter().collect()
        })
    }

    fn compare(&self, py: Python<'_>, cases: Vec<PyRef<'_, Case>>) -> PyResult<String> {
        let cases = self.admit_all(&cases)?;
        self.run(py, move |session, _| Ok(taquin_wire::to_json(&session.compare(&cases)?)))
    }

    fn sheet(&self, py: Python<'_>, cases: Vec<PyRef<'_, Case>>) -> PyResult<String> {
        let cases = self.admit_all(&cases)?;
        self.run(py, move |session, _| Ok(session.sheet(&cases)?.svg))
    }

    /// The check's JSON, and the heuristic's values if they may prove an answer.
    fn check_heuristic(&self, py: Python<'_>, function: Py<PyAny>) -> PyResult<(String, Option<Trusted>)> {
        let heuristic = callbacks::heuristic(&self.caller, function);
        let check = self.run_here(py, |session, _| session.check_heuristic(&heuristic))?;
        let puzzle = self.session.request().solved().map_err(errors::refused)?;
        Ok((wire::to_json(&check), check.0.proved.map(|values| Trusted { values, puzzle })))
    }

    /// The request's scrambles, in the written form.
    fn scramble(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let bytes_each = |goal: &Board| BYTES_PER_STRING + 3 * goal.to_string().len();
        self.draw(py, bytes_each, |boards: &mut Vec<String>, board| boards.push(board.to_string()))
    }

    /// The tiles of the request's scrambles, as 16-bit numbers.
    fn scramble_tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let add = |bytes: &mut Vec<u8>, board: &Board| bytes.extend_from_slice(cast_slice(board.tiles()));
        Ok(PyByteArray::new(py, &self.draw(py, |goal| BYTES_PER_TILE * goal.size().area(), add)?))
    }

    fn build_tables(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |session, _| session.build_tables())
    }

    fn search_unit(&self, py: Python<'_>, unit: String) -> PyResult<String> {
        self.run(py, move |session, _| {
            Ok(session.solver().search_unit(&work::Unit::from_json(&unit)?, session.options())?.to_json())
        })
    }
}

impl Job {
    /// Refuses a board for which a checked heuristic has no values. A search would be blind, and its counts mislead.
    fn admit(&self, case: &Case) -> PyResult<wire::Case> {
        let is_other = |known: &&Puzzle| case.0.puzzle().is_ok_and(|puzzle| !is_same_game(known, puzzle));
        let Some(known) = self.checked_on.iter().find(is_other) else { return Ok(case.0.clone()) };
        let advice = "give check_heuristic this board's size, goal and rules";
        Err(errors::input(format!(
            "the heuristic was checked for another puzzle, with the goal {}: {advice}",
            known.goal()
        )))
    }

    fn admit_all(&self, cases: &[PyRef<'_, Case>]) -> PyResult<Vec<wire::Case>> {
        cases.iter().map(|case| self.admit(case)).collect()
    }

    /// Collects the request's scrambles, unless they would not fit in memory.
    fn draw<T: Default + Send + 'static>(
        &self,
        py: Python<'_>,
        bytes_each: fn(&Board) -> usize,
        add: fn(&mut T, &Board),
    ) -> PyResult<T> {
        self.run(py, move |session, news| {
            let (scrambles, mut drawn) = (session.scrambles()?, T::default());
            let room = (session.solver().memory_limit() / bytes_each(scrambles.goal()) as u64).max(1);
            let check_room = |count: u64| {
                let advice = "draw them in parts with different seeds, or raise memory";
                let too_many =
                    || Refusal::other(Culprit::Limit, format!("memory has room for {room} boards: {advice}"));
                if count > room { Err(too_many()) } else { Ok(()) }
            };
            scrambles.most().map(check_room).transpose()?;
            news.expect_boards(scrambles.most());
            for (scramble, done) in scrambles.take_while(|_| !news.interrupt.is_triggered()).zip(1..) {
                check_room(done as u64)?;
                add(&mut drawn, &scramble?.board);
                news.count_boards(done);
            }
            Ok(drawn)
        })
    }

    /// Does the work on a thread of its own, which never calls Python and so may outlive the interpreter.
    pub fn run<T: Send + 'static>(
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
                let is_stopping = self.caller.news.interrupt.is_triggered();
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
