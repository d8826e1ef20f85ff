//! The automatic prover: it starts with no table, and takes larger ones when the work at hand would pay for them.

use std::sync::{Arc, Mutex};

use taquin_core::{StopReason, lock};
use taquin_model::Metric;
use xxhash_rust::xxh3::xxh3_64;

use super::deepening::{self, AnyBoard, Deepening, Scope};
use super::multi_tile;
use super::packed::{self, FewTilesAStar, Packed, PackedAStar, PackedBatches};
use super::textbook::best_first::{BestFirst, Order};
use super::textbook::ida::IdaStar;
use super::work::OpenWork;
use crate::search::heuristics::Estimator;
use crate::search::heuristics::partition::{Partitions, Plan};
use crate::search::rules::Rules;
use crate::search::table_policy::{ByFamily, Offer, Spending, best_offer, fits};
use crate::search::{Context, Search, Turn};
use crate::tables::Price;

/// For each tier of additive tables, the most placements of a pattern and the number of partitions.
const ADDITIVE_TIERS: [(u64, usize); 5] = [(1 << 12, 1), (1 << 16, 2), (1 << 20, 2), (1 << 23, 2), (1 << 27, 2)];

/// For each tier of subgoals, the most entries of a table. Each has room for one more tile on 4x4 and on 5x5.
const SUBGOAL_TIERS: [u64; ADDITIVE_TIERS.len()] = [1 << 14, 1 << 19, 1 << 22, 1 << 25, 1 << 28];

/// For each tier of multi-tile tables, the number of colours.
const COLOUR_TIERS: [usize; 3] = [2, 3, 4];

/// On boards with more open cells, additive patterns that can be built are no better than linear conflicts.
const MAX_CELLS_WITH_TABLES: usize = 49;

/// Before this many nodes, even planning a table would cost more than it saves.
const FIRST_REVIEW: u64 = 2048;

/// About how many times fewer nodes each tier needs than the one below.
const SPEEDUP_PER_TIER: f64 = 10.0;

/// When A* runs out of memory, the alternative to better tables is IDA*, which needs about this many times as long.
const LOW_MEMORY_SLOWDOWN: f64 = 8.0;

/// A little more than a node takes in each search, since stored tables serve later jobs too.
const SECONDS_PER_LINE_NODE: f64 = 90e-9;
const SECONDS_PER_PACKED_NODE: f64 = 150e-9;
const SECONDS_PER_GENERAL_NODE: f64 = 450e-9;

pub(super) enum Tier {
    Patterns(Plan),
    Colours(multi_tile::Plan),
}

impl Tier {
    /// The tiers for these rules, the smallest first.
    pub fn all(rules: &Rules) -> Vec<Tier> {
        if rules.size.is_line() {
            return Vec::new();
        }
        if suits_colours(rules) {
            let mut plans = Vec::from(COLOUR_TIERS.map(|colours| multi_tile::Plan::new(rules, colours)));
            plans.dedup();
            return plans.into_iter().map(Tier::Colours).collect();
        }
        let is_small = rules.layout.count() <= MAX_CELLS_WITH_TABLES;
        let adds = is_small && rules.metric == Metric::Single && !FewTilesAStar::suits(rules);
        let has_subgoals = rules.is_partial() || is_small && rules.metric == Metric::Multi && rules.layout.has_walls();
        let plan = |((placements, count), entries): ((u64, usize), u64)| {
            let plan = if adds { Plan::automatic(rules, placements, count) } else { Plan::default() };
            if has_subgoals { plan.with_subgoals(rules, entries) } else { plan }
        };
        let mut plans: Vec<Plan> = ADDITIVE_TIERS.into_iter().zip(SUBGOAL_TIERS).map(plan).collect();
        plans.dedup();
        plans.into_iter().filter(|plan| !plan.is_empty()).map(Tier::Patterns).collect()
    }

    /// The price, if the tables leave the search half of the memory.
    fn price(&self, context: &Context) -> Option<Price> {
        let price = match self {
            Tier::Patterns(plan) => plan.price(context),
            Tier::Colours(plan) => plan.price(context),
        };
        (price.bytes <= context.tables.memory().limit() as u64 / 2 && fits(price, context)).then_some(price)
    }

    pub fn open(&self, rules: &Arc<Rules>, context: &Context, mode: &Mode) -> Result<Box<dyn Search>, StopReason> {
        Ok(match self {
            Tier::Patterns(plan) => with_patterns(rules, Some(plan.open(context)?), context, mode),
            Tier::Colours(plan) => mode.deepen(plan.open(rules, context)?, context),
        })
    }
}

/// How to search, whatever the tables.
#[derive(Clone)]
pub(super) struct Mode {
    /// Whether A* is ruled out, for instance because it has run out of memory.
    pub is_depth_first: bool,
    pub scope: Scope,
    /// What is left of a depth-first iteration.
    pub work: Option<OpenWork>,
}

