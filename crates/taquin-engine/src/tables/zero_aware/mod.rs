//! Zero-aware additive pattern databases with one bit an entry, for one blank and up to 36 open cells.
//!
//! An entry is an (order, cohort) pair. The order ranks the pattern's tiles in reading order, and the cohort is the
//! set of cells that they occupy together with the region that the blank is in. A slide changes the pattern's
//! distance by exactly one, so bit 1 of the distance is enough to tell uphill from downhill.

mod builder;
mod catalogue;
mod graph;
mod index;
mod orders;
mod partition;
mod pool;
mod small_builder;
mod table;

pub(crate) use catalogue::{MAX_NARROW_PATTERNS, MAX_PATTERNS, choices, partitions, pattern_sizes, with_mirror};
pub(crate) use index::IndexLayout;
pub(crate) use orders::MAX_TILES;
pub(crate) use partition::Partition;
pub(crate) use pool::exists_for as has_pool;
pub(crate) use table::{Entry, Shape, Table};

/// The most open cells for which there are such tables.
pub(crate) const MAX_CELLS: usize = 36;
