//! Builds a table of detours by sweeping over it until nothing changes.
//!
//! A slide joins two cohorts, and relaxes all of their orders at once: a run of bytes that the compiler handles with
//! vector instructions. A sweep up the ranks follows any number of slides one way, and a sweep down any number the
//! other way, so a few sweeps do what Dijkstra's algorithm would, with no queue and no scattered writes.

use hashbrown::HashMap;
use taquin_core::StopReason;
use taquin_model::Direction;

use super::cohorts::Cohorts;
use super::orders::{Order, Orders, shift};
use super::{MAX_TILES, Pattern};
use crate::limits::{Budget, Event};

/// With repeated tiles there are many lists of tolls, so they are forgotten when they take this many bytes.
const MAX_TOLL_BYTES: usize = 4 << 20;

/// The budget is polled after about this many entries, or a hundredth of a second. A set costs as much as 200 entries.
const ENTRIES_BETWEEN_POLLS: usize = 1 << 20;
const ENTRIES_PER_SET: usize = 200;

/// For progress reports: each sweep takes about this share of the time of the one before.
const SWEEP_SHRINKAGE: f64 = 0.8;

/// The directions of an even sweep and of an odd one, on each axis.
const DIRECTIONS: [[Direction; 2]; 2] = [[Direction::Up, Direction::Left], [Direction::Down, Direction::Right]];

/// All that decides, for each order, whether a slide leads away from home.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Crossing {
    slot: u8,
    axis: u8,
    /// The row or column that the tile leaves, and the one that it enters.
    from: u8,
    to: u8,
    /// The slots whose tiles are already on the far side of the boundary, if tiles repeat.
    beyond: u16,
}

struct Sweeper<'a> {
    pattern: &'a Pattern,
    cohorts: &'a Cohorts,
    orders: &'a Orders,
    /// Each ordinal's row and column, and its neighbours.
    coordinates: Vec<[u8; 2]>,
    neighbours: Vec<[Option<u16>; 4]>,
    listed: Vec<Order>,
    /// For each pair of slots, the rank of each order after a tile has gone from one to the other. Filled on demand.
    shifts: Vec<Vec<u16>>,
    tolls: HashMap<Crossing, Vec<u8>>,
    /// The last sweep in which each cohort changed, modulo 256. An old one that looks new costs only time.
    changed_in: Vec<u8>,
    /// The current set's free cells, and the cohorts that the current slide joins.
    free: Vec<usize>,
    pairs: Vec<[usize; 2]>,
    gathered: Vec<u8>,
}

/// About what a build takes beside the table: a byte for each cohort, and lists as long as the orders.
pub(super) fn scratch_bytes(cohorts: usize, orders: usize, tiles: usize) -> usize {
    let tolls = (orders * tiles * tiles * tiles).min(MAX_TOLL_BYTES);
    cohorts + orders * (size_of::<Order>() + size_of::<u16>() * tiles * tiles) + tolls
}

/// The entries of the pattern's goal: one for each choice of regions for the blanks that have no home.
fn goals(pattern: &Pattern, cohorts: &Cohorts, orders: &Orders) -> Vec<usize> {
    let ordinal = |&cell: &u16| pattern.layout.ordinal(cell.into()).expect("homes are open");
    let homes: Vec<u16> =
        pattern.groups.iter().flat_map(|group| &group.homes).map(|home| ordinal(home) as u16).collect();
    let ends = |blank: usize| match pattern.blanks.get(blank) {
        Some(home) => vec![ordinal(home)],
        None if blank >= pattern.followed => vec![0],
        None => (0..pattern.layout.count()).filter(|&cell| !homes.contains(&(cell as u16))).collect(),
    };
    let pairs = ends(0).into_iter().flat_map(|first| ends(1).into_iter().map(move |second| [first, second]));
    pairs.map(|blanks| super::index(cohorts, orders, &homes, blanks)).collect()
}

