use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::format::{self, Reader};
use super::lock::BuildLock;
use super::{BuildTurn, Store};
use crate::files::{AtomicFile, PARTIAL_PREFIX, remove_abandoned};

const TABLE_SUFFIX: &str = ".table";

/// Tables as files in one folder, which any number of processes may share. When several need the same table, one builds
/// it and the others wait, within their limits. The folder is trusted, as any [`Store`] is.
#[derive(Clone, Debug)]
pub struct DiskStore {
    folder: PathBuf,
}

/// One table in a [`DiskStore`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredTable {
    /// Its name, which says what it holds.
    pub name: String,
    /// The size of its file.
    pub bytes: u64,
}

impl DiskStore {
    /// A store in this folder, which is made when the first table is saved.
    pub fn new(folder: impl Into<PathBuf>) -> DiskStore {
        DiskStore { folder: folder.into() }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tables, by name.
    pub fn list(&self) -> io::Result<Vec<StoredTable>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        let mut tables: Vec<StoredTable> = entries.iter().filter_map(as_table).collect();
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }

    /// Reads a whole table, and says what is wrong with it if anything is.
    pub fn verify(&self, name: &str) -> io::Result<()> {
        Reader::new(name, self.open(name)?)?.verify()
    }

    /// Deletes every table, and what killed builders left, and nothing else. Returns how many files that was.
    pub fn clear(&self) -> io::Result<usize> {
        let tables = self.list()?;
        tables.iter().try_for_each(|table| fs::remove_file(self.path(&table.name)))?;
        Ok(tables.len() + remove_abandoned(&self.folder))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{TABLE_SUFFIX}"))
    }
}

/// The table in a file, if the file is ours. The folder may be shared, so the ending of its name is not enough: it must
/// begin as a table does, or if that is damaged, have a whole name of our making.
fn as_table(entry: &fs::DirEntry) -> Option<StoredTable> {
    let name = entry.file_name().to_str()?.strip_suffix(TABLE_SUFFIX)?.to_owned();
    let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
    let is_ours = is_table_name(&name) || File::open(entry.path()).is_ok_and(format::begins_as_table);
    is_ours.then_some(StoredTable { name, bytes: metadata.len() })
}

/// Whether a name has a board's size in it and ends in a version, as `pattern-4x4-7tiles-fe-0-v1` does.
fn is_table_name(name: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    let is_size =
        |part: &str| part.split_once('x').is_some_and(|(width, height)| is_number(width) && is_number(height));
    name.rsplit_once("-v").is_some_and(|(rest, version)| is_number(version) && rest.split('-').skip(1).any(is_size))
}

impl Store for DiskStore {
    fn contains(&self, name: &str) -> bool {
        self.path(name).is_file()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.path(name))?))
    }

    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // No sync: a table torn by a power cut fails its checksum and is rebuilt.
        AtomicFile::with_content(&self.path(name), parts)?.commit_unsynced()
    }

    fn try_turn(&self, name: &str) -> Option<BuildTurn> {
        let path = self.folder.join(format!("{PARTIAL_PREFIX}{name}.lock"));
        // Where there can be no lock, each process just builds.
        let lock = fs::create_dir_all(&self.folder).and_then(|()| BuildLock::try_take(path));
        lock.map_or_else(|_| Some(BuildTurn::default()), |lock| lock.map(BuildTurn::holding))
    }
}

#[test]
fn clearing_deletes_only_our_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let store = DiskStore::new(folder.path());
    store.save("sound", &[&format::header("sound", b"bits"), b"bits"]).unwrap();
    let foreign = ["periodic.table", "times-v2.table", "notes.txt"];
    for name in foreign.into_iter().chain(["pattern-4x4-7tiles-fe-0-v1.table"]) {
        fs::write(folder.path().join(name), "H He Li").unwrap();
    }
    assert_eq!((store.list().unwrap().len(), store.clear().unwrap()), (2, 2));
    assert!(foreign.iter().all(|name| folder.path().join(name).exists()));
}
