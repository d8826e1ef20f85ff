//! The solver as an oracle of distances, with a memory.

mod all;
mod analysis;
mod detours;
mod hint;
mod losses;
mod rejoin;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub use all::AllSolutions;
pub use analysis::{Analysis, Mistake};
pub use detours::Detour;
use hint::Effort;
pub use hint::Hint;
pub use losses::Loss;
use taquin_engine::solver::{Options, Run, SolveError, Solver, Status};
use taquin_model::{Board, Move, Puzzle, Solution};

use super::allowance::{Allowance, MemoryShare, board_bytes, list_bytes};
use super::steps::{Price, after, undoing};

/// What is remembered is forgotten at this size, or at one part in so many of the solver's memory. That costs only time.
const MAX_BYTES: usize = 128 << 20;
const MEMORY_PARTS: usize = 8;

/// Hints, analysis and all optimal solutions for one goal under one set of rules.
///
/// It remembers what it has found, so keep one for a whole game. The limits in the [`Options`] of a call cover all
/// the searches of that call together. A checkpoint, a trace or a tree belongs to one search, so it takes none.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::Coach;
/// use taquin::{Options, Solver};
///
/// let puzzle = Setup::new().parse("4 1 3/7 2 6/0 5 8")?;
/// let (mut coach, mut board) = (Coach::new(&Solver::new(), &puzzle), puzzle.start().clone());
/// while let Some(&best) = coach.quick_hint(&board, &Options::new())?.best.first() {
///     board.slide(best)?;
/// }
/// assert!(puzzle.is_goal(&board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Coach {
    solver: Solver,
    puzzle: Puzzle,
    sharing: Sharing,
    known: HashMap<Board, Known>,
    /// Pays for `known`.
    memory: MemoryShare,
    last_hint: Option<(Board, Known)>,
    /// The most that one hint has searched without a proof.
    effort: Effort,
}

/// A coach's place in a batch.
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    /// How many coaches work side by side. If several do, each has one thread.
    pub concurrent: usize,
    /// How many boards will follow this one.
    pub upcoming: usize,
}

/// The best solution that is known of one board, and how good it is.
#[derive(Clone)]
pub(super) struct Known {
    /// Boards along one solution share its moves.
    moves: Arc<[Move]>,
    played: usize,
    pub price: Price,
    pub lower_bound: u64,
    pub status: Status,
    /// Whether the search ended as soon as it had ruled a step out, so that the line may be a poor one.
    is_rough: bool,
}

impl Known {
    pub fn line(&self) -> &[Move] {
        &self.moves[self.played..]
    }

    pub fn is_proved(&self) -> bool {
        self.status == Status::Optimal
    }
}

/// Whether a step starts an optimal solution.
enum Judgement {
    Best(Board, Known),
    Worse,
    Unknown,
}

impl Coach {
    /// A coach for this puzzle's start, and for any other board that can reach its goal.
    pub fn new(solver: &Solver, puzzle: &Puzzle) -> Coach {
        Coach {
            solver: solver.clone(),
            puzzle: puzzle.clone(),
            sharing: Sharing { concurrent: 1, upcoming: 0 },
            known: HashMap::new(),
            memory: MemoryShare::new(solver, MEMORY_PARTS),
            last_hint: None,
            effort: Effort::default(),
        }
    }

    pub(super) fn sharing(self, sharing: Sharing) -> Coach {
        Coach { sharing, ..self }
    }

    /// The options' known solution, which is one of the puzzle's start and of no other board.
    fn given_line(&self, board: &Board, options: &Options) -> Result<Option<Vec<Move>>, SolveError> {
        let given = if board == self.puzzle.start() { options.given_solution(&self.puzzle)? } else { None };
        Ok(given.map(|solution| solution.moves().to_vec()))
    }

    fn allowance(&self, options: &Options) -> Allowance {
        Allowance::new(&self.solver, &self.puzzle, options)
    }

    fn recall(&self, board: &Board) -> Option<Known> {
        self.known.get(board).cloned()
    }

    fn solution(&self, board: &Board, line: &[Move]) -> Result<Solution, SolveError> {
        Ok(self.puzzle_from(board)?.replay(line.to_vec()).expect("known lines are solutions"))
    }

    /// Solves a board with one part in `parts` of the allowance, given perhaps a solution to start from.
    pub(super) fn solve(
        &mut self,
        board: &Board,
        line: Option<Vec<Move>>,
        allowance: &mut Allowance,
        parts: usize,
    ) -> Result<Known, SolveError> {
        match self.recall(board) {
            Some(known) if known.is_proved() => Ok(known),
            _ => self.search(board, line, allowance, parts, None),
        }
    }

