//! Makes a partition of the goal's cells into patterns, for boards that have no measured one.

use taquin_model::grid::{CellSet, Grid, cells};

use super::catalogue::{MAX_NARROW_PATTERNS, MAX_PATTERNS};

/// The patterns' cells. Together they are all cells but the blank's.
pub(crate) type Partition = Vec<CellSet>;

/// What it is worth that two tiles are in one pattern.
type Affinities = [[i32; Grid::MAX_CELLS]; Grid::MAX_CELLS];

/// Compact patterns of these sizes. They prefer to join the tiles that `rivals` separate.
pub(super) fn compact(grid: Grid, blank: usize, sizes: &[usize], rivals: &[Partition]) -> Partition {
    let affinities = affinities(grid, blank, rivals);
    let (width, height) = (grid.size.width(), grid.size.height());
    let mut best = (i32::MIN, Vec::new());
    // Start from the board cut into strips, in each direction and with each pattern first.
    for (by_columns, backwards) in [(false, false), (false, true), (true, false), (true, true)] {
        let place = |at: usize| if by_columns { at % height * width + at / height } else { at };
        let has_tile = |&cell: &usize| cell != blank && grid.open() >> cell & 1 == 1;
        let mut order: Vec<usize> = (0..grid.area()).map(place).filter(has_tile).collect();
        if backwards {
            order.reverse();
        }
        // Walls leave little to gain by more starts, and no time for them.
        for first in 0..if grid.has_walls() { 1 } else { sizes.len() } {
            let mut rest = order.iter().map(|cell| 1 << cell);
            let sizes = sizes[first..].iter().chain(&sizes[..first]);
            let mut partition: Partition = sizes.map(|&size| rest.by_ref().take(size).sum()).collect();
            while improve(&mut partition, &affinities) {}
            let worth = |&pattern: &CellSet| cells(pattern).map(|cell| pull(&affinities, cell, pattern)).sum::<i32>();
            best = best.max((partition.iter().map(worth).sum(), partition));
        }
    }
    best.1
}

/// The same partition with the blank on this cell. Its old cell joins a pattern beside it that is not among the
/// largest, else stays alone, and only if a node has no room for that joins a pattern further off.
pub(super) fn move_blank(grid: Grid, mut partition: Partition, blank: usize) -> Partition {
    let old = grid.open() & !partition.iter().sum::<CellSet>();
    if old != 1 << blank {
        let largest = partition.iter().map(|pattern| pattern.count_ones()).max().unwrap_or(1);
        let room = if partition.len() <= MAX_NARROW_PATTERNS { MAX_NARROW_PATTERNS } else { MAX_PATTERNS };
        partition.iter_mut().for_each(|pattern| *pattern &= !(1 << blank));
        partition.retain(|&pattern| pattern != 0);
        let contact = |pattern: CellSet| (grid.around(old) & pattern).count_ones();
        let has_room = partition.len() < room;
        let hosts = partition.iter_mut().filter(|pattern| pattern.count_ones() < largest);
        match hosts.max_by_key(|pattern| (contact(**pattern), pattern.count_zeros())) {
            Some(host) if contact(*host) > 0 || !has_room => *host |= old,
            _ => partition.push(old),
        }
    }
    partition
}

/// Tiles get in each other's way when they end close together, in one line, or beside the blank.
fn affinities(grid: Grid, blank: usize, rivals: &[Partition]) -> Affinities {
    let mut affinities = [[0; Grid::MAX_CELLS]; Grid::MAX_CELLS];
    for (one, other) in cells(grid.open()).flat_map(|one| cells(grid.open()).map(move |other| (one, other))) {
        let reach = std::iter::successors(Some(1 << one), |&set: &CellSet| Some(set | grid.around(set)));
        let steps = reach.take(4).take_while(|set| set >> other & 1 == 0).count();
        let (a, b) = (grid.size.cell(one), grid.size.cell(other));
        let in_line = a.row() == b.row() || a.column() == b.column();
        let closeness = match (steps, in_line) {
            (1, _) => 24,
            (2, true) => 9,
            (2, false) => 12,
            (3, _) => 3,
            _ => 0,
        };
        let pair = 1 << one | 1 << other;
        let beside_blank = one != other && grid.around(1 << blank) & pair == pair;
        let joined = rivals.iter().flatten().filter(|&pattern| pattern & pair == pair).count() as i32;
        let known = rivals.len() as i32;
        affinities[one][other] = (closeness + 12 * i32::from(beside_blank)) * (2 * known + 1 - joined);
    }
    affinities
}

fn pull(affinities: &Affinities, cell: usize, pattern: CellSet) -> i32 {
    cells(pattern).map(|other| affinities[cell][other]).sum()
}

/// Makes the best exchange of two cells between patterns, if any gains.
fn improve(partition: &mut Partition, affinities: &Affinities) -> bool {
    let mut best = (0, 0, 0, 0);
    for (i, j) in (0..partition.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let leaning = |cell: usize| pull(affinities, cell, partition[j]) - pull(affinities, cell, partition[i]);
        for (one, wish) in cells(partition[i]).map(|cell| (cell, leaning(cell))) {
            for other in cells(partition[j]) {
                best = best.max((wish - leaning(other) - 2 * affinities[one][other], i, j, 1 << one | 1 << other));
            }
        }
    }
    let (gain, i, j, pair) = best;
    if gain > 0 {
        partition[i] ^= pair;
        partition[j] ^= pair;
    }
    gain > 0
}
