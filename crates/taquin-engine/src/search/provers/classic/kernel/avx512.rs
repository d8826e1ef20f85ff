//! Sixteen lookups at a time. These vectors are wide enough to hold the binomials and the tables' addresses, so a set's
//! rank is computed and not read.

use std::arch::x86_64::*;

use taquin_core::prefetch;

use super::super::node::CELLS_MASK;
use super::super::tree::Tree;
use super::addresses::{Addresses, SLOTS};
use super::scratch::{Lookups, ROOM};
use super::vector::{Vector, load, operations};
use super::{Batch, Step, Yield, expand_with, lookup};
use crate::tables::zero_aware::{IndexLayout, MAX_TILES};

/// Counting bits in vectors came with the first processors that do not slow down for these instructions.
pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

/// # Safety
///
/// As for [`super::expand`], and [`is_available`] must hold.
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,avx512vpopcntdq,bmi2,popcnt")]
pub(super) unsafe fn expand(tree: &Tree, batch: Batch<'_>) -> Yield {
    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,avx512vpopcntdq,bmi2,popcnt")]
    unsafe fn look_up(step: Step<'_>) {
        // SAFETY: the caller's promise.
        unsafe { lookup::look_up::<__m512i>(step) }
    }
    // SAFETY: the caller's promise.
    unsafe { expand_with::<__m512i>(tree, batch, look_up) }
}

/// What a set's i-th lowest cell adds to its rank, by the leading zeros of that cell's bit. A set that has no more cells
/// has 32 of those, which wraps round to an entry that is 0.
static RANKS: [[u32; 32]; MAX_TILES] = {
    let mut ranks = [[0; 32]; MAX_TILES];
    let mut at = MAX_TILES;
    while at < 31 * MAX_TILES {
        // Pascal's rule, from the cell before.
        let (zeros, place) = (31 - at / MAX_TILES, at % MAX_TILES);
        ranks[place][zeros] = ranks[place][zeros + 1] + if place == 0 { 1 } else { ranks[place - 1][zeros + 1] };
        at += 1;
    }
    ranks
};

impl Vector for __m512i {
    const LANES: usize = 16;
    const READS_RANKS: bool = false;
    type Mask = __mmask16;
    type Packing = __mmask16;

    operations! {
        splat(word: u32) -> Self = _mm512_set1_epi32(word as i32);
        each_lane(word: impl Fn(usize) -> u32) -> Self = {
            let (low, high) = (__m256i::each_lane(&word), __m256i::each_lane(|lane| word(lane + 8)));
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        };
        read(address: *const u32) -> Self = _mm512_loadu_si512(address.cast());
        write(self, address: *mut u32) = _mm512_storeu_si512(address.cast(), self);
        columns(row: impl Fn(usize) -> *const u8) -> [Self; 4] = {
            let (a, b) = (four_rows(&row, 0), four_rows(&row, 1));
            let (c, d) = (four_rows(&row, 2), four_rows(&row, 3));
            let (ab, cd) = (_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d));
            let (first, second) = (_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
            let (ab, cd) = (_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d));
            [first, second, _mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd)]
        };
        one_of_eight(self, words: *const u32) -> Self =
            _mm512_permutexvar_epi32(self, _mm512_castsi256_si512(__m256i::read(words)));
        add(self, other: Self) -> Self = _mm512_add_epi32(self, other);
        sub(self, other: Self) -> Self = _mm512_sub_epi32(self, other);
        mul(self, other: Self) -> Self = _mm512_mullo_epi32(self, other);
        min(self, other: Self) -> Self = _mm512_min_epu32(self, other);
        and(self, other: Self) -> Self = _mm512_and_si512(self, other);
        or(self, other: Self) -> Self = _mm512_or_si512(self, other);
        xor(self, other: Self) -> Self = _mm512_xor_si512(self, other);
        shl(self, bits: Self) -> Self = _mm512_sllv_epi32(self, bits);
        shr(self, bits: Self) -> Self = _mm512_srlv_epi32(self, bits);
        count_pair(self, other: Self) -> Self =
            _mm512_slli_epi32::<3>(_mm512_popcnt_epi32(self)).add(_mm512_popcnt_epi32(other));
        log2(self) -> Self = Self::splat(31).sub(_mm512_lzcnt_epi32(self));
        bit(self, place: u32) -> __mmask16 = _mm512_test_epi32_mask(self, Self::splat(1 << place));
        is_disjoint(self, other: Self) -> __mmask16 = _mm512_testn_epi32_mask(self, other);
        pick(mask: __mmask16, clear: Self, set: Self) -> Self = _mm512_mask_blend_epi32(mask, clear, set);
        packing(dropped: __mmask16) -> (__mmask16, usize) = (_mm512_knot(dropped), dropped.count_zeros() as usize);
        pack(self, packing: __mmask16) -> Self = _mm512_mask_compress_epi32(self, packing, self);

        rank(at: usize, addresses: &Addresses, lookups: &mut Lookups) = {
            let mut cells = load::<Self, _>(&lookups.cells, at).and(Self::splat(CELLS_MASK));
            let mut rank = Self::splat(0);
            for ranks in RANKS.iter().take(addresses.tiles) {
                let rest = cells.and(cells.sub(Self::splat(1)));
                rank = rank.add(one_of_32(_mm512_lzcnt_epi32(cells.xor(rest)), ranks.as_ptr()));
                cells = rest;
            }
            let record_bytes = IndexLayout::NARROW.record_words * size_of::<u32>();
            let (records, slots) = (rank.shl(Self::splat(record_bytes.ilog2())), load(&lookups.slots, at));
            let reorders = load::<Self, _>(&lookups.orders, at).shl(Self::splat(size_of::<u16>().ilog2()));
            // The reorders are small enough to be in the cache.
            add_bases(&addresses.reorders, slots, reorders, &mut lookups.order_addresses, at);
            add_bases(&addresses.records, slots, records, &mut lookups.addresses, at);
            prefetch_each(&lookups.addresses, at);
        };
        address(at: usize, addresses: &Addresses, lookups: &mut Lookups) = {
            add_bases(&addresses.bits, load(&lookups.slots, at), load(&lookups.offsets, at), &mut lookups.addresses, at);
            prefetch_each(&lookups.addresses, at);
        };
    }
}

