//! From one line to tokens, judged without its neighbours.

use std::borrow::Cow;

use super::Symbol;
use crate::read::names::Name;

/// The strongest separator beside a token.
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
    /// What stands before it.
    pub joint: Joint,
    /// What stands after it, if it ends its line.
    pub trailing: Joint,
    /// The number of commas, semicolons, bars and tabs before it in its row.
    pub slot: u32,
    pub is_quoted: bool,
}

impl Token {
    pub fn new(symbol: Symbol, line: usize) -> Token {
        Token { symbol, line, column: 0, joint: Joint::Space, trailing: Joint::Space, slot: 0, is_quoted: false }
    }

    /// The column after its last character.
    pub fn end(&self) -> u32 {
        self.column + self.symbol.length() as u32
    }
}

/// Appends the tokens of a line, and returns its comment. `blank` is the symbol that the user has named as the blank.
pub fn scan(text: &str, line: usize, blank: Option<&Symbol>, tokens: &mut Vec<Token>) -> Option<String> {
    let text = without_emphasis(narrowed(text));
    let first = tokens.len();
    let next = Token { joint: Joint::Line, ..Token::new(Symbol::Empty, line) };
    let mut scanner = Scanner { text: &text, rest: &text, blank, next, first, tokens };
    while let Some(next) = scanner.rest.chars().next().filter(|&next| !scanner.is_at_comment(next)) {
        scanner.take(next);
    }
    scanner.end_line();
    (!scanner.rest.is_empty()).then(|| scanner.rest.trim_start_matches(['#', '/', '*']).to_owned())
}

