//! The policy that buys tables, and time for sampling, only when the work in sight pays for them.

use taquin_core::StopReason;

use super::climber::Climber;
use super::forecast::{Forecast, SECONDS_PER_NODE, seconds_per_node};
use super::partition_choice::{self, Choice, Chooser, Stakes};
use super::{Policy, View};
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::iteration::Iteration;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::classic::tree::DamagedTable;
use crate::search::{Context, Outlook, SMALL_BOARD_CELLS};

/// Without tables, each two moves between the bound and the best solution are taken to triple the work, up to so many.
const GROWTH_WITHOUT_TABLES: f64 = 3.0;
const MAX_GAP_WITHOUT_TABLES: u64 = 8;

/// A node takes this long in the search without tables.
const SECONDS_PER_FALLBACK_NODE: f64 = 20e-9;

/// An iteration that may hold the solution is taken to end after this share.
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

/// A plan is chosen again, with more care, if its iteration turns out to be this many times the forecast.
const SURPRISE: f64 = 4.0;

/// A leap proves nothing until it ends, so under a time limit it is taken only if it needs this share of what is left.
const LEAP_SHARE_OF_TIME: f64 = 0.5;

/// The width of the sample that compares a higher tier from one end with a lower one from both.
const COMPARING_WIDTH: usize = 400;

pub(in super::super) struct Thrifty {
    instance: Instance,
    climber: Climber,
    /// `None` if the user chose the method, which is then followed to the letter.
    chooser: Option<Chooser>,
    /// Whether there is a search to run until tables pay.
    has_fallback: bool,
    /// Whether the proof goes on from a checkpoint, and so is a long one.
    is_resumed: bool,
    /// Whether a checkpoint's split is still to be taken over.
    may_take_over: bool,
    nodes_without_tables: u64,
    /// For the ledger's iteration, and what each of its nodes takes.
    forecast: Option<Forecast>,
    seconds_per_node: f64,
    /// The sampled nodes of the plan that was last proposed.
    proposed_nodes: Option<f64>,
    /// The bound and the pattern size for which a plan was last chosen, and the seconds that the iteration had ahead.
    chosen_for: Option<((u64, usize), f64)>,
    /// A higher tier from one end, which is still to be compared with the split that is in use.
    rival: Option<Plan>,
}

impl Thrifty {
    pub fn new(instance: Instance, climber: Climber, chooses: bool, has_fallback: bool, is_resumed: bool) -> Thrifty {
        Thrifty {
            chooser: chooses.then(|| Chooser::new(instance.clone())),
            instance,
            climber,
            has_fallback,
            is_resumed,
            may_take_over: true,
            nodes_without_tables: 0,
            forecast: None,
            seconds_per_node: SECONDS_PER_NODE[0],
            proposed_nodes: None,
            chosen_for: None,
            rival: None,
        }
    }

    /// About how many more seconds the current plan would search.
    fn seconds_ahead(&self, iteration: Option<&Iteration>, context: &Context) -> f64 {
        let gap = |bound: u64| context.best().map(|best| best.cost().saturating_sub(bound));
        let Some((iteration, forecast)) = iteration.zip(self.forecast) else {
            let gap = gap(context.lower_bound()).unwrap_or(MAX_GAP_WITHOUT_TABLES / 2).min(MAX_GAP_WITHOUT_TABLES);
            let so_far = self.nodes_without_tables as f64 * SECONDS_PER_FALLBACK_NODE;
            return so_far * GROWTH_WITHOUT_TABLES.powi(gap as i32 / 2);
        };
        let nodes = match gap(iteration.bound) {
            Some(gap) => {
                // A small board's finders get little time, so its best solution says little.
                let is_credible = gap <= MAX_CREDIBLE_GAP && self.instance.grid.open_count() > SMALL_BOARD_CELLS;
                let further = (gap / 2).saturating_sub(1).min(if is_credible { MAX_FURTHER_ITERATIONS } else { 1 });
                let likely = |count: u64| (forecast.growth * CHANCE_OF_A_FURTHER_ITERATION).powi(count as i32);
                forecast.left(iteration) + forecast.whole * (1..=further).map(likely).sum::<f64>()
            }
            None => forecast.left(iteration) * UNCERTAIN_SHARE,
        };
        context.budget.node_limit.map_or(nodes, |limit| nodes.min(limit as f64)) * self.seconds_per_node
    }

    /// The one-ended plan of a higher tier, if that pays. A split stays until it has been compared with it.
    fn climb(&mut self, view: &View<'_>) -> Option<Result<Plan, DamagedTable>> {
        let iteration = view.ledger.iteration();
        let needs_tables = self.is_resumed || !self.has_fallback;
        let active = self.climber.climb(view.context, self.seconds_ahead(iteration, view.context), needs_tables)?;
        let chosen = self.chooser.as_ref().and_then(|chooser| chooser.for_one_end(&active));
        match Plan::one_ended(chosen.unwrap_or(active.tables), &self.instance) {
            Ok(plan) if iteration.is_some_and(|iteration| iteration.plan().split().is_some()) => {
                self.rival = Some(plan);
                None
            }
            plan => Some(plan),
        }
    }

