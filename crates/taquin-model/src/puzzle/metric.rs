use std::fmt;
use std::str::FromStr;

use super::{Direction, Move, PuzzleError};

/// What counts as one move.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::Direction::{Left, Up};
/// use taquin::Metric;
///
/// assert_eq!(Metric::Single.count([Left, Left, Up]), 3);
/// assert_eq!(Metric::Multi.count([Left, Left, Up]), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Each step of each tile.
    #[default]
    Single,
    /// Sliding several tiles in a line counts once.
    Multi,
}

impl Metric {
    /// Whether a tile's step counts as a new move, after the step before it if there was one.
    #[inline]
    pub fn starts_move(self, previous: Option<Direction>, next: Direction) -> bool {
        self == Metric::Single || previous != Some(next)
    }

    /// Splits single-tile moves into the runs that each count as one move.
    pub fn steps(self, moves: &[Move]) -> impl DoubleEndedIterator<Item = &[Move]> {
        moves.chunk_by(move |last, next| !self.starts_move(Some(last.direction()), next.direction()))
    }

    /// How many moves these steps count as.
    pub fn count(self, steps: impl IntoIterator<Item = Direction>) -> u64 {
        let mut previous = None;
        steps.into_iter().filter(|&next| self.starts_move(previous.replace(next), next)).count() as u64
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Metric::Single => "single",
            Metric::Multi => "multi",
        })
    }
}

/// Reads `single` or `multi`, or `stm` or `mtm` as speedsolvers say.
impl FromStr for Metric {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Metric, PuzzleError> {
        match name.to_ascii_lowercase().as_str() {
            "single" | "stm" => Ok(Metric::Single),
            "multi" | "mtm" => Ok(Metric::Multi),
            _ => Err(PuzzleError::unknown_name("metric", name, "single (stm) or multi (mtm)")),
        }
    }
}
