use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use taquin_model::{Move, Puzzle, Solution};

use super::format::{self, ProofRecord, SolutionRecord};
use super::{Damage, FormatError, Unit, UnitResult, WorkError};
use crate::search::provers::deepening::Pace;
use crate::search::provers::work::{Conclusion, OpenWork, Reach, Split, Subtree};
use crate::search::rules::MAX_COST;
use crate::search::{Context, Counts, provers, quick_bound};

/// Where a board has few ways to move, longer prefixes would hardly make more units.
const MAX_PREFIX: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    Waiting,
    Issued,
}

/// The state of a proof: the best solution, the lower bound, and what is left of the iteration at that bound.
/// A checkpoint file is one of these.
#[derive(Clone, Debug)]
pub struct Proof {
    puzzle: Puzzle,
    bound: u64,
    /// What is left of the iteration at the bound, as in [`OpenWork`]. Never empty.
    open: BTreeMap<Subtree, Claim>,
    split: Option<Arc<Split>>,
    /// The latest split that a result has proposed for the next iteration.
    advice: Option<Arc<Split>>,
    /// Under rules that are not classic, how far the iteration reaches, once it has begun.
    reach: Option<Reach>,
    /// What sets the next reach, and the nodes that this iteration has taken in units.
    pace: Pace,
    iteration_nodes: u64,
    best: Option<Solution>,
    optimal: bool,
    counts: Counts,
}

fn waiting(subtrees: Vec<Subtree>) -> impl Iterator<Item = (Subtree, Claim)> {
    subtrees.into_iter().map(|subtree| (subtree, Claim::Waiting))
}

impl Proof {
    /// A proof that has not begun. A [classic](Puzzle::is_classic) puzzle may have up to 36 open cells, and most
    /// others 64.
    /// [`Run::proof`](crate::solver::Run::proof) gives one with a head start.
    pub fn new(puzzle: &Puzzle) -> Result<Proof, WorkError> {
        Proof::at(Unit { puzzle: puzzle.clone(), bound: quick_bound(puzzle), work: OpenWork::whole(None) }).splittable()
    }

    /// A proof of which this is left. It has no solution yet, unless the puzzle is solved.
    fn at(Unit { puzzle, bound, work: OpenWork { split, reach, subtrees } }: Unit) -> Proof {
        let best = puzzle.replay(Vec::new()).ok();
        Proof {
            bound,
            open: waiting(subtrees).collect(),
            split,
            advice: None,
            reach,
            pace: Pace::new(&puzzle),
            iteration_nodes: 0,
            optimal: best.is_some(),
            best,
            counts: Counts::default(),
            puzzle,
        }
    }

    fn unit(&self, subtrees: Vec<Subtree>) -> Unit {
        let work = OpenWork { split: self.split.clone(), reach: self.reach, subtrees };
        Unit { puzzle: self.puzzle.clone(), bound: self.bound, work }
    }

    fn is_of_this_iteration(&self, Unit { puzzle, bound, work }: &Unit) -> bool {
        let limits = [work.reach, self.reach].map(|reach| reach.map(|reach| reach.limit));
        *puzzle == self.puzzle && *bound == self.bound && work.split == self.split && limits[0] == limits[1]
    }

    pub(crate) fn splittable(self) -> Result<Proof, WorkError> {
        if provers::can_split(&self.puzzle) { Ok(self) } else { Err(WorkError::CannotSplit) }
    }

    /// A run's state, with the work that is left at its lower bound if the prover can tell.
    pub(crate) fn of(context: &Context, work: Option<OpenWork>) -> Proof {
        let work = work.filter(|left| !left.subtrees.is_empty()).unwrap_or_else(|| OpenWork::whole(None));
        let open = Unit { puzzle: (*context.puzzle).clone(), bound: context.lower_bound(), work };
        let proof = Proof { counts: context.total_counts(), ..Proof::at(open.with_possible_bound()) };
        proof.with_best(context.best().cloned(), context.is_optimal())
    }

    fn with_best(self, best: Option<Solution>, is_settled: bool) -> Proof {
        let proof = Proof { best: best.or(self.best), ..self };
        Proof { optimal: proof.optimal || is_settled || proof.meets_bound(), ..proof }
    }

