//! The picture reader as a WebAssembly module. It is apart from the solver's, so that a page loads it only when needed.
//!
//! As there, requests, replies and refusals are JSON text, and `web/package` gives them types.

use taquin::text::Dialect;
use taquin_picture::{Corners, PictureError, ReadOptions};
use taquin_wire::{Refusal, Request};
use wasm_bindgen::prelude::wasm_bindgen;

/// A picture's pixels.
#[wasm_bindgen]
pub struct Picture(taquin_picture::Picture);

#[wasm_bindgen]
impl Picture {
    /// Whether a file that starts with these 12 bytes is in a format that `decode` does not know.
    #[wasm_bindgen(js_name = isForeign)]
    pub fn is_foreign(start: &[u8]) -> bool {
        matches!(taquin_picture::Picture::decode(start), Err(PictureError::UnknownFormat | PictureError::Heic))
    }

    /// Decodes a PNG, JPEG or WebP file.
    pub fn decode(file: &[u8]) -> Result<Picture, String> {
        taquin_picture::Picture::decode(file).map(Picture).map_err(refused)
    }

    /// Takes four bytes for each pixel, in reading order.
    #[wasm_bindgen(js_name = fromRgba)]
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Picture, String> {
        taquin_picture::Picture::from_rgba(width, height, rgba).map(Picture).map_err(refused)
    }
}

/// Reads the board in a picture. Of the request, the size, the goal and `pairs` count.
#[wasm_bindgen]
pub fn read(
    picture: &Picture,
    finished: Option<Picture>,
    corners: Option<String>,
    request: &str,
) -> Result<String, String> {
    let request = Request::from_json(request, Dialect::JavaScript).map_err(refused)?;
    let options = ReadOptions::new()
        .size(request.size)
        .pairs(request.pairs)
        .goal(request.goal().map_err(refused)?)
        .corners(corners.as_deref().map(str::parse::<Corners>).transpose().map_err(refused)?)
        .finished(finished.map(|finished| finished.0));
    let reading = taquin_picture::read(&picture.0, &options).map_err(refused)?;
    Ok(serde_json::to_string(&reading).expect("a reading is plain data"))
}

fn refused(refusal: impl Into<Refusal>) -> String {
    refusal.into().to_javascript()
}
