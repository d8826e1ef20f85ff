//! Provers for every size and rule of play, and the textbook algorithms.

mod best_first;
mod chosen;
mod clusters;
mod compact;
mod heuristics;
mod ida;
mod ladder;
mod multi;
mod partition;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod visited;

use std::sync::Arc;

use super::{Algorithm, Context, Heuristic, Search, Strategy, Turn};
use crate::puzzle::Metric;
use crate::runtime::StopReason;
use chosen::Chosen;
pub(crate) use heuristics::quick_bound;
use ladder::Ladder;
use position::Position;
use rules::Rules;

/// A heuristic's value for the start.
pub(crate) fn estimate(context: &Context, heuristic: Heuristic) -> Result<u64, StopReason> {
    let puzzle = &context.puzzle;
    let rules =
        Arc::new(if puzzle.metric() == Metric::Multi { Rules::new(puzzle) } else { Rules::without_ties(puzzle) });
    let estimator = chosen::estimator(&rules, heuristic, None, context)?;
    Ok(Position::at_start(&rules, estimator).estimate() >> rules.move_bits)
}

/// The algorithm that the strategy names, or for `Auto` the best prover for the puzzle's rules.
pub(crate) fn start(context: &Context, strategy: &Strategy) -> Box<dyn Search> {
    if context.puzzle.costs().is_some() && quick_bound(&context.puzzle) > rules::MOST_COST {
        return Box::new(OutOfReach);
    }
    let rules = Arc::new(Rules::new(&context.puzzle));
    let leaves_the_choice = strategy.algorithm == Algorithm::Auto && strategy.patterns.is_none();
    match strategy.heuristic {
        None if leaves_the_choice && !context.puzzle.is_plain() => Box::new(Ladder::new(&rules)),
        _ => Box::new(Chosen::new(rules, strategy)),
    }
}

/// Builds the tables that a long job with this goal and these rules would build.
pub(crate) fn build_tables(context: &Context) -> Result<(), StopReason> {
    if context.puzzle.is_plain() {
        Ok(())
    } else {
        ladder::build_top_tier(&Arc::new(Rules::new(&context.puzzle)), context)
    }
}

/// Stands in where scores would overflow. Such a puzzle needs tens of thousands of moves, so no search would end.
struct OutOfReach;

impl Search for OutOfReach {
    fn advance(&mut self, _: &mut Context, _: u64) -> Turn {
        Turn::Done
    }
}
