//! Stages, against a search of the whole board that only refuses to move placed tiles.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use taquin::text::{Notation, read_moves};
use taquin::tools::{Leg, Scrambler, StagePlan, Stages};
use taquin::{Board, Cell, Goal, Metric, Move, Options, Puzzle, Solver, Status, StopReason};

use crate::oracle::{Price, board, dijkstra, puzzle, solved, standard, steps};

const METHODS: [Stages; 3] = [Stages::Tiles, Stages::Rows, Stages::Fringe];

/// The lowest price of reaching a goal without moving the tiles on the fixed cells.
fn cheapest(rules: &Puzzle, start: &Board, goal: &Board, fixed: &[Cell]) -> Price {
    // Without costs, the tiles that the goal does not name are all alike.
    let matters = |&tile: &u16| tile == 0 || rules.costs().is_some() || goal.tiles().contains(&tile);
    let mut heap = BinaryHeap::from([Reverse(((0, 0), start.tiles().to_vec()))]);
    let mut seen = HashSet::new();
    loop {
        let Reverse((price, tiles)) = heap.pop().expect("the stage can be done");
        if !seen.insert(Vec::from_iter(tiles.iter().map(|tile| Some(*tile).filter(matters)))) {
            continue;
        }
        let board = start.with_tiles(tiles).unwrap();
        if board.meets(goal) {
            return price;
        }
        for (run, next, paid) in steps(rules, &board) {
            if run.iter().all(|step| !fixed.contains(&step.from())) {
                heap.push(Reverse(((price.0 + paid.0, price.1 + paid.1), next.tiles().to_vec())));
            }
        }
    }
}

fn dealt(rules: &Puzzle, seed: u64) -> Puzzle {
    rules.starting_from(Scrambler::new(rules, seed).board()).unwrap()
}

fn plan(puzzle: &Puzzle, method: &str) -> StagePlan {
    StagePlan::new(puzzle, &method.parse().unwrap()).unwrap()
}

fn names(plan: &StagePlan) -> String {
    Vec::from_iter(plan.stages().iter().map(|stage| stage.name.as_str())).join("; ")
}

/// Plays the legs, each of which must do its stage and leave the placed tiles alone.
fn replay(plan: &StagePlan, legs: &[Leg]) -> Vec<Move> {
    let mut board = plan.puzzle().start().clone();
    for (index, leg) in legs.iter().enumerate() {
        assert_eq!(leg.board, board);
        for &step in &leg.moves {
            assert!(plan.placed(index).all(|cell| cell != step.from()), "{} moves a placed tile", leg.stage.name);
            board.slide(step).unwrap();
        }
        assert!(board.meets(&leg.stage.goal) && plan.done(&board) > index);
    }
    assert!(plan.puzzle().is_goal(&board));
    legs.iter().flat_map(|leg| leg.moves.clone()).collect()
}

#[test]
fn every_stage_is_as_short_as_it_can_be() {
    let multi = |puzzle: Puzzle| puzzle.with_metric(Metric::Multi).unwrap();
    let mut all_rules = Vec::new();
    for goal in
        ["1 2 3/8 0 4/7 6 5", "0 1/2 3/4 5/6 7", "9 8 7 0 6/5 4 3 2 1", "1 2 3/4 5 6/7 8 0", "1 1 1/2 2 2/3 3 0"]
    {
        all_rules.extend([solved(goal), multi(solved(goal))]);
    }
    all_rules.extend([
        solved("1 2 3/4 5 0").with_costs(vec![0, 3, 0, 1, 2]).unwrap(),
        solved("1 2 3 4/5 6 0 0"),
        solved("= 1 2/3 4 5/6 7 0"),
        solved("1 0 2 0 3/"),
        puzzle("1 2 3/4 5 6/7 8 0", "? ? ?/? ? ?/7 8 6"),
    ]);
    let solver = Solver::new();
    for (rules, seed) in all_rules.iter().zip(1..) {
        // On these small boards a fringe is a search of nearly everything, so it gets one case of its own.
        let methods = if seed == 2 { &METHODS[..] } else { &METHODS[..2] };
        for method in methods {
            let plan = StagePlan::new(&dealt(rules, seed), method).unwrap();
            let staged = plan.solve(&solver, &Options::new().optimal()).unwrap();
            assert_eq!(replay(&plan, &staged.legs), staged.answer.solution.moves());
            for (index, leg) in staged.legs.iter().enumerate() {
                let best = cheapest(rules, &leg.board, &leg.stage.goal, &Vec::from_iter(plan.placed(index)));
                let tie = if rules.costs().is_some() { leg.moves.len() } else { 0 };
                assert_eq!((leg.is_optimal, (leg.cost, tie)), (true, best), "{} of {}", leg.stage.name, leg.board);
            }
        }
    }
}

