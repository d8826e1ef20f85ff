//! Which bare rows belong together. A grid goes on for as long as its rows bring new tiles, and an unfinished one
//! reaches as far as the next board, so that it gets one message and no part of it passes for a board.

use std::borrow::Cow;
use std::io::Read;

use taquin_model::{Size, Tile};

use super::window::{Kind, Window};
use crate::read::grid::Grid;
use crate::read::names::{Name, words};
use crate::read::scan::{Joint, Symbol, Token};
use crate::read::spell::{Candidate, Expected, characters, is_one_word};
use crate::read::{MAX_CELLS, MIN_SURE_CELLS, layouts};

/// Rows that are taken together.
pub struct Run {
    /// Their places in the window.
    pub rows: Vec<usize>,
    pub board: Candidate,
}

impl Run {
    /// The number of the window's lines up to its end.
    pub fn lines(&self) -> usize {
        self.rows[self.rows.len() - 1] + 1
    }
}

/// The window, with what is known about the next board.
pub struct Rows<'a, R> {
    pub window: &'a mut Window<R>,
    pub expected: Expected<'a>,
    /// The size of the board before.
    pub previous: Option<Size>,
    /// Whether only rows with new tiles are taken, which needs no look at what follows them.
    pub is_glance: bool,
}

impl<R: Read> Rows<'_, R> {
    fn row(&self, index: usize) -> &Grid {
        self.window[index].grid().expect("only rows are gathered")
    }

    fn read(&self, rows: &[usize]) -> Candidate {
        let grid = match rows {
            [only] => self.row(*only).clone(),
            _ => Grid::of_rows(rows.iter().map(|&index| &self.row(index).cells), Joint::Line),
        };
        Candidate::new(grid, 0, self.expected)
    }

    /// The board, right or wrong, that starts on a line with a grid.
    pub fn run(&mut self, at: usize) -> Run {
        let (first, is_named) = (self.row(at), !self.window[at].label().is_empty());
        let (width, last) = (first.cells.len(), first.cells.last().map_or(0, |cell| cell.symbol.length()));
        let has_name = first.symbols().any(Symbol::is_name);
        let is_word = is_one_word(&first.cells) && first.symbols().any(|word| word.length() > 1);
        let is_row = match is_word && (width == 1 || !has_name) {
            true => !has_name || !Name::of(&self.window[at].text).wants_board(),
            false => (is_named || 2 * first.words() < width) && !first.symbols().any(Symbol::is_run_together),
        } && first.is_flat();
        // No grid has a row that fills the given size, or that is a large board with a name or without separators.
        let is_large = last >= MIN_SURE_CELLS || is_named && width >= MIN_SURE_CELLS;
        if !is_row || is_large || width > 1 && (Expected { stated: None, ..self.expected }).size_for(width).is_some() {
            let board = self.read(&[at]);
            if !is_row || board.valid().is_some() {
                return Run { rows: vec![at], board };
            }
        }
        let is_number = width == 1 && self.row(at).words() == 0 && last <= 2;
        let as_tokens = self.gather(at, false);
        match (is_word && as_tokens.rows.len() <= Size::MAX_SIDE).then(|| self.gather(at, true)) {
            Some(run) if run.board.valid().is_some() && run.rows.len() > 1 => run,
            Some(run)
                if width == 1
                    && !is_number
                    && (run.rows.len() > as_tokens.rows.len() || as_tokens.board.valid().is_none()) =>
            {
                run
            }
            _ => as_tokens,
        }
    }

    /// Gathers rows whose cells are their tokens, or else their characters.
    fn gather(&mut self, at: usize, is_spelled: bool) -> Run {
        let (mut rows, mut seen) = (vec![at], Seen::default());
        let mut width = seen.add(&cells_of(self.row(at), is_spelled));
        // Only a goal can say that tiles repeat.
        let goal = self.expected.goal.filter(|goal| goal.size().width() == width && goal.has_repeated_tiles());
        let limit = goal.map_or(if width == 1 { MAX_CELLS } else { Size::MAX_SIDE + 1 }, |goal| goal.size().height());
        while rows.len() < limit {
            let Some((next, is_apart)) = self.next_row(&rows, width, is_spelled) else { break };
            let (first, cells) = (&self.row(at).cells, cells_of(self.row(next), is_spelled));
            let found = cells.len();
            // The first row may start with the size.
            let is_longer = !is_spelled && rows.len() == 1 && (found + 1..=found + 2).contains(&width);
            if is_longer && first[0].symbol.number() == Some(found) {
                seen = Seen::default();
                width = seen.add(&first[width - found..]);
            }
            // Any row may lack a cell: the blank, as a gap.
            let fits = found.abs_diff(width) <= usize::from(width.max(found) > 2);
            let is_new = fits && (goal.is_some() || seen.is_continued_by(&cells));
            let has_new_tile = rows.len() > 1 && cells.iter().filter_map(Seen::key).any(|key| !seen.has(key));
            let is_open =
                if self.is_complete(&rows, width) { fits && has_new_tile } else { fits || rows.len() < width };
            let belongs = match (is_new, is_apart) {
                (true, false) => !self.is_ending(&rows, width, next),
                (true, true) => self.is_glance || !self.starts_board(next),
                (false, false) if self.expected.is_goal && fits => true,
                (false, false) if self.is_glance || !is_open => false,
                (false, false) => found == width && self.is_broken_top(&rows, width) || !self.starts_board(next),
                (false, true) => false,
            };
            if !belongs {
                break;
            }
            seen.add(&cells_of(self.row(next), is_spelled));
            width = if fits { width.max(found) } else { found };
            rows.push(next);
        }
        Run { board: self.read(&rows), rows }
    }

    /// Whether a line such as `EOF` or `0 0` follows a whole board, and only looks like one more row.
    fn is_ending(&self, rows: &[usize], width: usize, next: usize) -> bool {
        let row = self.row(next);
        let is_spelled = row.only().is_some() && self.window[next].has_digit();
        let is_ending =
            row.words() > 0 && !is_spelled || row.cells.len() < width && row.symbols().all(Symbol::is_blank);
        is_ending && self.is_complete(rows, width) && self.read(rows).is_unguessed()
    }

    /// Whether rows must go on even into a valid board, since boards that are much alike make one across their border.
    fn is_broken_top(&self, rows: &[usize], width: usize) -> bool {
        let is_narrow = (3..MIN_SURE_CELLS - 1).contains(&width) && !self.row(rows[0]).resembles_board();
        is_narrow && rows.len() < width && self.read(rows).valid().is_none()
    }

    /// Whether the rows have the shape of a whole board: a square, a size that is known, or a flat list.
    fn is_complete(&self, rows: &[usize], width: usize) -> bool {
        let Expected { size, stated, goal, .. } = self.expected;
        let mut known = [size, stated, self.previous, goal.map(|goal| goal.size())].into_iter().flatten();
        let (height, is_long) = (rows.len(), width >= MIN_SURE_CELLS || self.row(rows[0]).only().is_some());
        known.any(|size| size.area() == width * height)
            || width != 2 && height.is_multiple_of(width)
            || height == 1 && is_long && self.row(rows[0]).resembles_board()
    }

    /// The row after these, and whether an empty line comes first. Only an unfinished or double-spaced grid goes on
    /// past one.
    fn next_row(&mut self, rows: &[usize], width: usize, is_spelled: bool) -> Option<(usize, bool)> {
        let mut next = rows[rows.len() - 1] + 1;
        while matches!(self.window.peek(next)?.kind, Kind::Divider(_)) {
            next += 1;
        }
        let is_apart = matches!(self.window[next].kind, Kind::Gap);
        if is_apart {
            let is_spaced = rows.len() > 1 && matches!(self.window[rows[rows.len() - 1] - 1].kind, Kind::Gap);
            let is_complete = self.is_complete(rows, width) || rows.len() >= width;
            (is_spaced || !is_complete).then_some(())?;
            let waits = !is_complete && !self.read(rows).is_unguessed();
            next = self.window.content(next, waits)?;
        }
        let (line, first) = (&self.window[next], &self.window[rows[0]]);
        let row = line.grid().filter(|row| row.is_flat())?;
        let is_row = match is_spelled {
            true => is_one_word(&row.cells) && !Name::of(&line.text).wants_board(),
            false => 2 * row.words() < row.cells.len() || row.cells.len() == width && row.cells[0].symbol.is_cell(),
        };
        let is_numbered = || words(line.label()) == words(first.label()) && Name::of(line.label()) == Name::Unnamed;
        (is_row && (line.label().is_empty() || is_numbered())).then_some((next, is_apart))
    }

    /// The size of the valid board that starts on a line, if it is read as having this size.
    pub fn glance(&mut self, at: usize, stated: Option<Size>) -> Option<Size> {
        self.window[at].grid()?;
        let expected = Expected { stated, ..self.expected };
        let run = Rows { window: self.window, expected, previous: self.previous, is_glance: true }.run(at);
        // The lower rows of a square often make a board whose highest tile passes for the blank.
        run.board.size().filter(|size| {
            run.board.is_board(true) && (run.board.is_unguessed() || size.width() <= size.height() || stated.is_some())
        })
    }

    /// Whether a valid board starts on a line, perhaps among other numbers, or below its id and its size.
    pub fn starts_board(&mut self, at: usize) -> bool {
        let mut next = Some((at, self.expected.stated));
        for _ in 0..3 {
            let Some((index, stated)) = next else { break };
            let Some(row) = self.window[index].grid() else { return index > at };
            let numbers = row.few_numbers().filter(|numbers| numbers.len() <= 2);
            if layouts::cut(row, true, self.expected).is_some() || self.glance(index, stated).is_some() {
                return true;
            }
            next = numbers.and_then(|numbers| Some((self.window.content(index + 1, true)?, layouts::size(&numbers))));
        }
        false
    }
}

