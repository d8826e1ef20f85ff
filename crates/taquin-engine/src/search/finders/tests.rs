use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_core::{Clock, StopReason, Threads};
use taquin_model::{Board, Content, Goal, Metric, Move, Size};

use super::first::first_solution;
use super::reduction::Reduction;
use super::*;
use crate::limits::Budget;
use crate::search::quick_bound;
use crate::solver::{Options, SolveError, Solver};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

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
    #![proptest_config(seeded(3000))]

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
    search.wrap_up(context);
    context.best().unwrap().cost()
}

fn find(puzzle: &Puzzle, threads: usize, nodes: u64) -> u64 {
    let mut context = Context::for_test(puzzle.clone());
    context.threads = Threads::new(threads);
    run(&mut context, |context| start(context).unwrap(), nodes)
}

fn first_cost(puzzle: &Puzzle) -> u64 {
    puzzle.replay(construct(puzzle).unwrap()).unwrap().cost()
}

/// Tile costs or the multi-tile metric for some puzzles.
fn with_rules(puzzle: Puzzle, choice: u8) -> Puzzle {
    let costs = (1..puzzle.goal().census().len() as u32).map(|tile| (tile - 1) % 4).collect();
    match choice {
        0 => puzzle.with_costs(costs).unwrap(),
        1 => puzzle.clone().with_metric(Metric::Multi).unwrap_or(puzzle),
        _ => puzzle,
    }
}

/// Whether the best solution's moves really solve the puzzle, and are clearly fewer than a long first solution's.
fn check_gain(context: &Context) -> Result<(), TestCaseError> {
    let (puzzle, best) = (&context.puzzle, context.best().unwrap());
    let mut board = puzzle.start().clone();
    prop_assert!(best.moves().iter().all(|&step| board.slide(step).is_ok()) && puzzle.is_goal(&board));
    let first = puzzle.replay(construct(puzzle).unwrap()).unwrap();
    let has_room = first.cost() >= 200 && puzzle.size().width().min(puzzle.size().height()) > 2;
    prop_assert!(!has_room || 50 * best.cost() < 49 * first.cost(), "{} of {}", best.cost(), first.cost());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn finders_improve_on_the_first_solution(puzzle in puzzles(13), rules in 0..4u8, threads in 1..3usize) {
        let mut context = Context::for_test(with_rules(puzzle, rules));
        context.threads = Threads::new(threads);
        run(&mut context, |context| start(context).unwrap(), 300_000);
        check_gain(&context)?;
    }

    #[test]
    fn the_shortener_improves_on_the_first_solution(puzzle in puzzles(7), rules in 0..4u8, threads in 1..3usize) {
        let mut context = Context::for_test(with_rules(puzzle, rules));
        context.threads = Threads::new(threads);
        context.offer(first_solution(&context.puzzle));
        run(&mut context, shortener, 100_000);
        check_gain(&context)?;
    }
}

fn uniform(width: usize, height: usize, seed: u64) -> Puzzle {
    let solved = Puzzle::new(Goal::Standard.board(Size::new(width, height).unwrap(), 1), &Goal::Standard).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    solved.starting_from(solved.shuffled(&mut |count| random.next_u64() as usize % count).unwrap()).unwrap()
}

fn manhattan(puzzle: &Puzzle) -> u64 {
    Reduction::new(puzzle).board.manhattan() as u64
}

