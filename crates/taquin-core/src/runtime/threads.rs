use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A source of threads, for programs that keep their own.
pub trait ThreadPool: Send + Sync {
    /// Calls `job(0)` to `job(count - 1)`, at the same time if it can, and returns when all have returned.
    /// A job may call this again.
    fn broadcast(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}

struct ScopedThreads;

impl ThreadPool for ScopedThreads {
    fn broadcast(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            let spawn = |&worker: &usize| std::thread::Builder::new().spawn_scoped(scope, move || job(worker));
            let refused: Vec<usize> = (1..count).filter(|worker| spawn(worker).is_err()).collect();
            job(0);
            refused.into_iter().for_each(job);
        });
    }
}

/// A pool and how much of it to use. With one thread the pool is never called.
#[derive(Clone)]
pub struct Threads {
    pool: Arc<dyn ThreadPool>,
    count: usize,
}

impl Threads {
    pub fn new(count: usize) -> Threads {
        Threads::from_pool(Arc::new(ScopedThreads), count)
    }

    pub fn from_pool(pool: Arc<dyn ThreadPool>, count: usize) -> Threads {
        Threads { pool, count: count.max(1) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn at_most(&self, count: usize) -> Threads {
        Threads::from_pool(self.pool.clone(), self.count.min(count))
    }

    /// Runs `job` once for each thread. The calls may happen one after another, so none may wait for a later one.
    pub fn run(&self, job: impl Fn(usize) + Sync) {
        if self.count == 1 { job(0) } else { self.pool.broadcast(self.count, &job) }
    }

    /// Hands each item to whichever thread is free.
    pub fn for_each<T>(&self, items: impl Iterator<Item = T> + Send, job: impl Fn(T) + Sync) {
        let threads = self.at_most(items.size_hint().1.unwrap_or(usize::MAX));
        let items = Mutex::new(items);
        let next = || lock(&items).next();
        threads.run(|_| std::iter::from_fn(next).for_each(&job));
    }
}

/// Locks a mutex whether or not another thread panicked with it, since that panic is already on its way up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
