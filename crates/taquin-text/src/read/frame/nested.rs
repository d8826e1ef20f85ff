//! Records that brackets hold together: JSON objects, and a program's literals.

use std::io::{self, Read};

use serde_json::value::RawValue;

use super::window::{Kind, Line, Window};
use crate::read::MAX_DEPTH;
use crate::read::scan::{Field, Symbol, is_padding, parse, scan, scan_lines};
use crate::{Flaw, ReadError};

/// The window as a stream that uses up nothing.
struct Ahead<'a, R> {
    window: &'a mut Window<R>,
    index: usize,
    offset: usize,
}

impl<R: Read> Read for Ahead<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(line) = self.window.peek(self.index) else { return Ok(0) };
        let count = (&line.text.as_bytes()[self.offset..]).read(buffer)?;
        if count > 0 {
            self.offset += count;
            return Ok(count);
        }
        (self.index, self.offset) = (self.index + 1, 0);
        (&b"\n"[..]).read(buffer)
    }
}

/// Uses up the JSON object that starts `offset` bytes into the first line. `offset` is left at the next one on the same
/// line, or else at 0.
pub fn object<R: Read>(window: &mut Window<R>, offset: &mut usize) -> Result<Field, ReadError> {
    let Line { number: line, ref text, .. } = window[0];
    let start = *offset + text[*offset..].find('{').unwrap_or(0);
    let mut ahead = Ahead { window, index: 0, offset: start };
    let object = serde_json::Deserializer::from_reader(&mut ahead).into_iter::<Box<RawValue>>().next();
    let (lines, end) = (ahead.index, ahead.offset);
    let object = match object.unwrap_or_else(|| serde_json::from_str("")) {
        Ok(object) => object,
        Err(_) if window.is_full() => return Err(Flaw::TooLong.at(line)),
        // A program's literal looks like JSON until its first `None` or trailing comma.
        Err(error) => {
            let complaint = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
            window.rewrite_first(|text| text[if *offset > 0 { start } else { 0 }..].to_owned());
            *offset = 0;
            return bracketed(window).map_err(|error| match error.flaw() {
                Flaw::Unclosed => Flaw::BadJson(complaint).at(line),
                _ => error,
            });
        }
    };
    if lines > 0 {
        window.take(lines);
    }
    let rest = window[0].text[end..].trim_start_matches(|c| is_padding(c) || matches!(c, ',' | ';' | '[' | ']'));
    *offset = if rest.starts_with('{') { end } else { 0 };
    if *offset == 0 {
        window.rewrite_first(|text| text[end..].to_owned());
        if matches!(window[0].kind, Kind::Gap) {
            window.take(1);
        }
    }
    parse(scan_lines(object.get().lines().zip(line..), window.blank.as_ref()), line, window.blank.as_ref())
}

/// Uses up the lines as far as the one that closes the first one's brackets. A list that is longer than the window
/// loses its bracket, so that its items come one by one.
pub fn bracketed<R: Read>(window: &mut Window<R>) -> Result<Field, ReadError> {
    let (line, blank) = (window[0].number, window.blank.clone());
    let (mut tokens, mut depth, mut count) = (Vec::new(), 0usize, 0);
    while count == 0 || depth > 0 {
        if window.peek(count).is_none() || count > 0 && cuts_short(&window[count - 1], &window[count]) {
            let text = window[0].text.trim_end();
            if !window.is_full() {
                break;
            } else if !text.contains('[') || !text.ends_with(['[', ',']) {
                return Err(Flaw::TooLong.at(line));
            }
            window.rewrite_first(|text| text.replacen('[', " ", 1));
            return bracketed(window);
        }
        let first = tokens.len();
        if !matches!(window[count].kind, Kind::Divider(_)) {
            scan(&window[count].text, window[count].number, blank.as_ref(), &mut tokens);
        }
        for token in &tokens[first..] {
            match token.symbol {
                Symbol::Open(_) if depth > MAX_DEPTH => return Err(Flaw::TooDeep.at(line)),
                Symbol::Open(_) => depth += 1,
                Symbol::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        count += 1;
    }
    window.take(count);
    parse(tokens, line, blank.as_ref())
}

/// Whether a line is plainly the next record, so that the one before it lacks its end.
fn cuts_short(before: &Line, line: &Line) -> bool {
    let is_board = line.is_plain() && line.grid().is_some_and(|grid| grid.is_marked || grid.resembles_board());
    let is_awaited = before.text.trim_end().ends_with([',', ':', '[', '(', '{']) || line.text.starts_with(is_padding);
    matches!(line.kind, Kind::Refused(_)) || !is_awaited && (is_board || matches!(line.kind, Kind::Json))
}
