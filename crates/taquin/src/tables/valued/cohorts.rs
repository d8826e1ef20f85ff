//! Numbers the sets of cells that a pattern can cover, and within each the regions that the blank can be in.

use super::binomial;
use crate::puzzle::Size;

/// A cohort is a set of covered cells and, if the blank is followed, its region among the other cells.
pub(super) struct Cohorts {
    area: usize,
    pub sets: usize,
    pub count: usize,
    /// For each slot in reading order, what each cell adds to a set's rank.
    terms: Vec<u32>,
    /// The cohort of each set and blank cell. Empty if the blank is ignored.
    regions: Vec<u32>,
    /// The rank of each set, by its bits. Empty above 16 cells.
    ranks: Vec<u16>,
}

impl Cohorts {
    /// Whether the regions are few enough to list.
    pub fn can_follow_blank(size: Size, tiles: usize) -> bool {
        size.area() < 64 && binomial(size.area(), tiles).saturating_mul(size.area() as u64) <= 1 << 24
    }

    pub fn bytes(size: Size, tiles: usize, follows_blank: bool) -> usize {
        let sets = if follows_blank { binomial(size.area(), tiles) as usize } else { 0 };
        4 * size.area() * (tiles + sets)
    }

    pub fn new(size: Size, tiles: usize, follows_blank: bool) -> Cohorts {
        let (area, sets) = (size.area(), binomial(size.area(), tiles) as usize);
        let term = |index: usize| binomial(index % area, index / area + 1).min(u32::MAX.into()) as u32;
        let terms = (0..tiles * area).map(term).collect();
        let mut cohorts = Cohorts { area, sets, count: sets, terms, regions: Vec::new(), ranks: Vec::new() };
        // Ranks ascend as the sets' bits do.
        let next_set = |&set: &u64| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | ((set ^ carried) / 4) >> set.trailing_zeros())
        };
        let all_sets = || std::iter::successors(Some((1_u64 << tiles) - 1), next_set).take(sets).enumerate();
        if area <= 16 {
            cohorts.ranks = vec![0; 1 << area];
            all_sets().for_each(|(rank, set)| cohorts.ranks[set as usize] = rank as u16);
        }
        if follows_blank {
            (cohorts.count, cohorts.regions) = (0, vec![0; sets * area]);
            let left_edge = (0..size.height()).fold(0, |edge, row| edge | 1_u64 << (row * size.width()));
            for (rank, set) in all_sets() {
                let mut free = !set & ((1 << area) - 1);
                while free != 0 {
                    let region = flood(free, size.width(), left_edge);
                    let cells = cohorts.regions[rank * area..][..area].iter_mut().enumerate();
                    cells
                        .filter(|(cell, _)| region >> cell & 1 == 1)
                        .for_each(|(_, cohort)| *cohort = cohorts.count as u32);
                    cohorts.count += 1;
                    free &= !region;
                }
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
    pub fn of(&self, set: usize, blank: usize) -> usize {
        if self.regions.is_empty() { set } else { self.regions[set * self.area + blank] as usize }
    }
}

/// The free cells that are connected to the first.
fn flood(free: u64, width: usize, left_edge: u64) -> u64 {
    let mut region = free & free.wrapping_neg();
    loop {
        let sideways = (region << 1 & !left_edge) | (region & !left_edge) >> 1;
        let grown = (region | sideways | region << width | region >> width) & free;
        if grown == region {
            return region;
        }
        region = grown;
    }
}
