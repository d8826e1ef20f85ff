use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Coach;
use super::coach::{Judgement, Known};
use super::steps::legal_steps;
use crate::puzzle::{Board, Move, Solution};
use crate::solver::{Options, SolveError, Status};
use crate::text::{Notation, Verdict, write_each_move, write_moves};

/// What to play next. It serialises as the command's JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The board that it is for.
    pub board: Board,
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

impl Coach {
    /// One best move. When the player has followed the last hint, this needs no search at all.
    pub fn quick_hint(&mut self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let known = match self.recall(board).filter(|known| !known.is_rough) {
            Some(known) => known,
            None => self.solve(board, None, &mut self.allowance(options), 1)?,
        };
        self.hint_from(board, &known)
    }

    /// Every first move of an optimal solution. After a hint was followed, only the other moves need a search.
    pub fn hint(&mut self, board: &Board, options: &Options) -> Result<Hint, SolveError> {
        let mut allowance = self.allowance(options);
        let known = self.solve(board, None, &mut allowance, 1)?;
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

    fn hint_from(&mut self, board: &Board, known: &Known) -> Result<Hint, SolveError> {
        self.follow(board, known);
        Ok(Hint {
            board: board.clone(),
            status: known.status,
            best: known.line().iter().take(1).copied().collect(),
            complete: known.line().is_empty(),
            solution: self.solution(board, known.line())?,
            lower_bound: known.lower_bound,
        })
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut best = write_each_move(&self.board, &self.best, Notation::Tiles);
        best.sort();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", &Verdict::from(self.status))?;
        map.serialize_entry("board", &self.board.to_string())?;
        map.serialize_entry("best", &best)?;
        map.serialize_entry("complete", &self.complete)?;
        map.serialize_entry("moves", &write_moves(&self.board, self.solution.moves(), Notation::Tiles))?;
        map.serialize_entry("length", &self.solution.length())?;
        map.serialize_entry("cost", &self.solution.cost())?;
        map.serialize_entry("lower_bound", &self.lower_bound)?;
        if let Status::Bounded(reason) = self.status {
            map.serialize_entry("stopped_by", reason.name())?;
        }
        map.end()
    }
}
