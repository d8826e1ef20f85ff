//! Moves in every spelling.

use taquin_model::{Board, Metric};
use taquin_text::{MoveError, Notation, Note, Setup, notation_advice, read_moves, write_moves};

use crate::board;

#[test]
fn moves_are_read_in_every_spelling() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let moves = read_moves(&start, "RRD", Notation::Tiles, Metric::Single).unwrap();
    for text in ["r2 d", "R, R, D # done", "8R 7R 4D", "8r7r4d", "8 7 4", "[8, 7, 4]", "2,1 2,0 1,0", "2 1\n2 0\n1 0\n"]
    {
        assert_eq!(read_moves(&start, text, Notation::Tiles, Metric::Single).as_ref(), Ok(&moves), "{text}");
    }
    assert_eq!(write_moves(&start, &moves, Notation::Runs), "R2D");
    assert_eq!(write_moves(&start, &moves, Notation::Blank), "LLU");
    assert_eq!(write_moves(&start, &moves, Notation::Actions), "3 3 1");
    for text in ["331", "[3, 3, 1]"] {
        assert_eq!(read_moves(&start, text, Notation::Actions, Metric::Single).as_ref(), Ok(&moves), "{text}");
    }
    let fault = |start: &Board, text| read_moves(start, text, Notation::Tiles, Metric::Single).unwrap_err();
    assert!(matches!(fault(&start, "R99999999999999999999999"), MoveError::Illegal { number: 3, .. }));
    assert!(matches!(fault(&start, "RQ"), MoveError::Unreadable { number: 2, .. }));
    assert!(matches!(fault(&board("1 1/0 0"), "D"), MoveError::Unreadable { number: 1, .. }));
}

#[test]
fn moves_may_be_words_arrows_or_lists() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let moves = read_moves(&start, "RRD", Notation::Tiles, Metric::Single).unwrap();
    for text in [
        "right, right, down",
        "Right Right DOWN",
        "RightRightDown",
        "→→↓",
        "→ → ↓",
        "➡️ ➡️ ⬇️",
        ">>v",
        "[\"right\", \"right\", \"down\"]",
        "['R', 'R', 'D']",
        "[[2, 1], [2, 0], [1, 0]]",
        "right -> right -> down",
        "R → R → D",
        "8 → 7 → 4",
        "8→ 7→ 4↓",
        "R-R-D",
        "right, right, down.",
        "ＲＲＤ",
        "// mine\n```text\nRRD\n```",
        "8 right\n7 right\n4 down",
        "1. Right\n2. Right\n3. Down\n",
    ] {
        assert_eq!(read_moves(&start, text, Notation::Tiles, Metric::Single).as_ref(), Ok(&moves), "{text}");
    }
    assert_eq!(read_moves(&start, "left left up", Notation::Blank, Metric::Single), Ok(moves));
}

#[test]
fn a_multi_tile_move_may_name_its_far_tile() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let moves = read_moves(&start, "RRDD", Notation::Tiles, Metric::Single).unwrap();
    for text in ["7 1", "2,0 0,0", "7R 1D", "8 7 1"] {
        assert_eq!(read_moves(&start, text, Notation::Tiles, Metric::Multi).as_ref(), Ok(&moves), "{text}");
    }
    assert!(read_moves(&start, "7", Notation::Tiles, Metric::Single).is_err());
    assert!(read_moves(&start, "5", Notation::Tiles, Metric::Multi).is_err());
    assert!(read_moves(&board("1 = 0/2 3 4"), "1", Notation::Tiles, Metric::Multi).is_err());
}

#[test]
fn a_wall_neither_moves_nor_is_entered() {
    let start = board("1 = 0/2 3 4");
    for text in ["R", "0,1", "1R"] {
        assert!(
            matches!(
                read_moves(&start, text, Notation::Tiles, Metric::Single),
                Err(MoveError::Illegal { number: 1, .. })
            ),
            "{text}"
        );
    }
}

#[test]
fn the_blanks_directions_are_recognised_only_if_they_solve_the_board() {
    let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8").unwrap();
    assert_eq!(notation_advice(&puzzle, "RR", Notation::Tiles), Some(Note::BlankNotation));
    for text in ["LL", "R", "7 8"] {
        assert_eq!(notation_advice(&puzzle, text, Notation::Tiles), None, "{text}");
    }
}