pub(super) fn fill(
    pattern: &Pattern,
    cohorts: &Cohorts,
    orders: &Orders,
    entries: &mut [u8],
    name: &str,
    budget: &Budget,
) -> Result<(), StopReason> {
    let (layout, tiles) = (&pattern.layout, pattern.tiles());
    let coordinates =
        layout.cells().map(|cell| layout.size.cell(cell)).map(|cell| [cell.row() as u8, cell.column() as u8]);
    let mut sweeper = Sweeper {
        pattern,
        cohorts,
        orders,
        coordinates: coordinates.collect(),
        neighbours: layout.neighbours(),
        listed: orders.list(),
        shifts: vec![Vec::new(); tiles * tiles],
        tolls: HashMap::new(),
        changed_in: vec![u8::MAX / 2; cohorts.count],
        free: Vec::new(),
        pairs: Vec::new(),
        gathered: vec![0; orders.count],
    };
    entries.fill(u8::MAX);
    for goal in goals(pattern, cohorts, orders) {
        (entries[goal], sweeper.changed_in[goal / orders.count]) = (0, 0);
    }
    let sets_between_polls = ENTRIES_BETWEEN_POLLS / (orders.count + ENTRIES_PER_SET);
    for sweep in 0.. {
        let mut changed = sweep == 0;
        for done in 0..cohorts.sets {
            if done % sets_between_polls == sets_between_polls - 1 {
                budget.check()?;
                // Nobody knows the number of sweeps, but each is shorter than the last.
                let share = 1.0 - SWEEP_SHRINKAGE.powf(f64::from(sweep) + done as f64 / cohorts.sets as f64);
                budget.report(Event::Building { table: name, share });
            }
            let set = if sweep % 2 == 0 { done } else { cohorts.sets - 1 - done };
            changed |= sweeper.relax_set(entries, set, sweep as u8);
        }
        if !changed {
            break;
        }
    }
    if cohorts.sets >= sets_between_polls {
        budget.report(Event::Building { table: name, share: 1.0 });
    }
    Ok(())
}

