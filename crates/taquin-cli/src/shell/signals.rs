//! Ctrl-C and SIGTERM. They end the process as usual until a search starts; then they ask it for its best answer.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use taquin::Interrupt;

use super::exit::Exit;

/// Tools such as `timeout` send one signal twice in an instant, which is no sign of impatience.
const SAME_SIGNAL: Duration = Duration::from_millis(500);

static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

/// The switch that a signal triggers. A second signal ends the process.
pub fn interrupt() -> Interrupt {
    let install = || {
        // If no handler can be set, a signal still ends the process, only without an answer.
        let _ = ctrlc::set_handler(receive);
        Interrupt::new()
    };
    INTERRUPT.get_or_init(install).clone()
}

pub fn receive() {
    if FIRST_SIGNAL.get_or_init(Instant::now).elapsed() > SAME_SIGNAL {
        std::process::exit(Exit::Interrupted as i32);
    }
    interrupt().trigger();
}

pub fn was_received() -> bool {
    FIRST_SIGNAL.get().is_some()
}
