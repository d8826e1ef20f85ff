//! The second network: it says whether a number of up to three digits is at a spot, and which.

use std::sync::LazyLock;

use super::finder::Spot;
use super::network::{Maps, Network, logistic};
use super::plane::Plane;
use crate::geometry::Vector;

/// The size of the network's input, and the height of the digits there, in pixels.
const WIDTH: usize = 44;
const HEIGHT: usize = 24;
const DIGIT_HEIGHT: f64 = 15.0;
/// Added to an input's variance before its contrast is raised, so that noise on a plain tile stays faint.
const LEAST_VARIANCE: f32 = 0.002;
/// The hundreds, tens and units. Each is a digit, or else absent.
const PLACES: usize = 3;
const ABSENT: usize = 10;
const CLASSES: usize = ABSENT + 1;
/// The spots that are read together.
const BATCH: usize = 32;

/// What the reader makes of a spot.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub spot: Spot,
    /// The chance that it is a number at all.
    pub belief: f32,
    places: [[f32; CLASSES]; PLACES],
}

impl Label {
    pub fn likeliest(&self) -> usize {
        let best = |chances: &[f32; CLASSES]| (0..CLASSES).max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
        self.places.iter().filter_map(best).fold(0, |number, class| number * 10 + class % ABSENT)
    }

    /// The chance that it is a number, and the likeliest one.
    pub fn clarity(&self) -> f32 {
        self.belief * self.chance_of(self.likeliest())
    }

    /// The chance that it says this number, with or without leading zeros, if it is a number at all.
    pub fn chance_of(&self, number: usize) -> f32 {
        let chance = |(chances, unit): (&[f32; CLASSES], usize)| {
            let is_leading_zero = number < unit && unit > 1;
            chances[number / unit % 10] + if is_leading_zero { chances[ABSENT] } else { 0.0 }
        };
        self.places.iter().zip([100, 10, 1]).map(chance).product()
    }
}

/// The directions in which the text at a spot runs across and down, as unit vectors.
pub(super) type Axes = [Vector; 2];

pub(super) fn read(plane: &Plane, spots: &[Spot], axes: Axes) -> Vec<Label> {
    static READER: LazyLock<Network> =
        LazyLock::new(|| Network::parse(include_bytes!("reader.bin")).expect("a whole network"));
    let mut labels = Vec::new();
    for spots in spots.chunks(BATCH) {
        let values = spots.iter().map(|spot| input(plane, spot, axes)).collect::<Vec<_>>().concat();
        let answers = READER.run(Maps { height: HEIGHT, width: WIDTH, values }).values;
        for (&spot, answer) in spots.iter().zip(answers.chunks(1 + PLACES * CLASSES)) {
            let places = std::array::from_fn(|place| softmax(answer[1..].as_chunks().0[place]));
            labels.push(Label { spot, belief: logistic(answer[0]), places });
        }
    }
    labels
}

/// The pixels round a spot, with each colour's mean taken out and the contrast made standard.
fn input(plane: &Plane, spot: &Spot, [across, down]: Axes) -> Vec<f32> {
    let step = spot.height / DIGIT_HEIGHT;
    let (across, down) = (across * step * WIDTH as f64 / 2.0, down * step * HEIGHT as f64 / 2.0);
    let quad = [-across - down, across - down, across + down, down - across].map(|offset| spot.centre + offset);
    let mut values = plane.sample(&quad, WIDTH, HEIGHT);
    for channel in 0..3 {
        let mean = values[channel..].iter().step_by(3).sum::<f32>() / (WIDTH * HEIGHT) as f32;
        values[channel..].iter_mut().step_by(3).for_each(|value| *value -= mean);
    }
    let variance = values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32;
    let gain = (variance + LEAST_VARIANCE).sqrt().recip();
    values.iter_mut().for_each(|value| *value *= gain);
    values
}

fn softmax(scores: [f32; CLASSES]) -> [f32; CLASSES] {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| (score - top).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
