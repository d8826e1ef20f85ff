//! Runs iterations, each with the best plan that the work in sight pays for.

use std::sync::{Arc, Mutex};

use taquin_core::{Reservation, StopReason, lock};

use super::forecast::{Forecast, SECONDS_PER_NODE};
use super::handover;
use super::instance::Instance;
use super::iteration::{Iteration, Outcome, Room};
use super::partition_choice::{self, Chooser, Stakes};
use super::plan::Plan;
use super::tiers::Tiers;
use super::walker::Buffers;
use super::work::{OpenWork, Split};
use crate::limits::Event;
use crate::search::{Context, Outlook, SMALL_BOARD_CELLS, Search, Turn};

/// All walkers' fringes together hold up to about this many lines, for this iteration and as many for the last.
const FRINGE_LINES: usize = 1 << 18;

/// They take at most one part in this many of the prover's memory, since larger tables would gain more from it.
const FRINGE_PARTS: usize = 4;

/// With more threads than this, each one's fringe shrinks no further.
const MAX_FRINGE_SHARES: usize = 16;

/// Without tables, each two moves between the bound and the best solution are taken to triple the work, up to so many.
const GROWTH_WITHOUT_TABLES: f64 = 3.0;
const MAX_GAP_WITHOUT_TABLES: u64 = 8;

/// A node takes this long in the search without tables.
const SECONDS_PER_FALLBACK_NODE: f64 = 20e-9;

/// An iteration that may hold the solution is taken to end after this share, and one worker to get this share of the
/// iteration that its unit is from.
const UNCERTAIN_SHARE: f64 = 0.25;

/// The best solution may still be too long, so each iteration between the bound and it counts only with this chance.
/// At most so many count, and only one if the gap is too wide to be believed.
const CHANCE_OF_A_FURTHER_ITERATION: f64 = 0.5;
const MAX_FURTHER_ITERATIONS: u64 = 3;
const MAX_CREDIBLE_GAP: u64 = 20;

/// A long search leaps to the last iteration over at most this many moves of bound. Those before cost next to nothing,
/// and show how large the last will be.
const MAX_LEAP: u64 = 4;

/// The sampling for a plan is paid for by at most this many times its own iteration, since a later one samples again.
const MAX_SAMPLED_REACH: f64 = 3.0;

/// A leap proves nothing until it ends, so under a time limit it is taken only if it needs this share of what is left.
const LEAP_SHARE_OF_TIME: f64 = 0.5;

/// A page has one thread, no stored tables and a tight size, so there every search is one-ended with general tables.
const CHOOSES: bool = !cfg!(target_family = "wasm");

/// Starts the search that runs until tables pay, or if none fit.
pub(crate) type Fallback = fn(&Context) -> Box<dyn Search>;

/// What a prover is to search.
pub(super) enum Task {
    /// Iterations until the optimum is proved. Without a fallback, it begins with tables.
    Proof { fallback: Option<Fallback> },
    /// The same, but of the iteration with this bound only this work is left.
    Resume { bound: u64, work: OpenWork, fallback: Option<Fallback> },
    /// This work alone. The prover is done when it has searched it all or found a solution within the bound.
    Unit { bound: u64, work: OpenWork },
}

pub(super) struct Prover {
    instance: Instance,
    tiers: Arc<Tiers>,
    /// `None` if the user chose the method, which is then followed to the letter.
    chooser: Option<Arc<Mutex<Chooser>>>,
    is_unit: bool,
    /// Work that was handed in, and its bound, until an iteration has taken it over.
    given: Option<(u64, OpenWork)>,
    fallback: Option<Fallback>,
    without_tables: Option<Box<dyn Search>>,
    fallback_nodes: u64,
    /// That of the highest tier that has been used, or 0.
    pattern_size: usize,
    current: Option<(Iteration, Forecast)>,
    /// The bound and the pattern size for which a plan was last chosen.
    chosen_for: (u64, usize),
    /// A table gave nonsense although its checksum held.
    distrusts_tables: bool,
    memory: Option<Reservation>,
    turns: u64,
}

impl Prover {
    pub fn new(instance: Instance, tiers: Arc<Tiers>, chooser: Option<Arc<Mutex<Chooser>>>, task: Task) -> Prover {
        let (is_unit, given, fallback) = match task {
            Task::Proof { fallback } => (false, None, fallback),
            Task::Resume { bound, work, fallback } => (false, Some((bound, work)), fallback),
            Task::Unit { bound, work } => (true, Some((bound, work)), None),
        };
        Prover {
            instance,
            tiers,
            chooser,
            is_unit,
            given,
            fallback,
            without_tables: None,
            fallback_nodes: 0,
            pattern_size: 0,
            current: None,
            chosen_for: (0, 0),
            distrusts_tables: false,
            memory: None,
            turns: 0,
        }
    }

