//! Builds what a release publishes into `target/dist`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::programs::{LICENCES, VERSION, cargo, npm, output_of, program, root, run, target_folder};
use crate::{notices, web};

const PARTS: [&str; 4] = ["command", "python", "npm", "page"];

/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "taquin.bash"),
    ("elvish", "taquin.elv"),
    ("fish", "taquin.fish"),
    ("powershell", "_taquin.ps1"),
    ("zsh", "_taquin"),
];

/// Builds these parts, or with none all of them.
pub fn build(parts: &[&str], is_quick: bool) -> Result<()> {
    if let Some(unknown) = parts.iter().find(|part| !PARTS.contains(part)) {
        bail!("there is no part `{unknown}`; the parts are {}", PARTS.join(", "));
    }
    let (is_wanted, dist) = (|part| parts.is_empty() || parts.contains(&part), target_folder().join("dist"));
    fs::create_dir_all(&dist)?;
    let host = output_of(program("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
    if is_wanted("command") {
        command(&dist, &host, is_quick)?;
    }
    if is_wanted("python") {
        // Building the wheel from the source distribution shows that nothing is missing from that.
        notices::write(root(), &["taquin-py"], &host)?;
        let profile = if is_quick { "dev" } else { "release" };
        run(program("maturin").args(["build", "--sdist", "--strip", "--profile", profile, "--out"]).arg(&dist))?;
    }
    if is_wanted("npm") || is_wanted("page") {
        web::build(is_quick)?;
        notices::write(&root().join("web"), &web::MODULES.map(|(package, _)| package), web::TARGET)?;
    }
    if is_wanted("npm") {
        run(npm().args(["pack", "--silent", "--ignore-scripts", "--pack-destination"]).arg(&dist))?;
    }
    if is_wanted("page") {
        let folder = empty_folder(&format!("taquin-page-{VERSION}"))?;
        copy(&root().join("web/dist"), &folder)?;
        copy_named(&root().join("web"), &[LICENCES[0], LICENCES[1], notices::FILE], &folder)?;
        archive(&folder, &dist, "tar.gz")?;
    }
    Ok(())
}

fn command(dist: &Path, host: &str, is_quick: bool) -> Result<()> {
    // With the tests, a quick build is the very one that `cargo test` has made.
    let (flags, profile) = if is_quick { ("--tests", "debug") } else { ("--release", "release") };
    run(cargo().args(["build", "--locked", "--bins", flags]))?;

    let (folder, name) = (empty_folder(&format!("taquin-{VERSION}-{host}"))?, format!("taquin{EXE_SUFFIX}"));
    copy_named(&target_folder().join(profile), &[&name], &folder)?;
    copy_named(root(), &["README.md", "CHANGELOG.md", "docs", LICENCES[0], LICENCES[1]], &folder)?;
    notices::write(&folder, &["taquin-cli"], host)?;
    let taquin = || program(folder.join(&name));
    run(taquin().args(["man", "--output"]).arg(folder.join("man")))?;
    fs::create_dir(folder.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(folder.join("completions").join(file), output_of(taquin().args(["completions", shell]))?)?;
    }
    archive(&folder, dist, if cfg!(windows) { "zip" } else { "tar.gz" })
}

fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = target_folder().join("staging").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn copy_named(from: &Path, names: &[&str], to: &Path) -> Result<()> {
    names.iter().try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return Ok(fs::copy(from, to).map(drop)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(name))
    })
}

/// The ending chooses the format. On Windows only the system's own `tar` writes zip files, and Git's may come first.
fn archive(folder: &Path, dist: &Path, ending: &str) -> Result<()> {
    let system = std::env::var_os("SystemRoot").filter(|_| cfg!(windows));
    let mut tar = program(system.map_or("tar".into(), |system| Path::new(&system).join("System32/tar.exe")));
    let name = folder.file_name().expect("the folder has a name");
    let file = dist.join(format!("{}.{ending}", name.display()));
    run(tar.current_dir(folder.with_file_name("")).arg("-caf").arg(file).arg(name))
}
