//! Which lines belong together. Lines are held back only while they may still be rows of one grid.

use std::collections::{HashSet, VecDeque};
use std::io::Read;
use std::{mem, slice};

use super::lexer::{Line, OwnGoal, Row, Rows, lex};
use super::lines::Lines;
use super::shape::{Expected, stated_size};
use super::{ReadError, Setup};
use crate::puzzle::{Board, Goal, Size};

/// A board as it was read. [`Setup::puzzle`] checks its tiles against the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The start.
    pub board: Board,
    /// The goal that followed its `->`.
    pub goal: Option<Goal>,
    /// Something about it that may be a slip.
    pub warning: Option<String>,
}

/// The boards of a stream, with an error in the place of each bad one. [`Setup::read`] makes it.
pub struct Boards<R> {
    lines: Lines<R>,
    grouper: Grouper,
    ended: bool,
}

impl<R: Read> Boards<R> {
    pub(super) fn new(lines: Lines<R>, setup: Setup) -> Boards<R> {
        Boards { lines, grouper: Grouper { setup, ..Grouper::default() }, ended: false }
    }
}

impl<R: Read> Iterator for Boards<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.grouper.ready.is_empty() && !self.ended {
            match self.lines.next() {
                Some(Ok((number, text))) => self.grouper.take(number, lex(number, text)),
                Some(Err(error)) => {
                    self.grouper.settle();
                    self.grouper.emit(Err(error));
                }
                None => {
                    self.grouper.finish();
                    self.ended = true;
                }
            }
        }
        self.grouper.ready.pop_front()
    }
}

#[derive(Default)]
struct Grouper {
    setup: Setup,
    ready: VecDeque<Result<Entry, ReadError>>,
    has_emitted: bool,
    /// Words that are a title if a grid follows.
    title: Option<Row>,
    /// The lines that may be one grid, and the number of their cells.
    held: Vec<Row>,
    held_cells: usize,
    /// The board that the last held line is by itself.
    last_alone: Option<Board>,
    after_divider: bool,
    /// How many of the held lines are above an empty line that may be inside a grid.
    last_gap: Option<usize>,
    /// A row that is written with one cell a line inside brackets, as indented JSON has it.
    bracketed: Option<Row>,
    /// The grid above a lone arrow, and the arrow's line.
    awaiting_goal: Option<(Result<Entry, ReadError>, usize)>,
    /// Whether the lines are the rest of a grid that was refused as too large.
    skipping: bool,
}

impl Grouper {
    fn take(&mut self, number: usize, line: Line) {
        if let (Some(open), Line::Row(row)) = (&mut self.bracketed, &line)
            && row.cells.len() == 1
            && row.fault.is_none()
            && open.cells.len() <= Size::MAX_SIDE.pow(2)
        {
            return open.cells.push(row.cells[0]);
        }
        self.close_bracket();
        self.skipping &= matches!(line, Line::Row(_) | Line::Divider);
        match line {
            Line::Gap if self.held_size().is_some() => {}
            Line::Gap if self.holds_top_of_grid() => self.last_gap = Some(self.held.len()),
            Line::Gap => self.release(),
            Line::Divider => self.after_divider = true,
            Line::Bracket(opens) => self.bracketed = opens.then(|| Row { line: number + 1, ..Row::default() }),
            Line::Arrow => self.take_arrow(number),
            Line::Words(row) if self.held.is_empty() || self.holds_valid_board() => {
                self.settle();
                self.title = Some(row);
            }
            Line::Words(row) | Line::Row(row) => self.take_row(row),
            Line::Whole(start, goal) => self.take_whole(number, &start, goal),
        }
    }

    fn close_bracket(&mut self) {
        if let Some(row) = self.bracketed.take().filter(|row| !row.cells.is_empty()) {
            self.take_row(row);
        }
    }

    fn take_row(&mut self, row: Row) {
        let alone = self.setup.expected().valid_board(slice::from_ref(&row), false);
        self.skipping &= alone.is_none();
        if self.skipping {
            return;
        }
        if self.starts_another_board(&row, alone.as_ref()) {
            self.release();
        }
        // No grid has a row that fills the expected size, or a run-together row that uses up the digits.
        let area = alone.as_ref().map_or(0, |board| board.size().area());
        let is_final = area > 1 && (self.setup.expected().size_for(area).is_some() || area > 8 && row.digits.is_some());
        self.held_cells += row.cells.len().max(1);
        self.held.push(row);
        (self.last_alone, self.after_divider) = (alone, false);
        let is_too_tall = self.held.len() > Size::MAX_SIDE + 1 && self.held_cells > self.held.len() + 2;
        if is_final && self.held.len() == 1 {
            self.release();
        } else if self.held.len() > 1 && (is_too_tall || self.held_cells > Size::MAX_SIDE.pow(2) + 3) {
            self.skipping = !self.holds_separate_lines();
            self.release();
        }
    }

