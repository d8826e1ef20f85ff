use std::collections::BTreeSet;
use std::sync::Arc;

use taquin_model::{Direction, Puzzle, Solution};

use super::format::{self, PuzzleRecord, ReachRecord, ResultRecord, SolutionRecord, SplitRecord, UnitRecord};
use super::{Damage, WorkError};
use crate::search::Counts;
use crate::search::provers::classic::{self, Instance};
use crate::search::provers::deepening;
use crate::search::provers::work::{End, OpenWork, Reach, Split, Subtree};

/// No classic puzzle that can be split is this far from its goal, and arithmetic on a bound up to this cannot overflow.
const MAX_BOUND: u64 = u32::MAX as u64;

/// A piece of one iteration: a puzzle, a bound, and one or more prefixes of moves whose subtrees are to be searched.
///
/// In a two-ended iteration some prefixes start from the goal, and the unit names the partitions that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub(crate) puzzle: Puzzle,
    pub(crate) bound: u64,
    pub(crate) work: OpenWork,
}

/// What searching a [`Unit`] showed: a solution within its bound, or which of its subtrees are still to be searched.
///
/// A search skips duplicate paths, so a finished unit may hold solutions. Only all units of an iteration together show
/// that there is none.
#[derive(Clone, Debug)]
pub struct UnitResult {
    pub(crate) unit: Unit,
    /// Each lies within one of the unit's subtrees.
    pub(crate) unfinished: Vec<Subtree>,
    /// How the solver that searched it would split the next iteration.
    pub(crate) advice: Option<Arc<Split>>,
    /// For a unit with a reach, the lowest estimate among the nodes that were cut off.
    pub(crate) beyond: Option<u64>,
    pub(crate) solution: Option<Solution>,
    pub(crate) counts: Counts,
}

impl Unit {
    /// The puzzle that it is a piece of.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The greatest cost of a solution that is searched for.
    pub fn bound(&self) -> u64 {
        self.work.reach.map_or(self.bound, |reach| reach.limit)
    }

    /// The unit in a form that every later release reads.
    pub fn to_json(&self) -> String {
        format::seal("unit", self.work.reach, self.record())
    }

    /// Reads what [`Unit::to_json`] wrote, and refuses damage and unknown versions.
    pub fn from_json(text: &str) -> Result<Unit, WorkError> {
        format::unseal("unit", text).and_then(|record| Ok(Unit::read(record)?)).map_err(WorkError::Unit)
    }

    /// A checkpoint of any puzzle holds a unit, but not every such unit has an iteration to search.
    pub(crate) fn is_searchable(&self) -> bool {
        self.work.reach.is_some() || classic::covers(&self.puzzle)
    }

    pub(super) fn record(&self) -> UnitRecord {
        UnitRecord {
            puzzle: PuzzleRecord::new(&self.puzzle),
            bound: self.bound,
            prefixes: format::write_subtrees(&self.work.subtrees, End::Start),
            prefixes_from_goal: format::write_subtrees(&self.work.subtrees, End::Goal),
            split: self.work.split.as_ref().map(SplitRecord::new),
            reach: self.work.reach.map(|Reach { limit, beyond }| ReachRecord { limit, beyond }),
        }
    }

    pub(super) fn read(record: UnitRecord) -> Result<Unit, Damage> {
        Unit::unchecked(record)?.checked()
    }

    pub(super) fn unchecked(record: UnitRecord) -> Result<Unit, Damage> {
        let subtrees = format::read_subtrees(&record.prefixes, &record.prefixes_from_goal)?;
        let reach = record.reach.map(|ReachRecord { limit, beyond }| Reach { limit, beyond });
        let work = OpenWork { split: record.split.map(SplitRecord::read), reach, subtrees };
        Ok(Unit { puzzle: record.puzzle.read()?, bound: record.bound, work })
    }

    pub(super) fn checked(self) -> Result<Unit, Damage> {
        check(&self.puzzle, self.bound, &self.work).map(|()| self)
    }

    /// With one blank, all solutions' lengths have one parity, so a bound of the other rules out one move more. A
    /// textbook search can stop on such a bound, and has then begun no iteration.
    pub(super) fn with_possible_bound(self) -> Unit {
        let is_impossible = Instance::of(&self.puzzle).is_some_and(|instance| self.bound % 2 != instance.parity());
        let has_begun = !self.work.is_whole() || self.work.split.is_some();
        if is_impossible && !has_begun { Unit { bound: self.bound.saturating_add(1), ..self } } else { self }
    }
}