/// The tokens of numbered lines that belong together.
pub fn scan_lines<'a>(lines: impl Iterator<Item = (&'a str, usize)>, blank: Option<&Symbol>) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (text, line) in lines.filter(|(text, _)| !is_border(text)) {
        scan(text, line, blank, &mut tokens);
    }
    tokens
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    blank: Option<&'a Symbol>,
    /// The next token, as far as what has been passed says anything about it.
    next: Token,
    /// Where this line's tokens start.
    first: usize,
    tokens: &'a mut Vec<Token>,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, next: char) {
        let rest = self.rest;
        let character = &rest[..next.len_utf8()];
        match next {
            ' ' | '`' => self.pass(character),
            // Markdown's quotation, or a prompt.
            '>' if self.last().is_none() => self.pass(character),
            '0'..='9' => self.numbers(),
            ',' => self.delimit(character, Joint::Comma),
            ';' => self.delimit(character, Joint::Semicolon),
            '\t' | '&' => self.delimit(character, Joint::Bar),
            '/' => self.end_row(character),
            '\\' if rest.starts_with("\\n") => self.end_row("\\n"),
            '"' | '\'' => self.quote(next),
            '[' | '(' | '{' => self.push(Symbol::Open(next), character),
            ']' | ')' | '}' => self.push(Symbol::Close, character),
            ':' if self.last().and_then(Symbol::number).is_some() && starts_with_digit(&rest[1..]) => {
                self.delimit(character, Joint::Comma)
            }
            ':' => self.colon(character),
            '=' if self.assigns() => self.colon(if rest.starts_with("=>") { "=>" } else { "=" }),
            _ if is_bar(next) => self.delimit(character, Joint::Bar),
            _ if is_padding(next) || next == '\\' => self.pass(character),
            _ => match ["->", "-->", "=>", "→"].into_iter().find(|arrow| rest.starts_with(arrow)) {
                Some(arrow) => self.push(Symbol::Arrow, arrow),
                None => self.word(),
            },
        }
    }

    fn last(&self) -> Option<&Symbol> {
        self.tokens[self.first..].last().map(|token| &token.symbol)
    }

    fn passed(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn pass(&mut self, text: &str) {
        self.rest = &self.rest[text.len()..];
        self.next.column += if text.len() == 1 { 1 } else { text.chars().count() as u32 };
    }

    fn push(&mut self, mut symbol: Symbol, text: &str) {
        if matches!(symbol, Symbol::Arrow | Symbol::Close) {
            self.end_line();
        }
        // A word would pass for a title or a name, so one that stands for the blank must not stay a word.
        if matches!(symbol, Symbol::Word(_)) && self.blank.is_some_and(|blank| symbol.is_named_by(blank)) {
            symbol = Symbol::Empty;
        }
        // The dot of `7.` sets an id apart.
        let joint = if matches!(symbol, Symbol::Number { has_dot: true, .. }) { Joint::Comma } else { Joint::Space };
        self.next.slot *= u32::from(!matches!(symbol, Symbol::Open(_)));
        self.tokens.push(Token { symbol, ..self.next });
        (self.next.joint, self.next.is_quoted) = (joint, false);
        self.pass(text);
    }

    fn delimit(&mut self, delimiter: &str, joint: Joint) {
        self.next.joint = self.next.joint.max(joint);
        self.next.slot += 1;
        self.pass(delimiter);
    }

    fn end_row(&mut self, text: &str) {
        (self.next.joint, self.next.slot) = (Joint::Slash, 0);
        self.pass(text);
    }

    fn end_line(&mut self) {
        if let Some(last) = self.tokens[self.first..].last_mut() {
            last.trailing = self.next.joint;
        }
    }

    fn is_at_comment(&self, next: char) -> bool {
        match next {
            '#' => {
                let numbers_title = self.last().is_some_and(Symbol::is_name) && starts_with_digit(&self.rest[1..]);
                !numbers_title && self.blank != Some(&Symbol::Sign('#'))
            }
            '/' if self.rest.starts_with("/* ") => self.last().is_none(),
            // Between cells, `//` is only a doubled row end.
            '/' => self.rest.strip_prefix("//").is_some_and(|after| {
                self.last().is_none() || after.starts_with(|c: char| c.is_alphabetic() || c.is_whitespace())
            }),
            _ => false,
        }
    }

    /// Moves have arrows and commas of their own, so a line's moves are kept as they are written.
    fn colon(&mut self, colon: &str) {
        let (name, value) = (self.passed(), &self.rest[colon.len()..]);
        let is_simple =
            self.tokens.len() - self.first < 4 && !value.contains([':', '=', '"', '\'', '[', '(', '{', '}']);
        self.push(Symbol::Colon, colon);
        if is_simple && !value.trim().is_empty() && Name::of(name) == Name::Moves {
            self.push(Symbol::Text(value.trim().into()), value);
        }
    }

    /// A quote that is not closed on its line, or that is an apostrophe, means nothing.
    fn quote(&mut self, quote: char) {
        let is_apostrophe = quote == '\'' && self.passed().ends_with(char::is_alphanumeric);
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let escaped = (quote == '"').then(|| strings.next()?.ok()).flatten().map(|text| (text, strings.byte_offset()));
        let plain = || self.rest[1..].split_once(quote).map(|(text, _)| (text.to_owned(), text.len() + 2));
        let Some((text, length)) = (!is_apostrophe).then(|| escaped.or_else(plain)).flatten() else {
            return self.pass("'");
        };
        let word = text.trim();
        let is_word = word.chars().count() < 2 || !word.contains(ends_word) && !is_dashed_cells(word);
        self.next.is_quoted = true;
        self.push(if is_word { Symbol::of(word) } else { Symbol::Text(text.into()) }, &self.rest[..length]);
    }

    /// Whether the `=` here follows a name. After a cell it is a wall.
    fn assigns(&self) -> bool {
        let is_after_name = match self.last() {
            Some(Symbol::Sign(letter)) => letter.is_ascii_lowercase() && !"xg".contains(*letter) || *letter == 'N',
            Some(Symbol::Close) => !self.rest.starts_with("=>"),
            Some(symbol) => symbol.is_name(),
            None => false,
        };
        is_after_name && self.next.joint == Joint::Space || self.rest[1..].trim_start().starts_with(['[', '(', '{'])
    }

    /// Nearly every word is a short number before a space, which needs none of the tests of other words.
    fn numbers(&mut self) {
        let (mut value, mut digits, mut taken) = (0, 0, 0);
        for byte in self.rest.bytes().chain([b',']) {
            match byte {
                b'0'..=b'9' if digits < 5 => (value, digits) = (10 * value + u32::from(byte - b'0'), digits + 1),
                b' ' | b',' | b'/' | b']' if digits > 0 => {
                    self.tokens.push(Token { symbol: Symbol::Number { value, digits, has_dot: false }, ..self.next });
                    let length = digits + u8::from(byte == b' ');
                    (self.next.joint, self.next.column) = (Joint::Space, self.next.column + u32::from(length));
                    (value, digits, taken) = (0, 0, taken + usize::from(length));
                    if byte != b' ' {
                        break;
                    }
                }
                _ => break,
            }
        }
        if taken == 0 { self.word() } else { self.rest = &self.rest[taken..] }
    }

    fn word(&mut self) {
        let rest = self.rest;
        let is_end = |&(at, c): &(usize, char)| {
            let starts_comment = c == '#' && self.blank != Some(&Symbol::Sign('#'));
            ends_word(c) || starts_comment || rest[at..].starts_with("->") || c == '=' && is_variable(&rest[..at])
        };
        let word = &rest[..rest.char_indices().skip(1).find(is_end).map_or(rest.len(), |(at, _)| at)];
        if !is_dashed_cells(word) {
            return self.push(Symbol::of(word), word);
        }
        for (index, part) in word.split('-').enumerate() {
            if index > 0 {
                self.delimit("-", Joint::Comma);
            }
            self.push(Symbol::of(part), part);
        }
    }
}

