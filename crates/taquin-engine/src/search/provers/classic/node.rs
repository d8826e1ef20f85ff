//! A search node is one or more cache lines. Its first line always holds the slacks, the waste, the automaton's state
//! and the path; [`Layout`] says where the patterns are. `docs/architecture.md` has a picture. The kernel that follows
//! excesses has a form of its own for the rest of a narrow node.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use taquin_model::grid::{CellSet, Grid};

use super::automaton::State;
use crate::tables::zero_aware::{MAX_CELLS, MAX_NARROW_PATTERNS, MAX_PATTERNS};

/// A distance is the higher of this many partitions' distances.
pub(super) const PAIR: usize = 2;

/// Slides are numbered by the blank's cell times four, plus the direction.
pub(super) const SLIDES: usize = 4 * (Grid::MAX_CELLS + 1);

/// A pattern's first word has this many of its cells, and above them its distance modulo four.
pub(super) const RESIDUE_SHIFT: u32 = 30;
pub(super) const CELLS_MASK: u32 = (1 << RESIDUE_SHIFT) - 1;

/// In a wide node, a pattern's second word has its order, and from this bit up the rest of its cells.
pub(super) const HIGH_CELLS_SHIFT: u32 = u16::BITS;

/// The two partitions are half a line apart, so that the kernel can turn from either to the other with one XOR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line {
    pub first: PartitionState,
    pub slacks: Slacks,
    pub waste: Waste,
    pub second: PartitionState,
    pub state: State,
    /// Where the moves that led here end in the [`super::path_arena::PathArena`].
    pub path: u32,
}

/// Where the tiles of one partition are, in a narrow node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PartitionState {
    pub cells: [u32; MAX_NARROW_PATTERNS],
    pub orders: [u16; MAX_NARROW_PATTERNS],
}

const _: () = {
    assert!(size_of::<Line>() == 64 && offset_of!(Line, second) == 32 && size_of::<PartitionState>() == 24);
    assert!(MAX_CELLS <= 2 * size_of::<PartitionState>(), "a wide node's board fits its first line");
    assert!(MAX_CELLS as u32 <= RESIDUE_SHIFT + u32::BITS - HIGH_CELLS_SHIFT, "a wide pattern's cells fit its words");
    assert!(SLIDES.is_power_of_two());
};

/// Which distance a pair of partitions gives: to the board that the search is going to, or to the one it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Ahead,
    Behind,
}

/// Where a node keeps its patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// A line for each side, with a [`PartitionState`] for each partition. There is no board: with so few patterns,
    /// vector code finds the one that owns a tile by asking all.
    Narrow,
    /// The board in place of the first line's partitions, then two words for each pattern, so many to a partition.
    Wide { patterns: usize },
}

impl Layout {
    pub const MAX_LINES: usize = Layout::Wide { patterns: MAX_PATTERNS }.lines(true);
    const WIDE_PATTERN_BYTES: usize = 2 * size_of::<u32>();

    pub const fn lines(self, two_ended: bool) -> usize {
        let sides = 1 + two_ended as usize;
        match self {
            Layout::Narrow => sides,
            Layout::Wide { patterns } => {
                1 + (sides * PAIR * patterns * Layout::WIDE_PATTERN_BYTES).div_ceil(size_of::<Line>())
            }
        }
    }

    /// The byte offsets of a pattern's cells and of its order.
    pub fn offsets(self, side: Side, partition: usize, place: usize) -> [usize; 2] {
        match self {
            Layout::Narrow => {
                let state = side as usize * size_of::<Line>() + partition * offset_of!(Line, second);
                [state + 4 * place, state + offset_of!(PartitionState, orders) + 2 * place]
            }
            Layout::Wide { patterns } => {
                let number = (side as usize * PAIR + partition) * patterns + place;
                [0, 4].map(|word| size_of::<Line>() + number * Layout::WIDE_PATTERN_BYTES + word)
            }
        }
    }

    /// Writes a pattern's cells, order and distance at its offsets.
    pub fn write(self, node: &mut [Line], [first, second]: [usize; 2], cells: CellSet, order: u16, distance: u32) {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(node);
        bytes[first..][..4].copy_from_slice(&(cells as u32 & CELLS_MASK | distance << RESIDUE_SHIFT).to_ne_bytes());
        let wide = u32::from(order) | ((cells >> RESIDUE_SHIFT) as u32) << HIGH_CELLS_SHIFT;
        match self {
            Layout::Narrow => bytes[second..][..2].copy_from_slice(&order.to_ne_bytes()),
            Layout::Wide { .. } => bytes[second..][..4].copy_from_slice(&wide.to_ne_bytes()),
        }
    }

    /// The byte of a wide node that has the tile on the cell with this number. A tile is the number of its cell in
    /// the board ahead.
    pub fn board_offset(cell: usize) -> usize {
        cell / size_of::<PartitionState>() * offset_of!(Line, second) + cell % size_of::<PartitionState>()
    }
}