    fn split(&self) -> Option<&Arc<Split>> {
        self.current.as_ref()?.0.plan().split()
    }

    fn seconds_per_node(&self) -> f64 {
        SECONDS_PER_NODE[usize::from(self.split().is_some())]
    }

    /// About how many more seconds the current plan would search.
    fn seconds_ahead(&self, context: &Context) -> f64 {
        let gap = |bound: u64| context.best().map(|best| best.cost().saturating_sub(bound));
        let Some((iteration, forecast)) = &self.current else {
            let steps =
                gap(context.lower_bound()).unwrap_or(MAX_GAP_WITHOUT_TABLES / 2).min(MAX_GAP_WITHOUT_TABLES) / 2;
            return self.fallback_nodes as f64 * SECONDS_PER_FALLBACK_NODE * GROWTH_WITHOUT_TABLES.powi(steps as i32);
        };
        let nodes = match gap(iteration.bound) {
            _ if self.is_unit => forecast.whole * UNCERTAIN_SHARE,
            Some(gap) => {
                // A small board's finders get little time, so its best solution says little.
                let is_credible = gap <= MAX_CREDIBLE_GAP && self.instance.grid.open_count() > SMALL_BOARD_CELLS;
                let further = (gap / 2).saturating_sub(1).min(if is_credible { MAX_FURTHER_ITERATIONS } else { 1 });
                let likely = |count: u64| (forecast.growth * CHANCE_OF_A_FURTHER_ITERATION).powi(count as i32);
                forecast.left(iteration) + forecast.whole * (1..=further).map(likely).sum::<f64>()
            }
            None => forecast.left(iteration) * UNCERTAIN_SHARE,
        };
        context.budget.node_limit.map_or(nodes, |limit| nodes.min(limit as f64)) * self.seconds_per_node()
    }

    /// Changes to a higher tier, or to a plan chosen for this board, if the work in sight pays for that.
    fn review(&mut self, context: &mut Context) {
        if let Some(split) = self.given.as_ref().filter(|_| CHOOSES).and_then(|(_, work)| work.split.clone()) {
            return self.take_over(&split, context);
        }
        let (ahead, insist) = (self.seconds_ahead(context), self.fallback.is_none() || self.given.is_some());
        if let Some(active) = self.tiers.review(context, self.pattern_size, ahead, insist)
            && active.pattern_size > self.pattern_size
        {
            self.pattern_size = active.pattern_size;
            if self.split().is_none() {
                let chosen = self.chooser.as_ref().and_then(|chooser| lock(chooser).for_one_end(&active));
                self.adopt(Plan::one_ended(chosen.unwrap_or(active.tables), &self.instance), None, context);
            }
        }
        // A unit's split is not its own to change.
        if CHOOSES && !self.is_unit {
            self.choose(context);
        }
    }

    /// Goes straight to the bound just below the best solution, with a plan that rules out the shorter lengths too.
    /// That spares the iterations between, which are about a sixth of the work. If a better solution turns up, the
    /// bound comes down again. Returns whether the bound has changed.
    fn aim(&mut self, context: &mut Context) -> bool {
        let (Some((iteration, forecast)), Some(best)) = (&self.current, context.best()) else { return false };
        let (from, to) = (iteration.bound, best.cost().saturating_sub(2));
        if self.is_unit || to < context.lower_bound() || to == from {
            return false;
        }
        let nodes = forecast.whole * forecast.growth.powf((to as f64 - from as f64) / 2.0);
        let seconds = nodes * self.seconds_per_node() / context.threads.count() as f64;
        // A checkpoint holds only the iteration at the lower bound, and a node limit wants the best bound that it can get.
        let may_leap = !context.is_saved
            && !context.budget.is_repeatable()
            && context.budget.time_left().is_none_or(|left| seconds < LEAP_SHARE_OF_TIME * left.as_secs_f64())
            && to <= iteration.plan().highest_bound().min(context.lower_bound() + MAX_LEAP)
            && iteration.generated == 0
            && iteration.unfinished().is_whole()
            && (self.split().is_some() || self.chosen_for.0 > 0 && self.has_keen_finders());
        if to > from && !may_leap {
            return false;
        }
        let plan = iteration.plan().shifted(from, to);
        self.begin(plan, to, Some(nodes), context);
        true
    }

