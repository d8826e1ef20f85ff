//! Checks the method that the options choose, against itself and against the puzzle.

use super::{OptionError, SolveError};
use crate::search::provers::{classic, textbook};
use crate::search::{Algorithm, Context, Heuristic, Partition, PartitionError, SearchTree, Strategy};

/// With a higher weight A* is greedy search, and its priorities could overflow.
const MAX_WEIGHT: usize = 1000;

/// The strategy with all that it implies filled in, if it makes sense for this puzzle.
pub(super) fn checked(strategy: &Strategy, context: &Context) -> Result<Strategy, SolveError> {
    let mut strategy = Strategy { algorithm: implied_algorithm(strategy), ..strategy.clone() };
    check_choices(&strategy)?;
    let Some(partition) = &strategy.partition else { return Ok(strategy) };
    strategy.patterns = Some(partition.patterns(&context.puzzle)?);
    if partition.must_stay_whole() {
        check_room(partition, &strategy, context)?;
    }
    Ok(strategy)
}

/// Refuses a partition for whose tables no search has room. The fast prover's are the smaller, where it can run.
fn check_room(partition: &Partition, strategy: &Strategy, context: &Context) -> Result<(), PartitionError> {
    let may_be_fast = matches!(strategy.algorithm, Algorithm::Auto | Algorithm::IdaStar) && !strategy.needs_textbook();
    let patterns = strategy.patterns.as_deref().filter(|_| may_be_fast);
    let Some(tables) = patterns.and_then(|patterns| classic::own_tables(context, patterns)) else {
        return textbook::check_partition(partition, context);
    };
    let price = tables.price(context);
    let (needed, limit) = (price.bytes + price.scratch_bytes, context.tables.memory().limit() as u64);
    if needed <= limit {
        return Ok(());
    }
    textbook::check_partition(partition, context).map_err(|_| PartitionError::OutOfMemory { needed, limit })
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
