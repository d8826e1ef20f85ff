//! Predicts what other partitions would do to a plan's trees, from their distances at boards drawn from those trees.
//!
//! A pattern is looked up once at each board, and serves all partitions that have it. So a thousand partitions cost
//! about as much to compare as a few dozen would to sample.

use std::collections::{HashMap, HashSet};

use taquin_core::StopReason;
use taquin_model::grid::{CellSet, cells};

use super::candidates::Candidates;
use crate::search::Context;
use crate::search::provers::classic::database::{Pair, Pattern};
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::node::PAIR;
use crate::search::provers::classic::sampling::Sample;
use crate::search::provers::work::End;
use crate::tables::zero_aware::{MAX_CELLS, Partition};

/// About how many times larger one end's tree is for one more wasted move.
pub(super) const GROWTH_PER_WASTE: f64 = 7.0;

/// A distance that differs by more moves than this counts as if it differed by this.
const MAX_DIFFERENCE: i32 = 15;

/// Following one pattern to one board takes about this long for each move of the bound.
const SECONDS_PER_MOVE: f64 = 2.5e-9;

/// With fewer boards, the best of many partitions is only the luckiest. More than the most change no choice.
const MIN_BOARDS: usize = 60;
const THOROUGH_BOARDS: usize = 200;
const MAX_BOARDS: usize = 1500;

/// Fewer patterns for each end make too few partitions to choose from.
const MIN_PATTERNS: usize = 16;

/// Each of the four places is filled anew this many times. A third seldom changes any.
const PASSES: usize = 2;

/// How many boards a survey looks at, and at most how many patterns for each end.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub boards: usize,
    patterns: usize,
}

impl Scope {
    /// The widest that fits these seconds, if any does.
    pub fn within(candidates: &Candidates, bound: u64, seconds: f64) -> Option<Scope> {
        let lookups = (seconds / (bound as f64 * SECONDS_PER_MOVE)) as usize;
        let boards = (lookups / Scope::all_patterns(candidates)).clamp(MIN_BOARDS, MAX_BOARDS);
        Some(Scope { boards, patterns: lookups / boards / 2 }).filter(|scope| scope.patterns >= MIN_PATTERNS)
    }

    /// How many surveys of all patterns, with enough boards to trust them, fit these seconds.
    pub fn thorough_ones(candidates: &Candidates, bound: u64, seconds: f64) -> usize {
        (seconds / ((Scope::all_patterns(candidates) * THOROUGH_BOARDS) as f64 * bound as f64 * SECONDS_PER_MOVE))
            as usize
    }

    /// An end's partitions that are within this scope, the highest distance at the root first, and their patterns.
    fn partitions(self, candidates: &Candidates, end: End) -> (Vec<&Partition>, HashSet<CellSet>) {
        let (mut partitions, mut homes) = (Vec::new(), HashSet::new());
        for (partition, _) in &candidates.bought[end as usize] {
            if homes.len() + partition.iter().filter(|home| !homes.contains(*home)).count() <= self.patterns {
                homes.extend(partition.iter().copied());
                partitions.push(partition);
            }
        }
        (partitions, homes)
    }

    fn all_patterns(candidates: &Candidates) -> usize {
        2 * candidates.patterns.iter().map(HashMap::len).fold(MIN_PATTERNS, usize::max)
    }
}

/// The way from one end to a board.
struct Walk {
    /// The cells that each move's tile leaves and enters.
    slides: Vec<[u8; 2]>,
    /// For the tile that began on each cell, a bit for each of its moves.
    moves: [u64; MAX_CELLS],
}

/// The drawn boards from one end, and how many nodes each stands for.
struct Tree {
    instance: Instance,
    walks: Vec<Walk>,
    weight: f64,
}

/// A distance for each board, those from the start first.
type Distances = Vec<u16>;

/// All that is known of the distances to one end.
struct Readings<'a> {
    held: [Distances; PAIR],
    partitions: Vec<&'a Partition>,
    patterns: HashMap<CellSet, Distances>,
}

pub(super) struct Survey<'a> {
    trees: [Tree; 2],
    readings: [Readings<'a>; 2],
}

