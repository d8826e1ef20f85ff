//! Estimates the size of a tree by following a few of its nodes at each depth (Knuth 1975; Chen 1992).

use std::sync::LazyLock;

use taquin_model::{Direction, TilePath};

use super::node::Line;
use super::walker::Walker;
use crate::search::provers::crew::Walk;
use crate::search::provers::work::{End, Subtree};

/// About how many times larger a node's subtree is for one more uphill move that it may make.
const GROWTH_PER_SLACK: f64 = 4.0;

/// Slacks above this count as this. No tree that could be searched has one.
const MAX_SLACK: usize = 63;

/// A guess at the size of a node's subtree, up to a factor. The closer it is, the less a sample's estimate varies.
fn importance(head: &Line) -> f64 {
    static SHRINKING: LazyLock<[f64; MAX_SLACK + 1]> =
        LazyLock::new(|| std::array::from_fn(|slack| GROWTH_PER_SLACK.powi(-(slack as i32))));
    let room = |slack: u8| match head.waste.is_limited() {
        true => head.waste.allowance_left(slack).min(slack.into()) as usize,
        false => slack.into(),
    };
    let ([first, second], children) = (head.slacks.each(), head.state.open().count_ones());
    f64::from(children) / (SHRINKING[room(first).min(MAX_SLACK)] + SHRINKING[room(second).min(MAX_SLACK)])
}

/// What was seen of the tree from one end.
pub(super) struct Sample {
    /// About how many nodes it generates.
    pub nodes: f64,
    /// Ways from the roots to some of its nodes, each of which stands for an equal part of it.
    pub paths: Vec<TilePath>,
}

/// A node that was followed: its parent's place among those, the move from there, and how many nodes it stands for.
struct Followed {
    step: Option<(u32, Direction)>,
    weight: f64,
}

/// Follows about `width` nodes at each depth of these subtrees. The ends share about so many paths.
pub(super) fn sample(walker: &mut Walker, subtrees: &[Subtree], width: usize, paths: usize) -> [Sample; 2] {
    let trees = End::BOTH.map(|end| {
        subtrees.iter().filter(|subtree| subtree.end == end).for_each(|subtree| drop(walker.adopt(subtree)));
        follow(walker, width, paths > 0)
    });
    // Shares go by the square root of the size, so that the smaller tree has enough to tell when it would grow.
    let total: f64 = trees.iter().map(|(nodes, _)| nodes.sqrt()).sum();
    trees.map(|(nodes, trail)| Sample { nodes, paths: draw(&trail, paths as f64 * nodes.sqrt() / total) })
}

/// Returns the estimated nodes, and those that were followed: at all depths, or only at the last.
fn follow(walker: &mut Walker, width: usize, keeps_trail: bool) -> (f64, Vec<Followed>) {
    let mut met: Vec<Followed> = walker.heads().map(|_| Followed { step: None, weight: 1.0 }).collect();
    let (mut estimate, mut due, mut level) = (0.0, 0.5, Vec::new());
    let (mut stakes, mut chosen, mut trail) = (Vec::new(), Vec::new(), Vec::new());
    while !met.is_empty() {
        stakes.clear();
        stakes.extend(walker.heads().zip(&met).map(|(head, node)| node.weight * importance(head)));
        let scale = if met.len() > width { width as f64 / stakes.iter().sum::<f64>() } else { f64::MAX };
        chosen.clear();
        if !keeps_trail {
            trail.clear();
        }
        let first = trail.len() as u32;
        // Nodes are picked at even steps of their added chances, which spreads them over the tree.
        for (place, (head, (stake, node))) in walker.heads().zip(stakes.iter().zip(met.drain(..))).enumerate() {
            estimate += node.weight * f64::from(head.state.open().count_ones());
            let chance = (scale * stake).min(1.0) * f64::from(*stake > 0.0);
            due += chance;
            if due >= 1.0 {
                due -= 1.0;
                chosen.push(place);
                trail.push(Followed { weight: node.weight / chance, ..node });
            }
        }
        met.extend(walker.expand_only(chosen.iter().copied(), &mut level).map(|(parent, direction)| {
            let parent = first + parent;
            Followed { step: Some((parent, direction)), weight: trail[parent as usize].weight }
        }));
    }
    (estimate, trail)
}

/// The ways to about so many nodes, at even steps of their added weights.
fn draw(trail: &[Followed], count: f64) -> Vec<TilePath> {
    let (scale, mut due, mut paths) = (count / trail.iter().map(|node| node.weight).sum::<f64>(), 0.5, Vec::new());
    for node in trail {
        due += scale * node.weight;
        while due >= 1.0 {
            due -= 1.0;
            let steps: Vec<_> = std::iter::successors(node.step, |&(parent, _)| trail[parent as usize].step).collect();
            paths.push(steps.into_iter().rev().map(|(_, direction)| direction).collect());
        }
    }
    paths
}
