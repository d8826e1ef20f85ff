use std::fmt;

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

use crate::PictureError;
use crate::decode::{Decoded, decoder};

/// A photo or a screenshot, upright and ready to be read.
///
/// ```
/// let picture = taquin_picture::Picture::from_rgba(2, 1, &[0, 0, 0, 255, 255, 255, 255, 255])?;
/// assert_eq!((picture.width(), picture.height()), (2, 1));
/// # Ok::<(), taquin_picture::PictureError>(())
/// ```
#[derive(Clone)]
pub struct Picture {
    width: u32,
    height: u32,
    pub(crate) pixels: RgbImage,
}

impl Picture {
    /// The most pixels that a picture may have, which is above what phones make. A file's header is checked first.
    pub const MAX_PIXELS: u64 = 250_000_000;
    /// The longest file that is decoded.
    pub const MAX_BYTES: usize = 128 << 20;

    /// Whether a file starts as a PNG, JPEG, WebP or HEIC does. Its first 12 bytes are enough.
    pub fn is_picture(start: &[u8]) -> bool {
        decoder(start).is_some()
    }

    /// Decodes a PNG, JPEG or WebP file, and turns it as its EXIF data says.
    pub fn decode(file: &[u8]) -> Result<Picture, PictureError> {
        Picture::decode_within(file, u64::MAX)
    }

    /// Like [`Picture::decode`], but refuses a picture that takes more bytes than these to hold, decode and read.
    pub fn decode_within(file: &[u8], memory: u64) -> Result<Picture, PictureError> {
        let decode = decoder(file).ok_or(PictureError::UnknownFormat)?;
        if file.len() > Picture::MAX_BYTES {
            return Err(PictureError::TooManyBytes);
        }
        // A file that was read from a stream may take twice its length.
        decode(file, memory.checked_sub(2 * file.len() as u64).ok_or(PictureError::OutOfMemory)?).map(Picture::upright)
    }

    /// Takes red, green, blue and alpha bytes, row by row, as a canvas gives them.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Picture, PictureError> {
        let mut decoded = Decoded::empty(width, height, 0, u64::MAX)?;
        if rgba.len() as u64 != 4 * u64::from(width) * u64::from(height) {
            return Err(PictureError::WrongPixelCount { width, height, found: rgba.len() });
        }
        decoded.pixels.add(rgba, 4);
        Ok(Picture::upright(decoded))
    }

    fn upright(Decoded { width, height, pixels, exif }: Decoded) -> Picture {
        // Some programs copy a JPEG's mark along with its EXIF data.
        let exif = exif.as_deref().map(|exif| exif.strip_prefix(b"Exif\0\0").unwrap_or(exif));
        let orientation = exif.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms);
        let mut pixels = DynamicImage::from(pixels.finish());
        pixels.apply_orientation(orientation);
        // EXIF's orientations from 5 to 8 are those with a quarter turn.
        let (width, height) = if orientation.to_exif() >= 5 { (height, width) } else { (width, height) };
        Picture { width, height, pixels: pixels.into_rgb8() }
    }

    /// The width of the upright picture, in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height of the upright picture, in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}
