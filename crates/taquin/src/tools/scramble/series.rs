//! Many scrambles at once: at chosen distances, perhaps with walls, and perhaps none twice.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use taquin_core::StopReason;
use taquin_engine::solver::{Options, Solver};
use taquin_model::Board;

use super::selection::Target;
use super::{Distances, ScrambleError, Scrambler, Selection};
use crate::tools::allowance::{Allowance, MemoryShare};
use crate::tools::steps::fingerprint;

/// What remembering a board takes: its hash in a table that may be less than half full.
const BYTES_PER_DRAWN_BOARD: usize = 40;

/// Layers of more boards take seconds to list. They are taken to hold enough for any request.
const MAX_COUNTED_BOARDS: u64 = 1 << 22;

/// After this many solved boards in a row, a puzzle is taken to have no others. At most about half are, if it has.
const MAX_SOLVED_DRAWS: usize = 64;

/// One board of a [`Series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// It can reach the goal.
    pub board: Board,
    /// The puzzle's goal, with this board's walls.
    pub goal: Board,
    /// The moves of its optimal solution, if distances were selected. Under a range with no upper end, a large board
    /// is only proved to be far enough.
    pub distance: Option<u64>,
}

/// The boards of a [`Selection`], made as they are asked for. It ends after an error.
///
/// A distance that is out of reach is left out with an [`Event::Warning`](crate::Event::Warning), along with the rest
/// of its range. That is an error only if no distance is left for a board that is owed.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{Distances, Scrambler, Selection};
/// use taquin::{Options, Solver};
///
/// let (puzzle, distances) = (Setup::new().solved("3x3".parse()?)?, "5,10..11".parse::<Distances>()?);
/// let pack = Scrambler::new(&puzzle, 7).series(&Solver::new(), Selection::pack(2, distances), &Options::new())?;
/// let found: Vec<u64> = pack.flatten().filter_map(|level| level.distance).collect();
/// assert_eq!(found, [5, 5, 10, 10, 11, 11]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Series {
    scrambler: Scrambler,
    solver: Solver,
    options: Options,
    /// Its distances are those that are still in reach, and in a pack still to come.
    selection: Selection,
    /// The boards still to come: in all, or in a pack at its first distance.
    owed: u64,
    has_dealt: bool,
    /// For distinct boards: the hashes of those that were given, and how many each listed distance has left.
    drawn: HashSet<u128>,
    left: BTreeMap<u64, u64>,
    memory: MemoryShare,
}

impl Scrambler {
    /// The next boards, as selected. The limits in the options hold for each, and are 10 seconds if there are none.
    ///
    /// At a distance, the draw is even where all such boards can be listed: up to 10 cells, or near the goal. Otherwise
    /// it is a random climb away from the goal.
    pub fn series(self, solver: &Solver, selection: Selection, options: &Options) -> Result<Series, ScrambleError> {
        if selection.distances.is_some() && self.puzzle.costs().is_some() {
            return Err(ScrambleError::HasCosts);
        }
        if selection.walls > 0 && selection.walls >= self.tile_count() {
            return Err(ScrambleError::TooManyWalls { walls: selection.walls, tiles: self.tile_count() });
        }
        let mut series = Series {
            scrambler: self,
            solver: solver.clone(),
            options: options.clone(),
            owed: selection.count,
            selection,
            has_dealt: false,
            drawn: HashSet::new(),
            left: BTreeMap::new(),
            memory: MemoryShare::new(solver, 1),
        };
        if series.owed > 0 {
            series.prepare()?;
        }
        Ok(series)
    }

    pub(super) fn draw(
        &mut self,
        solver: &Solver,
        target: Target,
        allowance: &mut Allowance,
    ) -> Result<Scramble, ScrambleError> {
        match target {
            Target::Exactly(distance) => self.exactly(solver, distance, allowance),
            Target::AtLeast(distance) => self.at_least(solver, distance, allowance),
            Target::Unsolved => self.unsolved(),
        }
    }

    fn unsolved(&mut self) -> Result<Scramble, ScrambleError> {
        for _ in 0..MAX_SOLVED_DRAWS {
            let board = self.board();
            if !self.puzzle.is_goal(&board) {
                return Ok(self.scramble(board, None));
            }
        }
        Err(ScrambleError::AlwaysSolved)
    }
}

