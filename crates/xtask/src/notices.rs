//! Gathers the licences of the crates that are compiled into a package, since most ask to be passed on with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::programs::{cargo, output_of};

pub const FILE: &str = "LICENSE-DEPENDENCIES";

/// Writes [`FILE`] into a folder, for some of the workspace's packages. Crates with the same text share one copy.
pub fn write(folder: &Path, packages: &[&str], target: &str) -> Result<()> {
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target]);
    let tree = output_of(tree.args(packages.iter().flat_map(|package| ["--package", package])))?;
    let used: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let metadata =
        output_of(cargo().args(["metadata", "--locked", "--format-version=1", "--filter-platform", target]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut users_by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("Cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if used.contains(name.as_str()) {
            for text in licence_texts(&Path::new(field("manifest_path")).with_file_name(""))? {
                users_by_text.entry(text).or_default().push(format!("{name} ({})", field("license")));
            }
        }
    }
    let section = |(text, users): (&String, &Vec<String>)| format!("==== {}\n\n{text}\n", users.join("\n==== "));
    Ok(fs::write(folder.join(FILE), users_by_text.iter().map(section).collect::<String>())?)
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if ["LICEN", "COPYING", "COPYRIGHT"].iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
        }
    }
    if texts.is_empty() {
        texts.push("These crates name their licence, but carry no text of it.\n".to_owned());
    }
    Ok(texts)
}
