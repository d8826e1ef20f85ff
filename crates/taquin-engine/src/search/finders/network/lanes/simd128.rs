//! The network's arithmetic with WebAssembly's vectors.

use std::arch::wasm32::*;

use super::{GROUP, Head, Lanes, PADDING, ROW_SCALE, Row, UNITS, Words};

const COUNT: usize = UNITS / GROUP;

#[derive(Clone, Copy)]
pub struct Simd128;

impl Lanes for Simd128 {
    #[inline(always)]
    fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
        let [new, old]: [[v128; 2]; 2] = bytemuck::cast([*new, *old]);
        let bits = |half: usize| u32::from(u8x16_bitmask(u8x16_ne(new[half], old[half])));
        bits(0) | bits(1) << 16
    }

    #[inline(always)]
    fn exchange(self, sums: &mut Words, came: &Row, went: &Row) {
        let [came, went]: [&[v128; COUNT]; 2] = [came, went].map(|row| bytemuck::cast_ref(&row.0));
        let [own, twins]: &mut [[v128; COUNT]; 2] = bytemuck::cast_mut(&mut sums.0);
        let change = |came: v128, went: v128| i16x8_shl(i16x8_sub(came, went), ROW_SCALE.ilog2());
        for at in 0..COUNT {
            let (came, went) = (came[at], went[at]);
            own[at] = i16x8_add(own[at], change(u16x8_extend_low_u8x16(came), u16x8_extend_low_u8x16(went)));
            twins[at] = i16x8_add(twins[at], change(u16x8_extend_high_u8x16(came), u16x8_extend_high_u8x16(went)));
        }
    }

    #[inline(always)]
    fn output(self, sums: &Words, head: &Head) -> i32 {
        let [sums, biases, outputs]: [&[v128; 2 * COUNT]; 3] =
            [sums, &head.biases, &head.outputs].map(|words| bytemuck::cast_ref(&words.0));
        let mut total = i32x4_splat(0);
        for at in 0..2 * COUNT {
            let active = i16x8_max(i16x8_add(sums[at], biases[at]), i16x8_splat(0));
            let (low, high) = (i32x4_extmul_low_i16x8(active, active), i32x4_extmul_high_i16x8(active, active));
            let squares = i16x8_narrow_i32x4(i32x4_shr(low, 16), i32x4_shr(high, 16));
            total = i32x4_add(total, i32x4_dot_i16x8(squares, outputs[at]));
        }
        let total = i32x4_add(total, i32x4_shuffle::<2, 3, 0, 1>(total, total));
        i32x4_extract_lane::<0>(total).wrapping_add(i32x4_extract_lane::<1>(total))
    }
}
