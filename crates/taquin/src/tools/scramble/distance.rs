//! Boards at an exact distance from the goal. Every choice rests on the seed and on true distances, never on which
//! solution a search returned, so the boards repeat whatever the solver does.

use std::collections::BTreeMap;
use std::sync::Arc;

use taquin_engine::solver::{Options, Run, Solver, Status};
use taquin_model::{Board, Metric, Move, Puzzle};

use super::layers::{Layer, Layers};
use super::{Distances, Scramble, ScrambleError, Scrambler};
use crate::tools::allowance::Allowance;
use crate::tools::coach::{Coach, Known};
use crate::tools::steps::{after, legal_steps, undoing};

/// Puzzles of up to this many cells are listed at any distance, and larger ones while a layer has few cells.
/// Changing either number would change what a seed gives.
const ALWAYS_LISTED: usize = 10;
const MAX_LISTED_CELLS: usize = 1 << 18;

/// Greatest distances from a goal whose blank is in a corner, from the exhaustive searches of lightln2's
/// SlidingTilesSolver: the long and the short side, then single-tile and multi-tile moves.
const DIAMETERS: [((usize, usize), u64, u64); 6] =
    [((4, 3), 53, 33), ((5, 3), 84, 44), ((4, 4), 80, 43), ((6, 2), 80, 41), ((7, 2), 108, 52), ((8, 2), 140, 57)];

/// At a dead end, a climb takes up to this many random steps. Changing it would change what a seed gives.
const MAX_WANDERING: usize = 12;

/// For a board that is at least so far away, this many even draws are tried before a climb. Changing it would change
/// what a seed gives.
const MAX_EVEN_DRAWS: usize = 16;

/// The boards at some distances, as far as they can be listed.
pub(super) struct Listing {
    /// What was asked for: the distances, and `counted`.
    purpose: (Distances, usize),
    pub layers: BTreeMap<u64, Layer>,
    /// A distance that no board exceeds, if one is known.
    pub farthest: Option<u64>,
    /// Whether the layers have every board at the distances.
    pub is_whole: bool,
}

impl Scrambler {
    /// Lists the boards at some distances. It also lists layers of up to `counted` boards that would otherwise be too
    /// large. It fails if the first distance has no boards.
    pub(super) fn list(
        &mut self,
        solver: &Solver,
        distances: &Distances,
        counted: usize,
        allowance: &Allowance,
    ) -> Result<Arc<Listing>, ScrambleError> {
        let purpose = (distances.clone(), counted);
        if let Some(listing) = self.listing.take().filter(|listing| listing.purpose == purpose) {
            return Ok(self.listing.insert(listing).clone());
        }
        let (first, last) = distances.first().zip(distances.last()).ok_or(ScrambleError::BadRange)?;
        let is_small = self.goal.open_cells().count() <= ALWAYS_LISTED;
        let max_boards = if is_small { usize::MAX } else { counted.max(MAX_LISTED_CELLS / self.goal.size().area()) };
        let mut search = Layers::new(solver, &self.puzzle, allowance, max_boards);
        let mut listing =
            Listing { purpose, layers: BTreeMap::new(), farthest: farthest_possible(&self.puzzle), is_whole: true };
        let stopped = |reason| ScrambleError::NotFound { distance: first, reason };
        for distance in 0..=last {
            match search.advance().map_err(stopped)? {
                Some(0) => listing.farthest = Some(distance - 1),
                None => listing.is_whole = false,
                Some(_) => {
                    if distances.contains(distance) {
                        listing.layers.insert(distance, search.keep().map_err(stopped)?);
                    }
                    continue;
                }
            }
            break;
        }
        match listing.farthest {
            Some(farthest) if farthest < first => Err(ScrambleError::NoneExist { distance: first, farthest }),
            _ => Ok(self.listing.insert(Arc::new(listing)).clone()),
        }
    }

