//! The table cache for the worker processes of one machine, which all come to need a table at the same moment.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use taquin::{DiskStore, Store};

/// No table takes this long, so its builder must be stuck.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
const POLL: Duration = Duration::from_millis(20);

thread_local! {
    /// The right to build the table that this thread last missed. A job's thread ends with the job, which gives up
    /// the turn of a build that was stopped; the system does the same for a process that dies.
    static TURN: RefCell<Option<Turn>> = const { RefCell::new(None) };
}

struct Turn {
    path: PathBuf,
    _lock: File,
}

impl Drop for Turn {
    fn drop(&mut self) {
        // At worst, a race with the next builder has one table built twice.
        let _ = fs::remove_file(&self.path);
    }
}

/// A store in which the first process to miss a table builds it, and the others wait to load it.
pub struct TurnTakingStore(pub DiskStore);

impl TurnTakingStore {
    /// Waits until the table is there, or until it is this thread's to build.
    fn await_turn(&self, name: &str) -> io::Result<Option<Turn>> {
        let (path, started) = (self.0.folder().join(format!(".{name}.lock")), Instant::now());
        while !self.0.contains(name) && started.elapsed() < LONGEST_WAIT {
            fs::create_dir_all(self.0.folder())?;
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            match file.try_lock() {
                Ok(()) => return Ok(Some(Turn { path, _lock: file }).filter(|_| !self.0.contains(name))),
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(None)
    }
}

impl Store for TurnTakingStore {
    fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        // No thread waits while it holds a turn, so there is no deadlock. Without locks, each process just builds.
        TURN.take();
        TURN.set(self.await_turn(name).unwrap_or(None));
        self.0.open(name)
    }

    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        let _turn = TURN.take();
        self.0.save(name, parts)
    }
}
