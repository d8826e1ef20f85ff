//! A small neural network that estimates the moves left, for beams to go by. `crates/taquin-train` trains it.
//!
//! Each pair of a tile and a cell has a row of weights and a linear weight. A board's rows are summed, cut off at
//! zero, squared, and weighed by the blank's cell. A move changes two terms of the sum, so little is done for a node.

mod lanes;
mod models;
mod steering;

use lanes::{LANES, Lanes, Vector};
pub use models::on_demand;
pub(crate) use models::{corner_side, network_for};
pub(crate) use steering::Steering;
use taquin_model::grid;

use super::beam::{Arena, Evaluator, Node, PADDING};

/// How a file of weights starts. The last byte is the format's version.
pub const MAGIC: &[u8] = b"TQNET\x01";
/// The stored units. Each has a twin that sees the board through [`twin_cell`].
pub const UNITS: usize = 128;
const VECTORS: usize = 2 * UNITS / LANES;
/// The score of one move.
pub const MOVE: i32 = 1 << 16;
/// What the stored rows are multiplied by.
pub const ROW_SCALE: i16 = 16;
/// What the stored linear weights are multiplied by.
pub const LINEAR_SCALE: i32 = MOVE / 256;

/// A square board's cell in the transposed board. Other boards have no such symmetry, and twins see them as they are.
pub fn twin_cell(width: usize, height: usize, cell: usize) -> usize {
    if width == height { cell % width * width + cell / width } else { cell }
}

/// A network for the board of one size, and for every rectangle in that board's last corner.
pub struct Network {
    width: usize,
    height: usize,
    /// By tile and cell. The blank's weights are folded into the others, which leaves its own at zero.
    rows: Vec<Vector>,
    linear: Vec<i32>,
    /// The sums for a board of blanks alone.
    bias: Vec<Vector>,
    linear_bias: i32,
    /// By the blank's cell.
    outputs: Vec<Vector>,
}

impl Network {
    /// Reads [`MAGIC`], a byte each for the width and the height, the rows as `i8`, and as little-endian `i16` the
    /// biases, the outputs and the linear weights.
    pub fn read(file: &[u8]) -> Network {
        let file = file.strip_prefix(MAGIC).expect("the weights are in this format");
        let (width, height) = (usize::from(file[0]), usize::from(file[1]));
        let (cells, units) = (width * height, UNITS);
        let (rows, words) = file[2..].split_at(cells * cells * units);
        let words: Vec<i16> = words.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        let (bias, words) = words.split_at(units);
        let (outputs, linear) = words.split_at(cells * units);

        let mirror = |cell: usize| twin_cell(width, height, cell);
        let views = |tile: usize, cell: usize| [tile * cells + cell, mirror(tile) * cells + mirror(cell)];
        let row = |tile, cell| {
            let stored = views(tile, cell).into_iter().flat_map(|pair| &rows[pair * units..][..units]);
            stored.map(|&weight| i16::from(weight as i8) * ROW_SCALE)
        };
        let weight =
            |tile, cell| views(tile, cell).map(|pair| i32::from(linear[pair]) * LINEAR_SCALE).iter().sum::<i32>();
        let blank = cells - 1;
        let pairs = || (0..cells).flat_map(|tile| (0..cells).map(move |cell| (tile, cell)));

        let mut folded = Vec::with_capacity(2 * rows.len());
        let mut bias = bias.repeat(2);
        let blank_rows: Vec<Vec<i16>> = (0..cells).map(|cell| row(blank, cell).collect()).collect();
        for (tile, cell) in pairs() {
            row(tile, cell).for_each(|weight| folded.push(weight));
            let newest = folded.len() - 2 * units;
            folded[newest..].iter_mut().zip(&blank_rows[cell]).for_each(|(weight, blank)| *weight -= blank);
        }
        for row in &blank_rows {
            bias.iter_mut().zip(row).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
        }
        let outputs =
            (0..cells).flat_map(|cell| [cell, mirror(cell)]).flat_map(|cell| &outputs[cell * units..][..units]);
        Network {
            width,
            height,
            rows: Vector::pack(&folded),
            linear: pairs().map(|(tile, cell)| weight(tile, cell) - weight(blank, cell)).collect(),
            bias: Vector::pack(&bias),
            linear_bias: (0..cells).map(|cell| weight(blank, cell)).sum(),
            outputs: Vector::pack(&outputs.copied().collect::<Vec<_>>()),
        }
    }

