use std::str::FromStr;

use super::PuzzleError;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each step of each tile.
    #[default]
    Single,
    /// Sliding several tiles in a line counts once.
    Multi,
}

impl FromStr for Metric {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Metric, PuzzleError> {
        match name.to_ascii_lowercase().as_str() {
            "single" => Ok(Metric::Single),
            "multi" => Ok(Metric::Multi),
            _ => Err(PuzzleError::unknown_name("metric", name, "single or multi")),
        }
    }
}
