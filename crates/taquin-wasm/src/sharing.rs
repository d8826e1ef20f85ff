//! The leader's side of a proof on several workers. `web/package/team.ts` carries the units to the others.

use std::time::Duration;

use taquin::work::{Unit, UnitResult};
use taquin::{Clock, Options, Run, SolveError, Solver};

use crate::host::HostClock;

/// How long each worker searches in a round. Starting a unit takes a few milliseconds, and the leader is deaf meanwhile.
const SLICE: Duration = Duration::from_millis(300);

/// The prover chooses an iteration's tables within so many turns, and the units then name them.
const TURNS_TO_PLAN: u32 = 2;

/// Under a time limit, an iteration is shared only if one worker would need less than this many times what is left.
/// Otherwise the answer will be the finders', and a unit might spend their time on tables.
const HOPEFUL_OVERRUN: u32 = 2;

pub(crate) struct Sharing {
    solver: Solver,
    time_limit: Option<Duration>,
    /// A bound, and how many turns the prover has had to plan its iteration.
    planned: (u64, u32),
    /// The leader's own unit of this round.
    own: Option<Unit>,
    /// The bound of an iteration whose units could not be searched.
    failed_at: Option<u64>,
}

/// Searches a unit for one slice.
pub(crate) fn search_slice(solver: &Solver, unit: &Unit) -> Result<UnitResult, SolveError> {
    search_for(SLICE, solver, unit)
}

fn search_for(time: Duration, solver: &Solver, unit: &Unit) -> Result<UnitResult, SolveError> {
    solver.search_lent_unit(unit, &Options::new().time_limit(time))
}

impl Sharing {
    pub fn new(solver: &Solver, time_limit: Option<Duration>) -> Sharing {
        Sharing { solver: solver.clone(), time_limit, planned: (0, 0), own: None, failed_at: None }
    }

    pub fn is_worthwhile(&self, run: &Run) -> bool {
        run.is_lent() || self.is_long(run) && self.planning_turns(run) >= TURNS_TO_PLAN
    }

    /// Whether the iteration would be worth sharing once it is planned.
    fn is_long(&self, run: &Run) -> bool {
        let progress = run.progress();
        let is_in_reach = |needed| self.time_left(run).is_none_or(|left| needed / HOPEFUL_OVERRUN < left);
        progress.iteration_time_left.is_some_and(|needed| needed > SLICE && is_in_reach(needed))
            && self.failed_at != Some(progress.lower_bound)
    }

    fn planning_turns(&self, run: &Run) -> u32 {
        if self.planned.0 == run.progress().lower_bound { self.planned.1 } else { 0 }
    }

    /// Units for at most so many helpers. One more is kept for the next [`Sharing::advance`].
    pub fn deal(&mut self, run: &mut Run, helpers: usize) -> Vec<Unit> {
        let mut units = run.take_units(helpers + 1);
        self.own = units.pop();
        units
    }

    /// Takes the leader's part of a round, or with nothing dealt one turn. Says whether there is more to do.
    pub fn advance(&mut self, run: &mut Run) -> bool {
        let Some(unit) = self.own.take() else {
            run.take_back();
            if !self.is_long(run) || self.planning_turns(run) >= TURNS_TO_PLAN {
                return run.advance();
            }
            // The finders can have their time later, while the helpers search.
            self.planned = (run.progress().lower_bound, self.planning_turns(run) + 1);
            return run.advance_prover();
        };
        let end = HostClock.now() + self.time_left(run).map_or(SLICE, |left| left.min(SLICE));
        while run.finders_are_due() && HostClock.now() < end {
            if !run.advance() {
                return false;
            }
        }
        if let Some(rest) = end.checked_sub(HostClock.now()) {
            let merged = search_for(rest, &self.solver, &unit).and_then(|result| Ok(run.merge(&result)?));
            if merged.is_err() {
                self.failed_at = Some(unit.bound());
                run.take_back();
            }
        }
        // A turn of the finders would now keep the helpers waiting, so it is left for the next round.
        let can_wait = run.is_lent() && run.finders_are_due() && self.time_left(run) != Some(Duration::ZERO);
        can_wait || run.advance()
    }

    fn time_left(&self, run: &Run) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(run.progress().elapsed))
    }
}
