//! A lookup for one child at a time, on any processor. It takes four passes:
//!
//! 1. *Slide* the tile in the pattern that owns it.
//! 2. *Rank* the pattern's new cells, which leads to their record of regions, and find its new order.
//! 3. *Locate* the entry's bit in the table.
//! 4. *Judge* the child by that bit.

use taquin_core::prefetch;
use taquin_model::grid::CellSet;

use super::super::node::{CELLS_MASK, HIGH_CELLS_SHIFT, Line, PartitionState, RESIDUE_SHIFT, Slacks, Waste};
use super::addresses::{Addresses, FLIP_CELLS, FLIP_SLOT_SHIFT};
use super::scratch::{Lookups, ROOM};
use super::{Role, Step};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS, MAX_PATTERNS, MAX_TILES};

/// # Safety
///
/// The children must be those of the parents, which must be consistent with the tree that the addresses are from.
pub(super) unsafe fn look_up(mut step: Step<'_>) {
    let count = step.list.len.min(ROOM);
    // SAFETY: the caller's promise, and each pass leaves what the next one needs.
    unsafe {
        if step.owners.is_some() {
            find_wide_entries(&mut step);
        } else {
            (0..count).for_each(|at| slide(at, &mut step));
            (0..count).for_each(|at| rank(at, step.addresses, step.lookups));
            (0..count).for_each(|at| locate::<false>(at, IndexLayout::NARROW, &mut step));
        }
        match step.role {
            Role::OneEnded => judge(Role::OneEnded, step),
            Role::Ahead => judge(Role::Ahead, step),
            Role::Behind => judge(Role::Behind, step),
        }
    }
}

/// The first three passes for wide nodes, whose patterns no vector holds side by side.
///
/// # Safety
///
/// As for [`look_up`].
#[inline(always)]
pub(super) unsafe fn find_wide_entries(step: &mut Step<'_>) {
    let (Some(owners), index, count) = (step.owners, step.addresses.index, step.list.len.min(ROOM)) else { return };
    // SAFETY: a consistent node has a tile of the grid on the cell that the slide leaves, its owner is a pattern of the
    // partition, and that pattern's words are at its offsets.
    unsafe {
        for at in 0..count {
            let (child, Step { addresses, parents, lookups, .. }) = (step.list.children[at], &mut *step);
            let [from, to, from_byte, _] = addresses.slide(child.slide_offset()).map(|word| word as usize);
            let parent = parents.add(child.parent() * size_of::<Line>());
            let tile = usize::from(*parent.add(from_byte));
            let slot = child.partition() * MAX_PATTERNS + usize::from(*owners[child.partition()].get_unchecked(tile));
            let [first, second] = *parent.add(addresses.in_node.get_unchecked(slot)[0].into()).cast::<[u32; 2]>();
            let image = addresses.images.get_unchecked(slot);
            let [from, to] = [from, to].map(|cell| u32::from(*image.get_unchecked(cell)));
            let before = CellSet::from(first & CELLS_MASK) | CellSet::from(second >> HIGH_CELLS_SHIFT) << RESIDUE_SHIFT;
            let (after, reorder) = moved(before, second as u16, 1u64.wrapping_shl(from), 1u64.wrapping_shl(to));
            lookups.slots[at] = slot as u32;
            lookups.cells[at] = (first ^ (before ^ after) as u32 & CELLS_MASK).wrapping_add(1 << RESIDUE_SHIFT);
            lookups.orders[at] = ((after >> RESIDUE_SHIFT) as u32) << HIGH_CELLS_SHIFT;
            lookups.cohorts[at] = from;
            (lookups.addresses[at], lookups.order_addresses[at]) = fetch(addresses, slot, index, after, reorder);
        }
        for at in 0..count {
            locate::<true>(at, index, step);
        }
    }
}

/// A pattern's cells after a slide, and where its new order is among the reorders.
#[inline(always)]
fn moved(before: CellSet, order: u16, from: CellSet, to: CellSet) -> (CellSet, u32) {
    let (after, places) = (before ^ from ^ to, MAX_TILES as u32);
    let place = |set: CellSet, cell: CellSet| (set & cell.wrapping_sub(1)).count_ones();
    (after, (u32::from(order) * places + place(before, from)) * places + place(after, to))
}

/// Moves the child's tile in the pattern that owns it, and raises that pattern's residue.
#[inline(always)]
unsafe fn slide(at: usize, step: &mut Step<'_>) {
    let (child, lookups) = (step.list.children[at], &mut *step.lookups);
    // SAFETY: a child holds the offsets of a parent's partition and of a slide.
    let (state, flips) = unsafe {
        (
            &*step.parents.add(child.partition_offset()).cast::<PartitionState>(),
            step.addresses.slide(child.slide_offset()),
        )
    };
    let owns = |place: usize| usize::from(state.cells[place] & flips[place] != 0);
    let place = (owns(1) + 2 * owns(2) + 3 * owns(3)) % MAX_NARROW_PATTERNS;
    let (before, flip) = (state.cells[place], flips[place]);
    let (from, to) = (flip & before, flip & FLIP_CELLS & !before);
    let (after, reorder) = moved(before.into(), state.orders[place], from.into(), to.into());
    lookups.orders[at] = reorder;
    lookups.cells[at] = (after as u32).wrapping_add(1 << RESIDUE_SHIFT);
    lookups.cohorts[at] = from.trailing_zeros();
    lookups.slots[at] = flip >> FLIP_SLOT_SHIFT;
}

