//! The `taquin` command: a thin layer of flags, files and screens over the library.
//!
//! It is a library only so that the Python package can carry the command too. Programs should use the crate `taquin`.

mod classic;
mod commands;
mod flags;
mod screen;
mod shell;

use std::ffi::OsString;

use clap::Parser;

/// Runs the command with these arguments, its own name first, and returns the exit status.
///
/// It takes over the process's signals and may end the process, so call it once, and then exit.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    shell::signals::survive_file_size_limit();
    shell::exit::conclude(commands::Cli::parse_from(arguments).run()) as u8
}
