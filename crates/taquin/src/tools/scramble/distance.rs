//! Boards at an exact distance from the goal. Every choice rests on the seed and on true distances, never on which
//! solution a search returned, so the boards repeat whatever the solver does.

use taquin_engine::solver::{Options, Solver, Status};
use taquin_model::{Board, Metric, Move, Puzzle};

use super::layers::{Layer, Layers};
use super::{Distances, ScrambleError, Scrambler};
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

/// The boards at some distances, as far as they can be listed.
pub(super) struct Listing {
    /// Without those at which no board is known to exist.
    distances: Distances,
    /// Those of the first distances.
    layers: Vec<Layer>,
}

impl Listing {
    /// It also lists layers of up to `counted` boards that would otherwise be too large.
    pub fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        distances: Distances,
        counted: usize,
        allowance: &Allowance,
    ) -> Result<Listing, ScrambleError> {
        let Distances { first, last } = distances;
        if puzzle.costs().is_some() {
            return Err(ScrambleError::HasCosts);
        }
        let mut farthest = farthest_possible(puzzle).unwrap_or(u64::MAX);
        let is_small = puzzle.start().open_cells().count() <= ALWAYS_LISTED;
        let max_boards = if is_small { usize::MAX } else { counted.max(MAX_LISTED_CELLS / puzzle.size().area()) };
        let (mut search, mut layers) = (Layers::new(solver, puzzle, allowance, max_boards), Vec::new());
        let stopped = |reason| ScrambleError::NotFound { distance: first, reason };
        for distance in 0..=last {
            match search.advance().map_err(stopped)? {
                Some(0) => farthest = distance - 1,
                Some(_) if distance < first => continue,
                Some(_) => {
                    layers.push(search.keep().map_err(stopped)?);
                    continue;
                }
                None => {}
            }
            break;
        }
        match last.min(farthest).checked_sub(first) {
            None if first <= last => Err(ScrambleError::NoneExist { distance: first, farthest }),
            Some(span) if span < u32::MAX.into() => Ok(Listing { distances: (first..=first + span).into(), layers }),
            _ => Err(ScrambleError::BadRange(distances)),
        }
    }

    /// Each listed distance, with its number of boards.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.layers.iter().zip(self.distances.first..).map(|(layer, distance)| (distance, layer.len() as u64))
    }

    pub fn is_whole(&self) -> bool {
        self.layers.len() as u64 > self.distances.last - self.distances.first
    }

    /// One of the distances that still have boards. If there is only one distance, nothing is drawn.
    pub fn choose(&self, scrambler: &mut Scrambler, has_boards: impl Fn(u64) -> bool) -> u64 {
        let Distances { first, last } = self.distances;
        let mut draws = std::iter::repeat_with(|| first + scrambler.below((last - first + 1) as usize) as u64);
        if first == last { first } else { draws.find(|&distance| has_boards(distance)).expect("the draws never end") }
    }
}

impl Scrambler {
    /// The next board whose optimal solution has exactly `distance` moves, in the puzzle's metric.
    ///
    /// The draw is even where all such boards can be listed: up to 10 cells, or near the goal. Otherwise it is a random
    /// climb away from the goal. With no limit in the options, it gives up after 10 seconds.
    pub fn at_distance(&mut self, solver: &Solver, distance: u64, options: &Options) -> Result<Board, ScrambleError> {
        let mut allowance = Allowance::always_limited(solver, &self.puzzle, options);
        let listing = match self.listing.take().filter(|listing| listing.distances == distance.into()) {
            Some(listing) => listing,
            None => Listing::new(solver, &self.puzzle, distance.into(), 0, &allowance)?,
        };
        let board = self.draw_at(solver, &listing, distance, &mut allowance);
        self.listing = Some(listing);
        board
    }

    /// A board at one of a listing's distances.
    pub(super) fn draw_at(
        &mut self,
        solver: &Solver,
        listing: &Listing,
        distance: u64,
        allowance: &mut Allowance,
    ) -> Result<Board, ScrambleError> {
        let board = match listing.layers.get((distance - listing.distances.first) as usize) {
            Some(layer) => layer.board(self.below(layer.len())),
            None => self.climb(solver, distance, allowance)?,
        };
        Ok(self.renamed(board))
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
