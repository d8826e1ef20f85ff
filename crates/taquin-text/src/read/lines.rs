//! From bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{self, Chain, Cursor, Empty, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Fault, MAX_RECORD_BYTES};
use crate::{Flaw, Format};

const CHUNK: usize = 16 << 10;
/// The most that one byte of input becomes in UTF-8.
const MAX_GROWTH: usize = 3;

/// The encoding to assume if there is no byte-order mark.
fn encoding_of(start: &[u8]) -> &'static Encoding {
    match start {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Bytes as UTF-8. The decoder is made at the first read, because it needs the first two bytes.
struct Source<R> {
    unopened: Option<R>,
    decoded: Option<Decoded<R>>,
    buffer: Vec<u8>,
}

impl<R: Read> Source<R> {
    /// Appends what has arrived, and returns its length.
    fn append_to(&mut self, text: &mut Vec<u8>) -> io::Result<usize> {
        if let Some(mut bytes) = self.unopened.take() {
            let mut start = Vec::new();
            bytes.by_ref().take(2).read_to_end(&mut start)?;
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(Some(encoding_of(&start))).bom_override(true);
            self.decoded = Some(builder.build_with_buffer(Cursor::new(start).chain(bytes), vec![0; CHUNK])?);
            self.buffer = vec![0; MAX_GROWTH * CHUNK];
        }
        let count = self.decoded.as_mut().map_or(Ok(0), |decoded| decoded.read(&mut self.buffer))?;
        text.extend_from_slice(&self.buffer[..count]);
        Ok(count)
    }
}

/// A pointer, so that a program that reads only strings links no decoder: a quarter of the WebAssembly module.
type Fill<R> = fn(&mut Source<R>, &mut Vec<u8>) -> io::Result<usize>;

/// Gives each line as soon as its end has arrived.
pub struct Lines<R> {
    /// None once the input has ended.
    source: Option<(Source<R>, Fill<R>)>,
    text: Vec<u8>,
    /// Where the next line starts in `text`.
    start: usize,
    number: usize,
    after_carriage_return: bool,
    in_refused_line: bool,
}

impl Lines<Empty> {
    pub fn of_text(text: &str) -> Lines<Empty> {
        Lines::with(None, text.strip_prefix('\u{feff}').unwrap_or(text).into())
    }
}

impl<R: Read> Lines<R> {
    pub fn new(bytes: R) -> Lines<R> {
        let source = Source { unopened: Some(bytes), decoded: None, buffer: Vec::new() };
        Lines::with(Some((source, Source::append_to)), Vec::new())
    }

    fn with(source: Option<(Source<R>, Fill<R>)>, text: Vec<u8>) -> Lines<R> {
        Lines { source, text, start: 0, number: 0, after_carriage_return: false, in_refused_line: false }
    }

    /// The first byte of the next line, if it has arrived.
    pub fn arrived(&self) -> Option<u8> {
        match &self.text[self.start..] {
            [b'\n', rest @ ..] if self.after_carriage_return => rest.first().copied(),
            rest => rest.first().copied(),
        }
    }

    /// The lines that have arrived whole, without using them up.
    pub fn buffered(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = if self.in_refused_line { &[] } else { &self.text[self.start..] };
        let mut after_carriage_return = self.after_carriage_return;
        std::iter::from_fn(move || {
            rest = rest.strip_prefix(b"\n").filter(|_| after_carriage_return).unwrap_or(rest);
            let (line, end) = rest.split_at(rest.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0))?);
            (rest, after_carriage_return) = (&end[1..], end[0] == b'\r');
            (end[0] != 0 && line.len() <= MAX_RECORD_BYTES).then_some(line)
        })
    }

    /// The next line, in UTF-8, and its number.
    pub fn next(&mut self) -> Option<Result<(usize, &[u8]), Fault>> {
        let mut searched = 0;
        loop {
            let rest = &self.text[self.start..];
            let end = rest[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let length = end.map_or(rest.len(), |offset| searched + offset);
            let end = rest.get(length).copied();
            if end == Some(0) || (self.number == 0 && is_workbook(rest)) {
                let format = if is_workbook(rest) { Format::Workbook } else { Format::Binary };
                return Some(Err(self.give_up(Flaw::Foreign(format))));
            }
            if length > MAX_RECORD_BYTES && !self.in_refused_line {
                (self.in_refused_line, self.number) = (true, self.number + 1);
                return Some(Err(Fault::new(self.number, Flaw::TooLong)));
            }
            if end.is_none() && self.source.is_some() {
                if let Err(error) = self.fill() {
                    return Some(Err(self.give_up(Flaw::Unreadable(error.to_string()))));
                }
                searched = if self.in_refused_line { 0 } else { length };
                continue;
            }
            if rest.is_empty() {
                return None;
            }
            let line = self.start..self.start + length;
            let ends_crlf = self.after_carriage_return && end == Some(b'\n') && length == 0;
            (self.start, self.after_carriage_return) = ((line.end + 1).min(self.text.len()), end == Some(b'\r'));
            if !std::mem::take(&mut self.in_refused_line) && !ends_crlf {
                self.number += 1;
                return Some(Ok((self.number, &self.text[line])));
            }
            searched = 0;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.text.drain(..if self.in_refused_line { self.text.len() } else { self.start });
        self.start = 0;
        while let Some((source, fill)) = &mut self.source {
            match fill(source, &mut self.text) {
                Ok(0) => self.source = None,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read.map(drop),
            }
        }
        Ok(())
    }

    /// Reads no more.
    pub fn close(&mut self) {
        (self.source, self.text, self.start) = (None, Vec::new(), 0);
    }

    fn give_up(&mut self, cause: Flaw) -> Fault {
        self.close();
        Fault::new(self.number + 1, cause)
    }
}

/// Whether decoded text starts like a ZIP archive, or like the container of the older Excel files.
fn is_workbook(text: &[u8]) -> bool {
    text.starts_with(b"PK\x03\x04") || text.starts_with("\u{fffd}\u{fffd}\u{11}\u{871}".as_bytes())
}
