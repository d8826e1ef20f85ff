//! One iteration of IDA*.

use std::sync::{Arc, Mutex};

use taquin_core::{Threads, lock};
use taquin_model::TilePath;

use super::plan::{Plan, Trees};
use super::room::Room;
use super::sampling::{self, Sample};
use super::walker::{Buffers, Walker};
use crate::search::Counts;
use crate::search::provers::crew::Crew;
use crate::search::provers::work::{OpenWork, Subtree};

/// Buffers that no walker is using.
#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Buffers>>);

impl Spares {
    fn walker(&self, trees: Trees, fringe_limit: usize) -> Walker {
        Walker::new(trees, fringe_limit, lock(&self.0).pop().unwrap_or_default())
    }

    /// Estimates the nodes that these subtrees hold, from each end.
    pub fn sample(&self, trees: Trees, subtrees: &[Subtree], width: usize, counts: &mut Counts) -> [f64; 2] {
        self.sample_paths(trees, subtrees, (width, 0), counts).map(|sample| sample.nodes)
    }

    /// The same, with about so many paths into the trees.
    pub fn sample_paths(
        &self,
        trees: Trees,
        subtrees: &[Subtree],
        (width, paths): (usize, usize),
        counts: &mut Counts,
    ) -> [Sample; 2] {
        let mut walker = self.walker(trees, 0);
        let estimates = sampling::sample(&mut walker, subtrees, width, paths);
        counts.add(walker.counts);
        lock(&self.0).push(walker.into_buffers());
        estimates
    }
}

/// How a turn ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Unfinished,
    /// Every subtree has been searched, and none held a solution within the bound.
    Exhausted,
    Solved(TilePath),
}

/// The search of some subtrees for a solution within a bound.
pub(super) struct Iteration {
    plan: Plan,
    pub bound: u64,
    crew: Crew<Walker>,
    room: Room,
    /// Whether the walkers have seen the whole tree, and not just what was left of it.
    from_root: bool,
    spares: Arc<Spares>,
}

impl Iteration {
    /// The work must have the plan's split.
    pub fn new(plan: Plan, bound: u64, work: OpenWork, room: Room, spares: Arc<Spares>) -> Iteration {
        assert_eq!(plan.split(), work.split.as_ref(), "subtrees mean something only under their own split");
        let from_root = work.is_whole() && plan.estimate() <= bound;
        Iteration { plan, bound, crew: Crew::new(work.subtrees), room, from_root, spares }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Nodes generated since the bound was set.
    pub fn generated(&self) -> u64 {
        self.crew.generated
    }

    fn dismiss_walkers(&mut self) {
        lock(&self.spares.0).extend(self.crew.dismiss().map(Walker::into_buffers));
    }

    /// After [`Outcome::Exhausted`], starts on the whole tree with a bound that is two higher. The plan must be able to
    /// count that high.
    pub fn deepen(&mut self) {
        assert!(self.plan.can_count_to(self.bound + 2));
        if self.plan.split().is_some() || self.plan.estimate() > self.bound {
            // Their trees were cut under the old split, or they had none.
            self.dismiss_walkers();
        }
        let has_seeds = self.from_root && self.crew.walkers().len() > 0;
        let is_whole = has_seeds && self.crew.walkers().all(|walker| walker.has_whole_fringe());
        let generated = std::mem::take(&mut self.crew.generated);
        self.crew.walkers().for_each(|walker| walker.next_iteration(is_whole, generated));
        self.plan = self.plan.shifted(self.bound, self.bound + 2);
        self.bound += 2;
        self.from_root = is_whole;
        if !is_whole {
            self.crew.pending = self.plan.whole().subtrees;
        }
    }

    /// Whether no work has gone into this bound yet.
    pub fn is_untouched(&self) -> bool {
        self.generated() == 0 && self.unfinished().is_whole()
    }

    /// All that has not been ruled out. It has no subtrees only after [`Outcome::Exhausted`].
    pub fn unfinished(&self) -> OpenWork {
        let held: Option<Vec<Vec<Subtree>>> = self.crew.ask(Walker::unfinished).collect();
        let Some(held) = held else { return self.plan.whole() };
        OpenWork { subtrees: [held.concat(), self.crew.pending.clone()].concat(), ..self.plan.whole() }
    }

    /// Estimates the nodes in these subtrees.
    pub fn sample(&self, subtrees: &[Subtree], width: usize, counts: &mut Counts) -> f64 {
        self.spares.sample(self.plan.trees(self.bound), subtrees, width, counts).iter().sum()
    }

    pub fn advance(&mut self, threads: &Threads, nodes: u64, counts: &mut Counts) -> Outcome {
        let hire = || self.spares.walker(self.plan.trees(self.bound), self.room.fringe_lines);
        let solutions = self.crew.advance(&threads.at_most(self.room.walkers), nodes, counts, hire);
        match solutions.into_iter().min_by_key(|found| found.path.len()) {
            Some(found) => Outcome::Solved(found.into_solution()),
            None if self.crew.is_done() => Outcome::Exhausted,
            None => Outcome::Unfinished,
        }
    }
}

impl Drop for Iteration {
    fn drop(&mut self) {
        self.dismiss_walkers();
    }
}
