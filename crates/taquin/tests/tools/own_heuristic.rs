use std::num::ParseIntError;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin::tools::{HeuristicCheck, check_heuristic};
use taquin::{
    Algorithm, Board, Heuristic, Interrupt, Options, OwnHeuristic, Puzzle, SolveError, Solver, Status, StopReason,
};

use crate::oracle::*;

const INFORMED: [Algorithm; 4] = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Greedy, Algorithm::Beam];

fn hardest() -> Puzzle {
    puzzle("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0")
}

fn manhattan(board: &Board) -> f64 {
    let width = board.size().width();
    let homes =
        board.tiles().iter().enumerate().filter_map(|(cell, &tile)| Some((cell, usize::from(tile).checked_sub(1)?)));
    homes
        .map(|(cell, home)| (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width))
        .sum::<usize>() as f64
}

fn check(puzzle: &Puzzle, heuristic: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> HeuristicCheck {
    check_heuristic(&Solver::new(), puzzle, &OwnHeuristic::new(heuristic), 200, 1, &Options::new().optimal()).unwrap()
}

#[test]
fn it_searches_as_the_same_named_heuristic_does_but_proves_nothing() {
    for algorithm in INFORMED {
        let solve = |options: Options| Solver::new().solve(&hardest(), &options.algorithm(algorithm)).unwrap();
        let own = solve(Options::new().own_heuristic(OwnHeuristic::new(manhattan)));
        let named = solve(Options::new().heuristic(Heuristic::Manhattan));
        assert_eq!((own.counts, &own.solution, own.iterations), (named.counts, &named.solution, named.iterations));
        assert_eq!(own.status, Status::Bounded(StopReason::Algorithm));
    }
}

#[test]
fn a_wild_heuristic_never_makes_a_false_proof() {
    for rules in every_rule() {
        let prices = dijkstra(&rules);
        let wild = OwnHeuristic::new(|board| match (3 * board.tiles()[0] + board.tiles()[1]) % 7 {
            0 => f64::INFINITY,
            other => f64::from(other) * 2.5,
        });
        for (board, algorithm) in spread(&prices, 8).into_iter().zip(INFORMED.into_iter().cycle()) {
            let options = Options::new().algorithm(algorithm).own_heuristic(wild.clone()).node_limit(5000);
            let (lower_bound, proved) =
                match Solver::new().solve(&rules.starting_from(board.clone()).unwrap(), &options) {
                    Ok(answer) => (answer.lower_bound, answer.is_optimal().then_some(answer.solution.cost())),
                    Err(SolveError::Unknown { lower_bound, .. }) => (lower_bound, None),
                    Err(error) => panic!("{error}"),
                };
            assert!(lower_bound <= prices[&board].0 && proved.is_none_or(|cost| cost == prices[&board].0));
        }
    }
}

#[test]
fn its_error_reaches_the_caller_and_it_is_not_called_again() {
    for algorithm in INFORMED {
        let calls = Arc::new(AtomicU64::new(0));
        let counter = calls.clone();
        let failing = OwnHeuristic::fallible(move |_| {
            if counter.fetch_add(1, Relaxed) < 9 { "1" } else { "x" }.parse::<u8>().map(f64::from)
        });
        let error = Solver::new().solve(&hardest(), &Options::new().algorithm(algorithm).own_heuristic(failing));
        let Err(SolveError::Heuristic(error)) = error else { panic!("{error:?}") };
        assert!(error.cause().unwrap().is::<ParseIntError>() && calls.load(Relaxed) == 10);
    }
    for value in [-1.0, f64::NAN] {
        let (own, options) = (OwnHeuristic::new(move |_| value), Options::new());
        assert!(matches!(
            check_heuristic(&Solver::new(), &hardest(), &own, 1, 0, &options),
            Err(SolveError::Heuristic(_))
        ));
        let message = Solver::new().solve(&hardest(), &options.own_heuristic(own)).unwrap_err().to_string();
        assert!(message.contains(&format!("gave {value} for 8 6 7/")), "{message}");
    }
}

#[test]
fn an_interrupt_is_seen_within_one_expansion() {
    for algorithm in INFORMED {
        let (interrupt, calls) = (Interrupt::new(), Arc::new(AtomicU64::new(0)));
        let (switch, counter) = (interrupt.clone(), calls.clone());
        let own = OwnHeuristic::new(move |_| {
            if counter.fetch_add(1, Relaxed) == 20 {
                switch.trigger();
            }
            0.0
        });
        let options = Options::new().algorithm(algorithm).own_heuristic(own).interrupt(interrupt);
        assert_eq!(Solver::new().solve(&hardest(), &options).unwrap().status, Status::Bounded(StopReason::Interrupt));
        assert!(calls.load(Relaxed) < 25);
    }
}

#[test]
fn the_check_passes_the_true_distance_and_finds_a_planted_fault() {
    for rules in every_rule().into_iter().filter(|rules| !rules.has_partial_goal()) {
        let prices = Arc::new(dijkstra(&rules));
        let (truth, planted) = (prices.clone(), spread(&prices, 2).pop().unwrap());
        let sound = check(&rules, move |board| truth[board].0 as f64);
        assert!(sound.is_admissible() && sound.is_consistent() && sound.complete, "{sound}");
        assert_eq!(sound.boards, prices.len() as u64);
        let (truth, spot) = (prices.clone(), planted.clone());
        let faulty = check(&rules, move |board| truth[board].0 as f64 + if *board == spot { 0.5 } else { 0.0 });
        let (overestimate, inconsistency) = (faulty.overestimate.unwrap(), faulty.inconsistency.unwrap());
        assert_eq!(
            (&overestimate.board, overestimate.distance, &inconsistency.board),
            (&planted, prices[&planted].0, &planted)
        );
    }
}

#[test]
fn the_check_tells_inconsistent_from_inadmissible_and_samples_far_boards() {
    let patchy = check(&standard(3, 2), |board| if board.tiles()[0] == 1 { 0.0 } else { manhattan(board) });
    assert!(patchy.is_admissible() && !patchy.is_consistent() && patchy.complete);
    let sound = check(&standard(4, 3), manhattan);
    assert!(sound.is_admissible() && sound.is_consistent() && !sound.complete && sound.boards >= 390, "{sound}");
    // No board near the goal shows this fault.
    let far = check(&standard(4, 3), |board| manhattan(board) * if manhattan(board) > 18.0 { 3.0 } else { 1.0 });
    assert!(far.overestimate.is_some_and(|fault| fault.distance > 18));
    let limited = Options::new().node_limit(100);
    let stopped =
        check_heuristic(&Solver::new(), &standard(3, 3), &OwnHeuristic::new(manhattan), 0, 0, &limited).unwrap();
    assert_eq!((stopped.complete, stopped.stopped_by), (false, Some(StopReason::Nodes)));
}

#[test]
fn a_heuristic_that_is_admissible_on_every_board_proves_answers() {
    for rules in every_rule() {
        let prices = Arc::new(dijkstra(&rules));
        let (known, is_honest) = (prices.clone(), Arc::new(AtomicU64::new(1)));
        let switch = is_honest.clone();
        // It is admissible but not consistent, and after the check it is neither.
        let found = check(&rules, move |board| match switch.load(Relaxed) {
            1 => (known[board].0 * u64::from(board.tiles()[0] % 2)) as f64,
            _ => 99.0 * f64::from(board.tiles()[1]),
        });
        is_honest.store(0, Relaxed);
        let options = Options::new().own_heuristic(found.proved.expect("every board was checked"));
        for start in spread(&prices, 10) {
            let answer = Solver::new().solve(&rules.starting_from(start.clone()).unwrap(), &options).unwrap();
            assert_eq!((answer.is_optimal(), answer.solution.cost()), (true, prices[&start].0), "{start} {rules:?}");
            for hasty in [options.clone().weight(9.0), options.clone().algorithm(Algorithm::Greedy)] {
                let answer = Solver::new().solve(&rules.starting_from(start.clone()).unwrap(), &hasty).unwrap();
                assert!(answer.lower_bound <= prices[&start].0, "{start} {rules:?}");
            }
        }
    }
    assert!(check(&standard(3, 2), |board| 2.0 * manhattan(board)).proved.is_none());
    assert!(check(&standard(4, 4), manhattan).proved.is_none());
}
