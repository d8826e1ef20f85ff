//! A partition that is written out, or that is in a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use taquin::Partition;
use taquin::text::decode;

use crate::Refusal;
use crate::error::RequestError;

/// Room for a partition of the largest board, with commas and comments, in UTF-16.
const MAX_BYTES: u64 = 1 << 20;

/// The partition in the file of this name, or if there is none, the partition that the name spells.
pub fn read_partition(argument: &Path) -> Result<Partition, Refusal> {
    let name = argument.to_string_lossy().into_owned();
    if !argument.exists() {
        // A partition and a path are both letters, dots and slashes.
        let cause = match name.parse() {
            _ if !name.contains(['/', '\n']) => None,
            Ok(partition) => return Ok(partition),
            Err(cause) => Some(cause),
        };
        return Err(RequestError::NoPartition { name, cause }.into());
    }
    let partition = read_short(argument).and_then(|text| text.parse().map_err(io::Error::other));
    Ok(partition.map_err(|cause| RequestError::PartitionFile { name, cause })?)
}

fn read_short(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("a partition's file has at most 1 MiB"));
    }
    Ok(decode(&bytes).into_owned())
}
