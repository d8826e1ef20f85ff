//! Random boards and moves are written in random forms, and read back.

use std::io::{self, Read};

use proptest::prelude::*;
use taquin_model::{Board, Content, Goal, Metric, Size};
use taquin_text::{Notation, Setup, read_moves, write_grid, write_moves};

use crate::{board, read, read_with};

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

fn json_rows(cells: &[String], width: usize, between: &str) -> String {
    format!("[{}]", cells.chunks(width).map(|row| format!("[{}]", row.join(", "))).collect::<Vec<_>>().join(between))
}

/// The cells of a board that has one blank, in one of many alphabets.
fn spelled(board: &Board, alphabet: usize) -> Vec<String> {
    let area = board.size().area();
    let cell = |&tile: &u16| match (tile, alphabet) {
        (0, 1) => area.to_string(),
        (0, _) => ["0", "", "-1", "None", "B", "_", ".", "0"][alphabet].to_owned(),
        (_, 6) if area <= 25 => char::from(b'A' + tile as u8 - 1).to_string(),
        (_, 7) if area <= 36 => char::from_digit(tile.into(), 36).unwrap().to_string(),
        _ => tile.to_string(),
    };
    board.tiles().iter().map(cell).collect()
}

fn laid_out(cells: &[String], width: usize, layout: usize) -> String {
    let rows = |row: &dyn Fn(&[String]) -> String, between: &str| {
        cells.chunks(width).map(row).collect::<Vec<_>>().join(between)
    };
    match layout {
        0 => rows(&|row| row.join(" "), "/"),
        1 => json_rows(cells, width, ", "),
        2 => json_rows(cells, width, ",\n "),
        3 => format!("\n{}", rows(&|row| row.iter().map(|cell| format!("{cell:>5}")).collect(), "\n")),
        4 => format!("\n{}", rows(&|row| format!("| {} |", row.join(" | ")), "\n+---+\n")),
        _ => format!("\n{}", rows(&|row| row.join(","), "\n")),
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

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
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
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
        let _ = read_moves(&board("1 2/0 3"), &text, Notation::Tiles, Metric::Single);
    }

    #[test]
    fn any_alphabet_layout_and_names_read_back(
        batch in prop::collection::vec(boards(3..7, 1..2), 1..4),
        alphabet in 0..8usize,
        layout in 0..6usize,
        names in prop::sample::select(vec![("", ""), ("start:", "goal:"), ("Initial state:", "Final state:"), ("a =", "target =")]),
    ) {
        let (mut text, mut wanted) = (String::new(), Vec::new());
        for start in &batch {
            let write = |board: &Board| laid_out(&spelled(board, alphabet), board.size().width(), layout);
            let goal = Goal::Snail.board(start.size(), 1);
            text += &format!("{} {}\n\n", names.0, write(start));
            if names.1.is_empty() {
                wanted.push(start.to_string());
            } else {
                text += &format!("{} {}\n\n", names.1, write(&goal));
                wanted.push(format!("{start} -> {goal}"));
            }
        }
        prop_assert_eq!(read(&text), wanted, "{}", text);
    }

    #[test]
    fn any_list_of_records_reads_back(
        batch in (3..6usize).prop_flat_map(|side| prop::collection::vec((boards(side..side + 1, 1..2), 0..80u32), 6..20)),
        form in 0..8,
    ) {
        let mut text = ["", "", "", "", "id,board,length\n", "id;length;state\n", "", ""][form as usize].to_owned();
        let mut wanted = Vec::new();
        for (id, (board, length)) in (1..).zip(&batch) {
            let cells = spelled(board, 0);
            let flat = cells.join(" ");
            text += &match form {
                0 => format!("{id:3}  {flat}\n"),
                1 => format!("{id} {flat} {length} 0.25 ida\n"),
                2 => format!("{id}\t{board}\t{length}\n"),
                3 => format!("board({id}, [{}], easy).\n", cells.join(",")),
                4 => format!("{id},\"{}\",{length}\n", json_rows(&cells, board.size().width(), ", ")),
                5 => format!("{id};{length};{flat}\n"),
                6 => format!("{{\"length\": {length}, \"tiles\": [{}], \"id\": {id}}}\n", cells.join(",")),
                _ => format!("Puzzle {id}: {flat}\n"),
            };
            wanted.push(format!("#{id} {board}"));
        }
        prop_assert_eq!(read(&text), wanted, "{}", text);
    }

    #[test]
    fn walls_and_partial_goals_read_back(start in boards(2..7, 1..3), marks in prop::collection::vec(0..5, 36)) {
        let marked = |any: Content| {
            let cell = |(content, mark): (Content, &i32)| match (content, mark) {
                (Content::Tile(_), 0) => Content::Wall,
                (_, 1 | 2) if any == Content::Any => any,
                _ => content,
            };
            Board::from_contents(start.size(), start.contents().zip(&marks).map(cell)).unwrap()
        };
        let (start, goal) = (marked(Content::Wall), marked(Content::Any));
        for text in [format!("{start} -> {goal}"), format!("{}->\n{}", write_grid(&start), write_grid(&goal))] {
            prop_assert_eq!(read(&text), [format!("{start} -> {goal}")], "{}", text);
        }
    }

    /// One wrong tile must never pass for a smaller board, another blank or a title.
    #[test]
    fn a_slip_is_never_read_as_a_board(start in boards(3..7, 1..2), cell in 0..36usize, copied in 0..36usize, layout in 0..6usize) {
        let mut cells = spelled(&start, 0);
        let (cell, copied) = (cell % cells.len(), copied % cells.len());
        prop_assume!(cell != copied && cells[copied] != "0");
        cells[cell] = cells[copied].clone();
        let text = laid_out(&cells, start.size().width(), layout);
        let found = read(&text);
        prop_assert!(found.len() == 1 && found[0].contains(": "), "{} gave {:?}", text, found);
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
        for notation in [Notation::Tiles, Notation::Blank, Notation::Numbers, Notation::Cells, Notation::Runs, Notation::Actions] {
            let text = write_moves(&start, &moves, notation);
            prop_assert_eq!(read_moves(&start, &text, notation, Metric::Single), Ok(moves.clone()), "{}", text);
        }
    }
}