    fn meets_bound(&self) -> bool {
        self.best().is_some_and(|best| self.puzzle.is_settled_by(best, self.bound))
    }

    fn best_cost(&self) -> Option<u64> {
        self.best.as_ref().map(Solution::cost)
    }

    /// Gives a run what is known, and returns the work that is left at its lower bound.
    pub(crate) fn restore(self, context: &mut Context) -> Option<OpenWork> {
        context.raise_bound(self.bound);
        context.carried = self.counts;
        if let Some(best) = self.best.clone() {
            context.accept(best);
            if self.optimal {
                context.settle();
            }
        }
        (context.lower_bound() == self.bound).then(|| self.open_work())
    }

    /// What is left of the iteration, with the units that are out.
    pub(crate) fn open_work(&self) -> OpenWork {
        OpenWork { split: self.split.clone(), reach: self.reach, subtrees: self.open.keys().cloned().collect() }
    }

    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What no solution can beat.
    pub fn lower_bound(&self) -> u64 {
        self.bound
    }

    /// The best solution so far.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Whether the best solution is proved optimal. Units that are still out may then be cancelled.
    pub fn is_complete(&self) -> bool {
        self.optimal
    }

    /// Keeps a solution that was found some other way, if it is the best so far.
    pub fn offer(&mut self, moves: Vec<Move>) -> Result<(), WorkError> {
        let solution = self.puzzle.replay(moves).map_err(WorkError::NotASolution)?;
        if solution.cost() < self.bound {
            return Err(WorkError::BoundBeaten);
        }
        self.best = self.best.take().into_iter().chain([solution]).min_by_key(Solution::score);
        self.optimal |= self.meets_bound();
        Ok(())
    }

    /// Deals all work that is not out into at most `count` units. There are none while everything is out.
    pub fn take_units(&mut self, count: usize) -> Vec<Unit> {
        if self.optimal || count == 0 || !provers::can_split(&self.puzzle) {
            return Vec::new();
        }
        if !self.puzzle.is_classic() && self.reach.is_none() {
            self.reach = Some(Reach::up_to(self.pace.next_limit(self.bound, self.best_cost())));
        }
        let mut prefixes: Vec<Subtree> =
            self.open.iter().filter(|(_, claim)| **claim == Claim::Waiting).map(|(prefix, _)| prefix.clone()).collect();
        self.open.retain(|_, claim| *claim == Claim::Issued);
        // Shorter prefixes tend to have larger subtrees: they are split first, and go to different units.
        prefixes.sort_by_key(|prefix| prefix.path.len());
        let mut prefixes = VecDeque::from(prefixes);
        while prefixes.len() < count
            && let Some(longer) = prefixes.front().and_then(|shortest| self.branches(shortest))
        {
            prefixes.pop_front();
            prefixes.extend(longer);
        }
        self.open.extend(prefixes.iter().map(|prefix| (prefix.clone(), Claim::Issued)));
        // A unit's last prefix is searched first. If that were the largest, each slice of time would leave hundreds of
        // small ones more, and none would be finished before the end.
        let deal = |first: usize| prefixes.iter().skip(first).step_by(count).cloned().collect();
        (0..count.min(prefixes.len())).map(|first| self.unit(deal(first))).collect()
    }

    /// A prefix that ends in a blind alley has none, and is kept, so that there is a unit to finish the iteration.
    fn branches(&self, prefix: &Subtree) -> Option<Vec<Subtree>> {
        let is_short = (prefix.path.len() as u64) < self.bound.min(MAX_PREFIX);
        is_short.then(|| prefix.branches(&self.puzzle)).filter(|branches| !branches.is_empty())
    }

