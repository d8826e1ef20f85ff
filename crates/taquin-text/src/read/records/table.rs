//! CSV under a header that names a column. Without such a header, a row is read as any other line is.

use std::collections::VecDeque;
use std::io::Read;

use csv::{Reader, ReaderBuilder, StringRecord};
use taquin_model::Size;

use super::brackets::{Field, Value};
use super::window::Window;
use super::{Name, value_of_text};

/// The lines of a cell that holds the tallest board, drawn with borders, and as many for its goal.
const MAX_LINES_IN_ROW: usize = 4 * Size::MAX_SIDE + 4;
/// A longer line is no header, and is not worth parsing as one.
const MAX_HEADER_BYTES: usize = 1 << 16;

pub struct Table {
    delimiter: u8,
    /// Each name with its number of columns. Neighbours such as `goal0`, `goal1`, … are one.
    columns: Vec<(String, usize)>,
    /// It is handed one row at a time, so it never waits for input.
    reader: Reader<VecDeque<u8>>,
}

impl Table {
    pub fn of_header(text: &str) -> Option<Table> {
        let text = Some(text.trim_start_matches(['#', '\u{feff}'])).filter(|text| text.len() < MAX_HEADER_BYTES)?;
        let delimiter =
            *b",;\t|".iter().max_by_key(|&&delimiter| text.bytes().filter(|&byte| byte == delimiter).count())?;
        let is_named = |label: &str| Name::of(label) != Name::Unnamed;
        if !text.as_bytes().contains(&delimiter) || !text.split(char::from(delimiter)).any(is_named) {
            return None;
        }
        let mut table = Table { delimiter, columns: Vec::new(), reader: reader(delimiter) };
        for label in &table.parse(text)? {
            let stem: String = label.chars().filter(|c| !c.is_ascii_digit()).collect();
            match table.columns.last_mut() {
                Some((last, count)) if *last == stem && stem != label => *count += 1,
                _ => table.columns.push((stem, 1)),
            }
        }
        Some(table)
    }

    /// The next row as fields, and its number of lines, if it has the header's columns.
    pub fn row<R: Read>(&mut self, window: &mut Window<R>) -> Option<(Value, usize)> {
        let first = window.peek(0)?;
        let (line, mut text, mut lines) = (first.number, first.text.clone(), 1);
        let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
        let mut is_open = is_odd(&text);
        while is_open {
            let next = &window.peek(lines).filter(|_| lines < MAX_LINES_IN_ROW)?.text;
            (is_open, lines) = (!is_odd(next), lines + 1);
            text = text + "\n" + next;
        }
        let record = self.parse(&text)?;
        let width: usize = self.columns.iter().map(|(_, count)| count).sum();
        if record.len() < 2 || record.iter().skip(width).any(|cell| !cell.is_empty()) {
            return None;
        }
        // A spreadsheet may leave out the empty cells at the end of a row.
        let (mut cells, mut line) = (record.iter(), line);
        let field = |(label, count): &(String, usize)| {
            let text = cells.by_ref().take(*count).collect::<Vec<_>>().join(",");
            let value = value_of_text(&text, line.., &window.options);
            line += text.matches('\n').count();
            Field { label: label.clone(), value, text: Some(text), is_string: false }
        };
        Some((Value::Fields(self.columns.iter().map(field).collect()), lines))
    }

    fn parse(&mut self, text: &str) -> Option<StringRecord> {
        self.reader.get_mut().extend(text.bytes().chain([b'\n']));
        let mut record = StringRecord::new();
        let is_read = self.reader.read_record(&mut record).unwrap_or(false);
        // A stray quote can make a row run to the end of its input, or end before it.
        let is_whole = is_read
            && !self.reader.is_done()
            && record.iter().map(|cell| cell.matches('\n').count()).sum::<usize>() == text.matches('\n').count();
        record.trim();
        if !is_whole {
            self.reader = reader(self.delimiter);
        }
        is_whole.then_some(record)
    }
}

/// Whether a row sums up the others.
pub fn is_summary(row: &str) -> bool {
    let first = row.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
    ["total", "totals", "sum", "mean", "average"].iter().any(|word| first.eq_ignore_ascii_case(word))
}

fn reader(delimiter: u8) -> Reader<VecDeque<u8>> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(VecDeque::new())
}
