//! Single instructions that safe Rust cannot name, each with a portable equivalent.
#![allow(unsafe_code)]

/// Starts loading a cache line. The address need not be valid.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0)
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
    }
    let _ = address;
}

/// Gathers the top bits of 64 bytes, whose other bits must be 0, into a word, and clears the bytes.
#[inline(always)]
pub fn take_top_bits(bytes: &mut [u8; 64]) -> u64 {
    let taken = std::mem::replace(bytes, [0; 64]);
    #[cfg(target_arch = "x86_64")]
    return bytemuck::cast::<_, [std::arch::x86_64::__m128i; 4]>(taken).iter().rfold(0, |word, &part| {
        // SAFETY: every x86-64 processor has SSE2.
        word << 16 | unsafe { std::arch::x86_64::_mm_movemask_epi8(part) } as u64
    });
    #[cfg(target_feature = "simd128")]
    return (bytemuck::cast::<_, [std::arch::wasm32::v128; 4]>(taken).iter())
        .rfold(0, |word, &part| word << 16 | u64::from(std::arch::wasm32::u8x16_bitmask(part)));
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    portable_top_bits(taken)
}

#[cfg(any(test, not(any(target_arch = "x86_64", target_feature = "simd128"))))]
fn portable_top_bits(bytes: [u8; 64]) -> u64 {
    let gather = |part: &[u8; 8]| u64::from_le_bytes(*part).wrapping_mul(0x0002_0408_1020_4081) >> 56;
    bytes.as_chunks().0.iter().rfold(0, |word, part| word << 8 | gather(part))
}

#[test]
fn both_ways_gather_the_same_bits() {
    for word in [0, 1, u64::MAX, 0x9e37_79b9_7f4a_7c15] {
        let mut bytes = std::array::from_fn(|bit| (word >> bit << 7) as u8);
        assert_eq!((portable_top_bits(bytes), take_top_bits(&mut bytes), bytes), (word, word, [0; 64]));
    }
}
