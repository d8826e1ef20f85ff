//! Additive tables of what a pattern's tiles must pay beyond their Manhattan distance.
//!
//! Each step away from home is one more step back, so an entry is the least total weight of the steps away, and a byte
//! holds it. Larger values are cut to 255, which keeps the estimate admissible and consistent.

mod cohorts;
mod orders;
mod sweep;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use cohorts::Blanks;
use cohorts::{Cohorts, region_start};
use orders::Orders;
use taquin_core::{Pages, StopReason};
use taquin_model::grid::{Symmetry, binomial, multinomial};

use super::layout::{Layout, hash};
use super::{Keep, Recipe};
use crate::limits::Budget;
use crate::tables::Tables;

pub(crate) const MAX_TILES: usize = 16;

/// Keeps every index within 32 bits, regions included.
const MAX_PLACEMENTS: u64 = 1 << 30;

/// Measured, in nanoseconds, by the number of blanks followed: the time for each entry, and for each set of cells.
const BUILD_TIMES: [(u64, u64); 3] = [(14, 3_000), (14, 7_000), (22, 14_000)];
const SETUP_NANOSECONDS: u64 = 20_000;

/// How much the regions of a crowded board enlarge a table, by the number of blanks followed. Fitted to 4x4 and 5x5.
const REGION_GROWTH: [f64; 3] = [0.0, 1.0, 2.6];

/// A tile with all of its copies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    /// In reading order.
    pub homes: Vec<u16>,
    pub weight: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    layout: Layout,
    groups: Vec<Group>,
    /// How many blanks the table follows, and the homes of those that have one. The others may end anywhere.
    followed: usize,
    blanks: Vec<u16>,
    /// How the puzzle's cells map to those above. It does not change the table.
    symmetry: Symmetry,
}

impl Pattern {
    /// The pattern in whichever mirror image comes first, so that congruent patterns share a table. Also gives the
    /// order in which that table lists the groups.
    ///
    /// A table that cannot follow the blanks lets its tiles slide into any cell that they leave free.
    pub fn new(layout: &Layout, groups: &[Group], blank_count: usize, blanks: &[u16]) -> (Pattern, Vec<usize>) {
        let tiles = groups.iter().map(|group| group.homes.len()).sum();
        let (followed, blanks) =
            if Cohorts::can_follow(layout, tiles, blank_count) { (blank_count, blanks) } else { (0, &[][..]) };
        let image = |symmetry: Symmetry| {
            let layout = layout.image(symmetry);
            let map = |cells: &[u16]| cells.iter().map(|&cell| symmetry.map(cell.into()) as u16).collect::<Vec<u16>>();
            let mut listed: Vec<usize> = (0..groups.len()).collect();
            listed.sort_by_key(|&group| symmetry.map(groups[group].homes[0].into()));
            let image = |&group: &usize| Group { homes: map(&groups[group].homes), weight: groups[group].weight };
            let groups: Vec<Group> = listed.iter().map(image).collect();
            let covered = || groups.iter().flat_map(|group| &group.homes).map(|cell| 1 << cell).sum();
            let mut blanks: Vec<u16> =
                map(blanks).into_iter().map(|blank| region_start(&layout, covered(), blank)).collect();
            blanks.sort_unstable();
            (Pattern { layout, groups, followed, blanks, symmetry }, listed)
        };
        // A mirror would change the reading order of copies.
        let images = Symmetry::all(layout.size).take(if groups.len() < tiles { 1 } else { 8 }).map(image);
        images
            .min_by(|(a, _), (b, _)| (&a.layout, &a.groups, &a.blanks).cmp(&(&b.layout, &b.groups, &b.blanks)))
            .expect("the identity is one")
    }

    /// The ways to place groups with this many copies on a board, if a table can index them.
    pub fn placements(layout: &Layout, copies: impl Iterator<Item = usize> + Clone) -> Option<u64> {
        let tiles = Some(copies.clone().sum()).filter(|&tiles| tiles <= MAX_TILES)?;
        let orders = Some(multinomial(copies)).filter(|&orders| orders <= Orders::MAX)?;
        binomial(layout.count(), tiles).checked_mul(orders).filter(|&placements| placements < MAX_PLACEMENTS)
    }

    fn copies(&self) -> impl Iterator<Item = usize> + Clone {
        self.groups.iter().map(|group| group.homes.len())
    }

    fn tiles(&self) -> usize {
        self.copies().sum()
    }
}

impl Recipe for Pattern {
    type Table = DetourTable;

