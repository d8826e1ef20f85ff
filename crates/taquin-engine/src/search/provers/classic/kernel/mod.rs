//! The hot loop: expands a batch of nodes in passes. Each pass prefetches what the next one reads, so that cache
//! misses overlap, and none branches on table data.
//!
//! 1. List every child that the automaton allows, taking each move for the best that it could be.
//! 2. Look up one partition for all of them, and keep those that are still within the bound and the allowance.
//! 3. Do the same for the other partitions: one more, or in a two-ended search three more, ahead and behind in turn.
//! 4. Only then make nodes, of the few that are left.
//!
//! That is the general kernel. Most two-ended searches on 5x5 go to the one in `excess`, which makes fewer lookups. Both
//! are written for a `vector` of any width, and give the same results with AVX2, AVX-512, NEON, WebAssembly or none.
//!
//! # The invariant behind every unchecked index
//!
//! A node is *consistent* with a tree if it came from its root by that tree's moves. Then each pattern occupies as
//! many of the grid's cells as it has tiles, its order is below their factorial, each tile is in exactly one pattern of
//! each partition, and the state is the automaton's, with the true blank cell. Moves keep all this: they use only the
//! index, which is computed, and the automaton, which is checked on loading. A table's bits decide only which nodes
//! survive.
#![allow(unsafe_code)]

mod addresses;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod excess;
mod instructions;
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod scalar;
mod scratch;
#[cfg(target_feature = "simd128")]
mod simd128;
mod vector;

pub(super) use addresses::Addresses;
pub(super) use excess::Moves;
pub(super) use instructions::Instructions;
use scratch::{Changes, ChildRef, List, Lookups, MAX_LANES, MAX_LOOKUPS, MAX_PARENTS, ROOM, halves};
pub(super) use scratch::{Scratch, max_parents};
use taquin_core::prefetch;
use vector::Vector;

use super::fringe::Fringe;
use super::node::{Layout, Line, PAIR, Side};
use super::path_arena::PathArena;
use super::tree::Tree;
use crate::tables::zero_aware::MAX_CELLS;

/// What a batch reads and writes.
pub(super) struct Batch<'a> {
    /// At most [`max_parents`] nodes.
    pub parents: &'a [Line],
    /// Their children that are not cut are pushed here.
    pub stack: &'a mut Vec<Line>,
    pub paths: &'a mut PathArena,
    pub fringe: Option<&'a mut Fringe>,
    pub scratch: &'a mut Scratch,
}

/// How many children a batch generated, and whether one of those on the stack is the board ahead.
pub(super) struct Yield {
    pub generated: usize,
    pub has_goal: bool,
}

/// What a lookup decides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    OneEnded,
    Ahead,
    Behind,
}

/// One partition's lookup for each child of `list`. Those that are not cut stay, turned to their next partition.
struct Step<'a> {
    role: Role,
    addresses: &'a Addresses,
    /// For wide nodes, the owners of the tiles on this side.
    owners: Option<&'a [[u8; MAX_CELLS]; PAIR]>,
    /// The first parent, or for narrow nodes its line of this side.
    parents: *const u8,
    list: &'a mut List,
    lookups: &'a mut Lookups,
    changes: &'a mut Changes,
}

/// Expands a batch.
///
/// # Safety
///
/// The parents must be whole nodes that are consistent with the tree.
// Browsers switch to optimised code only at a call, so there the kernel must not merge into the long loop.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline)]
pub(super) unsafe fn expand(tree: &Tree, instructions: Instructions, batch: Batch<'_>) -> Yield {
    // SAFETY: the caller's promise.
    unsafe { instructions.expand(tree, batch) }
}

/// As [`expand`], with this form of the lookup. Each layout gets its own copy of the loops.
#[inline(always)]
unsafe fn expand_with<V: Vector>(tree: &Tree, batch: Batch<'_>, look_up: unsafe fn(Step<'_>)) -> Yield {
    // SAFETY: the caller's promise, and the constants are the tree's.
    unsafe {
        if let Some(moves) = tree.moves() {
            return excess::expand::<V>(moves, tree.tables().automaton().rows(), batch);
        }
        match (tree.tables().layout(), tree.tables().is_two_ended()) {
            (Layout::Narrow, false) => passes::<false, false>(tree, batch, look_up),
            (Layout::Narrow, true) => passes::<false, true>(tree, batch, look_up),
            (Layout::Wide { .. }, false) => passes::<true, false>(tree, batch, look_up),
            (Layout::Wide { .. }, true) => passes::<true, true>(tree, batch, look_up),
        }
    }
}

