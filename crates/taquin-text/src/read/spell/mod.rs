//! From a grid of tokens to a board. `symbols` finds the tiles, and `respell` offers other ways to cut the same text
//! into cells. The first reading that is a valid board is taken, and none leaves a cell out.

mod respell;
mod symbols;

pub use respell::{characters, counts_up, is_one_word};
pub use symbols::{has_large_pieces, literal};
use taquin_model::{Board, Size};

use super::grid::{Grid, numbers_in};
use super::scan::{Symbol, Token};
use super::{MAX_CELLS, MIN_SURE_CELLS, is_square};
use crate::error::long_excerpt;
use crate::{Flaw, ReadError};

/// What is known about a board before it is read.
#[derive(Clone, Copy, Default)]
pub struct Expected<'a> {
    /// The size that the user gave.
    pub size: Option<Size>,
    /// The size that the text gave, which may yet prove to be a count.
    pub stated: Option<Size>,
    pub goal: Option<&'a Board>,
    pub blank: Option<&'a Symbol>,
    /// Whether the board is itself a goal, which may have any tiles.
    pub is_goal: bool,
}

impl Expected<'_> {
    /// The size that was given for a list of this many cells.
    pub fn size_for(self, count: usize) -> Option<Size> {
        [self.size, self.goal.map(Board::size), self.stated].into_iter().flatten().find(|size| size.area() == count)
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub board: Board,
    /// Whether its tiles are a complete run, or the goal's.
    pub is_valid: bool,
    /// The symbol that was taken for the blank only because it was left over.
    pub guessed_blank: Option<String>,
    /// Whether the tiles were numbered from 0.
    pub is_from_zero: bool,
    /// Whether the symbol that the user named as the blank is there.
    pub has_named_blank: bool,
    /// Whether the tiles were letters that spell a word.
    pub is_lettered: bool,
}

/// Cells that may be a board, and how they read without a goal of their own.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub line: usize,
    pub grid: Grid,
    pub reading: Result<Reading, ReadError>,
}

impl Candidate {
    /// `line` is the place of a grid without cells.
    pub fn new(grid: Grid, line: usize, expected: Expected) -> Candidate {
        let line = grid.line().unwrap_or(line);
        let reading = if grid.cells.is_empty() { Err(Flaw::NoCells.at(line)) } else { read(&grid, expected) };
        Candidate { line, grid, reading }
    }

    pub fn refused(error: ReadError) -> Candidate {
        Candidate { line: error.line, grid: Grid::default(), reading: Err(error) }
    }

    /// Its reading, now that more is known.
    pub fn read_again(&self, expected: Expected) -> Result<Reading, ReadError> {
        if self.grid.cells.is_empty() { self.reading.clone() } else { read(&self.grid, expected) }
    }

    pub fn is_same(&self, other: &Candidate) -> bool {
        !self.grid.cells.is_empty() && self.grid.symbols().eq(other.grid.symbols())
    }

    pub fn valid(&self) -> Option<&Reading> {
        self.reading.as_ref().ok().filter(|reading| reading.is_valid)
    }

    /// Whether it is valid with no guess at its blank.
    pub fn is_unguessed(&self) -> bool {
        self.valid().is_some_and(|reading| reading.guessed_blank.is_none())
    }

    pub fn size(&self) -> Option<Size> {
        self.reading.as_ref().ok().map(|reading| reading.board.size())
    }

    /// Its number of cells, even if they make no board.
    pub fn area(&self) -> usize {
        self.size().map_or_else(|| self.grid.only().map_or(self.grid.cells.len(), Symbol::length), Size::area)
    }

    /// Whether it is valid, and not just by chance as `2013` and `1 0 0 0` are. That takes two of three signs.
    pub fn is_board(&self, is_expected: bool) -> bool {
        let Some(Reading { board, .. }) = self.valid() else { return false };
        let is_long = self.grid.only().is_none() || self.area() >= MIN_SURE_CELLS;
        let has_few_blanks = || board.blanks().count() <= (self.area() / 3).max(1);
        is_expected && is_long || (is_expected || is_long) && has_few_blanks()
    }

    /// Its start in words, safe to print.
    pub fn shown(&self) -> String {
        long_excerpt(&self.reading.as_ref().map_or_else(|_| self.grid.to_string(), |reading| reading.board.to_string()))
    }
}

