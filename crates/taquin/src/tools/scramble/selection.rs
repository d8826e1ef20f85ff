//! Which boards a series is to have.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive};
use std::str::FromStr;

use taquin_model::PuzzleError;

/// The last distance of a range that has no upper end.
const OPEN: u64 = u64::MAX;

/// Distances from the goal. It reads from a list of numbers and ranges, ends included: `8`, `8..10`, `5,10..12,20..`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Distances {
    /// They rise, and none is empty or overlaps another.
    ranges: Vec<RangeInclusive<u64>>,
}

/// What one board is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Unsolved,
    Exactly(u64),
    AtLeast(u64),
}

impl Distances {
    fn new(mut given: Vec<RangeInclusive<u64>>) -> Distances {
        given.retain(|range| !range.is_empty());
        given.sort_by_key(|range| *range.start());
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for range in given {
            match ranges.last_mut() {
                Some(last) if last.contains(range.start()) => *last = *last.start()..=*last.end().max(range.end()),
                _ => ranges.push(range),
            }
        }
        Distances { ranges }
    }

    pub(super) fn first(&self) -> Option<u64> {
        self.ranges.first().map(|range| *range.start())
    }

    pub(super) fn last(&self) -> Option<u64> {
        self.ranges.last().map(|range| *range.end())
    }

    pub(super) fn is_open(&self) -> bool {
        self.last() == Some(OPEN)
    }

    pub(super) fn contains(&self, distance: u64) -> bool {
        self.ranges.iter().any(|range| range.contains(&distance))
    }

    /// Takes out the distances in `unwanted`.
    pub(super) fn remove(&mut self, unwanted: RangeInclusive<u64>) {
        let around = |range: &RangeInclusive<u64>| {
            let below = unwanted.start().checked_sub(1).map(|end| *range.start()..=end.min(*range.end()));
            let above = unwanted.end().checked_add(1).map(|start| start.max(*range.start())..=*range.end());
            below.into_iter().chain(above)
        };
        *self = Distances::new(self.ranges.iter().flat_map(around).collect());
    }

    /// A distance and those that follow it in its range.
    pub(super) fn rest_of_range(&self, distance: u64) -> RangeInclusive<u64> {
        distance..=self.ranges.iter().find(|range| range.contains(&distance)).map_or(distance, |range| *range.end())
    }

    /// How many there are to choose from. A range with no upper end is one choice.
    pub(super) fn choices(&self) -> u64 {
        self.ranges.iter().map(choices_in).sum()
    }

    /// The choice at this place, from 0.
    pub(super) fn choice(&self, mut place: u64) -> Target {
        for range in &self.ranges {
            match place.checked_sub(choices_in(range)) {
                Some(rest) => place = rest,
                None if *range.end() == OPEN => return Target::AtLeast(*range.start()),
                None => return Target::Exactly(range.start() + place),
            }
        }
        unreachable!("the place is below the number of choices")
    }
}

fn choices_in(range: &RangeInclusive<u64>) -> u64 {
    if *range.end() == OPEN { 1 } else { range.end() - range.start() + 1 }
}

impl From<u64> for Distances {
    fn from(distance: u64) -> Distances {
        (distance..=distance).into()
    }
}

impl From<RangeInclusive<u64>> for Distances {
    fn from(range: RangeInclusive<u64>) -> Distances {
        Distances::new(vec![range])
    }
}

impl From<RangeFrom<u64>> for Distances {
    fn from(range: RangeFrom<u64>) -> Distances {
        (range.start..=OPEN).into()
    }
}

impl FromStr for Distances {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Distances, PuzzleError> {
        let range = |part: &str| {
            let (first, last) = part.split_once("..=").or(part.split_once("..")).unwrap_or((part, part));
            let last = if last.trim().is_empty() { OPEN } else { last.trim().parse().ok()? };
            Some(first.trim().parse().ok()?..=last).filter(|range| !range.is_empty())
        };
        let expected = "numbers of moves or rising ranges, such as 8, 8..10 or 5,10..12,20..";
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        ranges.map(Distances::new).ok_or_else(|| PuzzleError::unknown_name("distance", text, expected))
    }
}

impl fmt::Display for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = |range: &RangeInclusive<u64>| match (*range.start(), *range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, OPEN) => format!("{first}.."),
            (first, last) => format!("{first}..{last}"),
        };
        f.write_str(&Vec::from_iter(self.ranges.iter().map(write)).join(","))
    }
}

/// Which boards a [`Series`](super::Series) is to have. None meets the goal, unless the distances include 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// In all, or in a pack at each distance.
    pub(super) count: u64,
    pub(super) is_pack: bool,
    pub(super) distances: Option<Distances>,
    pub(super) is_distinct: bool,
    pub(super) walls: usize,
}

impl Selection {
    /// This many boards, each drawn evenly from all that can reach the goal.
    pub fn new(count: u64) -> Selection {
        Selection { count, is_pack: false, distances: None, is_distinct: false, walls: 0 }
    }

    /// A pack of levels: this many boards at each distance, in rising order.
    pub fn pack(each: u64, distances: impl Into<Distances>) -> Selection {
        Selection { is_pack: true, ..Selection::new(each).distances(distances) }
    }

    /// Only boards whose optimal solution has one of these lengths. Each length that still has boards is as likely.
    pub fn distances(self, distances: impl Into<Distances>) -> Selection {
        Selection { distances: Some(distances.into()), ..self }
    }

    /// No board twice.
    pub fn distinct(self) -> Selection {
        Selection { is_distinct: true, ..self }
    }

    /// Each board has a layout of its own, in which this many of the goal's tiles are walls and the rest is connected.
    pub fn walls(self, walls: usize) -> Selection {
        Selection { walls, ..self }
    }
}
