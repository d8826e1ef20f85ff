//! The solver as a WebAssembly module. Requests, replies and refusals are the JSON text of `taquin_wire`, and
//! `web/package` gives them types.

mod engine;
mod host;
mod refusal;
mod search;

pub use engine::Engine;
pub use search::Search;
