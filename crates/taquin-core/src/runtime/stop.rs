use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Why a search ended without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// An [`Interrupt`], or a caller that finished early.
    Interrupt,
    /// The chosen algorithm proves nothing more.
    Algorithm,
}

impl StopReason {
    /// The name in JSON answers.
    pub fn name(self) -> &'static str {
        match self {
            StopReason::Time => "time",
            StopReason::Nodes => "nodes",
            StopReason::Memory => "memory",
            StopReason::Interrupt => "interrupt",
            StopReason::Algorithm => "algorithm",
        }
    }
}

/// A switch that makes searches return their best answer so far. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// A switch that is off.
    pub fn new() -> Interrupt {
        Interrupt::default()
    }

    /// Stops every search that has this switch, now and later.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Interrupt::trigger`] was called.
    pub fn is_triggered(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
