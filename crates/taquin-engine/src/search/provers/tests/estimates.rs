//! The heuristics and the quick bound.

use std::sync::Arc;

use taquin_model::{Board, Goal, Metric, Puzzle, Size};

use super::HEURISTICS;
use super::oracle::{board, dijkstra, rules, small_rules};
use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::Plan;
use crate::search::position::{Cursor, Position};
use crate::search::provers::textbook;
use crate::search::rules::{MOVE_BITS, Rules};
use crate::search::{Context, Heuristic, quick_bound};
use crate::solver::Options;

fn go_to(position: &mut Position, rules: &Rules, puzzle: &Puzzle) {
    position.load(|board| board.copy_from_slice(&rules.kinds_of(puzzle.start())));
}

#[test]
fn no_estimate_exceeds_the_truth() {
    for puzzle in small_rules() {
        let (rules, cases) = (Arc::new(Rules::new(&puzzle)), dijkstra(&puzzle, usize::MAX));
        let context = Context::for_test(puzzle.clone());
        for heuristic in HEURISTICS {
            let mut position =
                Position::at_start(&rules, textbook::estimator(&rules, heuristic, None, &context).unwrap());
            for case in &cases {
                go_to(&mut position, &rules, &case.puzzle);
                let tie = if rules.has_costs { case.moves as u64 } else { 0 };
                assert!(position.estimate() <= (case.cost << MOVE_BITS) + tie, "{heuristic:?} {case:?}");
            }
        }
        for case in &cases {
            let bound = quick_bound(&case.puzzle);
            assert!(bound <= case.cost && (!puzzle.is_classic() || bound % 2 == case.cost % 2), "{case:?}");
        }
    }
}

#[test]
fn a_table_of_all_the_tiles_is_exact() {
    let is_exact = |puzzle: &Puzzle| puzzle.costs().is_none_or(|costs| costs.iter().all(|cost| (1..32).contains(cost)));
    for puzzle in small_rules()
        .into_iter()
        .filter(|puzzle| puzzle.metric() == Metric::Single && !puzzle.has_partial_goal() && is_exact(puzzle))
    {
        let (rules, context) = (Arc::new(Rules::new(&puzzle)), Context::for_test(puzzle.clone()));
        let partitions = Plan::chosen(&rules, Some(&[rules.kinds().collect()]), &context).open(&context).unwrap();
        let mut position = Position::at_start(&rules, Estimator::patterns(&rules, Arc::new(partitions)));
        for case in dijkstra(&puzzle, usize::MAX) {
            go_to(&mut position, &rules, &case.puzzle);
            assert_eq!(position.estimate() >> MOVE_BITS, case.cost, "{case:?}");
        }
    }
}

#[test]
fn sliding_gives_what_loading_gives() {
    let larger = [(5, 4, 1), (4, 4, 2), (9, 8, 3)].map(|(width, height, blanks)| {
        let goal = Goal::Snail.board(Size::new(width, height).unwrap(), blanks);
        let tiles: Vec<u16> = goal.tiles().iter().map(|&tile| if tile == 7 { 2 } else { tile }).collect();
        rules(width, &tiles, &(1..=(width * height - blanks) as u32).collect::<Vec<_>>(), Metric::Single)
    });
    for puzzle in small_rules().into_iter().chain(larger) {
        let (rules, context) = (Arc::new(Rules::new(&puzzle)), Context::for_test(puzzle.clone()));
        let partitions =
            Arc::new(Plan::automatic(&rules, 1 << 14, 2).with_subgoals(&rules, 1 << 14).open(&context).unwrap());
        let estimators = || {
            [Estimator::hamming(), Estimator::linear_conflict(&rules), Estimator::patterns(&rules, partitions.clone())]
        };
        for (first, second) in estimators().into_iter().zip(estimators()) {
            let (mut walker, mut loader) = (Position::at_start(&rules, first), Position::at_start(&rules, second));
            for turn in 0..400_u64 {
                let mut cursor = Cursor::default();
                let steps: Vec<_> = std::iter::from_fn(|| walker.next_step(&mut cursor, None)).collect();
                let before = walker.estimate();
                let paid = walker.play(steps[xxhash_rust::xxh3::xxh3_64(&turn.to_le_bytes()) as usize % steps.len()]);
                loader.load(|board| board.copy_from_slice(walker.board()));
                assert_eq!(walker.estimate(), loader.estimate(), "{puzzle:?}");
                assert!(rules.metric == Metric::Multi || before.abs_diff(walker.estimate()) <= paid, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn conflicts_are_not_counted_by_pairs() {
    // Five tiles must leave their lines. Counting the seven pairs in conflict would give 28, for a board of 26 moves.
    let puzzle = Puzzle::new(board(3, &[7, 8, 0, 6, 5, 4, 1, 2, 3]), &Goal::Standard).unwrap();
    let conflicts =
        quick_bound(&puzzle) - super::solver().estimate(&puzzle, Heuristic::Manhattan, &Options::new()).unwrap();
    assert_eq!((conflicts, quick_bound(&puzzle)), (10, 24));
}

#[test]
fn a_table_has_one_entry_for_each_placement_and_region() {
    let goal = Goal::BlankFirst.board(Size::new(4, 4).unwrap(), 1);
    let puzzle = rules(4, goal.tiles(), &[], Metric::Single);
    let (rules, context) = (Rules::new(&puzzle), Context::for_test(puzzle));
    let partitions = Plan::chosen(&rules, Some(&[vec![1, 2, 3, 6, 7]]), &context).open(&context).unwrap();
    let entries = partitions.tables[0].entries();
    assert_eq!(entries.len(), 874_080);
    assert!(entries.iter().all(|&entry| entry < u8::MAX));
}

#[test]
fn a_subgoal_of_all_the_named_tiles_is_exact() {
    for puzzle in small_rules().into_iter().filter(|puzzle| puzzle.costs().is_none() && puzzle.blank_count() <= 2) {
        let (rules, context) = (Arc::new(Rules::new(&puzzle)), Context::for_test(puzzle.clone()));
        let named = rules.kinds().filter(|&kind| rules.named_homes(kind).next().is_some());
        let pieces = rules.blank_count() + named.map(|kind| rules.group(kind).len()).sum::<usize>();
        let entries = (rules.layout.count() as u64).pow(pieces as u32);
        if entries > 1 << 20 {
            continue;
        }
        let partitions = Plan::default().with_subgoals(&rules, entries).open(&context).unwrap();
        let mut position = Position::at_start(&rules, Estimator::patterns(&rules, Arc::new(partitions)));
        for case in dijkstra(&puzzle, usize::MAX) {
            go_to(&mut position, &rules, &case.puzzle);
            assert_eq!(position.estimate() >> MOVE_BITS, case.cost, "{case:?}");
        }
    }
}

#[test]
fn distances_go_around_walls() {
    // Tile 1 is two steps from home as the crow flies, and four around the wall.
    let boards = ["8 9 10/2 = 1/3 = 4/5 6 7/11 12 0", "? ? ?/1 = ?/? = ?/? ? ?/? ? ?"];
    let [start, goal] = boards.map(|text| text.parse::<Board>().unwrap());
    assert_eq!(quick_bound(&Puzzle::new(start, &goal.into()).unwrap()), 4);
}
