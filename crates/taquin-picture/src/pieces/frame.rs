//! Finds a grid of a known size by the sides of its tiles.
//!
//! Pairs of lines with others evenly spaced between them are tried as the grid's borders. The best quads are then
//! nudged, corner by corner, until every tile's sides lie on edges.

use taquin_model::Size;

use super::lines::{Edges, Line};
use crate::geometry::{Homography, Quad, Vector, contains, distance, rectangle, width_and_height};
use crate::view::{View, outline};

/// The gaps that are tried first, as shares of a cell.
const GAPS: [f64; 4] = [0.0, 0.035, 0.07, 0.13];
const MAX_GAP: f64 = 0.25;
/// A smaller cell, in pixels, shows too little of its piece.
const MIN_CELL: f64 = 12.0;
/// How many pairs of borders each way are crossed with each other, and how many of those quads are refined.
const MAX_PAIRS: usize = 50;
const MAX_REFINED: usize = 10;

/// Where the tiles of a board are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub size: Size,
    /// The outer corners of the corner tiles.
    pub quad: Quad,
    /// The space between tiles, as a share of the distance from one to the next.
    pub gap: f64,
    /// How much of an edge the tiles' sides are, up to 1.
    pub score: f32,
}

impl Frame {
    /// Tiles that fill a quad, with no gaps.
    pub fn filling(quad: Quad, size: Size) -> Frame {
        Frame { size, quad, gap: 0.0, score: 0.0 }
    }

    /// The mean distance from one tile to the next, in pixels.
    pub fn pitch(&self) -> f64 {
        let (width, height) = width_and_height(&self.quad);
        (width / self.size.width() as f64 + height / self.size.height() as f64) / 2.0
    }

    /// A map on which the tile in column x and row y starts at (x, y).
    pub fn map(&self) -> Homography {
        let (width, height) = (self.size.width() as f64 - self.gap, self.size.height() as f64 - self.gap);
        Homography::scaling(1.0 / width, 1.0 / height).then(Homography::onto(&self.quad))
    }

    /// A tile, less a share of its side all round.
    pub fn tile(&self, cell: usize, inset: f64) -> Quad {
        let (x, y) = ((cell % self.size.width()) as f64, (cell / self.size.width()) as f64);
        let (near, far) = (inset * (1.0 - self.gap), (1.0 - inset) * (1.0 - self.gap));
        self.map().quad(&rectangle(x + near, y + near, x + far, y + far))
    }

    fn is_plausible(&self) -> bool {
        let (width, height) = width_and_height(&self.quad);
        let (width, height) = (width / self.size.width() as f64, height / self.size.height() as f64);
        width.min(height) >= MIN_CELL
            && (0.4..2.5).contains(&(width / height))
            && (0.0..MAX_GAP).contains(&self.gap)
            && (0..4).all(|corner| contains(&self.quad, self.quad[corner]))
    }

    fn scored(mut self, edges: &Edges, samples: usize) -> Frame {
        if !self.is_plausible() {
            return Frame { score: -1.0, ..self };
        }
        let (map, side) = (self.map(), 1.0 - self.gap);
        let (columns, rows) = (self.size.width(), self.size.height());
        let mut total = 0.0;
        for (count, length, is_upright) in [(columns, rows, true), (rows, columns, false)] {
            let at = |across: f64, along: f64| if is_upright { map.at(across, along) } else { map.at(along, across) };
            for across in (0..count).flat_map(|tile| [tile as f64, tile as f64 + side]) {
                total +=
                    edges.along(at(across, 0.0), at(across, length as f64 - self.gap), samples * length) / count as f32;
            }
        }
        // Without a gap, two tiles claim the same edge. A grid with gaps must not lose to one laid along half its edges.
        let distinct = (self.gap * self.pitch() / 2.0).min(1.0) as f32;
        self.score = total / 4.0 * (0.85 + 0.15 * distinct);
        self
    }

    /// Climbs to the nearest best fit, in ever smaller steps.
    fn refined(self, edges: &Edges) -> Frame {
        const SAMPLES: usize = 9;
        // Each corner alone, then each side.
        const MOVED: [&[usize]; 8] = [&[0], &[1], &[2], &[3], &[0, 1], &[1, 2], &[2, 3], &[3, 0]];
        let mut best = self.scored(edges, SAMPLES);
        for step in [3.0, 1.5, 1.5, 0.7, 0.7, 0.3] {
            for step in [step, -step] {
                for (corners, shift) in
                    MOVED.iter().flat_map(|corners| [(corners, Vector::x()), (corners, Vector::y())])
                {
                    let mut moved = best;
                    corners.iter().for_each(|&corner| moved.quad[corner] += shift * step);
                    best = better(best, moved.scored(edges, SAMPLES));
                }
                best = better(
                    best,
                    Frame { gap: (best.gap + step / best.pitch()).max(0.0), ..best }.scored(edges, SAMPLES),
                );
            }
        }
        best
    }
}

