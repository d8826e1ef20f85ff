//! Decides which searches run on a puzzle, and shares the time between them.

use std::time::Duration;

use taquin_core::StopReason;

use super::slot::{NOMINAL_SECONDS_PER_NODE, Slot};
use crate::search::provers::classic;
use crate::search::provers::work::OpenWork;
use crate::search::{Algorithm, Context, Outlook, SMALL_BOARD_CELLS, Search, Strategy, Turn, finders, provers};

// Each rate is the seconds that the finders get for one of the prover's.

/// On a small board the finders serve only a limit, or without one Ctrl-C.
const RATE_ON_A_SMALL_BOARD: f64 = 0.1;
const RATE_FOR_AN_INTERRUPT: f64 = 0.01;

/// While it is not known whether a proof is in reach, and the most once it is.
const RATE_IN_DOUBT: f64 = 0.5;

/// When the answer will be the finders'.
const RATE_WITHOUT_A_PROOF: f64 = 15.0;

/// When even the bound will hardly move: the gap is more than so many moves, or a board of more than so many cells is
/// too far from its goal to have a first solution yet.
const RATE_WITHOUT_HOPE: f64 = 200.0;
const HOPELESS_GAP: f64 = 60.0;
const MAX_PROVABLE_CELLS: usize = 64;

/// With a proof in reach, the rate is this over the cube root of the prover's seconds, and no less than the minimum.
/// The finders' chance of having missed the optimum falls with the square root of their time, and a miss costs in
/// proportion to the proof. The time that balances the two grows with the proof's to the power of two thirds.
const RATE_AFTER_A_SECOND: f64 = 0.15;
const MIN_RATE: f64 = 0.02;

/// A prover that cannot forecast is given up on when the bound is more moves than this below the best solution: with a
/// limit, and without.
const HOPEFUL_GAP_WITH_A_LIMIT: f64 = 12.0;
const HOPEFUL_GAP: f64 = 30.0;

/// One that can is given up on when its forecast is this many times the time left. Better tables or a better solution
/// may yet shorten it.
const HOPEFUL_OVERRUN: f64 = 4.0;

/// The seconds in which the prover runs alone, on a small board and on another. Most easy boards are proved in them.
const HEAD_STARTS: [f64; 2] = [0.003, 0.0005];
const MAX_HEAD_START_SHARE: f64 = 0.02;

/// One prover and the finders, taking turns.
pub(super) struct Planner {
    prover: Option<Slot>,
    finder: Option<Slot>,
    /// The seconds that the finders may still spend before the prover's next turn.
    finder_credit: f64,
    /// What to report when no search is left.
    stop_reason: StopReason,
    /// Whether the prover is the fast one under the solver's own policy, and so can be started afresh.
    is_automatic: bool,
    /// While the prover's iteration is lent out, the nodes of it that have been searched elsewhere.
    lent_nodes: Option<u64>,
}

impl Planner {
    /// `work` is what a checkpoint left of the iteration at the context's lower bound.
    pub fn new(context: &Context, strategy: &Strategy, work: Option<OpenWork>) -> Planner {
        if context.is_optimal() && strategy.algorithm == Algorithm::Auto {
            return Planner::of(None, None);
        }
        let prover = classic::start(context, strategy, work.clone(), provers::without_tables);
        let prover = prover.unwrap_or_else(|| provers::start(context, strategy, work));
        let finder = (strategy.algorithm == Algorithm::Auto).then(|| finders::start(context)).flatten();
        let is_automatic =
            strategy.algorithm == Algorithm::Auto && strategy.heuristic.is_none() && classic::covers(&context.puzzle);
        Planner { finder_credit: -head_start(context), is_automatic, ..Planner::of(Some(prover), finder) }
    }

    pub fn of(prover: Option<Box<dyn Search>>, finder: Option<Box<dyn Search>>) -> Planner {
        let (prover, finder) = (prover.map(Slot::new), finder.map(Slot::new));
        Planner {
            prover,
            finder,
            finder_credit: 0.0,
            stop_reason: StopReason::Algorithm,
            is_automatic: false,
            lent_nodes: None,
        }
    }

    #[cfg(test)]
    pub fn without_finders(self) -> Planner {
        Planner { finder: None, ..self }
    }

    /// Lets one search take a turn, or says why none will.
    pub fn take_turn(&mut self, context: &mut Context, finders_must_wait: bool) -> Result<(), StopReason> {
        let finding = self.finders_are_due(context) && !(finders_must_wait && self.prover.is_some());
        if !finding && self.lent_nodes.is_some() {
            return context.budget.check();
        }
        let rate = if finding { -1.0 } else { self.finders_rate(context) };
        let place = if finding { &mut self.finder } else { &mut self.prover };
        let slot = place.as_mut().ok_or(self.stop_reason)?;
        let (before, turn) = (slot.spent, slot.take_turn(context)?);
        self.finder_credit += rate * (slot.spent - before);
        match turn {
            Turn::More => {}
            Turn::Done | Turn::Exhausted => *place = None,
            Turn::OutOfMemory => (*place, self.stop_reason) = (None, StopReason::Memory),
        }
        Ok(())
    }

    pub fn finders_are_due(&self, context: &Context) -> bool {
        self.finder.is_some() && (self.finder_credit + self.advance(context) > 0.0 || self.prover.is_none())
    }

    /// Rests the prover, if others can search its iteration instead. Returns whether they can.
    pub fn lend(&mut self, context: &Context) -> bool {
        let can_lend =
            self.is_automatic && self.outlook().is_some() && self.unfinished(context.lower_bound()).is_some();
        self.lent_nodes = can_lend.then_some(0);
        can_lend
    }

