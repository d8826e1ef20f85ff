//! The choice of instructions, which is made when the program runs.

use super::super::tree::Tree;
use super::{Batch, Yield};

/// A set of instructions that this processor has. The kernel gives the same nodes with each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Instructions {
    /// All that this processor has, the fastest last.
    pub fn available() -> impl Iterator<Item = Instructions> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, super::avx2::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, super::avx512::is_available()),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (Set::Simd128, true),
        ];
        sets.into_iter().filter(|&(_, is_available)| is_available).map(|(set, _)| Instructions(set))
    }

    pub fn fastest() -> Instructions {
        Instructions::available().last().unwrap_or(Instructions(Set::Portable))
    }

    /// # Safety
    ///
    /// As for [`super::expand`].
    #[inline(always)]
    pub(super) unsafe fn expand(self, tree: &Tree, batch: Batch<'_>) -> Yield {
        // SAFETY: only `available` makes a value of this type, and the caller vouches for the nodes.
        unsafe {
            match self.0 {
                Set::Portable => super::portable::expand(tree, batch),
                #[cfg(target_arch = "x86_64")]
                Set::Avx2 => super::avx2::expand(tree, batch),
                #[cfg(target_arch = "x86_64")]
                Set::Avx512 => super::avx512::expand(tree, batch),
                #[cfg(target_arch = "aarch64")]
                Set::Neon => super::neon::expand(tree, batch),
                #[cfg(target_feature = "simd128")]
                Set::Simd128 => super::simd128::expand(tree, batch),
            }
        }
    }
}
