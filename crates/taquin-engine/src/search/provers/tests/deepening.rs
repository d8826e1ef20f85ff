//! The depth-first search of the other rules, stopped, shared and dealt out. No finder runs, so lost work shows as a
//! wrong optimum.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_core::Threads;
use taquin_model::{Metric, Puzzle};

use super::oracle::{Case, dijkstra, rules, sample, small_rules};
use crate::proof::{Proof, Unit, UnitResult};
use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::Partitions;
use crate::search::provers::automatic::{Mode, Tier};
use crate::search::provers::deepening::{self, AnyBoard, Deepening, Scope};
use crate::search::provers::packed::{Packed, PackedBatches};
use crate::search::provers::work::OpenWork;
use crate::search::provers::{self};
use crate::search::rules::Rules;
use crate::search::{Context, Search, Turn};
use crate::solver::{Options, Solver};

/// Puzzles whose iterations take several turns.
fn larger_rules() -> [Puzzle; 5] {
    [
        rules(3, &[1, 2, 3, 8, 0, 4, 7, 6, 5], &[5, 9, 2, 40, 1, 1, 7, 3], Metric::Single),
        rules(3, &[1, 2, 3, 4, 5, 6, 7, 0, 0], &[], Metric::Single),
        rules(3, &[1, 2, 3, 4, 5, 6, 1, 0, 0], &[2, 3, 1, 1, 4, 2], Metric::Single),
        rules(4, &[0, 1, 2, 0, 3, 0, 4, 0, 0, 5, 0, 0], &[], Metric::Single),
        rules(3, &[1, 2, 3, 4, 5, 6, 7, 8, 0], &[], Metric::Multi),
    ]
}

fn cases(boards: usize) -> Vec<Case> {
    let small = small_rules().into_iter().filter(|puzzle| !puzzle.is_classic() && deepening::suits(puzzle));
    let some = |puzzle: Puzzle| {
        let cases = dijkstra(&puzzle, 40_000);
        sample(&cases, boards).map(|case| Case { puzzle: case.puzzle.clone(), ..*case }).collect::<Vec<_>>()
    };
    small.chain(larger_rules()).flat_map(some).collect()
}

/// The search with no tables, or with those of any tier.
fn any_search(context: &Context, work: Option<OpenWork>, random: &mut ChaCha8Rng) -> Box<dyn Search> {
    let rules = Arc::new(Rules::new(&context.puzzle));
    let tiers = Tier::all(&rules);
    match tiers.get(random.next_u32() as usize % (tiers.len().min(2) + 1)) {
        Some(tier) => tier.open(&rules, context, &Mode { is_depth_first: true, scope: Scope::Proof, work }).unwrap(),
        None => {
            Deepening::boxed(AnyBoard::new(&rules, Estimator::manhattan(&rules)), Scope::Proof, work, &context.puzzle)
        }
    }
}

#[test]
fn a_proof_that_goes_on_from_its_checkpoint_with_other_tables_agrees_with_dijkstra() {
    let (mut random, mut resumed) = (ChaCha8Rng::seed_from_u64(1), 0);
    let tables = Context::for_test(larger_rules()[0].clone()).tables;
    for case in cases(6) {
        let mut saved: Option<String> = None;
        let context = loop {
            let mut context = Context::for_test(case.puzzle.clone());
            context.tables = tables.clone();
            let work = saved.and_then(|json| Proof::read(&case.puzzle, &json).unwrap().restore(&mut context));
            resumed += usize::from(work.as_ref().is_some_and(|work| work.reach.is_some()));
            let mut search = any_search(&context, work, &mut random);
            let nodes = 1 + random.next_u64() % (8 + context.carried.generated / 2);
            let turn = search.advance(&mut context, nodes);
            assert!(context.lower_bound() <= case.cost, "{case:?}");
            if turn == Turn::Done {
                break context;
            }
            saved = Some(Proof::of(&context, search.unfinished(context.lower_bound())).to_json());
        };
        assert!(context.is_optimal(), "{case:?}");
        case.assert_best(context.best().unwrap());
    }
    assert!(resumed > 500, "{resumed}");
}

#[test]
fn units_that_are_lost_late_or_cut_short_still_add_up_to_the_optimum() {
    let (solver, mut round) = (Solver::new(), 0);
    for case in cases(3).into_iter().filter(|case| provers::can_split(&case.puzzle)) {
        let (mut proof, mut late) = (Proof::new(&case.puzzle).unwrap(), Vec::new());
        while !proof.is_complete() {
            let mut arriving = std::mem::take(&mut late);
            for unit in proof.take_units(3) {
                let options = Options::new().node_limit(5 + proof.counts().generated / 4);
                let result = solver.search_unit(&Unit::from_json(&unit.to_json()).unwrap(), &options).unwrap();
                let result = UnitResult::from_json(&result.to_json()).unwrap();
                round += 1;
                match round % 7 {
                    0 => proof.release(&unit),
                    1 => late.push(result),
                    _ => arriving.push(result),
                }
            }
            arriving.iter().for_each(|result| proof.merge(result).unwrap());
            assert!(proof.lower_bound() <= case.cost, "{case:?}");
        }
        case.assert_best(proof.best().unwrap());
        assert_eq!(proof.lower_bound(), case.cost);
    }
}

/// The estimates are weak on purpose, so that iterations are long enough for threads to share.
#[test]
fn threads_that_share_prefixes_and_repeats_agree_with_dijkstra() {
    let mut longest = 0;
    for puzzle in &larger_rules()[..2] {
        for case in sample(&dijkstra(puzzle, usize::MAX), 3) {
            let rules = Arc::new(Rules::new(&case.puzzle));
            let blind = AnyBoard::new(&rules, Estimator::hamming());
            let packed = PackedBatches::new(Packed::new(&rules, Partitions::default()));
            for mut search in [
                Deepening::boxed(blind, Scope::Proof, None, &case.puzzle),
                Deepening::boxed(packed, Scope::Proof, None, &case.puzzle),
            ] {
                let mut context = Context::for_test(case.puzzle.clone());
                context.threads = Threads::new(3);
                while search.advance(&mut context, 1 << 16) == Turn::More {}
                assert!(context.is_optimal(), "{case:?}");
                case.assert_best(context.best().unwrap());
                longest = longest.max(context.counts.generated);
            }
        }
    }
    assert!(longest > 500_000, "{longest}");
}
