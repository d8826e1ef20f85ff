//! Solves a big board down to its last corner, by short beam searches in a window that follows the blank.
//!
//! First [`Sweeps`] bring every tile near to its home, then [`Bands`] finish the outer rows and columns.

mod bands;
mod route;
mod sweeps;
mod window;

use super::plain::{Path, Plain, push_step};
use crate::puzzle::Direction;
use crate::runtime::Threads;
use bands::Bands;
use sweeps::Sweeps;
use window::Scouts;

/// A row and a column.
type Point = [usize; 2];

/// A board that is being solved.
struct Game {
    board: Plain,
    /// Where each tile is.
    places: Vec<u16>,
    manhattan: usize,
    path: Path,
}

impl Game {
    fn extent(&self) -> Point {
        [self.board.height, self.board.width]
    }

    fn point(&self, cell: usize) -> Point {
        [cell / self.board.width, cell % self.board.width]
    }

    fn blank(&self) -> Point {
        self.point(self.board.blank)
    }

    fn place(&self, tile: usize) -> Point {
        self.point(self.places[tile].into())
    }

    fn play(&mut self, step: Direction) {
        let (from, to) = (self.board.beside(self.board.blank, step), self.board.blank);
        let tile = usize::from(self.board.tiles[from]);
        let home = self.point(tile);
        self.manhattan = self.manhattan + distance(self.point(to), home) - distance(self.point(from), home);
        self.board.tiles.swap(from, to);
        (self.places[tile], self.board.blank) = (to as u16, from);
        push_step(&mut self.path, step);
    }
}

fn distance(from: Point, to: Point) -> usize {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}

pub(super) struct Stages {
    game: Game,
    sweeps: Sweeps,
    bands: Bands,
    scouts: Scouts,
}

impl Stages {
    /// Stages that leave a corner of at most `side` by `side`.
    pub fn new(board: Plain, side: usize) -> Stages {
        let game = Game { places: board.places(), manhattan: board.manhattan(), path: Path::new(), board };
        Stages { sweeps: Sweeps::new(&game), bands: Bands::new(&game, side), scouts: Scouts::default(), game }
    }

    /// Whether only the corner is left.
    pub fn is_finished(&self) -> bool {
        self.bands.is_finished()
    }

    pub fn is_stuck(&self) -> bool {
        self.bands.is_stuck()
    }

    /// Plays a few moves that beams of this width have chosen, and returns how many nodes that took.
    pub fn advance(&mut self, width: usize, threads: &Threads) -> u64 {
        if self.sweeps.is_finished() {
            self.bands.advance(&mut self.game, &mut self.scouts, width, threads)
        } else {
            self.sweeps.advance(&mut self.game, &mut self.scouts, width, threads)
        }
    }

    /// About how many more layers the beams will make.
    pub fn layers_left(&self) -> f64 {
        let (cells, side) = (self.bands.cells_left(&self.game) as f64, self.game.board.width as f64);
        let bands = (8.0 + 0.7 * side) * cells;
        if self.sweeps.is_finished() {
            bands
        } else {
            bands + 1.4 * (self.game.manhattan as f64 - cells).max(cells / 4.0) / f64::from(sweeps::PLAYED_SHARE)
        }
    }

    pub fn path(&self) -> &[Direction] {
        &self.game.path
    }

    /// The part of the board that is not finished.
    pub fn rest(&self) -> Plain {
        self.game.board.corner(self.bands.first())
    }
}
