//! Searching one work unit.

use taquin_core::StopReason;

use super::slot::Slot;
use super::{Options, SolveError, Solver};
use crate::proof::{Unit, UnitResult, WorkError};
use crate::search::Turn;
use crate::search::provers::classic;

impl Solver {
    /// Searches a unit until it is done or a limit of the options is reached. The rest goes back in the result.
    ///
    /// A time limit does not count the time that tables take, so that short units can still climb to good tables.
    pub fn search_unit(&self, unit: &Unit, options: &Options) -> Result<UnitResult, SolveError> {
        let mut context = self.context(unit.puzzle.clone(), options);
        let time_limit = context.budget.time_limit.take();
        let search = classic::start_unit(&context, unit.bound, unit.work.clone()).ok_or(WorkError::CannotSplit)?;
        let mut slot = Slot::new(search);
        let everything = || unit.work.subtrees.clone();
        let unfinished = loop {
            match slot.take_turn(&mut context) {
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
        drop(slot);
        let advice = context.best().is_none().then(|| classic::advise(&mut context, unit.bound + 2)).flatten();
        Ok(UnitResult { unit: unit.clone(), unfinished, advice, solution: context.take_best(), counts: context.counts })
    }
}
