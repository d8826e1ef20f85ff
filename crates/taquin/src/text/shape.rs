//! From rows of numbers to a board: which numbers are a size, and where the rows end.

use super::ReadError;
use super::lexer::Row;
use crate::puzzle::{Board, Size, Tile};

/// What is known about a board before it is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected<'a> {
    pub size: Option<Size>,
    pub goal: Option<&'a Board>,
}

/// A row in one of its readings.
#[derive(Clone, Copy)]
struct Cells<'a> {
    line: usize,
    cells: &'a [u32],
}

/// A stated width and height, and the rows that follow them.
type Headed<'a> = ((usize, usize), Vec<Cells<'a>>);

impl Expected<'_> {
    /// Whether a board has the explicit goal's tiles, or else 1 to n-k once each.
    pub fn is_valid(self, board: &Board) -> bool {
        let census = board.census();
        census[1..].iter().all(|&copies| copies == 1)
            || self.goal.is_some_and(|goal| goal.size() == board.size() && goal.census() == census)
    }

    /// The size that was given for a list of this many cells.
    pub fn size_for(self, count: usize) -> Option<Size> {
        self.size.into_iter().chain(self.goal.map(Board::size)).find(|size| size.area() == count)
    }

    /// The rows as a valid board, if some reading makes them one.
    pub fn valid_board(self, rows: &[Row], shaped: bool) -> Option<Board> {
        self.board(rows, shaped).ok().filter(|board| self.is_valid(board))
    }

    /// The first reading that is a valid board, or else the likeliest, whose tiles are for the puzzle to refuse.
    pub fn board(self, rows: &[Row], shaped: bool) -> Result<Board, ReadError> {
        if let Some((line, fault)) = rows.iter().find_map(|row| Some((row.line, row.fault.as_ref()?))) {
            return Err(ReadError::new(line, fault));
        }
        let is_valid = |reading: &Result<Board, ReadError>| reading.as_ref().is_ok_and(|board| self.is_valid(board));
        let cells: Vec<Cells> = rows.iter().map(|row| Cells { line: row.line, cells: &row.cells }).collect();
        let mut likeliest = self.plain(&cells, shaped);
        if is_valid(&likeliest) {
            return likeliest;
        }
        if let Some(digits) = run_together(rows) {
            likeliest = self.plain(&digits, shaped);
            if is_valid(&likeliest) {
                return likeliest;
            }
        }
        // Rows that are marked and even say their own size, even if a goal with repeated tiles makes them look invalid.
        if shaped && odd_row(&cells).is_none() {
            return likeliest;
        }
        for ((width, height), rest) in headers(rows, &cells) {
            let reading = of_size(width, height, &rest, rows[0].line);
            if is_valid(&reading) {
                return reading;
            }
            // A first line that is unlike the rows below it was meant as a size, right or wrong.
            let stands_apart = rest.len() < rows.len() && rest[0].cells.len() != rows[0].cells.len();
            let is_ragged = rows.len() > 1 && likeliest.is_err() && reading.is_ok();
            if is_ragged || (stands_apart && !shaped && (reading.is_ok() || run_together(rows).is_none())) {
                likeliest = reading;
            }
        }
        likeliest
    }

    /// The reading in which every number is a cell.
    fn plain(self, rows: &[Cells], shaped: bool) -> Result<Board, ReadError> {
        let (line, count) = (rows[0].line, count(rows));
        let is_list = !shaped && (rows.len() == 1 || rows[0].cells.len() == 1 || odd_row(rows).is_some());
        match self.size_for(count) {
            Some(size) if is_list && (rows.len() == 1 || self.size == Some(size)) => fill(size, rows),
            _ if shaped || rows.len() > 1 => fill(grid_size(rows)?, rows),
            _ if count > Size::MAX_SIDE.pow(2) => {
                Err(ReadError::new(line, format!("{count} cells are too many: each side is at most 256")))
            }
            _ if count.isqrt().pow(2) == count => fill(size_at(line, count.isqrt(), count.isqrt())?, rows),
            _ => Err(ReadError::new(
                line,
                match self.size {
                    Some(size) => format!("{count} cells do not fit --size {size}, which has {}", size.area()),
                    None => format!("{count} cells do not make a square: end rows with `/`, or give --size WxH"),
                },
            )),
        }
    }
}

