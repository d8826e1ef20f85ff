//! Tables between runs: the trait, the files of a folder, and the format that guards each table.

#[cfg(not(target_family = "wasm"))]
mod disk;
pub mod format;
#[cfg(not(target_family = "wasm"))]
mod lock;

use std::any::Any;
use std::io::{self, Read};
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub use disk::{DiskStore, StoredTable};

use crate::StopReason;

/// How often a process that waits for another's table asks again.
const TURN_POLL: Duration = Duration::from_millis(10);

/// Where tables are kept between runs. Names are made of ASCII letters, digits and hyphens.
///
/// A store need not be reliable: a checksum shows damage, and what is damaged or lost is rebuilt. But it is trusted.
/// Someone who changes a table and its checksum together can cause a wrong "optimal", so share a store only with those
/// whom you trust.
pub trait Store: Send + Sync {
    /// Whether something is stored under this name.
    fn contains(&self, name: &str) -> bool;

    /// Reads what is stored under this name.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Stores the parts, joined, in place of anything that had this name.
    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()>;

    /// The right to build this table, or `None` while another process is building it for this store. The solver then asks
    /// again until its limits, and looks for the table once it has the turn. By default nobody waits.
    fn try_turn(&self, name: &str) -> Option<BuildTurn> {
        let _ = name;
        Some(BuildTurn::default())
    }
}

/// The right to build a table for a [`Store`]. It is dropped when the table is saved or given up.
#[derive(Debug, Default)]
pub struct BuildTurn {
    _lock: Option<Box<dyn Any + Send>>,
}

impl BuildTurn {
    /// A turn that keeps `lock` for as long as it lasts.
    pub fn holding(lock: impl Any + Send) -> BuildTurn {
        BuildTurn { _lock: Some(Box::new(lock)) }
    }

    /// Waits until no other process is building this table, or until `keep_limits` fails.
    #[doc(hidden)]
    pub fn wait(
        store: &dyn Store,
        name: &str,
        keep_limits: impl Fn() -> Result<(), StopReason>,
    ) -> Result<BuildTurn, StopReason> {
        loop {
            if let Some(turn) = store.try_turn(name) {
                return Ok(turn);
            }
            keep_limits()?;
            std::thread::sleep(TURN_POLL);
        }
    }
}
