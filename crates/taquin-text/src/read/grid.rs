//! The tokens that may be one board, in rows.

use std::fmt;

use taquin_model::{Goal, Size};

use super::is_square;
use super::scan::{Joint, Symbol, Token};

/// A row starts at each token whose joint is [`Joint::Line`] or stronger.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cells: Vec<Token>,
    /// Whether the text marks where rows end, with more than a line end. One row that is not marked is a flat list.
    pub is_marked: bool,
}

impl Grid {
    pub fn of(cells: Vec<Token>, is_bracketed: bool) -> Grid {
        let strongest = cells.iter().skip(1).map(|cell| cell.joint).max().unwrap_or_default();
        let is_marked = strongest == Joint::Slash || cells.last().is_some_and(|cell| cell.trailing == Joint::Slash);
        let mut grid = Grid { cells, is_marked };
        if strongest == Joint::Line && is_bracketed {
            // A long list may be wrapped anywhere.
            let ends_rows = grid.cells[grid.width() - 1].trailing == Joint::Semicolon;
            if !ends_rows && (grid.width() == 1 || !grid.is_even() || is_square(grid.cells.len())) {
                grid.cells.iter_mut().for_each(|cell| cell.joint = Joint::Comma);
            }
        }
        grid
    }

    /// Rows that were on separate lines, or that were marked if `joint` is [`Joint::Slash`].
    pub fn of_rows(rows: impl Iterator<Item = impl AsRef<[Token]>>, joint: Joint) -> Grid {
        let mut cells = Vec::new();
        for row in rows {
            let first = cells.len();
            cells.extend_from_slice(row.as_ref());
            if let Some(cell) = cells.get_mut(first) {
                cell.joint = joint;
            }
        }
        Grid { cells, is_marked: joint == Joint::Slash }
    }

    /// Some cells of a grid, with the rows that they are in.
    pub fn part(cells: &[Token]) -> Grid {
        Grid { cells: cells.to_vec(), is_marked: cells.iter().skip(1).any(|cell| cell.joint == Joint::Slash) }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Token]> + Clone {
        self.cells.chunk_by(|_, next| next.joint < Joint::Line)
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.cells.iter().map(|cell| &cell.symbol)
    }

    pub fn line(&self) -> Option<usize> {
        self.cells.first().map(|cell| cell.line)
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.rows().next().map_or(0, <[Token]>::len)
    }

    pub fn is_even(&self) -> bool {
        let width = self.width();
        self.rows().all(|row| row.len() == width)
    }

    pub fn is_flat(&self) -> bool {
        !self.is_marked && !self.cells.is_empty() && self.width() == self.cells.len()
    }

    pub fn has_several_lines(&self) -> bool {
        self.cells.last().map(|last| last.line) > self.line()
    }

    /// The number of tokens that no board has in a cell.
    pub fn words(&self) -> usize {
        self.symbols().filter(|symbol| !symbol.is_cell()).count()
    }

    /// Its only symbol, if it has just one.
    pub fn only(&self) -> Option<&Symbol> {
        if let [only] = &self.cells[..] { Some(&only.symbol) } else { None }
    }

    pub fn goal_name(&self) -> Option<Goal> {
        (self.cells.len() <= 2).then(|| Goal::named(&self.to_string().replace(' ', "-")))?
    }

    /// Its numbers, if it is nothing but a few of them, as a size is: `3`, `4 3` or `4x3`.
    pub fn few_numbers(&self) -> Option<Vec<usize>> {
        let is_short = self.is_flat() && self.cells.len() <= 3 && !self.symbols().any(Symbol::is_run_together);
        let has_side = |numbers: &Vec<usize>| numbers.len() == 1 || numbers.iter().any(|&side| side <= Size::MAX_SIDE);
        is_short.then(|| numbers_in(&self.to_string()))?.filter(has_side)
    }

    /// Whether it is more like a whole board with a slip than like anything else: most of the tiles that so many cells
    /// would have are there. A few cells must have a blank too.
    pub fn resembles_board(&self) -> bool {
        if let Some(word) = self.only() {
            return word.is_run_together();
        }
        let cells = || self.symbols().filter(|symbol| symbol.is_cell());
        let count = cells().count();
        let mut tiles: Vec<usize> = cells().filter_map(Symbol::number).filter(|&tile| tile <= count).collect();
        tiles.sort_unstable();
        tiles.dedup();
        let signs = cells().filter(|symbol| symbol.number().is_none()).count().min(tiles.len());
        let is_long = count >= 8 || count >= 4 && cells().any(Symbol::is_blank);
        is_long && 3 * (tiles.len() + signs) >= 2 * count
    }

    /// Whether it could be a board with any mistake, where a board is expected.
    pub fn may_be_board(&self) -> bool {
        // After a word, a few numbers are part of a title.
        let fewest = if self.symbols().next().is_some_and(Symbol::is_name) { 8 } else { 4 };
        let has_cells = 2 * self.words() < self.cells.len() && (self.is_marked || self.cells.len() >= fewest);
        let has_digit = self.symbols().any(|symbol| symbol.to_string().contains(|c: char| c.is_ascii_digit()));
        let is_block = self.cells.len() > 2 && self.symbols().all(|symbol| symbol.length() == self.cells.len());
        let has_blank = self.is_marked && self.symbols().any(|symbol| symbol.to_string().contains(['.', '_']));
        let is_spelled = has_blank && self.symbols().all(|symbol| symbol.length() == self.cells[0].symbol.length());
        has_digit && (has_cells || is_block) || is_spelled || self.resembles_board()
    }
}

/// The tokens as they might have been written, with `/` between rows. `{:#}` keeps their commas.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().enumerate().try_for_each(|(index, cell)| match cell.joint {
            _ if index == 0 => cell.symbol.fmt(f),
            Joint::Line | Joint::Slash => write!(f, "/{}", cell.symbol),
            Joint::Comma if f.alternate() => write!(f, ",{}", cell.symbol),
            _ => write!(f, " {}", cell.symbol),
        })
    }
}

/// The numbers of a text that has only spaces or an `x` between them.
pub fn numbers_in(text: &str) -> Option<Vec<usize>> {
    let is_closed = text.starts_with(|c: char| c.is_ascii_digit()) && text.ends_with(|c: char| c.is_ascii_digit());
    let words = text.split([' ', 'x', 'X', '×']).filter(|word| !word.is_empty());
    is_closed.then(|| words.map(|word| word.parse().ok()).collect())?
}
