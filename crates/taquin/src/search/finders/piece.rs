//! A piece of a solution, and the search for a better one with the same effect.

use super::beam::{Arena, Beam, Guide, MAX_CELLS};
use super::plain::Path;
use super::potential::{Distances, Potential};
use crate::puzzle::{Cell, Metric, Move, Puzzle, Size};
use crate::search::Context;

/// The most cells along a side of a piece's area.
pub(super) const LONGEST_SIDE: usize = 32;

/// The cell that a tile slides to.
pub(super) fn target(step: Move) -> Cell {
    step.from().step(step.direction()).expect("the moves are legal")
}

/// A rectangle of a board: its first and its last row and column.
#[derive(Clone, Copy)]
pub(super) struct Area {
    first: [usize; 2],
    last: [usize; 2],
}

impl Area {
    /// A cell and those next to it.
    pub fn around(size: Size, cell: Cell) -> Area {
        let (row, column) = (cell.row(), cell.column());
        let last = [(row + 1).min(size.height() - 1), (column + 1).min(size.width() - 1)];
        Area { first: [row.saturating_sub(1), column.saturating_sub(1)], last }
    }

    pub fn with(self, other: Area) -> Area {
        let first = [0, 1].map(|axis| self.first[axis].min(other.first[axis]));
        Area { first, last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])) }
    }

    fn extent(self) -> [usize; 2] {
        [0, 1].map(|axis| self.last[axis] + 1 - self.first[axis])
    }

    pub fn fits(self) -> bool {
        let [height, width] = self.extent();
        height * width <= MAX_CELLS && height.max(width) <= LONGEST_SIDE
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let columns = self.first[1]..=self.last[1];
        (self.first[0]..=self.last[0])
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(row as u8, column as u8)))
    }

    fn index(self, cell: Cell) -> usize {
        (cell.row() - self.first[0]) * self.extent()[1] + cell.column() - self.first[1]
    }
}

/// Some moves of one blank, and the tiles around them before the first.
pub(super) struct Piece {
    pub area: Area,
    pub tiles: Vec<u16>,
    pub moves: Vec<Move>,
}

impl Piece {
    /// Returns how many nodes the search took, and whether it found better moves.
    pub fn improve(&mut self, context: &Context, distances: &Distances, width: usize) -> (u64, bool) {
        let (area, blank) = (self.area, target(self.moves[0]));
        // Each tile is named after the cell that it ends on.
        let mut names: Vec<u8> = (0..=u8::MAX).take(self.tiles.len()).collect();
        self.moves.iter().rev().for_each(|&step| names.swap(area.index(step.from()), area.index(target(step))));
        let arena = Arena::new(area.extent()[1], names, area.index(blank), |_, _| true);
        let overhead = self.moves.len() as u64;
        if arena.manhattan() as usize == self.moves.len() {
            return (overhead, false);
        }
        let (path, nodes) = search(context, arena, &Potential::new(distances), width, self.moves.len() - 2);
        let Some(path) = path else { return (overhead + nodes, false) };
        let moves = Move::following_blank(blank, path.into_iter().map(|step| step.opposite()));
        let (cost, moves) = self.price(&context.puzzle, &moves);
        let is_better = cost <= self.price(&context.puzzle, &self.moves).0;
        if is_better {
            self.moves = moves;
        }
        (overhead + nodes, is_better)
    }

    /// What the moves cost, and those of them that slide a tile and not another blank.
    fn price(&self, puzzle: &Puzzle, moves: &[Move]) -> (u64, Vec<Move>) {
        let (mut tiles, mut cost, mut real) = (self.tiles.clone(), 0, Vec::<Move>::new());
        for &step in moves {
            let (from, to) = (self.area.index(step.from()), self.area.index(target(step)));
            if tiles[from] != 0 {
                let continues = real.last().is_some_and(|last| last.direction() == step.direction());
                cost += if continues && puzzle.metric() == Metric::Multi {
                    0
                } else {
                    u64::from(puzzle.cost_of(tiles[from]))
                };
                real.push(step);
            }
            tiles.swap(from, to);
        }
        // A multi-tile move at either end may be shared with the next piece.
        let turns = |end: fn(&[Move]) -> Option<&Move>| {
            end(moves).map(|step| step.direction()) != end(&self.moves).map(|step| step.direction())
        };
        if puzzle.metric() == Metric::Multi {
            cost += u64::from(turns(<[Move]>::first)) + u64::from(turns(<[Move]>::last));
        }
        (cost, real)
    }
}

/// A path to the arena's goal of at most `limit` moves, if the beam finds one, and how many nodes it made.
fn search(context: &Context, arena: Arena, guide: &dyn Guide, width: usize, limit: usize) -> (Option<Path>, u64) {
    let (mut beam, mut nodes) = (Beam::new(arena, guide, width, limit), 0);
    while beam.solved().is_none() && !beam.nodes().is_empty() && (width < 1024 || context.budget.check().is_ok()) {
        nodes += beam.step(guide, width) as u64;
    }
    (beam.solved().map(|goal| beam.path_to(goal)), nodes)
}
