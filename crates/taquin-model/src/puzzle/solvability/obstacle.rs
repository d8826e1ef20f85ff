use thiserror::Error;

use crate::puzzle::{Board, Cell, Tile};

/// Why no moves lead from a board to its goal.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Board, Goal, Obstacle, Size};
///
/// let board = Board::new(Size::new(2, 2)?, vec![2, 1, 3, 0])?;
/// assert_eq!(Obstacle::between(&board, &Goal::Standard.board_for(&board)), Some(Obstacle::Parity));
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Obstacle {
    #[error("the board and the goal differ in parity, as if two tiles were swapped")]
    Parity,
    #[error("tiles in a single line cannot pass each other")]
    Line,
    #[error("the area around {cell} differs from the goal in parity, as if two of its tiles were swapped")]
    RoomParity { cell: Cell },
    #[error("the tiles on the ring through {cell} can only turn, and the goal has them in another order")]
    Ring { cell: Cell },
    #[error("the tiles in the corridor through {cell} cannot pass each other")]
    Corridor { cell: Cell },
    #[error("walls keep every blank away from {cell}, so the wrong tile there is stuck")]
    Sealed { cell: Cell },
    /// The goal wants `tile`, or a blank if that is 0, on `cell`.
    #[error("walls cut {} off from its place in {cell}", name(*tile))]
    Separated { tile: Tile, cell: Cell },
    /// The goal wants `tile` on `cell`.
    #[error("{} is stuck behind a narrow passage, and cannot end in {cell}", name(*tile))]
    Stuck { tile: Tile, cell: Cell },
}

impl Obstacle {
    /// What keeps a start from a goal. With one blank or no walls, `None` means that moves lead there.
    ///
    /// It is also `None` for boards that make no puzzle, since their sizes, walls or tiles differ.
    pub fn between(start: &Board, goal: &Board) -> Option<Obstacle> {
        super::check_tiles(start, goal).ok()?;
        super::obstacle(start, goal)
    }
}

fn name(tile: Tile) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") }
}
