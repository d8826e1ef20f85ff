//! How an iteration is searched: from the start alone, or from both ends.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::automaton::Automaton;
use super::database::Pair;
use super::instance::Instance;
use super::search_tables::SearchTables;
use super::tree::{Allowance, DamagedTable, Root, Tree};
use crate::search::provers::work::{End, OpenWork, Split};

/// The tree from each end, unless there is nothing to search there.
pub(super) type Trees = [Option<Tree>; 2];

#[derive(Clone)]
pub(super) struct Plan {
    /// From the start, and with a split from the goal too.
    roots: Vec<Root>,
    split: Option<Arc<Split>>,
    /// The trees also hold the first optimal solution if it is up to this many moves shorter than the bound.
    shortfall: u64,
}

impl Plan {
    pub fn one_ended(tables: Arc<SearchTables>, instance: &Instance) -> Result<Plan, DamagedTable> {
        Ok(Plan { roots: vec![Root::new(tables, instance)?], split: None, shortfall: 0 })
    }

    /// For each end, `pairs` has the databases that give the distance to it, and `automata` the one for a search from it.
    pub fn two_ended(
        instance: &Instance,
        pairs: &[Pair; 2],
        automata: &[Arc<Automaton>; 2],
        (depth, limit): (u64, u64),
    ) -> Result<Plan, DamagedTable> {
        let root = |end: End| {
            let (ahead, behind) = (pairs[end.other() as usize].clone(), pairs[end as usize].clone());
            let tables = SearchTables::new(ahead, Some(behind), automata[end as usize].clone());
            Root::new(Arc::new(tables), &instance.seen_from(end))
        };
        let partitions = pairs.each_ref().map(|pair| pair.each_ref().map(|database| database.partition()));
        let split = Some(Arc::new(Split { partitions, depth, limit }));
        Ok(Plan { roots: vec![root(End::Start)?, root(End::Goal)?], split, shortfall: 0 })
    }

    /// For a split whose tables do not fit: one-ended searches from each end, which cover more than their shares.
    pub fn covering(
        instance: &Instance,
        tables: [Arc<SearchTables>; 2],
        split: Arc<Split>,
    ) -> Result<Plan, DamagedTable> {
        assert!(!tables.iter().any(|tables| tables.is_two_ended()));
        let roots = tables.into_iter().zip(End::BOTH).map(|(tables, end)| Root::new(tables, &instance.seen_from(end)));
        Ok(Plan { roots: roots.collect::<Result<_, _>>()?, split: Some(split), shortfall: 0 })
    }

    pub fn split(&self) -> Option<&Arc<Split>> {
        self.split.as_ref()
    }

    pub fn tables(&self, end: End) -> &Arc<SearchTables> {
        self.roots[end as usize].tables()
    }

    pub fn whole(&self) -> OpenWork {
        OpenWork::whole(self.split.clone())
    }

    /// The same tables with another depth and limit, if there is a split.
    #[cfg(test)]
    pub fn with_share(&self, (depth, limit): (u64, u64)) -> Plan {
        let moved = |split: &Arc<Split>| Arc::new(Split { partitions: split.partitions.clone(), depth, limit });
        Plan { split: self.split.as_ref().map(moved), ..self.clone() }
    }

    /// For the bound `to` in place of `from`.
    pub fn shifted(&self, from: u64, to: u64) -> Plan {
        Plan { split: self.split.as_ref().map(|split| Arc::new(split.shifted(from, to))), ..self.clone() }
    }

    /// The same plan for an iteration that is to rule out the shorter lengths too, down to `shortfall` below its bound.
    ///
    /// A solution that is d moves shorter reaches the split's board d moves sooner from the goal, with a priority that
    /// is 2d lower. A move adds at most 4, so it stays within the limit for d / 2 moves more, and it is enough that the
    /// limit from the goal ends d / 2 moves early.
    pub fn with_shortfall(self, shortfall: u64) -> Plan {
        Plan { shortfall, ..self }
    }

    /// A lower bound that has the parity of every solution's length.
    pub fn estimate(&self) -> u64 {
        self.roots.iter().map(Root::estimate).fold(0, u64::max)
    }

    /// Whether the nodes have room for the slack that this bound allows.
    pub fn can_count_to(&self, bound: u64) -> bool {
        self.roots.iter().all(|root| bound <= root.highest_bound())
    }

    /// Whether an iteration with this bound can be searched by this plan.
    pub fn suits(&self, bound: u64) -> bool {
        let has_parity = bound % 2 == self.estimate() % 2;
        has_parity && self.can_count_to(bound) && self.split.as_ref().is_none_or(|split| split.suits(bound))
    }

    /// If the shortest solutions have one of these lengths, the trees for this bound hold the first of them.
    pub fn lengths_covered(&self, bound: u64) -> RangeInclusive<u64> {
        if self.split.is_some() { bound - self.shortfall..=bound } else { 0..=bound }
    }

    /// The plan must [suit](Plan::suits) the bound.
    pub fn trees(&self, bound: u64) -> Trees {
        assert!(self.suits(bound));
        End::BOTH.map(|end| {
            let root = self.roots.get(end as usize).filter(|_| self.estimate() <= bound)?;
            let allowance = match self.split.as_ref().filter(|_| root.tables().is_two_ended()) {
                Some(split) => {
                    // The root's priority is its estimate, and each wasted move adds two.
                    let (limit, moves) = split.share(end, bound);
                    let moves = if end == End::Goal { moves.saturating_sub(self.shortfall.div_ceil(2)) } else { moves };
                    Some(Allowance { waste: limit.checked_sub(root.estimate())? / 2, moves })
                }
                None => None,
            };
            Some(root.tree(bound, allowance))
        })
    }
}
