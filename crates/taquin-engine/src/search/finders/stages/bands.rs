//! Finishes a roughly sorted board in bands of a few rows or columns, from the outside in.
//!
//! The tiles are due in a fixed order. Those that are due weigh more, and the blank is drawn to the first of them
//! that is not at home. The beam runs on from tile to tile and from band to band.

use taquin_core::Threads;

use super::Game;
use super::band_order::BandOrder;
use super::layout::{Area, Layout, Point, Position, distance};
use super::potential::{STEP, Shape, USUAL_WEIGHT};
use super::tree_beam::{Mark, TreeBeam};

/// A band has this many rows or columns at a width of 1, and more for each doubling of the width.
const MIN_THICKNESS: f32 = 1.5;
const THICKNESS_GROWTH: f32 = 0.3;
const POWER: f32 = 1.64;
const MANHATTAN_SHARE: f32 = 0.16;
/// The extra weight of the tiles that are due, and how much of it is left for each later one.
const URGENCY: f32 = 2.5;
const URGENCY_DECAY: f32 = 0.27;
/// How many later tiles get any.
const LOOKAHEAD: usize = 16;
/// In steps of a tile: what the blank pays for each row or column between it and the next tile, beyond the slack.
const PULL: f32 = 3.5;
const SLACK: f32 = 1.2;
/// The blank may not go farther than this from the leader's.
const REACH: usize = 8;
/// What a turn costs if turns count, in steps of a tile.
const TURN: f32 = 1.0;
/// After each so many layers without progress, the urgency and the pull grow by these shares.
const LAYERS_PER_NUDGE: usize = 8;
const URGENCY_NUDGE: f32 = 0.36;
const PULL_NUDGE: f32 = 0.13;
/// The layers without progress after which a rescue begins, and after which one has failed.
const PATIENCE: usize = 50;
/// A rescue is this wide at first, and twice as wide after each failure.
const RESCUE_WIDTH: usize = 128;
const MAX_FAILURES: u32 = 6;
/// A band is closed when this many tiles of the next are home.
const CLOSING_DELAY: usize = 2;

pub(super) struct Bands {
    /// The tiles outside the last corner, in the order of solving.
    order: Vec<u32>,
    /// For each band that is still open, the last first: how many tiles are solved with it, and what is then left.
    open_bands: Vec<(usize, Area)>,
    /// The part of the board that the blank keeps to, and how many tiles are outside it.
    open: Area,
    closed: usize,
    /// The most tiles, in their order, that a leader has had at home.
    due: usize,
    /// The least that has been left to do for the next tile, where that was, and how many layers ago.
    record: usize,
    mark: Mark,
    stalled: usize,
    /// While a rescue is on, how many have failed before it.
    rescue: Option<u32>,
    /// The due tile and the nudges that the weights were set for.
    weighed_for: Option<(usize, usize)>,
    /// The cells that the blank may be on, and the point and the force that it is drawn with.
    pulled: (Area, Point, f32),
    pub is_finished: bool,
    pub is_stuck: bool,
}

impl Bands {
    /// The widest layer that a rescue makes.
    pub const MAX_RESCUE_WIDTH: usize = RESCUE_WIDTH << MAX_FAILURES;

    /// Bands that leave only `rest`, for a beam of about this width. The blank's home is in that.
    pub fn new(game: &mut Game, rest: Area, blanks_home: usize, width: usize) -> Bands {
        let (layout, whole) = (&game.layout, Area::of(game.layout.extent));
        let max_thickness = (MIN_THICKNESS + THICKNESS_GROWTH * width.ilog2() as f32) as usize;
        let blank = layout.point(game.beam.leaders_blank());
        let BandOrder { order, mut bands } = BandOrder::new(layout, blank, rest, blanks_home, max_thickness);
        bands.reverse();
        game.potential.reshape(layout, Shape { power: POWER, manhattan_share: MANHATTAN_SHARE, distance: 1.0 });
        Bands {
            order,
            open_bands: bands,
            open: whole,
            closed: 0,
            due: 0,
            record: usize::MAX,
            mark: game.beam.mark(),
            stalled: 0,
            rescue: None,
            weighed_for: None,
            pulled: (whole, [0, 0], 0.0),
            is_finished: false,
            is_stuck: false,
        }
    }

    pub fn tiles_left(&self) -> usize {
        self.order.len() - self.due
    }

    /// How many tiles are at home, in their order.
    fn solved(&self, position: &Position) -> usize {
        self.closed + self.order[self.closed..].iter().take_while(|&&tile| position.is_home(tile as usize)).count()
    }

    pub fn are_solved_in(&self, position: &Position) -> bool {
        self.solved(position) == self.order.len()
    }

    /// Takes the beam back to the last progress, and returns the part of the board that is not closed.
    pub fn retreat(&self, layout: &Layout, beam: &mut TreeBeam) -> Area {
        beam.rewind(layout, &self.mark);
        self.open
    }

    /// Makes about `nodes` nodes, or fewer if the bands end, and says how many.
    pub fn advance(&mut self, game: &mut Game, width: usize, nodes: u64, threads: &Threads) -> u64 {
        let mut made = 1;
        while made <= nodes {
            // New weights slow a layer down, so they are not set for each.
            if self.rescue.is_some() || game.beam.depth().is_multiple_of(2) || self.stalled > PATIENCE {
                self.review(game);
            }
            if self.is_finished || self.is_stuck {
                break;
            }
            let width = self.rescue.map_or(width, |failures| RESCUE_WIDTH << failures);
            let count = game.beam.step(&game.layout, &game.potential, width, threads);
            self.stalled += if count == 0 { PATIENCE } else { 1 };
            made += count as u64;
        }
        made
    }

