//! How far a board with a mistake reaches, so that it gets one message and takes no neighbour along.

use std::io::Read;

use taquin_model::Size;

use super::brackets::Value;
use super::grids::{Grids, Run};
use super::window::{Kind, Line, Row};
use crate::read::grid::Grid;
use crate::read::readings::embedded::MIN_CELLS;
use crate::read::{MAX_CELLS, readings};

/// The rows that have been taken, from the first line of the window on.
struct Paragraph {
    rows: Vec<usize>,
    cells: usize,
    /// The tokens of the first row, or its characters if it is one word.
    width: usize,
    is_run_together: bool,
}

impl Paragraph {
    fn is_as_wide(&self, row: &Row) -> bool {
        match &row.grid.cells[..] {
            [word] if self.is_run_together => word.symbol.length() == self.width,
            cells => !self.is_run_together && cells.len() == self.width,
        }
    }
}

impl<R: Read> Grids<'_, R> {
    /// The rows of a board that has a mistake, or that only a goal or a wider view makes valid. None if they are more
    /// than any board has.
    pub fn paragraph(&mut self, run: &Run) -> Option<Vec<usize>> {
        if run.rows.len() == 1 && self.is_one_line() {
            return Some(vec![0]);
        }
        let first = &self.row(0).grid.cells;
        let width = if let [word] = &first[..] { word.symbol.length() } else { first.len() };
        let mut taken = Paragraph { rows: vec![0], cells: first.len(), width, is_run_together: width > first.len() };
        // The size may come before the cells.
        while taken.cells <= MAX_CELLS + 2 {
            let adjacent = self.window.past_dividers(taken.rows[taken.rows.len() - 1] + 1);
            self.absorb_arrow(adjacent, width);
            match self.next_row(&taken.rows, width) {
                Some(next) if self.goes_on(&taken, next, next > adjacent) => {
                    taken.rows.push(next);
                    taken.cells += self.row(next).len();
                }
                _ => return Some(taken.rows),
            }
        }
        None
    }

    fn goes_on(&mut self, taken: &Paragraph, next: usize, is_after_gap: bool) -> bool {
        let (height, width) = (taken.rows.len(), taken.width);
        let is_spaced = is_after_gap
            && self.is_double_spaced(&taken.rows)
            && height < width
            && (height > 1 || !self.is_above_row(next));
        let row = self.row(next);
        let (count, is_as_wide) = (row.len(), taken.is_as_wide(row));
        // 1. Words end it, and so does an empty line before a row of another width.
        let is_bad_row = is_as_wide && taken.is_run_together || row.has_slip(self.row(0).len());
        let is_short_row = is_spaced && height > 1 && count + 1 == width;
        if 2 * row.grid.words() >= count && !is_bad_row || is_after_gap && !is_as_wide && !is_short_row {
            return false;
        }
        // 2. So does a valid board, where one can be expected.
        let is_as_tall = self.previous.is_some_and(|size| size.height() == height);
        let is_full = height > 1 && width > 1 && (height.is_multiple_of(width) || is_as_tall)
            || self.stated.or(self.expected().size).is_some_and(|size| size.area() == taken.cells);
        let is_apart = is_after_gap && !is_spaced
            || (count == 1 || count >= MIN_CELLS) && row.grid.resembles_board()
            || count + 1 < width && count <= 2;
        if (is_full || is_apart) && height <= Size::MAX_SIDE && !self.expected().is_goal && self.starts_board(next) {
            return false;
        }
        // 3. And in a batch of one size, so does another bad board.
        let is_as_before = is_as_tall && self.previous.is_some_and(|size| size.width() == width);
        !(is_as_before && is_as_wide && self.rows_like(next, height) == height)
    }

    /// Whether the first row, which is no valid board and starts no run, is a board by itself.
    fn is_one_line(&mut self) -> bool {
        let first = self.row(0);
        let (count, is_like_board) = (first.len(), first.grid.resembles_board());
        let is_goal_shaped =
            self.expected().goal.is_some_and(|goal| goal.size.width() == count && goal.size.height() > 1);
        let is_ruler = readings::spellings::counts_up(first.grid.cells.iter()) && count < MIN_CELLS;
        if !is_like_board || self.expected().is_goal || is_goal_shaped || is_ruler {
            return false;
        }
        let next = self.window.past_dividers(1);
        let is_large = count == 1 || count >= 8;
        is_large || self.window.row(next).is_none_or(|row| !row.is_plain() || row.grid.resembles_board())
    }

    /// Two grids side by side may have an arrow between them, in one of their rows.
    fn absorb_arrow(&mut self, index: usize, width: usize) {
        if let Some(Kind::Whole(Value::Pair(sides))) = self.window.get(index).map(|line| &line.kind)
            && let [Value::Cells(left), Value::Cells(right)] = &**sides
            && left.is_flat()
            && right.is_flat()
            && [left, right].iter().all(|side| 2 * side.cells.len() == width && width < 2 * MIN_CELLS)
        {
            let cells = left.cells.iter().chain(&right.cells).cloned().collect();
            let row = Row { label: String::new(), grid: Grid::of(cells, false) };
            self.window.replace(index, |line, _| Line::of_kind(line.number, String::new(), Kind::Row(row)));
        }
    }
}
