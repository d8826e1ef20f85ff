//! Other ways to cut the same text into cells and rows.

use crate::read::grid::Grid;
use crate::read::tokens::{Joint, Symbol, Token};

/// The grid with a cell for each character, if each row is one word. One space inside a word is an empty cell.
pub fn spelled_out(grid: &Grid) -> Option<Grid> {
    if !grid.rows().all(is_one_word) || grid.symbols().all(|symbol| symbol.length() == 1) {
        return None;
    }
    let rows = grid.rows().map(characters);
    Some(Grid {
        is_marked: grid.is_marked,
        ..Grid::of_rows(rows, if grid.is_marked { Joint::Slash } else { Joint::Line })
    })
}

pub fn is_one_word(row: &[Token]) -> bool {
    match row {
        [_] => true,
        [left, right] => right.delimiters == 0 && right.column == left.column + left.symbol.length() as u32 + 1,
        _ => false,
    }
}

/// A cell for each character of some words, and an empty cell between words.
pub fn characters(words: &[Token]) -> Vec<Token> {
    let mut cells = Vec::new();
    for word in words {
        let cell = |symbol: Symbol, column: u32| Token { column, ..Token::new(symbol, word.line) };
        if !cells.is_empty() {
            cells.push(cell(Symbol::Empty, word.column.saturating_sub(1)));
        }
        for (offset, c) in word.symbol.to_string().chars().enumerate() {
            cells.push(cell(Symbol::of(c.encode_utf8(&mut [0; 4])), word.column + offset as u32));
        }
    }
    cells
}

/// The spellings to try when neither the grid nor its characters are a valid board.
pub fn others(grid: &Grid) -> impl Iterator<Item = Grid> {
    let spelled_with_gap = |grid: &Grid| with_gap(&spelled_out(grid)?);
    [with_gap, spelled_with_gap, words_as_rows, grouped, without_rulers]
        .into_iter()
        .filter_map(|respell: fn(&Grid) -> Option<Grid>| respell(grid))
}

/// `123 456 780`
fn words_as_rows(grid: &Grid) -> Option<Grid> {
    let length = grid.cells[0].symbol.length();
    let is_even = grid.symbols().all(|symbol| symbol.length() == length);
    let is_plausible = grid.cells.len() == length || grid.cells.len() > 1 && length > 2;
    (grid.is_flat() && is_even && length > 1 && is_plausible)
        .then(|| Grid::of_rows(grid.cells.chunks(1).map(characters), Joint::Slash))
}

/// `1 2 3, 4 5 0`
fn grouped(grid: &Grid) -> Option<Grid> {
    let strongest = grid.cells[1..].iter().map(|cell| cell.joint).max().filter(|_| grid.is_flat())?;
    let rows = grid.cells.chunk_by(|_, next| next.joint < strongest);
    rows.clone().all(|row| row.len() > 1).then(|| Grid::of_rows(rows.map(<[Token]>::to_vec), Joint::Slash))
}

/// A table without the row above it and the column beside it that only count its columns and rows.
fn without_rulers(grid: &Grid) -> Option<Grid> {
    let rows: Vec<&[Token]> = grid.rows().collect();
    if rows.len() < 3 || grid.is_marked {
        return None;
    }
    // A ruler on top repeats tiles of the board, so one that is dropped by mistake leaves no complete run.
    let body = &rows[usize::from(counts_up(rows[0].iter()))..];
    let skipped = usize::from(counts_up(body.iter().map(|row| &row[0])));
    let table = Grid::of_rows(body.iter().map(|row| row[skipped..].to_vec()), Joint::Line);
    (table.cells.len() >= 9 && table.cells.len() < grid.cells.len() && table.width() == table.height()).then_some(table)
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, … or A, B, C, …
pub fn counts_up<'a>(mut cells: impl Iterator<Item = &'a Token>) -> bool {
    let value = |cell: &Token| match cell.symbol {
        Symbol::Sign(letter) => letter.to_digit(36).map(|digit| digit - 9),
        _ => cell.symbol.number(),
    };
    let first = cells.next().and_then(value).filter(|&first| first <= 1);
    first.is_some_and(|first| cells.zip(first + 1..).all(|(cell, wanted)| value(cell) == Some(wanted)))
}

