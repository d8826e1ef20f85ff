//! The network's arithmetic with AVX2 and with AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Arena, Head, Lanes, Network, Node, PADDING, ROW_SCALE, Row, Scorer, UNITS, Words};

/// Multiplied with a pair of bytes, these two give their scaled difference.
const DIFFERENCE: i16 = i16::from_le_bytes([ROW_SCALE as u8, -ROW_SCALE as u8]);

/// Defines a function that gives the scorer for some vectors, if the processor has them.
macro_rules! scorer {
    ($name:ident, $feature:tt, $vector:ty, $splat:ident, $low:ident, $high:ident, $dot_bytes:ident, $add:ident,
     $max:ident, $multiply:ident, $dot:ident, $add_wide:ident, $total:ident) => {
        pub fn $name() -> Option<Scorer> {
            const COUNT: usize = UNITS * size_of::<i16>() / size_of::<$vector>();

            /// Proof that the processor has the instructions: only `score` makes one.
            #[derive(Clone, Copy)]
            struct Proof;

            #[target_feature(enable = $feature)]
            fn score(network: &Network, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
                network.score_with(Proof, arena, boards, nodes);
            }

            impl Lanes for Proof {
                #[inline(always)]
                fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
                    let [new, old] = [new, old].map(|bytes| bytemuck::cast(*bytes));
                    // SAFETY: `self` proves AVX2.
                    unsafe { !_mm256_movemask_epi8(_mm256_cmpeq_epi8(new, old)) as u32 }
                }

                #[inline(always)]
                fn exchange(self, sums: &mut Words, came: &Row, went: &Row) {
                    let [came, went]: [&[$vector; COUNT]; 2] = [came, went].map(|row| bytemuck::cast_ref(&row.0));
                    let [own, twins]: &mut [[$vector; COUNT]; 2] = bytemuck::cast_mut(&mut sums.0);
                    for at in 0..COUNT {
                        // SAFETY: `self` proves the instructions.
                        unsafe {
                            own[at] = $add(own[at], $dot_bytes($low(came[at], went[at]), $splat(DIFFERENCE)));
                            twins[at] = $add(twins[at], $dot_bytes($high(came[at], went[at]), $splat(DIFFERENCE)));
                        }
                    }
                }

                #[inline(always)]
                fn output(self, sums: &Words, head: &Head) -> i32 {
                    let [sums, biases, outputs]: [&[$vector; 2 * COUNT]; 3] =
                        [sums, &head.biases, &head.outputs].map(|words| bytemuck::cast_ref(&words.0));
                    // SAFETY: `self` proves the instructions.
                    unsafe {
                        let mut total = $splat(0);
                        for at in 0..2 * COUNT {
                            let active = $max($add(sums[at], biases[at]), $splat(0));
                            total = $add_wide(total, $dot($multiply(active, active), outputs[at]));
                        }
                        $total(total)
                    }
                }
            }

            // SAFETY: the scorer is handed out only if the processor has the instructions.
            let scorer: Scorer = |network, arena, boards, nodes| unsafe { score(network, arena, boards, nodes) };
            is_x86_feature_detected!($feature).then_some(scorer)
        }
    };
}

scorer! {
    with_avx2, "avx2", __m256i, _mm256_set1_epi16, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_maddubs_epi16,
    _mm256_add_epi16, _mm256_max_epi16, _mm256_mulhi_epi16, _mm256_madd_epi16, _mm256_add_epi32, sum_of_lanes
}

scorer! {
    with_avx512, "avx512bw", __m512i, _mm512_set1_epi16, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8,
    _mm512_maddubs_epi16, _mm512_add_epi16, _mm512_max_epi16, _mm512_mulhi_epi16, _mm512_madd_epi16, _mm512_add_epi32,
    _mm512_reduce_add_epi32
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum_of_lanes(lanes: __m256i) -> i32 {
    let total = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    let total = _mm_add_epi32(total, _mm_shuffle_epi32::<0b01_00_11_10>(total));
    _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_shuffle_epi32::<0b10_11_00_01>(total)))
}