/// The first reading that is a valid board, or else the likeliest.
fn read(grid: &Grid, expected: Expected) -> Result<Reading, ReadError> {
    let is_valid = |reading: &Result<Reading, ReadError>| reading.as_ref().is_ok_and(|reading| reading.is_valid);
    let mut likeliest = as_written(grid, expected);
    if is_valid(&likeliest) && grid.only().is_none_or(|word| word.length() == 1) {
        return likeliest;
    }
    if let Some(spelled_out) = respell::spelled_out(grid) {
        let reading = as_written(&spelled_out, expected);
        let is_word = |row: &[Token]| matches!(row, [word] if word.symbol.length() > 2);
        if is_valid(&reading) || grid.rows().all(is_word) && (grid.cells.len() > 1 || grid.resembles_board()) {
            likeliest = reading;
        }
    }
    // Rows that are marked and even say their own size, even if a goal with repeated tiles makes them look invalid.
    if is_valid(&likeliest) || grid.is_marked && grid.is_even() {
        return likeliest;
    }
    let others = respell::others(grid).map(|other| as_written(&other, expected));
    let mut sized = [2, 1].into_iter().filter_map(|taken| after_size(grid, taken, expected)).map(Ok);
    let valid = others.chain(sized.clone()).find(is_valid);
    valid.or_else(|| sized.next().filter(|_| likeliest.is_err() && grid.cells.len() > 8)).unwrap_or(likeliest)
}

/// The reading in which every token is a cell.
fn as_written(grid: &Grid, expected: Expected) -> Result<Reading, ReadError> {
    let size = size_of(grid, expected).map_err(|error| {
        // A stray word is the likelier cause of a wrong count.
        let word = grid.cells.iter().find(|cell| !cell.symbol.is_cell());
        word.map_or(error, |word| symbols::not_a_cell(word, &[]))
    })?;
    symbols::read(&grid.cells, size, expected)
}

/// The reading in which the first tokens are the size, as in `3 …`, `4 3 …` and `4x3 …`.
fn after_size(grid: &Grid, taken: usize, expected: Expected) -> Option<Reading> {
    let (before, cells) = grid.cells.split_at_checked(taken).filter(|_| grid.width() > taken)?;
    let sides = numbers_in(&Grid::part(before).to_string()).filter(|sides| sides.len() <= 2)?;
    // A first 1 is far more often an id than a side.
    let size = Size::new(sides[0], sides[sides.len() - 1]).ok().filter(|_| !sides.contains(&1))?;
    let rest = Grid::part(cells);
    // One number before a flat list may as well be its id, or its first tile. That is for the line's layout to say.
    (sides.len() > 1 || !rest.is_flat() || cells.len() < MIN_SURE_CELLS).then_some(())?;
    let rest = if cells.len() == size.area() { rest } else { respell::spelled_out(&rest)? };
    let reading = as_written(&rest, Expected { size: Some(size), ..expected }).ok()?;
    let found = reading.board.size();
    (found.area() == size.area() && sides.contains(&found.width())).then_some(reading)
}

/// The size of a grid that has at least one cell.
pub fn size_of(grid: &Grid, expected: Expected) -> Result<Size, ReadError> {
    let (line, count, width) = (grid.cells[0].line, grid.cells.len(), grid.width());
    let sized = |width: usize| Size::new(width, count / width).map_err(|error| Flaw::from(error).at(line));
    // A column, or lines that are no rectangle, may be one long list.
    let may_be_list = !grid.is_marked && (grid.is_flat() || width == 1 || !grid.is_even());
    match expected.size_for(count) {
        Some(size) if may_be_list => Ok(size),
        _ if count > MAX_CELLS => Err(Flaw::TooManyCells.at(line)),
        _ if grid.is_flat() => match group_width(grid) {
            Some(width) => sized(width),
            None if is_square(count) && count > 1 => sized(count.isqrt()),
            None => Err(Flaw::NoShape { cells: count, size: expected.size }.at(line)),
        },
        _ => uneven_row(grid).map_or_else(|| sized(width), Err),
    }
}

/// The width that a stronger separator gives a flat list, as in `1 2 3; 4 5 0`.
fn group_width(grid: &Grid) -> Option<usize> {
    let strongest = grid.cells.iter().skip(1).map(|cell| cell.joint).max()?;
    let mut widths = grid.cells.chunk_by(|_, next| next.joint < strongest).map(<[Token]>::len);
    widths.next().filter(|&first| first > 1 && widths.all(|width| width == first))
}

/// The first row whose length is not the usual one.
fn uneven_row(grid: &Grid) -> Option<ReadError> {
    let mut lengths = grid.rows().map(<[Token]>::len);
    let usual = match (lengths.next()?, lengths.next(), lengths.next()) {
        (_, Some(second), Some(third)) if second == third => second,
        (first, ..) => first,
    };
    let (index, row) = grid.rows().enumerate().find(|(_, row)| row.len() != usual)?;
    Some(Flaw::UnevenRow { row: index + 1, found: row.len(), usual }.at(row[0].line))
}
