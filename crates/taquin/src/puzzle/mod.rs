//! The model: sizes, boards, moves, goals, rules and solvability. It depends on nothing else.

mod board;
mod cell;
mod direction;
mod error;
mod goal;
mod metric;
mod moves;
mod size;
mod solution;
mod solvability;

pub use board::{Board, Tile};
pub use cell::Cell;
pub use direction::Direction;
pub use error::{IllegalMove, PuzzleError, ReplayError};
pub use goal::Goal;
pub use metric::Metric;
pub use moves::Move;
pub use size::Size;
pub use solution::Solution;
pub(crate) use solvability::can_reach;

/// A start, a goal that it can reach, and what moves cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    costs: Option<Vec<u32>>,
    metric: Metric,
    blanks: usize,
    repeats: bool,
}

impl Puzzle {
    /// The most that one move of a tile may cost.
    pub const MAX_COST: u32 = 1_000_000;

    /// Checks that the start has the goal's tiles and can reach it. Every move costs 1.
    pub fn new(start: Board, goal: &Goal) -> Result<Puzzle, PuzzleError> {
        let blanks = start.blanks().count();
        let goal = goal.board(start.size(), blanks);
        solvability::check_tiles(&start, &goal)?;
        if !can_reach(&start, &goal) {
            return Err(solvability::unsolvable(&start));
        }
        let repeats = goal.has_repeated_tiles();
        Ok(Puzzle { start, goal, costs: None, metric: Metric::Single, blanks, repeats })
    }

    /// Sets what a move of tile 1, 2, … costs. The cheapest solution wins, then the shortest.
    pub fn with_costs(mut self, costs: Vec<u32>) -> Result<Puzzle, PuzzleError> {
        let needed = self.goal.census().len() - 1;
        if costs.len() != needed {
            return Err(PuzzleError::WrongCostCount { found: costs.len(), needed });
        }
        if let Some(&cost) = costs.iter().find(|&&cost| cost > Puzzle::MAX_COST) {
            return Err(PuzzleError::CostTooHigh(cost));
        }
        self.costs = costs.iter().any(|&cost| cost != 1).then_some(costs);
        let metric = self.metric;
        self.with_metric(metric)
    }

    /// Sets what counts as one move.
    pub fn with_metric(mut self, metric: Metric) -> Result<Puzzle, PuzzleError> {
        if metric == Metric::Multi && (self.costs.is_some() || self.blanks > 1) {
            return Err(PuzzleError::UnsupportedRules);
        }
        self.metric = metric;
        Ok(self)
    }

    /// The same goal and rules from another start.
    pub fn starting_from(&self, start: Board) -> Result<Puzzle, PuzzleError> {
        let puzzle = Puzzle::new(start, &Goal::Board(self.goal.clone()))?;
        Ok(Puzzle { costs: self.costs.clone(), metric: self.metric, ..puzzle })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The size of both boards.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The costs of tiles 1, 2, …, unless all are 1.
    pub fn costs(&self) -> Option<&[u32]> {
        self.costs.as_deref()
    }

    /// What one step of a tile of this puzzle costs.
    #[inline]
    pub(crate) fn cost_of(&self, tile: Tile) -> u32 {
        self.costs.as_ref().map_or(1, |costs| costs[usize::from(tile) - 1])
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of blanks.
    pub(crate) fn blank_count(&self) -> usize {
        self.blanks
    }

    /// Whether this is the classic puzzle: one blank, distinct tiles, and single moves at cost 1.
    pub fn is_plain(&self) -> bool {
        self.blanks == 1 && !self.repeats && self.costs.is_none() && self.metric == Metric::Single
    }
}