impl Series {
    /// No more boards than this will come. A pack with no upper end may not know.
    pub fn most(&self) -> Option<u64> {
        match &self.selection.distances {
            Some(distances) if self.selection.is_pack => {
                let later = distances.choices().saturating_sub(1).saturating_mul(self.selection.count);
                (!distances.is_open()).then_some(later.saturating_add(self.owed))
            }
            _ => Some(self.owed),
        }
    }

    pub(super) fn into_scrambler(self) -> Scrambler {
        self.scrambler
    }

    fn allowance(&self) -> Allowance {
        Allowance::always_limited(&self.solver, &self.scrambler.puzzle, &self.options)
    }

    /// Refuses, before the first board, what can be seen to be impossible.
    fn prepare(&mut self) -> Result<(), ScrambleError> {
        let (allowance, count) = (self.allowance(), self.selection.count);
        // With walls, each layout has boards of its own.
        let available = match self.selection.distances.clone() {
            _ if self.selection.walls > 0 => u64::MAX,
            Some(distances) => self.list(distances, &allowance)?,
            None if self.selection.is_distinct => self.count_unsolved(&allowance)?,
            None => u64::MAX,
        };
        if self.selection.distances.as_ref().is_some_and(|all| !(1..=u32::MAX.into()).contains(&all.choices())) {
            return Err(ScrambleError::BadRange);
        }
        if self.selection.is_distinct && !self.selection.is_pack && available < count {
            return Err(ScrambleError::TooFew { wanted: count, available });
        }
        self.make_room()
    }

    /// Lists the boards, and drops the distances that have none. Returns a number that the boards do not exceed.
    fn list(&mut self, mut distances: Distances, allowance: &Allowance) -> Result<u64, ScrambleError> {
        let wanted = if self.selection.is_distinct { self.selection.count } else { 0 };
        // Once a layer has twice the boards that are wanted, the layers beyond it need no count.
        let counted = wanted.saturating_mul(2).min(MAX_COUNTED_BOARDS) as usize;
        let listing = self.scrambler.list(&self.solver, &distances, counted, allowance)?;
        if let Some(farthest) = listing.farthest {
            if self.selection.is_pack && !distances.is_open() && distances.last() > Some(farthest) {
                allowance
                    .warn(&format!("no board is more than {farthest} moves from this goal, so the pack ends there"));
            }
            // An open end that is not listed stays open, so that its boards are not sought at the very rim.
            let is_open_end = Distances::from(distances.rest_of_range(farthest)).is_open();
            if self.selection.is_pack || listing.is_whole || !is_open_end {
                distances.remove(farthest + 1..=u64::MAX);
            }
        }
        self.selection.distances = Some(distances);
        if self.selection.is_distinct {
            let namings = self.scrambler.namings();
            let counts = listing.layers.iter().map(|(&at, layer)| (at, namings.saturating_mul(layer.len() as u64)));
            self.left.extend(counts);
        }
        let listed = self.left.values().fold(0, |sum, &count| count.saturating_add(sum));
        Ok(if listing.is_whole { listed } else { self.scrambler.max_boards() })
    }

    /// How many boards can reach the goal and do not meet it, or at least as many as are wanted.
    fn count_unsolved(&mut self, allowance: &Allowance) -> Result<u64, ScrambleError> {
        let (puzzle, most) = (&self.scrambler.puzzle, self.scrambler.max_boards() - 1);
        if most < self.owed || self.owed == 1 || !(puzzle.has_walls() || puzzle.has_partial_goal()) {
            return Ok(most);
        }
        // Counting more boards than can be remembered would take long, and end in the same refusal.
        self.make_room()?;
        self.scrambler.count_boards(&self.solver, self.owed, allowance).map_err(ScrambleError::Stopped)
    }

    /// Reserves the memory to remember the distinct boards that are owed.
    fn make_room(&mut self) -> Result<(), ScrambleError> {
        let wanted = if self.selection.is_distinct { usize::try_from(self.owed).unwrap_or(usize::MAX) } else { 0 };
        let bytes = wanted.saturating_add(self.drawn.len()).saturating_mul(BYTES_PER_DRAWN_BOARD);
        self.memory.add(bytes.saturating_sub(self.memory.bytes())).map_err(ScrambleError::Stopped)
    }

    /// Whether some distance may still have a board.
    fn has_boards(&self) -> bool {
        let Some(distances) = &self.selection.distances else { return true };
        let used_up = self.left.iter().filter(|&(&distance, &left)| left == 0 && distances.contains(distance));
        distances.is_open() || distances.choices() > used_up.count() as u64
    }

