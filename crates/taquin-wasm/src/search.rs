use std::time::Duration;

use serde::Serialize;
use taquin::work::{Proof, Unit, UnitResult};
use taquin::{Options, Puzzle, Run};
use taquin_wire::{Case, ProgressReport, Session, to_json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::{Files, ProofFile};
use crate::refusal::Thrown;
use crate::sharing::Sharing;

/// A page gets no warning of a reload, so this is the most work that one loses.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// A larger board is never proved, and its solution is slow to write.
const MAX_CELLS_TO_SAVE: usize = 100;

/// A solve that JavaScript takes forward turn by turn.
#[wasm_bindgen]
pub struct Search {
    session: Session,
    case: Case,
    puzzle: Puzzle,
    run: Run,
    /// The cost and length of the last solution that went out, since writing a long one takes time.
    reported: Option<(u64, usize)>,
    /// Where the proof is kept, and when it was last saved.
    file: Option<(ProofFile, Duration)>,
    /// The nodes of earlier visits, which the answer counts too.
    carried: u64,
    sharing: Option<Sharing>,
}

#[derive(Serialize)]
struct Progress {
    #[serde(flatten)]
    report: ProgressReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    iteration_share: Option<f64>,
}

impl Search {
    /// With `files`, a long proof is kept there. With `has_helpers`, it may be shared.
    pub(crate) fn start(mut session: Session, files: Option<&Files>, has_helpers: bool) -> Result<Search, Thrown> {
        let case = session.request().case()?;
        let puzzle = case.puzzle()?.clone();
        // Under a node limit, the answer must not depend on an earlier visit or on the workers' timing.
        let may_be_long = session.options().is_automatic()
            && session.request().node_limit.is_none()
            && !Options::runs_to_proof(&puzzle);
        let files = files.filter(|_| may_be_long && puzzle.size().area() <= MAX_CELLS_TO_SAVE);
        let file = files.map(|files| ProofFile::new(files, &puzzle));
        let time_limit = session.solver().budget(&puzzle, session.options()).time_limit;
        let sharing = (may_be_long && has_helpers).then(|| Sharing::new(session.solver(), time_limit));
        let saved = file.as_ref().and_then(|file| file.load(&puzzle));
        let carried = saved.as_ref().map_or(0, |proof| proof.counts().generated);
        if file.is_some() || sharing.is_some() {
            // A run that is given a proof, even an empty one, keeps to iterations that can be saved and lent.
            if let Some(proof) = saved.or_else(|| Proof::new(&puzzle).ok()) {
                session = session.map_options(|options| options.resume(proof));
            }
        }
        let (run, file) = (session.start(&case)?, file.map(|file| (file, Duration::ZERO)));
        Ok(Search { session, case, puzzle, run, reported: None, file, carried, sharing })
    }
}

#[wasm_bindgen]
impl Search {
    /// Takes one turn, or after `deal` this worker's part of a round. Says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if let Some((file, saved_at)) = &mut self.file
            && self.run.progress().elapsed >= *saved_at + SAVE_EVERY
        {
            file.save(&self.run.snapshot());
            *saved_at = self.run.progress().elapsed;
        }
        match &mut self.sharing {
            Some(sharing) => sharing.advance(&mut self.run),
            None => self.run.advance(),
        }
    }

    /// Whether other workers should join in now.
    #[wasm_bindgen(js_name = isWorthSharing)]
    pub fn is_worth_sharing(&self) -> bool {
        self.sharing.as_ref().is_some_and(|sharing| sharing.is_worthwhile(&self.run))
    }

    /// Begins a round, with work units for at most so many other workers.
    pub fn deal(&mut self, helpers: usize) -> Vec<String> {
        let units = self.sharing.as_mut().map(|sharing| sharing.deal(&mut self.run, helpers));
        units.iter().flatten().map(Unit::to_json).collect()
    }

    /// Accounts for what another worker made of its unit.
    pub fn merge(&mut self, result: &str) -> Result<(), Thrown> {
        Ok(self.run.merge(&UnitResult::from_json(result)?)?)
    }

    /// How far the search has come, with the best solution if that has changed since the last call.
    pub fn progress(&mut self) -> String {
        let new_best = self.run.best().filter(|best| self.reported != Some((best.cost(), best.length())));
        self.reported = new_best.map(|best| (best.cost(), best.length())).or(self.reported);
        let progress = self.run.progress();
        let mut report = ProgressReport::new(&self.puzzle, &progress, new_best);
        report.generated += self.carried;
        // An iteration that has outlasted its forecast has no known share.
        to_json(&Progress { report, iteration_share: progress.iteration_share.filter(|&share| share < 1.0) })
    }

    /// Ends the search, and gives the best answer so far.
    pub fn finish(self) -> Result<String, Thrown> {
        if let Some((file, _)) = &self.file {
            file.save(&self.run.snapshot());
        }
        Ok(self.session.finish(&self.case, self.run)?.to_json())
    }
}
