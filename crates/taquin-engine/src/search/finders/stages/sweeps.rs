//! Sorts a big board roughly, in sweeps of the blank over all of it.

use taquin_core::Threads;

use super::super::power::raised;
use super::Game;
use super::layout::{Area, Point, walk};
use super::potential::Shape;
use super::roamer::Roamer;
use super::tree_beam::TreeBeam;

/// Sweeps end at this mean distance of a tile, or when a move lowers the Manhattan distance by less than this.
const SORTED: f32 = 1.7;
const MIN_GAIN: f32 = 0.12;
/// About how many moves it takes to tell what they gain.
const TELLING_MOVES: f32 = 300.0;
/// The power of the tiles' distances in the potential: at a mean distance of 1, its growth, and its limit.
/// The farther the tiles have to go, the more it pays to keep them abreast.
const MIN_POWER: f32 = 1.75;
const POWER_GROWTH: f32 = 1.6;
const MAX_POWER: f32 = 2.2;
/// The potential is shaped again when the mean distance has fallen to this share.
const RESHAPE_AT: f32 = 0.8;
/// A narrower strip loses more at its borders than its thread gains.
const MIN_STRIP_SIDE: usize = 16;
/// From this width for each thread, threads share the layers of one beam instead.
const MAX_STRIP_WIDTH: usize = 4000;
/// Below this mean distance of a tile, the seams between strips cost more than the threads gain.
const MIN_STRIP_DISTANCE: f32 = 5.0;
/// The moves for each cell after which strips are joined, and cut the other way.
const STRIP_PERIOD: f32 = 1.0;
/// About how many moves it takes to lower the Manhattan distance by one.
const MOVES_PER_STEP: f64 = 1.4;

pub(super) struct Sweeps {
    whole: Roamer,
    /// Threads can each sweep a strip. They do not touch each other's tiles, so their moves can be played in turn.
    strips: Vec<Strip>,
    /// 0 if the latest strips were rows, and 1 if they were columns.
    across: usize,
    /// The Manhattan distance and the number of moves when the sweep began.
    pub manhattan: usize,
    depth: usize,
    /// What a move has gained lately.
    gain: f32,
    /// The mean distance that the potential was last shaped for.
    shaped_for: f32,
    pub is_finished: bool,
}

struct Strip {
    /// Where its blank starts: on the border with the strip before it.
    entrance: Point,
    game: Game,
    roamer: Roamer,
    moves_wanted: usize,
    made: u64,
}

impl Sweeps {
    pub fn new(game: &Game, manhattan: usize) -> Sweeps {
        Sweeps {
            whole: Roamer::new(&game.layout, Area::of(game.layout.extent), game.counts_turns),
            strips: Vec::new(),
            across: 0,
            manhattan,
            depth: 0,
            gain: 1.0,
            shaped_for: f32::MAX,
            is_finished: false,
        }
    }

    /// About how many more moves the sweeps will make.
    pub fn moves_left(&self, game: &Game) -> f64 {
        let begun = game.beam.depth() - self.depth + self.strips.iter().map(|strip| strip.roamer.moves).sum::<usize>();
        let steps = self.manhattan as f64 - f64::from(SORTED) * game.layout.area() as f64;
        if self.is_finished { 0.0 } else { (MOVES_PER_STEP * steps - begun as f64).max(0.0) }
    }

    /// How many threads are at work on strips.
    pub fn strips(&self) -> usize {
        self.strips.len()
    }

    /// Makes about `nodes` nodes, or fewer if a sweep ends, and says how many.
    pub fn advance(&mut self, game: &mut Game, width: usize, nodes: u64, threads: &Threads) -> u64 {
        if self.strips.is_empty() && self.whole.is_between_periods() {
            self.take_stock(game);
            if self.is_finished {
                return 1;
            }
            if width < MAX_STRIP_WIDTH * threads.count() && self.shaped_for > MIN_STRIP_DISTANCE {
                self.cut_strips(game, threads.count());
            }
        }
        if self.strips.is_empty() {
            return self.whole.roam(game, width, nodes, threads);
        }
        let (share, own_threads) =
            (nodes.div_ceil(self.strips.len() as u64), threads.at_most(threads.count() / self.strips.len()));
        threads.for_each(self.strips.iter_mut(), |strip| {
            strip.made = 0;
            while strip.made < share && !strip.is_finished() {
                strip.made += strip.roamer.roam(&mut strip.game, width, share - strip.made, &own_threads);
            }
        });
        let made = self.strips.iter().map(|strip| strip.made).sum();
        if self.strips.iter().all(Strip::is_finished) {
            self.join_strips(game);
        }
        made
    }

