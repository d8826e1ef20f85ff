use super::*;

fn check_against_breadth_first_search(goal: &Board, largest: usize, depth: u64, every: usize) {
    let bench = Bench::new(goal, largest);
    for (number, (board, distance)) in distances(goal, depth).into_iter().step_by(every).enumerate() {
        // No fringe, one that overflows at once, and one that holds everything.
        let (fringe, puzzle) = ([0, 6, 1 << 16][number % 3], puzzle(&board, goal));
        assert_eq!(solve(&bench.one_ended(&puzzle), &puzzle, fringe, 1).0, distance, "{board} -> {goal}");
    }
}

#[test]
fn small_boards_agree_with_breadth_first_search() {
    for (size, blank, every) in
        [("2x2", 1, 1), ("3x2", 1, 1), ("2x3", 5, 1), ("4x2", 2, 11), ("3x3", 8, 97), ("3x3", 1, 197), ("3x3", 4, 197)]
    {
        check_against_breadth_first_search(&goal_with(size, 0, blank), 1 + blank % 3, u64::MAX, every);
    }
}

#[test]
fn boards_with_walls_agree_with_breadth_first_search() {
    // A ring, a ring with a chord, a dead end, a sealed corner, and two rooms that meet in one cell.
    for (size, walls, blank, every) in [
        ("3x3", 0b000_010_000, 0, 1),
        ("4x3", 0b1000_0010_1000, 0, 211),
        ("3x3", 0b000_100_100, 8, 3),
        ("4x3", 0b0000_0001_0010, 11, 401),
        ("3x3", 0b001_000_100, 4, 1),
    ] {
        check_against_breadth_first_search(&goal_with(size, walls, blank), 3, u64::MAX, every);
    }
}

#[test]
#[ignore = "solves two million boards"]
fn every_board_up_to_3x3_agrees_with_breadth_first_search_for_every_goal_cell() {
    for (size, blanks) in [("2x2", 0..4), ("3x2", 0..6), ("2x3", 0..6), ("4x2", 0..8), ("2x4", 0..8), ("3x3", 0..9)] {
        blanks.for_each(|blank| check_against_breadth_first_search(&goal_with(size, 0, blank), 4, u64::MAX, 1));
    }
}

#[test]
fn views_hold_for_goals_with_and_without_a_mirror() {
    for (size, blank) in [("4x4", 1), ("4x4", 6), ("4x4", 12), ("5x3", 7), ("3x5", 1), ("8x2", 11), ("4x3", 5)] {
        check_against_breadth_first_search(&goal_with(size, 0, blank), 4, 13, 41);
    }
}

#[test]
fn a_pattern_of_the_whole_board_gives_exact_distances() {
    let goal = goal_with("3x3", 0, 8);
    let bench = Bench::with(&goal, vec![vec![0xff]]);
    for (board, distance) in distances(&goal, u64::MAX).into_iter().step_by(101) {
        assert_eq!(bench.one_ended(&puzzle(&board, &goal)).estimate(), distance);
    }
}

#[test]
fn the_goal_is_found_short_of_the_bound() {
    let goal = goal_with("4x4", 0, 0);
    let bench = Bench::new(&goal, 4);
    for (board, distance) in distances(&goal, 11).into_iter().step_by(23) {
        let puzzle = puzzle(&board, &goal);
        for bound in [distance + 2, distance + 4] {
            assert!(search(&bench.one_ended(&puzzle), &puzzle, bound, 1, &mut Counts::default()).is_some(), "{board}");
        }
    }
}

/// A 15-puzzle, its optimal length, and for each way of searching the nodes of the last iteration that fails.
fn hard_case() -> (Puzzle, u64, [(Plan, u64); 2]) {
    let goal = goal_with("4x4", 0, 0);
    let bench = Bench::new(&goal, 4);
    let case = |seed| {
        let puzzle = walk(&goal, 500, seed);
        let optimum = solve(&bench.one_ended(&puzzle), &puzzle, 1 << 16, 1).0;
        let plans = [bench.one_ended(&puzzle), bench.two_ended(&puzzle, (optimum / 2, optimum - 2))].map(|plan| {
            let mut counts = Counts::default();
            assert_eq!(search(&plan, &puzzle, optimum - 2, 1, &mut counts), None);
            (plan, counts.generated)
        });
        // Enough for threads to start, and for the paths to be collected.
        plans.iter().all(|(_, nodes)| *nodes > 400_000).then_some((puzzle, optimum, plans))
    };
    (0..).find_map(case).unwrap()
}

