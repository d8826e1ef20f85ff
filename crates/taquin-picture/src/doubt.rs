//! Chooses among the arrangements that a method found, and marks the cells on which the likely ones disagree.

use std::collections::BTreeSet;

use taquin_model::{Board, Cell, Goal, Puzzle, PuzzleError, Size, Tile};

use crate::assignment::Arrangement;
use crate::geometry::Quad;
use crate::{Corners, Method, PictureError, Reading};

/// A rival that costs less than this much more than the chosen board is worth a person's look.
const DOUBT_MARGIN: f32 = 5.0;
/// The cost of being unsolvable. Such boards do get photographed, and the goal may be another than we were told.
const UNSOLVABLE_COST: f32 = 3.0;

/// What a method makes of a picture.
pub(crate) struct Guess {
    pub method: Method,
    pub size: Size,
    pub quad: Quad,
    /// The best arrangement and its rivals, in any order. A tile is its number, or its home if it is a piece.
    pub arrangements: Vec<Arrangement>,
    /// Cells that do not look like the tile that they were given.
    pub suspects: Vec<usize>,
    pub warnings: Vec<String>,
}

/// The tile that belongs in each cell. A goal that does not name each tile once leaves them their standard numbers.
pub(crate) fn tiles_by_home(goal: &Goal, size: Size) -> Vec<Tile> {
    let tiles = goal.board(size, 1).tiles().to_vec();
    let is_whole = (0..size.area()).all(|tile| tiles.contains(&(tile as Tile)));
    if is_whole { tiles } else { Goal::Standard.board(size, 1).tiles().to_vec() }
}

pub(crate) fn settle(guess: Guess, goal: &Goal) -> Result<Reading, PictureError> {
    let Guess { method, size, quad, mut arrangements, suspects, mut warnings } = guess;
    let names = if method == Method::Numbers { (0..size.area() as Tile).collect() } else { tiles_by_home(goal, size) };
    let board_of = |arrangement: &Arrangement| {
        Board::new(size, arrangement.tiles.iter().map(|&tile| names[tile]).collect()).expect("one tile is the blank")
    };
    let can_be_solved = |arrangement: &Arrangement| Puzzle::new(board_of(arrangement), goal).is_ok();

    arrangements.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let best = arrangements.first().ok_or(PictureError::NoBoard)?;
    let (mut chosen, mut solvable) = (best, true);
    let mut unsure: BTreeSet<usize> = suspects.into_iter().collect();
    match Puzzle::new(board_of(best), goal) {
        Ok(_) => {}
        Err(PuzzleError::Unsolvable { .. }) => {
            let repair = arrangements.iter().find(|arrangement| can_be_solved(arrangement));
            let changed: Vec<usize> = repair.iter().flat_map(|repair| differences(best, repair)).collect();
            let places = name_cells(&changed, size);
            unsure.extend(changed);
            if let Some(repair) = repair.filter(|repair| repair.cost < best.cost + UNSOLVABLE_COST) {
                chosen = repair;
                warnings
                    .push(format!("the closest reading cannot be solved, so this is the next closest: check {places}"));
            } else {
                solvable = false;
                warnings.push(format!("the board as read cannot reach the goal: check the goal, and {places}"));
            }
        }
        Err(error) => return Err(PictureError::BadGoal(error.to_string())),
    }
    for rival in arrangements.iter().take_while(|rival| rival.cost < chosen.cost + DOUBT_MARGIN) {
        let is_ruled_out =
            solvable && rival.cost + UNSOLVABLE_COST > chosen.cost + DOUBT_MARGIN && !can_be_solved(rival);
        if !is_ruled_out {
            unsure.extend(differences(chosen, rival));
        }
    }
    let unsure = unsure.into_iter().map(|index| Cell::new((index / size.width()) as u8, (index % size.width()) as u8));
    let corners = Corners(quad.map(|point| [point.x, point.y].map(|place| (place * 10.0).round() / 10.0 + 0.0)));
    Ok(Reading { board: board_of(chosen), corners, unsure: unsure.collect(), solvable, method, warnings })
}

fn differences(a: &Arrangement, b: &Arrangement) -> impl Iterator<Item = usize> {
    (0..a.tiles.len()).filter(|&cell| a.tiles[cell] != b.tiles[cell])
}

fn name_cells(cells: &[usize], size: Size) -> String {
    let name = |cell: usize| format!("row {}, column {}", cell / size.width() + 1, cell % size.width() + 1);
    match *cells {
        [first, second] => format!("the cells at {} and at {}", name(first), name(second)),
        _ => "the marked cells".to_owned(),
    }
}
