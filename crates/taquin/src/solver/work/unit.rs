use super::format::{self, PuzzleRecord, ResultRecord, SolutionRecord, UnitRecord};
use crate::puzzle::{Puzzle, Solution};
use crate::runtime::StopReason;
use crate::search::fast::{self, Path};
use crate::search::{Counts, general};
use crate::solver::planner::Planner;
use crate::solver::{Options, SolveError, Solver};

/// A piece of one iteration: a puzzle, a bound, and one or more prefixes of moves whose subtrees are to be searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub(super) puzzle: Puzzle,
    pub(super) bound: u64,
    pub(super) prefixes: Vec<Path>,
}

/// What searching a [`Unit`] showed: a solution within its bound, or that there is none outside what is unfinished.
#[derive(Clone, Debug)]
pub struct UnitResult {
    pub(super) unit: Unit,
    pub(super) unfinished: Vec<Path>,
    pub(super) solution: Option<Solution>,
    pub(super) counts: Counts,
}

impl Unit {
    /// The greatest length of solution that is searched for.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// The unit in a form that every later release reads.
    pub fn to_json(&self) -> String {
        format::seal("unit", self.record())
    }

    /// Reads what [`Unit::to_json`] wrote, and refuses damage and unknown versions.
    pub fn from_json(text: &str) -> Result<Unit, SolveError> {
        format::unseal("unit", text).and_then(Unit::read).map_err(|fault| SolveError::Work(format!("the unit {fault}")))
    }

    pub(super) fn record(&self) -> UnitRecord {
        UnitRecord {
            puzzle: PuzzleRecord::new(&self.puzzle),
            bound: self.bound,
            prefixes: format::write_paths(&self.prefixes),
        }
    }

    pub(super) fn read(record: UnitRecord) -> Result<Unit, String> {
        let puzzle = record.puzzle.read()?;
        if fast::covers(&puzzle) && record.bound % 2 != general::quick_bound(&puzzle) % 2 {
            return Err(format::damaged("no solution has the parity of its bound"));
        }
        Ok(Unit { puzzle, bound: record.bound, prefixes: format::read_paths(&record.prefixes)? })
    }
}

impl UnitResult {
    /// How many nodes the search took.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The result in a form that every later release reads.
    pub fn to_json(&self) -> String {
        let record = ResultRecord {
            unit: self.unit.record(),
            unfinished: format::write_paths(&self.unfinished),
            solution: self.solution.as_ref().map(|solution| SolutionRecord::new(&self.unit.puzzle, solution)),
            generated: self.counts.generated,
            expanded: self.counts.expanded,
        };
        format::seal("result", record)
    }

    /// Reads what [`UnitResult::to_json`] wrote, and refuses damage and unknown versions.
    pub fn from_json(text: &str) -> Result<UnitResult, SolveError> {
        let read = |record: ResultRecord| {
            let unit = Unit::read(record.unit)?;
            let solution = record.solution.map(|solution| solution.read(&unit.puzzle)).transpose()?;
            let counts = Counts { generated: record.generated, expanded: record.expanded, max_frontier: None };
            Ok(UnitResult { unit, unfinished: format::read_paths(&record.unfinished)?, solution, counts })
        };
        format::unseal("result", text).and_then(read).map_err(|fault| SolveError::Work(format!("the result {fault}")))
    }
}

impl Solver {
    /// Searches a unit until it is done or a limit of the options is reached. The rest goes back in the result.
    ///
    /// A time limit does not count the time that tables take, so that short units can still climb to good tables.
    pub fn search_unit(&self, unit: &Unit, options: &Options) -> Result<UnitResult, SolveError> {
        let mut context = self.context(unit.puzzle.clone(), options);
        let time_limit = context.budget.time_limit.take();
        let search =
            fast::start_unit(&context, unit.bound, unit.prefixes.clone()).ok_or_else(super::proof::not_covered)?;
        let mut planner = Planner::of(Some(search), None);
        let unfinished = loop {
            match planner.take_turn(&mut context) {
                Err(StopReason::Memory) => return Err(SolveError::Stopped(StopReason::Memory)),
                Err(StopReason::Algorithm) if context.best().is_none() => break Some(Vec::new()),
                Ok(()) if !planner.has_prover() || time_limit.is_none_or(|limit| planner.proving_time() < limit) => {}
                _ => break planner.unfinished(unit.bound),
            }
        };
        let unfinished = unfinished.unwrap_or_else(|| unit.prefixes.clone());
        Ok(UnitResult { unit: unit.clone(), unfinished, solution: context.take_best(), counts: context.counts })
    }
}
