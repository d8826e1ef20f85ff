//! Lines that are no board: which they are, and what they add to the heading of the next one.

use std::io::Read;

use taquin_model::Size;

use super::fields::{is_meant_as_goal, looks_like_board};
use super::heading::Numbers;
use super::table::Table;
use super::window::{Comment, Kind, Line, Row};
use super::{Found, Name, Records, names};
use crate::Flaw;
use crate::error::excerpt;
use crate::read::grid::resembles_board;
use crate::read::readings::embedded::MIN_CELLS;
use crate::read::readings::spellings;
use crate::read::tokens::{self, Symbol, Token};
use crate::read::{Fault, MAX_CELLS};

impl<R: Read> Records<R> {
    /// Takes a size, a count or an id into the heading, if that is what the first row is.
    pub(super) fn numbers(&mut self, line: usize) -> bool {
        let Row { label, grid } = self.first_row();
        let Some((width, height)) = grid.stated_size().filter(|_| label.is_empty() && !grid.resembles_board()) else {
            return false;
        };
        let (is_numeric, is_single) = (grid.symbols().all(|symbol| symbol.number().is_some()), grid.cells.len() == 1);
        if is_numeric && self.is_top_of_narrow_grid(width.saturating_mul(height)) {
            return false;
        }
        if let Some(earlier) =
            self.heading.numbers.replace(Numbers { line, width, height, is_single: is_single && is_numeric })
            && let Some(fault) = self.tally.retire(earlier, &mut self.heading)
        {
            self.refuse(fault);
        }
        self.window.skip(1);
        true
    }

    /// Whether one or two numbers, which would state this area, are like the rows below them.
    fn is_top_of_narrow_grid(&mut self, area: usize) -> bool {
        let next = self.window.past_dividers(1);
        let Some(below) = self.window.row(next).filter(|row| !row.grid.resembles_board()) else { return false };
        if self.first_row().is_run_together() && below.is_run_together() {
            return true;
        }
        let rows = self.grids().rows_like(0, area.saturating_add(2).clamp(4, MAX_CELLS + 2)) - 1;
        rows > 0 && rows * self.first_row().len() != area && !self.grids().starts_board(next)
    }

    /// Whether a row that starts no valid board is a title, and not a board or the top of one with a mistake.
    pub(super) fn is_title(&mut self, name: Name) -> bool {
        if self.first_row().is_plain() {
            return self.is_header_of_cells();
        }
        if is_meant_as_board(self.first_row(), name) {
            return false;
        }
        let next = self.window.past_dividers(1);
        if !self.is_like_row_below(next) {
            return true;
        }
        let row = self.first_row();
        let starts_with_cell = row.len() > 2 && row.has_slip(row.len()) && row.grid.cells[0].symbol.is_cell();
        !starts_with_cell && self.grids().starts_board(next) && !self.continues_into(next)
    }

    /// Cells are a header if they are only letters, or if they open a list of boards and could be no row of one.
    fn is_header_of_cells(&mut self) -> bool {
        let grid = &self.first_row().grid;
        let (count, is_like_board) = (grid.cells.len(), grid.resembles_board());
        let has_number = grid.symbols().any(|symbol| symbol.number().is_some());
        let is_ruler = count >= MIN_CELLS && spellings::counts_up(grid.cells.iter());
        let is_large = |symbol: &Symbol| symbol.number().is_some_and(|number| number as usize > Size::MAX_SIDE);
        let is_statistics = !is_like_board && grid.symbols().all(is_large);
        let may_be_header = !has_number && !is_like_board || self.tally.boards == 0 && (is_ruler || is_statistics);
        let Some(next) = may_be_header.then(|| self.window.content(1, true)).flatten() else {
            return !has_number && count == 1;
        };
        self.grids().starts_board(next) && (!has_number || is_ruler || self.is_on_one_line(next))
    }

    /// Whether the board that starts here, perhaps after a count, has one line.
    fn is_on_one_line(&mut self, at: usize) -> bool {
        let is_count =
            self.window.row(at).is_some_and(|row| row.grid.stated_size().is_some() && !row.grid.resembles_board());
        let at = is_count.then(|| self.window.content(at + 1, true)).flatten().unwrap_or(at);
        self.window.row(at).is_none() || self.grids().run(at).rows.len() == 1
    }

    /// Whether the first row, which has a word in it, has the form of the next.
    fn is_like_row_below(&mut self, next: usize) -> bool {
        let (row, Some(below)) = (self.first_row(), self.window.row(next)) else { return false };
        match &row.grid.cells[..] {
            [_] if row.has_slip(1) => below.is_run_together(),
            [word] => word.symbol.length() > 2 && self.is_square_of_words(word.symbol.length()),
            cells => {
                let has_number = cells.iter().any(|cell| cell.symbol.number().is_some());
                has_number
                    && 2 * row.grid.words() <= cells.len()
                    && below.len() == cells.len()
                    && below.grid.words() == 0
            }
        }
    }

