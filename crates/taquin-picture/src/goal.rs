//! Any tile may be the missing one. This gives a board, and the goal that goes with it, for each case.

use taquin_model::{Board, Goal, Size, Tile};

use crate::assignment::{Arrangement, FORBIDDEN};

/// The costs of a missing piece other than the last. Most games that differ leave out another corner.
const FIRST_MISSING_COST: f32 = 2.0;
const CORNER_MISSING_COST: f32 = 3.0;
const OTHER_MISSING_COST: f32 = 4.5;

/// Numbers stay as they are. A goal that counts up to its blank ends with the last number, and lacks the missing one.
pub(crate) fn of_numbers(arrangement: &Arrangement, goal: &Goal, size: Size) -> (Board, Board) {
    let start = board(size, arrangement.tiles.iter().map(|&tile| tile as Tile));
    let usual = goal.board(size, 1);
    if !matches!(goal, Goal::Standard | Goal::Snail) {
        return (start, usual);
    }
    let (last, missing) = (size.area() as Tile, arrangement.missing() as Tile);
    let full = usual.tiles().iter().map(|&tile| if tile == 0 { last } else { tile });
    (start, board(size, full.map(|tile| if tile == missing { 0 } else { tile })))
}

/// Each piece gets the number that the goal has at its place. By default they count up, past the missing one.
pub(crate) fn of_pieces(arrangement: &Arrangement, goal: &Goal, size: Size) -> (Board, Board) {
    let (last, missing) = (size.area() as Tile, arrangement.missing() as Tile);
    let names = chosen_names(goal, size).unwrap_or_else(|| (1..missing).chain([0]).chain(missing..last).collect());
    let start = board(size, arrangement.tiles.iter().map(|piece| piece.checked_sub(1).map_or(0, |home| names[home])));
    (start, if *goal == Goal::Standard { board(size, names) } else { goal.board(size, 1) })
}

/// For each piece of a picture, the cost of its being the missing one. A goal that the user chose says which it is.
pub(crate) fn missing_piece_costs(goal: &Goal, size: Size) -> Vec<f32> {
    if let Some(names) = chosen_names(goal, size) {
        return names.iter().map(|&tile| if tile == 0 { 0.0 } else { FORBIDDEN }).collect();
    }
    let (width, last) = (size.width(), size.area() - 1);
    let cost = |home: usize| match home {
        0 => FIRST_MISSING_COST,
        _ if home == last => 0.0,
        _ if home == width - 1 || home == last + 1 - width => CORNER_MISSING_COST,
        _ => OTHER_MISSING_COST,
    };
    (0..=last).map(cost).collect()
}

/// The tile at each place of a goal other than the standard one, if it names each tile once.
fn chosen_names(goal: &Goal, size: Size) -> Option<Vec<Tile>> {
    let board = goal.board(size, 1);
    let is_whole = !board.is_partial() && !board.has_repeated_tiles() && board.blanks().count() == 1;
    (*goal != Goal::Standard && is_whole).then(|| board.tiles().to_vec())
}

fn board(size: Size, tiles: impl IntoIterator<Item = Tile>) -> Board {
    Board::new(size, tiles.into_iter().collect()).expect("one tile is the blank")
}
