//! Groups of flags that several subcommands share, each defined once.

mod limits;
mod method;
mod output;
mod rules;

pub use limits::{Limits, Resources};
pub use method::Method;
pub use output::Output;
pub use rules::Rules;
