//! Searches that make the solution shorter and prove nothing. `docs/internals/large-boards.md` explains the methods.

mod beam;
mod canonical;
pub(crate) mod construction;
mod first;
mod homes;
mod irregular;
mod line;
mod loops;
mod network;
mod pass;
mod polish;
mod power;
mod rectangle;
mod reduction;
mod rows;
mod shortener;
mod stages;
#[cfg(test)]
mod tests;
mod walled;
mod widening;

pub(crate) use first::{TooLong, construct, offer_first};
use irregular::Irregular;
pub use network::on_demand as networks;
use rectangle::Rectangle;
use shortener::Shortener;
use taquin_model::Puzzle;
use walled::Walled;
use widening::Widening;

use super::{Context, Search, Turn};

/// The beam search and its networks, for the trainer. This is not a stable interface.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training {
    pub use super::beam::{Arena, Beam, Evaluator, Node};
    pub use super::network::{LINEAR_SCALE, MAGIC, MOVE, Network, ROW_SCALE, UNITS, twin_cell};
}

/// From this lower bound on, a first solution takes so much time and memory that the passes begin without one.
const GIANT_BOUND: u64 = 500_000;

/// Begins a search, or says how it has ended without a turn: it does not suit the puzzle, or has no room.
type Finder = fn(&Context) -> Result<Box<dyn Search>, Turn>;

/// The finders in their order. Each runs until it has no more to give.
const FINDERS: &[Finder] = &[widen, shorten];

fn is_irregular(puzzle: &Puzzle) -> bool {
    puzzle.has_walls() || puzzle.has_partial_goal()
}

/// Every finder that suits the puzzle, as one search. It starts cheaply: the work is done in its turns.
pub(crate) fn start(context: &Context) -> Option<Box<dyn Search>> {
    let (puzzle, is_line) = (&context.puzzle, context.puzzle.size().is_line());
    let has_stages = !puzzle.has_partial_goal() && !is_line;
    let is_giant = has_stages && puzzle.costs().is_none() && context.lower_bound() >= GIANT_BOUND;
    let waiting = if is_line && !is_irregular(puzzle) { &[] } else { FINDERS };
    Some(Box::new(FinderChain { needs_first_solution: !is_giant, running: None, ending: Turn::Done, waiting }))
}

/// The search that shortens the context's best solution, alone.
pub(crate) fn shortener(context: &Context) -> Box<dyn Search> {
    let needs_first_solution = context.best().is_none() || context.puzzle.size().is_line();
    Box::new(FinderChain { needs_first_solution, running: None, ending: Turn::Done, waiting: &[shorten] })
}

fn widen(context: &Context) -> Result<Box<dyn Search>, Turn> {
    let (puzzle, size) = (&context.puzzle, context.puzzle.size());
    let method: Box<dyn pass::Method> = if !is_irregular(puzzle) {
        Box::new(Rectangle::new(puzzle))
    } else if puzzle.has_partial_goal() || size.is_line() || size.area() <= irregular::MAX_CELLS_WITH_PAIRS {
        Box::new(Irregular::new(context).ok_or(Turn::Done)?)
    } else {
        Box::new(Walled::new(context))
    };
    Ok(Box::new(Widening::new(context, method)))
}

fn shorten(context: &Context) -> Result<Box<dyn Search>, Turn> {
    Ok(Box::new(Shortener::new(context, 0)?))
}

/// Runs finders one after another.
struct FinderChain {
    needs_first_solution: bool,
    running: Option<Box<dyn Search>>,
    /// How the last finder ended.
    ending: Turn,
    waiting: &'static [Finder],
}

impl Search for FinderChain {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        if std::mem::take(&mut self.needs_first_solution) {
            offer_first(context);
            return Turn::More;
        }
        while self.running.is_none() {
            let Some(finder) = self.waiting.split_off_first() else { return self.ending };
            self.running = finder(context).map_err(|ending| self.ending = ending).ok();
        }
        self.ending = self.running.as_mut().map_or(Turn::Done, |finder| finder.advance(context, nodes));
        if self.ending != Turn::More {
            self.running = None;
            self.needs_first_solution = context.best().is_none();
        }
        Turn::More
    }

    fn wrap_up(&mut self, context: &mut Context) {
        if let Some(finder) = &mut self.running {
            finder.wrap_up(context);
        }
    }
}
