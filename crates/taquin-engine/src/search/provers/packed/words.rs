//! A board of up to 16 cells and the move that led to it, in one word.
//!
//! Nibble i is the cell of tile i, with copies in reading order. Bits 60 and 61 are the direction of the last move.
//! The cell that it left is the blank; or with several blanks or walls, which leave nibble 14 free, it is kept there.

use taquin_model::{Direction, Move};

use crate::search::position::Step;
use crate::search::rules::{Kind, Rules, Score};

/// Where the last move's direction is, and the cell that it left.
pub(super) const DIRECTION_SHIFT: u32 = 60;
const LEFT_SHIFT: u32 = 56;

/// With this many tiles, every nibble below the direction holds one.
const MAX_TILES: usize = super::MAX_CELLS - 1;

const _: () = assert!(4 * MAX_TILES as u32 == DIRECTION_SHIFT && LEFT_SHIFT + 4 == DIRECTION_SHIFT);
const _: () = assert!(super::closed::TAKEN.ilog2() >= DIRECTION_SHIFT + 2);

/// A tile's step to the next cell.
#[derive(Clone, Copy)]
struct Slide {
    from: u8,
    to: u8,
    direction: Direction,
    /// The cells on the far side of the boundary that it crosses.
    beyond: u16,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    kind: Kind,
    weight: Score,
    /// The nibbles of all of its copies.
    first: u8,
    copies: u8,
    homes: u16,
}

/// A board after one more move.
pub(super) struct Slid {
    pub word: u64,
    /// The set of blank cells.
    pub blanks: u16,
    pub kind: Kind,
    /// What the move adds to the sum of the score paid and the Manhattan distance.
    pub rise: Score,
    pub step: Step,
}

pub(super) struct Words {
    tiles: [Tile; 16],
    count: usize,
    open_cells: u16,
    /// The slides into each cell.
    slides: Vec<Vec<Slide>>,
    pub board_bits: u64,
    pub start: u64,
    pub goal: u64,
}

impl Words {
    pub fn new(rules: &Rules) -> Words {
        let (size, blanks) = (rules.size, rules.blank_count());
        let mut tiles = [Tile::default(); 16];
        for kind in rules.kinds() {
            let group = rules.group(kind);
            let homes = rules.homes[group.clone()].iter().map(|home| 1 << home).sum();
            let (first, copies) = ((group.start - blanks) as u8, group.len() as u8);
            tiles[group.start - blanks..group.end - blanks].fill(Tile {
                kind,
                weight: rules.weight(kind),
                first,
                copies,
                homes,
            });
        }
        let slide = |to: usize, direction: Direction| {
            let from = size.neighbour(to, direction.opposite()).filter(|&from| rules.layout.ordinal(from).is_some())?;
            let is_beyond = |&cell: &usize| {
                let [a, b, c] = [from, to, cell].map(|cell| rules.coordinates[cell]);
                (0..2).any(|axis| c[axis].abs_diff(b[axis]) < c[axis].abs_diff(a[axis]))
            };
            let beyond = (0..size.area()).filter(is_beyond).map(|cell| 1 << cell).sum();
            Some(Slide { from: from as u8, to: to as u8, direction, beyond })
        };
        let slides = (0..size.area()).map(|to| Direction::ALL.into_iter().filter_map(|way| slide(to, way)).collect());
        let pack = |cells: &[u16]| cells[blanks..].iter().rev().fold(0, |word, &cell| word << 4 | u64::from(cell));
        let count = rules.homes.len() - blanks;
        Words {
            tiles,
            count,
            open_cells: rules.homes.iter().map(|cell| 1 << cell).sum(),
            slides: slides.collect(),
            board_bits: (1 << (4 * count)) - 1,
            start: pack(&rules.cells_of(&rules.start)),
            goal: pack(&rules.homes),
        }
    }

    /// Where the nibbles of these kinds are.
    pub fn shifts(&self, kinds: &[Kind]) -> Vec<u8> {
        let nibbles =
            |&kind: &Kind| (0..self.count as u8).filter(move |&tile| self.tiles[usize::from(tile)].kind == kind);
        kinds.iter().flat_map(nibbles).map(|nibble| 4 * nibble).collect()
    }