/// For each lane, one of the 32 words at this address.
#[inline(always)]
unsafe fn one_of_32(places: __m512i, words: *const u32) -> __m512i {
    // SAFETY: the caller has the instructions and the words.
    unsafe { _mm512_permutex2var_epi32(__m512i::read(words), places, __m512i::read(words.add(16))) }
}

/// The 16 bytes at the addresses of this lane and of every fourth after it.
#[inline(always)]
unsafe fn four_rows(row: &impl Fn(usize) -> *const u8, lane: usize) -> __m512i {
    // SAFETY: as for `Vector::columns`.
    unsafe {
        let rows = _mm512_castsi256_si512(_mm256_loadu2_m128i(row(lane + 4).cast(), row(lane).cast()));
        let rows = _mm512_inserti32x4::<2>(rows, _mm_loadu_si128(row(lane + 8).cast()));
        _mm512_inserti32x4::<3>(rows, _mm_loadu_si128(row(lane + 12).cast()))
    }
}

/// Adds each lane's offset to its slot's base, and writes those addresses from this place on.
#[inline(always)]
unsafe fn add_bases(
    bases: &[usize; SLOTS],
    slots: __m512i,
    offsets: __m512i,
    addresses: &mut [usize; ROOM],
    at: usize,
) {
    // SAFETY: the caller has the instructions, the vector is inside the array, and a narrow slot is below 8.
    unsafe {
        let bases = _mm512_loadu_si512(bases.as_ptr().cast());
        let halves = [
            (_mm512_castsi512_si256(slots), _mm512_castsi512_si256(offsets), at),
            (_mm512_extracti64x4_epi64::<1>(slots), _mm512_extracti64x4_epi64::<1>(offsets), at + 8),
        ];
        for (slots, offsets, at) in halves {
            let bases = _mm512_permutexvar_epi64(_mm512_cvtepu32_epi64(slots), bases);
            let sums = _mm512_add_epi64(bases, _mm512_cvtepu32_epi64(offsets));
            _mm512_storeu_si512(addresses.as_mut_ptr().add(at).cast(), sums);
        }
    }
}

#[inline(always)]
unsafe fn prefetch_each(addresses: &[usize; ROOM], at: usize) {
    for lane in 0..__m512i::LANES {
        // SAFETY: the vector is inside the array. Without a volatile read the compiler takes the vector apart in
        // registers, which is slower than reading it back.
        prefetch(unsafe { addresses.as_ptr().add(at + lane).read_volatile() } as *const u8);
    }
}
