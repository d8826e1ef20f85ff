use taquin_engine::solver::{Options, SolveError, Solver};
use taquin_model::{Board, Goal, Puzzle};

use super::remainder::under_rules;
use super::{StageError, StagePlan};
use crate::tools::{Coach, Hint};

/// What to play next in a solve by stages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageHint {
    /// How many stages are done. That is the index of the hint's stage, unless the board is solved.
    pub done: usize,
    /// The way to that stage's goal. It is optimal if no better way leaves the placed tiles alone.
    pub hint: Hint,
}

type Ask = fn(&mut Coach, &Board, &Options) -> Result<Hint, SolveError>;

impl StagePlan {
    /// Every best first move for the first unfinished stage, on any board that can reach the goal.
    pub fn hint(&self, solver: &Solver, board: &Board, options: &Options) -> Result<StageHint, StageError> {
        self.ask(Coach::hint, solver, board, options)
    }

    /// One best move for the first unfinished stage.
    pub fn quick_hint(&self, solver: &Solver, board: &Board, options: &Options) -> Result<StageHint, StageError> {
        self.ask(Coach::quick_hint, solver, board, options)
    }

    fn ask(&self, ask: Ask, solver: &Solver, board: &Board, options: &Options) -> Result<StageHint, StageError> {
        self.puzzle.starting_from(board.clone()).map_err(SolveError::Board)?;
        let done = self.done(board);
        // A solved board needs no moves for its last stage.
        let index = done.min(self.stages.len() - 1);
        let (stage, rest) = (&self.stages[index], self.stage_from(board, index)?);
        let mut coach = Coach::new(solver, rest.puzzle());
        let hint = ask(&mut coach, rest.puzzle().start(), &self.options_for_stages(solver, options));
        let hint = hint.map_err(|error| self.failure(index, error))?;

        let whole = Puzzle::new(board.clone(), &Goal::Board(stage.goal.clone())).expect("the hint leads there");
        let solution = under_rules(whole, &self.puzzle).replay(rest.whole_moves(hint.solution.moves()));
        let hint = Hint {
            board: board.clone(),
            goal: stage.goal.clone(),
            best: rest.whole_moves(&hint.best),
            solution: solution.expect("the hint does the stage"),
            ..hint
        };
        Ok(StageHint { done, hint })
    }
}
