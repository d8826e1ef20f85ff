//! A part of a picture as if seen from the front, at any scale.

use image::RgbImage;

use crate::geometry::{Homography, Quad, width_and_height};
use crate::reduce::Reducer;
use crate::view::resample;

/// A picture, then copies of a half, a quarter and so on of its size, so that large digits are averaged and not sampled.
pub(crate) struct Pyramid<'a> {
    picture: &'a RgbImage,
    halves: Vec<RgbImage>,
}

impl Pyramid<'_> {
    pub fn new(picture: &RgbImage) -> Pyramid<'_> {
        let halved = |picture: &RgbImage| {
            let mut reducer = Reducer::with_block(picture.width(), picture.height(), 2);
            reducer.add(picture, 3);
            Some(reducer.finish()).filter(|half| half.width().max(half.height()) > 1)
        };
        Pyramid { picture, halves: std::iter::successors(halved(picture), halved).collect() }
    }
}

/// A quad of the picture as an upright rectangle, in units of about a pixel.
pub(super) struct Plane<'a> {
    pyramid: &'a Pyramid<'a>,
    pub width: f64,
    pub height: f64,
    pub to_picture: Homography,
}

impl<'a> Plane<'a> {
    pub fn new(pyramid: &'a Pyramid, quad: &Quad) -> Plane<'a> {
        let (width, height) = width_and_height(quad);
        let to_picture = Homography::scaling(1.0 / width, 1.0 / height).then(Homography::onto(quad));
        Plane { pyramid, width, height, to_picture }
    }

    /// The red, green and blue of each part of a quad, row by row, from -1 to 1.
    pub fn sample(&self, quad: &Quad, columns: usize, rows: usize) -> Vec<f32> {
        let step = width_and_height(quad).0 / columns as f64;
        let level = ((step * 1.01).log2() as usize).min(self.pyramid.halves.len());
        let picture = level.checked_sub(1).map_or(self.pyramid.picture, |index| &self.pyramid.halves[index]);
        let scale = 0.5_f64.powi(level as i32);
        let quad = self.to_picture.then(Homography::scaling(scale, scale)).quad(quad);
        let mut values = resample(picture, &quad, columns, rows).into_flattened();
        values.iter_mut().for_each(|level| *level = *level / 128.0 - 1.0);
        values
    }
}
