//! A search, and the turns that it has had.

use taquin_core::StopReason;

use crate::search::{Context, Search, Turn};

/// Long enough that switching costs nothing, and short enough for deadlines and Ctrl-C.
const TURN_SECONDS: f64 = 0.03;

/// A turn's nodes double or halve until it takes about that long.
const FIRST_TURN_NODES: u64 = 1 << 12;
const MIN_TURN_NODES: u64 = 64;
const MAX_TURN_NODES: u64 = 1 << 28;

/// Under a node limit nothing may depend on the clock, so a node of any search counts as this many seconds.
pub(super) const NOMINAL_SECONDS_PER_NODE: f64 = 50e-9;

pub(super) struct Slot {
    pub search: Box<dyn Search>,
    turn_nodes: u64,
    /// Seconds, without those in which it got tables, and the nodes that it generated in them.
    pub spent: f64,
    pub nodes: u64,
}

impl Slot {
    pub fn new(search: Box<dyn Search>) -> Slot {
        Slot { search, turn_nodes: FIRST_TURN_NODES, spent: 0.0, nodes: 0 }
    }

    /// Gives the search a turn, unless a limit has been reached.
    pub fn take_turn(&mut self, context: &mut Context) -> Result<Turn, StopReason> {
        context.budget.check()?;
        let (started, before) = (context.budget.elapsed(), context.counts.generated);
        let allowed = context.budget.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(before));
        if allowed == 0 {
            return Err(StopReason::Nodes);
        }
        let turn = self.search.advance(context, self.turn_nodes.min(allowed));
        let searching = (context.budget.elapsed() - started).saturating_sub(std::mem::take(&mut context.table_time));
        let took = match context.budget.is_repeatable() {
            true => self.turn_nodes as f64 * NOMINAL_SECONDS_PER_NODE,
            false => searching.as_secs_f64(),
        };
        let generated = context.counts.generated - before;
        (self.spent, self.nodes) = (self.spent + took, self.nodes + generated);
        if took < TURN_SECONDS / 2.0 {
            self.turn_nodes = (self.turn_nodes * 2).min(MAX_TURN_NODES);
        } else if took > TURN_SECONDS * 2.0 {
            self.turn_nodes = (self.turn_nodes / 2).max(MIN_TURN_NODES);
        }
        Ok(turn)
    }
}
