//! The files that a command writes. Each is replaced whole or not at all, and never is one of its inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use taquin_core::files::{AtomicFile, destination, write_atomically};

use super::console;

/// Refuses, before any work is done, an output that is also an input, another output, or the file that a standard
/// stream goes to. An input that names no file, such as a board, is passed over.
pub fn keep_apart(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    let inputs: Vec<Handle> =
        inputs.iter().filter_map(|path| if is_standard(path) { Handle::stdin().ok() } else { handle(path) }).collect();
    let streams = [(Handle::stdout(), "standard output"), (Handle::stderr(), "standard error")];
    let mut taken = Vec::new();
    for output in outputs.iter().filter(|path| !is_standard(path)) {
        let (name, file) = (output.display(), handle(output));
        ensure!(!file.as_ref().is_some_and(|file| inputs.contains(file)), "{name} is both the input and the output");
        let Some(place) = place(output) else { continue };
        for (stream, stream_name) in &streams {
            let is_behind = file.is_some() && stream.as_ref().ok() == file.as_ref();
            ensure!(!is_behind, "{name} is named for two outputs: {stream_name} goes there too");
        }
        ensure!(!taken.contains(&place), "{name} is named for two outputs");
        taken.push(place);
    }
    Ok(())
}

/// Only a plain file has one, since opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The file that a write would replace, through any links. It need not exist. A stream is added to, and has none.
fn place(path: &Path) -> Option<PathBuf> {
    let path = destination(path).ok()?;
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) || path.starts_with("/dev/fd") {
        return None;
    }
    let in_folder = || Some(std::path::absolute(&path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder)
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
