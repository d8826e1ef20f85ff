//! A lookup for a vector of children at a time. It takes four passes:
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
use super::scratch::{ChildRef, Lookups, ROOM, halves};
use super::{Role, Step, scalar};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS, MAX_TILES};

const _: () = assert!(ChildRef::SECOND == 32 && MAX_NARROW_PATTERNS == 4 && MAX_TILES == 8);

/// The operations on vectors of 32-bit words that a lookup needs.
///
/// # Safety
///
/// Each needs a processor with the implementor's instructions, and those that take addresses need them valid.
pub(super) trait Vector: Copy {
    const LANES: usize;
    /// Whether [`Vector::rank`] reads each lane's rank from its own index, which is wasted work if there is only one.
    const READS_RANKS: bool = true;
    type Mask: Copy;
    /// How to move some lanes to the front.
    type Packing: Copy;

    unsafe fn splat(word: u32) -> Self;
    unsafe fn each_lane(word: impl Fn(usize) -> u32) -> Self;
    unsafe fn read(address: *const u32) -> Self;
    unsafe fn write(self, address: *mut u32);
    /// The four words at each lane's address, as four vectors.
    unsafe fn columns(row: impl Fn(usize) -> *const u8) -> [Self; 4];
    /// For each lane, one of the eight words at this address.
    unsafe fn one_of_eight(self, words: *const u32) -> Self;

    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// Shifts are by less than 32.
    unsafe fn shl(self, bits: Self) -> Self;
    unsafe fn shr(self, bits: Self) -> Self;
    /// Eight times the ones of this word, plus the ones of the other.
    unsafe fn count_pair(self, other: Self) -> Self;
    /// The place of each word's only set bit, which is not the top one.
    unsafe fn log2(self) -> Self;

    /// The lanes in which this bit is set.
    unsafe fn bit(self, place: u32) -> Self::Mask;
    unsafe fn is_disjoint(self, other: Self) -> Self::Mask;
    unsafe fn pick(mask: Self::Mask, clear: Self, set: Self) -> Self;
    /// The packing of the lanes that are not in the mask, and how many they are.
    unsafe fn packing(dropped: Self::Mask) -> (Self::Packing, usize);
    unsafe fn pack(self, packing: Self::Packing) -> Self;

    /// The second pass, for the vector at this place.
    #[inline(always)]
    unsafe fn rank(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
        for lane in 0..Self::LANES {
            // SAFETY: the caller's promise.
            unsafe { scalar::rank(at + lane, addresses, lookups) };
        }
    }

    /// Turns offsets into the lanes' tables into addresses, and prefetches those.
    #[inline(always)]
    unsafe fn address(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
        for at in at..at + Self::LANES {
            // SAFETY: the vector is inside the arrays, and the slots are the pair's.
            unsafe {
                let table = addresses.bits.get_unchecked(*lookups.slots.get_unchecked(at) as usize);
                *lookups.addresses.get_unchecked_mut(at) = table + read_alone(&lookups.offsets, at);
                prefetch(*lookups.addresses.get_unchecked(at) as *const u8);
            }
        }
    }
}

/// Implements operations of [`Vector`] that are one expression each.
macro_rules! operations {
    ($($name:ident $parameters:tt $(-> $result:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        unsafe fn $name $parameters $(-> $result)? {
            // SAFETY: the trait's callers promise the instructions and the addresses.
            unsafe { $body }
        }
    )*};
}
pub(super) use operations;

/// Words of an array from this place on, which must be inside it.
#[inline(always)]
pub(super) unsafe fn load<V: Vector, T: bytemuck::Pod>(array: &[T; ROOM], at: usize) -> V {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    // SAFETY: the caller's promise.
    unsafe { V::read(array.as_ptr().add(at).cast()) }
}

#[inline(always)]
pub(super) unsafe fn store<V: Vector, T: bytemuck::Pod>(array: &mut [T; ROOM], at: usize, vector: V) {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    // SAFETY: as for `load`; any bits are a valid element.
    unsafe { vector.write(array.as_mut_ptr().add(at).cast()) }
}

/// One word of an array. Left to itself, the compiler reads a vector and takes it apart, which is slower.
#[inline(always)]
pub(super) unsafe fn read_alone(array: &[u32; ROOM], at: usize) -> usize {
    // SAFETY: the caller's place is inside the array.
    unsafe { array.as_ptr().add(at).read_volatile() as usize }
}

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

/// The places where the vectors of a list begin.
#[inline(always)]
pub(super) fn vectors<V: Vector>(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(V::LANES)).map(|vector| vector * V::LANES)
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

/// As [`IndexLayout::cohort`], for the narrow layout.
#[inline(always)]
pub(super) unsafe fn cohort_of<V: Vector>([a, b, c, d]: [V; 4], blank: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe {
        let word = V::pick(blank.bit(4), V::pick(blank.bit(3), a, b), V::pick(blank.bit(3), c, d));
        let region = word.shr(blank.shl(V::splat(2)).and(V::splat(31))).and(V::splat(15));
        d.shr(V::splat(IndexLayout::COHORT_SHIFT)).add(region)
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

/// The top bit is set where a slack is below zero.
#[inline(always)]
pub(super) unsafe fn cut_by_bound<V: Vector>(slacks: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { slacks.shl(V::splat(24)).or(slacks.shl(V::splat(16))) }
}

/// The top bit is set where the allowance is overdrawn while it holds.
#[inline(always)]
pub(super) unsafe fn cut_by_allowance<V: Vector>(slacks: V, waste: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { lower_byte(slacks).add(V::splat(Waste::BIAS)).sub(lower_byte(waste)).and(waste.xor(V::splat(u32::MAX))) }
}

/// The lower of each word's two low bytes.
#[inline(always)]
pub(super) unsafe fn lower_byte<V: Vector>(words: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { words.and(V::splat(0xff)).min(words.shr(V::splat(8)).and(V::splat(0xff))) }
}

/// For each set of lanes to drop, the numbers of the others, each `WIDTH` times over: as bytes, if it is 4.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) const fn packings<const SETS: usize, const LEN: usize, const WIDTH: usize>() -> [[u8; LEN]; SETS] {
    let mut packings = [[0; LEN]; SETS];
    let mut at = 0;
    while at < SETS * LEN {
        let (dropped, part) = (at / LEN, at % LEN);
        let earlier = (!dropped & ((1 << (part / WIDTH)) - 1)).count_ones() as usize;
        packings[dropped][earlier * WIDTH + part % WIDTH] = part as u8;
        at += 1;
    }
    packings
}
