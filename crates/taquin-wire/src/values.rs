//! The numbers that users write, read alike in every front end. An error says what was expected.

use std::num::NonZeroUsize;
use std::time::Duration;

use taquin::Puzzle;

/// Less than this is a slip, such as megabytes without the `M`.
const MIN_MEMORY: f64 = (1 << 20) as f64;

/// 2^64, the first number that a `u64` cannot hold.
const BEYOND_U64: f64 = 2.0 * (1u64 << 63) as f64;

/// Seconds, or a time with a unit: `0.5`, `500ms`, `10m`, `2h`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let factor = |unit: &str| match unit {
        "ms" => Some(1e-3),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let limit = quantity(text, factor).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected seconds, such as 0.5 or 30, or a time with a unit, such as 10m or 2h")
}

/// A finite number that is not negative.
pub fn real(text: &str) -> Result<f64, &'static str> {
    quantity(text, |unit| unit.is_empty().then_some(1.0)).ok_or("expected a finite number of at least 0")
}

/// A whole number below 2^64: `1000000`, `1_000_000` or `1e6`. Plain digits are read exactly.
pub fn whole(text: &str) -> Result<u64, &'static str> {
    let from_real = || real(text).ok().filter(|&value| value.fract() == 0.0 && value < BEYOND_U64).map(|it| it as u64);
    let value = text.trim().replace('_', "").parse().ok().or_else(from_real);
    value.ok_or("expected a whole number from 0 to 2^64 - 1, such as 1000000 or 1e6")
}

/// A whole number to stop at. One that is too large for a `u64` is as good as the largest that is not.
pub fn limit(text: &str) -> Result<u64, &'static str> {
    whole(text)
        .or_else(|expected| real(text).ok().filter(|&value| value >= BEYOND_U64).map(|_| u64::MAX).ok_or(expected))
}

/// A whole number of at least 1.
pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    let count = whole(text).map(|count| usize::try_from(count).unwrap_or(usize::MAX));
    count.ok().and_then(NonZeroUsize::new).ok_or("expected a whole number of at least 1")
}

/// An amount of memory: bytes such as `1e9`, or `500M`, `2G`, `1.5GiB`, where each unit is 1024 of the one before.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let factor = |unit: &str| {
        let prefix = unit.strip_suffix('b').unwrap_or(unit);
        let prefix = prefix.strip_suffix('i').unwrap_or(prefix);
        ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).map(|power| 1024f64.powi(power as i32))
    };
    let bytes = quantity(text, factor).filter(|&bytes| bytes >= MIN_MEMORY);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size of at least 1M, such as 500M or 2G")
}

/// What one move of a tile costs.
pub fn cost(text: &str) -> Result<u32, String> {
    let cost = whole(text).ok().filter(|&cost| cost <= Puzzle::MAX_COST.into());
    let refusal = || format!("{} is not a cost: expected a whole number from 0 to {}", quoted(text), Puzzle::MAX_COST);
    cost.map(|cost| cost as u32).ok_or_else(refusal)
}

/// A number that is not negative, times the factor of the unit after it.
fn quantity(text: &str, factor: fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let value = number.trim().parse::<f64>().ok()? * factor(&text[number.len()..])?;
    (value.is_finite() && value >= 0.0).then_some(value)
}

/// The start of a user's text in quotes, safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", text.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
