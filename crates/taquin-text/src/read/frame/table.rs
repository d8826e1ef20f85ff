//! CSV under a header that names a column. Without such a header, a row is read as any other line is.

use std::collections::BTreeMap;
use std::io::Read;
use std::mem::take;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use taquin_model::Size;

use super::window::{Kind, Window};
use crate::ReadError;
use crate::read::names::{Name, words};
use crate::read::scan::{Field, parse_text, short_numbers};

/// The lines of a cell that holds the tallest board, drawn with borders, and as many for its goal.
const MAX_LINES_IN_ROW: usize = 4 * Size::MAX_SIDE + 4;

pub struct Table {
    delimiter: u8,
    /// Each name with its columns. Such as `goal0`, `goal1`, … or `a`, `b`, … are one, in that order.
    columns: Vec<(String, Vec<usize>)>,
    reader: Box<Reader>,
    pub has_rows: bool,
}

impl Table {
    /// The table that the first line is the header of.
    pub fn of_header<R: Read>(window: &mut Window<R>) -> Option<Table> {
        let text = &window[0].text;
        let delimiter = *b",;\t|".iter().max_by_key(|&&delimiter| text.matches(char::from(delimiter)).count())?;
        let labels = || text.split(char::from(delimiter));
        let is_label = |label: &str| {
            let is_balanced = label.contains('(') == label.contains(')') && label.contains('[') == label.contains(']');
            is_balanced && !label.contains([':', '=']) && label.matches(|c: char| c.is_ascii_digit()).count() <= 4
        };
        let is_named = |label: &str| {
            let name = Name::of(label);
            (name.wants_board() || matches!(name, Name::Id | Name::Moves)) && label.split_whitespace().count() < 4
        };
        (labels().nth(1).is_some() && labels().all(is_label) && labels().any(is_named)).then_some(())?;
        let reader = ReaderBuilder::new().delimiter(delimiter).build().into();
        let mut table = Table { delimiter, columns: Vec::new(), reader, has_rows: false };
        let labels = table.cells(window)?.0;
        let is_part = |label: &str| label.len() == 1 || label.contains(|c: char| c.is_ascii_digit());
        let name = |label: &str| if label.len() == 1 { String::new() } else { words(label) };
        let mut parts: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, label) in labels.iter().enumerate() {
            match is_part(label) {
                true => parts.entry(name(label)).or_default().push(index),
                false => table.columns.push((label.clone(), vec![index])),
            }
        }
        for (name, mut places) in parts {
            places.sort_by_key(|&at| (Vec::from_iter(short_numbers(&labels[at])), &labels[at]));
            table.columns.push((name, places));
        }
        table.columns.sort_by_key(|(_, places)| places[0]);
        Some(table)
    }

    /// The next row and its number of lines, if it has the header's columns.
    pub fn row<R: Read>(&mut self, window: &mut Window<R>) -> Option<(Result<Field, ReadError>, usize)> {
        let text = &window[0].text;
        // In a table, `#7` is an id.
        let is_numbered = text.strip_prefix('#').is_some_and(|id| id.starts_with(|c: char| c.is_ascii_digit()));
        (is_numbered || matches!(window[0].kind, Kind::Open | Kind::Whole(_))).then_some(())?;
        (text.contains(char::from(self.delimiter)) || text.starts_with('"')).then_some(())?;
        let (cells, lines) = self.cells(window)?;
        let width: usize = self.columns.iter().map(|(_, places)| places.len()).sum();
        // A spreadsheet may add or leave out empty cells at the end of a row.
        if cells.len() < 2 || cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return None;
        }
        let line = window[0].number;
        self.has_rows = true;
        let field = |(label, places): &(String, Vec<usize>)| {
            let text = places.iter().filter_map(|&at| cells.get(at).cloned()).collect::<Vec<_>>().join(",");
            Ok(parse_text(text, line, window.blank.as_ref())?.named(label))
        };
        let fields: Result<_, _> = self.columns.iter().map(field).collect();
        Some((fields.map(|fields| Field::of_fields(line, fields)), lines))
    }

    /// The reader gets one line at a time, so that it never waits for more than its row.
    fn cells<R: Read>(&mut self, window: &mut Window<R>) -> Option<(Vec<String>, usize)> {
        self.reader.reset();
        let (mut cells, mut cell) = (Vec::new(), Vec::new());
        for lines in 1..=MAX_LINES_IN_ROW {
            let text = format!("{}\n", window.peek(lines - 1)?.text);
            let (mut input, mut output) = (text.as_bytes(), vec![0; text.len() + 1]);
            while !input.is_empty() {
                let (result, read, written) = self.reader.read_field(input, &mut output);
                input = &input[read..];
                cell.extend_from_slice(&output[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    cells.push(String::from_utf8_lossy(&take(&mut cell)).trim().to_owned());
                    if record_end {
                        return Some((cells, lines));
                    }
                }
            }
        }
        None
    }
}
