//! Several methods on the same boards.

use std::path::Path;

use serde::Serialize;
use taquin::Culprit;
use taquin::tools::{Comparison, Guide, Method};

use crate::error::RequestError;
use crate::{Case, Refusal, Reply, Request, Session, Solved, read_partition};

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
    /// The means by optimal length, and the totals, in aligned columns.
    pub table: String,
    /// The same, as CSV.
    pub csv: String,
    /// Their plot.
    pub svg: String,
}

impl Request {
    /// The heuristic that a method names: one of the caller's own, a partition, or a built-in one.
    fn guide(&self, name: &str) -> Result<Guide, Refusal> {
        if let Some((_, own)) = self.own_heuristics.iter().find(|(own, _)| own == name) {
            return Ok(Guide::Own(own.clone()));
        }
        match name.strip_prefix("patterns=") {
            Some(partition) => read_partition(Path::new(partition)).map(Guide::Partition),
            None => Ok(Guide::Named(name.parse()?)),
        }
    }
}

impl Session {
    /// A comparison of the request's methods that has no boards yet.
    pub fn comparison(&self) -> Result<Comparison, Refusal> {
        let request = self.request();
        if request.methods.is_empty() {
            return Err(RequestError::NoMethods.into());
        }
        let read = |text: &String| Method::parse_with(text, |name| request.guide(name));
        let methods: Result<Vec<Method>, Refusal> = request.methods.iter().map(read).collect();
        Ok(Comparison::new(&methods.map_err(|refusal| refusal.blaming(Culprit::Options))?))
    }

    /// Adds a board to a comparison. `listener` gets each method's answer as it comes, so that none need be kept.
    pub fn compare_on(
        &self,
        comparison: &mut Comparison,
        case: &Case,
        mut listener: impl FnMut(Reply<Trial>),
    ) -> Result<(), Refusal> {
        let puzzle = case.puzzle()?;
        let outcome = comparison.run(self.solver(), puzzle, self.options(), |method, answer| {
            let value = Trial { method: method.to_string(), solved: Solved::new(puzzle, answer) };
            listener(Reply { id: case.entry().id.clone(), value });
        });
        outcome.map_err(|error| case.refusal(error))
    }

    /// Compares the request's methods on all these boards. One that cannot be solved ends it.
    pub fn compare<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Result<Compared, Refusal> {
        let (mut comparison, mut runs) = (self.comparison()?, Vec::new());
        for case in cases {
            self.compare_on(&mut comparison, case, |trial| runs.push(trial))?;
        }
        Ok(Compared { runs, table: comparison.table(), csv: comparison.csv(), svg: comparison.plot_svg() })
    }
}
