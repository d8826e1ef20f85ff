//! Shell completions and manual pages, made from the flags' definitions.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};

use super::Cli;
use crate::shell::console;
use crate::shell::exit::Exit;

#[derive(Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "taquin", &mut script);
        console::print(&String::from_utf8(script)?)?;
        Ok(Exit::Success)
    }
}

#[derive(Args)]
pub struct Man {
    /// Write the page, and one for each subcommand, into this folder instead
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<Exit> {
        if let Some(folder) = self.output {
            std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                .with_context(|| format!("cannot write to {}", folder.display()))?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command()).render(&mut page)?;
            console::print(&String::from_utf8(page)?)?;
        }
        Ok(Exit::Success)
    }
}
