//! One lookup for each open child. Each pass prefetches what the next one reads.

use bytemuck::Zeroable;
use taquin_core::prefetch;

use super::super::super::node::{RESIDUE_SHIFT, Slacks, Waste};
use super::super::scratch::{MAX_LANES, ROOM, halves};
use super::super::vector::{Vector, cohort_of, load, read_alone, store, vectors};
use super::child::Child;
use super::moves::{Field, Moves};
use super::node::{FIELD_BITS, FIELDS, Node};
use super::{Scratch, sort};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS};

const LOW_CELLS: usize = IndexLayout::NARROW.low_cells;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lookups {
    fields: [Field; ROOM],
    /// The pattern's word before the move.
    pub words: [u32; ROOM],
    /// The cell that the blank moves to, and then the cohort.
    cohorts: [u32; ROOM],
    /// The two halves of the pattern's cells, and then their record's offset.
    records: [u32; ROOM],
    /// The word's code, then its row's offset in the table, and last its byte's.
    offsets: [u32; ROOM],
    addresses: [usize; ROOM],
}

/// # Safety
///
/// The open list must hold children of these parents, each with a partition that is unknown.
#[inline(always)]
pub(super) unsafe fn look_up<V: Vector>(moves: &Moves, parents: &[Node], scratch: &mut Scratch) {
    let Scratch { open, settled, lookups, .. } = scratch;
    let len = open.begin_pass::<V>();
    // SAFETY: the vectors are inside the arrays. A consistent parent's words have as many distinct cells as the index
    // ranks, and so have its children's. The index has only orders and cohorts that the tables have.
    unsafe {
        for at in vectors::<V>(len) {
            for at in at..at + V::LANES {
                let child = *open.children.get_unchecked(at);
                let (field, parent) = (moves.next_field(child), parents.get_unchecked(child.parent()));
                *lookups.fields.get_unchecked_mut(at) = field;
                *lookups.words.get_unchecked_mut(at) = *parent.words.get_unchecked(field.slot());
            }
        }
        // The compiler makes vector code of this loop, and whole vectors spare it a slow end.
        for at in 0..len.next_multiple_of(MAX_LANES).min(ROOM) {
            let (word, blank) = lookups.fields[at].moved(lookups.words[at]);
            (lookups.records[at], lookups.offsets[at]) = cells_and_code(word);
            lookups.cohorts[at] = blank;
        }
        let (ranks, records) = (moves.ranks as *const u32, moves.records as *const u32);
        for at in vectors::<V>(len) {
            for at in at..at + V::LANES {
                let [low, high] = halves(lookups.records.get_unchecked(at));
                let rank = *ranks.add(low) + *ranks.add((1 << LOW_CELLS) + high);
                let record = rank * IndexLayout::NARROW.record_words as u32;
                prefetch(records.add(record as usize));
                *lookups.records.get_unchecked_mut(at) = record;
                *lookups.offsets.get_unchecked_mut(at) = *moves.rows.get_unchecked(read_alone(&lookups.offsets, at));
            }
        }
        for at in vectors::<V>(len) {
            let record = V::columns(|lane| records.add(*lookups.records.get_unchecked(at + lane) as usize).cast());
            let cohort = cohort_of(record, load(&lookups.cohorts, at));
            let offset = load::<V, _>(&lookups.offsets, at).add(cohort.shr(V::splat(3)));
            store(&mut lookups.cohorts, at, cohort);
            store(&mut lookups.offsets, at, offset);
        }
        for at in vectors::<V>(len) {
            for at in at..at + V::LANES {
                let table = moves.bits.get_unchecked(lookups.fields.get_unchecked(at).slot());
                *lookups.addresses.get_unchecked_mut(at) = table + read_alone(&lookups.offsets, at);
                prefetch(*lookups.addresses.get_unchecked(at) as *const u8);
            }
        }
        for at in vectors::<V>(len) {
            let fields = [load(&open.children, at), load(&open.slacks, at), load(&open.wastes, at)];
            sort::<V>(judge(fields, lookups, at), open, settled);
        }
    }
}

/// A word's cells, with those that each of the two rank tables takes in a half of their own, and its code.
#[inline(always)]
fn cells_and_code(word: u32) -> (u32, u32) {
    let field = |place: usize| word >> (place * FIELD_BITS) & ((1 << FIELD_BITS) - 1);
    let (mut cells, mut code) = (0u32, 0);
    for place in (0..FIELDS).rev() {
        cells |= 1 << field(place);
        code *= place as u32 + 1;
        for earlier in 0..place {
            code += u32::from(field(earlier) as i32 > field(place) as i32);
        }
    }
    (cells >> 1 & ((1 << LOW_CELLS) - 1) | cells >> (1 + LOW_CELLS) << u16::BITS, code)
}

/// Reads whether each move is wasted in the partition that was looked up, and counts that.
#[inline(always)]
unsafe fn judge<V: Vector>([children, slacks, waste]: [V; 3], lookups: &Lookups, at: usize) -> [V; 3] {
    const TO_SLACKS: [u32; 8] = [Slacks::UPHILL[0], Slacks::UPHILL[1], 0, 0, 0, 0, 0, 0];
    const TO_WASTE: [u32; 8] = [0, 0, Waste::DOWNHILL[0], Waste::DOWNHILL[1], 0, 0, 0, 0];
    // SAFETY: the passes before left addresses inside the tables.
    unsafe {
        let bytes = V::each_lane(|lane| (*(*lookups.addresses.get_unchecked(at + lane) as *const u8)).into());
        let bit = bytes.shr(load::<V, _>(&lookups.cohorts, at).and(V::splat(7))).shl(V::splat(31));
        let partition = load::<V, _>(&lookups.fields, at).shr(V::splat(MAX_NARROW_PATTERNS.ilog2())).and(V::splat(3));
        // The move is downhill if the table's bit is not that of the raised residue, and behind that is the waste.
        let downhill = bit.xor(load::<V, _>(&lookups.words, at).add(V::splat(1 << RESIDUE_SHIFT)));
        let is_spared = downhill.xor(partition.shl(V::splat(30))).bit(31);
        let known = children.xor(V::splat(1 << Child::UNKNOWN_SHIFT).shl(partition));
        [
            V::pick(is_spared, known.or(V::splat(1 << Child::WASTED_SHIFT).shl(partition)), known),
            V::pick(is_spared, slacks.add(partition.one_of_eight(TO_SLACKS.as_ptr())), slacks),
            V::pick(is_spared, waste.add(partition.one_of_eight(TO_WASTE.as_ptr())), waste),
        ]
    }
}
