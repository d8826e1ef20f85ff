//! The files that a command writes. Each is replaced whole or not at all, and never is one of its inputs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use taquin_core::files::{AtomicFile, write_atomically};

use super::console;

/// Refuses, before any work is done, an output that is also an input or another output. An input that names no file,
/// such as a board, is passed over.
pub fn keep_apart(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    // Opening a pipe would wait for its other end.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = |path: &Path| if is_standard(path) { Handle::stdin().ok() } else { file(path) };
    let outputs: Vec<&Path> = outputs.iter().copied().filter(|path| !is_standard(path)).collect();
    for (index, &output) in outputs.iter().enumerate() {
        let target = file(output);
        let is_target = |other: Option<Handle>| other.is_some() && other == target;
        let is_input = target.is_some() && inputs.iter().any(|path| is_target(input(path)));
        ensure!(!is_input, "{} is both the input and the output", output.display());
        let is_new_twin = |other: &Path| !output.exists() && place(other).is_some_and(|it| Some(it) == place(output));
        let is_taken = outputs[..index].iter().any(|other| is_target(file(other)) || is_new_twin(other));
        ensure!(!is_taken, "{} is named for two outputs", output.display());
    }
    Ok(())
}

/// Where a file that may not exist yet would be.
fn place(path: &Path) -> Option<std::path::PathBuf> {
    Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Whether the argument stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

pub fn expect_svg(path: &Path) -> Result<()> {
    let is_svg = path.extension().is_none() || has_ending(path, "svg");
    ensure!(is_svg, "the picture is SVG, so {} should end in .svg", path.display());
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    if is_standard(path) {
        return Ok(console::print(text)?);
    }
    write_atomically(path, &[text.as_bytes()]).with_context(|| format!("cannot write {}", path.display()))
}

/// Finds out before a long job, and not after it, that a file cannot be made.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe and closing it again would end its reader's input.
    if !is_standard(path) && (path.is_file() || path.is_dir() || !path.exists()) {
        AtomicFile::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
