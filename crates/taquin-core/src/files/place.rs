//! Where a path leads.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many links as Linux follows. A longer chain is a loop.
const MAX_LINKS: usize = 40;

/// The file that a write to this path would reach, through any links. It need not exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder_of(&path).join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("it is a loop of links"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether the path is a name such as `/dev/fd/1`.
fn is_descriptor(path: &Path) -> bool {
    let holds_descriptors =
        |folder: PathBuf| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
    fs::canonicalize(folder_of(path)).is_ok_and(holds_descriptors)
}

/// The stream behind a name such as `/dev/fd/1`, if the path is one.
#[cfg(unix)]
pub(super) fn open_descriptor(path: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;
    // A copy of a standard stream shares its position, so what others write to it later comes after our text.
    is_descriptor(path).then(|| match path.file_name().and_then(|name| name.to_str()) {
        Some("1") => io::stdout().as_fd().try_clone_to_owned().map(File::from),
        Some("2") => io::stderr().as_fd().try_clone_to_owned().map(File::from),
        _ => File::options().append(true).open(path),
    })
}

#[cfg(not(unix))]
pub(super) fn open_descriptor(_: &Path) -> Option<io::Result<File>> {
    None
}