    /// Whether the finders usually have the optimum before the prover needs it. On a small board they get little time,
    /// and among walls they often miss it.
    fn has_keen_finders(&self) -> bool {
        self.instance.grid.open_count() > SMALL_BOARD_CELLS && !self.instance.grid.has_walls()
    }

    /// Begins on two-ended work that was handed in, which needs the tables that its split names.
    fn take_over(&mut self, split: &Arc<Split>, context: &mut Context) {
        self.pattern_size = handover::pattern_size(split);
        match handover::plan_for(split, &self.instance, self.tiers.tier(self.pattern_size), context) {
            Ok(plan) => self.adopt(plan, None, context),
            // A proof can begin the iteration again in another way.
            Err(StopReason::Memory) if !self.is_unit => (self.given, self.pattern_size) = (None, 0),
            Err(StopReason::Memory) => {
                if let Ok(plan) = handover::plan_covering(split, &self.instance, context) {
                    self.adopt(plan, None, context);
                }
            }
            Err(_) => {}
        }
    }

    /// Once for each iteration and tier, looks for a plan with which starting over beats going on.
    fn choose(&mut self, context: &mut Context) {
        let (Some(chooser), Some((iteration, forecast))) = (&self.chooser, &self.current) else { return };
        let (bound, pattern_size) = (iteration.bound, self.pattern_size);
        let seconds = forecast.left(iteration) * self.seconds_per_node();
        if self.chosen_for == (bound, pattern_size) || seconds < partition_choice::min_seconds(self.instance.grid) {
            return;
        }
        self.chosen_for = (bound, pattern_size);
        let ahead = self.seconds_ahead(context);
        let stakes =
            Stakes { search: ahead.min(MAX_SAMPLED_REACH * seconds), tables: self.tiers.stake(ahead, context) };
        let choice = lock(chooser).choose(self.tiers.tier(pattern_size), pattern_size, bound, stakes, context);
        let is_untouched = iteration.generated == 0 && iteration.unfinished().is_whole();
        if let Some(choice) = choice
            && (choice.seconds() < seconds
                || is_untouched && self.split().is_some()
                || self.split().is_none() && choice.plan.split().is_none())
        {
            self.adopt(Some(choice.plan), Some(choice.nodes), context);
        }
    }

    /// Goes on with another plan, if its tables are sound and can count up to the bound.
    fn adopt(&mut self, plan: Option<Plan>, nodes: Option<f64>, context: &mut Context) {
        let Some(plan) = plan else {
            let warning = "a stored table is damaged, so the proof goes on without it; clear the tables to rebuild it";
            context.budget.report(Event::Warning(warning));
            self.distrusts_tables = true;
            return;
        };
        let given = self.given.as_ref().map(|(bound, _)| *bound);
        let mut bound = given.or(self.current.as_ref().map(|(iteration, _)| iteration.bound)).unwrap_or(0);
        if !self.is_unit {
            context.raise_bound(
                plan.estimate() + context.lower_bound().saturating_sub(plan.estimate()).next_multiple_of(2),
            );
            bound = bound.max(context.lower_bound());
        }
        if bound <= plan.highest_bound() && plan.split().is_none_or(|split| split.suits(bound)) {
            self.begin(plan, bound, nodes, context);
        } else if !self.is_unit {
            self.given = None;
        }
    }

    /// Searches with this plan: from where the search is if the bound and the split stay, and else from the roots.
    fn begin(&mut self, plan: Plan, bound: u64, nodes: Option<f64>, context: &mut Context) {
        let plan = plan.with_shortfall(if self.is_unit { 0 } else { bound - context.lower_bound() });
        let work = self.unfinished(bound).filter(|work| work.split.as_ref() == plan.split());
        assert!(work.is_some() || !self.is_unit, "a unit keeps its split");
        let work = work.unwrap_or_else(|| plan.whole());
        // Dropping the old iteration first frees its buffers for the new one.
        let (old, was_given) = (self.current.take().map(|(_, forecast)| forecast), self.given.take().is_some());
        let iteration = Iteration::new(plan, bound, work, self.room(context), context.history.classic.spares.clone());
        // What was large before is sampled at once, and what was small is soon measured.
        let is_large = was_given || old.is_some_and(|old| old.is_large());
        let mut forecast = match old.zip(nodes) {
            Some((old, nodes)) => old.revised(nodes),
            None => Forecast::new(if is_large { f64::INFINITY } else { 0.0 }),
        };
        forecast.update(&iteration, &mut context.counts);
        (self.without_tables, self.current) = (None, Some((iteration, forecast)));
    }

