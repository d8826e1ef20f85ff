//! Sorts a big board roughly. The blank is led to and fro on a leash, and on its way moves tiles towards their homes.

use super::super::beam::{Arena, Beam};
use super::super::potential::{Distances, Potential, raised};
use super::window::{Plan, Scouts, Window, horizon};
use super::{Game, Point};
use crate::runtime::Threads;

/// How much of a plan is played. The rest was chosen with too little foresight.
pub(super) const PLAYED_SHARE: f32 = 0.45;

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
        let wanted = if mean < k!(NEARLY, 3.0) { k!(ROAM, 0.5) } else { 0.1 };
        self.route.clear();
        if mean < k!(DONE, 1.5) || self.count > 1 && gained <= wanted * moves {
            return;
        }
        // The farther the tiles have to go, the more it pays to keep them abreast.
        let power = (k!(RP0, 1.4) + k!(RP1, 0.3) * 4.0 * (raised(mean, 0.25) - 1.0)).min(k!(PMAX, 2.0));
        self.distances = Distances::new(game.board.width, game.board.height, power);
        let thin = game.board.width.min(game.board.height) <= k!(LANE, 5.0) as usize;
        self.route = route(game.extent(), game.blank(), if thin { 1 } else { self.count % 2 });
        (self.along, self.count, self.before) = (0.0, self.count + 1, (game.manhattan, game.path.len()));
    }

    pub fn advance(&mut self, game: &mut Game, scouts: &mut Scouts, width: usize, threads: &Threads) -> u64 {
        let window = Window::new(game, [0, 0], k!(SIDE, 11.0) as usize);
        let (arena, depth) = (window.arena(game), horizon(width));
        // Linger where there is much to gain, and hurry elsewhere.
        let speed =
            k!(SPEED, 0.1) * raised(self.usual_gain / self.recent_gain.max(0.02), k!(ADAPT, 1.2)).clamp(0.2, 6.0);
        let lead = self.route[((self.along + depth as f32 * speed) as usize).min(self.route.len() - 1)];
        let (lead, (drift, scale)) = (window.relative(lead), self.slopes(&arena, window.cells()));
        let leash = |cell: usize| {
            let [down, right] = [0, 1].map(|axis| f32::from(arena.points[cell][axis] - lead[axis]));
            k!(LEASH, 0.06) * scale * (down * down + right * right)
        };
        let mut guide = Potential::new(&self.distances);
        for (cell, &[row, column]) in arena.points.iter().enumerate().take(window.cells()) {
            guide.blank_costs[cell] = (leash(cell) + drift[0] * f32::from(row) + drift[1] * f32::from(column)) as i32;
        }

        let plan = scouts.search(&arena, &guide, width, threads, |beam: &mut Beam, width| {
            let nodes = (beam.depth()..depth).map(|_| beam.step(&guide, width) as u64).sum();
            let plan = |leader: usize| Plan { score: beam.nodes()[leader].score, path: beam.path_to(leader), nodes };
            beam.leader().map(plan).unwrap_or_default()
        });
        let played = (depth as f32 * k!(COMMIT, PLAYED_SHARE)) as usize;
        plan.path.iter().take(played).for_each(|&step| game.play(step));

        let end = plan.path.iter().fold(arena.blank, |cell, &step| arena.beside(cell, step as usize));
        let gain = (leash(end.into()) - leash(arena.blank.into()) - plan.score as f32) / scale / depth as f32;
        self.recent_gain += 0.5 * (gain.max(0.0) - self.recent_gain);
        self.usual_gain += k!(USUAL, 0.02) * (gain.max(0.02) - self.usual_gain);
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
        let near = |point: &[i16; 2]| {
            (1..=k!(RAD, 3.0) as u16).contains(&point[0].abs_diff(blank[0]).max(point[1].abs_diff(blank[1])))
        };
        let (mut drift, mut best, mut count) = ([0.0; 2], 0.0, 0.0);
        for (home, point) in arena.homes.iter().zip(&arena.points).take(cells).filter(|(_, point)| near(point)) {
            let [rows, columns] = [0, 1].map(|axis| home[axis].abs_diff(point[axis]));
            let nearer = [[rows.saturating_sub(1), columns], [rows, columns.saturating_sub(1)]];
            let gains = nearer.map(|gap| (self.distances.cost([rows, columns]) - self.distances.cost(gap)) as f32);
            (0..2).for_each(|axis| drift[axis] += f32::from((point[axis] - home[axis]).signum()) * gains[axis]);
            best += gains[0].max(gains[1]).max(super::super::potential::STEP);
            count += 1.0;
        }
        (drift.map(|sum| k!(MEAN, 1.1) * sum / count), best / count)
    }
}

/// A way from `start` that covers the board in lanes. They are rows if `across` is 0, and columns if it is 1.
fn route(extent: Point, start: Point, across: usize) -> Vec<Point> {
    let (along, lanes) = (1 - across, extent[across].div_ceil(k!(LANE, 5.0) as usize));
    let is_late = |axis: usize| 2 * start[axis] > extent[axis];
    let margin = (k!(MARGIN, 1.0) as usize).min((extent[along] - 1) / 2);
    let mut ends = [margin, extent[along] - 1 - margin];
    if is_late(along) {
        ends.reverse();
    }
    let (mut route, mut here) = (vec![start], start);
    for lane in 0..lanes {
        let lane = if is_late(across) { lanes - 1 - lane } else { lane };
        for end in ends {
            let mut target = [end; 2];
            target[across] = (2 * lane + 1) * extent[across] / (2 * lanes);
            while here != target {
                let axis = usize::from(here[0].abs_diff(target[0]) < here[1].abs_diff(target[1]));
                here[axis] = if here[axis] < target[axis] { here[axis] + 1 } else { here[axis] - 1 };
                route.push(here);
            }
        }
        ends.reverse();
    }
    route
}
