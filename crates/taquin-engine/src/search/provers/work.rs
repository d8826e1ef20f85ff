//! What is left of an iteration, in terms that do not depend on how it is searched. Checkpoints and units store these.

use std::sync::Arc;

use taquin_model::{Board, Direction, Metric, Move, Puzzle, TilePath};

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
    /// With several blanks, the cell of the one that each move fills.
    pub blanks: Vec<u16>,
}

impl Subtree {
    pub fn root(end: End) -> Subtree {
        Subtree::along(end, TilePath::default())
    }

    /// For a puzzle with one blank.
    pub fn along(end: End, path: TilePath) -> Subtree {
        Subtree { end, path, blanks: Vec::new() }
    }

    /// The walks that begin with these legal moves.
    pub fn after(puzzle: &Puzzle, end: End, moves: &[Move]) -> Subtree {
        let filled = |step: &Move| Some(puzzle.size().index_of(step.to()?)? as u16);
        let blanks = if puzzle.blank_count() > 1 { moves.iter().filter_map(filled).collect() } else { Vec::new() };
        Subtree { end, path: moves.iter().map(|step| step.direction()).collect(), blanks }
    }

    /// The moves that lead to its top and the board there, unless one of them cannot be made.
    pub fn play(&self, puzzle: &Puzzle) -> Option<(Vec<Move>, Board)> {
        let mut board = if self.end == End::Start { puzzle.start() } else { puzzle.goal() }.clone();
        let (size, has_one_blank) = (board.size(), puzzle.blank_count() == 1);
        let mut moves = Vec::with_capacity(self.path.len());
        for (place, &direction) in self.path.iter().enumerate() {
            let blank = if has_one_blank { board.blank_index() } else { usize::from(*self.blanks.get(place)?) };
            let from = (blank < size.area()).then(|| size.cell(blank))?.step(direction.opposite())?;
            moves.push(Move::new(from, direction));
            board.slide(moves[place]).ok()?;
        }
        Some((moves, board))
    }

    /// The subtrees one move deeper, which hold every best solution that this one does. None takes a move back.
    pub fn branches(&self, puzzle: &Puzzle) -> Vec<Subtree> {
        let Some((moves, board)) = self.play(puzzle) else { return Vec::new() };
        let is_multi = puzzle.metric() == Metric::Multi;
        // In the multi-tile metric, a prefix ends where a slide does.
        let retraces = |next: &Move| {
            moves
                .last()
                .is_some_and(|last| last.reversed() == Some(*next) || is_multi && last.direction() == next.direction())
        };
        let mut branches = Vec::new();
        for first in board.legal_moves().filter(|first| !retraces(first)) {
            let (mut moves, mut board, mut next) = (moves.clone(), board.clone(), Some(first));
            while let Some(step) = next.filter(|&step| board.slide(step).is_ok()) {
                moves.push(step);
                branches.push(Subtree::after(puzzle, self.end, &moves));
                let behind = step.from().step(step.direction().opposite()).filter(|_| is_multi);
                next = behind.map(|cell| Move::new(cell, step.direction()));
            }
        }
        branches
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
    pub partitions: [[Partition; 2]; 2],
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

/// How far an iteration reaches under rules that are not classic. With tile costs, that is well above the lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// The highest cost of a solution that it looks for.
    pub limit: u64,
    /// The lowest cost that was estimated for a node beyond the limit, if any has been cut off so far.
    pub beyond: Option<u64>,
}

impl Reach {
    pub fn up_to(limit: u64) -> Reach {
        Reach { limit, beyond: None }
    }

    pub fn note_cut(&mut self, cost: Option<u64>) {
        self.beyond = self.beyond.into_iter().chain(cost).min();
    }

    /// What the iteration has proved once all of its subtrees are searched. `best` is the best solution's cost.
    pub fn conclusion(self, best: Option<u64>) -> Conclusion {
        match (best, self.beyond) {
            // Every solution within the limit was either offered, or cut off as no better than one that was.
            (Some(best), _) if best <= self.limit => Conclusion::Unbeatable,
            (_, Some(beyond)) => Conclusion::AtLeast(beyond.min(best.unwrap_or(u64::MAX))),
            (Some(_), None) => Conclusion::Unbeatable,
            (None, None) => Conclusion::Unsolvable,
        }
    }
}

/// What a finished iteration proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    /// No solution costs less than this.
    AtLeast(u64),
    /// The best solution so far is optimal, on the tie in length too.
    Unbeatable,
    Unsolvable,
}

/// For a classic puzzle: if a solution has exactly the bound's length and none is shorter, then one of these subtrees
/// holds the first such solution in the order U, L, R, D, within its end's share of the split.
///
/// Under other rules: unless the best solution so far cannot be beaten, either some best solution begins with one of
/// these prefixes, or all cost at least what the reach has `beyond` its limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenWork {
    /// Without one, all subtrees are from the start, and only the bound cuts them.
    pub split: Option<Arc<Split>>,
    /// There is none for a classic puzzle, or before the iteration has begun.
    pub reach: Option<Reach>,
    pub subtrees: Vec<Subtree>,
}

impl OpenWork {
    /// An iteration that has not begun.
    pub fn whole(split: Option<Arc<Split>>) -> OpenWork {
        let ends = if split.is_some() { &End::BOTH[..] } else { &[End::Start] };
        OpenWork { subtrees: ends.iter().copied().map(Subtree::root).collect(), split, reach: None }
    }

    pub fn is_whole(&self) -> bool {
        *self == OpenWork::whole(self.split.clone())
    }
}
