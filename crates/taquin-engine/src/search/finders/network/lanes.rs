//! The network's arithmetic, in a portable form, with AVX2 and with WebAssembly's vectors. All give the same results.
#![allow(unsafe_code)]

use super::{Arena, Network, Node, PADDING};

pub const LANES: usize = 16;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Vector([i16; LANES]);

impl Vector {
    pub fn pack(weights: &[i16]) -> Vec<Vector> {
        weights.as_chunks().0.iter().copied().map(Vector).collect()
    }
}

pub trait Lanes: Copy {
    /// A bit for each byte that differs.
    fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32;

    /// Adds one row to the sum and takes another away.
    fn exchange<const N: usize>(self, sum: &mut [Vector; N], came: &[Vector; N], went: &[Vector; N]);

    /// The weighted squares of the positive lanes that such an exchange would leave.
    fn output<const N: usize>(self, sum: &[Vector; N], came: &[Vector; N], went: &[Vector; N], by: &[Vector; N])
    -> i32;
}

/// Scores with the best instructions that this processor has.
pub fn score(network: &Network, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::score(network, arena, boards, nodes) };
    }
    #[cfg(target_feature = "simd128")]
    network.score_with(simd128::Simd128, arena, boards, nodes);
    #[cfg(not(target_feature = "simd128"))]
    network.score_with(Portable, arena, boards, nodes);
}

#[derive(Clone, Copy)]
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
pub struct Portable;

/// A row as one slice: the compiler vectorises a single long loop, but not nested short ones.
#[inline(always)]
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
fn flat<const N: usize>(row: &[Vector; N]) -> &[i16] {
    // SAFETY: a `Vector` is `LANES` lanes without padding.
    unsafe { std::slice::from_raw_parts(row.as_ptr().cast(), N * LANES) }
}

impl Lanes for Portable {
    #[inline(always)]
    fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
        (0..PADDING).fold(0, |bits, at| bits | u32::from(new[at] != old[at]) << at)
    }

    #[inline(always)]
    fn exchange<const N: usize>(self, sum: &mut [Vector; N], came: &[Vector; N], went: &[Vector; N]) {
        let changes = flat(came).iter().zip(flat(went));
        // SAFETY: as in `flat`, and any `i16` is a valid lane.
        let sum = unsafe { std::slice::from_raw_parts_mut(sum.as_mut_ptr().cast::<i16>(), N * LANES) };
        sum.iter_mut().zip(changes).for_each(|(sum, (&came, &went))| *sum = sum.wrapping_add(came).wrapping_sub(went));
    }

    #[inline(always)]
    fn output<const N: usize>(
        self,
        sum: &[Vector; N],
        came: &[Vector; N],
        went: &[Vector; N],
        by: &[Vector; N],
    ) -> i32 {
        let (sum, came, went, by) = (flat(sum), flat(came), flat(went), flat(by));
        (0..N * LANES).fold(0, |total: i32, lane| {
            let active = i32::from(sum[lane].wrapping_add(came[lane]).wrapping_sub(went[lane]).max(0));
            total.wrapping_add(i32::from(((active * active) >> 16) as i16) * i32::from(by[lane]))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Arena, Lanes, Network, Node, PADDING, Vector};

    /// Proof that the processor has AVX2: only [`score`] makes one.
    #[derive(Clone, Copy)]
    struct Avx2;

    #[target_feature(enable = "avx2")]
    pub fn score(network: &Network, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        network.score_with(Avx2, arena, boards, nodes);
    }

    #[inline(always)]
    fn load(vector: &Vector) -> __m256i {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute::<Vector, __m256i>(*vector) }
    }

    impl Lanes for Avx2 {
        #[inline(always)]
        fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
            // SAFETY: `self` proves AVX2, and each load reads exactly its array.
            unsafe {
                let (new, old) = (_mm256_loadu_si256(new.as_ptr().cast()), _mm256_loadu_si256(old.as_ptr().cast()));
                !_mm256_movemask_epi8(_mm256_cmpeq_epi8(new, old)) as u32
            }
        }

        #[inline(always)]
        fn exchange<const N: usize>(self, sum: &mut [Vector; N], came: &[Vector; N], went: &[Vector; N]) {
            for at in 0..N {
                // SAFETY: `self` proves AVX2, and both types are 32 plain bytes.
                sum[at] = unsafe {
                    let change = _mm256_sub_epi16(load(&came[at]), load(&went[at]));
                    transmute::<__m256i, Vector>(_mm256_add_epi16(load(&sum[at]), change))
                };
            }
        }

        #[inline(always)]
        fn output<const N: usize>(
            self,
            sum: &[Vector; N],
            came: &[Vector; N],
            went: &[Vector; N],
            by: &[Vector; N],
        ) -> i32 {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let mut total = _mm256_setzero_si256();
                for at in 0..N {
                    let after = _mm256_sub_epi16(_mm256_add_epi16(load(&sum[at]), load(&came[at])), load(&went[at]));
                    let active = _mm256_max_epi16(after, _mm256_setzero_si256());
                    total =
                        _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mulhi_epi16(active, active), load(&by[at])));
                }
                let total = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total));
                let total = _mm_add_epi32(total, _mm_shuffle_epi32::<0b01_00_11_10>(total));
                _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_shuffle_epi32::<0b10_11_00_01>(total)))
            }
        }
    }
}