    /// Counts nodes that were searched elsewhere as the prover's own, so that they earn the finders their time.
    pub fn note_lent_work(&mut self, context: &Context, nodes: u64) {
        let rate = self.finders_rate(context);
        let (Some(prover), Some(lent_nodes)) = (&mut self.prover, &mut self.lent_nodes) else { return };
        let seconds = nodes as f64 * prover.spent / prover.nodes.max(1) as f64;
        prover.spent += seconds;
        prover.nodes += nodes;
        *lent_nodes += nodes;
        self.finder_credit += rate * seconds;
    }

    /// Starts the prover afresh on `work`, which is what is left of the iteration at the context's lower bound.
    pub fn take_back(&mut self, context: &Context, work: OpenWork) {
        self.lent_nodes = None;
        let search = classic::start(context, &Strategy::default(), Some(work), provers::without_tables);
        if let (Some(prover), Some(search)) = (&mut self.prover, search) {
            prover.search = search;
        }
    }

    /// Where a proof is in reach, the finders are there to spare it the last iteration. Where it is not, they are the
    /// answer.
    fn finders_rate(&self, context: &Context) -> f64 {
        let (puzzle, time_left) = (&context.puzzle, seconds_left(context));
        let will_have_tables = || time_left.is_none() && classic::covers(puzzle);
        if is_small(context) {
            return if will_have_tables() { RATE_FOR_AN_INTERRUPT } else { RATE_ON_A_SMALL_BOARD };
        }
        let Some(best) = context.best() else {
            return if puzzle.size().area() > MAX_PROVABLE_CELLS && puzzle.is_plain() {
                RATE_WITHOUT_HOPE
            } else {
                1.0
            };
        };
        let gap = (best.cost() - context.lower_bound()) as f64 * best.length() as f64 / best.cost().max(1) as f64;
        let Some((outlook, prover)) = self.outlook().zip(self.prover.as_ref()) else {
            // With walls or a partial goal, the bound without tables is far too low to judge by.
            let is_too_early = puzzle.has_partial_goal() || puzzle.has_walls() && classic::covers(puzzle);
            let hopeful_gap = if time_left.is_some() { HOPEFUL_GAP_WITH_A_LIMIT } else { HOPEFUL_GAP };
            let is_hopeful = gap <= hopeful_gap || is_too_early || will_have_tables();
            return if is_hopeful {
                RATE_IN_DOUBT
            } else if gap > HOPELESS_GAP {
                RATE_WITHOUT_HOPE
            } else {
                RATE_WITHOUT_A_PROOF
            };
        };
        let further = (gap - outlook.bound.saturating_sub(context.lower_bound()) as f64) / 2.0 - 1.0;
        let nodes = outlook.nodes_left + outlook.iteration_nodes * (outlook.growth.powf(further.max(0.0)) - 1.0);
        if time_left.is_some_and(|left| nodes * prover.spent > HOPEFUL_OVERRUN * left * prover.nodes as f64) {
            return RATE_WITHOUT_A_PROOF;
        }
        rate_after(prover.spent)
    }

    /// Once the prover is on what would be its last iteration, the finders get the time that it would earn them at
    /// once. A better solution would make all of that iteration needless.
    fn advance(&self, context: &Context) -> f64 {
        let (Some(outlook), Some(prover)) = (self.outlook(), &self.prover) else { return 0.0 };
        let seconds = outlook.nodes_left * prover.spent / prover.nodes.max(1) as f64;
        let is_last = context.best().is_some_and(|best| best.cost() == outlook.bound + 2) && !is_small(context);
        let is_in_reach = seconds_left(context).is_none_or(|left| seconds < left / 2.0);
        if is_last && is_in_reach { seconds * rate_after(prover.spent + seconds) } else { 0.0 }
    }

    pub fn wrap_up(&mut self, context: &mut Context) {
        if let Some(finder) = &mut self.finder {
            finder.search.wrap_up(context);
        }
    }

    pub fn outlook(&self) -> Option<Outlook> {
        let outlook = self.prover.as_ref()?.search.outlook()?;
        Some(Outlook { nodes_left: (outlook.nodes_left - self.lent_nodes.unwrap_or(0) as f64).max(0.0), ..outlook })
    }

    pub fn iteration_time_left(&self, context: &Context) -> Option<Duration> {
        let prover = self.prover.as_ref()?;
        let sharing = 1.0 + self.finder.as_ref().map_or(0.0, |_| self.finders_rate(context));
        Duration::try_from_secs_f64(self.outlook()?.nodes_left * prover.spent / prover.nodes as f64 * sharing).ok()
    }

    /// What the prover has left of the iteration with this bound, if it can tell.
    pub fn unfinished(&self, bound: u64) -> Option<OpenWork> {
        self.prover.as_ref()?.search.unfinished(bound)
    }
}

fn rate_after(seconds: f64) -> f64 {
    (RATE_AFTER_A_SECOND / seconds.cbrt()).clamp(MIN_RATE, RATE_IN_DOUBT)
}

fn is_small(context: &Context) -> bool {
    context.puzzle.start().open_cells().nth(SMALL_BOARD_CELLS).is_none()
}

fn seconds_left(context: &Context) -> Option<f64> {
    match context.budget.node_limit {
        Some(limit) => Some(limit.saturating_sub(context.counts.generated) as f64 * NOMINAL_SECONDS_PER_NODE),
        None => context.budget.time_left().map(|left| left.as_secs_f64()),
    }
}

/// The finders' first credit is this much below zero.
fn head_start(context: &Context) -> f64 {
    let usual = HEAD_STARTS[usize::from(!is_small(context))];
    seconds_left(context).map_or(usual, |left| usual.min(left * MAX_HEAD_START_SHARE))
}
