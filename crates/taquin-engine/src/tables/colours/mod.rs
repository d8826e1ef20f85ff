//! Tables for the multi-tile metric: the exact distances of a puzzle whose tiles are told apart only by colour.
//!
//! One move shifts tiles of several patterns, so tables cannot be added. On the graph of [`Lines`], however, neighbours
//! differ by exactly one, and bit 1 of each distance is enough to tell which way.

mod lines;
mod ranks;

use std::sync::Arc;
use std::time::Duration;

use lines::Lines;
pub(crate) use lines::{Hop, Line};
use ranks::Ranks;
use taquin_core::{Pages, StopReason};
use taquin_model::grid::{cells as ones, multinomial};

use super::Recipe;
use crate::limits::{Budget, Event};
use crate::tables::Tables;

/// The goal node of a coloured puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Colouring {
    /// As in [`Lines::counts`].
    pub counts: [usize; 2],
    /// The blank's line in frame 0.
    pub line: usize,
    /// Two bits a tile, the first lowest.
    pub sequence: u32,
}

impl Colouring {
    fn census(&self) -> [usize; 4] {
        let mut census = [0; 4];
        (0..self.counts[0] * self.counts[1] - 1).for_each(|at| census[self.sequence as usize >> (2 * at) & 3] += 1);
        census
    }

    fn nodes(&self) -> u64 {
        multinomial(self.census().into_iter()) * (self.counts[0] + self.counts[1]) as u64
    }
}

impl Recipe for Colouring {
    type Table = ColourTable;

    fn name(&self) -> String {
        format!("colours-{}x{}-{}-{:08x}-v1", self.counts[1], self.counts[0], self.line, self.sequence)
    }

    fn bytes(&self) -> u64 {
        self.nodes() / 8
    }

    fn scratch_bytes(&self) -> u64 {
        2 * self.bytes()
    }

    fn build_time(&self) -> Duration {
        Duration::from_nanos(200_000 + 16 * self.nodes())
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<ColourTable, StopReason> {
        let (census, counts, name) = (self.census(), self.counts, self.name());
        let ranks = tables.shared(&format!("ranks-{census:?}"), Ranks::BYTES, budget, || Ok(Ranks::new(census)))?;
        let lines =
            tables.shared(&format!("lines-{counts:?}"), size_of::<Lines>(), budget, || Ok(Lines::new(counts)))?;
        let layout = Layout { words: ranks.count.div_ceil(64), ranks, lines };
        let len = 8 * layout.words * (counts[0] + counts[1]);
        let bits = tables.pages(&name, len, self.keep(), budget, |bits| {
            let _scratch = tables.memory().reserve(2 * len)?;
            layout.fill(self, bits.view_mut(), &name, budget)
        })?;
        Ok(ColourTable { layout, goal: self.clone(), bits })
    }
}

/// Each line has a run of bits, one for each sequence.
struct Layout {
    lines: Arc<Lines>,
    ranks: Arc<Ranks>,
    /// The length of a run.
    words: usize,
}

pub(crate) struct ColourTable {
    layout: Layout,
    goal: Colouring,
    bits: Arc<Pages>,
}

impl ColourTable {
    pub fn lines(&self) -> &Lines {
        &self.layout.lines
    }

    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// A node's bit is at its line's offset plus its sequence's rank.
    pub fn offset(&self, line: Line) -> usize {
        64 * self.layout.run(line).start
    }

    #[inline]
    pub fn rank(&self, sequence: u32) -> usize {
        self.layout.ranks.of(sequence)
    }

