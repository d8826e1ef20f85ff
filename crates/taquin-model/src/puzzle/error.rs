use std::fmt;

use taquin_core::{Culprit, Fault, Verdict};
use thiserror::Error;

use super::{Advice, Cell, Obstacle, Puzzle, Size, Tile};

/// Why a size, a board, a goal or a rule does not make a solvable puzzle.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PuzzleError {
    #[error("a board of {width}x{height} is out of range: each side must be from 1 to 256")]
    SizeOutOfRange { width: usize, height: usize },
    #[error("a {size} board has {} cells, not {found}", size.area())]
    WrongCellCount { size: Size, found: usize },
    #[error("the board has no blank: write it as 0")]
    NoBlank,
    #[error("the board is {board}, but the goal is {goal}")]
    SizeMismatch { board: Size, goal: Size },
    #[error("the board and the goal must have the same walls, but only one has a wall in {cell}")]
    WallsDiffer { cell: Cell },
    #[error("the board has a `?`, which only a goal may have")]
    PartialStart,
    /// The board has too few of one tile, and perhaps too many of another.
    #[error("{}{lacking}", surplus.map(|surplus| format!("{surplus}, ")).unwrap_or_default())]
    WrongTiles { lacking: TileCount, surplus: Option<TileCount> },
    #[error("the goal names tile {0}, which is missing from the board")]
    GoalTileMissing(Tile),
    #[error("{found} costs are given, but the tiles go up to {needed}")]
    WrongCostCount { found: usize, needed: usize },
    #[error("a cost of {0} is above the limit of {max}", max = Puzzle::MAX_COST)]
    CostTooHigh(u32),
    #[error("the multi-tile metric needs one blank and no tile costs")]
    UnsupportedRules,
    /// The input is well formed, but no moves lead to the goal.
    #[error("the board cannot be solved: {obstacle}{advice}")]
    Unsolvable { obstacle: Obstacle, advice: Box<Advice> },
    #[error("`{found}` is not a {kind}: expected {expected}")]
    UnknownName { kind: &'static str, found: String, expected: &'static str },
}

impl PuzzleError {
    #[doc(hidden)]
    pub fn unknown_name(kind: &'static str, found: &str, expected: &'static str) -> PuzzleError {
        PuzzleError::UnknownName { kind, found: found.chars().take(40).collect(), expected }
    }
}

impl Fault for PuzzleError {
    fn culprit(&self) -> Culprit {
        Culprit::Board
    }

    fn verdict(&self) -> Verdict {
        if matches!(self, PuzzleError::Unsolvable { .. }) { Verdict::Unsolvable } else { Verdict::Error }
    }
}

/// How often a tile is on a board and in its goal, where the two differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileCount {
    /// The tile, or 0 for the blank.
    pub tile: Tile,
    /// Its copies on the board.
    pub found: u32,
    /// Its copies in the goal.
    pub wanted: u32,
}

impl fmt::Display for TileCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TileCount { tile, found, wanted } = *self;
        match (found, wanted) {
            _ if tile == 0 => write!(f, "the board has {found} blank(s) and the goal {wanted}"),
            (0, _) => write!(f, "{tile} is missing"),
            (_, 0) => write!(f, "{tile} is not in the goal"),
            (2, 1) => write!(f, "{tile} appears twice"),
            (_, 1) => write!(f, "{tile} appears {found} times"),
            _ => write!(f, "the board has {found} of tile {tile} and the goal {wanted}"),
        }
    }
}

/// Why a board refuses a move.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum IllegalMove {
    #[error("there is no tile to slide that way")]
    NoTile,
    #[error("the tile would leave the board")]
    OffBoard,
    #[error("another tile is in the way")]
    Blocked,
    #[error("a wall is in the way")]
    Wall,
}

/// Why a list of moves is not a solution.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    /// `number` counts from 1.
    #[error("move {number} is illegal: {cause}")]
    Illegal { number: usize, cause: IllegalMove },
    #[error("the moves are legal, but do not reach the goal")]
    NotSolved,
}

impl Fault for ReplayError {
    fn culprit(&self) -> Culprit {
        Culprit::Moves
    }
}
