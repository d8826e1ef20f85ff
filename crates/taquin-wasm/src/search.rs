use taquin::{Puzzle, Run};
use taquin_wire::{Case, ProgressReport, Session, to_json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Thrown;

/// A solve that JavaScript takes forward turn by turn.
#[wasm_bindgen]
pub struct Search {
    session: Session,
    case: Case,
    puzzle: Puzzle,
    run: Run,
    /// The cost and length of the last solution that went out, since writing a long one takes time.
    reported: Option<(u64, usize)>,
}

impl Search {
    pub(crate) fn start(session: Session) -> Result<Search, Thrown> {
        let case = session.request().case()?;
        Ok(Search { puzzle: case.puzzle()?.clone(), run: session.start(&case)?, session, case, reported: None })
    }
}

#[wasm_bindgen]
impl Search {
    /// Takes one turn, and says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.run.advance()
    }

    /// How far the search has come, with the best solution if that has changed since the last call.
    pub fn progress(&mut self) -> String {
        let new_best = self.run.best().filter(|best| self.reported != Some((best.cost(), best.length())));
        self.reported = new_best.map(|best| (best.cost(), best.length())).or(self.reported);
        to_json(&ProgressReport::new(&self.puzzle, &self.run.progress(), new_best))
    }

    /// Ends the search, and gives the best answer so far.
    pub fn finish(self) -> Result<String, Thrown> {
        Ok(self.session.finish(&self.case, self.run)?.to_json())
    }
}
