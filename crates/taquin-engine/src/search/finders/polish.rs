//! Gives a pass's solution to the shortener, for a share of the work that the pass took.
//!
//! Bands leave detours that the shortener finds far sooner than a wider pass would avoid them. Each pass is polished
//! before it is compared with the others, so a longer run still finds all that a shorter one does.

use taquin_core::Threads;
use taquin_model::{Move, Solution};

use super::pass::{Outcome, Pass};
use super::shortener::Shortener;
use crate::search::{Context, Search, Turn};

/// The shortener's nodes for each of the pass's. On a 20x20 this saves over 2%, and three times as many save under 1% more.
const SHARE: f64 = 0.15;
/// The shortener's nodes are slower than those of the stages by about this factor.
const SLOWNESS: f64 = 1.3;

pub(super) struct Polished {
    pass: Box<dyn Pass>,
    made: u64,
    shortener: Option<Shortener>,
    /// It holds the pass's solution, and counts the shortener's nodes.
    context: Context,
}

impl Polished {
    pub fn new(pass: Box<dyn Pass>, context: &Context) -> Polished {
        Polished { pass, made: 0, shortener: None, context: context.for_part((*context.puzzle).clone()) }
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
        let extra = SHARE * SLOWNESS;
        self.pass.width_for((nodes - extra * self.made as f64).max(0.0) / (1.0 + extra))
    }

    fn moves_if_given_up(&self) -> usize {
        self.context.best().map_or_else(|| self.pass.moves_if_given_up(), Solution::length)
    }

    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64) {
        let (turn, made) = match &mut self.shortener {
            Some(shortener) => {
                let (before, allowed) = (self.context.counts.generated, (SHARE * self.made as f64) as u64);
                let turn = shortener.advance(&mut self.context, nodes.min(allowed.saturating_sub(before)));
                let after = self.context.counts.generated;
                (if after < allowed { turn } else { Turn::Done }, (after - before).max(1))
            }
            None => {
                let (outcome, made) = self.pass.advance(width, nodes, threads);
                self.made += made;
                let Outcome::Solved(moves) = outcome else { return (outcome, made) };
                self.context.offer(moves);
                self.shortener = Shortener::new(&self.context).ok();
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
