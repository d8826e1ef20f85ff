//! Gives each cell a different tile, at the least cost in all.
//!
//! A board of n cells has n places in its goal, numbered from 1, and shows the tiles of all but one of them.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

pub(crate) const BLANK: usize = 0;
/// The cost of what cannot be.
pub(crate) const FORBIDDEN: f32 = 1e4;
/// A rival that costs this much more than the best arrangement is of no interest.
pub(crate) const MAX_EXCESS: f32 = 12.0;
/// Costs are counted in these parts, so that sums are exact.
const PARTS: f32 = 1000.0;

/// A tile for each cell, and how unlikely that is: a cost of 1 more is e times less likely.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    pub tiles: Vec<usize>,
    pub cost: f32,
}

impl Arrangement {
    /// The tile that no cell shows.
    pub fn missing(&self) -> usize {
        let cells = self.tiles.len();
        cells * (cells + 1) / 2 - self.tiles.iter().sum::<usize>()
    }
}

#[derive(Default)]
pub(crate) struct Costs {
    /// For each cell, the cost of the blank there, then of each tile.
    pub shown: Vec<Vec<f32>>,
    /// For each tile, the cost of its being the missing one.
    pub missing: Vec<f32>,
}

pub(crate) fn best(costs: &Costs) -> Arrangement {
    let matrix = square(costs);
    priced(&matrix, kuhn_munkres_min(&matrix).1)
}

/// The best arrangement, then the near rivals among the best that differ from it in each cell, and its swaps.
pub(crate) fn best_and_rivals(costs: &Costs) -> Vec<Arrangement> {
    let matrix = square(costs);
    let tiles = kuhn_munkres_min(&matrix).1;
    let cells = 0..tiles.len();
    // What it costs more if one cell takes the tile of another. Every rival is made of cycles of these.
    let excess = |cell: usize, other: usize| matrix[(cell, tiles[other])] - matrix[(cell, tiles[cell])];
    let swaps = cells.clone().flat_map(|cell| (0..cell).map(move |other| vec![cell, other]));

    let mut found = vec![priced(&matrix, tiles.clone())];
    for cycle in cheapest_cycles(tiles.len(), excess).into_iter().chain(swaps) {
        let steps = || cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1));
        if steps().map(|(cell, other)| excess(cell, other)).sum::<i64>() as f32 <= MAX_EXCESS * PARTS {
            let mut rival = tiles.clone();
            steps().for_each(|(cell, other)| rival[cell] = tiles[other]);
            found.push(priced(&matrix, rival));
        }
    }
    found
}

/// The cheapest cycle through each node, by Floyd and Warshall's method. No cycle costs less than nothing.
fn cheapest_cycles(nodes: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<Vec<usize>> {
    let direct = |from: usize, to: usize| (if from == to { i64::MAX / 4 } else { cost(from, to) }, to);
    // The cost of the best way between two nodes, and its first step.
    let mut ways: Vec<Vec<(i64, usize)>> =
        (0..nodes).map(|from| (0..nodes).map(|to| direct(from, to)).collect()).collect();
    for via in 0..nodes {
        let onward: Vec<i64> = ways[via].iter().map(|way| way.0).collect();
        for row in &mut ways {
            let (there, first_step) = row[via];
            for (way, onward) in row.iter_mut().zip(&onward) {
                if there + onward < way.0 {
                    *way = (there + onward, first_step);
                }
            }
        }
    }
    let cycle = |start: usize| {
        std::iter::successors(Some(start), |&node| Some(ways[node][start].1).filter(|&next| next != start)).collect()
    };
    (0..nodes).map(cycle).collect()
}

/// The costs with one more cell, off the board, which takes the missing tile.
fn square(costs: &Costs) -> Matrix<i64> {
    let cost = |(cell, tile): (usize, usize)| match costs.shown.get(cell) {
        Some(row) => row[tile],
        None if tile == BLANK => FORBIDDEN * FORBIDDEN,
        None => costs.missing[tile - 1],
    };
    let side = costs.shown.len() + 1;
    Matrix::from_fn(side, side, |place| (cost(place) * PARTS) as i64)
}

fn priced(matrix: &Matrix<i64>, mut tiles: Vec<usize>) -> Arrangement {
    let cost = tiles.iter().enumerate().map(|(cell, &tile)| matrix[(cell, tile)]).sum::<i64>() as f32 / PARTS;
    tiles.pop();
    Arrangement { tiles, cost }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every order of five things.
    fn orders() -> impl Iterator<Item = Vec<usize>> {
        let digits = |code: usize| (0..5).map(|place| code / 5_usize.pow(place) % 5).collect::<Vec<_>>();
        (0..3125).map(digits).filter(|order| (0..5).all(|thing| order.contains(&thing)))
    }

    #[test]
    fn the_rivals_hold_the_best_that_differs_in_each_cell() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            // Few different costs make many ties.
            let mut row = |length| (0..length).map(|_| f32::from(random.u8(..3))).collect::<Vec<_>>();
            let costs = Costs { shown: (0..4).map(|_| row(5)).collect(), missing: row(4) };
            let all: Vec<Arrangement> = orders().map(|order| priced(&square(&costs), order)).collect();
            let found = best_and_rivals(&costs);
            for cell in 0..4 {
                let least = |among: &[Arrangement]| {
                    let others = among.iter().filter(|other| other.tiles[cell] != found[0].tiles[cell]);
                    others.map(|other| other.cost).fold(f32::MAX, f32::min)
                };
                assert_eq!(least(&found), least(&all));
                assert!(found[0].cost <= least(&all));
            }
        }
    }
}
