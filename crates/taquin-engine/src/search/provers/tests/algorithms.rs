//! The algorithms as users choose them.

use std::sync::{Arc, Mutex};

use taquin_core::StopReason;
use taquin_model::{Goal, Metric, Puzzle, Size};

use super::oracle::{Case, board, dijkstra, rules, sample, small_rules};
use super::{HEURISTICS, solver};
use crate::limits::Event;
use crate::search::{Algorithm, Heuristic};
use crate::solver::{Options, Solver, Status};

const EIGHT: [u16; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn using(algorithm: Algorithm) -> Options {
    Options::new().optimal().algorithm(algorithm)
}

fn puzzle(width: usize, tiles: &[u16]) -> Puzzle {
    Puzzle::new(board(width, tiles), &Goal::Standard).unwrap()
}

#[track_caller]
fn assert_proves(solver: &Solver, options: &Options, case: &Case) {
    let answer = solver.solve(&case.puzzle, options).unwrap();
    assert_eq!((answer.status, answer.lower_bound), (Status::Optimal, case.cost), "{case:?}");
    case.assert_best(&answer.solution);
}

fn provers() -> Vec<Options> {
    let mut choices = vec![using(Algorithm::Auto), using(Algorithm::Dijkstra)];
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar] {
        choices.extend(HEURISTICS.map(|heuristic| using(algorithm).heuristic(heuristic)));
    }
    choices
}

fn check_provers(boards: usize) {
    let solver = solver();
    for rules in small_rules() {
        let cases = dijkstra(&rules, usize::MAX);
        for options in provers() {
            sample(&cases, boards).for_each(|case| assert_proves(&solver, &options, case));
        }
    }
}

#[test]
fn each_prover_agrees_with_dijkstra() {
    check_provers(4);
}

#[test]
#[ignore = "solves each board fourteen ways"]
fn each_prover_agrees_with_dijkstra_on_many_boards() {
    check_provers(20);
}

#[test]
fn the_other_algorithms_claim_only_what_is_true() {
    let solver = solver();
    let mut bounded = [0; 3];
    for rules in small_rules() {
        for case in sample(&dijkstra(&rules, usize::MAX), 8) {
            let choices =
                [using(Algorithm::BreadthFirst), using(Algorithm::AStar).weight(2.5), using(Algorithm::Greedy)];
            let answers = choices.map(|options| solver.solve(&case.puzzle, &options).unwrap());
            for (answer, bounded) in answers.iter().zip(&mut bounded) {
                assert!(answer.lower_bound <= case.cost, "{case:?}");
                match answer.status {
                    Status::Optimal => case.assert_best(&answer.solution),
                    status => *bounded += usize::from(status == Status::Bounded(StopReason::Algorithm)),
                }
            }
            assert!(answers[0].is_optimal() || rules.costs().is_some(), "{case:?}");
            assert!(2 * answers[1].solution.cost() <= 5 * case.cost, "{case:?}");
        }
    }
    assert!(bounded.iter().all(|&count| count > 0), "{bounded:?}");
}

#[test]
fn a_known_solution_that_is_too_long_is_beaten() {
    let solver = solver();
    for rules in small_rules() {
        for case in sample(&dijkstra(&rules, usize::MAX), 3) {
            let best = solver.solve(&case.puzzle, &using(Algorithm::Dijkstra)).unwrap().solution;
            let there_and_back = case.puzzle.start().legal_moves().flat_map(|step| [step, step.reversed().unwrap()]);
            let detour: Vec<_> = there_and_back.take(2).collect();
            for (detours, algorithm) in
                (0..3).flat_map(|n| [Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar].map(|a| (n, a)))
            {
                let moves = [&detour.repeat(detours), best.moves()].concat();
                assert_proves(&solver, &using(algorithm).known_solution(moves), case);
            }
        }
    }
}

#[test]
fn free_tiles_do_not_make_a_search_endless() {
    let puzzle = puzzle(3, &[2, 3, 1, 4, 5, 6, 7, 8, 0]).with_costs(vec![1, 1, 1, 1, 0, 0, 1, 0]).unwrap();
    let case = Case { puzzle, cost: 10, moves: 16 };
    provers().iter().for_each(|options| assert_proves(&solver(), options, &case));
    let forgetful = Solver::builder().threads(1).memory(20_000).build();
    assert_proves(&forgetful, &using(Algorithm::IdaStar), &case);
}

