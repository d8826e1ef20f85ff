use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use taquin_model::Board;

/// A node whose children a textbook search is about to make. It serialises as one line of the command's trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Expansion {
    /// The node's board.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// The cost from the root; for `bfs` and `iddfs`, the moves.
    #[serde(serialize_with = "as_number")]
    pub g: f64,
    /// The heuristic's value, or 0 for a search without one.
    #[serde(serialize_with = "as_number")]
    pub h: f64,
    /// g + h, with the weight on h if there is one; for `greedy`, h.
    #[serde(serialize_with = "as_number")]
    pub f: f64,
    /// The moves from the root.
    pub depth: u64,
    /// How many other nodes wait. In a deepening search, they are this node's ancestors.
    pub frontier: u64,
}

/// One round of a deepening search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Iteration {
    /// The limit on g + h, or for `iddfs` on the depth. Only a heuristic of your own can make it a fraction.
    #[serde(serialize_with = "as_number")]
    pub bound: f64,
    /// The nodes that it made, the root included.
    pub generated: u64,
}

/// Hears of each expansion.
#[derive(Clone)]
pub(crate) struct Tracer(pub Arc<dyn Fn(&Expansion) + Send + Sync>);

impl Tracer {
    pub fn call(&self, expansion: &Expansion) {
        (self.0)(expansion);
    }
}

impl fmt::Debug for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracer").finish_non_exhaustive()
    }
}

fn as_text<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(board)
}

fn as_number<S: Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Number(value).serialize(serializer)
}

/// If it is whole, it serialises without a decimal point.
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 { serializer.serialize_u64(whole) } else { serializer.serialize_f64(self.0) }
    }
}