    /// Ends the sweeps if they have stopped paying, and else suits the potential to the distances that are left.
    fn take_stock(&mut self, game: &mut Game) {
        let position = game.beam.visit(&game.layout, game.beam.leader());
        let manhattan = position.manhattan(&game.layout);
        let (mean, moves) = (manhattan as f32 / game.layout.area() as f32, game.beam.depth() - self.depth);
        if moves > 0 {
            // A short sweep says little, and on a thin board it covers only one stretch.
            let trust = (moves as f32 / TELLING_MOVES).min(if game.layout.is_thin() { 0.02 } else { 0.5 });
            self.gain += trust * ((self.manhattan as f32 - manhattan as f32) / moves as f32 - self.gain);
        }
        (self.manhattan, self.depth) = (manhattan, game.beam.depth());
        self.is_finished = mean < SORTED || self.gain < MIN_GAIN;
        if !self.is_finished && mean < RESHAPE_AT * self.shaped_for {
            let power = (MIN_POWER + POWER_GROWTH * (raised(mean, 0.25) - 1.0)).min(MAX_POWER);
            game.potential.reshape(&game.layout, Shape { power, manhattan_share: 0.0, distance: mean });
            game.beam.reweigh();
            self.shaped_for = mean;
        }
    }

    /// Cuts up to `count` strips across the last ones, if the board is large enough. The first is nearest to the blank.
    fn cut_strips(&mut self, game: &mut Game, count: usize) {
        self.across = 1 - self.across;
        let (extent, across) = (game.layout.extent, self.across);
        let count = count.min(extent[across] / MIN_STRIP_SIDE);
        if count < 2 || game.layout.is_thin() || game.layout.has_walls {
            return;
        }
        game.beam.restart(&game.layout, game.beam.leader(), []);
        let blank = game.layout.point(game.beam.leaders_blank());
        let mut entrance = blank;
        for place in 0..count {
            let strip = if 2 * blank[across] < extent[across] { place } else { count - 1 - place };
            let mut area = Area::of(extent);
            (area.first[across], area.end[across]) =
                (strip * extent[across] / count, (strip + 1) * extent[across] / count);
            entrance[across] = entrance[across].clamp(area.first[across], area.end[across] - 1);
            self.strips.push(Strip::new(game, area, entrance));
            entrance[1 - across] = extent[1 - across] / 2;
        }
    }

    /// Plays what the strips have done so far in the game.
    pub fn join_strips(&mut self, game: &mut Game) {
        for Strip { entrance, game: Game { beam, .. }, .. } in self.strips.drain(..) {
            let way_in = walk(game.layout.point(game.beam.leaders_blank()), entrance, 1 - self.across);
            let steps = way_in.chain(beam.settled().iter().copied()).chain(beam.unsettled(beam.leader()));
            game.beam.restart(&game.layout, 0, steps);
        }
    }
}

impl Strip {
    fn new(game: &mut Game, area: Area, entrance: Point) -> Strip {
        let (mut layout, mut position) = (game.layout.clone(), game.beam.visit(&game.layout, 0).clone());
        layout.confine(area);
        position.blank = layout.cell(entrance);
        let roamer = Roamer::new(&layout, area, game.counts_turns);
        let game = Game { layout, potential: game.potential.clone(), beam: TreeBeam::new(position), ..*game };
        Strip { entrance, game, roamer, moves_wanted: (STRIP_PERIOD * area.cells() as f32) as usize, made: 0 }
    }

    fn is_finished(&self) -> bool {
        self.roamer.moves >= self.moves_wanted
    }
}
