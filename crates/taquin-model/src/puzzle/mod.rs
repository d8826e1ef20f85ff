//! Sizes, boards, moves, goals, rules and solvability.

mod board;
mod cell;
mod content;
mod direction;
mod error;
mod goal;
mod metric;
mod moves;
mod path;
mod serial;
mod size;
mod solution;
pub mod solvability;

pub use board::Board;
pub use cell::Cell;
pub use content::{Content, Tile};
pub use direction::Direction;
pub use error::{IllegalMove, PuzzleError, ReplayError, TileCount};
pub use goal::Goal;
pub use metric::Metric;
pub use moves::Move;
pub use path::{BlankPath, TilePath};
use serde::{Deserialize, Serialize};
pub use size::Size;
pub use solution::Solution;
pub use solvability::{Advice, Obstacle, Remedy, can_reach, is_odd_permutation};

/// A start, a goal that it can reach, and what moves cost.
///
/// With walls and several blanks, only a search may be able to tell that the goal is out of reach.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Board, Goal, Puzzle, PuzzleError, Size};
///
/// let size = Size::new(3, 2)?;
/// let puzzle = Puzzle::new(Board::new(size, vec![1, 2, 3, 0, 4, 5])?, &Goal::Standard)?;
/// assert_eq!(puzzle.goal().to_string(), "1 2 3/4 5 0");
///
/// let swapped = Puzzle::new(Board::new(size, vec![2, 1, 3, 4, 5, 0])?, &Goal::Standard);
/// assert!(matches!(swapped, Err(PuzzleError::Unsolvable { .. })));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "serial::StoredPuzzle", try_from = "serial::StoredPuzzle")]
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

    /// Checks that the start has the goal's walls and tiles, and can reach it. Every move costs 1.
    pub fn new(start: Board, goal: &Goal) -> Result<Puzzle, PuzzleError> {
        let blanks = start.blanks().count();
        let goal = goal.board_for(&start);
        solvability::check_tiles(&start, &goal)?;
        if let Some(obstacle) = solvability::obstacle(&start, &goal) {
            return Err(PuzzleError::Unsolvable { obstacle, advice: Advice::new(&start, &goal) });
        }
        let repeats = start.has_repeated_tiles();
        Ok(Puzzle { start, goal, costs: None, metric: Metric::Single, blanks, repeats })
    }

    /// Sets what a move of tile 1, 2, … costs. The cheapest solution wins, then the shortest.
    pub fn with_costs(mut self, costs: Vec<u32>) -> Result<Puzzle, PuzzleError> {
        let needed = self.start.census().len() - 1;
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

    /// The board to reach. A partial goal keeps its `?`, so test boards with [`Puzzle::is_goal`].
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Whether a board meets the goal.
    pub fn is_goal(&self, board: &Board) -> bool {
        board.meets(&self.goal)
    }

    /// A board of the start's tiles that meets the goal. The start can reach it, except perhaps where there are both
    /// walls and several blanks.
    pub fn completed_goal(&self) -> Board {
        if self.has_partial_goal() { solvability::complete(&self.start, &self.goal) } else { self.goal.clone() }
    }

    /// Whether some cell is a wall.
    pub fn has_walls(&self) -> bool {
        self.start.has_walls()
    }

    /// Whether the goal has a `?`.
    pub fn has_partial_goal(&self) -> bool {
        self.goal.is_partial()
    }

    /// The size of both boards.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The costs of tiles 1, 2, …, unless all are 1.
    pub fn costs(&self) -> Option<&[u32]> {
        self.costs.as_deref()
    }

    /// Whether this lower bound alone shows a solution to be optimal. With tile costs it never does, since an equally
    /// cheap solution might be shorter.
    #[doc(hidden)]
    pub fn is_settled_by(&self, solution: &Solution, lower_bound: u64) -> bool {
        solution.cost() == lower_bound && self.costs().is_none()
    }

    /// What one step of a tile of this puzzle costs.
    #[doc(hidden)]
    #[inline]
    pub fn cost_of(&self, tile: Tile) -> u32 {
        self.costs.as_ref().map_or(1, |costs| costs[usize::from(tile) - 1])
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of blanks.
    #[doc(hidden)]
    pub fn blank_count(&self) -> usize {
        self.blanks
    }

    /// Whether the rules are [classic](Puzzle::is_classic), and the board is a full rectangle.
    pub fn is_plain(&self) -> bool {
        self.is_classic() && !self.has_walls()
    }

    /// Whether there is one blank, the tiles are distinct, the goal places them all, and single moves cost 1.
    /// There may be walls.
    pub fn is_classic(&self) -> bool {
        let has_unit_moves = self.costs.is_none() && self.metric == Metric::Single;
        self.blanks == 1 && !self.repeats && has_unit_moves && !self.has_partial_goal()
    }
}
