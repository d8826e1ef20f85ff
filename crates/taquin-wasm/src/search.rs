use serde_json::json;
use taquin::text::{Notation, Report, write_moves};
use taquin::{Puzzle, Run};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Refusal;
use crate::to_json;

/// A solve that JavaScript takes forward turn by turn.
#[wasm_bindgen]
pub struct Search {
    puzzle: Puzzle,
    run: Run,
    /// The cost and length of the last solution that went out, since writing a long one takes time.
    reported: Option<(u64, usize)>,
}

impl Search {
    pub(crate) fn new(puzzle: Puzzle, run: Run) -> Search {
        Search { puzzle, run, reported: None }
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
        let progress = self.run.progress();
        let mut reply = json!({
            "lower_bound": progress.lower_bound,
            "generated": progress.generated,
            "seconds": progress.elapsed.as_secs_f64(),
        });
        if let Some(best) = self.run.best().filter(|best| self.reported != Some((best.cost(), best.length()))) {
            self.reported = Some((best.cost(), best.length()));
            let moves = write_moves(self.puzzle.start(), best.moves(), Notation::Tiles);
            reply["best"] = json!({ "moves": moves, "length": best.length(), "cost": best.cost() });
        }
        to_json(&reply)
    }

    /// Ends the search, and gives the best answer so far.
    pub fn finish(self) -> Result<String, Refusal> {
        Ok(Report::solved(&self.puzzle, &self.run.finish()?).to_json())
    }
}