    /// A node's distance from the goal, found by walking downhill. Only a forged table has none.
    pub fn distance(&self, mut line: Line, mut sequence: u32) -> Option<u8> {
        let bit = |line: Line, sequence: u32| {
            let index = self.offset(line) + self.rank(sequence);
            usize::from(self.bits[index / 8] >> (index % 8) & 1)
        };
        for walked in 0..u8::MAX {
            if (line, sequence) == (Line { frame: 0, index: self.goal.line }, self.goal.sequence) {
                return Some(walked);
            }
            // The frame is bit 0 of the distance.
            let downhill = (2 * bit(line, sequence) + line.frame + 3) >> 1 & 1;
            let mut neighbours = (0..self.lines().counts[1 - line.frame]).map(|index| {
                let hop = self.lines().hop(line, index);
                (Line { frame: 1 - line.frame, index }, self.lines().turn(line.frame, hop, sequence))
            });
            (line, sequence) = neighbours.find(|&(line, sequence)| bit(line, sequence) == downhill)?;
        }
        None
    }
}

impl Layout {
    fn run(&self, line: Line) -> std::ops::Range<usize> {
        let before = line.frame * self.lines.counts[0] + line.index;
        before * self.words..(before + 1) * self.words
    }

    fn frame(&self, frame: usize) -> impl Iterator<Item = Line> + use<> {
        (0..self.lines.counts[frame]).map(move |index| Line { frame, index })
    }

    /// Breadth-first search over bit sets. The two frames hold alternate layers, so they share the set `layer`.
    fn fill(&self, goal: &Colouring, bits: &mut [u64], name: &str, budget: &Budget) -> Result<(), StopReason> {
        let (mut seen, mut layer) = (Pages::zeroed(8 * bits.len())?, Pages::zeroed(8 * bits.len())?);
        let (seen, layer) = (seen.view_mut::<u64>(), layer.view_mut::<u64>());
        let index = 64 * self.run(Line { frame: 0, index: goal.line }).start + self.ranks.of(goal.sequence);
        (seen[index / 64], layer[index / 64]) = (1 << (index % 64), 1 << (index % 64));
        let mut unseen = self.lines.counts.map(|count| count * self.ranks.count);
        let (mut found, total) = (1, unseen[0] + unseen[1]);
        for distance in 1_usize.. {
            let frame = distance % 2;
            // Late in the search it is quicker to ask the unseen nodes whether they have a neighbour in the layer.
            let pulls = unseen[frame] < found * 3 / 2;
            self.frame(frame).for_each(|line| layer[self.run(line)].fill(0));
            for (old, new) in self.frame(1 - frame).flat_map(|old| self.frame(frame).map(move |new| (old, new))) {
                budget.check()?;
                let [from, to] = layer.get_disjoint_mut([self.run(old), self.run(new)]).expect("the frames differ");
                match pulls {
                    true => self.pull(new, old.index, &seen[self.run(new)], from, to),
                    false => self.push(old, new.index, from, to),
                }
            }
            found = 0;
            for word in self.frame(frame).flat_map(|line| self.run(line)) {
                layer[word] &= !seen[word];
                seen[word] |= layer[word];
                bits[word] |= if distance & 2 == 0 { 0 } else { layer[word].to_le() };
                found += layer[word].count_ones() as usize;
            }
            unseen[frame] -= found;
            let left = if found == 0 { 0 } else { unseen[0] + unseen[1] };
            budget.report(Event::Building { table: name, share: 1.0 - left as f64 / total as f64 });
            if found == 0 {
                break;
            }
        }
        Ok(())
    }

    fn push(&self, line: Line, crossing: usize, from: &[u64], to: &mut [u64]) {
        let (hop, mut sequence_of) = (self.lines.hop(line, crossing), self.ranks.reader());
        for (word, &bits) in from.iter().enumerate() {
            for bit in ones(bits) {
                let rank = self.ranks.of(self.lines.turn(line.frame, hop, sequence_of(64 * word + bit)));
                to[rank / 64] |= 1 << (rank % 64);
            }
        }
    }

    fn pull(&self, line: Line, crossing: usize, seen: &[u64], from: &[u64], to: &mut [u64]) {
        let (hop, mut sequence_of) = (self.lines.hop(line, crossing), self.ranks.reader());
        for (word, (found, &seen)) in to.iter_mut().zip(seen).enumerate() {
            let exists = u64::MAX >> (64 * (word + 1)).saturating_sub(self.ranks.count);
            for bit in ones(exists & !(seen | *found)) {
                let rank = self.ranks.of(self.lines.turn(line.frame, hop, sequence_of(64 * word + bit)));
                *found |= (from[rank / 64] >> (rank % 64) & 1) << bit;
            }
        }
    }
}
