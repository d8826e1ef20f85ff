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
use super::guide::{Guide, Pattern};
use super::node::{LAYERS, Node, SLIDES};
use super::trail::Trail;
use crate::runtime::prefetch;
use crate::tables::one_bit::{LOW_CELLS, MOST_PATTERNS, Regions, Reorders};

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

/// A child that is still alive: its place in the batch times 2^16, its parent's times 128, and its slide.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
struct Ticket(u32);

impl Ticket {
    #[inline(always)]
    fn child(self) -> usize {
        self.0 as usize >> 16
    }

    #[inline(always)]
    fn parent(self) -> usize {
        usize::from(self.0 as u16) / SLIDES
    }

    #[inline(always)]
    fn slide(self) -> usize {
        self.0 as usize % SLIDES
    }

    #[inline(always)]
    fn direction(self) -> usize {
        self.0 as usize % 4
    }
}

/// For each set of open directions, what each of its children adds to the first one's ticket.
const TICKET_OFFSETS: [[u32; 4]; 16] = {
    let mut offsets = [[0; 4]; 16];
    let mut at = 0;
    while at < 64 {
        let (open, direction) = (at / 4, at % 4);
        let earlier = (open as u32 & ((1 << direction) - 1)).count_ones();
        offsets[open][earlier as usize] = earlier << 16 | direction as u32;
        at += 1;
    }
    offsets
};

/// A lookup on its way through the passes.
#[derive(Clone, Copy, Default)]
struct Lookup {
    /// The address of the set's regions, and later of the table's byte.
    address: usize,
    /// The address of the new order.
    order: usize,
    place: u32,
    /// The blank's cell, and later the number of the table's bit.
    detail: u32,
}

/// Working memory for one batch.
pub(super) struct Scratch {
    children: [Node; MOST_CHILDREN],
    tickets: [Ticket; MOST_CHILDREN],
    lookups: [Lookup; MOST_CHILDREN],
}

impl Default for Scratch {
    fn default() -> Scratch {
        let (children, tickets) = ([Node::default(); MOST_CHILDREN], [Ticket::default(); MOST_CHILDREN]);
        Scratch { children, tickets, lookups: [Lookup::default(); MOST_CHILDREN] }
    }
}

/// One pattern's tables, flat and in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Lane<'a> {
    ends: &'a [[u8; 2]; SLIDES],
    ranks: *const u32,
    regions: *const Regions,
    reorders: *const Reorders,
    bits: *const u8,
    stride: usize,
    /// What an uphill move adds to the gauges, and what a downhill one does.
    slopes: [u64; 2],
}

