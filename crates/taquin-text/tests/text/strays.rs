//! The reader never answers a puzzle other than the one in the file.

use proptest::prelude::*;
use taquin_model::{Board, Goal, Metric, Size};
use taquin_text::{Flaw, Note, Setup};

use crate::{A, B, SNAIL, all_give, check, read, read_with, warnings};

#[test]
fn a_second_board_is_an_error_until_pairs_makes_it_the_goal() {
    let texts = [
        r#"{"start": [[2,5,3],[1,0,6],[4,7,8]], "desired_state": [[1,2,3],[8,0,4],[7,6,5]]}"#,
        r#"{"wanted": "123804765", "board": "253106478"}"#,
        r#"{"from": [2,5,3,1,0,6,4,7,8], "to": [1,2,3,8,0,4,7,6,5]}"#,
        r#"{"state1": "253106478", "state2": "123804765"}"#,
        r#"{"puzzle": "253106478", "solution": "123804765"}"#,
        r#"{"board": "253106478", "options": {"reach": "123804765"}}"#,
        r#"{"starts": ["253106478"], "expected": ["123804765"]}"#,
        "{\n \"initial\": [2,5,3,1,0,6,4,7,8],\n \"ziel\": [1,2,3,8,0,4,7,6,5]\n}",
        "start,expected\n253106478,123804765",
        "von;nach\n253106478;123804765",
        "board\tanswer\n2 5 3 1 0 6 4 7 8\t1 2 3 8 0 4 7 6 5",
        "| start | want |\n|---|---|\n| 2 5 3/1 0 6/4 7 8 | 1 2 3/8 0 4/7 6 5 |",
        "beginState=\"253106478\"\nansState=\"123804765\"",
        "board = [2,5,3,1,0,6,4,7,8]\nsolved = [1,2,3,8,0,4,7,6,5]",
        "Initial:\n2 5 3\n1 0 6\n4 7 8\nDesired:\n1 2 3\n8 0 4\n7 6 5",
        "start:\n  - [2, 5, 3]\n  - [1, 0, 6]\n  - [4, 7, 8]\nfinish:\n  - [1, 2, 3]\n  - [8, 0, 4]\n  - [7, 6, 5]",
        "solve([2,5,3,1,0,6,4,7,8], [1,2,3,8,0,4,7,6,5])",
        "Puzzle([[2,5,3],[1,0,6],[4,7,8]], [[1,2,3],[8,0,4],[7,6,5]])",
        "[[[2,5,3,1,0,6,4,7,8], [1,2,3,8,0,4,7,6,5]]]\n\nthe end of it",
        "python puzzle.py -a [2,5,3],[1,0,6],[4,7,8] -b [1,2,3],[8,0,4],[7,6,5]",
        "solver 253106478 123804765 astar",
        "from 253106478 to 123804765",
        "2 5 3/1 0 6/4 7 8, 1 2 3/8 0 4/7 6 5",
        "2 5 3 1 0 6 4 7 8 | 1 2 3 8 0 4 7 6 5",
        "2 5 3   1 2 3\n1 0 6   8 0 4\n4 7 8   7 6 5",
    ];
    let message = format!(": `{A}` has a second board beside it, `{SNAIL}`: give --pairs if that is its goal");
    let wrong = texts.iter().filter(|text| !matches!(&read(text)[..], [error] if error.ends_with(&message)));
    let wrong: String = wrong.map(|text| format!("{text:?} gave {:?}\n", read(text))).collect();
    assert!(wrong.is_empty(), "\n{wrong}");
    let pair = [&*format!("{A} -> {SNAIL}")];
    check(&Setup::new().pairs(true), &texts.map(|text| (text, &pair[..])));
}

