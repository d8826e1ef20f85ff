//! Chooses the plan that suits one board: the partitions for each end, and how the ends share the work.

mod candidates;
mod contest;
pub(in super::super) mod stock;
mod survey;

use std::sync::Arc;

use candidates::Candidates;
use contest::{Contest, Entrant};
use taquin_model::grid::Grid;

use super::forecast::seconds_per_node;
use super::tier::Tier;
use super::tiers::{ActiveTables, Tiers};
use crate::search::provers::classic::automaton::Automaton;
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::node::Side;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::classic::search_tables::SearchTables;
use crate::search::provers::work::{End, Split};
use crate::search::{Context, Counts, SMALL_BOARD_CELLS};
use crate::tables::Price;

/// A shorter iteration is over before a choice would have paid.
const MIN_SECONDS: f64 = 0.02;

/// A small board's last iteration ends long before its forecast. On the hardest 15-puzzles, sampling it added 7%.
const MIN_SECONDS_ON_A_SMALL_BOARD: f64 = 1.0;

/// Tables for a choice may take this share of the seconds at stake, and sampling this share.
const SHARE_FOR_TABLES: f64 = 0.2;
const SHARE_FOR_SAMPLING: f64 = 0.04;

/// The shortest iteration for which a proof chooses a plan.
pub(super) fn min_seconds(grid: Grid) -> f64 {
    if grid.open_count() <= SMALL_BOARD_CELLS { MIN_SECONDS_ON_A_SMALL_BOARD } else { MIN_SECONDS }
}

/// The seconds of search that a choice could shorten.
#[derive(Clone, Copy)]
pub(in super::super) struct Stakes {
    /// Those of this board.
    pub search: f64,
    /// Those of all boards that could use the same tables.
    pub tables: f64,
}

pub(in super::super) struct Choice {
    pub plan: Plan,
    /// The sampled nodes of the whole iteration.
    pub nodes: f64,
}

impl Choice {
    pub fn seconds(&self) -> f64 {
        self.nodes * seconds_per_node(&self.plan)
    }
}

/// What is known of one board's partitions. Each choice goes on from the last.
pub(in super::super) struct Chooser {
    instance: Instance,
    pattern_size: usize,
    candidates: Option<Candidates>,
    best: Option<Entrant>,
    /// For work units: the seconds that they have taken here, the forecast for the next iteration, and the advice on it.
    unit_seconds: f64,
    next_iteration: (usize, f64),
    advice: Option<(u64, Option<Arc<Split>>)>,
}

impl Chooser {
    pub fn new(instance: Instance) -> Chooser {
        let (candidates, best, advice) = (None, None, None);
        Chooser { instance, pattern_size: 0, candidates, best, unit_seconds: 0.0, next_iteration: (0, 0.0), advice }
    }

    /// The chosen pair for the goal, if it is from this tier.
    pub fn for_one_end(&self, active: &ActiveTables) -> Option<Arc<SearchTables>> {
        let best = self.best.as_ref().filter(|_| self.pattern_size == active.pattern_size)?;
        Some(one_ended(best, active.tables.automaton()))
    }

    /// Lets the next choice begin from a plan that was chosen elsewhere, and so keep what that choice had found.
    pub fn inherit(&mut self, plan: &Plan, pattern_size: usize, bound: u64) {
        let Some(split) = plan.split() else { return };
        let pairs = [Side::Behind, Side::Ahead].map(|side| plan.tables(End::Start).pair(side).clone());
        self.best = Some(Entrant { pairs, tilt: split.limit as i64 - bound as i64, nodes: [0.0; 2] });
        (self.pattern_size, self.candidates) = (pattern_size, None);
    }

    /// The best plan for the iteration with this bound that a share of the stakes finds, if they pay for any.
    pub fn choose(
        &mut self,
        tier: &Tier,
        pattern_size: usize,
        bound: u64,
        stakes: Stakes,
        context: &Context,
        sampled: &mut Counts,
    ) -> Option<Choice> {
        if self.pattern_size != pattern_size {
            (self.pattern_size, self.candidates) = (pattern_size, None);
            // A plan from a lower tier would have to be beaten in four places, one at a time.
            self.best = None;
        }
        let candidates = self.candidates.get_or_insert_with(|| Candidates::new(&self.instance, tier, pattern_size));
        let threads = context.tables.threads().count() as f64;
        let time_left = context.budget.planning_time_left().map_or(f64::INFINITY, |left| left.as_secs_f64() * threads);
        let automata = Price::of(&End::BOTH.map(|end| tier.automaton(end)), &context.tables, &context.budget);
        if !candidates.buy(SHARE_FOR_TABLES * stakes.tables.min(time_left), automata, &self.instance, context).ok()? {
            return None;
        }
        let automata = tier.open_automata(context).ok()?;
        let effort = SHARE_FOR_SAMPLING * stakes.search.min(time_left);
        let mut contest = Contest { instance: &self.instance, automata, bound, context, sampled };
        let (best, width) = contest.improve(self.best.take(), candidates, effort).ok()?;

        let from_the_start = Plan::one_ended(one_ended(&best, &contest.automata[0]), &self.instance);
        // A one-ended unit does not name its tables, so other solvers would search it with far weaker ones.
        let from_the_start = from_the_start.ok().filter(|plan| plan.suits(bound) && !context.is_shared);
        let nodes = contest.sample(1, width, |_, _| from_the_start.clone()).ok()?[0][0];
        let choices = [(contest.plan(&best), best.nodes.iter().sum()), (from_the_start, nodes)];
        self.best = Some(best);
        let choices = choices.into_iter().filter_map(|(plan, nodes)| Some(Choice { plan: plan?, nodes }));
        choices.min_by(|a, b| a.seconds().total_cmp(&b.seconds()))
    }

    /// Notes that a work unit has searched so much longer, and how long the whole next iteration would take.
    pub fn note_unit(&mut self, pattern_size: usize, seconds: f64, next_iteration: f64) {
        (self.unit_seconds, self.next_iteration) = (self.unit_seconds + seconds, (pattern_size, next_iteration));
    }

    /// A split for the iteration with this bound. Every worker is asked, so each stakes only what it can expect to do.
    pub fn advise(&mut self, tiers: &Tiers, bound: u64, context: &Context, sampled: &mut Counts) -> Option<Arc<Split>> {
        /// A worker's part of the next iteration is taken to be this many times all that it has done so far.
        const NEXT_PART: f64 = 20.0;
        let (pattern_size, whole) = self.next_iteration;
        let search = whole.min(NEXT_PART * self.unit_seconds);
        if self.advice.as_ref().is_none_or(|(known, _)| *known != bound) && search >= MIN_SECONDS {
            let stakes = Stakes { search, tables: search };
            let choice = self.choose(tiers.tier(pattern_size), pattern_size, bound, stakes, context, sampled);
            self.advice = Some((bound, choice.and_then(|choice| choice.plan.split().cloned())));
        }
        self.advice.clone().filter(|(known, _)| *known == bound)?.1
    }
}

fn one_ended(entrant: &Entrant, automaton: &Arc<Automaton>) -> Arc<SearchTables> {
    Arc::new(SearchTables::new(entrant.pairs[End::Goal as usize].clone(), None, automaton.clone()))
}
