use serde::{Serialize, Serializer};
use taquin_model::{Board, Cell};

use crate::Corners;

/// The first board in a picture, and what a person should check.
///
/// Its JSON has the same fields, with boards as text and cells as `[row, column]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The likeliest board.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// The goal that was asked for, laid out. If another tile than the last is missing, the blank has that tile's place.
    #[serde(serialize_with = "as_text")]
    pub goal: Board,
    /// Where the board is in the picture.
    pub corners: Corners,
    /// The cells that a person should check, in reading order.
    #[serde(serialize_with = "as_pairs")]
    pub unsure: Vec<Cell>,
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// How the tiles were told apart.
    pub method: Method,
    /// The picture's other numbered boards, in reading order. The first is often the goal.
    pub others: Vec<OtherBoard>,
    /// Sentences to show with the board, such as that it cannot be solved.
    pub warnings: Vec<String>,
}

/// A board that follows the first in its picture. To have it checked, read the picture again with its corners.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OtherBoard {
    /// The likeliest board.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// Where it is in the picture.
    pub corners: Corners,
}

/// How the tiles of a [`Reading`] were told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// By the numbers that they bear.
    Numbers,
    /// By matching them to the finished picture.
    Finished,
    /// By how their edges fit together.
    Edges,
}

fn as_text<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(board)
}

fn as_pairs<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|cell| [cell.row(), cell.column()]))
}
