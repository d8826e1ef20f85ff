//! Small puzzles, and their true answers from a plain Dijkstra that shares no code with the searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use taquin_model::{Board, Direction, Goal, Metric, Move, Puzzle, Size, Solution};

#[derive(Debug)]
pub struct Case {
    pub puzzle: Puzzle,
    pub cost: u64,
    pub moves: usize,
}

impl Case {
    #[track_caller]
    pub fn assert_best(&self, solution: &Solution) {
        assert_eq!(solution.cost(), self.cost, "{self:?}");
        assert!(self.puzzle.metric() == Metric::Multi || solution.length() == self.moves, "{self:?}");
    }
}

/// At most `count` of the cases, evenly spread, the hardest among them.
pub fn sample(cases: &[Case], count: usize) -> impl Iterator<Item = &Case> {
    cases.iter().rev().step_by(cases.len().div_ceil(count)).filter(|case| case.moves > 0)
}

pub fn board(width: usize, tiles: &[u16]) -> Board {
    Board::new(Size::new(width, tiles.len() / width).unwrap(), tiles.to_vec()).unwrap()
}

/// A puzzle whose start is its goal. No costs means 1 for each tile.
pub fn rules(width: usize, goal: &[u16], costs: &[u32], metric: Metric) -> Puzzle {
    let puzzle = Puzzle::new(board(width, goal), &Goal::Board(board(width, goal))).unwrap();
    let puzzle = if costs.is_empty() { puzzle } else { puzzle.with_costs(costs.to_vec()).unwrap() };
    puzzle.with_metric(metric).unwrap()
}

/// The boards that meet the goal. For a partial goal, those that the start can reach.
fn goals(puzzle: &Puzzle) -> Vec<Board> {
    if !puzzle.has_partial_goal() {
        return vec![puzzle.goal().clone()];
    }
    let (mut seen, mut waiting) = (HashSet::from([puzzle.start().clone()]), vec![puzzle.start().clone()]);
    while let Some(board) = waiting.pop() {
        for step in board.legal_moves() {
            let mut next = board.clone();
            next.slide(step).unwrap();
            waiting.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    seen.into_iter().filter(|board| board.meets(puzzle.goal())).collect()
}

/// The cost and the moves of the best solution of the boards nearest to the goal, the nearest first.
pub fn dijkstra(rules: &Puzzle, most: usize) -> Vec<Case> {
    let mut known = HashSet::new();
    let mut found = Vec::new();
    let mut queue = BinaryHeap::from_iter(goals(rules).iter().map(|goal| Reverse((0, 0, goal.tiles().to_vec()))));
    while let Some(Reverse((cost, moves, tiles))) = queue.pop().filter(|_| found.len() < most) {
        if !known.insert(tiles.clone()) {
            continue;
        }
        let here = rules.start().with_tiles(tiles).unwrap();
        for first in here.legal_moves() {
            let (mut next, mut step) = (here.clone(), Some(first));
            while let Some(tile) = step.and_then(|step| next.slide(step).ok()) {
                let price = rules.costs().map_or(1, |costs| u64::from(costs[usize::from(tile) - 1]));
                if !known.contains(next.tiles()) {
                    queue.push(Reverse((cost + price, moves + 1, next.tiles().to_vec())));
                }
                let behind = step.and_then(|step| step.from().step(Direction::opposite(first.direction())));
                step =
                    behind.filter(|_| rules.metric() == Metric::Multi).map(|cell| Move::new(cell, first.direction()));
            }
        }
        found.push(Case { puzzle: rules.starting_from(here).unwrap(), cost, moves });
    }
    found
}

/// Small puzzles with each mixture of blanks, copies, walls, partial goals, costs and metric.
pub fn small_rules() -> Vec<Puzzle> {
    let whole = [
        "1 2 3/4 5 0",
        "4 1/0 5/2 3",
        "1 0 2/3 0 4",
        "1 2 1/2 0 5",
        "2 0/1 1/0 3/0 2",
        "1 1 2/1 0 2/3 3 3",
        "1 2/3 0",
        "1 1/0 0",
        "0 2 1 0 2 3 0/",
        "1/0/3/2/4",
        "1 2 3/4 = 5/1 2 0",
        "1 2 =/3 4 5/= 1 0",
        "= 1 2/3 0 4/= 5 0",
        "1 = 2/3 = 0/4 0 0",
        "1 0 = 3/2 4 = 5/= = = 0",
        "1 1 2 2 =/1 = 3 0 =/1 2 2 = =/= = = = 4",
    ];
    let partial = [
        ("1 2 3/4 5 0", "1 2 3/? ? ?"),
        ("1 2 3/4 5 0", "? 2 ?/4 ? 0"),
        ("1 2 3/4 5 0", "1 2 3/4 5 ?"),
        ("1 2 1/2 0 1", "1 ? 1/2 ? ?"),
        ("1 0 2/3 0 4", "1 0 ?/3 ? ?"),
        ("1 0 2/3 0 4", "? ? 2/3 ? 4"),
        ("1 0 2/3 0 0", "1 ? 2/? ? ?"),
        ("1 2 =/3 4 5/= 1 0", "? 2 =/? ? 5/= 1 ?"),
        ("= 1 2/3 0 4/= 5 0", "= ? ?/3 ? ?/= 5 ?"),
        ("1 0 2 0 3/", "? ? 2 ? 3/"),
    ];
    let mut all = Vec::new();
    for (start, goal) in whole.map(|goal| (goal, goal)).into_iter().chain(partial) {
        let [start, goal] = [start, goal].map(|text| text.parse::<Board>().unwrap());
        let puzzle = Puzzle::new(start, &goal.into()).unwrap();
        let tiles = puzzle.start().census().len() - 1;
        for costs in [[1; 5], [3, 1, 4, 1, 5], [0, 2, 0, 7, 0], [0; 5], [1_000_000, 1, 999_983, 0, 517]] {
            all.push(puzzle.clone().with_costs(costs[..tiles].to_vec()).unwrap());
        }
        all.extend(puzzle.with_metric(Metric::Multi));
    }
    all
}
