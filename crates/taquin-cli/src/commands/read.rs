use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;

use crate::flags::{self, Output, Rules};
use crate::shell::console;
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::pictures::Pictures;

#[derive(Args)]
pub struct Read {
    /// A PNG, JPEG or WebP file, or - for standard input
    image: PathBuf,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    output: Output,
}

impl Read {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of_file(&self.image);
        self.output.reporting(|| {
            let request = flags::request(&[&self.rules])?;
            let seen =
                self.pictures.read(&request, source.open()?).map_err(|error| anyhow!(source.locate(None, error)))?;
            seen.warnings().into_iter().for_each(console::warn);
            self.output.print(&seen.reading, || seen.line())?;
            Ok(Exit::Success)
        })
    }
}
