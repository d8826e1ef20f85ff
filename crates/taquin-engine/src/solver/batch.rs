use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, RwLock};

use taquin_core::lock;
use taquin_model::Puzzle;

use super::{Answer, OptionError, Options, Run, SolveError, Solver};

/// How far other threads may run ahead of a slow board. It bounds the answers that wait for their turn.
const MAX_WAITING: usize = 4096;

/// Boards of up to this many cells take milliseconds, so a thread for each board beats all threads for one.
const MAX_CELLS_SIDE_BY_SIDE: usize = 16;

type Outcome = Option<Result<Answer, SolveError>>;

/// Puts answers back into input order.
struct Outbox<T, F> {
    sink: F,
    waiting: BTreeMap<usize, (T, Outcome)>,
    delivered: usize,
    closed: bool,
}

impl<T, F: FnMut(T, Outcome) -> ControlFlow<()>> Outbox<T, F> {
    fn post(&mut self, position: usize, tag: T, outcome: Outcome) {
        self.waiting.insert(position, (tag, outcome));
        while let Some((tag, outcome)) = self.waiting.remove(&self.delivered).filter(|_| !self.closed) {
            self.delivered += 1;
            self.closed = (self.sink)(tag, outcome).is_break();
        }
    }
}

/// Releases the other threads if this one panics, since they may be waiting for its answer.
struct CloseOnPanic<'a, T, F>(&'a Mutex<Outbox<T, F>>, &'a Condvar);

impl<T, F> Drop for CloseOnPanic<'_, T, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).closed = true;
            self.1.notify_all();
        }
    }
}

impl Solver {
    /// Solves each puzzle, and gives the answers in the same order. The limits are for each puzzle.
    ///
    /// This is faster than a loop: small boards are solved side by side, and larger tables are built when the whole batch
    /// pays for them. For a stream that does not fit in memory, use [`Solver::solve_batch`].
    ///
    /// ```
    /// # use taquin_model::{Goal, Puzzle};
    /// # use taquin_engine::solver::{Options, Solver};
    /// let puzzles = [Puzzle::new("1 2/0 3".parse()?, &Goal::Standard)?, Puzzle::new("0 3/2 1".parse()?, &Goal::Standard)?];
    /// let answers = Solver::new().solve_many(puzzles, &Options::new());
    /// let lengths: Vec<usize> = answers.iter().flatten().map(|answer| answer.solution.length()).collect();
    /// assert_eq!(lengths, [1, 6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_many(
        &self,
        puzzles: impl IntoIterator<Item = Puzzle>,
        options: &Options,
    ) -> Vec<Result<Answer, SolveError>> {
        let jobs: Vec<_> = puzzles.into_iter().map(|puzzle| ((), Some(puzzle))).collect();
        let mut answers = Vec::with_capacity(jobs.len());
        self.solve_batch(jobs.into_iter(), options, |(), outcome| {
            answers.extend(outcome);
            ControlFlow::Continue(())
        });
        answers
    }

    /// Solves a stream of puzzles, in memory that does not grow with its length.
    ///
    /// Each job is a tag and perhaps a puzzle. `sink` gets the tags in input order, each with its answer as soon as
    /// that is known, and may break to end the batch. A job with no puzzle, such as a bad line, just keeps its place.
    ///
    /// The iterator's `size_hint` tells what follows. Small boards are solved side by side unless it is `(0, None)`, as
    /// for a pipe that may stay silent. Larger tables are built when the jobs that are certain to follow pay for them.
    ///
    /// A checkpoint belongs to the first puzzle. With one in the options, every later puzzle gets an error.
    pub fn solve_batch<T: Send>(
        &self,
        jobs: impl Iterator<Item = (T, Option<Puzzle>)> + Send,
        options: &Options,
        sink: impl FnMut(T, Option<Result<Answer, SolveError>>) -> ControlFlow<()> + Send,
    ) {
        let threads = self.tables.threads();
        let inbox = Mutex::new(jobs.fuse().enumerate());
        let outbox = Mutex::new(Outbox { sink, waiting: BTreeMap::new(), delivered: 0, closed: false });
        let posted = Condvar::new();
        let checkpoint_is_taken = AtomicBool::new(false);
        // Small boards share the cores. Any other has them all, so that its time limit buys as much as it would alone.
        let cores = RwLock::new(());
        let solve = |puzzle: Puzzle, upcoming: usize, alone: bool| {
            let mut context = self.context(puzzle, options);
            context.upcoming = upcoming;
            if !alone {
                (context.concurrent, context.threads) = (threads.count(), threads.at_most(1));
            }
            Run::new(context, options)?.complete()
        };
        threads.run(|_| {
            let _guard = CloseOnPanic(&outbox, &posted);
            loop {
                let crowded = |outbox: &mut Outbox<T, _>| outbox.waiting.len() >= MAX_WAITING && !outbox.closed;
                let mut jobs = lock(&inbox);
                if posted.wait_while(lock(&outbox), crowded).unwrap_or_else(PoisonError::into_inner).closed {
                    return;
                }
                let Some((position, (tag, puzzle))) = jobs.next() else { return };
                let (upcoming, at_most) = jobs.size_hint();
                let may_have_company = upcoming > 0 || at_most.is_some_and(|count| count > 0);
                let post = |outcome: Outcome| {
                    lock(&outbox).post(position, tag, outcome);
                    posted.notify_all();
                };
                match puzzle {
                    Some(_) if options.has_checkpoint() && checkpoint_is_taken.swap(true, Ordering::Relaxed) => {
                        post(Some(Err(OptionError::ForOneBoard("checkpoint").into())));
                    }
                    Some(puzzle) if may_have_company && puzzle.size().area() <= MAX_CELLS_SIDE_BY_SIDE => {
                        let _shared = cores.read();
                        drop(jobs);
                        post(Some(solve(puzzle, upcoming, false)));
                    }
                    Some(puzzle) => {
                        let _all = cores.write();
                        post(Some(solve(puzzle, upcoming, true)));
                    }
                    None => post(None),
                }
            }
        });
    }
}

#[test]
fn a_checkpoint_serves_only_the_first_board_of_a_batch() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = ["1 2/0 3", "1 2/0 3"].map(|board| Puzzle::new(board.parse().unwrap(), &Default::default()).unwrap());
    let options = Options::new().checkpoint(folder.path().join("proof"));
    let answers = Solver::builder().threads(2).build().solve_many(puzzles, &options);
    assert!(matches!(answers[..], [Ok(_), Err(SolveError::Options(_))]));
}
