//! Random boards. A seed must give the same boards for good, so only ChaCha's raw stream comes from a crate.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::distance::Layer;
use crate::puzzle::{Board, Puzzle, can_reach};

/// A stream of random boards that can reach a puzzle's goal. A seed gives the same boards on every platform and in
/// every release.
pub struct Scrambler {
    pub(super) puzzle: Puzzle,
    random: ChaCha20Rng,
    /// The last distance that was asked for, and what a listing of its boards came to.
    pub(super) listed: Option<(u64, Layer)>,
}

impl Scrambler {
    /// A stream for this puzzle's goal and rules. Its start does not matter.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Scrambler {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Scrambler { puzzle: puzzle.clone(), random: ChaCha20Rng::from_seed(key), listed: None }
    }

    /// The next board, drawn evenly from all that can reach the goal, the goal included.
    pub fn board(&mut self) -> Board {
        let goal = self.puzzle.goal().clone();
        let board = |tiles| Board::new(goal.size(), tiles).expect("the tiles are the goal's");
        let mut tiles = goal.tiles().to_vec();
        self.shuffle(&mut tiles);
        if goal.size().is_line() {
            // Only the blanks' places are free.
            let in_order = goal.tiles().iter().filter(|&&tile| tile != 0);
            tiles.iter_mut().filter(|tile| **tile != 0).zip(in_order).for_each(|(place, &tile)| *place = tile);
        } else if !can_reach(&board(tiles.clone()), &goal) {
            // This swap pairs each unsolvable board with one solvable board, so the draw stays even.
            let cells: Vec<usize> = (0..3).filter(|&cell| tiles[cell] != 0).collect();
            tiles.swap(cells[0], cells[1]);
        }
        board(tiles)
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// An even draw from 0 to `count - 1`.
    pub(super) fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        let fair = (1 << 32) / count * count;
        loop {
            let drawn = u64::from(self.random.next_u32());
            if drawn < fair {
                return (drawn % count) as usize;
            }
        }
    }
}
