//! How well the side of each tile continues into the side of each other.

use image::RgbImage;

use super::frame::Frame;
use crate::view::{Colour, colour_at, mean, quantile, resample, squared_distance, variance};

/// Colours that are compared along a side.
const SAMPLES: usize = 32;
/// What one of them counts for. Neighbouring ones mostly say the same. It is set so that wrong boards come with doubts.
const SAMPLE_WEIGHT: f32 = 0.027;
/// How far past the blur of its border a side is measured, and over how many pixels its slope is taken.
const CLEARANCE: f64 = 1.1;
const SLOPE_DEPTH: f64 = 2.0;
/// The share of that slope in brightness that is expected to go on across the seam.
const SLOPE_CARRIED: f32 = 0.3;
/// However a cell looks, it may be the blank: some games show their wallpaper there.
const MAX_BLANK_COST: f32 = 6.0;

/// Costs of tiles as neighbours. Below 0, they fit better than most.
pub(super) struct Seams {
    /// `beside[a][b]` has a on the left, and `below[a][b]` has a on top.
    pub beside: Vec<Vec<f32>>,
    pub below: Vec<Vec<f32>>,
    /// The cost of taking each cell for the blank.
    pub blank: Vec<f32>,
}

/// A point on a tile's side.
struct Rim {
    /// The colour expected just beyond it.
    beyond: [f32; 3],
    /// How far off that may well be: the square of it.
    spread: [f32; 3],
}

impl Seams {
    pub fn new(picture: &RgbImage, frame: &Frame) -> Seams {
        let cells = 0..frame.size.area();
        let [left, right, top, bottom] = [0, 1, 2, 3].map(|side| {
            let depth = clean_depth(picture, frame, side);
            cells.clone().map(|cell| rim(picture, frame, cell, side, depth)).collect::<Vec<_>>()
        });
        Seams { beside: costs(&right, &left), below: costs(&bottom, &top), blank: blank_costs(picture, frame) }
    }

    /// The cost of a cell's four seams, if each side had its best neighbour.
    pub fn best_fit(&self, cell: usize) -> f32 {
        let others = || (0..self.blank.len()).filter(|&other| other != cell);
        let both_sides = |costs: &[Vec<f32>]| {
            others().map(|other| costs[cell][other]).fold(0.0, f32::min)
                + others().map(|other| costs[other][cell]).fold(0.0, f32::min)
        };
        both_sides(&self.beside) + both_sides(&self.below)
    }
}

/// The colours along a tile's left, right, top or bottom side, this many pixels in.
fn strip(picture: &RgbImage, frame: &Frame, cell: usize, side: usize, depth: f64) -> Vec<Colour> {
    const TAPS: usize = 3;
    let (map, length) = (frame.map(), 1.0 - frame.gap);
    let (x, y) = ((cell % frame.size.width()) as f64, (cell / frame.size.width()) as f64);
    let depth = depth * pixel(frame) / frame.pitch();
    let across = if side.is_multiple_of(2) { depth } else { length - depth };
    let tap = |tap: usize| {
        let along = length * (0.04 + 0.92 * (tap as f64 + 0.5) / (SAMPLES * TAPS) as f64);
        colour_at(picture, if side < 2 { map.at(x + across, y + along) } else { map.at(x + along, y + across) })
    };
    (0..SAMPLES).map(|sample| mean(&std::array::from_fn::<_, TAPS, _>(|i| tap(sample * TAPS + i)))).collect()
}

/// Large tiles are measured in coarser pixels, since the frame was found in a reduced picture.
fn pixel(frame: &Frame) -> f64 {
    (frame.pitch() / 110.0).max(1.0)
}

/// How far in the picture starts on one side of every tile, past any bevel, outline or blur: where the tiles stop
/// changing in the same way.
fn clean_depth(picture: &RgbImage, frame: &Frame, side: usize) -> f64 {
    let at = |depth: f64| {
        (0..frame.size.area()).flat_map(|cell| strip(picture, frame, cell, side, depth)).collect::<Vec<_>>()
    };
    let change = |depth: f64| {
        let steps = at(depth)
            .into_iter()
            .zip(at(depth + 1.0))
            .map(|(a, b)| (brightness_and_hue(a)[0] - brightness_and_hue(b)[0]).abs());
        quantile(steps, 0.5)
    };
    let deepest = 0.1 * frame.pitch() / pixel(frame);
    let usual = change(1.5 * deepest);
    let depths = (1..=(2.0 * deepest) as usize).map(|half| half as f64 / 2.0);
    depths.rev().find(|&depth| change(depth) > 1.6 * usual + 0.7).unwrap_or(0.0) + CLEARANCE
}

