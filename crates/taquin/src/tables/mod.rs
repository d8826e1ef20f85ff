//! Pattern tables: how they are indexed, built, kept in memory and stored.

mod cache;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod format;
pub(crate) mod one_bit;
mod store;
pub(crate) mod valued;

pub(crate) use cache::{Keep, Tables};
#[cfg(not(target_family = "wasm"))]
pub use disk::{DiskStore, StoredTable, write_atomically};
pub use store::Store;