/// The grid with an empty cell, if it is one cell short and the delimiters or the columns show where.
fn with_gap(grid: &Grid) -> Option<Grid> {
    if grid.symbols().any(Symbol::is_blank) {
        return None;
    }
    let width = grid.rows().map(<[Token]>::len).max()?;
    let (above, row, place) = if grid.is_flat() {
        (0, &grid.cells[..], gap_in_list(&grid.cells)?)
    } else {
        let (above, short) = grid.rows().enumerate().find(|(_, row)| row.len() < width)?;
        let full: Vec<&[Token]> = grid.rows().filter(|row| row.len() == width).collect();
        (short.len() + 1 == width && full.len() + 1 == grid.height()).then_some(())?;
        (above, short, gap_in_row(short, &full)?)
    };
    let mut filled = grid.clone();
    let at = above * width + place;
    filled.cells.insert(at, Token::new(Symbol::Empty, row[0].line));
    if place == 0 {
        filled.cells[at].joint = std::mem::take(&mut filled.cells[at + 1].joint);
    }
    Some(filled)
}

fn gap_in_list(cells: &[Token]) -> Option<usize> {
    if cells.iter().skip(1).all(|cell| cell.delimiters == 0) {
        return wide_space(cells);
    }
    let doubled = (1..cells.len()).filter(|&index| cells[index].delimiters > 1);
    let leading = || (cells[0].delimiters > 0).then_some(0);
    only(doubled).or_else(leading).or_else(|| (cells[cells.len() - 1].trailing > Joint::Space).then_some(cells.len()))
}

fn gap_in_row(short: &[Token], full: &[&[Token]]) -> Option<usize> {
    let fields = |row: &[Token]| -> Vec<usize> {
        row.iter()
            .scan(0, |field, cell| Some(*field + usize::from(cell.delimiters)).inspect(|&next| *field = next))
            .collect()
    };
    let wanted = fields(full[0]);
    if wanted.is_sorted_by(|left, right| left < right) {
        let found = fields(short);
        let place = found.iter().zip(&wanted).take_while(|(found, wanted)| found == wanted).count();
        return (found[place..] == wanted[place + 1..]).then_some(place);
    }
    let end = |cell: &Token| cell.column as usize + cell.symbol.length();
    let is_under = |cell: &Token, index: usize| {
        full.iter().any(|row| row[index].column == cell.column || end(&row[index]) == end(cell))
    };
    let place = short.iter().enumerate().take_while(|&(index, cell)| is_under(cell, index)).count();
    let is_aligned = (place..short.len()).all(|index| is_under(&short[index], index + 1));
    let is_single_spaced = || full.iter().all(|row| wide_spaces(row).next().is_none());
    match wide_space(short) {
        Some(place) if is_single_spaced() => Some(place),
        None if !is_aligned && is_single_spaced() && full.iter().all(|row| row[0].column + 1 < short[0].column) => {
            Some(0)
        }
        _ => is_aligned.then_some(place),
    }
}

/// The place of the only space that is wider than one character.
fn wide_space(cells: &[Token]) -> Option<usize> {
    only(wide_spaces(cells))
}

fn wide_spaces(cells: &[Token]) -> impl Iterator<Item = usize> {
    let end = |cell: &Token| cell.column as usize + cell.symbol.length();
    (1..cells.len()).filter(move |&index| cells[index].column as usize > end(&cells[index - 1]) + 1)
}

fn only(mut places: impl Iterator<Item = usize>) -> Option<usize> {
    places.next().filter(|_| places.next().is_none())
}