    /// Judges a legal step from a board whose solution is proved.
    fn judge(
        &mut self,
        board: &Board,
        known: &Known,
        step: &[Move],
        allowance: &mut Allowance,
    ) -> Result<Judgement, SolveError> {
        if self.puzzle.metric().steps(known.line()).next() == Some(step) {
            let (next, rest) = self.follow(board, known).expect("the line has a step");
            return Ok(Judgement::Best(next, rest));
        }
        let Some(target) = known.price.minus(Price::of_step(&self.puzzle, board, step)) else {
            return Ok(Judgement::Worse);
        };
        let next = after(board, step);
        let is_decided = |found: &Known| found.is_proved() || found.lower_bound > target.cost;
        let found = match self.recall(&next).filter(is_decided) {
            Some(found) => found,
            None if allowance.check().is_err() => return Ok(Judgement::Unknown),
            None => {
                let back_and_on = undoing(step).chain(known.line().iter().copied()).collect();
                self.search(&next, Some(back_and_on), allowance, 1, Some(target))?
            }
        };
        Ok(match is_decided(&found) {
            true if found.price == target => Judgement::Best(next, found),
            true => Judgement::Worse,
            false => Judgement::Unknown,
        })
    }

    /// Makes the first step of a known solution, and remembers the rest of it for the next board.
    fn follow(&mut self, board: &Board, known: &Known) -> Option<(Board, Known)> {
        let step = self.puzzle.metric().steps(known.line()).next()?;
        let paid = Price::of_step(&self.puzzle, board, step);
        let mut rest = Known {
            played: known.played + step.len(),
            price: known.price.minus(paid).expect("a solution costs as much as its steps"),
            lower_bound: known.lower_bound.saturating_sub(paid.cost),
            ..known.clone()
        };
        if rest.line().is_empty() {
            rest.status = Status::Optimal;
        }
        let next = after(board, step);
        if !self.known.get(&next).is_some_and(|old| old.is_proved() || old.price < rest.price) {
            self.remember(next.clone(), rest.clone(), 0);
        }
        Some((next, rest))
    }

    /// A `floor` is a price that is proved unbeatable. The search ends on meeting it, or on showing that it cannot.
    fn search(
        &mut self,
        board: &Board,
        line: Option<Vec<Move>>,
        allowance: &mut Allowance,
        parts: usize,
        floor: Option<Price>,
    ) -> Result<Known, SolveError> {
        let (puzzle, old) = (self.puzzle_from(board)?, self.recall(board));
        let price = |solution: &Solution| Price::new(&puzzle, solution.cost(), solution.length());
        let lines = line.into_iter().chain(old.as_ref().map(|old| old.line().to_vec()));
        let best = lines.map(|line| puzzle.replay(line).expect("known lines are solutions")).min_by_key(price);
        let mut options = allowance.share(parts);
        if let Some(best) = best {
            options = options.known_solution(best.moves().to_vec());
        }
        let mut context = self.solver.context(puzzle.clone(), &options);
        (context.concurrent, context.upcoming) = (self.sharing.concurrent, self.sharing.upcoming);
        if context.concurrent > 1 {
            context.threads = context.threads.at_most(1);
        }
        context.raise_bound(old.as_ref().map_or(0, |old| old.lower_bound).max(floor.map_or(0, |floor| floor.cost)));
        let mut run = Run::new(context, &options)?;
        let is_decided = |run: &Run| {
            floor.is_some_and(|floor| run.progress().lower_bound > floor.cost || run.best().map(price) == Some(floor))
        };
        while !is_decided(&run) && run.advance() {}
        let was_cut_short = is_decided(&run);
        let answer = run.finish()?;
        allowance.charge(answer.counts);
        let price = price(&answer.solution);
        let status = if Some(price) == floor { Status::Optimal } else { answer.status };
        let lower_bound = answer.lower_bound;
        let is_rough = was_cut_short && status != Status::Optimal;
        let known = Known { moves: answer.solution.moves().into(), played: 0, price, lower_bound, status, is_rough };
        self.remember(board.clone(), known.clone(), list_bytes(known.line()));
        Ok(known)
    }

    fn remember(&mut self, board: Board, known: Known, line_bytes: usize) {
        // The hash table may be half empty.
        let bytes = 2 * size_of::<(Board, Known)>() + board_bytes(&board) + line_bytes;
        if self.memory.bytes() > MAX_BYTES || self.memory.add(bytes).is_err() {
            self.known = HashMap::new();
            self.memory.remove(self.memory.bytes());
            if self.memory.add(bytes).is_err() {
                return;
            }
        }
        self.known.insert(board, known);
    }

    fn puzzle_from(&self, board: &Board) -> Result<Puzzle, SolveError> {
        self.puzzle.starting_from(board.clone()).map_err(SolveError::Board)
    }
}

impl fmt::Debug for Coach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut coach = f.debug_struct("Coach");
        coach.field("puzzle", &self.puzzle).field("boards_known", &self.known.len()).finish_non_exhaustive()
    }
}