#[test]
fn counts_are_those_of_the_textbook() {
    let counts = |tiles: &[u16], options: Options| {
        let counts = solver().solve(&puzzle(3, tiles), &options).unwrap().counts;
        (counts.generated, counts.expanded, counts.max_frontier)
    };
    let one_move = [1, 2, 3, 4, 5, 6, 7, 0, 8];
    assert_eq!(counts(&EIGHT, using(Algorithm::AStar)).0, 1);
    assert_eq!(counts(&one_move, using(Algorithm::AStar)), (4, 1, Some(3)));
    assert_eq!(counts(&one_move, using(Algorithm::IdaStar)), (4, 1, None));
    // The goal is the last of the root's three children, and the first two have three children and one.
    assert_eq!(counts(&one_move, using(Algorithm::BreadthFirst)), (8, 3, Some(5)));
    let hard = [7, 8, 0, 6, 5, 4, 1, 2, 3];
    let expanded = HEURISTICS.map(|heuristic| counts(&hard, using(Algorithm::AStar).heuristic(heuristic)).1);
    assert!(expanded.is_sorted_by(|weaker, stronger| weaker > stronger), "{expanded:?}");
}

#[test]
fn at_the_memory_limit_a_forced_algorithm_stops_and_auto_goes_on() {
    let cramped = Solver::builder().threads(1).memory(30_000).build();
    let cases = dijkstra(&rules(3, &EIGHT, &[3, 1, 4, 1, 5, 9, 2, 6], Metric::Single), 60_000);
    let case = cases.last().unwrap();
    for algorithm in [Algorithm::BreadthFirst, Algorithm::Dijkstra, Algorithm::AStar] {
        let answer = cramped.solve(&case.puzzle, &using(algorithm)).unwrap();
        assert_eq!(answer.status, Status::Bounded(StopReason::Memory));
        assert!(answer.lower_bound <= case.cost && answer.counts.expanded < 30_000 / 32);
    }
    assert_proves(&cramped, &using(Algorithm::Auto), case);
    assert_proves(&cramped, &using(Algorithm::Auto).heuristic(Heuristic::Manhattan), case);
}

#[test]
fn shallow_boards_of_larger_sizes_are_proved() {
    let solver = solver();
    for (width, height, blanks) in [(4, 4, 1), (4, 4, 2), (5, 4, 1), (6, 5, 3), (10, 10, 1), (2, 40, 2)] {
        let goal = Goal::Snail.board(Size::new(width, height).unwrap(), blanks);
        let costs: Vec<u32> = (0..(width * height - blanks) as u32).map(|tile| tile * 7 % 5).collect();
        let mut all =
            vec![rules(width, goal.tiles(), &[], Metric::Single), rules(width, goal.tiles(), &costs, Metric::Single)];
        all.extend(all[0].clone().with_metric(Metric::Multi));
        for rules in all {
            for case in sample(&dijkstra(&rules, 1500), 4) {
                [Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar]
                    .into_iter()
                    .for_each(|a| assert_proves(&solver, &using(a), case));
            }
        }
    }
}

#[test]
fn a_pattern_that_is_too_large_is_split_with_a_warning() {
    let goal = Goal::Standard.board(Size::new(6, 6).unwrap(), 1);
    let cases = dijkstra(&rules(6, goal.tiles(), &[], Metric::Single), 2000);
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = warnings.clone();
    let partition = crate::search::Partition::of_tiles(&goal, &[vec![1, 2], (3..36).collect()]).splitting();
    let options = Options::new().optimal().partition(partition).observer(move |event| {
        if let Event::Warning(text) = event {
            heard.lock().unwrap().push(text.to_string());
        }
    });
    assert_proves(&Solver::builder().threads(1).memory(4 << 20).build(), &options, cases.last().unwrap());
    assert_eq!(*warnings.lock().unwrap(), ["pattern 2 is too large to build, and is split into 11"]);
}

#[test]
fn the_dearest_tiles_on_a_large_board_overflow_nothing() {
    let tiles: Vec<u16> = (0..2500).rev().map(|tile| if tile == 2499 { 0 } else { tile }).collect();
    let puzzle = puzzle(50, &tiles).with_costs(vec![Puzzle::MAX_COST; 2498]).unwrap();
    let answer = solver().solve(&puzzle, &using(Algorithm::IdaStar)).unwrap();
    assert!(answer.lower_bound >= solver().estimate(&puzzle, Heuristic::Manhattan, &Options::new()).unwrap());
    assert!(answer.lower_bound > 1 << 36 && !answer.is_optimal());
}
