//! Makes a picture smaller as its rows arrive, so that the whole of it need never be in memory.

use image::RgbImage;

/// A larger picture is reduced. In one of a camera's shape, a digit a three-hundredth as high is still legible.
const MAX_KEPT_PIXELS: f64 = 4.2e6;
const MAX_KEPT_SIDE: u32 = 8192;
/// What is transparent becomes this light grey, on which both black and white ink show.
const BACKDROP: u32 = 200;

/// Averages square blocks of pixels.
pub(crate) struct Reducer {
    width: usize,
    height: usize,
    block: usize,
    rows_added: usize,
    /// Red, green and blue in each block of the present band of rows.
    sums: Vec<[u32; 3]>,
    reduced: Vec<u8>,
}

impl Reducer {
    /// Reduces as little as the limits on what is kept allow.
    pub fn new(width: u32, height: u32) -> Reducer {
        let for_area = (f64::from(width) * f64::from(height) / MAX_KEPT_PIXELS).sqrt().ceil() as u32;
        Reducer::with_block(width, height, for_area.max(width.max(height).div_ceil(MAX_KEPT_SIDE)))
    }

    pub fn with_block(width: u32, height: u32, block: u32) -> Reducer {
        let [width, height, block] = [width, height, block].map(|pixels| pixels as usize);
        Reducer { width, height, block, rows_added: 0, sums: vec![[0; 3]; width.div_ceil(block)], reduced: Vec::new() }
    }

    /// The bytes of the reduced picture.
    pub fn bytes(&self) -> usize {
        3 * self.sums.len() * self.height.div_ceil(self.block)
    }

    /// Takes whole rows of grey, grey and alpha, RGB, or RGBA.
    pub fn add(&mut self, rows: &[u8], channels: usize) {
        let over_backdrop =
            |level: u8, alpha: u8| (u32::from(level) * u32::from(alpha) + BACKDROP * u32::from(255 - alpha)) / 255;
        self.reduced.reserve_exact(self.bytes() - self.reduced.len());
        for row in rows.chunks_exact(self.width * channels) {
            match channels {
                1 => self.add_row(row, |[grey]| [grey.into(); 3]),
                2 => self.add_row(row, |[grey, alpha]| [over_backdrop(grey, alpha); 3]),
                3 => self.add_row(row, |colour: [u8; 3]| colour.map(u32::from)),
                _ => self.add_row(row, |[colour @ .., alpha]: [u8; 4]| colour.map(|level| over_backdrop(level, alpha))),
            }
        }
    }

    fn add_row<const CHANNELS: usize>(&mut self, row: &[u8], colour: impl Fn([u8; CHANNELS]) -> [u32; 3]) {
        for (pixels, sum) in row.as_chunks().0.chunks(self.block).zip(&mut self.sums) {
            for colour in pixels.iter().copied().map(&colour) {
                *sum = [0, 1, 2].map(|c| sum[c] + colour[c]);
            }
        }
        self.rows_added += 1;
        if self.rows_added.is_multiple_of(self.block) || self.rows_added == self.height {
            let rows = (self.rows_added - 1) % self.block + 1;
            for (index, sum) in self.sums.iter_mut().enumerate() {
                let share = 1.0 / (rows * self.block.min(self.width - index * self.block)) as f32;
                self.reduced.extend(std::mem::take(sum).map(|sum| (sum as f32 * share + 0.5) as u8));
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        let (width, height) = (self.sums.len(), self.height.div_ceil(self.block));
        RgbImage::from_raw(width as u32, height as u32, self.reduced).expect("every row was added")
    }
}
