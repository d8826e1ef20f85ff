//! The lines ahead, each classed by what it holds. No rule can see past this window.

use std::collections::VecDeque;
use std::io::Read;

use crate::read::MAX_RECORD_BYTES;
use crate::read::grid::Grid;
use crate::read::scan::{Field, Lines, Symbol, is_border, is_padding, parse, scan};
use crate::{Flaw, Format, ReadError};

/// Room for the largest board and its goal, with a cell on each line.
const MAX_LINES: usize = 140_000;
/// How far below a board its goal, rules and moves are looked for. More would crowd the processor's cache.
pub const SEQUEL_BYTES: usize = 4096;

pub struct Line {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
}

pub enum Kind {
    /// Nothing, or only separators and brackets.
    Gap,
    /// A drawn border, or a comment with its text.
    Divider(String),
    /// The start of a JSON object.
    Json,
    /// A line that leaves a bracket open.
    Open,
    Whole(Field),
    Refused(ReadError),
}

impl Kind {
    /// What a line is if it is not JSON.
    fn of(text: &str, line: usize, blank: Option<&Symbol>) -> Kind {
        if is_border(text) {
            return Kind::Divider(String::new());
        } else if text.trim_start().starts_with("(define (problem") {
            return Kind::Refused(Flaw::Foreign(Format::Pddl).at(line));
        }
        let mut tokens = Vec::with_capacity(text.len().min(1024) / 2 + 1);
        if let Some(comment) = scan(text, line, blank, &mut tokens).filter(|_| tokens.is_empty()) {
            return Kind::Divider(comment);
        }
        match parse(tokens, line, blank) {
            Ok(field) if field.label.is_empty() && field.grid().is_some_and(|grid| grid.cells.is_empty()) => Kind::Gap,
            Ok(field) => Kind::Whole(field),
            Err(error) if *error.flaw() == Flaw::Unclosed => Kind::Open,
            Err(error) => Kind::Refused(error),
        }
    }
}

impl Line {
    /// Its tokens, if they have no brackets or names among them.
    pub fn grid(&self) -> Option<&Grid> {
        if let Kind::Whole(field) = &self.kind { field.grid() } else { None }
    }

    pub fn label(&self) -> &str {
        if let Kind::Whole(field) = &self.kind { &field.label } else { "" }
    }

    /// Whether it has only cells.
    pub fn is_plain(&self) -> bool {
        self.label().is_empty() && self.grid().is_some_and(|grid| grid.words() == 0)
    }

    pub fn has_digit(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }
}

pub struct Window<R> {
    pub blank: Option<Symbol>,
    source: Lines<R>,
    lines: VecDeque<Line>,
    bytes: usize,
    /// The `*`, `+` or `.` of the frame that the last line was part of.
    frame: Option<char>,
    /// The number of the last line that may say something about a board above it.
    last_sequel: usize,
}

impl<R: Read> Window<R> {
    pub fn new(source: R, blank: Option<Symbol>) -> Window<R> {
        Window { blank, source: Lines::new(source), lines: VecDeque::new(), bytes: 0, frame: None, last_sequel: 0 }
    }

    /// The line so many ahead, waiting for it if need be. There is none past the end of the input or of the window.
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index && !self.is_full() {
            let line = match self.source.next()? {
                Ok((number, text)) => self.classed(number, text),
                Err(error) => Line { number: error.line, text: String::new(), kind: Kind::Refused(error) },
            };
            if !line.is_plain() && !matches!(line.kind, Kind::Gap) {
                self.last_sequel = line.number;
            }
            self.bytes += line.text.len() + 1;
            self.lines.push_back(line);
        }
        self.lines.get(index)
    }

    fn classed(&mut self, number: usize, mut text: String) -> Line {
        let inner = text.trim();
        match self.frame.and_then(|mark| Some((mark, inner.strip_prefix(mark)?.strip_suffix(mark)?))) {
            _ if is_border(inner) => self.frame = inner.chars().next().filter(|mark| "*+.".contains(*mark)),
            // One more mark inside a frame is the blank, but several stand between the cells.
            Some((mark, inner)) if inner.matches(mark).count() > 1 => text = text.replace(mark, "|"),
            Some((_, inner)) => text = format!("|{inner}|"),
            None => self.frame = None,
        }
        let object = text.trim_start_matches(|c| is_padding(c) || c == '[' || c == ',').strip_prefix('{');
        let is_json = object.is_some_and(|rest| matches!(rest.trim_start().bytes().next(), None | Some(b'"')));
        let kind = if is_json { Kind::Json } else { Kind::of(&text, number, self.blank.as_ref()) };
        Line { number, text, kind }
    }

    /// Like [`Window::peek`], but it never waits for a silent pipe.
    pub fn arrived(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index && self.source.has_more() {
            self.peek(self.lines.len())?;
        }
        self.lines.get(index)
    }

    /// Whether a line that has arrived may say something about the boards that have been read.
    pub fn has_sequel(&mut self) -> bool {
        while (self.bytes < SEQUEL_BYTES || self.lines.len() < 3) && self.arrived(self.lines.len()).is_some() {}
        self.lines.front().is_some_and(|first| first.number <= self.last_sequel)
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_RECORD_BYTES || self.lines.len() >= MAX_LINES
    }

    /// The first line from here that has something in it. Unless told to wait, it must have arrived.
    pub fn content(&mut self, from: usize, waits: bool) -> Option<usize> {
        let mut index = from;
        while matches!(if waits { self.peek(index) } else { self.arrived(index) }?.kind, Kind::Gap | Kind::Divider(_)) {
            index += 1;
        }
        Some(index)
    }

    /// Gives the first line another text, which is not JSON.
    pub fn rewrite_first(&mut self, rewrite: impl FnOnce(&str) -> String) {
        let Line { number, text, .. } = self.take(1);
        let text = rewrite(&text);
        self.bytes += text.len() + 1;
        self.lines.push_front(Line { number, kind: Kind::of(&text, number, self.blank.as_ref()), text });
    }

    /// Uses up so many lines that have been peeked at, and gives the first.
    pub fn take(&mut self, count: usize) -> Line {
        self.bytes -= self.lines.range(..count).map(|line| line.text.len() + 1).sum::<usize>();
        self.lines.drain(..count).next().expect("at least one line is taken")
    }
}

/// A line that has been peeked at.
impl<R> std::ops::Index<usize> for Window<R> {
    type Output = Line;

    fn index(&self, index: usize) -> &Line {
        &self.lines[index]
    }
}
