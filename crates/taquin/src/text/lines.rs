//! From bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{Empty, ErrorKind, Read, empty};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;

/// Several times what the largest board and its goal need.
const LONGEST_LINE: usize = 4 << 20;
const TOO_LONG: &str = "the line is too long for any board: each side is at most 256";
const CHUNK: usize = 16 << 10;

/// A file's text: UTF-8 or UTF-16, with or without a byte-order mark. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_of(bytes).decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The encoding to assume if there is no byte-order mark.
fn encoding_of(start: &[u8]) -> &'static Encoding {
    match start {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// Gives each line as soon as its end has arrived.
pub(super) struct Lines<R> {
    source: R,
    /// A pointer, so that a program that reads only strings links no decoder: a quarter of the WebAssembly module.
    fill: fn(&mut Lines<R>) -> Result<(), ReadError>,
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    text: String,
    /// Where the next line starts in `text`, and how far that line is known not to end.
    start: usize,
    searched: usize,
    number: usize,
    after_carriage_return: bool,
    in_refused_line: bool,
    ended: bool,
}

impl Lines<Empty> {
    pub fn of_text(text: &str) -> Lines<Empty> {
        let mut text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        if !text.is_empty() && !text.ends_with(['\n', '\r']) {
            text.push('\n');
        }
        Lines { text, ended: true, ..Lines::filled_by(empty(), |_| Ok(())) }
    }
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        Lines::filled_by(source, Lines::fill)
    }

    fn filled_by(source: R, fill: fn(&mut Lines<R>) -> Result<(), ReadError>) -> Lines<R> {
        Lines {
            source,
            fill,
            decoder: None,
            bytes: vec![0; CHUNK],
            text: String::new(),
            start: 0,
            searched: 0,
            number: 0,
            after_carriage_return: false,
            in_refused_line: false,
            ended: false,
        }
    }

    /// The next line and its number.
    pub fn next(&mut self) -> Option<Result<(usize, &str), ReadError>> {
        loop {
            let unsearched = &self.text.as_bytes()[self.searched..];
            let Some(offset) = unsearched.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0)) else {
                if self.ended {
                    return None;
                }
                match (self.fill)(self) {
                    Ok(()) => continue,
                    Err(error) => return Some(Err(error)),
                }
            };
            let (line, end) = (self.start..self.searched + offset, unsearched[offset]);
            if end == 0 {
                return Some(Err(self.give_up("this is not a text file")));
            }
            (self.start, self.searched) = (line.end + 1, line.end + 1);
            let ends_crlf = self.after_carriage_return && end == b'\n' && line.is_empty();
            self.after_carriage_return = end == b'\r';
            if !std::mem::take(&mut self.in_refused_line) && !ends_crlf {
                self.number += 1;
                if line.len() > LONGEST_LINE {
                    return Some(Err(ReadError::new(self.number, TOO_LONG)));
                }
                return Some(Ok((self.number, &self.text[line])));
            }
        }
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        self.text.drain(..if self.in_refused_line { self.text.len() } else { self.start });
        (self.start, self.searched) = (0, self.text.len());
        if self.text.len() > LONGEST_LINE {
            self.in_refused_line = true;
            self.number += 1;
            return Err(ReadError::new(self.number, TOO_LONG));
        }
        let mut count = self.read_at(0)?;
        if count == 1 && self.decoder.is_none() {
            count += self.read_at(1)?;
        }
        let bytes = &self.bytes[..count];
        let decoder = self.decoder.get_or_insert_with(|| encoding_of(bytes).new_decoder());
        self.ended = count == 0;
        self.text.reserve(decoder.max_utf8_buffer_length(count).expect("a chunk is small"));
        // The room just reserved is enough for every byte.
        let _ = decoder.decode_to_string(bytes, &mut self.text, self.ended);
        if self.ended && !self.text.is_empty() {
            self.text.push('\n');
        }
        Ok(())
    }

    fn read_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        loop {
            match self.source.read(&mut self.bytes[offset..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read.map_err(|error| self.give_up(&format!("the input cannot be read: {error}"))),
            }
        }
    }

    fn give_up(&mut self, message: &str) -> ReadError {
        self.text.clear();
        (self.start, self.searched, self.ended) = (0, 0, true);
        ReadError::new(self.number + 1, message)
    }
}
