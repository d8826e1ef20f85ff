//! Breadth-first search over a pattern's entries, in which each cohort pulls whole bit sets of orders from its
//! neighbours. Each depth writes one side of the graph and reads the other, so threads need no atomics.

use std::sync::atomic::{AtomicU64, Ordering};

use taquin_core::{Pages, StopReason, Threads, take_top_bits};

use super::graph::{Edge, Graph};
use super::index::Index;
use super::small_builder;
use super::table::Shape;
use crate::limits::Budget;

/// A thread takes about this many words of each bit set at a time.
const WORDS_PER_TASK: usize = 1 << 13;

/// A table gets one thread for each so many bytes, since more would not pay for their start at each depth.
const BYTES_PER_THREAD: usize = 1 << 19;

/// The cohorts of one parity, each with three bit sets of orders.
struct Side {
    seen: Pages,
    frontier: Pages,
    answer: Pages,
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy)]
struct Tally {
    fresh: u32,
    unseen: u32,
}

struct Builder<'a> {
    index: &'a Index,
    graph: &'a Graph,
    words: usize,
}

/// Fills a zeroed table, and returns how many of its entries can be reached.
pub(super) fn fill(
    (index, graph): (&Index, &Graph),
    shape: Shape,
    table: &mut Pages,
    threads: &Threads,
    budget: &Budget,
    report: impl Fn(f64),
) -> Result<u64, StopReason> {
    let threads = threads.at_most(table.len().div_ceil(BYTES_PER_THREAD));
    let builder = Builder { index, graph, words: index.orders().div_ceil(64) };
    let goal = index.cohort(shape.home, shape.blank);
    report(0.0);
    let (answers, reached) = match index.tiles {
        ..=small_builder::MAX_TILES => small_builder::search(graph, goal, budget)?,
        _ => builder.search(goal, &threads, budget, &report)?,
    };
    builder.transpose(&answers, table, &threads);
    report(1.0);
    Ok(reached)
}