impl<'a> Survey<'a> {
    /// The samples are those of the trees that these pairs give under this bound.
    pub fn new(
        instance: &Instance,
        bound: u64,
        samples: &[Sample; 2],
        pairs: &[Pair; 2],
        candidates: &'a Candidates,
        scope: Scope,
        context: &Context,
    ) -> Result<Survey<'a>, StopReason> {
        let trees = End::BOTH.map(|end| Tree::new(instance.seen_from(end), &samples[end as usize], bound));
        let read = |pattern: &Pattern, to: End| -> Distances {
            End::BOTH.map(|end| trees[end as usize].distances(pattern, end == to)).concat()
        };
        let readings = End::BOTH.map(|to| {
            let (partitions, homes) = scope.partitions(candidates, to);
            let mut patterns: Vec<(CellSet, Distances)> = homes.into_iter().map(|home| (home, Vec::new())).collect();
            // A table's reflections follow each other, and so find much of it in the cache.
            let pattern = |home: &CellSet| &candidates.patterns[to as usize][home].0;
            patterns.sort_by_key(|(home, _)| pattern(home).table.shape);
            context.threads.for_each(patterns.iter_mut(), |(home, distances)| {
                if context.budget.check().is_ok() {
                    *distances = read(pattern(home), to);
                }
            });
            let held = pairs[to as usize].each_ref().map(|each| sum(each.patterns().iter().map(|each| read(each, to))));
            Readings { held, partitions, patterns: patterns.into_iter().collect() }
        });
        context.budget.check().map(|()| Survey { trees, readings })
    }

    /// The ends, places and new partitions that promise the fewest nodes. Each place gets its best in turn.
    pub fn changes(&self) -> Vec<(End, usize, &'a Partition)> {
        let mut held = self.readings.each_ref().map(|readings| readings.held.clone());
        let (mut weights, mut chosen): (Vec<f64>, _) = (Vec::new(), [[None; PAIR]; 2]);
        self.trees.iter().for_each(|tree| weights.extend(tree.walks.iter().map(|_| tree.weight)));
        let growths: [f64; 2 * MAX_DIFFERENCE as usize + 1] =
            std::array::from_fn(|at| GROWTH_PER_WASTE.powf(f64::from(at as i32 - MAX_DIFFERENCE) / 2.0));
        let places = [(End::Goal, 1), (End::Start, 1), (End::Goal, 0), (End::Start, 0)];
        for (to, place) in places.repeat(PASSES) {
            let (readings, pair) = (&self.readings[to as usize], &mut held[to as usize]);
            // A higher distance makes a tree smaller if it is ahead, and larger if it is behind.
            let growth = |board: usize, distance: u16| {
                let [own, other] = [place, 1 - place].map(|place| pair[place][board]);
                let rise = i32::from(distance.max(other)) - i32::from(own.max(other));
                let is_behind = (board < self.trees[0].walks.len()) == (to == End::Start);
                growths[(if is_behind { rise } else { -rise }.clamp(-MAX_DIFFERENCE, MAX_DIFFERENCE) + MAX_DIFFERENCE)
                    as usize]
            };
            let nodes = |distances: &Distances| -> f64 {
                weights
                    .iter()
                    .zip(distances)
                    .enumerate()
                    .map(|(board, (weight, &each))| weight * growth(board, each))
                    .sum()
            };
            let rivals = readings.partitions.iter().map(|&partition| {
                let distances = sum(partition.iter().map(|home| &readings.patterns[home]));
                (nodes(&distances), partition, distances)
            });
            let best = rivals.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 < nodes(&pair[place]));
            if let Some((_, partition, distances)) = best {
                weights.iter_mut().enumerate().for_each(|(board, weight)| *weight *= growth(board, distances[board]));
                (pair[place], chosen[to as usize][place]) = (distances, Some(partition));
            }
        }
        places.into_iter().filter_map(|(to, place)| Some((to, place, chosen[to as usize][place]?))).collect()
    }
}

impl Tree {
    /// The instance is as this end sees it.
    fn new(instance: Instance, sample: &Sample, bound: u64) -> Tree {
        // Beyond the middle the distances behind no longer count, and hardly a node gets there.
        let depth = (bound / 2).min(u64::BITS.into()) as usize;
        let walk = |path: &taquin_model::TilePath| {
            let mut walk = Walk { slides: Vec::new(), moves: [0; MAX_CELLS] };
            let (mut blank, mut tiles): (_, Vec<usize>) = (instance.blank, (0..instance.grid.area()).collect());
            for (number, &direction) in path.iter().take(depth).enumerate() {
                let from = instance.grid.source(blank, direction).expect("a sampled move is legal");
                walk.slides.push([from as u8, blank as u8]);
                walk.moves[instance.grid.number(tiles[from])] |= 1 << number;
                tiles.swap(from, blank);
                blank = from;
            }
            walk
        };
        let walks = sample.paths.iter().map(walk).collect();
        Tree { walks, weight: sample.nodes / sample.paths.len().max(1) as f64, instance }
    }

    /// A pattern's distance at each board. A damaged table gives nonsense, which can only spoil the choice.
    fn distances(&self, pattern: &Pattern, is_behind: bool) -> Distances {
        let homes = if is_behind { self.instance.unmoved() } else { self.instance.homes.clone() };
        let tiles = self.instance.tiles().filter(|&(cell, _)| pattern.home >> homes[cell] & 1 == 1);
        let tiles: Vec<usize> = tiles.map(|(cell, _)| self.instance.grid.number(cell)).collect();
        let walks = self.walks.iter().map(|walk| {
            let moves = tiles.iter().fold(0, |moves, &tile| moves | walk.moves[tile]);
            cells(moves).map(|number| walk.slides[number].map(|cell| pattern.image(cell)))
        });
        let distances = pattern.table.distances_after(pattern.entry(&homes, self.instance.blank), walks);
        distances.unwrap_or_else(|| vec![0; self.walks.len()])
    }
}

/// The distances of a partition, from those of its patterns.
fn sum<D: AsRef<[u16]>>(mut patterns: impl Iterator<Item = D>) -> Distances {
    let mut total = patterns.next().map_or(Vec::new(), |first| first.as_ref().to_vec());
    for pattern in patterns {
        total.iter_mut().zip(pattern.as_ref()).for_each(|(total, &part)| *total = total.wrapping_add(part));
    }
    total
}
