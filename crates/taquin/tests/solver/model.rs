use std::collections::HashSet;

use serde_json::{from_value, json, to_value};
use taquin::{Board, Cell, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Size};

fn arrangements(tiles: &[u16]) -> HashSet<Vec<u16>> {
    let starting_with = |at: usize| {
        let rest = [&tiles[..at], &tiles[at + 1..]].concat();
        arrangements(&rest).into_iter().map(move |tail| [vec![tiles[at]], tail].concat())
    };
    if tiles.is_empty() { HashSet::from([Vec::new()]) } else { (0..tiles.len()).flat_map(starting_with).collect() }
}

#[test]
fn solvability_is_exact() {
    let kinds: [&[u16]; 7] = [
        &[1, 0, 2, 3],
        &[1, 1, 0, 2],
        &[0, 1, 2, 0],
        &[1, 2, 3, 0, 4, 5],
        &[1, 0, 2, 3, 0, 4],
        &[1, 2, 1, 0, 3, 4],
        &[0, 0, 0, 0],
    ];
    for (tiles, width) in
        kinds.into_iter().flat_map(|tiles| [1, 2, tiles.len() / 2, tiles.len()].map(|width| (tiles, width)))
    {
        let size = Size::new(width, tiles.len() / width).unwrap();
        let goal = Board::new(size, tiles.to_vec()).unwrap();
        let (mut reached, mut open) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
        while let Some(board) = open.pop() {
            for step in board.legal_moves() {
                let mut next = board.clone();
                next.slide(step).unwrap();
                open.extend(reached.insert(next.clone()).then_some(next));
            }
        }
        for start in arrangements(tiles).into_iter().map(|tiles| Board::new(size, tiles).unwrap()) {
            match Puzzle::new(start.clone(), &Goal::Board(goal.clone())) {
                Ok(_) => assert!(reached.contains(&start), "{start} -> {goal}"),
                Err(error) => assert!(
                    matches!(error, PuzzleError::Unsolvable { .. }) && !reached.contains(&start),
                    "{start} -> {goal}"
                ),
            }
        }
    }
}

#[test]
fn named_goals_place_their_blanks() {
    let board = |goal: Goal, size: &str, blanks| goal.board(size.parse().unwrap(), blanks).to_string();
    assert_eq!(board(Goal::Standard, "3x2", 2), "1 2 3/4 0 0");
    assert_eq!(board(Goal::BlankFirst, "3x1", 1), "0 1 2/");
    assert_eq!(board(Goal::Snail, "4x3", 1), "1 2 3 4/10 11 0 5/9 8 7 6");
    assert_eq!(board(Goal::Snail, "1x3", 1), "1/2/0");
    assert_eq!(Goal::Standard.board(Size::new(256, 256).unwrap(), 1).tiles()[65_534], 65_535);
}

#[test]
fn the_model_is_stored_as_it_is_written() {
    let stored = json!({ "start": "1 2 =/0 3 4", "goal": "1 ? =/? ? 4", "costs": [1, 2, 3, 4], "metric": "single" });
    let puzzle: Puzzle = from_value(stored.clone()).unwrap();
    assert_eq!((puzzle.costs(), puzzle.metric()), (Some(&[1, 2, 3, 4][..]), Metric::Single));
    assert_eq!(to_value(&puzzle).unwrap(), stored);
    let step = json!({ "from": { "row": 1, "column": 1 }, "direction": "L" });
    assert_eq!(from_value::<Move>(step).unwrap(), Move::new(Cell::new(1, 1), Direction::Left));
    for (name, goal) in Goal::names() {
        assert_eq!((to_value(&goal).unwrap(), from_value::<Goal>(json!(name)).unwrap()), (json!(name), goal));
    }
}

#[test]
fn what_is_deserialized_is_checked() {
    for start in ["2 1/3 0", "1 2/3", "1 2/3 4", "1 2/3 x", ""] {
        assert!(from_value::<Puzzle>(json!({ "start": start })).is_err(), "{start}");
    }
}

#[test]
fn an_unsolvable_board_is_told_why_and_what_to_try() {
    let loyd = from_value(json!("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")).unwrap();
    assert_eq!(
        Puzzle::new(loyd, &Goal::Standard).unwrap_err().to_string(),
        "the board cannot be solved: the board and the goal differ in parity, as if two tiles were swapped; \
         it can reach the goal blank-first; swapping tiles 15 and 14 would mend it"
    );
}
