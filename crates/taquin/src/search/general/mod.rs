//! Provers for every size and rule of play, and the textbook algorithms.

mod best_first;
mod heuristics;
mod ida;
mod position;
mod rules;
mod visited;

use std::sync::Arc;

use super::{Algorithm, Context, Heuristic, Search, Strategy};
use crate::runtime::StopReason;
use best_first::{BestFirst, Order};
use heuristics::Estimator;
pub(crate) use heuristics::quick_bound;
use ida::IdaStar;
use position::Position;
use rules::{MOVE_BITS, Rules};

/// A heuristic's value for the start.
pub(crate) fn estimate(context: &Context, heuristic: Heuristic) -> Result<u64, StopReason> {
    let rules = Arc::new(Rules::new(&context.puzzle));
    Ok(Position::at_start(&rules, Estimator::new(&rules, heuristic)).estimate() >> MOVE_BITS)
}

/// The algorithm that the strategy names, or for `Auto` the best prover for the puzzle's rules.
pub(crate) fn start(context: &Context, strategy: &Strategy) -> Box<dyn Search> {
    let rules = Arc::new(Rules::new(&context.puzzle));
    let estimator = || Estimator::new(&rules, strategy.heuristic.unwrap_or(Heuristic::LinearConflict));
    let (order, estimator) = match strategy.algorithm {
        Algorithm::Auto | Algorithm::IdaStar => return Box::new(IdaStar::new(&rules, estimator())),
        Algorithm::BreadthFirst => (Order::Depth, Estimator::none()),
        Algorithm::Dijkstra => (Order::Paid, Estimator::none()),
        Algorithm::AStar => (Order::weighted(strategy.weight.unwrap_or(1.0)), estimator()),
        Algorithm::Greedy => (Order::Estimate, estimator()),
    };
    Box::new(BestFirst::new(&rules, order, estimator))
}

/// Builds the tables that a long job with this goal and these rules would build.
pub(crate) fn build_tables(_context: &Context) -> Result<(), StopReason> {
    Ok(())
}
