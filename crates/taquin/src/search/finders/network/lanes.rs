//! The network's arithmetic, in a portable form and with AVX2. Both give the same results.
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
    network.score_with(Portable, arena, boards, nodes);
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
        (0..PADDING).fold(0, |bits, at| bits | u32::from(new[at] != old[at]) << at)
    }

    #[inline(always)]
    fn exchange<const N: usize>(self, sum: &mut [Vector; N], came: &[Vector; N], went: &[Vector; N]) {
        for at in 0..N {
            for lane in 0..LANES {
                sum[at].0[lane] = sum[at].0[lane].wrapping_add(came[at].0[lane]).wrapping_sub(went[at].0[lane]);
            }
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
        let mut sum = *sum;
        self.exchange(&mut sum, came, went);
        let mut totals = [0_i32; LANES];
        for at in 0..N {
            for (lane, total) in totals.iter_mut().enumerate() {
                let active = i32::from(sum[at].0[lane].max(0));
                let square = ((active * active) >> 16) as i16;
                *total = total.wrapping_add(i32::from(square) * i32::from(by[at].0[lane]));
            }
        }
        totals.into_iter().fold(0, i32::wrapping_add)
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
