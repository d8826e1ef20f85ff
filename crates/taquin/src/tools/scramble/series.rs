//! Many scrambles at once: from a range of distances, and perhaps none twice.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use taquin_core::StopReason;
use taquin_engine::solver::{Options, Solver};
use taquin_model::{Board, PuzzleError};
use xxhash_rust::xxh3::xxh3_128;

use super::distance::Listing;
use super::layers::Layers;
use super::{ScrambleError, Scrambler};
use crate::tools::allowance::{Allowance, MemoryShare};
use crate::tools::steps::arrangements;

/// What remembering a board takes: its hash in a table that may be less than half full.
const BYTES_PER_DRAWN_BOARD: usize = 40;

/// Layers of more boards take seconds to list. They are taken to hold enough for any request.
const MAX_COUNTED_BOARDS: u64 = 1 << 22;

/// A range of distances from the goal, ends included. It reads from `8` or `8..10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distances {
    pub(super) first: u64,
    pub(super) last: u64,
}

impl From<u64> for Distances {
    fn from(distance: u64) -> Distances {
        Distances { first: distance, last: distance }
    }
}

impl From<RangeInclusive<u64>> for Distances {
    fn from(range: RangeInclusive<u64>) -> Distances {
        Distances { first: *range.start(), last: *range.end() }
    }
}

impl FromStr for Distances {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Distances, PuzzleError> {
        let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Distances { first, last }),
            _ => Err(PuzzleError::unknown_name("distance", text, "a number of moves, or a rising range such as 8..10")),
        }
    }
}

impl fmt::Display for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { write!(f, "{}", self.first) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

/// Which boards a [`Series`] is to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    count: u64,
    distances: Option<Distances>,
    is_distinct: bool,
}

impl Selection {
    /// This many boards, each drawn evenly from all that can reach the goal.
    pub fn new(count: u64) -> Selection {
        Selection { count, distances: None, is_distinct: false }
    }

    /// Only boards whose optimal solution has one of these lengths. Each length that still has boards is as likely.
    pub fn distances(self, distances: impl Into<Distances>) -> Selection {
        Selection { distances: Some(distances.into()), ..self }
    }

    /// No board twice.
    pub fn distinct(self) -> Selection {
        Selection { is_distinct: true, ..self }
    }
}

/// One board of a [`Series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// It can reach the goal.
    pub board: Board,
    /// The moves of its optimal solution, if distances were selected.
    pub distance: Option<u64>,
}

/// The boards of a [`Selection`], made as they are asked for. It ends after an error.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{ScrambleError, Scrambler, Selection};
/// use taquin::{Options, Solver};
///
/// let (puzzle, solver, options) = (Setup::new().solved("3x3".parse()?)?, Solver::new(), Options::new());
/// let levels = |count| Scrambler::new(&puzzle, 7).series(&solver, Selection::new(count).distances(1..=2).distinct(), &options);
/// assert_eq!(levels(6)?.collect::<Result<Vec<_>, _>>()?.len(), 6);
/// assert!(matches!(levels(7), Err(ScrambleError::TooFew { available: 6, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Series {
    scrambler: Scrambler,
    solver: Solver,
    options: Options,
    /// Its count is that of the boards still to come.
    selection: Selection,
    listing: Option<Listing>,
    /// For distinct boards: the hashes of those that were given, and how many each listed distance has left.
    drawn: HashSet<u128>,
    left: BTreeMap<u64, u64>,
    _memory: MemoryShare,
}

