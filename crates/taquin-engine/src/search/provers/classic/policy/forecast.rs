//! How much of an iteration is left, and how large the next will be.

use crate::search::provers::classic::iteration::Iteration;
use crate::search::provers::classic::kernel::Moves;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::work::End;
use crate::search::{Counts, Outlook};

/// What a node takes on one core, from the start alone and from both ends.
pub(in super::super) const SECONDS_PER_NODE: [f64; 2] = [15e-9, 25e-9];

/// And from both ends with the kernel that spares lookups.
const SECONDS_PER_NODE_WITH_EXCESSES: f64 = 18e-9;

pub(in super::super) fn seconds_per_node(plan: &Plan) -> f64 {
    match Moves::suit(plan.tables(End::Start)) {
        true => SECONDS_PER_NODE_WITH_EXCESSES,
        false => SECONDS_PER_NODE[usize::from(plan.split().is_some())],
    }
}

/// Each iteration is taken to be this many times the last, until two have been seen.
const FIRST_GROWTH: f64 = 6.0;

/// Small iterations say little about the growth of large ones.
const MIN_NODES_FOR_GROWTH: f64 = 1e4;
const GROWTH_RANGE: (f64, f64) = (1.5, 8.0);

/// A long iteration is sampled again each time that it has done this many nodes, and when it begins if it is a quarter
/// of that.
const SAMPLE_EVERY: u64 = 1 << 26;
const SAMPLE_WIDTH: usize = 1000;

/// An iteration that outlasts its forecast is taken to have this share of what it has done still to go.
const OVERRUN: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Forecast {
    /// The nodes of the whole iteration.
    pub whole: f64,
    /// How many times larger each iteration is than the last.
    pub growth: f64,
    /// The nodes that were left when the iteration had generated so many.
    left: f64,
    at: u64,
    is_sampled: bool,
    /// The nodes of the last iteration, if it was searched in the same way.
    last: f64,
}

impl Forecast {
    /// For an iteration that is searched in a new way. A large one is sampled at once, and a small one is soon measured.
    pub fn unknown(is_large: bool) -> Forecast {
        let whole = if is_large { f64::INFINITY } else { 0.0 };
        Forecast { whole, growth: FIRST_GROWTH, left: whole, at: 0, is_sampled: false, last: 0.0 }
    }

    /// For the iteration after one that has just ended with so many nodes.
    pub fn next(&self, nodes: u64) -> Forecast {
        let last = if self.is_sampled { self.whole.max(nodes as f64) } else { nodes as f64 };
        let seen = (last / self.last).clamp(GROWTH_RANGE.0, GROWTH_RANGE.1);
        let growth = if self.last < MIN_NODES_FOR_GROWTH { self.growth } else { (self.growth * seen).sqrt() };
        Forecast { whole: last * growth, growth, left: last * growth, at: 0, is_sampled: false, last }
    }

    /// For the same iteration with other tables, whose nodes have been estimated.
    pub fn revised(&self, whole: f64) -> Forecast {
        Forecast { whole, left: whole, at: 0, is_sampled: false, last: 0.0, ..*self }
    }

    /// The nodes of the iteration with the bound `to`, if this one has the bound `from`.
    pub fn at_bound(&self, from: u64, to: u64) -> f64 {
        self.whole * self.growth.powf((to as f64 - from as f64) / 2.0)
    }

    pub fn is_large(&self) -> bool {
        self.is_sampled
    }

    pub fn left(&self, iteration: &Iteration) -> f64 {
        let done = (iteration.generated() - self.at) as f64;
        (self.left - done).max(done * OVERRUN)
    }

    /// Samples the iteration if that is due.
    pub fn update(&mut self, iteration: &Iteration, counts: &mut Counts) {
        let is_first = !self.is_sampled && self.whole > SAMPLE_EVERY as f64 / 4.0;
        if is_first || iteration.generated() - self.at > SAMPLE_EVERY {
            if !std::mem::replace(&mut self.is_sampled, true) {
                self.whole = iteration.sample(&iteration.plan().whole().subtrees, SAMPLE_WIDTH, counts);
            }
            let unfinished = iteration.unfinished();
            self.at = iteration.generated();
            self.left = match unfinished.is_whole() {
                true => self.whole,
                false => iteration.sample(&unfinished.subtrees, SAMPLE_WIDTH, counts),
            };
        }
    }

    pub fn outlook(&self, iteration: &Iteration) -> Outlook {
        let left = self.left(iteration);
        Outlook {
            bound: iteration.bound,
            iteration_nodes: self.whole.max(left).max(1.0),
            nodes_left: left,
            growth: self.growth,
        }
    }
}
