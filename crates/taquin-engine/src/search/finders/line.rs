//! Boards of one row or one column.

use taquin_model::{Board, Direction, Move, Puzzle};

/// The best solution under all rules: tiles cannot pass each other, so each goes straight to its place.
pub(super) fn solve(puzzle: &Puzzle) -> Vec<Move> {
    let size = puzzle.size();
    let occupied = |board: &Board| (0..size.area()).filter(|&cell| board.tiles()[cell] != 0).collect::<Vec<_>>();
    let trips: Vec<(usize, usize)> = occupied(puzzle.start()).into_iter().zip(occupied(puzzle.goal())).collect();
    let (back, forth) =
        if size.height() == 1 { (Direction::Left, Direction::Right) } else { (Direction::Up, Direction::Down) };
    let backwards = trips.iter().flat_map(|&(from, to)| (to + 1..=from).rev().map(move |cell| (cell, back)));
    let forwards = trips.iter().rev().flat_map(|&(from, to)| (from..to).map(move |cell| (cell, forth)));
    backwards.chain(forwards).map(|(cell, direction)| Move::new(size.cell(cell), direction)).collect()
}