#[test]
fn the_whole_is_called_optimal_only_when_it_is() {
    let solver = Solver::new();
    for rules in [standard(3, 2), standard(2, 3).with_metric(Metric::Multi).unwrap()] {
        let mut proved = 0;
        for (board, (fewest, _)) in dijkstra(&rules) {
            let answer = plan(&rules.starting_from(board).unwrap(), "rows").solve(&solver, &Options::new());
            let answer = answer.unwrap().answer;
            assert!(answer.lower_bound <= fewest);
            match answer.status {
                Status::Optimal => assert_eq!(answer.solution.cost(), fewest),
                status => assert_eq!(status, Status::Bounded(StopReason::Algorithm)),
            }
            proved += usize::from(answer.is_optimal());
        }
        assert!((10..360).contains(&proved));
    }
}

#[test]
fn methods_work_towards_the_blank() {
    let goal = |named: Goal, size: &str| solved(&named.board(size.parse().unwrap(), 1).to_string());
    assert_eq!(names(&plan(&standard(4, 4), "rows")), "row 1; row 2; column 1; column 2; last 2x2");
    assert_eq!(names(&plan(&standard(3, 3), "Tiles")), "tile 1; tiles 2 and 3; column 1; last 2x2");
    assert_eq!(names(&plan(&standard(5, 3), "fringe")), "row 1 and column 1; column 2; column 3; last 2x2");
    assert_eq!(names(&plan(&goal(Goal::Snail, "5x4"), "rows")), "row 1; row 2; column 5; column 4; column 1; last 2x2");
    let mirrored = plan(&goal(Goal::BlankFirst, "3x3"), "tiles");
    assert_eq!(names(&mirrored), "tile 8; tiles 7 and 6; column 3; last 2x2");
    let advice = "Put tile 7 where 6 belongs, and 6 just above it. Then slide 7 right, and 6 down.";
    assert_eq!(mirrored.stages()[1].advice, advice);
}

#[test]
fn a_method_of_ones_own_is_checked_stage_by_stage() {
    let start = puzzle("1 2 4/3 5 6/8 7 0", "1 2 3/4 5 6/7 8 0");
    assert_eq!(
        names(&plan(&start, "1 ? ?/4 ? ?/7 ? ?\n1 2 3/4 ? ?/7 ? ?")),
        "tiles 1, 4 and 7; tiles 2 and 3; the rest"
    );
    assert_eq!(names(&plan(&start, "1 2 3/4 5 6/7 8 ?")), "tile 1 and 7 others");
    for (goals, complaint) in [
        (&["1 ?/? ?"][..], "stage 1 is 2x2, but the board is 3x3"),
        (&["2 ? ?/? ? ?/? ? ?"], "stage 1 has 2 in row 1, column 1, where the goal has 1"),
        (&["1 0 0/0 0 0/0 0 0"], "stage 1 has a blank in row 1, column 2, where the goal has none: write ?"),
        (&["1 ? ?/? ? ?/? ? ?", "? 2 ?/? ? ?/? ? ?"], "stage 2 leaves out the 1 in row 1, column 1"),
        (&["1 ? ?/? ? ?/? ? ?", "1 ? ?/? ? ?/? ? 0"], "stage 2 places no new tile"),
        (&["1 2 ?/? ? ?/? ? ?", "1 2 3/? ? ?/? ? ?"], "stage 2 (tile 3) cannot be done with the earlier"),
    ] {
        let plan = StagePlan::new(&start, &Stages::Own(goals.iter().map(|goal| board(goal)).collect()));
        let error = plan.and_then(|plan| plan.solve(&Solver::new(), &Options::new())).unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
    }
}

