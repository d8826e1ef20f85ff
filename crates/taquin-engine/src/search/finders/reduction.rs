//! Turns a puzzle with any goal and rules into a [`CanonicalBoard`], and its solutions back into moves.
//!
//! Copies of a tile are told apart, and all blanks but one become ghosts: tiles whose moves are left out.

use taquin_model::{BlankPath, Board, Cell, Direction, Move, Puzzle};

use super::canonical::{CanonicalBoard, transposed};
use super::homes::Homes;
use super::loops::drop_returns;

pub(super) struct Reduction {
    pub board: CanonicalBoard,
    /// A move that mends the parity, and the board after it.
    opening: Option<Move>,
    start: Board,
    /// Where the canonical board's blank starts.
    blank: Cell,
    /// What each direction of the canonical board is on the real board.
    directions: [Direction; 4],
    /// The blank's real steps from the corner to its place in the goal.
    ending: Vec<Direction>,
}

impl Reduction {
    /// The board must not be a single line.
    pub fn new(puzzle: &Puzzle) -> Reduction {
        let (start, size) = (puzzle.start(), puzzle.size());
        let Homes { mut homes, blank, has_right_parity } = Homes::new(start, puzzle.goal());
        if has_right_parity {
            return Reduction::with_homes(start.clone(), None, &homes, blank);
        }
        let ghost = |step: &Move| step.to() != Some(size.cell(blank));
        let opening = start.legal_moves().find(ghost).expect("only a second blank can have made this solvable");
        let back = opening.reversed().expect("a legal move");
        let [from, to] = [opening, back].map(|step| size.index_of(step.from()).expect("a legal move"));
        homes.swap(from, to);
        let mut start = start.clone();
        start.slide(opening).expect("a legal move");
        Reduction::with_homes(start, Some(opening), &homes, blank)
    }

    /// Mirrors the board so that the corner nearest to the blank's home comes last, and so that it is not wider than
    /// high. The canonical goal is the real one with the blank walked into that corner.
    fn with_homes(start: Board, opening: Option<Move>, homes: &[usize], blank: usize) -> Reduction {
        let size = start.size();
        let (width, height, home) = (size.width(), size.height(), size.cell(homes[blank]));
        let (flip_rows, flip_columns) = (2 * home.row() + 1 < height, 2 * home.column() + 1 < width);
        let transpose = width > height;
        let canonical_cell = |index: usize| {
            let (row, column) = (index / width, index % width);
            let row = if flip_rows { height - 1 - row } else { row };
            let column = if flip_columns { width - 1 - column } else { column };
            if transpose { column * height + row } else { row * width + column }
        };
        let down = if flip_rows { Direction::Up } else { Direction::Down };
        let right = if flip_columns { Direction::Left } else { Direction::Right };
        let upright = [down.opposite(), right.opposite(), right, down];
        let directions = Direction::ALL.map(|step| upright[if transpose { transposed(step) } else { step } as usize]);

        let mut moved_to: Vec<usize> = (0..size.area()).collect();
        let (mut corner, mut ending) = (homes[blank], Vec::new());
        for direction in [down, right] {
            while let Some(next) = size.neighbour(corner, direction) {
                moved_to[next] = corner;
                corner = next;
                ending.push(direction.opposite());
            }
        }
        moved_to[homes[blank]] = corner;
        ending.reverse();

        let mut tiles = vec![0; size.area()];
        for (cell, &home) in homes.iter().enumerate() {
            tiles[canonical_cell(cell)] = canonical_cell(moved_to[home]) as u16;
        }
        let board = CanonicalBoard::new(width.min(height), tiles);
        Reduction { board, opening, start, blank: size.cell(blank), directions, ending }
    }

    /// How many moves are added to each solution to take the blank from the corner to its home.
    pub fn ending_length(&self) -> usize {
        self.ending.len()
    }

    /// The real moves for a solution of the canonical board, which comes in parts.
    pub fn moves(&self, parts: &[&BlankPath]) -> Vec<Move> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let mut moves = Vec::with_capacity(length + self.ending.len() + 1);
        moves.extend(self.opening);
        let mut blank = self.blank;
        let mut follow = |direction: Direction| {
            blank = blank.step(direction).expect("the blank stays on the board");
            Move::new(blank, direction.opposite())
        };
        let mut joins = Vec::new();
        for part in parts {
            moves.extend(part.iter().map(|&step| follow(self.directions[step as usize])));
            joins.push(moves.len());
        }
        moves.extend(self.ending.iter().map(|&step| follow(step)));

        if self.start.blanks().nth(1).is_some() {
            // A ghost's move is refused, as there is no tile to slide.
            let (mut board, mut opening) = (self.start.clone(), self.opening);
            moves.retain(|&step| opening.take().is_some() || board.slide(step).is_ok());
            drop_returns(self.start.size(), &mut moves);
        } else {
            joins.into_iter().rev().for_each(|join| cancel_around(&mut moves, join));
        }
        moves
    }
}

/// Drops the moves after `join` that take back those before it.
fn cancel_around(moves: &mut Vec<Move>, join: usize) {
    let (before, after) = moves.split_at(join.min(moves.len()));
    let undone = before.iter().rev().zip(after).take_while(|&(made, &next)| made.reversed() == Some(next)).count();
    moves.drain(before.len() - undone..before.len() + undone);
}
