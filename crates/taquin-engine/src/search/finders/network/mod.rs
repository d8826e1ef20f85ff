//! A small neural network that estimates the moves left, for beams to go by. `crates/taquin-train` trains it.
//!
//! Each pair of a tile and a cell has a row of weights and a linear weight. A board's rows are summed, cut off at
//! zero, squared, and weighed by the blank's cell. A move changes two terms of the sum, so little is done for a node.

mod lanes;
mod models;
mod steering;

use lanes::{GROUP, Head, Lanes, Row, Scorer, Words};
pub use models::on_demand;
pub(crate) use models::{corner_side, network_for};
pub(crate) use steering::Steering;
use taquin_model::grid;

use super::beam::{Arena, Evaluator, Node, PADDING};

/// How a file of weights starts. The last byte is the format's version.
pub const MAGIC: &[u8] = b"TQNET\x01";
/// The stored units. Each has a twin that sees the board through [`twin_cell`].
pub const UNITS: usize = 128;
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
    /// By tile and cell. The blank's rows are zero, since its weights are among the biases.
    rows: Vec<Row>,
    /// Likewise, but here the blank's weights are folded into the others and the bias.
    linear: Vec<i32>,
    linear_bias: i32,
    /// By the blank's cell.
    heads: Vec<Head>,
    scorer: Scorer,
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
        let stored = |tile, cell, view: usize, unit: usize| rows[views(tile, cell)[view] * units + unit] as i8;
        let weight =
            |tile, cell| views(tile, cell).map(|pair| i32::from(linear[pair]) * LINEAR_SCALE).iter().sum::<i32>();
        let blank = cells - 1;
        let pairs = || (0..cells).flat_map(|tile| (0..cells).map(move |cell| (tile, cell)));

        let row = |(tile, cell)| {
            let weight = |at: usize| stored(tile, cell, at / GROUP % 2, at / (2 * GROUP) * GROUP + at % GROUP);
            Row(std::array::from_fn(|at| Row::ZERO.wrapping_add_signed(if tile == blank { 0 } else { weight(at) })))
        };
        let head = |cell: usize| {
            let bias =
                |view, unit: usize| bias[unit].wrapping_add(i16::from(stored(blank, cell, view, unit)) * ROW_SCALE);
            Head {
                biases: Words([0, 1].map(|view| std::array::from_fn(|unit| bias(view, unit)))),
                outputs: Words(
                    [cell, mirror(cell)].map(|cell| std::array::from_fn(|unit| outputs[cell * units + unit])),
                ),
            }
        };
        Network {
            width,
            height,
            rows: pairs().map(row).collect(),
            linear: pairs().map(|(tile, cell)| weight(tile, cell) - weight(blank, cell)).collect(),
            linear_bias: (0..cells).map(|cell| weight(blank, cell)).sum(),
            heads: (0..cells).map(head).collect(),
            scorer: lanes::scorers().last().expect("one way works everywhere"),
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
        let (cells, rows) = (self.width * self.height, &self.rows[..]);
        let pair = |tile: u8, cell: usize| usize::from(tile) * cells + cell;
        let mut blanks = [0; 128];
        blanks[..cells].fill((cells - 1) as u8);
        let mut previous = &blanks[..arena.board.len()];
        let (mut sum, mut linear) = (Words([[0; UNITS]; 2]), self.linear_bias);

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
                let mut after = sum;
                lanes.exchange(&mut after, &rows[came], &rows[went]);
                let hidden = lanes.output(&after, &self.heads[from]);
                node.scores[way & 3] = hidden.wrapping_add(linear + self.linear[came] - self.linear[went]);
            }
        }
    }
}

impl Evaluator for Network {
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        (self.scorer)(self, arena, boards, nodes);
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
            for scorer in lanes::scorers() {
                scorer(&self.0, arena, boards, nodes);
                assert!(nodes.iter().zip(&expected).all(|(node, expected)| node.scores == expected.scores));
            }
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
