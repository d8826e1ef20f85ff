//! Which rows belong together. A grid goes on for as long as its rows bring new tiles.

use std::io::Read;

use taquin_model::{Size, Tile};

use super::Name;
use super::window::{Kind, Row, Window};
use crate::read::grid::Grid;
use crate::read::readings::embedded::{self, MIN_CELLS};
use crate::read::readings::spellings::{characters, is_one_word};
use crate::read::readings::{self, Expected, Reading};
use crate::read::tokens::{Joint, Symbol, Token};

/// Above a board whose size is not known yet, a larger number is more likely a short row.
const MAX_USUAL_SIDE: usize = 10;

/// Rows that repeat no tile.
pub struct Run {
    /// The place of each in the window.
    pub rows: Vec<usize>,
    /// Their board, if they are a valid one.
    pub reading: Option<Reading>,
    /// Whether no later line can change that.
    is_final: bool,
}

impl Run {
    /// Whether it shows that a board starts here. Unevenly spaced rows may be the end of one and the top of the next.
    fn is_evidence(&self) -> bool {
        self.reading.is_some() && self.rows.windows(3).all(|rows| rows[1] - rows[0] == rows[2] - rows[1])
    }

    pub fn end(&self) -> usize {
        self.rows[self.rows.len() - 1] + 1
    }
}

/// What the cells of a row are.
enum Spelling {
    Characters,
    /// `skipped` numbers of the first row are the size.
    Tokens {
        skipped: usize,
    },
}

/// The tiles that a run has had.
struct Seen(Vec<bool>);

impl Seen {
    const LETTERS: usize = 26;

    fn key(symbol: &Symbol) -> Option<usize> {
        match *symbol {
            _ if symbol.is_blank() => None,
            Symbol::Number { value, .. } if value <= Tile::MAX.into() => Some(Seen::LETTERS + value as usize),
            Symbol::Sign(letter) => Some(letter.to_digit(36)? as usize - 10),
            _ => None,
        }
    }

    fn add(&mut self, cells: &[Token]) {
        for key in cells.iter().filter_map(|cell| Seen::key(&cell.symbol)) {
            self.0.resize(self.0.len().max(key + 1), false);
            self.0[key] = true;
        }
    }

    /// A wide row may repeat a few tiles by mistake. A new board repeats most.
    fn is_continued_by(&self, cells: &[Token]) -> bool {
        let is_repeat = |cell: &&Token| Seen::key(&cell.symbol).is_some_and(|key| self.0.get(key) == Some(&true));
        cells.iter().filter(is_repeat).nth((cells.len() - 1) / 4).is_none()
    }
}

/// The window, with what is known about the next grid.
pub struct Grids<'a, R> {
    pub window: &'a mut Window<R>,
    pub stated: Option<Size>,
    /// The size of the board before.
    pub previous: Option<Size>,
}

