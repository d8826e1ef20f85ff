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
    let at = |x: usize, y: usize| map.at(f64::from(x as u32) + 0.5, f64::from(y as u32) + 0.5);
    if !is_upright(quad) {
        return means(columns, rows, taps, |x, y| colour_at(picture, at(x, y)));
    }
    // Most pixels are taken from upright quads, whose columns and rows need each be placed only once.
    let across: Vec<_> = (0..columns * taps).map(|x| Between::new(at(x, 0).x, picture.width())).collect();
    let down: Vec<_> = (0..rows * taps).map(|y| Between::new(at(0, y).y, picture.height())).collect();
    means(columns, rows, taps, |x, y| blend(picture, across[x], down[y]))
}

fn is_upright([top_left, top_right, bottom_right, bottom_left]: &Quad) -> bool {
    /// In pixels. It allows for rounding, and is far below what [`Between`] tells apart.
    const TOLERANCE: f64 = 1e-4;
    let leans = [top_left.x - bottom_left.x, top_right.x - bottom_right.x];
    let slopes = [top_left.y - top_right.y, bottom_left.y - bottom_right.y];
    leans.into_iter().chain(slopes).all(|gap| gap.abs() < TOLERANCE)
}

/// The mean of each square of taps, row by row.
#[inline(always)]
fn means(columns: usize, rows: usize, taps: usize, tap: impl Fn(usize, usize) -> Colour) -> Vec<Colour> {
    let (mut colours, share) = (vec![[0.0; 3]; columns * rows], 1.0 / (taps * taps) as f32);
    for y in 0..rows * taps {
        let means = &mut colours[y / taps * columns..][..columns];
        for offset in 0..taps {
            for (column, mean) in means.iter_mut().enumerate() {
                let colour = tap(column * taps + offset, y);
                (0..3).for_each(|c| mean[c] += colour[c] * share);
            }
        }
    }
    colours
}

/// A place on one axis: the pixels on either side, and how many parts of the way it is from the first.
#[derive(Clone, Copy)]
struct Between {
    low: usize,
    high: usize,
    parts: i32,
}

impl Between {
    /// The parts of a pixel to which places are rounded, so that all of the blending is in whole numbers.
    const PARTS: i32 = 256;

    #[inline(always)]
    fn new(place: f64, pixels: u32) -> Between {
        let last = (pixels as i32 - 1) * Between::PARTS;
        let place = (((place - 0.5) * f64::from(Between::PARTS) + 0.5) as i32).clamp(0, last) as usize;
        let whole = Between::PARTS as usize;
        Between { low: place / whole, high: place.div_ceil(whole), parts: (place % whole) as i32 }
    }

    #[inline(always)]
    fn mix(self, low: i32, high: i32) -> i32 {
        low * Between::PARTS + (high - low) * self.parts
    }
}

/// Blends the four nearest pixels. Beyond the picture, its border goes on.
#[inline(always)]
pub(crate) fn colour_at(picture: &RgbImage, point: Point) -> Colour {
    blend(picture, Between::new(point.x, picture.width()), Between::new(point.y, picture.height()))
}

#[inline(always)]
fn blend(picture: &RgbImage, across: Between, down: Between) -> Colour {
    let (pixels, width) = (picture.as_raw().as_chunks::<3>().0, picture.width() as usize);
    let (upper, lower) = (&pixels[down.low * width..], &pixels[down.high * width..]);
    let row = |pixels: &[[u8; 3]], c: usize| across.mix(pixels[across.low][c].into(), pixels[across.high][c].into());
    let level = |c: usize| down.mix(row(upper, c), row(lower, c)) as f32 / (Between::PARTS * Between::PARTS) as f32;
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
