//! Reads picture puzzles: finds the frame of tiles, then matches them to the finished picture or to each other.

mod finished;
mod frame;
mod jigsaw;
mod lines;
mod seams;

use image::RgbImage;
use taquin_model::Size;

use self::frame::Frame;
use self::seams::Seams;
use crate::assignment::BLANK;
use crate::doubt::Guess;
use crate::geometry::{Quad, distance};
use crate::view::{View, longer_side, outline, widened};
use crate::{Method, PictureError};

/// Frames are looked for at this many pixels, or fewer.
const SEARCH_SIDE: f64 = 720.0;
/// With a lower score, a frame is a chance pattern.
const MIN_FRAME_SCORE: f32 = 0.3;
/// With this score, it is surely the tiles.
const SURE_FRAME_SCORE: f32 = 0.55;
/// Below the first misfit, no other frame or cut is worth trying. Above the second, it is another picture.
const GOOD_MISFIT: f32 = 0.05;
const MAX_MISFIT: f32 = 0.45;
/// Tiles that fit together better than chance by less than this for each cell are all suspects.
const MIN_FIT: f32 = 1.7;

/// The likeliest frames, the best first.
fn frames(picture: &RgbImage, size: Size, corners: Option<&Quad>) -> Vec<Frame> {
    let area = corners.map_or(outline(picture), |quad| widened(quad, 0.12));
    frame::find(&View::with_side(picture, &area, longer_side(&area).min(SEARCH_SIDE)), size, corners)
}

/// The frame to trust when there is no finished picture to check it by.
fn clear_frame(picture: &RgbImage, size: Size, corners: Option<&Quad>) -> Option<Frame> {
    let found = frames(picture, size, corners).into_iter().next().filter(|frame| frame.score >= MIN_FRAME_SCORE);
    found.or(corners.map(|&quad| Frame::filling(quad, size)))
}

/// Moves a grid that was placed by its numbers onto its tiles, if they show. Numbers are not always in the middle.
pub(crate) fn tile_area(picture: &RgbImage, size: Size, grid: &Quad) -> Quad {
    let area = widened(grid, 0.15);
    let view = View::with_side(picture, &area, longer_side(&area).min(SEARCH_SIDE / 2.0));
    let is_sure = |frame: &Frame| frame.score >= SURE_FRAME_SCORE && distance(&frame.quad, grid) < 0.6 * frame.pitch();
    frame::find(&view, size, Some(grid)).into_iter().find(is_sure).map_or(*grid, |frame| frame.quad)
}

pub(crate) fn match_to_finished(
    picture: &RgbImage,
    finished: &RgbImage,
    size: Size,
    corners: Option<&Quad>,
    missing: &[f32],
) -> Result<Guess, PictureError> {
    let mut boards = frames(picture, size, corners);
    let has_frame = boards.first().is_some_and(|frame| frame.score >= MIN_FRAME_SCORE);
    boards.truncate(5);
    // A board that is nearly solved, and has no gaps, shows hardly a seam.
    boards.push(Frame::filling(corners.copied().unwrap_or(outline(picture)), size));
    let mut cuts = finished::cuts(finished, &boards[0]);
    let mut found = finished::best_match(picture, &boards[..1], finished, &cuts, missing);
    if found.as_ref().is_none_or(|found| found.misfit > GOOD_MISFIT) {
        // The finished picture may be a screenshot of the solved board.
        cuts.extend(clear_frame(finished, size, None));
        found = finished::best_match(picture, &boards, finished, &cuts, missing);
    }
    let refusal =
        if has_frame || corners.is_some() { PictureError::NotTheFinishedPicture } else { PictureError::NoBoard };
    let found = found.filter(|found| found.misfit <= MAX_MISFIT).ok_or(refusal)?;
    Ok(Guess::new(Method::Finished, size, found.frame.quad, found.arrangements(), found.suspects()))
}

pub(crate) fn fit_together(
    picture: &RgbImage,
    size: Size,
    corners: Option<&Quad>,
    missing: &[f32],
) -> Result<Guess, PictureError> {
    let frame = clear_frame(picture, size, corners).ok_or(PictureError::NoBoard)?;
    let arrangements = jigsaw::arrangements(&Seams::new(picture, &frame), size, missing);
    // Any picture fits together as it lies.
    let is_unmoved = arrangements[0].tiles.iter().zip(1..).all(|(&tile, place)| tile == place || tile == BLANK);
    if frame.score < SURE_FRAME_SCORE && is_unmoved {
        return Err(PictureError::NoBoard);
    }
    let is_loose = arrangements[0].cost > -MIN_FIT * size.area() as f32;
    let suspects = if is_loose { (0..size.area()).collect() } else { Vec::new() };
    let warning = if is_loose {
        "the tiles' edges do not fit together well: check the size, or give the finished picture"
    } else {
        "the tiles were put together by their edges alone: the finished picture makes that surer"
    };
    Ok(Guess {
        warnings: vec![warning.to_owned()],
        ..Guess::new(Method::Edges, size, frame.quad, arrangements, suspects)
    })
}
