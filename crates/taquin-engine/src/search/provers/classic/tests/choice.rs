//! Samples and the choices that rest on them, against trees that are searched in full.

use super::super::policy::Stakes;
use super::*;

fn nodes_of(plan: &Plan, puzzle: &Puzzle, bound: u64) -> f64 {
    let mut counts = Counts::default();
    assert_eq!(search(plan, puzzle, bound, 1, &mut counts), None);
    counts.generated as f64
}

#[test]
fn a_sample_estimates_its_trees_and_draws_paths_that_stay_in_them() {
    let goal = goal_with("4x4", 0, 15);
    let (bench, puzzle) = (Bench::new(&goal, 5), walk(&goal, 300, 1));
    let bound = solve(&bench.one_ended(&puzzle), &puzzle, 1 << 14, 1).0 - 2;
    let plan = bench.two_ended(&puzzle, (bound / 2, bound));
    let samples =
        Spares::default().sample_paths(plan.trees(bound), &plan.whole().subtrees, (500, 100), &mut Counts::default());
    let ratio = (samples[0].nodes + samples[1].nodes) / nodes_of(&plan, &puzzle, bound);
    assert!((0.7..1.4).contains(&ratio), "{ratio}");
    assert!((99..=101).contains(&(samples[0].paths.len() + samples[1].paths.len())));
    for (end, sample) in End::BOTH.into_iter().zip(samples) {
        for path in sample.paths {
            let mut walker = walker::Walker::new(plan.trees(bound), 0, Default::default());
            walker.adopt(&Subtree::along(end, path));
            assert_eq!(walker.node_count(), 1);
        }
    }
}

#[test]
fn surveys_find_partitions_with_fewer_nodes_than_the_highest_distances_at_the_root_have() {
    let goal = goal_with("5x4", 0, 19);
    let bench = Bench::new(&goal, 5);
    let tiers = Tiers::of(&bench.context, bench.grid, 19, None);
    let gains = (0..8).map(|seed| {
        let puzzle = walk(&goal, 90, seed);
        let bound = solve(&bench.one_ended(&puzzle), &puzzle, 1 << 14, 1).0 - 2;
        let [without, with] = [0.0, 5.0].map(|search| {
            let (mut chooser, stakes) = (Chooser::new(Instance::of(&puzzle).unwrap()), Stakes { search, tables: 1e3 });
            let choice = chooser.choose(tiers.tier(5), 5, bound, stakes, &bench.context, &mut Counts::default());
            choice.map_or(1.0, |choice| nodes_of(&choice.plan, &puzzle, bound).max(1.0))
        });
        without / with
    });
    let gain = gains.product::<f64>().powf(1.0 / 8.0);
    assert!(gain > 1.1, "{gain}");
}
