//! The board under construction, and the moves so far.

use taquin_model::{Board, Cell, Direction, Move, Tile};

use super::router::Router;

/// More moves than a 256x256 board with scattered walls needs, in 400 MB. Only long bare corridors need more.
const MAX_MOVES: usize = 1 << 27;

/// The solution has grown past [`MAX_MOVES`].
pub(super) struct TooLong;

/// Tiles and blanks are *pieces*, each named after the cell on which it started.
pub(super) struct Site<'a> {
    pub start: &'a Board,
    pub router: Router,
    /// The piece on each cell, and the cell of each piece.
    pub pieces: Vec<usize>,
    pub places: Vec<usize>,
    /// The cell of the blank at work. Other blanks are pushed around like tiles, at no cost.
    pub blank: usize,
    /// The cells to which [`Site::bring`] and [`Site::fetch_blank`] keep.
    pub is_active: Vec<bool>,
    pub moves: Vec<Move>,
    blanks_path: Vec<usize>,
}

impl Site<'_> {
    pub fn new(start: &Board) -> Site<'_> {
        let cells: Vec<usize> = (0..start.size().area()).collect();
        Site {
            start,
            router: Router::new(start),
            blank: start.blank_index(),
            is_active: vec![false; cells.len()],
            pieces: cells.clone(),
            places: cells,
            moves: Vec::new(),
            blanks_path: Vec::new(),
        }
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.tile_on(cell) == 0
    }

    pub fn tile_on(&self, cell: usize) -> Tile {
        self.start.tiles()[self.pieces[cell]]
    }

    pub fn board(&self) -> Board {
        self.start
            .with_tiles((0..self.pieces.len()).map(|cell| self.tile_on(cell)).collect())
            .expect("the start's tiles")
    }

    /// A shortest path from a cell to a tile or blank that `is_wanted`, both included.
    pub fn path_to_nearest(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_wanted: impl Fn(Tile) -> bool,
    ) -> Option<Vec<usize>> {
        self.router.path_to(from, is_open, |cell| is_wanted(self.start.tiles()[self.pieces[cell]]))
    }

    pub fn check_length(&self) -> Result<(), TooLong> {
        if self.moves.len() > MAX_MOVES { Err(TooLong) } else { Ok(()) }
    }

    /// Slides a piece into the blank next to it.
    pub fn slide(&mut self, from: usize, to: usize) {
        if !self.is_blank(from) {
            let [[row, column], [new_row, new_column]] = [from, to].map(|cell| self.router.coordinates(cell));
            let direction = match (row == new_row, to > from) {
                (false, false) => Direction::Up,
                (true, false) => Direction::Left,
                (true, true) => Direction::Right,
                (false, true) => Direction::Down,
            };
            let reverse = Move::new(Cell::new(new_row, new_column), direction.opposite());
            if self.moves.pop_if(|last| *last == reverse).is_none() {
                self.moves.push(Move::new(Cell::new(row, column), direction));
            }
        }
        self.pieces.swap(from, to);
        (self.places[self.pieces[from]], self.places[self.pieces[to]]) = (from, to);
        self.blank = from;
    }

    /// Takes the blank along cells, of which the first may be its own.
    pub fn walk<'c>(&mut self, cells: impl IntoIterator<Item = &'c usize>) {
        for &cell in cells {
            if cell != self.blank {
                self.slide(cell, self.blank);
            }
        }
    }

    /// Takes the blank to a cell, without disturbing the piece on `spared`.
    pub fn fetch_blank(&mut self, to: usize, spared: Option<usize>) {
        let mut path = std::mem::take(&mut self.blanks_path);
        self.router.route(self.blank, to, |cell| self.is_active[cell] && Some(cell) != spared, &mut path);
        self.walk(&path);
        self.blanks_path = path;
    }

    /// Takes a piece to a cell. The active cells must be biconnected, so that the blank can always get around it.
    pub fn bring(&mut self, piece: usize, to: usize) {
        let mut path = Vec::new();
        self.router.route(self.places[piece], to, |cell| self.is_active[cell], &mut path);
        for step in path.windows(2) {
            self.fetch_blank(step[1], Some(step[0]));
            self.slide(step[0], step[1]);
        }
    }
}
