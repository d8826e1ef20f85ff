use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Direction};

/// One tile sliding one step: the cell that it leaves, and its direction.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Cell, Direction, Move};
///
/// let step = Move::new(Cell::new(1, 2), Direction::Up);
/// assert_eq!(step.to(), Some(Cell::new(0, 2)));
/// assert_eq!(step.to_string(), "U from row 2, column 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Move {
    from: Cell,
    direction: Direction,
}

impl Move {
    /// The move of whichever tile is on `from`. Only a board can tell whether it is legal.
    pub fn new(from: Cell, direction: Direction) -> Move {
        Move { from, direction }
    }

    /// The cell that the tile leaves.
    pub fn from(self) -> Cell {
        self.from
    }

    /// The cell that the tile enters, unless it would leave every board.
    #[inline]
    pub fn to(self) -> Option<Cell> {
        self.from.step(self.direction)
    }

    /// The way that the tile slides.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The move that takes this one back, unless this one leaves every board.
    #[inline]
    pub fn reversed(self) -> Option<Move> {
        Some(Move::new(self.to()?, self.direction.opposite()))
    }

    /// The moves in which tiles slide in these directions into the only blank, which starts on `blank`.
    /// They end early at a direction that would need a tile from outside every board.
    #[doc(hidden)]
    pub fn following_blank(mut blank: Cell, directions: impl IntoIterator<Item = Direction>) -> Vec<Move> {
        let next = |direction: Direction| {
            blank = blank.step(direction.opposite())?;
            Some(Move::new(blank, direction))
        };
        directions.into_iter().map_while(next).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}", self.direction, self.from)
    }
}
