use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use taquin_wire::Session;

use crate::flags::{self, Limits, Output, Rules};
use crate::shell::exit::Exit;
use crate::shell::input::Source;
use crate::shell::{cases, files};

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
        let source = Source::of_board(&self.board);
        self.output.reporting(&source, || {
            let file = self.file.as_deref().filter(|file| file.as_os_str() != "-");
            if let Some(file) = file {
                let inputs = [Some(&*self.board), self.moves.as_deref().map(Path::new), self.rules.goal_argument()];
                files::keep_apart(&Vec::from_iter(inputs.into_iter().flatten()), &[file])?;
                files::expect_svg(file)?;
            }
            let mut request = flags::request(&[&self.rules, &self.output])?;
            let case = cases::only(&request, &source)?;
            case.well_formed()?;
            request.moves = self.moves.as_ref().map(|moves| Source::of_moves(moves).text()).transpose()?;
            let reply = Session::new(request)?.render(&case)?;
            match file {
                Some(file) => {
                    files::write(file, &reply.value.svg)?;
                    self.output.print(&json!({ "file": file.to_string_lossy() }), String::new)?;
                }
                None => self.output.print(&reply, || reply.value.svg.clone())?,
            }
            Ok(Exit::Success)
        })
    }
}
