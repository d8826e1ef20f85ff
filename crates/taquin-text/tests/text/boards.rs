//! Forms of a plain board, and mistakes in them.

use taquin_text::Setup;

use crate::{A, all_give, read, read_with};

#[test]
fn every_spelling_gives_the_same_board() {
    let forms = [
        "2 5 3/1 0 6/4 7 8",
        "253106478",
        "2531x6478\n",
        "253/1.6/478",
        "253\n1_6\n478",
        "3\n253\n106\n478",
        "3\n253106478",
        "Puzzle 1\n2 5 3\n1 0 6\n4 7 8",
        "/* a test */\n1 | 2 5 3\n2 | 1 0 6\n3 | 4 7 8",
        "set 253 1b6 478",
        "2 5 3\n\n1 0 6\n\n4 7 8\n\n",
        "3\r\r\n2 5 3\r\r\n1 0 6\r\r\n4 7 8\r\r\n",
        "```text\n2 5 3\n1 0 6\n4 7 8\n```",
        "3x3\n2 5 3\n1 0 6\n4 7 8",
        "3 x 3\n\n2 5 3\n1 * 6\n4 7 8",
        "3 2 5 3 1 0 6 4 7 8",
        "3 3 2 5 3\n1 0 6\n4 7 8",
        "3\n2 5 3/1 0 6/4 7 8",
        "3\n2 5 3 1 0\n6 4 7 8",
        "Level 2\n\n3\n\n2 5 3\r1 0 6\r4 7 8\r",
        "Size 3 3\n2;5;3;\n1;g;6;\n4;7;8;\n;;;",
        "2; 5; 3\n1; 0; 6\n4; 7; 8",
        "[2 5 3; 1 0 6; 4 7 8]",
        "// exported\n[[2, 5, 3], [1, 0, 6], [4, 7, 8]]",
        "２，５，３／１、０、６／４　７　８",
        "2.000e+00 5.000e+00 3.000e+00\n1.000e+00 0.000e+00 6.000e+00\n4.000e+00 7.000e+00 0.8E+01",
        "[2 5 3;\n 1 0 6;\n 4 7 8];",
        "start = ((2, 5, 3), (1, 0, 6), (4, 7, 8))",
        "array([[2., 5., 3.],\n       [1., 0., 6.],\n       [4., 7., 8.]])",
        "[\n [\n  2,\n  5,\n  3\n ],\n [\n  1,\n  0,\n  6\n ],\n [\n  4,\n  7,\n  8\n ]\n]",
        "\"2\",\"5\",\"3\"\n\"1\",\"_\",\"6\"\n\"4\",\"7\",\"8\"",
        "┌───┬───┬───┐\n│ 2 │ 5 │ 3 │\n├───┼───┼───┤\n│ 1 │   │ 6 │\n├───┼───┼───┤\n│ 4 │ 7 │ 8 │\n└───┴───┴───┘",
        "\u{feff}02\u{a0}05 03 # a/b -> c\n# between\n01 __ 06\n04 07 08",
    ];
    all_give(&[A], &forms);
}

#[test]
fn overlapping_forms_are_settled_by_validity() {
    let cases: &[(&str, &[&str])] = &[
        ("1 2 3 0\n5 6 7 4", &["1 2 3 0/5 6 7 4"]),
        ("1230\n5674", &["1 2 3 0/5 6 7 4"]),
        ("1 2 3 0\n1 2 0 3\n1 0 3 2", &["1 2/3 0", "1 2/0 3", "1 0/3 2"]),
        ("1230\n1203", &["1 2/3 0", "1 2/0 3"]),
        ("2 1\n0 3", &["2 1/0 3"]),
        ("2 2\n2 1\n0 3", &["2 1/0 3"]),
        ("2 3\n1 2\n3 4\n5 0", &["1 2/3 4/5 0"]),
        ("3\n1\n2\n0", &["3/1/2/0"]),
        ("3 0 1 2\n3 4 5\n6 7 8", &["0 1 2/3 4 5/6 7 8"]),
        ("1/2/3/4/5/6/7/8/9/10/0", &["1/2/3/4/5/6/7/8/9/10/0"]),
        ("1 0 2/", &["1 0 2/"]),
        ("# a\n1 2\n0 3\n# b\n1 0\n3 2", &["1 2/0 3", "1 0/3 2"]),
        ("2 2\n1 2\n0 3\n3\n1 2 3\n4 5 0\n7 8 6", &["1 2/0 3", "1 2 3/4 5 0/7 8 6"]),
        ("One\n1 2\n0 3\nTwo\n1 0\n3 2", &["1 2/0 3", "1 0/3 2"]),
        ("1 1\n0 2\n->\n1 0\n1 2", &["1 1/0 2 -> 1 0/1 2"]),
        ("2 2/1 0/3 2 -> 2 2/1 2/3 0", &["2 2/1 0/3 2 -> 2 2/1 2/3 0"]),
        ("1 2 3 4 0 5 -> 1 2 3/4 5 0", &["1 2 3/4 0 5 -> 1 2 3/4 5 0"]),
    ];
    for (text, boards) in cases {
        assert_eq!(read(text), *boards, "{text:?}");
    }
    let repeats = Setup::new().read_goal("1 2 3 0\n1 2 3 4").unwrap();
    assert_eq!(read_with(&repeats, &b"1 2 3 0\n1 2 3 4\n\n12341230"[..]), ["1 2 3 0/1 2 3 4", "1 2 3 4/1 2 3 0"]);
}

