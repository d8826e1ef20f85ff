//! Guesses at cost: which tables to buy, how to split an iteration, and when to leap. Nothing here can touch the bound.
//!
//! [`Thrifty`] is the policy of every proof. Its `climber` takes general tables from the `tiers`. When the `forecast`
//! shows enough work, `partition_choice` finds a plan for this one board from samples. Work that was split elsewhere gets
//! its plan by `handover`.

mod climber;
mod forecast;
pub(super) mod handover;
mod partition_choice;
mod thrifty;
mod tier;
mod tiers;

pub(super) use climber::Climber;
pub(super) use forecast::{Forecast, SECONDS_PER_NODE, seconds_per_node};
#[cfg(test)]
pub(super) use partition_choice::Stakes;
pub(super) use partition_choice::{Chooser, stock};
pub(super) use thrifty::Thrifty;
pub(super) use tiers::Tiers;

use super::iteration::Iteration;
use super::ledger::Ledger;
use super::plan::Plan;
use super::tree::DamagedTable;
use crate::search::{Context, Counts, Outlook};

/// What a policy may see. It can change only the count of the nodes that it samples.
pub(super) struct View<'a> {
    pub ledger: &'a Ledger,
    pub context: &'a Context,
    pub sampled: &'a mut Counts,
}

/// Advises a proof before each turn. `None` means to stay, and the ledger may refuse anything else.
pub(super) trait Policy: Send {
    /// Another plan for the iteration. It is asked again until it has none.
    fn replan(&mut self, view: View<'_>) -> Option<Result<Plan, DamagedTable>>;

    /// Another bound for the iteration.
    fn leap(&mut self, view: View<'_>) -> Option<u64>;

    /// The ledger has taken the plan that was last proposed.
    fn note_plan(&mut self, _view: View<'_>) {}

    /// The iteration has moved here from another bound.
    fn note_leap(&mut self, _view: View<'_>, _from: u64) {}

    /// An iteration has ended after so many nodes. Returns whether to be asked before any work goes into the next.
    fn wants_a_say_after(&mut self, _nodes: u64) -> bool {
        true
    }

    /// A turn has generated so many nodes.
    fn note_turn(&mut self, _view: View<'_>, _nodes: u64) {}

    /// How much work is ahead.
    fn outlook(&self, _iteration: &Iteration) -> Option<Outlook> {
        None
    }
}
