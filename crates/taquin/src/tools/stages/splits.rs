//! A person's solve, cut into stages.

use taquin_engine::solver::{Options, SolveError, Solver};
use taquin_model::{Board, Move, Puzzle, ReplayError};

use super::solve::StageSearch;
use super::{Leg, StageError, StagePlan};
use crate::tools::steps::{Price, play};

/// A solve beside the best moves for each of its stages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Splits {
    /// Whether the moves reach the goal.
    pub solved: bool,
    /// The number of single-tile moves that were played.
    pub length: usize,
    /// What they cost.
    pub cost: u64,
    /// The stages that were done, and then the one under way, if there is one.
    pub splits: Vec<Split>,
}

/// One stage of a solve. It ends at the first move, from the last stage's end on, after which its goal holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// The number of single-tile moves before it.
    pub start: usize,
    /// The moves that were played in it.
    pub moves: Vec<Move>,
    /// What they cost. Moving placed tiles can make that less than the best.
    pub cost: u64,
    /// Whether they finish the stage.
    pub is_done: bool,
    /// The stage, and its best moves from the board where it began.
    pub best: Leg,
}

impl StagePlan {
    /// Judges moves that were played from the puzzle's start. They must be legal, and need not reach the goal.
    pub fn splits(&self, solver: &Solver, moves: &[Move], options: &Options) -> Result<Splits, StageError> {
        let solved = match self.puzzle.replay(moves.to_vec()) {
            Err(error @ ReplayError::Illegal { .. }) => return Err(SolveError::from(error).into()),
            replayed => replayed.is_ok(),
        };
        let ends = self.ends(moves);
        let begun = self.stages.len().min(ends.len() + 1);
        let mut search = StageSearch::new(self, solver, options, begun);
        let (mut board, mut start, mut splits) = (self.puzzle.start().clone(), 0, Vec::new());
        for index in 0..begun {
            let played = &moves[start..ends.get(index).copied().unwrap_or(moves.len())];
            let best = search.leg(&board, index, played)?;
            let cost = play_for_cost(&self.puzzle, &mut board, played);
            splits.push(Split { start, moves: played.to_vec(), cost, is_done: index < ends.len(), best });
            start += played.len();
        }
        let cost = play_for_cost(&self.puzzle, &mut self.puzzle.start().clone(), moves);
        Ok(Splits { solved, length: moves.len(), cost, splits })
    }

    /// For each stage that some legal moves finish, the number of single-tile moves up to its end. No stage ends in
    /// the middle of a multi-tile move.
    pub(in crate::tools) fn ends(&self, moves: &[Move]) -> Vec<usize> {
        let (mut board, mut played, mut ends) = (self.puzzle.start().clone(), 0, Vec::new());
        let mut steps = self.puzzle.metric().steps(moves);
        for stage in &self.stages {
            // The first test is only a quicker way to fail.
            while !(stage.is_placed(&board) && board.meets(&stage.goal)) {
                let Some(step) = steps.next() else { return ends };
                play(&mut board, step.iter().copied());
                played += step.len();
            }
            ends.push(played);
        }
        ends
    }
}

/// Plays legal moves, and gives their cost.
fn play_for_cost(puzzle: &Puzzle, board: &mut Board, moves: &[Move]) -> u64 {
    let mut cost = 0;
    for step in puzzle.metric().steps(moves) {
        cost += Price::of_step(puzzle, board, step).cost;
        play(board, step.iter().copied());
    }
    cost
}
