//! The bottom layer of taquin: what every other layer needs from its surroundings. It knows nothing of puzzles.
//!
//! | Part | Job |
//! |---|---|
//! | `runtime` | the clock, threads, the one account of memory, and the reasons to stop |
//! | [`files`] | replacing a file whole or not at all, and keeping other processes off it |
//! | [`store`] | where tables are kept between runs, and the format that guards each one |
//! | `host` | the only questions about this machine, asked only when a front end calls them |
//! | [`Fault`] | what every error of a layer above can tell a front end |
//!
//! Programs use the crate `taquin`, which has the names that are promised. Any other may change in any release.

mod dialect;
mod fault;
#[cfg(not(target_family = "wasm"))]
pub mod files;
#[cfg(feature = "host")]
pub mod host;
mod runtime;
pub mod store;

use std::borrow::Cow;

pub use dialect::Dialect;
pub use fault::{Culprit, Fault, Verdict};
pub use runtime::*;

/// A file's text. It is UTF-8, unless a byte-order mark says that it is UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
