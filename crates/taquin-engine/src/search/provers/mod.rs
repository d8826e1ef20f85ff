//! Searches that raise the lower bound, and the choice between them.
//!
//! `classic` is the fast one, for one blank and distinct tiles. `automatic` chooses among the others for other rules:
//! A* while it fits in memory, and then `deepening`. Both depth-first provers leave their `work` as prefixes, which a
//! `crew` of threads shares.

mod automatic;
pub(crate) mod classic;
mod crew;
pub(crate) mod deepening;
mod multi_tile;
mod packed;
#[cfg(test)]
mod tests;
pub mod textbook;
pub(crate) mod work;

use std::sync::Arc;

use automatic::{Automatic, Mode};
use deepening::Scope;
use taquin_core::StopReason;
use taquin_model::{Metric, Puzzle, Tile};
use textbook::Chosen;
use work::OpenWork;

use super::position::Position;
use super::rules::{self, Rules};
use super::{Algorithm, Context, Heuristic, Search, Strategy, Turn, quick_bound, table_policy};

/// What the provers of one solver remember from board to board.
#[derive(Default)]
pub(crate) struct History {
    classic: classic::History,
    automatic: automatic::History,
}

/// A heuristic's value for the start.
pub(crate) fn estimate(context: &Context, heuristic: Heuristic) -> Result<u64, StopReason> {
    let puzzle = &context.puzzle;
    let rules =
        Arc::new(if puzzle.metric() == Metric::Multi { Rules::new(puzzle) } else { Rules::without_ties(puzzle) });
    let estimator = textbook::estimator(&rules, heuristic, None, context)?;
    Ok(Position::at_start(&rules, estimator).estimate() >> rules.move_bits)
}

/// The algorithm that the strategy names, or for `Auto` the best prover for the puzzle's rules.
/// `work` is what a checkpoint left of an iteration.
pub(crate) fn start(context: &Context, strategy: &Strategy, work: Option<OpenWork>) -> Box<dyn Search> {
    if context.puzzle.costs().is_some() && quick_bound(&context.puzzle) > rules::MAX_COST {
        return Box::new(OutOfReach);
    }
    let rules = Arc::new(Rules::new(&context.puzzle));
    let leaves_the_choice = strategy.algorithm == Algorithm::Auto && strategy.patterns.is_none();
    match strategy.heuristic {
        None if leaves_the_choice && !context.puzzle.is_plain() => {
            Box::new(Automatic::new(&rules, Mode::new(Scope::Proof, work)))
        }
        _ => Box::new(Chosen::new(rules, strategy)),
    }
}

/// Whether a proof of this puzzle can be dealt out as units. With walls and several blanks there may be no solution.
pub(crate) fn can_split(puzzle: &Puzzle) -> bool {
    let may_be_unsolvable = puzzle.has_walls() && puzzle.blank_count() > 1;
    if puzzle.is_classic() { classic::covers(puzzle) } else { deepening::suits(puzzle) && !may_be_unsolvable }
}

/// The search of one unit's work, at the bound that its proof has reached.
pub(crate) fn start_unit(context: &mut Context, bound: u64, work: OpenWork) -> Option<Box<dyn Search>> {
    if work.reach.is_none() {
        return classic::start_unit(context, bound, work);
    }
    // A solution at the bound then ends the search.
    context.raise_bound(bound);
    Some(Box::new(Automatic::new(&Arc::new(Rules::new(&context.puzzle)), Mode::new(Scope::Unit, Some(work)))))
}

/// What the fast prover runs while it has no tables.
pub(crate) fn without_tables(context: &Context) -> Box<dyn Search> {
    let (algorithm, heuristic) = (Algorithm::IdaStar, Some(Heuristic::LinearConflict));
    start(context, &Strategy { algorithm, heuristic, ..Strategy::default() }, None)
}

/// Builds the tables that a long job with this goal and these rules would build.
pub(crate) fn build_tables(context: &Context) -> Result<(), StopReason> {
    if classic::covers(&context.puzzle) {
        classic::build_tables(context)
    } else if context.puzzle.is_plain() {
        Ok(())
    } else {
        automatic::build_top_tier(&Arc::new(Rules::new(&context.puzzle)), context)
    }
}

/// Builds the tables that IDA* would build for the user's own patterns.
pub(crate) fn build_own_tables(context: &Context, patterns: &[Vec<Tile>]) -> Result<(), StopReason> {
    match classic::own_tables(context, patterns).filter(|tables| table_policy::fits(tables.price(context), context)) {
        Some(tables) => tables.build(context),
        None => textbook::whole_estimator(&Rules::new(&context.puzzle), patterns, context).map(drop),
    }
}

/// Stands in where scores would overflow. Such a puzzle needs tens of thousands of moves, so no search would end.
struct OutOfReach;

impl Search for OutOfReach {
    fn advance(&mut self, _: &mut Context, _: u64) -> Turn {
        Turn::Done
    }
}
