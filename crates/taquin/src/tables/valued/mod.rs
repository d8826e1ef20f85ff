//! Pattern tables for costs, several blanks, repeated tiles and the multi-tile metric.

mod cohorts;
mod colours;
mod detours;
mod lines;
mod orders;
mod ranks;
mod sweep;
mod symmetry;

use std::sync::Mutex;
use std::time::Duration;

use super::{Keep, Tables};
use crate::runtime::{Budget, StopReason, lock};
pub(crate) use cohorts::Blanks;
pub(crate) use colours::{ColourTable, Colouring};
pub(crate) use detours::{DetourTable, Group, MOST_TILES, Pattern};
pub(crate) use lines::{Hop, Line};

/// A table that builds faster than this is worth neither a file nor a thread.
const TRIFLE: Duration = Duration::from_millis(20);

/// All that a table's content depends on.
pub(crate) trait Recipe: Sync {
    type Table: Send;

    fn name(&self) -> String;

    /// About how much memory the table takes.
    fn bytes(&self) -> u64;

    /// About how long one core takes to build it.
    fn build_time(&self) -> Duration;

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<Self::Table, StopReason>;

    fn keep(&self) -> Keep {
        if self.build_time() < TRIFLE { Keep::InMemory } else { Keep::Stored }
    }
}

/// What it would take to open some tables now.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    /// On one core.
    pub time: Duration,
    pub bytes: u64,
}

/// Under a node limit no choice may rest on the cache, so every table counts as not yet built.
pub(crate) fn price<R: Recipe>(recipes: &[R], tables: &Tables, budget: &Budget) -> Price {
    let mut named: Vec<(String, &R)> = recipes.iter().map(|recipe| (recipe.name(), recipe)).collect();
    named.sort_by(|a, b| a.0.cmp(&b.0));
    named.dedup_by(|a, b| a.0 == b.0);
    let time = |(name, recipe): &(String, &R)| match budget.node_limit {
        None if tables.is_loaded(name) => Duration::ZERO,
        None if recipe.keep() == Keep::Stored && tables.is_stored(name) => Duration::from_nanos(recipe.bytes() / 2),
        _ => recipe.build_time(),
    };
    Price { time: named.iter().map(time).sum(), bytes: named.iter().map(|(_, recipe)| recipe.bytes()).sum() }
}

/// Loads or builds tables, each on one thread.
pub(crate) fn open<R: Recipe>(recipes: &[R], tables: &Tables, budget: &Budget) -> Result<Vec<R::Table>, StopReason> {
    let mut names = std::collections::HashSet::new();
    let mut is_missing = |name: String| !tables.is_loaded(&name) && names.insert(name);
    let slow: Vec<&R> =
        recipes.iter().filter(|recipe| recipe.build_time() >= TRIFLE / 8 && is_missing(recipe.name())).collect();
    // Holding these keeps them in memory until all are opened.
    let held = Mutex::new(Vec::new());
    tables.threads().for_each(slow.into_iter(), |recipe| {
        let table = budget.check().and_then(|()| recipe.open(tables, budget));
        lock(&held).push(table);
    });
    if let Some(&reason) = lock(&held).iter().find_map(|table| table.as_ref().err()) {
        return Err(reason);
    }
    recipes.iter().map(|recipe| budget.check().and_then(|()| recipe.open(tables, budget))).collect()
}

/// The ways to choose `k` of `n`, or `u64::MAX` if that is far more than any table could hold.
fn binomial(n: usize, k: usize) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let next = |ways: u64, taken: usize| Some(ways.checked_mul((n - taken) as u64)? / (taken as u64 + 1));
    (0..k.min(rest)).try_fold(1, next).unwrap_or(u64::MAX)
}

/// The arrangements in a row of things that come in groups of equals.
fn multinomial(groups: impl Iterator<Item = usize>) -> u64 {
    let add = |(placed, ways): (usize, u64), copies| {
        (placed + copies, ways.saturating_mul(binomial(placed + copies, copies)))
    };
    groups.fold((0, 1), add).1
}
