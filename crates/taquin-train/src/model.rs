//! The network in floating point: its gradient, and its export to the library's format.

use fastrand::Rng;
use taquin_engine::training::{LINEAR_SCALE, MAGIC, MOVE, ROW_SCALE, UNITS, twin_cell};
use taquin_model::Size;

use crate::play::Sample;
use crate::table::{Embedding, Table};

/// Errors beyond this many moves pull no harder.
const ERROR_CLIP: f32 = 8.0;
/// How hard a target above the estimate pulls, compared with one below it. A wide beam follows the luckiest of many
/// boards, so what matters is how well a board may turn out, more than how it does on average.
const OPTIMISM: f32 = 0.08;
const DECAY: f32 = 0.02;

pub struct Model {
    size: Size,
    twins: Vec<usize>,
    /// The largest recent sum of each unit, which the export must leave room for.
    peaks: [f32; UNITS],
    hidden: Embedding<UNITS>,
    linear: Embedding<1>,
    outputs: Table<UNITS>,
}

/// Ways in which pairs of a tile and a cell are alike, each with a rate. Alike pairs share a part of their weights,
/// so that what is learned of one carries over to the others.
fn likenesses(size: Size) -> Vec<(f32, Vec<usize>)> {
    type Key = fn([i32; 2], [i32; 2]) -> [i32; 4];
    let keys: [(f32, Key); 8] = [
        (0.5, |home, at| [home[0], home[1], at[0], at[1]]),
        (1.0, |home, at| [at[0], at[1], (home[0] - at[0]).signum(), (home[1] - at[1]).signum()]),
        (1.0, |home, at| [home[0], home[1], (home[0] - at[0]).signum(), (home[1] - at[1]).signum()]),
        (0.5, |home, at| [home[0], at[0], 0, 0]),
        (0.5, |home, at| [home[1], at[1], 0, 0]),
        (0.3, |home, at| [home[0] - at[0], home[1] - at[1], 0, 0]),
        (0.5, |home, at| [home[0], home[1], at[0], -1]),
        (0.5, |home, at| [home[0], home[1], at[1], -1]),
    ];
    let (side, cells) = (size.width(), size.area());
    let point = |cell: usize| [(cell / side) as i32, (cell % side) as i32];
    let classes = |key: Key| {
        let mut numbers = std::collections::HashMap::new();
        let number = |pair: usize| {
            let next = numbers.len();
            *numbers.entry((pair / cells == cells - 1, key(point(pair / cells), point(pair % cells)))).or_insert(next)
        };
        (0..cells * cells).map(number).collect()
    };
    keys.into_iter().map(|(rate, key)| (rate, classes(key))).collect()
}

impl Model {
    /// A model that starts out close to a convex distance, which is enough to make headway.
    pub fn new(size: Size, rng: &mut Rng) -> Self {
        let (side, cells) = (size.width(), size.area());
        let mut noise = |size: f32| (2.0 * rng.f32() - 1.0) * size;
        let convex = |pair: usize| {
            let (home, cell) = (pair / cells, pair % cells);
            let squared = (home / side).abs_diff(cell / side).pow(2) + (home % side).abs_diff(cell % side).pow(2);
            if home == cells - 1 { 0.0 } else { 0.75 * (squared as f32).powf(0.55) }
        };
        let mut model = Model {
            size,
            twins: (0..cells).map(|cell| twin_cell(side, size.height(), cell)).collect(),
            peaks: [1.0; UNITS],
            hidden: Embedding::new(likenesses(size), 2.0),
            linear: Embedding::new(likenesses(size), 20.0),
            outputs: Table::new(vec![(0.05, (0..cells).collect()), (1.0, vec![0; cells])]),
        };
        model.hidden.rows.set_part(1, |_, _| noise(0.3 / (cells as f32).sqrt()));
        model.hidden.rows.set_part(2, |_, _| noise(0.3 / (cells as f32).sqrt()));
        model.linear.rows.set_part(0, |pair, _| convex(pair));
        model.outputs.set_part(1, |_, unit| if unit % 2 == 0 { 0.2 } else { -0.2 });
        model
    }

