//! Where a beam search takes place.

use std::sync::Arc;

pub const MAX_CELLS: usize = 256;
/// Boards are padded to a multiple of this many bytes, the size of a vector.
pub const PADDING: usize = 32;

/// A board of up to `MAX_CELLS` cells, and how far each tile is from its home. Tiles are numbered below 256.
#[derive(Clone)]
pub struct Arena {
    /// The tiles at the start, padded.
    pub board: Vec<u8>,
    /// The blank's cell at the start.
    pub blank: u8,
    /// What each direction adds to a cell's number.
    offsets: [u8; 4],
    /// Each cell's row and column.
    points: [[u8; 2]; MAX_CELLS],
    /// For each cell, a bit for each direction in which the blank may leave it.
    pub(super) exits: [u8; MAX_CELLS],
    /// By tile and cell, where the way home is not simply the Manhattan distance to the cell with the tile's number.
    distances: Option<Arc<[[u8; MAX_CELLS]]>>,
}

impl Arena {
    /// Each tile belongs on the cell with its number, and the blank keeps to the `open` rows and columns.
    pub fn new(width: usize, mut board: Vec<u8>, blank: usize, open: impl Fn(usize, usize) -> bool) -> Arena {
        let height = board.len() / width;
        let (mut points, mut exits) = ([[0; 2]; MAX_CELLS], [0; MAX_CELLS]);
        for row in 0..height {
            for column in 0..width {
                let around = [
                    (row.wrapping_sub(1), column),
                    (row, column.wrapping_sub(1)),
                    (row, column + 1),
                    (row + 1, column),
                ];
                points[row * width + column] = [row as u8, column as u8];
                for (way, (to_row, to_column)) in around.into_iter().enumerate() {
                    let is_exit = open(row, column) && to_row < height && to_column < width && open(to_row, to_column);
                    exits[row * width + column] |= u8::from(is_exit) << way;
                }
            }
        }
        board.resize(board.len().next_multiple_of(PADDING), 0);
        let offsets = [(width as u8).wrapping_neg(), u8::MAX, 1, width as u8];
        Arena { board, blank: blank as u8, offsets, points, exits, distances: None }
    }

    /// Gives the tiles other homes, as a distance for each tile and cell. The goal is where all are 0.
    pub fn with_distances(self, distances: Arc<[[u8; MAX_CELLS]]>) -> Arena {
        Arena { distances: Some(distances), ..self }
    }

    /// The cell one step away.
    #[inline(always)]
    pub fn beside(&self, cell: u8, way: usize) -> u8 {
        cell.wrapping_add(self.offsets[way & 3])
    }

    /// The cells that the blank can step to.
    pub fn neighbours(&self, cell: u8) -> impl Iterator<Item = u8> {
        taquin_model::grid::cells(self.exits[usize::from(cell)].into()).map(move |way| self.beside(cell, way))
    }

    /// The rows and columns between two cells.
    #[inline(always)]
    pub fn gap(&self, from: u8, to: u8) -> [u8; 2] {
        let (from, to) = (self.points[usize::from(from)], self.points[usize::from(to)]);
        [from[0].abs_diff(to[0]), from[1].abs_diff(to[1])]
    }

    /// The fewest steps that take a tile from this cell to its home.
    #[inline(always)]
    pub fn distance(&self, tile: u8, cell: u8) -> i32 {
        match &self.distances {
            Some(distances) => distances[usize::from(tile)][usize::from(cell)].into(),
            None => self.gap(tile, cell).into_iter().map(i32::from).sum(),
        }
    }

    /// The tiles that can move, each with its cell.
    pub fn tiles_of(&self, board: &[u8], blank: u8) -> impl Iterator<Item = (u8, u8)> {
        let placed = board.iter().copied().zip(0..=u8::MAX);
        placed.filter(move |&(_, cell)| cell != blank && self.exits[usize::from(cell)] != 0)
    }

    /// The sum of the tiles' distances at the start, which no solution can beat.
    pub fn bound(&self) -> i32 {
        self.tiles_of(&self.board, self.blank).map(|(tile, cell)| self.distance(tile, cell)).sum()
    }
}
