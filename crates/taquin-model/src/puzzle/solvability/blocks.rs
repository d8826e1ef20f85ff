//! The shape of the open cells: rooms, and the blocks of a room.

use crate::puzzle::{Board, Direction};

/// The sets of open cells that walls separate. A room that is a bare corridor or ring is listed along its length.
pub fn rooms(board: &Board) -> Vec<Vec<usize>> {
    let mut seen = vec![false; board.size().area()];
    let dead_ends = board.open_cells().filter(|&cell| board.neighbours(cell).count() == 1);
    let mut rooms = Vec::new();
    for first in dead_ends.chain(board.open_cells()) {
        let (mut room, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                room.push(cell);
                waiting.extend(board.neighbours(cell));
            }
        }
        rooms.extend((!room.is_empty()).then_some(room));
    }
    rooms
}

/// What one blank can do with the tiles of a block (Wilson 1974).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Two cells: nothing.
    Bridge,
    /// A bare ring: turn them.
    Ring,
    /// Anything else: every even permutation.
    Mesh,
}

/// A biconnected component: a largest set of cells that no single tile cuts in two.
///
/// With one blank, a block keeps its tiles for ever. They lie on all of its cells but the one nearest to the blank.
pub struct Block {
    /// The cell nearest to the root comes first. A ring is listed along its length.
    pub cells: Vec<usize>,
    pub shape: Shape,
}

/// Finds blocks by depth-first search (Hopcroft and Tarjan 1973). One serves all rooms of a board.
pub struct BlockFinder {
    /// When each cell was first visited, from 1.
    visited: Vec<u32>,
}

struct Visit {
    cell: usize,
    directions: std::array::IntoIter<Direction, 4>,
    /// The earliest visit that an edge from this cell's subtree leads back to.
    earliest: u32,
    /// The cells and edges that were in no block yet when this cell was reached.
    cells_before: usize,
    edges_before: usize,
}

impl BlockFinder {
    pub fn new(board: &Board) -> BlockFinder {
        BlockFinder { visited: vec![0; board.size().area()] }
    }

    /// The blocks of the root's room. Each comes after all those that lie behind it.
    pub fn blocks(&mut self, board: &Board, root: usize) -> Vec<Block> {
        let visit = |cell, earliest, cells_before, edges_before| Visit {
            cell,
            directions: Direction::ALL.into_iter(),
            earliest,
            cells_before,
            edges_before,
        };
        let (mut blocks, mut cells, mut edges, mut clock) = (Vec::<Block>::new(), Vec::new(), 0, 1);
        let mut path = vec![visit(root, clock, 0, 0)];
        self.visited[root] = clock;
        while let Some(top) = path.last_mut() {
            if let Some(direction) = top.directions.next() {
                let Some(next) = board.size().neighbour(top.cell, direction).filter(|&next| !board.is_wall(next))
                else {
                    continue;
                };
                if self.visited[next] == 0 {
                    clock += 1;
                    self.visited[next] = clock;
                    path.push(visit(next, clock, cells.len(), edges));
                    cells.push(next);
                } else if self.visited[next] < self.visited[top.cell] {
                    // Each edge is counted from its later end, the edge to the parent included.
                    top.earliest = top.earliest.min(self.visited[next]);
                    edges += 1;
                }
            } else if let (Some(done), Some(parent)) = (path.pop(), path.last_mut()) {
                parent.earliest = parent.earliest.min(done.earliest);
                if done.earliest >= self.visited[parent.cell] {
                    let members: Vec<usize> =
                        [parent.cell].into_iter().chain(cells.drain(done.cells_before..)).collect();
                    let shape = match edges - done.edges_before {
                        1 => Shape::Bridge,
                        count if count == members.len() => Shape::Ring,
                        _ => Shape::Mesh,
                    };
                    edges = done.edges_before;
                    blocks.push(Block { cells: members, shape });
                }
            }
        }
        self.visited[root] = 0;
        blocks.iter().flat_map(|block| &block.cells).for_each(|&cell| self.visited[cell] = 0);
        blocks
    }
}
