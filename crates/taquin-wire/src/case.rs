use taquin::text::{Entry, Setup};
use taquin::{Board, Puzzle, Verdict};

use crate::{Refusal, Reply};

/// A board that was read, with its puzzle or the reason why it makes none.
#[derive(Clone, Debug)]
pub struct Case {
    entry: Entry,
    puzzle: Result<Puzzle, Misfit>,
}

/// A goal that the board cannot reach, and why.
#[derive(Clone, Debug)]
struct Misfit {
    goal: Board,
    refusal: Refusal,
}

impl Case {
    /// Puts a board under the goal and the rules with which it was read.
    pub fn new(setup: &Setup, entry: Entry) -> Case {
        let puzzle = setup.check(&entry).map_err(|error| {
            let goal = setup.goal_of(&entry);
            Misfit { refusal: Refusal::from(error).about(&entry.board, &goal, entry.line), goal }
        });
        Case { entry, puzzle }
    }

    /// The board as it was read, with its line and any warning.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The start.
    pub fn board(&self) -> &Board {
        &self.entry.board
    }

    /// The goal, whether or not the board can reach it.
    pub fn goal(&self) -> &Board {
        self.puzzle.as_ref().map_or_else(|misfit| &misfit.goal, Puzzle::goal)
    }

    /// The puzzle, unless the board is unsolvable or does not suit the goal and the rules.
    pub fn puzzle(&self) -> Result<&Puzzle, Refusal> {
        self.puzzle.as_ref().map_err(|misfit| misfit.refusal.clone())
    }

    /// Whether the board is well formed, but no moves lead to the goal.
    pub fn is_unsolvable(&self) -> bool {
        self.puzzle.as_ref().is_err_and(|misfit| misfit.refusal.verdict() == Verdict::Unsolvable)
    }

    /// Refuses a board whose tiles do not suit the goal and the rules, but not one that merely cannot be solved.
    pub fn well_formed(&self) -> Result<(), Refusal> {
        if self.is_unsolvable() { Ok(()) } else { self.puzzle().map(drop) }
    }

    /// The same board with these moves, in place of any that its record has.
    pub fn with_moves(mut self, moves: String) -> Case {
        self.entry.moves = Some(moves);
        self
    }

    /// The outcome of a job on this board, marked as this board's.
    pub fn reply<T>(&self, outcome: Result<T, impl Into<Refusal>>) -> Result<Reply<T>, Refusal> {
        outcome.map(|value| Reply { id: self.entry.id.clone(), value }).map_err(|error| self.refusal(error))
    }

    /// A job's failure, marked as this board's.
    pub fn refusal(&self, error: impl Into<Refusal>) -> Refusal {
        let refusal = error.into().with_id(self.entry.id.clone());
        // An error is about the moves or the options, and not about the board.
        let is_error = refusal.verdict() == Verdict::Error;
        if is_error { refusal } else { refusal.about(self.board(), self.goal(), self.entry.line) }
    }
}
