//! Looks for the boards on which a student's heuristic is wrong.

use std::fmt;

use taquin_core::StopReason;
use taquin_engine::search::provers::textbook::outward::Outward;
use taquin_engine::search::{HeuristicError, OwnHeuristic};
use taquin_engine::solver::{Options, SolveError, Solver};
use taquin_model::{Board, Move, Puzzle};
use taquin_text::{Notation, write_moves};

use super::Scrambler;
use super::allowance::Allowance;
use super::estimates::Estimates;
use super::steps::{Price, after, arrangements, legal_steps, play};

/// A puzzle with no more arrangements than nine different cells have is checked whole.
const MAX_WHOLE_ARRANGEMENTS: u64 = 362_880;

/// The rounding of a heuristic that adds fractions is no fault.
const TOLERANCE: f64 = 1e-9;

/// Where a proof may take long, a random board gets this many nodes. The end of its solution is optimal all the same.
const NODES_PER_RANDOM_BOARD: u64 = 200_000;

/// What [`check_heuristic`] found. It displays as a few sentences.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeuristicCheck {
    /// How many boards were checked, each with its neighbours.
    pub boards: u64,
    /// Whether both verdicts are final, because every board was checked or both faults were found.
    pub complete: bool,
    /// The nearest board to the goal that shows the heuristic not to be admissible.
    pub overestimate: Option<Overestimate>,
    /// The nearest board to the goal that shows it not to be consistent.
    pub inconsistency: Option<Inconsistency>,
    /// The limit that ended the check early.
    pub stopped_by: Option<StopReason>,
    /// If the heuristic is admissible on every board, and the memory has room: a table of the values that it gave. A
    /// search with that table, for this goal and these rules, can prove its answer.
    pub proved: Option<OwnHeuristic>,
}

/// A board whose estimate is above the cost of a solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub estimate: f64,
    /// The cost of its best solution; for a random board of a large puzzle, of the best that was found.
    pub distance: u64,
}

/// A move that lowers the estimate by more than it costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board before it.
    pub board: Board,
    /// The heuristic's value there.
    pub estimate: f64,
    /// The move; in the multi-tile metric, the whole run.
    pub played: Vec<Move>,
    /// What it costs.
    pub cost: u64,
    /// The board after it.
    pub next: Board,
    /// The heuristic's value there.
    pub next_estimate: f64,
    /// That of `board`, to tell which of two is nearer to the goal.
    distance: u64,
}

/// Runs a heuristic on boards of this puzzle's goal and rules, and finds the nearest to the goal on which it is not
/// admissible, and on which it is not consistent.
///
/// A puzzle of up to nine cells is checked whole. A larger one is checked on the `sample` boards that are nearest to the
/// goal, and on as many along the solutions of boards that `seed` draws.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{HeuristicCheck, check_heuristic};
/// use taquin::{Options, OwnHeuristic, Solver};
///
/// let puzzle = Setup::new().solved("3x3".parse()?)?;
/// let goal = puzzle.goal().clone();
/// // The usual slip: the blank counts as a misplaced tile.
/// let misplaced = OwnHeuristic::new(move |board| board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b).count() as f64);
/// let check = check_heuristic(&Solver::new(), &puzzle, &misplaced, HeuristicCheck::DEFAULT_SAMPLE, 0, &Options::new())?;
/// assert_eq!(check.overestimate.map(|fault| (fault.estimate, fault.distance)), Some((2.0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_heuristic(
    solver: &Solver,
    puzzle: &Puzzle,
    heuristic: &OwnHeuristic,
    sample: usize,
    seed: u64,
    options: &Options,
) -> Result<HeuristicCheck, SolveError> {
    let allowance = Allowance::new(solver, puzzle, options);
    let mut checker = Checker { solver, puzzle, heuristic, allowance, found: HeuristicCheck::default() };
    let is_small = arrangements(puzzle.start()) <= MAX_WHOLE_ARRANGEMENTS;
    let outcome = checker.check_nearest(if is_small { usize::MAX } else { sample });
    match outcome.and_then(|()| checker.check_random(sample, seed)) {
        Err(SolveError::Stopped(reason)) => checker.found.stopped_by = Some(reason),
        outcome => outcome?,
    }
    Ok(checker.found)
}

struct Checker<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    heuristic: &'a OwnHeuristic,
    allowance: Allowance,
    found: HeuristicCheck,
}

