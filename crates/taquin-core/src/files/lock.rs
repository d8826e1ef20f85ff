//! Files that are locked for as long as they are needed. The system releases the locks of a process that dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::PARTIAL_PREFIX;
use super::place::{destination, folder_of};

/// A process that tidies a folder locks an abandoned file for an instant, so a lock is tried a few times.
const TRIES: usize = 5;
const BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// The sole right to a file that is replaced again and again. The lock is on a file beside it, which goes with this.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    path: PathBuf,
}

impl FileLock {
    /// Takes the right to `target`, or gives `None` while someone else has it.
    pub fn beside(target: &Path) -> io::Result<Option<FileLock>> {
        let target = destination(target)?;
        // A hash, since the target's own name may be as long as a name can be.
        let name = xxh3_64(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = folder_of(&target).join(format!("{PARTIAL_PREFIX}{name:016x}.lock"));
        for _ in 0..TRIES {
            let file = File::options().create(true).truncate(false).write(true).open(&path)?;
            if claim(&file, &path) {
                return Ok(Some(FileLock { file, path }));
            }
            std::thread::sleep(BETWEEN_TRIES);
        }
        Ok(None)
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough if a forked child has the file open too.
        let _ = self.file.unlock();
    }
}

/// Makes a new file and locks it. If a process that tidies the folder got in between, the name counts as taken.
pub(super) fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    if claim(&file, path) { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
}

/// Locks an open file, and makes sure that it still has its name. Where a file system has no locks, all go ahead.
fn claim(file: &File, path: &Path) -> bool {
    match file.try_lock() {
        Ok(()) => is_at(file, path),
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => true,
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| named == open))
}

/// Deletes the folder's partial files that nobody holds, and counts them. Failing to is no reason to give up a write.
pub(crate) fn remove_abandoned(folder: &Path) -> usize {
    let is_partial = |entry: &fs::DirEntry| {
        let has_prefix = entry.file_name().as_encoded_bytes().starts_with(PARTIAL_PREFIX.as_bytes());
        has_prefix && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    let remove = |path: &PathBuf| {
        let file = File::options().write(true).open(path);
        file.is_ok_and(|file| file.try_lock().is_ok() && is_at(&file, path) && fs::remove_file(path).is_ok())
    };
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_partial)
        .map(|entry| entry.path())
        .filter(remove)
        .count()
}

#[test]
fn one_holder_has_a_file_at_a_time_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let take = |name: &str| FileLock::beside(&folder.path().join(name)).unwrap();
    let first = take("proof");
    assert_eq!(remove_abandoned(folder.path()), 0);
    assert!(first.is_some() && take("proof").is_none() && take("other").is_some());
    drop(first);
    assert!(take("proof").is_some() && fs::read_dir(folder.path()).unwrap().count() == 0);
}
