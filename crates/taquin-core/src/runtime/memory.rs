//! One account of memory for all of a solver's tables and searches.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::StopReason;

/// A limit in bytes, and how much of it is reserved. Every large allocation reserves first. Clones share the account.
#[derive(Clone)]
pub struct Memory(Arc<Account>);

struct Account {
    limit: usize,
    reserved: AtomicUsize,
    reclaim: Box<dyn Fn() -> bool + Send + Sync>,
}

/// Bytes that count against the limit until this is dropped. Keep it beside what it pays for.
pub struct Reservation {
    memory: Memory,
    bytes: usize,
}

impl Memory {
    /// When the account is full, `reclaim` is asked to drop something that is only cached, and says whether it did.
    pub fn new(limit: usize, reclaim: impl Fn() -> bool + Send + Sync + 'static) -> Memory {
        Memory(Arc::new(Account { limit, reserved: AtomicUsize::new(0), reclaim: Box::new(reclaim) }))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, StopReason> {
        let mut reservation = Reservation { memory: self.clone(), bytes: 0 };
        reservation.resize(bytes).map(|()| reservation)
    }
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Changes what is reserved. If that does not fit, the reservation stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), StopReason> {
        let Account { limit, reserved, reclaim } = &*self.memory.0;
        let changed = |total: usize| (total - self.bytes).checked_add(bytes).filter(|total| total <= limit);
        while reserved.fetch_update(Relaxed, Relaxed, changed).is_err() {
            if bytes > *limit || !reclaim() {
                return Err(StopReason::Memory);
            }
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.0.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

#[test]
fn reservations_share_one_limit_and_cached_ones_give_way() {
    let cached = Arc::new(std::sync::Mutex::new(None));
    let slot = cached.clone();
    let memory = Memory::new(100, move || super::lock(&slot).take().is_some());
    *super::lock(&cached) = memory.reserve(50).ok();
    let mut first = memory.reserve(40).unwrap();
    assert!(memory.reserve(101).is_err() && super::lock(&cached).is_some());
    assert!(first.resize(70).is_ok() && super::lock(&cached).is_none());
    assert!(memory.reserve(31).is_err() && first.resize(101).is_err() && first.bytes() == 70);
    drop(first);
    assert!(memory.reserve(100).is_ok());
}
