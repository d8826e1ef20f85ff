//! The few places of a solve that are worth a second look.
//!
//! A detour shows a shorter way to the same board, which is easiest to learn from. But a good player loses most by the
//! choice of a plan, and no short way leads back from that. There, mistakes that are close together make one loss.

use std::cmp::Reverse;

use taquin_model::{Board, Move};

use super::{Detour, Mistake};

/// A review with more losses than this is no longer read.
const MAX_LOSSES: usize = 5;

/// A person can follow a detour of about this many single-tile moves by eye.
pub(super) const MAX_READABLE_MOVES: usize = 16;

/// A detour that replaces more single-tile moves than this teaches nothing, whatever it saves, unless it is a loop.
const MAX_DETOUR_MOVES: usize = 64;

/// Mistakes within this many single-tile moves are one decision: it takes about so many to bring a tile home.
const MAX_MISTAKEN_MOVES: usize = 12;

/// A short stretch of a solve that cost too much.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The place of its first single-tile move, from 1.
    pub from: usize,
    /// The place of its last.
    pub to: usize,
    /// The board before it.
    pub board: Board,
    /// What it added to the cost.
    pub lost: u64,
    /// The moves to play instead.
    pub better: Vec<Move>,
    /// Whether `better` leads to the same board as the stretch does. If not, it leads to the goal.
    pub rejoins: bool,
}

/// A [`Loss`] that may not be chosen, and so copies nothing.
struct Stretch<'a> {
    from: usize,
    to: usize,
    board: &'a Board,
    lost: u64,
    better: &'a [Move],
    rejoins: bool,
}

/// The costliest losses, the worst first. None overlaps another. Both lists are in playing order, without overlaps.
pub(super) fn costliest(mut detours: Vec<Detour>, mistakes: &[Mistake]) -> Vec<Loss> {
    join_loops(&mut detours);
    detours.retain(|detour| explains(detour, mistakes));
    let mut stretches: Vec<Stretch> = detours.iter().map(Stretch::from).collect();
    for (index, first) in mistakes.iter().enumerate() {
        let next_detour = detours.get(detours.partition_point(|detour| detour.to < first.number));
        let max_end = (first.number + MAX_MISTAKEN_MOVES).max(last_place(first) + 1);
        let end = next_detour.map_or(max_end, |detour| detour.from.min(max_end));
        let (from, board, better, mut lost) = (first.number, &first.board, &first.better[..], 0);
        for last in mistakes[index..].iter().take_while(|last| last_place(last) < end) {
            lost += last.lost;
            stretches.push(Stretch { from, to: last_place(last), board, lost, better, rejoins: false });
        }
    }
    stretches.sort_by_key(|stretch| (Reverse(stretch.lost), !stretch.rejoins, stretch.to - stretch.from));
    let mut losses: Vec<Loss> = Vec::new();
    for Stretch { from, to, board, lost, better, rejoins } in stretches {
        if lost > 0 && losses.len() < MAX_LOSSES && losses.iter().all(|loss| loss.to < from || to < loss.from) {
            losses.push(Loss { from, to, board: board.clone(), lost, better: better.to_vec(), rejoins });
        }
    }
    losses
}

impl<'a> From<&'a Detour> for Stretch<'a> {
    fn from(Detour { from, to, board, lost, better }: &'a Detour) -> Stretch<'a> {
        Stretch { from: *from, to: *to, board, lost: *lost, better, rejoins: true }
    }
}

/// Loops that follow each other are one.
fn join_loops(detours: &mut Vec<Detour>) {
    detours.dedup_by(|next, last| {
        let is_same_loop = last.to + 1 == next.from && last.better.is_empty() && next.better.is_empty();
        if is_same_loop {
            last.to = next.to;
            last.lost += next.lost;
        }
        is_same_loop
    });
}

/// Whether a detour tells more than the mistakes that it would hide. A long one must tell much more.
fn explains(detour: &Detour, mistakes: &[Mistake]) -> bool {
    let later = &mistakes[mistakes.partition_point(|mistake| mistake.number < detour.from)..];
    let hidden: u64 = later.iter().take_while(|mistake| mistake.number <= detour.to).map(|it| it.lost).sum();
    match detour.len() {
        _ if detour.better.is_empty() => true,
        ..=MAX_READABLE_MOVES => 2 * detour.lost > hidden,
        length => length <= MAX_DETOUR_MOVES && detour.lost > 2 * hidden,
    }
}

fn last_place(mistake: &Mistake) -> usize {
    mistake.number + mistake.played.len() - 1
}
