use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use taquin_model::{Board, Cell, Puzzle, Size, Tile};
use thiserror::Error;

/// Which tiles share a pattern database, drawn on the goal: a letter on each tile's cell, and `.` on any other.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::solver::{Options, Solver};
/// let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Standard)?;
/// let answer = Solver::new().solve(&puzzle, &Options::new().partition("aaa/abb/bb.".parse()?))?;
/// assert!(answer.is_optimal() && answer.solution.length() == 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    width: usize,
    /// In reading order; `None` where no pattern has a tile.
    letters: Vec<Option<char>>,
    may_split: bool,
}

/// Why a [`Partition`] cannot be read or used. Messages count rows and columns from 1.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PartitionError {
    #[error("the partition is empty: write a letter on each cell of the goal and . on the blank's, as in aaa/abb/bb.")]
    Empty,
    #[error("row {row} of the partition has {found:?}: expected a letter, or . for the blank")]
    #[non_exhaustive]
    BadSymbol { row: usize, found: char },
    #[error("row {row} of the partition has {found} cells, but the first has {expected}")]
    #[non_exhaustive]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("the partition is {width}x{height}, but the goal is {goal}")]
    #[non_exhaustive]
    WrongSize { width: usize, height: usize, goal: Size },
    #[error("the partition has {letter} in {cell}, where the goal names no tile: write . there")]
    #[non_exhaustive]
    NoTile { cell: Cell, letter: char },
    #[error("the partition leaves out tile {tile}, in {cell} of the goal: give it a letter")]
    #[non_exhaustive]
    Uncovered { cell: Cell, tile: Tile },
    #[error("the copies of tile {tile} are in the patterns {first} and {second}, but must share one")]
    #[non_exhaustive]
    SplitCopies { tile: Tile, first: char, second: char },
    #[error(
        "pattern {letter}, of {tiles} tiles, is too large for this search: it would need about {} of memory, so split it",
        in_units(*needed)
    )]
    #[non_exhaustive]
    TooLarge { letter: char, tiles: usize, needed: u64 },
    #[error(
        "the partition's tables need about {} of memory, but the limit is {}: use smaller patterns",
        in_units(*needed),
        in_units(*limit)
    )]
    #[non_exhaustive]
    OutOfMemory { needed: u64, limit: u64 },
}

fn in_units(bytes: u64) -> String {
    match bytes.div_ceil(1 << 20) {
        megabytes @ ..10_000 => format!("{megabytes} MB"),
        ..10_000_000 => format!("{} GB", bytes.div_ceil(1 << 30)),
        _ => format!("{} TB or more", bytes >> 40),
    }
}

impl Partition {
    /// The partition whose patterns have these tiles of the goal.
    pub fn of_tiles(goal: &Board, patterns: &[Vec<Tile>]) -> Partition {
        let letters = ('a'..=char::MAX).filter(|letter| letter.is_alphanumeric());
        let named =
            patterns.iter().zip(letters).flat_map(|(tiles, letter)| tiles.iter().map(move |&tile| (tile, letter)));
        let letter_of: HashMap<Tile, char> = named.collect();
        let letters = goal.contents().map(|content| letter_of.get(&content.number()?).copied()).collect();
        Partition { width: goal.size().width(), letters, may_split: false }
    }

    /// Lets a pattern that is too large to build be split, with a warning. Otherwise the solve is refused.
    pub fn splitting(self) -> Partition {
        Partition { may_split: true, ..self }
    }

    pub(crate) fn must_stay_whole(&self) -> bool {
        !self.may_split
    }

    /// The tiles of each pattern, in the order in which the letters first appear. One row may stand for the whole goal.
    pub(crate) fn patterns(&self, puzzle: &Puzzle) -> Result<Vec<Vec<Tile>>, PartitionError> {
        let (goal, width, height) = (puzzle.goal(), self.width, self.letters.len() / self.width);
        if self.letters.len() != goal.size().area() || (height > 1 && width != goal.size().width()) {
            return Err(PartitionError::WrongSize { width, height, goal: goal.size() });
        }
        let mut letter_of: Vec<Option<char>> = vec![None; goal.census().len()];
        let mut patterns: Vec<(char, Vec<Tile>)> = Vec::new();
        for (index, (&letter, content)) in self.letters.iter().zip(goal.contents()).enumerate() {
            let (cell, tile) = (goal.size().cell(index), content.number().unwrap_or(0));
            let letter = match (letter, tile != 0) {
                (Some(letter), true) => letter,
                (None, false) => continue,
                (Some(letter), false) => return Err(PartitionError::NoTile { cell, letter }),
                (None, true) => return Err(PartitionError::Uncovered { cell, tile }),
            };
            match letter_of[usize::from(tile)].replace(letter) {
                Some(first) if first == letter => {}
                Some(first) => return Err(PartitionError::SplitCopies { tile, first, second: letter }),
                None => match patterns.iter_mut().find(|(known, _)| *known == letter) {
                    Some((_, tiles)) => tiles.push(tile),
                    None => patterns.push((letter, vec![tile])),
                },
            }
        }
        Ok(patterns.into_iter().map(|(_, tiles)| tiles).collect())
    }

    /// The refusal of the pattern at this place among [`Partition::patterns`], on a board with so many open cells.
    pub(crate) fn too_large(&self, index: usize, cells: usize) -> PartitionError {
        let mut seen = HashSet::new();
        let mut letters = self.letters.iter().flatten().filter(|&&letter| seen.insert(letter));
        let letter = *letters.nth(index).expect("each pattern has a letter");
        let tiles = self.letters.iter().filter(|&&own| own == Some(letter)).count();
        // A byte for each placement of its tiles.
        let needed = (0..tiles).fold(1u64, |placements, placed| placements.saturating_mul((cells - placed) as u64));
        PartitionError::TooLarge { letter, tiles, needed }
    }
}

/// Reads rows that end at `/` or at the end of a line. Spaces and commas are skipped, and `#` starts a comment.
/// A wall's `=` and a partial goal's `?` count as `.`.
impl FromStr for Partition {
    type Err = PartitionError;

    fn from_str(text: &str) -> Result<Partition, PartitionError> {
        let rows = text.split(['\n', '\r']).flat_map(|line| line.split('#').take(1)).flat_map(|line| line.split('/'));
        let mut partition = Partition { width: 0, letters: Vec::new(), may_split: false };
        for (text, row) in rows.filter(|row| !row.trim().is_empty()).zip(1..) {
            let before = partition.letters.len();
            for symbol in text.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace()) {
                partition.letters.push(match symbol {
                    '.' | '=' | '?' => None,
                    letter if letter.is_alphanumeric() => Some(letter),
                    found => return Err(PartitionError::BadSymbol { row, found }),
                });
            }
            let found = partition.letters.len() - before;
            if row == 1 {
                partition.width = found;
            } else if found != partition.width {
                return Err(PartitionError::Ragged { row, found, expected: partition.width });
            }
        }
        if partition.letters.is_empty() { Err(PartitionError::Empty) } else { Ok(partition) }
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |letters: &[Option<char>]| letters.iter().map(|letter| letter.unwrap_or('.')).collect::<String>();
        f.write_str(&self.letters.chunks(self.width).map(row).collect::<Vec<_>>().join("/"))
    }
}
