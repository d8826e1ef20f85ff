//! Gives a pass's solution to the shortener, for a share of the work that the pass took.
//!
//! Bands leave detours that the shortener finds far sooner than a wider pass would avoid them. Each pass is polished
//! before it is compared with the others, so a longer run still finds all that a shorter one does.

use taquin_core::Threads;
use taquin_model::{Move, Solution};

use super::pass::{Outcome, Pass};
use super::shortener::Shortener;
use crate::search::{Context, Search, Turn};

/// The shortener's nodes for each that went into the rough end. Four times as many save under 0.5% more on a 20x20.
const SHARE: f64 = 0.4;
/// On a larger board, copying and replaying the solution would take more time than polishing its end is worth.
const MAX_CELLS: usize = 128 * 128;
/// The shortener's nodes are slower than those of the stages by about this factor.
const SLOWNESS: f64 = 1.3;

struct Polished {
    pass: Box<dyn Pass>,
    made: u64,
    shortener: Option<Shortener>,
    /// It holds the pass's solution, and counts the shortener's nodes.
    context: Context,
}

pub(super) fn polished(pass: Box<dyn Pass>, context: &Context) -> Box<dyn Pass> {
    if context.puzzle.size().area() > MAX_CELLS {
        return pass;
    }
    Box::new(Polished { pass, made: 0, shortener: None, context: context.for_part((*context.puzzle).clone()) })
}

impl Polished {
    /// The shortener's nodes for each of the pass's.
    fn share(&self) -> f64 {
        SHARE * self.pass.rough_end().share_of_work
    }

    fn take_solution(&mut self) -> Option<Vec<Move>> {
        if let Some(mut shortener) = self.shortener.take() {
            shortener.wrap_up(&mut self.context);
        }
        self.context.take_best().as_ref().map(Solution::moves).map(Vec::from)
    }
}

impl Pass for Polished {
    fn bytes(&self, threads: usize) -> (usize, usize) {
        self.pass.bytes(threads)
    }

    fn width_for(&self, nodes: f64) -> f64 {
        let extra = self.share() * SLOWNESS;
        self.pass.width_for((nodes - extra * self.made as f64).max(0.0) / (1.0 + extra))
    }

    fn moves_if_given_up(&self) -> usize {
        self.context.best().map_or_else(|| self.pass.moves_if_given_up(), Solution::length)
    }

    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64) {
        let allowed = (self.share() * self.made as f64) as u64;
        let (turn, made) = match &mut self.shortener {
            Some(shortener) => {
                let before = self.context.counts.generated;
                let turn = shortener.advance(&mut self.context, nodes.min(allowed.saturating_sub(before)));
                let after = self.context.counts.generated;
                (if after < allowed { turn } else { Turn::Done }, (after - before).max(1))
            }
            None => {
                let (outcome, made) = self.pass.advance(width, nodes, threads);
                self.made += made;
                let Outcome::Solved(moves) = outcome else { return (outcome, made) };
                self.context.offer(moves);
                // Steps onto other blanks are no moves, so with several the rough end's place is not known.
                let after = if self.context.puzzle.blank_count() == 1 { self.pass.rough_end().after } else { 0 };
                self.shortener = Shortener::new(&self.context, after).ok();
                (if self.shortener.is_some() { Turn::More } else { Turn::Done }, made)
            }
        };
        match turn {
            Turn::More => (Outcome::Unfinished, made),
            _ => (self.take_solution().map_or(Outcome::Failed, Outcome::Solved), made),
        }
    }

    fn give_up(&mut self) -> Option<Vec<Move>> {
        self.take_solution().or_else(|| self.pass.give_up())
    }

    fn can_widen(&self) -> bool {
        self.pass.can_widen()
    }
}
