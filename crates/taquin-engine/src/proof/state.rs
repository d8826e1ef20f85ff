use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use taquin_model::{Direction, Move, Puzzle, Solution, TilePath};

use super::format::{self, ProofRecord, SolutionRecord};
use super::{Damage, FormatError, Unit, UnitResult, WorkError};
use crate::search::provers::classic::{self, Instance, OpenWork, Split, Subtree};
use crate::search::{Context, Counts, quick_bound};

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
    best: Option<Solution>,
    optimal: bool,
    counts: Counts,
}

fn waiting(subtrees: Vec<Subtree>) -> impl Iterator<Item = (Subtree, Claim)> {
    subtrees.into_iter().map(|subtree| (subtree, Claim::Waiting))
}

impl Proof {
    /// A proof that has not begun. The puzzle must be [classic](Puzzle::is_classic), with up to 36 open cells.
    /// [`Run::proof`](crate::solver::Run::proof) gives one with a head start.
    pub fn new(puzzle: &Puzzle) -> Result<Proof, WorkError> {
        Proof::at(Unit { puzzle: puzzle.clone(), bound: quick_bound(puzzle), work: OpenWork::whole(None) }).splittable()
    }

    /// A proof with no solution yet, of which this is left.
    fn at(Unit { puzzle, bound, work }: Unit) -> Proof {
        let (open, split, counts) = (waiting(work.subtrees).collect(), work.split, Counts::default());
        Proof { puzzle, bound, open, split, advice: None, best: None, optimal: false, counts }
    }

    fn unit(&self, subtrees: Vec<Subtree>) -> Unit {
        Unit { puzzle: self.puzzle.clone(), bound: self.bound, work: OpenWork { split: self.split.clone(), subtrees } }
    }

    fn is_of_this_iteration(&self, unit: &Unit) -> bool {
        unit.puzzle == self.puzzle && unit.bound == self.bound && unit.work.split == self.split
    }

    pub(crate) fn splittable(self) -> Result<Proof, WorkError> {
        if classic::covers(&self.puzzle) { Ok(self) } else { Err(WorkError::CannotSplit) }
    }

    /// A run's state, with the work that is left at its lower bound if the prover can tell.
    pub(crate) fn of(context: &Context, work: Option<OpenWork>) -> Proof {
        let work = work.filter(|left| !left.subtrees.is_empty()).unwrap_or_else(|| OpenWork::whole(None));
        let open = Unit { puzzle: (*context.puzzle).clone(), bound: context.lower_bound(), work };
        let proof = Proof { counts: context.total_counts(), ..Proof::at(open.with_possible_bound()) };
        proof.with_best(context.best().cloned(), context.is_optimal())
    }

    /// With tile costs, meeting the bound proves nothing of the tie in length, so only `is_settled` makes it optimal.
    fn with_best(self, best: Option<Solution>, is_settled: bool) -> Proof {
        let meets_bound = best.as_ref().is_some_and(|best| best.cost() == self.bound) && self.puzzle.costs().is_none();
        Proof { best, optimal: is_settled || meets_bound, ..self }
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
        OpenWork { split: self.split.clone(), subtrees: self.open.keys().cloned().collect() }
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
        self.optimal |= solution.cost() == self.bound;
        self.best = self.best.take().into_iter().chain([solution]).min_by_key(Solution::score);
        Ok(())
    }

    /// Deals all work that is not out into at most `count` units. There are none while everything is out.
    pub fn take_units(&mut self, count: usize) -> Vec<Unit> {
        let Some(instance) = Instance::of(&self.puzzle).filter(|_| !self.optimal && count > 0) else {
            return Vec::new();
        };
        let mut prefixes: Vec<Subtree> =
            self.open.iter().filter(|(_, claim)| **claim == Claim::Waiting).map(|(prefix, _)| prefix.clone()).collect();
        self.open.retain(|_, claim| *claim == Claim::Issued);
        // Shorter prefixes tend to have larger subtrees: they are split first, and go to different units.
        prefixes.sort_by_key(|prefix| prefix.path.len());
        let mut prefixes = VecDeque::from(prefixes);
        while prefixes.len() < count
            && let Some(longer) = prefixes.front().and_then(|shortest| self.extensions(&instance, shortest))
        {
            prefixes.pop_front();
            prefixes.extend(longer);
        }
        self.open.extend(prefixes.iter().map(|prefix| (prefix.clone(), Claim::Issued)));
        let deal = |first: usize| prefixes.iter().skip(first).step_by(count).rev().cloned().collect();
        (0..count.min(prefixes.len())).map(|first| self.unit(deal(first))).collect()
    }

    /// The subtrees one move deeper that cover this one. No shortest solution takes a move back. One that ends in a
    /// blind alley is kept as it is, so that there is always a unit to finish the iteration.
    fn extensions(&self, instance: &Instance, Subtree { end, path }: &Subtree) -> Option<Vec<Subtree>> {
        let onward = Direction::ALL.into_iter().filter(|direction| path.last() != Some(&direction.opposite()));
        let longer = onward.map(|direction| Subtree { end: *end, path: TilePath([&path[..], &[direction]].concat()) });
        let longer: Vec<Subtree> = longer.filter(|longer| instance.blank_after(longer).is_some()).collect();
        ((path.len() as u64) < self.bound && !longer.is_empty()).then_some(longer)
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
        let UnitResult { unit, unfinished, advice, solution, counts } = result;
        if unit.puzzle != self.puzzle {
            return Err(WorkError::Result(FormatError::OtherPuzzle));
        }
        result.check().map_err(|damage| WorkError::Result(damage.into()))?;
        if let Some(solution) = solution {
            self.offer(solution.moves().to_vec())?;
        }
        if !self.is_of_this_iteration(unit) || !unit.work.subtrees.iter().all(|each| self.open.contains_key(each)) {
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
        if self.open.is_empty() {
            self.bound += 2;
            self.split = self
                .advice
                .take()
                .or_else(|| self.split.as_ref().map(|split| Arc::new(split.shifted(self.bound - 2, self.bound))));
            self.open.extend(waiting(OpenWork::whole(self.split.clone()).subtrees));
            self.optimal = self.best.as_ref().is_some_and(|best| best.cost() == self.bound);
        }
        Ok(())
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
        let beats_bound = cost.unwrap_or(u32::MAX.into()) < open.bound;
        let is_falsely_optimal = record.optimal && cost != Some(open.bound);
        if open.work.subtrees.is_empty() || beats_bound || is_falsely_optimal {
            return Err(Damage::Contradiction.into());
        }
        let counts = Counts { generated: record.generated, expanded: record.expanded, max_frontier: None };
        Ok(Proof { counts, ..Proof::at(open) }.with_best(best, record.optimal))
    }
}
