//! What a student puts into a textbook search and gets out of it: a heuristic or a partition of their own; the depth,
//! the iterations, a trace and the tree.

mod own_heuristic;
mod partition;
mod trace;
mod tree;

pub use own_heuristic::{HeuristicError, OwnHeuristic};
pub use partition::{Partition, PartitionError};
use taquin_model::Puzzle;
pub(crate) use trace::Tracer;
pub use trace::{Expansion, Iteration, Number};
use tree::GrowingTree;
pub use tree::{SearchTree, TreeNode};

use super::position::{Position, Step};
use super::rules::{MOVE_BITS, Rules, Score};
use super::{Algorithm, Strategy};

/// An estimate above this counts as this much, so that adding a path's score to it cannot overflow.
const MAX_OWN_ESTIMATE: Score = 1 << 62;

/// What a search calls a node. A later node may take over the key of an earlier one.
pub(crate) type Key = u64;

/// A node, as the search that holds it sees it.
pub(crate) struct Visit<'a> {
    pub key: Key,
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub depth: usize,
    pub paid: Score,
    pub estimate: Score,
    /// What the search orders or limits its nodes by.
    pub priority: Score,
}

impl Visit<'_> {
    /// g, h and f.
    fn values(&self) -> [f64; 3] {
        [self.paid, self.estimate, self.priority].map(|score| cost_of(self.rules, score))
    }
}

/// A score as users see it. Its low bits are a fraction, unless tile costs make them count moves.
fn cost_of(rules: &Rules, score: Score) -> f64 {
    /// Scores have about eight decimal places, of which the last are noise.
    const ROUNDING: f64 = 1e6;
    let (whole, fraction) = (score >> MOVE_BITS, if rules.has_costs { 0 } else { score % (1 << MOVE_BITS) });
    whole as f64 + (fraction as f64 / f64::from(1 << MOVE_BITS) * ROUNDING).round() / ROUNDING
}

/// The user's part in one search. By default there is none, and it only notes the depth and the iterations.
#[derive(Default)]
pub(crate) struct Study {
    own_heuristic: Option<OwnHeuristic>,
    is_admissible: bool,
    trace: Option<Tracer>,
    tree: Option<GrowingTree>,
    /// What went wrong in the user's heuristic. It ends the search.
    pub failure: Option<HeuristicError>,
    pub max_depth: Option<u64>,
    pub iterations: Vec<Iteration>,
    /// For an IDA* that does not report its iterations, the nodes that were generated when the bound last rose.
    at_last_bound: Option<u64>,
}

impl Study {
    pub fn new(strategy: &Strategy, puzzle: &Puzzle) -> Study {
        Study {
            own_heuristic: strategy.own_heuristic.clone(),
            is_admissible: strategy.own_heuristic.as_ref().is_some_and(|own| own.is_admissible_for(puzzle)),
            trace: strategy.trace.clone(),
            tree: strategy.tree.map(|max_nodes| GrowingTree::new(strategy.algorithm, max_nodes, puzzle.size())),
            at_last_bound: (strategy.algorithm == Algorithm::IdaStar).then_some(0),
            ..Study::default()
        }
    }

    /// Whether estimates are known never to be too high. If not, the search proves nothing.
    pub fn is_trusted(&self) -> bool {
        self.own_heuristic.is_none() || self.is_admissible
    }

    /// Whether nodes run the user's code, which may be so slow that the limits must be checked after each.
    #[inline]
    pub fn calls_user(&self) -> bool {
        self.own_heuristic.is_some() || self.trace.is_some()
    }

    /// Whether anybody looks at single nodes.
    #[inline]
    pub fn is_watching(&self) -> bool {
        self.trace.is_some() || self.tree.is_some()
    }

    /// The user's estimate if there is one, else the position's. After a failure it is zero.
    #[inline]
    pub fn estimate(&mut self, rules: &Rules, position: &Position) -> Score {
        if self.own_heuristic.is_none() { position.estimate() } else { self.ask_user(rules, position) }
    }

    #[cold]
    fn ask_user(&mut self, rules: &Rules, position: &Position) -> Score {
        let Some(heuristic) = self.own_heuristic.as_ref().filter(|_| self.failure.is_none()) else { return 0 };
        match heuristic.estimate(&rules.board(position.board())) {
            Ok(cost) => ((cost * f64::from(1 << MOVE_BITS)).round() as Score).min(MAX_OWN_ESTIMATE),
            Err(error) => {
                self.failure = Some(error);
                0
            }
        }
    }

    #[inline]
    pub fn note_depth(&mut self, depth: usize) {
        self.max_depth = self.max_depth.max(Some(depth as u64));
    }

    /// Notes a new node, with its parent and the step from there unless it is a root.
    pub fn reached(&mut self, visit: &Visit, parent: Option<(Key, Step)>) {
        if let Some(tree) = &mut self.tree {
            tree.add(visit, parent);
        }
    }

    /// Notes that a node's children are about to be made, while `frontier` other nodes wait.
    pub fn expanding(&mut self, visit: &Visit, frontier: u64) {
        if let Some(tree) = &mut self.tree {
            tree.expand(visit.key);
        }
        if let Some(trace) = &self.trace {
            let ([g, h, f], board) = (visit.values(), visit.rules.board(visit.position.board()));
            trace.call(&Expansion { board, g, h, f, depth: visit.depth as u64, frontier });
        }
    }

    /// Notes the nodes that the solution runs through.
    pub fn solved(&mut self, path: impl Iterator<Item = Key>) {
        if let Some(tree) = &mut self.tree {
            path.for_each(|key| tree.mark(key));
        }
    }

    /// Notes a start that meets the goal, for which no search runs.
    pub fn solved_at_root(&mut self, puzzle: &Puzzle) {
        if let Some(tree) = &mut self.tree {
            tree.add_solved_root(puzzle.start().clone());
        }
    }

    /// Begins an iteration of a deepening search. The tree shows only the last.
    pub fn deepen(&mut self, rules: &Rules, bound: Score) {
        self.at_last_bound = None;
        self.iterations.push(Iteration { bound: cost_of(rules, bound), generated: 0 });
        if let Some(tree) = &mut self.tree {
            tree.clear();
        }
    }

    /// Notes that the work at this lower bound is over. To the fast prover, that is the end of an iteration.
    pub fn leave_bound(&mut self, bound: u64, generated: u64) {
        if let Some(before) = self.at_last_bound.filter(|&before| before < generated) {
            self.iterations.push(Iteration { bound: bound as f64, generated: generated - before });
            self.at_last_bound = Some(generated);
        }
    }

    /// Adds nodes to the current iteration.
    pub fn count(&mut self, generated: u64) {
        if let Some(iteration) = self.iterations.last_mut() {
            iteration.generated += generated;
        }
    }

    pub fn take_tree(&mut self) -> Option<SearchTree> {
        self.tree.take().map(GrowingTree::finish)
    }
}
