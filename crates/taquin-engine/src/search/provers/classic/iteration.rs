//! One iteration of IDA*, shared between threads by work stealing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use taquin_core::{Threads, lock};
use taquin_model::TilePath;

use super::plan::{Plan, Trees};
use super::room::Room;
use super::sampling;
use super::walker::{Buffers, Walker};
use super::work::{OpenWork, Subtree};
use crate::search::Counts;

/// How many nodes a walker generates between looks at the others.
const SLICE: u64 = 1 << 13;

/// A shorter turn or iteration is over before more threads would pay for their start.
const WORTH_THREADS: u64 = 1 << 15;

/// Buffers that no walker is using.
#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Buffers>>);

impl Spares {
    fn walker(&self, trees: Trees, fringe_limit: usize) -> Walker {
        Walker::new(trees, fringe_limit, lock(&self.0).pop().unwrap_or_default())
    }

    /// Estimates the nodes that these subtrees hold, from each end.
    pub fn sample(&self, trees: Trees, subtrees: &[Subtree], width: usize, counts: &mut Counts) -> [f64; 2] {
        let mut walker = self.walker(trees, 0);
        let estimates = sampling::sample(&mut walker, subtrees, width);
        counts.add(walker.counts);
        lock(&self.0).push(walker.into_buffers());
        estimates
    }
}

/// How a turn ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Unfinished,
    /// Every subtree has been searched, and none held a solution within the bound.
    Exhausted,
    Solved(TilePath),
}

/// The search of some subtrees for a solution within a bound.
pub(super) struct Iteration {
    plan: Plan,
    pub bound: u64,
    /// Nodes generated since the bound was set.
    pub generated: u64,
    /// Subtrees that no walker has. The last is taken first.
    pending: Vec<Subtree>,
    walkers: Vec<Mutex<Walker>>,
    room: Room,
    /// Whether the walkers have seen the whole tree, and not just what was left of it.
    from_root: bool,
    spares: Arc<Spares>,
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
    solution: Option<Subtree>,
}

impl Iteration {
    /// The work must have the plan's split.
    pub fn new(plan: Plan, bound: u64, work: OpenWork, room: Room, spares: Arc<Spares>) -> Iteration {
        assert_eq!(plan.split(), work.split.as_ref(), "subtrees mean something only under their own split");
        let from_root = work.is_whole() && plan.estimate() <= bound;
        Iteration { plan, bound, generated: 0, pending: work.subtrees, walkers: Vec::new(), room, from_root, spares }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    fn walkers(&mut self) -> impl Iterator<Item = &mut Walker> {
        self.walkers.iter_mut().map(|walker| walker.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn dismiss_walkers(&mut self) {
        let walkers = self.walkers.drain(..).filter_map(|walker| walker.into_inner().ok());
        lock(&self.spares.0).extend(walkers.map(Walker::into_buffers));
    }

    /// After [`Outcome::Exhausted`], starts on the whole tree with a bound that is two higher. The plan must be able to
    /// count that high.
    pub fn deepen(&mut self) {
        assert!(self.plan.can_count_to(self.bound + 2));
        if self.plan.split().is_some() || self.plan.estimate() > self.bound {
            // Their trees were cut under the old split, or they had none.
            self.dismiss_walkers();
        }
        let has_seeds = self.from_root && !self.walkers.is_empty();
        let (whole, generated) = (has_seeds && self.walkers().all(|walker| walker.has_whole_fringe()), self.generated);
        self.walkers().for_each(|walker| walker.next_iteration(whole, generated));
        self.plan = self.plan.shifted(self.bound, self.bound + 2);
        if !whole {
            self.pending = self.plan.whole().subtrees;
        }
        (self.bound, self.generated, self.from_root) = (self.bound + 2, 0, whole);
    }

    /// Whether no work has gone into this bound yet.
    pub fn is_untouched(&self) -> bool {
        self.generated == 0 && self.unfinished().is_whole()
    }

    /// All that has not been ruled out. It has no subtrees only after [`Outcome::Exhausted`].
    pub fn unfinished(&self) -> OpenWork {
        let held: Option<Vec<Vec<Subtree>>> = self.walkers.iter().map(|walker| lock(walker).unfinished()).collect();
        let split = self.plan.split().cloned();
        held.map_or(self.plan.whole(), |held| OpenWork {
            split,
            subtrees: [held.concat(), self.pending.clone()].concat(),
        })
    }

    /// Estimates the nodes in these subtrees.
    pub fn sample(&self, subtrees: &[Subtree], width: usize, counts: &mut Counts) -> f64 {
        self.spares.sample(self.plan.trees(self.bound), subtrees, width, counts).iter().sum()
    }

    pub fn advance(&mut self, threads: &Threads, nodes: u64, counts: &mut Counts) -> Outcome {
        let threads = threads.at_most(if self.generated.min(nodes) < WORTH_THREADS { 1 } else { self.room.walkers });
        while self.walkers.len() < threads.count() {
            self.walkers.push(Mutex::new(self.spares.walker(self.plan.trees(self.bound), self.room.fringe_lines)));
        }
        let exchange = Exchange {
            pool: Mutex::new(Pool { pending: std::mem::take(&mut self.pending), busy: 0, solution: None }),
            changed: Condvar::new(),
            hungry: AtomicBool::new(false),
            nodes_left: AtomicU64::new(if self.generated < WORTH_THREADS { nodes.min(WORTH_THREADS) } else { nodes }),
        };
        match threads.count() {
            1 => self.walkers().for_each(|walker| exchange.work(walker)),
            _ => threads.for_each(self.walkers.iter(), |walker| exchange.work(&mut lock(walker))),
        }

        let mut turn = Counts::default();
        self.walkers().for_each(|walker| turn.add(std::mem::take(&mut walker.counts)));
        self.generated += turn.generated;
        counts.add(turn);
        let pool = exchange.pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.pending = pool.pending;
        match pool.solution {
            Some(found) => Outcome::Solved(found.into_solution()),
            None if self.pending.is_empty() && self.walkers().all(|walker| walker.is_idle()) => Outcome::Exhausted,
            None => Outcome::Unfinished,
        }
    }
}

impl Drop for Iteration {
    fn drop(&mut self) {
        self.dismiss_walkers();
    }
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
    fn work(&self, walker: &mut Walker) {
        lock(&self.pool).busy += 1;
        let _shift = Shift(self);
        let mut solution = None;
        while solution.is_none() {
            let (left, before) = (self.nodes_left.load(Relaxed), walker.counts.generated);
            if left == 0 {
                break;
            } else if walker.is_idle() {
                let Some(subtree) = self.take() else { break };
                solution = walker.adopt(&subtree);
            } else {
                solution = walker.run(left.min(SLICE));
                let spent = walker.counts.generated - before;
                let _ = self.nodes_left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(spent)));
                if self.hungry.load(Relaxed) {
                    self.give(walker.donate());
                }
            }
        }
        if solution.is_some() {
            lock(&self.pool).solution = solution;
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
    let pool = Mutex::new(Pool { pending: Vec::new(), busy: 2, solution: None });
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
