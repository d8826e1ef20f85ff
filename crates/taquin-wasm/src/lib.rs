//! The solver as a WebAssembly module. Requests, replies and refusals are the JSON text of `taquin_wire`, and
//! `web/package` gives them types.

mod engine;
mod files;
mod host;
mod refusal;
mod scrambles;
mod search;
mod sharing;

pub use engine::Engine;
pub use search::Search;
