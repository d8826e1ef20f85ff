use std::fmt;
#[cfg(not(target_family = "wasm"))]
use std::time::Duration;

use taquin_core::StopReason;
use taquin_model::Solution;

use super::answer::branching_factor;
use super::planner::Planner;
use super::{Answer, Options, SolveError, Status, method};
use crate::limits::{Event, Progress};
#[cfg(not(target_family = "wasm"))]
use crate::proof::Checkpoint;
use crate::proof::{FormatError, Proof, WorkError};
use crate::search::provers::work::OpenWork;
use crate::search::study::Study;
use crate::search::{Algorithm, Context, FoundBy, Strategy, finders, provers, quick_bound};

/// A little under a minute, so that a kill loses less than that even if a turn runs long.
#[cfg(not(target_family = "wasm"))]
const SAVE_EVERY: Duration = Duration::from_secs(55);

/// A solve in progress, for callers that have other things to do between its turns.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::solver::{Options, Solver};
/// let mut run = Solver::new().start(&Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Standard)?, &Options::new())?;
/// while run.advance() {
///     println!("at least {} moves", run.progress().lower_bound);
/// }
/// assert_eq!(run.finish()?.solution.length(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Run {
    pub(super) context: Context,
    pub(super) planner: Planner,
    stopped: Option<StopReason>,
    /// The work that was loaded, and its bound. It stays open under a search that cannot take it up.
    pub(super) open: Option<(u64, OpenWork)>,
    /// The account of the iteration, while it is out in units.
    pub(super) lent: Option<Proof>,
    /// The file, and when it was last saved.
    #[cfg(not(target_family = "wasm"))]
    checkpoint: Option<(Checkpoint, Duration)>,
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut run = f.debug_struct("Run");
        run.field("puzzle", &self.context.puzzle).field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Run {
    #[doc(hidden)]
    pub fn new(mut context: Context, options: &Options) -> Result<Run, SolveError> {
        let strategy = method::checked(&options.strategy, &context)?;
        take_stock(&mut context, options, &strategy)?;
        if options.proof.as_ref().is_some_and(|proof| *proof.puzzle() != *context.puzzle) {
            return Err(WorkError::Checkpoint(FormatError::OtherPuzzle).into());
        }
        context.is_saved = options.proof.is_some() || options.has_checkpoint();
        #[cfg(not(target_family = "wasm"))]
        if let Some(path) = &options.checkpoint {
            let checkpoint = Checkpoint::open(path)?;
            let proof = checkpoint.load(&context.puzzle)?;
            let mut run = Run::resuming(context, &strategy, proof);
            // A file that cannot be written is better found now than in a minute.
            checkpoint.save(&run.snapshot())?;
            run.checkpoint = Some((checkpoint, Duration::ZERO));
            return Ok(run);
        }
        Ok(Run::resuming(context, &strategy, options.proof.as_deref().cloned()))
    }

    fn resuming(mut context: Context, strategy: &Strategy, proof: Option<Proof>) -> Run {
        let work = proof.and_then(|proof| proof.restore(&mut context));
        context.at_work = FoundBy::Search(strategy.algorithm);
        let planner = match strategy.needs_textbook() {
            true => Planner::of(Some(provers::start(&context, strategy, None)), None),
            false => Planner::new(&context, strategy, work.clone()),
        };
        Run { open: work.map(|work| (context.lower_bound(), work)), ..Run::with_planner(context, planner) }
    }

    /// A run that only shortens the options' known solution.
    #[doc(hidden)]
    pub fn shortening(mut context: Context, options: &Options) -> Result<Run, SolveError> {
        if options.has_checkpoint() {
            context.budget.report(Event::Warning("shortening keeps no checkpoint"));
        }
        if !options.is_automatic() {
            context.budget.report(Event::Warning("shortening has its own method, and ignores the one that was chosen"));
        }
        take_stock(&mut context, options, &Strategy::default())?;
        context.at_work = FoundBy::Shortener;
        let planner = Planner::of(None, Some(finders::shortener(&context)));
        Ok(Run::with_planner(context, planner))
    }

    fn with_planner(context: Context, planner: Planner) -> Run {
        Run {
            context,
            planner,
            stopped: None,
            open: None,
            lent: None,
            #[cfg(not(target_family = "wasm"))]
            checkpoint: None,
        }
    }

    /// Searches for one turn, usually a few hundredths of a second, or for as long as a table takes to build.
    /// Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.take_turn(false)
    }

    pub(super) fn take_turn(&mut self, finders_must_wait: bool) -> bool {
        if !self.is_over() {
            self.stopped = self.planner.take_turn(&mut self.context, finders_must_wait).err();
            if self.context.budget.observer.is_some() {
                self.context.budget.report(Event::Searching(&self.progress()));
            }
            #[cfg(not(target_family = "wasm"))]
            if self.checkpoint.as_ref().is_some_and(|(_, at)| self.context.budget.elapsed() >= *at + SAVE_EVERY) {
                self.save();
            }
        }
        !self.is_over()
    }

    fn is_over(&self) -> bool {
        let context = &self.context;
        let has_failed = context.study.failure.is_some() || context.too_long.is_some();
        self.stopped.is_some() || context.is_optimal() || context.is_unsolvable() || has_failed
    }

    /// The best solution so far.
    pub fn best(&self) -> Option<&Solution> {
        self.context.best()
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        let outlook = self.planner.outlook();
        Progress {
            lower_bound: self.context.lower_bound(),
            best_cost: self.best().map(Solution::cost),
            generated: self.context.counts.generated,
            elapsed: self.context.budget.elapsed(),
            iteration_share: outlook.map(|outlook| 1.0 - outlook.nodes_left / outlook.iteration_nodes),
            iteration_time_left: self.planner.iteration_time_left(&self.context),
        }
    }

    /// The proof as far as it has come, to be finished in work units. The puzzle must suit [`Proof::new`].
    pub fn proof(&self) -> Result<Proof, SolveError> {
        Ok(self.snapshot().splittable()?)
    }

    /// The same for any puzzle. Where the prover cannot be split, it has only the solution and the bound.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Proof {
        let bound = self.context.lower_bound();
        let loaded = || self.open.as_ref().filter(|(at, _)| *at == bound).map(|(_, work)| work.clone());
        let lent = self.lent.as_ref().map(Proof::open_work);
        Proof::of(&self.context, lent.or_else(|| self.planner.unfinished(bound)).or_else(loaded))
    }

    /// A full disk must not cost the user the search as well, so a failure is only a warning.
    #[cfg(not(target_family = "wasm"))]
    fn save(&mut self) {
        let Some((checkpoint, _)) = self.checkpoint.take() else { return };
        if let Err(error) = checkpoint.save(&self.snapshot()) {
            self.context.budget.report(Event::Warning(&error.to_string()));
        }
        self.checkpoint = Some((checkpoint, self.context.budget.elapsed()));
    }

    /// Ends the search, whether or not there was more to do, and gives the best answer so far.
    ///
    /// It fails only if a heuristic of your own did, if a puzzle with walls and several blanks has no solution yet, or
    /// if a board is so large that not even a first solution fits the limits.
    pub fn finish(mut self) -> Result<Answer, SolveError> {
        if let Some(failure) = self.context.study.failure.take() {
            return Err(failure.into());
        }
        let at_work = self.context.at_work;
        if !self.context.is_optimal() && !self.context.is_unsolvable() {
            self.planner.wrap_up(&mut self.context);
            if self.best().is_none() {
                self.context.at_work = FoundBy::Construction;
                finders::offer_first(&mut self.context);
            }
        }
        let lower_bound = self.context.lower_bound();
        assert!(self.best().is_none_or(|best| lower_bound <= best.cost()), "a solution beats a proved bound");
        #[cfg(not(target_family = "wasm"))]
        self.save();

        let Run { mut context, stopped, .. } = self;
        context.study.leave_bound(lower_bound, context.counts.generated);
        let reason = context.too_long.map(|first| first.limit).or(stopped).unwrap_or(StopReason::Interrupt);
        let status = if context.is_optimal() { Status::Optimal } else { Status::Bounded(reason) };
        let (counts, elapsed) = (context.total_counts(), context.budget.elapsed());
        let solution = match context.take_best() {
            Some(solution) => solution,
            None if context.is_unsolvable() => return Err(SolveError::Unsolvable { counts, elapsed }),
            None => {
                let moves_needed = context.too_long.map(|first| first.moves);
                return Err(SolveError::Unknown { reason, lower_bound, moves_needed, counts, elapsed });
            }
        };
        let answer =
            Answer { found_by: context.found_by(), ..Answer::new(status, solution, lower_bound, counts, elapsed) };
        Ok(match at_work {
            FoundBy::Search(algorithm) if algorithm != Algorithm::Auto => {
                with_figures(answer, algorithm, context.study)
            }
            _ => answer,
        })
    }

    #[doc(hidden)]
    pub fn complete(mut self) -> Result<Answer, SolveError> {
        while self.advance() {}
        self.finish()
    }
}

