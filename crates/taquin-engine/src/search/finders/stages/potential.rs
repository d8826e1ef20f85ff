//! What the stages minimise: a cost for each tile's distance from home, and one for the blank's cell.

use std::sync::Arc;

use super::super::power::raised;
use super::layout::{Area, Layout};

/// The weight of a tile that is neither urgent nor ignored.
pub(super) const USUAL_WEIGHT: i16 = 16;
/// What a tile of the usual weight gains by a step, at the distance that the costs were shaped for.
pub(super) const STEP: f32 = 1024.0;
/// A step's gain at weight 1 is cut off here. Only a straggler's gets so high.
const MAX_CHANGE: i32 = 1 << 12;
/// The blank's costs are cut off here, so that sums of them cannot overflow.
const MAX_BLANK_COST: f32 = (1 << 24) as f32;

/// How a tile's cost grows with its distance.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The straight-line distance is raised to this. Above 1 the farthest tiles gain most, so all arrive together.
    pub power: f32,
    /// The share of a step's gain that comes from the Manhattan distance, which is what the moves pay for.
    pub manhattan_share: f32,
    /// The distance at which a step gains [`STEP`].
    pub distance: f32,
}

#[derive(Clone)]
pub(super) struct Potential {
    /// What a tile's cost changes by, at weight 1, when the blank comes onto its cell from each direction.
    /// The index is the tile less its cell, plus `centre`.
    changes: Arc<[[i16; 4]]>,
    centre: usize,
    /// By tile, unless all have the usual weight. Tiles of weight 0 are not told apart.
    pub weights: Option<Vec<i16>>,
    /// What the blank pays for being on each cell.
    pub blank_costs: Vec<i32>,
    /// What the blank pays for changing its direction.
    pub turn_cost: i32,
}

impl Potential {
    /// It must be shaped before it is used.
    pub fn new(layout: &Layout) -> Potential {
        Potential {
            changes: Arc::default(),
            centre: layout.cells.len(),
            weights: None,
            blank_costs: vec![0; layout.cells.len()],
            turn_cost: 0,
        }
    }

    pub fn reshape(&mut self, layout: &Layout, Shape { power, manhattan_share, distance }: Shape) {
        let unit = STEP / f32::from(USUAL_WEIGHT);
        let curve = unit * (1.0 - manhattan_share) / (power * raised(distance, power - 1.0));
        let mut costs = vec![0; 2 * self.centre];
        for [rows, columns] in Area::of(layout.extent.map(|side| side + 1)).points() {
            let curved = curve * raised((rows * rows + columns * columns) as f32, power / 2.0);
            let cost = (curved + unit * manhattan_share * (rows + columns) as f32) as i32;
            for row_start in [self.centre + rows * layout.stride, self.centre - rows * layout.stride] {
                (costs[row_start + columns], costs[row_start - columns]) = (cost, cost);
            }
        }
        let change = |index: usize, way: usize| {
            let after = costs.get(layout.beside(index, way)).unwrap_or(&0);
            (after - costs[index]).clamp(-MAX_CHANGE, MAX_CHANGE) as i16
        };
        self.changes = (0..costs.len()).map(|index| std::array::from_fn(|way| change(index, way))).collect();
    }

    /// The tiles' weights, to be changed.
    pub fn weights_mut(&mut self) -> &mut [i16] {
        self.weights.get_or_insert_with(|| vec![USUAL_WEIGHT; self.centre])
    }

    /// A view for inner loops. `IS_WEIGHTED` must say whether there are weights.
    #[inline(always)]
    pub fn tiles<const IS_WEIGHTED: bool>(&self) -> TileCosts<'_, IS_WEIGHTED> {
        TileCosts { changes: &self.changes, centre: self.centre, weights: self.weights.as_deref().unwrap_or(&[]) }
    }

    /// Makes the cells of an area too dear for the blank.
    pub fn bar_blank(&mut self, layout: &Layout, Area { first, end }: Area) {
        for row in first[0]..end[0] {
            self.blank_costs[layout.cell([row, first[1]])..layout.cell([row, end[1]])].fill(MAX_BLANK_COST as i32);
        }
    }

    #[inline]
    pub fn charge_blank(&mut self, cell: usize, cost: f32) {
        self.blank_costs[cell] = cost.clamp(-MAX_BLANK_COST, MAX_BLANK_COST) as i32;
    }
}

#[derive(Clone, Copy)]
pub(super) struct TileCosts<'a, const IS_WEIGHTED: bool> {
    changes: &'a [[i16; 4]],
    centre: usize,
    weights: &'a [i16],
}

impl<const IS_WEIGHTED: bool> TileCosts<'_, IS_WEIGHTED> {
    #[inline(always)]
    pub fn weight(&self, tile: usize) -> i32 {
        if IS_WEIGHTED { self.weights[tile].into() } else { USUAL_WEIGHT.into() }
    }

    /// How the potential changes when the blank steps in this direction onto `cell`, which holds `tile`.
    #[inline(always)]
    pub fn change(&self, tile: usize, cell: usize, way: usize) -> i32 {
        let index = self.centre.wrapping_add(tile).wrapping_sub(cell);
        i32::from(self.changes[index][way & 3]).wrapping_mul(self.weight(tile))
    }
}
