//! Any text gives legal moves or an error, and the moves read back from every notation.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin_model::{Board, Metric};
use taquin_text::{Notation, read_moves, write_moves};

const BOARDS: [&str; 5] = ["1 2 3/4 0 5/6 7 8", "1 0 2/3 4 0", "1 1 0/2 0 1", "1 = 2/3 0 4/5 6 =", "1 0 2 3/"];
const NOTATIONS: [Notation; 6] =
    [Notation::Tiles, Notation::Blank, Notation::Numbers, Notation::Cells, Notation::Runs, Notation::Actions];

fuzz_target!(|input: (u8, u8, bool, &str)| {
    let (board, notation, is_multi, text) = input;
    let start: Board = BOARDS[usize::from(board) % BOARDS.len()].parse().unwrap();
    let metric = if is_multi { Metric::Multi } else { Metric::Single };
    let Ok(moves) = read_moves(&start, text, NOTATIONS[usize::from(notation) % NOTATIONS.len()], metric) else {
        return;
    };
    let mut board = start.clone();
    assert!(moves.iter().all(|&step| board.slide(step).is_ok()));
    for notation in NOTATIONS {
        assert_eq!(
            read_moves(&start, &write_moves(&start, &moves, notation), notation, Metric::Single).as_ref(),
            Ok(&moves)
        );
    }
});