/// Notes what is known before any search.
fn take_stock(context: &mut Context, options: &Options, strategy: &Strategy) -> Result<(), SolveError> {
    context.study = Study::new(strategy, &context.puzzle);
    if let Some(solution) = options.given_solution(&context.puzzle)? {
        context.accept(solution);
    }
    if context.puzzle.is_goal(context.puzzle.start()) {
        // Any search would find this at its root.
        context.at_work = FoundBy::Search(strategy.algorithm);
        context.offer(Vec::new());
        context.counts.generated = 1;
        context.study.solved_at_root(&context.puzzle);
    }
    context.raise_bound(quick_bound(&context.puzzle));
    Ok(())
}

/// Adds what a course asks of a named algorithm's search.
fn with_figures(answer: Answer, algorithm: Algorithm, mut study: Study) -> Answer {
    let (length, is_own) = (answer.solution.length(), answer.found_by == FoundBy::Search(algorithm));
    Answer {
        // The fast prover notes no depths, but none of its nodes is deeper than its solution.
        max_depth: study.max_depth.or(is_own.then_some(length as u64)),
        branching_factor: is_own.then(|| branching_factor(length, answer.counts.generated)).flatten(),
        tree: study.take_tree(),
        iterations: study.iterations,
        ..answer
    }
}
