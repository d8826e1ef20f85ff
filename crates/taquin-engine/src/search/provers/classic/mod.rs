//! The fast prover: batched IDA* over one-bit pattern databases, from one end or from both. It takes classic puzzles
//! of up to 36 open cells, with or without walls.
//!
//! From the outside in:
//!
//! - The `proof_driver` runs a whole proof, and the `unit_driver` one work unit.
//! - The `ledger` holds a proof's iteration, and alone raises the bound. The `policy` proposes a `plan` for it.
//! - A plan has a `tree` for each end, with the `search_tables` that steer it: pattern `database`s and an `automaton`.
//! - An `iteration` shares its work among a crew of threads. Each has a `walker`, with a `stack`, a `fringe` and a
//!   `path_arena`.
//! - A walker feeds batches of `node`s to the `kernel`.

mod automaton;
mod database;
mod fringe;
mod instance;
mod iteration;
mod kernel;
mod ledger;
mod node;
mod path_arena;
mod plan;
mod policy;
mod proof_driver;
mod room;
mod sampling;
mod search_tables;
mod stack;
#[cfg(test)]
mod tests;
mod tree;
mod unit_driver;
mod walker;

use std::sync::{Arc, Mutex};

use database::is_partition;
pub(crate) use instance::Instance;
use iteration::Spares;
use ledger::Ledger;
use policy::{Chooser, Climber, Thrifty, Tiers, stock};
use proof_driver::{Fallback, ProofDriver};
use taquin_core::{StopReason, lock};
use taquin_model::grid::{CellSet, cells};
use taquin_model::{Puzzle, Tile};
use unit_driver::UnitDriver;

use super::work::{End, OpenWork, Split};
use crate::search::table_policy::{self, ByFamily};
use crate::search::{Algorithm, Context, Counts, Heuristic, Search, Strategy};
use crate::tables::Price;
use crate::tables::zero_aware::{self, Partition};

/// What this prover keeps from board to board.
#[derive(Default)]
pub(crate) struct History {
    tiers: ByFamily<Tiers>,
    spares: Arc<Spares>,
    /// The chooser of the last puzzle whose work units came here.
    for_units: Mutex<Option<(Instance, Arc<Mutex<Chooser>>)>>,
}

/// Whether the fast prover can take this puzzle on.
pub(crate) fn covers(puzzle: &Puzzle) -> bool {
    instance::grid_of(puzzle).is_some()
}

/// The fast prover, if it covers the puzzle and the strategy allows it. `work` is what is left of the iteration at the
/// context's lower bound, and `fallback` makes the search that runs while there are no tables.
pub(crate) fn start(
    context: &Context,
    strategy: &Strategy,
    work: Option<OpenWork>,
    fallback: Fallback,
) -> Option<Box<dyn Search>> {
    let is_automatic = match (strategy.algorithm, strategy.heuristic) {
        (Algorithm::Auto, None) => true,
        (Algorithm::Auto | Algorithm::IdaStar, Some(Heuristic::Patterns)) => false,
        _ => return None,
    };
    let instance = Instance::of(&context.puzzle)?;
    let own = match &strategy.patterns {
        Some(patterns) => Some(own_pair(&instance, &context.puzzle, patterns)?),
        None => None,
    };
    let chooses = own.is_none() && strategy.algorithm == Algorithm::Auto;
    let tiers = Tiers::of(context, instance.grid, instance.goal_blank, own);
    if !is_automatic && !table_policy::fits(tiers.tier(0).price(context), context) {
        return None;
    }
    // A named method is one-ended, so it leaves a split's work alone.
    let work = work.filter(|work| *work != OpenWork::whole(None) && (chooses || work.split.is_none()));
    let policy =
        Thrifty::new(instance, Climber::new(tiers), chooses, is_automatic, work.is_some() || context.is_shared);
    Some(Box::new(ProofDriver::new(Ledger::new(context, work), policy, is_automatic.then_some(fallback))))
}

/// The search of some work within a bound, which must have the parity of the puzzle's solutions.
pub(crate) fn start_unit(context: &Context, bound: u64, work: OpenWork) -> Option<Box<dyn Search>> {
    let instance = Instance::of(&context.puzzle)?;
    let climber = Climber::new(Tiers::of(context, instance.grid, instance.goal_blank, None));
    let chooser = unit_chooser(&instance, context);
    Some(Box::new(UnitDriver::new(instance, climber, chooser, bound, work)))
}

