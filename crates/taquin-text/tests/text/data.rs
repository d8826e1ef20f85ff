//! A program's arrays, which are never guessed at.

use serde_json::{Value, json};
use taquin_core::Fault;
use taquin_model::Size;
use taquin_text::{Dialect, Setup};

fn read(setup: &Setup, value: &Value) -> String {
    setup.read_value(value).map_or_else(|error| error.worded(Dialect::Python), |entry| entry.board.to_string())
}

#[test]
fn rows_and_flat_lists_are_read() {
    for (value, board) in [
        (json!([[1, 2], [null, 3.0]]), "1 2/0 3"),
        (json!(["1", "2", "_", "3"]), "1 2/0 3"),
        (json!([[1, 2, 0, 3]]), "1 2 0 3/"),
        (json!([[1, "="], [0, 3]]), "1 =/0 3"),
        (json!("fbad.hgce"), "6 2 1/4 0 8/7 3 5"),
    ] {
        assert_eq!(read(&Setup::new(), &value), board);
    }
    let tall = Setup::new().read_numbers(Size::new(2, 3).ok(), &[1, 2, 3, 4, 0, 5]).unwrap();
    assert_eq!(tall.board.to_string(), "1 2/3 4/0 5");
}

#[test]
fn what_text_would_infer_is_refused_with_the_option_that_settles_it() {
    let setup = Setup::new();
    for (value, message) in [
        (json!([1, 2, 3, 4, 5, 6, 7, 9, 8]), "blank=\"SYMBOL\""),
        (json!([1, 2, 3, 4, 5, 6, 7, -1, 8]), "blank=\"-1\""),
        (json!([3, 1, 2, 3, 4, 5, 6, 7, 0, 8]), "size=\"WxH\""),
        (json!([123, 456, 708]), "size=\"WxH\""),
        (json!([[1, 2, 3], [4, 0]]), "row 2 has 2 cells"),
        (json!([[1, 2], 3, 0]), "row 2 is not a list"),
        (json!([[1, 2], [3.5, 0]]), "`3.5` is not a tile"),
        (json!([[1, 2], [-3, 0]]), "`-3` is not a tile"),
        (json!([["1 2"], ["3 0"]]), "`1 2` is not a tile"),
        (json!([[[1, 2], [3, 0]]]), "is not a tile"),
        (json!([1, 2, 0, 1e30]), "above 65535"),
        (json!([]), "empty"),
    ] {
        assert!(read(&setup, &value).contains(message), "{value} gave {}", read(&setup, &value));
    }
}

#[test]
fn a_named_blank_serves_the_board_and_the_goal() {
    let setup = Setup::new().blank("-1").read_goal_value(&json!([[-1, 0], [1, 2]])).unwrap();
    let puzzle = setup.check(&setup.read_numbers(None, &[0, -1, 1, 2]).unwrap()).unwrap();
    assert_eq!((puzzle.start().to_string(), puzzle.goal().to_string()), ("1 0/2 3".into(), "0 1/2 3".into()));
    assert_eq!(read(&Setup::new().blank("4"), &json!([1, 2, 4, 3])), "1 2/0 3");
    assert_eq!(read(&Setup::new().blank("4"), &json!([1, 2, 0, 3])), "1 2/0 3");
}
