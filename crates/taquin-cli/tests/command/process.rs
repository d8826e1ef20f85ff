//! The command among other programs: limits on the process, redirections, signals and terminals.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Outcome, Sandbox};

const BOARD: &str = "1 2 3/4 5 6/0 7 8";

impl Sandbox {
    /// A shell script in which `$0` is the command.
    fn script(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_taquin")]);
        shell.current_dir(self.0.path()).env("TAQUIN_CACHE", self.path("cache"));
        shell
    }

    fn shell(&self, script: &str) -> Outcome {
        let output = self.script(script).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

#[test]
fn no_output_takes_the_place_of_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("board", BOARD);
    sandbox.write("moves", "LL");
    std::os::unix::fs::symlink("board", sandbox.path("link")).unwrap();
    for script in [
        "$0 render board -o board",
        "$0 render board -o link",
        "$0 render board moves -o ./moves",
        "$0 render - -o board < board",
        "$0 render '1 2 3/4 5 6/7 8 0' --goal board -o board",
        "$0 solve board --algorithm bfs --trace board",
        "$0 solve --algorithm bfs --tree board < board",
    ] {
        sandbox.shell(script).says(2, "both the input and the output");
    }
    sandbox.shell("$0 solve board --algorithm bfs --trace new --tree ./new").says(2, "two outputs");
    assert_eq!((sandbox.read("board"), sandbox.read("moves")), (BOARD.to_owned(), "LL".to_owned()));
}

#[test]
fn no_two_outputs_share_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("board", BOARD);
    std::os::unix::fs::symlink("proof", sandbox.path("dangling")).unwrap();
    for flags in ["--trace out > out", "--tree out 2> out; cat out; exit 2", "--trace dangling --checkpoint proof"] {
        sandbox.shell(&format!("$0 solve board --algorithm bfs {flags}")).says(2, "two outputs");
    }
    sandbox.shell("$0 solve board --checkpoint -").says(2, "needs a file");
    assert!(!sandbox.path("-").exists() && !sandbox.path("proof").exists());
    sandbox.shell("$0 solve board --algorithm bfs --trace /dev/stdout > out; cat out").says(0, "frontier");
}

#[test]
fn a_signal_ends_a_long_output() {
    let sandbox = Sandbox::new();
    sandbox.shell("$0 scramble --size 20x20 --seed 1 > board").says(0, "");
    let mut solve = sandbox.command(&["solve", "board", "--steps", "--time-limit", "0"]);
    let mut child = solve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let length: usize = lines.find_map(|line| Some(line.strip_prefix("Moves   ")?.len())).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    // The command waits on the full pipe meanwhile.
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert!(lines.filter(|line| line.starts_with("Move ")).count() < length / 2);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn a_comparison_keeps_no_answers() {
    let sandbox = Sandbox::new();
    sandbox.shell("$0 scramble --size 60x60 --seed 1 > board").says(0, "");
    // The peak of a process that waits for its next board, in KiB.
    let peak = |methods: usize| {
        let names = vec!["greedy"; methods].join(",");
        let flags = ["compare", "board", "-", "--methods", &names, "--node-limit", "1", "--time-limit", "0", "--json"];
        let mut child = sandbox.command(&flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(methods).count(), methods);
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.wait().unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    // Each answer takes over 1 MiB.
    assert!(peak(14) < peak(2) + 6 * 1024);
}

#[test]
fn standard_output_as_a_file_adds_to_what_is_behind_it() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "1\n1234567G8 12345678G\n1 1 1 1 1 1 1 5\n");
    for (name, redirection) in [("/dev/stdout", ">"), ("/dev/fd/1", ">>"), ("/dev/fd/3 3>&1", ">>")] {
        let script = format!("rm -f log; {{ echo before; $0 weighted in {name}; echo after; }} {redirection} log");
        sandbox.shell(&script).says(0, "");
        assert_eq!(sandbox.read("log"), "before\n1 5\n8L\nafter\n", "{name}");
    }
}

#[test]
fn a_cap_on_file_sizes_is_an_error_and_not_the_end() {
    let sandbox = Sandbox::new();
    sandbox.shell("ulimit -f 8; $0 tables build --size 4x3").says(2, "limit on file sizes");
    sandbox.write("trace", "old");
    sandbox.shell("ulimit -f 8; $0 solve 867254301 --algorithm bfs --trace trace").says(2, "cannot write trace");
    assert_eq!(sandbox.read("trace"), "old");
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_the_address_space_gives_the_best_answer_so_far() {
    let hardest = "'0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1'";
    let script = format!("ulimit -v 120000; $0 solve {hardest} --algorithm bfs --threads 32 --memory 8G --json");
    assert_eq!(Sandbox::new().shell(&script).field("stopped_by"), ["memory"]);
}

#[test]
fn a_hang_up_is_ignored_only_if_it_was_ignored_before() {
    for (prelude, status) in [("trap '' HUP;", 0), ("", 130)] {
        let sandbox = Sandbox::new();
        // The tests themselves may run under nohup, which no shell can undo.
        if prelude.is_empty() && sandbox.shell("kill -HUP $$; echo ignored").out.contains("ignored") {
            continue;
        }
        let mut script = sandbox.script(&format!("{prelude} exec $0 solve --json"));
        let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        writeln!(input, "{BOARD}").unwrap();
        output.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        if status == 0 {
            writeln!(input, "{BOARD}").unwrap();
            assert!(output.read_line(&mut String::new()).unwrap() > 0);
            drop(input);
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_game_ends_with_its_terminal() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let emulator = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&emulator, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&emulator).and_then(|()| unlockpt(&emulator)).unwrap();
    let name = ptsname(&emulator, Vec::new()).unwrap().into_string().unwrap();
    let sandbox = Sandbox::new();
    let mut child = sandbox.script(&format!("exec $0 play '{BOARD}' <{name} >{name} 2>&1")).spawn().unwrap();
    let mut emulator = std::fs::File::from(emulator);
    emulator.read_exact(&mut [0]).unwrap();
    drop(emulator);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
