//! The process's surroundings: arguments that may be files, the standard streams, signals and exit statuses.

pub mod cases;
pub mod console;
pub mod exit;
pub mod files;
pub mod heap;
pub mod human;
pub mod input;
#[cfg_attr(not(feature = "pictures"), path = "no_pictures.rs")]
pub mod pictures;
pub mod printer;
pub mod queue;
pub mod rows;
pub mod signals;
pub mod stages;
