use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::super::super::automaton::State;
use super::super::super::node::{Line, PAIR, Slacks, Waste};
use super::child::Child;
use crate::tables::zero_aware::MAX_NARROW_PATTERNS;

/// Two ahead, then two behind. Each has this many *slots* for its patterns.
pub(super) const PARTITIONS: usize = 2 * PAIR;
pub(super) const SLOTS: usize = PARTITIONS * MAX_NARROW_PATTERNS;

/// A pattern's word has a field for each of its tiles, in the order of their homes, and on top its distance modulo
/// four. A field holds the number of the tile's cell in the table, plus one. A smaller pattern's first fields are 0.
pub(super) const FIELDS: usize = 6;
pub(super) const FIELD_BITS: usize = 5;

/// Room for the numbers of all tiles, and of all moves or slides. A tile's number is its cell at the root.
pub(super) const TILES: usize = 32;
pub(super) const MOVES: usize = 4 * TILES;

/// Any excess then sets the byte's top bit. Without walls, none comes near to what would outgrow it.
pub(super) const NO_EXCESS: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// It begins as any [`Line`] does, with the board where a wide node has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Node {
    board: [u8; 24],
    pub slacks: Slacks,
    pub waste: Waste,
    rest_of_board: [u8; 4],
    /// All ones, but for the bits of a description's slots whose patterns have no excess.
    pub with_excess: u32,
    /// For each side, a byte for each slot: [`NO_EXCESS`] plus half of its pattern's excess, which is even.
    pub excesses: [u64; 2],
    pub state: State,
    pub path: u32,
    pub words: [u32; SLOTS],
}

const _: () = {
    assert!(offset_of!(Node, slacks) == offset_of!(Line, slacks) && offset_of!(Node, waste) == offset_of!(Line, waste));
    assert!(offset_of!(Node, state) == offset_of!(Line, state) && offset_of!(Node, path) == offset_of!(Line, path));
    assert!(offset_of!(Node, rest_of_board) == offset_of!(Line, second));
};

impl Node {
    pub const LINES: usize = size_of::<Node>() / size_of::<Line>();

    #[inline(always)]
    pub fn set_excesses(&mut self, excesses @ [ahead, behind]: [u64; 2]) {
        // The product gathers each byte's top bit in the top byte.
        let top_bits = |bytes: u64| ((bytes & !NO_EXCESS).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
        self.excesses = excesses;
        self.with_excess = (top_bits(ahead) | top_bits(behind) << 8) << Child::PARENT_SHIFT | !Child::SLOTS;
    }
}
