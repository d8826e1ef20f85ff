//! Traces, trees and comparisons.

use std::sync::{Arc, Mutex};

use taquin::text::Notation;
use taquin::tools::{Comparison, Guide, Method};
use taquin::{Answer, Board, Heuristic, Options, OwnHeuristic, Puzzle, PuzzleError, Solver};

use crate::oracle::*;

fn six_moves() -> Puzzle {
    puzzle("4 1 3/7 2 6/0 5 8", "1 2 3/4 5 6/7 8 0")
}

fn run(puzzle: &Puzzle, method: &str, options: Options) -> Answer {
    Solver::new().solve(puzzle, &method.parse::<Method>().unwrap().apply(options)).unwrap()
}

#[test]
fn a_trace_has_each_expansion_and_changes_no_count() {
    for method in
        ["bfs", "iddfs", "bidirectional", "ucs", "astar:hamming:2", "ida:hamming", "greedy:hamming", "beam:hamming:3"]
    {
        let trace = Arc::new(Mutex::new(Vec::new()));
        let heard = trace.clone();
        let answer =
            run(&six_moves(), method, Options::new().trace(move |row| heard.lock().unwrap().push(row.clone())));
        let trace = trace.lock().unwrap();
        assert_eq!(
            (trace.len() as u64, answer.counts),
            (answer.counts.expanded, run(&six_moves(), method, Options::new()).counts)
        );
        assert_eq!(&trace[0].board, six_moves().start());
        for row in trace.iter() {
            let puzzle = six_moves().starting_from(row.board.clone()).unwrap();
            let hamming = Solver::new().estimate(&puzzle, Heuristic::Hamming, &Options::new()).unwrap() as f64;
            let h = if method.contains(':') { hamming } else { 0.0 };
            let f = match method {
                "astar:hamming:2" => row.g + 2.0 * h,
                "greedy:hamming" => h,
                _ => row.g + h,
            };
            assert_eq!((row.g, row.h, row.f), (row.depth as f64, h, f), "{method}");
        }
    }
}

#[test]
fn a_tree_has_its_nodes_and_marks_the_solution() {
    for (method, roots) in [("bfs", 1), ("astar", 1), ("ida:hamming", 1), ("iddfs", 1), ("bidirectional", 2)] {
        let tree = run(&six_moves(), method, Options::new().tree(1000)).tree.unwrap();
        let (dot, svg) =
            (taquin::tools::tree_dot(&tree, Notation::Tiles), taquin::tools::tree_svg(&tree, Notation::Tiles));
        let (nodes, edges) = (dot.matches("<table").count(), dot.lines().filter(|line| line.contains(" -> ")));
        assert!(tree.is_whole() && dot.contains(&format!("all {nodes} nodes")));
        assert_eq!((edges.clone().count(), svg.matches("<g transform").count()), (nodes - roots, nodes));
        assert_eq!(edges.filter(|edge| edge.contains("penwidth")).count(), 6, "{method}");

        let cut = run(&six_moves(), method, Options::new().tree(5)).tree.unwrap();
        assert!(
            !cut.is_whole()
                && taquin::tools::tree_svg(&cut, Notation::Blank).contains(&format!("the first 5 of {nodes} nodes"))
        );
    }
    let at_goal = run(&standard(2, 2), "dfs", Options::new().tree(5)).tree.unwrap();
    assert!(taquin::tools::tree_svg(&at_goal, Notation::Tiles).contains("1 node"));
}

/// The CSV's rows without their seconds, which vary.
fn rows(comparison: &Comparison) -> Vec<String> {
    let without_seconds = |line: &str| {
        let mut cells: Vec<&str> = line.split(',').collect();
        cells.remove(cells.len() - 2);
        cells.join(",")
    };
    comparison.csv().lines().map(without_seconds).collect()
}

#[test]
fn a_comparison_takes_means_by_length_and_leaves_out_stopped_runs() {
    let mut comparison = Comparison::new(&["bfs", "astar:manhattan"].map(|name| name.parse().unwrap()));
    assert!(comparison.plot_svg().ends_with("</svg>\n") && comparison.table().lines().count() == 1);
    for start in ["1 2 3/4 5 6/7 0 8", "1 2 3/4 5 0/7 8 6", "4 1 3/7 2 6/0 5 8"] {
        let puzzle = six_moves().starting_from(board(start)).unwrap();
        comparison.run(&Solver::new(), &puzzle, &Options::new().node_limit(30), |_, _| {}).unwrap();
    }
    let rows = rows(&comparison);
    assert_eq!(rows[0], "length,method,boards,solved,mean_length,expanded,generated,branching_factor,max_frontier");
    for (row, start) in
        [(1, "1,bfs,2,2,1,3,8,7,"), (2, "1,astar:manhattan,2,2,1,1,4,3,3"), (5, "total,bfs,3,2,1,6,16,")]
    {
        assert!(rows[row].starts_with(start), "{rows:#?}");
    }
    assert_eq!(rows[3], "6,bfs,1,0,,,,,");
    assert_eq!(comparison.plot_svg().matches("<polyline").count(), 2);
    for bad in ["", "bfs:hamming", "astar:euclid", "ida:2", "beam:1.5", "astar:hamming:2:3", "astar:<b>"] {
        assert!(bad.parse::<Method>().is_err(), "{bad}");
    }
}

#[test]
fn an_inadmissible_heuristic_shows_under_the_optimal_length() {
    let hardest = six_moves().starting_from(board("8 6 7/2 5 4/3 0 1")).unwrap();
    let misplaced = |board: &Board| board.tiles().iter().zip(1..).filter(|&(&tile, home)| tile != home).count() as f64;
    let guide = Guide::Own(OwnHeuristic::new(move |board| 50.0 * misplaced(board)));
    let method = Method::parse_with("astar:<a,b>", |_| Ok::<_, PuzzleError>(guide)).unwrap();
    let (mut comparison, mut found) = (Comparison::new(&[method]), 0);
    comparison.run(&Solver::new(), &hardest, &Options::new(), |_, answer| found = answer.solution.length()).unwrap();
    assert!(found > 31 && comparison.csv().contains(&format!("\n31,\"astar:<a,b>\",1,1,{found},")));
    assert!(comparison.plot_svg().contains("astar:&lt;a,b&gt;"));
}
