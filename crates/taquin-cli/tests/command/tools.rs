use serde_json::json;

use super::{Sandbox, run};

const BOARD: &str = "1 2 3/4 5 6/0 7 8";

#[test]
fn scrambles_feed_the_solver() {
    let boards = run(&["scramble", "--size", "3x2", "--goal", "snail", "--distance", "9", "--count", "3"]).out;
    assert_eq!(Sandbox::new().run(&["solve", "--goal", "snail", "--json"], &boards).field("length"), [9, 9, 9]);
    run(&["scramble", "--size", "2x2", "--distance", "7"]).says(2, "more than 6");
    run(&["scramble", "--size", "3x3", "--goal", "1 2/3 0"]).says(2, "the goal is 2x2");
}

#[test]
fn verify_tells_no_from_bad_input() {
    run(&["verify", BOARD]).says(0, "Solvable");
    run(&["verify", "2 1/3 0"]).says(1, "parity");
    run(&["verify", "1 2/3 0", ""]).says(0, "Solved: 0 moves");
    Sandbox::new().run(&["verify", "-", "-"], BOARD).says(2, "only one argument");
    run(&["verify", BOARD, "L"]).says(1, "do not reach");
    run(&["verify", BOARD, "LLL"]).says(1, "move 3 is illegal");
    run(&["verify", BOARD, "LQ"]).says(2, "move 2");
    run(&["verify", BOARD, "RR", "--notation", "blank"]).says(0, "2 moves");
    run(&["verify", BOARD, "absent.txt", "--json"])
        .says(2, "{\"status\":\"error\",\"message\":\"cannot open absent.txt");
    Sandbox::new().run(&["verify", BOARD, "-"], "7 8\n").says(0, "Solved");
}

#[test]
fn coaching_reports_in_text_and_json() {
    assert_eq!(run(&["hint", "0 3/2 1", "--json"]).field("best"), [json!(["L", "U"])]);
    run(&["hint", "0 3/2 1"]).says(0, "L or U");
    run(&["hint", "2 1/3 0", "--json"]).says(1, "\"unsolvable\"");
    assert_eq!(run(&["analyze", BOARD, "DULL", "--json"]).field("mistakes"), [json!([1])]);
    run(&["analyze", BOARD, "DULL"]).says(0, "move 1: D lost 2; better: LL");
    assert_eq!(run(&["shorten", BOARD, "DULL", "--json"]).field("moves"), ["LL"]);
    run(&["shorten", BOARD, "L"]).says(2, "do not reach");
}

#[test]
fn a_picture_is_replaced_only_by_a_whole_one() {
    let sandbox = Sandbox::new();
    sandbox.run(&["render", BOARD, "LL", "-o", "out.svg"], "").says(0, "");
    sandbox.run(&["render", BOARD, "LLL", "-o", "out.svg"], "").says(2, "move 3");
    assert_eq!(sandbox.read("out.svg").matches("<animateTransform").count(), 2);
    run(&["render", "2 1/3 0"]).says(0, "</svg>");
}
