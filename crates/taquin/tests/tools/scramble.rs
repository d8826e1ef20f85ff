use std::collections::{HashMap, HashSet};
use std::sync::mpsc;

use taquin::tools::{Distances, Scramble, ScrambleError, Scrambler, Selection};
use taquin::{Board, Event, Goal, Heuristic, Options, Puzzle, Solver, StopReason};

use crate::oracle::*;

fn series(rules: &Puzzle, selection: Selection) -> Result<Vec<Scramble>, ScrambleError> {
    Scrambler::new(rules, 8).series(&Solver::new(), selection, &Options::new().optimal())?.collect()
}

#[test]
fn scrambles_are_even_over_the_solvable_boards() {
    let is_uneven = |rules: &Puzzle| rules.has_partial_goal() && (rules.has_walls() || rules.size().height() == 1);
    for rules in every_rule().into_iter().filter(|rules| !is_uneven(rules)) {
        let (prices, mut scrambler) = (dijkstra(&rules), Scrambler::new(&rules, 4));
        let mut counts: HashMap<Board, f64> = prices.keys().map(|board| (board.clone(), 0.0)).collect();
        (0..50 * prices.len()).for_each(|_| *counts.get_mut(&scrambler.board()).expect("solvable") += 1.0);
        let chi_squared: f64 = counts.values().map(|count| (count - 50.0).powi(2) / 50.0).sum();
        let freedom = (prices.len() - 1) as f64;
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {rules:?}");
    }
}

#[test]
fn a_seed_gives_the_same_boards_for_good() {
    let at_distance = |width, height, distance| {
        let found = Scrambler::new(&standard(width, height), 7).at_distance(&Solver::new(), distance, &Options::new());
        found.unwrap().to_string()
    };
    assert_eq!(Scrambler::new(&standard(4, 4), 7).board().to_string(), "14 5 3 7/1 6 8 12/11 10 15 4/0 9 13 2");
    assert_eq!(at_distance(3, 3, 12), "0 4 2/5 8 3/1 7 6");
    assert_eq!(at_distance(4, 4, 30), "5 4 2 8/6 0 1 7/14 10 3 12/9 13 11 15");
}

#[test]
fn a_distance_is_exact_or_refused() {
    let (solver, options) = (Solver::new(), Options::new());
    for rules in every_rule().into_iter().filter(|rules| rules.costs().is_none()) {
        let (prices, mut scrambler) = (dijkstra(&rules), Scrambler::new(&rules, 5));
        let most = prices.values().max().unwrap().0;
        for distance in [0, 2, most] {
            assert_eq!(prices[&scrambler.at_distance(&solver, distance, &options).unwrap()].0, distance);
        }
        let beyond = scrambler.at_distance(&solver, most + 1, &options);
        assert!(matches!(beyond, Err(ScrambleError::NoneExist { farthest, .. }) if farthest == most));
    }
    let (rules, limited) = (standard(4, 4), Options::new().node_limit(1000));
    let mut scrambler = Scrambler::new(&rules, 6);
    let climbed = rules.starting_from(scrambler.at_distance(&solver, 33, &options).unwrap()).unwrap();
    assert_eq!(solver.solve(&climbed, &options).unwrap().solution.length(), 33);
    assert!(matches!(scrambler.at_distance(&solver, 80, &limited), Err(ScrambleError::NotFound { .. })));
    assert!(matches!(scrambler.at_distance(&solver, 81, &limited), Err(ScrambleError::NoneExist { .. })));
}

#[test]
fn distinct_boards_are_all_there_are_and_one_more_is_refused() {
    for rules in every_rule().into_iter().filter(|rules| rules.costs().is_none()) {
        let prices = dijkstra(&rules);
        for range in [None, Some(1..=3), Some(2..=1000)] {
            let is_wanted = |board: &&Board| range.clone().unwrap_or(1..=u64::MAX).contains(&prices[board].0);
            let wanted: HashSet<&Board> = prices.keys().filter(is_wanted).collect();
            let select = |count: usize| {
                range.iter().cloned().fold(Selection::new(count as u64).distinct(), Selection::distances)
            };
            let found = series(&rules, select(wanted.len())).unwrap();
            assert_eq!(found.iter().map(|scramble| &scramble.board).collect::<HashSet<_>>(), wanted, "{rules:?}");
            assert!(found.iter().all(|found| found.distance == range.as_ref().map(|_| prices[&found.board].0)));
            let refusal = series(&rules, select(wanted.len() + 1));
            assert!(matches!(refusal, Err(ScrambleError::TooFew { .. })), "{rules:?} {range:?}");
        }
    }
}

#[test]
fn a_series_gives_the_boards_of_single_calls() {
    let (rules, solver, options) = (standard(4, 4), Solver::new(), Options::new().optimal());
    for distance in [9, 20] {
        let mut scrambler = Scrambler::new(&rules, 8);
        for scramble in series(&rules, Selection::new(3).distances(distance)).unwrap() {
            assert_eq!(scramble.board, scrambler.at_distance(&solver, distance, &options).unwrap());
        }
    }
}

