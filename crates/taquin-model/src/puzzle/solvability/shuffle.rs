//! An even draw from the boards that one blank can reach.

use super::blocks::{BlockFinder, Shape};
use crate::puzzle::{Board, Puzzle};

impl Puzzle {
    /// A board drawn evenly from those that can reach the [completed goal](Puzzle::completed_goal), unless there are
    /// several blanks. `below(n)` must draw evenly from 0 to `n - 1`.
    #[doc(hidden)]
    pub fn shuffled(&self, below: &mut impl FnMut(usize) -> usize) -> Option<Board> {
        if self.blank_count() > 1 {
            return None;
        }
        let goal = self.completed_goal();
        let (mut tiles, blank) = (goal.tiles().to_vec(), goal.blank_index());
        for block in BlockFinder::new(&goal).blocks(&goal, blank) {
            let cells = &block.cells[1..];
            let mut held: Vec<_> = cells.iter().map(|&cell| tiles[cell]).collect();
            if block.shape == Shape::Mesh {
                let mut is_odd = false;
                for last in (1..held.len()).rev() {
                    let other = below(last + 1);
                    held.swap(last, other);
                    is_odd ^= other != last;
                }
                held.swap(0, usize::from(is_odd));
            } else {
                held.rotate_left(below(cells.len()));
            }
            cells.iter().zip(held).for_each(|(&cell, tile)| tiles[cell] = tile);
        }
        // Each reachable board is one of those arrangements, after the blank's walk along a fixed path to its cell.
        let (mut room, mut came_from) = (vec![blank], vec![None; tiles.len()]);
        for next in 0.. {
            let Some(&cell) = room.get(next) else { break };
            for neighbour in goal.neighbours(cell).filter(|&neighbour| neighbour != blank) {
                if came_from[neighbour].is_none() {
                    came_from[neighbour] = Some(cell);
                    room.push(neighbour);
                }
            }
        }
        let walk: Vec<usize> = std::iter::successors(Some(room[below(room.len())]), |&cell| came_from[cell]).collect();
        walk.windows(2).rev().for_each(|step| tiles.swap(step[0], step[1]));
        goal.with_tiles(tiles).ok()
    }
}
