//! The written form of boards, and serde for the model. What has a written form is stored as that text, and is checked when it is read.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Content, Direction, Goal, Metric, Puzzle, PuzzleError, Size, Tile};

macro_rules! stored_as_text {
    ($type:ty, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as_text!(Size, str::parse::<Size>);
stored_as_text!(Direction, str::parse::<Direction>);
stored_as_text!(Metric, str::parse::<Metric>);
stored_as_text!(Content, content);
stored_as_text!(Board, str::parse::<Board>);
stored_as_text!(Goal, str::parse::<Goal>);

fn content(word: &str) -> Result<Content, PuzzleError> {
    match (word, word.parse::<Tile>()) {
        ("=", _) => Ok(Content::Wall),
        ("?", _) => Ok(Content::Any),
        (_, Ok(tile)) => Ok(tile.into()),
        _ => Err(PuzzleError::unknown_name("cell", word, "a number up to 65535, = or ?")),
    }
}

/// Reads the written form, which is what a board displays as. `text::Setup` reads boards as people keep them.
///
/// ```
/// # use taquin_model as taquin;
/// let board: taquin::Board = "1 2/0 3".parse()?;
/// assert_eq!(board.tiles(), [1, 2, 0, 3]);
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
impl FromStr for Board {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Board, PuzzleError> {
        let rows = text.split_terminator('/').map(str::split_whitespace);
        let size = Size::new(rows.clone().next().map_or(0, Iterator::count), rows.clone().count())?;
        if rows.clone().any(|row| row.count() != size.width()) {
            return Err(PuzzleError::unknown_name("board", text, "rows of one length"));
        }
        Board::from_contents(size, rows.flatten().map(content).collect::<Result<Vec<_>, _>>()?)
    }
}

/// Reads a goal's name, or a board in the written form.
impl FromStr for Goal {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Goal, PuzzleError> {
        Goal::named(text).map_or_else(|| text.parse().map(Goal::Board), Ok)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPuzzle {
    start: Board,
    #[serde(default)]
    goal: Goal,
    #[serde(default)]
    costs: Option<Vec<u32>>,
    #[serde(default)]
    metric: Metric,
}

impl From<Puzzle> for StoredPuzzle {
    fn from(puzzle: Puzzle) -> StoredPuzzle {
        StoredPuzzle { start: puzzle.start, goal: puzzle.goal.into(), costs: puzzle.costs, metric: puzzle.metric }
    }
}

impl TryFrom<StoredPuzzle> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: StoredPuzzle) -> Result<Puzzle, PuzzleError> {
        let puzzle = Puzzle::new(stored.start, &stored.goal)?.with_metric(stored.metric)?;
        match stored.costs {
            Some(costs) => puzzle.with_costs(costs),
            None => Ok(puzzle),
        }
    }
}