    /// A board whose tiles are named after their homes, set in the last corner of an otherwise solved one.
    pub fn arena(&self, width: usize, tiles: &[u16]) -> Arena {
        let (top, left) = (self.height - tiles.len() / width, self.width - width);
        let shifted = |cell: usize| (top + cell / width) * self.width + left + cell % width;
        let mut board: Vec<u8> = (0..self.width * self.height).map(|tile| tile as u8).collect();
        tiles.iter().enumerate().for_each(|(cell, &tile)| board[shifted(cell)] = shifted(tile.into()) as u8);
        let blank = board.iter().position(|&tile| usize::from(tile) == board.len() - 1).expect("a board has a blank");
        Arena::new(self.width, board, blank, |row, column| row >= top && column >= left)
    }

    /// Sums are not stored with the nodes. One sum follows the boards, and is mended where each differs from the last.
    #[inline(always)]
    fn score_with(&self, lanes: impl Lanes, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        let cells = self.width * self.height;
        let (rows, outputs) = (self.rows.as_chunks::<VECTORS>().0, self.outputs.as_chunks::<VECTORS>().0);
        let pair = |tile: u8, cell: usize| usize::from(tile) * cells + cell;
        let mut blanks = [0; 128];
        blanks[..cells].fill((cells - 1) as u8);
        let mut previous = &blanks[..arena.board.len()];
        let (mut sum, mut linear) = (self.bias.as_chunks::<VECTORS>().0[0], self.linear_bias);

        for (node, board) in nodes.iter_mut().zip(boards.chunks_exact(arena.board.len())) {
            for (half, (new, old)) in board.chunks(64).zip(previous.chunks(64)).enumerate() {
                let mut changed = 0;
                for (part, (new, old)) in new.as_chunks().0.iter().zip(old.as_chunks().0).enumerate() {
                    changed |= u64::from(lanes.differences(new, old)) << (part * PADDING);
                }
                for at in grid::cells(changed) {
                    let (came, went) = (pair(new[at], 64 * half + at), pair(old[at], 64 * half + at));
                    linear += self.linear[came] - self.linear[went];
                    lanes.exchange(&mut sum, &rows[came], &rows[went]);
                }
            }
            previous = board;
            for way in node.ways() {
                let (tile, from) = (node.tiles[way & 3], usize::from(arena.beside(node.blank, way)));
                let (came, went) = (pair(tile, node.blank.into()), pair(tile, from));
                let hidden = lanes.output(&sum, &rows[came], &rows[went], &outputs[from]);
                node.scores[way & 3] = hidden.wrapping_add(linear + self.linear[came] - self.linear[went]);
            }
        }
    }
}

impl Evaluator for Network {
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        lanes::score(self, arena, boards, nodes);
    }
}

#[cfg(test)]
mod tests {
    use super::super::beam::Beam;
    use super::*;

    /// Checks every batch against the portable arithmetic, with each board summed from nothing.
    struct Checked(Network);

    impl Evaluator for Checked {
        fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
            let mut expected = nodes.to_vec();
            for (node, board) in expected.chunks_mut(1).zip(boards.chunks(arena.board.len())) {
                self.0.score_with(lanes::Portable, arena, board, node);
            }
            self.0.score(arena, boards, nodes);
            assert!(nodes.iter().zip(&expected).all(|(node, expected)| node.scores == expected.scores));
        }
    }

    #[test]
    fn fast_running_sums_equal_portable_fresh_ones() {
        for file in [&include_bytes!("weights/5x5.bin")[..], include_bytes!("weights/7x7.bin")] {
            let evaluator = Checked(Network::read(file));
            let side = evaluator.0.width;
            let arena = evaluator.0.arena(side, &(0..(side * side) as u16).rev().collect::<Vec<_>>());
            let mut beam = Beam::new(arena, &evaluator, 50, usize::MAX);
            (0..40).for_each(|_| assert!(beam.step(&evaluator, 50) > 0));
        }
    }
}
