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

#[test]
fn the_pool_is_every_tiling_by_connected_patterns() {
    use taquin_model::grid::subsets;

    /// Tries every set of cells, and shares no code with the pool.
    fn tilings(grid: Grid, left: CellSet) -> usize {
        let lowest = left & left.wrapping_neg();
        let patterns = subsets(left ^ lowest, TILES - 1).map(|rest| rest | lowest);
        let connected = patterns.filter(|&pattern| grid.region(lowest, pattern) == pattern);
        connected.map(|pattern| if pattern == left { 1 } else { tilings(grid, left ^ pattern) }).sum()
    }
    let (grid, mut shapes) = (Grid::new("5x5".parse().unwrap()).unwrap(), BTreeSet::new());
    let counts = [0, 1, 2, 6, 7, 12].map(|blank| {
        let partitions = partitions(grid, blank);
        assert!(partitions.iter().all(|each| each.iter().sum::<CellSet>() == grid.open() ^ 1 << blank));
        shapes.extend(partitions.iter().flatten().map(|&home| super::Shape::of(grid, home, blank).0));
        partitions.into_iter().collect::<BTreeSet<_>>().len()
    });
    assert_eq!(counts[5], tilings(grid, grid.open() ^ 1 << 12));
    assert_eq!((counts, shapes.len()), ([2182, 1031, 826, 1428, 1060, 934], 147));
}
