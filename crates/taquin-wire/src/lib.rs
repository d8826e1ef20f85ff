//! What the command, Python and JavaScript exchange with the library: one request, and every JSON shape.
//!
//! A front end fills a [`Request`], from flags or from JSON. A [`Session`] carries it out on a [`Case`], which is a board
//! that was read. The outcome is a [`Reply`] or a [`Refusal`], and each gives the command's JSON. So an option
//! is added in `request.rs`, a tool in `Session::call_on`, and either behaves alike in every front end.
//!
//! ```
//! use taquin::Dialect;
//! use taquin_wire::{Request, Session};
//!
//! let request = Request::from_json(r#"{"board": "1 2 3/4 5 6/0 7 8", "timeLimit": 5}"#, Dialect::JavaScript)?;
//! let answer = Session::new(request)?.call("solve")?;
//! assert!(answer.contains(r#""moves":"LL""#));
//! # Ok::<(), taquin_wire::Refusal>(())
//! ```
//!
//! The JSON is promised to users. This crate's Rust names are not, and may change in any release.

mod batch;
mod case;
mod checking;
mod coaching;
mod comparing;
mod error;
mod json;
mod partition;
mod playing;
mod refusal;
mod replies;
mod report;
mod request;
mod scrambles;
mod session;
mod stages;
#[cfg(test)]
mod tests;
pub mod values;

pub use batch::{Tagged, lines_of_moves, with_moves};
pub use case::Case;
pub use checking::CheckedHeuristic;
pub use coaching::{Hinted, LossReport, Review};
pub use comparing::{Compared, Trial};
pub use partition::read_partition;
pub use playing::{Applied, Checked, Drawing};
pub use refusal::{Refusal, RefusalReport, Suggestion};
pub use replies::{BestSoFar, Description, ProgressReport, Reply, Solved, TreePictures};
pub use report::{Report, Work};
pub use request::{Given, Request};
pub use scrambles::{ScrambleReport, Scrambles};
pub use session::Session;
pub use stages::{HintInStage, StageList, StageReview};

/// One JSON object on one line.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("replies are plain data")
}