#[test]
fn threads_neither_lose_nor_repeat_a_subtree() {
    let (puzzle, optimum, plans) = hard_case();
    for threads in [2, 5] {
        for (plan, nodes) in &plans {
            let mut counts = Counts::default();
            assert_eq!((search(plan, &puzzle, optimum - 2, threads, &mut counts), counts.generated), (None, *nodes));
        }
        assert_eq!([500, 1 << 20].map(|fringe| solve(&plans[0].0, &puzzle, fringe, threads).0), [optimum; 2]);
    }
}

#[test]
fn stopping_and_resuming_neither_loses_nor_repeats_a_subtree() {
    let (_, optimum, plans) = hard_case();
    for (plan, nodes) in plans {
        let (mut left, mut counts, mut stops) = (plan.whole(), Counts::default(), 0);
        while !left.subtrees.is_empty() {
            let mut iteration = iteration(&plan, optimum - 2, left, 0);
            for _ in 0..2 {
                iteration.advance(&Threads::new(1 + stops % 3), 33_000, &mut counts);
            }
            (left, stops) = (iteration.unfinished(), stops + 1);
        }
        assert!(stops > 2);
        assert_eq!(counts.generated, nodes);
    }
}

#[test]
fn stopping_with_a_fringe_and_resuming_with_other_tables_loses_no_solution() {
    let goal = goal_with("4x3", 0, 0);
    let benches = [Bench::new(&goal, 2), Bench::new(&goal, 3)];
    for seed in 0..30 {
        let puzzle = walk(&goal, 300, seed);
        let plans = benches.each_ref().map(|bench| bench.one_ended(&puzzle));
        let (mut bound, mut left, mut counts) =
            (plans[0].estimate().max(plans[1].estimate()), plans[0].whole(), Counts::default());
        let length = (0..).find_map(|stop: usize| {
            let mut iteration = iteration(&plans[stop % 2], bound, left.clone(), [40, 1 << 16][seed as usize % 2]);
            for _ in 0..3 + stop {
                match iteration.advance(&Threads::new(1), 500, &mut counts) {
                    Outcome::Unfinished => {}
                    Outcome::Exhausted => iteration.deepen(),
                    Outcome::Solved(path) => return Some((path.len() as u64, iteration.bound)),
                }
            }
            (bound, left) = (iteration.bound, iteration.unfinished());
            None
        });
        assert_eq!(length, Some((plain_ida(&puzzle), plain_ida(&puzzle))), "{}", puzzle.start());
    }
}

#[test]
fn a_sample_is_near_the_true_size() {
    let (_, optimum, plans) = hard_case();
    for (plan, nodes) in plans {
        let sample =
            iteration(&plan, optimum - 2, plan.whole(), 0).sample(&plan.whole().subtrees, 1000, &mut Counts::default());
        assert!((0.7..1.4).contains(&(sample / nodes as f64)), "{sample} for {nodes}");
    }
}

#[test]
fn little_memory_costs_the_deep_automaton_and_not_the_tables() {
    let goal = goal_with("5x5", 0, 24);
    for megabytes in [200, 256, 512, 700, 1024] {
        let mut context = Context::for_test(puzzle(&goal, &goal));
        context.tables = Arc::new(crate::tables::Tables::new(None, Threads::new(1), megabytes << 20));
        let tiers = Tiers::of(&context, Grid::of(&goal).unwrap(), 24, None);
        assert!(table_policy::fits(tiers.tier(6).price(&context), &context), "{megabytes} MB");
    }
}

/// A change to this number must be meant: it shows that the search is no longer the same.
#[test]
fn the_node_count_is_pinned() {
    let goal = goal_with("4x4", 0, 0);
    let bench = Bench::new(&goal, 5);
    let totals =
        (0..10).map(|seed| walk(&goal, 500, seed)).map(|puzzle| solve(&bench.one_ended(&puzzle), &puzzle, 1 << 16, 1));
    assert_eq!(totals.fold((0, 0), |sum, (length, nodes)| (sum.0 + length, sum.1 + nodes)), (532, 1_667_820));
}
