//! Scaled and straightened copies of a picture.

use image::RgbImage;

use crate::geometry::{Homography, Point, Quad, rectangle, width_and_height};

/// Red, green and blue, each from 0 to 255.
pub(crate) type Colour = [f32; 3];

/// A part of a picture, and the way back from its pixels to the picture's.
pub(crate) struct View {
    pub pixels: RgbImage,
    pub to_picture: Homography,
}

impl View {
    /// A quad as a rectangle of this many pixels.
    pub fn new(picture: &RgbImage, quad: &Quad, width: f64, height: f64) -> View {
        let (width, height) = (width.round().max(1.0), height.round().max(1.0));
        let colours = resample(picture, quad, width as usize, height as usize);
        let levels = colours.as_flattened().iter().map(|level| (level + 0.5) as u8).collect();
        let pixels = RgbImage::from_raw(width as u32, height as u32, levels).expect("a colour for each pixel");
        View { pixels, to_picture: Homography::scaling(1.0 / width, 1.0 / height).then(Homography::onto(quad)) }
    }

    /// A quad in its own proportions, with this many pixels on its longer side.
    pub fn with_side(picture: &RgbImage, quad: &Quad, side: f64) -> View {
        let (width, height) = width_and_height(quad);
        let scale = side / width.max(height);
        View::new(picture, quad, width * scale, height * scale)
    }
}

pub(crate) fn outline(picture: &RgbImage) -> Quad {
    rectangle(0.0, 0.0, picture.width().into(), picture.height().into())
}

pub(crate) fn longer_side(quad: &Quad) -> f64 {
    let (width, height) = width_and_height(quad);
    width.max(height)
}

/// A quad with a share of its width and height added on each side.
pub(crate) fn widened(quad: &Quad, share: f64) -> Quad {
    Homography::onto(quad).quad(&rectangle(-share, -share, 1.0 + share, 1.0 + share))
}

/// The mean colour of each part of a quad, row by row.
pub(crate) fn resample(picture: &RgbImage, quad: &Quad, columns: usize, rows: usize) -> Vec<Colour> {
    const MAX_TAPS: f64 = 4.0;
    let (width, height) = width_and_height(quad);
    // Each tap blends two pixels each way, so taps may be a little more than a pixel apart.
    let taps = ((width / columns as f64).max(height / rows as f64) / 1.5).ceil().clamp(1.0, MAX_TAPS).max(1.0) as usize;
    let map =
        Homography::scaling(1.0 / (columns * taps) as f64, 1.0 / (rows * taps) as f64).then(Homography::onto(quad));
    let (mut colours, share) = (vec![[0.0; 3]; columns * rows], 1.0 / (taps * taps) as f32);
    for y in 0..rows * taps {
        for (column, mean) in colours[y / taps * columns..][..columns].iter_mut().enumerate() {
            for x in column * taps..(column + 1) * taps {
                let colour = colour_at(picture, map.at(f64::from(x as u32) + 0.5, f64::from(y as u32) + 0.5));
                (0..3).for_each(|c| mean[c] += colour[c] * share);
            }
        }
    }
    colours
}

/// Blends the four nearest pixels. Beyond the picture, its border goes on.
#[inline(always)]
pub(crate) fn colour_at(picture: &RgbImage, point: Point) -> Colour {
    /// The parts of a pixel to which places are rounded, so that all of the blending is in whole numbers.
    const PARTS: i32 = 256;
    let around = |place: f64, count: u32| {
        let place = (((place - 0.5) * f64::from(PARTS) + 0.5) as i32).clamp(0, (count as i32 - 1) * PARTS);
        ((place / PARTS) as usize, ((place + PARTS - 1) / PARTS) as usize, place % PARTS)
    };
    let (left, right, across) = around(point.x, picture.width());
    let (top, bottom, down) = around(point.y, picture.height());
    let (pixels, width) = (picture.as_raw().as_chunks::<3>().0, picture.width() as usize);
    let blend = |from: i32, to: i32, share: i32| from * PARTS + (to - from) * share;
    let row =
        |y: usize, c: usize| blend(pixels[y * width + left][c].into(), pixels[y * width + right][c].into(), across);
    let level = |c: usize| blend(row(top, c), row(bottom, c), down) as f32 / (PARTS * PARTS) as f32;
    [level(0), level(1), level(2)]
}

pub(crate) fn mean(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|c| colours.iter().map(|colour| colour[c]).sum::<f32>() / colours.len() as f32)
}

pub(crate) fn squared_distance(a: Colour, b: Colour) -> f32 {
    (0..3).map(|c| (a[c] - b[c]).powi(2)).sum()
}

/// The mean squared distance of colours from their mean.
pub(crate) fn variance(colours: &[Colour]) -> f32 {
    let mean = mean(colours);
    colours.iter().map(|&colour| squared_distance(colour, mean)).sum::<f32>() / colours.len() as f32
}

/// The value that this share of the values lie below.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or(0.0)
}
