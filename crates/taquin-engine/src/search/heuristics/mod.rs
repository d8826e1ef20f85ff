//! Estimates of the score still to pay, kept up to date as tiles slide.

mod bypasses;
mod clusters;
mod conflicts;
mod manhattan;
pub(crate) mod partition;
mod patterns;

use std::sync::Arc;

use bypasses::Bypasses;
use conflicts::Conflicts;
use manhattan::Manhattan;
use patterns::Patterns;
use taquin_model::{Metric, Puzzle};

use crate::search::heuristics::partition::Partitions;
use crate::search::rules::{Kind, MOVE_BITS, Rules, Score};

#[derive(Clone)]
pub struct Estimator(Method);

#[derive(Clone)]
enum Method {
    Zero,
    Hamming(Score),
    Distances(Manhattan, Option<Conflicts>, Option<Bypasses>),
    Tables(Manhattan, Patterns),
}

impl Estimator {
    /// Always zero.
    pub fn none() -> Estimator {
        Estimator(Method::Zero)
    }

    pub fn hamming() -> Estimator {
        Estimator(Method::Hamming(0))
    }

    pub fn manhattan(rules: &Rules) -> Estimator {
        Estimator(Method::Distances(Manhattan::new(rules), None, None))
    }

    pub fn linear_conflict(rules: &Rules) -> Estimator {
        Estimator(Method::Distances(Manhattan::new(rules), Some(Conflicts::new(rules)), Bypasses::new(rules)))
    }

    pub(crate) fn patterns(rules: &Rules, partitions: Arc<Partitions>) -> Estimator {
        Estimator(Method::Tables(Manhattan::new(rules), Patterns::new(rules, partitions)))
    }

    /// Starts afresh from a board, whose `cells` are as [`Rules::locate`] lists them.
    pub fn load(&mut self, rules: &Rules, board: &[Kind], cells: &[u16]) {
        match &mut self.0 {
            Method::Zero => {}
            Method::Hamming(total) => *total = misplaced(rules, board),
            Method::Distances(manhattan, conflicts, bypasses) => {
                manhattan.load(rules, cells);
                conflicts.iter_mut().for_each(|conflicts| conflicts.load(rules, board));
                bypasses.iter_mut().for_each(|bypasses| bypasses.load(rules, board));
            }
            Method::Tables(manhattan, patterns) => {
                manhattan.load(rules, cells);
                patterns.load(rules, cells);
            }
        }
    }

    /// A tile has just slid to the next cell: along axis 0 if that changed its row.
    #[inline]
    pub fn slide(&mut self, rules: &Rules, board: &[Kind], axis: usize, from: usize, to: usize) {
        let kind = board[to];
        match &mut self.0 {
            Method::Zero => {}
            Method::Hamming(total) => {
                let fills = |cell: usize| Score::from(rules.goal[cell] == kind && rules.is_named(cell));
                *total = *total + rules.weight(kind) * fills(from) - rules.weight(kind) * fills(to);
            }
            Method::Distances(manhattan, conflicts, bypasses) => {
                if let Some(bypasses) = bypasses {
                    bypasses.slide(rules, kind, from, to);
                }
                let (from, to) = (rules.coordinates[from][axis], rules.coordinates[to][axis]);
                manhattan.slide(rules, kind, axis, from, to);
                if let Some(conflicts) = conflicts {
                    conflicts.slide(rules, board, kind, axis, from, to);
                }
            }
            Method::Tables(manhattan, patterns) => {
                manhattan.slide(rules, kind, axis, rules.coordinates[from][axis], rules.coordinates[to][axis]);
                patterns.slide(rules, kind, from, to);
            }
        }
    }

    #[inline]
    pub fn value(&self, rules: &Rules) -> Score {
        // The steps whose axis is known, and the others.
        let (by_axis, others) = match &self.0 {
            Method::Zero => ([0; 2], 0),
            Method::Hamming(total) => ([0; 2], *total),
            Method::Distances(manhattan, None, _) => (manhattan.totals, 0),
            Method::Distances(manhattan, Some(conflicts), bypasses) => steps(manhattan, conflicts, bypasses.as_ref()),
            Method::Tables(manhattan, patterns) => (manhattan.totals, patterns.total()),
        };
        let mut score = by_axis[0] + by_axis[1] + others;
        if rules.metric == Metric::Multi {
            score =
                multi_moves(rules, by_axis.map(|score| score >> MOVE_BITS), others >> MOVE_BITS, [0; 2]) << MOVE_BITS;
        }
        if let Method::Tables(_, patterns) = &self.0 { score.max(patterns.hardest_subgoal()) } else { score }
    }
}

/// The score of the vertical and of the horizontal steps, and of those that the walls add to that.
#[inline]
fn steps(manhattan: &Manhattan, conflicts: &Conflicts, bypasses: Option<&Bypasses>) -> ([Score; 2], Score) {
    let others =
        bypasses.map_or(0, |bypasses| bypasses.total.saturating_sub(conflicts.totals[0] + conflicts.totals[1]));
    ([0, 1].map(|axis| manhattan.totals[axis] + conflicts.totals[axis]), others)
}

/// The best lower bound on the cost that takes no search and no table. For a plain puzzle it has the optimum's parity.
pub(crate) fn quick_bound(puzzle: &Puzzle) -> u64 {
    let rules = Rules::without_ties(puzzle);
    let (mut manhattan, mut conflicts, mut bypasses) =
        (Manhattan::new(&rules), Conflicts::new(&rules), Bypasses::new(&rules));
    manhattan.load(&rules, &rules.cells_of(&rules.start));
    conflicts.load(&rules, &rules.start);
    bypasses.iter_mut().for_each(|bypasses| bypasses.load(&rules, &rules.start));
    let (by_axis, others) = steps(&manhattan, &conflicts, bypasses.as_ref());
    match rules.metric {
        Metric::Single => misplaced(&rules, &rules.start).max(by_axis[0] + by_axis[1] + others),
        // One move carries at most one tile across a boundary.
        Metric::Multi => {
            multi_moves(&rules, by_axis, others, [0, 1].map(|axis| manhattan.busiest_boundary(&rules, axis)))
        }
    }
}

/// The weight of the tiles that the goal's cells still lack.
fn misplaced(rules: &Rules, board: &[Kind]) -> Score {
    let lacking = (0..board.len()).filter(|&cell| board[cell] != rules.goal[cell] && rules.is_named(cell));
    lacking.map(|cell| rules.weight(rules.goal[cell])).sum()
}

/// The fewest multi-tile moves that make these steps, and of which each axis has `at_least` so many.
#[inline]
fn multi_moves(rules: &Rules, by_axis: [u64; 2], others: u64, at_least: [u64; 2]) -> u64 {
    let slides = |steps: u64, side: usize| steps.div_ceil(side.max(2) as u64 - 1);
    let sides = rules.sides();
    let moves = alternating([0, 1].map(|axis| slides(by_axis[axis], sides[axis]).max(at_least[axis])));
    moves.max(slides(by_axis[0] + by_axis[1] + others, sides[0].max(sides[1])))
}

/// The fewest multi-tile moves that include this many on each axis. A shortest solution changes axis at every move.
fn alternating([vertical, horizontal]: [u64; 2]) -> u64 {
    2 * vertical.max(horizontal) - u64::from(vertical != horizontal)
}
