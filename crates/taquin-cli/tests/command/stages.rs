use std::fs::read_to_string;
use std::path::Path;

use serde_json::json;

use crate::{Sandbox, run};

const BOARD: &str = "4 1 3/7 2 6/0 5 8";

#[test]
fn a_solve_shows_each_stage_and_the_board_after_it() {
    let text = run(&["solve", "--stages", "rows", BOARD]);
    text.says(0, "\nStage 1, row 1: 4 moves, optimal\nDDLU\n1 2 3\n");
    text.says(0, "\nStage 2, column 1: done already\n");
    let stages = run(&["solve", "--stages", "rows", "--metric", "multi", "--json", BOARD]).field("stages").remove(0);
    let first = ["name", "goal", "cost", "optimal"].map(|field| &stages[0][field]);
    assert_eq!(json!(first), json!(["row 1", "1 2 3/? ? ?/? ? ?", 3, true]));
}

#[test]
fn a_method_comes_from_a_file_and_fails_board_by_board() {
    let sandbox = Sandbox::new();
    sandbox.write("method.txt", "1 2 ?\n? ? ?\n? ? ?\n\n1 2 3\n? ? ?\n? ? ?\n");
    let outcome = sandbox.run(&["solve", "--stages", "method.txt", "--json"], &format!("1 2 4/3 5 6/8 7 0\n{BOARD}\n"));
    outcome.says(2, "stage 2 (tile 3) cannot be done with the earlier tiles fixed");
    assert_eq!(outcome.field("status"), ["error", "optimal"]);
    sandbox.run(&["solve", "--stages", "row", BOARD], "").says(2, "expected tiles, rows, fringe");
    sandbox.run(&["solve", "--stages", "rows", "--all", BOARD], "").says(2, "--stages");
}

#[test]
fn a_hint_is_for_the_first_unfinished_stage() {
    let hint = run(&["hint", "--stages", "tiles", "1 3 6/4 2 0/7 5 8"]);
    hint.says(0, "Play    D\nTo go   3 moves, optimal\nStage   tiles 2 and 3 (2 of 4)\nMoves   DRU\nAdvice  Put");
    assert_eq!(run(&["hint", "--stages", "tiles", "--json", "1 2/3 0"]).field("stage"), [json!(null)]);
}

#[test]
fn a_batch_of_reviews_ends_with_the_mean_losses() {
    let sandbox = Sandbox::new();
    let record = |moves| json!({"board": BOARD, "moves": moves}).to_string() + "\n";
    sandbox.write("solves.jsonl", ["LRDDLUUL", "DDLUULRLRL", "D"].map(record).concat());
    let review = sandbox.run(&["analyze", "--stages", "rows", "solves.jsonl"], "");
    review.says(0, "row 1          6       4       2  better: DDLU\n");
    review.says(0, "row 1       1       4       -  unfinished\n");
    let means = "Means of 3 solves\n\
        Stage     Played    Best    Lost\n\
        row 1        5.0     4.0     1.0  the most to gain\n\
        column 1     0.0     0.0     0.0\n\
        last 2x2     2.0     2.0     0.0\n";
    assert!(review.out.ends_with(means), "{}", review.out);
}

#[test]
fn scrambles_leave_the_first_stages_done() {
    let scramble = |solved| run(&["scramble", "--stages", "tiles", "--solved", solved, "--count", "20"]);
    let boards = scramble("2").out;
    assert!(boards.lines().count() == 20 && boards.lines().all(|board| board.starts_with("1 2 ")));
    assert!(!boards.lines().all(|board| board.starts_with("1 2 3 ")));
    scramble("9").says(2, "none is left to practise");
}

#[test]
fn a_picture_names_the_stage_and_dims_what_is_placed() {
    let still = run(&["render", "--stages", "tiles", "1 3 6/4 2 0/7 5 8"]).out;
    assert!(still.contains(">tiles 2 and 3</text>") && !still.contains("<animate"));
    assert_eq!(still.matches("fill-opacity").count(), 1);
    let played = run(&["render", "--stages", "rows", BOARD, "DDLUUL"]).out;
    assert!([">row 1<", ">last 2x2<", ">solved<"].iter().all(|name| played.contains(name)));
    assert!(!played.contains(">column 1<"));
}

/// Each drawing's title on the page is the command that draws it, with moves that do the stage in the fewest.
#[test]
fn the_manual_has_the_drawings_of_today() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = read_to_string(docs.join("stages.md")).unwrap();
    let links = page.split("](images/").skip(1).map(|rest| rest.split_once("\")").unwrap().0);
    assert!(links.clone().count() >= 4);
    for link in links {
        let (file, arguments) = link.split_once(" \"taquin render --stages tiles '").unwrap();
        let (board, moves) = arguments.split_once("' ").unwrap();
        let stored = read_to_string(docs.join("images").join(file)).unwrap();
        let drawn = run(&["render", "--stages", "tiles", board, moves]).out;
        assert!(stored.lines().eq(drawn.lines()), "draw it again: {link}");
        let splits = run(&["analyze", "--stages", "tiles", "--json", board, moves]).field("splits").remove(0);
        let shown = splits.as_array().unwrap().iter().find(|split| split["played"] != 0).unwrap();
        assert_eq!([&shown["done"], &shown["best"]], [&json!(true), &json!(moves.len())], "{link}");
    }
}
