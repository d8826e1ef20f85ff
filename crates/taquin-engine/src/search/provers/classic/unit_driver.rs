//! Drives one work unit. Its bound and its split are not its own to change, and it raises no bound: the proof that
//! dealt it does that.

use std::sync::{Arc, Mutex};

use taquin_core::{Reservation, StopReason, lock};

use super::instance::Instance;
use super::iteration::{Iteration, Outcome};
use super::plan::Plan;
use super::policy::{Chooser, Climber, Forecast, SECONDS_PER_NODE, handover, seconds_per_node};
use super::room::Room;
use super::tree::DamagedTable;
use crate::search::provers::work::OpenWork;
use crate::search::{Context, Outlook, Search, Turn};

/// One worker is taken to get this share of the iteration that its unit is from.
const WORKERS_SHARE: f64 = 0.25;

pub(super) struct UnitDriver {
    instance: Instance,
    climber: Climber,
    chooser: Arc<Mutex<Chooser>>,
    bound: u64,
    /// The unit's work as it was dealt.
    given: OpenWork,
    current: Option<(Iteration, Forecast)>,
    memory: Option<Reservation>,
}

impl UnitDriver {
    pub fn new(
        instance: Instance,
        climber: Climber,
        chooser: Arc<Mutex<Chooser>>,
        bound: u64,
        given: OpenWork,
    ) -> Self {
        UnitDriver { instance, climber, chooser, bound, given, current: None, memory: None }
    }

    /// The first plan, or one with better tables.
    fn better_plan(&mut self, context: &Context) -> Option<Result<Plan, DamagedTable>> {
        if let Some(split) = self.given.split.as_ref().filter(|_| self.current.is_none()) {
            return match self.climber.take_over(split, &self.instance, context) {
                Err(StopReason::Memory) => handover::plan_covering(split, &self.instance, context).ok(),
                plan => plan.ok(),
            };
        }
        let ahead = self.current.as_ref().map_or(0.0, |(iteration, forecast)| {
            let nodes = (forecast.whole * WORKERS_SHARE).min(context.budget.node_limit.unwrap_or(u64::MAX) as f64);
            nodes * seconds_per_node(iteration.plan())
        });
        // Under a split, a higher tier serves only the advice on the next iteration.
        let active = self.climber.climb(context, ahead, true).filter(|_| self.given.split.is_none())?;
        let tables = lock(&self.chooser).for_one_end(&active).unwrap_or(active.tables);
        Some(Plan::one_ended(tables, &self.instance))
    }

    fn begin(&mut self, plan: Plan, context: &mut Context) {
        // Dropping the old iteration first frees its buffers for the new one.
        let old = self.current.take().map(|(iteration, forecast)| (iteration.unfinished(), forecast.is_large()));
        // A forecast serves to choose tables or to advise, and a lent unit with a split does neither.
        let needs_forecast = !context.is_shared || self.given.split.is_none();
        let (work, is_large) = old.unwrap_or_else(|| (self.given.clone(), needs_forecast));
        let room = Room::without_fringe(context, &mut self.memory);
        let iteration = Iteration::new(plan, self.bound, work, room, context.history.classic.spares.clone());
        let mut forecast = Forecast::unknown(is_large);
        forecast.update(&iteration, &mut context.counts);
        self.current = Some((iteration, forecast));
    }
}

impl Search for UnitDriver {
    /// It is done when it has found a solution within the bound, or a table is damaged.
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let started = context.budget.elapsed();
        match self.better_plan(context) {
            Some(Ok(plan)) if plan.suits(self.bound) => self.begin(plan, context),
            Some(Err(DamagedTable)) => return Turn::Done,
            _ => {}
        }
        context.table_time += context.budget.elapsed() - started;
        let Some((iteration, forecast)) = &mut self.current else {
            return if context.budget.check().is_err() { Turn::More } else { Turn::OutOfMemory };
        };

        let before = context.counts.generated;
        let mut outcome = Outcome::Unfinished;
        while outcome == Outcome::Unfinished && context.counts.generated < before + nodes {
            outcome =
                iteration.advance(&context.threads, before + nodes - context.counts.generated, &mut context.counts);
        }
        let seconds = (context.counts.generated - before) as f64 * seconds_per_node(iteration.plan());
        self.climber.record(seconds);
        let turn = match outcome {
            Outcome::Unfinished => {
                forecast.update(iteration, &mut context.counts);
                Turn::More
            }
            Outcome::Exhausted => Turn::Exhausted,
            Outcome::Solved(path) => {
                context.offer(context.puzzle.moves_along(path));
                Turn::Done
            }
        };
        let next_iteration = forecast.whole * forecast.growth * SECONDS_PER_NODE[1];
        lock(&self.chooser).note_unit(self.climber.pattern_size(), seconds, next_iteration);
        turn
    }

    fn outlook(&self) -> Option<Outlook> {
        self.current.as_ref().map(|(iteration, forecast)| forecast.outlook(iteration))
    }

    fn unfinished(&self, _bound: u64) -> Option<OpenWork> {
        self.current.as_ref().map(|(iteration, _)| iteration.unfinished())
    }
}
