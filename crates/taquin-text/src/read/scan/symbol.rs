//! What a token is.

use std::fmt;

use taquin_model::Goal;

/// The most digits that always fit in [`Symbol::Number`].
const MAX_DIGITS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// `digits` counts leading zeros, and is 0 for a spelling such as `7.0`. The dot of `78.` may yet be a blank.
    Number {
        value: u32,
        digits: u8,
        has_dot: bool,
    },
    /// Any one character but a digit.
    Sign(char),
    Word(Box<str>),
    /// A cell that has nothing in it.
    Empty,
    /// What stands in quotes, if it is more than one word.
    Text(Box<str>),
    Open(char),
    Close,
    /// The `:` or `=` after a name.
    Colon,
    Arrow,
}

impl Symbol {
    /// What a word without separators is.
    pub fn of(word: &str) -> Symbol {
        let digits = word.strip_suffix('.').unwrap_or(word);
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Symbol::Empty,
            _ if (1..=MAX_DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let value = digits.bytes().fold(0, |sum, byte| 10 * sum + u32::from(byte - b'0'));
                Symbol::Number { value, digits: digits.len() as u8, has_dot: digits.len() < word.len() }
            }
            (Some(only), None) => Symbol::Sign(only),
            // A 4x4 board as a 64-bit constant.
            (Some('0'), Some('x')) if word.len() == 18 => Symbol::Word(word[2..].into()),
            _ => whole_float(word).map_or_else(|| Symbol::Word(word.into()), Symbol::unspelled),
        }
    }

    /// A number whose digits are not cells in any reading.
    pub fn unspelled(value: u32) -> Symbol {
        Symbol::Number { value, digits: 0, has_dot: false }
    }

    pub fn number(&self) -> Option<usize> {
        if let Symbol::Number { value, .. } = self { Some(*value as usize) } else { None }
    }

    /// Whether it is always a blank: 0, or `_`, `.`, `*`, `x` or `g`, perhaps repeated to pad a column.
    pub fn is_blank(&self) -> bool {
        let is_blank_sign = |c: char| matches!(c, '_' | '.' | '*' | 'x' | 'X' | 'g' | 'G');
        match self {
            Symbol::Number { value, .. } => *value == 0,
            Symbol::Sign(sign) => is_blank_sign(*sign),
            Symbol::Word(word) => word.chars().all(is_blank_sign),
            _ => false,
        }
    }

    /// Whether it is a program's way to say "nothing".
    pub fn is_null(&self) -> bool {
        self.is_one_of(&["none", "null", "nil", "-1", "-1.", "-1.0"])
    }

    pub fn is_one_of(&self, words: &[&str]) -> bool {
        matches!(self, Symbol::Word(word) if words.iter().any(|known| word.eq_ignore_ascii_case(known)))
    }

    /// Whether some board could have it in a cell.
    pub fn is_cell(&self) -> bool {
        matches!(self, Symbol::Number { .. } | Symbol::Sign(_) | Symbol::Empty) || self.is_blank() || self.is_null()
    }

    /// Whether it is this symbol, which the user has named as the blank.
    pub fn is_named_by(&self, blank: &Symbol) -> bool {
        match (blank, self) {
            (Symbol::Sign(blank), Symbol::Sign(sign)) => blank.eq_ignore_ascii_case(sign),
            // A word that names the blank is emptied as its line is scanned.
            (Symbol::Word(blank), _) => *self == Symbol::Empty || self.is_one_of(&[blank]),
            _ => blank == self || blank.number().is_some() && blank.number() == self.number(),
        }
    }

    /// Whether it is a word that could be part of a name, and not of a board or a goal.
    pub fn is_name(&self) -> bool {
        matches!(self, Symbol::Word(word) if !self.is_cell() && !self.is_run_together() && Goal::named(word).is_none())
    }

    /// Whether it looks like a board with a character for each cell. Names, dates and other numbers repeat
    /// characters, or use some that come too late in the alphabet.
    pub fn is_run_together(&self) -> bool {
        let length = self.length();
        length >= 8 && {
            let text = self.to_string().to_ascii_lowercase();
            let has_digits = text.bytes().filter(u8::is_ascii_digit).count() > 1;
            let alphabet = &"123456789abcdefghijklmnopqrstuvwxyz"[if has_digits { 0 } else { 9 }..];
            let tiles = alphabet.chars().take(length).filter(|&tile| text.contains(tile)).count();
            let is_close = if has_digits { 4 * (tiles + 1) >= 3 * length } else { tiles + 2 >= length };
            is_close && !text.chars().all(char::is_alphabetic)
        }
    }

    /// The number of its characters.
    pub fn length(&self) -> usize {
        match self {
            Symbol::Number { digits, has_dot, .. } => usize::from(*digits).max(1) + usize::from(*has_dot),
            Symbol::Word(word) => word.chars().count(),
            _ => 1,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Number { value, digits, has_dot } => {
                write!(f, "{value:0width$}{}", if *has_dot { "." } else { "" }, width = usize::from(*digits))
            }
            Symbol::Sign(sign) => write!(f, "{sign}"),
            Symbol::Word(text) | Symbol::Text(text) => f.write_str(text),
            _ => Ok(()),
        }
    }
}

/// Spreadsheets and NumPy write 7 as `7.0` or `7.0e+00`. With more digits, `1234567.0` is a board.
fn whole_float(word: &str) -> Option<u32> {
    let is_decimal = word.split_once('.').is_some_and(|(whole, zeros)| {
        whole.len() <= 5 && whole.bytes().all(|byte| byte.is_ascii_digit()) && zeros.bytes().all(|byte| byte == b'0')
    });
    let number: f64 = (is_decimal || word.contains("e+") || word.contains("E+")).then(|| word.parse().ok())??;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
}
