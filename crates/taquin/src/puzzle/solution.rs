use super::{Direction, Metric, Move, Puzzle, ReplayError};

/// Moves that were replayed from a puzzle's start and reached its goal. [`Puzzle::replay`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub(crate) fn score(&self) -> (u64, usize) {
        (self.cost, self.moves.len())
    }
}

impl Puzzle {
    /// The moves in which tiles slide in these directions into the start's only blank.
    pub(crate) fn moves_along(&self, directions: impl IntoIterator<Item = Direction>) -> Vec<Move> {
        Move::following_blank(self.size().cell(self.start().blank_index()), directions)
    }

    /// Plays the moves from the start, and accepts them if all are legal and they end on the goal.
    pub fn replay(&self, moves: Vec<Move>) -> Result<Solution, ReplayError> {
        let mut board = self.start().clone();
        let mut cost = 0;
        for (index, &step) in moves.iter().enumerate() {
            let tile = board.slide(step).map_err(|cause| ReplayError::Illegal { number: index + 1, cause })?;
            let continues =
                self.metric() == Metric::Multi && index > 0 && moves[index - 1].direction() == step.direction();
            cost += if continues { 0 } else { u64::from(self.cost_of(tile)) };
        }
        if board == *self.goal() { Ok(Solution { moves, cost }) } else { Err(ReplayError::NotSolved) }
    }
}
