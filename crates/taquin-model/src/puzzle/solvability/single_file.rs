//! Rooms that are a bare corridor or ring, with any number of blanks. Their tiles keep their order.

use hashbrown::HashSet;

use super::Obstacle;
use crate::puzzle::{Board, Content, Tile};

/// Whether a room has no branch, and if so, whether it closes into a ring.
pub fn closes(board: &Board, room: &[usize]) -> Option<bool> {
    let ways = |cell: &usize| board.neighbours(*cell).count();
    room.iter().all(|cell| ways(cell) <= 2).then(|| ways(&room[0]) == 2)
}

/// Writes into `solved` an arrangement of the room that keeps the tiles' order and meets the goal.
pub fn arrange(
    start: &Board,
    goal: &Board,
    room: &[usize],
    is_ring: bool,
    solved: &mut [Tile],
) -> Result<(), Obstacle> {
    let tiles: Vec<Tile> = room.iter().map(|&cell| start.tiles()[cell]).filter(|&tile| tile != 0).collect();
    // A ring is read from a cell that names a tile, so that only the copies of that tile can come first.
    let is_named = |&cell: &usize| is_ring && matches!(goal.content_at(cell), Content::Tile(_));
    let first = room.iter().position(is_named).unwrap_or(0);
    let cells = [&room[first..], &room[..first]].concat();
    let wanted: Vec<Content> = cells.iter().map(|&cell| goal.content_at(cell)).collect();
    let mut turns = 0..if is_ring { tiles.len().max(1) } else { 1 };
    let cell = start.size().cell(room[0]);
    let obstacle = if is_ring { Obstacle::Ring { cell } } else { Obstacle::Corridor { cell } };
    let laid = turns.find_map(|turn| lay(&tiles, turn, &wanted)).ok_or(obstacle)?;
    cells.into_iter().zip(laid).for_each(|(cell, tile)| solved[cell] = tile);
    Ok(())
}

/// Spreads the tiles over the cells, in their order from tile `turn` on, by depth-first search.
fn lay(tiles: &[Tile], turn: usize, wanted: &[Content]) -> Option<Vec<Tile>> {
    let blanks = wanted.len() - tiles.len();
    let (mut laid, mut tried) = (Vec::new(), HashSet::new());
    // Each choice is a number of cells filled, the tiles among them, and what goes on the next cell.
    let mut choices: Vec<(usize, usize, Tile)> = Vec::new();
    let mut used = 0;
    while laid.len() < wanted.len() {
        let filled = laid.len();
        let blank = (filled - used < blanks).then_some(0);
        let tile = (used < tiles.len()).then(|| tiles[(used + turn) % tiles.len()]);
        if wanted[filled] != Content::Any || tried.insert((filled, used)) {
            let fits = |&next: &Tile| wanted[filled].number().is_none_or(|named| named == next);
            choices.extend(blank.into_iter().chain(tile).filter(fits).map(|next| (filled, used, next)));
        }
        let (filled, before, next) = choices.pop()?;
        laid.truncate(filled);
        laid.push(next);
        used = before + usize::from(next != 0);
    }
    Some(laid)
}
