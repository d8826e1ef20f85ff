//! Where a person's solve lost moves. It is read backwards, so that each board starts with a good solution in hand.

use taquin_engine::solver::{Options, SolveError, Status};
use taquin_model::{Board, Move, ReplayError, Solution};

use super::{Coach, Detour, Known, Loss, losses};
use crate::tools::allowance::{Allowance, MemoryShare, board_bytes, list_bytes};
use crate::tools::steps::{Price, joined, play, undoing};

/// Of what is left of the limits, one part in so many goes to the detours, then to the start, then to the last board.
const DETOUR_PARTS: usize = 3;
const START_PARTS: usize = 2;
const END_PARTS: usize = 4;

/// The boards between share the rest, but each gets at least one part in this many: a thinner search finds nothing.
const MAX_BOARD_PARTS: usize = 32;

/// The mistakes may take one part in this many of the solver's memory.
const MEMORY_PARTS: usize = 16;

/// A solve beside the best one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The start.
    pub board: Board,
    /// The goal.
    pub goal: Board,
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
    /// Stretches that can be played at a lower cost, in playing order. None overlaps another.
    pub detours: Vec<Detour>,
    /// The five costliest stretches that are short enough to learn from, the worst first. None overlaps another.
    pub losses: Vec<Loss>,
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
    /// The cost that it added: at most its own and that of taking it back.
    pub lost: u64,
    /// The best solution known from that board.
    pub better: Vec<Move>,
}

/// What reading a solve backwards has shown.
struct Retraced {
    mistakes: Vec<Mistake>,
    /// The best solution from the start that came of it.
    line: Vec<Move>,
    cost: u64,
    is_complete: bool,
}

impl Coach {
    /// Judges moves that were played from the puzzle's start. They must be legal, and need not reach the goal.
    ///
    /// ```
    /// use taquin::text::{Notation, Setup, read_moves};
    /// use taquin::tools::Coach;
    /// use taquin::{Options, Solver};
    ///
    /// let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8")?;
    /// let moves = read_moves(puzzle.start(), "LDUL", Notation::Tiles, puzzle.metric())?;
    /// let analysis = Coach::new(&Solver::new(), &puzzle).analyze(&moves, &Options::new())?;
    /// assert_eq!((analysis.mistakes[0].number, analysis.mistakes[0].lost), (2, 2));
    /// assert_eq!((analysis.detours[0].from, analysis.detours[0].to), (2, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&mut self, moves: &[Move], options: &Options) -> Result<Analysis, SolveError> {
        let (start, mut allowance) = (self.puzzle.start().clone(), self.allowance(options));
        let solved = match self.puzzle.replay(moves.to_vec()) {
            Err(error @ ReplayError::Illegal { .. }) => return Err(error.into()),
            replayed => replayed.is_ok(),
        };
        // The best solution may be as long as the moves, and is replayed several times before it is written.
        allowance.set_aside(moves.len());
        let mut part = allowance.part(DETOUR_PARTS);
        let mut detours = self.find_detours(moves, &mut part);
        allowance.charge(part.spent);

        let line = self.given_line(&start, options)?.or_else(|| solved.then(|| detours.shortened()));
        let root = self.solve(&start, line, &mut allowance, START_PARTS)?;
        let review = self.review(moves, &root, &mut allowance)?;
        let root = if root.is_proved() { root } else { self.solve(&start, Some(review.line), &mut allowance, 1)? };
        detours.compare_whole(root.line(), &mut allowance);
        Ok(Analysis {
            best: self.solution(&start, root.line())?,
            board: start,
            goal: self.puzzle.goal().clone(),
            status: root.status,
            solved,
            length: moves.len(),
            cost: review.cost,
            lower_bound: root.lower_bound,
            losses: losses::costliest(detours.readable(), &review.mistakes),
            mistakes: review.mistakes,
            detours: detours.best_savings(),
            complete: review.is_complete && root.is_proved(),
        })
    }

    /// Solves the boards on the way, from the last to the first, given the best solution known from the start.
    fn review(&mut self, moves: &[Move], root: &Known, allowance: &mut Allowance) -> Result<Retraced, SolveError> {
        let (metric, mut memory) = (self.puzzle.metric(), MemoryShare::new(&self.solver, MEMORY_PARTS));
        let alike = metric.steps(moves).zip(metric.steps(root.line())).take_while(|(played, best)| played == best);
        let shared: usize = alike.map(|(step, _)| step.len()).sum();

        let mut board = self.puzzle.start().clone();
        play(&mut board, moves.iter().copied());
        let back_and_on = joined(undoing(moves).collect(), root.line());
        // After a long walk that is a poor start, but with walls and several blanks there may be no other.
        let may_find_none = self.puzzle.has_walls() && self.puzzle.blank_count() > 1;
        let line = (may_find_none || back_and_on.len() <= 2 * root.line().len()).then_some(back_and_on);
        let end = self.solve(&board, line, allowance, END_PARTS)?;
        // The best solution from `board`, last move first, so that a step back is a push.
        let mut backwards: Vec<Move> = end.line().iter().rev().copied().collect();
        let (mut price, mut is_complete, mut has_ended) = (end.price, end.is_proved(), false);
        let (mut place, mut cost, mut mistakes) = (moves.len(), 0, Vec::new());
        for step in metric.steps(moves).rev() {
            play(&mut board, undoing(step));
            place -= step.len();
            backwards.extend(step.iter().rev());
            let paid = Price::of_step(&self.puzzle, &board, step);
            (price, cost) = (price.plus(paid), cost + paid.cost);
            if place < shared && root.is_proved() {
                continue;
            }
            has_ended = has_ended || allowance.check().is_err();
            if has_ended && place != shared {
                is_complete = false;
                continue;
            }
            let mut line: Vec<Move> = backwards.iter().rev().copied().collect();
            if place == shared {
                let rest = self.solution(&board, &root.line()[shared..])?;
                if Price::new(&self.puzzle, rest.cost(), rest.length()) < price {
                    line = rest.moves().to_vec();
                }
            }
            let known = self.solve(&board, Some(line), allowance, (place + 1).min(MAX_BOARD_PARTS))?;
            is_complete &= known.is_proved() || (place == shared && root.is_proved());
            if known.price >= price {
                continue;
            }
            // Whatever more the better line saves was lost later, where no search saw it.
            let (lost, better) = ((price.cost - known.price.cost).min(2 * paid.cost), known.line());
            (price, backwards) = (known.price, better.iter().rev().copied().collect());
            if metric.steps(better).next() == Some(step) {
                continue;
            }
            if memory.add(2 * size_of::<Mistake>() + board_bytes(&board) + list_bytes(better)).is_err() {
                (is_complete, has_ended) = (false, true);
                continue;
            }
            allowance.set_aside(board.size().area() + better.len());
            let (played, better) = (step.to_vec(), better.to_vec());
            mistakes.push(Mistake { number: place + 1, board: board.clone(), played, lost, better });
        }
        mistakes.reverse();
        backwards.reverse();
        Ok(Retraced { mistakes, line: backwards, cost, is_complete })
    }
}
