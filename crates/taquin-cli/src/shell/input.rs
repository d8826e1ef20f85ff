//! Arguments that are either the text itself, a file's name, or `-` for standard input.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use taquin::text::{Flaw, Format, Setup, decode, opens_with_moves};

use super::console;

/// The most that is read whole, in MiB: room for any solution of the largest board, in any notation.
const MAX_TEXT_MIB: u64 = 512;
/// The same for one board, goal or partition: the longest record, in UTF-16.
const MAX_SHORT_TEXT_MIB: u64 = 8;
/// A file that is no text nearly always has a zero this early.
const OPENING_BYTES: u64 = 4096;

#[derive(Clone, Debug)]
pub enum Source {
    StandardInput,
    File(PathBuf),
    Argument(String),
}

impl Source {
    /// Where an argument that is a board, or names a file of boards, leads.
    pub fn of_board(argument: &Path) -> Source {
        let is_name = |text: &str| {
            let has_words = text.contains(|c: char| c.is_alphabetic() && !"xXgG".contains(c));
            let is_board = text.contains(['\n', '>', '[', ' ']) || text.starts_with(|c: char| c.is_ascii_digit());
            let has_extension =
                argument.extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
            // A board in letters or base 36 looks like a name, until it is read.
            has_words && (!is_board || has_extension) && !reads_as_board(text)
        };
        Source::choose(argument, is_name)
    }

    /// The argument is no path, because it may be empty.
    pub fn of_moves(argument: &OsStr) -> Source {
        let is_name = |text: &str| {
            let has_comment = text.contains(['#', '\n']) || text.contains(" //") || text.contains("// ");
            let moves = text.split_once("//").filter(|(moves, _)| !moves.is_empty()).map_or(text, |(moves, _)| moves);
            !has_comment && (moves.contains(['/', '\\']) || moves.replace(". ", "").contains('.'))
        };
        Source::choose(Path::new(argument), is_name)
    }

    pub fn of_file(argument: &Path) -> Source {
        Source::choose(argument, |_| true)
    }

    /// `is_name` tells whether text that names no file was meant to, so that the error is about the file.
    fn choose(argument: &Path, is_name: impl Fn(&str) -> bool) -> Source {
        match argument.to_str() {
            Some("-") => Source::StandardInput,
            Some(text) if !argument.exists() && !is_name(text) => Source::Argument(text.to_owned()),
            _ => Source::File(argument.to_owned()),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Source::StandardInput => {
                static IS_TAKEN: AtomicBool = AtomicBool::new(false);
                ensure!(!IS_TAKEN.swap(true, Ordering::Relaxed), "standard input can stand for only one argument");
                if io::stdin().is_terminal() {
                    let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    console::complain(format_args!("reading from the keyboard; {keys} ends the input"));
                }
                Box::new(io::stdin())
            }
            Source::File(path) => {
                ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
                Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
            }
            Source::Argument(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    /// The whole text of a batch.
    pub fn text(&self) -> Result<String> {
        self.text_within(|_| MAX_TEXT_MIB)
    }

    /// The whole text of one board, goal or partition.
    pub fn short_text(&self) -> Result<String> {
        self.text_within(|_| MAX_SHORT_TEXT_MIB)
    }

    /// The whole text of moves. Only one that opens with some may be long.
    pub fn moves_text(&self) -> Result<String> {
        self.text_within(|opening| if opens_with_moves(opening) { MAX_TEXT_MIB } else { MAX_SHORT_TEXT_MIB })
    }

    /// Refuses what is too long, or no text, as soon as that shows. `mib` gives the limit for a text's opening.
    fn text_within(&self, mib: impl Fn(&str) -> u64) -> Result<String> {
        let mut stream = self.open()?;
        let mut bytes = Vec::new();
        let unreadable = || self.locate(None, "cannot read");
        stream.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes).with_context(unreadable)?;
        ensure!(!decode(&bytes).contains('\0'), self.locate(None, Flaw::Foreign(Format::Binary)));
        let mib = mib(&decode(&bytes));
        let limit = mib << 20;
        let too_long = || self.locate(None, format_args!("the input is above the limit of {mib} MiB"));
        if let Source::File(path) = self {
            ensure!(!path.metadata().is_ok_and(|file| file.len() > limit), too_long());
        }
        // A keyboard ends its input only once.
        if bytes.len() as u64 == OPENING_BYTES {
            stream.take(limit).read_to_end(&mut bytes).with_context(unreadable)?;
        }
        ensure!(bytes.len() as u64 <= limit, too_long());
        Ok(decode(&bytes).into_owned())
    }

    /// A message with its place in front.
    pub fn locate(&self, line: Option<usize>, message: impl std::fmt::Display) -> String {
        match (self, line) {
            (Source::File(path), Some(line)) => format!("{}, line {line}: {message}", path.display()),
            (Source::File(path), None) => format!("{}: {message}", path.display()),
            (Source::Argument(text), _) if !text.contains('\n') => message.to_string(),
            (_, Some(line)) => format!("line {line}: {message}"),
            (_, None) => message.to_string(),
        }
    }
}

/// Whether a text is a board, or one whose only fault is a symbol that it has twice.
fn reads_as_board(text: &str) -> bool {
    match Setup::new().read_one(text) {
        Ok(entry) => entry.board.size().area() > 4,
        Err(error) => matches!(error.flaw(), Flaw::RepeatedSymbol(_)) && !text.contains(['.', '/', '_', '-']),
    }
}
