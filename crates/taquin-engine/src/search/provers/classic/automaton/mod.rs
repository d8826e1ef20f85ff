//! An automaton over the blank's walk that cuts duplicate paths (Taylor and Korf 1993).
//!
//! It forbids a walk only if a shorter one, or an equally long one that sorts earlier, has the same effect. So at any
//! depth it keeps the first optimal solution in the order U, L, R, D of the tiles' moves, and work units that were
//! searched with different automata still add up to a proof. It holds only for one blank and single moves at cost 1.
//!
//! The automaton for a search from the goal forbids the same walks read backwards, so it keeps the same solution.

mod build;

use std::sync::Arc;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use taquin_core::{Pages, StopReason};
use taquin_model::Direction;
use taquin_model::grid::{Grid, cells};

use super::End;
use super::node::SLIDES;
use crate::limits::Budget;
use crate::tables::{Keep, Recipe, Tables};

/// What a build takes for each walk that it looks at, as measured.
const SECONDS_PER_WALK: f64 = 40e-9;
const SCRATCH_BYTES_PER_WALK: f64 = 80.0;

/// A shallower automaton is built faster than a file is opened.
const MIN_STORED_DEPTH: usize = 10;

/// A state's row, the directions that it allows, and the blank's cell, packed as the kernel wants them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct State(u32);

const _: () = assert!(SLIDES == 1 << State::OPEN_SHIFT && State::ROW_SHIFT == State::OPEN_SHIFT + 4);

impl State {
    const OPEN_SHIFT: u32 = 8;
    const ROW_SHIFT: u32 = 12;
    const MAX_ROWS: usize = 1 << (32 - State::ROW_SHIFT);

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> State::ROW_SHIFT) as usize
    }

    /// A bit for each direction in which a tile may slide.
    #[inline(always)]
    pub fn open(self) -> usize {
        (self.0 >> State::OPEN_SHIFT & 15) as usize
    }

    /// The blank's cell times four. Adding a direction gives the number of a slide, below [`SLIDES`].
    #[inline(always)]
    pub fn first_slide(self) -> u32 {
        self.0 % SLIDES as u32
    }

    /// The same state with these directions closed.
    #[inline(always)]
    pub fn without(self, directions: u8) -> State {
        State(self.0 & !(u32::from(directions & 15) << State::OPEN_SHIFT))
    }
}

/// A row as it is stored: the next row for each direction, then the blank's cell. Row `c` starts a walk at cell `c`.
type StoredRow = [u32; 5];
const FORBIDDEN: u32 = u32::MAX;

/// The automaton that knows the duplicates of up to `depth` moves, for a search from one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct AutomatonRecipe {
    pub grid: Grid,
    pub depth: usize,
    pub end: End,
}

impl AutomatonRecipe {
    /// About how many walks building it looks at. A walk can go on in one way fewer than its cell has neighbours,
    /// and passes through cells with many neighbours more often.
    fn walks(&self) -> f64 {
        let neighbours = || cells(self.grid.open()).map(|cell| f64::from(self.grid.around(1 << cell).count_ones()));
        let branching = neighbours().map(|count| count * (count - 1.0)).sum::<f64>() / neighbours().sum::<f64>();
        self.grid.open_count() as f64 * 3.0 * (0.99 * branching).max(1.0).powi(self.depth as i32)
    }
}

impl Recipe for AutomatonRecipe {
    type Table = Arc<Automaton>;

    fn name(&self) -> String {
        let reading = if self.end == End::Goal { "reversed-" } else { "" };
        format!("automaton-{reading}{}-{}-v1", self.grid.name(), self.depth)
    }

    fn bytes(&self) -> u64 {
        self.walks() as u64 / 4
    }

    fn scratch_bytes(&self) -> u64 {
        (self.walks() * SCRATCH_BYTES_PER_WALK) as u64
    }

    fn build_time(&self) -> Duration {
        Duration::from_secs_f64(self.walks() * SECONDS_PER_WALK)
    }

    fn keep(&self) -> Keep {
        if self.depth < MIN_STORED_DEPTH || self.grid.has_walls() { Keep::InMemory } else { Keep::Stored }
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<Arc<Automaton>, StopReason> {
        let name = self.name();
        let fits =
            |len: usize| len.is_multiple_of(size_of::<StoredRow>()) && len / size_of::<StoredRow>() <= State::MAX_ROWS;
        let build = || {
            let _scratch = tables.memory().reserve(self.scratch_bytes() as usize)?;
            let rows = build::rows(self.grid, self.depth, self.end, budget)?;
            if rows.len() > State::MAX_ROWS {
                return Err(StopReason::Memory);
            }
            let mut pages = Pages::zeroed(size_of_val(&rows[..]))?;
            pages.view_mut().copy_from_slice(&rows);
            Ok(pages)
        };
        let parse = |pages: Pages| Automaton::checked(self.grid, pages.view());
        tables.shared(&name, self.bytes() as usize, budget, || {
            tables.load_or_build(&name, self.keep(), budget, fits, parse, build)
        })
    }
}

/// Every state that it gives has a row here, and opens only slides that stay on the grid.
pub(super) struct Automaton {
    pub grid: Grid,
    rows: Pages,
    starts: Vec<State>,
}

impl Automaton {
    /// Accepts rows only if they keep track of the blank, since the kernel indexes by what they say.
    fn checked(grid: Grid, stored: &[StoredRow]) -> Option<Automaton> {
        let state = |row: usize, blank: usize| {
            let stored = stored.get(row).filter(|stored| stored[4] as usize == blank)?;
            let open: u32 = (0..4).map(|direction| u32::from(stored[direction] != FORBIDDEN) << direction).sum();
            Some(State((row as u32) << State::ROW_SHIFT | open << State::OPEN_SHIFT | stored[4] << 2))
        };
        let sources: Vec<_> = (0..grid.area()).map(|blank| Direction::ALL.map(|way| grid.source(blank, way))).collect();
        let row = |stored: &StoredRow| {
            let mut row = [State::default(); 4];
            for direction in (0..4).filter(|&direction| stored[direction] != FORBIDDEN) {
                row[direction] = state(stored[direction] as usize, sources.get(stored[4] as usize)?[direction]?)?;
            }
            Some(row)
        };
        let starts = (0..grid.area()).map(|cell| state(cell, cell)).collect::<Option<_>>()?;
        let mut rows = Pages::zeroed(stored.len() * size_of::<[State; 4]>()).ok()?;
        for (packed, stored) in rows.view_mut().iter_mut().zip(stored) {
            *packed = row(stored)?;
        }
        Some(Automaton { grid, rows, starts })
    }

    pub fn start(&self, blank: usize) -> State {
        self.starts[blank]
    }

    pub fn rows(&self) -> &[[State; 4]] {
        self.rows.view()
    }
}

#[cfg(test)]
mod tests;
