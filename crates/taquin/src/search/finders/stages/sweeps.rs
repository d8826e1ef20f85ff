//! Sorts a big board roughly. The blank is led to and fro on a leash, and on its way moves tiles towards their homes.

use super::super::beam::{Arena, Beam};
use super::super::potential::{Distances, Potential, STEP, raised};
use super::window::{Plan, Scouts, Window, horizon};
use super::{Game, Point, route};
use crate::runtime::Threads;

const WINDOW_SIDE: usize = 13;
/// The cells that the end of the leash usually goes for each move.
const SPEED: f32 = 0.13;
/// What the blank pays for its squared distance from there, and for a turn if turns count, in good steps of a tile.
const LEASH: f32 = 0.03;
const TURN: f32 = 1.1;
/// How far from the blank the tiles' mean wish is taken.
const NEARBY: u16 = 5;
/// Mean distances of a tile: below the first, a whirl stands out from the noise; below the second, a sweep must
/// gain well to be followed by another; below the third, the bands take over.
const WHIRL_SHOWS: f32 = 15.0;
const NEARLY_SORTED: f32 = 3.0;
const SORTED: f32 = 1.5;
/// How much of a plan is played. The rest was chosen with too little foresight.
pub(super) const PLAYED_SHARE: f32 = 0.33;

pub(super) struct Sweeps {
    /// The way that the end of the leash takes in this sweep, or nothing after the last one.
    route: Vec<Point>,
    along: f32,
    count: usize,
    distances: Distances,
    /// The Manhattan distance and the number of moves when the sweep began.
    before: (usize, usize),
    /// What a move has gained in the last few windows, and in the last few dozen.
    recent_gain: f32,
    usual_gain: f32,
}

impl Sweeps {
    pub fn new(game: &Game) -> Sweeps {
        let mut sweeps = Sweeps {
            route: Vec::new(),
            along: 0.0,
            count: 0,
            distances: Distances::flat(0, 0),
            before: (0, 0),
            recent_gain: 0.5,
            usual_gain: 0.5,
        };
        sweeps.begin(game);
        sweeps
    }

    pub fn is_finished(&self) -> bool {
        self.route.is_empty()
    }

    /// Begins a sweep across the lanes of the last one, unless sweeping has stopped paying.
    fn begin(&mut self, game: &Game) {
        let mean = game.manhattan as f32 / game.places.len() as f32;
        let (gained, moves) = (self.before.0 as f32 - game.manhattan as f32, (game.path.len() - self.before.1) as f32);
        let wanted = if mean < NEARLY_SORTED { 0.55 } else { 0.1 };
        self.route.clear();
        if mean < SORTED || self.count > 1 && gained <= wanted * moves {
            return;
        }
        // The farther the tiles have to go, the more it pays to keep them abreast.
        let power = (1.5 + 1.6 * (raised(mean, 0.25) - 1.0)).min(2.0);
        self.distances = Distances::new(game.board.width, game.board.height, power);
        let thin = game.board.width.min(game.board.height) <= route::LANE;
        self.route.push(game.blank());
        if mean < WHIRL_SHOWS && !thin {
            route::add_laps(&mut self.route, game);
        }
        route::add_lanes(&mut self.route, game.extent(), if thin { 1 } else { self.count % 2 });
        (self.along, self.count, self.before) = (0.0, self.count + 1, (game.manhattan, game.path.len()));
    }

    pub fn advance(&mut self, game: &mut Game, scouts: &mut Scouts, width: usize, threads: &Threads) -> u64 {
        let window = Window::new(game, [0, 0], WINDOW_SIDE);
        let (arena, depth) = (window.arena(game), horizon(width));
        // Linger where there is much to gain, and hurry elsewhere.
        let speed = SPEED * raised(self.usual_gain / self.recent_gain.max(0.02), 1.4).clamp(0.2, 6.0);
        let lead = self.route[((self.along + depth as f32 * speed) as usize).min(self.route.len() - 1)];
        let (lead, (drift, scale)) = (window.relative(lead), self.slopes(&arena, window.cells()));
        let leash = |cell: usize| {
            let [down, right] = [0, 1].map(|axis| f32::from(arena.points[cell][axis] - lead[axis]));
            LEASH * scale * (down * down + right * right)
        };
        let mut guide = Potential::new(&self.distances);
        guide.turn = if game.board.counts_turns { (TURN * scale) as i32 } else { 0 };
        for (cell, &[row, column]) in arena.points.iter().enumerate().take(window.cells()) {
            guide.blank_costs[cell] = (leash(cell) + drift[0] * f32::from(row) + drift[1] * f32::from(column)) as i32;
        }

        let plan = scouts.search(&arena, &guide, width, threads, |beam: &mut Beam, width| {
            let nodes = (beam.depth()..depth).map(|_| beam.step(&guide, width) as u64).sum();
            let plan = |leader: usize| Plan { score: beam.nodes()[leader].score, path: beam.path_to(leader), nodes };
            beam.leader().map(plan).unwrap_or_default()
        });
        let played = (depth as f32 * PLAYED_SHARE) as usize;
        plan.path.iter().take(played).for_each(|&step| game.play(step));

        let end = plan.path.iter().fold(arena.blank, |cell, &step| arena.beside(cell, step as usize));
        let tolls = guide.turn * plan.path.chunk_by(|step, next| step == next).count() as i32;
        let gain = (leash(end.into()) - leash(arena.blank.into()) - (plan.score - tolls) as f32) / scale / depth as f32;
        self.recent_gain += 0.5 * (gain.max(0.0) - self.recent_gain);
        self.usual_gain += 0.03 * (gain.max(0.02) - self.usual_gain);
        self.along += played as f32 * speed;
        if self.along as usize >= self.route.len() {
            self.begin(game);
        }
        plan.nodes
    }

    /// What the tiles around the blank gain on average by a step up and by a step left, and by their best step.
    ///
    /// Where all tiles want to go one way, the blank would gain by running the other way, though it has to come
    /// back. Charging it the average cancels that, and leaves only what is gained by sorting.
    fn slopes(&self, arena: &Arena, cells: usize) -> ([f32; 2], f32) {
        let blank = arena.points[usize::from(arena.blank)];
        let near =
            |point: &[i16; 2]| (1..=NEARBY).contains(&point[0].abs_diff(blank[0]).max(point[1].abs_diff(blank[1])));
        let (mut drift, mut best, mut count) = ([0.0; 2], 0.0, 0.0);
        for (home, point) in arena.homes.iter().zip(&arena.points).take(cells).filter(|(_, point)| near(point)) {
            let [rows, columns] = [0, 1].map(|axis| home[axis].abs_diff(point[axis]));
            let nearer = [[rows.saturating_sub(1), columns], [rows, columns.saturating_sub(1)]];
            let gains = nearer.map(|gap| (self.distances.cost([rows, columns]) - self.distances.cost(gap)) as f32);
            (0..2).for_each(|axis| drift[axis] += f32::from((point[axis] - home[axis]).signum()) * gains[axis]);
            best += gains[0].max(gains[1]).max(STEP);
            count += 1.0;
        }
        (drift.map(|sum| sum / count), best / count)
    }
}
