//! A board of any size that a search changes in place, with its estimate.

use std::sync::Arc;

use taquin_model::{Cell, Direction, Metric, Move, Size};

use super::heuristics::Estimator;
use super::rules::{Kind, MOVE_BITS, Rules, Score};

/// One move of the puzzle's metric: a blank goes from one cell to another in the same row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub from: u16,
    pub to: u16,
}

impl Step {
    /// The step that these legal single-tile moves in one line make up.
    pub(crate) fn of(size: Size, run: &[Move]) -> Step {
        let index = |cell: Option<Cell>| cell.and_then(|cell| size.index_of(cell)).expect("the moves are legal") as u16;
        Step { from: index(run[0].to()), to: index(run.last().map(|last| last.from())) }
    }

    pub fn reversed(self) -> Step {
        Step { from: self.to, to: self.from }
    }

    /// 0 if the blank changes its row, else 1.
    #[inline]
    pub(crate) fn axis(self, size: Size) -> usize {
        usize::from(usize::from(self.from.abs_diff(self.to)) < size.width())
    }

    /// The single-tile moves that these steps are made of.
    pub fn spell(size: Size, steps: impl IntoIterator<Item = Step>) -> Vec<Move> {
        let mut moves = Vec::new();
        for step in steps {
            let direction = match (step.axis(size), step.to > step.from) {
                (0, true) => Direction::Up,
                (0, false) => Direction::Down,
                (_, true) => Direction::Left,
                (_, false) => Direction::Right,
            };
            let directions = std::iter::repeat_n(direction, size.distance(step.from.into(), step.to.into()));
            moves.extend(Move::following_blank(size.cell(step.from.into()), directions));
        }
        moves
    }
}

/// How far the listing of a position's steps has come.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// Four for each blank that is done, plus the direction.
    way: u32,
    length: u8,
}

impl Cursor {
    /// Which blank made the single-tile step that was listed last.
    pub fn blank(self) -> u32 {
        (self.way - 1) / 4
    }
}

#[derive(Clone)]
pub struct Position {
    rules: Arc<Rules>,
    board: Vec<Kind>,
    /// Its first entries are the blanks, which keep their places as they move. The rest serves only `load`.
    cells: Vec<u16>,
    /// For each blank cell, its entry in `cells`.
    blanks: Vec<u16>,
    estimator: Estimator,
    scratch: Vec<u32>,
}

impl Position {
    pub fn at_start(rules: &Arc<Rules>, estimator: Estimator) -> Position {
        let (board, cells) = (rules.start.clone(), vec![0; rules.homes.len()]);
        let blanks = vec![0; board.len()];
        let mut position = Position { rules: rules.clone(), board, cells, blanks, estimator, scratch: Vec::new() };
        position.load(|_| {});
        position
    }

    /// Goes to whatever board `fill` writes.
    pub fn load(&mut self, fill: impl FnOnce(&mut [Kind])) {
        fill(&mut self.board);
        self.rules.locate(&self.board, &mut self.cells, &mut self.scratch);
        for blank in self.rules.group(0) {
            self.blanks[usize::from(self.cells[blank])] = blank as u16;
        }
        self.estimator.load(&self.rules, &self.board, &self.cells);
    }

    pub fn board(&self) -> &[Kind] {
        &self.board
    }

    /// The cells of the blanks, in no order.
    pub fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells[..self.rules.blank_count()].iter().map(|&cell| cell.into())
    }

    #[inline]
    pub fn estimate(&self) -> Score {
        self.estimator.value(&self.rules)
    }

    pub fn is_goal(&self) -> bool {
        self.rules.is_goal(&self.board)
    }

    /// The next legal step, leaving out those that lead where one step led from the position before `last`.
    #[inline]
    pub fn next_step(&self, cursor: &mut Cursor, last: Option<Step>) -> Option<Step> {
        let rules = &*self.rules;
        let (multi, width) = (rules.metric == Metric::Multi, rules.size.width() as u16);
        let strides = [width.wrapping_neg(), u16::MAX, 1, width];
        while (cursor.way as usize) < 4 * rules.blank_count() {
            let from = self.cells[cursor.way as usize / 4];
            let direction = rules.order[cursor.way as usize % 4] as usize;
            let (room, stride) = (rules.reach[usize::from(from)][direction], strides[direction]);
            let length = cursor.length + 1;
            *cursor = match multi && length < room {
                true => Cursor { way: cursor.way, length },
                false => Cursor { way: cursor.way + 1, length: 0 },
            };
            let step = Step { from, to: from.wrapping_add(stride.wrapping_mul(length.into())) };
            let retraces =
                |last: Step| last == step.reversed() || multi && last.axis(rules.size) == step.axis(rules.size);
            if room > 0 && !last.is_some_and(retraces) && self.board[usize::from(step.to)] != 0 {
                return Some(step);
            }
        }
        None
    }

    /// Makes a legal step, and returns its score.
    #[inline]
    pub fn play(&mut self, step: Step) -> Score {
        let rules = &*self.rules;
        let axis = step.axis(rules.size);
        let stride = if axis == 0 { rules.size.width() } else { 1 };
        let (mut blank, end) = (usize::from(step.from), usize::from(step.to));
        let score = if rules.has_costs { rules.weight(self.board[end]) } else { 1 << MOVE_BITS };
        while blank != end {
            let next = if end > blank { blank + stride } else { blank - stride };
            self.board[blank] = std::mem::take(&mut self.board[next]);
            self.estimator.slide(rules, &self.board, axis, next, blank);
            blank = next;
        }
        let entry = self.blanks[usize::from(step.from)];
        (self.blanks[end], self.cells[usize::from(entry)]) = (entry, step.to);
        score
    }
}
