//! The tables that `tables build` lays in, so that a board with its blank on any cell finds partitions to choose from.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use taquin_core::StopReason;
use taquin_model::grid::{Grid, cells};

use super::super::tier::Tier;
use crate::search::{Context, SMALL_BOARD_CELLS, table_policy};
use crate::tables::zero_aware::{self, Shape};
use crate::tables::{Keep, Price, Recipe};

/// Without a pool, nearly every partition needs a table of its own, so only the cheapest few are stocked.
const PARTITIONS_PER_CELL: usize = 4;

/// The most compact tables, one in so many of a stock, are its core. Fewer make too few partitions to choose from.
const PARTS_TO_A_CORE: usize = 3;

/// Builds as much of a tier's stock as fits into memory, if its core does. On a small board, a proof is seldom long
/// enough to need any.
pub(in crate::search::provers::classic) fn build(
    grid: Grid,
    tier: &Tier,
    pattern_size: usize,
    context: &Context,
) -> Result<(), StopReason> {
    let Context { tables, budget, .. } = context;
    if grid.open_count() <= SMALL_BOARD_CELLS {
        return Ok(());
    }
    let stock = shapes(grid, tier, pattern_size, context);
    let fits = |&count: &usize| table_policy::fits(Price::of(&stock[..count], tables, budget), context);
    if let Some(count) = (core(&stock).len().max(1)..=stock.len()).rfind(fits) {
        stock[..count].iter().try_for_each(|shape| shape.open(tables, budget).map(drop))?;
        tier.open_automata(context)?;
    }
    Ok(())
}

/// If the last of the tables that others have `begun` is of this stock, builds one more of its core that nobody has.
pub(in crate::search::provers::classic) fn build_beside(
    begun: &[String],
    grid: Grid,
    tier: &Tier,
    pattern_size: usize,
    context: &Context,
) -> Result<(), StopReason> {
    let (Context { tables, budget, .. }, stock) = (context, shapes(grid, tier, pattern_size, context));
    let is_missing = |name: String| !(begun.contains(&name) || tables.is_stored(&name) || tables.is_loaded(&name));
    match core(&stock).iter().rfind(|shape| is_missing(shape.name())) {
        Some(next) if stock.iter().any(|shape| Some(&shape.name()) == begun.last()) => {
            next.open(tables, budget).map(drop)
        }
        _ => Ok(()),
    }
}

fn core(stock: &[Shape]) -> &[Shape] {
    &stock[..stock.len().div_ceil(PARTS_TO_A_CORE)]
}

/// The most compact first.
fn shapes(grid: Grid, tier: &Tier, pattern_size: usize, context: &Context) -> Vec<Shape> {
    let goal_blank = context.puzzle.goal().blank_index();
    let general = tier.partitions.iter().flatten();
    let mut stock: BTreeSet<Shape> = general.map(|&home| Shape::of(grid, home, goal_blank).0).collect();
    for blank in cells(grid.open()) {
        let mut known = HashMap::new();
        let mut shape = |home| *known.entry(home).or_insert_with(|| Shape::of(grid, home, blank).0);
        let choices = zero_aware::choices(grid, &tier.partitions, blank, pattern_size).into_iter();
        let mut choices: Vec<Vec<Shape>> = choices.map(|each| each.into_iter().map(&mut shape).collect()).collect();
        if !zero_aware::has_pool(grid, pattern_size) {
            let missing = |shape: &&Shape| !stock.contains(shape);
            choices.sort_by_key(|shapes| shapes.iter().filter(missing).map(Shape::build_time).sum::<Duration>());
            choices.truncate(PARTITIONS_PER_CELL);
        }
        stock.extend(choices.into_iter().flatten());
    }
    let mut stock: Vec<Shape> = stock.into_iter().filter(|shape| shape.keep() == Keep::Stored).collect();
    stock.sort_by_key(|shape| shape.border());
    stock
}
