//! What is left of an iteration, in terms that do not depend on how it is searched. Checkpoints and units store these.

use std::sync::Arc;

use taquin_model::{Direction, TilePath};

use super::node::PAIR;
use crate::tables::zero_aware::Partition;

/// Where a search begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    pub const BOTH: [End; 2] = [End::Start, End::Goal];

    pub fn other(self) -> End {
        End::BOTH[1 - self as usize]
    }
}

/// The walks that begin at this end with these moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Subtree {
    pub end: End,
    pub path: TilePath,
}

impl Subtree {
    pub fn root(end: End) -> Subtree {
        Subtree { end, path: TilePath::default() }
    }

    /// The moves from the start, for a path that leads from one end to the other.
    pub fn into_solution(self) -> TilePath {
        match self.end {
            End::Start => self.path,
            End::Goal => self.path.into_iter().rev().map(Direction::opposite).collect(),
        }
    }
}

/// How a search from each end shares the solutions of exactly C moves, where C is the iteration's bound.
///
/// At a board that is `g` moves from a search's root, take `2g + distance ahead - distance behind`. A move changes each
/// distance by one, so this *priority* never falls along a walk. At any board of a solution, the priorities from the
/// two ends add up to 2C. So after `depth` moves a solution's priority from the start is at most `limit`, or else its
/// priority from the goal is below `2C - limit`. Each search may therefore cut what exceeds its own limit until it
/// reaches that board, provided that both use the same distances.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    /// For each end, the partitions whose higher distance counts as the distance to it.
    pub partitions: [[Partition; PAIR]; 2],
    /// At most C.
    pub depth: u64,
    /// Below 2C.
    pub limit: u64,
}

impl Split {
    /// The highest priority that the search from this end keeps, and for how many moves that holds.
    pub fn share(&self, end: End, bound: u64) -> (u64, u64) {
        match end {
            End::Start => (self.limit, self.depth),
            End::Goal => (2 * bound - self.limit - 1, bound - self.depth),
        }
    }

    pub fn suits(&self, bound: u64) -> bool {
        self.depth <= bound && self.limit / 2 < bound
    }

    /// For the bound `to` in place of `from`. Each two moves more give each end one more wasted move.
    pub fn shifted(&self, from: u64, to: u64) -> Split {
        let (depth, limit) = ((self.depth + to / 2).saturating_sub(from / 2), (self.limit + to).saturating_sub(from));
        Split {
            partitions: self.partitions.clone(),
            depth: depth.min(to),
            limit: limit.min((2 * to).saturating_sub(1)),
        }
    }
}

/// If a solution has exactly the bound's length and none is shorter, then one of these subtrees holds the first such
/// solution in the order U, L, R, D, within its end's share of the split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenWork {
    /// Without one, all subtrees are from the start, and only the bound cuts them.
    pub split: Option<Arc<Split>>,
    pub subtrees: Vec<Subtree>,
}

impl OpenWork {
    /// An iteration that has not begun.
    pub fn whole(split: Option<Arc<Split>>) -> OpenWork {
        let ends = if split.is_some() { &End::BOTH[..] } else { &[End::Start] };
        OpenWork { subtrees: ends.iter().copied().map(Subtree::root).collect(), split }
    }

    pub fn is_whole(&self) -> bool {
        *self == OpenWork::whole(self.split.clone())
    }
}
