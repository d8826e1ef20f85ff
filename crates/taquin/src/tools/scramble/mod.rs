//! Random boards. A seed must give the same boards for good, so only ChaCha's raw stream comes from a crate.

mod count;
mod distance;
mod layers;
mod selection;
mod series;
mod walls;

use std::fmt;
use std::sync::Arc;

use distance::Listing;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
pub use selection::{Distances, Selection};
pub use series::{Scramble, Series};
use taquin_core::{Culprit, Dialect, Fault, StopReason};
use taquin_engine::solver::{Options, SolveError, Solver};
use taquin_model::grid::multinomial;
use taquin_model::{Board, Content, Direction, Move, Puzzle, can_reach};
use thiserror::Error;

use super::steps::{between, play};

/// Where no even draw is known, the blanks take this many random steps for each pair of open cells, up to a limit that
/// keeps a board within about a second. Changing either number would change what a seed gives.
const STEPS_PER_PAIR_OF_CELLS: usize = 64;
const MAX_STEPS: usize = 1 << 24;

/// Why the boards that were asked for cannot be made.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ScrambleError {
    #[error("there are no boards {distance} moves from this goal: none is more than {farthest} away")]
    NoneExist { distance: u64, farthest: u64 },
    #[error("no board {distance} moves from the goal was found within the limits (stopped by: {})", reason.name())]
    NotFound { distance: u64, reason: StopReason },
    #[error("a distance counts moves, so it cannot be combined with tile costs")]
    HasCosts,
    #[error("the range of distances is empty, or spans more than four billion")]
    BadRange,
    #[error("every board of this puzzle meets its goal, so there is nothing to scramble")]
    AlwaysSolved,
    #[error("{walls} walls leave no tile to move: this puzzle has {tiles}")]
    TooManyWalls { walls: usize, tiles: usize },
    #[error("none of {0} layouts of walls had such a board: try fewer walls, or a shorter distance")]
    NoLayout(usize),
    #[error("{wanted} different boards were asked for, but there are no more than {available}")]
    #[non_exhaustive]
    TooFew { wanted: u64, available: u64 },
    #[error("that many different boards cannot be made within the limits (stopped by: {})", .0.name())]
    Stopped(StopReason),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Fault for ScrambleError {
    fn culprit(&self) -> Culprit {
        match self {
            ScrambleError::Solve(error) => error.culprit(),
            ScrambleError::NotFound { .. } | ScrambleError::NoLayout(_) | ScrambleError::Stopped(_) => Culprit::Limit,
            _ => Culprit::Options,
        }
    }

    fn worded(&self, dialect: Dialect) -> String {
        if let ScrambleError::Solve(error) = self { error.worded(dialect) } else { self.to_string() }
    }
}

/// A stream of random boards that can reach a puzzle's goal. A seed gives the same boards on every platform and in
/// every release.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::Scrambler;
///
/// let mut scrambler = Scrambler::new(&Setup::new().solved("4x4".parse()?)?, 7);
/// assert_eq!(scrambler.board().to_string(), "14 5 3 7/1 6 8 12/11 10 15 4/0 9 13 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Scrambler {
    puzzle: Puzzle,
    /// A board of the puzzle's tiles that meets its goal.
    goal: Board,
    random: ChaCha20Rng,
    /// The last that was needed, since the next board often needs it too.
    listing: Option<Arc<Listing>>,
}

impl fmt::Debug for Scrambler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambler").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

impl Scrambler {
    /// A stream for this puzzle's goal and rules. Its start only lends the tiles that a partial goal leaves out.
    pub fn new(puzzle: &Puzzle, seed: u64) -> Scrambler {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Scrambler {
            puzzle: puzzle.clone(),
            goal: puzzle.completed_goal(),
            random: ChaCha20Rng::from_seed(key),
            listing: None,
        }
    }

    /// The next board, drawn evenly from all that can reach the goal, the goal included.
    ///
    /// With walls and several blanks it is the end of a long random walk instead. With a partial goal and walls or a
    /// single line, an arrangement that meets the goal is drawn first, and then a board that can reach it.
    pub fn board(&mut self) -> Board {
        let is_partial_line = self.puzzle.has_partial_goal() && self.puzzle.size().is_line();
        if !self.puzzle.has_walls() && !is_partial_line {
            return self.on_rectangle();
        }
        let goal = self.any_goal();
        let puzzle = between(&goal, goal.clone()).expect("a board reaches itself");
        puzzle.shuffled(&mut |count| self.below(count)).unwrap_or_else(|| self.walk(goal))
    }

