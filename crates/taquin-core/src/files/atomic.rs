//! Files that are replaced whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::PARTIAL_PREFIX;
use super::lock::{create_locked, remove_abandoned};
use super::place::{destination, folder_of, open_descriptor};

/// Replaces a file with the joined parts, so that even after a crash it holds either the old or the new content.
pub fn write_atomically(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    AtomicFile::with_content(path, parts)?.commit()
}

/// New content for a file, which takes the old content's place on [`AtomicFile::commit`]. A link is written through.
/// A device, a pipe or an open descriptor such as `/dev/stdout` cannot be replaced, and is added to.
#[derive(Debug)]
pub struct AtomicFile(Target);

#[derive(Debug)]
enum Target {
    Replaced { partial: NamedTempFile, path: PathBuf },
    Stream(File),
}

impl AtomicFile {
    /// Begins the new content, so a place that cannot be written is found out here.
    pub fn create(path: &Path) -> io::Result<AtomicFile> {
        let path = destination(path)?;
        if let Some(stream) = open_descriptor(&path) {
            return Ok(AtomicFile(Target::Stream(stream?)));
        }
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(AtomicFile(Target::Stream(File::options().write(true).open(path)?)));
        }
        remove_abandoned(folder_of(&path));
        let partial = tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder_of(&path), create_locked)?;
        if let Some(old) = old {
            inherit(partial.as_file(), &path, &old)?;
        }
        Ok(AtomicFile(Target::Replaced { partial, path }))
    }

    pub(crate) fn with_content(path: &Path, parts: &[&[u8]]) -> io::Result<AtomicFile> {
        let mut file = AtomicFile::create(path)?;
        let bytes = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        // The system would not refuse such a write, but end the process.
        if matches!(file.0, Target::Replaced { .. }) && file_size_limit().is_some_and(|limit| bytes > limit) {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "it is above the limit on file sizes (ulimit -f)"));
        }
        parts.iter().try_for_each(|part| file.write_all(part))?;
        Ok(file)
    }

    /// Puts the new content in place, once it is safely on the disk.
    pub fn commit(self) -> io::Result<()> {
        let Target::Replaced { partial, path } = &self.0 else { return Ok(()) };
        partial.as_file().sync_all()?;
        let folder = folder_of(path).to_owned();
        self.commit_unsynced()?;
        // Until the folder is synced, a power cut can undo the renaming. Not every system can sync one.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    pub(crate) fn commit_unsynced(self) -> io::Result<()> {
        match self.0 {
            Target::Replaced { partial, path } => partial.persist(path).map(drop).map_err(|failure| failure.error),
            Target::Stream(_) => Ok(()),
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Target::Replaced { partial, .. } => partial.as_file_mut().write(bytes),
            Target::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives the new file the old one's mode and owner, and refuses to replace one that could not be written in place.
fn inherit(partial: &File, path: &Path, old: &Metadata) -> io::Result<()> {
    // The superuser may write to anything, but a file was made read-only for a reason.
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let new = partial.metadata()?;
        // Only the superuser can give a file away. For anyone else, the group may still be kept.
        if (new.uid(), new.gid()) != (old.uid(), old.gid())
            && fchown(partial, Some(old.uid()), Some(old.gid())).is_err()
        {
            let _ = fchown(partial, None, Some(old.gid()));
        }
    }
    partial.set_permissions(old.permissions())
}

#[cfg(unix)]
fn file_size_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Fsize).current
}

#[cfg(not(unix))]
fn file_size_limit() -> Option<u64> {
    None
}

#[cfg(all(test, unix))]
#[test]
fn a_link_is_written_through_and_content_that_is_not_committed_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let (link, file) = (folder.path().join("link"), folder.path().join("file"));
    std::os::unix::fs::symlink("file", &link).unwrap();
    write_atomically(&link, &[b"o", b"ld"]).unwrap();
    AtomicFile::create(&link).unwrap().write_all(b"new").unwrap();
    assert!(link.is_symlink() && fs::read(file).unwrap() == b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert_eq!(write_atomically(&file, &[b"new"]).unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!((fs::read(file).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (b"old".to_vec(), 1));
}

#[cfg(all(test, unix))]
#[test]
fn a_replaced_file_keeps_its_mode_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    // This fails unless the superuser runs the tests, and then only the mode is put to the test.
    let _ = chown(&file, Some(1234), Some(5678));
    let describe = || fs::metadata(&file).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
    let before = describe();
    write_atomically(&file, &[b"new"]).unwrap();
    assert_eq!(describe(), before);
}

#[test]
fn what_a_killed_writer_left_is_tidied_and_a_live_writer_is_not_disturbed() {
    let folder = tempfile::tempdir().unwrap();
    let mut live = AtomicFile::create(&folder.path().join("slow")).unwrap();
    let left = folder.path().join(format!("{PARTIAL_PREFIX}abc123"));
    fs::write(&left, "half").unwrap();
    write_atomically(&folder.path().join("quick"), &[b"quick"]).unwrap();
    live.write_all(b"slow").and_then(|()| live.commit()).unwrap();
    assert!(!left.exists() && fs::read(folder.path().join("slow")).unwrap() == b"slow");
}
