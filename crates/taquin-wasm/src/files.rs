//! The files that JavaScript keeps between visits: the solver's tables, and proofs that are not finished.

use std::io::{self, BufReader, Read};

use taquin::work::Proof;
use taquin::{Puzzle, Store};
use taquin_wire::to_json;
use wasm_bindgen::prelude::wasm_bindgen;

/// Each read is a round trip to the browser's own process, so reads are large.
const BYTES_PER_READ: usize = 4 << 20;

#[wasm_bindgen]
extern "C" {
    /// The class in `web/package/files.ts`. Its methods must not throw.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "{
        has(name: string): boolean;
        read(name: string, offset: number, into: Uint8Array): number;
        write(name: string, head: Uint8Array, body: Uint8Array): void;
        remove(name: string): void;
    }")]
    pub type Files;

    #[wasm_bindgen(method)]
    fn has(this: &Files, name: &str) -> bool;

    #[wasm_bindgen(method)]
    fn read(this: &Files, name: &str, offset: usize, into: &mut [u8]) -> usize;

    #[wasm_bindgen(method)]
    fn write(this: &Files, name: &str, head: &[u8], body: &[u8]);

    #[wasm_bindgen(method)]
    fn remove(this: &Files, name: &str);
}

struct OpenFile<'a> {
    files: &'a Files,
    name: String,
    offset: usize,
}

impl Read for OpenFile<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.files.read(&self.name, self.offset, into);
        self.offset += count;
        Ok(count)
    }
}

impl Store for Files {
    fn contains(&self, name: &str) -> bool {
        self.has(name)
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        if !self.has(name) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let file = OpenFile { files: self, name: name.to_owned(), offset: 0 };
        Ok(Box::new(BufReader::with_capacity(BYTES_PER_READ, file)))
    }

    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        // The last part is the table itself, which must not be copied here.
        if let Some((body, head)) = parts.split_last() {
            self.write(name, &head.concat(), body);
        }
        Ok(())
    }
}

/// The file of one puzzle's proof, in the format of the command's checkpoints.
pub(crate) struct ProofFile {
    files: Files,
    name: String,
}

impl ProofFile {
    pub fn new(files: &Files, puzzle: &Puzzle) -> ProofFile {
        // `web/package/store.ts` tells proofs from tables by the first word.
        ProofFile { files: files.clone(), name: format!("proof {}", to_json(puzzle)) }
    }

    /// A file that is damaged is as good as none.
    pub fn load(&self, puzzle: &Puzzle) -> Option<Proof> {
        let text = io::read_to_string(self.files.open(&self.name).ok()?).ok()?;
        Proof::read(puzzle, &text).ok()
    }

    /// A complete proof has nothing to go on from, so its file is deleted.
    pub fn save(&self, proof: &Proof) {
        if proof.is_complete() {
            self.files.remove(&self.name);
        } else {
            self.files.write(&self.name, &[], proof.to_json().as_bytes());
        }
    }
}
