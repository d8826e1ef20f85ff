use std::time::Duration;

use taquin_engine::solver::{Options, SolveError, Status};
use taquin_model::{Board, Move, Solution};

use super::{Coach, Judgement, Known};
use crate::tools::allowance::Allowance;
use crate::tools::steps::legal_steps;

/// A followed line with no proof gets the whole limit again only if that is this many times what it has had.
const GENEROUS: u32 = 2;

/// Otherwise it gets one part in this many, so that following hints stays quick and still ends in a proof.
const REVIEW_PARTS: usize = 8;

/// What to play next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The board that it is for.
    pub board: Board,
    /// The goal.
    pub goal: Board,
    /// Whether the solution is proved optimal.
    pub status: Status,
    /// First moves of optimal solutions, or without a proof, of the best one known. The first is the solution's.
    pub best: Vec<Move>,
    /// Whether `best` is proved to have every first move of an optimal solution.
    pub complete: bool,
    /// The best solution known from this board.
    pub solution: Solution,
    /// What no solution's cost can beat.
    pub lower_bound: u64,
}

/// How much a search has had.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    time: Duration,
    nodes: u64,
}

impl Effort {
    fn is_far_below(self, allowance: &Allowance) -> bool {
        allowance.time_left().is_none_or(|left| left > self.time * GENEROUS)
            && allowance.nodes_left().is_none_or(|left| left / u64::from(GENEROUS) > self.nodes)
    }
}

impl Coach {
    /// One best move. When the player has followed a proved hint, this needs no search at all.
    ///
    /// A solution with no proof is searched again, briefly unless the limits are much wider than before. The cost to
    /// go never rises while hints are followed, and after a few other moves only by what taking them back costs.
    pub fn quick_hint(&mut self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let mut allowance = self.allowance(options);
        let is_followed = self.known.get(board).is_some_and(|known| !known.is_rough);
        let parts = if is_followed && !self.effort.is_far_below(&allowance) { REVIEW_PARTS } else { 1 };
        let known = self.solve_for_hint(board, options, &mut allowance, parts)?;
        self.hint_from(board, &known)
    }

    /// Every first move of an optimal solution. After a hint was followed, only the other moves need a search.
    pub fn hint(&mut self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let mut allowance = self.allowance(options);
        let known = self.solve_for_hint(board, options, &mut allowance, 1)?;
        let mut hint = self.hint_from(board, &known)?;
        if !known.is_proved() {
            return Ok(hint);
        }
        hint.complete = true;
        for step in legal_steps(board, self.puzzle.metric()) {
            if !hint.best.contains(&step[0]) {
                match self.judge(board, &known, &step, &mut allowance)? {
                    Judgement::Best(..) => hint.best.push(step[0]),
                    Judgement::Worse => {}
                    Judgement::Unknown => hint.complete = false,
                }
            }
        }
        Ok(hint)
    }

    /// Solves a board that the player has come to, starting from the way back to the last hint's solution.
    fn solve_for_hint(
        &mut self,
        board: &Board,
        options: &Options,
        allowance: &mut Allowance,
        parts: usize,
    ) -> Result<Known, SolveError> {
        if let Some(known) = self.recall(board).filter(Known::is_proved) {
            return Ok(known);
        }
        let line = self.given_line(board, options)?.or_else(|| self.rejoin(board, allowance));
        let known = self.solve(board, line, allowance, parts)?;
        if !known.is_proved() {
            let Effort { time, nodes } = self.effort;
            self.effort = Effort { time: time.max(allowance.elapsed()), nodes: nodes.max(allowance.spent.generated) };
        }
        Ok(known)
    }

    fn hint_from(&mut self, board: &Board, known: &Known) -> Result<Hint, SolveError> {
        self.last_hint = Some((board.clone(), known.clone()));
        self.follow(board, known);
        Ok(Hint {
            board: board.clone(),
            goal: self.puzzle.goal().clone(),
            status: known.status,
            best: known.line().iter().take(1).copied().collect(),
            complete: known.line().is_empty(),
            solution: self.solution(board, known.line())?,
            lower_bound: known.lower_bound,
        })
    }
}
