use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use taquin::tools::{StageError, Stages};
use taquin_wire::{Request, values};

use super::Flags;
use crate::shell::input::Source;

#[derive(Args)]
pub struct InStages {
    /// Work as people do, one part of the board at a time: tiles (for beginners), rows, fringe, or a file of partial goals
    #[arg(long, value_name = "METHOD", help_heading = "Stages")]
    stages: Option<PathBuf>,
}

/// For the commands that deal boards.
#[derive(Args)]
pub struct Practice {
    #[command(flatten)]
    method: InStages,
    /// Deal boards whose first K stages are done, to practise the rest
    #[arg(long, value_name = "K", requires = "stages", value_parser = values::whole, help_heading = "Stages")]
    solved: Option<u64>,
}

impl InStages {
    /// What `--stages` says, which may name a file.
    pub fn argument(&self) -> Option<&Path> {
        self.stages.as_deref()
    }
}

impl Flags for InStages {
    fn fill(&self, request: &mut Request) -> Result<()> {
        let method = self.argument().map(read_method).transpose();
        request.stages = method.map_err(|error| anyhow!("--stages: {error:#}"))?;
        Ok(())
    }
}

impl Flags for Practice {
    fn fill(&self, request: &mut Request) -> Result<()> {
        request.solved = self.solved;
        self.method.fill(request)
    }
}

/// A method's name wins over a file of that name.
fn read_method(argument: &Path) -> Result<Stages> {
    let text = argument.to_string_lossy();
    if let Some(method) = Stages::named(&text) {
        return Ok(method);
    }
    let source = Source::of_file(argument);
    if matches!(source, Source::File(_)) && !argument.exists() {
        let is_goal = text.contains('?');
        return if is_goal {
            Ok(text.parse()?)
        } else {
            Err(anyhow!("there is no file {text}; {}", StageError::NoMethod))
        };
    }
    source.short_text()?.parse().map_err(|error| anyhow!(source.locate(None, error)))
}
