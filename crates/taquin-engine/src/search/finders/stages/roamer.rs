//! Lets the blank roam an area, and move whichever tiles gain most on its way.
//!
//! Nothing tells it where to go. The [`Pressure`] keeps it out of the corners, and it leaves *heat* behind, a cost that
//! fades slowly, so that it comes by everywhere. On a thin board heat cannot get it past a hollow, so there it is led up
//! and down on a leash instead.

use taquin_core::Threads;

use super::layout::{Area, Layout, Point};
use super::potential::{Potential, STEP};
use super::pressure::Pressure;
use super::tree_beam::TreeBeam;

/// The moves for each cell after which the pressure is fitted again.
const PERIOD: f32 = 0.36;
/// On a thin board all those moves are made in one stretch, so the pressure there goes stale much sooner.
const THIN_PERIOD: f32 = 0.07;
/// The moves after which the blank leaves heat.
const LAYERS_PER_DEPOSIT: usize = 8;
/// The heat of one move, summed over the cells around it, in units of the spread of the tiles' gains.
const HEAT: f32 = 1.9;
/// What is added for each further square that the board is long. There the blank has fewer ways out of a hollow.
const HEAT_PER_SQUARE: f32 = 0.8;
/// How many rows and columns the heat spreads, and how much of it lasts from one period to the next.
const HEAT_REACH: usize = 6;
const HEAT_KEPT: f32 = 0.73;
/// What a turn costs if turns count, in the same unit as the heat.
const TURN: f32 = 1.3;

/// On a thin board: the rows that the end of the leash goes for each move, and what the blank pays for its squared
/// distance from there, in the same unit as the heat.
const LEASH_SPEED: f32 = 0.25;
const LEASH_STIFFNESS: f32 = 0.05;
/// The blank's costs are kept up to date this many rows around it.
const LEASH_REACH: usize = 24;

pub(super) struct Roamer {
    area: Area,
    pressure: Pressure,
    /// By cell: the heat, or on a thin board the pressure.
    heat: Vec<f32>,
    /// How far the end of the leash has gone, once it has begun at the blank.
    led: Option<f32>,
    counts_turns: bool,
    /// The moves that are left in this period.
    moves_left: usize,
    /// The moves in all.
    pub moves: usize,
}

impl Roamer {
    pub fn new(layout: &Layout, area: Area, counts_turns: bool) -> Roamer {
        let heat = vec![0.0; layout.cells.len()];
        Roamer { area, pressure: Pressure::new(area), heat, led: None, counts_turns, moves_left: 0, moves: 0 }
    }

    pub fn is_between_periods(&self) -> bool {
        self.moves_left == 0
    }

    /// Makes about `nodes` nodes, or fewer if a period ends, and says how many.
    pub fn roam(&mut self, game: &mut super::Game, width: usize, nodes: u64, threads: &Threads) -> u64 {
        let super::Game { layout, potential, beam, .. } = game;
        if self.is_between_periods() {
            self.begin_period(layout, potential, beam);
        }
        let mut made = 0;
        while made < nodes && !self.is_between_periods() {
            let count = beam.step(layout, potential, width, threads);
            if count == 0 {
                beam.restart(layout, beam.leader(), []);
            }
            (made, self.moves, self.moves_left) = (made + count.max(1) as u64, self.moves + 1, self.moves_left - 1);
            if self.moves.is_multiple_of(LAYERS_PER_DEPOSIT) {
                let steer = if layout.is_thin() { Roamer::pull_leash } else { Roamer::leave_heat };
                steer(self, layout, potential, layout.point(beam.leaders_blank()));
            }
        }
        made
    }

    fn unit(&self) -> f32 {
        self.pressure.spread.max(STEP / 4.0)
    }

    fn begin_period(&mut self, layout: &Layout, potential: &mut Potential, beam: &mut TreeBeam) {
        self.pressure.fit(layout, beam.visit(layout, beam.leader()), potential);
        let unit = self.unit();
        self.pressure.for_each_cell(layout, |cell, pressure| {
            if layout.is_thin() {
                self.heat[cell] = pressure;
            } else {
                self.heat[cell] *= HEAT_KEPT;
                potential.charge_blank(cell, pressure + self.heat[cell] * unit);
            }
        });
        potential.turn_cost = if self.counts_turns { (TURN * unit) as i32 } else { 0 };
        let period = if layout.is_thin() { THIN_PERIOD } else { PERIOD };
        self.moves_left = ((period * self.area.cells() as f32) as usize + 1).max(LAYERS_PER_DEPOSIT);
    }

    fn pull_leash(&mut self, layout: &Layout, potential: &mut Potential, blank: Point) {
        let (last_row, stiffness) = ((layout.extent[0] - 1) as f32, LEASH_STIFFNESS * self.unit());
        let led = self.led.unwrap_or(blank[0] as f32) + LEASH_SPEED * LAYERS_PER_DEPOSIT as f32;
        self.led = Some(if led < 2.0 * last_row { led } else { 0.0 });
        let (lead, level) = (last_row - (last_row - led).abs(), self.heat[layout.cell(blank)]);
        for point in self.area.around(blank, LEASH_REACH).points() {
            let (cell, slack) = (layout.cell(point), point[0] as f32 - lead);
            potential.charge_blank(cell, self.heat[cell] - level + stiffness * slack * slack);
        }
    }

    fn leave_heat(&mut self, layout: &Layout, potential: &mut Potential, blank: Point) {
        let (Area { first, end }, unit, radius) =
            (self.area.around(blank, HEAT_REACH), self.unit(), (HEAT_REACH + 1) as f32);
        let tent = |offset: i32| (1.0 - offset.abs() as f32 / radius) / radius;
        let squares = (layout.extent[0] as f32 / layout.extent[1] as f32).round();
        let per_move = HEAT + HEAT_PER_SQUARE * (squares - 1.0);
        for row in first[0]..end[0] {
            let amount = per_move * LAYERS_PER_DEPOSIT as f32 * tent(row as i32 - blank[0] as i32);
            let cells = layout.cell([row, first[1]])..layout.cell([row, end[1]]);
            let slots = self.heat[cells.clone()].iter_mut().zip(&mut potential.blank_costs[cells]);
            for ((heat, cost), offset) in slots.zip(first[1] as i32 - blank[1] as i32..) {
                *heat += amount * tent(offset);
                *cost = cost.wrapping_add((amount * tent(offset) * unit) as i32);
            }
        }
    }
}
