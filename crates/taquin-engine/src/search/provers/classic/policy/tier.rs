//! A strength of tables, and what it costs to get it.

use std::collections::BTreeSet;
use std::sync::Arc;

use taquin_core::StopReason;
use taquin_model::grid::Grid;

use crate::search::Context;
use crate::search::provers::classic::automaton::{Automaton, AutomatonRecipe};
use crate::search::provers::classic::database::{self, Database};
use crate::search::provers::classic::search_tables::SearchTables;
use crate::search::provers::work::End;
use crate::tables::zero_aware::{Partition, Shape};
use crate::tables::{Price, Recipe, recipe};

/// The automaton may take this share of the time that the tables take to build, and at most this many seconds.
const AUTOMATON_SHARE: f64 = 0.2;
const MAX_AUTOMATON_SECONDS: f64 = 1.0;

/// It may take this share of the memory that the tables leave, while it is being built.
const AUTOMATON_SHARE_OF_MEMORY: f64 = 0.5;

/// The shortest duplicates, which go round a square, have this many moves.
const MIN_AUTOMATON_DEPTH: usize = 6;

/// By the board's shorter side, from 2: a deeper automaton loses more to cache misses than it saves in nodes.
const MAX_AUTOMATON_DEPTHS: [usize; 3] = [24, 16, 14];

/// A pair of partitions that serves any board with the blank's goal on one cell, and an automaton in proportion to it.
pub(in super::super) struct Tier {
    grid: Grid,
    blank: usize,
    /// The pair, then others that may suit a particular board better.
    pub partitions: Vec<Partition>,
    shapes: Vec<Shape>,
    automaton_depth: usize,
}

impl Tier {
    pub fn new(grid: Grid, blank: usize, partitions: Vec<Partition>, memory: usize) -> Tier {
        let shapes: BTreeSet<Shape> =
            partitions[..2].iter().flat_map(|each| database::shapes(grid, blank, each)).collect();
        let building: f64 = shapes.iter().map(|shape| shape.build_time().as_secs_f64()).sum();
        let room = memory as f64 - shapes.iter().map(|shape| shape.bytes() as f64).sum::<f64>();
        let in_proportion = |&depth: &usize| {
            let automaton = AutomatonRecipe { grid, depth, end: End::Start };
            automaton.build_time().as_secs_f64() <= (AUTOMATON_SHARE * building).min(MAX_AUTOMATON_SECONDS)
                && automaton.scratch_bytes() as f64 <= AUTOMATON_SHARE_OF_MEMORY * room
        };
        let deepest = MAX_AUTOMATON_DEPTHS[grid.size.width().min(grid.size.height()).min(4) - 2];
        let depths = (MIN_AUTOMATON_DEPTH..=deepest).step_by(2).take_while(in_proportion);
        let automaton_depth = depths.last().unwrap_or(MIN_AUTOMATON_DEPTH);
        Tier { grid, blank, partitions, shapes: shapes.into_iter().collect(), automaton_depth }
    }

    pub fn automaton(&self, end: End) -> AutomatonRecipe {
        AutomatonRecipe { grid: self.grid, depth: self.automaton_depth, end }
    }

    /// The automata for a search from each end.
    pub fn open_automata(&self, context: &Context) -> Result<[Arc<Automaton>; 2], StopReason> {
        let automata = recipe::open_all(&End::BOTH.map(|end| self.automaton(end)), &context.tables, &context.budget)?;
        Ok([automata[0].clone(), automata[1].clone()])
    }

    pub fn price(&self, context: &Context) -> Price {
        let Context { tables, budget, .. } = context;
        Price::of(&self.shapes, tables, budget).plus(Price::of(&[self.automaton(End::Start)], tables, budget))
    }

    /// Loads or builds the tables, for a one-ended search from this end.
    pub fn open(&self, end: End, context: &Context) -> Result<Arc<SearchTables>, StopReason> {
        let Context { tables, budget, .. } = context;
        let _held = recipe::open_all(&self.shapes, tables, budget)?;
        let automaton = self.automaton(end).open(tables, budget)?;
        let open = |place: usize| Database::open(self.grid, self.blank, &self.partitions[place], tables, budget);
        Ok(Arc::new(SearchTables::new([open(0)?.into(), open(1)?.into()], None, automaton)))
    }
}