    fn is_square_of_words(&mut self, length: usize) -> bool {
        (1..length.min(Size::MAX_SIDE)).all(|index| {
            self.window.peek(index);
            self.window.row(index).is_some_and(|row| row.len() == 1 && row.grid.cells[0].symbol.length() == length)
        })
    }

    /// Whether the first row has the tiles that would come after those of the valid grid below.
    fn continues_into(&mut self, next: usize) -> bool {
        let Some(area) = self.grids().run(next).reading.map(|reading| reading.board.size().area()) else {
            return false;
        };
        let row = self.first_row();
        let is_next_tile =
            |cell: &Token| cell.symbol.number().is_none_or(|tile| (area..area + row.len()).contains(&(tile as usize)));
        match &row.grid.cells[..] {
            [word] => row.has_slip(1) && area < word.symbol.length().pow(2),
            cells => cells.len() > 2 && cells.iter().all(is_next_tile),
        }
    }

    /// Takes the first row into the heading.
    pub(super) fn row_as_title(&mut self, line: usize) {
        let Some(Line { text, kind: Kind::Row(Row { label, grid }), .. }) = self.window.pop() else { return };
        let name = self.heading.name;
        self.title(line, &text);
        match &grid.cells[..] {
            // In `goal: 3`, the name is that of the number, not of the board below.
            _ if Name::of(&label) != Name::Unnamed && self.heading.is_titled => self.heading.name = name,
            [Token { symbol: Symbol::Word(word), .. }] if label.is_empty() && Name::of(word) == Name::Unnamed => {
                let stray = Found::read(line, grid, self.context(line).expected).reading.err();
                self.heading.stray_word = self.heading.stray_word.take().or(stray);
            }
            _ => {}
        }
    }

    pub(super) fn title(&mut self, line: usize, text: &str) {
        self.heading.broken_row = BrokenRow::of(line, text);
        let text = tokens::split_comment(text, true).0;
        if names::assigns_goal(text) {
            // Passing over a goal that a program computes would solve its board to another.
            let goal = Found::refused(Fault::new(line, Flaw::UnknownGoal));
            return self.boards(vec![Found { name: Name::Goal, ..goal }]);
        }
        if Name::of(text) == Name::Positions {
            self.heading.positions_line = Some(line);
        }
        let name = Name::of_title(text);
        if name != Name::Unnamed && self.heading.name != Name::AfterArrow {
            (self.heading.name, self.heading.name_line) = (name, line);
        }
        self.heading.is_titled = true;
        if let Some(table) = Table::of_header(text) {
            (self.table, self.layout.is_table) = (Some(table), false);
        }
        if let Some(fault) = self.silence.as_mut().filter(|fault| fault.cause == Flaw::Empty) {
            *fault = Fault::new(line, Flaw::NoBoard { first_line: excerpt(text.trim()) });
        }
    }

    pub(super) fn comment(&mut self, line: usize, comment: Comment, text: &str) {
        if comment.cells > 0 {
            self.heading.comment = Some((line, comment.cells));
        }
        if comment.name != Name::Unnamed && !self.heading.name.is_goal() {
            self.heading.name = comment.name;
        }
        self.heading.broken_row = BrokenRow::of(line, text).filter(|_| text.contains([',', ';', '\t']));
        // NumPy writes its header as a comment.
        if line == 1 {
            self.table = Table::of_header(text);
        }
    }
}

/// Whether a row with words or a label was meant as a whole board.
fn is_meant_as_board(Row { label, grid }: &Row, name: Name) -> bool {
    if !label.is_empty() {
        let is_named = name.is_goal() || matches!(name, Name::Start | Name::Board);
        return is_named && looks_like_board(grid)
            || name.is_goal() && is_meant_as_goal(name, grid)
            || resembles_board(&grid.cells);
    }
    let (count, has_blank) = (grid.cells.len(), grid.symbols().any(Symbol::is_blank));
    let is_tile = |symbol: &&Symbol| symbol.number().is_some_and(|number| (number as usize) < count);
    let has_most_tiles = has_blank && grid.symbols().filter(is_tile).count() + 1 >= MIN_CELLS;
    has_most_tiles || looks_like_board(grid) && (count - grid.words() >= 6 || count <= 3 + usize::from(has_blank))
}

/// A title or a comment that may be a spreadsheet's row with one bad cell, such as `#N/A,5,3`.
pub struct BrokenRow {
    line: usize,
    width: usize,
    word: String,
}

impl BrokenRow {
    fn of(line: usize, text: &str) -> Option<BrokenRow> {
        let cells = || text.split([',', ';', '\t']).map(str::trim);
        let mut words = cells().filter(|cell| cell.parse::<u16>().is_err());
        let word = words.next().filter(|_| words.next().is_none())?;
        Some(BrokenRow { line, width: cells().count(), word: excerpt(word) }).filter(|row| row.width > 2)
    }

    /// The row's fault, if it explains why the grid below it is no board.
    pub fn fault_above(self, found: &Found) -> Option<Fault> {
        let is_above = found.is_grid() && found.line == self.line + 1 && found.grid.width() == self.width;
        (is_above && !found.is_valid()).then(|| Fault::new(self.line, Flaw::NotACell(self.word)))
    }
}
