//! The ways to cut tokens that are not one board into boards and extras. No cut leaves a token out.

use std::ops::Range;

use taquin_model::Size;

use super::grid::Grid;
use super::scan::{Joint, Symbol};
use super::spell::{Candidate, Expected};
use super::{MIN_SURE_CELLS, is_square};
use crate::{Flaw, ReadError};

/// The most other tokens that a board's line may have. It keeps the search linear in the length of the line.
const MAX_EXTRAS: usize = 32;

/// The size that some numbers would state.
pub fn size(numbers: &[usize]) -> Option<Size> {
    Size::new(*numbers.first()?, *numbers.get(1).unwrap_or(&numbers[0])).ok()
}

/// Whether numbers are a board's sides, either way round, or its number of tiles or cells.
pub fn states(numbers: &[usize], size: Size) -> bool {
    let (width, height) = (size.width(), size.height());
    match *numbers {
        [first, second] => (first, second) == (width, height) || (second, first) == (width, height),
        [only] => width == height && (only == width || width > 2 && (only == size.area() || only + 1 == size.area())),
        _ => false,
    }
}

/// The parts of a grid that is no valid board, if some part is one. Only a bare line may be cut where nothing marks the
/// place, and it is an error if two such cuts fit.
pub fn cut(grid: &Grid, is_bare: bool, expected: Expected) -> Option<Result<Vec<Grid>, ReadError>> {
    if let Some(parts) = items(grid, is_bare).or_else(|| halves(grid, expected)) {
        return Some(Ok(parts));
    } else if grid.has_several_lines() {
        return None;
    }
    let (area, parts) = columns(grid, expected).unwrap_or_default();
    let shown = |place: &Range<usize>| Candidate::new(Grid::part(&grid.cells[place.clone()]), 0, expected).shown();
    match &best(&if is_bare { places(grid, expected) } else { Vec::new() }, &[grid], expected)[..] {
        [place] if place.len() > area => Some(Ok(around(grid, place).into())),
        [first, second, ..] if first.len() > area => {
            Some(Err(Flaw::TwoPlaces { first: shown(first), second: shown(second) }.at(grid.line()?)))
        }
        _ => (area > 0).then_some(Ok(parts)),
    }
}

/// What comes before a place, what is in it, and what comes after it.
pub fn around(grid: &Grid, place: &Range<usize>) -> [Grid; 3] {
    [0..place.start, place.clone(), place.end..grid.cells.len()].map(|part| Grid::part(&grid.cells[part]))
}

/// The rows or the words of a list of boards, which looks like one grid.
fn items(grid: &Grid, is_bare: bool) -> Option<Vec<Grid>> {
    let items: Vec<Grid> = match grid.is_flat() {
        true if grid.symbols().any(Symbol::is_run_together) => grid.cells.chunks(1).map(Grid::part).collect(),
        false if !is_bare => grid.rows().map(Grid::part).collect(),
        _ => return None,
    };
    let length = |item: &Grid| item.only().map_or(item.cells.len(), Symbol::length);
    let in_boards: usize = items.iter().filter(|item| item.resembles_board()).map(length).sum();
    (items.len() > 1 && 2 * in_boards > items.iter().map(length).sum()).then_some(items)
}

/// Two boards side by side.
fn halves(grid: &Grid, expected: Expected) -> Option<Vec<Grid>> {
    let width = Some(grid.width() / 2).filter(|width| 2 * width == grid.width() && *width > 0 && grid.is_even())?;
    let half = |side: usize| Grid::of_rows(grid.rows().map(|row| &row[side * width..][..width]), Joint::Line);
    let halves = [0, 1].map(|side| Candidate::new(half(side), 0, expected));
    let is_like_board = |half: &Candidate| half.valid().is_some() || half.grid.resembles_board();
    let has_board = halves.iter().any(|half| half.is_board(false) && half.area() >= MIN_SURE_CELLS);
    (has_board && halves.iter().all(is_like_board)).then(|| halves.map(|half| half.grid).into())
}

