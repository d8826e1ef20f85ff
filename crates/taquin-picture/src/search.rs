//! Which method looks where, and in what order.

use image::RgbImage;
use taquin_model::{Goal, Size};

use crate::doubt::Guess;
use crate::geometry::{Homography, Point, Quad, contains};
use crate::view::{outline, widened};
use crate::{Picture, PictureError, ReadOptions, Reading, goal, numbers, pieces};

/// Finds the board in a picture and reads it.
///
/// With a finished picture, the tiles are matched to it. Otherwise their numbers are read, and if they bear none and
/// the size is known, they are put together by their edges.
pub fn read(picture: &Picture, options: &ReadOptions) -> Result<Reading, PictureError> {
    let pixels = &picture.pixels;
    let x = f64::from(picture.width()) / f64::from(pixels.width());
    let y = f64::from(picture.height()) / f64::from(pixels.height());
    let corners = options.corners.map(|corners| corners.points().map(|point| Point::new(point[0] / x, point[1] / y)));
    let reach = widened(&outline(pixels), 0.25);
    if corners.is_some_and(|corners| !corners.iter().all(|&corner| contains(&reach, corner))) {
        return Err(PictureError::BadCorners("they lie outside the picture"));
    }
    let mut boards = guesses(pixels, corners.as_ref(), options)?;
    boards.iter_mut().for_each(|board| board.quad = Homography::scaling(x, y).quad(&board.quad));
    let (first, others) = boards.split_first().ok_or(PictureError::NoBoard)?;
    let mut reading = if options.pairs { with_second_as_goal(first, others)? } else { first.settle(&options.goal)? };
    reading.others = others.iter().map(Guess::as_other).collect();
    if !options.pairs && !others.is_empty() {
        let advice = "give `corners` to read another, or `pairs` to take the second as the goal";
        reading.warnings.push(format!("this is the first of {} boards in the picture: {advice}", boards.len()));
    }
    Ok(reading)
}

fn with_second_as_goal(first: &Guess, others: &[Guess]) -> Result<Reading, PictureError> {
    let second = others.first().ok_or(PictureError::NoSecondBoard)?;
    let goal = Goal::Board(second.as_other().board);
    let mut reading = first.settle(&goal)?;
    if !second.settle(&goal)?.unsure.is_empty() {
        reading.warnings.push("the second board is not clear: check the goal against the picture".to_owned());
    }
    Ok(reading)
}

fn known_size(options: &ReadOptions) -> Result<Option<Size>, PictureError> {
    let of_goal = if let Goal::Board(goal) = &options.goal { Some(goal.size()) } else { None };
    match (options.size, of_goal) {
        (Some(board), Some(goal)) if board != goal => Err(PictureError::GoalOfOtherSize { board, goal }),
        (size, _) => size.or(of_goal).map(|size| within(size, ReadOptions::MAX_SIDE)).transpose(),
    }
}

fn within(size: Size, max_side: usize) -> Result<Size, PictureError> {
    let fits = [size.width(), size.height()].iter().all(|side| (2..=max_side).contains(side));
    if fits { Ok(size) } else { Err(PictureError::SizeOutOfRange(size)) }
}

/// The boards in reading order.
fn guesses(picture: &RgbImage, corners: Option<&Quad>, options: &ReadOptions) -> Result<Vec<Guess>, PictureError> {
    let size = known_size(options)?;
    if options.finished.is_none() {
        let numbered = numbered(picture, corners, size)?;
        if !numbered.is_empty() || size.is_none() {
            return Ok(numbered);
        }
    }
    let size = within(size.ok_or(PictureError::SizeNeeded)?, ReadOptions::MAX_PIECES_A_SIDE)?;
    let missing = goal::missing_piece_costs(&options.goal, size);
    let guess = match &options.finished {
        Some(finished) => pieces::match_to_finished(picture, &finished.pixels, size, corners, &missing),
        None => pieces::fit_together(picture, size, corners, &missing),
    };
    Ok(vec![guess?])
}

/// The size only chooses among the boards that are there, so that none is cut down to it.
fn numbered(picture: &RgbImage, corners: Option<&Quad>, size: Option<Size>) -> Result<Vec<Guess>, PictureError> {
    let mut boards = numbers::read(picture, &corners.map_or(outline(picture), |quad| widened(quad, 0.08)))?;
    if let Some(given) = size {
        // The pieces of a picture can pass for a few numbers, but not for a settled board.
        let settled = boards.iter().find(|board| numbers::is_settled(board)).map(|board| board.size);
        boards.retain(|board| board.size == given);
        if let (Some(found), []) = (settled, &boards[..]) {
            return Err(PictureError::OtherSize { given, found });
        }
    }
    if let Some(first) = boards.first_mut() {
        first.quad = pieces::tile_area(picture, first.size, &first.quad);
    }
    Ok(boards)
}
