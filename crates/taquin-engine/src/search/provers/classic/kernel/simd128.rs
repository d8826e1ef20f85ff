//! Four lookups at a time, in WebAssembly.
#![allow(unused_unsafe, reason = "most of these instructions are safe, unlike other processors'")]

use std::arch::wasm32::*;

use super::super::tree::Tree;
use super::vector::{Vector, operations, packings};
use super::{Batch, Step, Yield, expand_with, lookup};

/// # Safety
///
/// As for [`super::expand`].
pub(super) unsafe fn expand(tree: &Tree, batch: Batch<'_>) -> Yield {
    #[inline(never)]
    unsafe fn look_up(step: Step<'_>) {
        // SAFETY: the caller's promise, and a module with vectors runs only where there are some.
        unsafe { lookup::look_up::<v128>(step) }
    }
    // SAFETY: the caller's promise.
    unsafe { expand_with::<v128>(tree, batch, look_up) }
}

static PACKINGS: [[u8; 16]; 16] = packings::<16, 16, 4>();

/// WebAssembly shifts all lanes alike, so this goes through the bits of the counts. The compiler drops the steps for
/// bits that it knows, which is all of them for a constant.
#[inline(always)]
fn shift_each(words: v128, counts: v128, shift: impl Fn(v128, u32) -> v128) -> v128 {
    (0..5).fold(words, |words, place| {
        let is_clear = i32x4_eq(v128_and(counts, u32x4_splat(1 << place)), u32x4_splat(0));
        v128_or(v128_and(words, is_clear), v128_andnot(shift(words, 1 << place), is_clear))
    })
}

impl Vector for v128 {
    const LANES: usize = 4;
    type Mask = v128;
    type Packing = v128;

    operations! {
        splat(word: u32) -> Self = u32x4_splat(word);
        each_lane(word: impl Fn(usize) -> u32) -> Self = u32x4(word(0), word(1), word(2), word(3));
        read(address: *const u32) -> Self = v128_load(address.cast());
        write(self, address: *mut u32) = v128_store(address.cast(), self);
        columns(row: impl Fn(usize) -> *const u8) -> [Self; 4] = {
            let zip = |a, b| (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b));
            let (a, b) = (Self::read(row(0).cast()), Self::read(row(1).cast()));
            let (c, d) = (Self::read(row(2).cast()), Self::read(row(3).cast()));
            let (ac, bd) = (zip(a, c), zip(b, d));
            let (low, high) = (zip(ac.0, bd.0), zip(ac.1, bd.1));
            [low.0, low.1, high.0, high.1]
        };
        one_of_eight(self, words: *const u32) -> Self = {
            // A byte whose number is out of range becomes zero.
            let bytes = self.mul(Self::splat(0x0404_0404)).add(Self::splat(0x0302_0100));
            let later = u8x16_swizzle(Self::read(words.add(4)), bytes.xor(u8x16_splat(16)));
            u8x16_swizzle(Self::read(words), bytes).or(later)
        };
        add(self, other: Self) -> Self = u32x4_add(self, other);
        sub(self, other: Self) -> Self = u32x4_sub(self, other);
        mul(self, other: Self) -> Self = u32x4_mul(self, other);
        min(self, other: Self) -> Self = u32x4_min(self, other);
        and(self, other: Self) -> Self = v128_and(self, other);
        or(self, other: Self) -> Self = v128_or(self, other);
        xor(self, other: Self) -> Self = v128_xor(self, other);
        shl(self, bits: Self) -> Self = shift_each(self, bits, |words, count| u32x4_shl(words, count));
        shr(self, bits: Self) -> Self = shift_each(self, bits, |words, count| u32x4_shr(words, count));
        count_pair(self, other: Self) -> Self = {
            let bytes = u8x16_add(u32x4_shl(u8x16_popcnt(self), 3), u8x16_popcnt(other));
            u32x4_shr(bytes.mul(Self::splat(0x0101_0101)), 24)
        };
        log2(self) -> Self = u32x4_shr(f32x4_convert_i32x4(self), f32::MANTISSA_DIGITS - 1).sub(Self::splat(127));
        bit(self, place: u32) -> Self = i32x4_shr(i32x4_shl(self, 31 - place), 31);
        is_disjoint(self, other: Self) -> Self = u32x4_eq(self.and(other), Self::splat(0));
        pick(mask: Self, clear: Self, set: Self) -> Self = v128_bitselect(set, clear, mask);
        packing(dropped: Self) -> (Self, usize) = {
            let dropped = u32x4_bitmask(dropped);
            (v128_load(PACKINGS[usize::from(dropped) % 16].as_ptr().cast()), Self::LANES - dropped.count_ones() as usize)
        };
        pack(self, packing: Self) -> Self = u8x16_swizzle(self, packing);
    }
}