    /// Looks at the leader's progress, and sets the weights and the pull on the blank to suit it.
    fn review(&mut self, game: &mut Game) {
        let position = game.beam.visit(&game.layout, game.beam.leader());
        let solved = self.solved(position);
        let Some(tile) = self.order.get(solved).map(|&tile| tile as usize) else {
            self.is_finished = true;
            return;
        };
        let (blank, place) = (game.layout.point(position.blank), find(&game.layout, position, tile));
        // A step of the tile counts as four of the blank, which may go round it freely.
        let left = 4 * distance(place, game.layout.point(tile)) + distance(blank, place).max(3);
        let has_advanced = solved > self.due;
        if has_advanced || solved == self.due && left < self.record {
            (self.due, self.record, self.stalled, self.mark) = (solved, left, 0, game.beam.mark());
            self.close_bands(game);
        }
        if self.stalled > PATIENCE || self.rescue.is_some() && has_advanced {
            self.switch_rescue(game, has_advanced);
            return self.review(game);
        }
        let nudges = if self.rescue.is_some() { 0 } else { self.stalled / LAYERS_PER_NUDGE };
        self.weigh(game, nudges);
        let force = if self.rescue.is_some() { 0.25 } else { PULL * (1.0 + PULL_NUDGE * nudges as f32) };
        self.pull(game, self.open.around(blank, REACH), place, force);
        game.potential.turn_cost = if game.counts_turns && self.rescue.is_none() { (TURN * STEP) as i32 } else { 0 };
    }

    /// Goes back to the last progress, and begins a rescue or a wider one, or ends one that has succeeded.
    ///
    /// A rescue brings the next tile home when that takes a long detour, as it does at the end of a band. All later
    /// tiles weigh nothing and look alike, which leaves so few boards that a beam sees nearly all of them.
    fn switch_rescue(&mut self, game: &mut Game, has_advanced: bool) {
        let rescue = if has_advanced { None } else { Some(self.rescue.map_or(0, |failures| failures + 1)) };
        self.is_stuck = rescue.is_some_and(|failures| failures > MAX_FAILURES);
        game.beam.rewind(&game.layout, &self.mark);
        game.potential.weights_mut().fill(if rescue.is_some() { 0 } else { USUAL_WEIGHT });
        (self.rescue, self.record, self.stalled, self.weighed_for) = (rescue, usize::MAX, 0, None);
    }

    /// Shuts the blank out of the bands that the leader has left behind, and drops the nodes that have not.
    fn close_bands(&mut self, game: &mut Game) {
        while let Some((end, rest)) = self.open_bands.pop_if(|(end, _)| *end + CLOSING_DELAY <= self.due) {
            self.order[self.closed..end].iter().for_each(|&cell| game.layout.close(cell as usize));
            game.beam.retain(&game.layout, |position| self.solved(position) >= end);
            (self.open, self.closed) = (rest, end);
        }
    }

    fn weigh(&mut self, game: &mut Game, nudges: usize) {
        let last = self.weighed_for.replace((self.due, nudges));
        if last == self.weighed_for {
            return;
        }
        let (usual, weights) = (f32::from(USUAL_WEIGHT), game.potential.weights_mut());
        let mut extra = usual * URGENCY * (1.0 + URGENCY_NUDGE * nudges as f32);
        let from = last.map_or(self.closed, |(due, _)| due.saturating_sub(2 * LOOKAHEAD));
        for (rank, &tile) in self.order.iter().enumerate().take(self.due + LOOKAHEAD).skip(from) {
            weights[tile as usize] = match self.rescue {
                Some(_) => USUAL_WEIGHT * i16::from(rank <= self.due),
                None => (usual + extra) as i16,
            };
            extra *= if rank >= self.due { URGENCY_DECAY } else { 1.0 };
        }
        game.beam.reweigh();
    }

    /// Keeps the blank in an area, and draws it to a point.
    fn pull(&mut self, game: &mut Game, area: Area, target: Point, force: f32) {
        let (last_area, last_target, last_force) = self.pulled;
        let has_shifted = distance(area.first, last_area.first).max(distance(area.end, last_area.end)) > REACH / 3;
        if !has_shifted && (target, force) == (last_target, last_force) {
            return;
        }
        self.pulled = (area, target, force);
        let cost = |axis: usize, line: usize| force * STEP * (line.abs_diff(target[axis]) as f32 - SLACK).max(0.0);
        let columns: Vec<i32> = (area.first[1]..area.end[1]).map(|column| cost(1, column) as i32).collect();
        game.potential.bar_blank(&game.layout, last_area);
        for row in area.first[0]..area.end[0] {
            let (base, slots) =
                (cost(0, row) as i32, &mut game.potential.blank_costs[game.layout.cell([row, area.first[1]])..]);
            slots.iter_mut().zip(&columns).for_each(|(slot, column)| *slot = base + column);
        }
    }
}

/// Where a tile is. It is sought in growing squares around its home, since it is seldom far.
fn find(layout: &Layout, position: &Position, tile: usize) -> Point {
    let holds_it = |&point: &Point| {
        let cell = layout.cell(point);
        position.tiles[cell] as usize == tile && cell != position.blank
    };
    let within = |reach: usize| Area::of(layout.extent).around(layout.point(tile), reach).points().find(holds_it);
    (0..=8).find_map(|doublings| within(1 << doublings)).expect("the tile is on the board")
}
