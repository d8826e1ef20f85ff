//! The first network: it says where numbers of about one height may be, and not what they are.

use std::sync::LazyLock;

use super::network::{Maps, Network, logistic};
use super::plane::Plane;
use crate::geometry::{Point, Vector, rectangle};

/// The network answers for digits from two thirds of this many pixels to one and a half times as many.
pub(super) const USUAL_HEIGHT: f64 = 11.3;
/// The pixels from one of its answers to the next, and how far each of them sees.
const STRIDE: usize = 4;
const REACH: usize = 20;
/// The answers along the side of a patch. A large picture is taken in patches, to bound the memory.
const PATCH: usize = 80;
/// Below this chance, a spot is not worth reading.
const MIN_CHANCE: f32 = 0.15;
/// The most spots of one scale. The reader's time goes by this.
const MAX_SPOTS: usize = 1200;

/// Where a number may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub centre: Point,
    /// The height of its digits.
    pub height: f64,
}

impl Spot {
    /// Whether both can only be the same number.
    pub fn meets(&self, other: &Spot) -> bool {
        let (short, tall) = (self.height.min(other.height), self.height.max(other.height));
        (self.centre - other.centre).norm() < 0.6 * short && tall < 1.7 * short
    }
}

/// The spots that show when `step` units of the plane make one pixel, the likeliest first.
pub(super) fn spots(plane: &Plane, step: f64) -> Vec<Spot> {
    let [columns, rows] = [plane.width, plane.height].map(|side| (side / step) as usize / STRIDE + 1);
    let mut found = Vec::new();
    for top in (0..rows).step_by(PATCH) {
        for left in (0..columns).step_by(PATCH) {
            let first = Point::new(left as f64, top as f64) * STRIDE as f64 * step;
            found.extend(in_patch(plane, step, first, PATCH.min(columns - left), PATCH.min(rows - top)));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut spots: Vec<Spot> = Vec::new();
    for (_, spot) in found {
        if spots.len() < MAX_SPOTS && !spots.iter().any(|other| other.meets(&spot)) {
            spots.push(spot);
        }
    }
    spots
}

/// The likely spots and their chances, among so many answers from a first point on.
fn in_patch(plane: &Plane, step: f64, first: Point, columns: usize, rows: usize) -> Vec<(f32, Spot)> {
    static FINDER: LazyLock<Network> =
        LazyLock::new(|| Network::parse(include_bytes!("finder.bin")).expect("a whole network"));
    let [width, height] = [columns, rows].map(|answers| (answers - 1) * STRIDE + 2 * REACH);
    let start = first - Vector::repeat(REACH as f64 * step);
    let end = start + Vector::new(width as f64, height as f64) * step;
    let values = plane.sample(&rectangle(start.x, start.y, end.x, end.y), width, height);
    let answers = FINDER.run(Maps { height, width, values }).values;

    let spot = |(index, &[score, across, down, size]): (usize, &[f32; 4])| {
        let place =
            Vector::new((index % columns) as f64 + f64::from(across), (index / columns) as f64 + f64::from(down));
        let height = USUAL_HEIGHT * f64::from(size).exp() * step;
        (logistic(score), Spot { centre: first + place * STRIDE as f64 * step, height })
    };
    answers.as_chunks().0.iter().enumerate().map(spot).filter(|&(chance, _)| chance >= MIN_CHANCE).collect()
}
