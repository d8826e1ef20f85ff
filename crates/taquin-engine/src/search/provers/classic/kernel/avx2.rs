//! Eight lookups at a time.

use std::arch::x86_64::*;

use super::super::tree::Tree;
use super::vector::{Vector, operations, packings};
use super::{Batch, Step, Yield, expand_with, lookup};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
}

/// # Safety
///
/// As for [`super::expand`], and [`is_available`] must hold.
#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) unsafe fn expand(tree: &Tree, batch: Batch<'_>) -> Yield {
    #[inline(never)]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    unsafe fn look_up(step: Step<'_>) {
        // SAFETY: the caller's promise.
        unsafe { lookup::look_up::<__m256i>(step) }
    }
    // SAFETY: the caller's promise.
    unsafe { expand_with::<__m256i>(tree, batch, look_up) }
}

static PACKINGS: [[u8; 8]; 256] = packings::<256, 8, 1>();

impl Vector for __m256i {
    const LANES: usize = 8;
    /// Only the top bit of each lane counts.
    type Mask = __m256;
    type Packing = __m256i;

    operations! {
        splat(word: u32) -> Self = _mm256_set1_epi32(word as i32);
        each_lane(word: impl Fn(usize) -> u32) -> Self = {
            let (a, b, c, d) = (word(0) as i32, word(1) as i32, word(2) as i32, word(3) as i32);
            _mm256_setr_epi32(a, b, c, d, word(4) as i32, word(5) as i32, word(6) as i32, word(7) as i32)
        };
        read(address: *const u32) -> Self = _mm256_loadu_si256(address.cast());
        write(self, address: *mut u32) = _mm256_storeu_si256(address.cast(), self);
        columns(row: impl Fn(usize) -> *const u8) -> [Self; 4] = {
            let a = _mm256_loadu2_m128i(row(4).cast(), row(0).cast());
            let b = _mm256_loadu2_m128i(row(5).cast(), row(1).cast());
            let c = _mm256_loadu2_m128i(row(6).cast(), row(2).cast());
            let d = _mm256_loadu2_m128i(row(7).cast(), row(3).cast());
            let (ab, cd) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (first, second) = (_mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd));
            let (ab, cd) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            [first, second, _mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd)]
        };
        one_of_eight(self, words: *const u32) -> Self = _mm256_permutevar8x32_epi32(Self::read(words), self);
        add(self, other: Self) -> Self = _mm256_add_epi32(self, other);
        sub(self, other: Self) -> Self = _mm256_sub_epi32(self, other);
        mul(self, other: Self) -> Self = _mm256_mullo_epi32(self, other);
        min(self, other: Self) -> Self = _mm256_min_epu32(self, other);
        and(self, other: Self) -> Self = _mm256_and_si256(self, other);
        or(self, other: Self) -> Self = _mm256_or_si256(self, other);
        xor(self, other: Self) -> Self = _mm256_xor_si256(self, other);
        shl(self, bits: Self) -> Self = _mm256_sllv_epi32(self, bits);
        shr(self, bits: Self) -> Self = _mm256_srlv_epi32(self, bits);
        count_pair(self, other: Self) -> Self = {
            let bytes = _mm256_slli_epi32::<3>(ones_in_bytes(self)).add(ones_in_bytes(other));
            _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1))
        };
        // This is the exponent of the word as a float.
        log2(self) -> Self = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(self))).sub(Self::splat(127));
        bit(self, place: u32) -> __m256 = _mm256_castsi256_ps(self.shl(Self::splat(31 - place)));
        is_disjoint(self, other: Self) -> __m256 =
            _mm256_castsi256_ps(_mm256_cmpeq_epi32(self.and(other), Self::splat(0)));
        pick(mask: __m256, clear: Self, set: Self) -> Self =
            _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(clear), _mm256_castsi256_ps(set), mask));
        packing(dropped: __m256) -> (Self, usize) = {
            let dropped = _mm256_movemask_ps(dropped) as u8;
            let lanes = _mm_cvtsi64_si128(i64::from_le_bytes(PACKINGS[usize::from(dropped)]));
            (_mm256_cvtepu8_epi32(lanes), dropped.count_zeros() as usize)
        };
        pack(self, packing: Self) -> Self = _mm256_permutevar8x32_epi32(self, packing);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn ones_in_bytes(words: __m256i) -> __m256i {
    let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let nibbles = |words: __m256i| _mm256_shuffle_epi8(ones, _mm256_and_si256(words, _mm256_set1_epi8(15)));
    _mm256_add_epi32(nibbles(words), nibbles(_mm256_srli_epi32::<4>(words)))
}