#[test]
fn a_stage_out_of_reach_still_gets_moves() {
    let plan = plan(&dealt(&standard(7, 7), 1), "rows");
    let staged = plan.solve(&Solver::new(), &Options::new().node_limit(20_000)).unwrap();
    replay(&plan, &staged.legs);
    assert!(!staged.legs[0].is_optimal && staged.answer.counts.generated < 40_000);
}

#[test]
fn a_large_board_is_finished_and_reviewed_with_no_limit_left() {
    let (solver, spent) = (Solver::new(), Options::new().node_limit(1));
    let plan = plan(&dealt(&standard(9, 8), 1), "tiles");
    let legs = plan.solve(&solver, &spent).unwrap().legs;
    let moves = replay(&plan, &legs);
    assert!(legs.iter().all(|leg| leg.is_optimal == (leg.lower_bound == leg.cost)));
    let splits = plan.splits(&solver, &moves, &spent).unwrap().splits;
    assert!(splits.iter().zip(&legs).all(|(split, leg)| split.best.cost <= leg.cost && split.cost == leg.cost));
}

#[test]
fn hints_give_every_best_move_of_the_first_unfinished_stage() {
    let (solver, plan) = (Solver::new(), plan(&dealt(&standard(3, 3), 5), "tiles"));
    let (rules, mut board) = (plan.puzzle(), plan.puzzle().start().clone());
    while !rules.is_goal(&board) {
        let hint = plan.hint(&solver, &board, &Options::new()).unwrap();
        let (goal, fixed) = (&plan.stages()[hint.done].goal, Vec::from_iter(plan.placed(hint.done)));
        let to_go = cheapest(rules, &board, goal, &fixed).0;
        let is_best = |(run, next, _): &(Vec<Move>, Board, Price)| {
            !fixed.contains(&run[0].from()) && cheapest(rules, next, goal, &fixed).0 < to_go
        };
        let best: HashSet<Move> = steps(rules, &board).into_iter().filter(is_best).map(|(run, ..)| run[0]).collect();
        assert_eq!((hint.hint.solution.cost(), HashSet::from_iter(hint.hint.best.clone())), (to_go, best));
        board.slide(hint.hint.best[0]).unwrap();
    }
    let hint = plan.quick_hint(&solver, &board, &Options::new()).unwrap();
    assert_eq!((hint.done, hint.hint.best.len()), (4, 0));
}

#[test]
fn splits_count_in_the_metric_and_end_with_the_stage_under_way() {
    let start = puzzle("4 1 3/7 2 6/0 5 8", "1 2 3/4 5 6/7 8 0");
    for (metric, moves, expected) in [
        (Metric::Single, "LRDDLUUL", &[(6, 4, true), (0, 0, true), (2, 2, true)][..]),
        (Metric::Single, "DDLUL", &[(4, 4, true), (0, 0, true), (1, 2, false)]),
        (Metric::Single, "D", &[(1, 4, false)]),
        // The row is done after the first U, but that move goes on.
        (Metric::Multi, "DDLUUL", &[(3, 3, true), (0, 0, true), (1, 1, true)]),
    ] {
        let plan = plan(&start.clone().with_metric(metric).unwrap(), "rows");
        let moves = read_moves(start.start(), moves, Notation::Tiles, metric).unwrap();
        let splits = plan.splits(&Solver::new(), &moves, &Options::new()).unwrap().splits;
        assert_eq!(Vec::from_iter(splits.iter().map(|it| (it.cost, it.best.cost, it.is_done))), expected);
    }
}

#[test]
fn scrambles_are_even_among_the_boards_with_their_first_stages_done() {
    for (rules, method, boards) in [(standard(3, 3), "rows", 360), (standard(3, 2), "1 ? ?/4 ? ?", 12)] {
        let plan = plan(&rules, method);
        let rest = plan.remainder(1).unwrap();
        let (mut scrambler, mut seen) = (Scrambler::new(rest.puzzle(), 1), HashMap::<Board, usize>::new());
        (0..40 * boards).for_each(|_| *seen.entry(rest.whole_board(&scrambler.board())).or_default() += 1);
        assert!(seen.keys().all(|board| plan.done(board) >= 1 && rules.starting_from(board.clone()).is_ok()));
        assert!(seen.len() + 1 >= boards && seen.values().all(|times| (15..70).contains(times)));
        assert!(plan.remainder(plan.stages().len()).is_err());
    }
}
