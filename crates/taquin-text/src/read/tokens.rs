//! From one line to tokens, judged without its neighbours.

use std::borrow::Cow;
use std::fmt;

use super::records::Name;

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
    /// A bracket, or a quote around several tokens.
    Open(char),
    Close,
    /// The `:` or `=` after a name.
    Colon,
    Arrow,
}

impl Symbol {
    /// What a word without separators is.
    pub fn of(word: &str) -> Symbol {
        let (mut chars, digits) = (word.chars(), word.strip_suffix('.').unwrap_or(word));
        match (chars.next(), chars.next()) {
            (None, _) => Symbol::Empty,
            _ if (1..=MAX_DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let value = digits.bytes().fold(0, |sum, byte| 10 * sum + u32::from(byte - b'0'));
                Symbol::Number { value, digits: digits.len() as u8, has_dot: digits.len() < word.len() }
            }
            (Some(only), None) => Symbol::Sign(only),
            // A 4x4 board as a 64-bit constant.
            (Some('0'), Some('x')) if word.len() == 18 && chars.all(|c| c.is_ascii_hexdigit()) => {
                Symbol::Word(word[2..].into())
            }
            _ => whole_float(word).map_or_else(|| Symbol::Word(word.into()), Symbol::unspelled),
        }
    }

    /// A number whose digits are not cells in any reading.
    pub fn unspelled(value: u32) -> Symbol {
        Symbol::Number { value, digits: 0, has_dot: false }
    }

    pub fn number(&self) -> Option<u32> {
        if let Symbol::Number { value, .. } = self { Some(*value) } else { None }
    }

    /// Whether it is always a blank: 0, or `_`, `.`, `*`, `x` or `g`, perhaps repeated to pad a column.
    pub fn is_blank(&self) -> bool {
        match self {
            Symbol::Number { value, .. } => *value == 0,
            Symbol::Sign(sign) => is_blank_sign(*sign),
            Symbol::Word(word) => word.chars().all(is_blank_sign),
            _ => false,
        }
    }

    /// Whether it is a program's way to say "nothing".
    pub fn is_null(&self) -> bool {
        let is_null = |word: &str| {
            ["none", "null", "nil", "-1", "-1.", "-1.0"].iter().any(|null| word.eq_ignore_ascii_case(null))
        };
        matches!(self, Symbol::Word(word) if is_null(word))
    }

    /// Whether some board could have it in a cell.
    pub fn is_cell(&self) -> bool {
        matches!(self, Symbol::Number { .. } | Symbol::Sign(_) | Symbol::Empty) || self.is_blank() || self.is_null()
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self, Symbol::Open(_) | Symbol::Close | Symbol::Colon | Symbol::Arrow)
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
            Symbol::Sign(sign) | Symbol::Open(sign) => write!(f, "{sign}"),
            Symbol::Word(word) => f.write_str(word),
            Symbol::Colon => f.write_str(":"),
            Symbol::Arrow => f.write_str("->"),
            Symbol::Empty | Symbol::Close => Ok(()),
        }
    }
}

/// Spreadsheets and NumPy write 7 as `7.0` or `7.0e+00`.
fn whole_float(word: &str) -> Option<u32> {
    let is_decimal = word.split_once('.').is_some_and(|(whole, zeros)| {
        whole.len() <= 5 && whole.bytes().all(|byte| byte.is_ascii_digit()) && zeros.bytes().all(|byte| byte == b'0')
    });
    let number: f64 = (is_decimal || word.contains("e+") || word.contains("E+")).then(|| word.parse().ok())??;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
}

/// The strongest separator before a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    #[default]
    Space,
    Comma,
    /// A bar or a tab.
    Bar,
    Semicolon,
    /// A line end. It ends a row, unless the lines are one long list.
    Line,
    /// `/`, or anything else that surely ends a row.
    Slash,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub symbol: Symbol,
    pub line: usize,
    /// In characters, from 0.
    pub column: u32,
    pub joint: Joint,
    /// The commas, semicolons, bars and tabs since the last token, or since the start of the row.
    pub delimiters: u8,
    /// The strongest separator after it, if it ends its line or its brackets.
    pub trailing: Joint,
}

impl Token {
    pub fn new(symbol: Symbol, line: usize) -> Token {
        Token { symbol, line, column: 0, joint: Joint::Space, delimiters: 0, trailing: Joint::Space }
    }
}

