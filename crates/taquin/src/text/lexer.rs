//! What one line holds, judged without its neighbours.

use std::borrow::Cow;

use super::error::quoted;
use crate::puzzle::{Goal, Size};

/// The cells between two row ends, or on one line.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    /// The numbers, with 0 for a blank. They may be too large for tiles.
    pub cells: Vec<u32>,
    /// The other reading of a row that is a single word: one cell for each character.
    pub digits: Option<Vec<u32>>,
    /// The size that the row gives if it is written like `4x3`.
    pub spelled_size: Option<Size>,
    /// The first word that is not a cell.
    pub fault: Option<String>,
}

/// One side of `START -> GOAL`, or a whole line without an arrow.
#[derive(Debug)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Whether the text marks where rows end. If not, there is one row, which may be a flat list.
    pub shaped: bool,
}

#[derive(Debug)]
pub(super) enum OwnGoal {
    Named(Goal),
    Written(Rows),
}

#[derive(Debug)]
pub(super) enum Line {
    /// Nothing, or only separators.
    Gap,
    /// A comment or a drawn border.
    Divider,
    /// Brackets alone; whether the last one opens.
    Bracket(bool),
    /// `->` alone, between two grids.
    Arrow,
    /// A title or a mistake.
    Words(Row),
    /// A grid's row, a size or a flat list.
    Row(Row),
    /// A board that needs no other line.
    Whole(Rows, Option<OwnGoal>),
}

pub(super) fn lex(number: usize, line: &str) -> Line {
    let line = narrowed(line);
    if line.trim_start_matches(is_padding).starts_with("//") {
        return Line::Divider;
    }
    let (text, comment) = line.split_once('#').map_or((&*line, false), |(text, _)| (text, true));
    let text = text.trim_matches(is_padding);
    if let Some((start, goal)) = text.split_once("->").or_else(|| text.split_once('→')) {
        if start.is_empty() && goal.is_empty() {
            return Line::Arrow;
        }
        let goal = Goal::named(goal).map_or_else(|| OwnGoal::Written(split_rows(number, goal)), OwnGoal::Named);
        return Line::Whole(split_rows(number, start), Some(goal));
    }
    if text.chars().all(is_separator) && !text.contains(is_bar) {
        return match text.rfind(is_bracket) {
            Some(last) => Line::Bracket(text[last..].starts_with(is_opening)),
            None if comment => Line::Divider,
            None => Line::Gap,
        };
    }
    if is_border(text) {
        return Line::Divider;
    }
    let mut found = split_rows(number, text);
    if found.shaped && (text.contains('/') || found.rows.iter().any(|row| row.fault.is_none())) {
        return Line::Whole(found, None);
    }
    let row = found.rows.swap_remove(0);
    if row.fault.is_some() && !is_mistyped_row(text) { Line::Words(row) } else { Line::Row(row) }
}

/// East Asian keyboards type full-width digits and punctuation.
fn narrowed(line: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '、' => ',',
        _ => c,
    };
    if line.is_ascii() { line.into() } else { line.chars().map(narrow).collect() }
}

fn split_rows(line: usize, text: &str) -> Rows {
    let text = without_code_prefix(text);
    let parts = |ends_row: fn(char) -> bool| -> Vec<Row> {
        text.split(ends_row).filter(|part| !part.chars().all(is_separator)).map(|part| read_row(line, part)).collect()
    };
    if text.contains('/') {
        return Rows { rows: parts(|c| c == '/'), shaped: true };
    }
    if text.contains(';') {
        let rows = parts(|c| c == ';');
        if rows.len() > 1 && (text.contains(is_bracket) || rows.iter().any(|row| row.cells.len() > 1)) {
            return Rows { rows, shaped: true };
        }
    }
    if text.contains(is_closing) {
        let rows = parts(is_closing);
        let bare = text.trim();
        if rows.len() > 1 || (bare.starts_with("[[") && bare.ends_with("]]")) {
            return Rows { rows, shaped: true };
        }
    }
    Rows { rows: vec![read_row(line, text)], shaped: false }
}

