//! The boards that have been expanded, each with the move that led to it, in eight bytes.

use taquin_core::{Memory, Pages, Reservation};

/// Marks a slot as taken. No board or move uses this bit.
pub(super) const TAKEN: u64 = 1 << 63;

const FIRST_SLOTS: usize = 1 << 10;

/// Below this many slots the set grows fourfold, which spares the small sets most of their rehashing.
const MANY_SLOTS: usize = 1 << 20;

/// An open-addressing set of words that are equal if their boards are.
pub(super) struct Closed {
    slots: Pages,
    reservation: Option<Reservation>,
    count: usize,
    board_bits: u64,
}

impl Closed {
    pub fn new(board_bits: u64) -> Option<Closed> {
        Some(Closed { slots: Pages::zeroed(8 * FIRST_SLOTS).ok()?, reservation: None, count: 0, board_bits })
    }

    pub fn bytes(&self) -> usize {
        self.slots.len()
    }

    /// Makes room for `more` words, unless that would take more than `allowed` bytes beside the present ones.
    /// The set is kept half empty while it can grow, and is then filled to seven eighths.
    pub fn reserve(&mut self, more: usize, allowed: usize, memory: &Memory) -> Option<()> {
        let slots = self.bytes() / 8;
        if 2 * (self.count + more) > slots {
            let bytes = self.bytes().checked_mul(if slots < MANY_SLOTS { 4 } else { 2 })?;
            let grow = || Some((memory.reserve(bytes).ok()?, Pages::zeroed(bytes).ok()?));
            let Some((reservation, larger)) = (bytes <= allowed).then(grow).flatten() else {
                return (8 * (self.count + more) <= 7 * slots).then_some(());
            };
            let old = std::mem::replace(&mut self.slots, larger);
            let slots = self.slots.view_mut();
            for &word in old.view::<u64>().iter().filter(|&&word| word != 0) {
                slots[probe(slots, word, self.board_bits)] = word;
            }
            self.reservation = Some(reservation);
        }
        Some(())
    }

    /// Adds the items' words, and keeps the items whose boards are new.
    pub fn admit<T>(&mut self, items: &mut Vec<T>, word: impl Fn(&T) -> u64) {
        let slots = self.slots.view_mut::<u64>();
        // Reading all the slots first lets their cache misses overlap.
        std::hint::black_box(items.iter().fold(0, |sum, item| sum ^ slots[home(slots, word(item) & self.board_bits)]));
        items.retain(|item| {
            let slot = probe(slots, word(item), self.board_bits);
            let is_new = slots[slot] == 0;
            if is_new {
                slots[slot] = word(item) | TAKEN;
            }
            is_new
        });
        self.count += items.len();
    }

    /// The word that a board was admitted with.
    pub fn word_of(&self, board: u64) -> u64 {
        let slots = self.slots.view();
        slots[probe(slots, board, self.board_bits)] & !TAKEN
    }
}

/// The high bits of the hash, so that a set that grows is refilled in order.
#[inline]
fn home(slots: &[u64], board: u64) -> usize {
    let mixed = (board ^ board >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (64 - slots.len().trailing_zeros())) as usize
}

/// The slot that holds this word's board, or else the empty one where it belongs.
#[inline]
fn probe(slots: &[u64], word: u64, board_bits: u64) -> usize {
    let mut slot = home(slots, word & board_bits);
    while slots[slot] != 0 && (slots[slot] ^ word) & board_bits != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}