#[cfg(target_feature = "simd128")]
mod simd128 {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{Lanes, PADDING, Vector};

    #[derive(Clone, Copy)]
    pub struct Simd128;

    #[inline(always)]
    fn exchanged(sum: &Vector, came: &Vector, went: &Vector) -> [v128; 2] {
        let (sum, came, went) = (halves(sum), halves(came), halves(went));
        [i16x8_sub(i16x8_add(sum[0], came[0]), went[0]), i16x8_sub(i16x8_add(sum[1], came[1]), went[1])]
    }

    #[inline(always)]
    fn halves(vector: &Vector) -> [v128; 2] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute::<Vector, [v128; 2]>(*vector) }
    }

    #[inline(always)]
    fn weighted_squares(lanes: v128, by: v128) -> v128 {
        let active = i16x8_max(lanes, i16x8_splat(0));
        let (low, high) = (i32x4_extmul_low_i16x8(active, active), i32x4_extmul_high_i16x8(active, active));
        i32x4_dot_i16x8(i16x8_narrow_i32x4(i32x4_shr(low, 16), i32x4_shr(high, 16)), by)
    }

    impl Lanes for Simd128 {
        #[inline(always)]
        fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
            // SAFETY: both types are 64 plain bytes.
            let [new, old] = unsafe { transmute::<[[u8; PADDING]; 2], [[v128; 2]; 2]>([*new, *old]) };
            let bits = |half: usize| u32::from(u8x16_bitmask(u8x16_ne(new[half], old[half])));
            bits(0) | bits(1) << 16
        }

        #[inline(always)]
        fn exchange<const N: usize>(self, sum: &mut [Vector; N], came: &[Vector; N], went: &[Vector; N]) {
            for at in 0..N {
                // SAFETY: both types are 32 plain bytes.
                sum[at] = unsafe { transmute::<[v128; 2], Vector>(exchanged(&sum[at], &came[at], &went[at])) };
            }
        }

        #[inline(always)]
        fn output<const N: usize>(
            self,
            sum: &[Vector; N],
            came: &[Vector; N],
            went: &[Vector; N],
            by: &[Vector; N],
        ) -> i32 {
            let mut total = i32x4_splat(0);
            for at in 0..N {
                let (after, by) = (exchanged(&sum[at], &came[at], &went[at]), halves(&by[at]));
                total =
                    i32x4_add(total, i32x4_add(weighted_squares(after[0], by[0]), weighted_squares(after[1], by[1])));
            }
            let total = i32x4_add(total, i32x4_shuffle::<2, 3, 0, 1>(total, total));
            i32x4_extract_lane::<0>(total).wrapping_add(i32x4_extract_lane::<1>(total))
        }
    }
}
