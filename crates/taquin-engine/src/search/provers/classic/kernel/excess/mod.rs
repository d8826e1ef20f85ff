//! The kernel for two-ended searches with up to four patterns of one size in each partition, which is where the hard
//! 24-puzzles spend their time. It generates the same nodes as the general one, with fewer lookups.
//!
//! A pattern's *excess* is how far its distance is above its tiles' Manhattan distance. If there is none, a tile that
//! moves away from its home raises both, and the table need not be asked. Nor need a partition behind that has wasted
//! more than the allowance, since it can never be the higher again.
//!
//! A node keeps the cell of each tile, not each pattern's entry, so it costs nothing to pass a lookup over.
//!
//! 1. List every child that the automaton allows, and settle what the excesses say.
//! 2. Make one lookup for each child that is neither cut nor settled, until there are no such children.
//! 3. Make nodes of the settled ones.

mod child;
mod lookup;
mod moves;
mod node;

use bytemuck::Zeroable;
use child::Child;
pub(in super::super) use moves::Moves;
use node::Node;
use taquin_core::prefetch;

use super::super::node::{Line, Slacks, Waste};
use super::super::path_arena::PathArena;
use super::scratch::{ROOM, directions, max_parents};
use super::vector::{Vector, cut_by_allowance, cut_by_bound, load, lower_byte, store, vectors};
use super::{Batch, Yield};
use crate::search::provers::classic::automaton::State;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct List {
    children: [Child; ROOM],
    slacks: [Slacks; ROOM],
    wastes: [Waste; ROOM],
    len: usize,
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Scratch {
    /// The children that wait for a lookup, and those that have passed all of theirs.
    open: List,
    settled: List,
    lookups: lookup::Lookups,
    states: [State; ROOM],
}

/// # Safety
///
/// As for [`super::expand`]. The moves and the automaton's rows must be the tree's, and the processor must have the
/// vector's instructions.
#[inline(always)]
pub(super) unsafe fn expand<V: Vector>(moves: &Moves, rows: &[[State; 4]], batch: Batch<'_>) -> Yield {
    let (parents, scratch): (&[Node], _) = (bytemuck::cast_slice(batch.parents), &mut batch.scratch.excess);
    assert!(parents.len() <= max_parents(Node::LINES));
    // SAFETY: the caller's promise, and each list holds only children of these parents.
    unsafe {
        list_children(parents, rows, &mut scratch.open);
        let generated = scratch.open.len;
        scratch.settled.len = 0;
        settle_by_excess::<V>(moves, parents, scratch);
        while scratch.open.len > 0 {
            lookup::look_up::<V>(moves, parents, scratch);
        }
        Yield { generated, has_goal: push_settled(moves, rows, parents, scratch, batch.stack, batch.paths) }
    }
}

/// Makes the settled children's nodes. Returns whether one is the board ahead, at whatever depth.
#[inline(always)]
unsafe fn push_settled(
    moves: &Moves,
    rows: &[[State; 4]],
    parents: &[Node],
    Scratch { settled, states, .. }: &mut Scratch,
    stack: &mut Vec<Line>,
    paths: &mut PathArena,
) -> bool {
    let (children, first_line, first_entry) = (&settled.children[..settled.len], stack.len(), paths.entries.len());
    stack.reserve(children.len() * Node::LINES);
    paths.entries.reserve(children.len());
    // SAFETY: the children are these parents', whose states are the automaton's. Both vectors have room for all of
    // them, and all are written.
    unsafe {
        let (nodes, entries) = (stack.as_mut_ptr().add(first_line), paths.entries.as_mut_ptr().add(first_entry));
        // In a short loop of their own, the reads of the automaton's rows overlap.
        for (at, (child, state)) in children.iter().zip(&mut *states).enumerate() {
            let parent = parents.get_unchecked(child.parent());
            *state = rows.get_unchecked(parent.state.row())[child.direction()];
            entries.add(at).write(parent.path << 2 | child.direction() as u32);
        }
        for (at, &child) in children.iter().enumerate() {
            let (parent, node) = (parents.get_unchecked(child.parent()), nodes.cast::<Node>().add(at));
            node.write(*parent);
            let node = &mut *node;
            moves.make(child, parent, node);
            (node.slacks, node.waste) = (settled.slacks[at], settled.wastes[at]);
            (node.state, node.path) = (states[at], (first_entry + at) as u32);
        }
        stack.set_len(first_line + children.len() * Node::LINES);
        paths.entries.set_len(first_entry + children.len());
    }
    settled.slacks[..settled.len].iter().fold(false, |found, slacks| found | (slacks.total() == 0))
}

/// There must be room for four children of each parent.
#[inline(always)]
unsafe fn list_children(parents: &[Node], rows: &[[State; 4]], list: &mut List) {
    const DIRECTIONS: [[u32; 4]; 16] = directions(1);
    let mut len = 0;
    for (number, parent) in parents.iter().enumerate() {
        let first = (number as u32) << Child::PARENT_SHIFT | parent.state.first_slide();
        prefetch(rows.as_ptr().wrapping_add(parent.state.row()));
        let [a, b, c, d] = DIRECTIONS[parent.state.open()];
        // SAFETY: each parent adds at most four to `len`, so these four are within the list.
        unsafe {
            list.children.as_mut_ptr().add(len).cast::<[u32; 4]>().write([first + a, first + b, first + c, first + d]);
            list.slacks.as_mut_ptr().add(len).cast::<[_; 4]>().write([parent.slacks; 4]);
            list.wastes.as_mut_ptr().add(len).cast::<[_; 4]>().write([parent.waste; 4]);
        }
        len += parent.state.open().count_ones() as usize;
    }
    list.len = len;
}

/// Finds each child's tile, and from that the lookups that it needs.
#[inline(always)]
unsafe fn settle_by_excess<V: Vector>(moves: &Moves, parents: &[Node], scratch: &mut Scratch) {
    /// What a move adds to the slacks, by the partitions ahead that need a lookup. It is uphill in the others.
    const CHANGES: [u32; 8] = {
        let ([first, second], both) = (Slacks::UPHILL, Slacks::DOWNHILL);
        let [first, second] = [both.wrapping_add(first), both.wrapping_add(second)];
        [first.wrapping_add(Slacks::UPHILL[1]), second, first, both, 0, 0, 0, 0]
    };
    let Scratch { open, settled, lookups, .. } = scratch;
    let len = open.begin_pass::<V>();
    // SAFETY: the children are these parents', and the vectors are inside the arrays.
    unsafe {
        for at in vectors::<V>(len) {
            for at in at..at + V::LANES {
                let child = *open.children.get_unchecked(at);
                *lookups.words.get_unchecked_mut(at) = moves.describe(child, parents.get_unchecked(child.parent()));
            }
        }
        for at in vectors::<V>(len) {
            let mut children = Child::described::<V>(load(&open.children, at), load(&lookups.words, at));
            let unknown = children.shr(V::splat(Child::UNKNOWN_SHIFT)).and(V::splat(3));
            let slacks = load::<V, _>(&open.slacks, at).add(unknown.one_of_eight(CHANGES.as_ptr()));
            let waste = load::<V, _>(&open.wastes, at).sub(V::splat(Waste::ONE_MOVE));
            children = children.or(unknown.xor(V::splat(3)).shl(V::splat(Child::WASTED_SHIFT)));

            let (byte, highest_count) = (V::splat(0xff), lower_byte(slacks).add(V::splat(Waste::BIAS)));
            for (partition, count) in [(2, waste), (3, waste.shr(V::splat(8)))] {
                let is_out = highest_count.sub(count.and(byte)).or(waste).bit(31);
                let without = children.and(V::splat(!(1 << (Child::UNKNOWN_SHIFT + partition))));
                children = V::pick(is_out, children, without);
            }
            let second_is_tighter = slacks.shr(V::splat(8)).and(byte).sub(slacks.and(byte));
            sort(
                [children.or(second_is_tighter.and(V::splat(Child::SECOND_IS_TIGHTER))), slacks, waste],
                open,
                settled,
            );
        }
    }
}

/// Adds the children that are not cut to the open list or to the settled one.
#[inline(always)]
unsafe fn sort<V: Vector>(fields @ [children, slacks, waste]: [V; 3], open: &mut List, settled: &mut List) {
    // SAFETY: the caller has the instructions. A pass adds no more to the open list than it has read, and each child
    // is settled once at most.
    unsafe {
        let cut = cut_by_bound(slacks).or(cut_by_allowance(slacks, waste));
        let unknown = children.and(V::splat(15 << Child::UNKNOWN_SHIFT));
        open.add(fields, cut.or(unknown.sub(V::splat(1))).bit(31));
        settled.add(fields, cut.or(V::splat(0).sub(unknown)).bit(31));
    }
}

impl List {
    /// Empties the list for a pass that reads it and refills it, and returns its old length. The last vector is filled
    /// with copies of the first child that are over the bound, so no pass needs a mask.
    #[inline(always)]
    fn begin_pass<V: Vector>(&mut self) -> usize {
        let (len, first) = (std::mem::take(&mut self.len), self.children[0]);
        self.children[len..len + V::LANES].fill(first);
        self.slacks[len..len + V::LANES].fill(Slacks::OVER_BOUND);
        len
    }

    /// There must be room for a whole vector.
    #[inline(always)]
    unsafe fn add<V: Vector>(&mut self, [children, slacks, wastes]: [V; 3], dropped: V::Mask) {
        // SAFETY: the caller's promise.
        unsafe {
            let ((packing, count), len) = (V::packing(dropped), self.len);
            store(&mut self.children, len, children.pack(packing));
            store(&mut self.slacks, len, slacks.pack(packing));
            store(&mut self.wastes, len, wastes.pack(packing));
            self.len = len + count;
        }
    }
}
