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
    run(&["analyze", BOARD, "DULL"]).says(0, "moves 1-2 lost 2: played DU, better no move at all");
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

#[test]
fn hint_and_verify_answer_each_board_of_a_batch() {
    let (sandbox, boards) = (Sandbox::new(), "1 2/0 3\n1 2/3 0\n1 0/3 2\n");
    assert_eq!(sandbox.run(&["hint", "-", "--json"], boards).field("best"), [json!(["L"]), json!([]), json!(["U"])]);
    assert_eq!(sandbox.run(&["verify", "-", "--json"], boards).field("solvable"), [true; 3]);
    let verify = |moves: &str| {
        sandbox.write("moves.txt", moves);
        sandbox.run(&["verify", "-", "moves.txt"], boards)
    };
    assert_eq!(verify("# mine\nL\n\nU\n\n").out, "Solved: 1 move\nSolved: 0 moves\nSolved: 1 move\n");
    assert_eq!((verify("L\r\n\r\nU\r\n").status, verify("L\r\rU").status), (0, 0));
    verify("L\n\nR\n").says(1, "line 3: Not solved");
    verify("L\n\n").says(2, "line 3: the moves have no line");
    verify("L\n\nU\nU\n").says(2, "1 line of moves with no board");
    sandbox.run(&["verify", BOARD, "-"], "L\nL\n").says(0, "Solved: 2 moves");
}

#[test]
fn verify_takes_the_moves_of_each_record() {
    let answers = run(&["solve", BOARD, "0 3/2 1", "--json"]).out.replacen("\"LL\"", "\"L\"", 1);
    let done = Sandbox::new().run(&["verify", "-", "--json"], &answers);
    assert_eq!((done.status, done.field("solved")), (1, vec![json!(false), json!(true)]));
    assert_eq!(done.field("final"), ["1 2 3/4 5 6/7 0 8", "1 2/3 0"]);
}

#[test]
fn apply_plays_moves_forwards_and_backwards() {
    assert_eq!(run(&["apply", "1 2 3/4 5 6/7 8 0", "R2D"]).out, "1 2 3/0 5 6/4 7 8\n");
    assert_eq!(run(&["apply", "--undo", "--size", "3x3", "standard", "UL2"]).out, "1 2 3/0 5 6/4 7 8\n");
    let named = run(&["apply", "blank-first", "L", "--size", "2", "--json"]);
    assert_eq!((named.field("board"), named.field("goal")), (vec![json!("1 0/2 3")], vec![json!("0 1/2 3")]));
    assert_eq!(run(&["apply", "2 1/3 0", "R"]).out, "2 1/0 3\n");
    run(&["apply", BOARD, "LLL"]).says(2, "move 3");
}

const SOLVES: &str = "id,scramble,solution\na,1 2 3/4 5 6/0 7 8,DULL\nb,1 2 3/4 5 6/7 0 8,R\n";

#[test]
fn every_tool_takes_the_moves_of_each_record_or_a_line_each() {
    let sandbox = Sandbox::new();
    let ask = |tool, field| sandbox.run(&[tool, "-", "--json"], SOLVES).field(field);
    assert_eq!(ask("verify", "solved"), [true, false]);
    assert_eq!(ask("analyze", "length"), [4, 1]);
    assert_eq!(ask("shorten", "status"), ["optimal", "error"]);
    assert_eq!(ask("shorten", "id"), ["a", "b"]);
    assert_eq!(ask("apply", "board"), ["1 2 3/4 5 6/7 8 0", BOARD]);
    assert!(ask("render", "svg").iter().all(|svg| svg.as_str().unwrap().contains("<animateTransform")));
    sandbox.write("moves", "// first\nLL\nRLL // a slip\n");
    assert_eq!(sandbox.run(&["analyze", "-", "moves", "--json"], SOLVES).field("length"), [2, 3]);
    let means = "Means of 2 solves\nPlayed  2.5 single-tile, 1.5 multi-tile moves\nBest    1.5 single-tile moves\n";
    assert!(sandbox.run(&["analyze", "-", "moves"], SOLVES).out.ends_with(means));
    run(&["analyze", BOARD]).says(2, "there are no moves");
}

#[test]
fn a_review_leads_with_its_five_costliest_losses() {
    // Each loop comes back to the board that it left, and the longest is played last.
    let moves = "DU L DU L DU R2L2 R L DUDUDU";
    let goal = ["--goal", "1 2 3/4 5 6/7 8 0"];
    let review = run(&[&["analyze", BOARD, moves], &goal[..]].concat());
    assert!(
        review.out.lines().nth(4).unwrap().starts_with("  moves 7-20 lost 14: played DURRLLRLDUDUDU,"),
        "{}",
        review.out
    );
    let wasteful = run(&["solve", "8 6 7/2 5 4/3 0 1", "--algorithm", "greedy", "--heuristic", "hamming", "--json"]);
    let wasteful = "LR".repeat(20) + wasteful.field("moves")[0].as_str().unwrap();
    let lines =
        |flags: &[&str]| run(&[&["analyze", "8 6 7/2 5 4/3 0 1", &wasteful], flags].concat()).out.lines().count();
    assert!(lines(&[]) <= 16 && lines(&["--all"]) > 40);
    let multi = run(&["analyze", "1 2 3/4 5 6/0 7 8", "L2DUDU", "--metric", "mtm", "--notation", "numbers"]);
    multi.says(0, "moves 2-5 lost 4: played 6 6 6 6,");
    run(&["analyze", BOARD, "D"]).says(0, "move 1 lost 2: played D, better LL");
}

#[test]
fn failing_moves_prove_nothing_about_a_walled_board_with_several_blanks() {
    let verify = |board, moves| run(&["verify", board, moves, "--goal", "1 2 = 3/4 5 0 0", "--json"]).field("solvable");
    assert_eq!(verify("1 2 = 3/4 0 5 0", ""), [json!(null)]);
    assert_eq!(verify("1 2 = 3/4 0 5 0", "5L"), [true]);
    assert_eq!(run(&["verify", BOARD, "L", "--json"]).field("solvable"), [true]);
}

#[test]
fn a_pack_with_walls_is_read_back_and_drawn_on_one_sheet() {
    let sandbox = Sandbox::new();
    for goal in ["standard", "snail", "fringe", "0 8 7/6 5 4/3 2 1"] {
        let flags =
            ["--size", "3x3", "--goal", goal, "--walls", "2", "--distance", "2,4", "--each", "2", "--seed", "1"];
        let pack = run(&[&["scramble"], &flags[..]].concat()).out;
        assert_eq!(sandbox.run(&["solve", "--goal", goal, "--json"], &pack).field("length"), [2, 2, 4, 4], "{pack}");
    }
    let levels = "{\"id\": \"<a>\", \"board\": \"1 2/0 3\"}\n{\"board\": \"1 =/0 3\"}\n";
    sandbox.run(&["render", "-", "-o", "pack.svg"], levels).says(0, "");
    let sheet = sandbox.read("pack.svg");
    assert!(
        sheet.contains(">&lt;a&gt;</text>") && sheet.contains("2 sliding puzzles") && sheet.contains("id=\"wall\"")
    );
    sandbox.run(&["render", "-", "-o", "pack.svg"], "1 2/0 3\n1 1/0 3\n").says(2, "line 2");
    assert_eq!(sandbox.read("pack.svg"), sheet);
    run(&["scramble", "--each", "2"]).says(2, "--each needs --distance");
}
