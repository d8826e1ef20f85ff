//! The one way to price and open a table of any kind.
//!
//! Prices are nominal times on one core, so that choices repeat on every machine and with any number of threads.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use taquin_core::{StopReason, lock};

use super::{Keep, Tables};
use crate::limits::Budget;

/// A table that builds faster than this is not worth a file.
pub(super) const MIN_BUILD_FOR_A_FILE: Duration = Duration::from_millis(20);

/// Nor is one that builds faster than this worth starting a thread.
const MIN_BUILD_FOR_A_THREAD: Duration = Duration::from_micros(2500);

/// Reading, hashing and clearing the page for one byte of a file that the system has cached.
const SECONDS_TO_LOAD_A_BYTE: f64 = 0.7e-9;

/// A larger file is seldom still in the system's cache, and takes about three times as long for each byte.
pub(crate) const LARGE_FILE: u64 = 256_000_000;
const SECONDS_TO_LOAD_A_BYTE_OF_A_LARGE_FILE: f64 = 3.0 * SECONDS_TO_LOAD_A_BYTE;

/// All that a table's content depends on.
pub(crate) trait Recipe: Sync {
    type Table: Send;

    /// It covers all that the content depends on, and ends in the version of the layout.
    fn name(&self) -> String;

    /// About how much memory the table takes.
    fn bytes(&self) -> u64;

    /// About how much more it takes while it is being built.
    fn scratch_bytes(&self) -> u64 {
        0
    }

    /// About how long one core takes to build it.
    fn build_time(&self) -> Duration;

    /// Whether a build keeps all threads busy, so that nothing should be built beside it.
    fn builds_on_all_threads(&self) -> bool {
        false
    }

    fn keep(&self) -> Keep {
        if self.build_time() < MIN_BUILD_FOR_A_FILE { Keep::InMemory } else { Keep::Stored }
    }

    fn open(&self, tables: &Tables, budget: &Budget) -> Result<Self::Table, StopReason>;
}

/// What it would take to open some tables now.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    /// On one core.
    pub time: Duration,
    pub bytes: u64,
    /// The most that any one of the builds takes besides.
    pub scratch_bytes: u64,
}

impl Price {
    /// A table that is listed twice is paid once. Where answers must repeat, every table counts as not yet built.
    pub fn of<R: Recipe>(recipes: &[R], tables: &Tables, budget: &Budget) -> Price {
        let price = |(name, recipe): (String, &R)| {
            let (bytes, may_use_cache) = (recipe.bytes(), !budget.is_repeatable());
            if may_use_cache && tables.is_loaded(&name) {
                Price { bytes, ..Price::default() }
            } else if may_use_cache && recipe.keep() == Keep::Stored && tables.is_stored(&name) {
                let rate =
                    if bytes > LARGE_FILE { SECONDS_TO_LOAD_A_BYTE_OF_A_LARGE_FILE } else { SECONDS_TO_LOAD_A_BYTE };
                Price { time: Duration::from_secs_f64(bytes as f64 * rate), bytes, scratch_bytes: 0 }
            } else {
                Price { time: recipe.build_time(), bytes, scratch_bytes: recipe.scratch_bytes() }
            }
        };
        distinct(recipes).map(price).fold(Price::default(), Price::plus)
    }

    /// The price of these tables and some others.
    pub fn plus(self, other: Price) -> Price {
        Price {
            time: self.time.saturating_add(other.time),
            bytes: self.bytes.saturating_add(other.bytes),
            scratch_bytes: self.scratch_bytes.max(other.scratch_bytes),
        }
    }
}

fn distinct<R: Recipe>(recipes: &[R]) -> impl Iterator<Item = (String, &R)> {
    let mut names = HashSet::new();
    recipes.iter().map(|recipe| (recipe.name(), recipe)).filter(move |(name, _)| names.insert(name.clone()))
}

/// Loads or builds tables. Files are read side by side, and so are small tables built.
pub(crate) fn open_all<R: Recipe>(
    recipes: &[R],
    tables: &Tables,
    budget: &Budget,
) -> Result<Vec<R::Table>, StopReason> {
    let suits_a_thread = |(name, recipe): &(String, &R)| {
        recipe.build_time() >= MIN_BUILD_FOR_A_THREAD
            && !tables.is_loaded(name)
            && (!recipe.builds_on_all_threads() || tables.is_stored(name))
    };
    let mut side_by_side: Vec<&R> = distinct(recipes).filter(suits_a_thread).map(|(_, recipe)| recipe).collect();
    side_by_side.sort_by_key(|recipe| std::cmp::Reverse(recipe.bytes()));
    // Holding these keeps them in memory until all are opened. One that lacked room is tried again below, alone.
    let held = Mutex::new(Vec::new());
    tables.threads().for_each(side_by_side.into_iter(), |recipe| {
        let table = budget.check().and_then(|()| recipe.open(tables, budget));
        lock(&held).push(table);
    });
    recipes.iter().map(|recipe| budget.check().and_then(|()| recipe.open(tables, budget))).collect()
}
