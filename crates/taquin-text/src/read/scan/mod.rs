//! From bytes to fields, with no thought yet of what a board is.

mod fields;
mod lines;
mod symbol;
mod tokens;

pub use fields::{Field, Value, parse, parse_text};
pub use lines::Lines;
pub use symbol::Symbol;
pub use tokens::{Joint, Token, is_border, is_padding, is_separator, narrowed, scan, scan_lines, short_numbers};
