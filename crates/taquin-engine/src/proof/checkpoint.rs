//! A proof's file, which a run reads when it starts and replaces as it goes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use taquin_core::decode;
use taquin_core::files::{FileLock, write_atomically};
use taquin_model::Puzzle;

use super::{CheckpointError, FormatError, Proof};

/// A file that does not look like a checkpoint within this many bytes is something else, and is not read on.
const HEAD_BYTES: u64 = 4096;

/// The file of one proof. Nobody else can open it while this lasts, so no slower run can take its bound back.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    _lock: FileLock,
}

impl Checkpoint {
    /// Takes the file, which need not exist yet.
    pub fn open(path: impl Into<PathBuf>) -> Result<Checkpoint, CheckpointError> {
        let path = path.into();
        let source = match FileLock::beside(&path) {
            Ok(Some(_lock)) => return Ok(Checkpoint { path, _lock }),
            Ok(None) => FormatError::InUse,
            Err(error) => cannot_be("written", error),
        };
        Err(CheckpointError { path, source })
    }

    /// The saved proof, if the file exists.
    pub fn load(&self, puzzle: &Puzzle) -> Result<Option<Proof>, CheckpointError> {
        let proof = match read(&self.path) {
            Ok(bytes) => Proof::read(puzzle, &decode(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(cannot_be("read", error)),
        };
        proof.map(Some).map_err(|source| self.error(source))
    }

    /// Replaces the file, whole or not at all.
    pub fn save(&self, proof: &Proof) -> Result<(), CheckpointError> {
        let written = write_atomically(&self.path, &[proof.to_json().as_bytes(), b"\n"]);
        written.map_err(|error| self.error(cannot_be("written", error)))
    }

    fn error(&self, source: FormatError) -> CheckpointError {
        CheckpointError { path: self.path.clone(), source }
    }
}

fn cannot_be(verb: &'static str, error: io::Error) -> FormatError {
    FormatError::Io { verb, source: error.into() }
}

/// The whole of a checkpoint, but only the head of any other file, which is enough to refuse it.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for its other end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    if could_be_checkpoint(&decode(&bytes)) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A tool that sorts the keys of JSON puts `checksum` first, and `format` after the long content.
fn could_be_checkpoint(head: &str) -> bool {
    head.trim_start().starts_with('{') && ["\"taquin-checkpoint\"", "\"checksum\""].iter().any(|key| head.contains(key))
}
