//! Lends a run's open iteration to other solvers, as work units.
//!
//! The run keeps its finders, its limits and the choice of each iteration's tables, and a [`Proof`] keeps the account.
//! Only an iteration at the lower bound can be lent, so begin the run with [`Options::resume`](super::Options::resume),
//! which keeps it from leaping.
//!
//! [`Proof`]: crate::proof::Proof

use super::Run;
use crate::proof::{Unit, UnitResult, WorkError};

#[doc(hidden)]
impl Run {
    /// Deals all that is left of the iteration into at most `count` units, whether or not it was dealt before. There
    /// are none unless the automatic prover is at work on tables.
    ///
    /// Until the iteration has ended or is taken back, [`Run::advance`] gives turns only to the finders.
    pub fn take_units(&mut self, count: usize) -> Vec<Unit> {
        if self.lent.is_none() && self.planner.lend(&self.context) {
            self.lent = Some(self.snapshot());
        }
        let Some(proof) = &mut self.lent else { return Vec::new() };
        proof.release_all();
        proof.take_units(count)
    }

    /// Gives the prover a turn even if the finders are due, so that it can plan an iteration that is to be lent.
    pub fn advance_prover(&mut self) -> bool {
        self.context.is_shared = true;
        self.take_turn(true)
    }

    /// Whether the iteration is out in units.
    pub fn is_lent(&self) -> bool {
        self.lent.is_some()
    }

    /// Whether the finders have earned another turn.
    pub fn finders_are_due(&self) -> bool {
        self.planner.finders_are_due(&self.context)
    }

    /// Accounts for a unit. If that ends the iteration, the run begins the next one itself.
    pub fn merge(&mut self, result: &UnitResult) -> Result<(), WorkError> {
        let Some(proof) = &mut self.lent else { return Ok(()) };
        proof.merge(result)?;
        self.context.counts.add(result.counts());
        if let Some(solution) = result.solution() {
            self.context.accept(solution.clone());
        }
        self.planner.note_lent_work(&self.context, result.counts().generated);
        if proof.lower_bound() > self.context.lower_bound() {
            self.take_back();
        }
        Ok(())
    }

    /// Lets the run's own prover go on with whatever the units have left.
    pub fn take_back(&mut self) {
        let Some(proof) = self.lent.take() else { return };
        self.context.is_shared = true;
        self.context.raise_bound(proof.lower_bound());
        self.open = Some((proof.lower_bound(), proof.open_work()));
        self.planner.take_back(&self.context, proof.open_work());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Arc;

    use taquin_model::{Board, Goal, Puzzle};

    use super::super::planner::Planner;
    use super::super::{Options, Solver};
    use crate::proof::Proof;
    use crate::search::provers::work::{OpenWork, Split};

    /// A few boards of each distance whose blank is in the top right corner, by breadth-first search from the goal.
    fn boards_by_distance() -> Vec<(Board, u64)> {
        let goal: Board = "1 2 3/4 5 6/7 8 0".parse().unwrap();
        let (mut seen, mut layer, mut found) = (HashSet::from([goal.clone()]), vec![goal], Vec::new());
        for distance in 0..32 {
            found.extend(layer.iter().filter(|board| board.tiles()[2] == 0).take(4).map(|it| (it.clone(), distance)));
            let next = |board: &Board, step| {
                let mut next = board.clone();
                next.slide(step).unwrap();
                next
            };
            let children = layer.iter().flat_map(|board| board.legal_moves().map(move |step| next(board, step)));
            layer = children.filter(|child| seen.insert(child.clone())).collect();
        }
        found
    }

    #[test]
    fn the_open_work_stays_small_however_many_slices_an_iteration_takes() {
        let puzzle = Puzzle::new("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse().unwrap(), &Goal::Standard).unwrap();
        let (solver, slice) = (Solver::builder().memory(4 << 20).build(), Options::new().node_limit(100_000));
        let mut proof = Proof::new(&puzzle).unwrap();
        let sizes = (0..150).map(|_| {
            for unit in proof.take_units(1) {
                proof.merge(&solver.search_lent_unit(&unit, &slice).unwrap()).unwrap();
            }
            proof.open_work().subtrees.len()
        });
        let largest = sizes.max().unwrap();
        assert!((100..3000).contains(&largest), "{largest}");
    }

    #[test]
    fn a_lent_proof_without_finders_is_optimal_although_units_are_lost_late_or_taken_back() {
        let (solver, few_nodes) = (Solver::new(), Options::new().node_limit(20));
        let (mut round, mut ended_by_units) = (0, 0);
        for (board, optimum) in boards_by_distance() {
            let mut run = solver.start(&Puzzle::new(board, &Goal::Standard).unwrap(), &Options::new()).unwrap();
            let (pair, bound) = (|first| [0; 2].map(|_| vec![first, 0b1111_0000]), run.context.lower_bound());
            let split = Split { partitions: [pair(0b1_0000_1011), pair(0b1111)], depth: bound / 2, limit: bound };
            let work = OpenWork::whole(Some(Arc::new(split)));
            run.planner = Planner::new(&run.context, &Default::default(), Some(work)).without_finders();
            let mut late = Vec::new();
            while !run.context.is_optimal() {
                // The run's own turns are kept short, so that the units do the work.
                run.context.budget.node_limit = Some(run.context.counts.generated + 1);
                run.advance();
                let (bound, mut arriving) = (run.context.lower_bound(), std::mem::take(&mut late));
                for unit in run.take_units(3) {
                    round += 1;
                    let result = solver.search_lent_unit(&unit, &few_nodes).unwrap();
                    match round % 7 {
                        0 => {}
                        1 => late.push(result),
                        _ => arriving.push(result),
                    }
                }
                arriving.iter().for_each(|result| run.merge(result).unwrap());
                ended_by_units += u64::from(run.context.lower_bound() > bound);
                if round % 11 == 0 {
                    run.take_back();
                }
                assert!(run.snapshot().lower_bound() <= optimum);
            }
            assert_eq!(run.finish().unwrap().solution.cost(), optimum);
        }
        assert!(ended_by_units > 20, "units ended only {ended_by_units} iterations");
    }
}
