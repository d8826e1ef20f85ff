//! Solving as people do: finish one part of the board, never touch it again, and go on.
//!
//! A stage is a partial goal with the placed tiles as walls, so the solver does all the searching.

mod error;
mod hint;
mod method;
mod part;
mod peel;
mod remainder;
mod solve;
mod splits;

pub use error::StageError;
pub use hint::StageHint;
pub use method::Stages;
pub use remainder::Remainder;
pub use solve::{Leg, StagedAnswer};
pub use splits::{Split, Splits};
use taquin_model::{Board, Cell, Content, Puzzle, Tile};

/// Each stage has a goal as large as the board. This many cells in all are about 30 MB of JSON, and allow a 53x53 by
/// tiles or a 160x160 by rows.
const MAX_GOAL_CELLS: usize = 1 << 23;

/// One part of the board to finish.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What people call it, such as `row 2`.
    pub name: String,
    /// A partial goal that includes the earlier stages. The last stage's is the puzzle's.
    pub goal: Board,
    /// The tiles that it places.
    pub tiles: Vec<Tile>,
    /// Where each of them belongs.
    pub homes: Vec<Cell>,
    /// How a beginner does it, in a sentence or two.
    pub advice: String,
}

impl Stage {
    /// Whether its own tiles are home, whatever became of the earlier ones.
    fn is_placed(&self, board: &Board) -> bool {
        self.homes.iter().zip(&self.tiles).all(|(&home, &tile)| board.content(home) == Some(Content::Tile(tile)))
    }
}

/// The stages that a method makes of a puzzle. The limits of a call cover all of its stages together.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{StagePlan, Stages};
/// use taquin::{Options, Solver};
///
/// let plan = StagePlan::new(&Setup::new().parse("4 1 3/7 2 6/0 5 8")?, &Stages::Rows)?;
/// let legs = plan.solve(&Solver::new(), &Options::new())?.legs;
/// let lengths: Vec<_> = legs.iter().map(|leg| (leg.stage.name.as_str(), leg.moves.len())).collect();
/// assert_eq!(lengths, [("row 1", 4), ("column 1", 0), ("last 2x2", 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StagePlan {
    puzzle: Puzzle,
    /// There is at least one.
    stages: Vec<Stage>,
}

impl StagePlan {
    /// Lays a method over the puzzle's goal, with no search.
    pub fn new(puzzle: &Puzzle, method: &Stages) -> Result<StagePlan, StageError> {
        let (goal, size) = (puzzle.goal(), puzzle.size());
        let parts = method.parts(goal)?;
        if parts.len() * size.area() > MAX_GOAL_CELLS {
            return Err(StageError::TooMany { count: parts.len(), size, limit: MAX_GOAL_CELLS / size.area() });
        }
        let unnamed = |content| if content == Content::Wall { content } else { Content::Any };
        let mut named: Vec<Content> = goal.contents().map(unnamed).collect();
        let mut stages = Vec::new();
        for part in parts {
            for &index in &part.cells {
                named[index] = goal.content_at(index);
            }
            let so_far = Board::from_contents(size, named.iter().copied()).expect("it is a part of the goal");
            stages.push(part.into_stage(so_far));
        }
        // Only now do the blanks go home.
        stages.last_mut().expect("a method has a stage").goal = goal.clone();
        Ok(StagePlan { puzzle: puzzle.clone(), stages })
    }

    /// The puzzle that it is for.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The stages, in their order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// How many stages, from the first on, are done on this board. That is the index of the stage to work on.
    pub fn done(&self, board: &Board) -> usize {
        if self.puzzle.is_goal(board) {
            return self.stages.len();
        }
        self.stages[..self.stages.len() - 1].iter().take_while(|stage| stage.is_placed(board)).count()
    }

    /// The cells that the first `done` stages fill.
    pub fn placed(&self, done: usize) -> impl Iterator<Item = Cell> {
        self.stages.iter().take(done).flat_map(|stage| stage.homes.iter().copied())
    }

    /// The puzzle that is left once the first `done` stages are, for a [`Scrambler`](super::Scrambler) to deal from.
    pub fn remainder(&self, done: usize) -> Result<Remainder, StageError> {
        if done >= self.stages.len() {
            return Err(StageError::NoneLeft { done, count: self.stages.len() });
        }
        let rest = Remainder::new(&self.puzzle, &self.puzzle.completed_goal(), self.puzzle.goal(), self.placed(done));
        Ok(rest.expect("a board that meets its goal needs no move"))
    }

    /// A stage as a puzzle of its own, from a board on which the earlier ones are done.
    fn stage_from(&self, board: &Board, index: usize) -> Result<Remainder, StageError> {
        Remainder::new(&self.puzzle, board, &self.stages[index].goal, self.placed(index))
            .map_err(|obstacle| self.blocked(index, Some(obstacle)))
    }
}
