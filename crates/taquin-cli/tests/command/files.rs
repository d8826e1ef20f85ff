use serde_json::json;

use super::{Sandbox, run};

#[test]
fn blank_and_pairs_settle_what_a_file_leaves_open() {
    assert_eq!(run(&["solve", "0 1/-1 2", "--blank", "-1", "--json"]).field("board"), ["1 2/0 3"]);
    let (sandbox, grids) = (Sandbox::new(), "1 2 3\n4 5 6\n0 7 8\n\n1 2 3\n0 5 6\n4 7 8\n");
    let apart = sandbox.run(&["solve", "--json"], grids);
    assert_eq!((apart.field("length").len(), apart.err.matches("--pairs").count()), (2, 1));
    assert_eq!(sandbox.run(&["solve", "--pairs", "--json"], grids).field("moves"), ["D"]);
    assert_eq!(run(&["solve", "--pairs", "1 2/0 3", "0 2/1 3", "--json"]).field("moves"), ["D"]);
    run(&["solve", "1 2 3 4 0 5"]).says(2, "--size");
}

#[test]
fn an_id_comes_back_in_every_answer() {
    let records = r#"{"id": 7, "board": "1 2/0 3"}
{"id": "odd", "board": "2 1/3 0"}
{"id": 9, "board": "1 1/3 0"}
"#;
    for command in [&["solve"][..], &["hint", "-"], &["verify", "-"], &["compare", "--methods", "bfs"]] {
        let done = Sandbox::new().run(&[command, &["--json"]].concat(), records);
        assert_eq!((done.status, done.field("id")), (2, vec![json!(7), json!("odd"), json!(9)]), "{command:?}");
    }
    Sandbox::new().run(&["solve"], records).says(2, "Id      odd\nBoard   2 1/3 0\n");
}

#[test]
fn every_json_with_a_board_reads_back_with_its_goal() {
    let (board, goal) = ("1 2 3/4 0 5/6 7 8", "0 1 3/4 2 5/6 7 8");
    for command in [
        &["solve", board][..],
        &["hint", board],
        &["analyze", board, "D"],
        &["shorten", board, "DR"],
        &["apply", board, ""],
    ] {
        let first = run(&[command, &["--goal", goal, "--json"]].concat());
        let again = Sandbox::new().run(&["solve", "--json"], &first.out);
        assert_eq!((again.field("goal"), again.field("moves")), (vec![json!(goal)], vec![json!("DR")]), "{command:?}");
    }
}

#[test]
fn an_unsolvable_board_comes_with_remedies() {
    let remedies = run(&["solve", "1 2 3/4 5 6/8 7 0", "--json"]).field("remedies").remove(0);
    let swap = json!({ "kind": "swap", "cells": [[2, 0], [2, 1]], "tiles": [8, 7] });
    assert_eq!(remedies, json!([{ "kind": "goal", "goal": "snail" }, swap]));
}

#[test]
fn moves_that_fit_the_other_notation_are_told_so() {
    for command in ["verify", "analyze", "shorten"] {
        let done = run(&[command, "1 2 3/4 5 6/0 7 8", "RR"]);
        done.says(if command == "verify" { 1 } else { 2 }, "--notation blank");
    }
    run(&["analyze", "1 2 3/4 5 6/0 7 8", "8", "--metric", "multi"]).says(0, "Lost    nothing");
}

#[test]
fn a_huge_file_is_refused_by_its_size_and_its_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("huge", "no board and no moves\n".repeat(500));
    std::fs::File::options().write(true).open(sandbox.path("huge")).unwrap().set_len(400 << 20).unwrap();
    for arguments in [&["verify", "1 2/0 3", "huge"][..], &["solve", "1 2/0 3", "--goal", "huge"]] {
        sandbox.run(arguments, "").says(2, "above the limit of 8 MiB");
    }
    sandbox.run(&["solve", "1 2/0 3", "--patterns", "huge"], "").says(2, "at most 1 MiB");
    sandbox.write("long", format!("L\n#{}", " ".repeat(9 << 20)));
    sandbox.run(&["verify", "1 2/0 3", "long"], "").says(0, "");
}
