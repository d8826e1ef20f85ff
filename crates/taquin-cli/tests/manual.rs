//! Runs the commands of a page of the manual, in order and in one folder, and compares what they print.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

/// Whether a line has the page's words. There, `…` alone stands for one word that varies, such as a time.
fn agrees(shown: &str, printed: &str) -> bool {
    let (shown, printed) = (shown.split_whitespace(), printed.split_whitespace());
    shown.clone().count() == printed.clone().count() && shown.zip(printed).all(|(a, b)| a == "…" || a == b)
}

#[test]
fn the_course_shows_what_its_commands_print() {
    run_examples("course.md");
}

#[test]
fn the_tools_page_shows_what_its_commands_print() {
    run_examples("tools.md");
}

#[test]
fn the_stages_page_shows_what_its_commands_print() {
    run_examples("stages.md");
}

fn run_examples(name: &str) {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)).unwrap();
    let (folder, programs) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_taquin")).parent().unwrap());
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&folder).env("PATH", &path).env("TAQUIN_CACHE", folder.path());
        let output = shell.output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let (shown, lines) = (shown.trim_end().lines(), printed.trim_end().lines());
        let is_same = shown.clone().count() == lines.clone().count() && shown.zip(lines).all(|(a, b)| agrees(a, b));
        assert!(
            output.status.success() && is_same,
            "$ {command}\n{printed}{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
