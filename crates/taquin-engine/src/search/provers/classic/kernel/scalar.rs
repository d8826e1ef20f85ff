//! The passes of a lookup that take one child at a time: all but the last for wide nodes, and the ranking where a narrow
//! node's patterns differ in size.

use taquin_core::prefetch;
use taquin_model::grid::CellSet;

use super::super::node::{CELLS_MASK, HIGH_CELLS_SHIFT, Line, RESIDUE_SHIFT};
use super::Step;
use super::addresses::Addresses;
use super::scratch::{Lookups, ROOM};
use crate::tables::zero_aware::{IndexLayout, MAX_PATTERNS, MAX_TILES};

/// The first three passes for wide nodes, whose patterns no vector holds side by side.
///
/// # Safety
///
/// As for [`super::lookup::look_up`].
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
            locate(at, index, step);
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
unsafe fn locate(at: usize, index: IndexLayout, step: &mut Step<'_>) {
    let Step { addresses, lookups, .. } = step;
    // SAFETY: `fetch` gave addresses inside the index, which has only orders and cohorts that the table has.
    unsafe {
        let (slot, record) = (lookups.slots[at] as usize, lookups.addresses[at] as *const u32);
        let order = u32::from(*(lookups.order_addresses[at] as *const u16));
        let cohort = index.cohort(|word| *record.add(word), lookups.cohorts[at] as usize);
        let byte =
            addresses.bits.get_unchecked(slot) + (order * addresses.strides.get_unchecked(slot) + cohort / 8) as usize;
        prefetch(byte as *const u8);
        lookups.orders[at] |= order;
        (lookups.addresses[at], lookups.cohorts[at]) = (byte, cohort);
    }
}
