//! Passes of beam search, each wider than the last, and how they are fitted into the limits.
//!
//! Where luck matters, the widths are the same under every limit, so a longer run finds all that a shorter one does.
//! Elsewhere the last pass takes all that is left of a limit, and adjusts its width to end just before it.

use std::time::Duration;

use taquin_core::Reservation;

use super::first::{check_limits, time_to_make};
use super::pass::{Method, Outcome, Pass};
use crate::search::{Context, Search, Turn};

/// How much wider each pass is: if the last one will take all that is left, and if luck makes more tries worth while.
const GROWTH: usize = 4;
const LUCKY_GROWTH: usize = 2;
/// A pass is skipped unless this many times its work would be left for the last one.
const LAST_PASS_FACTOR: f64 = 10.0;
/// The last pass may grow to this many times its first width, since that rests on a rough guess.
const LAST_PASS_HEADROOM: usize = 4;
/// The share of what is left of a limit that passes count on. The rest is a margin, and for the shortener.
const SHARE: f64 = 0.96;
/// Narrower beams lose their way so often that they save no time.
const MIN_WIDTH: usize = 7;
/// Passes aim to end this long before a deadline, or a sixth of a short one: a turn of the prover may come between.
const LEEWAY: Duration = Duration::from_millis(60);
/// A pass that would take longer to give up is dropped if there is another solution, so that stopping stays prompt.
const MAX_WRAP_UP: Duration = Duration::from_millis(250);
/// What the pace is taken to be before it is known: these nodes in these seconds.
const FIRST_PACE: (f64, f64) = (2e4, 1e-3);
/// How much the pace of earlier turns counts after each new one.
const PACE_MEMORY: f64 = 0.9;
/// A prover's turn that is longer than this many of the finder's, as for building a table, will not come again.
const MAX_TURN_RATIO: u32 = 6;

pub(super) struct Widening {
    method: Box<dyn Method>,
    running: Option<Running>,
    /// The width that the newest pass began with.
    width: usize,
    /// Recent work and the seconds that it took.
    pace: (f64, f64),
    last_turn_ended: Duration,
    leeway: Duration,
}

struct Running {
    pass: Box<dyn Pass>,
    /// Whether it keeps adjusting its width, so as to end at the limit, and how wide its memory lets it get.
    is_last: bool,
    max_width: usize,
    _memory: Reservation,
}

impl Widening {
    pub fn new(context: &Context, method: Box<dyn Method>) -> Widening {
        let leeway = context.budget.time_left().map_or(Duration::ZERO, |left| LEEWAY.min(left / 6));
        Widening {
            method,
            running: None,
            width: 0,
            pace: FIRST_PACE,
            last_turn_ended: context.budget.elapsed(),
            leeway,
        }
    }

    /// The nodes that a pass can count on before the limit, if there is one.
    fn nodes_left(&self, context: &Context, pass: &dyn Pass) -> Option<f64> {
        let nodes = match context.budget.node_limit {
            Some(limit) => limit.saturating_sub(context.counts.generated) as f64,
            None => {
                let time = context.budget.time_left()?.saturating_sub(self.leeway + time_to_give_up(context, pass));
                time.as_secs_f64() * self.pace.0 / self.pace.1
            }
        };
        Some(SHARE * nodes)
    }

    /// The next pass, unless none that is wider than the last fits into the limits.
    fn next_pass(&mut self, context: &Context) -> Option<Running> {
        let (pass, is_lucky) = (self.method.pass(context), self.method.depends_on_luck());
        let mut width = (self.width * if is_lucky { LUCKY_GROWTH } else { GROWTH }).max(self.method.first_width());
        let affordable = self.nodes_left(context, &*pass).map(|nodes| pass.width_for(nodes));
        let is_last = !is_lucky && affordable.is_some_and(|affordable| affordable < LAST_PASS_FACTOR * width as f64);
        if is_last {
            width = (affordable? as usize).max(MIN_WIDTH);
        }
        // A first pass may have all the memory: without it, the first solution would be longer and need more.
        let (fixed, per_width) = pass.bytes(context.threads.count());
        let allowed = if context.best().is_some() { context.finder_memory() } else { context.tables.spare_memory() };
        let mut max_width =
            (allowed.checked_sub(fixed)? / per_width).min(width * if is_last { LAST_PASS_HEADROOM } else { 1 });
        while max_width >= MIN_WIDTH && width.min(max_width) > self.width {
            if let Ok(memory) = context.tables.memory().reserve(fixed + max_width * per_width) {
                self.width = width.min(max_width);
                return Some(Running { pass, is_last, max_width, _memory: memory });
            }
            max_width /= 2;
        }
        None
    }

    /// The prover's turns count too, since they will go on.
    fn note_pace(&mut self, context: &Context, started: Duration, made: u64) {
        let now = context.budget.elapsed();
        let own = now.saturating_sub(started);
        let took = now.saturating_sub(std::mem::replace(&mut self.last_turn_ended, now)).min(MAX_TURN_RATIO * own);
        self.pace = (PACE_MEMORY * self.pace.0 + made as f64, PACE_MEMORY * self.pace.1 + took.as_secs_f64().max(1e-6));
    }
}

fn time_to_give_up(context: &Context, pass: &dyn Pass) -> Duration {
    time_to_make(&context.puzzle, pass.moves_if_given_up())
}

fn give_up(context: &mut Context, pass: &mut dyn Pass) {
    if let Some(moves) = check_limits(context, pass.moves_if_given_up()).ok().and_then(|()| pass.give_up()) {
        context.offer(moves);
    }
}

impl Search for Widening {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let Some(mut running) = self.running.take().or_else(|| self.next_pass(context)) else { return Turn::Done };
        let pass = &mut *running.pass;
        let nodes_left = self.nodes_left(context, pass).filter(|_| running.is_last);
        let (started, mut made, mut outcome) = (context.budget.elapsed(), 0, Outcome::Unfinished);
        while made < nodes && matches!(outcome, Outcome::Unfinished) {
            let affordable = nodes_left.map(|left| pass.width_for(left - made as f64) as usize);
            let width = affordable.map_or(self.width, |width| width.clamp(MIN_WIDTH, running.max_width));
            let more;
            (outcome, more) = pass.advance(width, nodes - made, &context.threads);
            made += more;
        }
        context.counts.generated += made;
        context.counts.expanded += made;
        self.note_pace(context, started, made);

        match outcome {
            Outcome::Unfinished
                if context.budget.planning_time_left().is_some_and(|left| left < time_to_give_up(context, pass)) =>
            {
                give_up(context, pass);
                return Turn::Done;
            }
            Outcome::Unfinished => {
                self.running = Some(running);
                return Turn::More;
            }
            Outcome::Solved(moves) => _ = context.offer(moves),
            Outcome::Failed => give_up(context, pass),
        }
        if pass.can_widen() { Turn::More } else { Turn::Done }
    }

    fn wrap_up(&mut self, context: &mut Context) {
        let Some(mut running) = self.running.take() else { return };
        if context.best().is_none()
            || context.budget.is_repeatable()
            || time_to_give_up(context, &*running.pass) < MAX_WRAP_UP
        {
            give_up(context, &mut *running.pass);
        }
    }
}
