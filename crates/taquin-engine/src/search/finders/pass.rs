//! One attempt at a puzzle, with beams of some width.

use taquin_core::Threads;
use taquin_model::Move;

use crate::search::Context;

/// A way to make passes over one puzzle.
pub(super) trait Method: Send {
    /// A pass that has not begun. It takes little time and memory until it does.
    fn pass(&mut self, context: &Context) -> Box<dyn Pass>;

    /// The width of the first pass.
    fn first_width(&self) -> usize;

    /// Whether a pass's luck can outweigh much more width. Its widths then never depend on the limit.
    fn depends_on_luck(&self) -> bool;
}

pub(super) trait Pass: Send {
    /// The most memory that it needs on this many threads: some bytes, and some more for each unit of width.
    fn bytes(&self, threads: usize) -> (usize, usize);

    /// The width at which the rest of the pass takes about this many nodes.
    fn width_for(&self, nodes: f64) -> f64;

    /// About how many moves [`Pass::give_up`] would return.
    fn moves_if_given_up(&self) -> usize;

    /// Makes up to about `nodes` nodes, and says how many it made.
    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64);

    /// Keeps what is worth keeping of the work so far, and solves the rest without searching.
    fn give_up(&mut self) -> Option<Vec<Move>>;

    /// The part of its solution that the shortener could improve. Among walls, that is all of it.
    fn rough_end(&self) -> RoughEnd {
        RoughEnd { after: 0, share_of_work: 0.5 }
    }

    /// Whether a wider pass could find anything else.
    fn can_widen(&self) -> bool;
}

pub(super) struct RoughEnd {
    /// The blank's steps before it, once those are made.
    pub after: usize,
    /// About what share of the pass's nodes goes into it.
    pub share_of_work: f64,
}

pub(super) enum Outcome {
    Unfinished,
    Solved(Vec<Move>),
    /// The pass has lost its way, or has found that it cannot beat the best solution.
    Failed,
}
