//! The hot loop: expands a batch of nodes in passes. Each pass prefetches what the next one reads, so that cache
//! misses overlap, and none branches on table data.
//!
//! # The invariant behind every unchecked index
//!
//! A node is *consistent* with a guide if it came from [`Guide::node`] by that guide's moves. Then each pattern
//! occupies as many of the grid's cells as it has tiles, its order is below their factorial, each tile is in exactly
//! one pattern of each layer, and the state is the automaton's, with the true blank cell. Moves keep all this: they
//! use only the index, which is computed, and the automaton, which is checked on loading. A table's bits decide only
//! which nodes survive.
#![allow(unsafe_code)]

use super::fringe::Fringe;
use super::guide::{Ends, Guide, Pattern};
use super::node::{Gauges, LAYERS, Layer, Node, SLIDES};
use super::trail::Trail;
use crate::runtime::prefetch;
use crate::tables::one_bit::{LOW_CELLS, MOST_PATTERNS, Regions};

/// The most parents in a batch.
pub(super) const MOST_PARENTS: usize = 128;
const MOST_CHILDREN: usize = 4 * MOST_PARENTS;

/// Which instructions the kernel uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Instructions {
    avx2: bool,
}

impl Instructions {
    /// The fastest that this processor has. The default is portable.
    pub fn detect() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Instructions { avx2 }
    }
}

/// A child, and the layer to look up: the byte offsets of that layer among the parents and of its slide's [`Ends`].
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
struct Ticket {
    layer: u16,
    ends: u16,
}

impl Ticket {
    /// XOR with this turns a ticket to the other layer.
    const OTHER_LAYER: u32 = (std::mem::offset_of!(Node, second) | (SLIDES * size_of::<Ends>()) << 16) as u32;

    #[inline(always)]
    fn from_word(word: u32) -> Ticket {
        Ticket { layer: word as u16, ends: (word >> 16) as u16 }
    }

    #[inline(always)]
    fn turned(self) -> Ticket {
        Ticket::from_word((u32::from(self.layer) | u32::from(self.ends) << 16) ^ Ticket::OTHER_LAYER)
    }

    #[inline(always)]
    fn parent(self) -> usize {
        usize::from(self.layer) / size_of::<Node>()
    }

    #[inline(always)]
    fn direction(self) -> usize {
        usize::from(self.ends) / size_of::<Ends>() % 4
    }
}

/// For each set of open directions, what each of them adds to the word of a ticket.
const TICKET_OFFSETS: [[u32; 4]; 16] = {
    let mut offsets = [[0; 4]; 16];
    let mut at = 0;
    while at < 64 {
        let (open, direction) = (at / 4, at % 4);
        let earlier = (open as u32 & ((1 << direction) - 1)).count_ones();
        offsets[open][earlier as usize] = ((direction * size_of::<Ends>()) << 16) as u32;
        at += 1;
    }
    offsets
};

/// One layer's lookups on their way through the passes.
#[repr(C)]
struct Round {
    tickets: [Ticket; MOST_CHILDREN],
    /// The byte offset of the pattern's [`Lane`].
    lanes: [u32; MOST_CHILDREN],
    /// The pattern's new cells and residue.
    cells: [u32; MOST_CHILDREN],
    /// Where the new order is among the reorders, and then the order itself.
    orders: [u32; MOST_CHILDREN],
    /// The cell that the blank moves to, and then the cohort.
    cohorts: [u32; MOST_CHILDREN],
    /// The address of the set's regions, and then of the table's byte.
    addresses: [usize; MOST_CHILDREN],
    /// For the children that pass this round: their places in it, and their gauges.
    passed: [u32; MOST_CHILDREN],
    gauges: [Gauges; MOST_CHILDREN],
    /// Keeps the two rounds' arrays out of each other's cache sets.
    padding: [u8; 1024],
}

/// Working memory for one batch.
pub(super) struct Scratch {
    rounds: [Round; LAYERS],
    parents: [Node; MOST_PARENTS],
}

impl Default for Scratch {
    fn default() -> Scratch {
        // SAFETY: it is all integers.
        unsafe { std::mem::zeroed() }
    }
}

/// One pattern's tables, flat and in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Lane {
    ranks: *const u32,
    regions: *const Regions,
    reorders: *const u16,
    bits: *const u8,
    stride: usize,
    /// What an uphill move adds to the gauges, and what a downhill one does.
    slopes: [u64; 2],
    /// The byte offsets of the pattern's cells and order in a node.
    in_node: [u32; 2],
}