    /// A board at one of the distances that were listed last.
    pub(super) fn exactly(
        &mut self,
        solver: &Solver,
        distance: u64,
        allowance: &mut Allowance,
    ) -> Result<Scramble, ScrambleError> {
        let listing = self.listing.clone();
        let board = match listing.as_ref().and_then(|listing| listing.layers.get(&distance)) {
            Some(layer) => layer.board(self.below(layer.len())),
            None => self.climb(solver, distance, allowance)?,
        };
        let board = self.renamed(board);
        Ok(self.scramble(board, Some(distance)))
    }

    /// An even draw from the boards that are at least so far away, or if those are rare, a board just that far.
    pub(super) fn at_least(
        &mut self,
        solver: &Solver,
        distance: u64,
        allowance: &mut Allowance,
    ) -> Result<Scramble, ScrambleError> {
        for _ in 0..MAX_EVEN_DRAWS {
            let board = self.board();
            let puzzle = self.puzzle.starting_from(board).expect("a scramble can reach the goal");
            // Elsewhere the true distance may be beyond any search, and a bound is all that is needed.
            let is_measured = Options::runs_to_proof(&puzzle);
            let is_decided = |run: &Run| {
                let is_far = run.progress().lower_bound >= distance;
                (is_far && !is_measured) || run.best().is_some_and(|best| best.cost() < distance)
            };
            let mut run = solver.start(&puzzle, &allowance.share(1))?;
            while !is_decided(&run) && run.advance() {}
            if !is_measured && run.progress().lower_bound >= distance {
                return Ok(self.scramble(puzzle.start().clone(), None));
            }
            let answer = run.finish()?;
            allowance.charge(answer.counts);
            match (answer.status, answer.solution.cost()) {
                (_, cost) if cost < distance => {}
                (Status::Optimal, cost) => return Ok(self.scramble(puzzle.start().clone(), Some(cost))),
                (Status::Bounded(reason), _) => return Err(ScrambleError::NotFound { distance, reason }),
            }
        }
        self.exactly(solver, distance, allowance)
    }

    /// Takes steps that lead away from the goal, and where there is none, wanders a little.
    fn climb(&mut self, solver: &Solver, distance: u64, allowance: &mut Allowance) -> Result<Board, ScrambleError> {
        let mut coach = Coach::new(solver, &self.puzzle);
        let mut board = self.goal.clone();
        let mut known = coach.solve(&board, Some(Vec::new()), allowance, 1)?;
        let mut measure = |board: &Board, known: &Known, step: &[Move]| {
            allowance.check().map_err(|reason| ScrambleError::NotFound { distance, reason })?;
            let (next, back_and_on) = (after(board, step), undoing(step).chain(known.line().iter().copied()).collect());
            let found = coach.solve(&next, Some(back_and_on), allowance, 1)?;
            // A remembered board costs no search, but must still use up a node limit.
            allowance.charge(Default::default());
            match found.status {
                Status::Optimal => Ok((next, found)),
                Status::Bounded(reason) => Err(ScrambleError::NotFound { distance, reason }),
            }
        };
        let mut wandering = 0;
        while known.price.cost != distance {
            let mut steps = legal_steps(&board, self.puzzle.metric());
            self.shuffle(&mut steps);
            let mut chosen = None;
            for step in &steps {
                let (next, found) = measure(&board, &known, step)?;
                if wandering > 0 || found.price > known.price {
                    chosen = Some((next, found));
                    break;
                }
            }
            match chosen {
                Some(next) => ((board, known), wandering) = (next, wandering.max(1) - 1),
                None => wandering = 1 + self.below(MAX_WANDERING),
            }
        }
        Ok(board)
    }
}

/// A distance that no board exceeds. A blank that is not in a corner adds at most its way to one.
fn farthest_possible(puzzle: &Puzzle) -> Option<u64> {
    let (width, height) = (puzzle.size().width(), puzzle.size().height());
    let &(_, single, multi) = DIAMETERS.iter().find(|(sides, ..)| *sides == (width.max(height), width.min(height)))?;
    let diameter = if puzzle.metric() == Metric::Multi { multi } else { single };
    let blank = puzzle.goal().blanks().next().filter(|_| puzzle.blank_count() == 1 && !puzzle.has_walls())?;
    let to_corner = blank.row().min(height - 1 - blank.row()) + blank.column().min(width - 1 - blank.column());
    Some(diameter + to_corner as u64)
}