    /// The tile on each cell, a nibble each, and the set of blank cells.
    #[inline]
    fn unpack(&self, word: u64) -> (u64, u16) {
        let (mut board, mut blanks) = (0, self.open_cells);
        for tile in 0..self.count as u64 {
            let cell = word >> (4 * tile) & 15;
            board |= tile << (4 * cell);
            blanks ^= 1 << cell;
        }
        (board, blanks)
    }

    pub fn blanks(&self, word: u64) -> u16 {
        self.unpack(word).1
    }

    /// Calls `visit` for each move but the one that undoes the last, and those of the first few blanks.
    #[inline]
    pub fn expand(&self, word: u64, sleepers: u8, mut visit: impl FnMut(Slid)) {
        let (board, blanks) = self.unpack(word);
        let left = if word & self.board_bits == self.start { u8::MAX } else { self.cell_left(word, blanks) };
        let mut unvisited = (0..sleepers).fold(blanks, |blanks, _| blanks & (blanks - 1));
        while unvisited != 0 {
            for &slide in &self.slides[unvisited.trailing_zeros() as usize] {
                let undoes = slide.to == left && slide.direction as u64 == 3 - (word >> DIRECTION_SHIFT);
                if undoes || blanks >> slide.from & 1 == 1 {
                    continue;
                }
                let index = (board >> (4 * slide.from) & 15) as usize;
                let tile = &self.tiles[index];
                let (moved, is_away) = match tile.copies {
                    1 => (word ^ u64::from(slide.from ^ slide.to) << (4 * index), tile.homes & slide.beyond == 0),
                    _ => move_copy(word, tile, slide),
                };
                let trace = (slide.direction as u64) << DIRECTION_SHIFT
                    | u64::from(slide.from) << LEFT_SHIFT & !self.board_bits;
                visit(Slid {
                    word: moved & self.board_bits | trace,
                    blanks: blanks ^ 1 << slide.from ^ 1 << slide.to,
                    kind: tile.kind,
                    rise: 2 * tile.weight * Score::from(is_away),
                    step: Step { from: slide.to.into(), to: slide.from.into() },
                });
            }
            unvisited &= unvisited - 1;
        }
    }

    #[inline]
    fn cell_left(&self, word: u64, blanks: u16) -> u8 {
        if self.count == MAX_TILES { blanks.trailing_zeros() as u8 } else { (word >> LEFT_SHIFT & 15) as u8 }
    }

    /// The move that led to a word, and the board before it.
    pub fn undo(&self, rules: &Rules, word: u64) -> (Move, u64) {
        let (board, blanks) = self.unpack(word);
        let (left, direction) =
            (usize::from(self.cell_left(word, blanks)), Direction::ALL[(word >> DIRECTION_SHIFT) as usize]);
        let back = self.slides[left].iter().find(|slide| slide.direction == direction.opposite());
        let &back = back.expect("the tile went somewhere");
        let (before, _) = move_copy(word, &self.tiles[(board >> (4 * back.from) & 15) as usize], back);
        (Move::new(rules.size.cell(left), direction), before & self.board_bits)
    }
}

/// Slides one of a tile's copies, and tells whether the far side already had as many as it needs.
fn move_copy(mut word: u64, tile: &Tile, slide: Slide) -> (u64, bool) {
    let shifts = (tile.first..tile.first + tile.copies).map(|nibble| 4 * nibble);
    let mut cells: u16 = shifts.clone().map(|shift| 1 << (word >> shift & 15)).sum();
    let is_away = (cells & slide.beyond).count_ones() >= (tile.homes & slide.beyond).count_ones();
    cells ^= 1 << slide.from | 1 << slide.to;
    for shift in shifts {
        word = word & !(15 << shift) | u64::from(cells.trailing_zeros()) << shift;
        cells &= cells - 1;
    }
    (word, is_away)
}
