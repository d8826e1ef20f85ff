//! The general kernel's lookup, for a vector of children at a time. It takes four passes:
//!
//! 1. *Slide* the tile in the pattern that owns it.
//! 2. *Rank* the pattern's new cells, which leads to their record of regions, and find its new order.
//! 3. *Locate* the entry's bit in the table.
//! 4. *Judge* the child by that bit.
//!
//! Rows are loaded whole and transposed, because gather instructions are slow on many processors. Some passes are
//! parted further, since a processor overlaps more turns of a short loop.

use std::mem::offset_of;

use taquin_core::prefetch;

use super::super::node::{PartitionState, RESIDUE_SHIFT, Slacks, Waste};
use super::addresses::{Addresses, FLIP_CELLS, FLIP_SLOT_SHIFT};
use super::scratch::{ChildRef, Lookups, halves};
use super::vector::{Vector, cohort_of, cut_by_allowance, cut_by_bound, load, read_alone, store, vectors};
use super::{Role, Step, scalar};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS, MAX_TILES};

const _: () = assert!(ChildRef::SECOND == 32 && MAX_NARROW_PATTERNS == 4 && MAX_TILES == 8);

/// # Safety
///
/// The children must be those of the parents, which must be consistent with the tree that the addresses are from. The
/// processor must have the vector's instructions.
#[inline(always)]
pub(super) unsafe fn look_up<V: Vector>(mut step: Step<'_>) {
    let len = step.list.len;
    // The last vector is filled with copies of the first child that are over the bound, so no pass needs a mask.
    let first = step.list.children[0];
    step.list.children[len..len + V::LANES].fill(first);
    step.list.slacks[len..len + V::LANES].fill(Slacks::OVER_BOUND);
    // SAFETY: the caller's promise; the slices above show that every vector is inside the arrays.
    unsafe {
        if step.owners.is_some() {
            scalar::find_wide_entries(&mut step);
            let first = step.lookups.addresses[0];
            step.lookups.addresses[len..len + V::LANES].fill(first);
        } else if V::READS_RANKS && step.addresses.has_one_index {
            find_entries::<V, true>(&mut step);
        } else {
            find_entries::<V, false>(&mut step);
        }
        match step.role {
            Role::OneEnded => judge_all::<V>(Role::OneEnded, step),
            Role::Ahead => judge_all::<V>(Role::Ahead, step),
            Role::Behind => judge_all::<V>(Role::Behind, step),
        }
    }
}

/// The first three passes for narrow nodes.
#[inline(always)]
unsafe fn find_entries<V: Vector, const ONE_INDEX: bool>(step: &mut Step<'_>) {
    let len = step.list.len;
    // SAFETY: the caller's promise, and each pass leaves what the next one needs.
    unsafe {
        for at in vectors::<V>(len) {
            find_owners::<V>(at, step);
        }
        for at in vectors::<V>(len) {
            slide::<V, ONE_INDEX>(at, step.lookups);
        }
        for at in vectors::<V>(len) {
            match ONE_INDEX {
                true => rank_in_one_index::<V>(at, step.addresses, step.lookups),
                false => V::rank(at, step.addresses, step.lookups),
            }
        }
        for at in vectors::<V>(len) {
            locate::<V, ONE_INDEX>(at, step);
        }
        for at in vectors::<V>(len) {
            V::address(at, step.addresses, step.lookups);
        }
    }
}

/// Leaves the cells and the order of the pattern that owns each child's tile, and its flip in place of its slot.
#[inline(always)]
unsafe fn find_owners<V: Vector>(at: usize, Step { addresses, parents, list, lookups, .. }: &mut Step<'_>) {
    // SAFETY: children hold the offsets of a slide and of a parent's partition, which starts a half of its line.
    unsafe {
        let child = |lane: usize| *list.children.get_unchecked(at + lane);
        let state = |lane: usize| parents.add(child(lane).partition_offset());
        let cells = V::columns(state);
        let flips = V::columns(|lane| addresses.slide(child(lane).slide_offset()).as_ptr().cast());
        let (mut before, mut flip) = (cells[0], flips[0]);
        for place in 1..MAX_NARROW_PATTERNS {
            let stays = cells[place].is_disjoint(flips[place]);
            (before, flip) = (V::pick(stays, cells[place], before), V::pick(stays, flips[place], flip));
        }
        // The slot's second bit says which word has the order, and its first bit which half.
        let [low_orders, high_orders, ..] = V::columns(|lane| state(lane).add(offset_of!(PartitionState, orders)));
        let order_shift = flip.shr(V::splat(FLIP_SLOT_SHIFT - u16::BITS.ilog2())).and(V::splat(u16::BITS));
        let order =
            V::pick(flip.bit(FLIP_SLOT_SHIFT + 1), low_orders, high_orders).shr(order_shift).and(V::splat(0xffff));
        store(&mut lookups.cells, at, before);
        store(&mut lookups.orders, at, order);
        store(&mut lookups.slots, at, flip);
    }
}

#[inline(always)]
unsafe fn slide<V: Vector, const ONE_INDEX: bool>(at: usize, lookups: &mut Lookups) {
    // SAFETY: the vector is inside the arrays.
    unsafe {
        let (before, order, flip): (V, V, V) =
            (load(&lookups.cells, at), load(&lookups.orders, at), load(&lookups.slots, at));
        let (one, both) = (V::splat(1), flip.and(V::splat(FLIP_CELLS)));
        let (from, after) = (before.and(both), before.xor(both));
        let places = before.and(from.sub(one)).count_pair(after.and(both.xor(from).sub(one)));
        store(&mut lookups.orders, at, order.shl(V::splat(6)).add(places));
        store(&mut lookups.cells, at, after.add(V::splat(1 << RESIDUE_SHIFT)));
        store(&mut lookups.cohorts, at, from.log2());
        store(&mut lookups.slots, at, flip.shr(V::splat(FLIP_SLOT_SHIFT)));
        if ONE_INDEX {
            let (low_cells, mask) = (IndexLayout::NARROW.low_cells as u32, (1 << IndexLayout::NARROW.low_cells) - 1);
            let high = after.shl(V::splat(u16::BITS - low_cells)).and(V::splat(mask << u16::BITS));
            store(&mut lookups.offsets, at, after.and(V::splat(mask)).or(high));
        }
    }
}