/// The columns that one kind of separator makes, with the area of the largest board among them.
fn columns(grid: &Grid, expected: Expected) -> Option<(usize, Vec<Grid>)> {
    let area = |column: &Grid| {
        let board = Candidate::new(column.clone(), 0, expected);
        let is_sure = board.area() >= MIN_SURE_CELLS
            || column.is_marked && board.area() > 3
            || expected.size_for(board.area()).is_some();
        (is_sure && board.is_board(false)).then(|| board.area())
    };
    let columns = |joint: Joint| {
        let columns: Vec<Grid> = grid.cells.chunk_by(|_, next| next.joint != joint).map(Grid::part).collect();
        // In `4 5/6 7`, spaces leave `5/6`, which is no column.
        let is_whole = columns.len() > 1 && (joint > Joint::Space || !grid.is_marked);
        Some((columns.iter().filter(|_| is_whole).filter_map(area).max()?, columns))
    };
    if grid.is_marked && grid.is_even() || has_count_of_board(grid, expected) && grid.resembles_board() {
        return None;
    }
    [Joint::Space, Joint::Comma, Joint::Bar, Joint::Semicolon].into_iter().filter_map(columns).max_by_key(|cut| cut.0)
}

/// A line with a board's count of numbers is that board, right or wrong.
fn has_count_of_board(grid: &Grid, expected: Expected) -> bool {
    let count = grid.cells.len();
    !grid.is_marked && 4 * grid.words() < count && (is_square(count) || expected.size_for(count).is_some())
}

/// Every stretch of a line that has the form of a board, and leaves some extras.
pub fn places(grid: &Grid, expected: Expected) -> Vec<Range<usize>> {
    let count = grid.cells.len();
    if grid.is_marked {
        // The rows that `/` ends, with the first and the last as wide as the second.
        let ends: Vec<usize> = (1..count).filter(|&index| grid.cells[index].joint == Joint::Slash).collect();
        let place = |width: usize| Some(ends[0].checked_sub(width)?..ends[ends.len() - 1] + width);
        let place = ends.first().and_then(|first| place(ends.get(1).unwrap_or(&count) - first));
        return Vec::from_iter(place.filter(|place| place.end <= count && place.len() < count));
    }
    let is_area = |&area: &usize| area >= MIN_SURE_CELLS && is_square(area) || expected.size_for(area).is_some();
    let areas = (count.saturating_sub(MAX_EXTRAS).max(4)..count).filter(|_| !has_count_of_board(grid, expected));
    let numbers = count - grid.words();
    let lists = areas
        .filter(|&area| is_area(&area) && (area >= numbers || !is_square(numbers)))
        .flat_map(|area| (0..=count - area).map(move |start| start..start + area));
    // Rows as words, after a command: `set 123 456 780`.
    let side = grid.cells.last().map_or(0, |cell| cell.symbol.length());
    lists.chain((3..count).contains(&side).then(|| count - side..count)).collect()
}

/// The longest of the places that hold a board, and of those the ones that suit these lines best.
pub fn best(places: &[Range<usize>], lines: &[&Grid], expected: Expected) -> Vec<Range<usize>> {
    let rank = |place: &Range<usize>| (place.len(), lines.iter().map(|line| score(line, place, expected)).sum());
    let ranks: Vec<(usize, usize)> = places.iter().map(rank).collect();
    let highest = ranks.iter().filter(|rank| rank.1 > 0).max();
    places.iter().zip(&ranks).filter(|(_, rank)| Some(*rank) == highest).map(|(place, _)| place.clone()).collect()
}

/// How well a place suits a line: 2 if it holds a board, 1 if that needs a guess, and 0 if it holds none or the line
/// is more like a larger board with slips.
fn score(grid: &Grid, place: &Range<usize>, expected: Expected) -> usize {
    let board = Candidate::new(Grid::part(&grid.cells[place.clone()]), 0, expected);
    let (area, count) = (board.area(), grid.cells.len());
    let is_given = expected.size_for(area).is_some();
    let extras = grid.cells[..place.start].iter().chain(&grid.cells[place.end..]);
    let extras: Vec<usize> = extras.filter_map(|extra| extra.symbol.number()).collect();
    let like_tiles = extras.iter().filter(|&&extra| extra <= count).count();
    let continues = !is_given && !extras.is_empty() && extras.iter().all(|extra| (area..count).contains(extra));
    let is_doubtful = continues || like_tiles > 2 && 3 * like_tiles > 2 * extras.len();
    match board.valid() {
        _ if is_doubtful || !board.is_board(false) || area < MIN_SURE_CELLS && !is_given => 0,
        Some(reading) if reading.guessed_blank.is_some() => 1,
        _ => 2,
    }
}
