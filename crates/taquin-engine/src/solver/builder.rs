use std::fmt;
use std::sync::Arc;

use taquin_core::store::Store;
use taquin_core::{Clock, SystemClock, ThreadPool, Threads};
#[cfg(feature = "host")]
use taquin_core::{host, store::DiskStore};

use super::Solver;
use crate::tables::Tables;

/// More threads than this are a slip, and would only use up memory.
const MAX_THREADS: usize = 1024;

/// The memory that a thread needs for its stack and its buffers. A solver has no more threads than its memory can feed.
const BYTES_PER_THREAD: u64 = 4 << 20;

/// The same in address space, where a whole stack counts, and a thread of a batch may start others to build a table.
const ADDRESSES_PER_THREAD: u64 = 32 << 20;

/// Says what a [`Solver`] may use. The default is one thread, 1 GiB, the system's clock and no table store.
///
/// ```
/// # use taquin_engine::solver::Solver;
/// let solver = Solver::builder().threads(4).memory(2 << 30).build();
/// ```
#[derive(Clone)]
pub struct SolverBuilder {
    threads: usize,
    memory: u64,
    /// What a cap such as `ulimit -v` leaves. Past it an allocation ends the process, so no setting goes above it.
    address_space: u64,
    pool: Option<Arc<dyn ThreadPool>>,
    store: Option<Arc<dyn Store>>,
    clock: Arc<dyn Clock>,
}

impl Default for SolverBuilder {
    fn default() -> SolverBuilder {
        SolverBuilder {
            threads: 1,
            memory: 1 << 30,
            address_space: u64::MAX,
            pool: None,
            store: None,
            clock: Arc::new(SystemClock),
        }
    }
}

impl SolverBuilder {
    /// Uses up to this many threads: at least one, and at most one for every 4 MiB of the memory.
    pub fn threads(self, count: usize) -> SolverBuilder {
        SolverBuilder { threads: count.min(MAX_THREADS), ..self }
    }

    /// Keeps tables and searches within this many bytes.
    pub fn memory(self, bytes: u64) -> SolverBuilder {
        SolverBuilder { memory: bytes, ..self }
    }

    /// Takes threads from this pool instead of spawning them.
    pub fn thread_pool(self, pool: impl ThreadPool + 'static) -> SolverBuilder {
        SolverBuilder { pool: Some(Arc::new(pool)), ..self }
    }

    /// Keeps tables in this store between runs.
    pub fn store(self, store: impl Store + 'static) -> SolverBuilder {
        SolverBuilder { store: Some(Arc::new(store)), ..self }
    }

    /// Reads the time from this clock.
    pub fn clock(self, clock: impl Clock + 'static) -> SolverBuilder {
        SolverBuilder { clock: Arc::new(clock), ..self }
    }

    /// Makes the solver. No table is touched until a puzzle needs it.
    pub fn build(self) -> Solver {
        // The other half of the address space is for stacks, and for the allocator's slack.
        let memory = self.memory.min(self.address_space / 2);
        let affordable = (memory / BYTES_PER_THREAD).min(self.address_space / ADDRESSES_PER_THREAD);
        let count = affordable.min(self.threads as u64) as usize;
        let threads = match self.pool {
            Some(pool) => Threads::from_pool(pool, count),
            None => Threads::new(count),
        };
        let memory = usize::try_from(memory).unwrap_or(usize::MAX);
        Solver {
            tables: Arc::new(Tables::new(self.store, threads, memory)),
            history: Arc::default(),
            clock: self.clock,
        }
    }
}

#[cfg(feature = "host")]
impl SolverBuilder {
    /// All cores, half of the memory that the process may use, and [`DiskStore::for_this_user`].
    ///
    /// It heeds the limits of the process's control group and of each group above it, and `ulimit -v` and `-d`. Under such
    /// a `ulimit` it also tells glibc to keep one heap for all threads, so call it before you start any.
    pub fn for_this_machine() -> SolverBuilder {
        let mut builder = SolverBuilder::default().threads(std::thread::available_parallelism().map_or(1, usize::from));
        if let Some(bytes) = host::usable_memory() {
            builder = builder.memory(bytes / 2);
        }
        if let Some(bytes) = host::free_address_space() {
            builder.address_space = bytes;
            host::share_one_heap();
        }
        match DiskStore::for_this_user() {
            Some(store) => builder.store(store),
            None => builder,
        }
    }
}

impl Solver {
    /// The most bytes that its tables and searches may take.
    pub fn memory_limit(&self) -> u64 {
        self.tables.memory().limit() as u64
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("SolverBuilder");
        fields.field("threads", &self.threads).field("memory", &self.memory).finish_non_exhaustive()
    }
}