impl Mode {
    pub fn new(scope: Scope, work: Option<OpenWork>) -> Mode {
        let work = work.filter(|work| work.reach.is_some());
        Mode { is_depth_first: work.is_some(), scope, work }
    }

    fn deepen(&self, expander: impl deepening::Expander + 'static, context: &Context) -> Box<dyn Search> {
        Deepening::boxed(expander, self.scope, self.work.clone(), &context.puzzle)
    }
}

/// The fastest search that suits the rules, with these tables or with none.
fn with_patterns(rules: &Arc<Rules>, tables: Option<Partitions>, context: &Context, mode: &Mode) -> Box<dyn Search> {
    let is_best_first = suits_a_star(rules) && !mode.is_depth_first;
    match tables {
        Some(tables) if is_best_first && FewTilesAStar::suits(rules) => Box::new(FewTilesAStar::new(rules, tables)),
        tables if is_best_first && suits_packing(rules) => {
            Box::new(PackedAStar::new(Packed::new(rules, tables.unwrap_or_default())))
        }
        Some(tables) if suits_packing(rules) && deepening::suits(&context.puzzle) => {
            mode.deepen(PackedBatches::new(Packed::new(rules, tables)), context)
        }
        Some(tables) => informed(rules, Estimator::patterns(rules, Arc::new(tables)), context, mode),
        None => informed(rules, Estimator::linear_conflict(rules), context, mode),
    }
}

/// Whether boards are reached in so many ways that A* beats IDA*, and are small enough to keep.
fn suits_a_star(rules: &Rules) -> bool {
    let is_plain = !rules.has_costs && rules.kinds().count() + 1 == rules.size.area();
    let is_small = rules.metric == Metric::Single && !is_plain && rules.size.area() <= MAX_CELLS_WITH_TABLES;
    is_small || rules.is_partial() || rules.layout.has_walls()
}

fn suits_packing(rules: &Rules) -> bool {
    rules.metric == Metric::Single && !rules.is_partial() && rules.size.area() <= packed::MAX_CELLS
}

/// The graph of lines needs a full rectangle and a single goal. Unnamed tiles can be one colour, if the rest is fixed.
fn suits_colours(rules: &Rules) -> bool {
    let is_rectangle = !rules.layout.has_walls() && rules.size.area() <= packed::MAX_CELLS;
    rules.metric == Metric::Multi && is_rectangle && rules.goals().nth(1).is_none()
}

/// A* where it suits and memory allows, else IDA*.
pub(super) fn informed(rules: &Arc<Rules>, estimator: Estimator, context: &Context, mode: &Mode) -> Box<dyn Search> {
    if suits_a_star(rules) && !mode.is_depth_first {
        Box::new(BestFirst::new(rules, Order::weighted(1.0), estimator))
    } else if deepening::suits(&context.puzzle) {
        mode.deepen(AnyBoard::new(rules, estimator), context)
    } else {
        Box::new(IdaStar::new(rules, estimator))
    }
}

/// Builds the largest tier that fits in memory.
pub(super) fn build_top_tier(rules: &Arc<Rules>, context: &Context) -> Result<(), StopReason> {
    let top = Tier::all(rules).into_iter().rfind(|tier| tier.price(context).is_some());
    top.map_or(Ok(()), |tier| tier.open(rules, context, &Mode::new(Scope::Proof, None)).map(drop))
}

/// What the boards that share a goal and rules have spent, by the number of tiers that they had climbed.
pub(super) type History = ByFamily<Mutex<[Spending; ADDITIVE_TIERS.len() + 1]>>;

pub(super) struct Automatic {
    rules: Arc<Rules>,
    /// `None` while the memory of one search is freed for the next.
    search: Option<Box<dyn Search>>,
    /// Planned at the first review. A tier that cannot be opened is dropped, with all above it.
    tiers: Option<Vec<Tier>>,
    /// How many tiers have been climbed.
    height: usize,
    mode: Mode,
    /// Fetched at the first review.
    spendings: Option<Arc<Mutex<[Spending; ADDITIVE_TIERS.len() + 1]>>>,
    /// Nodes at this height, how many of them have been recorded, and when to think again.
    nodes: u64,
    entered: u64,
    next_review: u64,
}

impl Automatic {
    pub fn new(rules: &Arc<Rules>, mode: Mode) -> Automatic {
        let rules = rules.clone();
        Automatic {
            rules,
            search: None,
            tiers: None,
            height: 0,
            mode,
            spendings: None,
            nodes: 0,
            entered: 0,
            next_review: FIRST_REVIEW,
        }
    }

    fn open(&self, context: &Context) -> Result<Box<dyn Search>, StopReason> {
        let rules = &self.rules;
        match self.tiers.iter().flatten().take(self.height).last() {
            Some(tier) => tier.open(rules, context, &self.mode),
            None => Ok(with_patterns(rules, None, context, &self.mode)),
        }
    }

