//! What passes between a search and its Python caller while it runs: progress, warnings, Ctrl-C and exceptions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde::Serialize;
use taquin::{Event, Interrupt};

/// The time between looks at signals, and between reports of progress.
pub const TICK: Duration = Duration::from_millis(100);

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

#[derive(Default)]
struct Notes {
    snapshot: Snapshot,
    warnings: Vec<String>,
}

/// What the work has to tell. It holds nothing of Python's, so a thread may keep it past the interpreter's end.
#[derive(Default)]
pub struct News(Mutex<Notes>);

impl News {
    /// Notes that this many boards of a batch are done.
    pub fn count_boards(&self, done: usize) {
        let snapshot = &mut lock(&self.0).snapshot;
        snapshot.done = snapshot.done.max(done);
    }

    pub fn note(&self, event: &Event<'_>) {
        let Notes { snapshot: now, warnings } = &mut *lock(&self.0);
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

    pub fn warnings(&self) -> Vec<String> {
        lock(&self.0).warnings.clone()
    }
}

/// The Python side of a job. The first exception in any of its code stops the search, and is kept for the caller.
pub struct Caller {
    pub interrupt: Interrupt,
    pub news: Arc<News>,
    tick: Option<Py<PyAny>>,
    ticked_at: Mutex<Instant>,
    raised: Mutex<Option<PyErr>>,
}

impl Caller {
    pub fn new(tick: Option<Py<PyAny>>) -> Caller {
        Caller {
            interrupt: Interrupt::new(),
            news: Arc::default(),
            tick,
            ticked_at: Mutex::new(Instant::now()),
            raised: Mutex::default(),
        }
    }

    /// Runs Python code, unless some has raised already.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.interrupt.is_triggered() {
            return None;
        }
        Python::attach(|py| {
            let keep = |error| {
                lock(&self.raised).get_or_insert(error);
                self.interrupt.trigger();
            };
            code(py).map_err(keep).ok()
        })
    }

    /// Runs signal handlers and reports progress, if that is due.
    pub fn attend(&self) {
        {
            let mut ticked_at = lock(&self.ticked_at);
            if ticked_at.elapsed() < TICK {
                return;
            }
            *ticked_at = Instant::now();
        }
        self.call(|py| {
            py.check_signals()?;
            let snapshot = taquin_wire::to_json(&lock(&self.news.0).snapshot);
            self.tick.iter().try_for_each(|tick| tick.call1(py, (&snapshot,)).map(drop))
        });
    }

    pub fn raised(&self, py: Python<'_>) -> Option<PyErr> {
        lock(&self.raised).as_ref().map(|error| error.clone_ref(py))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