    /// Whether a row cannot continue the held ones, and one side is a board without the other.
    fn starts_another_board(&self, row: &Row, alone: Option<&Board>) -> bool {
        let Some(last) = self.held.last() else { return false };
        if alone.is_some_and(|board| self.held_size() == Some(sides(board))) {
            return false;
        }
        if self.last_gap == Some(self.held.len()) && !self.may_follow(&self.held, row) {
            return true;
        }
        if self.setup.is_for_goal {
            return false;
        }
        // A row of a 4x4 grid can pass for a 2x2 board, so one small board alone is not enough.
        let is_large = |board: &Board| board.size().area() > 4;
        let last_is_board = self.last_alone.as_ref().filter(|_| self.held.len() == 1);
        if alone.is_some_and(|board| is_large(board) || self.last_alone.is_some())
            || last_is_board.is_some_and(is_large)
        {
            return !self.may_follow(slice::from_ref(last), row);
        }
        let both_sized = || stated_size(row).is_some() && stated_size(&self.held[0]).is_some();
        (self.after_divider || row.cells.len() != last.cells.len() && both_sized())
            && self.held.len() > 1
            && !self.may_follow(&self.held, row)
            && self.holds_valid_board()
    }

    /// Whether one grid can have these rows and then another.
    fn may_follow(&self, above: &[Row], row: &Row) -> bool {
        let width = row.cells.len();
        let last = &above[above.len() - 1].cells;
        let size_cells = last.len().wrapping_sub(width);
        if size_cells > 2 || (size_cells > 0 && last[0] as usize != width) {
            return false;
        }
        if self.setup.expected().goal.is_some_and(|goal| goal.size().width() == width && goal.has_repeated_tiles()) {
            return true;
        }
        let tiles = |row: &'_ Row| row.digits.as_ref().filter(|_| width == 1).unwrap_or(&row.cells).clone();
        if let [only] = above
            && size_cells == 0
            && width <= 64
        {
            let seen = tiles(only);
            return !tiles(row).iter().any(|tile| *tile != 0 && seen.contains(tile));
        }
        let full_rows = above.iter().filter(|above| above.cells.len() >= width);
        let seen: HashSet<u32> = full_rows.flat_map(|above| above.cells.iter().rev().take(width).copied()).collect();
        !row.cells.iter().any(|tile| *tile != 0 && seen.contains(tile))
    }

    fn held_size(&self) -> Option<(usize, usize)> {
        self.held.first().filter(|_| self.held.len() == 1 && self.last_alone.is_none()).and_then(stated_size)
    }

    /// Whether the held lines are no board yet, and too few for a square.
    fn holds_top_of_grid(&self) -> bool {
        let Some((last, above)) = self.held.split_last() else { return false };
        let rows = self.held.len() - usize::from(self.held[0].cells.len() < last.cells.len());
        rows < last.digits.as_ref().unwrap_or(&last.cells).len()
            && (rows == 1 || self.may_follow(above, last))
            && !self.holds_separate_lines()
            && !self.holds_valid_board()
    }

    fn holds_valid_board(&self) -> bool {
        self.setup.expected().valid_board(&self.held, false).is_some()
    }

    /// Whether held lines that are no valid board look more like several boards than like a grid with a mistake.
    fn holds_separate_lines(&self) -> bool {
        let resembles_board = |row: &&Row| {
            let cells = row.digits.as_ref().unwrap_or(&row.cells);
            let in_range = cells.iter().filter(|&&cell| (cell as usize) < cells.len()).count();
            match cells.len() {
                0..4 => false,
                4..8 => in_range == cells.len() && cells.contains(&0),
                count => 4 * in_range >= 3 * count,
            }
        };
        let is_goal_shaped = |goal: &Board| sides(goal) == (self.held[0].cells.len(), self.held.len());
        !self.setup.is_for_goal
            && 2 * self.held.iter().filter(resembles_board).count() >= self.held.len()
            && !self.setup.expected().goal.is_some_and(is_goal_shaped)
    }

