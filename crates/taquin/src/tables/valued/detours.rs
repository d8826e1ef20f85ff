//! Additive tables of what a pattern's tiles must pay beyond their Manhattan distance.
//!
//! Each step away from home is one more step back, so an entry is the least total weight of the steps away, and a byte
//! holds it. Larger values are cut to 255, which keeps the estimate admissible and consistent.

use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_128;

use super::cohorts::Cohorts;
use super::orders::Orders;
use super::{Recipe, binomial, multinomial, sweep};
use crate::puzzle::Size;
use crate::runtime::{Budget, Pages, StopReason};
use crate::tables::Tables;

pub(crate) const MOST_TILES: usize = 16;

/// A tile with all of its copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// In reading order.
    pub homes: Vec<u16>,
    pub weight: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(super) size: Size,
    pub(super) groups: Vec<Group>,
    /// The blank's home, if the table follows the blank.
    pub(super) blank: Option<u16>,
}

impl Pattern {
    /// `blank` is the home of the only blank. Tables for several blanks let tiles slide into any cell that they leave free.
    pub fn new(size: Size, groups: Vec<Group>, blank: Option<u16>) -> Pattern {
        let tiles = groups.iter().map(|group| group.homes.len()).sum();
        Pattern { size, groups, blank: blank.filter(|_| Cohorts::can_follow_blank(size, tiles)) }
    }

    /// The ways to place groups with this many copies on a board, if a table can index them.
    pub fn placements(size: Size, copies: impl Iterator<Item = usize> + Clone) -> Option<u64> {
        let tiles = Some(copies.clone().sum()).filter(|&tiles| tiles <= MOST_TILES)?;
        let orders = Some(multinomial(copies)).filter(|&orders| orders <= Orders::MOST)?;
        binomial(size.area(), tiles).checked_mul(orders).filter(|&placements| placements < 1 << 30)
    }

    pub(super) fn copies(&self) -> impl Iterator<Item = usize> + Clone {
        self.groups.iter().map(|group| group.homes.len())
    }

    pub(super) fn tiles(&self) -> usize {
        self.copies().sum()
    }
}

impl Recipe for Pattern {
    type Table = DetourTable;

    fn name(&self) -> String {
        let mut content = vec![self.blank.map_or(u32::MAX, u32::from)];
        for group in &self.groups {
            content.extend([group.weight.into(), group.homes.len() as u32]);
            content.extend(group.homes.iter().map(|&home| u32::from(home)));
        }
        let bytes: Vec<u8> = content.into_iter().flat_map(u32::to_le_bytes).collect();
        format!("detours-{}-{}-{:032x}-v1", self.size, self.tiles(), xxh3_128(&bytes))
    }

    fn bytes(&self) -> u64 {
        let placements = Pattern::placements(self.size, self.copies()).expect("patterns are made to fit");
        // The more of the board is covered, the more regions there are.
        let crowding = self.blank.map_or(0, |_| (400 * self.tiles() / self.size.area()).saturating_sub(30).min(200));
        placements * (100 + crowding as u64) / 100
    }

    fn build_time(&self) -> Duration {
        let sets = binomial(self.size.area(), self.tiles());
        Duration::from_nanos(20_000 + 12 * self.bytes() + 2_000 * sets)
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<DetourTable, StopReason> {
        let (size, tiles, follows_blank) = (self.size, self.tiles(), self.blank.is_some());
        let bytes = Cohorts::bytes(size, tiles, follows_blank);
        let name = format!("cohorts-{size}-{tiles}-{follows_blank}");
        let cohorts = tables.shared(&name, bytes, budget, || Ok(Cohorts::new(size, tiles, follows_blank)))?;
        let (orders, name) = (Orders::new(self.copies().collect()), self.name());
        let len = cohorts.count.checked_mul(orders.count).ok_or(StopReason::Memory)?;
        let build = |entries: &mut Pages| sweep::fill(self, &cohorts, &orders, entries, &name, budget);
        let entries = tables.pages(&name, len, self.keep(), budget, build)?;
        Ok(DetourTable { cohorts, orders, entries })
    }
}

pub(crate) struct DetourTable {
    cohorts: Arc<Cohorts>,
    orders: Orders,
    entries: Arc<Pages>,
}

impl DetourTable {
    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    /// The entry for the tiles on these cells: group by group, and copies in reading order.
    #[inline]
    pub fn index(&self, cells: &[u16], blank: usize) -> usize {
        index(&self.cohorts, &self.orders, cells, blank)
    }

    /// The same on a board of up to 16 cells, for cells that are the nibbles of `word` at these shifts.
    #[inline]
    pub fn index_of_nibbles(&self, word: u64, shifts: &[u8], blank: usize) -> usize {
        // Each nibble of `ahead` counts the tiles so far that come before its cell.
        let (mut set, mut order, mut ahead) = (0, 0, 0_u64);
        for (&shift, terms) in shifts.iter().zip(&self.orders.terms) {
            let cell = word >> shift & 15;
            set |= 1 << cell;
            order += usize::from(terms[(ahead >> (4 * cell) & 15) as usize]);
            ahead = ahead.wrapping_add(0x1111_1111_1111_1110 << (4 * cell));
        }
        self.cohorts.of(self.cohorts.rank_of_bits(set), blank) * self.orders.count + order
    }
}

#[inline]
pub(super) fn index(cohorts: &Cohorts, orders: &Orders, cells: &[u16], blank: usize) -> usize {
    let (mut set, mut order) = (0, 0);
    for (tile, (&cell, terms)) in cells.iter().zip(&orders.terms).enumerate() {
        let before = |others: &[u16]| others.iter().filter(|&&other| other < cell).count();
        let ahead = before(&cells[..tile]);
        set += cohorts.term(ahead + before(&cells[tile..]), cell);
        order += usize::from(terms[ahead]);
    }
    cohorts.of(set, blank) * orders.count + order
}
