//! Numbers the sets of cells that a pattern can cover, and within each the regions that the blanks can be in.
//! Cells here are ordinals, so walls take no room.

use taquin_model::grid::{CellSet, Grid, before, binomial, cells, subsets};

use crate::tables::layout::Layout;

/// The most bytes that the lists of regions may take.
const MAX_REGION_BYTES: u64 = 1 << 24;

/// The cells of the blanks that a table follows, in any order. A lone blank is given twice.
pub(crate) type Blanks = [usize; 2];

/// A cohort is a set of covered cells and, for each blank that is followed, its region among the other cells.
pub(super) struct Cohorts {
    area: usize,
    pub sets: usize,
    pub count: usize,
    /// For each slot in reading order, what each cell adds to a set's rank.
    terms: Vec<u32>,
    /// How many blanks are followed: 0, 1 or 2.
    pub followed: usize,
    /// Each set's first cohort, and for each set and cell the number of its region. Empty if no blank is followed.
    firsts: Vec<u32>,
    regions: Vec<u8>,
    /// The rank of each set, by its bits. Empty above 16 cells.
    ranks: Vec<u16>,
}

impl Cohorts {
    /// Whether the regions are few enough to list.
    pub fn can_follow(layout: &Layout, tiles: usize, blanks: usize) -> bool {
        let region_bytes = || binomial(layout.count(), tiles).saturating_mul(layout.count() as u64);
        blanks <= 2 && layout.size.area() <= Grid::MAX_CELLS && region_bytes() <= MAX_REGION_BYTES
    }

    pub fn bytes(area: usize, tiles: usize, followed: usize) -> usize {
        let sets = if followed > 0 { binomial(area, tiles) as usize } else { 0 };
        let ranks = if area <= 16 { 2 << area } else { 0 };
        4 * area * tiles + (4 + area) * sets + ranks
    }

    pub fn new(layout: &Layout, tiles: usize, followed: usize) -> Cohorts {
        let (area, sets) = (layout.count(), binomial(layout.count(), tiles) as usize);
        let term = |index: usize| binomial(index % area, index / area + 1).min(u32::MAX.into()) as u32;
        let terms = (0..tiles * area).map(term).collect();
        let mut cohorts =
            Cohorts { area, sets, count: sets, terms, followed, firsts: vec![], regions: vec![], ranks: vec![] };
        if area <= 16 {
            cohorts.ranks = vec![0; 1 << area];
            subsets((1 << area) - 1, tiles)
                .enumerate()
                .for_each(|(rank, set)| cohorts.ranks[set as usize] = rank as u16);
        }
        if followed > 0 {
            (cohorts.count, cohorts.regions) = (0, vec![0; sets * area]);
            let grid = layout.grid().expect("blanks are followed only on small boards");
            for (rank, set) in subsets(grid.open(), tiles).enumerate() {
                let mut count = 0;
                for region in grid.regions(set) {
                    cells(region)
                        .for_each(|cell| cohorts.regions[rank * area + before(grid.open(), cell)] = count as u8);
                    count += 1;
                }
                cohorts.firsts.push(cohorts.count as u32);
                cohorts.count += if followed == 1 { count } else { count * (count + 1) / 2 };
            }
        }
        cohorts
    }

    /// What a cell adds to the rank of a set in which `slot` cells come before it.
    #[inline]
    pub fn term(&self, slot: usize, cell: u16) -> usize {
        self.terms[slot * self.area + usize::from(cell)] as usize
    }

    /// The rank of a set on a board of up to 16 cells.
    #[inline]
    pub fn rank_of_bits(&self, set: usize) -> usize {
        self.ranks[set].into()
    }

    /// Writes the cells of a set in reading order.
    pub fn unrank(&self, mut rank: usize, cells: &mut [u16]) {
        for (slot, cell) in cells.iter_mut().enumerate().rev() {
            let terms = &self.terms[slot * self.area..][..self.area];
            *cell = (terms.partition_point(|&term| term as usize <= rank) - 1) as u16;
            rank -= self.term(slot, *cell);
        }
    }

    /// Cohorts ascend as their sets do.
    #[inline]
    pub fn of(&self, set: usize, blanks: Blanks) -> usize {
        let region = |blank: usize| usize::from(self.regions[set * self.area + blanks[blank]]);
        match self.followed {
            0 => set,
            1 => self.firsts[set] as usize + region(0),
            _ => {
                let (low, high) = (region(0).min(region(1)), region(0).max(region(1)));
                self.firsts[set] as usize + high * (high + 1) / 2 + low
            }
        }
    }
}

/// The first cell of the region that holds `cell`, on a board of fewer than 64 cells.
pub(super) fn region_start(layout: &Layout, covered: CellSet, cell: u16) -> u16 {
    let grid = layout.grid().expect("blanks are followed only on small boards");
    grid.region(1 << cell, !covered).trailing_zeros() as u16
}
