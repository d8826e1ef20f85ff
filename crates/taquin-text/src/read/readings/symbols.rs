//! From symbols to tiles. The tiles are a complete run, and the blank is what is left over.

use std::collections::BTreeSet;

use taquin_model::{Board, Content, Direction, Size, Tile};

use super::{Expected, Reading};
use crate::error::excerpt;
use crate::read::Fault;
use crate::read::tokens::{Symbol, Token};
use crate::{Flaw, Format};

/// With fewer cells, too much that is no board would pass for a complete run.
const MIN_CELLS_TO_INFER: usize = 6;

/// A way to spell the tiles 1, 2, 3, …
#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    Decimal,
    Letters,
    Base36,
}

impl Alphabet {
    fn value(self, symbol: &Symbol) -> Option<usize> {
        match (self, symbol) {
            (Alphabet::Decimal, Symbol::Number { value, .. })
            | (Alphabet::Base36, Symbol::Number { value: value @ 0..10, .. }) => Some(*value as usize),
            (Alphabet::Letters, Symbol::Sign(letter)) => letter.to_digit(36).map(|digit| digit as usize - 9),
            (Alphabet::Base36, Symbol::Sign(letter)) => letter.to_digit(36).map(|digit| digit as usize),
            _ => None,
        }
    }
}

/// The valid board that the cells spell, or else the board of their numbers, whose tiles are for the puzzle to refuse.
pub fn read(cells: &[Token], size: Size, expected: Expected) -> Result<Reading, Fault> {
    let literal = literal(cells, size, expected);
    if literal.as_ref().is_ok_and(|reading| reading.is_valid) {
        return literal;
    }
    let has_letters = cells.iter().any(|cell| Alphabet::Letters.value(&cell.symbol).is_some());
    let alphabets =
        [Alphabet::Decimal, Alphabet::Letters, Alphabet::Base36].into_iter().take(if has_letters { 3 } else { 1 });
    let inferred =
        alphabets.filter_map(|alphabet| inferred(cells, size, alphabet, expected)).find(|reading| reading.is_valid);
    match (inferred, literal) {
        (Some(reading), _) | (None, Ok(reading)) => Ok(reading),
        (None, Err(fault)) if has_letters => {
            word_puzzle(cells, size, expected).ok_or_else(|| repeated_letter(cells, size).unwrap_or(fault))
        }
        (None, Err(fault)) => Err(fault),
    }
}

/// The reading that guesses nothing: numbers are tiles, and only the usual blanks and the named one are blanks.
pub fn literal(cells: &[Token], size: Size, expected: Expected) -> Result<Reading, Fault> {
    let is_named = |cell: &Token| expected.blank.is_some_and(|blank| is_same(blank, &cell.symbol));
    let is_from_zero = expected.blank.is_some()
        && cells.iter().any(is_named)
        && cells.iter().any(|cell| cell.symbol.number() == Some(0) && !is_named(cell));
    let mut contents = Vec::with_capacity(cells.len());
    for cell in cells {
        contents.push(match &cell.symbol {
            _ if is_named(cell) => Content::Blank,
            Symbol::Number { value, .. } => match Tile::try_from(value.saturating_add(is_from_zero.into())) {
                Ok(tile) => tile.into(),
                Err(_) => return Err(Fault::new(cell.line, Flaw::TileTooHigh)),
            },
            symbol if symbol.is_blank() => Content::Blank,
            symbol => fixed_content(symbol).ok_or_else(|| not_a_cell(cell, cells))?,
        });
    }
    let reading = Reading::new(size, contents, expected).map_err(|cause| Fault::new(cells[0].line, cause))?;
    Ok(Reading { is_from_zero, ..reading })
}

/// The reading in which an alphabet's first symbols are the tiles, and one other symbol may be the blank.
fn inferred(cells: &[Token], size: Size, alphabet: Alphabet, expected: Expected) -> Option<Reading> {
    if cells.len() < MIN_CELLS_TO_INFER && expected.blank.is_none() {
        return None;
    }
    let is_named = |symbol: &Symbol| expected.blank.is_some_and(|blank| is_same(blank, symbol));
    // An explicit goal says which tiles there are, and they need not be a run.
    let highest = expected.goal.map_or(0, |goal| goal.highest()).max(cells.len() - 1);
    let (mut contents, mut guessed) = (Vec::with_capacity(cells.len()), None::<&Symbol>);
    for Token { symbol, .. } in cells {
        let value = alphabet.value(symbol).filter(|_| !is_named(symbol));
        contents.push(match value {
            Some(tile) if (1..=highest).contains(&tile) => Content::Tile(tile as Tile),
            _ if is_named(symbol) || symbol.is_blank() => Content::Blank,
            _ if fixed_content(symbol).is_some() => fixed_content(symbol)?,
            _ => {
                let may_be_blank =
                    symbol.is_null() || value == Some(cells.len()) || matches!(symbol, Symbol::Sign(_) | Symbol::Empty);
                let is_new = guessed.replace(symbol).is_none_or(|earlier| earlier == symbol && symbol.is_null());
                (may_be_blank && is_new).then_some(Content::Blank)?
            }
        });
    }
    // A stray symbol beside a real blank is a slip, not a second blank.
    let blanks = contents.iter().filter(|&&content| content == Content::Blank).count();
    if guessed.is_some_and(|symbol| cells.iter().filter(|cell| cell.symbol == *symbol).count() < blanks) {
        return None;
    }
    let reading = Reading::new(size, contents, expected).ok()?;
    // Walls and `?` excuse a board from being a complete run, so then nothing shows that a guess is right.
    let is_proved =
        guessed.is_none() || !reading.board.is_partial() && (!reading.board.has_walls() || guessed?.is_null());
    is_proved.then(|| Reading { guessed_blank: guessed.map(Symbol::to_string), ..reading })
}

