//! A stored table: a 32-byte header, then the payload. All numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 0..8 | `TAQUINTB` |
//! | 8..16 | format version |
//! | 16..24 | payload length |
//! | 24..32 | XXH3-64 of the table's name and the payload |
//!
//! The name says what the payload is, and ends in the version of its layout. It is hashed, so a file that was
//! renamed counts as damaged.

use std::io::{self, ErrorKind, Read};

use xxhash_rust::xxh3::Xxh3;

use crate::{Pages, StopReason};

#[cfg(target_endian = "big")]
compile_error!("table payloads are little-endian words");

const MAGIC: u64 = u64::from_le_bytes(*b"TAQUINTB");
const VERSION: u64 = 1;

/// Small enough that a piece is still in the processor's cache when it is hashed.
const PIECE: usize = 256 << 10;

fn hasher(name: &str) -> Xxh3 {
    let mut hasher = Xxh3::new();
    hasher.update(name.as_bytes());
    hasher
}

fn damaged(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

/// Whether a file begins as a table of any version does.
#[cfg(not(target_family = "wasm"))]
pub(super) fn begins_as_table(mut file: impl Read) -> bool {
    let mut magic = [0; 8];
    file.read_exact(&mut magic).is_ok() && u64::from_le_bytes(magic) == MAGIC
}

/// What a store keeps in front of a payload.
pub fn header(name: &str, payload: &[u8]) -> [u8; 32] {
    let mut hasher = hasher(name);
    hasher.update(payload);
    bytemuck::cast([MAGIC, VERSION, payload.len() as u64, hasher.digest()])
}

/// A table that is being read and checked.
pub struct Reader<R> {
    source: R,
    hasher: Xxh3,
    expected_hash: u64,
    left: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(name: &str, mut source: R) -> io::Result<Reader<R>> {
        let mut header = [0; 32];
        source.read_exact(&mut header).map_err(|_| damaged("it has no header"))?;
        match bytemuck::cast::<_, [u64; 4]>(header) {
            [MAGIC, VERSION, left, expected_hash] => Ok(Reader { source, hasher: hasher(name), expected_hash, left }),
            [MAGIC, ..] => Err(damaged("it has another format version")),
            _ => Err(damaged("it is not a table")),
        }
    }

    /// The payload's length as the header gives it.
    pub fn claimed_len(&self) -> u64 {
        self.left
    }

    fn fill(&mut self, piece: &mut [u8]) -> io::Result<()> {
        self.source.read_exact(piece).map_err(|_| damaged("it is cut short"))?;
        self.hasher.update(piece);
        self.left -= piece.len() as u64;
        Ok(())
    }

    /// Copies the payload into memory of our own and checks that copy. `None` means that it is damaged.
    pub fn load(mut self, keep_limits: impl Fn() -> Result<(), StopReason>) -> Result<Option<Pages>, StopReason> {
        let mut pages = Pages::zeroed(usize::try_from(self.left).map_err(|_| StopReason::Memory)?)?;
        for piece in pages.chunks_mut(PIECE) {
            keep_limits()?;
            if self.fill(piece).is_err() {
                return Ok(None);
            }
        }
        Ok(self.verify().is_ok().then_some(pages))
    }

    /// Checks the whole payload without keeping what is still unread.
    pub fn verify(mut self) -> io::Result<()> {
        let mut buffer = vec![0; self.left.min(PIECE as u64) as usize];
        while self.left > 0 {
            let count = self.left.min(PIECE as u64) as usize;
            self.fill(&mut buffer[..count])?;
        }
        if self.hasher.digest() != self.expected_hash {
            return Err(damaged("its checksum is wrong"));
        }
        if self.source.read(&mut [0])? > 0 { Err(damaged("it is too long")) } else { Ok(()) }
    }
}