    /// The next board whose optimal solution has exactly `distance` moves: a [series](Scrambler::series) of one.
    pub fn at_distance(&mut self, solver: &Solver, distance: u64, options: &Options) -> Result<Board, ScrambleError> {
        let mut series = self.clone().series(solver, Selection::new(1).distances(distance), options)?;
        let scramble = series.next().expect("a series has its boards, or an error");
        *self = series.into_scrambler();
        Ok(scramble?.board)
    }

    fn scramble(&self, board: Board, distance: Option<u64>) -> Scramble {
        Scramble { board, goal: self.puzzle.goal().clone(), distance }
    }

    /// An even draw from the boards that meet the goal. Not all of them need reach each other.
    fn any_goal(&mut self) -> Board {
        let is_free = |&cell: &usize| self.puzzle.goal().content_at(cell) == Content::Any;
        let (cells, mut tiles): (Vec<usize>, _) =
            (self.goal.open_cells().filter(is_free).collect(), self.goal.tiles().to_vec());
        let mut free: Vec<_> = cells.iter().map(|&cell| tiles[cell]).collect();
        self.shuffle(&mut free);
        cells.into_iter().zip(free).for_each(|(cell, tile)| tiles[cell] = tile);
        self.goal.with_tiles(tiles).expect("the tiles are the same")
    }

    fn on_rectangle(&mut self) -> Board {
        let (size, mut tiles) = (self.goal.size(), self.goal.tiles().to_vec());
        let board = |tiles| Board::new(size, tiles).expect("the tiles are the goal's");
        self.shuffle(&mut tiles);
        if size.is_line() {
            // Only the blanks' places are free.
            let in_order = self.goal.tiles().iter().filter(|&&tile| tile != 0);
            tiles.iter_mut().filter(|tile| **tile != 0).zip(in_order).for_each(|(place, &tile)| *place = tile);
        } else if self.puzzle.has_partial_goal() {
            // At worst, on a 2x2, one board in six can reach the goal.
            while self.puzzle.starting_from(board(tiles.clone())).is_err() {
                self.shuffle(&mut tiles);
            }
        } else if !can_reach(&board(tiles.clone()), &self.goal) {
            // This swap pairs each unsolvable board with one solvable board, so the draw stays even.
            let cells: Vec<usize> = (0..3).filter(|&cell| tiles[cell] != 0).collect();
            tiles.swap(cells[0], cells[1]);
        }
        board(tiles)
    }

    /// A step that is blocked is skipped, so in the long run every board that can be reached is as likely.
    fn walk(&mut self, mut board: Board) -> Board {
        let cells = board.open_cells().count();
        let mut blanks: Vec<_> = board.blanks().collect();
        for _ in 0..(STEPS_PER_PAIR_OF_CELLS * cells).saturating_mul(cells).min(MAX_STEPS) {
            let way = self.below(4 * blanks.len());
            let (blank, direction) = (&mut blanks[way / 4], Direction::ALL[way % 4]);
            if let Some(from) =
                blank.step(direction.opposite()).filter(|&from| matches!(board.content(from), Some(Content::Tile(_))))
            {
                play(&mut board, [Move::new(from, direction)]);
                *blank = from;
            }
        }
        board
    }

    /// The cells of a board whose tiles the goal does not name.
    fn unnamed_cells(&self, board: &Board) -> Vec<usize> {
        let named = self.puzzle.goal().census();
        let is_unnamed = |tile: usize| tile != 0 && named.get(tile).is_none_or(|&copies| copies == 0);
        board.open_cells().filter(|&cell| is_unnamed(board.tiles()[cell].into())).collect()
    }

    /// The board with the tiles that the goal does not name shuffled among themselves. Its distance stays the same.
    fn renamed(&mut self, board: Board) -> Board {
        if !self.puzzle.has_partial_goal() {
            return board;
        }
        let mut unnamed: Vec<_> =
            self.unnamed_cells(&self.goal).into_iter().map(|cell| self.goal.tiles()[cell]).collect();
        self.shuffle(&mut unnamed);
        let mut tiles = board.tiles().to_vec();
        self.unnamed_cells(&board).into_iter().zip(unnamed).for_each(|(cell, tile)| tiles[cell] = tile);
        board.with_tiles(tiles).expect("the tiles are the same")
    }

    /// How many boards [`Scrambler::renamed`] can make of one.
    fn namings(&self) -> u64 {
        let mut unnamed: Vec<_> =
            self.unnamed_cells(&self.goal).into_iter().map(|cell| self.goal.tiles()[cell]).collect();
        unnamed.sort_unstable();
        multinomial(unnamed.chunk_by(|a, b| a == b).map(<[_]>::len))
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.random.next_u64()
    }

    /// An even draw from 0 to `count - 1`, which must fit in 32 bits.
    fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        let fair = (1 << 32) / count * count;
        loop {
            let drawn = u64::from(self.random.next_u32());
            if drawn < fair {
                return (drawn % count) as usize;
            }
        }
    }
}
