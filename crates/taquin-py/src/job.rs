//! One call's work: it runs on a thread of its own, while the caller's thread stays free for signals and progress.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use serde::Serialize;
use taquin::{Event, Interrupt, Options};

use crate::{errors, json};

const TICK: Duration = Duration::from_millis(100);

/// How long interrupted work gets to hand in its best so far. After that it winds down alone.
const GRACE: Duration = Duration::from_millis(600);

/// The fields of Python's `Progress` that the library knows.
#[derive(Default, Serialize)]
struct Snapshot {
    done: usize,
    table: Option<String>,
    share: Option<f64>,
    lower_bound: Option<u64>,
    best_cost: Option<u64>,
    generated: u64,
}

/// What the work has to tell the caller's thread.
#[derive(Clone, Default)]
pub struct News(Arc<Mutex<(Snapshot, Vec<String>)>>);

impl News {
    fn lock(&self) -> MutexGuard<'_, (Snapshot, Vec<String>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that one more board of a batch is done.
    pub fn count_board(&self) {
        self.lock().0.done += 1;
    }

    fn note(&self, event: &Event<'_>) {
        let (now, warnings) = &mut *self.lock();
        match *event {
            Event::Building { table, share, .. } => (now.table, now.share) = (Some(table.to_owned()), Some(share)),
            Event::Searching(progress) => {
                (now.table, now.share, now.generated) = (None, progress.iteration_share, progress.generated);
                (now.lower_bound, now.best_cost) = (Some(progress.lower_bound), progress.best_cost);
            }
            Event::Warning(warning) => warnings.push(warning.to_owned()),
            _ => {}
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    optimal: bool,
    algorithm: String,
    heuristic: Option<String>,
    weight: Option<f64>,
    checkpoint: Option<PathBuf>,
}

impl Settings {
    fn options(self) -> PyResult<Options> {
        let mut options = Options::new().algorithm(self.algorithm.parse().map_err(errors::input)?);
        if self.optimal {
            options = options.optimal();
        }
        if let Some(seconds) = self.time_limit {
            options = options.time_limit(Duration::try_from_secs_f64(seconds).map_err(errors::input)?);
        }
        if let Some(nodes) = self.node_limit {
            options = options.node_limit(nodes);
        }
        if let Some(name) = self.heuristic {
            options = options.heuristic(name.parse().map_err(errors::input)?);
        }
        if let Some(weight) = self.weight {
            options = options.weight(weight);
        }
        if let Some(path) = self.checkpoint {
            options = options.checkpoint(path);
        }
        Ok(options)
    }
}

/// The options of one call, and what came to light during it.
#[pyclass(module = "taquin._native")]
pub struct Job {
    options: Options,
    pub interrupt: Interrupt,
    pub news: News,
    tick: Option<Py<PyAny>>,
    /// What a signal handler or `tick` raised. The work was then cut short, and Python must raise this.
    #[pyo3(get)]
    raised: Option<Py<PyBaseException>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(settings: Settings, tick: Option<Py<PyAny>>) -> PyResult<Job> {
        let (interrupt, news) = (Interrupt::new(), News::default());
        let listener = news.clone();
        let options = settings.options()?.interrupt(interrupt.clone()).observer(move |event| listener.note(event));
        Ok(Job { options, interrupt, news, tick, raised: None })
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.news.lock().1.clone()
    }
}

impl Job {
    /// Does the work without the GIL. The work never calls Python, so it may outlive the interpreter.
    pub fn run<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        let options = self.options.clone();
        let thread = std::thread::Builder::new().spawn(move || drop(sender.send(work(&options))))?;
        let mut wait = |time: Duration| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time))
        };
        loop {
            match wait(TICK) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(thread.join().expect_err("only a panic drops the sender unused"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(error) = self.attend(py) {
                self.interrupt.trigger();
                self.raised = Some(error.clone_ref(py).into_value(py));
                return wait(GRACE).ok().and_then(Result::ok).ok_or(error);
            }
        }
    }

    fn attend(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(tick) = &self.tick {
            let snapshot = json(&self.news.lock().0);
            tick.call1(py, (snapshot,))?;
        }
        Ok(())
    }
}