#[test]
fn a_mistake_gets_one_message_with_its_line_and_cause() {
    for (text, message) in [
        ("", "1: the input is empty"),
        ("\n1 2 3\n4 5 5\n7 8 0", "3: 5 appears twice, 6 is missing"),
        ("3\n1 2 3\n4 5 5\n7 8 0", "3: 5 appears twice, 6 is missing"),
        ("123\n455\n780", "2: 5 appears twice, 6 is missing"),
        ("1 2 3 0\n5 6 7 8\n9 10 11 12\n13 14 15 15", "4: 15 appears twice, 4 is missing"),
        ("1 2 3\n4 5\n7 8 0", "2: row 2 has 2 cells, not 3"),
        ("1 2/3 4 5/7 8 0", "1: row 1 has 2 cells, not 3"),
        ("1 2 3\n4 oops 6\n7 8 0", "2: `oops` is not"),
        ("7 8 o\n1 2 3\n4 5 0", "1: `o` is not"),
        ("1 2 3 4 0 5", "--size"),
        ("4 2\n1 2 3\n4 5 6\n7 8 9\n10 11 0", "it says 4x2"),
        ("NaN 5 3\n1 0 6\n4 7 8", "1: `NaN` is not"),
        ("1 2/3 4", "no blank"),
        ("1 2/0 70000", "65535"),
        ("1 2/0 3 ->", "in the goal: the board has no cells"),
        ("1 2\0", "not a text file"),
        (&"1 ".repeat(3 << 20), "256"),
        (&(0..600).map(|n| format!("{} {}\n", 2 * n, 2 * n + 1)).collect::<String>(), "256"),
    ] {
        let found = read_with(&Setup::new(), text.as_bytes());
        assert!(found.len() == 1 && found[0].contains(message), "{:?} gave {found:?}", &text[..text.len().min(60)]);
    }
}

#[test]
fn a_string_has_the_limit_of_a_stream() {
    assert!(Setup::new().read_one(&"1/".repeat(3 << 20)).unwrap_err().to_string().contains("too long"));
}

#[test]
fn a_bad_line_does_not_take_its_neighbours_along() {
    let found = read("123456708\noops\n1 2 3 4 5 6 7 7 0\n1 2 3 4 5 6 0 7 8\n1 2\n1 2/0 3");
    let starts: Vec<&str> = found.iter().map(|text| &text[..2]).collect();
    assert_eq!(starts, ["1 ", "2:", "3:", "1 ", "5:", "1 "], "{found:?}");
    assert_eq!(read("1 2 3\n\n4 5 6\n1 2 3\n7 8 0")[1], "4 5 6/1 2 3/7 8 0");
}

#[test]
fn several_blanks_are_warned_of_unless_the_goal_is_explicit() {
    assert!(Setup::new().read_one("1 2/0 0").unwrap().warnings.len() == 1);
    assert!(Setup::new().read_one("1 2/0 0 -> 0 0/1 2").unwrap().warnings.is_empty());
}

#[test]
fn an_unsolvable_board_is_reported_with_its_place() {
    let error = Setup::new().parse("\n2 1/3 0").unwrap_err();
    assert!(error.is_unsolvable() && error.line == 2, "{error}");
}
