use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// A source of time. WebAssembly needs its own, because `Instant::now` traps there.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment. It never goes back.
    fn now(&self) -> Duration;
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static ORIGIN: OnceLock<Instant> = OnceLock::new();
        ORIGIN.get_or_init(Instant::now).elapsed()
    }
}
