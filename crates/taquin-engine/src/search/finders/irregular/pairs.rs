//! The moves that two tiles lose by being in each other's way, for every pair of tiles and of cells.
//!
//! On an open board these are the linear conflicts. Between walls they also see that two tiles are in the wrong order
//! for a corridor, and how far one must go to let the other pass.

use taquin_model::grid::{CellSet, cells};

use super::super::beam::Arena;

/// The table has the fourth power of this many bytes, and takes about 40 ms to fill.
pub(in crate::search::finders) const MAX_CELLS_WITH_PAIRS: usize = 49;
const UNSEEN: u8 = u8::MAX;

pub(super) struct Pairs {
    area: usize,
    tiles: usize,
    /// By tile, its cell, another cell and the tile on that.
    losses: Vec<u8>,
    /// By tile and cell, the other cells where some tile makes it lose.
    rivals: Vec<CellSet>,
}

impl Pairs {
    pub fn bytes(area: usize) -> usize {
        (area * (area + 2)).pow(2)
    }

    /// `homes` has an entry for each tile's number, and a cell for those with exactly one home.
    pub fn new(arena: &Arena, area: usize, homes: &[Option<u8>]) -> Pairs {
        let tiles = homes.len();
        let mut pairs = Pairs { area, tiles, losses: vec![0; (tiles * area).pow(2)], rivals: vec![0; tiles * area] };
        // Missing neighbours are the cell itself, which the search has always seen.
        let around = |cell: u8| {
            let mut neighbours = arena.neighbours(cell);
            std::array::from_fn(|_| neighbours.next().unwrap_or(cell))
        };
        let neighbours: Vec<[u8; 4]> = (0..area as u8).map(around).collect();
        let placed: Vec<(u8, u8)> = (0..).zip(homes).filter_map(|(tile, &home)| Some((tile, home?))).collect();
        let (mut moves, mut queue) = ([[UNSEEN; 64]; 64], vec![[0; 2]; area * area + 1]);
        for (at, &(first, first_home)) in placed.iter().enumerate() {
            for &(second, second_home) in &placed[..at] {
                // Breadth-first search from the homes. The two cannot share a cell, so those entries count as seen.
                for (cell, row) in moves.iter_mut().enumerate().take(area) {
                    *row = [UNSEEN; 64];
                    row[cell] = 0;
                }
                moves[usize::from(first_home)][usize::from(second_home)] = 0;
                let (mut next, mut end) = (0, 1);
                queue[0] = [first_home, second_home];
                while next < end {
                    let [one, other] = queue[next];
                    let made = moves[usize::from(one & 63)][usize::from(other & 63)];
                    let loss = i32::from(made) - arena.distance(first, one) - arena.distance(second, other);
                    if loss > 0 {
                        pairs.note([first, one], [second, other], loss as u8);
                        pairs.note([second, other], [first, one], loss as u8);
                    }
                    let mut reach = |child: [u8; 2]| {
                        let slot = &mut moves[usize::from(child[0] & 63)][usize::from(child[1] & 63)];
                        (queue[end], end) = (child, end + usize::from(*slot == UNSEEN));
                        *slot = (*slot).min(made + 1);
                    };
                    neighbours[usize::from(one)].into_iter().for_each(|cell| reach([cell, other]));
                    neighbours[usize::from(other)].into_iter().for_each(|cell| reach([one, cell]));
                    next += 1;
                }
            }
        }
        pairs
    }

    fn note(&mut self, [tile, cell]: [u8; 2], [other, other_cell]: [u8; 2], loss: u8) {
        let row = self.row(tile, cell);
        self.losses[(row * self.area + usize::from(other_cell)) * self.tiles + usize::from(other)] = loss;
        self.rivals[row] |= 1 << other_cell;
    }

    #[inline(always)]
    fn row(&self, tile: u8, cell: u8) -> usize {
        usize::from(tile) * self.area + usize::from(cell)
    }

    /// How the sum of all pairs' losses changes when a tile of this board slides.
    #[inline(always)]
    pub fn change(&self, board: &[u8], tile: u8, from: u8, to: u8) -> i32 {
        let ([before, after], len) = ([from, to].map(|cell| self.row(tile, cell)), self.area * self.tiles);
        let rivals = self.rivals[before] | self.rivals[after];
        let (before, after) = (&self.losses[before * len..][..len], &self.losses[after * len..][..len]);
        let change = |cell: usize| {
            let index = cell * self.tiles + usize::from(board[cell]);
            i32::from(after[index]) - i32::from(before[index])
        };
        cells(rivals).map(change).sum()
    }
}
