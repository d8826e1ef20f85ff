//! The board reader, the move notations and the JSON report.

use std::io::{self, Read};

use proptest::prelude::*;
use taquin::text::{MoveError, Notation, Setup, Verdict, read_moves, write_grid, write_moves};
use taquin::{Board, Goal, Size};

/// Each board in its written form, or `line: message`.
fn read_with(setup: &Setup, source: impl Read) -> Vec<String> {
    let show = |entry: taquin::text::Entry| match setup.puzzle(&entry) {
        Err(report) if report.status == Verdict::Error => format!("{}: {report}", entry.line),
        _ => entry.board.to_string(),
    };
    setup
        .read(source)
        .map(|entry| entry.map_or_else(|error| format!("{}: {}", error.line, error.message), show))
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(&Setup::new(), text.as_bytes())
}

fn board(text: &str) -> Board {
    Setup::new().read_one(text).unwrap().board
}

#[test]
fn every_spelling_gives_the_same_board() {
    for form in [
        "2 5 3/1 0 6/4 7 8",
        "253106478",
        "2531x6478\n",
        "253/1.6/478",
        "253\n1_6\n478",
        "3\n253\n106\n478",
        "3\n253106478",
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
    ] {
        assert_eq!(read(form), ["2 5 3/1 0 6/4 7 8"], "{form:?}");
    }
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
        ("1 1\n0 2\n->\n1 0\n1 2", &["1 1/0 2"]),
        ("2 2/1 0/3 2 -> 2 2/1 2/3 0", &["2 2/1 0/3 2"]),
        ("1 2 3 4 0 5 -> 1 2 3/4 5 0", &["1 2 3/4 0 5"]),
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
        ("/", "1: the board has no cells"),
        ("\n1 2 3\n4 5 5\n7 8 0", "2: 5 appears twice, 6 is missing"),
        ("3\n1 2 3\n4 5 5\n7 8 0", "1: 5 appears twice, 6 is missing"),
        ("123\n455\n780", "1: 5 appears twice, 6 is missing"),
        ("1 2 3 0\n5 6 7 8\n9 10 11 12\n13 14 15 15", "1: 15 appears twice, 4 is missing"),
        ("1 2 3\n4 5\n7 8 0", "2: row 2 has 2 cells, not 3"),
        ("1 2/3 4 5/7 8 0", "1: row 1 has 2 cells, not 3"),
        ("1 2 3\n4 oops 6\n7 8 0", "2: `oops` is not"),
        ("7 8 o\n1 2 3\n4 5 0", "1: `o` is not"),
        ("1 2 3 4 0 5", "--size"),
        ("4 3\n1 2 3\n4 5 6\n7 8 9\n10 11 0", "it says 4x3"),
        ("NaN 5 3\n1 0 6\n4 7 8", "1: `NaN` is not"),
        ("300\n1 2 3", "256"),
        ("1 2/3 4", "no blank"),
        ("1 2/0 70000", "65535"),
        ("1 2/0 3 ->", "the goal has no cells"),
        ("1 2\0", "not a text file"),
        (&"1 ".repeat(3 << 20), "256"),
        (&(0..600).map(|n| format!("{} {}\n", 2 * n, 2 * n + 1)).collect::<String>(), "256"),
    ] {
        let found = read(text);
        assert!(found.len() == 1 && found[0].contains(message), "{:?} gave {found:?}", &text[..text.len().min(60)]);
    }
}

#[test]
fn a_string_has_the_limit_of_a_stream() {
    assert!(Setup::new().read_one(&"1/".repeat(3 << 20)).unwrap_err().message.contains("too long"));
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
    assert!(Setup::new().read_one("1 2/0 0").unwrap().warning.is_some());
    assert!(Setup::new().read_one("1 2/0 0 -> 0 0/1 2").unwrap().warning.is_none());
}

/// A stream that must not be read: in a pipe, that would wait.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input")
    }
}

#[test]
fn a_finished_board_is_given_without_waiting() {
    for text in ["1 2/0 3\n", "1 2/0 3\r", "123456708\n", "1 2\n0 3\n\n", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n"] {
        assert!(Setup::new().read(text.as_bytes().chain(Silent)).next().unwrap().is_ok());
    }
    let sized = Setup::new().size(Size::new(3, 2).unwrap());
    assert!(sized.read(b"1 2 3 4 0 5\n".chain(Silent)).next().unwrap().is_ok());
}

