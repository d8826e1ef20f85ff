//! Writing users' files without ever losing what they held.

mod atomic;
mod lock;
mod place;

pub use atomic::{AtomicFile, write_atomically};
pub use lock::FileLock;
pub(crate) use lock::remove_abandoned;
pub use place::destination;

/// The start of the name of every file that is there only while some work goes on. Its maker holds a lock on it, so
/// one that is not locked was left by a process that was killed.
pub(crate) const PARTIAL_PREFIX: &str = ".taquin-partial-";