impl Checker<'_> {
    fn check_nearest(&mut self, count: usize) -> Result<(), SolveError> {
        let mut context = self.solver.context(self.puzzle.clone(), &self.allowance.share(1));
        let mut outward = Outward::new(&mut context).map_err(SolveError::Stopped)?;
        let mut estimates = Some(Estimates::new(self.solver, self.puzzle));
        for _ in 0..count {
            let Some(distance) = outward.advance(&mut context).map_err(SolveError::Stopped)? else {
                self.found.complete = true;
                self.found.proved =
                    estimates.filter(|_| self.found.is_admissible()).map(|all| all.into_heuristic(self.puzzle));
                break;
            };
            let board = outward.board();
            let estimate = self.check(&board, distance)?;
            if self.found.complete {
                break;
            }
            estimates = estimates.and_then(|kept| kept.with(&board, estimate, distance));
        }
        Ok(())
    }

    fn check_random(&mut self, count: usize, seed: u64) -> Result<(), SolveError> {
        let (mut scrambler, mut left) = (Scrambler::new(self.puzzle, seed), count);
        while left > 0 && !self.found.complete {
            self.allowance.check().map_err(SolveError::Stopped)?;
            let puzzle = self.puzzle.starting_from(scrambler.board()).expect("a scramble can reach the goal");
            let mut options = self.allowance.share(1);
            if !Options::runs_to_proof(&puzzle) {
                options = options.node_limit(NODES_PER_RANDOM_BOARD);
            }
            left -= 1;
            let answer = match self.solver.solve(&puzzle, &options) {
                Err(SolveError::Unknown { .. }) => continue,
                answer => answer?,
            };
            self.allowance.charge(answer.counts);
            let (mut board, mut distance) = (puzzle.start().clone(), answer.solution.cost());
            for step in puzzle.metric().steps(answer.solution.moves()).take(left + 1) {
                self.check(&board, distance)?;
                distance -= Price::of_step(&puzzle, &board, step).cost;
                play(&mut board, step.iter().copied());
                left = left.saturating_sub(1);
            }
        }
        Ok(())
    }

    /// Checks a board that has a solution of this cost, and each move from it. Returns its estimate.
    fn check(&mut self, board: &Board, distance: u64) -> Result<f64, SolveError> {
        let (estimate, found) = (self.estimate(board)?, &mut self.found);
        found.boards += 1;
        if estimate > distance as f64 + TOLERANCE
            && found.overestimate.as_ref().is_none_or(|old| distance < old.distance)
        {
            found.overestimate = Some(Overestimate { board: board.clone(), estimate, distance });
        }
        if found.inconsistency.as_ref().is_none_or(|old| distance < old.distance) {
            for played in legal_steps(board, self.puzzle.metric()) {
                let (next, cost) = (after(board, &played), Price::of_step(self.puzzle, board, &played).cost);
                let next_estimate = self.estimate(&next)?;
                if estimate > next_estimate + cost as f64 + TOLERANCE {
                    let board = board.clone();
                    self.found.inconsistency =
                        Some(Inconsistency { board, estimate, played, cost, next, next_estimate, distance });
                    break;
                }
            }
        }
        self.found.complete = self.found.overestimate.is_some() && self.found.inconsistency.is_some();
        Ok(estimate)
    }

    /// Each call counts as a node.
    fn estimate(&mut self, board: &Board) -> Result<f64, SolveError> {
        self.allowance.check().map_err(SolveError::Stopped)?;
        self.allowance.charge(Default::default());
        self.heuristic.estimate(board).map_err(HeuristicError::into)
    }
}

impl HeuristicCheck {
    /// A sample that a heuristic in Python gets through in about a second.
    pub const DEFAULT_SAMPLE: usize = 10_000;

    /// Whether no estimate that was checked is too high.
    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether no move that was checked lowers the estimate by more than it costs.
    pub fn is_consistent(&self) -> bool {
        self.inconsistency.is_none()
    }
}

impl fmt::Display for HeuristicCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = match self.complete {
            true => format!("all {} boards", self.boards),
            false => format!("the {} boards that were checked", self.boards),
        };
        match &self.overestimate {
            Some(Overestimate { board, estimate, distance }) => {
                writeln!(f, "Not admissible: {board} is estimated at {estimate}, but can be solved for {distance}.")?;
            }
            None => writeln!(f, "Admissible on {scope}.")?,
        }
        match &self.inconsistency {
            Some(Inconsistency { board, estimate, played, cost, next_estimate, .. }) => {
                let played = write_moves(board, played, Notation::Tiles);
                write!(f, "Not consistent: on {board}, {played} costs {cost}, ")?;
                write!(f, "but takes the estimate from {estimate} to {next_estimate}.")?;
            }
            None => write!(f, "Consistent on {scope}.")?,
        }
        self.stopped_by.map_or(Ok(()), |reason| write!(f, "\nStopped by: {}.", reason.name()))
    }
}
