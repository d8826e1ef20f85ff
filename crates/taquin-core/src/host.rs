//! The only code in the library that asks about the machine, and only when a front end calls it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::store::DiskStore;

impl DiskStore {
    /// The folder that `TAQUIN_CACHE` names, or else `taquin` in the platform's cache folder, if it has one.
    pub fn for_this_user() -> Option<DiskStore> {
        let chosen = std::env::var_os("TAQUIN_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(directories::BaseDirs::new()?.cache_dir().join("taquin"))).map(DiskStore::new)
    }
}

/// The bytes that this process may use: what is installed, or less where its control group has a limit.
pub fn usable_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    installed.into_iter().chain(control_group_limit(&groups, Path::new("/sys/fs/cgroup"))).min()
}

/// The tightest memory limit on the way from the process's control group up to the root, in version 1 or 2.
/// `groups` has a line `id:controllers:path` for each hierarchy.
fn control_group_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, files): (_, &[&str]) = match controllers {
            // Above `memory.high` a process is not ended, but slowed to a crawl.
            "" => (mount.to_owned(), &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let paths = groups.flat_map(|group| files.iter().map(move |file| group.join(file)));
        paths.filter_map(|path| fs::read_to_string(root.join(path)).ok()?.trim().parse::<u64>().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// What `ulimit -v` and `ulimit -d` leave beyond what the process has mapped already.
#[cfg(unix)]
pub fn free_address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let free = |(resource, field): (Resource, &str)| {
        let limit = getrlimit(resource).current?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let used = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
        Some(limit.saturating_sub(1024 * used.unwrap_or(0u64)))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(free).min()
}

#[cfg(not(unix))]
pub fn free_address_space() -> Option<u64> {
    None
}

/// glibc gives each thread a heap of its own, which takes 64 MiB of address space however little is in it.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes two numbers, and changes a setting under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

#[test]
fn a_limit_on_a_parent_group_counts() {
    let mount = tempfile::tempdir().unwrap();
    let files = [
        ("jobs/memory.max", "1000\n"),
        ("jobs/mine/memory.max", "max\n"),
        ("jobs/throttled/memory.high", "600\n"),
        ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
        ("memory/old/memory.limit_in_bytes", "700\n"),
        ("memory/old/mine/memory.limit_in_bytes", "900\n"),
    ];
    for (name, limit) in files {
        let file = mount.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, limit)).unwrap();
    }
    assert_eq!(control_group_limit("0::/jobs/mine\n", mount.path()), Some(1000));
    assert_eq!(control_group_limit("5:cpu:/jobs\n4:memory:/old/mine\n0::/\n", mount.path()), Some(700));
    assert_eq!(control_group_limit("0::/jobs/throttled\n", mount.path()), Some(600));
    assert_eq!(control_group_limit("0::/elsewhere\n", mount.path()), None);
}
