//! The slides between the cohorts of an index, which the builds of all its tables share.

use taquin_core::StopReason;

use super::index::Index;
use super::orders::MAX_TILES;
use crate::limits::Budget;

/// A slide to a cohort of the other parity.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub neighbour: u32,
    /// The tile's place in reading order, here and at the neighbour.
    pub places: (u8, u8),
}

/// The edges of the cohorts of one parity.
#[derive(Default)]
pub(super) struct Edges {
    list: Vec<Edge>,
    ends: Vec<u32>,
}

impl Edges {
    pub fn members(&self) -> usize {
        self.ends.len()
    }

    pub fn of(&self, member: usize) -> &[Edge] {
        let start = member.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.list[start as usize..self.ends[member] as usize]
    }
}

/// A slide changes the colour of one occupied cell, so the cohorts fall into two sides with no edge inside either.
pub(super) struct Graph {
    /// For each cohort: its side, and its number there.
    pub members: Vec<(bool, u32)>,
    pub sides: [Edges; 2],
    /// The index's reorders with all orders of one pair of places side by side, padded to whole words.
    pub shuffles: [[Vec<u16>; MAX_TILES]; MAX_TILES],
}

impl Graph {
    /// About how much memory it takes for each cohort.
    pub const BYTES_PER_COHORT: usize = 160;

    pub fn new(index: &Index, budget: &Budget) -> Result<Graph, StopReason> {
        let odd_cells = index.grid.odd_cells();
        let cohorts: Vec<_> = index.each_cohort().collect();
        let mut counts = [0; 2];
        let member = |&(occupied, _): &(u64, u64)| {
            let odd = (occupied & odd_cells).count_ones() % 2 == 1;
            counts[usize::from(odd)] += 1;
            (odd, counts[usize::from(odd)] - 1)
        };
        let members: Vec<(bool, u32)> = cohorts.iter().map(member).collect();

        let mut sides = [Edges::default(), Edges::default()];
        for (cohort, &(occupied, region)) in cohorts.iter().enumerate() {
            if cohort % 4096 == 0 {
                budget.check()?;
            }
            let edges = &mut sides[usize::from(members[cohort].0)];
            index.slides(occupied, region).for_each(|slide| {
                let neighbour = members[index.cohort(slide.occupied, slide.from)].1;
                edges.list.push(Edge { neighbour, places: (slide.places.0 as u8, slide.places.1 as u8) });
            });
            edges.ends.push(edges.list.len() as u32);
        }

        let shuffle = |from: usize, to: usize| {
            let mut shuffle = Vec::new();
            if from.max(to) < index.tiles && (1..index.grid.size.width()).contains(&from.abs_diff(to)) {
                shuffle.extend(index.reorders().iter().map(|reorders| reorders[from][to]));
                shuffle.resize(index.orders().next_multiple_of(64), 0);
            }
            shuffle
        };
        let shuffles = std::array::from_fn(|from| std::array::from_fn(|to| shuffle(from, to)));
        Ok(Graph { members, sides, shuffles })
    }
}