    /// Records the latest nodes, and gives the seconds that better tables could still shorten.
    fn seconds_at_stake(&mut self, context: &Context) -> f64 {
        let rules = &self.rules;
        let spendings =
            self.spendings.get_or_insert_with(|| context.history.automatic.get(family(rules), context, Mutex::default));
        let seconds_per_node = match self.tiers.iter().flatten().next() {
            Some(Tier::Colours(_)) => SECONDS_PER_LINE_NODE,
            _ if suits_packing(rules) => SECONDS_PER_PACKED_NODE,
            _ if self.height > 0 && FewTilesAStar::suits(rules) && !self.mode.is_depth_first => SECONDS_PER_PACKED_NODE,
            _ => SECONDS_PER_GENERAL_NODE,
        };
        let spending = &mut lock(spendings)[self.height];
        spending.record((self.nodes - self.entered) as f64 * seconds_per_node, self.entered == 0);
        self.entered = self.nodes;
        spending.stake(0.0, context)
    }

    /// Climbs to the tier that saves most, if the search would otherwise be this many times slower than so far.
    fn climb(&mut self, context: &Context, slowdown: f64) -> bool {
        self.tiers.get_or_insert_with(|| Tier::all(&self.rules));
        // A checkpoint's nodes show how long the proof is, and its tables must not be earned again.
        let carried = if self.height == 0 { context.carried.generated as f64 * SECONDS_PER_LINE_NODE } else { 0.0 };
        let stake = (slowdown * self.seconds_at_stake(context)).max(carried);
        let offer = |(higher, tier): (usize, &Tier)| {
            Some(Offer { tier: higher, price: tier.price(context)?, speedup: SPEEDUP_PER_TIER.powi(higher as i32 + 1) })
        };
        let offers = self.tiers.iter().flatten().skip(self.height).enumerate().filter_map(offer);
        let Some(higher) = best_offer(offers, stake, context) else { return false };
        self.height += higher + 1;
        self.mode.work = self.unfinished(context.lower_bound());
        (self.search, self.nodes, self.entered, self.next_review) = (None, 0, 0, FIRST_REVIEW);
        true
    }

    /// Searches for `nodes`, or until the next review.
    fn search_on(&mut self, context: &mut Context, nodes: u64) -> Turn {
        if self.nodes >= self.next_review {
            self.next_review = self.nodes + self.nodes / 2;
            self.climb(context, 1.0);
        }
        let search = match self.search.take().map_or_else(|| as_table_time(context, |context| self.open(context)), Ok) {
            Ok(search) => self.search.insert(search),
            Err(StopReason::Time | StopReason::Interrupt) => return Turn::More,
            Err(_) => {
                self.height -= 1;
                self.tiers.iter_mut().for_each(|tiers| tiers.truncate(self.height));
                return Turn::More;
            }
        };
        let before = context.counts.generated;
        let turn = search.advance(context, nodes.min(self.next_review - self.nodes));
        self.nodes += context.counts.generated - before;
        match turn {
            Turn::OutOfMemory if !self.mode.is_depth_first => {
                self.search = None;
                self.mode.is_depth_first = !self.climb(context, LOW_MEMORY_SLOWDOWN);
                Turn::More
            }
            Turn::Done if self.tiers.is_some() => {
                self.seconds_at_stake(context);
                turn
            }
            _ => turn,
        }
    }
}

/// A name for all that decides which tables a puzzle can use.
fn family(rules: &Rules) -> String {
    let lists = [bytemuck::cast_slice(&rules.unnamed), bytemuck::cast_slice(&rules.weights)].map(xxh3_64);
    let named: Vec<_> =
        (0..rules.goal.len()).filter(|&cell| rules.is_named(cell)).map(|cell| rules.goal[cell]).collect();
    format!("{}-{}-{:x}-{lists:x?}", rules.layout.name(), rules.metric, xxh3_64(bytemuck::cast_slice(&named)))
}

impl Search for Automatic {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let end = context.counts.generated.saturating_add(nodes);
        loop {
            let turn = self.search_on(context, end - context.counts.generated);
            let stopped_for_review = turn == Turn::More && self.nodes >= self.next_review;
            if !stopped_for_review || context.counts.generated >= end || context.budget.check().is_err() {
                return turn;
            }
        }
    }

    fn unfinished(&self, bound: u64) -> Option<OpenWork> {
        self.search.as_ref().map_or_else(|| self.mode.work.clone(), |search| search.unfinished(bound))
    }
}

/// Tells the planner that the time which `open` takes is not the search's.
pub(super) fn as_table_time<T>(context: &mut Context, open: impl FnOnce(&Context) -> T) -> T {
    let started = context.budget.elapsed();
    let opened = open(context);
    context.table_time += context.budget.elapsed().saturating_sub(started);
    opened
}
