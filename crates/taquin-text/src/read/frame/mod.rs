//! From lines to records. `window` classes the lines ahead, and `nested`, `table` and `rows` each know where one kind
//! of record ends.

mod nested;
mod rows;
mod table;
mod window;

use std::io::Read;
use std::ops::Range;

use taquin_model::Size;

use self::rows::{Rows, Run};
use self::table::Table;
use self::window::{Kind, Line};
pub use self::window::{SEQUEL_BYTES, Window};
use super::grid::Grid;
use super::layouts;
use super::names::Name;
use super::scan::{Field, Symbol, Value, scan_lines, short_numbers};
use super::spell::{Candidate, Expected, counts_up, literal, size_of};
use crate::{Flaw, ReadError};

/// How many of the following lines have a say in where a line has its board.
const MAX_NEIGHBOURS: usize = 16;
/// The most lines that the numbers above a board take: a count, an id, a width and a height.
const MAX_NUMBER_LINES: usize = 4;
/// A flat list with any higher tile has many lower ones too.
const MAX_LIKELY_TILE: usize = 9999;

/// Some lines that belong together.
pub enum Frame {
    /// Rows that are one board, right or wrong, with the name before the first and the line of a comment that looks
    /// like one more.
    Board(String, Candidate, Option<usize>),
    /// A JSON object or a CSV row, which must hold a board.
    Record(Field),
    /// Anything else, with the text of its first line. If it holds no board, that is a title.
    Statement(Field, String),
    Comment(String),
    /// A size, a count or an id on a line of its own.
    Numbers(usize, Vec<usize>),
}

pub struct Frames<R> {
    pub window: Window<R>,
    /// How much of the first line earlier JSON objects have used up.
    offset: usize,
    table: Option<Table>,
    /// The number of tokens on the last line that had extras, and the place of its board.
    layout: Option<(usize, Range<usize>)>,
    has_ids: bool,
    /// The size of the last valid grid.
    previous: Option<Size>,
    /// The line of the last board, if it had only that one.
    last_listed: Option<usize>,
    comment: Option<Line>,
}

impl<R: Read> Frames<R> {
    pub fn new(window: Window<R>) -> Frames<R> {
        Frames {
            window,
            offset: 0,
            table: None,
            layout: None,
            has_ids: false,
            previous: None,
            last_listed: None,
            comment: None,
        }
    }

    pub fn next(&mut self, expected: Expected) -> Option<Result<Frame, ReadError>> {
        while matches!(self.window.peek(0)?.kind, Kind::Gap) {
            self.window.take(1);
        }
        if let Some(row) = self.table_row(expected) {
            return Some(row.map(Frame::Record));
        }
        Some(match &self.window[0].kind {
            kind if matches!(kind, Kind::Json) || self.offset > 0 => {
                nested::object(&mut self.window, &mut self.offset).map(Frame::Record)
            }
            Kind::Open => self.open_line(),
            Kind::Refused(error) => Err(error.clone()).inspect_err(|_| drop(self.window.take(1))),
            Kind::Divider(comment) => {
                let comment = Frame::Comment(comment.clone());
                self.comment = Some(self.window.take(1));
                Ok(comment)
            }
            _ => self.whole_line(expected),
        })
    }

    fn table_row(&mut self, expected: Expected) -> Option<Result<Field, ReadError>> {
        let is_first = !self.table.as_ref()?.has_rows;
        let (row, lines) = self.table.as_mut()?.row(&mut self.window)?;
        // A title with commas in it is no header if a grid follows it.
        let is_short = self.window[0].is_plain() && self.window[0].grid()?.symbols().all(|cell| cell.length() < 4);
        if is_first && is_short && self.window[0].grid()?.cells.len() < 8 {
            let run = self.rows(expected).run(0);
            self.table.take_if(|_| run.rows.len() > 1 && run.board.valid().is_some());
            self.table.as_ref()?;
        }
        self.window.take(lines);
        Some(row)
    }

    fn open_line(&mut self) -> Result<Frame, ReadError> {
        let text = self.window[0].text.clone();
        let is_prose = !self.window[0].has_digit() && text.trim_end().ends_with(char::is_alphabetic);
        let opens_objects = text.trim() == "["
            && self.window.content(1, true).is_some_and(|next| matches!(self.window[next].kind, Kind::Json));
        if is_prose || opens_objects {
            return Ok(self.title());
        }
        nested::bracketed(&mut self.window).map(|field| Frame::Statement(field, text))
    }

