//! The nodes at which one iteration was cut off, from which the next one starts, nearest to the goal first
//! (Fringe Search: Björnsson, Enzenberger, Holte and Schaeffer 2005).
//!
//! That order finds the solution early in the last iteration. While all such nodes fit, they replace the root. After
//! that only the nearest are kept, and are tried before the root. A two-ended search keeps none, since its next
//! iteration has another split.

use taquin_core::prefetch;

use super::node::Line;

/// Totals of this much or more count as one. Only narrow boards get there.
const TOTALS: usize = 512;

/// A fringe starts small enough for the processor's cache, and grows only where the search dwarfs it.
const FIRST_CAPACITY: usize = 1 << 14;
const NODES_PER_SEED: u64 = 32;

/// Seeds are fetched into the cache this many places before their turn.
const LEAD: usize = 32;

#[derive(Default)]
pub(super) struct Fringe {
    /// Parents, in whose states only the directions that the bound cut are still open.
    pub cut: Vec<Line>,
    /// Only nodes with a lower total are recorded.
    pub ceiling: usize,
    /// The lines of one node.
    lines: usize,
    /// In lines.
    capacity: usize,
    limit: usize,
    /// The last iteration's cut nodes, and the first lines of those that are still to be tried, the nearest last.
    seeds: Vec<Line>,
    queue: Vec<u32>,
}

impl Fringe {
    /// Forgets everything, and records nodes of so many lines from now on, never more than `limit` lines in all.
    pub fn reset(&mut self, lines: usize, limit: usize) {
        self.cut.clear();
        self.seeds.clear();
        self.queue.clear();
        (self.lines, self.capacity, self.limit) = (lines, FIRST_CAPACITY.min(limit), limit);
        self.ceiling = if limit == 0 { 0 } else { usize::MAX };
    }

    /// Whether every cut of this iteration has been recorded.
    pub fn is_whole(&self) -> bool {
        self.ceiling == usize::MAX
    }

    pub fn has_seeds(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn len(&self) -> usize {
        (self.cut.len() + self.seeds.len()) / self.lines
    }

    /// The first line of each node.
    pub fn heads_mut(&mut self) -> impl Iterator<Item = &mut Line> {
        if self.queue.is_empty() {
            self.seeds.clear();
        }
        self.cut.iter_mut().step_by(self.lines).chain(self.seeds.iter_mut().step_by(self.lines))
    }

    /// For each total, how many cut nodes have a lower one.
    fn ranks(&self) -> [u32; TOTALS] {
        let mut counts = [0; TOTALS];
        self.cut.iter().step_by(self.lines).for_each(|head| counts[bucket(head)] += 1);
        let mut lower = 0;
        counts.map(|count| {
            lower += count;
            lower - count
        })
    }

    /// Drops the farthest nodes when there are too many.
    #[inline]
    pub fn trim(&mut self) {
        if self.cut.len() > self.capacity {
            self.ceiling = self.ranks().partition_point(|&lower| lower as usize * self.lines <= self.capacity / 2) - 1;
            let (mut left, mut is_near) = (0, false);
            self.cut.retain(|line| {
                if left == 0 {
                    (left, is_near) = (self.lines, line.slacks.total() < self.ceiling);
                }
                left -= 1;
                is_near
            });
        }
    }

    /// Makes the cut nodes the seeds of the next iteration, after one that generated so many nodes.
    pub fn turn_over(&mut self, generated: u64) {
        self.capacity = self.capacity.max((generated / NODES_PER_SEED).min(self.limit as u64) as usize);
        let (mut ranks, count) = (self.ranks(), self.cut.len() / self.lines);
        self.queue.resize(count, 0);
        for (place, head) in self.cut.iter().enumerate().step_by(self.lines) {
            ranks[bucket(head)] += 1;
            self.queue[count - ranks[bucket(head)] as usize] = place as u32;
        }
        std::mem::swap(&mut self.cut, &mut self.seeds);
        self.cut.clear();
    }

    /// Puts up to `count` of the nearest seeds under the stack, as nodes of the new iteration.
    #[inline]
    pub fn sow(&mut self, count: usize, stack: &mut Vec<Line>) {
        let (rest, lines) = (self.queue.len().saturating_sub(count), self.lines);
        let coming = &self.queue[rest.saturating_sub(count + LEAD)..rest.saturating_sub(LEAD)];
        coming.iter().for_each(|&place| prefetch(&self.seeds[place as usize]));
        let room = (self.queue.len() - rest) * lines;
        stack.splice(..0, std::iter::repeat_n(Line::default(), room));
        for (node, place) in stack.chunks_exact_mut(lines).zip(self.queue.drain(rest..)) {
            let seed = &self.seeds[place as usize..][..lines];
            node[0] = Line { slacks: seed[0].slacks.loosened(), ..seed[0] };
            if lines > 1 {
                node[1..].copy_from_slice(&seed[1..]);
            }
        }
    }
}

fn bucket(head: &Line) -> usize {
    head.slacks.total().min(TOTALS - 1)
}
