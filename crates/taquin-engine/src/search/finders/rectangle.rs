//! Passes over a full rectangle: stages while the board is too big for a network, then one beam for all the rest.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::Threads;
use taquin_model::{BlankPath, Metric, Move, Puzzle};

use super::beam::Beam;
use super::canonical::CanonicalBoard;
use super::first::MOVES_PER_STEP;
use super::network::{Steering, corner_side, network_for};
use super::pass::{Method, Outcome, Pass, RoughEnd};
use super::polish::polished;
use super::reduction::Reduction;
use super::rows;
use super::stages::{Area, Stages};
use crate::search::Context;

/// Up to this many cells a pass is so short that its luck matters. Above it, luck averages out within a pass.
pub(super) const MAX_LUCKY_CELLS: usize = 700;
/// After stages the corner gets this share of their width, since its nodes take longer, but at least this much.
const CORNER_NARROWING: usize = 2;
pub(super) const MIN_CORNER_WIDTH: usize = 256;
/// How many of the stages' last nodes the corner's beam may start from.
const MAX_CORNER_ROOTS: usize = 4096;
/// No corner that the stages leave needs so many moves.
const MAX_CORNER_MOVES: usize = 400;

pub(super) struct Rectangle(Arc<Shared>);

struct Shared {
    reduction: Reduction,
    /// The length of the shortest solution of the canonical board so far.
    shortest: AtomicUsize,
}

impl Rectangle {
    pub fn new(puzzle: &Puzzle) -> Rectangle {
        let mut reduction = Reduction::new(puzzle);
        reduction.board.counts_turns = puzzle.metric() == Metric::Multi;
        Rectangle(Arc::new(Shared { reduction, shortest: AtomicUsize::new(usize::MAX) }))
    }

    fn needs_stages(&self) -> bool {
        let board = &self.0.reduction.board;
        board.height > corner_side(board.width)
    }

    /// The most moves that a solution of the canonical board may have to be of use.
    fn limit(&self, context: &Context) -> usize {
        let (shortest, best) = (self.0.shortest.load(Relaxed), context.best().map_or(usize::MAX, |best| best.length()));
        if context.puzzle.is_plain() {
            shortest.min(best.saturating_add(self.0.reduction.ending_length())).saturating_sub(1)
        } else {
            // Under other rules a longer path may be cheaper, or have more moves of ghosts.
            shortest.saturating_add(shortest / 4)
        }
    }
}

impl Method for Rectangle {
    fn pass(&mut self, context: &Context) -> Box<dyn Pass> {
        let board = &self.0.reduction.board;
        let whole = Area::of([board.height, board.width]);
        let corner = whole.window(whole.end.map(|end| end - 1), corner_side(board.width));
        let stages = self.needs_stages().then(|| Stages::new(board, &[], corner));
        // A search that needs twice the moves of the row-by-row method has lost its way.
        let limit =
            if stages.is_some() { MAX_CORNER_MOVES } else { self.limit(context).min(2 * rows::solve(board).len()) };
        let (shared, manhattan) = (self.0.clone(), board.manhattan());
        let pass = RectanglePass { shared, stages, corner: None, roots: Vec::new(), manhattan, limit, was_full: false };
        if self.needs_stages() { polished(Box::new(pass), context) } else { Box::new(pass) }
    }

    fn first_width(&self) -> usize {
        if self.0.reduction.board.tiles.len() <= 100 { 128 } else { 16 }
    }

    fn depends_on_luck(&self) -> bool {
        self.needs_stages() && self.0.reduction.board.tiles.len() <= MAX_LUCKY_CELLS
    }
}

struct RectanglePass {
    shared: Arc<Shared>,
    stages: Option<Stages>,
    corner: Option<(Steering, Beam)>,
    /// For each root of the corner's beam, its node in the stages.
    roots: Vec<usize>,
    manhattan: usize,
    /// The most moves that the corner may take.
    limit: usize,
    /// Whether some layer was about as wide as it was allowed to be.
    was_full: bool,
}

