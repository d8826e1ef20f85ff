//! One lookup at a time, on any processor.

use super::super::tree::Tree;
use super::vector::{Vector, operations};
use super::{Batch, Yield, expand_with, lookup};

/// # Safety
///
/// As for [`super::expand`].
pub(super) unsafe fn expand(tree: &Tree, batch: Batch<'_>) -> Yield {
    // SAFETY: the caller's promise.
    unsafe { expand_with::<u32>(tree, batch, lookup::look_up::<u32>) }
}

#[allow(unused_unsafe, reason = "most of these operations are safe, unlike those on real vectors")]
impl Vector for u32 {
    const LANES: usize = 1;
    type Mask = bool;
    type Packing = ();

    operations! {
        splat(word: u32) -> Self = word;
        each_lane(word: impl Fn(usize) -> u32) -> Self = word(0);
        read(address: *const u32) -> Self = address.read();
        write(self, address: *mut u32) = address.write(self);
        columns(row: impl Fn(usize) -> *const u8) -> [Self; 4] = row(0).cast::<[u32; 4]>().read();
        one_of_eight(self, words: *const u32) -> Self = words.add(self as usize).read();
        add(self, other: Self) -> Self = self.wrapping_add(other);
        sub(self, other: Self) -> Self = self.wrapping_sub(other);
        mul(self, other: Self) -> Self = self.wrapping_mul(other);
        min(self, other: Self) -> Self = Ord::min(self, other);
        and(self, other: Self) -> Self = self & other;
        or(self, other: Self) -> Self = self | other;
        xor(self, other: Self) -> Self = self ^ other;
        shl(self, bits: Self) -> Self = self << bits;
        shr(self, bits: Self) -> Self = self >> bits;
        count_pair(self, other: Self) -> Self = 8 * self.count_ones() + other.count_ones();
        log2(self) -> Self = self.trailing_zeros();
        bit(self, place: u32) -> bool = self >> place & 1 == 1;
        is_disjoint(self, other: Self) -> bool = self & other == 0;
        pick(mask: bool, clear: Self, set: Self) -> Self = std::hint::select_unpredictable(mask, set, clear);
        packing(dropped: bool) -> ((), usize) = ((), usize::from(!dropped));
        pack(self, _packing: ()) -> Self = self;
    }
}
