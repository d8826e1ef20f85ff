//! The command as its users run it.

mod classic;
mod files;
#[cfg(feature = "pictures")]
mod pictures;
#[cfg(unix)]
mod process;
mod solve;
mod stages;
mod study;
mod tools;
mod walls;

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run in, with a cache of its own.
struct Sandbox(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_taquin"));
        command.args(arguments).current_dir(self.0.path()).env("TAQUIN_CACHE", self.path("cache"));
        command
    }

    fn run(&self, arguments: &[&str], input: &str) -> Outcome {
        let output = assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

fn run(arguments: &[&str]) -> Outcome {
    Sandbox::new().run(arguments, "")
}

impl Outcome {
    /// One field of each line of JSON.
    fn field(&self, name: &str) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].clone()).collect()
    }

    #[track_caller]
    fn says(&self, status: i32, text: &str) {
        let holds = self.status == status && (self.out.contains(text) || self.err.contains(text));
        assert!(holds, "wanted {status} and {text:?}, but got {}:\n{}{}", self.status, self.out, self.err);
    }
}
