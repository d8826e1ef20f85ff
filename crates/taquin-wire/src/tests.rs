use serde_json::{Value, json};
use taquin::text::Dialect;

use super::*;

const BOARD: &str = "1 2 3/4 5 6/0 7 8";

fn request(json: Value, dialect: Dialect) -> Result<Request, Refusal> {
    Request::from_json(&json.to_string(), dialect)
}

/// The JSON of a call, or of its refusal.
fn call(name: &str, json: Value, dialect: Dialect) -> Value {
    let outcome = request(json, dialect).and_then(Session::new).and_then(|session| session.call(name));
    serde_json::from_str(&outcome.unwrap_or_else(|refusal| match dialect {
        Dialect::JavaScript => refusal.to_javascript(),
        _ => to_json(&refusal.report(dialect)),
    }))
    .unwrap()
}

#[test]
fn a_value_means_the_same_however_it_is_written() {
    let read = |json| request(json, Dialect::Python).unwrap();
    for size in [json!(5), json!(5.0), json!("5"), json!("5x5"), json!([5, 5])] {
        assert_eq!(read(json!({ "size": size })).size.unwrap().to_string(), "5x5");
    }
    for memory in [json!(1u64 << 30), json!(1073741824.0), json!("1G"), json!("1 GiB"), json!("1024mb"), json!("1gi")] {
        assert_eq!(read(json!({ "memory": memory })).memory, Some(1 << 30));
    }
    assert_eq!(read(json!({ "memory": "1e9" })).memory, Some(1_000_000_000));
    for seed in [json!(1u64 << 60), json!((1u64 << 60) as f64), json!("1152921504606846976")] {
        assert_eq!(read(json!({ "seed": seed })).seed, Some(1 << 60));
    }
    assert_eq!(read(json!({ "seed": u64::MAX })).seed, Some(u64::MAX));
    assert_eq!(read(json!({ "node_limit": 1e30, "seed": null })).node_limit, Some(u64::MAX));
    assert_eq!(serde_json::from_value::<Request>(json!({ "node_limit": 1e6 })).unwrap().node_limit, Some(1_000_000));
}

#[test]
fn a_bad_option_is_named_as_its_caller_spells_it() {
    for (dialect, options, cause) in [
        (Dialect::Python, json!({ "time_limit": -1 }), "time_limit: expected seconds"),
        (Dialect::JavaScript, json!({ "timeLimit": "NaN" }), "timeLimit: expected seconds"),
        (Dialect::JavaScript, json!({ "timelimit": 1 }), "timelimit: there is no such option"),
        (Dialect::JavaScript, json!({ "optimal": true, "nodeLimit": 1 }), "optimal cannot be combined with nodeLimit"),
        (
            Dialect::Command,
            json!({ "optimal": true, "time_limit": 1 }),
            "--optimal cannot be combined with --time-limit",
        ),
        (Dialect::Python, json!({ "size": 1e9 }), "256"),
        (Dialect::Python, json!({ "seed": 0.5 }), "seed: expected a whole number"),
        (Dialect::Python, json!({ "seed": "18446744073709551616" }), "seed: expected a whole number"),
        (Dialect::Python, json!({ "threads": 0 }), "threads"),
        (Dialect::Python, json!({ "memory": 500 }), "at least 1M"),
        (Dialect::Python, json!({ "costs": [-1] }), "`-1` is not a cost"),
    ] {
        let refusal = call("solve", options, dialect);
        assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn each_call_answers_in_its_shape() {
    let ask = |name, moves: &str| call(name, json!({ "board": BOARD, "moves": moves }), Dialect::Python);
    assert_eq!(ask("solve", "")["moves"], "LL");
    assert_eq!(ask("hint", "")["best"], json!(["L"]));
    assert_eq!(ask("analyze", "DULL")["mistakes"], json!([1]));
    assert_eq!(ask("shorten", "DULL")["moves"], "LL");
    assert_eq!(ask("verify", "LL")["solved"], true);
    assert_eq!(call("verify", json!({ "board": BOARD, "moves": "LQ" }), Dialect::JavaScript)["input"], "moves");
    assert_eq!(ask("estimate", ""), 2);
    assert_eq!(ask("read", "")["goal_name"], "standard");
    assert!(ask("render", "L")["svg"].as_str().unwrap().contains("</svg>"));
    let all = call("solve", json!({ "board": [[0, 3], [2, 1]], "all": true }), Dialect::Python);
    assert_eq!((&all["solutions"], &all["complete"]), (&json!(["LURDLU", "ULDRUL"]), &json!(true)));
}

#[test]
fn verifying_an_unsolvable_board_is_an_answer_in_every_dialect() {
    let ask = |dialect| call("verify", json!({ "board": "2 1/3 0", "moves": "R" }), dialect);
    let answer = ask(Dialect::Command);
    assert!(answer["status"] == "unsolvable" && answer["solved"] == false && answer.get("input").is_none());
    assert!(ask(Dialect::JavaScript) == answer && ask(Dialect::Python) == answer);
}

#[test]
fn a_refusal_is_one_thing_to_every_front_end() {
    let refusal = |json| request(json, Dialect::Rust).and_then(Session::new).unwrap().call("solve").unwrap_err();
    let walled = json!({ "board": "0 2 = 5/1 0 3 4", "goal": "1 2 = 3/4 5 0 0", "time_limit": 0 });
    for (json, exit_status, class) in [
        (json!({ "board": "2 1/3 0" }), 1, "UnsolvableError"),
        (json!({ "board": "1 1/3 0" }), 2, "InputError"),
        (json!({ "board": BOARD, "algorithm": "bfs", "weight": 2 }), 2, "InputError"),
        (json!({ "board": BOARD, "checkpoint": "." }), 2, "CheckpointError"),
        (walled, 1, "LimitError"),
    ] {
        let refusal = refusal(json);
        assert_eq!((refusal.exit_status(), refusal.python_class()), (exit_status, class), "{refusal}");
    }
}

#[test]
fn a_list_of_boards_gets_a_list_of_answers() {
    let boards = json!([BOARD, "1 1/3 0", [[1, 2], [0, 3]]]);
    for moves in [json!([["L", "L"], "", "U"]), json!("LL\n\nU\n")] {
        let answers = call("verify", json!({ "boards": boards, "moves": moves }), Dialect::JavaScript);
        let found = [&answers[0]["solved"], &answers[1]["status"], &answers[2]["illegal_move"]];
        assert_eq!(found, [&json!(true), &json!("error"), &json!(1)]);
    }
    let sheet = call("render", json!({ "boards": [BOARD, BOARD] }), Dialect::Python);
    assert!(sheet["svg"].as_str().unwrap().contains("2 sliding puzzles"));
}

#[test]
fn a_dialect_changes_no_answer() {
    let ask =
        |dialect| call("solve", json!({ "board": BOARD, "algorithm": "bfs", "tree": true }), dialect)["tree"].take();
    assert!(ask(Dialect::Command)["whole"] == true && ask(Dialect::Command) == ask(Dialect::Python));
}
