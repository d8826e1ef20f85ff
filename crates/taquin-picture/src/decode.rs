//! Decodes PNG, JPEG and WebP files, a row at a time where the format allows.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use crate::reduce::Reducer;
use crate::{Picture, PictureError};

/// What the search for a board takes besides two copies of the reduced picture.
const SEARCH_BYTES: u64 = 20 << 20;

/// A file's picture, reduced but not yet upright.
pub(crate) struct Decoded {
    pub width: u32,
    pub height: u32,
    pub pixels: Reducer,
    pub exif: Option<Vec<u8>>,
}

/// Decodes a file, with so many bytes of memory to spare.
type Decode = fn(&[u8], u64) -> Result<Decoded, PictureError>;

/// The decoder for a file that starts with these bytes.
pub(crate) fn decoder(start: &[u8]) -> Option<Decode> {
    match (image::guess_format(start), start.get(4..12)) {
        (Ok(ImageFormat::Png), _) => Some(png),
        (Ok(ImageFormat::Jpeg), _) => Some(jpeg),
        (Ok(ImageFormat::WebP), _) => Some(webp),
        (_, Some(b"ftypheic" | b"ftypheix" | b"ftypmif1")) => Some(|_, _| Err(PictureError::Heic)),
        _ => None,
    }
}

impl Decoded {
    /// Checks the limits before anything large is allocated. The decoder itself holds so many bytes of each pixel.
    pub fn empty(width: u32, height: u32, held: u64, memory: u64) -> Result<Decoded, PictureError> {
        let area = u64::from(width) * u64::from(height);
        if !(1..=Picture::MAX_PIXELS).contains(&area) {
            return Err(PictureError::PixelsOutOfRange { width, height });
        }
        let pixels = Reducer::new(width, height);
        let kept = pixels.bytes() as u64;
        let needed = kept + (held * area).max(kept + SEARCH_BYTES);
        if needed > memory {
            return Err(PictureError::OutOfMemory);
        }
        Ok(Decoded { width, height, pixels, exif: None })
    }
}

fn png(file: &[u8], memory: u64) -> Result<Decoded, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(PictureError::damaged)?;
    let png::Info { width, height, interlaced, .. } = *reader.info();
    let channels = reader.output_color_type().0.samples();
    let mut decoded = Decoded::empty(width, height, if interlaced { channels as u64 } else { 0 }, memory)?;
    if interlaced {
        let mut whole = vec![0; width as usize * height as usize * channels];
        reader.next_frame(&mut whole).map_err(PictureError::damaged)?;
        decoded.pixels.add(&whole, channels);
    } else {
        while let Some(row) = reader.next_row().map_err(PictureError::damaged)? {
            decoded.pixels.add(row.data(), channels);
        }
    }
    // EXIF may follow the pixels. Damage there spoils nothing else.
    reader.finish().ok();
    Ok(Decoded { exif: reader.info().exif_metadata.as_deref().map(Vec::from), ..decoded })
}

fn jpeg(file: &[u8], memory: u64) -> Result<Decoded, PictureError> {
    /// A progressive file's coefficients: two bytes for each of up to four channels.
    const PROGRESSIVE_BYTES: u64 = 8;
    let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(PictureError::damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let held = if decoder.buffers_all_coefficients() == Some(true) { PROGRESSIVE_BYTES } else { 0 };
    let mut decoded =
        Decoded { exif: decoder.exif().cloned(), ..Decoded::empty(width as u32, height as u32, held, memory)? };
    let (mut rows, mut row) = (decoder.scanline_output(), vec![0; 3 * width]);
    for _ in 0..height {
        match rows.read_scanlines(&mut row, 3 * width).map_err(PictureError::damaged)? {
            ScanlineReadStatus::RowsProcessed { rows: 1 } => decoded.pixels.add(&row, 3),
            _ => return Err(PictureError::damaged("the file is cut short")),
        }
    }
    Ok(decoded)
}

fn webp(file: &[u8], memory: u64) -> Result<Decoded, PictureError> {
    /// The decoder's own copy and ours.
    const HELD_BYTES: u64 = 8;
    let mut decoder = image::codecs::webp::WebPDecoder::new(Cursor::new(file)).map_err(PictureError::damaged)?;
    let ((width, height), channels) = (decoder.dimensions(), decoder.color_type().channel_count());
    let mut decoded = Decoded::empty(width, height, HELD_BYTES, memory)?;
    decoded.exif = decoder.exif_metadata().map_err(PictureError::damaged)?;
    let mut whole = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut whole).map_err(PictureError::damaged)?;
    decoded.pixels.add(&whole, channels.into());
    Ok(decoded)
}
