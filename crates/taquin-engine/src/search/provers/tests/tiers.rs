//! The searches of the automatic prover, each on its own, since small boards never climb to them.

use std::sync::Arc;

use taquin_core::Threads;
use taquin_model::{Goal, Metric, Puzzle, Size};

use super::oracle::{Case, dijkstra, rules, sample, small_rules};
use super::solver;
use crate::limits::Budget;
use crate::search::provers::automatic::{Mode, Tier};
use crate::search::provers::deepening::Scope;
use crate::search::rules::Rules;
use crate::search::{Context, Turn};
use crate::solver::Options;

fn check_tiers(puzzle: &Puzzle, cases: &[Case], tiers: usize, boards: usize) {
    let tables = Context::for_test(puzzle.clone()).tables;
    for case in sample(cases, boards) {
        let rules = Arc::new(Rules::new(&case.puzzle));
        for (tier, is_depth_first) in
            Tier::all(&rules).iter().take(tiers).flat_map(|tier| [(tier, false), (tier, true)])
        {
            let mut context = Context::new(case.puzzle.clone(), Budget::unlimited(), Threads::new(1), tables.clone());
            let mut search =
                tier.open(&rules, &context, &Mode { is_depth_first, ..Mode::new(Scope::Proof, None) }).unwrap();
            while search.advance(&mut context, 7) == Turn::More {
                assert!(context.lower_bound() <= case.cost, "{case:?}");
            }
            assert!(context.is_optimal(), "{case:?}");
            case.assert_best(context.best().unwrap());
        }
    }
}

#[test]
fn each_tier_agrees_with_dijkstra() {
    small_rules().iter().for_each(|puzzle| check_tiers(puzzle, &dijkstra(puzzle, usize::MAX), usize::MAX, 20));
}

#[test]
#[ignore = "searches whole state spaces"]
fn each_tier_agrees_with_dijkstra_on_many_boards() {
    let eight = [1, 2, 3, 8, 0, 4, 7, 6, 5];
    let larger = [rules(3, &eight, &[5, 0, 2, 40, 1, 1, 7, 3], Metric::Single), rules(3, &eight, &[], Metric::Multi)];
    small_rules().iter().for_each(|puzzle| check_tiers(puzzle, &dijkstra(puzzle, usize::MAX), usize::MAX, 60));
    larger.iter().for_each(|puzzle| check_tiers(puzzle, &dijkstra(puzzle, usize::MAX), usize::MAX, 300));
}

#[test]
fn full_words_and_long_lines_agree_with_dijkstra() {
    for (width, height, goal) in
        [(4, 4, Goal::Snail), (8, 2, Goal::Standard), (3, 5, Goal::BlankFirst), (3, 3, Goal::Snail)]
    {
        let costs: Vec<u32> = (0..width * height).map(|tile| 1 + tile as u32 * 5 % 7).collect();
        for blanks in [1, 2] {
            let goal = goal.board(Size::new(width, height).unwrap(), blanks);
            let mut all = vec![rules(width, goal.tiles(), &costs[blanks..], Metric::Single)];
            all.extend(rules(width, goal.tiles(), &[], Metric::Single).with_metric(Metric::Multi));
            all.iter().for_each(|puzzle| check_tiers(puzzle, &dijkstra(puzzle, 8000), 1, 10));
        }
    }
}

#[test]
fn under_a_node_limit_the_cache_changes_nothing() {
    let puzzle = rules(3, &[1, 2, 3, 4, 5, 6, 7, 8, 0], &[], Metric::Multi);
    let puzzle = puzzle.starting_from(super::oracle::board(3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])).unwrap();
    let (solver, options) = (solver(), Options::new().node_limit(10_000_000));
    let cold = solver.solve(&puzzle, &options).unwrap();
    solver.build_tables(&puzzle, &Options::new()).unwrap();
    let (warm, unlimited) = (solver.solve(&puzzle, &options).unwrap(), solver.solve(&puzzle, &Options::new()).unwrap());
    assert_eq!((cold.counts, &cold.solution), (warm.counts, &warm.solution));
    assert!(cold.is_optimal() && unlimited.counts.generated < cold.counts.generated);
}

#[test]
fn multi_tile_distances_match_the_published_counts() {
    let puzzle = rules(3, &[1, 2, 3, 4, 5, 0], &[], Metric::Multi);
    let cases = dijkstra(&puzzle, usize::MAX);
    let counts: Vec<usize> = cases.chunk_by(|a, b| a.cost == b.cost).map(<[Case]>::len).collect();
    assert_eq!(counts, [1, 3, 4, 6, 8, 12, 15, 18, 22, 30, 36, 45, 42, 30, 28, 24, 18, 9, 5, 3, 1]);
    check_tiers(&puzzle, &cases, usize::MAX, usize::MAX);
}

#[test]
fn rows_and_fringes_agree_with_dijkstra() {
    let eight = super::oracle::board(3, &[1, 2, 3, 4, 5, 6, 7, 8, 0]);
    for goal in ["1 2 3/? ? ?/? ? ?", "1 2 3/4 ? ?/7 ? ?", "? 2 ?/4 ? 6/? 8 0"] {
        let puzzle = Puzzle::new(eight.clone(), &goal.parse().unwrap()).unwrap();
        check_tiers(&puzzle, &dijkstra(&puzzle, usize::MAX), usize::MAX, 20);
    }
}
