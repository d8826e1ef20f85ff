//! Moves to larger tables when the work done so far, or the work in sight, would pay for them.

use std::sync::{Arc, Mutex, OnceLock};

use taquin_core::{StopReason, lock};
use taquin_model::grid::Grid;

use super::tier::Tier;
use crate::search::provers::classic::search_tables::SearchTables;
use crate::search::provers::work::End;
use crate::search::table_policy::{self, Offer, Spending};
use crate::search::{Context, SMALL_BOARD_CELLS};
use crate::tables::zero_aware::{self, Partition};

/// How many times faster the lowest tier is than a search without tables. Walls mislead that search even more.
const FIRST_SPEEDUP: f64 = 10.0;

/// How many times faster each further tile of the largest pattern makes it, as measured on 4x4 and on larger boards.
const SPEEDUP_PER_TILE: [f64; 2] = [2.4, 3.0];

/// Even to price the tiers, their partitions must be made. That takes about this times the fourth power of the cells.
const SECONDS_TO_MAKE_PARTITIONS: f64 = 5e-9;

/// The tier that is in use.
#[derive(Clone)]
pub(in super::super) struct ActiveTables {
    /// The size of its largest pattern, by which tiers are known.
    pub pattern_size: usize,
    pub tables: Arc<SearchTables>,
}

/// The tiers for one grid and goal cell of the blank. All boards of a solver share them.
pub(in super::super) struct Tiers {
    grid: Grid,
    blank: usize,
    memory: usize,
    /// Each pattern size, with its tier once that has been considered.
    tiers: Vec<(usize, OnceLock<Tier>)>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    active: Option<ActiveTables>,
    spending: Spending,
    /// With less work than this in sight, no higher tier can pay.
    cheapest_step: f64,
    /// Tiers from this pattern size up did not fit into memory after all.
    ceiling: Option<usize>,
}

impl Tiers {
    /// The automatic tiers, or a single one with the user's own pair of partitions.
    pub fn of(context: &Context, grid: Grid, blank: usize, own: Option<Vec<Partition>>) -> Arc<Tiers> {
        let (name, memory) = (format!("{}-{blank}-{own:?}", grid.name()), context.tables.memory().limit());
        let make = || {
            let tiers = match own {
                Some(pair) => vec![(zero_aware::MAX_TILES, Tier::new(grid, blank, pair, memory).into())],
                None => zero_aware::pattern_sizes(grid).map(|size| (size, OnceLock::new())).collect(),
            };
            Tiers { grid, blank, memory, tiers, progress: Mutex::default() }
        };
        // Most layouts of walls occur once, and remembering one would keep its tables in memory.
        if grid.has_walls() { Arc::new(make()) } else { context.history.classic.tiers.get(name, context, make) }
    }

    pub fn pattern_sizes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.tiers.iter().map(|(size, _)| *size)
    }

    /// About how many times faster the search is with one pattern size than with another. Size 0 is no tables.
    fn speedup(&self, from: usize, to: usize) -> f64 {
        let per_tile = SPEEDUP_PER_TILE[usize::from(self.grid.open_count() > SMALL_BOARD_CELLS)];
        let step = |size: usize| if size <= self.tiers[0].0 { FIRST_SPEEDUP } else { per_tile };
        self.pattern_sizes().filter(|&size| from < size && size <= to).map(step).product()
    }

    /// The tier whose pattern size is nearest to this.
    pub fn tier(&self, pattern_size: usize) -> &Tier {
        let (size, tier) = &self.tiers[pattern_size.saturating_sub(self.tiers[0].0).min(self.tiers.len() - 1)];
        tier.get_or_init(|| {
            Tier::new(self.grid, self.blank, zero_aware::partitions(self.grid, self.blank, *size), self.memory)
        })
    }

    /// Notes that a search with this pattern size has taken so many more seconds, and whether that began a board.
    pub fn record(&self, pattern_size: usize, seconds: f64, begins_board: bool) {
        let mut progress = lock(&self.progress);
        if pattern_size == progress.pattern_size() {
            progress.spending.record(seconds, begins_board);
        }
    }

    /// The seconds of search that better tables could shorten, given those that this board has ahead.
    pub fn stake(&self, ahead: f64, context: &Context) -> f64 {
        lock(&self.progress).spending.stake(ahead, context)
    }

    /// The best tables for a board that has this pattern size now, and about `ahead` seconds of search to go with it.
    /// If `insist`, it takes the lowest tier even if that does not pay.
    pub fn review(&self, context: &Context, own: usize, ahead: f64, insist: bool) -> Option<ActiveTables> {
        let mut progress = lock(&self.progress);
        let (current, reached) = (progress.active.clone(), progress.pattern_size());
        let stake = progress.spending.stake(ahead / self.speedup(own, reached), context);
        let insist = insist && current.is_none();
        let pricing = SECONDS_TO_MAKE_PARTITIONS * (self.grid.open_count() as f64).powi(4);
        if stake < progress.cheapest_step.max(pricing) && !insist {
            return current;
        }

        let mut offers = Vec::new();
        progress.cheapest_step = f64::INFINITY;
        for size in self
            .pattern_sizes()
            .filter(|&size| size > reached && progress.ceiling.is_none_or(|top| size < top))
            .collect::<Vec<_>>()
        {
            let offer =
                Offer { tier: size, price: self.tier(size).price(context), speedup: self.speedup(reached, size) };
            let seconds = offer.price.time.as_secs_f64();
            if table_policy::fits(offer.price, context) {
                progress.cheapest_step = progress.cheapest_step.min(seconds);
                offers.push(offer);
            }
            // Even making a tier's partitions takes time, and tables for walls are never cheaper for being larger.
            if self.grid.has_walls() && seconds > stake {
                break;
            }
        }
        let lowest = offers.first().map(|offer| offer.tier).filter(|_| insist);
        let Some(pattern_size) = table_policy::best_offer(offers, stake, context).or(lowest) else { return current };
        drop(progress);

        let tables = self.tier(pattern_size).open(End::Start, context);
        let mut progress = lock(&self.progress);
        match tables {
            Ok(tables) if pattern_size > progress.pattern_size() => {
                let (active, ceiling) = (Some(ActiveTables { pattern_size, tables }), progress.ceiling);
                *progress = Progress { active, ceiling, ..Progress::default() };
            }
            // The next best must be tried now, or a long search would be planned with the tables that it has.
            Err(StopReason::Memory) => {
                progress.ceiling = Some(pattern_size);
                drop(progress);
                return self.review(context, own, ahead, insist);
            }
            _ => {}
        }
        progress.active.clone()
    }
}

impl Progress {
    fn pattern_size(&self) -> usize {
        self.active.as_ref().map_or(0, |active| active.pattern_size)
    }
}
