//! Estimates the size of a tree by following a few of its nodes at each depth (Knuth 1975; Chen 1992).

use std::sync::LazyLock;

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

/// Estimates how many nodes these subtrees would generate from each end, by following about `width` at each depth.
pub(super) fn sample(walker: &mut Walker, subtrees: &[Subtree], width: usize) -> [f64; 2] {
    End::BOTH.map(|end| {
        subtrees.iter().filter(|subtree| subtree.end == end).for_each(|subtree| drop(walker.adopt(subtree)));
        follow(walker, width)
    })
}

fn follow(walker: &mut Walker, width: usize) -> f64 {
    // Each node stands for so many nodes of the whole tree.
    let mut weights = vec![1.0; walker.node_count()];
    let (mut estimate, mut due, mut level) = (0.0, 0.5, Vec::new());
    let (mut stakes, mut chosen) = (Vec::new(), Vec::new());
    while !weights.is_empty() {
        stakes.clear();
        stakes.extend(walker.heads().zip(&weights).map(|(head, weight)| weight * importance(head)));
        let scale = if weights.len() > width { width as f64 / stakes.iter().sum::<f64>() } else { f64::MAX };
        chosen.clear();
        // Nodes are picked at even steps of their added chances, which spreads them over the tree.
        for (place, (head, (stake, weight))) in walker.heads().zip(stakes.iter().zip(&weights)).enumerate() {
            estimate += weight * f64::from(head.state.open().count_ones());
            let chance = (scale * stake).min(1.0) * f64::from(*stake > 0.0);
            due += chance;
            if due >= 1.0 {
                due -= 1.0;
                chosen.push((place, weight / chance));
            }
        }
        weights.clear();
        weights.extend(walker.expand_only(chosen.iter().map(|&(place, _)| place), &mut level).map(|at| chosen[at].1));
    }
    estimate
}
