//! Scores a board by the tiles' distances around the walls, and by what pairs of tiles lose on each other.

use super::super::beam::{Arena, Evaluator, MAX_CELLS, Node};
use super::super::power::raised;
use super::pairs::Pairs;

/// The score of one step.
const STEP: f32 = 256.0;
/// Distances are raised to this, so that the farthest tiles go first.
const POWER: f32 = 1.43;
/// The extra weight of a tile for each cell of the corridor that its home is in. Such tiles must arrive in order.
const CORRIDOR_WEIGHT: f32 = 0.05;
const MAX_CORRIDOR: usize = 6;
/// The extra weight of a tile for each step between its home and the blank's. The blank has to leave those first.
const REMOTE_WEIGHT: f32 = 0.015;
/// What a tile gains for each step between it and its start. Moves that add none have been wasted.
const DEPARTURE: f32 = 0.15;
/// What a lost move of a pair costs, and a turn if turns count, in steps.
const PAIR_WEIGHT: f32 = 2.0;
const TURN: f32 = 2.5;
/// See [`Evaluator::diversity`].
const DIVERSITY: f32 = 0.8;
const FAR: u8 = u8::MAX;

/// The steps from the nearest of some cells to each cell, or [`FAR`] where there is no way.
pub(super) fn distances_from(arena: &Arena, sources: &[u8]) -> [u8; MAX_CELLS] {
    let (mut distances, mut queue, mut next) = ([FAR; MAX_CELLS], sources.to_vec(), 0);
    sources.iter().for_each(|&cell| distances[usize::from(cell)] = 0);
    while let Some(&cell) = queue.get(next) {
        for neighbour in arena.neighbours(cell) {
            let distance = distances[usize::from(cell)].saturating_add(1);
            if distance < distances[usize::from(neighbour)] {
                distances[usize::from(neighbour)] = distance;
                queue.push(neighbour);
            }
        }
        next += 1;
    }
    distances
}

/// Scores count from the root's, which is 0.
pub(super) struct WallAware {
    /// By tile and cell.
    costs: Vec<[i32; MAX_CELLS]>,
    pairs: Option<Pairs>,
    turn_cost: i32,
}

impl WallAware {
    /// `homes` lists each tile's cells in the goal, and the blank's as those of tile 0.
    pub fn new(arena: &Arena, area: usize, homes: &[Vec<u8>], with_pairs: bool, counts_turns: bool) -> WallAware {
        let only_home = |homes: &Vec<u8>| homes.first().copied().filter(|_| homes.len() == 1);
        let mut only_homes: Vec<Option<u8>> = homes.iter().map(only_home).collect();
        let remoteness = distances_from(arena, only_homes[0].take().as_slice());
        let mut costs = vec![[0; MAX_CELLS]; homes.len()];
        for (tile, costs) in (0..=u8::MAX).zip(&mut costs).skip(1) {
            let starts = arena.tiles_of(&arena.board, arena.blank).filter(|&(found, _)| found == tile);
            let departures = distances_from(arena, &starts.map(|(_, cell)| cell).collect::<Vec<_>>());
            let home = only_homes[usize::from(tile)];
            let weight = home.map_or(1.0, |home| {
                let remoteness = Some(remoteness[usize::from(home)]).filter(|&steps| steps != FAR).unwrap_or(0);
                1.0 + CORRIDOR_WEIGHT * corridor_length(arena, home) as f32 + REMOTE_WEIGHT * f32::from(remoteness)
            });
            for (cell, cost) in (0..=u8::MAX).zip(costs).take(area) {
                let bonus = home.map_or(0.0, |_| DEPARTURE * f32::from(departures[usize::from(cell)]));
                *cost = (STEP * (weight * raised(arena.distance(tile, cell) as f32, POWER) - bonus)) as i32;
            }
        }
        let pairs = with_pairs.then(|| Pairs::new(arena, area, &only_homes));
        WallAware { costs, pairs, turn_cost: if counts_turns { (TURN * STEP) as i32 } else { 0 } }
    }
}

/// How many cells with just two neighbours are joined to this one, itself included.
fn corridor_length(arena: &Arena, cell: u8) -> usize {
    let is_narrow = |&cell: &u8| arena.neighbours(cell).count() == 2;
    let (mut corridor, mut next) = (Vec::from_iter(Some(cell).filter(is_narrow)), 0);
    while let Some(&cell) = corridor.get(next).filter(|_| corridor.len() < MAX_CORRIDOR) {
        let more: Vec<u8> = arena.neighbours(cell).filter(|cell| is_narrow(cell) && !corridor.contains(cell)).collect();
        corridor.extend(more);
        next += 1;
    }
    corridor.len().min(MAX_CORRIDOR)
}

impl Evaluator for WallAware {
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        let pair_weight = (PAIR_WEIGHT * STEP) as i32;
        for (node, board) in nodes.iter_mut().zip(boards.chunks_exact(arena.board.len())) {
            for way in node.ways() {
                let (tile, from, to) = (node.tiles[way & 3], arena.beside(node.blank, way), node.blank);
                let costs = &self.costs[usize::from(tile)];
                let losses = self.pairs.as_ref().map_or(0, |pairs| pairs.change(board, tile, from, to));
                let toll = self.turn_cost * i32::from(node.would_turn(way));
                node.scores[way & 3] =
                    node.score + costs[usize::from(to)] - costs[usize::from(from)] + pair_weight * losses + toll;
            }
        }
    }

    fn diversity(&self) -> f32 {
        DIVERSITY
    }
}
