//! Which boards can reach which goals.

use super::{Board, Goal, PuzzleError};

/// Checks that two boards have one size and the same tiles.
pub(super) fn check_tiles(start: &Board, goal: &Board) -> Result<(), PuzzleError> {
    if start.size() != goal.size() {
        return Err(PuzzleError::SizeMismatch { board: start.size(), goal: goal.size() });
    }
    let (found, wanted) = (start.census(), goal.census());
    if found == wanted {
        return Ok(());
    }
    let copies = |tile: usize| (found.get(tile).copied().unwrap_or(0), wanted.get(tile).copied().unwrap_or(0));
    let tiles = || 0..found.len().max(wanted.len());
    let surplus = tiles().find(|&tile| copies(tile).0 > copies(tile).1);
    let lacking = tiles().find(|&tile| copies(tile).0 < copies(tile).1);
    let describe = |tile: usize| match (tile, copies(tile)) {
        (0, (found, wanted)) => format!("the board has {found} blank(s) and the goal {wanted}"),
        (_, (0, _)) => format!("{tile} is missing"),
        (_, (_, 0)) => format!("{tile} is not in the goal"),
        (_, (2, 1)) => format!("{tile} appears twice"),
        (_, (found, 1)) => format!("{tile} appears {found} times"),
        (_, (found, wanted)) => format!("the board has {found} of tile {tile} and the goal {wanted}"),
    };
    let faults: Vec<String> = surplus.into_iter().chain(lacking).map(describe).collect();
    Err(PuzzleError::WrongTiles(faults.join(", ")))
}

/// Whether moves lead from one board to another that has the same tiles.
pub(crate) fn can_reach(start: &Board, goal: &Board) -> bool {
    if start.size().is_line() {
        return start.tiles().iter().filter(|&&tile| tile != 0).eq(goal.tiles().iter().filter(|&&tile| tile != 0));
    }
    let census = start.census();
    if census.iter().any(|&copies| copies > 1) {
        return true;
    }
    // A move swaps two cells and takes the blank one step, so those two parities change together.
    let mut home = vec![0; census.len()];
    goal.tiles().iter().enumerate().for_each(|(cell, &tile)| home[usize::from(tile)] = cell);
    let mut targets: Vec<usize> = start.tiles().iter().map(|&tile| home[usize::from(tile)]).collect();
    let mut swaps = 0;
    for cell in 0..targets.len() {
        while targets[cell] != cell {
            let target = targets[cell];
            targets.swap(cell, target);
            swaps += 1;
        }
    }
    swaps % 2 == start.size().distance(start.blank_index(), goal.blank_index()) % 2
}

/// Says why `start` cannot reach its goal, and which usual goals it can reach.
pub(super) fn unsolvable(start: &Board) -> PuzzleError {
    let cause = if start.size().is_line() {
        "tiles in a single line cannot pass each other"
    } else {
        "the board and the goal differ in parity, as if two tiles were swapped"
    };
    let fits = |goal: &Goal| {
        let goal = goal.board(start.size(), start.blanks().count());
        check_tiles(start, &goal).is_ok() && can_reach(start, &goal)
    };
    let names: Vec<&str> = Goal::NAMED.iter().filter(|(_, goal)| fits(goal)).map(|(name, _)| *name).collect();
    PuzzleError::Unsolvable(if names.is_empty() {
        cause.to_owned()
    } else {
        format!("{cause}; it can reach the goal {}", names.join(" or "))
    })
}
