//! From symbols to tiles. The tiles are a complete run, and the blank is what is left over.

use std::collections::BTreeSet;

use taquin_model::{Board, Content, Direction, Size, Tile};

use super::{Expected, Reading};
use crate::error::excerpt;
use crate::read::scan::{Symbol, Token};
use crate::{Flaw, Format, ReadError};

/// With fewer cells, too much that is no board would pass for a complete run.
const MIN_CELLS_TO_GUESS: usize = 6;

/// A way to spell the tiles 1, 2, 3, …
type Alphabet = fn(&Symbol) -> Option<usize>;

fn letter(symbol: &Symbol) -> Option<usize> {
    if let Symbol::Sign(sign) = symbol { sign.to_digit(36).map(|digit| digit as usize - 9) } else { None }
}

fn base_36(symbol: &Symbol) -> Option<usize> {
    letter(symbol).map(|letter| letter + 9).or(symbol.number().filter(|&digit| digit < 10))
}

/// The valid board that the cells spell, or else the board of their numbers, whose tiles are for the puzzle to refuse.
pub fn read(cells: &[Token], size: Size, expected: Expected) -> Result<Reading, ReadError> {
    let literal = literal(cells, size, expected);
    if literal.as_ref().is_ok_and(|reading| reading.is_valid) {
        return literal;
    }
    let has_letters = cells.iter().filter_map(|cell| letter(&cell.symbol)).next().is_some();
    let alphabets: &[Alphabet] = if has_letters { &[Symbol::number, letter, base_36] } else { &[Symbol::number] };
    let inferred = alphabets.iter().find_map(|&alphabet| inferred(cells, size, alphabet, expected));
    inferred.map_or(literal, Ok).or_else(|error| {
        word_puzzle(cells, size, expected).ok_or_else(|| repeated_letter(cells, size).unwrap_or(error))
    })
}

/// What a symbol is without any alphabet.
fn plain_content(symbol: &Symbol) -> Option<Content> {
    match symbol {
        Symbol::Sign('=') => Some(Content::Wall),
        Symbol::Sign('?') => Some(Content::Any),
        _ => symbol.is_blank().then_some(Content::Blank),
    }
}

fn is_named(cell: &Token, expected: Expected) -> bool {
    expected.blank.is_some_and(|blank| cell.symbol.is_named_by(blank))
}

/// The reading that guesses nothing: numbers are tiles, and only the usual blanks and the named one are blanks.
pub fn literal(cells: &[Token], size: Size, expected: Expected) -> Result<Reading, ReadError> {
    let is_from_zero = cells.iter().any(|cell| is_named(cell, expected))
        && cells.iter().any(|cell| cell.symbol.number() == Some(0) && !is_named(cell, expected));
    let mut contents = Vec::with_capacity(cells.len());
    for cell in cells {
        contents.push(
            match cell.symbol.number().map(|number| Tile::try_from(number.saturating_add(is_from_zero.into()))) {
                _ if is_named(cell, expected) => Content::Blank,
                Some(tile) => tile.map_err(|_| Flaw::TileTooHigh.at(cell.line))?.into(),
                None => plain_content(&cell.symbol).ok_or_else(|| not_a_cell(cell, cells))?,
            },
        );
    }
    let reading = Reading::new(cells, size, contents, expected).map_err(|flaw| flaw.at(cells[0].line))?;
    Ok(Reading { is_from_zero, ..reading })
}

/// The valid reading in which an alphabet's first symbols are the tiles, and one other symbol may be the blank.
fn inferred(cells: &[Token], size: Size, alphabet: Alphabet, expected: Expected) -> Option<Reading> {
    if cells.len() < MIN_CELLS_TO_GUESS && expected.blank.is_none() {
        return None;
    }
    // An explicit goal says which tiles there are, and they need not be a run.
    let highest = expected.goal.map_or(0, |goal| goal.census().len()).max(cells.len()) - 1;
    let known = |cell: &Token| match alphabet(&cell.symbol) {
        _ if is_named(cell, expected) => Some(Content::Blank),
        Some(tile) if (1..=highest).contains(&tile) => Some(Content::Tile(tile as Tile)),
        _ => plain_content(&cell.symbol),
    };
    let mut others = cells.iter().filter(|cell| known(cell).is_none()).map(|cell| &cell.symbol);
    let guessed = others.next();
    if let Some(symbol) = guessed {
        let may_be_blank = symbol.is_cell() && symbol.number().is_none_or(|number| number == cells.len());
        // `a,b,…,i` names columns.
        let may_be_blank =
            may_be_blank && !cells.iter().map(|cell| letter(&cell.symbol)).eq((1..=cells.len()).map(Some));
        let is_alone = others.all(|other| other == symbol && symbol.is_null());
        // Beside a real blank it is a slip. Walls and `?` excuse holes in the run, so nothing would prove the guess.
        let is_proved = cells.iter().filter_map(known).all(|content| match content {
            Content::Wall => symbol.is_null(),
            other => matches!(other, Content::Tile(_)),
        });
        (may_be_blank && is_alone && is_proved).then_some(())?;
    }
    let contents = cells.iter().map(|cell| known(cell).unwrap_or(Content::Blank)).collect();
    let reading = Reading::new(cells, size, contents, expected).ok().filter(|reading| reading.is_valid)?;
    Some(Reading { guessed_blank: guessed.map(Symbol::to_string), ..reading })
}

