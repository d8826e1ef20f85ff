//! Compares plans by sampling their trees.

use std::sync::{Arc, Mutex};

use taquin_core::{StopReason, lock};

use super::candidates::Candidates;
use super::survey::{GROWTH_PER_WASTE, Scope, Survey};
use crate::search::provers::classic::automaton::Automaton;
use crate::search::provers::classic::database::{Database, Pair};
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::classic::plan::Plan;
use crate::search::provers::work::End;
use crate::search::{Context, Counts};
use crate::tables::zero_aware::Partition;

/// A sample of both ends takes about this long for each node of its width and each move of the bound.
const SECONDS_PER_SAMPLED_STEP: f64 = 80e-9;

/// Each of two limits gets up to this many surveys, each of the trees that the one before proposed. More found little.
const ROUNDS: usize = 3;

/// Surveys get this share of the effort, and samples the rest.
const SHARE_FOR_SURVEYS: f64 = 0.6;

/// The first samples of the proposals get this share of the effort each. Narrower ones than the least are too noisy to
/// rank them by, and wider ones than the most change no ranking.
const FIRST_SHARE: f64 = 1.0 / 60.0;
const MIN_FIRST_WIDTH: f64 = 60.0;
const MAX_FIRST_WIDTH: f64 = 4000.0;

/// The same for the samples that set the limit, which also give the forecast.
const BALANCING_SHARE: f64 = 1.0 / 40.0;
const MIN_BALANCING_WIDTH: f64 = 30.0;
const MAX_BALANCING_WIDTH: f64 = 2000.0;

/// The limit moves by at most this many wasted moves at once, and at most this many times.
const MAX_SHIFT: f64 = 2.0;
const MAX_SHIFTS: usize = 4;

/// One in so many challengers goes on to the next round, at twice the width.
const THINNING: usize = 3;

/// Narrower samples together are over before another thread would have started.
const MIN_WIDTH_FOR_THREADS: usize = 100;

/// The databases for both ends, and how far the limit is above the bound.
#[derive(Clone)]
pub(super) struct Entrant {
    pub pairs: [Pair; 2],
    pub tilt: i64,
    /// The sampled nodes from each end.
    pub nodes: [f64; 2],
}

impl Entrant {
    /// The wasted moves to take from the start's share and give to the goal's, so that the trees are most alike.
    pub fn imbalance(&self) -> i32 {
        let ratio = (self.nodes[0] + 1.0) / (self.nodes[1] + 1.0);
        (ratio.log(GROWTH_PER_WASTE) / 2.0).round().clamp(-MAX_SHIFT, MAX_SHIFT) as i32
    }

    /// The nodes that are to be expected after that.
    pub fn score(&self) -> f64 {
        let factor = GROWTH_PER_WASTE.powi(self.imbalance());
        self.nodes[0] / factor + self.nodes[1] * factor
    }
}

pub(super) struct Contest<'a> {
    pub instance: &'a Instance,
    pub automata: [Arc<Automaton>; 2],
    pub bound: u64,
    pub context: &'a Context,
    pub sampled: &'a mut Counts,
}

