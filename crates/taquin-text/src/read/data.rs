//! A program's arrays. They are data, not text: each item is one cell, and nothing is guessed.

use serde_json::Value;
use taquin_model::{PuzzleError, Size};

use super::assign::Notes;
use super::grid::Grid;
use super::scan::{Joint, Symbol, Token};
use super::spell::{literal, size_of};
use super::{MAX_CELLS, Options};
use crate::error::excerpt;
use crate::{Entry, Flaw, ReadError};

pub enum Data<'a> {
    Json(&'a Value),
    /// Cells in reading order, with their size unless they are a flat list.
    Numbers(Option<Size>, &'a [i64]),
}

impl Data<'_> {
    pub fn read(self, options: &Options) -> Result<Entry, ReadError> {
        let grid = self.grid().map_err(|flaw| flaw.at(1))?;
        let expected = options.expected();
        let reading = literal(&grid.cells, size_of(&grid, expected)?, expected)?;
        reading.suits(expected.goal).map_err(|flaw| flaw.at(1))?;
        let warnings = Notes::default().of_board(&reading, None, options).into_iter().map(|note| note.at(1)).collect();
        Ok(Entry { warnings, ..reading.board.into() })
    }

    fn grid(&self) -> Result<Grid, Flaw> {
        let flat = |cells: Vec<Token>| Grid { cells, ..Grid::default() };
        match *self {
            Data::Numbers(_, []) => Err(Flaw::Empty),
            Data::Numbers(_, numbers) if numbers.len() > MAX_CELLS => Err(Flaw::TooManyCells),
            Data::Numbers(None, numbers) => Ok(flat(numbers.iter().map(number).collect())),
            Data::Numbers(Some(size), numbers) if size.area() == numbers.len() => Ok(Grid::of_rows(
                numbers.chunks(size.width()).map(|row| row.iter().map(number).collect::<Vec<_>>()),
                Joint::Slash,
            )),
            Data::Numbers(Some(size), numbers) => {
                Err(PuzzleError::WrongCellCount { size, found: numbers.len() }.into())
            }
            Data::Json(Value::Array(items)) if items.is_empty() => Err(Flaw::Empty),
            Data::Json(Value::Array(items)) if !items.iter().any(Value::is_array) => Ok(flat(cells(items)?)),
            Data::Json(Value::Array(items)) => {
                let row = |(index, item): (usize, &Value)| match item.as_array() {
                    Some(row) if !row.is_empty() => cells(row),
                    _ => Err(Flaw::NotARow { row: index + 1 }),
                };
                Ok(Grid::of_rows(
                    items.iter().enumerate().map(row).collect::<Result<Vec<_>, _>>()?.iter(),
                    Joint::Slash,
                ))
            }
            Data::Json(other) => Err(Flaw::NoBoard { first_line: excerpt(&other.to_string()) }),
        }
    }
}

fn number(number: &i64) -> Token {
    let symbol = match u32::try_from(*number) {
        Ok(value) => Symbol::unspelled(value),
        Err(_) => Symbol::Word(number.to_string().into()),
    };
    Token::new(symbol, 1)
}

fn cells(items: &[Value]) -> Result<Vec<Token>, Flaw> {
    if items.len() > MAX_CELLS {
        return Err(Flaw::TooManyCells);
    }
    let cell = |item: &Value| match item {
        Value::Null => Ok(Token::new(Symbol::Sign('_'), 1)),
        Value::String(word) => Ok(Token::new(Symbol::of(word.trim()), 1)),
        _ => match item.as_f64() {
            Some(whole) if whole.fract() == 0.0 => Ok(number(&(whole as i64))),
            Some(_) | None => Err(Flaw::NotACell(excerpt(&item.to_string()))),
        },
    };
    items.iter().map(cell).collect()
}
