use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use taquin::tools::Sheet;

use crate::flags::{Batch, InStages, ToolFlags};
use crate::shell::exit::Exit;
use crate::shell::printer::{Layout, Printer};
use crate::shell::{files, signals};

#[derive(Args)]
pub struct RenderArgs {
    /// A board, a file of boards for one sheet, or - for standard input
    board: PathBuf,
    /// Moves to animate, in any notation; a file; or -; for several boards, a line each [default: each record's own]
    moves: Option<OsString>,
    /// Where to write the picture [default: standard output]
    #[arg(short = 'o', long = "output", value_name = "FILE.svg")]
    file: Option<PathBuf>,
    #[command(flatten)]
    stages: InStages,
    #[command(flatten)]
    flags: ToolFlags,
}

impl RenderArgs {
    pub fn run(self) -> Result<Exit> {
        let output = &self.flags.output;
        output.reporting(|| {
            let file = self.file.as_deref().filter(|file| !files::is_standard(file));
            if let Some(file) = file {
                let inputs = [
                    Some(&*self.board),
                    self.moves.as_deref().map(Path::new),
                    self.flags.rules.goal_argument(),
                    self.stages.argument(),
                ];
                files::keep_apart(&Vec::from_iter(inputs.into_iter().flatten()), &[file])?;
                files::expect_svg(file)?;
            }
            let Batch { session, jobs } = self.flags.batch(&self.board, self.moves.as_deref(), &[&self.stages])?;
            let (mut printer, mut sheet) = (Printer::new(output).or(Layout::Figure), Sheet::new());
            let has_picture_each = output.json && file.is_none();
            printer.each(jobs, |printer, origin, case| {
                case.well_formed()?;
                match has_picture_each {
                    true => Ok(printer.print(origin, &session.render(case)?, String::new)?),
                    false => Ok(session.draw_on(&mut sheet, case)?),
                }
            })?;
            // A picture with a board left out would pass for a whole one.
            if has_picture_each || printer.exit() != Exit::Success || signals::was_received() {
                return Ok(printer.exit());
            }
            files::write(file.unwrap_or(Path::new("-")), &sheet.svg())?;
            output.print(&json!({ "file": file.map(Path::to_string_lossy) }), String::new)?;
            Ok(Exit::Success)
        })
    }
}
