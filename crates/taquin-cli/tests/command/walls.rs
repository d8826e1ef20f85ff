use serde_json::json;

use super::{Sandbox, run};

const WALLED: &str = "1 2 3/4 0 5/= 8 6";

#[test]
fn every_command_takes_walls() {
    let solved = run(&["solve", WALLED, "--json"]);
    assert_eq!((solved.field("goal"), solved.field("moves")), (vec![json!("1 2 3/4 5 6/= 8 0")], vec![json!("LU")]));
    run(&["solve", WALLED, "--steps"]).says(0, "= 8 .");
    run(&["hint", WALLED]).says(0, "Play    L\n");
    run(&["verify", WALLED, "LU"]).says(0, "Solved");
    run(&["verify", WALLED, "RU"]).says(1, "move 2 is illegal");
    run(&["analyze", WALLED, "RLLU"]).says(0, "moves 1-2 lost 2: played RL");
    assert_eq!(run(&["shorten", WALLED, "RLLU", "--json"]).field("moves"), ["LU"]);
    run(&["render", WALLED, "LU"]).says(0, "</svg>");
    let boards = run(&["scramble", "--goal", "1 2 3/4 5 6/= 8 0", "--distance", "7", "--count", "3", "--seed", "1"]);
    assert_eq!(Sandbox::new().run(&["solve", "--json"], &boards.out).field("length"), [7, 7, 7]);
    run(&["solve", WALLED, "--goal", "1 2 3/4 5 6/8 = 0"]).says(2, "wall");
}

#[test]
fn every_command_takes_a_partial_goal() {
    let with_goal = |arguments: &[&str]| run(&[arguments, &["--goal", "top-row"]].concat());
    let board = "1 2 0/8 5 3/4 7 6";
    let solved = with_goal(&["solve", board, "--json"]);
    assert_eq!((solved.field("goal"), solved.field("moves")), (vec![json!("1 2 3/? ? ?/? ? ?")], vec![json!("U")]));
    with_goal(&["hint", board]).says(0, "Play    U\n");
    with_goal(&["verify", board, "UR"]).says(0, "Solved");
    with_goal(&["analyze", board, "RLU"]).says(0, "moves 1-2 lost 2: played RL");
    assert_eq!(with_goal(&["shorten", board, "RLU", "--json"]).field("length"), [1]);
    with_goal(&["render", board, "U"]).says(0, "</svg>");
    assert_eq!(with_goal(&["scramble", "--size", "3", "--seed", "1", "--json"]).field("goal"), ["1 2 3/? ? ?/? ? ?"]);
}

#[test]
fn a_search_that_ends_with_nothing_is_unknown() {
    let board = "1 2 3 4 5/= = 6 0 0";
    let hurried =
        |arguments: &[&str]| run(&[arguments, &[board, "--goal", "2 1 3 4 5/= = 6 0 0", "--time-limit", "0"]].concat());
    for command in ["solve", "hint", "verify"] {
        let done = hurried(&[command, "--json"]);
        assert_eq!((done.status, done.field("status")), (1, vec![json!("unknown")]), "{}", done.out);
        assert_eq!((done.field("stopped_by"), done.field("board")), (vec![json!("time")], vec![json!(board)]));
    }
    hurried(&["solve"]).says(1, "Result  unknown");
    run(&["solve", board, "--goal", "2 1 3 4 5/= = 6 0 0"]).says(1, "Result  unsolvable");
    run(&["verify", board, "--goal", "2 1 3 4 5/= = 6 0 0"]).says(1, "Unsolvable");
    run(&["verify", board, "--goal", "1 2 3 4 5/= = 0 0 6"]).says(0, "Solvable");
}
