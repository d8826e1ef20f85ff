//! Four lookups at a time, on 64-bit Arm.

use std::arch::aarch64::*;

use super::super::tree::Tree;
use super::vector::{Vector, operations, packings};
use super::{Batch, Step, Yield, expand_with, lookup};

/// # Safety
///
/// As for [`super::expand`], and the processor must have NEON.
#[target_feature(enable = "neon")]
pub(super) unsafe fn expand(tree: &Tree, batch: Batch<'_>) -> Yield {
    #[inline(never)]
    #[target_feature(enable = "neon")]
    unsafe fn look_up(step: Step<'_>) {
        // SAFETY: the caller's promise.
        unsafe { lookup::look_up::<uint32x4_t>(step) }
    }
    // SAFETY: the caller's promise.
    unsafe { expand_with::<uint32x4_t>(tree, batch, look_up) }
}

static PACKINGS: [[u8; 16]; 16] = packings::<16, 16, 4>();

impl Vector for uint32x4_t {
    const LANES: usize = 4;
    type Mask = uint32x4_t;
    type Packing = uint8x16_t;

    operations! {
        splat(word: u32) -> Self = vdupq_n_u32(word);
        each_lane(word: impl Fn(usize) -> u32) -> Self = Self::read([word(0), word(1), word(2), word(3)].as_ptr());
        read(address: *const u32) -> Self = vld1q_u32(address);
        write(self, address: *mut u32) = vst1q_u32(address, self);
        columns(row: impl Fn(usize) -> *const u8) -> [Self; 4] = {
            let (a, b) = (Self::read(row(0).cast()), Self::read(row(1).cast()));
            let (c, d) = (Self::read(row(2).cast()), Self::read(row(3).cast()));
            let (ac, bd) = (vzipq_u32(a, c), vzipq_u32(b, d));
            let (low, high) = (vzipq_u32(ac.0, bd.0), vzipq_u32(ac.1, bd.1));
            [low.0, low.1, high.0, high.1]
        };
        one_of_eight(self, words: *const u32) -> Self = {
            let bytes = vmlaq_n_u32(Self::splat(0x0302_0100), self, 0x0404_0404);
            vreinterpretq_u32_u8(vqtbl2q_u8(vld1q_u8_x2(words.cast()), vreinterpretq_u8_u32(bytes)))
        };
        add(self, other: Self) -> Self = vaddq_u32(self, other);
        sub(self, other: Self) -> Self = vsubq_u32(self, other);
        mul(self, other: Self) -> Self = vmulq_u32(self, other);
        min(self, other: Self) -> Self = vminq_u32(self, other);
        and(self, other: Self) -> Self = vandq_u32(self, other);
        or(self, other: Self) -> Self = vorrq_u32(self, other);
        xor(self, other: Self) -> Self = veorq_u32(self, other);
        shl(self, bits: Self) -> Self = vshlq_u32(self, vreinterpretq_s32_u32(bits));
        shr(self, bits: Self) -> Self = vshlq_u32(self, vnegq_s32(vreinterpretq_s32_u32(bits)));
        count_pair(self, other: Self) -> Self = {
            let (one, other) = (vcntq_u8(vreinterpretq_u8_u32(self)), vcntq_u8(vreinterpretq_u8_u32(other)));
            vpaddlq_u16(vpaddlq_u8(vmlaq_u8(other, one, vdupq_n_u8(8))))
        };
        log2(self) -> Self = Self::splat(31).sub(vclzq_u32(self));
        bit(self, place: u32) -> Self = vtstq_u32(self, Self::splat(1 << place));
        is_disjoint(self, other: Self) -> Self = vceqzq_u32(self.and(other));
        pick(mask: Self, clear: Self, set: Self) -> Self = vbslq_u32(mask, set, clear);
        packing(dropped: Self) -> (uint8x16_t, usize) = {
            let dropped = vaddvq_u32(dropped.and(Self::each_lane(|lane| 1 << lane)));
            (vld1q_u8(PACKINGS[dropped as usize % 16].as_ptr()), Self::LANES - dropped.count_ones() as usize)
        };
        pack(self, packing: uint8x16_t) -> Self = vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self), packing));
    }
}
