//! Other ways to cut the same text into cells and rows.

use crate::read::MIN_SURE_CELLS;
use crate::read::grid::Grid;
use crate::read::scan::{Joint, Symbol, Token};

/// The grid with a cell for each character, if each row is one word. One space inside a word is an empty cell.
pub fn spelled_out(grid: &Grid) -> Option<Grid> {
    let is_spelled = grid.rows().all(is_one_word) && grid.symbols().any(|symbol| symbol.length() > 1);
    let joint = if grid.is_marked { Joint::Slash } else { Joint::Line };
    is_spelled.then(|| Grid::of_rows(grid.rows().map(characters), joint))
}

pub fn is_one_word(row: &[Token]) -> bool {
    matches!(row, [_]) || matches!(row, [left, right] if right.slot == left.slot && right.column == left.end() + 1)
}

/// A cell for each character of some words, and an empty cell between words.
pub fn characters(words: &[Token]) -> Vec<Token> {
    let text = words.iter().map(|word| word.symbol.to_string()).collect::<Vec<_>>().join(" ");
    let cell = |(c, column): (char, u32)| Token {
        column,
        ..Token::new(Symbol::of(c.encode_utf8(&mut [0; 4]).trim()), words[0].line)
    };
    text.chars().zip(words[0].column..).map(cell).collect()
}

/// The spellings to try when neither the grid nor its characters are a valid board.
pub fn others(grid: &Grid) -> impl Iterator<Item = Grid> {
    let spelled_with_gap = |grid: &Grid| with_gap(&spelled_out(grid)?);
    [with_gap, spelled_with_gap, words_as_rows, without_rulers]
        .into_iter()
        .filter_map(|respell: fn(&Grid) -> Option<Grid>| respell(grid))
}

/// `123 456 780`
fn words_as_rows(grid: &Grid) -> Option<Grid> {
    let length = grid.cells[0].symbol.length();
    let is_block = grid.is_flat() && grid.cells.len() > 1 && grid.symbols().all(|symbol| symbol.length() == length);
    (is_block && length > 2).then(|| Grid::of_rows(grid.cells.chunks(1).map(characters), Joint::Slash))
}

/// A square table without a row above it and a column beside it that only count its columns and rows.
fn without_rulers(grid: &Grid) -> Option<Grid> {
    let rows: Vec<&[Token]> = grid.rows().collect();
    let body = &rows[usize::from(counts_up(rows[0].iter()))..];
    let has_column = counts_up(body.iter().map(|row| &row[0])) && body[0].len() > body.len();
    let table = Grid::of_rows(body.iter().map(|row| &row[usize::from(has_column)..]), Joint::Line);
    (!grid.is_marked && table.cells.len() >= MIN_SURE_CELLS && table.width() == body.len()).then_some(table)
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, …
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Token>) -> bool {
    let mut numbers = cells.map(|cell| cell.symbol.number());
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(found, wanted)| found == Some(wanted)))
}

/// The grid with an empty cell, if it is one cell short and the delimiters or the columns show where.
fn with_gap(grid: &Grid) -> Option<Grid> {
    let width = grid.rows().map(<[Token]>::len).max()?;
    let (above, row, place) = if grid.is_flat() {
        (0, &grid.cells[..], gap_in_list(&grid.cells)?)
    } else {
        let (above, short) = grid.rows().enumerate().find(|(_, row)| row.len() + 1 == width)?;
        let full: Vec<&[Token]> = grid.rows().filter(|row| row.len() == width).collect();
        (above, short, gap_in_row(short, &full)?)
    };
    // An empty box in a drawing is plain enough to need no warning.
    let has_bars = !grid.is_flat() && grid.cells.iter().any(|cell| cell.joint == Joint::Bar);
    let is_drawn = has_bars && grid.symbols().all(|symbol| symbol.number() != Some(0));
    let at = above * width + place;
    let mut filled = grid.clone();
    let mut gap = Token::new(if is_drawn { Symbol::Sign('_') } else { Symbol::Empty }, row[0].line);
    if place == 0 {
        std::mem::swap(&mut gap.joint, &mut filled.cells.get_mut(at)?.joint);
    }
    (at <= filled.cells.len()).then(|| filled.cells.insert(at, gap))?;
    Some(filled)
}

fn gap_in_list(cells: &[Token]) -> Option<usize> {
    let last = cells.last()?;
    let is_at_end = |place: usize| place == cells.len() && last.trailing == Joint::Space;
    let by_slots = || left_out(cells.len(), |cell, column| cells[cell].slot as usize == column);
    if last.slot == 0 { wide_space(cells) } else { by_slots().filter(|&place| !is_at_end(place)) }
}

fn gap_in_row(short: &[Token], full: &[&[Token]]) -> Option<usize> {
    // Where each tile has a box of its own, the blank may have none, and then only the columns show its place.
    let has_boxes = full[0].is_sorted_by(|left, right| left.slot + 2 == right.slot && right.joint == Joint::Bar);
    let is_aligned = |cell: &Token, column: usize| full.iter().all(|row| is_level(&row[column], cell));
    let by_columns =
        has_boxes.then(|| left_out(short.len(), |cell, column| is_aligned(&short[cell], column))).flatten();
    if full[0].is_sorted_by(|left, right| left.slot < right.slot) {
        return by_columns.or_else(|| left_out(short.len(), |cell, column| short[cell].slot == full[0][column].slot));
    }
    let is_under = |cell: usize, column: usize| full.iter().any(|row| is_level(&row[column], &short[cell]));
    let is_single_spaced = full.iter().all(|row| row.is_sorted_by(|left, right| right.column == left.end() + 1));
    wide_space(short).filter(|_| is_single_spaced).or_else(|| left_out(short.len(), is_under))
}

fn is_level(one: &Token, other: &Token) -> bool {
    one.column == other.column || one.end() == other.end()
}

/// The column that the cells of a short row leave out, if each `is_in` one of the others.
fn left_out(cells: usize, is_in: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let place = (0..cells).take_while(|&cell| is_in(cell, cell)).count();
    (place..cells).all(|cell| is_in(cell, cell + 1)).then_some(place)
}

/// The only cell that has more than one space before it.
fn wide_space(cells: &[Token]) -> Option<usize> {
    let mut places = (1..cells.len()).filter(|&index| cells[index].column > cells[index - 1].end() + 1);
    places.next().filter(|_| places.next().is_none())
}
