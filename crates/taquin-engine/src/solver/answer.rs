use std::time::Duration;

use taquin_core::StopReason;
use taquin_model::Solution;

use crate::proof::Proof;
use crate::search::{Algorithm, Counts, FoundBy, Iteration, SearchTree, finders};

/// How strong an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No solution is better, and that is proved.
    Optimal,
    /// A better solution may exist, but none that beats the lower bound.
    Bounded(StopReason),
}

impl Status {
    /// The name in JSON answers: `optimal` or `bounded`.
    pub fn name(self) -> &'static str {
        if self == Status::Optimal { "optimal" } else { "bounded" }
    }
}

/// A replayed solution and a proved lower bound.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::search::{Algorithm, FoundBy};
/// # use taquin_engine::solver::{Options, Solver};
/// let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Standard)?;
/// let stopped = Options::new().algorithm(Algorithm::BreadthFirst).node_limit(100);
/// let answer = Solver::new().solve(&puzzle, &stopped)?;
/// assert!(!answer.is_optimal() && answer.lower_bound <= 31 && answer.solution.cost() >= 31);
/// assert_eq!(answer.found_by, FoundBy::Construction);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the solution is proved optimal.
    pub status: Status,
    /// The best solution found.
    pub solution: Solution,
    /// What no solution's cost can beat.
    pub lower_bound: u64,
    /// How many nodes it took.
    pub counts: Counts,
    /// How long it took, tables included.
    pub elapsed: Duration,
    /// What found the solution. It is not the named algorithm if that was stopped first.
    pub found_by: FoundBy,
    /// With a named algorithm, the moves to the deepest node that joined the frontier.
    pub max_depth: Option<u64>,
    /// If a named algorithm found the solution, the b for which 1 + b + … + b^length is the nodes generated.
    pub branching_factor: Option<f64>,
    /// The rounds of a named algorithm that deepens.
    pub iterations: Vec<Iteration>,
    /// The search tree, if the options asked for it.
    pub tree: Option<SearchTree>,
}

impl Answer {
    /// Whether the solution is proved optimal.
    pub fn is_optimal(&self) -> bool {
        self.status == Status::Optimal
    }

    /// An answer of the automatic method, which has no figures of a single search.
    #[doc(hidden)]
    pub fn new(status: Status, solution: Solution, lower_bound: u64, counts: Counts, elapsed: Duration) -> Answer {
        Answer {
            status,
            solution,
            lower_bound,
            counts,
            elapsed,
            found_by: FoundBy::Search(Algorithm::Auto),
            max_depth: None,
            branching_factor: None,
            iterations: Vec::new(),
            tree: None,
        }
    }
}

impl Proof {
    /// The best answer so far. `stopped_by` is its reason if the proof is not complete.
    pub fn answer(&self, stopped_by: StopReason, elapsed: Duration) -> Answer {
        let first = || self.puzzle().replay(finders::construct(self.puzzle())?).ok();
        let solution = self.best().cloned().or_else(first).expect("a puzzle that can be split has a solution");
        let meets_bound = self.puzzle().is_settled_by(&solution, self.lower_bound());
        let status = if self.is_complete() || meets_bound { Status::Optimal } else { Status::Bounded(stopped_by) };
        Answer::new(status, solution, self.lower_bound(), self.counts(), elapsed)
    }
}

/// The number of children that each node of a full tree of this depth and size would have.
pub(super) fn branching_factor(depth: usize, nodes: u64) -> Option<f64> {
    /// Each halving gains a bit, and there are 64 bits before the point and 53 that count.
    const HALVINGS: usize = 120;
    // The usual (b^levels - 1) / (b - 1) loses its digits near 1, which is where depth-first search's factor is.
    let levels = depth as f64 + 1.0;
    let size = |b: f64| if b == 1.0 { levels } else { (levels * (b - 1.0).ln_1p()).exp_m1() / (b - 1.0) };
    let narrow = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if size(middle) < nodes as f64 { (middle, high) } else { (low, middle) }
    };
    // A long solution needs many places. Beyond these, the last would differ between platforms.
    let rounded = |b: f64| (b * 1e9).round() / 1e9;
    (depth > 0).then(|| rounded((0..HALVINGS).fold((0.0, nodes as f64), narrow).1))
}

#[test]
fn the_branching_factor_is_that_of_a_full_tree() {
    let found = [(3, 15), (5, 6), (1, 4), (0, 1)].map(|(depth, nodes)| branching_factor(depth, nodes));
    assert_eq!(found, [Some(2.0), Some(1.0), Some(3.0), None]);
    // The example of Russell and Norvig.
    assert!((branching_factor(5, 53).unwrap() - 1.92).abs() < 0.005);
}