impl<R: Read> Grids<'_, R> {
    pub fn expected(&self) -> Expected<'_> {
        Expected { stated: self.stated, ..self.window.options.expected() }
    }

    pub fn row(&self, index: usize) -> &Row {
        self.window.row(index).expect("only rows are gathered")
    }

    pub fn grid(&self, rows: &[usize]) -> Grid {
        Grid::of_rows(rows.iter().map(|&index| self.row(index).grid.cells.iter().cloned()), Joint::Line)
    }

    fn valid(&self, rows: &[usize]) -> Option<Reading> {
        match rows {
            [only] => readings::valid(&self.row(*only).grid, self.expected()),
            _ => readings::valid(&self.grid(rows), self.expected()),
        }
    }

    /// The run that starts at a row: of its characters if it is one word and they make a board, or else of its tokens.
    pub fn run(&mut self, at: usize) -> Run {
        if let Some(reading) = self.whole_line(at) {
            return Run { rows: vec![at], reading: Some(reading), is_final: true };
        }
        let cells = &self.row(at).grid.cells;
        let is_word = matches!(&cells[..], [word] if !word.symbol.is_cell());
        if is_one_word(cells) && characters(cells).len() > 1 {
            let run = self.gather(at, Spelling::Characters);
            let tokens: usize = run.rows.iter().map(|&index| self.row(index).len()).sum();
            if is_word || run.reading.as_ref().is_some_and(|reading| reading.board.size().area() > tokens) {
                return run;
            }
        }
        let run = self.gather(at, Spelling::Tokens { skipped: 0 });
        let cells = &self.row(at).grid.cells;
        let is_width = |skipped: &usize| {
            cells.len() > skipped + 1 && cells[0].symbol.number() == Some((cells.len() - skipped) as u32)
        };
        let skipped = (1..=2).find(is_width).filter(|_| run.reading.is_none());
        skipped
            .map(|skipped| self.gather(at, Spelling::Tokens { skipped }))
            .filter(|sized| sized.reading.is_some())
            .unwrap_or(run)
    }

    /// No grid has a row that fills the expected size, or that is a large board with a name or without separators.
    fn whole_line(&self, at: usize) -> Option<Reading> {
        let (row, expected) = (self.row(at), self.expected());
        let fills =
            |size_numbers: usize| row.len() > size_numbers + 1 && expected.size_for(row.len() - size_numbers).is_some();
        let is_compact = row.len() <= 3 && row.grid.cells[row.len() - 1].symbol.length() > 3;
        let reading = ((0..=2).any(fills) || is_compact || !row.label.is_empty()).then(|| self.valid(&[at]))??;
        let area = reading.board.size().area();
        (area >= MIN_CELLS || area > 1 && expected.size_for(area).is_some()).then_some(reading)
    }

    fn gather(&mut self, at: usize, spelling: Spelling) -> Run {
        let (is_spelled, skipped) = match spelling {
            Spelling::Characters => (true, 0),
            Spelling::Tokens { skipped } => (false, skipped),
        };
        let spelled = |row: &Row| is_spelled.then(|| characters(&row.grid.cells));
        let first = spelled(self.row(at));
        let first = first.as_deref().unwrap_or(&self.row(at).grid.cells[skipped..]);
        let (mut width, mut has_short_row, mut seen) = (first.len(), false, Seen(Vec::with_capacity(64)));
        seen.add(first);
        // Only a goal can say that tiles repeat, or that a column is one list.
        let repeating =
            self.expected().goal.filter(|goal| goal.has_repeats && goal.size.width() == width).map(|goal| goal.size);
        let list = self.stated.or(self.expected().size).filter(|size| width == 1 && size.area() > 1);
        let max_rows = repeating.map(Size::height).or(list.map(Size::area)).unwrap_or(Size::MAX_SIDE);
        let mut rows = vec![at];
        while rows.len() < max_rows && width <= Size::MAX_SIDE {
            let Some(next) = self.next_row(&rows, width) else { break };
            let row = self.row(next);
            let cells = spelled(row);
            let cells = cells.as_deref().unwrap_or(&row.grid.cells);
            // One row may lack a cell: the blank, as a gap.
            let is_short = !has_short_row && (cells.len() + 1 == width || cells.len() == width + 1 && rows.len() == 1);
            let fits = (cells.len() == width || is_short) && (!is_spelled || is_one_word(&row.grid.cells));
            if !fits || repeating.is_none() && !seen.is_continued_by(cells) {
                break;
            }
            let words = row.grid.words();
            let is_square = || rows.len() == width && self.valid(&rows).is_some();
            if !is_spelled && words > 0 && 2 * words >= row.len() || (is_short || words > 0) && is_square() {
                break;
            }
            seen.add(cells);
            (width, has_short_row) = (width.max(cells.len()), has_short_row || is_short);
            rows.push(next);
        }
        Run { reading: self.valid(&rows), rows, is_final: false }
    }

    /// The row that may follow these. An empty line ends a grid, unless the grid is plainly unfinished or double-spaced.
    pub fn next_row(&mut self, rows: &[usize], width: usize) -> Option<usize> {
        let mut next = self.window.past_dividers(rows[rows.len() - 1] + 1);
        if matches!(self.window.get(next)?.kind, Kind::Gap) {
            let is_double_spaced = self.is_double_spaced(rows);
            if rows.len() >= width && !(is_double_spaced && rows.len() > 1) {
                return None;
            }
            let is_finished =
                self.valid(rows).is_some_and(|reading| reading.guessed_blank.is_none() || rows.len() >= width);
            if !(is_finished || rows.len() == 1 && self.row(rows[0]).grid.resembles_board()) {
                next = self.window.content(next, true)?;
            } else {
                next = self.window.content(next, false).filter(|_| is_double_spaced)?;
                // After one row, which may be a board, the next must be set apart too.
                if rows.len() == 1 && self.window.arrived(next + 1).is_some() && self.is_above_row(next) {
                    return None;
                }
            }
        }
        let label = &self.window.row(next)?.label;
        let may_continue = label.is_empty() || !self.row(rows[0]).label.is_empty() && Name::of(label) == Name::Unnamed;
        may_continue.then_some(next)
    }

    pub fn is_double_spaced(&self, rows: &[usize]) -> bool {
        rows.iter().all(|&index| self.window.get(index + 1).is_some_and(|line| matches!(line.kind, Kind::Gap)))
    }

    pub fn is_above_row(&mut self, index: usize) -> bool {
        let below = self.window.past_dividers(index + 1);
        self.window.row(below).is_some_and(Row::is_plain)
    }

    /// Whether a valid run is a whole board, and not the top of a larger grid with a mistake further down.
    pub fn is_whole(&mut self, run: &Run) -> bool {
        let Some(reading) = &run.reading else { return false };
        let (size, last) = (reading.board.size(), run.end() - 1);
        if run.is_final {
            return true;
        }
        let mut next = self.window.past_dividers(run.end());
        if run.rows.len() > 1 && size.height() < size.width() && self.is_double_spaced(&run.rows) {
            next = self.window.content(next, false).unwrap_or(next);
        }
        let width = self.row(last).len();
        let Some(row) = self.window.row(next).filter(|row| row.is_plain() || row.has_slip(width)) else { return true };
        let (is_as_wide, is_like_board) = (row.len() == width, row.grid.resembles_board());
        if self.expected().is_goal && is_as_wide {
            return false;
        }
        if run.rows.len() == 1 && (size.area() >= MIN_CELLS || is_like_board) {
            return true;
        }
        let is_square = size.width() == size.height() && size.area() >= MIN_CELLS && reading.guessed_blank.is_none();
        let is_usual = is_square || [self.previous, self.stated, self.expected().size].contains(&Some(size));
        // Most of another grid must follow, good or bad.
        let most = (run.rows.len() - 1).max(2);
        let is_set_apart = run.rows.len() > 1 && next - last != run.rows[1] - run.rows[0];
        is_usual && (!is_as_wide || is_set_apart || self.rows_like(next, most) == most) || self.starts_board(next)
    }

    /// How many lines in a row, from this one on and up to a limit, have as many tokens as it has, with a digit among them.
    pub fn rows_like(&mut self, at: usize, limit: usize) -> usize {
        let (width, mut next) = (self.row(at).len(), at);
        for count in 1..limit {
            next = self.window.past_dividers(next + 1);
            if self.window.row(next).is_none_or(|row| {
                row.len() != width
                    || !row.is_plain() && !row.has_slip(width)
                    || width == 1 && row.grid.cells[0].symbol.is_null()
            }) {
                return count;
            }
        }
        limit
    }

    /// Whether a valid board, or the size of one, starts on a line.
    pub fn starts_board(&mut self, at: usize) -> bool {
        let Some(row) = self.window.row(at) else { return self.starts_bare_board(at) };
        let stated = row.grid.stated_size().and_then(|(width, height)| Size::new(width, height).ok());
        self.starts_bare_board(at) || stated.is_some_and(|stated| self.has_size_or_id(at, stated))
    }

    /// Whether the numbers on a line belong to a valid board below them, and are not a short row above it.
    fn has_size_or_id(&mut self, at: usize, stated: Size) -> bool {
        let Some(next) = self.window.content(at + 1, true) else { return false };
        let may_be_id = self.row(at).len() == 1 && self.row(at).grid.cells[0].symbol.length() == 1;
        let mut below = Grids { window: self.window, stated: Some(stated), previous: None };
        let is_row = below.window.row(next).is_some();
        match is_row.then(|| below.run(next).reading).flatten() {
            Some(reading) => may_be_id || reading.board.size().area() == stated.area(),
            None => {
                (may_be_id || stated.width().max(stated.height()) <= MAX_USUAL_SIDE) && below.starts_bare_board(next)
            }
        }
    }

    fn starts_bare_board(&mut self, at: usize) -> bool {
        match self.window.row(at) {
            Some(row) => {
                let has_record = row.len() > 1
                    && embedded::candidates(&row.grid, self.expected()).iter().any(|found| !found.is_doubtful);
                has_record || self.run(at).is_evidence()
            }
            None => self
                .window
                .get(at)
                .is_some_and(|line| line.is_unfinished || matches!(line.kind, Kind::Whole(_) | Kind::Json)),
        }
    }
}
