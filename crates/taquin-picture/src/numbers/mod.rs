//! Reads numbered tiles.
//!
//! The `finder` marks spots at each scale, and the `reader` makes labels of them. Evenly spaced labels make a
//! `lattice`, a rectangle in it with a whole set of tiles makes a `grid`, and the grid's `cells` are then read again.

mod cells;
mod finder;
mod grid;
mod lattice;
mod network;
mod plane;
mod reader;

use image::RgbImage;

use self::grid::{Grid, Oversized};
use self::plane::{Plane, Pyramid};
use self::reader::Label;
use crate::PictureError;
use crate::doubt::Guess;
use crate::geometry::{Quad, Vector, width_and_height};

/// The most pixels at which the finder looks at the upright picture, which is what a refusal's time goes by.
const MAX_PIXELS: f64 = 5e6;
/// The most when the picture is turned on the chance that it lies on its side.
const TURNED_PIXELS: f64 = 4e5;
/// Scales of up to this many are all looked at, even if a board shows at a coarser one.
const QUICK_PIXELS: f64 = 8e5;
/// A label that is less likely than this to be a number is dropped.
const MIN_BELIEF: f32 = 0.1;
/// A board is settled when at most one cell in this many is a suspect.
const CELLS_PER_SUSPECT: usize = 7;
/// A few numbers can pass for a board with fewer cells than this by chance, so it counts only if there is no larger.
const SURE_CELLS: usize = 8;
/// The most cells that are read again, over all the grids at one scale.
const MAX_CELLS: usize = 1000;
/// A line more is tried round grids with this score and shorter sides. The finder does not miss a whole longer line.
const MIN_EXTENDED_SCORE: f32 = 3.0;
const MAX_EXTENDED_SIDE: usize = 7;

/// The numbered boards in a part of a picture, in reading order.
pub(crate) fn read(picture: &RgbImage, area: &Quad) -> Result<Vec<Guess>, PictureError> {
    let pyramid = Pyramid::new(picture);
    let mut best: Vec<Guess> = Vec::new();
    for (quarters, max_pixels) in [(0, MAX_PIXELS), (1, TURNED_PIXELS), (3, TURNED_PIXELS), (2, TURNED_PIXELS)] {
        let plane = Plane::new(&pyramid, &[0, 1, 2, 3].map(|corner| area[(corner + quarters) % 4]));
        let mut boards = in_reading_order(at_every_scale(&plane, max_pixels)?);
        boards.iter_mut().for_each(|board| board.quad = plane.to_picture.quad(&board.quad));
        if clarity(&boards) > clarity(&best) {
            best = boards;
        }
        if best.iter().any(is_settled) {
            break;
        }
    }
    Ok(best)
}

pub(crate) fn is_settled(board: &Guess) -> bool {
    board.size.area() >= SURE_CELLS && board.suspects.len() * CELLS_PER_SUSPECT <= board.size.area()
}

fn clarity(boards: &[Guess]) -> Option<usize> {
    boards.iter().map(|board| board.size.area().saturating_sub(2 * board.suspects.len())).max()
}

/// Looks for ever smaller digits, down to those that show when the picture is doubled.
fn at_every_scale(plane: &Plane, max_pixels: f64) -> Result<Vec<Guess>, PictureError> {
    // A board is at least two digits high.
    let coarsest = (plane.width.min(plane.height) / (2.0 * finder::USUAL_HEIGHT)).log2().floor().max(-2.0) as i32;
    let steps = (-1..=coarsest).rev().map(|level| 2.0_f64.powi(level));
    let pixels = |step: f64| plane.width * plane.height / (step * step);
    let (quick, slow): (Vec<f64>, Vec<f64>) =
        steps.filter(|&step| pixels(step) <= max_pixels).partition(|&step| pixels(step) <= QUICK_PIXELS);

    let mut labels = Vec::new();
    quick.into_iter().for_each(|step| add_labels(&mut labels, plane, step));
    let mut boards = boards_among(&labels, plane)?;
    for step in slow {
        // Smaller digits may belong to a board's neighbours, unless they are far smaller than its cells.
        let dwarfs = |board: &Guess| {
            width_and_height(&board.quad).1 / board.size.height() as f64 > 8.0 * finder::USUAL_HEIGHT * step
        };
        if boards.iter().any(|board| is_settled(board) && dwarfs(board)) {
            break;
        }
        add_labels(&mut labels, plane, step);
        boards = boards_among(&labels, plane)?;
    }
    Ok(boards)
}