impl<'a> Lane<'a> {
    fn new(pattern: &'a Pattern) -> Lane<'a> {
        let index = pattern.table.index();
        Lane {
            ends: &pattern.ends,
            ranks: index.ranks().as_ptr(),
            regions: index.regions().as_ptr(),
            reorders: index.reorders().as_ptr(),
            bits: pattern.table.bits().as_ptr(),
            stride: index.stride(),
            slopes: [pattern.uphill, 0],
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
    lanes: [[Lane<'a>; MOST_PATTERNS]; LAYERS],
    instructions: Instructions,
}

impl<'a> Kernel<'a> {
    pub fn new(guide: &'a Guide, instructions: Instructions) -> Kernel<'a> {
        let lanes =
            |patterns: &'a Vec<Pattern>| std::array::from_fn(|place| Lane::new(&patterns[place % patterns.len()]));
        Kernel { guide, lanes: guide.layers.each_ref().map(lanes), instructions }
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
        unsafe { self.passes::<false>(batch) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn expand_with_avx2(&self, batch: Batch<'_>) -> Yield {
        // SAFETY: as for `expand`.
        unsafe { self.passes::<true>(batch) }
    }

    #[inline(always)]
    unsafe fn passes<const AVX2: bool>(&self, batch: Batch<'_>) -> Yield {
        let Batch { base, stack, trail, fringe, scratch } = batch;
        // SAFETY: there are at most `MOST_PARENTS` consistent parents, and each pass leaves what the next one needs.
        unsafe {
            let parents = &mut stack[base..];
            let generated = issue_tickets(parents, scratch);
            let mut alive = generated;
            for layer in 0..LAYERS {
                if layer == 0 {
                    self.slide::<AVX2, true>(layer, alive, parents, scratch);
                } else {
                    self.slide::<AVX2, false>(layer, alive, parents, scratch);
                }
                self.locate(layer, alive, scratch);
                alive = self.judge(layer, alive, scratch);
            }
            if let Some(fringe) = fringe {
                record_cuts(parents, alive, scratch, fringe);
            }
            stack.truncate(base);
            Yield { generated, has_goal: self.push_survivors(alive, scratch, stack, trail) }
        }
    }

    /// Moves each child's tile in the pattern that owns it, and prefetches the new set's regions and the new order.
    #[inline(always)]
    unsafe fn slide<const AVX2: bool, const FIRST: bool>(
        &self,
        layer: usize,
        count: usize,
        parents: &[Node],
        scratch: &mut Scratch,
    ) {
        for (at, (ticket, lookup)) in scratch.tickets[..count].iter().zip(&mut scratch.lookups).enumerate() {
            // SAFETY: tickets name children and parents of this batch. The parent is consistent, so exactly one
            // pattern has the tile, the new set has as many cells as the old, and both places are below 8.
            unsafe {
                let parent = parents.get_unchecked(ticket.parent());
                let child = scratch.children.get_unchecked_mut(if FIRST { at } else { ticket.child() });
                if FIRST {
                    *child = *parent;
                    child.gauges = parent.gauges.downhill();
                }
                let place = owner::<AVX2>(&parent.cells[layer], &self.guide.shifts[layer][ticket.slide()]);
                let lane = self.lanes[layer].get_unchecked(place);
                let (from, to) = (u32::from(lane.ends[ticket.slide()][0]), u32::from(lane.ends[ticket.slide()][1]));
                let before = *parent.cells[layer].get_unchecked(place);
                let after = before ^ 1u32.wrapping_shl(from) ^ 1u32.wrapping_shl(to);
                *child.cells[layer].get_unchecked_mut(place) = after.wrapping_add(1 << Node::RESIDUE_SHIFT);

                let below = |set: u32, cell: u32| (set & (1u32.wrapping_shl(cell) - 1)).count_ones() as usize;
                let reorders = lane.reorders.add(usize::from(*parent.orders[layer].get_unchecked(place)));
                let order = reorders.cast::<u16>().add(below(before, from) * 8 + below(after, to));
                prefetch(order);
                let low = *lane.ranks.add(after as usize % (1 << LOW_CELLS));
                let high = *lane.ranks.add((1 << LOW_CELLS) + ((after & Node::CELLS) >> LOW_CELLS) as usize);
                let regions = lane.regions.add((low + high) as usize);
                prefetch(regions);
                let (address, order) = (regions.expose_provenance(), order.expose_provenance());
                (lookup.address, lookup.order, lookup.place, lookup.detail) = (address, order, place as u32, from);
            }
        }
    }

    /// Finds each child's entry, and prefetches its bit.
    #[inline(always)]
    unsafe fn locate(&self, layer: usize, count: usize, scratch: &mut Scratch) {
        for (ticket, lookup) in scratch.tickets[..count].iter().zip(&mut scratch.lookups) {
            // SAFETY: `slide` left addresses inside the index, which gives only orders and cohorts that the table has.
            unsafe {
                let lane = self.lanes[layer].get_unchecked(lookup.place as usize);
                let order = *(lookup.order as *const u16);
                let cohort = (*(lookup.address as *const Regions)).cohort(lookup.detail as usize);
                let child = scratch.children.get_unchecked_mut(ticket.child());
                *child.orders[layer].get_unchecked_mut(lookup.place as usize) = order;
                let byte = lane.bits.add(usize::from(order) * lane.stride + cohort / 8);
                prefetch(byte);
                (lookup.address, lookup.detail) = (byte.expose_provenance(), cohort as u32 % 8);
            }
        }
    }

    /// Reads whether each move was uphill, and keeps the tickets of the children that are still within the bound.
    #[inline(always)]
    unsafe fn judge(&self, layer: usize, count: usize, scratch: &mut Scratch) -> usize {
        let mut kept = 0;
        for (at, lookup) in scratch.lookups[..count].iter().enumerate() {
            // SAFETY: `locate` left an address inside the table, and `kept <= at < count`.
            unsafe {
                let ticket = *scratch.tickets.get_unchecked(at);
                let child = scratch.children.get_unchecked_mut(ticket.child());
                let cells = child.cells[layer].get_unchecked_mut(lookup.place as usize);
                // `slide` raised the residue. If the table's bit disagrees, it went down instead: that is 2 away.
                let bit = u32::from(*(lookup.address as *const u8)).wrapping_shr(lookup.detail);
                let downhill = (bit ^ *cells >> 31) & 1;
                *cells ^= downhill << 31;
                let gauges =
                    child.gauges.plus(self.lanes[layer].get_unchecked(lookup.place as usize).slopes[downhill as usize]);
                child.gauges = gauges;
                *scratch.tickets.get_unchecked_mut(kept) = ticket;
                kept += usize::from(gauges.is_within_bound());
            }
        }
        kept
    }

    /// Gives the survivors their states and trails. Returns whether one is the goal, at whatever depth.
    #[inline(always)]
    unsafe fn push_survivors(&self, count: usize, scratch: &Scratch, stack: &mut Vec<Node>, trail: &mut Trail) -> bool {
        stack.reserve(count);
        trail.entries.reserve(count);
        let (rows, first_entry) = (self.guide.automaton.rows(), trail.entries.len());
        let mut has_goal = false;
        // SAFETY: both vectors have room for `count` more, and all of those are written. The child still has its
        // parent's state, which is the automaton's.
        unsafe {
            let (nodes, entries) = (stack.as_mut_ptr().add(stack.len()), trail.entries.as_mut_ptr().add(first_entry));
            for (at, ticket) in scratch.tickets[..count].iter().enumerate() {
                let child = scratch.children.get_unchecked(ticket.child());
                let state = rows.get_unchecked(child.state.row())[ticket.direction()];
                prefetch(rows.as_ptr().add(state.row()));
                entries.add(at).write(child.trail << 2 | ticket.direction() as u32);
                let node = nodes.add(at);
                node.copy_from_nonoverlapping(child, 1);
                ((*node).state, (*node).trail) = (state, (first_entry + at) as u32);
                has_goal |= child.gauges.total() == 0;
            }
            stack.set_len(stack.len() + count);
            trail.entries.set_len(first_entry + count);
        }
        has_goal
    }
}

/// Lists every move that the automaton allows.
#[inline(always)]
unsafe fn issue_tickets(parents: &[Node], scratch: &mut Scratch) -> usize {
    let mut count = 0;
    for (at, parent) in parents.iter().enumerate() {
        let first = ((count << 16) + at * SLIDES) as u32 | parent.state.first_slide();
        let [a, b, c, d] = TICKET_OFFSETS[parent.state.open()];
        let tickets = [Ticket(first + a), Ticket(first + b), Ticket(first + c), Ticket(first + d)];
        // SAFETY: each parent adds at most four to `count`, so these four are within `MOST_CHILDREN`.
        unsafe { scratch.tickets.as_mut_ptr().add(count).cast::<[Ticket; 4]>().write(tickets) };
        count += parent.state.open().count_ones() as usize;
    }
    count
}

/// Adds to the fringe each parent that had a child cut by the bound.
#[inline(always)]
unsafe fn record_cuts(parents: &mut [Node], alive: usize, scratch: &Scratch, fringe: &mut Fringe) {
    fringe.cut.reserve(parents.len());
    let (cut, ceiling, mut len) = (fringe.cut.as_mut_ptr(), fringe.ceiling, fringe.cut.len());
    // SAFETY: tickets name parents of this batch. There is room for all parents, and `len` covers only written ones.
    unsafe {
        for ticket in &scratch.tickets[..alive] {
            parents.get_unchecked_mut(ticket.parent()).state.close(ticket.direction());
        }
        for parent in parents {
            cut.add(len).copy_from_nonoverlapping(parent, 1);
            len += usize::from((parent.state.open() != 0) & (parent.gauges.total() < ceiling));
        }
        fringe.cut.set_len(len);
    }
}

/// The place of the one pattern that has its top bit set after these shifts.
#[inline(always)]
unsafe fn owner<const AVX2: bool>(cells: &[u32; MOST_PATTERNS], shifts: &[u32; MOST_PATTERNS]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if AVX2 {
        use std::arch::x86_64::{_mm_castsi128_ps, _mm_movemask_ps, _mm_sllv_epi32};
        // SAFETY: `AVX2` is set only where the feature was detected.
        let tops = unsafe {
            _mm_movemask_ps(_mm_castsi128_ps(_mm_sllv_epi32(bytemuck::cast(*cells), bytemuck::cast(*shifts))))
        };
        return tops.trailing_zeros() as usize;
    }
    (1..MOST_PATTERNS).map(|place| place * (cells[place].wrapping_shl(shifts[place]) >> 31) as usize).sum()
}
