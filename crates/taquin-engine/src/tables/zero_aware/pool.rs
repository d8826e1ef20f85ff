//! Many partitions from few tables. A table serves every reflection of its pattern, and mostly any cell of the blank, so
//! 147 tables give all ways to cover 5x5 with connected patterns of six tiles: 826 to 2,182 for each cell of the blank.

use std::collections::BTreeSet;

use taquin_model::grid::{CellSet, Grid, cells};

use super::partition::Partition;

const TILES: usize = 6;

/// Whether there is a pool for this grid and size of pattern.
pub(crate) fn exists_for(grid: Grid, largest: usize) -> bool {
    !grid.has_walls() && (grid.size.width(), grid.size.height()) == (5, 5) && largest >= TILES
}

/// How many of a pattern's sides face other cells. With fewer it is more compact, and sees more conflicts on average.
pub(super) fn border(grid: Grid, pattern: CellSet) -> u32 {
    cells(pattern).map(|cell| (grid.around(1 << cell) & !pattern).count_ones()).sum()
}

/// Every way to cover all cells but the blank's with patterns of the pool, the most compact first.
pub(super) fn partitions(grid: Grid, blank: usize) -> Vec<Partition> {
    let tiles = grid.open() & !(1 << blank);
    let mut patterns: BTreeSet<CellSet> = cells(tiles).map(|cell| 1 << cell).collect();
    for _ in 1..TILES {
        let grown =
            |&pattern: &CellSet| cells(grid.around(pattern) & tiles & !pattern).map(move |cell| pattern | 1 << cell);
        patterns = patterns.iter().flat_map(grown).collect();
    }
    let mut by_lowest_cell = vec![Vec::new(); grid.area()];
    for pattern in patterns {
        by_lowest_cell[pattern.trailing_zeros() as usize].push(pattern);
    }
    let mut found = Vec::new();
    cover(tiles, &by_lowest_cell, &mut Vec::new(), &mut found);
    found.sort_by_cached_key(|partition| partition.iter().map(|&pattern| border(grid, pattern)).sum::<u32>());
    found
}

/// Each list of patterns must be sorted.
fn cover(left: CellSet, by_lowest_cell: &[Vec<CellSet>], chosen: &mut Partition, found: &mut Vec<Partition>) {
    let patterns = &by_lowest_cell[left.trailing_zeros() as usize];
    if left.count_ones() as usize == TILES {
        found.extend(patterns.binary_search(&left).ok().map(|_| [chosen, &[left][..]].concat()));
        return;
    }
    for &pattern in patterns.iter().filter(|&&pattern| pattern & !left == 0) {
        chosen.push(pattern);
        cover(left & !pattern, by_lowest_cell, chosen, found);
        chosen.pop();
    }
}
