//! The lines ahead, each classed by what it holds. No rule can see past this window.

use std::collections::VecDeque;
use std::io::Read;

use taquin_model::Goal;

use super::Name;
use super::brackets::{self, Value};
use crate::read::grid::{Grid, is_run_together};
use crate::read::lines::Lines;
use crate::read::tokens::{self, Joint, Symbol, Token, is_padding};
use crate::read::{Fault, MAX_RECORD_BYTES, Options};
use crate::{Flaw, Format};

/// Room for the largest board and its goal, with a cell on each line.
const MAX_LINES_AHEAD: usize = 140_000;

pub struct Line {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
    /// The brackets that it opens, less those that it closes.
    pub balance: isize,
    /// Whether it leaves a list open that the next lines may continue.
    pub is_unfinished: bool,
    /// Whether it has a `/` or an arrow, which no list of several lines has.
    pub stands_alone: bool,
}

pub enum Kind {
    /// Nothing, or only separators and brackets.
    Gap,
    /// A drawn border or a comment.
    Divider(Comment),
    /// `->` alone, between two grids.
    Arrow,
    /// The start of a JSON object.
    Json,
    /// A flat list of tokens: a grid's row, a board, a size or a title.
    Row(Row),
    /// Anything with more structure, which needs no other line.
    Whole(Value),
    Refused(Fault),
}

#[derive(Clone, Copy, Default)]
pub struct Comment {
    pub name: Name,
    /// How many cells it has, if it has nothing else.
    pub cells: usize,
}

pub struct Row {
    /// What stands before its `:`, its `=` or its brackets.
    pub label: String,
    pub grid: Grid,
}

impl Row {
    pub fn len(&self) -> usize {
        self.grid.cells.len()
    }

    /// Whether it is a row of so many tokens with a slip in it, such as `4 oops 6` or `4o6`, and no title.
    pub fn has_slip(&self, width: usize) -> bool {
        let has_digit = |word: &str| {
            word.contains(|c: char| c.is_ascii_digit()) && word.chars().filter(|c| c.is_alphabetic()).count() < 5
        };
        self.label.is_empty()
            && self.len() == width
            && match &self.grid.cells[..] {
                [Token { symbol: Symbol::Word(word), .. }] => has_digit(word) && self.grid.stated_size().is_none(),
                [first, _] => first.symbol.is_cell(),
                _ => 2 * self.grid.words() < width,
            }
    }

    /// Whether it could be a grid's row that is written as one word.
    pub fn is_run_together(&self) -> bool {
        self.len() == 1
            && (self.is_plain() || self.has_slip(1))
            && self.grid.cells[0].symbol.length() > 2
            && !self.grid.resembles_board()
    }

    /// Whether it has only cells.
    pub fn is_plain(&self) -> bool {
        self.label.is_empty() && self.grid.words() == 0
    }
}

pub struct Window<R> {
    pub options: Options,
    source: Lines<R>,
    lines: VecDeque<Line>,
    bytes: usize,
}

impl<R: Read> Window<R> {
    pub fn new(source: Lines<R>, options: Options) -> Window<R> {
        Window { options, source, lines: VecDeque::new(), bytes: 0 }
    }

