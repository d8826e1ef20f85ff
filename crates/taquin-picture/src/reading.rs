use serde::{Serialize, Serializer};
use taquin_model::{Board, Cell};

use crate::Corners;

/// The board in a picture, and what a person should check.
///
/// Its JSON has the same fields: `{"board": "1 2/3 0", "corners": [[x, y], …], "unsure": [[row, column], …],
/// "solvable": true, "method": "numbers", "warnings": []}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The likeliest board.
    #[serde(serialize_with = "as_text")]
    pub board: Board,
    /// Where it is in the picture.
    pub corners: Corners,
    /// The cells that a person should check, in reading order.
    #[serde(serialize_with = "as_pairs")]
    pub unsure: Vec<Cell>,
    /// Whether the board can reach the goal. If not, `unsure` has the two cells most likely to be mixed up.
    pub solvable: bool,
    /// How the tiles were told apart.
    pub method: Method,
    /// Sentences to show with the board, such as that it cannot be solved.
    pub warnings: Vec<String>,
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
