//! Passes of beam search, each wider than the last. Under a limit, the last one is as wide as the limit allows.

use std::time::Duration;

use super::pass::{Outcome, Pass};
use super::plain::Path;
use super::reduction::Reduction;
use crate::puzzle::Metric;
use crate::search::{Context, Search, Turn};

const GROWTH: usize = 4;
/// A pass is skipped unless this many times its work would be left for the last one.
const LAST_PASS_FACTOR: f64 = 10.0;
/// The share of what is left of a limit that passes count on. The rest is a margin, and for the shortener.
const SHARE: f64 = 0.94;
/// Narrower beams lose their way so often that they save no time.
const NARROWEST: usize = 12;
/// Passes aim to end this long before a deadline, or a sixth of a short one: a turn of the prover may come between.
const LEEWAY: Duration = Duration::from_millis(60);
/// A pass that would take longer to finish is dropped when the search is stopped, so that stopping stays prompt.
const LONGEST_WRAP_UP: Duration = Duration::from_millis(250);

pub(super) struct Widening {
    reduction: Reduction,
    pass: Option<Pass>,
    /// The width that the newest pass began with.
    width: usize,
    /// Whether that pass keeps adjusting its width, so as to end at the limit.
    is_last: bool,
    /// The length of the shortest solution of the plain puzzle so far.
    shortest: usize,
    /// Recent work and the seconds that it took. Older turns count less.
    recent: (f64, f64),
    last_turn_ended: Duration,
    /// The time that it takes to finish a pass without searching, and to replay the result.
    reserve: Duration,
    leeway: Duration,
}

impl Widening {
    pub fn start(context: &Context) -> Option<Box<dyn Search>> {
        let moves = context.best()?.length();
        let mut reduction = Reduction::new(&context.puzzle);
        reduction.plain.counts_turns = context.puzzle.metric() == Metric::Multi;
        Some(Box::new(Widening {
            reduction,
            pass: None,
            width: 0,
            is_last: false,
            shortest: usize::MAX,
            recent: (1e4, 1e-3),
            last_turn_ended: context.budget.elapsed(),
            reserve: Duration::from_nanos(40 * moves as u64) + Duration::from_millis(1),
            leeway: context.budget.time_left().map_or(Duration::ZERO, |left| LEEWAY.min(left / 6)),
        }))
    }

    /// The nodes that passes can count on before the limit, if there is one.
    fn nodes_left(&self, context: &Context) -> Option<f64> {
        let nodes_a_second = self.recent.0 / self.recent.1;
        let nodes = match context.budget.node_limit {
            Some(limit) => limit.saturating_sub(context.counts.generated) as f64,
            None => context.budget.time_left()?.saturating_sub(self.leeway).as_secs_f64() * nodes_a_second,
        };
        Some(SHARE * nodes)
    }

    /// The most moves that a solution of the plain puzzle may have to be of use.
    fn limit(&self, context: &Context) -> usize {
        let best = context.best().map_or(usize::MAX, |best| best.length());
        if !context.puzzle.is_plain() {
            // Under other rules a longer path may be cheaper, or have more moves of ghosts.
            self.shortest.saturating_add(self.shortest / 4)
        } else {
            self.shortest.min(best.saturating_add(self.reduction.ending_length())).saturating_sub(1)
        }
    }

    /// The next pass, unless none that is wider than the last would end in time.
    fn next_pass(&mut self, context: &Context) -> Option<Pass> {
        let (board, limit) = (&self.reduction.plain, self.limit(context));
        let pass = |width| Pass::new(board, width, limit, context.finder_memory());
        let mut width = (GROWTH * self.width).max(if board.tiles.len() <= 100 { 128 } else { NARROWEST });
        let affordable = self.nodes_left(context).map(|nodes| (nodes / pass(1).layers_left()) as usize);
        self.is_last = affordable.is_some_and(|affordable| (affordable as f64) < LAST_PASS_FACTOR * width as f64);
        if self.is_last {
            width = affordable?.max(NARROWEST);
        }
        (width > std::mem::replace(&mut self.width, width)).then(|| pass(width))
    }

    /// The prover's turns count too, since they will go on. One long one, as for building a table, counts only in part.
    fn note_pace(&mut self, context: &Context, started: Duration, made: u64) {
        let now = context.budget.elapsed();
        let own = now.saturating_sub(started);
        let took = now.saturating_sub(std::mem::replace(&mut self.last_turn_ended, now)).min(6 * own);
        self.recent = (0.9 * self.recent.0 + made as f64, 0.9 * self.recent.1 + took.as_secs_f64().max(1e-6));
    }

    fn offer(&mut self, context: &mut Context, path: &Path) {
        self.shortest = self.shortest.min(path.len());
        context.offer(self.reduction.moves(path));
    }

    fn is_out_of_time(&self, context: &Context) -> bool {
        match context.budget.node_limit {
            Some(limit) => context.counts.generated >= limit,
            None => context.budget.time_left().is_some_and(|left| left < self.reserve),
        }
    }
}

impl Search for Widening {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let Some(mut pass) = self.pass.take().or_else(|| self.next_pass(context)) else { return Turn::Done };
        let nodes_left = self.nodes_left(context).filter(|_| self.is_last);
        let (started, mut made, mut outcome) = (context.budget.elapsed(), 0, Outcome::Unfinished);
        while made < nodes && matches!(outcome, Outcome::Unfinished) {
            let affordable = nodes_left.map(|left| ((left - made as f64) / pass.layers_left()) as usize);
            let width = affordable.map_or(self.width, |width| width.clamp(NARROWEST, 4 * self.width));
            let more;
            (outcome, more) = pass.advance(width, nodes - made, &context.threads);
            made += more;
        }
        context.counts.generated += made;
        context.counts.expanded += made;
        self.note_pace(context, started, made);

        match outcome {
            Outcome::Unfinished if self.is_out_of_time(context) => {
                self.offer(context, &pass.finish_at_once());
                return Turn::Done;
            }
            Outcome::Unfinished => {
                self.pass = Some(pass);
                return Turn::More;
            }
            Outcome::Solved(path) => self.offer(context, &path),
            Outcome::Failed => {}
        }
        if pass.can_widen { Turn::More } else { Turn::Done }
    }

    fn wrap_up(&mut self, context: &mut Context) {
        if let Some(pass) = self.pass.take().filter(|_| self.reserve < LONGEST_WRAP_UP) {
            self.offer(context, &pass.finish_at_once());
        }
    }
}