impl Sweeper<'_> {
    /// Tries each slide that leads to a set that this sweep has passed. Returns whether an entry fell.
    fn relax_set(&mut self, entries: &mut [u8], set: usize, sweep: u8) -> bool {
        // 1. Find the set's cells.
        let tiles = self.orders.terms.len();
        let mut cells = [0; MAX_TILES];
        self.cohorts.unrank(set, &mut cells[..tiles]);
        let mut places = [[0; 2]; MAX_TILES];
        places.iter_mut().zip(&cells[..tiles]).for_each(|(place, &cell)| *place = self.coordinates[usize::from(cell)]);
        if self.cohorts.followed == 2 {
            let covered: u64 = cells[..tiles].iter().map(|cell| 1 << cell).sum();
            self.free.clear();
            self.free.extend((0..self.coordinates.len()).filter(|cell| covered >> cell & 1 == 0));
        }
        let mut changed = false;
        for (slot, axis) in (0..tiles).flat_map(|slot| [(slot, 0), (slot, 1)]) {
            // 2. Slide one tile, whichever it is in each order, and rank the set that this leads to.
            let (cell, direction) = (usize::from(cells[slot]), DIRECTIONS[usize::from(sweep % 2)][axis]);
            let Some(target) = self.neighbours[cell][direction as usize].map(usize::from) else { continue };
            let (from, to) = (places[slot][axis], self.coordinates[target][axis]);
            let Err(before) = cells[..tiles].binary_search(&(target as u16)) else { continue };
            let new_slot = before - usize::from(target > cell);
            let mut moved = cells;
            moved[slot] = target as u16;
            shift(&mut moved, slot, new_slot);
            let next_set = (0..tiles).map(|slot| self.cohorts.term(slot, moved[slot])).sum();
            // 3. List the pairs of cohorts that the slide joins, if the far one has changed lately. A second blank may
            // be on any other free cell, but many of those join the same two.
            let mut pairs = std::mem::take(&mut self.pairs);
            let others = if self.cohorts.followed == 2 { &self.free[..] } else { &[cell] };
            for &other in others.iter().filter(|&&other| other != target) {
                let pair = [self.cohorts.of(set, [target, other]), self.cohorts.of(next_set, [cell, other])];
                if sweep.wrapping_sub(self.changed_in[pair[1]]) <= 1 && pairs.iter().all(|old| *old != pair) {
                    pairs.push(pair);
                }
            }
            // 4. Lower each order of the near cohort to its toll plus the far entry.
            let is_beyond =
                |&other: &usize| if to > from { places[other][axis] >= to } else { places[other][axis] <= to };
            let repeats = self.pattern.groups.len() < tiles;
            let beyond = if repeats { (0..tiles).filter(is_beyond).map(|other| 1 << other).sum() } else { 0 };
            let crossing = Crossing { slot: slot as u8, axis: axis as u8, from, to, beyond };
            for [cohort, next] in pairs.drain(..) {
                if self.relax(entries, cohort, next, crossing, new_slot) {
                    (self.changed_in[cohort], changed) = (sweep, true);
                }
            }
            self.pairs = pairs;
        }
        changed
    }

    fn relax(&mut self, entries: &mut [u8], cohort: usize, next: usize, crossing: Crossing, new_slot: usize) -> bool {
        let (count, slot) = (self.orders.count, usize::from(crossing.slot));
        let runs = [cohort * count..(cohort + 1) * count, next * count..(next + 1) * count];
        let [here, there] = entries.get_disjoint_mut(runs).expect("a slide changes the cohort");
        let mut there = &*there;
        if slot != new_slot {
            let ranks = &mut self.shifts[slot * self.orders.terms.len() + new_slot];
            if ranks.is_empty() {
                ranks.extend(self.listed.iter().map(|&(mut order)| {
                    shift(&mut order, slot, new_slot);
                    self.orders.rank(&order) as u16
                }));
            }
            gather(&mut self.gathered, there, ranks);
            there = &self.gathered;
        }
        if self.tolls.len() * count > MAX_TOLL_BYTES {
            self.tolls.clear();
        }
        let tolls = self.tolls.entry(crossing).or_insert_with(|| tolls(self.pattern, &self.listed, crossing));
        let mut fell = 0;
        for ((entry, &onward), &toll) in here.iter_mut().zip(there).zip(&*tolls) {
            let least = onward.saturating_add(toll).min(*entry);
            fell |= least ^ std::mem::replace(entry, least);
        }
        fell != 0
    }
}

/// Eight at a time, so that they share one store.
fn gather(gathered: &mut [u8], entries: &[u8], ranks: &[u16]) {
    let whole = ranks.len() / 8 * 8;
    for start in (0..whole).step_by(8) {
        let (ranks, mut eight) = (&ranks[start..start + 8], 0);
        for at in 0..8 {
            eight |= u64::from(entries[usize::from(ranks[at])]) << (8 * at);
        }
        gathered[start..start + 8].copy_from_slice(&eight.to_le_bytes());
    }
    (whole..ranks.len()).for_each(|at| gathered[at] = entries[usize::from(ranks[at])]);
}

/// For each order, the sliding tile's weight if the far side already has as many of its copies as the goal has there.
fn tolls(pattern: &Pattern, orders: &[Order], crossing: Crossing) -> Vec<u8> {
    let Crossing { slot, axis, from, to, beyond } = crossing;
    let is_beyond = |&&home: &&u16| {
        let home = pattern.layout.size.cell(home.into());
        let place = if axis == 0 { home.row() } else { home.column() } as u8;
        if to > from { place >= to } else { place <= to }
    };
    let wanted: Vec<usize> = pattern.groups.iter().map(|group| group.homes.iter().filter(is_beyond).count()).collect();
    let others: Vec<usize> = (0..MAX_TILES).filter(|other| beyond >> other & 1 == 1).collect();
    let toll = |order: &Order| {
        let group = order[usize::from(slot)];
        let present = others.iter().filter(|&&other| order[other] == group).count();
        if present >= wanted[usize::from(group)] { pattern.groups[usize::from(group)].weight } else { 0 }
    };
    orders.iter().map(toll).collect()
}
