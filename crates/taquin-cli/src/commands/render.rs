use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use taquin::text::Verdict;
use taquin::tools::render_svg;
use taquin::write_atomically;

use crate::flags::{Limits, Output, Rules};
use crate::shell::exit::Exit;

#[derive(Args)]
pub struct Render {
    /// A board, a file, or - for standard input
    board: PathBuf,
    /// Moves to animate, in any notation; a file; or -
    moves: Option<OsString>,
    /// Where to write the picture [default: standard output]
    #[arg(short = 'o', long = "output", value_name = "FILE.svg")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    // Nothing here searches, but one set of flags should work for every tool.
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Render {
    pub fn run(self) -> Result<Exit> {
        self.output.reporting(&self.board, |source| {
            let (setup, entry) = self.rules.entry(source)?;
            let goal = match setup.puzzle(&entry) {
                // An unsolvable board makes as good a picture as any.
                Err(report) if report.status == Verdict::Unsolvable => setup.goal_of(&entry),
                puzzle => puzzle?.goal().clone(),
            };
            let moves = self.moves.as_ref().map(|moves| self.output.read_moves(&entry.board, moves)).transpose()?;
            let svg = render_svg(&entry.board, &goal, &moves.unwrap_or_default())?;
            let Some(file) = self.file.as_ref().filter(|file| file.as_os_str() != "-") else {
                self.output.print(|| json!({ "svg": svg }), || svg.clone())?;
                return Ok(Exit::Success);
            };
            let is_svg = file.extension().is_none_or(|end| end.eq_ignore_ascii_case("svg"));
            ensure!(is_svg, "the picture is SVG, so {} should end in .svg", file.display());
            write_atomically(file, &[svg.as_bytes()]).with_context(|| format!("cannot write {}", file.display()))?;
            self.output.print(|| json!({ "file": file.to_string_lossy() }), String::new)?;
            Ok(Exit::Success)
        })
    }
}
