use std::any::Any;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use taquin_core::store::format::{self, Reader};
use taquin_core::store::{BuildTurn, Store};
use taquin_core::{Memory, Pages, Reservation, StopReason, Threads, lock};

use crate::limits::Budget;

/// A batch in which each board has its own goal or costs must not collect tables for ever.
const MAX_IDLE_TABLES: usize = 256;

/// Whether a table is worth a file. One that builds in a few milliseconds, or serves a single board, is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    InMemory,
    Stored,
}

/// The tables of one solver: in memory, else in the store, else built. Boards on several threads share it.
pub(crate) struct Tables {
    store: Option<Arc<dyn Store>>,
    threads: Threads,
    memory: Memory,
    shelf: Arc<Mutex<Shelf>>,
    arrived: Condvar,
}

#[derive(Default)]
struct Shelf {
    entries: HashMap<String, Entry>,
    uses: u64,
    save_failure: Option<io::Error>,
}

struct Entry {
    /// `None` while a thread is making it.
    value: Option<Arc<dyn Any + Send + Sync>>,
    reservation: Option<Reservation>,
    last_use: u64,
}

impl Entry {
    fn is_idle(&self) -> bool {
        self.value.as_ref().is_some_and(|value| Arc::strong_count(value) == 1)
    }
}

impl Shelf {
    fn get<T: Any + Send + Sync>(&mut self, name: &str) -> Option<Arc<T>> {
        let entry = self.entries.get_mut(name)?;
        self.uses += 1;
        entry.last_use = self.uses;
        entry.value.clone()?.downcast().ok()
    }

    fn bytes(&self) -> usize {
        self.entries.values().flat_map(|entry| &entry.reservation).map(Reservation::bytes).sum()
    }

    /// Drops the idle table that has gone unused for longest, if there is one.
    fn drop_one_idle(&mut self) -> bool {
        let idle = self.entries.iter().filter(|(_, entry)| entry.is_idle());
        let name = idle.min_by_key(|(_, entry)| entry.last_use).map(|(name, _)| name.clone());
        name.is_some_and(|name| self.entries.remove(&name).is_some())
    }
}

/// A thread's right to make one table. Dropping it unfulfilled lets another thread try.
struct Claim<'a> {
    tables: &'a Tables,
    name: &'a str,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        lock(&self.tables.shelf).entries.retain(|name, entry| name != self.name || entry.value.is_some());
        self.tables.arrived.notify_all();
    }
}

impl Tables {
    pub fn new(store: Option<Arc<dyn Store>>, threads: Threads, memory: usize) -> Tables {
        let shelf = Arc::<Mutex<Shelf>>::default();
        let cached = Arc::downgrade(&shelf);
        let memory = Memory::new(memory, move || cached.upgrade().is_some_and(|shelf| lock(&shelf).drop_one_idle()));
        Tables { store, threads, memory, shelf, arrived: Condvar::new() }
    }

    /// The threads for building: all of the solver's, even when each board of a batch has only one.
    pub fn threads(&self) -> &Threads {
        &self.threads
    }

    /// The solver's account of memory. When it is full, idle tables are dropped.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The memory that loaded tables leave free.
    pub fn spare_memory(&self) -> usize {
        self.memory.limit().saturating_sub(lock(&self.shelf).bytes())
    }

    pub fn is_loaded(&self, name: &str) -> bool {
        lock(&self.shelf).entries.get(name).is_some_and(|entry| entry.value.is_some())
    }

    pub fn is_stored(&self, name: &str) -> bool {
        self.store.as_ref().is_some_and(|store| store.contains(name))
    }

    /// What a store would be given for this table.
    #[cfg(test)]
    pub fn file_of(name: &str, payload: &[u8]) -> Vec<u8> {
        [&format::header(name, payload)[..], payload].concat()
    }

    /// Why a table could not be stored, if that has happened since the last call.
    pub fn take_save_failure(&self) -> Option<io::Error> {
        lock(&self.shelf).save_failure.take()
    }

    /// The value of this name, made at most once while it stays in memory. `bytes` is about what it takes there.
    pub fn shared<T: Any + Send + Sync>(
        &self,
        name: &str,
        bytes: usize,
        budget: &Budget,
        make: impl FnOnce() -> Result<T, StopReason>,
    ) -> Result<Arc<T>, StopReason> {
        let mut shelf = lock(&self.shelf);
        while let Some(entry) = shelf.entries.get(name) {
            if entry.value.is_some() {
                return Ok(shelf.get(name).expect("one name has one type"));
            }
            budget.check()?;
            shelf =
                self.arrived.wait_timeout(shelf, Duration::from_millis(20)).unwrap_or_else(PoisonError::into_inner).0;
        }
        while shelf.entries.len() > MAX_IDLE_TABLES && shelf.drop_one_idle() {}
        let last_use = shelf.uses;
        shelf.entries.insert(name.to_owned(), Entry { value: None, reservation: None, last_use });
        drop(shelf);

        let _claim = Claim { tables: self, name };
        let reservation = Some(self.memory.reserve(bytes)?);
        let value = Arc::new(make()?);
        lock(&self.shelf).entries.insert(name.to_owned(), Entry { value: Some(value.clone()), reservation, last_use });
        Ok(value)
    }

    /// A table of `len` bytes, which `build` fills from zeros if neither memory nor the store has it.
    ///
    /// The name must cover all that the content depends on, and end in the version of its layout.
    pub fn pages(
        &self,
        name: &str,
        len: usize,
        keep: Keep,
        budget: &Budget,
        build: impl FnOnce(&mut Pages) -> Result<(), StopReason>,
    ) -> Result<Arc<Pages>, StopReason> {
        self.shared(name, Pages::footprint(len), budget, || {
            self.load_or_build(
                name,
                keep,
                budget,
                |stored| stored == len,
                Some,
                || {
                    let mut pages = Pages::zeroed(len)?;
                    build(&mut pages)?;
                    Ok(pages)
                },
            )
        })
    }

    /// Reads a table from the store if it is sound, `fits` its length and passes `parse`. Else builds and saves it.
    pub fn load_or_build<T>(
        &self,
        name: &str,
        keep: Keep,
        budget: &Budget,
        fits: impl Fn(usize) -> bool,
        parse: impl Fn(Pages) -> Option<T>,
        build: impl FnOnce() -> Result<Pages, StopReason>,
    ) -> Result<T, StopReason> {
        let store = self.store.as_ref().filter(|_| keep == Keep::Stored);
        let load = || {
            let reader = store.and_then(|store| Reader::new(name, store.open(name).ok()?).ok());
            let reader = reader.filter(|reader| usize::try_from(reader.claimed_len()).is_ok_and(&fits));
            reader.map_or(Ok(None), |reader| Ok::<_, StopReason>(reader.load(|| budget.check())?.and_then(&parse)))
        };
        if let Some(table) = load()? {
            return Ok(table);
        }
        // Another process may be building the same table, and then it is there when the turn comes.
        let _turn = store.map(|store| BuildTurn::wait(&**store, name, || budget.check())).transpose()?;
        if let Some(table) = load()? {
            return Ok(table);
        }
        let pages = build()?;
        if let Some(Err(error)) = store.map(|store| store.save(name, &[&format::header(name, &pages), &pages])) {
            lock(&self.shelf).save_failure = Some(error);
        }
        Ok(parse(pages).expect("a table that was just built is well formed"))
    }
}
