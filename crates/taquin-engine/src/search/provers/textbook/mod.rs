//! The textbook searches, with the heuristic that the user chose.
//!
//! `best_first` and `bidirectional` keep every board in a `graph`; `ida` keeps only its path.

pub(super) mod best_first;
mod bidirectional;
mod graph;
pub(super) mod ida;
pub mod outward;
pub mod visited;

use std::sync::Arc;

use best_first::{BestFirst, Order};
use bidirectional::Bidirectional;
use ida::IdaStar;
use taquin_core::StopReason;
use taquin_model::Tile;

use super::automatic::{self, Mode};
use super::deepening::Scope;
use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::Plan;
use crate::search::rules::{Kind, MOVE_BITS, Rules, Score};
use crate::search::{Algorithm, Context, Heuristic, Partition, PartitionError, Search, Strategy, Turn};

/// Wide enough that a beam seldom dies out, and narrow enough that a 15-puzzle takes about 100,000 nodes.
const DEFAULT_WIDTH: usize = 1000;

pub(crate) struct Chosen {
    rules: Arc<Rules>,
    strategy: Strategy,
    /// Made in the first turn, since it may have to build tables.
    search: Option<Box<dyn Search>>,
    /// For `Auto`, which turns from A* to depth-first search when the memory runs out.
    mode: Mode,
}

impl Chosen {
    pub fn new(mut rules: Arc<Rules>, strategy: &Strategy) -> Chosen {
        if let Some(order) = strategy.order {
            Arc::get_mut(&mut rules).expect("no search has the rules yet").order = order.0;
        }
        Chosen { rules, strategy: strategy.clone(), search: None, mode: Mode::new(Scope::Proof, None) }
    }

    fn open(&self, context: &Context) -> Result<Box<dyn Search>, StopReason> {
        let (rules, strategy) = (&self.rules, &self.strategy);
        let default = if strategy.own_heuristic.is_some() { Heuristic::Zero } else { Heuristic::LinearConflict };
        let heuristic = strategy.heuristic.unwrap_or(default);
        let estimator = || match strategy.patterns.as_deref() {
            Some(patterns) if strategy.partition.as_ref().is_some_and(Partition::must_stay_whole) => {
                whole_estimator(rules, patterns, context)
            }
            patterns => estimator(rules, heuristic, patterns, context),
        };
        let (order, estimator) = match strategy.algorithm {
            Algorithm::Auto => return Ok(automatic::informed(rules, estimator()?, context, &self.mode)),
            Algorithm::IdaStar => return Ok(Box::new(IdaStar::new(rules, estimator()?))),
            Algorithm::IterativeDeepening => return Ok(Box::new(IdaStar::by_depth(rules))),
            Algorithm::Bidirectional => return Ok(Box::new(Bidirectional::new(rules))),
            Algorithm::DepthFirst => (Order::Newest, Estimator::none()),
            Algorithm::Beam => (Order::Beam(strategy.width.unwrap_or(DEFAULT_WIDTH)), estimator()?),
            Algorithm::BreadthFirst => (Order::Depth, Estimator::none()),
            Algorithm::Dijkstra => (Order::Paid, Estimator::none()),
            Algorithm::AStar => (Order::weighted(strategy.weight.unwrap_or(1.0)), estimator()?),
            Algorithm::Greedy => (Order::Estimate, estimator()?),
        };
        Ok(Box::new(BestFirst::new(rules, order, estimator)))
    }
}

impl Search for Chosen {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let turn = match self
            .search
            .take()
            .map_or_else(|| automatic::as_table_time(context, |context| self.open(context)), Ok)
        {
            Ok(search) => self.search.insert(search).advance(context, nodes),
            Err(StopReason::Memory) => return Turn::OutOfMemory,
            Err(_) => return Turn::More,
        };
        if context.study.failure.is_some() {
            return Turn::Done;
        }
        if turn == Turn::OutOfMemory && self.strategy.algorithm == Algorithm::Auto && !self.mode.is_depth_first {
            self.search = None;
            self.mode.is_depth_first = true;
            return Turn::More;
        }
        turn
    }
}

/// Whether the turn must end early, because the user's code has failed or has used up the time.
#[inline]
fn must_pause(context: &Context) -> bool {
    context.study.calls_user() && (context.study.failure.is_some() || context.budget.check().is_err())
}

/// How a turn ends when a board cannot be kept. No turn follows a budget that has ended.
fn halt(context: &Context) -> Turn {
    if context.budget.check().is_ok() { Turn::OutOfMemory } else { Turn::More }
}

/// The least that one step can score.
fn lightest_step(rules: &Rules) -> Score {
    if rules.has_costs { rules.kinds().map(|kind| rules.weight(kind)).min().unwrap_or(0) } else { 1 << MOVE_BITS }
}

/// Refuses a partition whose tables cannot be built whole, or within the memory.
pub(crate) fn check_partition(partition: &Partition, context: &Context) -> Result<(), PartitionError> {
    let rules = Rules::new(&context.puzzle);
    let plan = Plan::whole(&rules, &as_kinds(&rules, &partition.patterns(&context.puzzle)?));
    let price = plan.map_err(|index| partition.too_large(index, rules.layout.count()))?.price(context);
    let (needed, limit) = (price.bytes.saturating_add(price.scratch_bytes), context.tables.memory().limit() as u64);
    if needed <= limit { Ok(()) } else { Err(PartitionError::OutOfMemory { needed, limit }) }
}

/// The estimator of the user's patterns as they are.
pub(super) fn whole_estimator(
    rules: &Rules,
    patterns: &[Vec<Tile>],
    context: &Context,
) -> Result<Estimator, StopReason> {
    let plan = Plan::whole(rules, &as_kinds(rules, patterns)).map_err(|_| StopReason::Memory)?;
    Ok(Estimator::patterns(rules, Arc::new(plan.open(context)?)))
}

fn as_kinds(rules: &Rules, patterns: &[Vec<Tile>]) -> Vec<Vec<Kind>> {
    patterns.iter().map(|tiles| tiles.iter().map(|&tile| rules.kind_of(tile)).collect()).collect()
}

pub(crate) fn estimator(
    rules: &Rules,
    heuristic: Heuristic,
    patterns: Option<&[Vec<Tile>]>,
    context: &Context,
) -> Result<Estimator, StopReason> {
    Ok(match heuristic {
        Heuristic::Zero => Estimator::none(),
        Heuristic::Hamming => Estimator::hamming(),
        Heuristic::Manhattan => Estimator::manhattan(rules),
        Heuristic::LinearConflict => Estimator::linear_conflict(rules),
        Heuristic::Patterns => {
            let patterns = patterns.map(|patterns| as_kinds(rules, patterns));
            Estimator::patterns(rules, Arc::new(Plan::chosen(rules, patterns.as_deref(), context).open(context)?))
        }
    })
}
