//! What a search needs from its surroundings, each part replaceable: time, threads and memory.

mod arch;
mod clock;
mod memory;
mod pages;
mod stop;
mod threads;

pub use arch::{prefetch, take_top_bits};
pub use clock::{Clock, SystemClock};
pub use memory::{Memory, Reservation};
pub use pages::Pages;
pub use stop::{Interrupt, StopReason};
pub use threads::{ThreadPool, Threads, lock};
