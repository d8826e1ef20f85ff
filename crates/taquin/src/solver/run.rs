use super::planner::Planner;
use super::{Answer, Options, SolveError, Status};
use crate::puzzle::Solution;
use crate::runtime::{Event, Progress, StopReason};
use crate::search::{Context, finders, general};

/// A solve in progress, for callers that have other things to do between its turns.
pub struct Run {
    context: Context,
    planner: Planner,
    stopped: Option<StopReason>,
}

impl Run {
    pub(super) fn new(context: Context, options: &Options) -> Result<Run, SolveError> {
        let strategy = options.checked_strategy(&context.puzzle)?;
        Run::with_planner(context, options, |context| Planner::new(context, &strategy))
    }

    pub(super) fn with_planner(
        mut context: Context,
        options: &Options,
        plan: impl FnOnce(&mut Context) -> Planner,
    ) -> Result<Run, SolveError> {
        if let Some(moves) = &options.known_solution {
            let solution = context.puzzle.replay(moves.clone());
            context.accept(solution.map_err(|error| SolveError::Options(format!("not a solution: {error}")))?);
        }
        if context.puzzle.start() == context.puzzle.goal() {
            context.offer(Vec::new());
            context.counts.generated = 1;
        }
        context.raise_bound(general::quick_bound(&context.puzzle));
        let planner = plan(&mut context);
        Ok(Run { context, planner, stopped: None })
    }

    /// Searches for one turn, usually a few hundredths of a second, or for as long as a table takes to build.
    /// Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        if !self.is_over() {
            self.stopped = self.planner.take_turn(&mut self.context).err();
            if self.context.budget.observer.is_some() {
                self.context.budget.report(Event::Searching(&self.progress()));
            }
        }
        !self.is_over()
    }

    fn is_over(&self) -> bool {
        self.stopped.is_some() || self.context.is_optimal()
    }

    /// The best solution so far.
    pub fn best(&self) -> Option<&Solution> {
        self.context.best()
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        Progress {
            lower_bound: self.context.lower_bound(),
            best_cost: self.best().map(Solution::cost),
            generated: self.context.counts.generated,
            elapsed: self.context.budget.elapsed(),
            ..Progress::default()
        }
    }

    /// Ends the search, whether or not there was more to do, and gives the best answer so far.
    pub fn finish(mut self) -> Result<Answer, SolveError> {
        if self.best().is_none() {
            self.context.offer(finders::first_solution(&self.context.puzzle));
        }
        let Run { mut context, stopped, .. } = self;
        let status = match context.is_optimal() {
            true => Status::Optimal,
            false => Status::Bounded(stopped.unwrap_or(StopReason::Interrupt)),
        };
        let (lower_bound, solution) = (context.lower_bound(), context.take_best().expect("one was just made"));
        assert!(lower_bound <= solution.cost(), "a solution beats a bound that was thought proved");
        Ok(Answer { status, solution, lower_bound, counts: context.counts, elapsed: context.budget.elapsed() })
    }

    pub(super) fn complete(mut self) -> Result<Answer, SolveError> {
        while self.advance() {}
        self.finish()
    }
}
