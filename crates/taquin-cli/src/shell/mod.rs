//! The process's surroundings: arguments that may be files, the standard streams, signals and exit statuses.

pub mod console;
pub mod exit;
pub mod human;
pub mod input;
pub mod queue;
pub mod signals;
