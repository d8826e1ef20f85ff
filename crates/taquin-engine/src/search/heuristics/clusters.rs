//! Chooses which tiles share a pattern: those that get in each other's way the most.

use std::cmp::Reverse;

use crate::search::rules::{Kind, Rules};
use crate::tables::detours::Pattern;

/// What a row and a column of distance count for. Each pair gives clusters of another shape.
pub(super) const STRETCHES: [[u64; 2]; 2] = [[3, 2], [2, 3]];

/// How many of the tiles that are next in line a cluster chooses from. It bounds the work on large boards.
const MAX_CANDIDATES: usize = 512;

/// On larger boards, improving the clusters by swaps takes longer than building their tables.
const MAX_CELLS_FOR_SWAPS: usize = 64;

/// Affinities are whole numbers, with this many bits after the point.
const AFFINITY_BITS: u32 = 24;

/// Subgoals are formed around this many tiles. For the fringe of a 4x4, more tables cost more than they save.
const MAX_SEEDS: usize = 6;

/// Shares `kinds` out into clusters of at most `most` kinds and `placements` placements. A kind that alone has more
/// placements is a cluster too.
pub(super) fn cluster(
    rules: &Rules,
    mut kinds: Vec<Kind>,
    placements: u64,
    most: usize,
    stretch: [u64; 2],
) -> Vec<Vec<Kind>> {
    let map = Map { rules, stretch };
    let copies = |kind: Kind| rules.group(kind).len();
    let fits = |members: &[Kind], more: usize| {
        let copies = members.iter().map(|&kind| copies(kind)).chain([more]);
        members.len() < most && Pattern::placements(&rules.layout, copies).is_some_and(|count| count <= placements)
    };
    // The first clusters are the largest, so they start from the tiles that are the hardest to place.
    kinds.sort_by_key(|&kind| (rules.cost(kind), map.distance(kind, 0), Reverse(kind)));
    let mut clusters = Vec::new();
    while let Some(seed) = kinds.pop() {
        let mut members = vec![seed];
        while fits(&members, 1) {
            let candidates = kinds.iter().enumerate().skip(kinds.len().saturating_sub(MAX_CANDIDATES));
            let candidates = candidates.filter(|&(_, &kind)| copies(kind) == 1 || fits(&members, copies(kind)));
            let Some((index, _)) = candidates.max_by_key(|&(_, &kind)| map.affinity(kind, &members)) else { break };
            members.push(kinds.remove(index));
        }
        clusters.push(members);
    }
    while rules.layout.count() <= MAX_CELLS_FOR_SWAPS && map.swap_tiles(&mut clusters) {}
    clusters.iter_mut().for_each(|members| members.sort_unstable());
    clusters
}

/// Sets of named kinds that have at most this many tiles each, and may overlap.
pub(super) fn subgoals(rules: &Rules, tiles: usize) -> Vec<Vec<Kind>> {
    let map = Map { rules, stretch: [1, 1] };
    let fits = |&kind: &Kind| rules.group(kind).len() <= tiles && rules.named_homes(kind).next().is_some();
    let kinds: Vec<Kind> = rules.kinds().filter(fits).collect();
    let around = |seed: Kind, stride: usize| {
        let (mut near, mut members, mut room) = (kinds.clone(), Vec::new(), tiles);
        near.sort_by_key(|&kind| map.distance(kind, seed));
        for &kind in near.iter().step_by(stride).chain(near.iter().rev()) {
            if rules.group(kind).len() <= room && !members.contains(&kind) {
                room -= rules.group(kind).len();
                members.push(kind);
            }
        }
        members.sort_unstable();
        members
    };
    let count = kinds.len().min(MAX_SEEDS);
    let seeds = (0..count).map(|seed| kinds[seed * (kinds.len() - 1) / (count - 1).max(1)]);
    // A short row has few sets of neighbours. Sets of every other tile cut the nodes for a row of five to a third.
    let strides = 1..=if kinds.len() < MAX_SEEDS { 2 } else { 1 };
    let mut all: Vec<Vec<Kind>> = strides
        .flat_map(|stride| seeds.clone().map(move |seed| (seed, stride)))
        .map(|(seed, stride)| around(seed, stride))
        .collect();
    all.sort();
    all.dedup();
    all
}

struct Map<'a> {
    rules: &'a Rules,
    stretch: [u64; 2],
}

impl Map<'_> {
    /// The square of the distance between the first homes of two kinds.
    fn distance(&self, a: Kind, b: Kind) -> u64 {
        let first_home =
            |kind: Kind| self.rules.named_homes(kind).next().unwrap_or(self.rules.homes[self.rules.group(kind).start]);
        let home = |kind: Kind| self.rules.coordinates[usize::from(first_home(kind))];
        let along = |axis: usize| self.stretch[axis] * u64::from(home(a)[axis].abs_diff(home(b)[axis])).pow(2);
        along(0) + along(1)
    }

    /// Tiles with close homes often meet, and then the lighter one gives way.
    fn affinity(&self, kind: Kind, members: &[Kind]) -> u64 {
        let with = |&other: &Kind| {
            (self.rules.cost(kind).min(self.rules.cost(other)).max(1) << AFFINITY_BITS) / self.distance(kind, other)
        };
        members.iter().filter(|&&other| other != kind).map(with).sum()
    }

    /// Makes each exchange of two tiles that raises the affinity within clusters. Returns whether there was one.
    fn swap_tiles(&self, clusters: &mut [Vec<Kind>]) -> bool {
        let mut swapped = false;
        for split in 1..clusters.len() {
            let (earlier, later) = clusters.split_at_mut(split);
            let second = &mut later[0];
            for first in earlier {
                for at in 0..first.len() * second.len() {
                    let (i, j) = (at / second.len(), at % second.len());
                    let (a, b) = (first[i], second[j]);
                    let kept = self.affinity(a, first) + self.affinity(b, second) + 2 * self.affinity(a, &[b]);
                    let gains = self.affinity(a, second) + self.affinity(b, first) > kept;
                    if gains && self.rules.group(a).len() == self.rules.group(b).len() {
                        (first[i], second[j], swapped) = (b, a, true);
                    }
                }
            }
        }
        swapped
    }
}
