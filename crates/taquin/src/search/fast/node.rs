use super::automaton::State;
use crate::tables::one_bit::MOST_PATTERNS;

/// How many partitions are looked up for each move. A third saves fewer nodes than it costs.
pub(super) const LAYERS: usize = 2;

/// Slides are numbered by the blank's cell times four, plus the direction.
pub(super) const SLIDES: usize = 128;

/// One cache line. There is no board in it: the patterns' cells and orders are the state.
/// The layers are half a line apart, so that the kernel can turn from either to the other with one XOR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub first: Layer,
    pub gauges: Gauges,
    pub second: Layer,
    pub state: State,
    /// Where the moves that led here end in the [`super::trail::Trail`].
    pub trail: u32,
}

/// Where the tiles of one partition are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Layer {
    /// Each pattern's occupied cells, and in the top two bits its distance modulo four.
    pub cells: [u32; MOST_PATTERNS],
    pub orders: [u16; MOST_PATTERNS],
}

impl Node {
    pub const RESIDUE_SHIFT: u32 = 30;
    pub const CELLS: u32 = (1 << Node::RESIDUE_SHIFT) - 1;

    pub fn layers_mut(&mut self) -> [&mut Layer; LAYERS] {
        [&mut self.first, &mut self.second]
    }
}

/// The heuristic's state in one word, so that a lookup updates all of it with one addition.
///
/// Any patterns from the layers that cover each tile once make an admissible sum. Each low byte is the slack of one
/// such sum: how many uphill moves the bound still allows it. The top 16 bits add up all patterns' distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Gauges(u64);

impl Gauges {
    pub const MOST_SUMS: usize = 6;
    pub const MOST_SLACK: u64 = 126;
    const TOTAL_SHIFT: u32 = 48;
    const SIGNS: u64 = 0x8080_8080_8080;

    pub fn new(slacks: impl Iterator<Item = u64>, total: u64) -> Gauges {
        Gauges(slacks.enumerate().map(|(sum, slack)| slack << (8 * sum)).sum::<u64>() | total << Gauges::TOTAL_SHIFT)
    }

    /// What an uphill move of a pattern adds, given for each sum whether the pattern is part of it.
    pub fn uphill(memberships: impl Iterator<Item = bool>) -> u64 {
        (2 << Gauges::TOTAL_SHIFT) - Gauges::new(memberships.map(u64::from), 0).0
    }

    /// After a move that is downhill in every layer. Lookups then correct that.
    #[inline(always)]
    pub fn downhill(self) -> Gauges {
        Gauges(self.0.wrapping_sub((LAYERS as u64) << Gauges::TOTAL_SHIFT))
    }

    #[inline(always)]
    pub fn plus(self, change: u64) -> Gauges {
        Gauges(self.0.wrapping_add(change))
    }

    /// For a bound that is two moves higher.
    pub fn loosened(self, sums: usize) -> Gauges {
        self.plus(0x0101_0101_0101 >> (8 * (Gauges::MOST_SUMS - sums)))
    }

    #[inline(always)]
    pub fn is_within_bound(self) -> bool {
        self.0 & Gauges::SIGNS == 0
    }

    /// Whether the second layer has less slack than the first, and so is likelier to cut a child.
    #[inline(always)]
    pub fn second_is_tighter(self) -> bool {
        ((self.0 >> 8) as u8) < self.0 as u8
    }

    /// Zero at the goal and nowhere else.
    #[inline(always)]
    pub fn total(self) -> usize {
        (self.0 >> Gauges::TOTAL_SHIFT) as usize
    }

    pub fn slacks(self, sums: usize) -> impl Iterator<Item = u8> {
        self.0.to_le_bytes().into_iter().take(sums)
    }
}
