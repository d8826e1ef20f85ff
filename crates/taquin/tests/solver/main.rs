//! The solver through its public interface: limits, batches, stores, checkpoints and work units.

mod checkpoints;
mod counts;
mod limits;
mod model;
mod store;
mod units;
mod walls;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use taquin::text::Setup;
use taquin::tools::Scrambler;
use taquin::{Clock, Options, Puzzle, Solver};

fn parse(text: &str) -> Puzzle {
    Setup::new().parse(text).unwrap()
}

fn uniform(size: &str, seed: u64) -> Puzzle {
    let solved = Setup::new().solved(size.parse().unwrap()).unwrap();
    solved.starting_from(Scrambler::new(&solved, seed).board()).unwrap()
}

/// Too little memory for any table that takes long to build.
fn small() -> taquin::SolverBuilder {
    Solver::builder().memory(24 << 20)
}

/// A 15-puzzle that takes several turns with small tables, and its optimal length.
fn hard() -> (Puzzle, u64) {
    let solve = |puzzle: Puzzle| {
        let answer = small().build().solve(&puzzle, &Options::new().node_limit(4_000_000)).unwrap();
        (answer.is_optimal() && answer.counts.generated > 500_000).then_some((puzzle, answer.lower_bound))
    };
    static CASE: std::sync::OnceLock<(Puzzle, u64)> = std::sync::OnceLock::new();
    CASE.get_or_init(|| (0..).find_map(|seed| solve(uniform("4x4", seed))).unwrap()).clone()
}

/// A board whose last iterations are worth a split, and its optimal length by the one-ended search.
fn two_ended() -> (Puzzle, u64) {
    let one_ended = Options::new().algorithm(taquin::Algorithm::IdaStar).heuristic(taquin::Heuristic::Patterns);
    let solve = |puzzle: Puzzle| {
        let answer = small().build().solve(&puzzle, &one_ended.clone().node_limit(60_000_000)).unwrap();
        (answer.is_optimal() && answer.counts.generated > 20_000_000).then_some((puzzle, answer.lower_bound))
    };
    static CASE: std::sync::OnceLock<(Puzzle, u64)> = std::sync::OnceLock::new();
    // The seeds before this take long to turn down.
    CASE.get_or_init(|| (5..).find_map(|seed| solve(uniform("5x4", seed))).unwrap()).clone()
}

/// A clock that goes on by a fixed step each time that it is read.
struct Ticking(AtomicU64, Duration);

impl Ticking {
    fn by(step: Duration) -> Ticking {
        Ticking(AtomicU64::new(0), step)
    }
}

impl Clock for Ticking {
    fn now(&self) -> Duration {
        self.1 * self.0.fetch_add(1, Ordering::Relaxed) as u32
    }
}