/// A split for the iteration with this bound, if this solver's units of the one before show that it would pay.
pub(crate) fn advise(context: &mut Context, bound: u64) -> Option<Arc<Split>> {
    let instance = Instance::of(&context.puzzle)?;
    let tiers = Tiers::of(context, instance.grid, instance.goal_blank, None);
    let mut sampled = Counts::default();
    let advice = lock(&unit_chooser(&instance, context)).advise(&tiers, bound, context, &mut sampled);
    context.counts.add(sampled);
    advice
}

/// The tier of the user's own patterns, if this prover could use them, given the memory.
pub(crate) fn own_tables(context: &Context, patterns: &[Vec<Tile>]) -> Option<OwnTables> {
    let instance = Instance::of(&context.puzzle)?;
    let pair = own_pair(&instance, &context.puzzle, patterns)?;
    Some(OwnTables(Tiers::of(context, instance.grid, instance.goal_blank, Some(pair))))
}

pub(crate) struct OwnTables(Arc<Tiers>);

impl OwnTables {
    pub fn price(&self, context: &Context) -> Price {
        self.0.tier(0).price(context)
    }

    pub fn build(&self, context: &Context) -> Result<(), StopReason> {
        self.0.tier(0).open(End::Start, context).map(drop)
    }
}

/// Where answers must repeat, earlier units must not change how this one is searched.
fn unit_chooser(instance: &Instance, context: &Context) -> Arc<Mutex<Chooser>> {
    let (mut last, new) =
        (lock(&context.history.classic.for_units), || Arc::new(Mutex::new(Chooser::new(instance.clone()))));
    if context.budget.is_repeatable() {
        return new();
    }
    last.take_if(|(known, _)| known != instance);
    last.get_or_insert_with(|| (instance.clone(), new())).1.clone()
}

/// The user's patterns and their mirror image, if one-bit tables can hold them.
fn own_pair(instance: &Instance, puzzle: &Puzzle, patterns: &[Vec<Tile>]) -> Option<Vec<Partition>> {
    let Instance { grid, goal_blank, .. } = *instance;
    let home = |pattern: &Vec<Tile>| -> CellSet {
        cells(grid.open()).map(|cell| u64::from(pattern.contains(&puzzle.goal().tiles()[cell])) << cell).sum()
    };
    let partition: Partition = patterns.iter().map(home).filter(|&home| home != 0).collect();
    // A larger pattern's table would take gigabytes.
    let largest = match grid.open_count() {
        ..=20 if !grid.has_walls() => zero_aware::MAX_TILES,
        ..=25 if !grid.has_walls() => zero_aware::MAX_TILES - 1,
        _ => *zero_aware::pattern_sizes(grid).end(),
    };
    (is_partition(grid, goal_blank, &partition) && partition.iter().all(|home| home.count_ones() as usize <= largest))
        .then(|| zero_aware::with_mirror(grid, goal_blank, partition))
}

/// Builds every tier that fits into memory, since a job passes through them as it grows, and the tables from which
/// plans are chosen. Those for walls are never stored, so there is nothing to build.
pub(crate) fn build_tables(context: &Context) -> Result<(), StopReason> {
    let Some(grid) = instance::grid_of(&context.puzzle).filter(|grid| !grid.has_walls()) else { return Ok(()) };
    let blank = context.puzzle.goal().blank_index();
    let (tiers, mut outcome) = (Tiers::of(context, grid, blank, None), Err(StopReason::Memory));
    for size in tiers.pattern_sizes().filter(|&size| table_policy::fits(tiers.tier(size).price(context), context)) {
        outcome = tiers.tier(size).open(End::Start, context).map(drop);
        outcome?;
        stock::build(grid, tiers.tier(size), size, context)?;
    }
    outcome
}

/// While another solver builds the last of the tables `begun` from a pool, builds another of that pool.
pub(crate) fn build_beside(context: &Context, begun: &[String]) -> Result<(), StopReason> {
    let Some(grid) = instance::grid_of(&context.puzzle) else { return Ok(()) };
    let tiers = Tiers::of(context, grid, context.puzzle.goal().blank_index(), None);
    let size = tiers.pattern_sizes().find(|&size| zero_aware::has_pool(grid, size));
    size.map_or(Ok(()), |size| stock::build_beside(begun, grid, tiers.tier(size), size, context))
}
