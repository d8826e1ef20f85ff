//! Many partitions from few tables. A table serves every reflection of its pattern, and mostly any cell of the blank,
//! so a small pool of patterns covers the board in hundreds of ways.

use std::collections::BTreeSet;

use taquin_model::grid::{CellSet, Grid, Symmetry};

use super::partition::Partition;

/// Patterns for 5x5, each in one of its reflections, with `#` on its cells. They were picked one by one, each for adding
/// the most compact partitions over all cells of the blank.
const POOL: &[&str] = &[
    "###../##.../..#..",
    "###../#.#../..#..",
    "###../.##../..#..",
    ".###./.##../..#..",
    "##.../###../..#..",
    "#.#../###../..#..",
    ".##../###../..#..",
    "##.../.###./..#..",
    ".#.../####./..#..",
    "##.../#.#../#.#..",
    "##.../.##../#.#..",
    "#..../###../#.#..",
    ".#.../###../#.#..",
    "##.../#.#../.##..",
    "##.../.##../.##..",
    ".##../.##../.##..",
    ".#.../###../.##..",
    "...##/..##./.##..",
    "###../#.##.",
    "...#./..###/.##..",
    "....#/..###/.##..",
    "###../.###.",
    "##.../####.",
    ".##../####.",
    "##.../.#.../.###.",
    "#..../##.../.###.",
    ".#.../##.../.###.",
    "####./#..../#....",
    "####./.#.../#....",
    "###../##.../#....",
    "##.#./##.../#....",
    ".###./##.../#....",
    "###../#.#../#....",
    "###../.##../#....",
    "##.../###../#....",
    "#.#../###../#....",
    ".##../###../#....",
    "####./##...",
    ".####/##...",
    "####./.#.../.#...",
    ".###./##.../.#...",
    "###../#.#../.#...",
    "###../.##../.#...",
    ".###./.##../.#...",
    "##.../###../.#...",
    "#.#../###../.#...",
    ".##../###../.#...",
    "####./#.#..",
    "####./.##..",
    "###../###..",
    "##.#./###..",
    "#.##./###..",
    ".###./###..",
];

/// Whether there is a pool for this grid and size of pattern.
pub(crate) fn exists_for(grid: Grid, largest: usize) -> bool {
    !grid.has_walls() && (grid.size.width(), grid.size.height()) == (5, 5) && largest >= 6
}

/// Every way to cover all cells but the blank's with patterns of the pool.
pub(super) fn partitions(grid: Grid, blank: usize) -> Vec<Partition> {
    let pool: Vec<CellSet> = POOL.iter().map(|text| parse(text)).collect();
    let images = |&pattern: &CellSet| Symmetry::all(grid.size).map(move |symmetry| symmetry.apply(pattern));
    let patterns: BTreeSet<CellSet> = pool.iter().flat_map(images).collect();
    let mut by_lowest_cell = vec![Vec::new(); grid.area()];
    for pattern in patterns.into_iter().filter(|pattern| pattern >> blank & 1 == 0) {
        by_lowest_cell[pattern.trailing_zeros() as usize].push(pattern);
    }
    let mut found = Vec::new();
    cover(grid.open() & !(1 << blank), &by_lowest_cell, &mut Vec::new(), &mut found);
    found
}

fn parse(text: &str) -> CellSet {
    text.replace('/', "").match_indices('#').map(|(cell, _)| 1 << cell).sum()
}

fn cover(left: CellSet, by_lowest_cell: &[Vec<CellSet>], chosen: &mut Partition, found: &mut Vec<Partition>) {
    if left == 0 {
        found.push(chosen.clone());
    } else if chosen.len() < super::MAX_NARROW_PATTERNS {
        for &pattern in by_lowest_cell[left.trailing_zeros() as usize].iter().filter(|&&pattern| pattern & !left == 0) {
            chosen.push(pattern);
            cover(left & !pattern, by_lowest_cell, chosen, found);
            chosen.pop();
        }
    }
}
