//! Searching one work unit.

use taquin_core::StopReason;
use taquin_model::Puzzle;

use super::slot::Slot;
use super::{Options, SolveError, Solver};
use crate::proof::{Unit, UnitResult, WorkError};
use crate::search::provers::{self, classic};
use crate::search::{Context, Turn};

impl Solver {
    /// Searches a unit until it is done or a limit of the options is reached. The rest goes back in the result.
    ///
    /// A time limit does not count the time that tables take, so that short units can still climb to good tables.
    pub fn search_unit(&self, unit: &Unit, options: &Options) -> Result<UnitResult, SolveError> {
        let mut context = self.context(unit.puzzle.clone(), options);
        let mut result = search(unit, &mut context)?;
        if result.solution.is_none() && unit.work.reach.is_none() {
            result.advice = classic::advise(&mut context, unit.bound + 2);
        }
        Ok(UnitResult { counts: context.counts, ..result })
    }

    /// The same for a unit that a run has lent. That run plans the next iteration itself, so this gives no advice.
    #[doc(hidden)]
    pub fn search_lent_unit(&self, unit: &Unit, options: &Options) -> Result<UnitResult, SolveError> {
        let mut context = self.context(unit.puzzle.clone(), options);
        context.is_shared = true;
        search(unit, &mut context)
    }

    /// For a helper that would be idle while the lender builds the last of the tables `begun`. If that table is one of
    /// a pool, this builds and stores another, for later proofs.
    #[doc(hidden)]
    pub fn build_beside(&self, puzzle: &Puzzle, begun: &[String]) -> Result<(), SolveError> {
        let context = self.context(puzzle.clone(), &Options::new().optimal());
        classic::build_beside(&context, begun).map_err(SolveError::Stopped)
    }
}

fn search(unit: &Unit, context: &mut Context) -> Result<UnitResult, SolveError> {
    let time_limit = context.budget.time_limit.take();
    let search = provers::start_unit(context, unit.bound, unit.work.clone()).ok_or(WorkError::CannotSplit)?;
    let mut slot = Slot::new(search);
    let everything = || unit.work.subtrees.clone();
    let unfinished = loop {
        match slot.take_turn(context) {
            // Nothing else may leave a unit with no work, since the proof then counts it as done.
            Ok(Turn::Exhausted) => break Vec::new(),
            Ok(Turn::OutOfMemory) => return Err(SolveError::Stopped(StopReason::Memory)),
            Ok(Turn::Done) if context.best().is_some() => break everything(),
            Ok(Turn::Done) => return Err(WorkError::DamagedTable.into()),
            Ok(Turn::More) if time_limit.is_none_or(|limit| slot.spent < limit.as_secs_f64()) => {}
            Ok(Turn::More) | Err(_) => {
                let left = slot.search.unfinished(unit.bound).filter(|left| !left.subtrees.is_empty());
                break left.map_or_else(everything, |left| left.subtrees);
            }
        }
    };
    let beyond = slot.search.unfinished(unit.bound).and_then(|left| left.reach?.beyond);
    let (solution, counts) = (context.take_best(), context.counts);
    Ok(UnitResult { unit: unit.clone(), unfinished, advice: None, beyond, solution, counts })
}
