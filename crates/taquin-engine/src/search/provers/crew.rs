//! Shares an iteration's subtrees among threads, by work stealing. Nodes never leave a thread: work comes and goes as
//! prefixes, the same that checkpoints and units hold.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Condvar, Mutex, PoisonError};

use taquin_core::{Threads, lock};

use super::work::Subtree;
use crate::search::Counts;

/// How many nodes a walker generates between looks at the others.
const SLICE: u64 = 1 << 13;

/// A shorter turn or iteration is over before more threads would pay for their start.
const WORTH_THREADS: u64 = 1 << 15;

/// One thread's depth-first search. A solution is returned as the subtree at whose top it ends.
pub(super) trait Walk: Send {
    fn is_idle(&self) -> bool;

    /// Takes on a subtree.
    fn adopt(&mut self, subtree: &Subtree) -> Option<Subtree>;

    /// Searches until it has generated `nodes` more, is idle, or finds a solution.
    fn run(&mut self, nodes: u64) -> Option<Subtree>;

    /// Gives up a few of its largest subtrees, if it can spare any.
    fn donate(&mut self) -> Vec<Subtree>;

    /// Its nodes since they were last collected.
    fn counts(&mut self) -> &mut Counts;
}

pub(super) struct Crew<W> {
    /// Subtrees that no walker has. The last is taken first.
    pub pending: Vec<Subtree>,
    /// Nodes generated in this iteration.
    pub generated: u64,
    walkers: Vec<Mutex<W>>,
}

impl<W: Walk> Crew<W> {
    pub fn new(pending: Vec<Subtree>) -> Crew<W> {
        Crew { pending, generated: 0, walkers: Vec::new() }
    }

    pub fn walkers(&mut self) -> impl ExactSizeIterator<Item = &mut W> {
        self.walkers.iter_mut().map(|walker| walker.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Asks each walker something.
    pub fn ask<T>(&self, question: impl Fn(&W) -> T) -> impl Iterator<Item = T> {
        self.walkers.iter().map(move |walker| question(&lock(walker)))
    }

    pub fn dismiss(&mut self) -> impl Iterator<Item = W> {
        self.walkers.drain(..).filter_map(|walker| walker.into_inner().ok())
    }

    /// Whether every subtree has been searched.
    pub fn is_done(&mut self) -> bool {
        self.pending.is_empty() && self.walkers().all(|walker| walker.is_idle())
    }

    /// Searches for about `nodes`, with walkers that it hires as they are needed. A solution ends the turn early, and
    /// all that were found by then are returned.
    pub fn advance(
        &mut self,
        threads: &Threads,
        nodes: u64,
        counts: &mut Counts,
        hire: impl Fn() -> W,
    ) -> Vec<Subtree> {
        let threads = threads.at_most(if self.generated.min(nodes) < WORTH_THREADS { 1 } else { usize::MAX });
        while self.walkers.len() < threads.count() {
            self.walkers.push(Mutex::new(hire()));
        }
        let exchange = Exchange {
            pool: Mutex::new(Pool { pending: std::mem::take(&mut self.pending), busy: 0, solutions: Vec::new() }),
            changed: Condvar::new(),
            hungry: AtomicBool::new(false),
            nodes_left: AtomicU64::new(if self.generated < WORTH_THREADS { nodes.min(WORTH_THREADS) } else { nodes }),
        };
        match threads.count() {
            1 => self.walkers().for_each(|walker| exchange.work(walker)),
            _ => threads.for_each(self.walkers.iter(), |walker| exchange.work(&mut *lock(walker))),
        }

        let mut turn = Counts::default();
        self.walkers().for_each(|walker| turn.add(std::mem::take(walker.counts())));
        self.generated += turn.generated;
        counts.add(turn);
        let pool = exchange.pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.pending = pool.pending;
        pool.solutions
    }
}

/// What the threads share during a turn.
struct Exchange {
    pool: Mutex<Pool>,
    changed: Condvar,
    hungry: AtomicBool,
    nodes_left: AtomicU64,
}

struct Pool {
    pending: Vec<Subtree>,
    busy: usize,
    solutions: Vec<Subtree>,
}

/// A thread's part in a turn. However it ends, a panic included, the others hear of it and do not wait for ever.
struct Shift<'a>(&'a Exchange);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        let mut pool = lock(&self.0.pool);
        pool.busy -= 1;
        if std::thread::panicking() {
            self.0.nodes_left.store(0, Relaxed);
        }
        if self.0.hungry.load(Relaxed) {
            self.0.changed.notify_all();
        }
    }
}

impl Exchange {
    /// Searches until the turn's nodes are spent, a solution is found, or no running walker has work to share.
    fn work(&self, walker: &mut impl Walk) {
        lock(&self.pool).busy += 1;
        let _shift = Shift(self);
        let mut solution = None;
        while solution.is_none() {
            let (left, before) = (self.nodes_left.load(Relaxed), walker.counts().generated);
            if left == 0 {
                break;
            } else if walker.is_idle() {
                let Some(subtree) = self.take() else { break };
                solution = walker.adopt(&subtree);
            } else {
                solution = walker.run(left.min(SLICE));
                let spent = walker.counts().generated - before;
                let _ = self.nodes_left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(spent)));
                if self.hungry.load(Relaxed) {
                    self.give(walker.donate());
                }
            }
        }
        if solution.is_some() {
            lock(&self.pool).solutions.extend(solution);
            self.nodes_left.store(0, Relaxed);
        }
    }

    fn take(&self) -> Option<Subtree> {
        let mut pool = lock(&self.pool);
        pool.busy -= 1;
        while pool.pending.is_empty() && pool.busy > 0 && self.nodes_left.load(Relaxed) > 0 {
            self.hungry.store(true, Relaxed);
            pool = self.changed.wait(pool).unwrap_or_else(PoisonError::into_inner);
        }
        pool.busy += 1;
        pool.pending.pop()
    }

    fn give(&self, subtrees: Vec<Subtree>) {
        if !subtrees.is_empty() {
            let mut pool = lock(&self.pool);
            pool.pending.extend(subtrees);
            self.hungry.store(false, Relaxed);
            self.changed.notify_all();
        }
    }
}

#[test]
fn a_thread_that_panics_does_not_leave_another_waiting() {
    let pool = Mutex::new(Pool { pending: Vec::new(), busy: 2, solutions: Vec::new() });
    let exchange = Exchange { pool, changed: Condvar::new(), hungry: AtomicBool::new(false), nodes_left: 1.into() };
    std::thread::scope(|scope| {
        let failing = scope.spawn(|| {
            let _shift = Shift(&exchange);
            while !exchange.hungry.load(Relaxed) {
                std::thread::yield_now();
            }
            panic!("on purpose");
        });
        assert!(exchange.take().is_none() && failing.join().is_err());
    });
    assert_eq!(exchange.nodes_left.load(Relaxed), 0);
}