impl Lane {
    fn new(pattern: &Pattern, layer: usize, place: usize) -> Lane {
        let (index, layer) = (pattern.table.index(), layer * std::mem::offset_of!(Node, second));
        Lane {
            ranks: index.ranks().as_ptr(),
            regions: index.regions().as_ptr(),
            reorders: index.reorders().as_ptr().cast(),
            bits: pattern.table.bits().as_ptr(),
            stride: index.stride(),
            slopes: [pattern.uphill, 0],
            in_node: [(layer + 4 * place) as u32, (layer + std::mem::offset_of!(Layer, orders) + 2 * place) as u32],
        }
    }
}

/// What a batch reads and writes.
pub(super) struct Batch<'a> {
    /// The nodes from here up are expanded, and replaced by their children that are within the bound.
    pub base: usize,
    pub stack: &'a mut Vec<Node>,
    pub trail: &'a mut Trail,
    pub fringe: Option<&'a mut Fringe>,
    pub scratch: &'a mut Scratch,
}

/// How many children a batch generated, and whether one of those on the stack is the goal.
pub(super) struct Yield {
    pub generated: usize,
    pub has_goal: bool,
}

pub(super) struct Kernel<'a> {
    guide: &'a Guide,
    lanes: [[Lane; MOST_PATTERNS]; LAYERS],
    instructions: Instructions,
}