/// Every board that can reach this one, and its distance.
fn breadth_first(goal: Board) -> HashMap<Board, u64> {
    let (mut distances, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
    while let Some(board) = queue.pop_front() {
        for step in board.legal_moves() {
            let (mut next, distance) = (board.clone(), distances[&board] + 1);
            next.slide(step).unwrap();
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

#[test]
fn lines_are_solved_optimally() {
    for size in [Size::new(8, 1).unwrap(), Size::new(1, 8).unwrap()] {
        let goal = Board::new(size, vec![0, 1, 0, 0, 2, 2, 0, 3]).unwrap();
        for (board, distance) in breadth_first(goal.clone()) {
            assert_eq!(first_cost(&Puzzle::new(board, &goal.clone().into()).unwrap()), distance);
        }
    }
}

#[test]
fn small_boards_end_with_the_optimum() {
    let distances = breadth_first(uniform(4, 2, 0).goal().clone());
    for puzzle in (0..30).map(|seed| uniform(4, 2, seed)) {
        assert_eq!(find(&puzzle, 1, u64::MAX), distances[puzzle.start()]);
    }
}

#[test]
fn solutions_are_far_shorter_than_the_first() {
    for (width, height) in [(5, 5), (6, 6), (7, 7), (9, 8), (10, 10), (16, 16), (11, 3), (40, 3)] {
        let puzzle = uniform(width, height, 1);
        let length = find(&puzzle, 1, 1_500_000);
        assert!(3 * length < 2 * first_cost(&puzzle), "{width}x{height}: {length}");
        assert!(height < 5 || length < 2 * manhattan(&puzzle), "{width}x{height}: {length}");
    }
}

#[test]
fn stages_that_are_wide_enough_for_two_threads_stay_short() {
    let puzzle = uniform(8, 8, 6);
    assert!(2 * find(&puzzle, 2, 8_000_000) < first_cost(&puzzle));
}

#[test]
fn threads_that_share_layers_find_what_one_thread_finds() {
    let puzzle = uniform(8, 8, 6);
    assert_eq!(find(&puzzle, 2, 8_000_000), find(&puzzle, 1, 8_000_000));
}

#[test]
fn the_blank_is_not_trapped_on_long_thin_boards() {
    for puzzle in [uniform(2, 60, 1), uniform(100, 3, 1)] {
        assert!(find(&puzzle, 1, 1_500_000) < 3 * manhattan(&puzzle), "{}", puzzle.size());
    }
}

#[test]
fn strips_are_about_as_short_as_whole_sweeps() {
    let puzzle = uniform(50, 48, 1);
    let [one, three] = [1, 3].map(|threads| find(&puzzle, threads, 4_000_000));
    assert!(one != three && 10 * three < 11 * one && 10 * one < 17 * manhattan(&puzzle), "{one} and {three}");
}

#[test]
fn more_nodes_never_give_a_longer_solution() {
    let puzzle = uniform(11, 10, 2);
    let lengths: Vec<u64> = (1..=8).map(|steps| find(&puzzle, 1, steps * 150_000)).collect();
    assert!(lengths.is_sorted_by(|earlier, later| earlier >= later) && lengths[7] < lengths[0], "{lengths:?}");
}

#[test]
fn passes_keep_to_the_memory_that_is_free() {
    let mut context = Context::for_test(uniform(5, 5, 1));
    let memory = context.tables.memory().clone();
    let _taken = memory.reserve(memory.limit() - 300_000).unwrap();
    run(&mut context, |context| start(context).unwrap(), u64::MAX);
    // With all of the memory, passes would go on widening for billions of nodes.
    assert!(context.counts.generated < 3_000_000 && 2 * context.best().unwrap().cost() < first_cost(&context.puzzle));
    assert!(memory.reserve(300_000).is_ok());
}

/// `=` is a wall, `?` is left open in the goal, and `*` is a tile that the goal names. The last cell is the blank's.
fn irregular(layout: &str, seed: u64) -> Puzzle {
    let signs: Vec<char> = layout.chars().filter(|&sign| sign != '/').collect();
    let height = layout.split('/').count();
    let size = Size::new(signs.len() / height, height).unwrap();
    let whole = |(cell, &sign): (usize, &char)| match sign {
        '=' => Content::Wall,
        _ => (((cell + 1) % signs.len()) as u16).into(),
    };
    let mut start = Board::from_contents(size, signs.iter().enumerate().map(whole)).unwrap();
    let wanted = start.contents().zip(&signs).map(|(content, &sign)| if sign == '?' { Content::Any } else { content });
    let goal = Board::from_contents(size, wanted).unwrap();
    for draw in (0..40 * signs.len() as u64).map(|step| xxhash_rust::xxh3::xxh3_64_with_seed(&step.to_le_bytes(), seed))
    {
        let moves: Vec<Move> = start.legal_moves().collect();
        start.slide(moves[(draw % moves.len() as u64) as usize]).unwrap();
    }
    Puzzle::new(start, &Goal::Board(goal)).unwrap()
}

#[test]
fn small_irregular_boards_end_with_the_optimum() {
    for layout in ["=**/***/***", "***/*=*/***", "****/*=**", "****/????", "*?=/?*?/=?*", "?*??/???*"] {
        for puzzle in (0..4).map(|seed| irregular(layout, seed)) {
            let distances = breadth_first(puzzle.start().clone());
            let optimum = distances.iter().filter(|(board, _)| puzzle.is_goal(board)).map(|(_, &moves)| moves).min();
            assert_eq!(Some(find(&puzzle, 1, u64::MAX)), optimum, "{}", puzzle.start());
        }
    }
}

#[test]
fn larger_irregular_boards_get_far_shorter_than_their_construction() {
    let top_rows = format!("{}{}", "********/".repeat(2), ["????????"; 6].join("/"));
    let pillars = ["*********", "*=***=***", "*********"].repeat(3).join("/");
    for layout in ["******/*=**=*/******/**==**/******/=*****", &top_rows, &pillars] {
        let puzzle = irregular(layout, 1);
        let length = find(&puzzle, 2, 1_000_000);
        assert!(4 * length < 3 * first_cost(&puzzle), "{layout}: {length} of {}", first_cost(&puzzle));
    }
}

/// A board that is too large for one beam, with walls anywhere, and any goal that a long walk can reach.
fn walled_puzzles() -> impl Strategy<Value = Puzzle> {
    (2..14usize, 0..8usize, 1..9usize, 1..3usize, prop_oneof![Just(999), 2..9usize], any::<u64>()).prop_map(
        |(side, extra, walls, blanks, kinds, seed)| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let other = 50usize.div_ceil(side) + extra;
            let size = if seed % 2 == 0 { Size::new(side, other) } else { Size::new(other, side) }.unwrap();
            let content = |cell: usize| match cell {
                _ if cell < walls => Content::Wall,
                _ if cell < walls + blanks => Content::Blank,
                _ => Content::Tile((cell % kinds + 1) as u16),
            };
            let mut contents: Vec<Content> = (0..size.area()).map(content).collect();
            (1..size.area()).for_each(|cell| contents.swap(cell, random.next_u64() as usize % (cell + 1)));
            let goal = Board::from_contents(size, contents).unwrap();
            let mut start = goal.clone();
            for _ in 0..100 * size.area() {
                let moves: Vec<Move> = start.legal_moves().collect();
                moves.get(random.next_u64() as usize % moves.len().max(1)).map(|&step| start.slide(step));
            }
            Puzzle::new(start, &Goal::Board(goal)).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn stages_solve_walled_boards_wherever_they_are_stopped(
        puzzle in walled_puzzles(), rules in 0..4u8, nodes in prop_oneof![1..60_000u64, Just(400_000)],
    ) {
        // The context replays whatever is offered.
        prop_assume!(construct(&puzzle).is_some());
        let puzzle = with_rules(puzzle, rules);
        prop_assert!(find(&puzzle, 1, nodes) <= first_cost(&puzzle));
    }
}

#[test]
fn a_few_walls_cost_little_on_a_board_too_large_for_one_beam() {
    let row = |row: usize| (0..20).map(|column| if row % 6 == 3 && column % 6 == 3 { '=' } else { '*' }).collect();
    let goal = irregular(&(0..18).map(row).collect::<Vec<String>>().join("/"), 1);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let puzzle = goal.starting_from(goal.shuffled(&mut |count| random.next_u64() as usize % count).unwrap()).unwrap();
    let length = find(&puzzle, 1, 2_000_000);
    assert!(length < 2 * quick_bound(&puzzle) && 2 * length < first_cost(&puzzle), "{length}");
}

#[test]
fn tiles_that_go_far_take_about_as_many_moves_as_the_limits_count_on() {
    for puzzle in [uniform(70, 60, 1), uniform(2, 150, 1), uniform(200, 3, 1)] {
        let estimate = first::MOVES_PER_STEP as u64 * manhattan(&puzzle);
        let percent = 100 * first_cost(&puzzle) / estimate;
        assert!((80..160).contains(&percent), "{}: {percent}%", puzzle.size());
    }
}

#[test]
fn a_first_solution_that_would_pass_a_limit_is_not_made() {
    let puzzle = uniform(256, 256, 1);
    let (small, large) = (Solver::builder().memory(20 << 20).build(), Solver::builder().memory(1 << 30).build());
    let hurried = Options::new().time_limit(Duration::ZERO);
    for (solver, options, limit) in
        [(&small, &Options::new(), StopReason::Memory), (&large, &hurried, StopReason::Time)]
    {
        let refusal = solver.solve(&puzzle, options).map(drop);
        assert!(matches!(refusal, Err(SolveError::Unknown { reason, moves_needed: Some(_), .. }) if reason == limit));
    }
    assert!(small.solve(&uniform(60, 60, 1), &hurried).is_ok());
}

#[test]
fn the_shortener_goes_around_walls_with_one_blank_or_two() {
    let one = irregular("******/*=**=*/******/**==**/******/=*****", 2);
    let emptied = |board: &Board| {
        let content = |content| if content == Content::Tile(1) { Content::Blank } else { content };
        Board::from_contents(board.size(), board.contents().map(content)).unwrap()
    };
    let two = Puzzle::new(emptied(one.start()), &Goal::Board(emptied(one.goal()))).unwrap();
    for puzzle in [one, two] {
        let mut context = Context::for_test(puzzle.clone());
        context.offer(construct(&puzzle).unwrap());
        assert!(run(&mut context, shortener, 200_000) < first_cost(&puzzle));
    }
}

#[test]
fn the_multi_tile_metric_gets_fewer_turns() {
    let single = uniform(6, 6, 2);
    let mut context = Context::for_test(single.clone());
    run(&mut context, |context| start(context).unwrap(), 300_000);
    let multi = single.with_metric(Metric::Multi).unwrap();
    assert!(find(&multi, 1, 300_000) < multi.replay(context.best().unwrap().moves().to_vec()).unwrap().cost());
}

#[test]
fn the_shortener_saves_a_fifth_of_a_first_solution() {
    let mut context = Context::for_test(uniform(6, 6, 3));
    context.offer(first_solution(&context.puzzle));
    assert!(5 * run(&mut context, shortener, 3_000_000) < 4 * first_cost(&context.puzzle));
}

/// Moves on by some nanoseconds at each look.
struct Ticking(AtomicU64, u64);

impl Clock for Ticking {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.0.fetch_add(self.1, Ordering::Relaxed))
    }
}

#[test]
fn under_a_node_limit_the_clock_changes_nothing() {
    let solutions = [1, 1_000_000_000].map(|tick| {
        let mut context = Context::for_test(uniform(12, 12, 4));
        context.budget = Budget::new(Arc::new(Ticking(AtomicU64::new(0), tick)));
        run(&mut context, |context| start(context).unwrap(), 500_000);
        context.take_best()
    });
    assert_eq!(solutions[0], solutions[1]);
}

#[test]
fn a_pass_that_is_cut_short_keeps_its_gains() {
    let puzzle = uniform(30, 30, 5);
    assert!(10 * find(&puzzle, 1, 300_000) < 9 * first_cost(&puzzle));
}

#[test]
fn a_pass_that_is_stopped_between_turns_keeps_its_gains() {
    let puzzle = uniform(30, 30, 5);
    let mut run = Solver::builder().build().start(&puzzle, &Options::new().node_limit(1_500_000)).unwrap();
    while run.progress().generated < 500_000 {
        assert!(run.advance());
    }
    assert!(10 * run.finish().unwrap().solution.cost() < 9 * first_cost(&puzzle));
}