/// Whether an `=` in the same word assigns, as in `start=…`. In `168452=30` and `2B4=A31` it is a wall.
fn is_variable(word: &str) -> bool {
    let is_short = word.len() < 40 && word.starts_with(|c: char| c.is_alphabetic() || c == '-');
    is_short && (word.contains(char::is_lowercase) || Name::of(word) != Name::Unnamed)
}

/// Whether dashes separate cells, as in `4-5-1`, and are not a blank, a sign or part of a name or a date.
fn is_dashed_cells(word: &str) -> bool {
    let parts = || word.split('-');
    let is_even = || parts().all(|part| Some(part.len()) == word.find('-'));
    let is_short_cell = |part: &str| (1..=3).contains(&part.len()) && Symbol::of(part).is_cell();
    parts().nth(2).is_some() && !word.starts_with('-') && (parts().all(is_short_cell) || is_even())
}

/// Whether a line is only a drawing's border or a code fence.
pub fn is_border(text: &str) -> bool {
    let text = text.trim_matches(is_padding);
    if starts_with_digit(text) {
        return false;
    }
    let is_line = |c: char| is_bar(c) || matches!(c, '+' | '-' | '=' | '~' | ':' | '—' | '–');
    let is_corner = |c: char| c == '*' && text.contains("---");
    let is_drawn = text.chars().all(|c| is_line(c) || is_padding(c) || is_corner(c)) && text.contains(is_line);
    let is_ruled =
        |stroke: char| text.chars().all(|c| c == stroke || c == ' ' || is_bar(c)) && text.matches(stroke).count() > 4;
    is_drawn
        || text.starts_with("```")
        || is_ruled('_')
        || is_ruled('*')
        || is_ruled('.') && text.starts_with(".......")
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

/// A line without Markdown's emphasis, as in `**7 8**` and `_7_`. Marks that stand apart, or in a word, are blanks.
fn without_emphasis(line: Cow<'_, str>) -> Cow<'_, str> {
    if !line.contains(['*', '_']) {
        return line;
    }
    ["***", "**", "__", "*", "_"].into_iter().fold(line, |line, mark| {
        let parts: Vec<&str> = line.split(mark).collect();
        let is_text = |c: char| c.is_alphanumeric() || c == ':';
        let is_wrapped = |at: usize| {
            let (before, inner, after) = (parts[at - 1], parts[at], parts[at + 1]);
            let is_apart = !before.ends_with(is_text) && !after.starts_with(char::is_alphanumeric);
            // `_1234567_` is a board with two blanks.
            let is_board =
                mark.len() == 1 && !inner.contains(' ') && (inner.len() > 3 || inner.len() + 2 == line.len());
            is_apart
                && !is_board
                && inner.starts_with(is_text)
                && inner.ends_with(is_text)
                && (mark.len() > 1 || !inner.contains('/'))
        };
        let is_emphasis = parts.len() > 1 && parts.len() % 2 == 1 && (1..parts.len()).step_by(2).all(is_wrapped);
        if is_emphasis { parts.concat().into() } else { line }
    })
}

/// The numbers of a text that are short enough for tiles, whatever stands between them.
pub fn short_numbers(text: &str) -> impl Iterator<Item = usize> + Clone {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() < 4).filter_map(|digits| digits.parse().ok())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn ends_word(c: char) -> bool {
    is_separator(c) || matches!(c, '/' | '\\' | ':' | '&' | '→' | '`')
}

/// White space, and the invisible marks that editors and joined files leave.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a character can only stand between cells or moves.
pub fn is_separator(c: char) -> bool {
    is_padding(c) || is_bar(c) || matches!(c, ',' | ';' | '"' | '\'' | '[' | '(' | '{' | ']' | ')' | '}')
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}