impl Contest<'_> {
    /// Spends about `seconds` on surveys that propose other partitions, and on sampling their proposals. Returns the best
    /// entrant, and the width at which it was last sampled.
    pub fn improve(
        &mut self,
        known: Option<Entrant>,
        candidates: &Candidates,
        seconds: f64,
    ) -> Result<(Entrant, usize), StopReason> {
        let effort = seconds / (self.bound as f64 * SECONDS_PER_SAMPLED_STEP);
        let width = (effort * BALANCING_SHARE).clamp(MIN_BALANCING_WIDTH, MAX_BALANCING_WIDTH) as usize;
        let first_width = (effort * FIRST_SHARE).clamp(MIN_FIRST_WIDTH, MAX_FIRST_WIDTH) as usize;

        let favourites = |end: End| {
            let bought = &candidates.bought[end as usize];
            Ok::<Pair, StopReason>([self.open(end, &bought[0].0)?, self.open(end, &bought[1 % bought.len()].0)?])
        };
        let first = match known {
            Some(known) => known,
            None => Entrant { pairs: [favourites(End::Start)?, favourites(End::Goal)?], tilt: 0, nodes: [0.0; 2] },
        };
        let first = self.balance(first, width)?;
        let surveying = SHARE_FOR_SURVEYS * seconds;
        let rounds = Scope::thorough_ones(candidates, self.bound, surveying / 2.0).clamp(1, ROUNDS);
        let Some(scope) = Scope::within(candidates, self.bound, surveying / (2 * rounds) as f64) else {
            return Ok((first, width));
        };
        // The best partitions for one limit are seldom good for the next, so each of the two likeliest is followed up.
        let other_tilt = first.tilt + if first.nodes[0] > first.nodes[1] { -2 } else { 2 };
        let mut field = vec![first.clone()];
        for mut entrant in [Entrant { tilt: other_tilt, ..first.clone() }, first] {
            for _ in 0..rounds {
                let Some(proposal) = self.proposal(&entrant, candidates, scope, width)? else { break };
                field.push(proposal.clone());
                entrant = proposal;
            }
        }
        let best = self.winner(field, first_width)?;
        Ok((self.balance(best, width)?, width))
    }

    /// The partitions that a survey of this entrant's trees finds best, if they are others than it has.
    fn proposal(
        &mut self,
        entrant: &Entrant,
        candidates: &Candidates,
        scope: Scope,
        width: usize,
    ) -> Result<Option<Entrant>, StopReason> {
        let Some(plan) = self.plan(entrant) else { return Ok(None) };
        let (spares, sizes) = (&self.context.history.classic.spares, (scope.boards.max(width / 2), scope.boards));
        let samples = spares.sample_paths(plan.trees(self.bound), &plan.whole().subtrees, sizes, self.sampled);
        let survey = Survey::new(self.instance, self.bound, &samples, &entrant.pairs, candidates, scope, self.context)?;
        let (mut proposal, mut is_new) = (entrant.clone(), false);
        for (end, place, partition) in survey.changes() {
            proposal.pairs[end as usize][place] = self.open(end, partition)?;
            is_new = true;
        }
        Ok(is_new.then_some(proposal))
    }

    fn open(&self, end: End, partition: &Partition) -> Result<Arc<Database>, StopReason> {
        let Context { tables, budget, .. } = self.context;
        Database::open(self.instance.grid, self.instance.blank_at(end), partition, tables, budget).map(Arc::new)
    }

    /// `None` if a table is damaged, or so much weaker than the bound that it cannot be searched with.
    pub fn plan(&self, entrant: &Entrant) -> Option<Plan> {
        let limit = self.bound.saturating_add_signed(entrant.tilt).min((2 * self.bound).checked_sub(1)?);
        let plan = Plan::two_ended(self.instance, &entrant.pairs, &self.automata, (self.bound / 2, limit));
        plan.ok().filter(|plan| plan.suits(self.bound))
    }

    /// The nodes of each plan from each end.
    pub fn sample(
        &mut self,
        count: usize,
        width: usize,
        plan: impl Fn(&Self, usize) -> Option<Plan> + Sync,
    ) -> Result<Vec<[f64; 2]>, StopReason> {
        let (mut nodes, counts) = (vec![[f64::INFINITY; 2]; count], Mutex::new(Counts::default()));
        let Context { threads, budget, history, .. } = self.context;
        threads.at_most(if count * width < MIN_WIDTH_FOR_THREADS { 1 } else { usize::MAX }).for_each(
            nodes.iter_mut().enumerate(),
            |(number, nodes)| {
                if let Some(plan) = budget.check().ok().and_then(|()| plan(self, number)) {
                    let mut own = Counts::default();
                    *nodes =
                        history.classic.spares.sample(plan.trees(self.bound), &plan.whole().subtrees, width, &mut own);
                    lock(&counts).add(own);
                }
            },
        );
        self.sampled.add(*lock(&counts));
        self.context.budget.check().map(|()| nodes)
    }

    fn measure(&mut self, field: &mut [Entrant], width: usize) -> Result<(), StopReason> {
        let nodes = self.sample(field.len(), width, |contest, number| contest.plan(&field[number]))?;
        field.iter_mut().zip(nodes).for_each(|(entrant, nodes)| entrant.nodes = nodes);
        Ok(())
    }

    /// Moves the limit until the two trees are as alike as they can be.
    fn balance(&mut self, mut entrant: Entrant, width: usize) -> Result<Entrant, StopReason> {
        self.measure(std::slice::from_mut(&mut entrant), width)?;
        for _ in 0..MAX_SHIFTS {
            if entrant.imbalance() == 0 {
                break;
            }
            let mut moved = Entrant { tilt: entrant.tilt - 2 * i64::from(entrant.imbalance()), ..entrant.clone() };
            self.measure(std::slice::from_mut(&mut moved), width)?;
            if moved.nodes.iter().sum::<f64>() >= entrant.nodes.iter().sum() {
                break;
            }
            entrant = moved;
        }
        Ok(entrant)
    }

    /// Samples all entrants, then the best few more closely, and so on. The first one is in every round.
    fn winner(&mut self, mut field: Vec<Entrant>, mut width: usize) -> Result<Entrant, StopReason> {
        while field.len() > 1 {
            self.measure(&mut field, width)?;
            let last_round = field.len() <= 3;
            field[usize::from(!last_round)..].sort_by(|a, b| a.score().total_cmp(&b.score()));
            field.truncate(if last_round { 1 } else { 1 + (field.len() - 1).div_ceil(THINNING) });
            width *= 2;
        }
        Ok(field.remove(0))
    }
}