    /// Takes back a unit whose result will not come, so that it is dealt out again.
    pub fn release(&mut self, unit: &Unit) {
        if self.is_of_this_iteration(unit) {
            for subtree in &unit.work.subtrees {
                self.open.entry(subtree.clone()).and_modify(|claim| *claim = Claim::Waiting);
            }
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.open.values_mut().for_each(|claim| *claim = Claim::Waiting);
    }

    /// Accounts for a unit. A result that comes twice, or after its iteration has ended, changes nothing.
    pub fn merge(&mut self, result: &UnitResult) -> Result<(), WorkError> {
        let UnitResult { unit, unfinished, advice, beyond, solution, counts } = result;
        if unit.puzzle != self.puzzle {
            return Err(WorkError::Result(FormatError::OtherPuzzle));
        }
        result.check().map_err(|damage| WorkError::Result(damage.into()))?;
        if let Some(solution) = solution {
            self.offer(solution.moves().to_vec())?;
        }
        let is_open = |subtree| self.open.contains_key(subtree);
        if !self.is_of_this_iteration(unit) || !unit.is_searchable() || !unit.work.subtrees.iter().all(is_open) {
            return Ok(());
        }
        self.counts.add(*counts);
        if self.optimal {
            return Ok(());
        }
        for subtree in &unit.work.subtrees {
            self.open.remove(subtree);
        }
        self.open.extend(waiting(unfinished.clone()));
        self.advice = advice.clone().or(self.advice.take());
        self.reach.iter_mut().for_each(|reach| reach.note_cut(*beyond));
        self.iteration_nodes = self.iteration_nodes.saturating_add(counts.generated);
        if self.open.is_empty() { self.end_iteration() } else { Ok(()) }
    }

    /// Enters what the iteration has proved, and opens the next. This alone raises the bound.
    fn end_iteration(&mut self) -> Result<(), WorkError> {
        let (finished, nodes) = (self.bound, std::mem::take(&mut self.iteration_nodes));
        let conclusion = match self.reach.take() {
            Some(reach) => {
                self.pace.note_iteration(reach.limit, nodes);
                reach.conclusion(self.best_cost())
            }
            // With one blank and single moves, all solutions' lengths have one parity.
            None => Conclusion::AtLeast(finished + 2),
        };
        match conclusion {
            Conclusion::AtLeast(cost) => self.bound = cost.max(finished),
            Conclusion::Unbeatable => (self.bound, self.optimal) = (self.best_cost().unwrap_or(finished), true),
            Conclusion::Unsolvable => {}
        }
        let shifted = self.split.as_ref().map(|split| Arc::new(split.shifted(finished, self.bound)));
        self.split = self.advice.take().or(shifted);
        self.open.extend(waiting(OpenWork::whole(self.split.clone()).subtrees));
        self.optimal |= self.meets_bound();
        // Every puzzle that can be split has a solution.
        if conclusion == Conclusion::Unsolvable { Err(WorkError::BoundBeaten) } else { Ok(()) }
    }

    /// The nodes that it has taken so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The proof in a form that every later release reads. Units that are out are saved as not done.
    pub fn to_json(&self) -> String {
        let open = self.unit(self.open.keys().cloned().collect());
        let best = self.best.as_ref().map(|best| SolutionRecord::new(&self.puzzle, best));
        let Counts { generated, expanded, .. } = self.counts;
        format::seal(
            "checkpoint",
            self.reach,
            ProofRecord { open: open.record(), best, optimal: self.optimal, generated, expanded },
        )
    }

    /// Reads what [`Proof::to_json`] wrote, and refuses damage, unknown versions and other puzzles.
    pub fn from_json(puzzle: &Puzzle, text: &str) -> Result<Proof, WorkError> {
        Proof::read(puzzle, text).map_err(WorkError::Checkpoint)?.splittable()
    }

    /// The same for any puzzle, whether or not it can be split.
    #[doc(hidden)]
    pub fn read(puzzle: &Puzzle, text: &str) -> Result<Proof, FormatError> {
        let record: ProofRecord = format::unseal("checkpoint", text)?;
        let open = Unit::unchecked(record.open)?.with_possible_bound().checked()?;
        if open.puzzle != *puzzle {
            return Err(FormatError::OtherPuzzle);
        }
        let best = record.best.map(|best| best.read(puzzle)).transpose()?;
        let cost = best.as_ref().map(Solution::cost);
        let beats_bound = cost.unwrap_or_else(|| quick_bound(puzzle).max(MAX_COST)) < open.bound;
        let is_falsely_optimal = record.optimal && cost != Some(open.bound);
        if open.work.subtrees.is_empty() || beats_bound || is_falsely_optimal {
            return Err(Damage::Contradiction.into());
        }
        let counts = Counts { generated: record.generated, expanded: record.expanded, max_frontier: None };
        Ok(Proof { counts, ..Proof::at(open) }.with_best(best, record.optimal))
    }
}