impl Scrambler {
    /// The next boards, as selected. The limits in the options hold for each board, as in [`Scrambler::at_distance`].
    pub fn series(self, solver: &Solver, selection: Selection, options: &Options) -> Result<Series, ScrambleError> {
        let allowance = Allowance::always_limited(solver, &self.puzzle, options);
        let wanted = if selection.is_distinct { selection.count } else { 0 };
        let check = |available: u64| match available < wanted {
            true => Err(ScrambleError::TooFew { wanted, available }),
            false => Ok(()),
        };
        // Once a layer has twice the boards that are wanted, the layers beyond it need no count.
        let counted = wanted.saturating_mul(2).min(MAX_COUNTED_BOARDS) as usize;
        let list = |distances| Listing::new(solver, &self.puzzle, distances, counted, &allowance);
        let listing = selection.distances.filter(|_| selection.count > 0).map(list).transpose()?;
        let mut left = BTreeMap::new();
        if let Some(listing) = listing.as_ref().filter(|_| selection.is_distinct) {
            left.extend(listing.counts().map(|(distance, count)| (distance, count.saturating_mul(self.namings()))));
            if listing.is_whole() {
                check(left.values().fold(0, |sum, &count| count.saturating_add(sum)))?;
            }
        }
        check(self.max_boards())?;
        let mut memory = MemoryShare::new(solver, 1);
        let bytes = usize::try_from(wanted).unwrap_or(usize::MAX).saturating_mul(BYTES_PER_DRAWN_BOARD);
        memory.add(bytes).map_err(ScrambleError::Stopped)?;
        if listing.is_none() && wanted > 1 && (self.puzzle.has_walls() || self.puzzle.has_partial_goal()) {
            check(self.count_boards(solver, wanted, &allowance).map_err(ScrambleError::Stopped)?)?;
        }
        let (solver, options, drawn) = (solver.clone(), options.clone(), HashSet::new());
        Ok(Series { scrambler: self, solver, options, selection, listing, drawn, left, _memory: memory })
    }

    /// No more boards can reach the goal. Without walls and with a whole goal, exactly this many can.
    fn max_boards(&self) -> u64 {
        let (all, size) = (arrangements(self.puzzle.start()), self.puzzle.size());
        if size.is_line() && !self.puzzle.has_partial_goal() {
            taquin_model::grid::binomial(size.area(), self.puzzle.blank_count())
        } else if self.puzzle.blank_count() == 1 && self.has_parity() {
            all.div_ceil(2)
        } else {
            all
        }
    }

    fn has_parity(&self) -> bool {
        !self.puzzle.has_walls() && !self.puzzle.has_partial_goal() && !self.puzzle.start().has_repeated_tiles()
    }

    /// How many boards can reach the goal, or at least `enough`.
    fn count_boards(&self, solver: &Solver, enough: u64, allowance: &Allowance) -> Result<u64, StopReason> {
        let (mut layers, mut total) = (Layers::new(solver, &self.puzzle, allowance, enough as usize), 0_u64);
        while total < enough {
            match layers.advance()? {
                Some(0) => break,
                Some(count) => total = total.saturating_add((count as u64).saturating_mul(self.namings())),
                None => total = enough,
            }
        }
        Ok(total)
    }
}

impl Series {
    fn draw(&mut self) -> Result<Scramble, ScrambleError> {
        let Series { scrambler, solver, listing, drawn, left, .. } = self;
        if listing.is_none() && !self.selection.is_distinct {
            return Ok(Scramble { board: scrambler.board(), distance: None });
        }
        let mut allowance = Allowance::always_limited(solver, &scrambler.puzzle, &self.options);
        let distance =
            listing.as_ref().map(|listing| listing.choose(scrambler, |distance| left.get(&distance) != Some(&0)));
        loop {
            let board = match listing.as_ref().zip(distance) {
                Some((listing, distance)) => scrambler.draw_at(solver, listing, distance, &mut allowance)?,
                None => scrambler.board(),
            };
            if !self.selection.is_distinct || drawn.insert(xxh3_128(bytemuck::cast_slice(board.tiles()))) {
                distance.and_then(|distance| left.get_mut(&distance)).into_iter().for_each(|left| *left -= 1);
                return Ok(Scramble { board, distance });
            }
            allowance.charge(Default::default());
            allowance.check().map_err(ScrambleError::Stopped)?;
        }
    }
}

impl Iterator for Series {
    type Item = Result<Scramble, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.selection.count = self.selection.count.checked_sub(1)?;
        Some(self.draw().inspect_err(|_| self.selection.count = 0))
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut series = f.debug_struct("Series");
        series.field("scrambler", &self.scrambler).field("to_come", &self.selection).finish_non_exhaustive()
    }
}
