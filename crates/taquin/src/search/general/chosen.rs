//! Runs the algorithm and the heuristic that the user chose.

use std::sync::Arc;

use super::best_first::{BestFirst, Order};
use super::heuristics::Estimator;
use super::ida::IdaStar;
use super::ladder;
use super::partition::Plan;
use super::rules::{Kind, Rules};
use crate::puzzle::Tile;
use crate::runtime::StopReason;
use crate::search::{Algorithm, Context, Heuristic, Search, Strategy, Turn};

pub(super) struct Chosen {
    rules: Arc<Rules>,
    strategy: Strategy,
    /// Made in the first turn, since it may have to build tables.
    search: Option<Box<dyn Search>>,
    /// Whether `Auto` has run out of memory with A*.
    frugal: bool,
}

impl Chosen {
    pub fn new(rules: Arc<Rules>, strategy: &Strategy) -> Chosen {
        Chosen { rules, strategy: strategy.clone(), search: None, frugal: false }
    }

    fn open(&self, context: &Context) -> Result<Box<dyn Search>, StopReason> {
        let (rules, strategy) = (&self.rules, &self.strategy);
        let heuristic = strategy.heuristic.unwrap_or(Heuristic::LinearConflict);
        let estimator = || estimator(rules, heuristic, strategy.patterns.as_deref(), context);
        let (order, estimator) = match strategy.algorithm {
            Algorithm::Auto => return Ok(ladder::informed(rules, estimator()?, self.frugal)),
            Algorithm::IdaStar => return Ok(Box::new(IdaStar::new(rules, estimator()?))),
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
        let turn =
            match self.search.take().map_or_else(|| ladder::as_table_time(context, |context| self.open(context)), Ok) {
                Ok(search) => self.search.insert(search).advance(context, nodes),
                Err(StopReason::Memory) => return Turn::OutOfMemory,
                Err(_) => return Turn::More,
            };
        if turn == Turn::OutOfMemory && self.strategy.algorithm == Algorithm::Auto && !self.frugal {
            (self.search, self.frugal) = (None, true);
            return Turn::More;
        }
        turn
    }
}

pub(super) fn estimator(
    rules: &Rules,
    heuristic: Heuristic,
    patterns: Option<&[Vec<Tile>]>,
    context: &Context,
) -> Result<Estimator, StopReason> {
    Ok(match heuristic {
        Heuristic::Hamming => Estimator::hamming(),
        Heuristic::Manhattan => Estimator::manhattan(rules),
        Heuristic::LinearConflict => Estimator::linear_conflict(rules),
        Heuristic::Patterns => {
            let kinds = |tiles: &Vec<Tile>| tiles.iter().map(|&tile| rules.kind_of(tile)).collect();
            let patterns: Option<Vec<Vec<Kind>>> = patterns.map(|patterns| patterns.iter().map(kinds).collect());
            Estimator::patterns(rules, Arc::new(Plan::chosen(rules, patterns.as_deref(), context).open(context)?))
        }
    })
}