impl<'a> Kernel<'a> {
    pub fn new(guide: &'a Guide, instructions: Instructions) -> Kernel<'a> {
        let lane = |layer: usize, place: usize| {
            Lane::new(&guide.layers[layer][place % guide.layers[layer].len()], layer, place)
        };
        Kernel {
            guide,
            lanes: std::array::from_fn(|layer| std::array::from_fn(|place| lane(layer, place))),
            instructions,
        }
    }

    /// # Safety
    ///
    /// The nodes must be consistent with the guide.
    #[inline]
    pub unsafe fn expand(&self, batch: Batch<'_>) -> Yield {
        assert!(batch.stack.len() - batch.base <= MOST_PARENTS);
        if self.instructions.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the features were detected, and the caller vouches for the nodes.
            return unsafe { self.expand_with_avx2(batch) };
        }
        // SAFETY: the caller vouches for the nodes.
        unsafe { self.passes(batch) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn expand_with_avx2(&self, batch: Batch<'_>) -> Yield {
        // SAFETY: as for `expand`.
        unsafe { self.passes(batch) }
    }

    #[inline(always)]
    unsafe fn passes(&self, batch: Batch<'_>) -> Yield {
        let Batch { base, stack, trail, fringe, scratch: Scratch { rounds: [first, second], parents } } = batch;
        // SAFETY: there are at most `MOST_PARENTS` consistent parents, and each pass leaves what the next one needs.
        unsafe {
            let parents = &mut parents[..stack.len() - base];
            let generated = issue_tickets(&stack[base..], parents, first);
            stack.truncate(base);

            self.look_up(generated, parents, first);
            let from_parent = |_, ticket: Ticket| parents.get_unchecked(ticket.parent()).gauges.downhill();
            let alive = self.judge(generated, first, from_parent, |at, ticket| {
                *second.tickets.get_unchecked_mut(at) = ticket.turned();
            });
            self.look_up(alive, parents, second);
            let survivors = self.judge(alive, second, |at, _| *first.gauges.get_unchecked(at), |_, _| ());

            let has_goal = self.push_survivors(survivors, parents, [first, second], stack, trail);
            if let Some(fringe) = fringe {
                record_cuts(survivors, parents, second, fringe);
            }
            Yield { generated, has_goal }
        }
    }

    #[inline(always)]
    unsafe fn lane(&self, offset: u32) -> &Lane {
        // SAFETY: `slide` makes these offsets from a layer and a place.
        unsafe { &*self.lanes.as_ptr().cast::<Lane>().byte_add(offset as usize) }
    }

    /// The passes are short, because a processor overlaps more rounds of a loop whose chain of results is short.
    #[inline(always)]
    unsafe fn look_up(&self, count: usize, parents: &[Node], round: &mut Round) {
        // SAFETY: as for `passes`.
        unsafe {
            std::hint::assert_unchecked(count <= MOST_CHILDREN);
            self.slide(count, parents, round);
            self.rank(count, round);
            self.locate(count, round);
        }
    }

    /// Moves each child's tile in the pattern that owns it.
    #[inline(always)]
    unsafe fn slide(&self, count: usize, parents: &[Node], round: &mut Round) {
        for at in 0..count {
            let ticket = round.tickets[at];
            // SAFETY: a ticket holds the offsets of a parent's layer and of a slide's ends. The parent is consistent,
            // so exactly one pattern has the tile.
            let (layer, ends, place) = unsafe {
                let layer = &*parents.as_ptr().byte_add(ticket.layer.into()).cast::<Layer>();
                let ends = &*self.guide.ends.as_ptr().byte_add(ticket.ends.into()).cast::<Ends>();
                let place = owner(&layer.cells, &ends.from);
                std::hint::assert_unchecked(place < MOST_PATTERNS);
                (layer, ends, place)
            };
            let (before, from, to) = (layer.cells[place], ends.from[place], ends.to[place]);
            let after = before ^ from ^ to;
            let below = |set: u32, cell: u32| (set & cell.wrapping_sub(1)).count_ones();
            round.orders[at] = u32::from(layer.orders[place]) * 64 + below(before, from) * 8 + below(after, to);
            round.cells[at] = after.wrapping_add(1 << Node::RESIDUE_SHIFT);
            round.cohorts[at] = from;
            round.lanes[at] = (u32::from(ticket.layer) & 32) * 8 + place as u32 * 64;
        }
    }

    /// Prefetches each new set's regions, and the new order.
    #[inline(always)]
    unsafe fn rank(&self, count: usize, round: &mut Round) {
        for at in 0..count {
            let cells = round.cells[at] as usize;
            // SAFETY: the new set has as many of the grid's cells as the old one, so the index ranks it.
            unsafe {
                let lane = self.lane(round.lanes[at]);
                let low = *lane.ranks.add(cells % (1 << LOW_CELLS));
                let high = *lane.ranks.add((1 << LOW_CELLS) + ((cells & Node::CELLS as usize) >> LOW_CELLS));
                let regions = lane.regions.add((low + high) as usize);
                prefetch(regions);
                prefetch(lane.reorders.add(round.orders[at] as usize));
                round.addresses[at] = regions.expose_provenance();
            }
        }
    }

    /// Finds each child's entry, and prefetches its bit.
    #[inline(always)]
    unsafe fn locate(&self, count: usize, round: &mut Round) {
        for at in 0..count {
            // SAFETY: the old order is the index's and both places are below 8. `rank` left an address inside the
            // index, which gives only orders and cohorts that the table has.
            unsafe {
                let lane = self.lane(round.lanes[at]);
                let order = *lane.reorders.add(round.orders[at] as usize);
                let blank = round.cohorts[at].trailing_zeros() as usize;
                std::hint::assert_unchecked(blank < 32);
                let cohort = (*(round.addresses[at] as *const Regions)).cohort(blank);
                let byte = lane.bits.add(usize::from(order) * lane.stride + cohort / 8);
                prefetch(byte);
                (round.addresses[at], round.orders[at], round.cohorts[at]) =
                    (byte.expose_provenance(), order.into(), cohort as u32);
            }
        }
    }

    /// Reads whether each move was uphill, and lists the children that are still within the bound.
    #[inline(always)]
    unsafe fn judge(
        &self,
        count: usize,
        round: &mut Round,
        gauges_so_far: impl Fn(usize, Ticket) -> Gauges,
        mut pass_on: impl FnMut(usize, Ticket),
    ) -> usize {
        let mut kept = 0;
        for at in 0..count {
            // SAFETY: `locate` left an address inside the table, and `kept <= at < count <= MOST_CHILDREN`.
            let (lane, byte) = unsafe {
                std::hint::assert_unchecked(kept < MOST_CHILDREN && at < MOST_CHILDREN);
                (self.lane(round.lanes[at]), *(round.addresses[at] as *const u8))
            };
            // `slide` raised the residue. If the table's bit disagrees, it went down instead, which is 2 away.
            let downhill = (u32::from(byte) >> (round.cohorts[at] % 8) << 31 ^ round.cells[at]) >> 31;
            round.cells[at] ^= downhill << 31;
            let gauges = gauges_so_far(at, round.tickets[at]).plus(lane.slopes[downhill as usize]);
            pass_on(kept, round.tickets[at]);
            (round.passed[kept], round.gauges[kept]) = (at as u32, gauges);
            kept += usize::from(gauges.is_within_bound());
        }
        kept
    }

    /// Makes the survivors' nodes. Returns whether one is the goal, at whatever depth.
    #[inline(always)]
    unsafe fn push_survivors(
        &self,
        count: usize,
        parents: &[Node],
        [first, second]: [&Round; LAYERS],
        stack: &mut Vec<Node>,
        trail: &mut Trail,
    ) -> bool {
        stack.reserve(count);
        trail.entries.reserve(count);
        let (rows, first_entry) = (self.guide.automaton.rows(), trail.entries.len());
        let mut least_total = usize::MAX;
        // SAFETY: both vectors have room for `count` more, and all of those are written. `judge` listed places in
        // the rounds, lanes hold offsets inside a node, and the parent's state is the automaton's.
        unsafe {
            let (nodes, entries) = (stack.as_mut_ptr().add(stack.len()), trail.entries.as_mut_ptr().add(first_entry));
            for at in 0..count {
                let in_second = *second.passed.get_unchecked(at) as usize;
                let (ticket, node) = (*second.tickets.get_unchecked(in_second), nodes.add(at));
                let parent = parents.get_unchecked(ticket.parent());
                let state = rows.get_unchecked(parent.state.row())[ticket.direction()];
                prefetch(rows.as_ptr().add(state.row()));
                entries.add(at).write(parent.trail << 2 | ticket.direction() as u32);
                node.copy_from_nonoverlapping(parent, 1);
                for (round, place) in [(first, *first.passed.get_unchecked(in_second) as usize), (second, in_second)] {
                    let [cells, order] = self.lane(*round.lanes.get_unchecked(place)).in_node;
                    node.byte_add(cells as usize).cast::<u32>().write(*round.cells.get_unchecked(place));
                    node.byte_add(order as usize).cast::<u16>().write(*round.orders.get_unchecked(place) as u16);
                }
                let gauges = *second.gauges.get_unchecked(at);
                ((*node).gauges, (*node).state, (*node).trail) = (gauges, state, (first_entry + at) as u32);
                least_total = least_total.min(gauges.total());
            }
            stack.set_len(stack.len() + count);
            trail.entries.set_len(first_entry + count);
        }
        least_total == 0
    }
}

/// Copies the parents, and lists every move that the automaton allows, with the tighter layer first.
#[inline(always)]
unsafe fn issue_tickets(top: &[Node], parents: &mut [Node], round: &mut Round) -> usize {
    let mut count = 0;
    for (at, (parent, copy)) in top.iter().zip(parents).enumerate() {
        *copy = *parent;
        let word = (at * size_of::<Node>()) as u32 | (parent.state.first_slide() * size_of::<Ends>() as u32) << 16;
        let word = word + u32::from(parent.gauges.second_is_tighter()) * Ticket::OTHER_LAYER;
        let [a, b, c, d] = TICKET_OFFSETS[parent.state.open()];
        // SAFETY: each parent adds at most four to `count`, so these four are within `MOST_CHILDREN`.
        // On a little-endian processor a ticket is its word.
        unsafe {
            round.tickets.as_mut_ptr().add(count).cast::<[u32; 4]>().write([word + a, word + b, word + c, word + d])
        };
        count += parent.state.open().count_ones() as usize;
    }
    count
}

/// Adds to the fringe each parent that had a child cut by the bound.
#[inline(always)]
unsafe fn record_cuts(survivors: usize, parents: &[Node], round: &Round, fringe: &mut Fringe) {
    fringe.cut.reserve(parents.len());
    let (cut, ceiling, mut len) = (fringe.cut.as_mut_ptr(), fringe.ceiling, fringe.cut.len());
    let mut followed = [0u8; MOST_PARENTS];
    // SAFETY: `judge` listed places in the round. There is room for all parents, and `len` covers only written ones.
    unsafe {
        for &place in round.passed.get_unchecked(..survivors) {
            let ticket = round.tickets.get_unchecked(place as usize);
            *followed.get_unchecked_mut(ticket.parent()) |= 1 << ticket.direction();
        }
        for (parent, &followed) in parents.iter().zip(&followed) {
            let state = parent.state.without(followed);
            cut.add(len).copy_from_nonoverlapping(parent, 1);
            (*cut.add(len)).state = state;
            len += usize::from((state.open() != 0) & (parent.gauges.total() < ceiling));
        }
        fringe.cut.set_len(len);
    }
}

/// The place of the one pattern that has its cell of `from`.
#[inline(always)]
fn owner(cells: &[u32; MOST_PATTERNS], from: &[u32; MOST_PATTERNS]) -> usize {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe {
        use std::arch::x86_64::{_mm_and_si128, _mm_castsi128_ps, _mm_cmpeq_epi32, _mm_movemask_ps};
        let (cells, from) = (bytemuck::cast(*cells), bytemuck::cast(*from));
        _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(cells, from), from))).trailing_zeros() as usize
    };
    #[cfg(not(target_arch = "x86_64"))]
    (1..MOST_PATTERNS).map(|place| place * usize::from(cells[place] & from[place] != 0)).sum()
}
