//! Pattern databases that count every move: the fewest that bring a few of the goal's tiles home.
//!
//! Additive tables count only their own tiles' moves, and so miss most of the work where a goal names few tiles, or
//! where one move slides several. These cannot be added, so a search takes the highest.

use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Pages, StopReason};
use taquin_model::grid::Symmetry;
use taquin_model::{Direction, Metric};

use super::layout::{Layout, hash, sorted_image};
use super::{Keep, Recipe, Tables};
use crate::limits::{Budget, Event};

/// The most pieces, blanks included, that a table follows.
pub(crate) const MAX_PIECES: usize = 8;

/// An entry that the search did not reach. It is still a lower bound, since the search ends one short of it.
const FAR: u8 = u8::MAX;

/// Measured on 4x4 and 5x5 boards, for each placement. A slide of several tiles has twice as many neighbours.
const NANOSECONDS_PER_PLACEMENT: u64 = 30;

/// The budget is polled after about a hundredth of a second.
const PLACEMENTS_BETWEEN_POLLS: usize = 1 << 18;

/// The blanks, or a tile with all of its copies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    /// The cells that the goal names for them, ascending. Any other copies end on a `?`.
    pub homes: Vec<u16>,
    pub copies: usize,
}

/// A table has one entry for each list of its pieces' cells, read as the digits of a number. The first blank's is lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Subgoal {
    layout: Layout,
    metric: Metric,
    /// The blanks come first.
    groups: Vec<Group>,
    /// The goal's `?` cells, if some piece ends on one.
    unnamed: Vec<u16>,
    /// How the puzzle's cells map to those above. It does not change the table.
    symmetry: Symmetry,
}

impl Subgoal {
    /// The subgoal in whichever mirror image comes first, so that congruent ones share a table. Also gives the order in
    /// which that table lists the groups, of which the first must be the blanks.
    pub fn new(layout: &Layout, metric: Metric, groups: &[Group], unnamed: &[u16]) -> (Subgoal, Vec<usize>) {
        let unnamed = if groups.iter().any(|group| group.homes.len() < group.copies) { unnamed } else { &[] };
        let image = |symmetry: Symmetry| {
            let image = |group: &Group| Group { homes: sorted_image(&group.homes, symmetry), copies: group.copies };
            let mut listed: Vec<(Group, usize)> = groups.iter().map(image).zip(0..).collect();
            listed[1..].sort();
            let (groups, order) = listed.into_iter().unzip();
            let (layout, unnamed) = (layout.image(symmetry), sorted_image(unnamed, symmetry));
            (Subgoal { layout, metric, groups, unnamed, symmetry }, order)
        };
        let images = Symmetry::all(layout.size).map(image);
        let first =
            images.min_by(|(a, _), (b, _)| (&a.layout, &a.groups, &a.unnamed).cmp(&(&b.layout, &b.groups, &b.unnamed)));
        first.expect("the identity is one")
    }

    /// The most pieces that a table of at most this many entries can follow.
    pub fn capacity(layout: &Layout, entries: u64) -> usize {
        (entries.ilog(layout.count().max(2) as u64) as usize).min(MAX_PIECES)
    }

    fn pieces(&self) -> usize {
        self.groups.iter().map(|group| group.copies).sum()
    }

    /// What a step of one ordinal adds to the index, for each piece.
    fn strides(&self) -> Vec<usize> {
        (0..self.pieces()).map(|piece| self.layout.count().pow(piece as u32)).collect()
    }

    /// Sets each entry to 0 that meets the subgoal and has the first pieces on the ordinals in `taken`.
    fn mark_goals(&self, entries: &mut [u8], taken: &mut Vec<usize>) {
        let mut first = 0;
        for group in &self.groups {
            let placed = &taken[first..];
            if placed.len() < group.copies {
                let ordinal = |&cell: &u16| self.layout.ordinal(cell.into()).expect("homes are open");
                let mut cells: Vec<usize> =
                    group.homes.iter().map(ordinal).filter(|home| !placed.contains(home)).collect();
                if cells.len() < group.copies - placed.len() {
                    cells.extend(self.unnamed.iter().map(ordinal).filter(|cell| !taken.contains(cell)));
                }
                for cell in cells {
                    taken.push(cell);
                    self.mark_goals(entries, taken);
                    taken.pop();
                }
                return;
            }
            first += group.copies;
        }
        entries[taken.iter().rev().fold(0, |index, cell| index * self.layout.count() + cell)] = 0;
    }