    /// What the next board is to be, unless the series is over.
    fn next_target(&mut self) -> Option<Target> {
        let Some(distances) = &mut self.selection.distances else { return (self.owed > 0).then_some(Target::Unsolved) };
        if self.selection.is_pack && self.selection.count > 0 {
            if self.owed == 0 {
                distances.remove(0..=distances.first()?);
                self.owed = self.selection.count;
            }
            return distances.first().map(Target::Exactly);
        }
        if self.owed == 0 {
            return None;
        }
        let choices = distances.choices() as usize;
        if choices == 1 {
            return Some(distances.choice(0));
        }
        let has_boards = |target: &Target| !matches!(target, Target::Exactly(at) if self.left.get(at) == Some(&0));
        std::iter::repeat_with(|| distances.choice(self.scrambler.below(choices) as u64)).find(has_boards)
    }

    fn draw(&mut self, target: Target) -> Result<Scramble, ScrambleError> {
        let Selection { is_distinct, walls, .. } = self.selection;
        if target == Target::Unsolved && !is_distinct && walls == 0 {
            // This takes a microsecond, which an allowance would double.
            return self.scrambler.unsolved();
        }
        self.make_room()?;
        let mut allowance = self.allowance();
        loop {
            let scramble = match walls {
                0 => self.scrambler.draw(&self.solver, target, &mut allowance)?,
                _ => self.scrambler.draw_with_walls(&self.solver, walls, target, &mut allowance)?,
            };
            if !is_distinct || self.drawn.insert(fingerprint(scramble.board.contents())) {
                if let Some(left) = scramble.distance.and_then(|distance| self.left.get_mut(&distance)) {
                    *left -= 1;
                }
                return Ok(scramble);
            }
            allowance.charge(Default::default());
            allowance.check().map_err(ScrambleError::Stopped)?;
        }
    }

    /// Goes on without a distance that gave this error, and the rest of its range. Fails if that leaves no way on.
    fn give_up(&mut self, target: Target, error: ScrambleError) -> Result<(), ScrambleError> {
        let is_out_of_reach = match error {
            ScrambleError::NotFound { reason, .. } | ScrambleError::Stopped(reason) => reason != StopReason::Interrupt,
            _ => matches!(error, ScrambleError::NoLayout(_)),
        };
        let (Target::Exactly(distance) | Target::AtLeast(distance), true) = (target, is_out_of_reach) else {
            return Err(error);
        };
        let distances = self.selection.distances.as_mut().expect("a target with a distance comes from them");
        let dropped = distances.rest_of_range(distance);
        distances.remove(dropped.clone());
        let may_end = self.selection.is_pack && self.has_dealt;
        if !self.has_boards() && !may_end {
            return Err(error);
        }
        self.allowance().warn(&format!("{error}; distance {} is left out from here on", Distances::from(dropped)));
        if self.selection.is_pack {
            self.owed = self.selection.count;
        }
        Ok(())
    }

    /// The next board, unless the series is over.
    fn deal(&mut self) -> Result<Option<Scramble>, ScrambleError> {
        let Selection { count, is_pack, .. } = self.selection;
        if !is_pack && self.owed > 0 && !self.has_boards() {
            return Err(ScrambleError::TooFew { wanted: count, available: count - self.owed });
        }
        while let Some(target) = self.next_target() {
            if let Target::Exactly(distance) = target
                && self.left.get(&distance) == Some(&0)
            {
                let dealt = count - std::mem::take(&mut self.owed);
                self.allowance().warn(&format!("only {dealt} different boards are {distance} moves from this goal"));
                continue;
            }
            match self.draw(target) {
                Ok(scramble) => {
                    self.owed -= 1;
                    self.has_dealt = true;
                    return Ok(Some(scramble));
                }
                Err(error) => self.give_up(target, error)?,
            }
        }
        Ok(None)
    }
}

impl Iterator for Series {
    type Item = Result<Scramble, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        let dealt = self.deal();
        if dealt.is_err() {
            self.selection = Selection::new(0);
            self.owed = 0;
        }
        dealt.transpose()
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut series = f.debug_struct("Series");
        series.field("scrambler", &self.scrambler).field("selection", &self.selection).finish_non_exhaustive()
    }
}
