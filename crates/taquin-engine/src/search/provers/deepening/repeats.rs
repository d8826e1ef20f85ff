//! Remembers recent boards, so that a walker can drop one that was reached as cheaply before.
//!
//! That loses no optimum, in whatever order the threads go: a board is recorded only when it joins a walker's nodes, and
//! those are all either expanded or handed on as prefixes. Forgetting a board costs only time.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use taquin_core::{Reservation, prefetch};

use super::sleep;
use crate::search::Context;
use crate::search::rules::{MOVE_BITS, Score};

/// A larger table saves little, since most repeats are near each other.
const MAX_BYTES: usize = 512 << 20;

/// The walkers' nodes get the rest of the prover's memory.
const SHARE_OF_MEMORY: f64 = 0.75;

/// A table has this many slots at first, and grows by this factor when as many nodes have been expanded.
const FIRST_SLOTS: usize = 1 << 10;
const GROWTH: usize = 8;

/// A stamp is a board's score, then its age and then its sleepers, and a lower one covers a higher. The age counts the
/// iterations down, so that an earlier iteration's board rules out only a dearer way.
const AGE_BITS: u32 = 5;
const FIRST_AGE: u64 = (1 << AGE_BITS) - 1;

/// The first stamp of a bucket that a thread is reading or writing. An empty slot's is 0.
const BUSY: u64 = u64::MAX;

/// Each slot is a stamp and then a whole board, so that no two boards are ever confused. A bucket has two: the first
/// keeps the lowest score that has come, whose subtree is likely the largest, and the second the latest other board.
#[derive(Clone)]
pub(in super::super) struct Table {
    words: Arc<Box<[AtomicU64]>>,
    slots: usize,
    age: u64,
}

impl Table {
    #[inline]
    fn bucket(&self, board: &[u64]) -> &[AtomicU64] {
        let mix = |hash: u64, &word: &u64| (hash ^ word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (((board.iter().fold(0, mix) >> 32) * (self.slots / 2) as u64) >> 32) as usize;
        let words = 2 * (1 + board.len());
        &self.words[place * words..][..words]
    }

    #[inline]
    pub fn prefetch(&self, board: &[u64]) {
        let bucket = self.bucket(board);
        prefetch(bucket.as_ptr());
        prefetch(&raw const bucket[bucket.len() - 1]);
    }

    /// Records a board, unless a visit that covers this one is known. The score may include any sum that depends on the
    /// board alone. No thread waits for a bucket: it takes the board for new.
    #[inline]
    pub fn is_new(&self, board: &[u64], score: Score, sleepers: u8) -> bool {
        let (first, second) = self.bucket(board).split_at(1 + board.len());
        let moves = score % (1 << MOVE_BITS);
        let stamp = score - moves + ((moves << AGE_BITS | self.age) << sleep::BITS | u64::from(sleepers));
        let mut kept = first[0].swap(BUSY, Acquire);
        if kept == BUSY {
            return true;
        }
        let holds = |slot: &[AtomicU64]| slot[1..].iter().zip(board).all(|(known, &word)| known.load(Relaxed) == word);
        let enter = |slot: &[AtomicU64]| slot[1..].iter().zip(board).for_each(|(old, &word)| old.store(word, Relaxed));
        let covers = |known: u64| known != 0 && known <= stamp;
        let is_repeat = covers(kept) && holds(first) || covers(second[0].load(Relaxed)) && holds(second);
        if !is_repeat && covers(kept) {
            second[0].store(stamp, Relaxed);
            enter(second);
        } else if !is_repeat {
            kept = stamp;
            enter(first);
        }
        first[0].store(kept, Release);
        !is_repeat
    }
}

/// Owns the table, and replaces it as the search grows.
pub(super) struct Repeats {
    /// The words of a board, or 0 for a search that meets too few repeats to look for them.
    key_words: usize,
    table: Option<Table>,
    memory: Option<Reservation>,
}

impl Repeats {
    pub fn new(key_words: usize) -> Repeats {
        Repeats { key_words, table: None, memory: None }
    }

    pub fn table(&self) -> Option<Table> {
        self.table.clone()
    }

    pub fn begin_iteration(&mut self) {
        self.table = self.table.take().filter(|table| table.age > 1).map(|table| Table { age: table.age - 1, ..table });
    }

    /// Starts afresh with a larger table, if the search has outgrown this one and the memory allows.
    pub fn grow_for(&mut self, expanded: u64, context: &Context) {
        let slots = self.table.as_ref().map_or(0, |table| table.slots);
        if self.key_words == 0 || expanded < slots as u64 {
            return;
        }
        let slot_bytes = (1 + self.key_words) * size_of::<u64>();
        let room = ((context.prover_memory() as f64 * SHARE_OF_MEMORY) as usize).min(MAX_BYTES) / slot_bytes;
        let wanted = (expanded.min(room as u64) as usize * GROWTH).max(FIRST_SLOTS).min(room) / 2 * 2;
        // What it has learnt is worth more than a little room.
        if wanted > 2 * slots && context.hold(&mut self.memory, wanted * slot_bytes).is_ok() {
            self.table = None;
            let words = bytemuck::try_zeroed_slice_box(wanted * (1 + self.key_words)).ok();
            self.table = words.map(|words| Table { words: Arc::new(words), slots: wanted, age: FIRST_AGE });
        }
    }
}
