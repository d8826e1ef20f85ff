//! Standard output for answers, and standard error for messages and the progress line.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use taquin::{Event, Progress};

use super::{human, signals};

/// Quicker jobs show no progress at all.
const PATIENCE: Duration = Duration::from_millis(300);

/// After Ctrl-C, a long output still gets this many bytes: enough for the steps of a small board's best answer so far.
const BYTES_AFTER_SIGNAL: usize = 64 << 10;

static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
static LINE: Mutex<ProgressLine> = Mutex::new(ProgressLine { busy_since: None, bar: None });

struct ProgressLine {
    busy_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

/// Writes text to standard output at once.
pub fn print(text: &str) -> io::Result<()> {
    let _line = cleared_line();
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}

/// Writes text that may take long, piece by piece. Ctrl-C cuts it short.
pub fn print_long(pieces: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut late_bytes = 0;
    for piece in pieces {
        late_bytes += if signals::was_received() { piece.len() } else { 0 };
        if late_bytes > BYTES_AFTER_SIGNAL {
            warn("interrupted, so the rest of this output is left out");
            break;
        }
        print(&piece)?;
    }
    Ok(())
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let _line = cleared_line();
    let mut output = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, value)?;
    output.write_all(b"\n")?;
    output.flush()
}

pub fn complain(message: impl Display) {
    let _line = cleared_line();
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(format!("taquin: {message}\n").as_bytes());
}

pub fn warn(message: impl Display) {
    complain(format_args!("warning: {message}"));
}

pub fn clear_progress() {
    drop(cleared_line());
}

/// The observer of every search.
pub fn observe(event: &Event<'_>) {
    match event {
        Event::Warning(message) => warn_once(message),
        Event::Building { table, share, .. } => show(|| format!("building table {table}: {:.0}%", 100.0 * share)),
        Event::Searching(progress) => show(|| describe(progress)),
        _ => {}
    }
}

/// Every board of a batch may raise the same warning.
fn warn_once(message: &str) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned()) {
        warn(message);
    }
}

fn cleared_line() -> MutexGuard<'static, ProgressLine> {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    line.busy_since = None;
    if let Some(bar) = line.bar.take() {
        bar.finish_and_clear();
    }
    line
}

fn show(message: impl FnOnce() -> String) {
    if !*ON_TERMINAL {
        return;
    }
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if line.busy_since.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
        let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        line.bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style())).set_message(message());
    }
}

fn describe(progress: &Progress) -> String {
    let rate = progress.generated as f64 / progress.elapsed.as_secs_f64().max(1e-3);
    let mut parts = vec![human::duration(progress.elapsed), format!("bound {}", progress.lower_bound)];
    parts.extend(progress.best_cost.map(|cost| format!("best {cost}")));
    parts.push(format!("{:.1} M nodes/s", rate / 1e6));
    parts.extend(progress.iteration_share.map(|share| format!("iteration {:.0}%", 100.0 * share)));
    parts.extend(progress.iteration_time_left.map(|left| format!("about {} left", human::duration(left))));
    parts.join(", ")
}
