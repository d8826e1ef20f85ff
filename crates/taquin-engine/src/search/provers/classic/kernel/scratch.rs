//! The kernel's working memory: one array for each field, so that neighbouring children fit a vector.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::super::automaton::State;
use super::super::node::{Line, PAIR, SLIDES, Slacks, Waste};
use super::addresses::SlideWords;

/// The most parents in a batch, and the most lines that they may have together.
pub(super) const MAX_PARENTS: usize = 256;
const MAX_PARENT_LINES: usize = 1024;

/// The most nodes of so many lines that a batch can expand.
#[inline(always)]
pub(in super::super) fn max_parents(lines: usize) -> usize {
    MAX_PARENTS.min(MAX_PARENT_LINES / lines)
}

/// Room for all their children, and for the widest vector if it starts at the last one.
pub(super) const ROOM: usize = 4 * MAX_PARENTS + MAX_LANES;
pub(super) const MAX_LANES: usize = 16;

/// A child needs at most a lookup in each partition of each side.
pub(super) const MAX_LOOKUPS: usize = 2 * PAIR;

/// A child, and the partition to look up next. The low half is the byte offset of that partition's half line among
/// the parents, and the high half that of the slide's [`SlideWords`].
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct ChildRef(u32);

const _: () = {
    assert!(MAX_PARENT_LINES * size_of::<Line>() <= 1 << 16);
    assert!(PAIR * SLIDES * size_of::<SlideWords>() <= 1 << 16);
};

impl ChildRef {
    /// The bit that is set for the second partition.
    pub const SECOND: u32 = offset_of!(Line, second) as u32;
    /// XOR with this turns to the other partition.
    pub const TURN: u32 = ChildRef::SECOND | ((SLIDES * size_of::<SlideWords>()) as u32) << 16;

    const DIRECTIONS: [[u32; 4]; 16] = directions((size_of::<SlideWords>() as u32) << 16);

    /// The children of the parent that starts on this line, one for each open direction, and then some that mean
    /// nothing.
    #[inline(always)]
    pub fn for_children(line: usize, state: State) -> [ChildRef; 4] {
        let first = (line * size_of::<Line>()) as u32 | (state.first_slide() * size_of::<SlideWords>() as u32) << 16;
        let [a, b, c, d] = ChildRef::DIRECTIONS[state.open()];
        [ChildRef(first + a), ChildRef(first + b), ChildRef(first + c), ChildRef(first + d)]
    }

    #[inline(always)]
    pub fn turned_if(self, turns: bool) -> ChildRef {
        ChildRef(self.0 ^ (u32::from(turns) * ChildRef::TURN))
    }

    #[inline(always)]
    pub fn partition(self) -> usize {
        usize::from(self.0 & ChildRef::SECOND != 0)
    }

    #[inline(always)]
    pub fn partition_offset(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn slide_offset(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The line on which the parent starts.
    #[inline(always)]
    pub fn parent(self) -> usize {
        self.partition_offset() / size_of::<Line>()
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        self.slide_offset() / size_of::<SlideWords>() % 4
    }
}

/// For each set of open directions, those directions times this weight.
pub(super) const fn directions(weight: u32) -> [[u32; 4]; 16] {
    let mut directions = [[0; 4]; 16];
    let mut at = 0;
    while at < 64 {
        let (open, direction) = (at / 4, at as u32 % 4);
        let earlier = (open as u32 & ((1 << direction) - 1)).count_ones();
        directions[open][earlier as usize] = direction * weight;
        at += 1;
    }
    directions
}

/// The low and the high half of a word.
#[inline(always)]
pub(super) fn halves(word: &u32) -> [usize; 2] {
    let [low, high] = if cfg!(target_endian = "little") { [0, 1] } else { [1, 0] };
    let halves = std::ptr::from_ref(word).cast::<u16>();
    // SAFETY: both halves are inside the word. Without volatile reads the compiler would load it whole.
    unsafe { [halves.add(low).read_volatile().into(), halves.add(high).read_volatile().into()] }
}

/// The children that have not been cut so far. Each lookup closes up the gaps that it leaves.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct List {
    pub children: [ChildRef; ROOM],
    pub slacks: [Slacks; ROOM],
    pub wastes: [Waste; ROOM],
    pub len: usize,
}

/// One lookup for each child of the list, on its way through the passes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Lookups {
    /// The slot of the pattern that moves.
    pub slots: [u32; ROOM],
    /// The pattern's new cells and residue.
    pub cells: [u32; ROOM],
    /// Where the new order is among the reorders, and then the pattern's new second word.
    pub orders: [u32; ROOM],
    /// The cell that the blank moves to, and then the cohort.
    pub cohorts: [u32; ROOM],
    /// With one index, the two halves of the new cells, and then their record's offset. Last, the byte's in its table.
    pub offsets: [u32; ROOM],
    /// The address of the set's record, and then of the table's byte.
    pub addresses: [usize; ROOM],
    pub order_addresses: [usize; ROOM],
}

/// What a lookup has found for each child that it kept, until those that pass all lookups become nodes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Changes {
    /// The moved pattern's two words.
    pub cells: [u32; ROOM],
    pub orders: [u32; ROOM],
    /// Its slot in the low half, and in the high half the child's place in the list before this lookup.
    pub links: [u32; ROOM],
}

#[derive(Clone, Copy)]
pub(in super::super) struct Scratch {
    pub(super) list: List,
    pub(super) lookups: Lookups,
    pub(super) changes: [Changes; MAX_LOOKUPS],
    pub(super) excess: super::excess::Scratch,
}

// SAFETY: it is all integers.
unsafe impl Zeroable for Scratch {}
