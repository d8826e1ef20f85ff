use std::fmt;

use serde::Serialize;

use super::{Direction, Move, Puzzle, ReplayError};

/// Moves that were replayed from a puzzle's start and reached its goal. [`Puzzle::replay`] makes one.
///
/// It displays as the tiles' directions, such as `DDLUUL`. With several blanks those do not say which tile moves:
/// `text::write_moves` does. It cannot be deserialized, but its moves can, and be replayed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Solution {
    moves: Vec<Move>,
    cost: u64,
}

impl Solution {
    /// The single-tile moves, in playing order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of single-tile moves.
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    /// What the puzzle minimises: moves, tile costs, or multi-tile moves.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Lower is better: the cheapest wins, then the shortest.
    #[doc(hidden)]
    pub fn score(&self) -> (u64, usize) {
        (self.cost, self.moves.len())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| write!(f, "{}", step.direction()))
    }
}

impl Puzzle {
    /// The moves in which tiles slide in these directions into the start's only blank.
    #[doc(hidden)]
    pub fn moves_along(&self, directions: impl IntoIterator<Item = Direction>) -> Vec<Move> {
        Move::following_blank(self.size().cell(self.start().blank_index()), directions)
    }

    /// Plays the moves from the start, and accepts them if all are legal and they end on the goal.
    pub fn replay(&self, moves: Vec<Move>) -> Result<Solution, ReplayError> {
        let mut board = self.start().clone();
        let (mut cost, mut previous) = (0, None);
        for (index, &step) in moves.iter().enumerate() {
            let tile = board.slide(step).map_err(|cause| ReplayError::Illegal { number: index + 1, cause })?;
            if self.metric().starts_move(previous.replace(step.direction()), step.direction()) {
                cost += u64::from(self.cost_of(tile));
            }
        }
        if self.is_goal(&board) { Ok(Solution { moves, cost }) } else { Err(ReplayError::NotSolved) }
    }
}
