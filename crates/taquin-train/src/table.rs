//! Rows of weights that are sums of shared parts, trained with Adam.

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

pub struct Table<const N: usize> {
    pub values: Vec<[f32; N]>,
    gradients: Vec<[f32; N]>,
    parts: Vec<Part<N>>,
}

struct Part<const N: usize> {
    rate: f32,
    /// Which of this part's rows each row of the table uses.
    classes: Vec<usize>,
    weights: Vec<[f32; N]>,
    gradients: Vec<[f32; N]>,
    means: Vec<[f32; N]>,
    squares: Vec<[f32; N]>,
}

fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
}

impl<const N: usize> Table<N> {
    /// A table of zeros, from each part's relative rate and classes.
    pub fn new(parts: Vec<(f32, Vec<usize>)>) -> Self {
        let values = vec![[0.0; N]; parts[0].1.len()];
        let part = |(rate, classes): (f32, Vec<usize>)| {
            let zeros = || vec![[0.0; N]; classes.iter().max().map_or(0, |last| last + 1)];
            Part { rate, weights: zeros(), gradients: zeros(), means: zeros(), squares: zeros(), classes }
        };
        Table { gradients: values.clone(), values, parts: parts.into_iter().map(part).collect() }
    }

    /// Sets a part's weights by class and column.
    pub fn set_part(&mut self, part: usize, mut weight: impl FnMut(usize, usize) -> f32) {
        for (class, row) in self.parts[part].weights.iter_mut().enumerate() {
            *row = std::array::from_fn(|column| weight(class, column));
        }
        self.sum_parts();
    }

    pub fn add_gradient(&mut self, row: usize, gradient: &[f32; N]) {
        add(&mut self.gradients[row], gradient);
    }

    /// Follows the gradients that were added, and clears them. Weights shrink by `decay` times the rate.
    pub fn descend(&mut self, rate: f32, decay: f32) {
        for (row, gradient) in self.gradients.iter_mut().enumerate() {
            let gradient = std::mem::replace(gradient, [0.0; N]);
            self.parts.iter_mut().for_each(|part| add(&mut part.gradients[part.classes[row]], &gradient));
        }
        for part in &mut self.parts {
            let rate = rate * part.rate;
            let moments = part.means.as_flattened_mut().iter_mut().zip(part.squares.as_flattened_mut());
            let weights = part.weights.as_flattened_mut().iter_mut().zip(part.gradients.as_flattened_mut());
            for ((weight, gradient), (mean, square)) in weights.zip(moments) {
                // The tiny term keeps idle weights' moments from becoming subnormal, which is slow.
                let gradient = std::mem::take(gradient) + 1e-12;
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient;
                *square = MEMORY * *square + (1.0 - MEMORY) * gradient * gradient;
                *weight -= rate * (*mean / (square.sqrt() + 1e-3) + decay * *weight);
            }
        }
        self.sum_parts();
    }

    fn sum_parts(&mut self) {
        for (row, value) in self.values.iter_mut().enumerate() {
            let mut sum = [0.0; N];
            self.parts.iter().for_each(|part| add(&mut sum, &part.weights[part.classes[row]]));
            *value = sum;
        }
    }
}

/// A bias plus one row for each input that is on.
///
/// It learns as if the inputs had a mean of zero. Otherwise a step moves all the rows of a sum the same way,
/// which throws units so far below zero that they never recover.
pub struct Embedding<const N: usize> {
    pub rows: Table<N>,
    bias: Table<N>,
    /// What has been added to the bias to make up for the drift of the rows.
    shift: [f32; N],
    visits: Vec<f32>,
    sums: f32,
}

impl<const N: usize> Embedding<N> {
    pub fn new(parts: Vec<(f32, Vec<usize>)>, bias_rate: f32) -> Self {
        let (rows, bias) = (Table::new(parts), Table::new(vec![(bias_rate, vec![0])]));
        Embedding { visits: vec![0.0; rows.values.len()], rows, bias, shift: [0.0; N], sums: 0.0 }
    }

    pub fn sum(&self, inputs: &[usize]) -> [f32; N] {
        let mut sum = self.shift;
        add(&mut sum, &self.bias.values[0]);
        inputs.iter().for_each(|&input| add(&mut sum, &self.rows.values[input]));
        sum
    }

    pub fn add_gradient(&mut self, inputs: &[usize], gradient: &[f32; N]) {
        self.bias.add_gradient(0, gradient);
        self.sums += 1.0;
        for &input in inputs {
            self.rows.add_gradient(input, gradient);
            self.visits[input] += 1.0;
        }
    }

    pub fn descend(&mut self, rate: f32, decay: f32) {
        let (total, mut shift) = (self.bias.gradients[0], self.shift);
        for (input, visits) in self.visits.iter_mut().enumerate() {
            *visits /= self.sums;
            add_times(&mut self.rows.gradients[input], -*visits, &total);
            add_times(&mut shift, *visits, &self.rows.values[input]);
        }
        self.rows.descend(rate, decay);
        self.bias.descend(rate, 0.0);
        for (share, row) in self.visits.iter_mut().zip(&self.rows.values) {
            add_times(&mut shift, -std::mem::take(share), row);
        }
        (self.shift, self.sums) = (shift, 0.0);
    }
}

fn add_times<const N: usize>(sum: &mut [f32; N], factor: f32, row: &[f32; N]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
}
