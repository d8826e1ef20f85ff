//! One thread's depth-first search.
#![allow(unsafe_code)]

use taquin_model::Direction;

use super::fringe::Fringe;
use super::kernel::{self, Batch, Instructions, Scratch, Yield, max_parents};
use super::node::Line;
use super::path_arena::PathArena;
use super::plan::Trees;
use super::stack::Stack;
use super::tree::Tree;
use crate::search::Counts;
use crate::search::provers::crew::Walk;
use crate::search::provers::work::{End, Subtree};

/// Parents in a batch. More overlap their cache misses better, but stray further from the best order. A two-ended
/// search seldom has a solution to find, and twice the passes to pay for.
const BATCH: usize = 64;
const TWO_ENDED_BATCH: usize = 192;

/// Seeds fill a batch only up to this, since the search is over once the right one has reached the goal.
const SEEDED_BATCH: usize = 32;

/// The oldest few nodes hold most of a walker's work, so more would only take longer to hand over.
const MAX_DONATION: usize = 16;

/// A walker's memory, which is worth keeping from board to board.
pub(super) struct Buffers {
    stack: Stack,
    paths: PathArena,
    fringe: Fringe,
    scratch: Box<Scratch>,
}

impl Buffers {
    /// About the most that they take without a fringe, and how much more for each of the fringe's lines. Most of
    /// that is for the paths, which wait longer to be collected the more of them are live.
    pub const BYTES: usize = 2 << 20;
    pub const BYTES_PER_FRINGE_LINE: usize = 16 * size_of::<Line>();
}

impl Default for Buffers {
    fn default() -> Buffers {
        let (paths, fringe) = Default::default();
        Buffers { stack: Stack::default(), paths, fringe, scratch: bytemuck::zeroed_box() }
    }
}

/// Invariant: every node in the buffers is consistent with the tree from `end`.
pub(super) struct Walker {
    trees: Trees,
    end: End,
    /// The lines of one node in that tree.
    lines: usize,
    pub instructions: Instructions,
    buffers: Buffers,
    /// Whether the work at hand only looks ahead at subtrees that the search from the root will also cover.
    probing: bool,
    pub counts: Counts,
}

impl Walker {
    /// Only a search from the start alone keeps a fringe.
    pub fn new(trees: Trees, fringe_limit: usize, mut buffers: Buffers) -> Walker {
        let lone = trees[0].as_ref().filter(|tree| !tree.tables().is_two_ended() && trees[1].is_none());
        let lines = lone.map_or(1, |tree| tree.tables().lines());
        buffers.stack.gathered().clear();
        buffers.paths.clear();
        buffers.fringe.reset(lines, if lone.is_some() { fringe_limit } else { 0 });
        let instructions = Instructions::fastest();
        Walker { trees, end: End::Start, lines, instructions, buffers, probing: false, counts: Counts::default() }
    }

    pub fn into_buffers(self) -> Buffers {
        self.buffers
    }

    pub fn has_whole_fringe(&self) -> bool {
        self.buffers.fringe.is_whole()
    }

    /// Goes on to the next bound of a one-ended search. If the fringes of all walkers are whole, their seeds are the
    /// whole iteration.
    pub fn next_iteration(&mut self, whole: bool, generated: u64) {
        self.trees.iter_mut().flatten().for_each(Tree::loosen);
        self.buffers.fringe.turn_over(generated);
        self.probing = !whole;
    }

    fn subtree(&self, head: &Line) -> Subtree {
        Subtree::along(self.end, self.buffers.paths.path(head.path))
    }

    /// The first line of each node on the stack, the oldest first.
    pub fn heads(&self) -> impl Iterator<Item = &Line> {
        self.buffers.stack.lines().step_by(self.lines)
    }

    /// The nodes on the stack.
    pub fn node_count(&self) -> usize {
        self.buffers.stack.len() / self.lines
    }

    fn batch(&self) -> usize {
        let is_two_ended = self.trees[self.end as usize].as_ref().is_some_and(|tree| tree.tables().is_two_ended());
        if is_two_ended { TWO_ENDED_BATCH.min(max_parents(self.lines)) } else { BATCH }
    }

    /// The subtrees that are still to be searched, or `None` while seeds are, since those are only parts of subtrees.
    pub fn unfinished(&self) -> Option<Vec<Subtree>> {
        let subtrees = self.heads().map(|head| self.subtree(head));
        if self.probing { Some(Vec::new()) } else { (!self.buffers.fringe.has_seeds()).then(|| subtrees.collect()) }
    }

