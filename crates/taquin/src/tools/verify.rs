//! Playing written moves, forwards or backwards.

use taquin_model::{Board, Metric, Puzzle};
use taquin_text::{MoveError, Notation, read_legal_moves, read_moves, read_moves_backwards};

use super::steps::{after, play, undoing};

/// Whether some moves solve a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether all the moves are legal and end on the goal.
    pub solved: bool,
    /// The number of single-tile moves, if all are legal.
    pub length: Option<usize>,
    /// What they cost, if they solve the puzzle.
    pub cost: Option<u64>,
    /// The first illegal move, from 1.
    pub illegal_move: Option<usize>,
    /// Why they do not solve it.
    pub message: Option<String>,
    /// The board after the legal moves. [`verify`] always gives it.
    pub final_board: Option<Board>,
}

/// Plays written moves from the puzzle's start. It fails only if the text cannot be read as moves.
///
/// ```
/// use taquin::text::{Notation, Setup};
///
/// let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8")?;
/// assert!(taquin::tools::verify(&puzzle, "L2", Notation::Tiles)?.solved);
/// assert_eq!(taquin::tools::verify(&puzzle, "LU", Notation::Tiles)?.illegal_move, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(puzzle: &Puzzle, moves: &str, notation: Notation) -> Result<Verification, MoveError> {
    let (moves, error) = read_legal_moves(puzzle.start(), moves, notation, puzzle.metric());
    let unsolved = Verification { final_board: Some(after(puzzle.start(), &moves)), ..Verification::default() };
    let length = Some(moves.len());
    match error {
        None => Ok(match puzzle.replay(moves) {
            Ok(solution) => Verification { solved: true, length, cost: Some(solution.cost()), ..unsolved },
            Err(error) => Verification { length, message: Some(error.to_string()), ..unsolved },
        }),
        Some(error @ MoveError::Illegal { number, .. }) => {
            Ok(Verification { illegal_move: Some(number), message: Some(error.to_string()), ..unsolved })
        }
        Some(error) => Err(error),
    }
}

/// The board after written moves. Under [`Metric::Multi`] a number or a cell may name the far tile of a slide.
///
/// ```
/// use taquin::text::Notation;
/// use taquin::tools::{apply, undo};
/// use taquin::{Board, Metric};
///
/// let start: Board = "1 2 3/4 5 6/7 8 0".parse()?;
/// let end = apply(&start, "R2D", Notation::Tiles, Metric::Single)?;
/// assert_eq!(end.to_string(), "1 2 3/0 5 6/4 7 8");
/// assert_eq!(undo(&end, "R2D", Notation::Tiles)?, start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn apply(start: &Board, moves: &str, notation: Notation, metric: Metric) -> Result<Board, MoveError> {
    Ok(after(start, &read_moves(start, moves, notation, metric)?))
}

/// The board from which written moves lead to `end`: the inverse of [`apply`].
///
/// A number or a cell stands for one tile's step, since the end does not tell how many tiles slid with a far one.
pub fn undo(end: &Board, moves: &str, notation: Notation) -> Result<Board, MoveError> {
    let mut board = end.clone();
    play(&mut board, undoing(&read_moves_backwards(end, moves, notation)?));
    Ok(board)
}
