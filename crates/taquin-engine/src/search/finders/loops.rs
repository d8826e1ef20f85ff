//! Drops moves that come to nothing.

use taquin_model::{Move, Size};

/// Longer lists are left as they are, as this needs nine more bytes for each move.
const MAX_MOVES: usize = 1 << 23;
const NOBODY: u32 = u32::MAX;

/// Drops each pair of moves in which a tile steps out and back, and nothing touches either cell in between.
/// With one blank such moves are neighbours; with more, they can be far apart.
pub(super) fn drop_returns(size: Size, moves: &mut Vec<Move>) {
    if moves.len() > MAX_MOVES {
        return;
    }
    // For each cell the last kept move that touched it, and for each move what those were before it.
    let mut latest = vec![NOBODY; size.area()];
    let mut earlier = Vec::with_capacity(moves.len());
    let mut kept = vec![true; moves.len()];
    for (number, &step) in moves.iter().enumerate() {
        let back = step.reversed().expect("the moves are legal");
        let [from, to] = [step, back].map(|step| size.index_of(step.from()).expect("the moves are legal"));
        earlier.push([latest[from], latest[to]]);
        let last = latest[from] as usize;
        if latest[from] == latest[to] && moves.get(last) == Some(&back) {
            [latest[to], latest[from]] = earlier[last];
            (kept[last], kept[number]) = (false, false);
        } else {
            (latest[from], latest[to]) = (number as u32, number as u32);
        }
    }
    let mut kept = kept.into_iter();
    moves.retain(|_| kept.next() == Some(true));
}