/// A line without its comment, and the comment.
pub fn split_comment(line: &str, has_comments: bool) -> (&str, Option<&str>) {
    let bytes = line.as_bytes();
    let starts_comment = |at: usize| match bytes[at] {
        // The `#` of `Puzzle #3` is part of a title.
        b'#' if bytes.get(at + 1).is_some_and(u8::is_ascii_digit) => {
            let before = line[..at].trim_end_matches(' ').bytes().rev().take_while(|byte| !b" ,/".contains(byte));
            let mut last_word = before.take(8).peekable();
            has_comments && !(last_word.clone().count() > 2 && last_word.all(|byte| byte.is_ascii_alphabetic()))
        }
        b'#' => has_comments,
        b'/' if bytes.get(at + 1) == Some(&b'/') => {
            line[..at].chars().all(is_padding) || line[at + 2..].trim_start().chars().take(2).all(char::is_alphabetic)
        }
        _ => false,
    };
    match (0..bytes.len()).find(|&at| matches!(bytes[at], b'#' | b'/') && starts_comment(at)) {
        Some(at) => (&line[..at], Some(line[at..].trim_start_matches(['#', '/']))),
        None => (line, None),
    }
}

/// Whether a line is only a drawing's border or a code fence.
pub fn is_border(text: &str) -> bool {
    let text = text.trim_matches(is_padding);
    let is_line = |c: char| is_bar(c) || matches!(c, '+' | '-' | '=' | '~' | ':' | '—' | '–');
    let is_rule = |stroke: char| text.len() > 4 && text.chars().all(|c| c == stroke);
    let is_drawn = text.chars().all(|c| is_line(c) || is_separator(c) && !is_bracket(c)) && text.contains(is_line);
    let is_underlined = || text.contains("____") && text.chars().all(|c| c == '_' || c == ' ' || is_bar(c));
    is_drawn || is_underlined() || text.starts_with("```") || is_rule('_') || is_rule('*')
}

/// East Asian keyboards type full-width digits and punctuation.
pub fn narrowed(line: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '、' => ',',
        '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => c,
    };
    if line.is_ascii() { line.into() } else { line.chars().map(narrow).collect() }
}

