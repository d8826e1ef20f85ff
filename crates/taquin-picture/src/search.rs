//! Which method looks where, and in what order.

use image::RgbImage;
use taquin_model::{Goal, Size};

use crate::doubt::{self, Guess};
use crate::geometry::{Homography, Point, Quad, contains};
use crate::view::{View, longer_side, outline, widened};
use crate::{Picture, PictureError, ReadOptions, Reading, numbers, pieces};

/// Numbers are first looked for with the picture's longer side between these, in pixels.
const MIN_SIDE: f64 = 500.0;
const USUAL_SIDE: f64 = 1000.0;
/// And last of all at this many.
const MAX_SIDE: f64 = 1800.0;
/// Numbers are looked for again until this share of a board's cells are clear.
const SETTLED_SHARE: f64 = 0.85;

/// Finds the board in a picture and reads it.
///
/// With a finished picture, the tiles are matched to it. Otherwise their numbers are read, and if they bear none and
/// the size is known, they are put together by their edges.
pub fn read(picture: &Picture, options: &ReadOptions) -> Result<Reading, PictureError> {
    let pixels = &picture.pixels;
    let (x, y) = (
        f64::from(picture.width()) / f64::from(pixels.width()),
        f64::from(picture.height()) / f64::from(pixels.height()),
    );
    let corners = options.corners.map(|corners| corners.points().map(|point| Point::new(point[0] / x, point[1] / y)));
    let reach = widened(&outline(pixels), 0.25);
    if corners.is_some_and(|corners| !corners.iter().all(|&corner| contains(&reach, corner))) {
        return Err(PictureError::BadCorners("they lie outside the picture"));
    }
    let mut guess = guess(pixels, corners.as_ref(), options)?;
    guess.quad = Homography::scaling(x, y).quad(&guess.quad);
    doubt::settle(guess, &options.goal)
}

fn known_size(options: &ReadOptions) -> Result<Option<Size>, PictureError> {
    let of_goal = if let Goal::Board(goal) = &options.goal { Some(goal.size()) } else { None };
    let is_readable = |side: usize| (2..=ReadOptions::MAX_SIDE).contains(&side);
    match (options.size.or(of_goal), of_goal) {
        (Some(size), Some(goal)) if size != goal => {
            Err(PictureError::BadGoal(format!("the board is {size}, but the goal is {goal}")))
        }
        (Some(size), _) if !is_readable(size.width()) || !is_readable(size.height()) => {
            Err(PictureError::SizeOutOfRange(size))
        }
        (size, _) => Ok(size),
    }
}

fn guess(picture: &RgbImage, corners: Option<&Quad>, options: &ReadOptions) -> Result<Guess, PictureError> {
    let size = known_size(options)?;
    let blank_home = |size| doubt::tiles_by_home(&options.goal, size).iter().take_while(|&&tile| tile != 0).count();
    if let Some(finished) = &options.finished {
        let size = size.ok_or(PictureError::SizeNeeded)?;
        return pieces::match_to_finished(picture, &finished.pixels, size, corners, blank_home(size));
    }

    let area = corners.map_or(outline(picture), |quad| widened(quad, 0.06));
    let whole_side = longer_side(&area);
    let numbers_in = |area: &Quad, side: f64| numbers::read(picture, &View::with_side(picture, area, side), size);
    let mut numbered = numbers_in(&area, whole_side.clamp(MIN_SIDE, USUAL_SIDE));
    if numbered.is_none()
        && let Some(frame) = size.and_then(|size| pieces::clear_frame(picture, size, corners))
    {
        // The numbers of a board that is small in the picture may only show now.
        let is_small = longer_side(&frame.quad) < 0.5 * whole_side;
        numbered = is_small.then(|| numbers_in(&widened(&frame.quad, 0.06), MIN_SIDE)).flatten();
        if numbered.is_none() {
            return pieces::fit_together(picture, &frame, blank_home(frame.size));
        }
    }

    // Fewer pixels smooth away grain and relief, and more show a small board. It may also lie on its side.
    let turned = |quarters: usize| [0, 1, 2, 3].map(|corner| area[(corner + quarters) % 4]);
    let mut retries = vec![(area, 0.8 * MIN_SIDE)];
    retries.extend((whole_side > 1.3 * USUAL_SIDE).then_some((area, whole_side.min(MAX_SIDE))));
    retries.extend([1, 3, 2].map(|quarters| (turned(quarters), MIN_SIDE)));
    let clear_cells = |guess: &Guess| guess.size.area().saturating_sub(guess.suspects.len());
    for (area, side) in retries {
        if numbered.as_ref().is_some_and(|guess| clear_cells(guess) as f64 >= SETTLED_SHARE * guess.size.area() as f64)
        {
            break;
        }
        numbered = numbers_in(&area, side)
            .into_iter()
            .chain(numbered)
            .max_by_key(|guess| clear_cells(guess).saturating_sub(guess.suspects.len()));
    }
    let mut guess = numbered.ok_or(PictureError::NoBoard)?;
    guess.quad = pieces::tile_area(picture, guess.size, &guess.quad);
    Ok(guess)
}
