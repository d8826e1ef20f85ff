//! Five public programs' files and protocols. Each module only reads and writes its format.

pub mod klotski;
pub mod patterns;
mod referee;
pub mod two_blank;
pub mod weighted;
mod words;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use taquin::{Answer, write_atomically};

use crate::shell::{console, human};

/// Refuses, before any work is done, an output file that is the input.
fn check_output(input: &Path, output: &Path) -> Result<()> {
    let is_input = input.is_file() && input.canonicalize().ok() == output.canonicalize().ok();
    ensure!(!is_input, "{} is both the input and the output", input.display());
    Ok(())
}

fn write_output(path: &Path, text: &str) -> Result<()> {
    if path.as_os_str() == "-" {
        return Ok(console::print(text)?);
    }
    write_atomically(path, &[text.as_bytes()]).with_context(|| format!("cannot write {}", path.display()))
}

/// These formats have no place to say that an answer lacks its proof.
fn warn_if_unproved(what: impl std::fmt::Display, answer: &Answer) {
    if !answer.is_optimal() {
        console::warn(format_args!("{what}: {}", human::strength(answer.status, answer.lower_bound)));
    }
}