/// The distances ahead in one word, so that a lookup updates all of it with one addition.
///
/// The two low bytes are the partitions' slacks: how many uphill moves the bound still allows each of them. The high
/// half is the total of both distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Slacks(u32);

impl Slacks {
    pub const MAX: u64 = 126;
    pub const SIGNS: u32 = 0x8080;
    /// What turns a move that was taken for downhill into an uphill one, in each partition.
    pub const UPHILL: [u32; PAIR] = [(2 << 16) - 1, (2 << 16) - (1 << 8)];
    /// What a move adds that is downhill in both.
    pub const DOWNHILL: u32 = (2u32 << 16).wrapping_neg();
    /// Still over the bound after any lookup.
    pub const OVER_BOUND: Slacks = Slacks(0xc0c0);

    pub fn new([first, second]: [u8; PAIR], total: u16) -> Slacks {
        Slacks(u32::from(first) | u32::from(second) << 8 | u32::from(total) << 16)
    }

    /// After a move that is downhill in both partitions. Lookups then correct that.
    #[inline(always)]
    pub fn downhill(self) -> Slacks {
        self.plus(Slacks::DOWNHILL)
    }

    #[inline(always)]
    pub fn plus(self, change: u32) -> Slacks {
        Slacks(self.0.wrapping_add(change))
    }

    /// For a bound that is two moves higher.
    #[inline(always)]
    pub fn loosened(self) -> Slacks {
        self.plus(0x0101)
    }

    #[inline(always)]
    pub fn is_within_bound(self) -> bool {
        self.0 & Slacks::SIGNS == 0
    }

    #[inline(always)]
    pub fn each(self) -> [u8; PAIR] {
        (self.0 as u16).to_le_bytes()
    }

    /// Whether the second partition has less slack than the first, and so is likelier to cut a child.
    #[inline(always)]
    pub fn second_is_tighter(self) -> bool {
        self.each()[1] < self.each()[0]
    }

    /// Zero at the board ahead and nowhere else.
    #[inline(always)]
    pub fn total(self) -> usize {
        (self.0 >> 16) as usize
    }
}

/// What a two-ended search knows of the distances behind.
///
/// The two low bytes count, for each partition, the moves that did not lead away from the root. They start so high
/// that the allowance is spent when the lower count exceeds the lower slack by [`Waste::BIAS`]. The top bits count down
/// the moves for which the allowance still holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Waste(u32);

impl Waste {
    /// Lets the counts be unsigned although the allowance may exceed the slack.
    pub const BIAS: u32 = 64;
    /// What a move towards the root adds, in each partition.
    pub const DOWNHILL: [u32; PAIR] = [1, 1 << 8];
    /// This bit is set while the partitions to look up first, ahead and behind, are a first and a second one.
    pub const CROSSED_BIT: u32 = 16;
    const MOVES_SHIFT: u32 = 17;
    pub const ONE_MOVE: u32 = 1 << Waste::MOVES_SHIFT;
    const UNLIMITED: Waste = Waste(u32::MAX << Waste::MOVES_SHIFT);

    /// For a root with this slack, which may waste `allowance` in its first `moves`. Where the counts might outgrow
    /// their bytes there is no limit, which costs time and loses no solution.
    pub fn at_root(slack: u8, allowance: u64, moves: u64) -> Waste {
        let count = (u64::from(slack) + u64::from(Waste::BIAS)).checked_sub(allowance);
        match count.filter(|count| count.saturating_add(moves / 2) < u64::from(u8::MAX)) {
            Some(count) => Waste((count as u32 * 0x0101) | ((moves as u32) << Waste::MOVES_SHIFT)),
            None => Waste::UNLIMITED,
        }
    }

    /// After a move that leads away from the root in both partitions. Lookups then correct that.
    #[inline(always)]
    pub fn uphill(self, slacks: Slacks) -> Waste {
        let crossed = (self.counts()[1] < self.counts()[0]) != slacks.second_is_tighter();
        let word = self.0 & !(1 << Waste::CROSSED_BIT) | u32::from(crossed) << Waste::CROSSED_BIT;
        Waste(word.wrapping_sub(Waste::ONE_MOVE))
    }

    #[inline(always)]
    fn counts(self) -> [u8; PAIR] {
        (self.0 as u16).to_le_bytes()
    }

    /// Whether the allowance holds at this depth.
    #[inline(always)]
    pub fn is_limited(self) -> bool {
        self.0 as i32 >= 0
    }

    /// How much of the allowance is left if the distance ahead is the one with this slack.
    #[inline(always)]
    pub fn allowance_left(self, slack: u8) -> i32 {
        i32::from(slack) + Waste::BIAS as i32 - i32::from(self.counts()[0].min(self.counts()[1]))
    }
}
