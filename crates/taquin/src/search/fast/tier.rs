//! A strength of tables, and what it costs to get it. Costs are nominal seconds of one core, so that choices
//! repeat on every machine and with any number of threads.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::automaton::Automaton;
use super::guide::Guide;
use crate::runtime::StopReason;
use crate::search::Context;
use crate::tables::one_bit::{Grid, Partition, Shape, Table};

pub(super) const SECONDS_A_NODE: f64 = 20e-9;
const SECONDS_TO_BUILD_AN_ENTRY: f64 = 6e-9;
const SECONDS_TO_LOAD_A_BYTE: f64 = 0.7e-9;
const SECONDS_A_WALK: f64 = 40e-9;

/// A larger file is seldom still in the system's cache, and takes about three times as long for each byte.
const LARGE_FILE: f64 = 256e6;

/// Partitions for one goal cell of the blank, with an automaton in proportion to them.
pub(super) struct Tier {
    grid: Grid,
    blank: usize,
    /// The first two serve any board. From all of them, a pair can be chosen for one board.
    pub layers: Vec<Partition>,
    /// For each layer, its tables.
    shapes: Vec<Vec<Shape>>,
    automaton_depth: usize,
}

impl Tier {
    pub fn new(grid: Grid, blank: usize, layers: Vec<Partition>, memory: usize) -> Tier {
        let shapes = |layer: &Partition| layer.iter().map(|&home| Shape::of(grid, home, blank).0).collect();
        let mut tier = Tier { grid, blank, shapes: layers.iter().map(shapes).collect(), layers, automaton_depth: 0 };
        let building: f64 = tier.distinct_shapes(0..2).map(|shape| shape.entries() * SECONDS_TO_BUILD_AN_ENTRY).sum();
        // Building a deep automaton can take more memory than the tables do, and must not crowd them out.
        let room = memory as f64 - tier.distinct_shapes(0..tier.essential_layers()).map(Shape::bytes).sum::<f64>();
        let in_proportion = |&depth: &usize| {
            Automaton::walks(grid, depth) * SECONDS_A_WALK <= (building / 5.0).min(1.0)
                && Automaton::scratch_bytes(grid, depth) <= 0.9 * room
        };
        // A deeper automaton than this loses more to cache misses than it saves in nodes.
        let deepest = [24, 16, 14][grid.size.width().min(grid.size.height()).min(4) - 2];
        tier.automaton_depth = (6..=deepest).step_by(2).take_while(in_proportion).last().unwrap_or(6);
        tier
    }

    fn distinct_shapes(&self, layers: Range<usize>) -> impl Iterator<Item = Shape> {
        self.shapes[layers].iter().flatten().copied().collect::<BTreeSet<Shape>>().into_iter()
    }

    /// The seconds until the first so many layers are in memory, or `None` if they do not fit.
    /// Under a node limit, nothing counts as cached.
    pub fn cost(&self, layers: usize, context: &Context) -> Option<f64> {
        let (tables, repeatable) = (&context.tables, context.budget.node_limit.is_some());
        let (mut seconds, mut resident, mut scratch) = (0.0, 0.0, 0.0f64);
        let mut count = |name: String, bytes: f64, scratch_bytes: f64, building: f64| {
            resident += bytes;
            if repeatable || !tables.is_loaded(&name) {
                let stored = !repeatable && tables.is_stored(&name);
                let loading = bytes * SECONDS_TO_LOAD_A_BYTE * if bytes > LARGE_FILE { 3.0 } else { 1.0 };
                seconds += if stored { loading } else { building };
                scratch = scratch.max(if stored { 0.0 } else { scratch_bytes });
            }
        };
        for shape in self.distinct_shapes(0..layers) {
            let building = shape.entries() * SECONDS_TO_BUILD_AN_ENTRY + shape.cohorts() * 500e-9;
            count(shape.name(), shape.bytes(), shape.scratch_bytes(), building);
        }
        let (grid, depth) = (self.grid, self.automaton_depth);
        let walks = Automaton::walks(grid, depth);
        count(Automaton::name(grid, depth), walks / 4.0, Automaton::scratch_bytes(grid, depth), walks * SECONDS_A_WALK);
        (resident + scratch <= tables.memory() as f64).then_some(seconds)
    }

    /// How many layers it takes to beat the tier below. Large tables do so only if a pair can be chosen for each board.
    pub fn essential_layers(&self) -> usize {
        if self.distinct_shapes(0..2).any(|shape| shape.bytes() > LARGE_FILE) { self.layers.len() } else { 2 }
    }

    /// Loads or builds the tables of the first so many layers, and returns the guide that serves any board.
    pub fn open(&self, layers: usize, context: &Context) -> Result<Arc<Guide>, StopReason> {
        let Context { tables, budget, .. } = context;
        // Files are read side by side, and so are small tables built. A large build has all threads to itself.
        let is_quick =
            |shape: &Shape| !tables.is_loaded(&shape.name()) && (shape.tiles() <= 5 || tables.is_stored(&shape.name()));
        let mut quick: Vec<Shape> = self.distinct_shapes(0..layers).filter(is_quick).collect();
        quick.sort_by_key(|shape| Reverse(shape.tiles()));
        tables.threads().for_each(quick.into_iter(), |shape| drop(Table::open(shape, tables, budget)));
        self.distinct_shapes(0..layers).try_for_each(|shape| Table::open(shape, tables, budget).map(drop))?;
        self.guide([0, 1], context)
    }

    pub fn guide(&self, [first, second]: [usize; 2], context: &Context) -> Result<Arc<Guide>, StopReason> {
        let Context { tables, budget, .. } = context;
        let automaton = Automaton::open(self.grid, self.automaton_depth, tables, budget)?;
        let layers = [&self.layers[first], &self.layers[second]];
        Guide::open(self.grid, self.blank, layers, automaton, tables, budget).map(Arc::new)
    }
}
