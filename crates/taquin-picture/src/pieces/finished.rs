//! Matches the tiles to the pieces of the finished picture.
//!
//! A camera changes every colour, and by more on one side than the other. So matching the tiles and fitting the light
//! to that match take turns.

use image::RgbImage;
use taquin_model::Size;

use super::frame::Frame;
use crate::assignment::{self, Arrangement, BLANK, Costs};
use crate::geometry::{LeastSquares, Quad, rectangle, width_and_height};
use crate::view::{Colour, mean, outline, quantile, resample, squared_distance, variance};

/// A tile is compared as this many patches each way: enough for its detail, and few enough to forgive a pixel's slip.
const PATCHES: usize = 8;
/// The share of a tile's side that is left out all round, for bevels, round corners and the gap's glow.
const INSET: f64 = 0.1;
/// A tile may show all of its piece, or only the middle, or have a border round it. These are the insets of the piece.
const PIECE_INSETS: [f64; 5] = [0.1, 0.125, 0.16, 0.07, 0.03];
const ROUNDS: usize = 4;
/// How many independent measures the mean colour and the detail of a tile are worth.
const COLOUR_WEIGHT: f32 = 1.9;
const DETAIL_WEIGHT: f32 = 4.5;
/// Above this misfit, something such as glare spoils whole tiles, and their differences count for less.
const TRUSTED_MISFIT: f32 = 0.06;

pub(super) struct Match {
    pub frame: Frame,
    costs: Costs,
    /// For each cell, the mean squared difference from its piece.
    errors: Vec<f32>,
    /// The share of the tiles' variance that the pieces leave unexplained.
    pub misfit: f32,
}

impl Match {
    pub fn arrangements(&self) -> Vec<Arrangement> {
        let trust = (TRUSTED_MISFIT / self.misfit).min(1.0);
        let shown = self.costs.shown.iter().map(|cell| cell.iter().map(|cost| cost * trust).collect()).collect();
        assignment::best_and_rivals(&Costs { shown, missing: self.costs.missing.clone() })
    }

    /// The cells that fit their pieces far worse than the others do.
    pub fn suspects(&self) -> Vec<usize> {
        let usual = quantile(self.errors.iter().copied(), 0.7);
        (0..self.errors.len()).filter(|&cell| self.misfit > 0.25 || self.errors[cell] > 8.0 * usual + 300.0).collect()
    }
}

/// A tile or a piece.
struct Patches {
    colours: Vec<Colour>,
    mean: Colour,
}

impl Patches {
    fn new(colours: Vec<Colour>) -> Patches {
        Patches { mean: mean(&colours), colours }
    }

    fn of_each_tile(picture: &RgbImage, frame: &Frame, inset: f64) -> Vec<Patches> {
        let cut = |cell| resample(picture, &frame.tile(cell, inset), PATCHES, PATCHES);
        (0..frame.size.area()).map(cut).map(Patches::new).collect()
    }
}

/// The ways in which a game may have cut up the finished picture: whole, or its middle or its top left in the board's
/// proportions.
pub(super) fn cuts(finished: &RgbImage, board: &Frame) -> Vec<Frame> {
    let whole = outline(finished);
    let ((width, height), (board_width, board_height)) = (width_and_height(&whole), width_and_height(&board.quad));
    let mut quads: Vec<Quad> = vec![whole];
    for shape in [board.size.width() as f64 / board.size.height() as f64, board_width / board_height] {
        let (x, y) = ((width - height * shape).max(0.0) / 2.0, (height - width / shape).max(0.0) / 2.0);
        if quads.iter().all(|quad| (quad[0].x - x).abs() + (quad[0].y - y).abs() > 0.03 * width) {
            quads.extend([
                rectangle(x, y, width - x, height - y),
                rectangle(0.0, 0.0, width - 2.0 * x, height - 2.0 * y),
            ]);
        }
    }
    quads.into_iter().map(|quad| Frame::filling(quad, board.size)).collect()
}

