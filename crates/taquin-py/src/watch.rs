//! What passes between a search and its Python caller while it runs: progress, warnings, Ctrl-C and exceptions.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde::Serialize;
use taquin::{Event, Interrupt};
use taquin_core::lock;

/// The time between looks at signals, and between reports of progress.
pub const TICK: Duration = Duration::from_millis(100);

/// The fields of Python's `Progress` that the library knows.
#[derive(Default, Serialize)]
struct Snapshot {
    done: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<u64>,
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

/// What the work tells and hears. It holds nothing of Python's, so a thread may keep it past the interpreter's end.
#[derive(Default)]
pub struct News {
    pub interrupt: Interrupt,
    notes: Mutex<Notes>,
}

impl News {
    /// Notes that this many boards of a batch are done.
    pub fn count_boards(&self, done: usize) {
        let snapshot = &mut lock(&self.notes).snapshot;
        snapshot.done = snapshot.done.max(done);
    }

    /// Notes how many boards there will be, where the caller cannot know.
    pub fn expect_boards(&self, total: Option<u64>) {
        lock(&self.notes).snapshot.total = total;
    }

    pub fn note(&self, event: &Event<'_>) {
        let Notes { snapshot: now, warnings } = &mut *lock(&self.notes);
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
        lock(&self.notes).warnings.clone()
    }
}

/// The Python side of a job. The first exception in any of its code stops the search, and is kept for the caller.
pub struct Caller {
    pub news: Arc<News>,
    tick: Option<Py<PyAny>>,
    ticked_at: Mutex<Instant>,
    raised: Mutex<Option<PyErr>>,
}

impl Caller {
    pub fn new(tick: Option<Py<PyAny>>) -> Caller {
        Caller { news: Arc::default(), tick, ticked_at: Mutex::new(Instant::now()), raised: Mutex::default() }
    }

    /// Runs Python code, unless some has raised already.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.news.interrupt.is_triggered() {
            return None;
        }
        Python::attach(|py| {
            let keep = |error| {
                lock(&self.raised).get_or_insert(error);
                self.news.interrupt.trigger();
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
            let snapshot = taquin_wire::to_json(&lock(&self.news.notes).snapshot);
            self.tick.iter().try_for_each(|tick| tick.call1(py, (&snapshot,)).map(drop))
        });
    }

    pub fn raised(&self, py: Python<'_>) -> Option<PyErr> {
        lock(&self.raised).as_ref().map(|error| error.clone_ref(py))
    }
}
