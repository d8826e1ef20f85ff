use std::str::FromStr;

use taquin_model::{Board, Content};
use taquin_text::{Entry, ReadError, Setup};

use super::StageError;
use super::part::{Part, Shape, has_tile};
use super::peel::peel;

/// A way to solve in stages. The named ones work towards the blank's home, and are described for the standard goal.
///
/// It reads from a name, or from a text of partial goals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stages {
    /// As [`Stages::Rows`], but one tile at a time, with the last two of a row together. Beginners learn this.
    Tiles,
    /// Each row from the top until two are left, then each column of those from the left, then the last 2x2.
    Rows,
    /// The top row and left column of what is left, while both sides are above 2; then as [`Stages::Rows`].
    Fringe,
    /// Partial goals, each containing the one before. What they leave of the puzzle's goal is one more stage.
    Own(Vec<Board>),
}

impl Stages {
    /// The method called `tiles`, `rows` or `fringe`, in either letter case.
    pub fn named(name: &str) -> Option<Stages> {
        match name.trim().to_ascii_lowercase().as_str() {
            "tiles" => Some(Stages::Tiles),
            "rows" => Some(Stages::Rows),
            "fringe" => Some(Stages::Fringe),
            _ => None,
        }
    }

    /// A user's own method, from its goals as they were read.
    pub fn read(goals: impl IntoIterator<Item = Result<Entry, ReadError>>) -> Result<Stages, StageError> {
        let mut boards = Vec::new();
        for (goal, number) in goals.into_iter().zip(1..) {
            boards.push(goal.map_err(|source| StageError::Unreadable { number, source })?.board);
        }
        if boards.is_empty() { Err(StageError::NoMethod) } else { Ok(Stages::Own(boards)) }
    }

    /// At least one part, and together all of the goal's tiles.
    pub(super) fn parts(&self, goal: &Board) -> Result<Vec<Part>, StageError> {
        let mut parts = match self {
            Stages::Own(goals) => own_parts(goals, goal)?,
            _ => peel(goal, self),
        };
        parts.retain(|part| part.cells.iter().any(|&index| has_tile(goal, index)));
        if parts.is_empty() {
            parts.push(Part { shape: Shape::Rest, cells: Vec::new() });
        }
        Ok(parts)
    }
}

impl FromStr for Stages {
    type Err = StageError;

    fn from_str(text: &str) -> Result<Stages, StageError> {
        match Stages::named(text) {
            Some(method) => Ok(method),
            None if !text.contains(|c: char| c.is_ascii_digit()) => Err(StageError::NoMethod),
            None => Stages::read(Setup::new().read_text(text)),
        }
    }
}

/// What each of a user's goals adds to the one before, and then the rest of the puzzle's goal.
fn own_parts(goals: &[Board], goal: &Board) -> Result<Vec<Part>, StageError> {
    let size = goal.size();
    let mut is_named = vec![false; size.area()];
    let mut parts = Vec::new();
    for (own, number) in goals.iter().zip(1..) {
        if own.size() != size {
            return Err(StageError::WrongSize { number, found: own.size(), wanted: size });
        }
        let mut cells = Vec::new();
        for (index, (found, wanted)) in own.contents().zip(goal.contents()).enumerate() {
            let cell = size.cell(index);
            match found {
                Content::Any if is_named[index] => return Err(StageError::Forgets { number, cell, lost: wanted }),
                Content::Any => {}
                Content::Blank if found != wanted => return Err(StageError::StrayBlank { number, cell }),
                _ if found != wanted => return Err(StageError::LeavesTheGoal { number, cell, found, wanted }),
                Content::Wall => {}
                _ if is_named[index] => {}
                _ => cells.push(index),
            }
        }
        if !cells.iter().any(|&index| has_tile(goal, index)) {
            return Err(StageError::Idle { number });
        }
        cells.iter().for_each(|&index| is_named[index] = true);
        parts.push(Part { shape: Shape::Own, cells });
    }
    parts.push(Part { shape: Shape::Rest, cells: (0..size.area()).filter(|&index| !is_named[index]).collect() });
    Ok(parts)
}
