//! Several methods on the same boards.

use serde::Serialize;
use taquin::tools::Comparison;

use crate::error::RequestError;
use crate::{Case, Refusal, Reply, Session, Solved};

/// One method's answer for one board. It serialises as `solve`'s object, with `method`.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    /// The method, as it was written.
    pub method: String,
    /// What it found.
    #[serde(flatten)]
    pub solved: Solved,
}

/// A whole comparison.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    /// Each board's answers, in the order of the methods.
    pub runs: Vec<Reply<Trial>>,
    /// The means by solution length, in aligned columns.
    pub table: String,
    /// The same, as CSV.
    pub csv: String,
    /// Their plot.
    pub svg: String,
}

impl Session {
    /// A comparison of the request's methods that has no boards yet.
    pub fn comparison(&self) -> Result<Comparison, Refusal> {
        let request = self.request();
        if request.methods.is_empty() {
            return Err(RequestError::NoMethods.into());
        }
        Ok(Comparison::new(&request.methods))
    }

    /// Runs each of the request's methods on a board, one after another so that their times compare, and records them.
    pub fn compare_on(&self, comparison: &mut Comparison, case: &Case) -> Result<Vec<Reply<Trial>>, Refusal> {
        let puzzle = case.puzzle()?;
        let mut trials = Vec::new();
        for method in &self.request().methods {
            let answer = self.solver().solve(puzzle, &method.apply(self.options().clone()));
            let trial = |answer| Trial { method: method.to_string(), solved: Solved::new(puzzle, answer) };
            trials.push(case.reply(answer.map(trial))?);
        }
        comparison.record(&Vec::from_iter(trials.iter().map(|trial| trial.value.solved.answer.clone())));
        Ok(trials)
    }

    /// Compares the request's methods on all these boards. One that cannot be solved ends it.
    pub fn compare<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Result<Compared, Refusal> {
        let (mut comparison, mut runs) = (self.comparison()?, Vec::new());
        for case in cases {
            runs.extend(self.compare_on(&mut comparison, case)?);
        }
        Ok(Compared { runs, table: comparison.table(), csv: comparison.csv(), svg: comparison.plot_svg() })
    }
}
