//! Which boards can reach which goals. `docs/walls.md` has the reasoning for boards with walls.

pub mod blocks;
mod obstacle;
pub mod one_blank;
mod remedy;
mod shuffle;
pub mod single_file;

use blocks::BlockFinder;
use hashbrown::HashMap;
pub use obstacle::Obstacle;
pub use remedy::{Advice, Remedy};

use super::{Board, Content, PuzzleError, Tile, TileCount};

/// Checks that two boards have one size and the same walls, and that the start has the goal's tiles.
pub(super) fn check_tiles(start: &Board, goal: &Board) -> Result<(), PuzzleError> {
    if start.is_partial() {
        return Err(PuzzleError::PartialStart);
    }
    if start.size() != goal.size() {
        return Err(PuzzleError::SizeMismatch { board: start.size(), goal: goal.size() });
    }
    if let Some(index) = (0..start.size().area()).find(|&index| start.is_wall(index) != goal.is_wall(index)) {
        return Err(PuzzleError::WallsDiffer { cell: start.size().cell(index) });
    }
    let (found, wanted) = (start.census(), goal.census());
    let copies = |census: &[u32], tile: usize| census.get(tile).copied().unwrap_or(0);
    let count =
        |tile: usize| TileCount { tile: tile as Tile, found: copies(&found, tile), wanted: copies(&wanted, tile) };
    let counts = || (0..found.len().max(wanted.len())).map(count);
    let Some(lacking) = counts().find(|count| count.found < count.wanted) else { return Ok(()) };
    if goal.is_partial() && lacking.tile != 0 && lacking.found == 0 {
        return Err(PuzzleError::GoalTileMissing(lacking.tile));
    }
    let surplus = counts().find(|count| !goal.is_partial() && count.found > count.wanted);
    Err(PuzzleError::WrongTiles { lacking, surplus })
}

/// Whether moves may lead from one board to another that has the same tiles. Only with both walls and several blanks
/// can the answer be a wrong yes.
pub fn can_reach(start: &Board, goal: &Board) -> bool {
    obstacle(start, goal).is_none()
}

/// What keeps the start from a goal that has passed [`check_tiles`].
pub(super) fn obstacle(start: &Board, goal: &Board) -> Option<Obstacle> {
    if start.has_walls() || goal.is_partial() || start.size().is_line() {
        return arrange(start, goal).err().map(|obstacle| match obstacle {
            _ if start.has_walls() => obstacle,
            _ if start.size().is_line() => Obstacle::Line,
            Obstacle::RoomParity { .. } => Obstacle::Parity,
            _ => obstacle,
        });
    }
    let census = start.census();
    if census.iter().any(|&copies| copies > 1) {
        return None;
    }
    // A move swaps two cells and takes the blank one step, so those two parities change together.
    let mut home = vec![0; census.len()];
    goal.tiles().iter().enumerate().for_each(|(cell, &tile)| home[usize::from(tile)] = cell);
    let is_odd = is_odd_permutation(start.tiles().iter().map(|&tile| home[usize::from(tile)]));
    (is_odd != (start.size().distance(start.blank_index(), goal.blank_index()) % 2 == 1)).then_some(Obstacle::Parity)
}

/// Whether it takes an odd number of swaps to sort a permutation of 0, 1, 2, …
pub fn is_odd_permutation(permutation: impl IntoIterator<Item = usize>) -> bool {
    let mut targets: Vec<usize> = permutation.into_iter().collect();
    let mut is_odd = false;
    for place in 0..targets.len() {
        while targets[place] != place {
            let target = targets[place];
            targets.swap(place, target);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// A board of the start's tiles that meets a goal to which there is no [`obstacle`].
pub(super) fn complete(start: &Board, goal: &Board) -> Board {
    let tiles = arrange(start, goal).expect("a puzzle has no obstacle");
    start.with_tiles(tiles).expect("the start's tiles")
}

/// Finds tiles for the goal's cells, room by room, that moves can reach as far as can be told without a search.
fn arrange(start: &Board, goal: &Board) -> Result<Vec<Tile>, Obstacle> {
    let (mut solved, mut finder) = (start.tiles().to_vec(), BlockFinder::new(start));
    for room in blocks::rooms(start) {
        let blanks: Vec<usize> = room.iter().copied().filter(|&cell| start.tiles()[cell] == 0).collect();
        let is_wrong = |&&cell: &&usize| ![Content::Any, start.content_at(cell)].contains(&goal.content_at(cell));
        let Some(&wrong) = room.iter().find(is_wrong) else { continue };
        if blanks.is_empty() {
            return Err(Obstacle::Sealed { cell: start.size().cell(wrong) });
        }
        deal(start, goal, &room, &mut solved)?;
        match (&blanks[..], single_file::closes(start, &room)) {
            (_, Some(is_ring)) => single_file::arrange(start, goal, &room, is_ring, &mut solved)?,
            (&[blank], None) => one_blank::arrange(start, goal, blank, &mut finder, &mut solved)?,
            _ => {}
        }
    }
    Ok(solved)
}

/// Writes into `solved` the room's tiles so that they meet the goal, with no regard to how they get there.
fn deal(start: &Board, goal: &Board, room: &[usize], solved: &mut [Tile]) -> Result<(), Obstacle> {
    let mut left: HashMap<Tile, usize> = HashMap::new();
    room.iter().for_each(|&cell| *left.entry(start.tiles()[cell]).or_default() += 1);
    let mut take = |tile: Tile| left.get_mut(&tile).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut unnamed = Vec::new();
    for &cell in room {
        match goal.content_at(cell).number() {
            Some(tile) if take(tile) => solved[cell] = tile,
            Some(tile) => return Err(Obstacle::Separated { tile, cell: start.size().cell(cell) }),
            None => unnamed.push(cell),
        }
    }
    // What is on a `?` already stays there, unless the goal needs it elsewhere.
    unnamed.retain(|&cell| !take(start.tiles()[cell]));
    let others = room.iter().map(|&cell| start.tiles()[cell]).filter(|&tile| take(tile));
    unnamed.into_iter().zip(others).for_each(|(cell, tile)| solved[cell] = tile);
    Ok(())
}
