//! Plans for two-ended work that was split elsewhere: in a checkpoint, or for a work unit.

use std::sync::Arc;

use taquin_core::StopReason;

use super::tier::Tier;
use super::tiers::Tiers;
use crate::search::provers::classic::database::{self, Database, Pair};
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::classic::tree::DamagedTable;
use crate::search::provers::work::{End, Split};
use crate::search::{Context, table_policy};
use crate::tables::zero_aware::Shape;
use crate::tables::{Price, recipe};

/// The size of a split's largest pattern.
pub(in super::super) fn pattern_size(split: &Split) -> usize {
    split.partitions.iter().flatten().flatten().map(|home| home.count_ones() as usize).fold(0, usize::max)
}

/// The plan that a split names.
pub(in super::super) fn plan_for(
    split: &Split,
    instance: &Instance,
    tier: &Tier,
    context: &Context,
) -> Result<Result<Plan, DamagedTable>, StopReason> {
    let (Context { tables, budget, .. }, grid) = (context, instance.grid);
    let shapes_at = |end: End| {
        split.partitions[end as usize].iter().flat_map(move |each| database::shapes(grid, instance.blank_at(end), each))
    };
    let shapes: Vec<Shape> = End::BOTH.into_iter().flat_map(shapes_at).collect();
    if !table_policy::fits(Price::of(&shapes, tables, budget), context) {
        return Err(StopReason::Memory);
    }
    let automata = tier.open_automata(context)?;
    let _held = recipe::open_all(&shapes, tables, budget)?;
    let pair = |end: End| {
        let open = |place: usize| {
            Database::open(grid, instance.blank_at(end), &split.partitions[end as usize][place], tables, budget)
        };
        Ok::<Pair, StopReason>([open(0)?.into(), open(1)?.into()])
    };
    Ok(Plan::two_ended(instance, &[pair(End::Start)?, pair(End::Goal)?], &automata, (split.depth, split.limit)))
}

/// A plan that searches a split's work with the largest general tables that fit at both ends.
pub(in super::super) fn plan_covering(
    split: &Arc<Split>,
    instance: &Instance,
    context: &Context,
) -> Result<Result<Plan, DamagedTable>, StopReason> {
    let tiers = End::BOTH.map(|end| Tiers::of(context, instance.grid, instance.blank_at(end.other()), None));
    let fits = |&size: &usize| {
        table_policy::fits(tiers[0].tier(size).price(context).plus(tiers[1].tier(size).price(context)), context)
    };
    let size = tiers[0]
        .pattern_sizes()
        .rev()
        .filter(|&size| size < pattern_size(split))
        .find(fits)
        .ok_or(StopReason::Memory)?;
    let open = |end: End| tiers[end as usize].tier(size).open(end, context);
    Ok(Plan::covering(instance, [open(End::Start)?, open(End::Goal)?], split.clone()))
}