/// Letters that are no complete run, which only an explicit goal can make sense of.
fn word_puzzle(cells: &[Token], size: Size, expected: Expected) -> Option<Reading> {
    let letters =
        cells.iter().filter(|cell| !cell.symbol.is_blank() && Alphabet::Letters.value(&cell.symbol).is_some());
    let has_digits = cells.iter().any(|cell| cell.symbol.number().is_some_and(|number| number > 0));
    if letters.count() < 2 || has_digits || !expected.is_goal && expected.goal.is_none() {
        return None;
    }
    let content = |Token { symbol, .. }: &Token| match Alphabet::Letters.value(symbol) {
        _ if expected.blank.is_some_and(|blank| is_same(blank, symbol)) => Some(Content::Blank),
        Some(tile) => Some(Content::Tile(tile as Tile)),
        None if symbol.is_blank() => Some(Content::Blank),
        None => fixed_content(symbol),
    };
    let reading = Reading::new(size, cells.iter().map(content).collect::<Option<_>>()?, expected).ok()?;
    Some(Reading { is_lettered: true, ..reading })
}

/// The fault of a board in letters or base 36 that has a symbol twice.
fn repeated_letter(cells: &[Token], size: Size) -> Option<Fault> {
    let value = |index: usize| Alphabet::Base36.value(&cells[index].symbol).filter(|_| !cells[index].symbol.is_blank());
    let cell = &cells[repeats(size, value).next()?];
    if has_large_pieces(size, value) {
        return Some(Fault::new(cells[0].line, Flaw::Foreign(Format::LargePieces)));
    }
    let is_lettered = (0..cells.len()).filter(|&index| value(index) >= Some(10)).count() > 2;
    is_lettered.then(|| Fault::new(cell.line, Flaw::RepeatedSymbol(cell.symbol.to_string())))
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

fn fixed_content(symbol: &Symbol) -> Option<Content> {
    match symbol {
        Symbol::Sign('=') => Some(Content::Wall),
        Symbol::Sign('?') => Some(Content::Any),
        _ => None,
    }
}

pub fn is_same(blank: &Symbol, symbol: &Symbol) -> bool {
    match (blank, symbol) {
        (Symbol::Sign(blank), Symbol::Sign(sign)) => blank.eq_ignore_ascii_case(sign),
        (Symbol::Word(blank), Symbol::Word(word)) => blank.eq_ignore_ascii_case(word),
        // A word that names the blank is emptied as its line is scanned.
        (Symbol::Word(_), Symbol::Empty) => true,
        _ => blank == symbol || blank.number().is_some() && blank.number() == symbol.number(),
    }
}

/// Says of the only odd symbol in a board without a blank, or of a null, that it may be one.
pub fn not_a_cell(cell: &Token, cells: &[Token]) -> Fault {
    let text = cell.symbol.to_string();
    let is_usual = |other: &&Token| other.symbol.number().is_some() || fixed_content(&other.symbol).is_some();
    let has_blank = cells.iter().any(|other| other.symbol.is_blank());
    let is_alone = cells.len() > 3 && cells.iter().filter(is_usual).count() + 1 == cells.len();
    let cause = match excerpt(&text) {
        _ if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) => Flaw::TileTooHigh,
        word if cell.symbol.is_null() || is_alone && !has_blank => Flaw::UnnamedBlank(word),
        word => Flaw::NotACell(word),
    };
    Fault::new(cell.line, cause)
}

/// The tiles of an explicit goal.
#[derive(Clone, Debug)]
pub struct GoalTiles {
    pub size: Size,
    pub is_partial: bool,
    pub has_repeats: bool,
    census: Vec<u32>,
}

impl GoalTiles {
    pub fn of(goal: &Board) -> GoalTiles {
        GoalTiles {
            size: goal.size(),
            is_partial: goal.is_partial(),
            has_repeats: goal.has_repeated_tiles(),
            census: goal.census(),
        }
    }

    fn highest(&self) -> usize {
        self.census.len() - 1
    }

    /// How many of this tile a board may have.
    pub fn copies(&self, tile: Tile) -> u32 {
        self.census.get(usize::from(tile)).copied().unwrap_or(0)
    }
}

impl Reading {
    fn new(size: Size, contents: Vec<Content>, expected: Expected) -> Result<Reading, Flaw> {
        let numbers = contents.iter().map(|content| content.number()).collect::<Option<Vec<Tile>>>();
        let board = match numbers {
            Some(tiles) => Board::new(size, tiles)?,
            None => Board::from_contents(size, contents)?,
        };
        let is_valid = is_valid(&board, expected.goal);
        Ok(Reading { is_valid, ..Reading::valid(board) })
    }
}

/// Whether a board has the explicit goal's tiles, or else 1 to n-k once each. Walls and `?` may leave holes in the run.
fn is_valid(board: &Board, goal: Option<&GoalTiles>) -> bool {
    let census = board.census();
    let may_have_holes = (board.has_walls() || board.is_partial()) && census.len() <= board.size().area() + 1;
    census[1..].iter().all(|&copies| copies == 1 || copies == 0 && may_have_holes)
        || goal.is_some_and(|goal| goal.size == board.size() && goal.census == census)
}
