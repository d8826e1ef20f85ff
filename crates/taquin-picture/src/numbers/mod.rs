//! Reads numbered tiles: from shapes to digits, to labels, to a lattice of labels, and then each cell once more.

mod digits;
mod labels;
mod lattice;
mod shapes;

use image::RgbImage;
use taquin_model::Size;

use self::labels::{Label, SPACINGS};
use self::lattice::Grid;
use crate::Method;
use crate::assignment::{self, Costs};
use crate::doubt::Guess;
use crate::geometry::{Point, Quad, width_and_height};
use crate::view::{View, quantile, widened};

/// The height of the digits when the straightened board is read, in pixels, and the limit on that board's side.
const DIGIT_HEIGHT: f64 = 30.0;
const MAX_STRAIGHT_SIDE: f64 = 1100.0;
/// No reading of a cell rules a tile out altogether.
const MIN_CHANCE: f32 = 3e-4;
/// A cell that says its tile with less than this chance is a suspect.
const CLEAR_CHANCE: f32 = 0.25;
/// A grid is a board if this share of its tiles are read beyond doubt, and at least this many, or all. Blots in a
/// texture pass for digits, but seldom in both looks.
const MIN_SURE_SHARE: f32 = 0.5;
const MIN_SURE_TILES: usize = 4;
const SURE_CHANCE: f32 = 0.75;

/// The numbered board in a view of a picture.
pub(crate) fn read(picture: &RgbImage, view: &View, size: Option<Size>) -> Option<Guess> {
    let glyphs = labels::glyphs(&view.pixels, view.pixels.height() as f32 / 2.0, 1);
    let mut grids = lattice::find(&glyphs, size);
    grids.truncate(3);
    let mut boards: Vec<Guess> = Vec::new();
    for grid in &grids {
        if boards.is_empty() || grid.size == boards[0].size {
            boards.extend(read_grid(picture, view, grid));
        }
    }
    choose(boards)
}

/// Of several boards, the largest, or the first of those about as large. A page often shows the goal beside the board.
fn choose(mut boards: Vec<Guess>) -> Option<Guess> {
    let width = |board: &Guess| width_and_height(&board.quad).0;
    let (count, widest) = (boards.len(), boards.iter().map(width).fold(0.0, f64::max));
    boards.retain(|board| width(board) > 0.8 * widest);
    boards.sort_by(|a, b| (b.quad[0].x + b.quad[0].y).total_cmp(&(a.quad[0].x + a.quad[0].y)));
    let mut chosen = boards.pop()?;
    for other in &boards {
        let (ours, theirs) = (&chosen.arrangements[0].tiles, &other.arrangements[0].tiles);
        chosen.suspects.extend((0..ours.len()).filter(|&cell| ours[cell] != theirs[cell]));
    }
    if count > 1 {
        chosen.warnings.push("the picture has more than one board: give the corners to read another".to_owned());
    }
    Some(chosen)
}

fn read_grid(picture: &RgbImage, view: &View, grid: &Grid) -> Option<Guess> {
    let (size, quad) = (grid.size, view.to_picture.quad(&grid.quad));
    let straight = straight_labels(picture, &quad, grid);

    // Two looks at a cell seldom go wrong in the same way. The second, without perspective, is the better.
    let chances: Vec<Vec<f32>> = (straight.iter().zip(&grid.labels))
        .map(|(second, first)| {
            let (first, second) = (tile_chances(first.as_ref(), size), tile_chances(second.as_ref(), size));
            first.iter().zip(second).map(|(first, second)| 0.35 * first + 0.65 * second).collect()
        })
        .collect();
    let costs: Costs =
        chances.iter().map(|cell| cell.iter().map(|chance| -(chance + MIN_CHANCE).ln()).collect()).collect();
    let arrangements = assignment::best_and_rivals(&costs);
    let best = &arrangements[0].tiles;
    let suspects: Vec<usize> = (0..size.area()).filter(|&cell| chances[cell][best[cell]] < CLEAR_CHANCE).collect();
    let sure = (0..size.area()).filter(|&cell| best[cell] != 0 && chances[cell][best[cell]] > SURE_CHANCE).count();
    let tiles = size.area() - 1;
    let is_board = sure >= MIN_SURE_TILES.min(tiles) && sure as f32 >= MIN_SURE_SHARE * tiles as f32;
    is_board.then_some(Guess { method: Method::Numbers, size, quad, arrangements, suspects, warnings: Vec::new() })
}

/// The label of each cell, found again in the straightened board.
fn straight_labels(picture: &RgbImage, quad: &Quad, grid: &Grid) -> Vec<Option<Label>> {
    const MARGIN: f64 = 0.03;
    let digit_height = f64::from(quantile(grid.labels.iter().flatten().map(|label| label.height as f32), 0.5));
    let (width, height) = width_and_height(&grid.quad);
    let scale = (DIGIT_HEIGHT / digit_height).min(MAX_STRAIGHT_SIDE / width.max(height));
    let (width, height, digit_height) = (width * scale, height * scale, digit_height * scale);
    let view = View::new(picture, &widened(quad, MARGIN), width * (1.0 + 2.0 * MARGIN), height * (1.0 + 2.0 * MARGIN));

    let (columns, rows) = (grid.size.width() as f64, grid.size.height() as f64);
    let place = |label: &Label| {
        Point::new((label.centre().x / width - MARGIN) * columns, (label.centre().y / height - MARGIN) * rows)
    };
    let mut cells: Vec<Vec<Label>> = vec![Vec::new(); grid.size.area()];
    for glyph in labels::glyphs(&view.pixels, 1.9 * digit_height as f32, 3) {
        let at = place(&glyph);
        if (0.0..columns).contains(&at.x) && (0.0..rows).contains(&at.y) {
            cells[at.y as usize * grid.size.width() + at.x as usize].push(glyph);
        }
    }
    // A label counts for less if it is out of place or of another size, once that is past what is usual.
    let weighed = |mut label: Label| {
        let offset = (place(&label).x.fract() - 0.5).hypot(place(&label).y.fract() - 0.5);
        label.belief *= (-(offset / 0.22).powi(4) - ((label.height / digit_height).ln() / 0.47).powi(4)).exp() as f32;
        label
    };
    let likeliest = |glyphs: Vec<Label>| {
        let labels = labels::join(glyphs, grid.spacing.max(SPACINGS[0]));
        labels.into_iter().map(weighed).max_by(|a, b| a.belief.total_cmp(&b.belief))
    };
    cells.into_iter().map(likeliest).collect()
}

/// The chance of each tile in a cell with this label. The blank bears nothing, a 0, or the number after the last.
fn tile_chances(label: Option<&Label>, size: Size) -> Vec<f32> {
    let chance_of = |number| label.map_or(0.0, |label| label.chance_of(number));
    let belief = label.map_or(0.0, |label| label.belief);
    // An empty cell is far more often a tile that could not be read than a clear number is another.
    let unread = 0.005 * (1.0 - belief);
    // That last one is left unclear, since the board may go on beyond the picture.
    let blank = 1.0 - belief + chance_of(0) + 0.8 * CLEAR_CHANCE * chance_of(size.area());
    [blank].into_iter().chain((1..size.area()).map(|tile| chance_of(tile) + unread)).collect()
}
