//! The only code in the library that asks about the machine, and only when a front end calls it.

use std::path::PathBuf;

use super::SolverBuilder;
use crate::tables::DiskStore;

impl SolverBuilder {
    /// All cores, half of the memory that the process may use, and [`DiskStore::for_this_user`].
    pub fn for_this_machine() -> SolverBuilder {
        let mut builder = SolverBuilder::default().threads(std::thread::available_parallelism().map_or(1, usize::from));
        if let Some(bytes) = usable_memory() {
            builder = builder.memory(bytes / 2);
        }
        match DiskStore::for_this_user() {
            Some(store) => builder.store(store),
            None => builder,
        }
    }
}

impl DiskStore {
    /// The folder that `TAQUIN_CACHE` names, or else `taquin` in the platform's cache folder, if it has one.
    pub fn for_this_user() -> Option<DiskStore> {
        let chosen = std::env::var_os("TAQUIN_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(directories::BaseDirs::new()?.cache_dir().join("taquin"))).map(DiskStore::new)
    }
}

fn usable_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    [Some(installed), container, address_space_limit()].into_iter().flatten().min()
}

/// What `ulimit -v` allows, on Linux.
fn address_space_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    limits.lines().find_map(|line| line.strip_prefix("Max address space"))?.split_whitespace().next()?.parse().ok()
}
