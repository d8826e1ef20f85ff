//! Reads each cell of a grid again, along the grid's own axes, and gives each a different tile.

use super::finder::Spot;
use super::grid::Grid;
use super::plane::Plane;
use super::reader::{self, Label};
use crate::Method;
use crate::assignment::{self, BLANK, Costs};
use crate::doubt::Guess;
use crate::geometry::Homography;
use crate::view::quantile;

/// No reading of a cell rules a tile out altogether.
const MIN_CHANCE: f32 = 3e-4;
/// A cell that says its tile with less than this chance is a suspect.
const CLEAR_CHANCE: f32 = 0.25;
/// A cell that says a tile with this chance is legible.
const LEGIBLE_CHANCE: f32 = 0.7;
/// A grid is a board if this share of its tiles are legible, and at least this many, or else all.
const MIN_LEGIBLE_SHARE: f32 = 0.5;
const MIN_LEGIBLE: usize = 5;
/// It is none if more than one cell in this many clearly says another number than it was given.
const CELLS_PER_SLIP: usize = 7;
const CLEARLY: f32 = 0.95;
/// The cost of a board that lacks another number than the last. Few games have that.
const OTHER_MISSING_COST: f32 = 2.0;

/// The board in a grid, if it is one. Its quad is in the plane.
pub(super) fn read(plane: &Plane, grid: &Grid) -> Option<Guess> {
    let cells = grid.size.area();
    let height = quantile(grid.labels.iter().flatten().map(|label| label.spot.height as f32), 0.5);
    let looks: Vec<Looks> = (0..cells).map(|cell| Looks::at(plane, grid, cell, height.into())).collect();
    let chances: Vec<Vec<f32>> = looks.iter().map(|looks| looks.tile_chances(cells)).collect();
    let cost = |chance: &f32| -(chance + MIN_CHANCE).ln();
    let costs = Costs {
        shown: chances.iter().map(|cell| cell.iter().map(cost).collect()).collect(),
        missing: (1..=cells).map(|tile| if tile == cells { 0.0 } else { OTHER_MISSING_COST }).collect(),
    };
    let arrangements = assignment::best_and_rivals(&costs);

    let best = &arrangements[0].tiles;
    let chance = |cell: usize| chances[cell][best[cell]];
    let legible = (0..cells).filter(|&cell| best[cell] != BLANK && chance(cell) > LEGIBLE_CHANCE).count();
    let suspects: Vec<usize> = (0..cells).filter(|&cell| chance(cell) < CLEAR_CHANCE).collect();
    let slips = suspects.iter().filter(|&&cell| looks[cell].is_clear()).count();
    let is_board = legible >= MIN_LEGIBLE.min(cells - 1)
        && legible as f32 >= MIN_LEGIBLE_SHARE * (cells - 1) as f32
        && slips * CELLS_PER_SLIP <= cells;
    is_board.then(|| Guess::new(Method::Numbers, grid.size, grid.quad, arrangements, suspects))
}

/// Several readings of one cell, the most believed first. They seldom go wrong in the same way.
struct Looks(Vec<Label>);

impl Looks {
    fn at(plane: &Plane, grid: &Grid, cell: usize, usual_height: f64) -> Looks {
        let (columns, rows) = (grid.size.width(), grid.size.height());
        let map = Homography::scaling(1.0 / columns as f64, 1.0 / rows as f64).then(Homography::onto(&grid.quad));
        let (x, y) = ((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5);
        let middle = map.at(x, y);
        let axes @ [across, _] = [map.at(x + 0.1, y), map.at(x, y + 0.1)].map(|point| (point - middle).normalize());

        let expected = Spot { centre: middle, height: usual_height };
        let spots = match &grid.labels[cell] {
            Some(Label { spot, .. }) => {
                let height = (spot.height + usual_height) / 2.0;
                [Spot { height: 0.93 * height, ..*spot }, Spot { height: 1.08 * height, ..*spot }, expected]
            }
            // A number that the finder missed may be set to the left or the right.
            None => [-0.3, 0.0, 0.3].map(|shift| Spot { centre: middle + across * shift * usual_height, ..expected }),
        };
        let mut labels = reader::read(plane, &spots, axes);
        labels.sort_by(|a, b| b.belief.total_cmp(&a.belief));
        Looks(labels)
    }

    /// The chance that the cell bears a number. One look of the three may miss it.
    fn belief(&self) -> f32 {
        (self.0[0].belief + self.0[1].belief) / 2.0
    }

    fn chance_of(&self, number: usize) -> f32 {
        let votes: f32 = self.0.iter().map(|look| look.belief * look.chance_of(number)).sum();
        self.belief() * votes / self.0.iter().map(|look| look.belief).sum::<f32>().max(f32::MIN_POSITIVE)
    }

    fn is_clear(&self) -> bool {
        self.chance_of(self.0[0].likeliest()) > CLEARLY
    }

    /// The chance of the blank, then of each number up to the count of cells.
    fn tile_chances(&self, cells: usize) -> Vec<f32> {
        // The blank bears nothing, a 0, or the last number. That is left unclear, since the board may go on unseen.
        let blank = 1.0 - self.belief() + self.chance_of(0) + 0.8 * CLEAR_CHANCE * self.chance_of(cells);
        [blank].into_iter().chain((1..=cells).map(|tile| self.chance_of(tile))).collect()
    }
}