    /// Turns the held lines into boards or errors.
    fn release(&mut self) {
        let Some(line) = self.held.first().map(|row| row.line) else { return };
        let expected = self.setup.expected();
        let alone = self.last_alone.take().filter(|_| self.held.len() == 1);
        let together = alone.map_or_else(|| expected.board(&self.held, false), Ok);
        let is_valid = self.held.len() > 1 && together.as_ref().is_ok_and(|board| expected.is_valid(board));
        let below_gap = self.last_gap.take().filter(|&gap| {
            !is_valid && gap < self.held.len() && expected.valid_board(&self.held[gap..], false).is_some()
        });
        if let Some(gap) = below_gap {
            let below = self.held.split_off(gap);
            self.release();
            self.held = below;
            return self.release();
        }
        // Above a grid that lacks a row, words among numbers were that row.
        let width = self.held[0].cells.len();
        if !is_valid
            && self.held.len() > 1
            && self.title.as_ref().is_some_and(|title| width > 2 && title.cells.len() + 1 == width)
        {
            self.refuse_title();
        } else if self.held.len() == 1 {
            self.refuse_title();
            self.emit_board(line, together, None);
        } else if is_valid || !self.holds_separate_lines() {
            self.title = None;
            self.emit_board(line, together, None);
        } else {
            self.refuse_title();
            for row in mem::take(&mut self.held) {
                self.emit_board(row.line, self.setup.expected().board(slice::from_ref(&row), false), None);
            }
        }
        self.held.clear();
        self.held_cells = 0;
    }

    fn take_whole(&mut self, line: usize, start: &Rows, goal: Option<OwnGoal>) {
        let read = |expected: Expected, side: &Rows, name: &str| {
            if side.rows.iter().all(|row| row.cells.is_empty() && row.fault.is_none()) {
                return Err(ReadError::new(line, format!("the {name} has no cells")));
            }
            expected.board(&side.rows, side.shaped)
        };
        let expected = self.setup.expected();
        let (board, goal) = match goal {
            None => (read(expected, start, "board"), None),
            Some(OwnGoal::Named(goal)) => (read(Expected { goal: None, ..expected }, start, "board"), Some(goal)),
            Some(OwnGoal::Written(goal)) => {
                // Either side may give its shape to the other.
                let shape = read(Expected::default(), start, "board").ok().filter(|_| start.shaped);
                let size = shape.as_ref().map(Board::size).or(expected.size);
                match read(Expected { size, goal: shape.as_ref() }, &goal, "goal") {
                    Ok(goal) => (read(Expected { goal: Some(&goal), ..expected }, start, "board"), Some(goal.into())),
                    Err(error) => (Err(ReadError::new(line, format!("after `->`: {}", error.message))), None),
                }
            }
        };
        if board.as_ref().is_ok_and(|board| self.held_size() == Some(sides(board))) {
            self.held.clear();
            self.held_cells = 0;
        }
        self.settle();
        self.emit_board(line, board, goal);
    }

    fn take_arrow(&mut self, line: usize) {
        let has_start = !self.held.is_empty();
        self.settle();
        match has_start.then(|| self.ready.pop_back()).flatten() {
            Some(start) => self.awaiting_goal = Some((start, line)),
            None => self.emit(Err(ReadError::new(line, "a lone `->` must be directly below a grid"))),
        }
    }

    /// Releases all that is held, because what follows is no part of it.
    fn settle(&mut self) {
        self.release();
        self.refuse_title();
    }

    fn refuse_title(&mut self) {
        if let Some(Row { line, fault: Some(fault), .. }) = self.title.take() {
            self.emit(Err(ReadError::new(line, fault)));
        }
    }

    fn finish(&mut self) {
        self.close_bracket();
        self.settle();
        if let Some((_, line)) = self.awaiting_goal.take() {
            self.emit(Err(ReadError::new(line, "no goal follows `->`")));
        }
        if !self.has_emitted {
            self.emit(Err(ReadError::new(1, "the input is empty: expected a board such as 1 2 3/4 5 6/7 0 8")));
        }
    }

    fn emit_board(&mut self, line: usize, board: Result<Board, ReadError>, goal: Option<Goal>) {
        let entry = match self.awaiting_goal.take() {
            Some((start, _)) => start.and_then(|start| Ok(self.entry(start.line, start.board, Some(board?.into())))),
            None => board.map(|board| self.entry(line, board, goal)),
        };
        self.emit(entry);
    }

    fn entry(&self, line: usize, board: Board, goal: Option<Goal>) -> Entry {
        let expected = self.setup.expected();
        let is_explicit = goal.as_ref().map_or(expected.goal.is_some(), |goal| matches!(goal, Goal::Board(_)));
        let warning = match (board.blanks().count(), expected.size) {
            (blanks @ 2.., _) if !is_explicit && expected.is_valid(&board) => {
                Some(format!("the board has {blanks} blanks; if that is no slip, an explicit goal ends this warning"))
            }
            (_, Some(size)) if size != board.size() => Some(format!("the board is {}, not {size}", board.size())),
            _ => None,
        };
        Entry { line, board, goal, warning }
    }

    fn emit(&mut self, entry: Result<Entry, ReadError>) {
        self.has_emitted = true;
        self.ready.push_back(entry);
    }
}

fn sides(board: &Board) -> (usize, usize) {
    (board.size().width(), board.size().height())
}
