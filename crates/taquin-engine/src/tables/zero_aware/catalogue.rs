//! The partitions that each board uses, by the size of their largest pattern.

use std::ops::RangeInclusive;

use taquin_model::grid::{CellSet, Grid, Symmetry};

use super::orders::MAX_TILES;
use super::partition::{self, Partition};
use super::pool;

/// The narrow search node has room for this many patterns of each partition, and the wide one for this many.
pub(crate) const MAX_NARROW_PATTERNS: usize = 4;
pub(crate) const MAX_PATTERNS: usize = 12;

/// Where there are no measured partitions, about this many are made for a board to choose from.
const MAX_MADE_PARTITIONS: usize = 5;

/// The partitions that measured best on average for a blank in the top left corner, by the size of their largest
/// pattern. Each cell has the letter of its pattern.
const MEASURED: &[(usize, &str)] = &[
    (4, ".aab/aabb/ccdb/ccdd"),
    (5, ".aaa/aabb/ccbb/cccb"),
    (6, ".abb/aabb/aabb/accc"),
    (7, ".aaa/aaaa/cbbb/bbbb"),
    (8, ".aaa/aaaa/bbbb/bbbb"),
    (6, ".aabb/aaabb/accbb/ccddd/ccddd"),
];

/// The sizes of largest pattern that make sense on this grid.
pub(crate) fn pattern_sizes(grid: Grid) -> RangeInclusive<usize> {
    // One more tile would make tables of half a gigabyte or more, or with walls more regions than an index numbers.
    let limit = match grid.open_count() {
        _ if grid.has_walls() => 6,
        ..=18 => MAX_TILES,
        19..=20 => 7,
        _ => 6,
    };
    let largest = (grid.open_count() - 1).div_ceil(2).min(limit);
    // Tables for walls serve a single board, so the first ones must cost next to nothing.
    largest.min(if grid.has_walls() { 3 } else { 4 })..=largest
}

/// Two or more partitions in the board's own cells, of which the first two go well together.
///
/// They are chosen for the goal's canonical form, so that goals which are reflections of each other share tables.
pub(crate) fn partitions(grid: Grid, blank: usize, largest: usize) -> Vec<Partition> {
    // Only these symmetries keep the walls and the blank's goal cell. With any other, a view would be of another goal.
    let form = |symmetry: &Symmetry| (grid.image(*symmetry), symmetry.map(blank));
    let (upright, blank) = Symmetry::upright(grid.size).map(|view| form(&view)).min().expect("the identity is one");
    let views: Vec<_> = Symmetry::upright(grid.size).filter(|view| form(view) == (upright, blank)).collect();

    let mut measured = measured(upright, blank, largest);
    // A choice for each board pays only where proofs take seconds, and tables take no longer.
    let has_choice = match grid.open_count() {
        _ if grid.has_walls() => false,
        ..=16 => false,
        17..=20 => largest >= 5,
        21..=25 => largest == 6 && !pool::exists_for(grid, largest),
        _ => largest == 5,
    };
    let wanted = if measured.is_none() && has_choice { MAX_MADE_PARTITIONS } else { 2 };
    let mut partitions: Vec<Partition> = Vec::new();
    for _ in 0..wanted {
        if partitions.len() >= wanted {
            break;
        }
        let made = || partition::compact(upright, blank, &sizes(grid.open_count() - 1, largest), &partitions);
        let partition = measured.take().unwrap_or_else(made);
        for view in &views {
            let mirrored = image(&partition, |pattern| view.apply(views[0].undo(pattern)));
            if !partitions.contains(&mirrored) {
                partitions.push(mirrored);
            }
        }
    }
    partitions.resize(partitions.len().max(2), partitions[0].clone());
    partitions.iter().map(|partition| image(partition, |pattern| views[0].undo(pattern))).collect()
}

/// The partitions from which a board chooses for an end with the blank on this cell, given the goal's general ones.
pub(crate) fn choices(grid: Grid, general: &[Partition], blank: usize, largest: usize) -> Vec<Partition> {
    if pool::exists_for(grid, largest) { pool::partitions(grid, blank) } else { with_blank_moved(grid, general, blank) }
}

/// Partitions for a blank on another cell that share most of their tables with these: each image of each, with the
/// blank's new cell taken out of its pattern and the old one given to a pattern that has room.
fn with_blank_moved(grid: Grid, partitions: &[Partition], blank: usize) -> Vec<Partition> {
    let mut moved: Vec<Partition> = Vec::new();
    for original in partitions {
        for symmetry in Symmetry::all(grid.size).filter(|&symmetry| grid.image(symmetry) == grid) {
            let mirrored = image(original, |pattern| symmetry.apply(pattern));
            let partition = image(&partition::move_blank(grid, mirrored, blank), |pattern| pattern);
            if !moved.contains(&partition) {
                moved.push(partition);
            }
        }
    }
    moved
}

/// A partition, and its image in the first mirror that keeps the blank's cell and changes it; else itself again.
pub(crate) fn with_mirror(grid: Grid, blank: usize, mut partition: Partition) -> Vec<Partition> {
    partition.sort_unstable();
    let mirrors = Symmetry::all(grid.size).filter(|&mirror| (grid.image(mirror), mirror.map(blank)) == (grid, blank));
    let mut images = mirrors.map(|mirror| image(&partition, |pattern| mirror.apply(pattern)));
    vec![images.find(|image| *image != partition).unwrap_or_else(|| partition.clone()), partition]
}

fn image(partition: &Partition, map: impl Fn(CellSet) -> CellSet) -> Partition {
    let mut image: Partition = partition.iter().copied().map(map).collect();
    image.sort_unstable();
    image
}

/// As many patterns of the largest size as fit, since large patterns see the most conflicts.
fn sizes(tiles: usize, largest: usize) -> Vec<usize> {
    (0..tiles).step_by(largest).map(|done| largest.min(tiles - done)).collect()
}

fn measured(grid: Grid, blank: usize, largest: usize) -> Option<Partition> {
    let fits = |text: &&str| {
        let letters = text.replace('/', "");
        (text.find('/'), letters.len(), letters.find('.')) == (Some(grid.size.width()), grid.area(), Some(blank))
    };
    let lines = MEASURED.iter().filter(|(size, _)| *size == largest && !grid.has_walls());
    lines.map(|(_, partition)| *partition).find(fits).map(parse)
}

fn parse(text: &str) -> Partition {
    let letters = text.replace('/', "");
    let pattern = |letter: char| letters.match_indices(letter).map(|(cell, _)| 1 << cell).sum::<CellSet>();
    ('a'..='d').map(pattern).filter(|&pattern| pattern != 0).collect()
}
