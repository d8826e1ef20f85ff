//! One search's place among the tiers, which all boards of a solver share.

use std::sync::Arc;

use taquin_core::StopReason;

use super::handover;
use super::tier::Tier;
use super::tiers::{ActiveTables, Tiers};
use crate::search::Context;
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::classic::tree::DamagedTable;
use crate::search::provers::work::Split;

pub(in super::super) struct Climber {
    tiers: Arc<Tiers>,
    /// That of the highest tier that this search has had, or 0.
    pattern_size: usize,
    has_searched: bool,
}

impl Climber {
    pub fn new(tiers: Arc<Tiers>) -> Climber {
        Climber { tiers, pattern_size: 0, has_searched: false }
    }

    pub fn pattern_size(&self) -> usize {
        self.pattern_size
    }

    pub fn tier(&self) -> &Tier {
        self.tiers.tier(self.pattern_size)
    }

    /// The tables of a higher tier, if the seconds `ahead` pay for them. With `insist`, the lowest need not pay.
    pub fn climb(&mut self, context: &Context, ahead: f64, insist: bool) -> Option<ActiveTables> {
        let active = self.tiers.review(context, self.pattern_size, ahead, insist);
        let higher = active.filter(|active| active.pattern_size > self.pattern_size)?;
        self.pattern_size = higher.pattern_size;
        Some(higher)
    }

    /// The plan for work that was split elsewhere, with the tables that its split names.
    pub fn take_over(
        &mut self,
        split: &Split,
        instance: &Instance,
        context: &Context,
    ) -> Result<Result<Plan, DamagedTable>, StopReason> {
        let pattern_size = handover::pattern_size(split);
        let plan = handover::plan_for(split, instance, self.tiers.tier(pattern_size), context)?;
        self.pattern_size = pattern_size;
        Ok(plan)
    }

    /// Notes so many more seconds of search.
    pub fn record(&mut self, seconds: f64) {
        self.tiers.record(self.pattern_size, seconds, !self.has_searched);
        self.has_searched = true;
    }

    /// The seconds of search that better tables could shorten, given those that this board has ahead.
    pub fn stake(&self, ahead: f64, context: &Context) -> f64 {
        self.tiers.stake(ahead, context)
    }
}