#[test]
fn moves_are_read_in_every_spelling() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let moves = read_moves(&start, "RRD", Notation::Tiles).unwrap();
    for text in ["r2 d", "R, R, D # done", "8R 7R 4D", "8r7r4d", "8 7 4", "[8, 7, 4]", "2,1 2,0 1,0", "2 1\n2 0\n1 0\n"]
    {
        assert_eq!(read_moves(&start, text, Notation::Tiles).as_ref(), Ok(&moves), "{text}");
    }
    assert_eq!(write_moves(&start, &moves, Notation::Runs), "R2D");
    assert_eq!(write_moves(&start, &moves, Notation::Blank), "LLU");
    let fault = |start: &Board, text| read_moves(start, text, Notation::Tiles).unwrap_err();
    assert!(matches!(fault(&start, "R99999999999999999999999"), MoveError::Illegal { number: 3, .. }));
    assert!(matches!(fault(&start, "RQ"), MoveError::Unreadable { number: 2, .. }));
    assert!(matches!(fault(&board("1 1/0 0"), "D"), MoveError::Unreadable { number: 1, .. }));
}

#[test]
fn an_unsolvable_board_is_reported_with_its_place() {
    let json = Setup::new().parse("\n2 1/3 0").unwrap_err().to_json();
    assert!(json.starts_with(r#"{"status":"unsolvable","board":"2 1/3 0","goal":"1 2/3 0","message":"#), "{json}");
    assert!(json.ends_with(r#","line":2}"#), "{json}");
}

fn boards(sides: std::ops::Range<usize>, blanks: std::ops::Range<usize>) -> impl Strategy<Value = Board> {
    (sides.clone(), sides, blanks).prop_flat_map(|(width, height, blanks)| {
        let size = Size::new(width, height).unwrap();
        let tiles = Goal::Standard.board(size, blanks).tiles().to_vec();
        Just(tiles).prop_shuffle().prop_map(move |tiles| Board::new(size, tiles).unwrap())
    })
}

/// Gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn any_batch_reads_back(
        batch in prop::collection::vec((boards(2..11, 1..3), 0..7), 1..5),
        separator in prop::sample::select(vec![" ", "\t", ",", ", ", ";", " | "]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        encoding in 0..4,
    ) {
        let mut text = String::new();
        for (board, form) in &batch {
            let join = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(separator) + "\n";
            let grid: String = board.rows().map(join).collect();
            let (width, height) = (board.size().width(), board.size().height());
            text += &match form {
                0 => format!("{board}\n"),
                1 => format!("{:?}\n", board.rows().collect::<Vec<_>>()),
                2 => format!("{width} {height}\n\n{grid}\n"),
                3 => format!("A title\n{grid}\n"),
                4 => format!("{width}{separator}{height}{separator}{grid}\n"),
                5 if width == height => join(board.tiles()) + "\n",
                _ => write_grid(board) + "\n",
            };
        }
        let text = text.replace('\n', line_end);
        let bytes: Vec<u8> = match encoding {
            0 => text.clone().into_bytes(),
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => format!("\u{feff}{text}").into_bytes(),
        };
        let wanted: Vec<String> = batch.iter().map(|(board, _)| board.to_string()).collect();
        prop_assert_eq!(read_with(&Setup::new(), Trickle(&bytes)), wanted, "{:?}", text);
    }

    #[test]
    fn any_text_gives_boards_or_short_errors(text in r"([0-4 ]{1,4}|\n|\n|->|[/;,x×#|.é\[\]]){0,30}") {
        let found = read(&text);
        prop_assert!(!found.is_empty() && found.iter().all(|line| line.len() < 300));
        let _ = read_moves(&board("1 2/0 3"), &text, Notation::Tiles);
    }

    #[test]
    fn every_notation_reads_back(start in boards(2..5, 1..4), labels in 2..20u16, picks in prop::collection::vec(0..12usize, 0..20)) {
        let tiles = start.tiles().iter().map(|&tile| if tile == 0 { 0 } else { 1 + tile % labels }).collect();
        let start = Board::new(start.size(), tiles).unwrap();
        let mut board = start.clone();
        let mut moves = Vec::new();
        for pick in picks {
            let legal: Vec<_> = board.legal_moves().collect();
            moves.push(legal[pick % legal.len()]);
            board.slide(legal[pick % legal.len()]).unwrap();
        }
        for notation in [Notation::Tiles, Notation::Blank, Notation::Numbers, Notation::Cells, Notation::Runs] {
            let text = write_moves(&start, &moves, notation);
            prop_assert_eq!(read_moves(&start, &text, notation), Ok(moves.clone()), "{}", text);
        }
    }
}
