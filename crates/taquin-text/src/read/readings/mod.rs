//! From a grid of tokens to a board: every reading that might fit is tried, and the first valid one is taken.
//!
//! `shape` finds the size and `symbols` the tiles. `spellings` offers other ways to cut the same text into cells, and
//! `embedded` looks for a board among other numbers and words.

pub mod embedded;
mod shape;
pub mod spellings;
mod symbols;

pub use shape::size_of;
pub use symbols::{GoalTiles, has_large_pieces, is_same, literal};
use taquin_model::{Board, Size};

use super::Fault;
use super::grid::Grid;
use super::tokens::{Symbol, Token};
use crate::{Flaw, Format};

/// What is known about a board before it is read.
#[derive(Clone, Copy, Default)]
pub struct Expected<'a> {
    pub size: Option<Size>,
    /// The size on the line above, which may yet prove to be a count.
    pub stated: Option<Size>,
    pub goal: Option<&'a GoalTiles>,
    pub blank: Option<&'a Symbol>,
    /// Whether the board is itself a goal, which may have any tiles.
    pub is_goal: bool,
}

impl Expected<'_> {
    pub fn sizes(self) -> impl Iterator<Item = Size> {
        self.size.into_iter().chain(self.goal.map(|goal| goal.size))
    }

    /// The size that was given for a list of this many cells.
    pub fn size_for(self, count: usize) -> Option<Size> {
        self.sizes().find(|size| size.area() == count)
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
    /// Whether the tiles were letters that spell a word.
    pub is_lettered: bool,
}

impl Reading {
    pub fn valid(board: Board) -> Reading {
        Reading { board, is_valid: true, guessed_blank: None, is_from_zero: false, is_lettered: false }
    }
}

pub fn is_valid(reading: &Result<Reading, Fault>) -> bool {
    reading.as_ref().is_ok_and(|reading| reading.is_valid)
}

/// The reading of a grid, if it has a valid one.
pub fn valid(grid: &Grid, expected: Expected) -> Option<Reading> {
    read(grid, 0, expected).ok().filter(|reading| reading.is_valid)
}

/// The first reading that is a valid board, or else the likeliest. `line` is the place of a grid without cells.
pub fn read(grid: &Grid, line: usize, expected: Expected) -> Result<Reading, Fault> {
    if grid.cells.is_empty() {
        return Err(Fault::new(line, Flaw::NoCells));
    }
    let plain = as_written(grid, expected);
    if is_valid(&plain) {
        return plain;
    }
    let mut likeliest = plain;
    if let Some(spelled_out) = spellings::spelled_out(grid) {
        let reading = as_written(&spelled_out, expected);
        if is_valid(&reading) || is_mostly_run_together(grid) {
            likeliest = reading;
        }
    }
    // Rows that are marked and even say their own size, even if a goal with repeated tiles makes them look invalid.
    let is_settled = is_valid(&likeliest) || grid.is_marked && grid.is_even();
    if !is_settled
        && let Some(reading) = spellings::others(grid).map(|other| as_written(&other, expected)).find(is_valid)
    {
        return reading;
    }
    if !is_settled {
        for (size, rest) in shape::leading_sizes(grid) {
            match of_size(&rest, size, expected) {
                Some(reading) if reading.is_valid => return Ok(reading),
                Some(reading) if likeliest.is_err() && (!grid.is_flat() || size.area() >= 9) => likeliest = Ok(reading),
                _ => {}
            }
        }
    }
    if !is_valid(&likeliest) && is_list_of_positions(grid) {
        return Err(Fault::new(grid.cells[0].line, Flaw::Foreign(Format::Positions)));
    }
    likeliest
}

/// The reading in which every token is a cell.
fn as_written(grid: &Grid, expected: Expected) -> Result<Reading, Fault> {
    let size = size_of(grid, expected).map_err(|fault| {
        // A stray word is the likelier cause of a wrong count.
        let word = grid.cells.iter().find(|cell| !cell.symbol.is_cell());
        word.map_or(fault, |word| symbols::not_a_cell(word, &[]))
    })?;
    symbols::read(&grid.cells, size, expected)
}

/// The reading of cells that follow their size.
fn of_size(grid: &Grid, size: Size, expected: Expected) -> Option<Reading> {
    let expected = Expected { stated: Some(size), ..expected };
    let fits = |grid: &Grid| {
        let reading = (grid.cells.len() == size.area()).then(|| as_written(grid, expected).ok())??;
        let found = reading.board.size();
        (found == size || found.width() == size.height()).then_some(reading)
    };
    fits(grid).or_else(|| fits(&spellings::spelled_out(grid)?))
}

/// Whether most rows are single words of several characters.
fn is_mostly_run_together(grid: &Grid) -> bool {
    let is_long = |row: &&[Token]| matches!(row, [word] if word.symbol.length() > 1);
    let is_text =
        |symbol: &Symbol| matches!(symbol, Symbol::Word(word) if !word.contains(|c: char| !c.is_alphabetic()));
    2 * grid.rows().filter(is_long).count() > grid.height() && (grid.height() > 1 || !grid.symbols().any(is_text))
}

/// Whether the rows end in a row and a column, and together name each cell of a board once.
fn is_list_of_positions(grid: &Grid) -> bool {
    let place = |row: &[Token]| match row {
        [.., row, column] => row.symbol.number().zip(column.symbol.number()),
        _ => None,
    };
    if !(2..=3).contains(&grid.width()) || !grid.is_even() || grid.height() < 8 {
        return false;
    }
    let Some(mut places) = grid.rows().map(place).collect::<Option<Vec<(u32, u32)>>>() else { return false };
    let span = |side: fn(&(u32, u32)) -> u32| {
        let (low, high) = (places.iter().map(side).min().unwrap_or(0), places.iter().map(side).max().unwrap_or(0));
        u64::from(high - low) + 1
    };
    let area = span(|place| place.0).saturating_mul(span(|place| place.1));
    places.sort_unstable();
    places.dedup();
    // The blank's place may be left out.
    places.len() == grid.height() && area <= places.len() as u64 + 1
}