/// The best match of any of the frames to any of the cuts. `missing` has the cost of each piece's being on no tile.
pub(super) fn best_match(
    picture: &RgbImage,
    frames: &[Frame],
    finished: &RgbImage,
    cuts: &[Frame],
    missing: &[f32],
) -> Option<Match> {
    let try_match = |frame: &Frame, cut: &Frame, inset: f64| {
        let tiles = Patches::of_each_tile(picture, frame, INSET);
        (fit(frame, &tiles, &Patches::of_each_tile(finished, cut, inset), missing), *cut)
    };
    let by_misfit = |a: &(Match, Frame), b: &(Match, Frame)| a.0.misfit.total_cmp(&b.0.misfit);
    let pairs = frames.iter().flat_map(|frame| cuts.iter().map(move |cut| (frame, cut)));
    let (rough, cut) = pairs.map(|(frame, cut)| try_match(frame, cut, INSET)).min_by(by_misfit)?;
    PIECE_INSETS.iter().map(|&inset| try_match(&rough.frame, &cut, inset)).min_by(by_misfit).map(|(found, _)| found)
}

fn fit(frame: &Frame, tiles: &[Patches], pieces: &[Patches], missing: &[f32]) -> Match {
    let mut light = Light::from_totals(tiles, pieces);
    // The first match trusts the detail alone, since the light is not known yet.
    let (mut colour_noise, mut detail_noise) = (400.0, 10.0);
    let mut found = Match { frame: *frame, costs: Costs::default(), errors: Vec::new(), misfit: f32::MAX };
    for _ in 0..ROUNDS {
        let differences = differences(frame.size, tiles, pieces, &light);
        let cost = |(colour, detail): (f32, f32)| {
            COLOUR_WEIGHT * (1.0 + colour / colour_noise).ln() + DETAIL_WEIGHT * (1.0 + detail / detail_noise).ln()
        };
        let costs_of = |(tile, row): (&Patches, &Vec<(f32, f32)>)| {
            // The blank may have any colour. It is the cell that fits no piece, and more likely a plain one.
            let blank = 0.5 * cost((0.0, variance(&tile.colours)));
            [blank].into_iter().chain(row.iter().copied().map(cost)).collect()
        };
        found.costs =
            Costs { shown: tiles.iter().zip(&differences).map(costs_of).collect(), missing: missing.to_vec() };
        let cells = assignment::best(&found.costs).tiles.into_iter().enumerate();
        let shown: Vec<(usize, usize)> =
            cells.filter(|&(_, tile)| tile != BLANK).map(|(cell, tile)| (cell, tile - 1)).collect();
        let matched = || shown.iter().map(|&(cell, home)| differences[cell][home]);
        colour_noise = 1.0 + 2.0 * quantile(matched().map(|(colour, _)| colour), 0.6);
        detail_noise = 1.0 + quantile(matched().map(|(_, detail)| detail), 0.3);

        found.errors = vec![0.0; tiles.len()];
        shown.iter().zip(matched()).for_each(|(&(cell, _), (colour, detail))| found.errors[cell] = colour + detail);
        let all: Vec<Colour> = shown.iter().flat_map(|&(cell, _)| tiles[cell].colours.iter().copied()).collect();
        found.misfit = (1.0 + found.errors.iter().sum::<f32>() / shown.len() as f32) / (1.0 + variance(&all));
        light = Light::from_match(frame.size, tiles, pieces, &shown, &found.errors).unwrap_or(light);
    }
    found
}

/// For each cell and piece, the squared differences of their mean colours and of what is left.
fn differences(size: Size, tiles: &[Patches], pieces: &[Patches], light: &Light) -> Vec<Vec<(f32, f32)>> {
    let tinted: Vec<Patches> =
        pieces.iter().map(|piece| Patches::new(piece.colours.iter().map(|&c| light.tint(c)).collect())).collect();
    let rows = tiles.iter().enumerate().map(|(cell, tile)| {
        let unshaded = tile.colours.iter().enumerate().map(|(patch, colour)| {
            let brightness = light.brightness(place(size, cell, patch));
            colour.map(|value| value / brightness)
        });
        let tile = Patches::new(unshaded.collect());
        let compare = |piece: &Patches| {
            let whole: f32 = tile.colours.iter().zip(&piece.colours).map(|(&a, &b)| squared_distance(a, b)).sum();
            let colour = squared_distance(tile.mean, piece.mean);
            (colour, (whole / tile.colours.len() as f32 - colour).max(0.0))
        };
        tinted.iter().map(compare).collect()
    });
    rows.collect()
}

