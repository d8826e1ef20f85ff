//! How many boards a puzzle has, so that a request for more is refused at once.

use taquin_core::StopReason;
use taquin_engine::solver::Solver;

use super::Scrambler;
use super::layers::Layers;
use crate::tools::allowance::Allowance;
use crate::tools::steps::arrangements;

impl Scrambler {
    /// No more boards can reach the goal. Without walls and with a whole goal, exactly this many can.
    pub(super) fn max_boards(&self) -> u64 {
        let (all, size) = (arrangements(self.puzzle.start()), self.puzzle.size());
        if size.is_line() && !self.puzzle.has_partial_goal() {
            taquin_model::grid::binomial(size.area(), self.puzzle.blank_count())
        } else if self.puzzle.blank_count() == 1 && self.has_parity() {
            all.div_ceil(2)
        } else {
            all
        }
    }

    fn has_parity(&self) -> bool {
        !self.puzzle.has_walls() && !self.puzzle.has_partial_goal() && !self.puzzle.start().has_repeated_tiles()
    }

    /// How many boards can reach the goal and do not meet it, or at least `enough`.
    pub(super) fn count_boards(&self, solver: &Solver, enough: u64, allowance: &Allowance) -> Result<u64, StopReason> {
        let (mut layers, mut total) = (Layers::new(solver, &self.puzzle, allowance, enough as usize), 0_u64);
        // The first layer has the boards that meet the goal.
        if layers.advance()?.is_none() {
            return Ok(enough);
        }
        while total < enough {
            match layers.advance()? {
                Some(0) => break,
                Some(count) => total = total.saturating_add((count as u64).saturating_mul(self.namings())),
                None => total = enough,
            }
        }
        Ok(total)
    }
}