/// Prefetches the records, and reads the new orders at once: the reorders of one index mostly stay in the cache.
#[inline(always)]
unsafe fn rank_in_one_index<V: Vector>(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
    let (ranks, reorders) = (addresses.ranks[0] as *const u32, addresses.reorders[0] as *const u16);
    let records = addresses.records[0] as *const u32;
    for at in at..at + V::LANES {
        // SAFETY: the halves are those of a set with as many cells as the index ranks. The old order is the index's,
        // and both places in reading order are below `MAX_TILES`.
        unsafe {
            let [low, high] = halves(lookups.offsets.get_unchecked(at));
            let rank = *ranks.add(low) + *ranks.add((1 << IndexLayout::NARROW.low_cells) + high);
            let record = rank * IndexLayout::NARROW.record_words as u32;
            prefetch(records.add(record as usize));
            *lookups.offsets.get_unchecked_mut(at) = record;
            *lookups.orders.get_unchecked_mut(at) = (*reorders.add(read_alone(&lookups.orders, at))).into();
        }
    }
}

#[inline(always)]
unsafe fn locate<V: Vector, const ONE_INDEX: bool>(at: usize, Step { addresses, lookups, .. }: &mut Step<'_>) {
    // SAFETY: the ranks led to places inside the index, which has only orders and cohorts that the table has.
    unsafe {
        let record = V::columns(|lane| match ONE_INDEX {
            true => (addresses.records[0] as *const u32).add(*lookups.offsets.get_unchecked(at + lane) as usize).cast(),
            false => *lookups.addresses.get_unchecked(at + lane) as *const u8,
        });
        if !ONE_INDEX {
            let order = |lane: usize| *(*lookups.order_addresses.get_unchecked(at + lane) as *const u16);
            let orders = V::each_lane(|lane| order(lane).into());
            store(&mut lookups.orders, at, orders);
        }
        let cohort = cohort_of(record, load(&lookups.cohorts, at));
        store(&mut lookups.cohorts, at, cohort);
        let stride = load::<V, _>(&lookups.slots, at).one_of_eight(addresses.strides.as_ptr());
        store(&mut lookups.offsets, at, stride.mul(load(&lookups.orders, at)).add(cohort.shr(V::splat(3))));
    }
}

#[inline(always)]
unsafe fn judge_all<V: Vector>(role: Role, mut step: Step<'_>) {
    let mut kept = 0;
    for at in vectors::<V>(step.list.len) {
        // SAFETY: the caller's promise, and no more children are kept than judged.
        kept += unsafe { judge::<V>(at, role, &mut step, kept) };
    }
    step.list.len = kept;
}

/// Moves the children that are not cut to the places from `len` on, and counts them.
#[inline(always)]
unsafe fn judge<V: Vector>(
    at: usize,
    role: Role,
    Step { list, lookups, changes, .. }: &mut Step<'_>,
    len: usize,
) -> usize {
    // SAFETY: `locate` left addresses inside the table, and `len <= at`.
    unsafe {
        let bytes = V::each_lane(|lane| (*(*lookups.addresses.get_unchecked(at + lane) as *const u8)).into());
        let bit = bytes.shr(load::<V, _>(&lookups.cohorts, at).and(V::splat(7))).shl(V::splat(31));
        let (cells, children): (V, V) = (load(&lookups.cells, at), load(&list.children, at));
        let downhill = bit.xor(cells).and(V::splat(1 << 31));
        let cells = cells.xor(downhill);

        let (downhill, second) = (downhill.bit(31), children.bit(ChildRef::SECOND.ilog2()));
        let (mut slacks, mut waste): (V, V) = (load(&list.slacks, at), load(&list.wastes, at));
        if role == Role::Behind {
            let change = V::pick(second, V::splat(Waste::DOWNHILL[0]), V::splat(Waste::DOWNHILL[1]));
            waste = V::pick(downhill, waste, waste.add(change));
        } else {
            let change = V::pick(second, V::splat(Slacks::UPHILL[0]), V::splat(Slacks::UPHILL[1]));
            slacks = V::pick(downhill, slacks.add(change), slacks);
        }

        let mut cut = cut_by_bound(slacks);
        let mut turned = children.xor(V::splat(ChildRef::TURN));
        if role != Role::OneEnded {
            cut = cut.or(cut_by_allowance(slacks, waste));
            let (straight, crossed) = if role == Role::Ahead { (children, turned) } else { (turned, children) };
            turned = V::pick(waste.bit(Waste::CROSSED_BIT), straight, crossed);
        }
        let (packing, count) = V::packing(cut.bit(31));
        store(&mut list.children, len, turned.pack(packing));
        store(&mut list.slacks, len, slacks.pack(packing));
        if role != Role::OneEnded {
            store(&mut list.wastes, len, waste.pack(packing));
        }
        let places = V::each_lane(|lane| (lane as u32) << u16::BITS).add(V::splat((at as u32) << u16::BITS));
        store(&mut changes.cells, len, cells.pack(packing));
        store(&mut changes.orders, len, load::<V, _>(&lookups.orders, at).pack(packing));
        store(&mut changes.links, len, places.or(load(&lookups.slots, at)).pack(packing));
        count
    }
}