    /// Takes one step of gradient descent, and returns the mean squared error before it.
    pub fn learn<'a>(&mut self, samples: impl Iterator<Item = &'a Sample>, rate: f32) -> f32 {
        self.peaks = self.peaks.map(|peak| 0.995 * peak);
        let errors: Vec<f32> = samples.map(|sample| self.add_gradient(sample)).collect();
        self.hidden.descend(rate, DECAY);
        self.linear.descend(rate * 2.0, 0.0);
        self.outputs.descend(rate, 0.0);
        errors.iter().map(|error| error * error).sum::<f32>() / errors.len() as f32
    }

    /// Returns the error. The board counts twice: as it is, and as the twins see it.
    fn add_gradient(&mut self, sample: &Sample) -> f32 {
        let cells = self.size.area();
        let twins = &self.twins;
        let (mut pairs, mut blanks) = ([[0; 128]; 2], [0; 2]);
        let mirror = |cell: u8| twins[usize::from(cell)];
        for (cell, &tile) in sample.board[..cells].iter().enumerate() {
            pairs[0][cell] = usize::from(tile) * cells + cell;
            pairs[1][cell] = mirror(tile) * cells + mirror(cell as u8);
            if usize::from(tile) == cells - 1 {
                blanks = [cell, mirror(cell as u8)];
            }
        }
        let mut error = -sample.moves_left;
        let mut actives = [[0.0; UNITS]; 2];
        for view in 0..2 {
            let sum = self.hidden.sum(&pairs[view][..cells]);
            error += self.linear.sum(&pairs[view][..cells])[0];
            self.peaks.iter_mut().zip(&sum).for_each(|(peak, sum)| *peak = peak.max(sum.abs()));
            actives[view] = sum.map(|sum| sum.max(0.0));
            let mut totals = [0.0; 8];
            for (active, output) in
                actives[view].as_chunks::<8>().0.iter().zip(self.outputs.values[blanks[view]].as_chunks::<8>().0)
            {
                (0..8).for_each(|lane| totals[lane] += active[lane] * active[lane] * output[lane]);
            }
            error += totals.iter().sum::<f32>();
        }
        let pull = error.clamp(-ERROR_CLIP, ERROR_CLIP) * if error < 0.0 { OPTIMISM } else { 1.0 };
        for view in 0..2 {
            let (active, outputs) = (&actives[view], &self.outputs.values[blanks[view]]);
            let slope: [f32; UNITS] = std::array::from_fn(|unit| pull * 2.0 * active[unit] * outputs[unit]);
            self.outputs.add_gradient(blanks[view], &active.map(|active| pull * active * active));
            self.hidden.add_gradient(&pairs[view][..cells], &slope);
            self.linear.add_gradient(&pairs[view][..cells], &[pull]);
        }
        error
    }

    /// The file that `Network::read` reads. Each unit is scaled so that its rows fill a byte, or its sums
    /// three quarters of their range.
    pub fn export(&self) -> Vec<u8> {
        let mut largest = self.peaks.map(|peak| peak / 12.0);
        for row in &self.hidden.rows.values {
            largest.iter_mut().zip(row).for_each(|(largest, weight)| *largest = largest.max(weight.abs()));
        }
        let scales = largest.map(|largest| 127.0 / largest);
        let lane = |unit: usize| scales[unit] * f32::from(ROW_SCALE);
        let mut file = [MAGIC, &[self.size.width() as u8, self.size.height() as u8]].concat();
        for row in &self.hidden.rows.values {
            file.extend(row.iter().zip(&scales).map(|(weight, scale)| (weight * scale).round_ties_even() as i8 as u8));
        }
        // Sums wrap around, so only a whole board's sum has to fit into a word, and not the bias alone.
        let bias = (0..UNITS).map(|unit| f32::from((self.hidden.sum(&[])[unit] * lane(unit)).round() as i32 as i16));
        let output = |unit: usize, weight: f32| weight * MOVE as f32 * 65536.0 / lane(unit).powi(2);
        let outputs = self.outputs.values.iter().flat_map(|row| (0..UNITS).map(|unit| output(unit, row[unit])));
        // Every board has one pair for each cell, so the linear bias can be spread over them.
        let spread = self.linear.sum(&[])[0] / self.size.area() as f32;
        let linear = self.linear.rows.values.iter().map(|[weight]| (weight + spread) * (MOVE / LINEAR_SCALE) as f32);
        file.extend(bias.chain(outputs).chain(linear).flat_map(|word| (word.round_ties_even() as i16).to_le_bytes()));
        file
    }
}