#[test]
fn impossible_requests_are_refused_before_any_board() {
    // A separate breadth-first search found this many 15-puzzles at 15 moves.
    let refusal = series(&standard(4, 4), Selection::new(70_000).distances(15).distinct());
    assert!(matches!(refusal, Err(ScrambleError::TooFew { available: 60_842, .. })), "{refusal:?}");
    let refusal = series(&standard(5, 5), Selection::new(u64::MAX / 2).distinct());
    assert!(matches!(refusal, Err(ScrambleError::Stopped(StopReason::Memory))));
    let refusal = series(&standard(5, 5), Selection::new(1).distances(0..=u64::MAX - 1));
    assert!(matches!(refusal, Err(ScrambleError::BadRange)));
    let cramped = Solver::builder().memory(100_000).build();
    let refusal = Scrambler::new(&standard(3, 3), 1).at_distance(&cramped, 31, &Options::new().optimal());
    assert!(matches!(refusal, Err(ScrambleError::NotFound { reason: StopReason::Memory, .. })));
    let read = ["8", "8..10", "8..", "9..10, 8..9", "10..8", "8,", "-1"].map(|text| text.parse::<Distances>().ok());
    assert_eq!(
        read,
        [Some(8.into()), Some((8..=10).into()), Some((8..).into()), Some((8..=10).into()), None, None, None]
    );
}

/// The distances of a series, and its warnings.
fn deal(rules: &Puzzle, selection: Selection, options: Options) -> (Vec<u64>, Vec<String>) {
    let (sender, warnings) = mpsc::channel();
    let options = options.observer(move |event| {
        if let Event::Warning(message) = event {
            sender.send(message.to_string()).unwrap();
        }
    });
    let series = Scrambler::new(rules, 8).series(&Solver::new(), selection, &options).unwrap();
    (series.map(|scramble| scramble.unwrap().distance.unwrap()).collect(), warnings.try_iter().collect())
}

fn distances(text: &str) -> Distances {
    text.parse().unwrap()
}

#[test]
fn a_pack_rises_and_goes_as_far_as_it_can() {
    let (small, none) = (standard(3, 2), Vec::<String>::new());
    let pack = |each, text| Selection::pack(each, distances(text));
    assert_eq!(deal(&small, pack(2, "11,5,10"), Options::new()), (vec![5, 5, 10, 10, 11, 11], none.clone()));
    assert_eq!(deal(&small, pack(1, "19.."), Options::new()), (vec![19, 20, 21], none));
    let (found, warnings) = deal(&small, pack(1, "21..30"), Options::new());
    assert!(found == [21] && warnings[0].contains("more than 21"));
    let (found, warnings) = deal(&small, pack(3, "1..2").distinct(), Options::new());
    assert!(found == [1, 1, 2, 2, 2] && warnings[0].contains("only 2"));

    let limited = Options::new().node_limit(1000);
    let (found, warnings) = deal(&standard(4, 4), pack(2, "3,78..80"), limited.clone());
    assert!(found == [3, 3] && warnings.len() == 1 && warnings[0].contains("78..80"));
    assert_eq!(deal(&standard(4, 4), Selection::new(9).distances(distances("3,80")), limited).0, [3; 9]);
}

#[test]
fn a_range_with_no_upper_end_gives_boards_at_least_that_far() {
    let (solver, rules) = (Solver::new(), standard(4, 3));
    for scramble in series(&rules, Selection::new(4).distances(38..)).unwrap() {
        let answer = solver.solve(&rules.starting_from(scramble.board).unwrap(), &Options::new()).unwrap();
        assert!(scramble.distance == Some(answer.solution.cost()) && answer.solution.cost() >= 38);
    }
    let large = standard(6, 6);
    for scramble in series(&large, Selection::new(2).distances(30..)).unwrap() {
        let puzzle = large.starting_from(scramble.board).unwrap();
        assert!(solver.estimate(&puzzle, Heuristic::Manhattan, &Options::new()).unwrap() >= 30);
    }
}

#[test]
fn a_series_has_the_boards_of_its_seed_without_the_solved_ones() {
    for rules in every_rule() {
        let mut scrambler = Scrambler::new(&rules, 8);
        let unsolved = std::iter::repeat_with(|| scrambler.board()).filter(|board| !rules.is_goal(board));
        assert!(series(&rules, Selection::new(300)).unwrap().into_iter().map(|it| it.board).eq(unsolved.take(300)));
    }
    let stuck = puzzle("0 = 1/= 2 3", "0 = 1/= 2 3");
    assert!(matches!(series(&stuck, Selection::new(1)), Err(ScrambleError::AlwaysSolved)));
}

#[test]
fn each_layout_of_walls_is_connected_and_has_its_distance() {
    let levels = series(&standard(4, 3), Selection::new(12).walls(5).distances(6)).unwrap();
    for Scramble { board, goal, .. } in &levels {
        let mut room = HashSet::from([board.blank_index()]);
        for _ in 0..board.size().area() {
            room.extend(Vec::from_iter(room.iter().flat_map(|&cell| board.neighbours(cell))));
        }
        assert_eq!((room.len(), board.open_cells().count()), (7, 7), "{board}");
        assert_eq!(*goal, Goal::Standard.board_for(board));
        assert_eq!(dijkstra(&Puzzle::new(board.clone(), &Goal::Standard).unwrap())[board].0, 6);
    }
    assert!(HashSet::<&Board>::from_iter(levels.iter().map(|level| &level.goal)).len() > 6);
    assert!(matches!(series(&standard(2, 2), Selection::new(1).walls(3)), Err(ScrambleError::TooManyWalls { .. })));
    let too_far = series(&standard(2, 2), Selection::new(1).walls(1).distances(3));
    assert!(matches!(too_far, Err(ScrambleError::NoLayout(_))));
}
