//! How far each iteration reaches. Any limit from the lower bound up is sound, so a bad guess costs only time.

use taquin_model::Puzzle;

/// Each iteration should take about this many times the nodes of the last. With less, the earlier ones add up to too
/// much, and with more the last may overshoot the optimum too far.
const GROWTH: f64 = 4.0;

/// Small iterations say little about growth, so the stride changes by at most this factor at once.
const MAX_CHANGE: f64 = 2.0;

/// With tile costs nearly every node has its own estimate, so the limit rises in strides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Zero without costs, where each bound is worth an iteration of its own.
    stride: f64,
    /// The limit and the nodes of the last iteration.
    last: Option<(u64, u64)>,
}

impl Pace {
    /// A step away from home is paid twice, and one more such step makes a tree a few times larger.
    pub fn new(puzzle: &Puzzle) -> Pace {
        let (total, tiles) =
            super::tile_costs(puzzle).fold((0.0, 0.0), |(total, tiles), cost| (total + f64::from(cost), tiles + 1.0));
        Pace { stride: if puzzle.costs().is_some() { total / tiles } else { 0.0 }, last: None }
    }

    pub fn note_iteration(&mut self, limit: u64, nodes: u64) {
        if let Some((last_limit, last_nodes)) = self.last.replace((limit, nodes.max(1))) {
            let growth = (nodes as f64 / last_nodes as f64).max(1.0);
            let fitting = limit.saturating_sub(last_limit) as f64 * GROWTH.ln() / growth.ln();
            self.stride = fitting.min(self.stride * MAX_CHANGE).max(self.stride / MAX_CHANGE);
        }
    }

    /// The limit after this lower bound. It goes straight to the best solution's cost if that is near.
    pub fn next_limit(&self, lower_bound: u64, best: Option<u64>) -> u64 {
        let limit = self.last.map_or(0, |(last, _)| last + self.stride as u64).max(lower_bound).max(1);
        best.filter(|&best| best <= limit + (self.stride / 2.0) as u64).unwrap_or(limit)
    }
}