impl Builder<'_> {
    /// For each side, bit 1 of the distances of each cohort's orders; and how many entries were reached.
    fn search(
        &self,
        goal: usize,
        threads: &Threads,
        budget: &Budget,
        report: impl Fn(f64),
    ) -> Result<([Pages; 2], u64), StopReason> {
        let mut sides = [self.empty_side(0)?, self.empty_side(1)?];
        let (first, goal) = (usize::from(self.graph.members[goal].0), self.graph.members[goal].1 as usize);
        sides[first].seen.view_mut::<u64>()[goal * self.words] = 1;
        sides[first].frontier.view_mut::<u64>()[goal * self.words] = 1;
        sides[first].tallies[goal] = Tally { fresh: 1, unseen: self.index.orders() as u32 - 1 };

        let mut reached = 1;
        for depth in 1.. {
            let parity = (first + depth) % 2;
            let [side, other] = sides.get_disjoint_mut([parity, 1 - parity]).expect("two sides");
            let found = self.deepen((depth, parity), side, other, threads, budget);
            budget.check()?;
            if found == 0 {
                break;
            }
            reached += found;
            report(reached as f64 / (self.index.cohorts as f64 * self.index.orders() as f64 + 1.0));
        }
        Ok((sides.map(|side| side.answer), reached))
    }

    fn empty_side(&self, parity: usize) -> Result<Side, StopReason> {
        let count = self.graph.sides[parity].members();
        let bit_sets = || Pages::zeroed(count * self.words * 8);
        let tallies = vec![Tally { fresh: 0, unseen: self.index.orders() as u32 }; count];
        Ok(Side { seen: bit_sets()?, frontier: bit_sets()?, answer: bit_sets()?, tallies })
    }

    /// Finds the entries at this depth, and counts them. It gives up early when the budget runs out.
    fn deepen(
        &self,
        (depth, parity): (usize, usize),
        side: &mut Side,
        other: &Side,
        threads: &Threads,
        budget: &Budget,
    ) -> u64 {
        let (words, total) = (self.words, AtomicU64::new(0));
        let members = WORDS_PER_TASK.div_ceil(words);
        let tasks = (side.seen.view_mut::<u64>().chunks_mut(members * words))
            .zip(side.frontier.view_mut::<u64>().chunks_mut(members * words))
            .zip(side.answer.view_mut::<u64>().chunks_mut(members * words))
            .zip(side.tallies.chunks_mut(members));
        threads.for_each(tasks.enumerate(), |(task, (((seen, frontier), answer), tallies))| {
            if budget.check().is_err() {
                return;
            }
            let (mut pulled, mut marks) = (vec![0; words], vec![0; words * 64]);
            let mut found = 0;
            for (offset, tally) in tallies.iter_mut().enumerate() {
                tally.fresh = 0;
                let edges = self.graph.sides[parity].of(task * members + offset);
                if tally.unseen == 0 || !self.pull(edges, other, &mut pulled, &mut marks) {
                    continue;
                }
                let own = offset * words..(offset + 1) * words;
                let sets = seen[own.clone()].iter_mut().zip(&mut frontier[own.clone()]).zip(&mut answer[own]);
                let bit_one = if depth & 2 == 0 { 0 } else { u64::MAX };
                for (((seen, frontier), answer), &pulled) in sets.zip(&pulled) {
                    *frontier = pulled & !*seen;
                    *seen |= pulled;
                    *answer |= *frontier & bit_one;
                    tally.fresh += frontier.count_ones();
                }
                tally.unseen -= tally.fresh;
                found += u64::from(tally.fresh);
            }
            total.fetch_add(found, Ordering::Relaxed);
        });
        total.into_inner()
    }

    /// Sets `pulled` to the orders that are one slide from the other side's frontier, if there are any.
    /// `marks` has a byte for each order, because storing bytes is faster than setting bits. It is left zeroed.
    fn pull(&self, edges: &[Edge], other: &Side, pulled: &mut [u64], marks: &mut [u8]) -> bool {
        let (mut any, mut marked) = (false, false);
        for edge in edges.iter().filter(|edge| other.tallies[edge.neighbour as usize].fresh > 0) {
            if !std::mem::replace(&mut any, true) {
                pulled.fill(0);
            }
            let source = &other.frontier.view::<u64>()[edge.neighbour as usize * self.words..][..self.words];
            if edge.places.0 == edge.places.1 {
                pulled.iter_mut().zip(source).for_each(|(pulled, source)| *pulled |= source);
                continue;
            }
            marked = true;
            let shuffle = &self.graph.shuffles[usize::from(edge.places.1)][usize::from(edge.places.0)];
            for (&(mut word), targets) in source.iter().zip(shuffle.as_chunks::<64>().0) {
                while word != 0 {
                    marks[usize::from(targets[word.trailing_zeros() as usize])] = 0x80;
                    word &= word - 1;
                }
            }
        }
        if marked {
            pulled.iter_mut().zip(marks.as_chunks_mut().0).for_each(|(word, marks)| *word |= take_top_bits(marks));
        }
        any
    }

    /// Writes the answers order by order. Most slides keep the order, so a search then stays on fewer cache lines.
    fn transpose(&self, answers: &[Pages; 2], table: &mut Pages, threads: &Threads) {
        const WORDS_AT_ONCE: usize = 4;
        let stride = self.index.stride() / 8;
        let answers = [answers[0].view::<u64>(), answers[1].view::<u64>()];
        threads.for_each(
            table.view_mut::<u64>().chunks_mut(WORDS_AT_ONCE * 64 * stride).enumerate(),
            |(task, rows)| {
                for (column, members) in self.graph.members.chunks(64).enumerate() {
                    for (offset, rows) in rows.chunks_mut(64 * stride).enumerate() {
                        let mut square = [0; 64];
                        for (word, &(odd, member)) in square.iter_mut().zip(members) {
                            *word =
                                answers[usize::from(odd)][member as usize * self.words + task * WORDS_AT_ONCE + offset];
                        }
                        transpose_square(&mut square);
                        rows.chunks_mut(stride).zip(square).for_each(|(row, word)| row[column] = word);
                    }
                }
            },
        );
    }
}

fn transpose_square(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for block in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
