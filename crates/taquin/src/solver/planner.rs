//! Decides which searches run on a puzzle, and shares the time between them.

use std::time::Duration;

use crate::runtime::StopReason;
use crate::search::{Algorithm, Context, Search, Strategy, Turn, finders, general};

/// Long enough that switching costs nothing, and short enough for deadlines and Ctrl-C.
const TURN: Duration = Duration::from_millis(30);
const FIRST_TURN_NODES: u64 = 1 << 12;

/// A search, and what it has had so far.
struct Player {
    search: Box<dyn Search>,
    turn_nodes: u64,
    /// Seconds; or under a node limit, which must not depend on the clock, nodes at a nominal rate.
    spent: f64,
}

impl Player {
    fn new(search: Box<dyn Search>) -> Player {
        Player { search, turn_nodes: FIRST_TURN_NODES, spent: 0.0 }
    }

    fn play(&mut self, context: &mut Context) -> Turn {
        let (started, before) = (context.budget.elapsed(), context.counts.generated);
        let allowed = context.budget.node_limit.map_or(u64::MAX, |limit| limit - before);
        let turn = self.search.advance(context, self.turn_nodes.min(allowed));
        let took = match context.budget.node_limit {
            Some(_) => Duration::from_nanos(100 * self.turn_nodes),
            None => context.budget.elapsed() - started,
        };
        self.spent += took.as_secs_f64();
        if took < TURN / 2 {
            self.turn_nodes = (self.turn_nodes * 2).min(1 << 28);
        } else if took > TURN * 2 {
            self.turn_nodes = (self.turn_nodes / 2).max(64);
        }
        turn
    }
}

/// One prover and the finders, taking turns.
pub(super) struct Planner {
    prover: Option<Player>,
    finder: Option<Player>,
    /// What to report when nobody is left to play.
    last_word: StopReason,
}

impl Planner {
    pub fn new(context: &mut Context, strategy: &Strategy) -> Planner {
        let finder = (strategy.algorithm == Algorithm::Auto).then(|| finders::start(context)).flatten();
        Planner::of(Some(general::start(context, strategy)), finder)
    }

    pub fn of(prover: Option<Box<dyn Search>>, finder: Option<Box<dyn Search>>) -> Planner {
        Planner { prover: prover.map(Player::new), finder: finder.map(Player::new), last_word: StopReason::Algorithm }
    }

    /// Lets one search take a turn, or says why none will.
    pub fn take_turn(&mut self, context: &mut Context) -> Result<(), StopReason> {
        context.budget.check()?;
        if context.budget.node_limit.is_some_and(|limit| context.counts.generated >= limit) {
            return Err(StopReason::Nodes);
        }
        let seat = match (&self.prover, &self.finder) {
            (Some(prover), Some(finder)) if finder.spent < finders_due(context, prover.spent) => &mut self.finder,
            (Some(_), _) => &mut self.prover,
            (None, _) => &mut self.finder,
        };
        match seat.as_mut().ok_or(self.last_word)?.play(context) {
            Turn::More => {}
            Turn::Done => *seat = None,
            Turn::OutOfMemory => (*seat, self.last_word) = (None, StopReason::Memory),
        }
        Ok(())
    }
}

/// The seconds that the finders should have had by the time that the prover has had `proving`.
fn finders_due(context: &Context, proving: f64) -> f64 {
    let limited = context.budget.time_limit.is_some() || context.budget.node_limit.is_some();
    if context.puzzle.size().area() <= 16 {
        0.1 * (proving - 0.05)
    } else if limited {
        20.0 * (proving - 0.002)
    } else {
        0.25 * (proving - 0.002)
    }
}
