use proptest::prelude::*;

use super::*;
use crate::puzzle::{Board, Goal, Size};

/// Puzzles with any goal. Most have one blank and distinct tiles; the rest have more blanks or copies.
fn puzzles(max_side: usize) -> impl Strategy<Value = Puzzle> {
    let shapes =
        (1..=max_side, 1..=max_side, prop_oneof![Just(1), Just(2), 1..9usize], prop_oneof![Just(999), 1..9usize]);
    shapes
        .prop_flat_map(|(width, height, blanks, kinds)| {
            let tile = |cell: usize| if cell < blanks { 0 } else { (cell - blanks) % kinds + 1 } as u16;
            let tiles = Just((0..width * height).map(tile).collect::<Vec<_>>());
            (Just(Size::new(width, height).unwrap()), tiles.clone().prop_shuffle(), tiles.prop_shuffle())
        })
        .prop_filter_map("unsolvable", |(size, start, goal)| {
            Puzzle::new(Board::new(size, start).unwrap(), &Goal::Board(Board::new(size, goal).unwrap())).ok()
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_first_solution_solves_every_puzzle(puzzle in puzzles(9)) {
        prop_assert!(puzzle.replay(first_solution(&puzzle)).is_ok());
    }
}
