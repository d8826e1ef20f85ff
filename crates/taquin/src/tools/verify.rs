use serde::Serialize;

use crate::puzzle::Puzzle;
use crate::text::{MoveError, Notation, read_moves};

/// Whether some moves solve a puzzle. It serialises as the command's JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether all the moves are legal and end on the goal.
    pub solved: bool,
    /// The number of single-tile moves, if all are legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// What they cost, if they solve the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The first illegal move, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
    /// Why they do not solve it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// Plays written moves from the puzzle's start. It fails only if the text cannot be read as moves.
pub fn verify(puzzle: &Puzzle, moves: &str, notation: Notation) -> Result<Verification, MoveError> {
    let unsolved = Verification::default();
    match read_moves(puzzle.start(), moves, notation) {
        Ok(moves) => {
            let length = Some(moves.len());
            Ok(match puzzle.replay(moves) {
                Ok(solution) => Verification { solved: true, length, cost: Some(solution.cost()), ..unsolved },
                Err(error) => Verification { length, message: Some(error.to_string()), ..unsolved },
            })
        }
        Err(error @ MoveError::Illegal { number, .. }) => {
            Ok(Verification { illegal_move: Some(number), message: Some(error.to_string()), ..unsolved })
        }
        Err(error) => Err(error),
    }
}
