//! A guide that needs no training: a cost for each tile's distance from home, and one for the blank's cell.

use super::beam::{Arena, Guide, MAX_CELLS, Node};

/// What it costs a tile to be one step from its home.
pub(super) const STEP: f32 = 256.0;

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

    /// No cost at any distance.
    pub fn flat(width: usize, height: usize) -> Distances {
        Distances { columns: width, costs: vec![0; width * height] }
    }

    #[inline(always)]
    pub fn cost(&self, [rows, columns]: [u16; 2]) -> i32 {
        self.costs[usize::from(rows) * self.columns + usize::from(columns)]
    }
}

/// A power with an exponent below 2, from square roots alone: unlike `powf`, they are the same on every machine.
pub(super) fn raised(base: f32, exponent: f32) -> f32 {
    let (bits, mut root, mut power) = ((exponent * 64.0) as u32, base, 1.0);
    for bit in (0..7).rev() {
        power *= if bits >> bit & 1 == 1 { root } else { 1.0 };
        root = root.sqrt();
    }
    power
}

/// Scores count from the root's, which is 0.
pub(super) struct Potential<'a> {
    distances: &'a Distances,
    /// What each step between a tile and its home costs on top of the distance.
    pub urgency: [i32; MAX_CELLS],
    pub blank_costs: [i32; MAX_CELLS],
    /// What it costs the blank to change its direction.
    pub turn: i32,
}

impl Potential<'_> {
    pub fn new(distances: &Distances) -> Potential<'_> {
        Potential { distances, urgency: [0; MAX_CELLS], blank_costs: [0; MAX_CELLS], turn: 0 }
    }
}

impl Guide for Potential<'_> {
    fn score(&self, arena: &Arena, _boards: &[u8], nodes: &mut [Node]) {
        for node in nodes {
            let base = node.score - self.blank_costs[usize::from(node.blank)];
            for way in node.ways() {
                let (tile, from) = (node.tiles[way & 3], arena.beside(node.blank, way));
                let cost = |cell: u8| {
                    let gap = arena.gap(tile, cell);
                    self.distances.cost(gap) + self.urgency[usize::from(tile)] * i32::from(gap[0] + gap[1])
                };
                let blank_cost = self.blank_costs[usize::from(from)] + self.turn * i32::from(node.would_turn(way));
                node.scores[way & 3] = base + cost(node.blank) - cost(from) + blank_cost;
            }
        }
    }
}
