//! Turns a puzzle with any goal and rules into a [`CanonicalBoard`], and its solutions back into moves.
//!
//! Copies of a tile are told apart, and all blanks but one become ghosts: tiles whose moves are left out.

use taquin_model::{BlankPath, Board, Cell, Direction, Move, Puzzle, Size};

use super::canonical::{CanonicalBoard, transposed};
use super::loops::drop_returns;

/// Up to this many copies of a tile, every exchange of two homes is tried.
const FEW_COPIES: usize = 64;
/// To mend the parity, each copy tries this many of the next, which are near it.
const EXCHANGE_PARTNERS: usize = 8;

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
        let (start, goal) = (puzzle.start(), puzzle.goal());
        let size = start.size();
        let groups = copies(start, goal);
        let mut homes = vec![0; size.area()];
        for (cells, targets) in &groups {
            cells.iter().zip(targets).for_each(|(&cell, &target)| homes[cell] = target);
        }
        let blank = *groups[0].0.iter().min_by_key(|&&cell| from_corner(size, homes[cell])).expect("a blank");
        let reduction = Reduction::with_homes(start.clone(), None, &homes, blank);
        if reduction.board.is_solvable() {
            return reduction;
        }
        if let Some((first, second)) = cheapest_exchange(size, &groups, &homes, blank) {
            homes.swap(first, second);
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
        let (mut board, mut blank) = (self.start.clone(), self.blank);
        let mut moves = Vec::with_capacity(length + self.ending.len() + 1);
        moves.extend(self.opening);
        let has_ghosts = self.start.blanks().nth(1).is_some();
        let steps = parts.iter().flat_map(|part| part.iter()).map(|&step| self.directions[step as usize]);
        steps.chain(self.ending.iter().copied()).for_each(|direction| {
            let from = blank.step(direction).expect("the blank stays on the board");
            let step = Move::new(from, direction.opposite());
            // A ghost's move is refused, as there is no tile to slide.
            if !has_ghosts || board.slide(step).is_ok() {
                if moves.last() == Some(&Move::new(blank, direction)) {
                    moves.pop();
                } else {
                    moves.push(step);
                }
            }
            blank = from;
        });
        if has_ghosts {
            drop_returns(self.start.size(), &mut moves);
        }
        moves
    }
}

fn from_corner(size: Size, index: usize) -> usize {
    let cell = size.cell(index);
    cell.row().min(size.height() - 1 - cell.row()) + cell.column().min(size.width() - 1 - cell.column())
}

/// The cells that hold one tile's copies, and the cells that they go to.
type Copies = (Vec<usize>, Vec<usize>);

/// The copies of each tile, blanks first, each paired with a home nearby.
fn copies(start: &Board, goal: &Board) -> Vec<Copies> {
    let size = start.size();
    let mut groups = vec![Copies::default(); start.census().len()];
    for (cell, (&here, &wanted)) in start.tiles().iter().zip(goal.tiles()).enumerate() {
        groups[usize::from(here)].0.push(cell);
        groups[usize::from(wanted)].1.push(cell);
    }
    for (cells, homes) in &mut groups {
        pair_by_halving(size, cells, homes);
        if cells.len() <= FEW_COPIES {
            pair_by_exchanging(size, cells, homes);
        }
    }
    groups
}

/// Splits both lists at their medians across the longer side, again and again.
fn pair_by_halving(size: Size, cells: &mut [usize], homes: &mut [usize]) {
    if cells.len() < 2 {
        return;
    }
    let extent = |axis: fn(Cell) -> usize| {
        let values = || cells.iter().chain(homes.iter()).map(|&cell| axis(size.cell(cell)));
        values().max().unwrap_or(0) - values().min().unwrap_or(0)
    };
    let by_column = extent(Cell::column) > extent(Cell::row);
    let key = |&cell: &usize| (if by_column { cell % size.width() } else { 0 }, cell);
    let half = cells.len() / 2;
    cells.select_nth_unstable_by_key(half, key);
    homes.select_nth_unstable_by_key(half, key);
    pair_by_halving(size, &mut cells[..half], &mut homes[..half]);
    pair_by_halving(size, &mut cells[half..], &mut homes[half..]);
}

fn pair_by_exchanging(size: Size, cells: &[usize], homes: &mut [usize]) {
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (first, second) in (0..cells.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
            if exchange_loss(size, [cells[first], cells[second]], [homes[first], homes[second]]) < 0 {
                homes.swap(first, second);
                improved = true;
            }
        }
    }
}

/// How much the squared distances grow if two tiles exchange their homes.
fn exchange_loss(size: Size, cells: [usize; 2], homes: [usize; 2]) -> i64 {
    let squared = |cell: usize, home: usize| (size.distance(cells[cell], homes[home]) as i64).pow(2);
    squared(0, 1) + squared(1, 0) - squared(0, 0) - squared(1, 1)
}

/// The two copies or ghosts that lose least by exchanging their homes, which changes the parity.
fn cheapest_exchange(size: Size, groups: &[Copies], homes: &[usize], blank: usize) -> Option<(usize, usize)> {
    let pairs = groups.iter().flat_map(|(cells, _)| {
        (0..cells.len())
            .flat_map(move |at| cells[at + 1..].iter().take(EXCHANGE_PARTNERS).map(move |&other| (cells[at], other)))
    });
    pairs
        .filter(|&(first, second)| first != blank && second != blank)
        .min_by_key(|&(first, second)| exchange_loss(size, [first, second], [homes[first], homes[second]]))
}