    /// Tries each thing that a line can be, from the surest.
    fn whole_line(&mut self, expected: Expected) -> Result<Frame, ReadError> {
        if let Some(board) = self.next_in_list(expected) {
            return Ok(Frame::Board(String::new(), board, None));
        } else if !self.window[0].is_plain() && self.is_header() {
            return Ok(self.title());
        }
        let (line, name) = (&self.window[0], Name::of(self.window[0].label()));
        let Some(grid) = line.grid().filter(|_| name == Name::Unnamed || name.wants_board()) else {
            return Ok(self.statement());
        };
        let last = self.layout.clone().filter(|(tokens, _)| *tokens == grid.cells.len());
        if let Some((_, place)) = last.filter(|(_, place)| Grid::part(&grid.cells[place.clone()]).resembles_board()) {
            return Ok(self.record(place));
        }
        let numbers = grid.few_numbers().filter(|_| line.label().is_empty());
        let is_expected = line.label().is_empty() || name.is_side();
        let run = self.rows(expected).run(0);
        let is_board = run.board.is_board(is_expected);
        if let Some(numbers) = numbers.filter(|numbers| self.heads_board(numbers, &run, is_board, expected)) {
            return Ok(Frame::Numbers(self.window.take(1).number, numbers));
        } else if is_board {
            return Ok(self.board(run, expected));
        } else if run.rows.len() > Size::MAX_SIDE && run.board.grid.width() > 1 {
            return Err(Flaw::TooManyCells.at(run.board.line));
        }
        Ok(if run.rows.len() == 1 { self.other_line(run, expected) } else { self.other_rows(run, name, expected) })
    }

    /// The board on a line that goes on with a list of one board a line. Long files are nearly all such lines, and they
    /// need no look at the next.
    fn next_in_list(&mut self, expected: Expected) -> Option<Candidate> {
        let (line, size) = (self.window[0].number, self.previous?);
        let grid = self.window[0]
            .grid()
            .filter(|_| self.last_listed == Some(line - 1) && self.window[0].label().is_empty())?;
        (grid.cells.len() == size.area() && size_of(grid, expected) == Ok(size)).then_some(())?;
        let reading = literal(&grid.cells, size, expected).ok().filter(|reading| reading.is_valid)?;
        let Kind::Whole(Field { value: Value::Cells(grid), .. }) = self.window.take(1).kind else { return None };
        self.last_listed = Some(line);
        Some(Candidate { line, grid, reading: Ok(reading) })
    }

    /// Whether a few numbers stand above a board, and are not the first row of their run.
    fn heads_board(&mut self, numbers: &[usize], run: &Run, is_board: bool, expected: Expected) -> bool {
        let (grid, Some(&next)) = (&run.board.grid, run.rows.get(1)) else { return !is_board };
        let is_column = grid.width() == 1 && grid.symbols().all(|cell| cell.length() < 3);
        let below = || grid.rows().skip(1).map(<[_]>::len);
        let is_width = |&side: &usize| side != grid.width() && below().all(|width| width == side);
        let (sides, is_row) = (&numbers[..numbers.len().min(2)], numbers.len() > 2 && grid.is_even());
        let mut rows = self.rows(expected);
        let mut is_size = || rows.glance(next, layouts::size(sides)).is_some_and(|size| layouts::states(sides, size));
        if is_board {
            return is_column && is_size();
        }
        is_size()
            || is_column && run.rows.len() <= MAX_NUMBER_LINES
            || numbers.iter().any(is_width)
            || !is_row && rows.starts_board(next)
    }

    /// A line that is no valid board: one among other numbers and words, one with a mistake, or a statement.
    fn other_line(&mut self, run: Run, expected: Expected) -> Frame {
        let (line, grid) = (&self.window[0], &run.board.grid);
        let is_bare = matches!(&line.kind, Kind::Whole(field) if !field.is_enclosed());
        let is_row = line.is_plain() && line.has_digit() && grid.cells.len() > 1;
        // Numbers that are all too high for tiles are figures, such as a contest's limits.
        let is_figure = |cell: &Symbol| cell.number() > Some(MAX_LIKELY_TILE) && !cell.is_run_together();
        match is_bare.then(|| self.place(grid, expected)).flatten() {
            Some(place) => self.record(place),
            None if !is_row || layouts::cut(grid, is_bare, expected).is_some() => self.statement(),
            None if grid.symbols().all(is_figure) => self.title(),
            None => self.board(run, expected),
        }
    }

    /// Rows that are no valid board: a title above one, words, two boards side by side, or one with a mistake.
    fn other_rows(&mut self, run: Run, name: Name, expected: Expected) -> Frame {
        let (line, grid, next) = (&self.window[0], &run.board.grid, run.rows[1]);
        let is_word = line.grid().and_then(Grid::only).is_some_and(Symbol::is_name);
        let may_be_title = !line.has_digit() || is_word || !line.label().is_empty() && name == Name::Unnamed;
        let is_block = run.rows.len() > 2 && grid.symbols().all(|cell| cell.length() == grid.cells[0].symbol.length());
        let is_prose = !line.has_digit() && grid.words() > 0 && !is_block;
        let has_name = grid.cells[0].symbol.is_name();
        let is_above_square = |rows: &mut Rows<R>| {
            rows.glance(next, None).is_some_and(|size| size.width() == size.height() && size.area() > 4)
        };
        if is_prose
            || has_name && is_above_square(&mut self.rows(expected))
            || may_be_title && self.window[next].label().is_empty() && self.rows(expected).starts_board(next)
        {
            return self.statement();
        } else if layouts::cut(grid, true, expected).is_none() {
            return self.board(run, expected);
        }
        let first = self.window.take(run.lines());
        Frame::Statement(Field::of_cells(first.number, run.board.grid).named(first.label()), String::new())
    }