/// The width and height that a row states, if it holds nothing else.
pub(super) fn stated_size(row: &Row) -> Option<(usize, usize)> {
    match (row.spelled_size, &row.cells[..]) {
        _ if row.fault.is_some() => None,
        (Some(size), _) => Some((size.width(), size.height())),
        (_, &[side @ 1..=u32::MAX]) => Some((side as usize, side as usize)),
        (_, &[width @ 1..=u32::MAX, height @ 1..=u32::MAX]) => Some((width as usize, height as usize)),
        _ => None,
    }
}

/// The rows with a cell for each character, if each is a single word.
fn run_together(rows: &[Row]) -> Option<Vec<Cells<'_>>> {
    let long_words = rows.iter().filter(|row| row.digits.is_some()).count();
    let all_words = rows.iter().all(|row| row.digits.is_some() || row.cells.len() == 1);
    let digits = rows.iter().map(|row| Cells { line: row.line, cells: row.digits.as_ref().unwrap_or(&row.cells) });
    (all_words && 2 * long_words > rows.len()).then(|| digits.collect())
}

/// Every way to take the leading numbers as a size.
fn headers<'a>(rows: &'a [Row], cells: &[Cells<'a>]) -> Vec<Headed<'a>> {
    let mut found = Vec::new();
    let first = cells[0];
    for (taken, second) in [(1, 0), (2, 1)] {
        if first.cells.len() > taken && count(cells) > taken + 1 {
            let mut rest = cells.to_vec();
            rest[0].cells = &first.cells[taken..];
            found.push(((first.cells[0] as usize, first.cells[second] as usize), rest));
        }
    }
    if let Some(size) = stated_size(&rows[0]).filter(|_| rows.len() > 1) {
        found.push((size, cells[1..].to_vec()));
        found.extend(run_together(&rows[1..]).map(|digits| (size, digits)));
    }
    found
}

/// The rows as a board of a stated size. Rows of equal length must have that shape; others are one list.
fn of_size(width: usize, height: usize, rows: &[Cells], line: usize) -> Result<Board, ReadError> {
    let size = size_at(line, width, height)?;
    let is_list = rows.len() == 1 || rows[0].cells.len() == 1 || odd_row(rows).is_some();
    if is_list && count(rows) == size.area() {
        return fill(size, rows);
    }
    match grid_size(rows)? {
        found if found == size => fill(size, rows),
        found => Err(ReadError::new(
            line,
            format!("a short first row, or a wrong size: it says {size} (width x height), but the grid is {found}"),
        )),
    }
}

fn count(rows: &[Cells]) -> usize {
    rows.iter().map(|row| row.cells.len()).sum()
}

/// The first row whose length is not the usual one, and that usual length.
fn odd_row(rows: &[Cells]) -> Option<(usize, usize)> {
    let length = |index: usize| rows[index].cells.len();
    let usual = if rows.len() > 2 && length(1) == length(2) { length(1) } else { length(0) };
    (0..rows.len()).find(|&index| length(index) != usual).map(|index| (index, usual))
}

fn grid_size(rows: &[Cells]) -> Result<Size, ReadError> {
    match odd_row(rows) {
        Some((index, usual)) => {
            let Cells { line, cells } = rows[index];
            let noun = if cells.len() == 1 { "cell" } else { "cells" };
            Err(ReadError::new(line, format!("row {} has {} {noun}, not {usual}", index + 1, cells.len())))
        }
        None => size_at(rows[0].line, rows[0].cells.len(), rows.len()),
    }
}

fn size_at(line: usize, width: usize, height: usize) -> Result<Size, ReadError> {
    Size::new(width, height).map_err(|error| ReadError::new(line, error))
}

fn fill(size: Size, rows: &[Cells]) -> Result<Board, ReadError> {
    let mut tiles = Vec::with_capacity(size.area());
    for row in rows {
        for &cell in row.cells {
            let too_large = |_| ReadError::new(row.line, format!("a number is above {}, the highest tile", Tile::MAX));
            tiles.push(Tile::try_from(cell).map_err(too_large)?);
        }
    }
    Board::new(size, tiles).map_err(|error| ReadError::new(rows[0].line, error))
}