/// Letters that are no complete run, which only an explicit goal can make sense of.
fn word_puzzle(cells: &[Token], size: Size, expected: Expected) -> Option<Reading> {
    let content = |cell: &Token| match letter(&cell.symbol) {
        _ if is_named(cell, expected) => Some(Content::Blank),
        Some(tile) => Some(Content::Tile(tile as Tile)),
        None => plain_content(&cell.symbol),
    };
    let contents = cells.iter().map(content).collect::<Option<_>>();
    let contents = contents.filter(|_| expected.is_goal || expected.goal.is_some())?;
    Some(Reading { is_lettered: true, ..Reading::new(cells, size, contents, expected).ok()? })
}

/// The error of a board in letters or base 36 that has a symbol twice.
fn repeated_letter(cells: &[Token], size: Size) -> Option<ReadError> {
    let tile_at = |index: usize| base_36(&cells[index].symbol).filter(|_| !cells[index].symbol.is_blank());
    let cell = &cells[repeats(size, tile_at).next()?];
    let flaw = match has_large_pieces(size, tile_at) {
        true => Flaw::Foreign(Format::LargePieces),
        false => Flaw::RepeatedSymbol(cell.symbol.to_string()),
    };
    (cells.iter().filter_map(|cell| letter(&cell.symbol)).count() > 2).then(|| flaw.at(cell.line))
}

/// The cells whose tile has come before.
fn repeats(size: Size, tile_at: impl Fn(usize) -> Option<usize>) -> impl Iterator<Item = usize> {
    let mut seen = BTreeSet::new();
    (0..size.area()).filter(move |&index| tile_at(index).is_some_and(|tile| !seen.insert(tile)))
}

/// Whether several tiles repeat, and only side by side, as the pieces of Klotski do.
pub fn has_large_pieces(size: Size, tile_at: impl Fn(usize) -> Option<usize>) -> bool {
    let neighbours = |index: usize| Direction::ALL.into_iter().filter_map(move |way| size.neighbour(index, way));
    let repeats: Vec<usize> = repeats(size, &tile_at).collect();
    repeats.len() > 2 && repeats.iter().all(|&index| neighbours(index).any(|next| tile_at(next) == tile_at(index)))
}

/// Says of the only odd symbol in a board without a blank, or of a null, that it may be one.
pub fn not_a_cell(cell: &Token, cells: &[Token]) -> ReadError {
    let text = cell.symbol.to_string();
    let tiles = cells.iter().filter(|other| other.symbol.number().is_some_and(|number| number > 0)).count();
    let flaw = match excerpt(&text) {
        _ if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) => Flaw::TileTooHigh,
        word if cell.symbol.is_null() || tiles > 2 && tiles + 1 == cells.len() => Flaw::UnnamedBlank(word),
        word => Flaw::NotACell(word),
    };
    flaw.at(cell.line)
}

impl Reading {
    /// Renumbering a start says nothing of how a goal that lacks tiles is numbered.
    pub fn suits(&self, goal: Option<&Board>) -> Result<(), Flaw> {
        if self.is_from_zero && goal.is_some_and(Board::is_partial) { Err(Flaw::PartialGoalFromZero) } else { Ok(()) }
    }

    /// A board is valid with the explicit goal's tiles, or with 1 to n-k once each. Walls and `?` may leave holes.
    fn new(cells: &[Token], size: Size, contents: Vec<Content>, expected: Expected) -> Result<Reading, Flaw> {
        let board = Board::from_contents(size, contents)?;
        let census = board.census();
        let may_have_holes = (board.has_walls() || board.is_partial()) && census.len() <= size.area() + 1;
        let is_valid = census[1..].iter().all(|&copies| copies == 1 || copies == 0 && may_have_holes)
            || expected.goal.is_some_and(|goal| goal.size() == size && goal.census() == census);
        let has_named_blank = cells.iter().any(|cell| is_named(cell, expected));
        Ok(Reading { board, is_valid, guessed_blank: None, is_from_zero: false, has_named_blank, is_lettered: false })
    }
}
