//! A set of packed boards that stays within a memory limit.

use std::cmp::Ordering;

use hashbrown::HashTable;
use taquin_core::Reservation;
use xxhash_rust::xxh3::xxh3_64;

use crate::search::Context;
use crate::search::rules::{Kind, Rules};

/// A turn packs at most this many words, which takes a few hundredths of a second.
const MAX_WORDS_PER_TURN: u64 = 1 << 20;

/// Packing a board of more words takes longer than reading the clock.
const MAX_QUICK_WORDS: usize = 16;

/// The boards that a set first makes room for: as many as a hash table of 64 slots takes.
const FIRST_CAPACITY: usize = 56;

/// A set that cannot grow by one part in this many is full, since refilling its hash table would not pay.
const MIN_GROWTH_SHARE: usize = 16;

/// The hash table has five bytes a slot, and is at least 7/16 full.
const HASH_BYTES_PER_BOARD: usize = 12;

/// Refilling the hash table with this many words takes about a millisecond.
const WORDS_PER_CHECK: usize = 1 << 16;

/// How boards are packed: as few bits a cell as the kinds need.
#[derive(Clone, Copy)]
pub struct Packing {
    bits: usize,
    pub words: usize,
}

impl Packing {
    pub fn new(rules: &Rules) -> Packing {
        let bits = rules.weights.len().next_power_of_two().ilog2().max(1) as usize;
        Packing { bits, words: rules.size.area().div_ceil(64 / bits) }
    }

    #[inline]
    pub fn pack(self, board: &[Kind], packed: &mut Vec<u64>) {
        let word = |kinds: &[Kind]| kinds.iter().rev().fold(0, |word, &kind| word << self.bits | u64::from(kind));
        packed.extend(board.chunks(64 / self.bits).map(word));
    }

    /// How many of `nodes` fit in a short turn, when each must be packed.
    pub fn turn(self, nodes: u64) -> u64 {
        if self.is_slow() { nodes.min(MAX_WORDS_PER_TURN / self.words as u64) } else { nodes }
    }

    /// Whether the limits should be checked at every board.
    pub fn is_slow(self) -> bool {
        self.words > MAX_QUICK_WORDS
    }

    /// Orders packed boards by the first cell in which they differ.
    pub fn compare(self, a: &[u64], b: &[u64]) -> Ordering {
        let Some((a, b)) = a.iter().zip(b).find(|(a, b)| a != b) else { return Ordering::Equal };
        let shift = (a ^ b).trailing_zeros() as usize / self.bits * self.bits;
        let kind = |word: &u64| word >> shift & ((1 << self.bits) - 1);
        kind(a).cmp(&kind(b))
    }

    pub fn unpack(self, packed: &[u64], board: &mut [Kind]) {
        for (kinds, word) in board.chunks_mut(64 / self.bits).zip(packed) {
            for (index, kind) in kinds.iter_mut().enumerate() {
                *kind = (word >> (index * self.bits) & ((1 << self.bits) - 1)) as Kind;
            }
        }
    }
}

/// Packed boards, numbered as they arrive, each with a note.
pub struct Visited<T> {
    words: usize,
    boards: Vec<u64>,
    pub notes: Vec<T>,
    numbers: HashTable<u32>,
    /// The boards that are paid for. The capacity of `notes` would not do, since empty notes have no limit.
    capacity: usize,
    reservation: Option<Reservation>,
}

impl<T> Visited<T> {
    pub fn new(packing: Packing) -> Visited<T> {
        Visited {
            words: packing.words,
            boards: Vec::new(),
            notes: Vec::new(),
            numbers: HashTable::new(),
            capacity: 0,
            reservation: None,
        }
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.notes.clear();
        self.numbers.clear();
    }

    pub fn board(&self, number: usize) -> &[u64] {
        &self.boards[number * self.words..][..self.words]
    }

    #[inline]
    pub fn find(&self, board: &[u64]) -> Option<usize> {
        self.numbers.find(hash(board), |&number| self.board(number as usize) == board).map(|&number| number as usize)
    }

    /// Adds a board that is not in the set. Fails if the set would then take more than `memory` bytes, or if the budget
    /// ends while it grows. It may then have forgotten some boards.
    pub fn insert(&mut self, board: &[u64], note: T, memory: usize, context: &Context) -> Option<usize> {
        let number = self.notes.len();
        if number == self.capacity {
            self.grow(memory, context)?;
        }
        self.boards.extend_from_slice(board);
        self.notes.push(note);
        let (boards, words) = (&self.boards, self.words);
        self.numbers.insert_unique(hash(board), number as u32, |&old| hash(&boards[old as usize * words..][..words]));
        Some(number)
    }

    pub fn bytes(&self) -> usize {
        self.capacity * self.bytes_per_board()
    }

    fn bytes_per_board(&self) -> usize {
        8 * self.words + size_of::<T>() + HASH_BYTES_PER_BOARD
    }

    #[cold]
    fn grow(&mut self, memory: usize, context: &Context) -> Option<()> {
        let count = self.notes.len();
        let room = (memory / self.bytes_per_board()).min(u32::MAX as usize).min((2 * count).max(FIRST_CAPACITY));
        let more = room.checked_sub(count).filter(|&more| more > count / MIN_GROWTH_SHARE)?;
        let bytes = room * self.bytes_per_board();
        context.hold(&mut self.reservation, bytes).ok()?;
        self.boards.try_reserve_exact(more * self.words).ok()?;
        self.notes.try_reserve_exact(more).ok()?;
        self.capacity = room;
        // Refilling reads the boards in order, and the old table need not stay beside the new one.
        self.numbers = HashTable::new();
        self.numbers.try_reserve(room, |_| 0).ok()?;
        for (number, board) in self.boards.chunks(self.words).enumerate() {
            if number * self.words % WORDS_PER_CHECK < self.words {
                context.budget.check().ok()?;
            }
            self.numbers.insert_unique(hash(board), number as u32, |_| unreachable!("there is room for all"));
        }
        Some(())
    }
}

#[inline]
fn hash(board: &[u64]) -> u64 {
    xxh3_64(bytemuck::cast_slice(board))
}