#[inline(always)]
const fn lookup_count(two_ended: bool) -> usize {
    if two_ended { MAX_LOOKUPS } else { PAIR }
}

#[inline(always)]
const fn side_of(lookup: usize, two_ended: bool) -> Side {
    if two_ended && lookup % 2 == 1 { Side::Behind } else { Side::Ahead }
}

#[inline(always)]
fn lines_of<const WIDE: bool, const TWO_ENDED: bool>(tree: &Tree) -> usize {
    if WIDE { tree.tables().lines() } else { Layout::Narrow.lines(TWO_ENDED) }
}

#[inline(always)]
unsafe fn passes<const WIDE: bool, const TWO_ENDED: bool>(
    tree: &Tree,
    batch: Batch<'_>,
    look_up: unsafe fn(Step<'_>),
) -> Yield {
    let Batch { parents, stack, paths, fringe, scratch } = batch;
    let (Scratch { list, lookups, changes, .. }, lines) = (scratch, lines_of::<WIDE, TWO_ENDED>(tree));
    assert!(parents.len() <= max_parents(lines) * lines);
    // SAFETY: there are at most `MAX_PARENTS` consistent parents, and each list's children are theirs.
    unsafe {
        list_children::<TWO_ENDED>(parents, lines, list);
        let generated = list.len;
        for (number, changes) in changes.iter_mut().enumerate().take(lookup_count(TWO_ENDED)) {
            let side = side_of(number, TWO_ENDED);
            let role = if TWO_ENDED { [Role::Ahead, Role::Behind][side as usize] } else { Role::OneEnded };
            let (addresses, owners) = (tree.tables().addresses(side), WIDE.then_some(&tree.owners()[side as usize]));
            let parents = parents.as_ptr().wrapping_add(if WIDE { 0 } else { side as usize }).cast();
            look_up(Step { role, addresses, owners, parents, list, lookups, changes });
        }
        if let Some(fringe) = fringe.filter(|_| !TWO_ENDED) {
            record_cuts(parents, lines, list, fringe);
        }
        let has_goal = push_survivors::<WIDE, TWO_ENDED>(tree, parents, (list, changes), stack, paths);
        Yield { generated, has_goal }
    }
}

/// Lists every move that the automaton allows, with the tighter partition first.
#[inline(always)]
unsafe fn list_children<const TWO_ENDED: bool>(parents: &[Line], lines: usize, list: &mut List) {
    let (mut len, mut line) = (0, 0);
    while let Some(parent) = parents.get(line) {
        let state = parent.state;
        // SAFETY: each parent adds at most four to `len`, so these four are within the list.
        unsafe {
            list.children.as_mut_ptr().add(len).cast::<[ChildRef; 4]>().write(ChildRef::for_children(line, state));
            list.slacks.as_mut_ptr().add(len).cast::<[_; 4]>().write([parent.slacks; 4]);
            if TWO_ENDED {
                list.wastes.as_mut_ptr().add(len).cast::<[_; 4]>().write([parent.waste; 4]);
            }
        }
        len += state.open().count_ones() as usize;
        line += lines;
    }
    list.len = len;
    // The compiler makes vector code of this loop, and whole vectors spare it a slow end.
    for at in 0..len.next_multiple_of(MAX_LANES).min(ROOM) {
        let slacks = list.slacks[at];
        (list.children[at], list.slacks[at]) =
            (list.children[at].turned_if(slacks.second_is_tighter()), slacks.downhill());
        if TWO_ENDED {
            list.wastes[at] = list.wastes[at].uphill(slacks);
        }
    }
}

/// Makes the survivors' nodes. Returns whether one is the board ahead, at whatever depth.
#[inline(always)]
unsafe fn push_survivors<const WIDE: bool, const TWO_ENDED: bool>(
    tree: &Tree,
    parents: &[Line],
    (survivors, changes): (&List, &[Changes; MAX_LOOKUPS]),
    stack: &mut Vec<Line>,
    paths: &mut PathArena,
) -> bool {
    let (count, lines) = (survivors.len, lines_of::<WIDE, TWO_ENDED>(tree));
    stack.reserve(count * lines);
    paths.entries.reserve(count);
    let (rows, first_entry) = (tree.tables().automaton().rows(), paths.entries.len());
    let sides = [0, 1].map(|number| tree.tables().addresses(side_of(number, TWO_ENDED)));
    // SAFETY: both vectors have room for `count` more, and all of those are written. A link has a place among the
    // changes before it, the addresses hold offsets inside a node, and the parent's state is the automaton's.
    unsafe {
        let (nodes, entries) = (stack.as_mut_ptr().add(stack.len()), paths.entries.as_mut_ptr().add(first_entry));
        for at in 0..count {
            let (child, node) = (*survivors.children.get_unchecked(at), nodes.add(at * lines));
            let parent = parents.as_ptr().add(child.parent());
            let state = rows.get_unchecked((*parent).state.row())[child.direction()];
            prefetch(rows.as_ptr().add(state.row()));
            entries.add(at).write((*parent).path << 2 | child.direction() as u32);
            // A loop with a test in it is not turned into a call, which would cost more than these few lines do.
            for line in (0..Layout::MAX_LINES).take_while(|&line| line < lines) {
                node.add(line).write(parent.add(line).read());
            }
            let mut place = at;
            for number in (0..lookup_count(TWO_ENDED)).rev() {
                let changes = &changes[number];
                let [slot, earlier] = halves(changes.links.get_unchecked(place));
                let [cells, order] = sides[number % 2].in_node.get_unchecked(slot).map(|at| node.byte_add(at.into()));
                cells.cast::<u32>().write(*changes.cells.get_unchecked(place));
                match WIDE {
                    true => order.cast::<u32>().write(*changes.orders.get_unchecked(place)),
                    false => order.cast::<u16>().write(*changes.orders.get_unchecked(place) as u16),
                }
                place = earlier;
            }
            if WIDE {
                let [.., from, to] = *sides[0].slide(child.slide_offset());
                node.cast::<u8>().add(to as usize).write(*parent.cast::<u8>().add(from as usize));
            }
            if TWO_ENDED {
                (*node).waste = *survivors.wastes.get_unchecked(at);
            }
            ((*node).slacks, (*node).state) = (*survivors.slacks.get_unchecked(at), state);
            (*node).path = (first_entry + at) as u32;
        }
        stack.set_len(stack.len() + count * lines);
        paths.entries.set_len(first_entry + count);
    }
    survivors.slacks[..count].iter().fold(false, |found, slacks| found | (slacks.total() == 0))
}

/// Adds to the fringe each parent that had a child cut by the bound.
#[inline(always)]
unsafe fn record_cuts(parents: &[Line], lines: usize, survivors: &List, fringe: &mut Fringe) {
    /// The fringe is written once and seldom in the cache, so its end is fetched this many lines ahead.
    const LEAD: usize = 32;
    fringe.cut.reserve(parents.len());
    let (cut, ceiling, mut len) = (fringe.cut.as_mut_ptr(), fringe.ceiling, fringe.cut.len());
    // SAFETY: the survivors are these parents' children, there is room for all parents, and `len` covers only
    // written ones. Closing directions keeps a node consistent.
    unsafe {
        let mut followed = [0u8; MAX_PARENTS];
        for child in &survivors.children[..survivors.len] {
            followed[child.parent() / lines % MAX_PARENTS] |= 1 << child.direction();
        }
        for (parent, &followed) in parents.chunks_exact(lines).zip(&followed) {
            let state = parent[0].state.without(followed);
            prefetch(cut.wrapping_add(len + LEAD));
            cut.add(len).copy_from_nonoverlapping(parent.as_ptr(), lines);
            (*cut.add(len)).state = state;
            len += lines * usize::from((state.open() != 0) & (parent[0].slacks.total() < ceiling));
        }
        fringe.cut.set_len(len);
    }
}
