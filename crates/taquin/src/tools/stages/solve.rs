use taquin_core::StopReason;
use taquin_engine::limits::Event;
use taquin_engine::search::Heuristic;
use taquin_engine::solver::{Answer, Options, Solver, Status};
use taquin_model::{Board, Cell, Content, Move};

use super::remainder::bounds;
use super::{Remainder, Stage, StageError, StagePlan};
use crate::tools::allowance::Allowance;
use crate::tools::steps::play;

/// With more tiles in its weight, the first row of a large board would leave the others no time.
const MAX_WEIGHED_TILES: usize = 2;

/// A stage may take at least one part in this many of what is left. Most need far less, and none should go unproved
/// for a moment's delay.
const MAX_PARTS: u64 = 16;

/// Cutting a stage out, constructing its moves and writing it take about as long as writing the board this many times.
const WRITINGS_PER_STAGE: usize = 4;

/// In a hurry, the blank has this many cells on each side of a stage's tiles to go round them.
const HURRIED_MARGIN: usize = 2;

/// The best moves known for one stage. None of them moves a tile of an earlier stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leg {
    /// What they do.
    pub stage: Stage,
    /// The board where it begins.
    pub board: Board,
    /// The single-tile moves: none, if the stage is done already.
    pub moves: Vec<Move>,
    /// What they cost on their own. In the multi-tile metric, the first may be part of the last leg's last move.
    pub cost: u64,
    /// What no moves for this stage can beat.
    pub lower_bound: u64,
    /// Whether it is proved that no better moves do the stage and leave the placed tiles alone.
    pub is_optimal: bool,
}

/// A solution in stages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StagedAnswer {
    /// The whole. Its bound holds for every solution, in stages or not, so it is seldom optimal.
    pub answer: Answer,
    /// Its moves, stage by stage.
    pub legs: Vec<Leg>,
}

impl StagePlan {
    /// Solves each stage in turn, as well as the limits allow.
    pub fn solve(&self, solver: &Solver, options: &Options) -> Result<StagedAnswer, StageError> {
        let puzzle = &self.puzzle;
        let mut search = StageSearch::new(self, solver, options, self.stages.len());
        let estimate = solver.estimate(puzzle, Heuristic::LinearConflict, &Options::new())?;
        let (mut board, mut legs) = (puzzle.start().clone(), Vec::new());
        for index in 0..self.stages.len() {
            let leg = search.leg(&board, index, &[])?;
            play(&mut board, leg.moves.iter().copied());
            legs.push(leg);
        }
        let moves = legs.iter().flat_map(|leg| leg.moves.iter().copied()).collect();
        let solution = puzzle.replay(moves).expect("the last stage's goal is the puzzle's");

        // Every solution does the first stage, in which nothing is fixed yet.
        let first = &legs[0];
        let lower_bound = estimate.max(first.lower_bound);
        // With tile costs, an equally cheap solution might be shorter.
        let meets_bound = puzzle.is_settled_by(&solution, lower_bound);
        let is_optimal = meets_bound || first.is_optimal && first.moves == solution.moves();
        let status = match search.allowance.check() {
            _ if is_optimal => Status::Optimal,
            Err(StopReason::Interrupt) => Status::Bounded(StopReason::Interrupt),
            _ => Status::Bounded(StopReason::Algorithm),
        };
        let answer = Answer::new(status, solution, lower_bound, search.allowance.spent, search.allowance.elapsed());
        Ok(StagedAnswer { answer, legs })
    }

    /// The options for the searches of stages. Their solutions are of smaller puzzles, so no observer hears of them.
    pub(super) fn options_for_stages(&self, solver: &Solver, options: &Options) -> Options {
        let budget = solver.budget(&self.puzzle, options);
        let options = options.for_any_board();
        if budget.observer.is_none() {
            return options;
        }
        options.observer(move |event| {
            if !matches!(event, Event::Improved(_)) {
                budget.report(*event);
            }
        })
    }
}

/// Solves the first few stages of a plan, one after another and within one limit.
pub(super) struct StageSearch<'a> {
    plan: &'a StagePlan,
    solver: &'a Solver,
    allowance: Allowance,
    /// For each stage, about how many placements its tiles and the blank have. The limit is shared out by these.
    weights: Vec<u64>,
}