    /// Replaces the newest nodes, up to so many, by their children.
    #[inline]
    fn expand(&mut self, count: usize, records_cuts: bool) -> Yield {
        let Buffers { stack, paths, fringe, scratch } = &mut self.buffers;
        let tree = self.trees[self.end as usize].as_ref().expect("nodes come from a tree");
        let (parents, stack) = stack.pop_batch(count * self.lines);
        let batch = Batch { parents, stack, paths, fringe: records_cuts.then_some(fringe), scratch };
        // SAFETY: the walker's invariant, and the parents are whole nodes.
        unsafe { kernel::expand(tree, self.instructions, batch) }
    }

    /// Replaces the whole stack by the children of the nodes at these places, in no order, and returns the number of
    /// each child's parent in `chosen`, with its move. The paths are lost, so this is for sampling only.
    pub fn expand_only(
        &mut self,
        chosen: impl Iterator<Item = usize>,
        level: &mut Vec<Line>,
    ) -> impl Iterator<Item = (u32, Direction)> {
        std::mem::swap(level, self.buffers.stack.gathered());
        self.buffers.stack.gathered().clear();
        self.buffers.paths.clear();
        let (mut chosen, lines) = (chosen.zip(0..).peekable(), self.lines);
        while chosen.peek().is_some() {
            let (stack, mut count) = (self.buffers.stack.gathered(), 0);
            for (place, path) in chosen.by_ref().take(max_parents(lines)) {
                let node = &mut level[place * lines..][..lines];
                node[0].path = path;
                stack.extend(node.iter().copied());
                count += 1;
            }
            self.counts.expanded += count as u64;
            self.counts.generated += self.expand(count, false).generated as u64;
        }
        self.heads().map(|head| self.buffers.paths.step(head.path))
    }
}

impl Walk for Walker {
    fn is_idle(&self) -> bool {
        self.buffers.stack.len() == 0 && !self.buffers.fringe.has_seeds()
    }

    /// Takes on a subtree, from the same end as any work that it still has. Returns a solution if the path passes
    /// through the other end.
    fn adopt(&mut self, Subtree { end, path, .. }: &Subtree) -> Option<Subtree> {
        assert!(*end == self.end || self.is_idle(), "nodes from the two ends must not mix");
        let (root, base) = (self.trees[*end as usize].as_ref()?.root(), self.buffers.stack.len());
        (self.end, self.lines, self.probing) = (*end, root.len(), false);
        self.buffers.stack.gathered().extend_from_slice(root);
        for &direction in path.iter() {
            let head = self.buffers.stack.gathered().get_mut(base)?;
            if head.slacks.total() == 0 {
                break;
            }
            head.state = head.state.without(!(1 << direction as u8));
            self.expand(1, false);
        }
        let head = *self.buffers.stack.gathered().get(base)?;
        (head.slacks.total() == 0).then(|| self.subtree(&head))
    }

    fn run(&mut self, nodes: u64) -> Option<Subtree> {
        let (Buffers { stack, paths, fringe, .. }, lines) = (&mut self.buffers, self.lines);
        if paths.is_due(stack.len() / lines + fringe.len()) {
            let heads = stack.gathered().iter_mut().step_by(lines);
            paths.collect(heads.chain(fringe.heads_mut()).map(|head| &mut head.path));
        }
        let (enough, batch) = (self.counts.generated.saturating_add(nodes), self.batch());
        while self.counts.generated < enough && !self.is_idle() {
            let Buffers { stack, fringe, .. } = &mut self.buffers;
            // Seeds are added only to a batch that takes the whole stack, so none stays there half expanded.
            if stack.len() < SEEDED_BATCH * lines && fringe.has_seeds() {
                fringe.sow(SEEDED_BATCH - stack.len() / lines, stack.gathered());
            }
            let records_cuts = fringe.ceiling > 0 && !self.probing;
            self.counts.expanded += (stack.len().min(batch * lines) as u32 / lines as u32) as u64;
            let Yield { generated, has_goal } = self.expand(batch, records_cuts);
            self.counts.generated += generated as u64;
            if has_goal {
                return self.heads().find(|head| head.slacks.total() == 0).map(|goal| self.subtree(goal));
            }
            self.buffers.fringe.trim();
        }
        None
    }

    /// Gives up the oldest few nodes, whose subtrees are the largest.
    fn donate(&mut self) -> Vec<Subtree> {
        let count =
            if self.probing { 0 } else { (self.node_count().saturating_sub(self.batch()) / 2).min(MAX_DONATION) };
        let given = self.heads().take(count).map(|head| self.subtree(head)).collect();
        self.buffers.stack.gathered().drain(..count * self.lines);
        given
    }

    fn counts(&mut self) -> &mut Counts {
        &mut self.counts
    }
}