    /// Once for each iteration and tier, or after a surprise, looks for a plan with which starting over beats going on.
    fn choose(&mut self, view: View<'_>) -> Option<Choice> {
        let View { ledger, context, sampled } = view;
        let iteration = ledger.iteration()?;
        let (bound, pattern_size) = (iteration.bound, self.climber.pattern_size());
        let seconds = self.forecast?.left(iteration) * self.seconds_per_node;
        let last = self.chosen_for.filter(|&(chosen_for, _)| chosen_for == (bound, pattern_size));
        if seconds < last.map_or(partition_choice::min_seconds(self.instance.grid), |(_, was)| SURPRISE * was) {
            return None;
        }
        let ahead = self.seconds_ahead(Some(iteration), context);
        let stakes =
            Stakes { search: ahead.min(MAX_SAMPLED_REACH * seconds), tables: self.climber.stake(ahead, context) };
        let choice = self.chooser.as_mut()?.choose(self.climber.tier(), pattern_size, bound, stakes, context, sampled);
        self.chosen_for = Some(((bound, pattern_size), seconds));

        // The tier's tables for both ends may not fit where those for one end do.
        let rival = self.rival.take().filter(|plan| choice.is_none() && plan.suits(bound)).map(|plan| {
            let spares = &context.history.classic.spares;
            let [nodes, _] = spares.sample(plan.trees(bound), &plan.whole().subtrees, COMPARING_WIDTH, sampled);
            Choice { plan, nodes }
        });
        let is_split = iteration.plan().split().is_some();
        let loses_no_work = |plan: &Plan| if is_split { iteration.is_untouched() } else { plan.split().is_none() };
        let choice = choice.filter(|choice| choice.seconds() < seconds || loses_no_work(&choice.plan));
        choice.or(rival.filter(|rival| rival.seconds() < seconds))
    }

    /// Whether the finders usually have the optimum before the prover needs it. On a small board they get little time,
    /// and among walls they often miss it.
    fn has_keen_finders(&self) -> bool {
        self.instance.grid.open_count() > SMALL_BOARD_CELLS && !self.instance.grid.has_walls()
    }
}

impl Policy for Thrifty {
    fn replan(&mut self, view: View<'_>) -> Option<Result<Plan, DamagedTable>> {
        self.proposed_nodes = None;
        if let Some(split) = view.ledger.given().and_then(|work| work.split.as_ref()).filter(|_| self.may_take_over) {
            let taken = self.climber.take_over(split, &self.instance, view.context);
            self.may_take_over = matches!(taken, Err(reason) if reason != StopReason::Memory);
            if let (Some(chooser), Ok(Ok(plan))) = (&mut self.chooser, &taken) {
                chooser.inherit(plan, self.climber.pattern_size(), view.context.lower_bound());
            }
            // Without room for those tables, the iteration begins again in another way.
            if !matches!(taken, Err(StopReason::Memory)) {
                return taken.ok();
            }
        }
        self.climb(&view).or_else(|| {
            let choice = self.choose(view)?;
            self.proposed_nodes = Some(choice.nodes);
            Some(Ok(choice.plan))
        })
    }

    /// Goes straight to the bound just below the best solution. That spares the iterations between, which are about a
    /// sixth of the work.
    fn leap(&mut self, View { ledger, context, .. }: View<'_>) -> Option<u64> {
        let (iteration, last) = (ledger.iteration()?, context.best()?.cost().checked_sub(2)?);
        let is_near = iteration.bound < last && last <= context.lower_bound() + MAX_LEAP;
        // A checkpoint holds only the iteration at the lower bound, and a node limit wants the best bound that it can get.
        let may_skip_bounds = !context.is_saved && !context.budget.is_repeatable();
        let is_long = iteration.plan().split().is_some() || self.chosen_for.is_some() && self.has_keen_finders();
        if !(is_near && may_skip_bounds && is_long && iteration.is_untouched()) {
            return None;
        }
        let seconds =
            self.forecast?.at_bound(iteration.bound, last) * self.seconds_per_node / context.threads.count() as f64;
        context.budget.time_left().is_none_or(|left| seconds < LEAP_SHARE_OF_TIME * left.as_secs_f64()).then_some(last)
    }

    fn note_plan(&mut self, view: View<'_>) {
        let Some(iteration) = view.ledger.iteration() else { return };
        let mut forecast = match (self.forecast, self.proposed_nodes) {
            (Some(old), Some(nodes)) => old.revised(nodes),
            (Some(old), None) => Forecast::unknown(old.is_large()),
            (None, _) => Forecast::unknown(self.is_resumed),
        };
        forecast.update(iteration, view.sampled);
        self.forecast = Some(forecast);
        self.seconds_per_node = seconds_per_node(iteration.plan());
    }

    fn note_leap(&mut self, view: View<'_>, from: u64) {
        if let Some((iteration, forecast)) = view.ledger.iteration().zip(self.forecast.as_mut()) {
            *forecast = forecast.revised(forecast.at_bound(from, iteration.bound));
            forecast.update(iteration, view.sampled);
        }
    }

    /// The plan for a large iteration is chosen before any work goes into it.
    fn wants_a_say_after(&mut self, nodes: u64) -> bool {
        self.forecast = self.forecast.map(|forecast| forecast.next(nodes));
        let seconds = self.forecast.map_or(0.0, |forecast| forecast.whole * self.seconds_per_node);
        seconds >= partition_choice::min_seconds(self.instance.grid)
    }

    fn note_turn(&mut self, view: View<'_>, nodes: u64) {
        self.climber.record(nodes as f64 * self.seconds_per_node);
        match view.ledger.iteration().zip(self.forecast.as_mut()) {
            Some(_) if view.context.is_optimal() => {}
            Some((iteration, forecast)) => forecast.update(iteration, view.sampled),
            None => self.nodes_without_tables += nodes,
        }
    }

    fn outlook(&self, iteration: &Iteration) -> Option<Outlook> {
        Some(self.forecast?.outlook(iteration))
    }
}
