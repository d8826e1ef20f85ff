//! The network's arithmetic: one portable form, and one for each family of vectors. All give the same results.
//!
//! The time goes into reading rows, so a weight is one byte, and is widened only as it is added.

#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Arena, Network, Node, PADDING, ROW_SCALE, UNITS};

/// A row has this many units' weights, then their twins', and so on. Eight is the order in which the vector forms
/// widen bytes. Where there is none, the compiler vectorises the portable form, and does best with long runs.
pub const GROUP: usize = if cfg!(any(target_arch = "x86_64", target_feature = "simd128")) { 8 } else { UNITS };

/// The weights of a tile on a cell, each plus [`Row::ZERO`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row(pub [u8; 2 * UNITS]);

impl Row {
    pub const ZERO: u8 = 128;
}

/// A number for each unit, and one for each twin.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Words(pub [[i16; UNITS]; 2]);

/// What depends on the blank's cell.
pub struct Head {
    pub biases: Words,
    pub outputs: Words,
}

pub trait Lanes: Copy {
    /// A bit for each byte that differs.
    #[inline(always)]
    fn differences(self, new: &[u8; PADDING], old: &[u8; PADDING]) -> u32 {
        (0..PADDING).fold(0, |bits, at| bits | u32::from(new[at] != old[at]) << at)
    }

    /// Adds one row to the sums and takes another away.
    #[inline(always)]
    fn exchange(self, sums: &mut Words, came: &Row, went: &Row) {
        let changes: [i16; 2 * UNITS] =
            std::array::from_fn(|at| (i16::from(came.0[at]) - i16::from(went.0[at])) * ROW_SCALE);
        for (group, changes) in changes.as_chunks::<GROUP>().0.iter().enumerate() {
            let sums = &mut sums.0[group % 2].as_chunks_mut::<GROUP>().0[group / 2];
            *sums = std::array::from_fn(|lane| sums[lane].wrapping_add(changes[lane]));
        }
    }

    /// The weighted squares of the sums that are above zero with their biases.
    #[inline(always)]
    fn output(self, sums: &Words, head: &Head) -> i32 {
        let [sums, biases, outputs] = [sums, &head.biases, &head.outputs].map(|words| words.0.as_flattened());
        (0..2 * UNITS).fold(0, |total: i32, unit| {
            let active = i32::from(sums[unit].wrapping_add(biases[unit]).max(0));
            total.wrapping_add(i32::from(((active * active) >> 16) as i16) * i32::from(outputs[unit]))
        })
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
pub struct Portable;

impl Lanes for Portable {}

pub type Scorer = fn(&Network, &Arena, &[u8], &mut [Node]);

/// The ways to score that this processor has, the fastest last.
pub fn scorers() -> impl Iterator<Item = Scorer> {
    let scorers: [Option<Scorer>; _] = [
        #[cfg(any(test, not(target_feature = "simd128")))]
        Some(|network, arena, boards, nodes| network.score_with(Portable, arena, boards, nodes)),
        #[cfg(target_feature = "simd128")]
        Some(|network, arena, boards, nodes| network.score_with(simd128::Simd128, arena, boards, nodes)),
        #[cfg(target_arch = "x86_64")]
        x86::with_avx2(),
        #[cfg(target_arch = "x86_64")]
        x86::with_avx512(),
    ];
    scorers.into_iter().flatten()
}
