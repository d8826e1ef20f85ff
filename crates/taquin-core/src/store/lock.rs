//! The lock that lets one process build a table while the others that need it wait.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

/// How often a builder touches its lock file, to show that it is running.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// A builder that has been silent for this long is suspended, as by Ctrl-Z, and nobody waits for it.
const SILENT_AFTER: Duration = Duration::from_secs(3);

/// The right to build one table. The system releases the lock of a process that dies.
pub(super) struct BuildLock {
    path: PathBuf,
    /// The thread that holds the locked file, and ends when the sender is dropped.
    keeper: Option<(Sender<()>, JoinHandle<()>)>,
}

impl BuildLock {
    /// Takes the lock, or gives `None` while a running builder has it. An error means that there is no use in waiting.
    pub fn try_take(path: PathBuf) -> io::Result<Option<BuildLock>> {
        let file = File::options().create(true).truncate(false).write(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => {
                let silence = file.metadata()?.modified()?.elapsed().unwrap_or_else(|ahead| ahead.duration());
                return if silence < SILENT_AFTER { Ok(None) } else { Err(io::ErrorKind::TimedOut.into()) };
            }
        }
        let mut lock = BuildLock { path, keeper: None };
        let (sender, released) = mpsc::channel();
        file.set_modified(SystemTime::now())?;
        let beat = move || {
            while released.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                // If this fails, another process builds the same table, which costs only time.
                let _ = file.set_modified(SystemTime::now());
            }
            // Closing is not enough if a forked child has the file open too.
            let _ = file.unlock();
        };
        lock.keeper = Some((sender, thread::Builder::new().spawn(beat)?));
        Ok(Some(lock))
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        // At worst, a race with the next builder has one table built twice.
        let _ = fs::remove_file(&self.path);
        if let Some((sender, keeper)) = self.keeper.take() {
            drop(sender);
            let _ = keeper.join();
        }
    }
}

#[test]
fn one_builder_has_the_lock_until_it_ends_or_falls_silent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lock");
    let first = BuildLock::try_take(path.clone()).unwrap();
    assert!(first.is_some() && !matches!(BuildLock::try_take(path.clone()), Ok(Some(_))));
    drop(first);
    assert!(!path.exists());

    let suspended = File::create(&path).unwrap();
    suspended.lock().unwrap();
    suspended.set_modified(SystemTime::now() - 2 * SILENT_AFTER).unwrap();
    assert!(BuildLock::try_take(path.clone()).is_err());
    drop(suspended);
    assert!(BuildLock::try_take(path).unwrap().is_some());
}