    fn name(&self) -> String {
        // The blanks have no weight, so that field counts those that have no home.
        let blanks = Group { homes: self.blanks.clone(), weight: (self.followed - self.blanks.len()) as u8 };
        let mut content = Vec::new();
        for group in [&blanks].into_iter().chain(&self.groups) {
            content.extend([group.weight.into(), group.homes.len() as u32]);
            content.extend(group.homes.iter().map(|&home| u32::from(home)));
        }
        format!("detours-{}-{}-{:032x}-v1", self.layout.name(), self.tiles(), hash(content))
    }

    fn bytes(&self) -> u64 {
        let placements = Pattern::placements(&self.layout, self.copies()).expect("patterns are made to fit");
        // Tiles begin to cut the board into regions when they cover a tenth of it. Walls count as tiles.
        let covered = (self.tiles() + self.layout.walls.len()) as f64 / self.layout.size.area() as f64;
        let crowding = (4.0 * covered - 0.4).clamp(0.0, 2.0);
        (placements as f64 * (1.0 + crowding * REGION_GROWTH[self.followed])) as u64
    }

    fn scratch_bytes(&self) -> u64 {
        let orders = multinomial(self.copies());
        sweep::scratch_bytes((self.bytes() / orders) as usize, orders as usize, self.tiles()) as u64
    }

    fn build_time(&self) -> Duration {
        let (sets, (each_entry, each_set)) = (binomial(self.layout.count(), self.tiles()), BUILD_TIMES[self.followed]);
        Duration::from_nanos(SETUP_NANOSECONDS + each_entry * self.bytes() + each_set * sets)
    }

    fn keep(&self) -> Keep {
        self.layout.keep(self.build_time())
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<DetourTable, StopReason> {
        let (layout, tiles, followed) = (&self.layout, self.tiles(), self.followed);
        let bytes = Cohorts::bytes(layout.count(), tiles, followed);
        let name = format!("cohorts-{}-{tiles}-{followed}", layout.name());
        let cohorts = tables.shared(&name, bytes, budget, || Ok(Cohorts::new(layout, tiles, followed)))?;
        let (orders, name) = (Orders::new(self.copies().collect()), self.name());
        let len = cohorts.count.checked_mul(orders.count).ok_or(StopReason::Memory)?;
        let build = |entries: &mut Pages| {
            let _scratch = tables.memory().reserve(sweep::scratch_bytes(cohorts.count, orders.count, tiles))?;
            sweep::fill(self, &cohorts, &orders, entries, &name, budget)
        };
        let entries = tables.pages(&name, len, self.keep(), budget, build)?;
        let mut images = layout.ordinals(self.symmetry);
        images.resize(images.len().max(16), 0);
        Ok(DetourTable { cohorts, orders, entries, images })
    }
}

pub(crate) struct DetourTable {
    cohorts: Arc<Cohorts>,
    orders: Orders,
    entries: Arc<Pages>,
    /// The table's ordinal for each of the puzzle's. There are at least 16.
    images: Vec<u16>,
}

impl DetourTable {
    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    /// The entry for the tiles on these cells: group by group, and copies in reading order. It overwrites them.
    #[inline]
    pub fn index(&self, cells: &mut [u16], blanks: Blanks) -> usize {
        cells.iter_mut().for_each(|cell| *cell = self.images[usize::from(*cell)]);
        index(&self.cohorts, &self.orders, cells, [self.images[blanks[0]].into(), self.images[blanks[1]].into()])
    }

    /// The same on a board of up to 16 cells, for cells that are the nibbles of `word` at these shifts.
    #[inline(always)]
    pub fn index_of_nibbles(&self, word: u64, shifts: &[u8], blanks: Blanks) -> usize {
        let images = &self.images[..16];
        // Each nibble of `ahead` counts the tiles so far that come before its cell.
        let (mut set, mut order, mut ahead) = (0, 0, 0_u64);
        for (&shift, terms) in shifts.iter().zip(&self.orders.terms) {
            let cell = images[(word >> shift & 15) as usize];
            set |= 1 << cell;
            order += usize::from(terms[(ahead >> (4 * cell) & 15) as usize]);
            ahead = ahead.wrapping_add(0x1111_1111_1111_1110 << (4 * cell));
        }
        self.cohorts.of(self.cohorts.rank_of_bits(set), [images[blanks[0]].into(), images[blanks[1]].into()])
            * self.orders.count
            + order
    }
}

#[inline]
fn index(cohorts: &Cohorts, orders: &Orders, cells: &[u16], blanks: Blanks) -> usize {
    let (mut set, mut order) = (0, 0);
    for (tile, (&cell, terms)) in cells.iter().zip(&orders.terms).enumerate() {
        let before = |others: &[u16]| others.iter().filter(|&&other| other < cell).count();
        let ahead = before(&cells[..tile]);
        set += cohorts.term(ahead + before(&cells[tile..]), cell);
        order += usize::from(terms[ahead]);
    }
    cohorts.of(set, blanks) * orders.count + order
}
