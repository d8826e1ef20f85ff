//! A segment of a solution, and the search for a better one with the same effect.

use taquin_model::{BlankPath, Cell, Metric, Move, Puzzle, Size, Tile};

use super::super::beam::{Arena, Beam, Evaluator, MAX_CELLS};
use super::distances::Distances;
use crate::search::Context;

/// The most cells along a side of a segment's area.
pub(super) const MAX_SIDE: usize = 32;

/// From this width on, a search takes long enough to look at the clock.
const MIN_SLOW_WIDTH: usize = 1024;

/// The cell that a tile slides to.
pub(super) fn target(step: Move) -> Cell {
    step.to().expect("the moves are legal")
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
        height * width <= MAX_CELLS && height.max(width) <= MAX_SIDE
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
pub(super) struct Segment {
    pub area: Area,
    /// `None` for a wall.
    pub tiles: Vec<Option<Tile>>,
    pub moves: Vec<Move>,
}

impl Segment {
    /// Returns how many nodes the search took, and whether it found better moves.
    pub fn improve(&mut self, context: &Context, distances: &Distances, width: usize) -> (u64, bool) {
        let (area, blank) = (self.area, target(self.moves[0]));
        // Each tile is named after the cell that it ends on.
        let mut names: Vec<u8> = (0..=u8::MAX).take(self.tiles.len()).collect();
        self.moves.iter().rev().for_each(|&step| names.swap(area.index(step.from()), area.index(target(step))));
        let columns = area.extent()[1];
        let arena =
            Arena::new(columns, names, area.index(blank), |row, column| self.tiles[row * columns + column].is_some());
        let overhead = self.moves.len() as u64;
        if arena.bound() as usize == self.moves.len() {
            return (overhead, false);
        }
        let (path, nodes) = search(context, arena, distances, width, self.moves.len() - 2);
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
            if let Some(tile @ 1..) = tiles[from] {
                if puzzle.metric().starts_move(real.last().map(|last| last.direction()), step.direction()) {
                    cost += u64::from(puzzle.cost_of(tile));
                }
                real.push(step);
            }
            tiles.swap(from, to);
        }
        // A multi-tile move at either end may be shared with the next segment.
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
fn search(
    context: &Context,
    arena: Arena,
    evaluator: &dyn Evaluator,
    width: usize,
    limit: usize,
) -> (Option<BlankPath>, u64) {
    let (mut beam, mut nodes) = (Beam::new(arena, evaluator, width, limit), 0);
    while beam.solved().is_none()
        && !beam.nodes().is_empty()
        && (width < MIN_SLOW_WIDTH || context.budget.check().is_ok())
    {
        nodes += beam.step(evaluator, width) as u64;
    }
    (beam.solution().map(|(_, path)| path), nodes)
}
