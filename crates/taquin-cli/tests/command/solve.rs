use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use super::{Sandbox, run};

const TWO_MOVES: &str = "1 2 3/4 5 6/0 7 8";

#[test]
fn a_batch_keeps_its_order_and_its_worst_status() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", "1 2/0 3\n\n2 1/3 0\n1 2/oops 3\n");
    let done = sandbox.run(&["solve", "--json", "boards.txt", "-", "absent.txt", TWO_MOVES], "1 0\n3 2");
    assert_eq!(done.field("status"), ["optimal", "unsolvable", "error", "optimal", "error", "optimal"]);
    assert_eq!((done.status, &done.field("line")[1..3]), (2, &[json!(3), json!(4)][..]));
    sandbox.run(&["solve", "boards.txt"], "").says(2, "boards.txt, line 4: `oops`");
    run(&["solve", "2 1/3 0", TWO_MOVES]).says(1, "unsolvable");
}

#[test]
fn a_batch_longer_than_the_queue_is_answered_in_full() {
    let done = Sandbox::new().run(&["solve", "--json"], &"1 2/0 3\n1 0/3 2\n".repeat(5000));
    assert_eq!(done.field("moves"), ["L", "U"].repeat(5000));
}

#[test]
fn flags_reach_the_solver_and_the_text() {
    run(&["solve", TWO_MOVES]).says(0, "Moves   LL\nLength  2 moves, optimal");
    run(&["solve", "1", "2", "0", "3"]).says(0, "Board   1 2/0 3");
    run(&["solve", TWO_MOVES, "--notation", "numbers"]).says(0, "Moves   7 8\n");
    run(&["solve", TWO_MOVES, "--steps"]).says(0, "Move 1: L\n1 2 3\n4 5 6\n7 . 8\n");
    run(&["solve", TWO_MOVES, "--metric", "multi"]).says(0, "1 multi-tile move (2 single)");
    run(&["solve", TWO_MOVES, "--costs", "1,2,3,4,5,6,7,8"]).says(0, "cost 15 in 2 moves");
    run(&["solve", TWO_MOVES, "--goal", "123056478"]).says(0, "Moves   D\n");
    run(&["solve", TWO_MOVES, "--algorithm", "astar", "--json"]).says(0, "max_frontier");
    run(&["solve", "8 6 7/2 5 4/3 0 1", "--algorithm", "bfs", "--node-limit", "1e2", "--json"]).says(0, "\"nodes\"");
    run(&["solve", "1 2/0 0"]).says(0, "warning: the board has 2 blanks");
    run(&["solve", "0 3/2 1", "--all"]).says(0, "2 optimal solutions\n");
    run(&["solve", "0 3/2 1", "--all", "--max-solutions", "1", "--json"]).says(0, "\"complete\":false");
}

#[test]
fn bad_usage_is_named() {
    for (flags, cause) in [
        (&["--goal", "spiral"][..], "snail"),
        (&["--goal", "1 2/3 0"], "the goal is 2x2"),
        (&["--costs", "1,2"], "2 costs"),
        (&["--costs", "-1,2"], "`-1`"),
        (&["--time-limit", "-1"], "expected seconds"),
        (&["--time-limit", "1", "--optimal"], "--optimal"),
        (&["--memory", "lots"], "500M"),
        (&["--size", "300x2"], "256"),
        (&["--weight", "0.5"], "weight"),
        (&["--checkpoint", "proof", TWO_MOVES], "one board"),
        (&["--play"], "terminal"),
    ] {
        run(&[&["solve", TWO_MOVES], flags].concat()).says(2, cause);
    }
}

#[cfg(unix)]
#[test]
fn answers_stream_and_a_signal_ends_the_wait_for_more() {
    use rustix::process::{Pid, Signal, kill_process};
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["solve", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(input, "{TWO_MOVES}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"LL\""));
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "1 2/0 3\n".repeat(20_000));
    let mut child =
        sandbox.command(&["solve", "boards"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn tables_are_listed_verified_and_cleared() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "verify"], "").says(0, "0 tables");
    sandbox.run(&["tables", "build", "--size", "3x3", "--patterns", "aaa/aab/bb."], "").says(0, "");
    sandbox.write("cache/periodic.table", "not ours");
    let names = sandbox.run(&["tables", "list", "--json"], "").field("name");
    let name = names[0].as_str().unwrap();
    let table = std::fs::File::options().write(true).open(sandbox.path(&format!("cache/{name}.table"))).unwrap();
    table.set_len(table.metadata().unwrap().len() - 1).unwrap();
    sandbox.run(&["tables", "verify"], "").says(1, &format!("damaged  {name}"));
    sandbox.run(&["tables", "clear"], "").says(0, &format!("Removed {} file", names.len()));
    assert_eq!(sandbox.read("cache/periodic.table"), "not ours");
}

#[test]
fn completions_and_manual_pages_come_from_the_flags() {
    run(&["completions", "bash"]).says(0, "--time-limit");
    run(&["man"]).says(0, ".TH taquin 1");
    let sandbox = Sandbox::new();
    sandbox.run(&["man", "-o", "pages"], "").says(0, "");
    assert!(sandbox.read("pages/taquin-solve.1").contains("checkpoint"));
}