fn brightness_and_hue([red, green, blue]: Colour) -> [f32; 3] {
    let brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    [brightness, 0.56 * (blue - brightness), 0.71 * (red - brightness)]
}

fn rim(picture: &RgbImage, frame: &Frame, cell: usize, side: usize, depth: f64) -> Vec<Rim> {
    let [outer, inner] = [depth, depth + SLOPE_DEPTH]
        .map(|depth| strip(picture, frame, cell, side, depth).into_iter().map(brightness_and_hue).collect::<Vec<_>>());
    let point = |i: usize| {
        let (before, after) = (outer[i.saturating_sub(1)], outer[(i + 1).min(SAMPLES - 1)]);
        let slope = [0, 1, 2].map(|c| outer[i][c] - inner[i][c]);
        Rim {
            beyond: [outer[i][0] + SLOPE_CARRIED * slope[0], outer[i][1], outer[i][2]],
            spread: [0, 1, 2].map(|c| 1.0 + 0.5 * slope[c].powi(2) + 0.1 * (after[c] - before[c]).powi(2)),
        }
    };
    (0..SAMPLES).map(point).collect()
}

fn costs(firsts: &[Vec<Rim>], seconds: &[Vec<Rim>]) -> Vec<Vec<f32>> {
    // Student's distribution, since a true seam now and then has an outline that runs along it.
    let surprise = |(a, b): (&Rim, &Rim)| {
        // The product takes one logarithm where a sum would take six.
        let channel = |c: usize| {
            let spread = f64::from(a.spread[c] + b.spread[c]);
            (1.0 + f64::from(a.beyond[c] - b.beyond[c]).powi(2) / spread).powi(3) * spread
        };
        0.5 * (0..3).map(channel).product::<f64>().ln() as f32
    };
    let cost =
        |first: &Vec<Rim>, second: &Vec<Rim>| SAMPLE_WEIGHT * first.iter().zip(second).map(surprise).sum::<f32>();
    let raw: Vec<Vec<f32>> =
        firsts.iter().map(|first| seconds.iter().map(|second| cost(first, second)).collect()).collect();
    // A side on the picture's border has no seam. Costs are relative, or the busiest sides would all be sent there.
    let cells = 0..raw.len();
    let others = |cell: usize| cells.clone().filter(move |&other| other != cell);
    let of_first: Vec<f32> = cells.clone().map(|a| quantile(others(a).map(|b| raw[a][b]), 0.3)).collect();
    let of_second: Vec<f32> = cells.clone().map(|b| quantile(others(b).map(|a| raw[a][b]), 0.3)).collect();
    cells.clone().map(|a| cells.clone().map(|b| raw[a][b] - (of_first[a] + of_second[b]) / 2.0).collect()).collect()
}

/// The blank is plain, and it mostly has the colour of the gaps.
fn blank_costs(picture: &RgbImage, frame: &Frame) -> Vec<f32> {
    let cells = 0..frame.size.area();
    let half_gap = frame.gap * frame.pitch() / pixel(frame) / 2.0;
    let gaps: Vec<Colour> = cells
        .clone()
        .flat_map(|cell| [0, 3].map(|side| strip(picture, frame, cell, side, -half_gap)))
        .flatten()
        .collect();
    let gap_colour = [0, 1, 2].map(|c| quantile(gaps.iter().map(|colour| colour[c]), 0.5));
    let cost = |cell: usize| {
        let colours = resample(picture, &frame.tile(cell, 0.12), 10, 10);
        let (texture, tint) = (variance(&colours), squared_distance(mean(&colours), gap_colour));
        2.0 * (1.0 + texture).ln() + 1.5 * (30.0 + tint).ln()
    };
    let costs: Vec<f32> = cells.map(cost).collect();
    let least = quantile(costs.iter().copied(), 0.0);
    costs.iter().map(|cost| (cost - least).min(MAX_BLANK_COST)).collect()
}
