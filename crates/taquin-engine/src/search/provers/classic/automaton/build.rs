//! Finds the duplicate walks, and the smallest automaton that forbids them.

use hashbrown::{HashMap, HashSet};
use taquin_core::StopReason;
use taquin_model::Direction;
use taquin_model::grid::{Grid, cells};

use super::super::End;
use super::{FORBIDDEN, StoredRow};
use crate::limits::Budget;
use crate::tables::zero_aware::MAX_CELLS;

/// What a walk has done to a board: for each open cell, the number of the cell that its tile came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Effect([u64; 4]);

impl Effect {
    const BITS: usize = 6;
    const PER_WORD: usize = 10;

    fn none() -> Effect {
        const { assert!(MAX_CELLS <= 4 * Effect::PER_WORD && MAX_CELLS <= 1 << Effect::BITS) };
        (0..MAX_CELLS).fold(Effect([0; 4]), |effect, cell| effect.toggled(cell, cell as u64))
    }

    fn at(self, cell: usize) -> u64 {
        self.0[cell / Effect::PER_WORD] >> (cell % Effect::PER_WORD * Effect::BITS) & ((1 << Effect::BITS) - 1)
    }

    fn toggled(mut self, cell: usize, bits: u64) -> Effect {
        self.0[cell / Effect::PER_WORD] ^= bits << (cell % Effect::PER_WORD * Effect::BITS);
        self
    }

    fn swapped(self, one: usize, other: usize) -> Effect {
        let difference = self.at(one) ^ self.at(other);
        self.toggled(one, difference).toggled(other, difference)
    }
}

/// The rows of the automaton that knows the duplicates of up to `depth` moves.
pub(super) fn rows(grid: Grid, depth: usize, end: End, budget: &Budget) -> Result<Vec<StoredRow>, StopReason> {
    minimise(grid, &relevant_walks(grid, all_walks(grid, depth, end, budget)?), budget)
}

/// A walk that no forbidden walk is part of.
#[derive(Clone, Copy)]
struct Walk {
    longer: [u32; 4],
    /// The same walk without its first move. Empty walks have none.
    suffix: u32,
    blank: u8,
    /// Whether a forbidden walk begins with this one. If not, the automaton may as well forget the first move.
    relevant: bool,
}

/// The walks of the last two lengths from one cell, each with its place among all walks.
#[derive(Default)]
struct Levels {
    last: Vec<(u32, Effect)>,
    before: Vec<(u32, Effect)>,
}

/// Breadth-first search from every cell at once, in sorting order, so that the first walk to an effect is kept.
///
/// From the goal, walks sort as they would when read backwards. Two walks with one effect then differ in their last
/// move, since the walk to the board before it is unique, so it is enough to try the last moves in order.
fn all_walks(grid: Grid, depth: usize, end: End, budget: &Budget) -> Result<Vec<Walk>, StopReason> {
    let sources: Vec<_> = (0..grid.area()).map(|blank| Direction::ALL.map(|way| grid.source(blank, way))).collect();
    let walk = |blank: usize, suffix: u32| Walk { longer: [FORBIDDEN; 4], suffix, blank: blank as u8, relevant: false };
    let mut walks: Vec<Walk> = (0..grid.area()).map(|cell| walk(cell, FORBIDDEN)).collect();
    let start = |cell: usize| Levels { last: vec![(cell as u32, Effect::none())], before: Vec::new() };
    let (mut starts, mut seen): (Vec<Levels>, _) = (cells(grid.open()).map(start).collect(), HashSet::new());
    for _ in 0..depth {
        for Levels { last, before } in &mut starts {
            budget.check()?;
            // A move changes the distance by one, so it can only lead back to the level before or to the new one.
            seen.clear();
            seen.extend(before.drain(..).map(|(_, effect)| effect));
            std::mem::swap(last, before);
            for turn in 0..4 * before.len() {
                let ((at, effect), direction) = match end {
                    End::Start => (before[turn / 4], turn % 4),
                    End::Goal => (before[turn % before.len()], Direction::ALL[turn / before.len()].opposite() as usize),
                };
                let Walk { blank, suffix: shorter, .. } = walks[at as usize];
                let Some(source) = sources[usize::from(blank)][direction] else { continue };
                let suffix = walks.get(shorter as usize).map_or(source as u32, |shorter| shorter.longer[direction]);
                if suffix == FORBIDDEN {
                    continue;
                }
                let effect = effect.swapped(grid.number(source), grid.number(blank.into()));
                if seen.insert(effect) {
                    walks[at as usize].longer[direction] = walks.len() as u32;
                    last.push((walks.len() as u32, effect));
                    walks.push(walk(source, suffix));
                } else {
                    walks[at as usize].relevant = true;
                }
            }
        }
    }
    Ok(walks)
}

/// The automaton whose states are the beginnings of forbidden walks.
fn relevant_walks(grid: Grid, mut walks: Vec<Walk>) -> Vec<StoredRow> {
    for at in (0..walks.len()).rev() {
        let leads_on = walks[at].longer.iter().any(|&next| walks.get(next as usize).is_some_and(|next| next.relevant));
        walks[at].relevant |= leads_on || at < grid.area();
    }
    let (mut row_of, mut rows) = (Vec::with_capacity(walks.len()), 0);
    for walk in &walks {
        row_of.push(if walk.relevant { rows } else { row_of[walk.suffix as usize] });
        rows += u32::from(walk.relevant);
    }
    let row = |walk: &Walk| {
        let [up, left, right, down] = walk.longer.map(|next| row_of.get(next as usize).copied().unwrap_or(FORBIDDEN));
        [up, left, right, down, walk.blank.into()]
    };
    walks.iter().filter(|walk| walk.relevant).map(row).collect()
}

/// Moore's minimisation. Classes are numbered as they first appear, so the starting rows keep their numbers.
fn minimise(grid: Grid, rows: &[StoredRow], budget: &Budget) -> Result<Vec<StoredRow>, StopReason> {
    let mut classes: Vec<u32> = rows.iter().map(|row| row[4]).collect();
    let mut count = grid.area();
    loop {
        budget.check()?;
        let (mut numbers, mut merged) = (HashMap::with_capacity(count), Vec::new());
        let refine = |row: &StoredRow| {
            let class = |direction: usize| classes.get(row[direction] as usize).copied().unwrap_or(FORBIDDEN);
            let signature = [class(0), class(1), class(2), class(3), row[4]];
            *numbers.entry(signature).or_insert_with(|| {
                merged.push(signature);
                merged.len() as u32 - 1
            })
        };
        let refined: Vec<u32> = rows.iter().map(refine).collect();
        if refined == classes {
            return Ok(merged);
        }
        (classes, count) = (refined, merged.len());
    }
}
