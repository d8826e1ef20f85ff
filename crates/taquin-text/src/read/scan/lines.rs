//! From bytes to numbered lines, whatever ends them.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use crate::read::MAX_RECORD_BYTES;
use crate::{Flaw, Format, ReadError};

const CHUNK: usize = 4096;

/// Gives each line as soon as its end has arrived. An error ends the input.
pub struct Lines<R> {
    source: BufReader<R>,
    number: usize,
    is_after_carriage_return: bool,
    /// A source that fills the buffer has more to give, and is not waiting for an answer.
    was_full: bool,
    is_closed: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        let source = BufReader::with_capacity(CHUNK, source);
        Lines { source, number: 0, is_after_carriage_return: false, was_full: false, is_closed: false }
    }

    /// Whether another line is on its way, so that asking for it does not mean waiting for a silent pipe.
    pub fn has_more(&self) -> bool {
        let rest = self.source.buffer();
        let is_used_up = rest.is_empty() || self.is_after_carriage_return && rest == b"\n";
        !self.is_closed && (self.was_full || !is_used_up)
    }

    /// The next line and its number.
    pub fn next(&mut self) -> Option<Result<(usize, String), ReadError>> {
        self.number += 1;
        let line = self.bytes().inspect_err(|_| self.is_closed = true).transpose()?;
        let text =
            |bytes| String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        Some(line.map(|bytes| (self.number, text(bytes))).map_err(|flaw| flaw.at(self.number)))
    }

    fn bytes(&mut self) -> Result<Option<Vec<u8>>, Flaw> {
        let mut line = Vec::new();
        while !self.is_closed {
            let is_new = self.source.buffer().is_empty();
            let chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(|error| Flaw::Unreadable(error.kind()))?,
            };
            if is_new {
                self.was_full = chunk.len() == CHUNK;
                self.is_closed = chunk.is_empty();
            }
            let length = memchr::memchr3(b'\n', b'\r', 0, chunk).unwrap_or(chunk.len());
            let end = chunk.get(length).copied();
            line.extend_from_slice(&chunk[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            let ends_crlf = self.is_after_carriage_return && line.is_empty() && end == Some(b'\n');
            self.is_after_carriage_return = end == Some(b'\r');
            match end {
                // A workbook is an archive, whose first zero may come after a line end.
                _ if end == Some(0) || line.starts_with(b"PK\x03\x04") => return Err(Flaw::Foreign(Format::Binary)),
                _ if line.len() > MAX_RECORD_BYTES => return Err(Flaw::TooLong),
                Some(_) if !ends_crlf => return Ok(Some(line)),
                _ => {}
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}