fn cells_of(row: &Grid, is_spelled: bool) -> Cow<'_, [Token]> {
    if is_spelled { characters(&row.cells).into() } else { Cow::from(&row.cells) }
}

/// The tiles that a run has had: the letters, then the numbers.
#[derive(Default)]
struct Seen(Vec<bool>);

impl Seen {
    fn key(cell: &Token) -> Option<usize> {
        match cell.symbol {
            Symbol::Number { value: tile @ 1.., .. } if tile <= Tile::MAX.into() => Some(26 + tile as usize),
            Symbol::Sign(letter) if !cell.symbol.is_blank() => Some(letter.to_digit(36)? as usize - 10),
            _ => None,
        }
    }

    fn has(&self, key: usize) -> bool {
        self.0.get(key) == Some(&true)
    }

    /// Returns the number of cells.
    fn add(&mut self, cells: &[Token]) -> usize {
        let keys = || cells.iter().filter_map(Seen::key);
        self.0.resize(self.0.len().max(keys().max().unwrap_or(0) + 1), false);
        keys().for_each(|key| self.0[key] = true);
        cells.len()
    }

    /// A row may repeat a few tiles by mistake. A new board repeats most.
    fn is_continued_by(&self, cells: &[Token]) -> bool {
        let is_repeat = |cell: &&Token| match Seen::key(cell) {
            Some(key) => self.has(key),
            None => cell.symbol.length() > 5 || cell.symbol.number() > Some(0),
        };
        cells.iter().filter(is_repeat).nth((cells.len() - 1) / 4).is_none()
    }
}