/// The second pass for a narrow node.
///
/// # Safety
///
/// The lookup at this place must be a consistent node's pattern after a slide.
#[inline(always)]
pub(super) unsafe fn rank(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
    // SAFETY: the caller's promise.
    unsafe {
        let (slot, cells) = (*lookups.slots.get_unchecked(at) as usize, lookups.cells.get_unchecked(at) & CELLS_MASK);
        let found = fetch(addresses, slot, IndexLayout::NARROW, cells.into(), *lookups.orders.get_unchecked(at));
        (*lookups.addresses.get_unchecked_mut(at), *lookups.order_addresses.get_unchecked_mut(at)) = found;
    }
}

/// Finds and prefetches the record of a pattern's new cells, and its new order.
#[inline(always)]
unsafe fn fetch(
    addresses: &Addresses,
    slot: usize,
    index: IndexLayout,
    cells: CellSet,
    reorder: u32,
) -> (usize, usize) {
    // SAFETY: the new set has as many of the grid's cells as the old one, so the index ranks it. The old order is the
    // index's, and both places in reading order are below `MAX_TILES`.
    unsafe {
        let (ranks, low_sets) = (*addresses.ranks.get_unchecked(slot) as *const u32, 1 << index.low_cells);
        let rank =
            *ranks.add(cells as usize & (low_sets - 1)) + *ranks.add(low_sets + (cells >> index.low_cells) as usize);
        let record = (*addresses.records.get_unchecked(slot) as *const u32).add(rank as usize * index.record_words);
        let order = (*addresses.reorders.get_unchecked(slot) as *const u16).add(reorder as usize);
        prefetch(record);
        prefetch(order);
        (record.expose_provenance(), order.expose_provenance())
    }
}

/// Finds the child's entry, and prefetches its bit.
#[inline(always)]
unsafe fn locate<const WIDE: bool>(at: usize, index: IndexLayout, step: &mut Step<'_>) {
    let Step { addresses, lookups, .. } = step;
    // SAFETY: `fetch` gave addresses inside the index, which has only orders and cohorts that the table has.
    unsafe {
        let (slot, record) = (lookups.slots[at] as usize, lookups.addresses[at] as *const u32);
        let order = u32::from(*(lookups.order_addresses[at] as *const u16));
        let cohort = index.cohort(|word| *record.add(word), lookups.cohorts[at] as usize);
        let byte =
            addresses.bits.get_unchecked(slot) + (order * addresses.strides.get_unchecked(slot) + cohort / 8) as usize;
        prefetch(byte as *const u8);
        lookups.orders[at] = if WIDE { lookups.orders[at] | order } else { order };
        (lookups.addresses[at], lookups.cohorts[at]) = (byte, cohort);
    }
}

/// Reads whether each move was uphill, and keeps the children that this does not cut.
#[inline(always)]
unsafe fn judge(role: Role, Step { list, lookups, changes, .. }: Step<'_>) {
    let mut len = 0;
    for at in 0..list.len.min(ROOM) {
        // SAFETY: `locate` left an address inside the table.
        let bit = u32::from(unsafe { *(lookups.addresses[at] as *const u8) }) >> (lookups.cohorts[at] % 8);
        // If the table's bit is not the raised residue's, the distance went down instead, which is 2 away.
        let downhill = (bit ^ lookups.cells[at] >> 31) & 1;
        let (child, mut slacks, mut waste) = (list.children[at], list.slacks[at], list.wastes[at]);
        match role {
            Role::Behind => waste = waste.plus(Waste::DOWNHILL[child.partition()] * downhill),
            _ => slacks = slacks.plus(Slacks::UPHILL[child.partition()] * (1 - downhill)),
        }
        // SAFETY: `len` grows by at most one for each child.
        unsafe { std::hint::assert_unchecked(len <= at) };
        let turns = role == Role::OneEnded || waste.is_crossed() == (role == Role::Ahead);
        (list.children[len], list.slacks[len]) = (child.turned_if(turns), slacks);
        if role != Role::OneEnded {
            list.wastes[len] = waste;
        }
        (changes.cells[len], changes.orders[len]) = (lookups.cells[at] ^ downhill << 31, lookups.orders[at]);
        changes.links[len] = lookups.slots[at] | (at as u32) << u16::BITS;
        len += usize::from(slacks.is_within_bound() & (role == Role::OneEnded || waste.is_within_allowance(slacks)));
    }
    list.len = len;
}
