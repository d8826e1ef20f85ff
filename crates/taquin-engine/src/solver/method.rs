//! Checks the method that the options choose, against itself and against the puzzle.

use super::{OptionError, SolveError};
use crate::search::provers::{self, classic, textbook};
use crate::search::{Algorithm, Context, Heuristic, SearchTree, Strategy};

/// With a higher weight A* is greedy search, and its priorities could overflow.
const MAX_WEIGHT: usize = 1000;

/// The strategy with all that it implies filled in, if it makes sense for this puzzle.
pub(super) fn checked(strategy: &Strategy, context: &Context) -> Result<Strategy, SolveError> {
    let mut strategy = Strategy { algorithm: implied_algorithm(strategy), ..strategy.clone() };
    check_choices(&strategy)?;
    let Some(partition) = &strategy.partition else { return Ok(strategy) };
    strategy.patterns = Some(partition.patterns(&context.puzzle)?);
    let is_for_textbook =
        || strategy.needs_textbook() || classic::start(context, &strategy, None, provers::without_tables).is_none();
    if partition.must_stay_whole() && is_for_textbook() {
        textbook::check_partition(partition, context)?;
    }
    Ok(strategy)
}

/// A width alone chooses a beam, and a weight or a heuristic of one's own chooses A*.
fn implied_algorithm(strategy: &Strategy) -> Algorithm {
    match strategy.algorithm {
        Algorithm::Auto if strategy.width.is_some() => Algorithm::Beam,
        Algorithm::Auto if strategy.weight.is_some() || strategy.own_heuristic.is_some() => Algorithm::AStar,
        algorithm => algorithm,
    }
}

fn check_choices(strategy: &Strategy) -> Result<(), OptionError> {
    let Strategy { algorithm, heuristic, weight, width, tree, .. } = *strategy;
    let is_own = strategy.own_heuristic.is_some();
    Err(if weight.is_some_and(|weight| !(1.0..=MAX_WEIGHT as f64).contains(&weight)) {
        OptionError::OutOfRange { option: "weight", least: 1, most: Some(MAX_WEIGHT) }
    } else if weight.is_some() && algorithm != Algorithm::AStar {
        OptionError::NeedsAlgorithm { option: "weight", algorithm: Some(Algorithm::AStar) }
    } else if width == Some(0) {
        OptionError::OutOfRange { option: "width", least: 1, most: None }
    } else if width.is_some() && algorithm != Algorithm::Beam {
        OptionError::NeedsAlgorithm { option: "width", algorithm: Some(Algorithm::Beam) }
    } else if !algorithm.is_informed() && (is_own || heuristic.is_some_and(|named| named != Heuristic::Zero)) {
        OptionError::UsesNoHeuristic(algorithm)
    } else if is_own && heuristic.is_some() {
        OptionError::TwoHeuristics
    } else if strategy.partition.is_some() && heuristic != Some(Heuristic::Patterns) {
        OptionError::Conflict("patterns", "heuristic")
    } else if tree.is_some_and(|nodes| !(1..=SearchTree::MAX_NODES).contains(&nodes)) {
        OptionError::OutOfRange { option: "tree_nodes", least: 1, most: Some(SearchTree::MAX_NODES) }
    } else if let Some(option) = strategy.textbook_option().filter(|_| algorithm == Algorithm::Auto) {
        OptionError::NeedsAlgorithm { option, algorithm: None }
    } else {
        return Ok(());
    })
}
