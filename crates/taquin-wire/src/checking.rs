//! The check of a user's own heuristic, and its JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use taquin::OwnHeuristic;
use taquin::text::{Notation, write_moves};
use taquin::tools::{HeuristicCheck, check_heuristic};

use crate::{Refusal, Session};

/// A check that serialises as JSON.
#[derive(Clone, Debug)]
pub struct CheckedHeuristic(pub HeuristicCheck);

impl Session {
    /// Looks for boards of the request's goal and rules on which a heuristic is wrong.
    pub fn check_heuristic(&self, heuristic: &OwnHeuristic) -> Result<CheckedHeuristic, Refusal> {
        let request = self.request();
        let (puzzle, seed) = (request.solved()?, request.seed.unwrap_or(0));
        let sample = request.sample.map_or(HeuristicCheck::DEFAULT_SAMPLE, usize::from);
        Ok(CheckedHeuristic(check_heuristic(self.solver(), &puzzle, heuristic, sample, seed, self.options())?))
    }
}

impl Serialize for CheckedHeuristic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let check = &self.0;
        let mut fields = json!({
            "boards": check.boards,
            "complete": check.complete,
            "admissible": check.is_admissible(),
            "consistent": check.is_consistent(),
        });
        if let Some(fault) = &check.overestimate {
            fields["overestimate"] = json!({
                "board": fault.board.to_string(),
                "estimate": number(fault.estimate),
                "distance": fault.distance,
            });
        }
        if let Some(fault) = &check.inconsistency {
            fields["inconsistency"] = json!({
                "board": fault.board.to_string(),
                "estimate": number(fault.estimate),
                "move": write_moves(&fault.board, &fault.played, Notation::Tiles),
                "cost": fault.cost,
                "next": fault.next.to_string(),
                "next_estimate": number(fault.next_estimate),
            });
        }
        if let Some(reason) = check.stopped_by {
            fields["stopped_by"] = reason.name().into();
        }
        fields.serialize(serializer)
    }
}

/// A whole estimate is written without a point.
fn number(estimate: f64) -> Value {
    let whole = estimate as u64;
    if whole as f64 == estimate { whole.into() } else { estimate.into() }
}
