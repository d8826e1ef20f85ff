//! Reading moves. Each is resolved on the board that the earlier ones have left.

use super::error::quoted;
use super::lexer::is_separator;
use super::{MoveError, Notation};
use crate::puzzle::{Board, Cell, Direction, Move};

/// Reads moves in any notation, and checks that they are legal from `start`.
///
/// `notation` settles only what the text cannot: [`Notation::Blank`] makes letters the blank's directions, and
/// [`Notation::Numbers`] or [`Notation::Cells`] says what bare numbers are, which is otherwise whichever is legal.
pub fn read_moves(start: &Board, text: &str, notation: Notation) -> Result<Vec<Move>, MoveError> {
    let read = |pairs: bool| Player::new(start).play(Scanner { rest: text, pairs, notation });
    match notation {
        Notation::Cells => read(true),
        Notation::Numbers => read(false),
        _ => {
            let first_line = text.lines().find(|line| line.contains(|c: char| c.is_ascii_digit())).unwrap_or("");
            let is_pair = |word: &str| word.trim_end_matches([',', ';']).split(',').count() == 2;
            let looks_paired = first_line.split_whitespace().next().is_some_and(is_pair) && !first_line.contains(", ")
                || first_line.split_whitespace().count() == 2 && text.trim().contains('\n');
            read(looks_paired).or_else(|error| read(!looks_paired).map_err(|_| error))
        }
    }
}

#[derive(Clone, Copy)]
enum Subject {
    Any,
    Tile(usize),
    Cell(usize, usize),
}

/// One written move, which may leave out the tile or the direction.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    subject: Subject,
    direction: Option<Direction>,
    count: usize,
}

struct Scanner<'a> {
    rest: &'a str,
    /// Whether bare numbers come in pairs, as a row and a column.
    pairs: bool,
    notation: Notation,
}

impl<'a> Scanner<'a> {
    fn skip_separators(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(is_separator);
            let Some(comment) = self.rest.strip_prefix('#') else { return };
            self.rest = comment.trim_start_matches(|c| c != '\n' && c != '\r');
        }
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    fn direction(&mut self) -> Option<Direction> {
        let written = Direction::from_letter(self.rest.chars().next()?)?;
        self.rest = &self.rest[1..];
        Some(self.notation.orient(written))
    }

    /// Whether the text goes on like the `,1D` of `0,1D`.
    fn at_column_and_letter(&self) -> bool {
        let Some(column) = self.rest.strip_prefix(',') else { return false };
        let after = column.trim_start_matches(|c: char| c.is_ascii_digit());
        after.len() < column.len() && after.chars().next().and_then(Direction::from_letter).is_some()
    }

    fn word(&mut self) -> Result<Option<Word<'a>>, String> {
        self.skip_separators();
        let before = self.rest;
        if before.is_empty() {
            return Ok(None);
        }
        let subject = match self.number() {
            None => Subject::Any,
            Some(tile) if self.rest.starts_with(char::is_alphabetic) => Subject::Tile(tile),
            Some(row) if self.pairs || self.at_column_and_letter() => {
                self.skip_separators();
                Subject::Cell(row, self.number().ok_or_else(|| format!("row {row} has no column after it"))?)
            }
            Some(tile) => Subject::Tile(tile),
        };
        let direction = self.direction();
        let count = match (subject, direction) {
            (Subject::Any, None) => {
                let word = before.split(is_separator).next().unwrap_or(before);
                return Err(format!("expected U, D, L, R or a tile, but found {}", quoted(word)));
            }
            (Subject::Any, _) => self.number().unwrap_or(1),
            _ => 1,
        };
        let text = &before[..before.len() - self.rest.len()];
        if count == 0 {
            return Err(format!("{} has a count of 0", quoted(text)));
        }
        Ok(Some(Word { text, subject, direction, count }))
    }
}

struct Player {
    board: Board,
    blanks: Vec<Cell>,
    moves: Vec<Move>,
}

impl Player {
    fn new(start: &Board) -> Player {
        Player { board: start.clone(), blanks: start.blanks().collect(), moves: Vec::new() }
    }

    fn play(mut self, mut scanner: Scanner) -> Result<Vec<Move>, MoveError> {
        while let Some(word) = scanner.word().map_err(|cause| self.unreadable(cause))? {
            for _ in 0..word.count {
                let (blank, step) = self.resolve(word)?;
                self.board.slide(step).expect("only legal moves are resolved");
                self.blanks[blank] = step.from();
                self.moves.push(step);
            }
        }
        Ok(self.moves)
    }

    /// The one legal move that fits a word, and which blank it fills.
    fn resolve(&self, word: Word) -> Result<(usize, Move), MoveError> {
        let directions = word.direction.as_ref().map_or(&Direction::ALL[..], std::slice::from_ref);
        let mut found = None;
        for (index, blank) in self.blanks.iter().enumerate() {
            for &direction in directions {
                let Some(from) = blank.step(direction.opposite()) else { continue };
                let fits = self.board.get(from).is_some_and(|tile| match word.subject {
                    _ if tile == 0 => false,
                    Subject::Any => true,
                    Subject::Tile(wanted) => usize::from(tile) == wanted,
                    Subject::Cell(row, column) => (from.row(), from.column()) == (row, column),
                });
                if fits && found.replace((index, Move::new(from, direction))).is_some() {
                    let advice = "write the tile and its direction (5U), or its row, column and direction (0,1D)";
                    return Err(self.unreadable(format!("{} fits several moves; {advice}", quoted(word.text))));
                }
            }
        }
        found.ok_or_else(|| MoveError::Illegal { number: self.moves.len() + 1, cause: self.obstacle(word) })
    }

    fn obstacle(&self, word: Word) -> String {
        let size = self.board.size();
        let cause = match word.subject {
            Subject::Any => "there is no tile to slide that way",
            Subject::Tile(tile) if tile == 0 || !self.board.tiles().iter().any(|&t| usize::from(t) == tile) => {
                "the board has no such tile"
            }
            Subject::Cell(row, column) if row >= size.height() || column >= size.width() => {
                "that cell is off the board"
            }
            Subject::Cell(row, column) if self.board.tiles()[row * size.width() + column] == 0 => "that cell is blank",
            _ if word.direction.is_some() => "the tile has no blank on that side",
            _ => "the tile is not beside a blank",
        };
        format!("{cause} ({})", quoted(word.text))
    }

    fn unreadable(&self, cause: String) -> MoveError {
        MoveError::Unreadable { number: self.moves.len() + 1, cause }
    }
}