#[test]
fn what_is_broken_or_ambiguous_gives_no_board() {
    let texts = [
        "1 2 3 4 5 6 0 7 8 10 10 12 12 14 14 14",
        "1,2,3,4,5,6,0,7,8,,10,11,12,13,14,14",
        "1 2 3 4 5 6 0 7 8 l0 11 12 13 14 15 9",
        "1 2 3 4 5 6 0 7 8 100 110 120 130 140 150 90",
        "[1, 2, 3, 4, 5, 6, 0, 7, 8, 10, 10]",
        "1 2 3\n4 5 0\n7 8",
        "1 2 3\n4 5 0\n7",
        "1 2 3\n4 5 0\n7 8 6 9",
        "1 2 3\n4 5 0\n1 2 8",
        "1 2 3\n4 5 0\n7 eight six",
        "1 2 3\n4 5 0\n~~7~~ ~~8~~ ~~6~~",
        "1 2 3\n4 5 0\n<b>7</b> <b>8</b> <b>6</b>",
        "1 2 3\n4 5 0\n7 8 6 (last row)",
        "1 2 3\n4 5 0\n7 8 6 <- this is the last row",
        "1 2 3\n4 5 0\n\n7 8 8",
        "7 7 6\n1 2 3\n4 5 0",
        "[[1, 2, 3], [4, 5, 0], [7, 8]]",
        "[[1, 2, 3], [4, 5, 0], \"seven\"]",
        "[1, 2, 3]\n[4, 5, 0]\n[7, 8, 6",
        "123\n450\n7B6",
        "board 1 2 3 4 5 6 0 7 8 20 21 22 23 24 25 26",
        "NaN 7 8\n1 2 3\n4 5 0",
        "1 2 3\n4 5 0\nRow 3: 7 8 6",
        "1 2 3\n4 5 0\n7/8/6",
        "0 1 2\n3 4 5\n6 7 8\n9 10 1O",
        r#"{"board": "253106478", "case": "123804765"}"#,
        "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 15",
        "Start position (e.g. 012345678): 253106478\nGoal position (e.g. 012345678): 123804765",
        "start,expected\n,123804765",
        "start,expected\n253106478,123804775",
        "start,expected\n253106478,12345678",
        r#"{"start": "oops", "expected": "123804765"}"#,
        r#"{"board": "253106478", "goal": "123804765", "target": "123456780"}"#,
        r#"{"board": "253106478", "goal": [1, 2, 3]}"#,
        r#"{"board": "253106478", "goal": {"1": [0, 0], "2": [0, 1]}}"#,
        r#"{"board": "253106478", "costs": {"1": 5}}"#,
        r#"{"board": "253106478", "metric": "manhattan"}"#,
        r#"{"size": 4, "board": "253106478"}"#,
        "starts = ['253106478', '123456078']\ngoals = ['123804765', '123456780']",
        "goal: 123804765\ngoal: 123456780\n253106478",
    ];
    let is_answered = |text: &&&str| read(text).iter().any(|found| !found.contains(": "));
    let wrong: String =
        texts.iter().filter(is_answered).map(|text| format!("{text:?} gave {:?}\n", read(text))).collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn every_record_gives_one_answer_or_one_error() {
    let (first, last) = (&*format!("#a {A}"), &*format!("#c {B}"));
    for id in ["mean", "sum-1", "Total", "goal", "#7"] {
        let text = format!("id,board\na,253106478\n{id},1 2 3 4 5 6 7 7 0\nc,123456078");
        check(&Setup::new(), &[(&text, &[first, "3: 7 appears twice", last])]);
    }
    check(
        &Setup::new(),
        &[
            ("id,board,goal\na,253106478,\nb,,123804765\nc,123456078,", &[first, "3: ", last]),
            ("id,board\na,253106478\nb,\nc,123456078", &[first, "3: ", last]),
            ("id,board\na,253106478\nb\nc,123456078", &[first, "3: ", last]),
            ("{\"id\": 1}\n{\"board\": \"253106478\"}", &["1: the record has no board", A]),
            (r#"[{"id": 1}, {"board": "253106478"}]"#, &["1: the record has no board", A]),
            (r#"{"cases": [{"id": 1, "n": 3}, {"board": "253106478"}]}"#, &["1: the record has no board", A]),
            (r#"["253106478", "oops", "123456078"]"#, &[A, "1: ", B]),
        ],
    );
}

#[test]
fn a_records_rules_are_obeyed_and_a_flag_may_not_contradict_them() {
    let costs = [1, 2, 3, 4, 5, 6, 7, 8];
    for text in [
        r#"{"board": "123456078", "costs": [1, 2, 3, 4, 5, 6, 7, 8]}"#,
        r#"{"rules": {"costs": "1,2,3,4,5,6,7,8"}, "boards": ["123456078"]}"#,
        "board,costs\n123456078,\"1,2,3,4,5,6,7,8\"",
        "costs: 1 2 3 4 5 6 7 8\n1 2 3\n4 5 6\n0 7 8",
        "start = [1, 2, 3, 4, 5, 6, 0, 7, 8]\ncosts = [1, 2, 3, 4, 5, 6, 7, 8]",
    ] {
        assert_eq!(Setup::new().read_one(text).unwrap().costs, Some(costs.into()), "{text}");
        assert!(Setup::new().costs(costs.into()).parse(text).is_ok());
        let error = Setup::new().costs(vec![1; 8]).parse(text).unwrap_err();
        assert_eq!(error.flaw(), &Flaw::Contradiction { rule: "costs" });
    }
    let text = r#"{"board": "123456078", "metric": "multi"}"#;
    assert_eq!(Setup::new().parse(text).unwrap().metric(), Metric::Multi);
    assert!(Setup::new().metric(Metric::Single).parse(text).is_err());
}

#[test]
fn what_is_left_over_is_named_once() {
    for text in [
        "Black: 2\nRed: 5\n2,5,3\n1,_,6\n4,7,8",
        "Green: 1,2,3\nRed: 4,5\n2,5,3\n1,_,6\n4,7,8",
        "2 5 3\n1 0 6\n4 7 8\n\nweights 4 4 1 1 2 2 9 9",
        "2 5 3\n1 0 6\n4 7 8\n\ntiles 1, 2 and 3 are red",
        r#"{"board": "253106478", "tile_weights": [4, 4, 1, 1, 2, 2, 9, 9]}"#,
        r#"{"board": "253106478", "colours": {"red": 5}}"#,
        r#"{"board": "253106478", "target": "spiral"}"#,
        r#"{"board": "253106478", "desired": "snail"}"#,
        "board,blank\n253106478,8\n123456078,8",
    ] {
        assert!(
            matches!(warnings(&Setup::new(), text)[..], [Note::LeftOver(_)]),
            "{text}: {:?}",
            warnings(&Setup::new(), text)
        );
    }
    assert_eq!(warnings(&Setup::new().blank("999"), &format!("{A}\n{B}")), [Note::UnusedBlank("999".into())]);
    for text in
        ["3 3\n2 5 3 1 0 6 4 7 8\n1 2 3 8 0 4 7 6 5\n", "253106478\n123804765\n", "a = 253106478\nb = 123804765"]
    {
        assert_eq!(warnings(&Setup::new(), text), [Note::TwoBoards], "{text}");
    }
}

#[test]
fn decoration_is_not_content() {
    all_give(
        &[A],
        &[
            "2 5 3\n1 0 6\n**4 7 8**",
            "**2** 5 3\n1 0 *6*\n_4_ __7__ ***8***",
            "*2 5 3*\n`1 0 6`\n4 7 8",
            "**Start:**\n\n> 2 5 3\n> 1 0 6\n> 4 7 8",
            "2 | 5 | 3\n--- | --- | ---\n**1** | | **6**\n**4** | **7** | **8**",
            "*********\n* 2 5 3 *\n* 1 0 6 *\n* 4 7 8 *\n*********",
            "*********\n* 2 5 3 *\n* 1 * 6 *\n* 4 7 8 *\n*********",
            "* * * * *\n* 2 5 3 *\n* 1   6 *\n* 4 7 8 *\n* * * * *",
            "*-------*\n* 2 5 3 *\n* 1 0 6 *\n* 4 7 8 *\n*-------*",
            "*****\n*253*\n*106*\n*478*\n*****",
            "+++++++++\n+ 2 5 3 +\n+ 1 0 6 +\n+ 4 7 8 +\n+++++++++",
            "*************\n* 2 * 5 * 3 *\n*************\n* 1 *   * 6 *\n*************\n* 4 * 7 * 8 *\n*************",
            "+---+ +---+ +---+\n| 2 | | 5 | | 3 |\n+---+ +---+ +---+\n| 1 | |   | | 6 |\n+---+ +---+ +---+\n| 4 | | 7 | | 8 |",
            "| 2 || 5 || 3 |\n| 1 ||   || 6 |\n| 4 || 7 || 8 |",
            "[ 2] [ 5] [ 3]\n[ 1] [  ] [ 6]\n[ 4] [ 7] [ 8]",
            "┌─┐┌─┐┌─┐\n│2││5││3│\n│1│   │6│\n│4││7││8│",
            "Puzzle 3 x 3\n2 5 3\n1 0 6\n4 7 8",
            "(2) (5) (3)\n(1) (0) (6)\n(4) (7) (8)",
            "2 5 3\n1 [0] 6\n4 7 8",
            "╔═══╦═══╦═══╗\n║ 2 ║ 5 ║ 3 ║\n╠═══╬═══╬═══╣\n║ 1 ║   ║ 6 ║\n║ 4 ║ 7 ║ 8 ║\n╚═══╩═══╩═══╝",
        ],
    );
}

/// Forms of a file. `S` and `G` stand for a start and a goal with their rows on one line, `R` for the start with a line
/// for each row, `F` for it as a flat list, `J` as JSON, and `W` for its side. All their other numbers matter too.
const FORMS: [&str; 16] = [
    "S\nS -> G\n",
    "F\nF\nF\n",
    "R\nR\n\nR\n",
    "W\nR\n",
    "2\nW W\nR\nW W\nR\n",
    "1 F\n2 F\n3 F\n",
    "start\nR\ngoal\nG\n",
    "goal: G\nPuzzle 1: F\nPuzzle 2: F\n",
    "1\nR\n2\nR\n3\nR\n",
    "id,board,goal\n7,F,G\n8,F,G\n",
    "id;board;moves\n7;S;3 4\n",
    "{\"id\": 7, \"start\": J, \"goal\": \"G\"}\n",
    "{\"width\": W, \"height\": W,\n \"tiles\": [F]}\n",
    "[J, J, J]\n",
    "start = J\ntarget = 'G'\n",
    "S\ncosts: 1 2 3 4 5 6 7 8\n",
];

fn filled(form: &str, start: &Board) -> String {
    let (written, goal) = (start.to_string(), Goal::Snail.board(start.size(), 1));
    let part = |c: char| match c {
        'S' => written.clone(),
        'G' => goal.to_string(),
        'R' => written.replace('/', "\n"),
        'F' => written.replace('/', " "),
        'J' => format!("{:?}", start.rows().collect::<Vec<_>>()),
        'W' => start.size().width().to_string(),
        _ => c.to_string(),
    };
    form.chars().map(part).collect()
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn changing_one_number_changes_the_result_or_is_complained_of(
        tiles in (3..6u16).prop_flat_map(|side| Just(Vec::from_iter(0..side * side)).prop_shuffle()),
        form in prop::sample::select(&FORMS[..]),
        place: prop::sample::Index,
        value in prop_oneof![0..27u32, 0..300u32],
    ) {
        let side = tiles.len().isqrt();
        let start = Board::new(Size::new(side, side).unwrap(), tiles).unwrap();
        let good = filled(form, &start);
        let entries: Vec<_> = Setup::new().read_text(&good).collect::<Result<_, _>>().unwrap();
        prop_assert!(entries.iter().all(|entry| entry.board == start), "{}", good);

        let mut pieces: Vec<&[u8]> = good.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&at| pieces[at][0].is_ascii_digit()).collect();
        let value = value.to_string();
        pieces[*place.get(&numbers)] = value.as_bytes();
        let changed = String::from_utf8(pieces.concat()).unwrap();
        let found: Result<Vec<_>, _> = Setup::new().read_text(&changed).collect();
        // The number of tiles or of cells is another way to state the same size.
        let is_same_size = form.contains('W') && [side * side - 1, side * side].contains(&value.parse().unwrap());
        prop_assert!(changed == good || is_same_size || found.as_ref() != Ok(&entries), "{}", changed);
        // Nor is a part of the board, or a board with more, read in its place.
        let shown = read_with(&Setup::new(), changed.as_bytes());
        let is_whole = |shown: &String| shown.contains(": ") || shown.split(" -> ").all(|board| board.split('/').count() == side);
        prop_assert!(shown.iter().all(is_whole), "{} gave {:?}", changed, shown);
    }
}