impl<'a> StageSearch<'a> {
    pub fn new(plan: &'a StagePlan, solver: &'a Solver, options: &Options, count: usize) -> StageSearch<'a> {
        let mut allowance = Allowance::always_limited(solver, &plan.puzzle, &plan.options_for_stages(solver, options));
        let area = plan.puzzle.size().area();
        allowance.set_aside(WRITINGS_PER_STAGE * count * area);
        let (mut room, mut weights) = (area as u64, Vec::new());
        for stage in &plan.stages[..count] {
            let pieces = 1 + stage.tiles.len().min(MAX_WEIGHED_TILES);
            weights.push(room.pow(pieces as u32));
            room -= stage.tiles.len() as u64;
        }
        StageSearch { plan, solver, allowance, weights }
    }

    /// The best moves for a stage from a board on which the earlier ones are done. They are no worse than `played`,
    /// if those do the stage and leave the placed tiles alone.
    pub fn leg(&mut self, board: &Board, index: usize, played: &[Move]) -> Result<Leg, StageError> {
        let stage = &self.plan.stages[index];
        let (moves, is_optimal) = (Vec::new(), true);
        let idle = Leg { stage: stage.clone(), board: board.clone(), moves, cost: 0, lower_bound: 0, is_optimal };
        if board.meets(&stage.goal) {
            return Ok(idle);
        }
        let nearby = self.allowance.check().err().and_then(|_| self.surroundings(board, index, played));
        // What holds in a part of the board proves nothing about the whole.
        let can_prove = nearby.is_none();
        let rest = nearby.map_or_else(|| self.plan.stage_from(board, index), Ok)?;
        // Rounding up leaves something for the stages to come.
        let parts = self.weights[index..].iter().sum::<u64>().div_ceil(self.weights[index]);
        let mut options = self.allowance.share(parts.min(MAX_PARTS) as usize);
        if let Some(known) = rest.solution_in(played) {
            options = options.known_solution(known);
        }
        let answer = self.solver.solve(rest.puzzle(), &options);
        let answer = answer.map_err(|error| self.plan.failure(index, error))?;
        self.allowance.charge(answer.counts);
        Ok(Leg {
            moves: rest.whole_moves(answer.solution.moves()),
            cost: answer.solution.cost(),
            lower_bound: if can_prove { answer.lower_bound } else { 0 },
            is_optimal: can_prove && answer.is_optimal(),
            ..idle
        })
    }

    /// A stage in just the rectangle around its tiles, their homes, the blank and the played moves, if it can be done
    /// there. Once the limit is spent, a large board may have thousands of stages left, and setting each up on all of
    /// its cells would take many seconds more, for longer moves.
    fn surroundings(&self, board: &Board, index: usize, played: &[Move]) -> Option<Remainder> {
        let (puzzle, stage, size) = (&self.plan.puzzle, &self.plan.stages[index], board.size());
        // A row's tiles are all over the board, and with several blanks only a search tells what can be done.
        if stage.tiles.len() > 2 || puzzle.blank_count() > 1 {
            return None;
        }
        let is_piece = |&place: &usize| match board.content_at(place) {
            Content::Tile(tile) => stage.tiles.contains(&tile),
            content => content == Content::Blank,
        };
        let pieces = (0..size.area()).filter(is_piece).map(|place| size.cell(place));
        let homes = stage.homes.iter().copied().chain(stage.goal.blanks());
        let (corner, part) = bounds(pieces.chain(homes).chain(played.iter().map(|step| step.from())));
        let near = |first: usize, count| first.saturating_sub(HURRIED_MARGIN)..first + count + HURRIED_MARGIN;
        let (rows, columns) = (near(corner.row(), part.height()), near(corner.column(), part.width()));
        let is_far = |cell: &Cell| !(rows.contains(&cell.row()) && columns.contains(&cell.column()));
        let mut far = (0..size.area()).map(|place| size.cell(place)).filter(is_far).peekable();
        far.peek()?;
        Remainder::new(puzzle, board, &stage.goal, self.plan.placed(index).chain(far)).ok()
    }
}
