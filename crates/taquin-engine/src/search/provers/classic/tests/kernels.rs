//! Every kernel that this machine has, on each layout of node, against searches that share no code with them.

use super::super::kernel::{Instructions, Moves};
use super::super::node::{Layout, Side};
use super::super::tree::Root;
use super::super::walker::Walker;
use super::*;

/// Boards of 16 to 36 cells, with tables so small that they are built in moments. The first four have narrow nodes.
fn benches() -> impl Iterator<Item = (Board, Bench, bool)> {
    let cases = [
        ("4x4", 0, 6, 4, true),
        ("5x4", 0, 19, 5, true),
        ("6x4", 0x24_0421, 9, 5, true),
        ("7x6", 0x1a_3160_ffff, 41, 5, true),
        ("5x5", 0, 12, 3, false),
        ("6x6", 0, 35, 3, false),
        ("6x6", 0x0_8020_4100, 0, 3, false),
    ];
    cases.into_iter().map(|(size, walls, blank, largest, is_narrow)| {
        let goal = goal_with(size, walls, blank);
        (goal.clone(), Bench::new(&goal, largest), is_narrow)
    })
}

/// The solution if there is one, and the nodes that were generated and expanded.
fn search_with(instructions: Instructions, plan: &Plan, bound: u64) -> (Option<Subtree>, Counts) {
    let mut walker = Walker::new(plan.trees(bound), 0, Default::default());
    walker.instructions = instructions;
    let found = plan.whole().subtrees.iter().find_map(|root| {
        let mut found = walker.adopt(root);
        while found.is_none() && !walker.is_idle() {
            found = walker.run(5000);
        }
        found
    });
    (found, walker.counts)
}

fn check_against_plain_ida(goal: &Board, bench: &Bench, is_narrow: bool, steps: usize) {
    for puzzle in (0..8).map(|seed| walk(goal, steps + seed as usize % 2, seed)) {
        let optimum = plain_ida(&puzzle);
        for plan in [bench.one_ended(&puzzle), bench.two_ended(&puzzle, (optimum / 2 - 1, optimum - 2))] {
            assert_eq!(plan.tables(End::Start).layout() == Layout::Narrow, is_narrow, "{goal}");
            let mut outcomes = Instructions::available()
                .map(|each| [optimum - 2, optimum].map(|bound| search_with(each, &plan, bound)));
            let first = outcomes.next().unwrap();
            assert!(outcomes.all(|outcome| outcome == first), "the kernels differ on {}", puzzle.start());
            let [(short, _), (found, _)] = first;
            let solution = puzzle.replay(puzzle.moves_along(found.unwrap().into_solution())).unwrap();
            assert_eq!((short, solution.cost()), (None, optimum), "{}", puzzle.start());
        }
    }
}

#[test]
fn every_kernel_finds_the_optimum_of_plain_ida_with_the_same_nodes() {
    benches().for_each(|(goal, bench, is_narrow)| check_against_plain_ida(&goal, &bench, is_narrow, 38));
}

/// Narrow nodes use their highest cells only on 25 of them, and that needs 6-tile patterns. These are two reflections
/// of one table.
#[test]
fn every_kernel_agrees_with_plain_ida_on_narrow_nodes_of_25_cells() {
    let goal = goal_with("5x5", 0, 12);
    let block =
        |corner: usize, width: usize| (0..6).map(|at| 1 << (corner + at / width * 5 + at % width)).sum::<CellSet>();
    let pinwheels = vec![
        vec![block(0, 3), block(3, 2), block(17, 3), block(10, 2)],
        vec![block(0, 2), block(2, 3), block(13, 2), block(15, 3)],
    ];
    let bench = Bench::with(&goal, pinwheels);
    // A start with the blank in the middle too needs no other table.
    let puzzles = (0..).map(|seed| walk(&goal, 40, seed)).filter(|puzzle| puzzle.start().blank_index() == 12);
    check_against_the_definition(&bench, puzzles.clone(), 3);
    for puzzle in puzzles.take(8) {
        let optimum = plain_ida(&puzzle);
        assert!(Moves::suit(bench.two_ended(&puzzle, (0, 0)).tables(End::Start)));
        for plan in [bench.one_ended(&puzzle), bench.two_ended(&puzzle, (optimum / 2 - 1, optimum - 2))] {
            assert_eq!(plan.tables(End::Start).layout(), Layout::Narrow);
            let outcomes: Vec<_> = Instructions::available().map(|each| search_with(each, &plan, optimum)).collect();
            assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
            assert_eq!(outcomes[0].0.as_ref().map(|found| found.path.len() as u64), Some(optimum));
        }
    }
}

