use taquin::text::{Notation, Setup, read_moves, write_moves};
use taquin::tools::{RenderError, apply, render_svg, undo, verify};
use taquin::{Options, Solver};

use crate::oracle::*;

#[test]
fn verifying_tells_solved_unfinished_illegal_and_unreadable_apart() {
    let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8").unwrap();
    let check = |moves| verify(&puzzle, moves, Notation::Tiles).map(|found| (found.solved, found.illegal_move)).ok();
    assert_eq!(
        ["L2", "L", "L3", "Q"].map(check),
        [Some((true, None)), Some((false, None)), Some((false, Some(3))), None]
    );
}

#[test]
fn an_animation_takes_each_moved_tile_along_its_path() {
    let puzzle = Setup::new().parse("0 1/3 2").unwrap();
    let moves = read_moves(puzzle.start(), "LU", Notation::Tiles, puzzle.metric()).unwrap();
    assert_eq!(write_moves(puzzle.start(), &moves, Notation::Numbers), "1 2");
    let svg = render_svg(puzzle.start(), puzzle.goal(), &moves).unwrap();
    let line = |tile: &str| svg.lines().find(|line| line.contains(&format!(">{tile}</text>"))).unwrap();
    assert!(line("1").contains(r#"values="116 16;116 16;16 16;16 16""#));
    assert!(line("2").contains(r#"values="116 116;116 116;116 16;116 16""#));
    assert!(!line("3").contains("animate"));
    assert!(matches!(render_svg(puzzle.goal(), puzzle.goal(), &moves), Err(RenderError::Illegal(_))));
}

#[test]
fn the_final_board_is_that_after_the_legal_moves() {
    let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8").unwrap();
    let found = ["", "LU", "L5"].map(|moves| verify(&puzzle, moves, Notation::Tiles).unwrap().final_board.unwrap());
    assert_eq!(found, ["1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"].map(board));
}

#[test]
fn undoing_is_the_inverse_of_applying_under_every_rule() {
    for rules in every_rule() {
        let start = spread(&dijkstra(&rules), 1).remove(0);
        let answer = Solver::new().solve(&rules.starting_from(start.clone()).unwrap(), &Options::new()).unwrap();
        for notation in [Notation::Tiles, Notation::Blank, Notation::Runs] {
            let moves = write_moves(&start, answer.solution.moves(), notation);
            let end = apply(&start, &moves, notation, rules.metric()).unwrap();
            assert!(rules.is_goal(&end));
            assert_eq!(undo(&end, &moves, notation).unwrap(), start, "{moves}");
        }
    }
}

#[test]
fn a_picture_draws_walls_and_greys_the_tiles_that_the_goal_leaves_out() {
    let svg = render_svg(&board("1 2 =/3 4 0"), &board("1 ? =/? ? ?"), &[]).unwrap();
    assert_eq!(["url(#wall)", "</text>", "#cdd0da"].map(|part| svg.matches(part).count()), [1, 4, 3]);
}