fn better(a: Frame, b: Frame) -> Frame {
    if b.score > a.score { b } else { a }
}

/// The likeliest frames in a view, the best first, in the picture's pixels. With `near`, only those about there.
pub(crate) fn find(view: &View, size: Size, near: Option<&Quad>) -> Vec<Frame> {
    let edges = Edges::new(&view.pixels);
    let near = near.zip(view.to_picture.inverse()).map(|(quad, to_view)| Frame::filling(to_view.quad(quad), size));
    let is_near = |quad: &Quad| near.is_none_or(|near| distance(quad, &near.quad) < 0.6 * near.pitch());
    let with_best_gap = |quad: Quad| {
        let frames = GAPS.map(|gap| Frame { size, quad, gap, score: 0.0 }.scored(&edges, 3));
        frames.into_iter().fold(frames[0], better)
    };

    let (sides, ends) = (borders(&edges, 0, size.width()), borders(&edges, 1, size.height()));
    let quads = sides.iter().flat_map(|[left, right]| {
        ends.iter().map(|[top, bottom]| {
            [left.crossing(top), right.crossing(top), right.crossing(bottom), left.crossing(bottom)]
        })
    });
    let mut frames = best_apart(quads.filter(is_near).map(with_best_gap).collect(), 0.04, MAX_REFINED);
    frames.push(with_best_gap(near.map_or(outline(&view.pixels), |near| near.quad)));
    let mut frames = best_apart(frames.into_iter().map(|frame| frame.refined(&edges)).collect(), 0.04, MAX_REFINED);
    frames.iter_mut().for_each(|frame| frame.quad = view.to_picture.quad(&frame.quad));
    frames
}

/// The best frames that differ by more than a share of a cell.
fn best_apart(mut frames: Vec<Frame>, share: f64, count: usize) -> Vec<Frame> {
    frames.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut apart: Vec<Frame> = Vec::new();
    for frame in frames.into_iter().filter(|frame| frame.score > 0.0) {
        if apart.len() < count && apart.iter().all(|other| distance(&other.quad, &frame.quad) > share * frame.pitch()) {
            apart.push(frame);
        }
    }
    apart
}

/// Pairs of lines across an axis that have the seams of this many cells between them.
fn borders(edges: &Edges, axis: usize, cells: usize) -> Vec<[Line; 2]> {
    let (mut lines, centre) = (edges.lines(axis), edges.centre());
    let place = |line: &Line| -line.distance_to(centre) / line.normal[axis];
    let slope = |line: &Line| line.normal[1 - axis] / line.normal[axis];
    lines.sort_by(|a, b| place(a).total_cmp(&place(b)));
    let mut pairs = Vec::new();
    for (index, first) in lines.iter().enumerate() {
        for last in &lines[index + 1..] {
            let (pitch, spread) = ((place(last) - place(first)) / cells as f64, slope(last) - slope(first));
            if pitch < MIN_CELL || spread.abs() > 0.5 {
                continue;
            }
            // Perspective crowds the far seams together: `depth` is how much further away one border is.
            let support = |depth: f64| {
                let seams = (1..cells).map(|seam| {
                    let share = seam as f64 / (seam as f64 + depth * (cells - seam) as f64);
                    let (at, lean) = (place(first) + share * pitch * cells as f64, slope(first) + share * spread);
                    let misfit = |line: &Line| {
                        ((place(line) - at) / (0.16 * pitch)).powi(2) + ((slope(line) - lean) / 0.04).powi(2)
                    };
                    lines.iter().map(|line| line.votes * (1.0 - misfit(line)) as f32).fold(0.0, f32::max).sqrt()
                });
                seams.sum::<f32>()
            };
            let seams = [0.7, 0.79, 0.89, 1.0, 1.12, 1.26, 1.42].map(support).into_iter().fold(0.0, f32::max);
            pairs.push((seams + 0.6 * (first.votes.sqrt() + last.votes.sqrt()), [*first, *last]));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    pairs.into_iter().take(MAX_PAIRS).map(|(_, pair)| pair).collect()
}
