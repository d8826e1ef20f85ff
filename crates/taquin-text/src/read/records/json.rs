//! JSON objects, whether one fills the file, each has a line, or they are the items of an array.

use std::collections::BTreeMap;
use std::io::Read;

use serde_json::value::RawValue;

use super::brackets::{Field, Value};
use super::value_of_text;
use super::window::Window;
use crate::Flaw;
use crate::read::{Fault, MAX_DEPTH, Options};

/// The lines from the first to the one that closes its object, or else to where the object was plainly cut short.
pub struct Extent {
    pub lines: usize,
    pub text: String,
    pub is_closed: bool,
}

pub fn extent<R: Read>(window: &mut Window<R>, line: usize) -> Result<Extent, Fault> {
    let mut extent = Extent { lines: 0, text: String::new(), is_closed: false };
    let mut depth = 0usize;
    while let Some(next) = window.peek(extent.lines) {
        let awaits_value = extent.text.trim_end().ends_with(['[', ',', ':']);
        if extent.lines > 0 && next.text.starts_with('{') && !awaits_value {
            return Ok(extent);
        }
        let (mut in_string, mut is_escaped) = (false, false);
        for byte in next.text.bytes() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'[' if !in_string && depth > 0 => depth += 1,
                b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > MAX_DEPTH {
                return Err(Fault::new(line, Flaw::TooDeep));
            }
        }
        extent.text.push_str(&next.text);
        extent.text.push('\n');
        (extent.lines, extent.is_closed) = (extent.lines + 1, depth == 0);
        // A string cannot go on past its line.
        if extent.is_closed || in_string {
            return Ok(extent);
        }
    }
    if window.is_full() { Err(Fault::new(line, Flaw::TooLong)) } else { Ok(extent) }
}

/// Each object of a text that starts on `line`, with the line on which the object starts.
pub fn objects(text: &str, line: usize, options: &Options) -> Result<Vec<(usize, Value)>, Fault> {
    let mut converter = Converter { text, counted: 0, line, options };
    let (mut found, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ',' | '\u{feff}'));
        let start = converter.line_of(rest);
        let refusal = |error: serde_json::Error| {
            let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
            let last = start + rest.trim_end().matches('\n').count();
            Fault::new((start + error.line().saturating_sub(1)).min(last), Flaw::BadJson(cause))
        };
        let Some(object) = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next() else {
            return Ok(found);
        };
        let object = object.map_err(refusal)?;
        found.push((start, converter.value(object).map_err(refusal)?));
        rest = &rest[object.get().len()..];
    }
}

/// Walks raw values in the order of the text, because only their place in it tells their line.
struct Converter<'a> {
    text: &'a str,
    /// How far line ends have been counted, and the line there.
    counted: usize,
    line: usize,
    options: &'a Options,
}

impl Converter<'_> {
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += self.text[self.counted..offset].matches('\n').count();
        self.counted = offset;
        self.line
    }

    fn value(&mut self, raw: &RawValue) -> serde_json::Result<Value> {
        let (text, line) = (raw.get(), self.line_of(raw.get()));
        Ok(match text.as_bytes()[0] {
            b'{' => {
                let mut members = Vec::from_iter(serde_json::from_str::<BTreeMap<String, &RawValue>>(text)?);
                members.sort_by_key(|(_, raw)| raw.get().as_ptr());
                let field = |(label, raw): (String, &RawValue)| {
                    let is_string = raw.get().starts_with('"');
                    let text = if is_string { serde_json::from_str(raw.get())? } else { raw.get().to_owned() };
                    Ok(Field { label, value: self.value(raw)?, text: Some(text), is_string })
                };
                Value::Fields(members.into_iter().map(field).collect::<serde_json::Result<_>>()?)
            }
            b'[' if text.contains(['{', '\\']) => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                Value::List(items.into_iter().map(|raw| self.value(raw)).collect::<serde_json::Result<_>>()?)
            }
            b'"' => value_of_text(&serde_json::from_str::<String>(text)?, std::iter::repeat(line), self.options),
            _ => value_of_text(text, line.., self.options),
        })
    }
}