/// Appends the tokens of a line that has no comment. `joint` stands before the first.
pub fn scan(text: &str, line: usize, joint: Joint, tokens: &mut Vec<Token>) {
    let first = tokens.len();
    let mut scanner = Scanner { text, at: 0, column: 0, line, joint, delimiters: 0, quote_end: None, tokens };
    while let Some(next) = scanner.rest().chars().next() {
        scanner.take(next);
    }
    let trailing = scanner.joint;
    if let Some(last) = tokens[first..].last_mut() {
        last.trailing = trailing;
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    column: u32,
    line: usize,
    /// What has been passed since the last token.
    joint: Joint,
    delimiters: u8,
    /// Where the open quote closes, and whether it holds several tokens.
    quote_end: Option<(usize, bool)>,
    tokens: &'a mut Vec<Token>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, next: char) {
        let rest = self.rest();
        match next {
            ' ' => self.pass(" "),
            '0'..='9' => self.word(),
            ',' => self.delimit(next, Joint::Comma),
            ';' => self.delimit(next, Joint::Semicolon),
            '\t' | '&' => self.delimit(next, Joint::Bar),
            '/' => self.end_row("/"),
            '\\' if rest.starts_with("\\n") => self.end_row("\\n"),
            '\\' => self.pass("\\"),
            '"' | '\'' => self.quote(next),
            '[' | '(' | '{' => self.push(Symbol::Open(next), &rest[..1]),
            ']' | ')' | '}' => self.push(Symbol::Close, &rest[..1]),
            ':' if self.is_between_digits() => self.delimit(next, Joint::Comma),
            ':' => self.push(Symbol::Colon, ":"),
            '→' => self.push(Symbol::Arrow, "→"),
            '-' if rest.starts_with("-->") => self.push(Symbol::Arrow, "-->"),
            '-' if rest.starts_with("->") => self.push(Symbol::Arrow, "->"),
            '=' if rest.starts_with("=>") => {
                self.push(if self.is_after_name() { Symbol::Colon } else { Symbol::Arrow }, "=>")
            }
            '=' if self.is_after_name() || rest[1..].trim_start().starts_with(['[', '(', '{']) => {
                self.push(Symbol::Colon, "=")
            }
            _ if is_bar(next) => self.bar(next),
            _ if is_padding(next) => self.pass(&rest[..next.len_utf8()]),
            _ => self.word(),
        }
    }

    fn pass(&mut self, text: &str) {
        self.at += text.len();
        self.column += if text.len() == 1 { 1 } else { text.chars().count() as u32 };
    }

    fn push(&mut self, symbol: Symbol, text: &str) {
        let (joint, delimiters) = (std::mem::take(&mut self.joint), std::mem::take(&mut self.delimiters));
        if let (Symbol::Close | Symbol::Arrow, Some(last)) = (&symbol, self.tokens.last_mut()) {
            last.trailing = joint;
        }
        self.tokens.push(Token {
            symbol,
            line: self.line,
            column: self.column,
            joint,
            delimiters,
            trailing: Joint::Space,
        });
        self.pass(text);
    }

    fn delimit(&mut self, delimiter: char, joint: Joint) {
        (self.joint, self.delimiters) = (self.joint.max(joint), self.delimiters.saturating_add(1));
        self.pass(&self.rest()[..delimiter.len_utf8()]);
    }

    fn end_row(&mut self, text: &str) {
        (self.joint, self.delimiters) = (Joint::Slash, 0);
        self.pass(text);
    }

    /// In a drawing with a box for each cell, an empty box is a blank.
    fn bar(&mut self, bar: char) {
        self.delimit(bar, Joint::Bar);
        let inside = self.rest().trim_start();
        if inside.len() < self.rest().len() && inside.starts_with(is_bar) {
            self.push(Symbol::Sign('_'), "");
        }
    }

    /// Quotes around several tokens are brackets. Any others mean nothing.
    fn quote(&mut self, quote: char) {
        let (mark, after) = self.rest().split_at(1);
        let is_apostrophe = self.text[..self.at].ends_with(char::is_alphanumeric);
        let groups = match self.quote_end {
            Some((end, groups)) if end == self.at => {
                self.quote_end = None;
                groups.then_some(Symbol::Close)
            }
            None if !is_apostrophe => after.find(quote).and_then(|length| {
                let groups = after[..length].trim().contains(ends_word);
                self.quote_end = Some((self.at + 1 + length, groups));
                groups.then_some(Symbol::Open(quote))
            }),
            _ => None,
        };
        match groups {
            Some(symbol) => self.push(symbol, mark),
            None => self.pass(mark),
        }
    }

    /// Whether the `:` here is one of several in `1:2:3`.
    fn is_between_digits(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, after) = (&self.text[..self.at], &self.rest()[1..]);
        let has_neighbour =
            before.trim_end_matches(is_digit).ends_with(':') || after.trim_start_matches(is_digit).starts_with(':');
        before.ends_with(is_digit) && after.starts_with(is_digit) && has_neighbour
    }

    /// Whether an `=` here assigns. After a cell it is a wall.
    fn is_after_name(&self) -> bool {
        self.joint == Joint::Space
            && self.tokens.last().is_some_and(|token| match &token.symbol {
                Symbol::Word(word) => word.starts_with(char::is_alphabetic) && !token.symbol.is_cell(),
                symbol => *symbol == Symbol::Close,
            })
    }

    fn word(&mut self) {
        let rest = self.rest();
        // Nearly every word is a short number, which needs none of the tests below.
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 && matches!(rest.as_bytes().get(digits), None | Some(b' ' | b',' | b'/')) {
            return self.push(Symbol::of(&rest[..digits]), &rest[..digits]);
        }
        // In `start=…` the `=` assigns, but in `3,3,168452=30` it is a wall.
        let follows_number =
            self.joint == Joint::Comma && self.tokens.last().is_some_and(|last| last.symbol.number().is_some());
        let is_end = |&(at, c): &(usize, char)| {
            let is_identifier = || rest[..at].bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
            let assigns = || at < 40 && !follows_number && is_identifier() && Name::of(&rest[..at]) != Name::Unnamed;
            at > 0 && (ends_word(c) || rest[at..].starts_with("->") || c == '=' && assigns())
        };
        let word = &rest[..rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at)];
        if !is_dashed_cells(word) {
            return self.push(Symbol::of(word), word);
        }
        for (index, part) in word.split('-').enumerate() {
            if index > 0 {
                self.delimit('-', Joint::Comma);
            }
            self.push(Symbol::of(part), part);
        }
    }
}

/// Whether dashes separate cells, as in `4-5-1`, and are not a blank, a sign or part of a name or a date.
fn is_dashed_cells(word: &str) -> bool {
    let parts = || word.split('-');
    let is_even = || parts().all(|part| Some(part.len()) == word.find('-'));
    let is_short_cell = |part: &str| (1..=3).contains(&part.len()) && Symbol::of(part).is_cell();
    parts().nth(2).is_some() && !word.starts_with('-') && (parts().all(is_short_cell) || is_even())
}

fn ends_word(c: char) -> bool {
    is_separator(c) || matches!(c, '/' | '\\' | ':' | '&' | '→')
}

fn is_blank_sign(c: char) -> bool {
    matches!(c, '_' | '.' | '*' | 'x' | 'X' | 'g' | 'G')
}

/// White space, and the invisible marks that editors and joined files leave.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a character can only stand between cells or moves.
pub fn is_separator(c: char) -> bool {
    !c.is_ascii_digit() && (is_padding(c) || matches!(c, ',' | ';' | '"' | '\'') || is_bracket(c) || is_bar(c))
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

fn is_bracket(c: char) -> bool {
    matches!(c, '[' | '(' | '{' | ']' | ')' | '}')
}
