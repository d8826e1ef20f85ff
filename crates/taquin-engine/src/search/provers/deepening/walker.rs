//! One thread's depth-first search, a batch of nodes at a time.

use std::sync::Arc;

use taquin_model::{Move, Puzzle};

use super::repeats::Table;
use crate::search::Counts;
use crate::search::position::Step;
use crate::search::provers::crew::Walk;
use crate::search::provers::work::{End, Subtree};
use crate::search::rules::{Rules, Score};

/// The shallowest few nodes hold most of a walker's work, so more would only take longer to hand over.
const MAX_DONATION: usize = 16;

/// Makes and judges children. Each thread has its own copy.
pub(in super::super) trait Expander: Clone + Send + Sync {
    type Node: Copy + Send;

    /// How many nodes of one depth are expanded together, so that their cache misses overlap.
    const BATCH: usize;

    fn rules(&self) -> &Rules;

    /// The words of a board in the table of repeats, or 0 if it keeps none.
    fn key_words(&self) -> usize;

    /// The start, for paths that begin with this step and score less than `ceiling`.
    fn root(&mut self, first: Step, ceiling: Score) -> Self::Node;

    /// Makes the children of nodes that are `depth` steps from the start.
    fn expand(&mut self, parents: &[Linked<Self::Node>], depth: usize, brood: &mut Brood<Self::Node>);
}

/// A node and the way to it.
#[derive(Clone, Copy)]
pub(in super::super) struct Linked<N> {
    pub node: N,
    /// The parent's place: in a brood among the batch, and in a walker among all its nodes.
    pub parent: u32,
    pub step: Step,
    /// How many blanks, the first in reading order, make no children here.
    pub sleepers: u8,
}

impl<N> Linked<N> {
    pub fn awake(node: N, parent: u32, step: Step) -> Linked<N> {
        Linked { node, parent, step, sleepers: 0 }
    }
}

/// What a batch gives.
pub(in super::super) struct Brood<N> {
    /// A child whose estimate is this or more is cut off, and `beyond` is the lowest of those.
    pub ceiling: Score,
    pub beyond: Score,
    pub repeats: Option<Table>,
    /// The children that are to be expanded in their turn.
    pub children: Vec<Linked<N>>,
    /// The children that may meet the goal. The walker replays them.
    pub goals: Vec<Linked<()>>,
    pub generated: u64,
}

/// The nodes of one depth, from the place `first`. Those before `unexpanded_end` still wait.
#[derive(Clone, Copy)]
struct Level {
    first: usize,
    unexpanded_end: usize,
}

pub(super) struct Walker<E: Expander> {
    expander: E,
    puzzle: Arc<Puzzle>,
    /// The root, and then for each depth the children of one batch from the depth before.
    nodes: Vec<Linked<E::Node>>,
    levels: Vec<Level>,
    brood: Brood<E::Node>,
    counts: Counts,
}

impl<E: Expander> Walker<E> {
    pub fn new(expander: E, puzzle: Arc<Puzzle>, ceiling: Score, repeats: Option<Table>) -> Walker<E> {
        let brood =
            Brood { ceiling, beyond: Score::MAX, repeats, children: Vec::new(), goals: Vec::new(), generated: 0 };
        Walker { expander, puzzle, nodes: Vec::new(), levels: Vec::new(), brood, counts: Counts::default() }
    }

    /// Begins a turn.
    pub fn set_out(&mut self, ceiling: Score, repeats: Option<Table>) {
        self.brood.ceiling = ceiling;
        self.brood.repeats = repeats;
    }

    /// Ends a turn, and gives the lowest estimate that it has cut off. It lets go of the table, which may be replaced.
    pub fn come_back(&mut self) -> Score {
        self.brood.repeats = None;
        self.brood.beyond
    }

    /// The subtrees that are still to be searched, the deepest last.
    pub fn unfinished(&self) -> Vec<Subtree> {
        let places = self.levels.iter().flat_map(|level| level.first..level.unexpanded_end);
        places.map(|place| self.subtree(place)).collect()
    }

    fn subtree(&self, place: usize) -> Subtree {
        let Linked { parent, step, .. } = self.nodes[place];
        Subtree::after(&self.puzzle, End::Start, &self.moves_through(parent as usize, step))
    }

    /// The moves to the node at this place, and on by one more step.
    fn moves_through(&self, mut place: usize, last: Step) -> Vec<Move> {
        let mut steps = vec![last];
        while place > 0 {
            steps.push(self.nodes[place].step);
            place = self.nodes[place].parent as usize;
        }
        Step::spell(self.puzzle.size(), steps.into_iter().rev())
    }

