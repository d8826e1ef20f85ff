use serde_json::{Value, json};

use super::{Sandbox, run};

const SIX_MOVES: &str = "4 1 3/7 2 6/0 5 8";

#[test]
fn textbook_flags_reach_the_search_and_its_answer() {
    let course = |algorithm| {
        let flags = ["--goal", "blank-first", "--algorithm", algorithm, "--order", "UDLR", "--json"];
        run(&[&["solve", "1 2 5/3 4 0/6 7 8"], &flags[..]].concat())
    };
    for (algorithm, expanded, depth) in [("bfs", 10, 4), ("dfs", 181_437, 66_125)] {
        let done = course(algorithm);
        assert_eq!((done.field("expanded"), done.field("max_depth")), (vec![json!(expanded)], vec![json!(depth)]));
    }
    assert_eq!(run(&["solve", SIX_MOVES, "--width", "50", "--json"]).field("found_by"), ["beam"]);
    let deepening = run(&["solve", SIX_MOVES, "--algorithm", "ids", "--json"]);
    assert_eq!(deepening.field("iterations")[0].as_array().unwrap().last().unwrap()["bound"], 6);
    assert!(deepening.field("branching_factor")[0].as_f64().unwrap() > 1.0);
    run(&["solve", SIX_MOVES, "--algorithm", "bfs", "--node-limit", "3"]).says(0, "By      construction");
    run(&["solve", SIX_MOVES, "--algorithm", "bfs", "--order", "UUDD"]).says(2, "UUDD");
}

#[test]
fn a_partition_is_an_argument_or_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "aaa\r\nabb\r\nbb.\r\n");
    let solve = |patterns| sandbox.run(&["solve", SIX_MOVES, "--algorithm", "ida", "--patterns", patterns], "");
    solve("aaa/abb/bb.").says(0, "6 moves, optimal");
    solve("mine.txt").says(0, "6 moves, optimal");
    solve("aa/b.").says(2, "2x2");
    solve("absent.txt").says(2, "no such file");
}

#[test]
fn a_trace_and_a_tree_are_written_for_one_board() {
    let sandbox = Sandbox::new();
    let solve = |flags: &[&str]| sandbox.run(&[&["solve", SIX_MOVES, "--algorithm", "bfs"], flags].concat(), "");
    let done = solve(&["--trace", "trace", "--tree", "tree.svg", "--tree-nodes", "9", "--json"]);
    done.says(0, "first 9 nodes");
    let trace = sandbox.read("trace");
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((done.field("expanded"), &lines[0]["board"]), (vec![json!(lines.len())], &json!(SIX_MOVES)));
    assert!(sandbox.read("tree.svg").contains("</svg>"));
    solve(&["--tree", "-"]).says(0, "digraph");
    solve(&["--tree", "tree.png"]).says(2, ".svg, .dot or .gv");
    solve(&["--tree", "absent/tree.dot"]).says(2, "cannot write");
    solve(&["--trace", "trace", SIX_MOVES]).says(2, "one board");
    sandbox.run(&["solve", "2 1/3 0", "--algorithm", "bfs", "--trace", "trace"], "").says(1, "unsolvable");
    assert_eq!(sandbox.read("trace"), trace);
}

#[test]
fn compare_gives_runs_a_table_and_a_plot() {
    let sandbox = Sandbox::new();
    let boards = format!("{SIX_MOVES}\n2 1/3 0\n1 2 3/4 5 6/0 7 8\n");
    let compare =
        |flags: &[&str]| sandbox.run(&[&["compare", "--methods", "bfs,astar:hamming"], flags].concat(), &boards);
    let runs = compare(&["--json"]);
    assert_eq!(
        runs.field("method"),
        [json!("bfs"), json!("astar:hamming"), json!(null), json!("bfs"), json!("astar:hamming")]
    );
    let alone = run(&["solve", SIX_MOVES, "--algorithm", "astar", "--heuristic", "hamming", "--json"]);
    assert_eq!(runs.field("expanded")[1], alone.field("expanded")[0]);
    let csv = compare(&["--csv", "--plot", "plot.svg"]);
    csv.says(1, "line 2: the board cannot be solved");
    assert!(csv.out.starts_with("length,method,") && csv.out.lines().count() == 7, "{}", csv.out);
    assert!(sandbox.read("plot.svg").contains("astar:hamming"));
    compare(&[]).says(1, "Expanded");
    run(&["compare", SIX_MOVES, "--methods", "bfs:hamming"]).says(2, "heuristic");
}

#[test]
fn each_method_has_its_own_partition() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "aaa\naab\nbb.\n");
    let methods = "astar:patterns=aab/aab/cc.,astar:patterns=mine.txt";
    let expanded = sandbox.run(&["compare", "8 6 7/2 5 4/3 0 1", "--methods", methods, "--json"], "").field("expanded");
    let alone = |partition| {
        sandbox.run(&["solve", "8 6 7/2 5 4/3 0 1", "--algorithm", "astar", "--patterns", partition, "--json"], "")
    };
    assert_eq!(expanded, [alone("aab/aab/cc.").field("expanded"), alone("mine.txt").field("expanded")].concat());
    assert_ne!(expanded[0], expanded[1]);
    run(&["compare", SIX_MOVES, "--methods", "ida:patterns=absent.txt"]).says(2, "no such file");
}

#[test]
fn a_tree_of_a_large_board_tells_how_many_nodes_it_has() {
    let (sandbox, board) = (Sandbox::new(), run(&["scramble", "--size", "100x100", "--seed", "1"]).out);
    let flags = ["solve", "--algorithm", "bfs", "--node-limit", "100", "--tree", "t.dot", "--tree-nodes", "10000"];
    let done = sandbox.run(&flags, &board);
    done.says(0, &format!("first {} nodes", sandbox.read("t.dot").matches("<table").count()));
}

#[test]
fn answers_as_csv_stay_text_and_are_read_back() {
    let sandbox = Sandbox::new();
    let boards = "{\"id\": \"=A1\", \"board\": \"= 1/3 0\"}\n{\"id\": \"a,b\", \"board\": \"1 2/0 3\"}\n";
    let csv = sandbox.run(&["solve", "--csv"], boards).out;
    assert!(csv.starts_with("id,status,board,") && csv.contains("\n =A1,optimal, = 1/3 0,") && csv.contains("\"a,b\""));
    assert_eq!(sandbox.run(&["verify", "-", "--json"], &csv).status, 0);
    sandbox.run(&["solve", "--csv", "2 1/3 0"], "").says(1, "\n,unsolvable,2 1/3 0,");
}

#[test]
fn scrambles_come_from_a_range_and_never_twice() {
    let levels = |count| {
        run(&[
            "scramble",
            "--size",
            "3x3",
            "--distance",
            "1..3",
            "--distinct",
            "--count",
            count,
            "--json",
            "--seed",
            "1",
        ])
    };
    let mut distances: Vec<u64> = levels("14").field("distance").iter().map(|it| it.as_u64().unwrap()).collect();
    distances.sort_unstable();
    assert_eq!(distances, [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3]);
    levels("15").says(2, "no more than 14");
}
