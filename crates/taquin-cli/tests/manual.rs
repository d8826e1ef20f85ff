//! Runs the commands on each page of the manual, in order and in one folder.
//!
//! A `console` block shows what its commands print. In an `sh` block, each line that begins with `taquin` must succeed.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The files that the examples take for granted.
const TEXTS: [(&str, &str); 3] = [
    ("board.txt", "1 9 7 12/5 0 3 8/14 6 2 4/13 10 15 11"),
    ("boards.txt", "8 6 7/2 5 4/3 0 1\n4 1 3/7 2 6/0 5 8"),
    ("korf.txt", "1 2 5/3 4 0/6 7 8\n1 0 2/3 4 5/6 7 8"),
];
const PICTURES: [(&str, &str); 4] = [
    ("screenshot.png", "numbers.png"),
    ("photo.jpg", "numbers.png"),
    ("pieces.png", "pieces.png"),
    ("finished.png", "finished.png"),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README and the pages for users. The benchmarks' commands need published boards, and minutes.
fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file() && !path.ends_with("benchmarks.md")).chain([root().join("README.md")])
}

/// Each command of a page, with what it is shown to print.
fn examples(page: &str) -> Vec<(&str, Option<&str>)> {
    let mut examples = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        if block.starts_with("sh\n") {
            examples.extend(block.lines().filter(|line| line.starts_with("taquin ")).map(|line| (line, None)));
        } else if block.starts_with("console\n") {
            let parted = block.split("\n$ ").skip(1).map(|example| example.split_once('\n').unwrap_or((example, "")));
            examples.extend(parted.map(|(command, shown)| (command, Some(shown))));
        }
    }
    examples
}

/// Whether the output has the page's words. There, `…` alone stands for one word that varies, such as a time.
fn agrees(shown: &str, printed: &str) -> bool {
    let (shown, printed) = (shown.split_whitespace(), printed.split_whitespace());
    shown.clone().count() == printed.clone().count() && shown.zip(printed).all(|(a, b)| a == "…" || a == b)
}

#[test]
fn every_command_in_the_manual_does_what_is_shown() {
    let programs = Path::new(env!("CARGO_BIN_EXE_taquin")).parent().unwrap();
    let (path, mut count) = (format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()), 0);
    for page in pages() {
        let (folder, fixtures) = (tempfile::tempdir().unwrap(), root().join("crates/taquin-picture/tests/fixtures"));
        TEXTS.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        PICTURES.iter().for_each(|(name, from)| _ = fs::copy(fixtures.join(from), folder.path().join(name)).unwrap());
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).current_dir(&folder).env("PATH", &path).env("TAQUIN_CACHE", folder.path());
            let output = shell.output().unwrap();
            let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            let is_as_shown = shown.is_none_or(|shown| agrees(shown, &printed));
            assert!(output.status.success() && is_as_shown, "{}\n$ {command}\n{printed}{errors}", page.display());
            count += 1;
        }
    }
    assert!(count >= 40, "only {count} examples were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let internals = fs::read_dir(root().join("docs/internals")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["docs/benchmarks.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root().join(name));
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&sign| sign.is_alphanumeric() || sign == '-').collect()
    };
    for page in pages().chain(internals).chain(others) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split([')', ' ']).next().unwrap();
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(file.exists() && (wanted.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
