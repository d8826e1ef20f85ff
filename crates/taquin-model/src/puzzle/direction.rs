use std::fmt;
use std::str::FromStr;

use super::PuzzleError;

/// The way that a tile slides. The blank goes the opposite way.
///
/// ```
/// # use taquin_model as taquin;
/// let up: taquin::Direction = "up".parse()?;
/// assert_eq!(up.opposite().to_string(), "D");
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// All four, in their sorting order.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];

    /// The direction that undoes this one.
    #[inline]
    pub fn opposite(self) -> Direction {
        Direction::ALL[3 - self as usize]
    }

    /// `U`, `L`, `R` or `D`.
    #[inline]
    pub fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    /// Reads a letter in either case.
    pub fn from_letter(letter: char) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Reads a letter or a word, such as `U` or `up`, in either case.
impl FromStr for Direction {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Direction, PuzzleError> {
        match text.to_ascii_lowercase().as_str() {
            "u" | "up" => Ok(Direction::Up),
            "l" | "left" => Ok(Direction::Left),
            "r" | "right" => Ok(Direction::Right),
            "d" | "down" => Ok(Direction::Down),
            _ => Err(PuzzleError::unknown_name("direction", text, "U, L, R or D")),
        }
    }
}
