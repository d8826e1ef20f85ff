//! What the blank is charged for being on each cell, so that it gains nothing by merely running against the tiles.
//!
//! Near an edge all tiles want to go inwards, so the blank would gain by running into a corner, and stay there. But it
//! has to come back, and will then lose as much. The *pressure* is the function of the blank's cell that best cancels
//! such gains, found by solving Poisson's equation. What is left is the gain from sorting, and from undoing eddies.

use super::layout::{Area, Layout, Position};
use super::potential::Potential;

/// The pressure is worked out for blocks of cells with this side. Larger ones leave hollows along the edges, which
/// trap a narrow beam.
const BLOCK_SIDE: usize = 2;

pub(super) struct Pressure {
    area: Area,
    /// How many blocks each axis has, and their side along it.
    blocks: [usize; 2],
    sides: [f32; 2],
    /// By block, once fitted, inside a border of zeros.
    values: Vec<f32>,
    /// How much a tile's gain from a step differs from the mean of its block.
    pub spread: f32,
}

impl Pressure {
    /// The area must have at least two rows and two columns.
    pub fn new(area: Area) -> Pressure {
        let extent = area.extent();
        let blocks = extent.map(|lines| (lines / BLOCK_SIDE).max(2));
        let sides = [0, 1].map(|axis| extent[axis] as f32 / blocks[axis] as f32);
        Pressure { area, blocks, sides, values: Vec::new(), spread: 0.0 }
    }

    pub fn fit(&mut self, layout: &Layout, position: &Position, potential: &Potential) {
        let gains = self.mean_gains(layout, position, potential);
        let ([height, width], stride) = (self.blocks, self.stride());
        // Each block's value should be the mean of its neighbours' values plus the rises from them.
        let mut terms = vec![(0.0, 0.0); (height + 2) * stride];
        for point in Area::of(self.blocks).points() {
            let (block, mut rises, mut neighbours) = (point[0] * width + point[1], 0.0, 0.0);
            for (axis, offset) in [(0, width), (1, 1)] {
                let rise = |other: usize| (gains[block][axis] + gains[other][axis]) / 2.0 * self.sides[axis];
                if point[axis] > 0 {
                    (rises, neighbours) = (rises + rise(block - offset), neighbours + 1.0);
                }
                if point[axis] + 1 < self.blocks[axis] {
                    (rises, neighbours) = (rises - rise(block + offset), neighbours + 1.0);
                }
            }
            terms[(point[0] + 1) * stride + point[1] + 1] = (rises, 1.0 / neighbours);
        }
        // Over-relaxation needs rounds in proportion to the side, and far fewer when it starts from the last fit.
        let longest = height.max(width);
        let rounds = if self.values.is_empty() { 3 * longest } else { longest / 2 + 4 };
        let over_relaxation = 2.0 / (1.0 + 2.2 / longest as f32);
        self.values.resize(terms.len(), 0.0);
        let values = &mut self.values[..terms.len()];
        // The two colours of a chessboard take turns, so that no block waits for the one before it.
        for colour in 0..2 * rounds {
            for row in 1..=height {
                for at in (row * stride + 1 + (row + colour) % 2..row * stride + width + 1).step_by(2) {
                    let around = (values[at - stride] + values[at + stride]) + (values[at - 1] + values[at + 1]);
                    values[at] += over_relaxation * ((around + terms[at].0) * terms[at].1 - values[at]);
                }
            }
        }
    }

    fn stride(&self) -> usize {
        self.blocks[1] + 2
    }

    /// For each block, what the blank gains on average by a step down, and by a step right. Also sets the spread.
    fn mean_gains(&mut self, layout: &Layout, position: &Position, potential: &Potential) -> Vec<[f32; 2]> {
        let (costs, mut variance) = (potential.tiles::<false>(), 0.0);
        let border =
            |axis: usize, block: usize| self.area.first[axis] + block * self.area.extent()[axis] / self.blocks[axis];
        let mean_gain = |block: [usize; 2]| {
            let [first, end] = [0, 1].map(|next| [0, 1].map(|axis| border(axis, block[axis] + next)));
            let (mut sums, mut squares) = ([0; 2], 0);
            for row in first[0]..end[0] {
                for cell in
                    (layout.cell([row, first[1]])..layout.cell([row, end[1]])).filter(|&cell| cell != position.blank)
                {
                    let change = |way: usize| i64::from(costs.change(position.tiles[cell] as usize, cell, way));
                    let [down, right] = [0, 1].map(|axis| (change(axis) - change(3 - axis)) / 2);
                    (sums, squares) = ([sums[0] + down, sums[1] + right], squares + down * down + right * right);
                }
            }
            let count = Area { first, end }.cells() as f32;
            let means = sums.map(|sum| sum as f32 / count);
            variance += (squares as f32 - count * (means[0] * means[0] + means[1] * means[1])).max(0.0);
            means
        };
        let gains = Area::of(self.blocks).points().map(mean_gain).collect();
        self.spread = (variance / (2 * self.area.cells()) as f32).sqrt();
        gains
    }

    /// Calls `visit` with each cell and its pressure, which comes from the four nearest blocks.
    pub fn for_each_cell(&self, layout: &Layout, mut visit: impl FnMut(usize, f32)) {
        let between = |axis: usize, line: usize| {
            let place = (line as f32 + 0.5) / self.sides[axis] - 0.5;
            let before = (place as usize).min(self.blocks[axis] - 2);
            (before, place - before as f32)
        };
        let ([height, width], centre) =
            (self.area.extent(), self.values[self.blocks[0] / 2 * self.stride() + self.stride() / 2]);
        let columns: Vec<_> = (0..width).map(|column| between(1, column)).collect();
        for row in 0..height {
            let (above, down) = between(0, row);
            let (upper, lower) = self.values[(above + 1) * self.stride() + 1..].split_at(self.stride());
            let mix = |(upper, lower): (&f32, &f32)| upper + down * (lower - upper) - centre;
            let values: Vec<f32> = upper.iter().zip(lower).map(mix).collect();
            let first = layout.cell([self.area.first[0] + row, self.area.first[1]]);
            for (cell, &(before, right)) in (first..).zip(&columns) {
                visit(cell, values[before] + right * (values[before + 1] - values[before]));
            }
        }
    }
}