    /// Breadth-first search with no queue: each layer is found by a scan, which also keeps the writes close together.
    fn fill(&self, entries: &mut [u8], name: &str, budget: &Budget) -> Result<(), StopReason> {
        entries.fill(FAR);
        self.mark_goals(entries, &mut Vec::new());
        let (neighbours, strides, count) = (self.layout.neighbours(), self.strides(), self.layout.count());
        let (blanks, slides_on) = (self.groups[0].copies, self.metric == Metric::Multi);
        // What moving a blank one ordinal up adds to the index through the piece that it displaces, on each cell.
        let (mut displaced, mut cells, mut run) = (vec![0; count], vec![0; strides.len()], 0..0);
        let mut done = 0;
        for distance in 0..FAR - 1 {
            let (mut from, before) = (0, done);
            while let Some(index) = memchr::memchr(distance, &entries[from..]).map(|offset| from + offset) {
                if !run.contains(&index) {
                    cells[blanks..].iter().for_each(|&cell| displaced[cell] = 0);
                    let mut digits = index as u32;
                    cells
                        .iter_mut()
                        .for_each(|cell| (*cell, digits) = ((digits % count as u32) as usize, digits / count as u32));
                    cells.iter().zip(&strides).skip(blanks).for_each(|(&cell, &stride)| displaced[cell] = stride);
                    run = index - cells[0]..index - cells[0] + count;
                }
                cells[0] = index - run.start;
                for (&blank, &stride) in cells[..blanks].iter().zip(&strides) {
                    for direction in Direction::ALL {
                        let (mut cell, mut moved) = (blank, index);
                        while let Some(next) = neighbours[cell][direction as usize].map(usize::from) {
                            if blanks > 1 && cells[..blanks].contains(&next) {
                                break;
                            }
                            let change = next.wrapping_sub(cell).wrapping_mul(stride.wrapping_sub(displaced[next]));
                            (cell, moved) = (next, moved.wrapping_add(change));
                            entries[moved] = entries[moved].min(distance + 1);
                            if !slides_on {
                                break;
                            }
                        }
                    }
                }
                (from, done) = (index + 1, done + 1);
                if done % PLACEMENTS_BETWEEN_POLLS == 0 {
                    budget.check()?;
                    budget.report(Event::Building { table: name, share: done as f64 / self.placements() as f64 });
                }
            }
            budget.check()?;
            if done == before {
                break;
            }
        }
        if done >= PLACEMENTS_BETWEEN_POLLS {
            budget.report(Event::Building { table: name, share: 1.0 });
        }
        Ok(())
    }

    fn placements(&self) -> u64 {
        (0..self.pieces()).map(|piece| (self.layout.count() - piece) as u64).product()
    }
}

impl Recipe for Subgoal {
    type Table = SubgoalTable;

    fn name(&self) -> String {
        let list = |copies: usize, cells: &[u16]| {
            [copies as u32, cells.len() as u32]
                .into_iter()
                .chain(cells.iter().map(|&cell| cell.into()))
                .collect::<Vec<u32>>()
        };
        let content =
            self.groups.iter().flat_map(|group| list(group.copies, &group.homes)).chain(list(0, &self.unnamed));
        format!("subgoal-{}-{}-{}-{:032x}-v1", self.layout.name(), self.metric, self.pieces(), hash(content))
    }

    fn bytes(&self) -> u64 {
        (self.layout.count() as u64).pow(self.pieces() as u32)
    }

    fn build_time(&self) -> Duration {
        let neighbours = if self.metric == Metric::Multi { 2 } else { self.groups[0].copies as u64 };
        Duration::from_nanos(NANOSECONDS_PER_PLACEMENT * neighbours * self.placements())
    }

    fn keep(&self) -> Keep {
        self.layout.keep(self.build_time())
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<SubgoalTable, StopReason> {
        let (name, len) = (self.name(), self.bytes() as usize);
        let entries = tables.pages(&name, len, self.keep(), budget, |entries| self.fill(entries, &name, budget))?;
        Ok(SubgoalTable { entries, ordinals: self.layout.ordinals(self.symmetry), count: self.layout.count() })
    }
}

pub(crate) struct SubgoalTable {
    entries: Arc<Pages>,
    /// The table's ordinal for each of the puzzle's cells, and the number of those.
    ordinals: Vec<u16>,
    count: usize,
}

impl SubgoalTable {
    /// The fewest moves from the pieces on these cells, listed group by group.
    #[inline]
    pub fn moves(&self, cells: impl DoubleEndedIterator<Item = u16>) -> u8 {
        self.entries
            [cells.rev().fold(0, |index, cell| index * self.count + usize::from(self.ordinals[usize::from(cell)]))]
    }
}
