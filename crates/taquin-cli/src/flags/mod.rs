//! Groups of flags that several subcommands share. Each is defined once, and fills its part of the library's request.

mod limits;
mod method;
mod output;
mod records;
mod rules;
mod stages;
mod tool;

use anyhow::Result;
pub use limits::{Limits, Resources};
pub use method::{MethodFlags, PartitionFlag};
pub use output::Output;
pub use records::{Recorder, Records};
pub use rules::Rules;
pub use stages::{InStages, Practice};
use taquin::SolverBuilder;
use taquin::text::Dialect;
use taquin_wire::{Request, Session};
pub use tool::{Batch, ToolFlags};

use crate::shell::{console, signals};

pub trait Flags {
    fn fill(&self, request: &mut Request) -> Result<()>;
}

pub fn request(groups: &[&dyn Flags]) -> Result<Request> {
    let mut request = Request::new(Dialect::Command);
    groups.iter().try_for_each(|group| group.fill(&mut request))?;
    Ok(request)
}

/// A session with this machine's cores, memory and cache.
pub fn direct(request: Request) -> Result<Session> {
    let solver = request.resources(SolverBuilder::for_this_machine()).build();
    Ok(Session::new(request)?.with_solver(solver))
}

/// Like [`direct`], with progress on the terminal. From here on, Ctrl-C asks for the best answer so far.
pub fn searching(request: Request) -> Result<Session> {
    Ok(direct(request)?.map_options(|options| options.interrupt(signals::interrupt()).observer(console::observe)))
}
