//! From text to written moves, without looking at a board.

use taquin_model::Direction;

use super::Notation;
use super::notation::ACTIONS;
use crate::error::excerpt;
use crate::read::is_separator;

/// The spellings of each direction, other than its letter.
const SPELLINGS: [(Direction, &str, &str); 4] = [
    (Direction::Up, "up", "↑⬆⇧^"),
    (Direction::Left, "left", "←⬅⇦<"),
    (Direction::Right, "right", "→➡⇨⮕>"),
    (Direction::Down, "down", "↓⬇⇩v"),
];
/// What turns an arrow into an emoji.
const VARIATION_SELECTOR: char = '\u{fe0f}';

/// What a written move says about the tile.
#[derive(Clone, Copy)]
pub enum Subject {
    Any,
    Tile(usize),
    /// The row and column that it leaves.
    Cell(usize, usize),
    /// The row and column that it enters.
    Blank(usize, usize),
}

/// One written move, which may leave out the tile or the direction.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub subject: Subject,
    pub direction: Option<Direction>,
    pub count: usize,
}

/// Gives each word, or why the text there is none.
pub struct Scanner<'a> {
    rest: &'a str,
    notation: Notation,
    /// Whether bare numbers come in pairs, as a row and a column.
    pairs: bool,
    /// Whether ` → ` only stands between moves, as in `up → left`.
    arrows_join: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, notation: Notation, pairs: bool) -> Scanner<'a> {
        let starts_spelled = text.trim_start_matches(is_separator).starts_with(char::is_alphanumeric);
        Scanner { rest: text, notation, pairs, arrows_join: starts_spelled && !text.contains(['←', '↑', '↓']) }
    }

    fn skip_separators(&mut self) {
        loop {
            let rest = self.rest.trim_start_matches(is_separator);
            let joining_arrow = || rest.strip_prefix("→ ").filter(|_| self.arrows_join && rest.len() < self.rest.len());
            let dash = || rest.strip_prefix('-').filter(|after| !after.starts_with(|c: char| c.is_ascii_digit()));
            let comment = || {
                let inside = ["#", "//", "```"].into_iter().find_map(|mark| rest.strip_prefix(mark))?;
                Some(inside.trim_start_matches(|c| c != '\n' && c != '\r'))
            };
            let full_stop = || rest.strip_prefix('.').filter(|after| after.trim_start_matches(is_separator).is_empty());
            // The `1.` or `1:` of a numbered list.
            let counter = || {
                let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                after
                    .strip_prefix(". ")
                    .or_else(|| after.strip_prefix(": "))
                    .filter(|_| after.len() < rest.len() && self.notation != Notation::Actions)
            };
            match rest
                .strip_prefix("->")
                .or_else(joining_arrow)
                .or_else(dash)
                .or_else(comment)
                .or_else(full_stop)
                .or_else(counter)
            {
                Some(after) => self.rest = after,
                None => return self.rest = rest,
            }
        }
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    /// After a tile or a cell, a whole word may stand apart, as in `8 left`.
    fn direction(&mut self, after_subject: bool) -> Option<Direction> {
        let apart = if after_subject { self.rest.trim_start_matches(' ') } else { self.rest };
        let (written, rest) = spelled_direction(apart).or_else(|| short_direction(self.rest))?;
        self.rest = rest;
        Some(self.notation.orient(written))
    }

    /// Whether the text goes on like the `,1D` of `0,1D`.
    fn at_column_and_letter(&self) -> bool {
        let Some(column) = self.rest.strip_prefix(',') else { return false };
        let after = column.trim_start_matches(|c: char| c.is_ascii_digit());
        after.len() < column.len() && short_direction(after).is_some()
    }

    /// One digit of [`Notation::Actions`]. With several blanks, moves name their tile or cell in that notation too.
    fn action(&mut self) -> Option<Result<Word<'a>, String>> {
        let before = self.rest;
        self.number()?;
        let has_letter = self.rest.starts_with(char::is_alphabetic) || self.at_column_and_letter();
        self.rest = before;
        if has_letter {
            return None;
        }
        let (text, rest) = before.split_at(1);
        self.rest = rest;
        Some(match ACTIONS.get(usize::from(text.as_bytes()[0] - b'0')) {
            Some(&direction) => Ok(Word { text, subject: Subject::Any, direction: Some(direction), count: 1 }),
            None => Err(format!("an action is 0, 1, 2 or 3, not {text}")),
        })
    }

    fn word(&mut self) -> Result<Word<'a>, String> {
        if self.notation == Notation::Actions
            && let Some(word) = self.action()
        {
            return word;
        }
        let before = self.rest;
        let subject = match self.number() {
            None => Subject::Any,
            Some(tile) if self.rest.starts_with(char::is_alphabetic) => Subject::Tile(tile),
            Some(row) if self.pairs || self.at_column_and_letter() => {
                self.skip_separators();
                Subject::Cell(row, self.number().ok_or_else(|| format!("row {row} has no column after it"))?)
            }
            Some(tile) => Subject::Tile(tile),
        };
        let direction = self.direction(!matches!(subject, Subject::Any));
        let count = match (subject, direction) {
            (Subject::Any, None) => {
                let word = before.split(is_separator).next().unwrap_or(before);
                return Err(format!("expected U, D, L, R or a tile, but found `{}`", excerpt(word)));
            }
            (Subject::Any, _) => self.number().unwrap_or(1),
            _ => 1,
        };
        let text = &before[..before.len() - self.rest.len()];
        if count == 0 {
            return Err(format!("`{}` has a count of 0", excerpt(text)));
        }
        Ok(Word { text, subject, direction, count })
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Result<Word<'a>, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_separators();
        (!self.rest.is_empty()).then(|| self.word())
    }
}

/// The direction whose name starts the text, and the rest of the text.
fn spelled_direction(text: &str) -> Option<(Direction, &str)> {
    SPELLINGS.into_iter().find_map(|(direction, name, _)| {
        let (start, rest) = text.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some((direction, rest))
    })
}

/// The same for a letter or an arrow.
fn short_direction(text: &str) -> Option<(Direction, &str)> {
    let first = text.chars().next()?;
    let arrow = || SPELLINGS.into_iter().find(|(_, _, arrows)| arrows.contains(first)).map(|(direction, ..)| direction);
    let direction = Direction::from_letter(first).or_else(arrow)?;
    Some((direction, text[first.len_utf8()..].trim_start_matches(VARIATION_SELECTOR)))
}