/// Drops the `board =` or `np.array` that comes with a list copied from a program.
fn without_code_prefix(text: &str) -> &str {
    match text.find(is_opening) {
        Some(at) if text[..at].trim_end().ends_with('=') || text[..at].ends_with("array") => &text[at..],
        _ => text,
    }
}

fn read_row(line: usize, text: &str) -> Row {
    let mut row = Row { line, cells: Vec::with_capacity(text.len() / 2 + 1), ..Row::default() };
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let only_word = words.next().filter(|_| words.next().is_none());
    // In a drawing with a box for each cell, an empty box is a blank.
    let boxes = text.matches(is_bar).count();
    for (index, part) in text.split(is_bar).enumerate() {
        if (1..boxes).contains(&index) && !part.is_empty() && part.trim().is_empty() {
            row.cells.push(0);
        }
        for word in part.split(is_separator).filter(|word| !word.is_empty()) {
            match read_cell(word) {
                Some(cell) => row.cells.push(cell),
                None if row.fault.is_none() => row.fault = Some(format!("{} is not a tile or a blank", quoted(word))),
                None => {}
            }
        }
    }
    if let Some(word) = only_word.filter(|word| word.len() > 1 && row.cells.len() <= 1) {
        row.digits = word.chars().map(|c| if is_blank(c) { Some(0) } else { c.to_digit(10) }).collect();
        if let Some(digits) = row.digits.as_ref().filter(|_| word.contains(is_blank)) {
            (row.cells, row.fault) = (digits.clone(), None);
        }
    }
    if text.len() < 12 && text.contains(['x', 'X', '×']) {
        row.spelled_size = text.parse().ok();
        row.fault = row.fault.filter(|_| row.spelled_size.is_none());
    }
    row
}

fn read_cell(word: &str) -> Option<u32> {
    let whole = |digits: &str| {
        let add = |sum: u32, byte: u8| Some(sum.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?));
        digits.bytes().try_fold(0, add)
    };
    // Spreadsheets and NumPy write 7 as `7.0`, `7.` or `7.0e+00`; a blank may be padded to `__`.
    let decimal = || word.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    let scientific = || {
        let number: f64 = (word.contains("e+") || word.contains("E+")).then(|| word.parse().ok())??;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u32)
    };
    whole(word).or_else(|| word.chars().all(is_blank).then_some(0)).or_else(|| whole(decimal()?.0)).or_else(scientific)
}

/// Whether a line that does not read as cells is a row with a slip in it, which must not pass for a title.
fn is_mistyped_row(text: &str) -> bool {
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let cells = words().filter(|word| read_cell(word).is_some()).count();
    cells >= 2 && words().all(|word| word.chars().filter(|c| c.is_alphabetic()).count() < 3)
}

fn is_border(text: &str) -> bool {
    let is_stroke = |c: char| is_separator(c) || matches!(c, '+' | '-' | '=' | '~' | ':' | '—' | '–');
    let is_rule = |stroke: char| text.len() > 4 && text.chars().all(|c| c == stroke);
    text.chars().all(is_stroke) || text.starts_with("```") || is_rule('_') || is_rule('*')
}

fn is_blank(c: char) -> bool {
    matches!(c, '_' | '.' | '*' | 'x' | 'X' | 'g' | 'G')
}

/// White space, and the invisible marks that editors and joined files leave.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[inline]
pub(super) fn is_separator(c: char) -> bool {
    !c.is_ascii_digit() && (is_padding(c) || matches!(c, ',' | ';' | '"' | '\'') || is_bracket(c) || is_bar(c))
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

fn is_bracket(c: char) -> bool {
    is_opening(c) || is_closing(c)
}

fn is_opening(c: char) -> bool {
    matches!(c, '[' | '(' | '{')
}

fn is_closing(c: char) -> bool {
    matches!(c, ']' | ')' | '}')
}
