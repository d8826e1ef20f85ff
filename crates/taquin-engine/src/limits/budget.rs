use std::sync::Arc;
use std::time::Duration;

use taquin_core::{Clock, Interrupt, StopReason};

use super::{Event, Observer};

/// The limits of one job and who hears of it: all that a long loop on any thread needs in order to behave.
#[derive(Clone)]
pub struct Budget {
    clock: Arc<dyn Clock>,
    started: Duration,
    pub time_limit: Option<Duration>,
    pub node_limit: Option<u64>,
    /// Whether the counts must repeat although there is no node limit.
    pub must_repeat: bool,
    pub interrupt: Interrupt,
    pub observer: Option<Observer>,
}

impl Budget {
    /// No limits, starting now.
    pub fn new(clock: Arc<dyn Clock>) -> Budget {
        let started = clock.now();
        Budget {
            clock,
            started,
            time_limit: None,
            node_limit: None,
            must_repeat: false,
            interrupt: Interrupt::new(),
            observer: None,
        }
    }

    /// No limits, on the system's clock.
    #[cfg(test)]
    pub fn unlimited() -> Budget {
        Budget::new(Arc::new(taquin_core::SystemClock))
    }

    /// A budget on the same clock, with no limits and no observer.
    pub fn silent(&self) -> Budget {
        Budget::new(self.clock.clone())
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.now().saturating_sub(self.started)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    /// Whether the answer must be the same on every machine, so that no choice may rest on the clock or the cache.
    pub fn is_repeatable(&self) -> bool {
        self.node_limit.is_some() || self.must_repeat
    }

    /// The time left, as far as a choice may rest on it.
    pub fn planning_time_left(&self) -> Option<Duration> {
        self.time_left().filter(|_| !self.is_repeatable())
    }

    /// Fails once the time is up or the user has interrupted. It reads the clock, so it is not for every node.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.interrupt.is_triggered() {
            Err(StopReason::Interrupt)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }

    pub fn report(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(&event);
        }
    }
}
