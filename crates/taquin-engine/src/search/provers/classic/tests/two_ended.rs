use taquin_model::TilePath;

use super::super::walker::Walker;
use super::*;

/// Any depth and limit that the bound allows, but mostly those near the middle, which leave work to both ends.
pub(super) fn any_share(bound: u64, random: &mut ChaCha8Rng) -> (u64, u64) {
    let mut below = |count: u64| random.next_u64() % count;
    let limit = if below(4) == 0 { below(2 * bound) } else { (bound + below(12)).saturating_sub(8).min(2 * bound - 1) };
    (below(bound + 1), limit)
}

/// How many of these puzzles lose all their optimal solutions under random splits, and how many splits were tried.
fn losses(bench: &Bench, cases: &[(Puzzle, u64)], splits: usize, automata: [End; 2]) -> usize {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut lost = 0;
    for (puzzle, optimum) in cases.iter().filter(|(_, optimum)| *optimum > 0) {
        let plan = bench.two_ended_with(puzzle, (0, 0), automata);
        for _ in 0..splits {
            let plan = plan.with_share(any_share(*optimum, &mut random));
            lost += usize::from(search(&plan, puzzle, *optimum, 1, &mut Counts::default()) != Some(*optimum));
        }
    }
    lost
}

pub(super) fn by_breadth_first_search(goal: &Board, every: usize) -> Vec<(Puzzle, u64)> {
    distances(goal, u64::MAX)
        .into_iter()
        .step_by(every)
        .map(|(board, distance)| (puzzle(&board, goal), distance))
        .collect()
}

#[test]
fn no_split_loses_the_optimum_that_breadth_first_search_finds() {
    for (size, walls, blank, largest, every) in [
        ("2x2", 0, 0, 2, 1),
        ("3x2", 0, 4, 2, 1),
        ("3x3", 0, 8, 3, 151),
        ("3x3", 0, 4, 1, 401),
        ("3x3", 0, 1, 4, 307),
        ("2x4", 0, 3, 2, 53),
        ("4x3", 0b1000_0010_1000, 0, 2, 211),
        ("3x3", 0b000_100_100, 8, 2, 3),
    ] {
        let goal = goal_with(size, walls, blank);
        assert_eq!(
            losses(&Bench::new(&goal, largest), &by_breadth_first_search(&goal, every), 6, End::BOTH),
            0,
            "{goal}"
        );
    }
}

fn by_the_one_ended_prover(bench: &Bench, goal: &Board, steps: usize, count: u64) -> Vec<(Puzzle, u64)> {
    let solved = |puzzle: Puzzle| (solve(&bench.one_ended(&puzzle), &puzzle, 1 << 14, 1).0, puzzle);
    (0..count)
        .map(|seed| solved(walk(goal, steps + seed as usize % 2, seed)))
        .map(|(length, puzzle)| (puzzle, length))
        .collect()
}

/// The second half shows that the first would notice the likeliest mistake.
#[test]
fn the_search_from_the_goal_needs_the_reversed_automaton() {
    let goal = goal_with("4x4", 0, 15);
    let bench = Bench { automaton_depth: 10, ..Bench::new(&goal, 4) };
    let cases = by_the_one_ended_prover(&bench, &goal, 36, 600);
    assert_eq!(losses(&bench, &cases, 8, End::BOTH), 0);
    assert!(losses(&bench, &cases, 8, [End::Start; 2]) > 0);
}

#[test]
fn no_split_loses_the_optimum_on_large_boards() {
    for (size, walls, blank) in
        [("5x4", 0, 7), ("5x5", 0, 0), ("6x5", 0, 29), ("6x6", 0, 14), ("7x6", 0x10_4412_0880, 41)]
    {
        let goal = goal_with(size, walls, blank);
        let bench = Bench::new(&goal, 3);
        assert_eq!(losses(&bench, &by_the_one_ended_prover(&bench, &goal, 34, 40), 5, End::BOTH), 0, "{goal}");
    }
}