/// Adds the labels of one scale. Of two at the same spot, the clearer stays.
fn add_labels(labels: &mut Vec<Label>, plane: &Plane, step: f64) {
    let found = reader::read(plane, &finder::spots(plane, step), [Vector::x(), Vector::y()]);
    for label in found.into_iter().filter(|label| label.belief >= MIN_BELIEF) {
        match labels.iter_mut().find(|other| other.spot.meets(&label.spot)) {
            Some(other) if other.clarity() < label.clarity() => *other = label,
            Some(_) => {}
            None => labels.push(label),
        }
    }
}

/// The boards that do not cover each other.
fn boards_among(labels: &[Label], plane: &Plane) -> Result<Vec<Guess>, PictureError> {
    let lattices = lattice::find(labels);
    let oversized: Vec<Oversized> = lattices.iter().filter_map(grid::oversized).collect();
    let mut grids: Vec<Grid> = lattices.iter().flat_map(grid::find).collect();
    grids.retain(|grid| !oversized.iter().any(|large| large.holds(grid)));
    grids.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (mut taken, mut boards, mut cells) = (Vec::<Grid>::new(), Vec::new(), 0);
    for grid in grids {
        if cells < MAX_CELLS
            && !taken.iter().any(|other| other.reaches_into(&grid.quad) || grid.reaches_into(&other.quad))
        {
            cells += grid.size.area();
            let mut board = cells::read(plane, &grid);
            if may_go_on(&grid, board.as_ref()) {
                for larger in grid.extensions() {
                    cells += larger.size.area();
                    let other = cells::read(plane, &larger);
                    if clarity(other.as_slice()) > clarity(board.as_slice()) {
                        board = other;
                    }
                }
            }
            boards.extend(board);
            taken.push(grid);
        }
    }
    // Beside a clear board, a long table is more likely to be a list of moves or scores.
    if !oversized.is_empty() && !boards.iter().any(is_settled) {
        return Err(PictureError::BoardTooLarge);
    }
    if boards.iter().any(|board| board.size.area() >= SURE_CELLS) {
        boards.retain(|board| board.size.area() >= SURE_CELLS);
    }
    Ok(boards)
}

/// Whether a grid that has many of a board's numbers reads like a part of one, with some too high for its size.
fn may_go_on(grid: &Grid, board: Option<&Guess>) -> bool {
    let cells = grid.size.area();
    let is_whole = |board: &Guess| board.suspects.is_empty() && board.arrangements[0].missing() == cells;
    let is_short = grid.size.width().max(grid.size.height()) < MAX_EXTENDED_SIDE;
    grid.score >= MIN_EXTENDED_SCORE && is_short && !board.is_some_and(is_whole)
}

/// Row by row from the top, and from the left. A row is the boards that start above the middle of its highest.
fn in_reading_order(mut boards: Vec<Guess>) -> Vec<Guess> {
    let top = |board: &Guess| board.quad[0].y.min(board.quad[1].y);
    boards.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let mut rest = &mut boards[..];
    while let Some(highest) = rest.first() {
        let middle = top(highest) + width_and_height(&highest.quad).1 / 2.0;
        let (row, below) = rest.split_at_mut(rest.partition_point(|board| top(board) <= middle));
        row.sort_by(|a, b| a.quad[0].x.total_cmp(&b.quad[0].x));
        rest = below;
    }
    boards
}
