use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use serde::Serialize;
use taquin_picture::Reading;
use taquin_wire::Case;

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

/// With its goal, the JSON can be read back as the same puzzle.
#[derive(Serialize)]
struct WithGoal<'a> {
    #[serde(flatten)]
    reading: &'a Reading,
    goal: String,
}

impl Read {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of_file(&self.image);
        self.output.reporting(|| {
            let request = flags::request(&[&self.rules])?;
            let seen =
                self.pictures.read(&request, source.open()?).map_err(|error| anyhow!(source.locate(None, error)))?;
            seen.warnings().into_iter().for_each(console::warn);
            let goal = Case::new(&request.setup()?, seen.board().clone().into()).goal().to_string();
            self.output.print(&WithGoal { reading: &seen.0, goal }, || format!("{}\n", seen.board()))?;
            Ok(Exit::Success)
        })
    }
}
