use bytemuck::{Pod, Zeroable};

use super::super::scratch::MAX_PARENTS;
use super::super::vector::Vector;
use super::node::{MOVES, PARTITIONS};

/// A child on its way through the passes. Sets of partitions have the two ahead in their low bits.
///
/// | From bit | What |
/// |---|---|
/// | 0 | the *move*, which is the tile times four plus the direction; until the tile is known, the slide |
/// | 7 | the parent's number in the batch |
/// | 21 | the partitions in which the move is *wasted*: uphill ahead, or downhill behind |
/// | 25 | whether the tile comes closer to its home ahead, and to its home behind |
/// | 27 | the partitions in which the move is still *unknown* |
/// | 31 | whether the second partition ahead has less slack than the first |
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Child(u32);

const _: () = assert!(MAX_PARENTS <= 1 << 8 && MOVES == 1 << Child::PARENT_SHIFT && PARTITIONS == 4);

impl Child {
    pub const PARENT_SHIFT: u32 = 7;
    /// In place of the parent, a description has a bit for each slot.
    pub const SLOTS: u32 = 0xffff << Child::PARENT_SHIFT;
    pub const WASTED_SHIFT: u32 = 21;
    const CLOSER_SHIFT: u32 = 25;
    pub const UNKNOWN_SHIFT: u32 = 27;
    pub const SECOND_IS_TIGHTER: u32 = 1 << 31;

    /// The partition to look up next, by the top seven bits. It is the one that is likeliest to cut the child.
    const NEXT: [u8; 128] = {
        let mut next = [0; 128];
        let mut bits = 0;
        while bits < next.len() {
            let (closer, unknown, tighter) = (bits & 3, bits >> 2 & 15, bits >> 6);
            let preferred = unknown & if closer == 3 { 0b1100 } else { 0 };
            let preferred = if preferred == 0 { unknown & 1 << tighter } else { preferred };
            next[bits] = (if preferred == 0 { unknown } else { preferred }.trailing_zeros() % 4) as u8;
            bits += 1;
        }
        next
    };

    /// What is known of a move before any node makes it, and the slots that have its tile.
    pub fn description(step: usize, [ahead, behind]: [bool; 2], slots: u16) -> u32 {
        let (ahead, behind) = (u32::from(ahead), u32::from(behind));
        // A tile that comes closer may run into a new conflict, so only a lookup can tell.
        let (closer, unknown) = (ahead | behind << 1, (ahead * 0b0011) | (behind * 0b1100));
        step as u32
            | u32::from(slots) << Child::PARENT_SHIFT
            | closer << Child::CLOSER_SHIFT
            | unknown << Child::UNKNOWN_SHIFT
    }

    /// Completes children by descriptions whose slots are those of the tile's patterns that have an excess.
    ///
    /// # Safety
    ///
    /// The processor must have the vector's instructions.
    #[inline(always)]
    pub unsafe fn described<V: Vector>(children: V, descriptions: V) -> V {
        /// Takes the top bit of each partition's four slots to that partition's place among the unknown ones.
        const GATHER: u32 = 0b001_001_001_001 << (Child::UNKNOWN_SHIFT - Child::PARENT_SHIFT - 12);
        // SAFETY: the caller's promise.
        unsafe {
            let slots = descriptions.and(V::splat(Child::SLOTS));
            let any = slots.add(V::splat(0x7777 << Child::PARENT_SHIFT)).and(V::splat(0x8888 << Child::PARENT_SHIFT));
            let unknown = any.mul(V::splat(GATHER)).and(V::splat(15 << Child::UNKNOWN_SHIFT));
            children.and(V::splat(Child::SLOTS)).or(descriptions.xor(slots)).or(unknown)
        }
    }

    #[inline(always)]
    pub fn step(self) -> usize {
        self.0 as usize % MOVES
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        self.0 as usize % 4
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from((self.0 >> Child::PARENT_SHIFT) as u8)
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        self.step() / 4
    }

    /// The partitions in which the move is wasted, and above them the sides on which it comes closer.
    #[inline(always)]
    pub fn outcome(self) -> usize {
        (self.0 >> Child::WASTED_SHIFT) as usize % 64
    }

    #[inline(always)]
    pub fn next_partition(self) -> usize {
        Child::NEXT[(self.0 >> Child::CLOSER_SHIFT) as usize].into()
    }
}