/// Counts a tree's nodes from its definition, with every distance found anew from the whole board.
fn count_by_definition(plan: &Plan, puzzle: &Puzzle, end: End, bound: u64) -> u64 {
    let tables = plan.tables(end);
    let [root, target] =
        if end == End::Start { [puzzle.start(), puzzle.goal()] } else { [puzzle.goal(), puzzle.start()] };
    let distance = |side: Side, board: &Board, to: &Board| {
        let alone = SearchTables::new(tables.pair(side).clone(), None, tables.automaton().clone());
        Root::new(Arc::new(alone), &Instance::of(&super::puzzle(board, to)).unwrap()).unwrap().estimate()
    };
    let survives = |board: &Board, g: u64| {
        let ahead = distance(Side::Ahead, board, target);
        let is_within = |(limit, moves)| g > moves || 2 * g + ahead - distance(Side::Behind, board, root) <= limit;
        g + ahead <= bound && plan.split().is_none_or(|split| is_within(split.share(end, bound)))
    };
    let (mut stack, mut nodes) = (vec![(root.clone(), 0, tables.automaton().start(root.blank_index()))], 0);
    while let Some((board, g, state)) = stack.pop() {
        if survives(&board, g) {
            for step in board.legal_moves().filter(|step| state.open() >> step.direction() as usize & 1 == 1) {
                let mut child = board.clone();
                child.slide(step).unwrap();
                stack.push((child, g + 1, tables.automaton().rows()[state.row()][step.direction() as usize]));
                nodes += 1;
            }
        }
    }
    nodes
}

/// Takes the first so many puzzles whose last iteration without a solution has some slack.
fn check_against_the_definition(bench: &Bench, puzzles: impl Iterator<Item = Puzzle>, count: usize) {
    let shortfall = |puzzle: &Puzzle| plain_ida(puzzle) - bench.two_ended(puzzle, (0, 0)).estimate();
    let puzzles: Vec<Puzzle> = puzzles.filter(|puzzle| shortfall(puzzle) >= 4).take(count).collect();
    assert_eq!(puzzles.len(), count, "{}", bench.grid.size);
    for puzzle in puzzles {
        let bound = plain_ida(&puzzle) - 2;
        let shares = [(bound / 2, bound), (4, bound - 2), (bound - 3, bound + 1)];
        for plan in shares.map(|share| bench.two_ended(&puzzle, share)).into_iter().chain([bench.one_ended(&puzzle)]) {
            let nodes: u64 =
                plan.whole().subtrees.iter().map(|root| count_by_definition(&plan, &puzzle, root.end, bound)).sum();
            for instructions in Instructions::available() {
                let (found, counts) = search_with(instructions, &plan, bound);
                assert!(nodes > 0 && (found, counts.generated) == (None, nodes), "{instructions:?} {}", puzzle.start());
            }
        }
    }
}

#[test]
fn every_kernel_searches_exactly_the_tree_of_the_definition() {
    for (goal, bench, _) in benches() {
        check_against_the_definition(&bench, (0..).map(|seed| walk(&goal, 30, seed)), 1);
    }
}

/// Their patterns have 2 to 5 tiles, and some of their tables see the board turned on its side.
#[test]
fn following_excesses_changes_no_tree() {
    for (size, blank, largest) in
        [("3x3", 0, 2), ("2x5", 9, 3), ("3x3", 4, 4), ("4x4", 6, 5), ("8x2", 0, 5), ("7x3", 10, 5)]
    {
        let goal = goal_with(size, 0, blank);
        let (bench, puzzles) =
            (Bench::new(&goal, largest), (0..500).map(|seed| walk(&goal, 30 + seed as usize % 10, seed)));
        let follows_excesses = |puzzle: &Puzzle| Moves::suit(bench.two_ended(puzzle, (0, 0)).tables(End::Start));
        check_against_the_definition(&bench, puzzles.filter(follows_excesses), 4);
    }
}

/// Light enough to run without optimisation under emulation, which is how NEON is tested on other machines.
#[test]
fn every_kernel_agrees_with_plain_ida_on_tiny_tables() {
    assert!(!cfg!(target_arch = "aarch64") || format!("{:?}", Instructions::fastest()).contains("Neon"));
    for (size, walls, blank, largest, is_narrow) in
        [("4x3", 0, 5, 3, true), ("3x3", 0, 4, 2, true), ("5x3", 0b10000_00100, 0, 3, true), ("6x5", 0, 29, 3, false)]
    {
        let goal = goal_with(size, walls, blank);
        check_against_plain_ida(&goal, &Bench { automaton_depth: 6, ..Bench::new(&goal, largest) }, is_narrow, 26);
    }
}
