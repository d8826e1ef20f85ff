//! Whatever a policy asks for, the ledger proves the optimum that breadth-first search finds.

use super::super::policy::{Policy, View};
use super::super::tree::DamagedTable;
use super::two_ended::{any_share, by_breadth_first_search};
use super::*;
use crate::search::Turn;

/// It stops asking after this many changes, since each may begin the iteration again.
const WHIMS: u32 = 12;

/// Asks for any plan and any bound, sensible or not.
struct Whimsical {
    /// A one-ended plan and a two-ended one.
    plans: [Plan; 2],
    random: ChaCha8Rng,
    whims_left: u32,
}

impl Whimsical {
    fn has_whim(&mut self) -> bool {
        let has_whim = self.whims_left > 0 && self.random.next_u32().is_multiple_of(4);
        self.whims_left -= u32::from(has_whim);
        has_whim
    }

    fn any_bound(&mut self, view: &View<'_>) -> u64 {
        (view.context.lower_bound() + self.random.next_u64() % 12).saturating_sub(3).max(1)
    }
}

impl Policy for Whimsical {
    fn replan(&mut self, view: View<'_>) -> Option<Result<Plan, DamagedTable>> {
        (view.ledger.iteration().is_none() || self.has_whim()).then(|| {
            let share = any_share(self.any_bound(&view), &mut self.random);
            Ok(self.plans[usize::from(!self.random.next_u32().is_multiple_of(3))].with_share(share))
        })
    }

    fn leap(&mut self, view: View<'_>) -> Option<u64> {
        self.has_whim().then(|| self.any_bound(&view))
    }
}

#[test]
fn a_random_policy_costs_only_time() {
    let (mut random, mut leaps, mut resumptions) = (ChaCha8Rng::seed_from_u64(4), 0, 0);
    for (size, walls, blank, every) in [("3x2", 0, 4, 3), ("3x3", 0, 8, 397), ("4x3", 0b1000_0010_1000, 0, 1009)] {
        let goal = goal_with(size, walls, blank);
        let bench = Bench::new(&goal, 2);
        for (puzzle, optimum) in by_breadth_first_search(&goal, every).into_iter().skip(1) {
            let mut context = Context::for_test(puzzle.clone());
            let plans = [bench.one_ended(&puzzle), bench.two_ended(&puzzle, (0, 0))];
            let start = |context: &Context, work, seed| {
                let policy =
                    Whimsical { plans: plans.clone(), random: ChaCha8Rng::seed_from_u64(seed), whims_left: WHIMS };
                ProofDriver::new(Ledger::new(context, work), policy, None)
            };
            let mut driver = start(&context, None, random.next_u64());
            for turn in 0.. {
                let outcome = driver.advance(&mut context, 1 + random.next_u64() % 300);
                assert!(context.lower_bound() <= optimum, "{}", puzzle.start());
                if context.is_optimal() {
                    break;
                }
                assert_eq!(outcome, Turn::More);
                let work = driver.unfinished(context.lower_bound());
                leaps += usize::from(work.is_none());
                // As a checkpoint would.
                if turn < 20 && random.next_u32().is_multiple_of(8) {
                    resumptions += usize::from(work.as_ref().is_some_and(|work| !work.is_whole()));
                    driver = start(&context, work, random.next_u64());
                }
            }
            assert_eq!(context.best().unwrap().cost(), optimum, "{}", puzzle.start());
        }
    }
    assert!(leaps > 500 && resumptions > 50, "{leaps} leaps, {resumptions} resumptions");
}