/// The terms of a quadratic at a patch's place on the board, which runs from -1 to 1 each way.
fn place(size: Size, cell: usize, patch: usize) -> [f32; 5] {
    let along = |cell: usize, patch: usize, cells: usize| {
        (2 * (cell * PATCHES + patch) + 1) as f32 / (cells * PATCHES) as f32 - 1.0
    };
    let x = along(cell % size.width(), patch % PATCHES, size.width());
    let y = along(cell / size.width(), patch / PATCHES, size.height());
    [x, y, x * x - 0.33, x * y, y * y - 0.33]
}

/// How the finished picture's colours come out in the photo.
#[derive(Clone, Copy)]
struct Light {
    /// For each channel, the weights of red, green, blue, 1, and its own square.
    tint: [[f32; 5]; 3],
    /// The weights of the terms of [`place`].
    shade: [f32; 5],
}

impl Light {
    /// Shuffling keeps the mean and the spread of the colours.
    fn from_totals(tiles: &[Patches], pieces: &[Patches]) -> Light {
        let [seen, known] =
            [tiles, pieces].map(|all| all.iter().flat_map(|one| one.colours.clone()).collect::<Vec<_>>());
        let gain = ((1.0 + variance(&seen)) / (1.0 + variance(&known))).sqrt();
        let mut tint = [[0.0; 5]; 3];
        for (c, weights) in tint.iter_mut().enumerate() {
            (weights[c], weights[3]) = (gain, (mean(&seen)[c] - gain * mean(&known)[c]) / 100.0);
        }
        Light { tint, shade: [0.0; 5] }
    }

    /// Fits tint and shade together, to a grid of patches from each tile. Tiles that fit badly count for less.
    fn from_match(
        size: Size,
        tiles: &[Patches],
        pieces: &[Patches],
        shown: &[(usize, usize)],
        errors: &[f32],
    ) -> Option<Light> {
        let usual = 1.0 + quantile(errors.iter().copied(), 0.6);
        let mut fit = LeastSquares::new(20);
        for &(cell, home) in shown {
            let weight = f64::from(usual / (usual + errors[cell])).sqrt();
            for patch in (0..PATCHES * PATCHES).step_by(3) {
                let (seen, known) = (tiles[cell].colours[patch], pieces[home].colours[patch]);
                for c in 0..3 {
                    // seen × (1 − shade) = tint, which is linear in both.
                    let mut terms = [0.0; 20];
                    terms[5 * c..][..5].copy_from_slice(&Light::terms(known, c));
                    terms[15..].copy_from_slice(&place(size, cell, patch).map(|term| term * seen[c]));
                    fit.add(&terms.map(|term| f64::from(term) * weight), f64::from(seen[c]) * weight);
                }
            }
        }
        (0..20).for_each(|unknown| fit.lean(unknown, f64::from(u8::from(unknown < 15 && unknown % 6 == 0)), 300.0));
        let weights: Vec<f32> = fit.solve()?.into_iter().map(|weight| weight as f32).collect();
        let &[red, green, blue, shade] = weights.as_chunks().0 else { return None };
        Some(Light { tint: [red, green, blue], shade })
    }

    /// Each term is about as large as a colour, so that one leaning suits them all.
    fn terms([red, green, blue]: Colour, channel: usize) -> [f32; 5] {
        [red, green, blue, 100.0, [red, green, blue][channel].powi(2) / 255.0]
    }

    fn tint(&self, colour: Colour) -> Colour {
        [0, 1, 2].map(|c| Light::terms(colour, c).iter().zip(self.tint[c]).map(|(term, weight)| term * weight).sum())
    }

    fn brightness(&self, place: [f32; 5]) -> f32 {
        1.0 / (1.0 - place.iter().zip(self.shade).map(|(term, weight)| term * weight).sum::<f32>()).clamp(0.3, 3.0)
    }
}
