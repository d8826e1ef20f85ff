//! A board among the other numbers and words of its line: the longest that fits.

use std::cmp::Reverse;
use std::ops::Range;

use taquin_model::Size;

use super::{Expected, Reading, valid};
use crate::read::grid::{Grid, spelled_size};
use crate::read::tokens::{Joint, Token};

/// Without a given size, fewer cells could be a complete run by chance.
pub const MIN_CELLS: usize = 9;
/// The most other tokens that a line may have. It keeps the search linear in the length of the line.
const MAX_EXTRAS: usize = 100;

/// Some tokens of a line that are a valid board.
#[derive(Clone)]
pub struct Candidate {
    pub place: Range<usize>,
    pub reading: Reading,
    /// Whether the other numbers continue its tiles, as if the line were a larger board.
    pub is_doubtful: bool,
}

/// The best candidates, in the order of the line. There are several only if nothing in the line decides.
pub fn candidates(grid: &Grid, expected: Expected) -> Vec<Candidate> {
    let spelled = grid.symbols().find_map(spelled_size);
    let expected = Expected { size: spelled.or(expected.size), ..expected };
    let mut found: Vec<Candidate> = places(grid, expected).filter_map(|place| at(grid, place, expected)).collect();
    // Where the separators change, a field ends.
    let rank = |Candidate { place, reading, .. }: &Candidate| {
        let joints = || {
            grid.cells[place.start + 1..place.end].iter().map(|cell| cell.joint).filter(|&joint| joint < Joint::Line)
        };
        (reading.board.size().area(), reading.guessed_blank.is_none(), Reverse(joints().min() != joints().max()))
    };
    let best = found.iter().map(rank).max();
    found.retain(|candidate| Some(rank(candidate)) == best);
    found.sort_by_key(|candidate| candidate.place.start);
    found
}

/// The candidate at a place, if those tokens are a board beyond doubt of chance.
pub fn at(grid: &Grid, place: Range<usize>, expected: Expected) -> Option<Candidate> {
    let cells = grid.cells.get(place.clone()).filter(|cells| cells.len() < grid.cells.len())?;
    let reading = valid(&grid.part(cells), expected)?;
    let (board, area) = (&reading.board, reading.board.size().area());
    let spelled: usize = cells.iter().map(|cell| cell.symbol.length()).sum();
    // Only a marked row end or a goal makes several blanks credible: `100000000` is a number.
    let has_credible_blanks =
        board.blanks().nth(1).is_none() || expected.goal.is_some() || cells.len() == area && grid.is_marked;
    let is_whole = cells.len() == area || spelled == area;
    (is_whole && has_credible_blanks && (area >= MIN_CELLS || expected.size_for(area).is_some())).then(|| Candidate {
        is_doubtful: cells.len() == area && is_doubtful(grid, &place),
        place,
        reading,
    })
}

/// Every stretch of tokens that has the form of a board.
fn places(grid: &Grid, expected: Expected) -> impl Iterator<Item = Range<usize>> {
    let (cells, count) = (&grid.cells, grid.cells.len());
    let is_in_one_row =
        |place: &Range<usize>| cells[place.start + 1..place.end].iter().all(|cell| cell.joint < Joint::Line);
    let lengths = count.saturating_sub(MAX_EXTRAS).max(2)..count;
    let lengths = lengths.filter(move |&length| {
        length >= MIN_CELLS && length.isqrt().pow(2) == length || expected.size_for(length).is_some()
    });
    let lists = lengths.flat_map(move |length| (0..=count - length).map(move |start| start..start + length));
    let lists = lists
        .filter(move |place| is_in_one_row(place) && cells[place.clone()].iter().all(|cell| cell.symbol.is_cell()));
    // A word may be a board, or the first of as many rows as it has characters.
    let words = (0..count).filter(move |_| count <= MAX_EXTRAS).flat_map(move |start| {
        let length = cells[start].symbol.length();
        let whole = (length >= MIN_CELLS || expected.size_for(length).is_some()).then_some(start..start + 1);
        let is_even = |rows: &[Token]| rows.iter().all(|row| row.symbol.length() == length);
        whole.into_iter().chain(
            cells.get(start..start + length).filter(|rows| length > 2 && is_even(rows)).map(|_| start..start + length),
        )
    });
    lists.chain(words).chain(marked_places(cells, expected))
}

/// Each chain of evenly spaced row ends, with a row before the first and after the last.
fn marked_places(cells: &[Token], expected: Expected) -> Vec<Range<usize>> {
    let ends: Vec<usize> = (1..cells.len()).filter(|&index| cells[index].joint == Joint::Slash).collect();
    let around = |first: usize, last: usize, width: usize| {
        let place = first.checked_sub(width)?..last + width;
        let is_row_end = |index: usize| index > 0 && cells.get(index).is_some_and(|cell| cell.joint == Joint::Slash);
        (place.end <= cells.len() && !is_row_end(place.start) && !is_row_end(place.end)).then_some(place)
    };
    if let [only] = ends[..] {
        let widths =
            (2..=Size::MAX_SIDE).filter(|width| 2 * width >= MIN_CELLS || expected.size_for(2 * width).is_some());
        return widths.filter_map(|width| around(only, only, width)).collect();
    }
    let (mut places, mut rest) = (Vec::new(), &ends[..]);
    while let [first, second, ..] = *rest {
        let width = second - first;
        let chain = 1 + rest.windows(2).take_while(|pair| pair[1] - pair[0] == width).count();
        places.extend(around(first, rest[chain - 1], width));
        rest = &rest[chain..];
    }
    places
}

fn is_doubtful(grid: &Grid, place: &Range<usize>) -> bool {
    let area = place.len();
    let inner =
        grid.cells[place.start + 1..place.end].iter().map(|cell| cell.joint).filter(|&joint| joint < Joint::Line).max();
    let is_cut_at = |index: usize| index == 0 || grid.cells.get(index).is_none_or(|cell| Some(cell.joint) > inner);
    if is_cut_at(place.start) && is_cut_at(place.end) && grid.cells.len() < 2 * area {
        return false;
    }
    let extras =
        || grid.cells[..place.start].iter().chain(&grid.cells[place.end..]).filter_map(|cell| cell.symbol.number());
    let count = extras().count();
    let mut higher: Vec<u32> = extras().filter(|&number| (area..=area + count).contains(&(number as usize))).collect();
    higher.sort_unstable();
    higher.dedup();
    match count {
        // One more tile makes a larger board only if so many cells can be a rectangle.
        1 => higher == [area as u32] && (2..=area.isqrt() + 1).any(|side| (area + 1).is_multiple_of(side)),
        _ => higher.len() >= 2 && 2 * higher.len() >= count,
    }
}
