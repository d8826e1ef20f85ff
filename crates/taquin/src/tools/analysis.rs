//! Where a person's solve lost moves. It is read backwards, so that each board starts with a good solution in hand.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Coach;
use super::steps::{Price, play, split_steps, undoing};
use crate::puzzle::{Board, Move, ReplayError, Solution};
use crate::solver::{Options, SolveError, Status};
use crate::text::{Notation, Verdict, write_moves};

/// A solve beside the best one. It serialises as the command's JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The start.
    pub board: Board,
    /// Whether `best` is proved optimal.
    pub status: Status,
    /// Whether the moves reach the goal.
    pub solved: bool,
    /// The number of single-tile moves that were played.
    pub length: usize,
    /// What they cost.
    pub cost: u64,
    /// The best solution known from the start.
    pub best: Solution,
    /// What no solution's cost can beat.
    pub lower_bound: u64,
    /// The moves that led away, in playing order.
    pub mistakes: Vec<Mistake>,
    /// Whether every board on the way was solved with a proof. If not, mistakes rest on the best solutions known.
    pub complete: bool,
}

/// A move that starts no best solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the single-tile moves, from 1.
    pub number: usize,
    /// The board before it.
    pub board: Board,
    /// The move; in the multi-tile metric, the whole run.
    pub played: Vec<Move>,
    /// The cost that it added.
    pub lost: u64,
    /// The best solution known from that board.
    pub better: Vec<Move>,
}

impl Coach {
    /// Judges moves that were played from the puzzle's start. They must be legal, and need not reach the goal.
    pub fn analyze(&mut self, moves: &[Move], options: &Options) -> Result<Analysis, SolveError> {
        let (start, metric) = (self.puzzle.start().clone(), self.puzzle.metric());
        let solved = match self.puzzle.replay(moves.to_vec()) {
            Err(error @ ReplayError::Illegal { .. }) => return Err(SolveError::Options(error.to_string())),
            replayed => replayed.is_ok(),
        };
        let mut allowance = self.allowance(options);
        let root = self.solve(&start, solved.then(|| moves.to_vec()), &mut allowance, 2)?;
        let alike = split_steps(moves, metric).zip(split_steps(root.line(), metric)).take_while(|(a, b)| a == b);
        let shared: usize = alike.map(|(step, _)| step.len()).sum();

        let mut board = start.clone();
        play(&mut board, moves.iter().copied());
        let on_best_line = (shared == moves.len()).then(|| root.line()[shared..].to_vec());
        let end = self.solve(&board, on_best_line, &mut allowance, 4)?;
        // The best solution from `board`, last move first, so that a step back is a push.
        let mut backwards: Vec<Move> = end.line().iter().rev().copied().collect();
        let (mut price, mut complete) = (end.price, end.is_proved());
        let (mut place, mut cost, mut mistakes) = (moves.len(), 0, Vec::new());
        for step in split_steps(moves, metric).rev() {
            play(&mut board, undoing(step));
            place -= step.len();
            backwards.extend(step.iter().rev());
            let paid = Price::of_step(&self.puzzle, &board, step);
            (price, cost) = (price.plus(paid), cost + paid.cost);
            if place < shared && root.is_proved() {
                continue;
            }
            if place != shared && allowance.check().is_err() {
                complete = false;
                continue;
            }
            let mut line: Vec<Move> = backwards.iter().rev().copied().collect();
            if place == shared {
                let rest = self.solution(&board, &root.line()[shared..])?;
                if Price::new(&self.puzzle, rest.cost(), rest.length()) < price {
                    line = rest.moves().to_vec();
                }
            }
            let known = self.solve(&board, Some(line), &mut allowance, (place + 1).min(32))?;
            complete &= known.is_proved() || (place == shared && root.is_proved());
            if known.price < price {
                let (lost, better) = (price.cost - known.price.cost, known.line().to_vec());
                (price, backwards) = (known.price, better.iter().rev().copied().collect());
                mistakes.push(Mistake { number: place + 1, board: board.clone(), played: step.to_vec(), lost, better });
            }
        }
        mistakes.reverse();
        backwards.reverse();
        let root = self.solve(&start, Some(backwards), &mut allowance, 1)?;
        Ok(Analysis {
            best: self.solution(&start, root.line())?,
            board: start,
            status: root.status,
            solved,
            length: moves.len(),
            cost,
            lower_bound: root.lower_bound,
            mistakes,
            complete: complete && root.is_proved(),
        })
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers: Vec<usize> = self.mistakes.iter().map(|mistake| mistake.number).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", &Verdict::from(self.status))?;
        map.serialize_entry("board", &self.board.to_string())?;
        map.serialize_entry("solved", &self.solved)?;
        map.serialize_entry("length", &self.length)?;
        map.serialize_entry("cost", &self.cost)?;
        map.serialize_entry("best_moves", &write_moves(&self.board, self.best.moves(), Notation::Tiles))?;
        map.serialize_entry("best_length", &self.best.length())?;
        map.serialize_entry("best_cost", &self.best.cost())?;
        map.serialize_entry("lower_bound", &self.lower_bound)?;
        map.serialize_entry("mistakes", &numbers)?;
        map.serialize_entry("details", &self.mistakes)?;
        map.serialize_entry("complete", &self.complete)?;
        if let Status::Bounded(reason) = self.status {
            map.serialize_entry("stopped_by", reason.name())?;
        }
        map.end()
    }
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &self.number)?;
        map.serialize_entry("board", &self.board.to_string())?;
        map.serialize_entry("played", &write_moves(&self.board, &self.played, Notation::Tiles))?;
        map.serialize_entry("lost", &self.lost)?;
        map.serialize_entry("better", &write_moves(&self.board, &self.better, Notation::Tiles))?;
        map.end()
    }
}