fn check(puzzle: &Puzzle, bound: u64, work: &OpenWork) -> Result<(), Damage> {
    let is_one_ended = work.split.is_none();
    match (Instance::of(puzzle), work.reach) {
        (Some(instance), None) => check_classic(&instance, bound, work.split.as_deref())?,
        (None, None) if is_one_ended && work.is_whole() && bound < u64::MAX / 2 => {}
        (None, Some(reach)) if is_one_ended && deepening::allows(puzzle, bound, reach) => {}
        (_, Some(_)) => return Err(Damage::Reach),
        (None, None) => return Err(Damage::CannotSplit),
    }
    // A search would take an illegal prefix for an empty subtree, and so for part of a proof.
    let is_legal = |prefix: &Subtree| {
        prefix.play(puzzle).is_some_and(|(moves, _)| Subtree::after(puzzle, prefix.end, &moves) == *prefix)
    };
    if is_one_ended && work.subtrees.iter().any(|subtree| subtree.end == End::Goal) {
        Err(Damage::NoSplit)
    } else {
        work.subtrees.iter().all(is_legal).then_some(()).ok_or(Damage::Prefix)
    }
}

fn check_classic(instance: &Instance, bound: u64, split: Option<&Split>) -> Result<(), Damage> {
    if bound > MAX_BOUND || bound % 2 != instance.parity() {
        Err(Damage::Bound)
    } else if split.is_some_and(|split| !split.suits(bound) || !instance.has_partitions_of(split)) {
        Err(Damage::Split)
    } else {
        Ok(())
    }
}

impl UnitResult {
    /// The unit that was searched.
    pub fn unit(&self) -> &Unit {
        &self.unit
    }

    /// A solution within the unit's bound, if the search found one.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Whether nothing of the unit is left to search.
    pub fn is_exhausted(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// What is unfinished must be legal moves within the unit, and advice must suit the next iteration.
    pub(super) fn check(&self) -> Result<(), Damage> {
        let Unit { puzzle, bound, work } = &self.unit;
        fn first(subtree: &Subtree, moves: usize) -> (End, &[Direction], &[u16]) {
            (subtree.end, &subtree.path[..moves], subtree.blanks.get(..moves).unwrap_or_default())
        }
        let given: BTreeSet<_> = work.subtrees.iter().map(|given| first(given, given.path.len())).collect();
        let is_within = |left: &Subtree| (0..=left.path.len()).any(|moves| given.contains(&first(left, moves)));
        let subtrees = self.unfinished.clone();
        check(puzzle, *bound, &OpenWork { split: work.split.clone(), reach: work.reach, subtrees })?;
        check(puzzle, bound + 2, &OpenWork::whole(self.advice.clone()))?;
        self.unfinished.iter().all(is_within).then_some(()).ok_or(Damage::OutsideUnit)
    }

    /// How many nodes the search took.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The result in a form that every later release reads.
    pub fn to_json(&self) -> String {
        let record = ResultRecord {
            unit: self.unit.record(),
            unfinished: format::write_subtrees(&self.unfinished, End::Start),
            unfinished_from_goal: format::write_subtrees(&self.unfinished, End::Goal),
            advice: self.advice.as_ref().map(SplitRecord::new),
            beyond: self.beyond,
            solution: self.solution.as_ref().map(|solution| SolutionRecord::new(&self.unit.puzzle, solution)),
            generated: self.counts.generated,
            expanded: self.counts.expanded,
        };
        format::seal("result", self.unit.work.reach, record)
    }

    /// Reads what [`UnitResult::to_json`] wrote, and refuses damage and unknown versions.
    pub fn from_json(text: &str) -> Result<UnitResult, WorkError> {
        let read = |record: ResultRecord| {
            let unit = Unit::read(record.unit)?;
            let solution = record.solution.map(|solution| solution.read(&unit.puzzle)).transpose()?;
            let counts = Counts { generated: record.generated, expanded: record.expanded, max_frontier: None };
            let unfinished = format::read_subtrees(&record.unfinished, &record.unfinished_from_goal)?;
            let advice = record.advice.map(SplitRecord::read);
            let result = UnitResult { unit, unfinished, advice, beyond: record.beyond, solution, counts };
            result.check().map(|()| result)
        };
        format::unseal("result", text).and_then(|record| Ok(read(record)?)).map_err(WorkError::Result)
    }
}
