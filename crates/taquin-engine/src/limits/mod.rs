//! The limits of one job, and what its observer hears while it runs.

mod budget;
mod event;

pub use budget::Budget;
pub use event::{Event, Observer, Progress};
