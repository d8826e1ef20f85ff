//! Makes samples by playing: look ahead with a narrow beam, jump to the best board, and repeat.

use clap::Args;
use fastrand::Rng;
use taquin_engine::training::{Arena, Beam, MOVE, Network};
use taquin_model::Size;

/// How much of a target comes from the rest of the game, rather than from the estimate after one jump.
const LAMBDA: f32 = 0.3;
/// A game ends after this many jumps without progress, so that dead ends do not fill the samples.
const MAX_STALLS: usize = 3;

pub struct Sample {
    pub board: Vec<u8>,
    pub moves_left: f32,
}

#[derive(Args)]
pub struct Player {
    /// The board's width and height, such as 3x12.
    #[arg(long)]
    pub size: Size,
    /// The share of games on a narrower board, which the network also serves.
    #[arg(long, default_value_t = 0.1)]
    narrower: f32,
    /// The width of a look ahead.
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..))]
    width: u8,
    /// The mean depth of a look ahead.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(2..100))]
    depth: u8,
    /// The share of games that start near the goal.
    #[arg(long, default_value_t = 0.2)]
    near: f32,
}

/// A solvable board: uniform, or after a random walk of `walk` steps.
fn scramble(width: usize, height: usize, walk: Option<usize>, rng: &mut Rng) -> Vec<u16> {
    let mut tiles: Vec<u16> = (0..(width * height) as u16).collect();
    let mut blank = tiles.len() - 1;
    if walk.is_none() {
        let mut odd = false;
        for cell in 1..blank {
            let other = rng.usize(..=cell);
            tiles.swap(cell, other);
            odd ^= cell != other;
        }
        tiles.swap(0, usize::from(odd));
    }
    for _ in 0..walk.unwrap_or(8 * tiles.len()) {
        let (row, column) = (blank / width, blank % width);
        let next = match rng.u8(..4) {
            0 if row > 0 => blank - width,
            1 if column > 0 => blank - 1,
            2 if column + 1 < width => blank + 1,
            3 if row + 1 < height => blank + width,
            _ => blank,
        };
        tiles.swap(blank, next);
        blank = next;
    }
    tiles
}

impl Player {
    fn opening(&self, network: &Network, rng: &mut Rng) -> Arena {
        let (full, side) = (self.size.width(), self.size.height());
        let width = if rng.f32() < self.narrower { rng.usize(2..full) } else { full };
        let walk = if rng.f32() < self.near {
            Some(10.0 * (side as f32).powf(2.5 * rng.f32()))
        } else {
            (rng.f32() < 0.25).then(|| (side as f32).powf(2.5 + 2.5 * rng.f32()))
        };
        network.arena(width, &scramble(width, side, walk.map(|steps| steps as usize), rng))
    }

    /// Plays one game. Only the boards that a look ahead starts from are samples: those that it passes through
    /// were chosen for what follows them, so their outcomes are too good.
    pub fn play(&self, network: &Network, rng: &mut Rng) -> Vec<Sample> {
        let (width, mut arena) = (self.width.into(), self.opening(network, rng));
        let mut beam = Beam::new(arena.clone(), network, width, usize::MAX);
        let (mut jumps, mut lowest, mut stalls) = (Vec::new(), f32::MAX, 0);
        while stalls < MAX_STALLS && beam.solved().is_none() {
            let depth = rng.u8(self.depth - 1..=self.depth + 1).into();
            while beam.depth() < depth && beam.solved().is_none() && beam.step(network, width) > 0 {}
            let Some(best) = beam.solved().or(beam.leader()) else { break };
            let start = std::mem::replace(&mut arena.board, beam.board(best).to_vec());
            arena.blank = beam.nodes()[best].blank;
            let estimate = match arena.bound() {
                0 => 0.0,
                bound => (beam.nodes()[best].score as f32 / MOVE as f32).max(bound as f32),
            };
            jumps.push((start, beam.depth() as f32, estimate));
            (lowest, stalls) = if estimate < lowest - 1.0 { (estimate, 0) } else { (lowest, stalls + 1) };
            beam.restart(arena.clone(), network, usize::MAX);
        }
        let mut later = jumps.last().map_or(0.0, |&(_, _, estimate)| estimate);
        let sample = |(board, moves, estimate)| {
            later = moves + LAMBDA * later + (1.0 - LAMBDA) * estimate;
            Sample { board, moves_left: later }
        };
        let mut samples: Vec<Sample> = jumps.into_iter().rev().map(sample).collect();
        if arena.bound() == 0 && rng.u8(..4) == 0 {
            samples.push(Sample { board: arena.board, moves_left: 0.0 });
        }
        samples
    }
}

/// The mean length that a beam finds on uniform boards, which are the same at every call, and how often it fails.
pub fn examine(network: &Network, size: Size, width: usize, boards: usize) -> (f64, usize) {
    let mut rng = Rng::with_seed(0);
    let solve = |_| {
        let arena = network.arena(size.width(), &scramble(size.width(), size.height(), None, &mut rng));
        let mut beam = Beam::new(arena, network, width, 2 * size.area() * size.height());
        while beam.solved().is_none() && beam.step(network, width) > 0 {}
        beam.solved().map(|_| beam.depth())
    };
    let lengths: Vec<usize> = (0..boards).filter_map(solve).collect();
    (lengths.iter().sum::<usize>() as f64 / lengths.len() as f64, boards - lengths.len())
}
