//! A step is what the metric counts as one move: one slide, or in the multi-tile metric a run of slides.

use taquin_model::grid::multinomial;
use taquin_model::{Board, Content, Goal, Metric, Move, Puzzle};
use xxhash_rust::xxh3::xxh3_128;

/// What optimal solutions have least of: the cost, and then, only with tile costs, the number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Price {
    pub cost: u64,
    pub tie: usize,
}

impl Price {
    pub fn new(puzzle: &Puzzle, cost: u64, length: usize) -> Price {
        Price { cost, tie: if puzzle.costs().is_some() { length } else { 0 } }
    }

    /// The price of a step that is legal on `board`.
    pub fn of_step(puzzle: &Puzzle, board: &Board, step: &[Move]) -> Price {
        let tile = board.content(step[0].from()).and_then(Content::number).expect("the step is legal");
        Price::new(puzzle, puzzle.cost_of(tile).into(), step.len())
    }

    pub fn plus(self, other: Price) -> Price {
        Price { cost: self.cost + other.cost, tie: self.tie + other.tie }
    }

    pub fn minus(self, other: Price) -> Option<Price> {
        Some(Price { cost: self.cost.checked_sub(other.cost)?, tie: self.tie.checked_sub(other.tie)? })
    }
}

/// Every legal step, in sorted order.
pub(super) fn legal_steps(board: &Board, metric: Metric) -> Vec<Vec<Move>> {
    let mut steps = Vec::new();
    for first in board.legal_moves() {
        let behind = |step: &Move| {
            let from = step
                .from()
                .step(step.direction().opposite())
                .filter(|&cell| board.content(cell).and_then(Content::number).is_some())?;
            (metric == Metric::Multi).then_some(Move::new(from, step.direction()))
        };
        let run: Vec<Move> = std::iter::successors(Some(first), behind).collect();
        steps.extend((1..=run.len()).map(|length| run[..length].to_vec()));
    }
    steps.sort();
    steps
}

/// The moves that take legal moves back.
pub(super) fn undoing(moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().rev().map(|step| step.reversed().expect("a legal move can be taken back"))
}

/// One line and then another, without the moves at the joint that only take each other back.
pub(super) fn joined(mut first: Vec<Move>, second: &[Move]) -> Vec<Move> {
    let undone = undoing(&first).zip(second).take_while(|(back, next)| back == *next).count();
    first.truncate(first.len() - undone);
    first.extend(&second[undone..]);
    first
}

/// The puzzle of getting from one board to another in the fewest single-tile moves.
pub(super) fn between(start: &Board, end: Board) -> Option<Puzzle> {
    Puzzle::new(start.clone(), &Goal::Board(end)).ok()
}

/// The ways to put a board's tiles and blanks on its open cells, or `u64::MAX` if they are far too many.
pub(super) fn arrangements(board: &Board) -> u64 {
    multinomial(board.census().into_iter().map(|copies| copies as usize))
}

/// A hash that is long enough to stand for a board. Cells with no number, such as walls, all count alike.
pub(super) fn fingerprint(cells: impl Iterator<Item = Content>) -> u128 {
    let numbers: Vec<u32> = cells.map(|cell| cell.number().map_or(u32::MAX, u32::from)).collect();
    xxh3_128(bytemuck::cast_slice(&numbers))
}

pub(super) fn play(board: &mut Board, moves: impl IntoIterator<Item = Move>) {
    for step in moves {
        board.slide(step).expect("the moves are legal");
    }
}

pub(super) fn after(board: &Board, step: &[Move]) -> Board {
    let mut next = board.clone();
    play(&mut next, step.iter().copied());
    next
}