    /// The line so many ahead, waiting for it if need be. There is none past the end of the input or of the window.
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index && !self.is_full() {
            let line = match self.source.next()? {
                Ok((number, text)) => Line::new(number, String::from_utf8_lossy(text).into_owned(), &self.options),
                Err(fault) => Line::of_kind(fault.line, String::new(), Kind::Refused(fault)),
            };
            self.bytes += line.text.len();
            self.lines.push_back(line);
        }
        self.lines.get(index)
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_RECORD_BYTES || self.lines.len() >= MAX_LINES_AHEAD
    }

    /// The text of the lines that have arrived, whether or not they have been classed.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.lines.iter().map(|line| line.text.as_bytes()).chain(self.source.buffered())
    }

    /// Uses up the first of [`Window::texts`], and returns its number.
    pub fn skip_text(&mut self) -> Option<usize> {
        self.pop().map(|line| line.number).or_else(|| Some(self.source.next()?.ok()?.0))
    }

    /// A line that has been peeked at.
    pub fn get(&self, index: usize) -> Option<&Line> {
        self.lines.get(index)
    }

    /// A line that has been peeked at, if it is a row.
    pub fn row(&self, index: usize) -> Option<&Row> {
        match self.lines.get(index)? {
            Line { kind: Kind::Row(row), is_unfinished, .. } if index == 0 || !is_unfinished => Some(row),
            _ => None,
        }
    }

    /// The first byte of a line, if looking at it would not mean waiting for a pipe.
    pub fn arrived(&self, index: usize) -> Option<u8> {
        match self.lines.get(index) {
            Some(line) => Some(line.text.bytes().next().unwrap_or(b'\n')),
            None => self.source.arrived(),
        }
    }

    /// The first line from here that is no border or comment.
    pub fn past_dividers(&mut self, from: usize) -> usize {
        (from..).find(|&index| !matches!(self.peek(index), Some(Line { kind: Kind::Divider(_), .. }))).unwrap_or(from)
    }

    /// The first line from here that has something in it. Unless told to wait, it must have arrived.
    pub fn content(&mut self, from: usize, wait: bool) -> Option<usize> {
        let mut index = from;
        while wait || self.arrived(index).is_some() {
            if !matches!(self.peek(index)?, Line { kind: Kind::Gap | Kind::Divider(_), is_unfinished: false, .. }) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// Changes what a line is taken for.
    pub fn replace(&mut self, index: usize, line: impl FnOnce(&Line, &Options) -> Line) {
        let new = line(&self.lines[index], &self.options);
        self.lines[index] = Line { text: std::mem::take(&mut self.lines[index].text), ..new };
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.lines.pop_front().inspect(|line| self.bytes -= line.text.len())
    }

    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    /// Reads no more.
    pub fn close(&mut self) {
        self.skip(self.lines.len());
        self.source.close();
    }

    /// The tokens of the next lines, as one list.
    pub fn tokens(&self, count: usize) -> Vec<Token> {
        let mut tokens = Vec::new();
        for line in self.lines.iter().take(count).filter(|line| !matches!(line.kind, Kind::Divider(_))) {
            let text = tokens::narrowed(&line.text);
            let (text, _) = tokens::split_comment(&text, self.options.has_comments());
            self.options.scan(text, line.number, Joint::Line, &mut tokens);
        }
        tokens
    }
}

impl Line {
    pub fn of_kind(number: usize, text: String, kind: Kind) -> Line {
        Line { number, text, kind, balance: 0, is_unfinished: false, stands_alone: false }
    }

    fn new(number: usize, text: String, options: &Options) -> Line {
        let opening = text.trim_start_matches(|c| is_padding(c) || c == '[' || c == ',').strip_prefix('{');
        if opening.is_some_and(|rest| matches!(rest.trim_start().bytes().next(), None | Some(b'"'))) {
            return Line { stands_alone: true, ..Line::of_kind(number, text, Kind::Json) };
        }
        let line = Line::without_json(number, &text, options);
        Line { text, ..line }
    }

    /// What a line is if it is not JSON, without its text.
    pub fn without_json(number: usize, text: &str, options: &Options) -> Line {
        let of_kind = |kind: Kind| Line::of_kind(number, String::new(), kind);
        let text = tokens::narrowed(text);
        let (text, comment) = tokens::split_comment(&text, options.has_comments());
        if is_pddl(text) {
            return of_kind(Kind::Refused(Fault::new(number, Flaw::Foreign(Format::Pddl))));
        }
        if tokens::is_border(text) {
            return of_kind(Kind::Divider(Comment::default()));
        }
        let mut tokens = Vec::with_capacity(text.len().min(1024) / 2 + 1);
        options.scan(text, number, Joint::Space, &mut tokens);
        mark_names(&mut tokens);
        let count = |wanted: fn(&Symbol) -> bool| tokens.iter().filter(|token| wanted(&token.symbol)).count();
        if count(Symbol::is_punctuation) == 0 {
            let grid = Grid::of(tokens, false);
            let stands_alone = grid.is_marked && text.contains('/');
            return match comment {
                Some(comment) if grid.cells.is_empty() => of_kind(Kind::Divider(Comment::new(comment))),
                _ if grid.cells.is_empty() && !text.contains('/') => of_kind(Kind::Gap),
                _ if grid.is_marked || grid.cells.is_empty() => {
                    Line { stands_alone, ..of_kind(Kind::Whole(Value::Cells(grid))) }
                }
                _ => of_kind(Kind::Row(Row { label: String::new(), grid })),
            };
        }
        let (opened, closed) =
            (count(|symbol| matches!(symbol, Symbol::Open(_))), count(|symbol| *symbol == Symbol::Close));
        let stands_alone = count(|symbol| *symbol == Symbol::Arrow) > 0 || text.contains('/');
        let may_go_on = tokens
            .last()
            .is_some_and(|last| last.symbol.is_cell() || last.symbol.is_punctuation() || last.trailing > Joint::Space);
        let kind = match &tokens[..] {
            [Token { symbol: Symbol::Arrow, .. }] => Kind::Arrow,
            _ => match brackets::parse(tokens, number) {
                Ok(value) if value.is_empty() && !stands_alone => Kind::Gap,
                Ok(value) => value.into_row().map_or_else(Kind::Whole, Kind::Row),
                Err(fault) => Kind::Refused(fault),
            },
        };
        let is_unfinished = opened > closed && may_go_on && !stands_alone && !matches!(kind, Kind::Refused(_));
        Line { balance: opened as isize - closed as isize, is_unfinished, stands_alone, ..of_kind(kind) }
    }
}

impl Comment {
    fn new(text: &str) -> Comment {
        let mut tokens = Vec::new();
        tokens::scan(text, 0, Joint::Space, &mut tokens);
        let is_row = tokens.iter().all(|token| token.symbol.is_cell() && token.joint < Joint::Line);
        let has_number = tokens
            .iter()
            .any(|token| token.symbol.number().is_some() || token.symbol.to_string().starts_with(char::is_alphabetic));
        Comment { name: Name::of_comment(text), cells: if is_row && has_number { tokens.len() } else { 0 } }
    }
}

/// Drops the bullet of `- [1, 2, 3]`, and adds the colon that `goal 1 2 3 4 5 6 7 8 0` lacks.
fn mark_names(tokens: &mut Vec<Token>) {
    let bullets = tokens.iter().take_while(|token| matches!(token.symbol, Symbol::Sign('-' | '*' | '•'))).count();
    if bullets > 0 && tokens.get(bullets).is_some_and(|token| matches!(token.symbol, Symbol::Open(_))) {
        tokens.drain(..bullets);
    }
    // In `n = 3` the `=` is no wall.
    if let [name, sign, _] = &mut tokens[..]
        && matches!(name.symbol, Symbol::Sign('n' | 'N' | 'k' | 'm' | 'w'))
        && sign.symbol == Symbol::Sign('=')
    {
        sign.symbol = Symbol::Colon;
    }
    if tokens.iter().all(|token| !matches!(token.symbol, Symbol::Word(_))) {
        return;
    }
    let is_word = |token: &Token| {
        matches!(token.symbol, Symbol::Word(_)) && !token.symbol.is_cell() && !is_run_together(&token.symbol)
    };
    let follows_name = |at: usize| {
        let rest = &tokens[at..];
        let starts_board =
            is_run_together(&rest[0].symbol) || rest.iter().take(3).filter(|token| token.symbol.is_cell()).count() == 3;
        let is_goal_name = rest.len() == 1 && Goal::named(&rest[0].symbol.to_string()).is_some();
        let words = tokens[..at].iter().rev().take(2).take_while(|token| is_word(token)).count();
        let name =
            || Name::of(&tokens[at - words..at].iter().map(|token| format!("{} ", token.symbol)).collect::<String>());
        words > 0
            && (starts_board && matches!(name(), Name::Start | Name::Goal | Name::Target)
                || is_goal_name && at == 1 && name() == Name::Goal)
    };
    let needs_colon: Vec<bool> = (0..tokens.len()).map(follows_name).collect();
    let marked = std::mem::take(tokens).into_iter().zip(needs_colon).flat_map(|(token, needs_colon)| {
        needs_colon.then(|| Token::new(Symbol::Colon, token.line)).into_iter().chain([token])
    });
    tokens.extend(marked);
}

fn is_pddl(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('(') else { return false };
    let mut words = inside.split(|c: char| c.is_whitespace() || c == '(').filter(|word| !word.is_empty());
    let is = |word: Option<&str>, names: &[&str]| {
        word.is_some_and(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    let first = words.next();
    is(first, &[":domain", ":objects", ":predicates"])
        || is(first, &["define"]) && is(words.next(), &["problem", "domain"])
}
