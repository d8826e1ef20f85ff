use proptest::prelude::*;

use super::*;
use crate::puzzle::{Board, Goal, Metric, Size};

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

/// Gives a search turns until it is done or has used the nodes, and returns the best solution's cost.
fn run(context: &mut Context, start: impl FnOnce(&Context) -> Box<dyn Search>, nodes: u64) -> u64 {
    context.budget.node_limit = Some(nodes);
    let mut search = start(context);
    while context.counts.generated < nodes && search.advance(context, 2000) == Turn::More {}
    context.best().unwrap().cost()
}

fn find(puzzle: &Puzzle, threads: usize, nodes: u64) -> u64 {
    let mut context = Context::for_test(puzzle.clone());
    context.threads = crate::runtime::Threads::new(threads);
    run(&mut context, |context| start(context).unwrap(), nodes)
}

fn first_cost(puzzle: &Puzzle) -> u64 {
    puzzle.replay(first_solution(puzzle)).unwrap().cost()
}

/// Tile costs or the multi-tile metric for some puzzles.
fn with_rules(puzzle: Puzzle, choice: u8) -> Puzzle {
    let costs = (0..u32::from(*puzzle.goal().tiles().iter().max().unwrap())).map(|tile| tile % 4).collect();
    match choice {
        0 => puzzle.with_costs(costs).unwrap(),
        1 => puzzle.clone().with_metric(Metric::Multi).unwrap_or(puzzle),
        _ => puzzle,
    }
}

// The context replays every solution that is offered, and panics at a wrong one.
proptest! {
    #![proptest_config(ProptestConfig { cases: 60, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn finders_offer_only_solutions(puzzle in puzzles(13), rules in 0..4u8, threads in 1..3usize) {
        let puzzle = with_rules(puzzle, rules);
        prop_assert!(find(&puzzle, threads, 300_000) <= first_cost(&puzzle));
    }

    #[test]
    fn the_shortener_offers_only_solutions(puzzle in puzzles(7), rules in 0..4u8, threads in 1..3usize) {
        let puzzle = with_rules(puzzle, rules);
        let mut context = Context::for_test(puzzle.clone());
        context.threads = crate::runtime::Threads::new(threads);
        context.offer(first_solution(&puzzle));
        prop_assert!(run(&mut context, shortener, 100_000) <= first_cost(&puzzle));
    }
}
