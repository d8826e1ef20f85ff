//! Answers as the rows of a CSV file.

use std::io;

use serde::Serialize;
use serde_json::Value;

/// The fields of the JSON that are one value each.
const COLUMNS: [&str; 15] = [
    "id",
    "status",
    "board",
    "goal",
    "moves",
    "length",
    "cost",
    "lower_bound",
    "generated",
    "expanded",
    "max_frontier",
    "seconds",
    "stopped_by",
    "found_by",
    "message",
];

/// An answer's row. The first comes under the header.
pub fn row(answer: &impl Serialize, is_first: bool) -> io::Result<String> {
    let fields = serde_json::to_value(answer)?;
    let mut writer = csv::Writer::from_writer(Vec::new());
    if is_first {
        writer.write_record(COLUMNS)?;
    }
    writer.write_record(COLUMNS.map(|name| cell(&fields[name])))?;
    String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would take it for a formula. A space keeps it text, and a board is still read back.
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!(" {text}"),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}
