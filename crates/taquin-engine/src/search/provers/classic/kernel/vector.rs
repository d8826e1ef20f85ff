//! What the kernels need of a processor's vectors, and the steps on vectors that they share.

use taquin_core::prefetch;

use super::super::node::Waste;
use super::addresses::Addresses;
use super::scalar;
use super::scratch::{Lookups, ROOM};
use crate::tables::zero_aware::IndexLayout;

/// The operations on vectors of 32-bit words that a lookup needs.
///
/// # Safety
///
/// Each needs a processor with the implementor's instructions, and those that take addresses need them valid.
pub(super) trait Vector: Copy {
    const LANES: usize;
    /// Whether [`Vector::rank`] reads each lane's rank from its own index, which is wasted work if there is only one.
    const READS_RANKS: bool = true;
    type Mask: Copy;
    /// How to move some lanes to the front.
    type Packing: Copy;

    unsafe fn splat(word: u32) -> Self;
    unsafe fn each_lane(word: impl Fn(usize) -> u32) -> Self;
    unsafe fn read(address: *const u32) -> Self;
    unsafe fn write(self, address: *mut u32);
    /// The four words at each lane's address, as four vectors.
    unsafe fn columns(row: impl Fn(usize) -> *const u8) -> [Self; 4];
    /// For each lane, one of the eight words at this address.
    unsafe fn one_of_eight(self, words: *const u32) -> Self;

    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// Shifts are by less than 32.
    unsafe fn shl(self, bits: Self) -> Self;
    unsafe fn shr(self, bits: Self) -> Self;
    /// Eight times the ones of this word, plus the ones of the other.
    unsafe fn count_pair(self, other: Self) -> Self;
    /// The place of each word's only set bit, which is not the top one.
    unsafe fn log2(self) -> Self;

    /// The lanes in which this bit is set.
    unsafe fn bit(self, place: u32) -> Self::Mask;
    unsafe fn is_disjoint(self, other: Self) -> Self::Mask;
    unsafe fn pick(mask: Self::Mask, clear: Self, set: Self) -> Self;
    /// The packing of the lanes that are not in the mask, and how many they are.
    unsafe fn packing(dropped: Self::Mask) -> (Self::Packing, usize);
    unsafe fn pack(self, packing: Self::Packing) -> Self;

    /// The general lookup's second pass, for the vector at this place.
    #[inline(always)]
    unsafe fn rank(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
        for lane in 0..Self::LANES {
            // SAFETY: the caller's promise.
            unsafe { scalar::rank(at + lane, addresses, lookups) };
        }
    }

    /// Turns offsets into the lanes' tables into addresses, and prefetches those.
    #[inline(always)]
    unsafe fn address(at: usize, addresses: &Addresses, lookups: &mut Lookups) {
        for at in at..at + Self::LANES {
            // SAFETY: the vector is inside the arrays, and the slots are the pair's.
            unsafe {
                let table = addresses.bits.get_unchecked(*lookups.slots.get_unchecked(at) as usize);
                *lookups.addresses.get_unchecked_mut(at) = table + read_alone(&lookups.offsets, at);
                prefetch(*lookups.addresses.get_unchecked(at) as *const u8);
            }
        }
    }
}

/// Implements operations of [`Vector`] that are one expression each.
macro_rules! operations {
    ($($name:ident $parameters:tt $(-> $result:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        unsafe fn $name $parameters $(-> $result)? {
            // SAFETY: the trait's callers promise the instructions and the addresses.
            unsafe { $body }
        }
    )*};
}
pub(super) use operations;

/// Words of an array from this place on, which must be inside it.
#[inline(always)]
pub(super) unsafe fn load<V: Vector, T: bytemuck::Pod>(array: &[T; ROOM], at: usize) -> V {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    // SAFETY: the caller's promise.
    unsafe { V::read(array.as_ptr().add(at).cast()) }
}

#[inline(always)]
pub(super) unsafe fn store<V: Vector, T: bytemuck::Pod>(array: &mut [T; ROOM], at: usize, vector: V) {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    // SAFETY: as for `load`; any bits are a valid element.
    unsafe { vector.write(array.as_mut_ptr().add(at).cast()) }
}

/// One word of an array. Left to itself, the compiler reads a vector and takes it apart, which is slower.
#[inline(always)]
pub(super) unsafe fn read_alone(array: &[u32; ROOM], at: usize) -> usize {
    // SAFETY: the caller's place is inside the array.
    unsafe { array.as_ptr().add(at).read_volatile() as usize }
}

/// The places where the vectors of a list begin.
#[inline(always)]
pub(super) fn vectors<V: Vector>(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(V::LANES)).map(|vector| vector * V::LANES)
}

/// As [`IndexLayout::cohort`], for the narrow layout.
#[inline(always)]
pub(super) unsafe fn cohort_of<V: Vector>([a, b, c, d]: [V; 4], blank: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe {
        let word = V::pick(blank.bit(4), V::pick(blank.bit(3), a, b), V::pick(blank.bit(3), c, d));
        let region = word.shr(blank.shl(V::splat(2)).and(V::splat(31))).and(V::splat(15));
        d.shr(V::splat(IndexLayout::COHORT_SHIFT)).add(region)
    }
}

/// The top bit is set where a slack is below zero.
#[inline(always)]
pub(super) unsafe fn cut_by_bound<V: Vector>(slacks: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { slacks.shl(V::splat(24)).or(slacks.shl(V::splat(16))) }
}

/// The top bit is set where the allowance is overdrawn while it holds.
#[inline(always)]
pub(super) unsafe fn cut_by_allowance<V: Vector>(slacks: V, waste: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { lower_byte(slacks).add(V::splat(Waste::BIAS)).sub(lower_byte(waste)).and(waste.xor(V::splat(u32::MAX))) }
}

/// The lower of each word's two low bytes.
#[inline(always)]
pub(super) unsafe fn lower_byte<V: Vector>(words: V) -> V {
    // SAFETY: the caller has the instructions.
    unsafe { words.and(V::splat(0xff)).min(words.shr(V::splat(8)).and(V::splat(0xff))) }
}

/// For each set of lanes to drop, the numbers of the others, each `WIDTH` times over: as bytes, if it is 4.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) const fn packings<const SETS: usize, const LEN: usize, const WIDTH: usize>() -> [[u8; LEN]; SETS] {
    let mut packings = [[0; LEN]; SETS];
    let mut at = 0;
    while at < SETS * LEN {
        let (dropped, part) = (at / LEN, at % LEN);
        let earlier = (!dropped & ((1 << (part / WIDTH)) - 1)).count_ones() as usize;
        packings[dropped][earlier * WIDTH + part % WIDTH] = part as u8;
        at += 1;
    }
    packings
}
