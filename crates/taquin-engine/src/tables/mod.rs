//! Pattern databases: how they are indexed, priced, built, kept in memory and stored.

mod cache;
pub(crate) mod colours;
pub(crate) mod detours;
pub(crate) mod layout;
pub(crate) mod recipe;
pub(crate) mod subgoals;
pub(crate) mod zero_aware;

pub(crate) use cache::{Keep, Tables};
pub(crate) use recipe::{Price, Recipe};