    /// Expands a batch of the deepest level into a new level, and gives the best solution among the children.
    fn expand(&mut self) -> Option<Subtree> {
        let depth = self.levels.len() - 1;
        let level = &mut self.levels[depth];
        let batch = level.unexpanded_end.saturating_sub(E::BATCH).max(level.first)..level.unexpanded_end;
        level.unexpanded_end = batch.start;
        self.counts.expanded += batch.len() as u64;
        self.expander.expand(&self.nodes[batch.clone()], depth, &mut self.brood);
        self.counts.generated += std::mem::take(&mut self.brood.generated);

        let first = self.nodes.len();
        let link = |child: Linked<E::Node>| Linked { parent: child.parent + batch.start as u32, ..child };
        self.nodes.extend(self.brood.children.drain(..).map(link));
        self.levels.push(Level { first, unexpanded_end: self.nodes.len() });

        let replay = |goal: &Linked<()>| {
            self.puzzle.replay(self.moves_through(batch.start + goal.parent as usize, goal.step)).ok()
        };
        let best = self.brood.goals.iter().filter_map(replay).min_by_key(|solution| solution.score());
        self.brood.goals.clear();
        best.map(|solution| Subtree::after(&self.puzzle, End::Start, solution.moves()))
    }

    /// Drops the deepest levels in which no node waits.
    fn back_up(&mut self) {
        while let Some(level) = self.levels.pop_if(|level| level.unexpanded_end == level.first) {
            self.nodes.truncate(level.first);
        }
    }
}

impl<E: Expander> Walk for Walker<E> {
    fn is_idle(&self) -> bool {
        self.levels.is_empty()
    }

    /// It expands each node along the prefix, and keeps only the child that goes on along it. A solution that it comes
    /// across on the way is returned too.
    fn adopt(&mut self, subtree: &Subtree) -> Option<Subtree> {
        let (moves, _) = subtree.play(&self.puzzle).expect("prefixes are checked when they are read");
        let steps: Vec<Step> =
            self.puzzle.metric().steps(&moves).map(|run| Step::of(self.puzzle.size(), run)).collect();
        let root = self.expander.root(steps[0], self.brood.ceiling);
        self.nodes = vec![Linked::awake(root, 0, Step::default())];
        self.levels = vec![Level { first: 0, unexpanded_end: 1 }];
        // The other children are not this walker's to search, so they must not be recorded as if they were.
        let (repeats, counts, mut found) = (self.brood.repeats.take(), self.counts, Vec::new());
        for step in steps {
            found.extend(self.expand());
            let level = self.levels.last_mut().expect("a level was just added");
            let next = self.nodes.drain(level.first..).find(|child| child.step == step);
            // A prefix stands for all walks that begin with it, in whatever order its dealer would have had them.
            self.nodes.extend(next.map(|child| Linked { sleepers: 0, ..child }));
            level.unexpanded_end = self.nodes.len();
            if next.is_none() {
                break;
            }
        }
        self.brood.repeats = repeats;
        self.counts = counts;
        self.back_up();
        // Each later one is a longer path to the goal, but with tile costs it may be a cheaper one.
        let score = |found: &Subtree| Some(self.puzzle.replay(found.play(&self.puzzle)?.0).ok()?.score());
        found.into_iter().min_by_key(score)
    }

    fn run(&mut self, nodes: u64) -> Option<Subtree> {
        let (enough, mut found) = (self.counts.generated.saturating_add(nodes), None);
        while found.is_none() && self.counts.generated < enough && !self.is_idle() {
            found = self.expand();
            self.back_up();
        }
        found
    }

    fn donate(&mut self) -> Vec<Subtree> {
        let deepest = self.levels.len().saturating_sub(1);
        let Some(depth) = self.levels[..deepest].iter().position(|level| level.unexpanded_end > level.first) else {
            return Vec::new();
        };
        let Level { first, unexpanded_end } = self.levels[depth];
        let kept_end = unexpanded_end - (unexpanded_end - first).div_ceil(2).min(MAX_DONATION);
        self.levels[depth].unexpanded_end = kept_end;
        (kept_end..unexpanded_end).map(|place| self.subtree(place)).collect()
    }

    fn counts(&mut self) -> &mut Counts {
        &mut self.counts
    }
}
