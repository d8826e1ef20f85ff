//! When to buy tables. A prover starts with none, and moves to a larger tier when the work at stake would pay for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use taquin_core::lock;

use super::Context;
use crate::tables::Price;

/// Tables may take this share of the processor time that is left, so that most of it remains for using them.
const SHARE_OF_TIME_LEFT: f64 = 1.0 / 3.0;

/// The mean of a few boards says little about the rest, so it is taken as if this many more had cost nothing.
const DOUBTING_BOARDS: u64 = 3;

/// A batch in which each board has its own goal or rules must not collect records for ever.
const MAX_FAMILIES: usize = 256;

/// A tier of tables that a prover could move to.
pub(crate) struct Offer<T> {
    pub tier: T,
    pub price: Price,
    /// About how many times faster the search would be than it is now.
    pub speedup: f64,
}

impl<T> Offer<T> {
    /// The seconds that the tier would save on `stake` seconds of search, less its price.
    pub fn profit(&self, stake: f64) -> f64 {
        stake * (1.0 - 1.0 / self.speedup) - self.price.time.as_secs_f64()
    }
}

/// Whether tables can be built within the memory limit. The search makes do with what they leave.
pub(crate) fn fits(price: Price, context: &Context) -> bool {
    price.bytes.saturating_add(price.scratch_bytes) <= context.tables.memory().limit() as u64
}

/// The offer that saves most on `stake` seconds of search, among those that pay, fit, and leave time to use them.
pub(crate) fn best_offer<T>(offers: impl IntoIterator<Item = Offer<T>>, stake: f64, context: &Context) -> Option<T> {
    let threads = context.tables.threads().count() as f64;
    let time = context.budget.planning_time_left().map_or(f64::INFINITY, |left| left.as_secs_f64() * threads);
    let is_worthwhile = |offer: &Offer<T>| {
        offer.profit(stake) > 0.0
            && fits(offer.price, context)
            && offer.price.time.as_secs_f64() < time * SHARE_OF_TIME_LEFT
    };
    let best = offers.into_iter().filter(is_worthwhile).max_by(|a, b| a.profit(stake).total_cmp(&b.profit(stake)));
    best.map(|offer| offer.tier)
}

/// What the boards that could share some tables have searched with one tier of them, in nominal seconds of one core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spending {
    pub seconds: f64,
    boards: u64,
}

impl Spending {
    /// Notes more search, and whether it began a board.
    pub fn record(&mut self, seconds: f64, begins_board: bool) {
        self.seconds += seconds;
        self.boards += u64::from(begins_board);
    }

    /// The seconds of search that better tables could still shorten: as much again as has been spent, or if that is
    /// more, this board's `ahead` and the mean for each board that the batch has to come.
    pub fn stake(&self, ahead: f64, context: &Context) -> f64 {
        let upcoming = if context.budget.is_repeatable() { 0 } else { context.upcoming };
        self.seconds.max(ahead + upcoming as f64 * self.seconds / (self.boards + DOUBTING_BOARDS) as f64)
    }
}

/// What a solver remembers from board to board, by the name of the tables that those boards could share.
pub(crate) struct ByFamily<T>(Mutex<HashMap<String, Arc<T>>>);

impl<T> Default for ByFamily<T> {
    fn default() -> ByFamily<T> {
        ByFamily(Mutex::default())
    }
}

impl<T> ByFamily<T> {
    /// Where answers must repeat, other boards must not change how this one is solved, so it gets a record of its own.
    pub fn get(&self, family: String, context: &Context, make: impl FnOnce() -> T) -> Arc<T> {
        if context.budget.is_repeatable() {
            return Arc::new(make());
        }
        let mut records = lock(&self.0);
        if records.len() >= MAX_FAMILIES {
            records.retain(|_, record| Arc::strong_count(record) > 1);
        }
        records.entry(family).or_insert_with(|| Arc::new(make())).clone()
    }
}