    fn rows<'a>(&'a mut self, expected: Expected<'a>) -> Rows<'a, R> {
        Rows { window: &mut self.window, expected, previous: self.previous, is_glance: false }
    }

    /// Whether the first line names the columns below it. Numbers in a header only count its columns.
    fn is_header(&mut self) -> bool {
        let line = &self.window[0];
        let cells = line.grid().map_or(&[][..], |grid| &grid.cells);
        let numbers = cells.iter().filter(|cell| cell.symbol.number().is_some());
        let (count, is_first) = (numbers.clone().count(), self.previous.is_none() && self.layout.is_none());
        if count > 3 && is_first && line.label().is_empty() && counts_up(numbers) {
            return self.window.arrived(1).is_some_and(Line::is_plain);
        }
        let table = (count < 2).then(|| Table::of_header(&mut self.window)).flatten();
        table.map(|table| self.table = Some(table)).is_some()
    }

    /// The place of a line's board that suits most of the next lines too.
    fn place(&mut self, grid: &Grid, expected: Expected) -> Option<Range<usize>> {
        let places = layouts::places(grid, expected);
        let is_open = layouts::best(&places, &[grid], expected).len() > 1;
        let mut last = 0;
        for _ in 0..MAX_NEIGHBOURS * usize::from(!places.is_empty()) {
            last = self.window.content(last + 1, is_open).unwrap_or(last);
        }
        let voters = (0..=last).filter_map(|at| self.window[at].grid()).filter(|it| it.cells.len() == grid.cells.len());
        let mut best = layouts::best(&places, &voters.collect::<Vec<_>>(), expected);
        // If lines disagree, ids lead. A line that is itself in doubt needs the others to decide.
        let place = best.pop().filter(|_| best.is_empty() || !is_open)?;
        Grid::part(&grid.cells[place.clone()]).may_be_board().then_some(place)
    }

    fn record(&mut self, place: Range<usize>) -> Frame {
        let line = self.window.take(1);
        let grid = line.grid().expect("the line has a place");
        let [before, board, after] = layouts::around(grid, &place).map(|part| Field::of_cells(line.number, part));
        // A side before the cells is their size, unless lines have had ids.
        let side = before.grid().and_then(Grid::only).and_then(Symbol::number);
        self.has_ids |= side.is_none_or(|side| side * side != place.len());
        self.layout = Some((grid.cells.len(), place));
        let fields = vec![before.named(if self.has_ids { "" } else { "size" }), board.named("board"), after];
        Frame::Statement(Field::of_fields(line.number, fields).named(line.label()), line.text)
    }

    fn board(&mut self, mut run: Run, expected: Expected) -> Frame {
        let (mut lines, height, width) = (run.lines(), run.rows.len(), run.board.grid.width());
        let comment = (height > 1).then(|| self.comment_like_row(lines, width)).flatten();
        // A line with the tiles that one more row would bring is that row, however it is written.
        let next_tiles = run.board.area()..run.board.area() + width;
        let is_row = |line: &Line| {
            let numbers = short_numbers(&line.text);
            numbers.clone().count() <= width + 1
                && numbers.filter(|tile| next_tiles.contains(tile)).count() >= 2.max(width / 2)
        };
        let next = (height > 1).then(|| self.window.content(lines, false)).flatten();
        if let Some(next) = next.filter(|&next| is_row(&self.window[next]) && !self.rows(expected).starts_board(next)) {
            let error = Flaw::NotARow { row: height + 1 }.at(self.window[next].number);
            (run.board, lines) = (Candidate::refused(error), next + 1);
        }
        self.last_listed = (lines == 1 && run.board.valid().is_some()).then_some(run.board.line);
        self.previous = run.board.valid().map(|reading| reading.board.size()).or(self.previous);
        Frame::Board(self.window.take(lines).label().to_owned(), run.board, comment)
    }

    /// The line of a comment above, inside or below a grid, with a row's cells or with all but the `#`.
    fn comment_like_row(&mut self, lines: usize, width: usize) -> Option<usize> {
        let above = self.comment.take().filter(|comment| comment.number + 1 == self.window[0].number);
        let end = lines + usize::from(self.window.arrived(lines).is_some());
        let is_like_row = |line: &&Line| {
            let Kind::Divider(comment) = &line.kind else { return false };
            let row = Grid::part(&scan_lines([(comment.as_str(), 0)].into_iter(), None));
            let cells = row.cells.len() - row.words();
            cells > 1 && row.cells.len() <= width + 1 && (cells == width || cells + 1 == width)
        };
        above.iter().chain((0..end).map(|index| &self.window[index])).find(is_like_row).map(|line| line.number)
    }

    fn statement(&mut self) -> Frame {
        let Line { kind: Kind::Whole(field), text, .. } = self.window.take(1) else {
            unreachable!("the line is whole")
        };
        Frame::Statement(field, text)
    }

    fn title(&mut self) -> Frame {
        let Line { number, text, .. } = self.window.take(1);
        Frame::Statement(Field::of_cells(number, Grid::default()), text)
    }
}