    /// Reserves the walkers' memory. With little of it there are fewer walkers and no fringe, but always one walker.
    fn room(&mut self, context: &Context) -> Room {
        let (threads, memory) = (context.threads.count(), context.prover_memory());
        let walkers = (memory / Buffers::BYTES).clamp(1, threads);
        let fitting = (memory / walkers).saturating_sub(Buffers::BYTES) / FRINGE_PARTS / Buffers::BYTES_PER_FRINGE_LINE;
        let wanted =
            if self.is_unit { 0 } else { FRINGE_LINES / context.tables.threads().count().min(MAX_FRINGE_SHARES) };
        let room = Room { walkers, fringe_lines: fitting.min(wanted) };
        let bytes = walkers * (Buffers::BYTES + room.fringe_lines * Buffers::BYTES_PER_FRINGE_LINE);
        if context.hold(&mut self.memory, bytes).is_ok() { room } else { Room { walkers: 1, fringe_lines: 0 } }
    }

    fn search(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let seconds_per_node = self.seconds_per_node();
        let Some((iteration, forecast)) = &mut self.current else {
            self.fallback_nodes += nodes;
            return match self.fallback {
                _ if context.budget.check().is_err() => Turn::More,
                Some(start) => self.without_tables.get_or_insert_with(|| start(context)).advance(context, nodes),
                None if self.distrusts_tables => Turn::Done,
                None => Turn::OutOfMemory,
            };
        };
        let enough = context.counts.generated + nodes;
        while context.counts.generated < enough && (self.is_unit || !context.is_optimal()) {
            match iteration.advance(&context.threads, enough - context.counts.generated, &mut context.counts) {
                Outcome::Unfinished => {}
                Outcome::Solved(path) => {
                    context.offer(context.puzzle.moves_along(path));
                    // After a leap there may be a shorter one still.
                    return if self.is_unit || context.is_optimal() { Turn::Done } else { Turn::More };
                }
                Outcome::Exhausted if self.is_unit => return Turn::Exhausted,
                Outcome::Exhausted => {
                    context.raise_bound(iteration.bound + 2);
                    if iteration.bound + 2 > iteration.plan().highest_bound() {
                        return Turn::Done;
                    }
                    *forecast = forecast.next(iteration);
                    iteration.deepen();
                    // The plan for a large iteration is chosen before any work goes into it.
                    if forecast.whole * seconds_per_node >= partition_choice::min_seconds(self.instance.grid) {
                        break;
                    }
                }
            }
        }
        Turn::More
    }
}

impl Search for Prover {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        // The finders get their say before anything is spent on a new bound.
        if self.aim(context) {
            return Turn::More;
        } else if !self.distrusts_tables {
            let started = context.budget.elapsed();
            self.review(context);
            context.table_time += context.budget.elapsed() - started;
            if self.aim(context) {
                return Turn::More;
            }
        }
        let before = context.counts.generated;
        context.counts.generated = before.max(u64::from(self.current.is_some()));
        let turn = self.search(context, nodes);
        let seconds = (context.counts.generated - before) as f64 * self.seconds_per_node();
        self.tiers.record(self.pattern_size, seconds, self.turns == 0);
        self.turns += 1;
        if let Some((iteration, forecast)) = &mut self.current {
            if turn == Turn::More && !context.is_optimal() {
                forecast.update(iteration, &mut context.counts);
            }
            if let Some(chooser) = self.chooser.as_ref().filter(|_| self.is_unit) {
                let next = forecast.whole * forecast.growth * SECONDS_PER_NODE[1];
                lock(chooser).note_unit(self.pattern_size, seconds, next);
            }
        }
        turn
    }

    fn outlook(&self) -> Option<Outlook> {
        self.current.as_ref().map(|(iteration, forecast)| forecast.outlook(iteration))
    }

    fn unfinished(&self, wanted: u64) -> Option<OpenWork> {
        match (&self.current, &self.given) {
            (Some((iteration, _)), _) => (iteration.bound == wanted).then(|| iteration.unfinished()),
            (None, given) => given.as_ref().filter(|(bound, _)| *bound == wanted).map(|(_, work)| work.clone()),
        }
    }
}
