//! The one part of this prover that raises the bound. It has no floats and no clock, and it checks all that the policy
//! asks of it, so a bad guess can cost only time.

use std::ops::RangeInclusive;

use taquin_core::Reservation;

use super::iteration::{Iteration, Outcome};
use super::plan::Plan;
use super::room::Room;
use crate::search::Context;
use crate::search::provers::work::OpenWork;

/// What a stretch of search came to.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// The iteration goes on.
    Unfinished,
    /// A solution within the bound was offered.
    Solved,
    /// The iteration ended after so many nodes, and the next has begun.
    Deepened { nodes: u64 },
    /// The iteration ended, and the plan cannot count any higher.
    Spent,
}

/// The iteration that is being searched, and what is left of it.
pub(super) struct Ledger {
    /// Work from a checkpoint and its bound, until an iteration takes its place.
    given: Option<(u64, OpenWork)>,
    iteration: Option<Iteration>,
    memory: Option<Reservation>,
}

impl Ledger {
    /// `work` is what is left of the iteration at the context's lower bound.
    pub fn new(context: &Context, work: Option<OpenWork>) -> Ledger {
        Ledger { given: work.map(|work| (context.lower_bound(), work)), iteration: None, memory: None }
    }

    /// There is none until the first plan.
    pub fn iteration(&self) -> Option<&Iteration> {
        self.iteration.as_ref()
    }

    /// The work that waits for its first plan.
    pub fn given(&self) -> Option<&OpenWork> {
        self.given.as_ref().map(|(_, work)| work)
    }

    /// What is left of the iteration with this bound, if that is the one in hand.
    pub fn unfinished(&self, bound: u64) -> Option<OpenWork> {
        match &self.iteration {
            Some(iteration) => (iteration.bound == bound).then(|| iteration.unfinished()),
            None => self.given.clone().filter(|(given, _)| *given == bound).map(|(_, work)| work),
        }
    }

    /// Goes on with another plan, and returns whether it could. The plan's estimate is itself a bound.
    pub fn replan(&mut self, plan: Plan, context: &mut Context) -> bool {
        let above_estimate = context.lower_bound().saturating_sub(plan.estimate());
        // Every solution's length has the parity of the estimate.
        let proved = plan.estimate() + above_estimate.next_multiple_of(2);
        let bound = self.iteration().map_or(0, |iteration| iteration.bound).max(proved);
        if plan.suits(bound) {
            context.raise_bound(proved);
        }
        self.begin(plan, bound, context)
    }

    /// Moves the iteration to another bound, and returns whether it could. Above the lower bound, the iteration must
    /// rule out the lengths between too.
    pub fn leap(&mut self, bound: u64, context: &mut Context) -> bool {
        let Some(iteration) = self.iteration().filter(|iteration| iteration.bound != bound) else { return false };
        let is_open = bound >= context.lower_bound() && context.best().is_none_or(|best| bound < best.cost());
        is_open && self.begin(iteration.plan().shifted(iteration.bound, bound), bound, context)
    }

    /// Comes down to just below the best solution if a leap has passed that, and returns whether it has.
    pub fn step_back(&mut self, context: &mut Context) -> bool {
        let passed = context.best().zip(self.iteration()).filter(|(best, iteration)| best.cost() <= iteration.bound);
        let Some(best) = passed.map(|(best, _)| best.cost()).filter(|&best| best > context.lower_bound()) else {
            return false;
        };
        assert!(self.leap(best - 2, context), "a plan that suits a bound suits any lower one");
        true
    }

    /// Searches from where the work stands if the bound and the split stay, and else from the roots.
    fn begin(&mut self, plan: Plan, bound: u64, context: &Context) -> bool {
        if !plan.suits(bound) {
            return false;
        }
        let plan = plan.with_shortfall(bound - context.lower_bound());
        let work = self.unfinished(bound).filter(|work| work.split.as_ref() == plan.split());
        let work = work.unwrap_or_else(|| plan.whole());
        // Dropping the old iteration first frees its buffers for the new one.
        self.given = None;
        self.iteration = None;
        let room = Room::with_fringe(context, &mut self.memory);
        self.iteration = Some(Iteration::new(plan, bound, work, room, context.history.classic.spares.clone()));
        true
    }

    /// Searches for about this many nodes, or until something happens. There must be an iteration.
    pub fn search(&mut self, context: &mut Context, nodes: u64) -> Entry {
        let iteration = self.iteration.as_mut().expect("a plan comes first");
        // Otherwise the iteration would have to find that solution again, and might already have passed it.
        assert!(context.best().is_none_or(|best| iteration.bound < best.cost()), "the bound is below every solution");
        match iteration.advance(&context.threads, nodes, &mut context.counts) {
            Outcome::Unfinished => Entry::Unfinished,
            Outcome::Solved(path) => {
                context.offer(context.puzzle.moves_along(path));
                Entry::Solved
            }
            Outcome::Exhausted => {
                enter(iteration.plan().lengths_covered(iteration.bound), context);
                if !iteration.plan().can_count_to(iteration.bound + 2) {
                    return Entry::Spent;
                }
                let nodes = iteration.generated();
                iteration.deepen();
                Entry::Deepened { nodes }
            }
        }
    }
}

/// Records that no shortest solution has any of these lengths.
fn enter(ruled_out: RangeInclusive<u64>, context: &mut Context) {
    assert!(ruled_out.contains(&context.lower_bound()), "a finished iteration leaves no gap above the bound");
    context.raise_bound(ruled_out.end() + 2);
}