#[test]
fn a_split_that_is_carried_from_bound_to_bound_proves_the_optimum() {
    let goal = goal_with("4x3", 0, 5);
    let (bench, mut random) = (Bench::new(&goal, 3), ChaCha8Rng::seed_from_u64(2));
    for (puzzle, optimum) in by_the_one_ended_prover(&bench, &goal, 200, 60) {
        let plan = bench.two_ended(&puzzle, (0, 0));
        let plan = plan.with_share(any_share(plan.estimate(), &mut random));
        assert_eq!(solve(&plan, &puzzle, 1 << 10, 2).0, optimum);
    }
}

#[test]
fn one_ended_tables_cover_what_a_split_leaves() {
    let goal = goal_with("4x3", 0, 0);
    let (bench, mut random) = (Bench::new(&goal, 3), ChaCha8Rng::seed_from_u64(3));
    for (puzzle, optimum) in by_the_one_ended_prover(&bench, &goal, 200, 60) {
        let (instance, plan) =
            (Instance::of(&puzzle).unwrap(), bench.two_ended(&puzzle, any_share(optimum, &mut random)));
        let mut begun = iteration(&plan, optimum, plan.whole(), 0);
        if begun.advance(&Threads::new(1), 100, &mut Counts::default()) == Outcome::Unfinished {
            let tables = End::BOTH.map(|end| {
                let blank = instance.blank_at(end.other());
                let pair = bench.pair(blank, &zero_aware::partitions(bench.grid, blank, 2));
                Arc::new(SearchTables::new(pair, None, bench.automaton(end)))
            });
            let covering = Plan::covering(&instance, tables, plan.split().unwrap().clone()).unwrap();
            let mut rest = iteration(&covering, optimum, begun.unfinished(), 0);
            assert_eq!(run_out(&mut rest, &puzzle, 1, &mut Counts::default()), Some(optimum));
        }
    }
}

/// The second half shows that a plan for the bound alone does lose shorter solutions.
#[test]
fn a_plan_with_a_shortfall_finds_a_solution_below_its_bound() {
    let goal = goal_with("3x3", 0, 8);
    let (bench, mut lost_without) = (Bench::new(&goal, 3), 0);
    for (puzzle, optimum) in by_breadth_first_search(&goal, 4001).into_iter().skip(1) {
        let (plan, solution) = (bench.two_ended(&puzzle, (0, 0)), first_optimal_solution(&puzzle, optimum));
        for bound in [optimum + 2, optimum + 4] {
            for share in (0..=bound).flat_map(|depth| (bound - 8..bound + 4).map(move |limit| (depth, limit))) {
                let holds = |plan: Plan| {
                    let mut walker = Walker::new(plan.trees(bound), 0, Default::default());
                    solution.iter().any(|solution| walker.adopt(solution).is_some())
                };
                lost_without += usize::from(!holds(plan.with_share(share)));
                assert!(holds(plan.with_share(share).with_shortfall(bound - optimum)), "{}", puzzle.start());
            }
        }
    }
    assert!(lost_without > 0);
}

/// The first optimal solution in the order U, L, R, D by plain depth-first search, as it looks from each end.
fn first_optimal_solution(puzzle: &Puzzle, optimum: u64) -> [Subtree; 2] {
    fn first(board: &Board, goal: &Board, left: u64, path: &mut TilePath) -> bool {
        let home = |tile: &Tile| goal.tiles().iter().position(|other| other == tile).unwrap();
        let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0);
        let manhattan = tiles.map(|(cell, tile)| board.size().distance(cell, home(tile)) as u64).sum::<u64>();
        let mut steps: Vec<Move> =
            board.legal_moves().filter(|step| path.last() != Some(&step.direction().opposite())).collect();
        steps.sort_by_key(|step| step.direction());
        manhattan == 0
            || manhattan <= left
                && steps.into_iter().any(|step| {
                    let mut child = board.clone();
                    child.slide(step).unwrap();
                    path.push(step.direction());
                    first(&child, goal, left - 1, path) || path.pop().is_none()
                })
    }
    let mut path = TilePath::default();
    assert!(first(puzzle.start(), puzzle.goal(), optimum, &mut path));
    let backwards = Subtree::along(End::Goal, path.clone()).into_solution();
    [Subtree::along(End::Start, path), Subtree::along(End::Goal, backwards)]
}
