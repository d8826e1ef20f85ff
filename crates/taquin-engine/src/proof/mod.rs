//! Proofs in pieces: units, checkpoints and their formats. Programs know it as `taquin::work`.

#[cfg(not(target_family = "wasm"))]
mod checkpoint;
mod error;
mod format;
mod state;
#[cfg(test)]
mod tests;
mod unit;

#[cfg(not(target_family = "wasm"))]
pub use checkpoint::Checkpoint;
pub use error::{CheckpointError, Damage, FormatError, WorkError};
pub use state::Proof;
pub use unit::{Unit, UnitResult};