impl RectanglePass {
    fn begin_corner(&mut self, width: usize) -> (Steering, Beam) {
        let mut corner = None;
        let mut add = |board: &CanonicalBoard| {
            let steering =
                Steering { network: network_for(board.width, board.height), counts_turns: board.counts_turns };
            let arena = steering.network.arena(board.width, &board.tiles);
            match &mut corner {
                None => corner = Some((steering, Beam::new(arena, &steering, width, self.limit))),
                Some((_, beam)) => beam.add_root(&arena.board, arena.blank, &steering),
            }
        };
        match &mut self.stages {
            None => add(&self.shared.reduction.board),
            Some(stages) => stages.corners(width.min(MAX_CORNER_ROOTS)).for_each(|(node, board)| {
                self.roots.push(node);
                add(&board);
            }),
        }
        corner.expect("the stages' leader has solved the bands")
    }

    fn moves(&self, first: &BlankPath, second: &BlankPath) -> Vec<Move> {
        self.shared.shortest.fetch_min(first.len() + second.len(), Relaxed);
        self.shared.reduction.moves(&[first, second])
    }
}

impl Pass for RectanglePass {
    fn bytes(&self, threads: usize) -> (usize, usize) {
        let corner = Beam::bytes_per_width(64, self.limit);
        let Some(stages) = &self.stages else { return (0, corner) };
        (stages.fixed_bytes(threads) + MIN_CORNER_WIDTH * corner, Stages::BYTES_PER_WIDTH + corner / CORNER_NARROWING)
    }

    fn width_for(&self, nodes: f64) -> f64 {
        let expected = match &self.stages {
            Some(stages) if self.corner.is_none() => return stages.width_for(nodes),
            Some(_) => self.limit / 2,
            None => self.limit.min(2 * self.manhattan + self.shared.reduction.board.tiles.len()),
        };
        let depth = self.corner.as_ref().map_or(0, |(_, beam)| beam.depth());
        nodes / expected.saturating_sub(depth).max(expected / 16 + 1) as f64
    }

    fn moves_if_given_up(&self) -> usize {
        self.stages.as_ref().map_or(0, |stages| stages.moves_made() + MOVES_PER_STEP * stages.manhattan())
    }

    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64) {
        let width = match &mut self.stages {
            Some(stages) if stages.is_stuck() => return (Outcome::Failed, 1),
            Some(stages) if !stages.is_finished() => {
                return (Outcome::Unfinished, stages.advance(width, nodes, threads));
            }
            Some(_) => (width / CORNER_NARROWING).max(MIN_CORNER_WIDTH),
            None => width,
        };
        let made = match &mut self.corner {
            Some((steering, beam)) => beam.advance(steering, width, nodes, threads),
            None => {
                self.corner = Some(self.begin_corner(width));
                self.roots.len() as u64
            }
        };
        let (_, beam) = self.corner.as_ref().expect("the corner has begun");
        self.was_full |= 2 * beam.nodes().len() >= width;
        let outcome = match beam.solution() {
            Some((root, path)) => {
                let before = self.stages.as_mut().map(|stages| stages.take_path(self.roots[root])).unwrap_or_default();
                Outcome::Solved(self.moves(&before, &path))
            }
            None if beam.nodes().is_empty() => Outcome::Failed,
            None => Outcome::Unfinished,
        };
        (outcome, made.max(1))
    }

    fn give_up(&mut self) -> Option<Vec<Move>> {
        let (before, rest) = self.stages.as_mut()?.give_up();
        Some(self.moves(&before, &rows::solve(&rest)))
    }

    fn rough_end(&self) -> RoughEnd {
        self.stages.as_ref().map_or(RoughEnd { after: 0, share_of_work: 0.0 }, Stages::rough_end)
    }

    fn can_widen(&self) -> bool {
        self.was_full || self.stages.as_ref().is_some_and(Stages::has_searched)
    }
}
