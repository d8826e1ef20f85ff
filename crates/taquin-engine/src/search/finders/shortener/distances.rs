//! Scores a segment's boards by the sum of the tiles' distances from where they must end.

use super::super::beam::{Arena, Evaluator, Node};
use super::super::power::raised;

/// What it costs a tile to be one step from its home.
const STEP: f32 = 256.0;

/// What a tile costs at each number of rows and columns from its home.
pub(super) struct Distances {
    columns: usize,
    costs: Vec<i32>,
}

impl Distances {
    /// The straight-line distance to a power. Above 1, the tiles that are farthest gain most, so that all arrive
    /// together, and few stand in the way of the others.
    pub fn new(width: usize, height: usize, power: f32) -> Distances {
        let cost = |index: usize| STEP * raised(((index / width).pow(2) + (index % width).pow(2)) as f32, power / 2.0);
        Distances { columns: width, costs: (0..width * height).map(|index| cost(index) as i32).collect() }
    }

    #[inline(always)]
    pub fn cost(&self, [rows, columns]: [u8; 2]) -> i32 {
        self.costs[usize::from(rows) * self.columns + usize::from(columns)]
    }
}

/// Scores count from the root's, which is 0.
impl Evaluator for Distances {
    fn score(&self, arena: &Arena, _boards: &[u8], nodes: &mut [Node]) {
        for node in nodes {
            for way in node.ways() {
                let (tile, from) = (node.tiles[way & 3], arena.beside(node.blank, way));
                node.scores[way & 3] =
                    node.score + self.cost(arena.gap(tile, node.blank)) - self.cost(arena.gap(tile, from));
            }
        }
    }
}
