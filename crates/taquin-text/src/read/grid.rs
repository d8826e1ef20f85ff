//! The tokens that may be one board, in rows.

use taquin_model::{Goal, Size};

use super::tokens::{Joint, Symbol, Token};

/// A row starts at each token whose joint is [`Joint::Line`] or stronger.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cells: Vec<Token>,
    /// Whether the text marks where rows end, with more than a line end. One row that is not marked is a flat list.
    pub is_marked: bool,
    /// Whether it is a list in brackets, whose items may be boards of their own.
    pub is_list: bool,
}

impl Grid {
    /// Tokens without punctuation. `is_bracketed` tells whether brackets were around them.
    pub fn of(mut cells: Vec<Token>, is_bracketed: bool) -> Grid {
        let has = |joint: Joint| cells.iter().skip(1).any(|cell| cell.joint == joint);
        let mut is_marked = has(Joint::Slash) || cells.last().is_some_and(|cell| cell.trailing == Joint::Slash);
        // Semicolons end rows, unless nothing else separates the cells.
        if !is_marked
            && has(Joint::Semicolon)
            && (is_bracketed || has(Joint::Space) || has(Joint::Comma) || has(Joint::Bar))
        {
            for cell in cells.iter_mut().filter(|cell| cell.joint == Joint::Semicolon) {
                (cell.joint, cell.delimiters) = (Joint::Slash, 0);
            }
            is_marked = true;
        }
        let is_column = is_bracketed
            && cells.len() > 1
            && cells[..cells.len() - 1].iter().all(|cell| cell.trailing == Joint::Semicolon);
        let mut grid = Grid { cells, is_marked: is_marked || is_column, is_list: is_bracketed };
        // In brackets, a line end means nothing unless the lines are even rows.
        if is_bracketed && !grid.is_marked && (grid.width() == 1 || !grid.is_even()) {
            grid.flatten();
        }
        grid
    }

    /// Rows that were on separate lines, or in separate brackets if `joint` is [`Joint::Slash`].
    pub fn of_rows<Row: IntoIterator<Item = Token>>(rows: impl IntoIterator<Item = Row>, joint: Joint) -> Grid {
        let mut cells = Vec::new();
        for row in rows {
            let first = cells.len();
            cells.extend(row.into_iter().map(|cell| Token { joint: cell.joint.min(Joint::Semicolon), ..cell }));
            if let Some(cell) = cells.get_mut(first) {
                cell.joint = joint;
            }
        }
        Grid { cells, is_marked: joint == Joint::Slash, is_list: false }
    }

    /// Some of the cells, with the rows that they are in.
    pub fn part(&self, cells: &[Token]) -> Grid {
        let is_marked = cells.iter().skip(1).any(|cell| cell.joint == Joint::Slash);
        Grid { cells: cells.to_vec(), is_marked, is_list: self.is_list }
    }

    pub fn flatten(&mut self) {
        self.cells.iter_mut().filter(|cell| cell.joint >= Joint::Line).for_each(|cell| cell.joint = Joint::Comma);
        self.is_marked = false;
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Token]> + Clone {
        self.cells.chunk_by(|_, next| next.joint < Joint::Line)
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.rows().next().map_or(0, <[Token]>::len)
    }

    pub fn height(&self) -> usize {
        self.rows().count()
    }

    pub fn is_even(&self) -> bool {
        let width = self.width();
        self.rows().all(|row| row.len() == width)
    }

    pub fn is_flat(&self) -> bool {
        !self.is_marked && self.width() == self.cells.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.cells.iter().map(|cell| &cell.symbol)
    }

    /// The number of tokens that no board has in a cell.
    pub fn words(&self) -> usize {
        self.symbols().filter(|symbol| !symbol.is_cell()).count()
    }

    /// The tokens with a space between them.
    pub fn text(&self) -> String {
        let spaced = |cell: &Token| format!("{}{}", if cell.joint == Joint::Comma { "," } else { " " }, cell.symbol);
        self.cells.iter().map(spaced).collect::<String>().split_off(1.min(self.cells.len()))
    }

    pub fn goal_name(&self) -> Option<Goal> {
        (self.cells.len() <= 2).then(|| Goal::named(&self.text().replace(' ', "-")))?
    }

    /// The width and height that it states, if it is nothing but `3`, `4 3` or `4x3`.
    pub fn stated_size(&self) -> Option<(usize, usize)> {
        let number = |cell: &Token| cell.symbol.number().map(|number| number as usize);
        match &self.cells[..] {
            [side] => number(side).map(|side| (side, side)).or_else(|| spelled_size(&side.symbol).map(sides)),
            [width, height] => number(width).zip(number(height)),
            [width, Token { symbol: Symbol::Sign('x' | 'X' | '×'), .. }, height] => {
                number(width).zip(number(height)).filter(|&(width, height)| width > 0 && height > 0)
            }
            _ => None,
        }
    }

    /// Whether it is more like a whole board with a slip than like one row of a grid.
    pub fn resembles_board(&self) -> bool {
        match &self.cells[..] {
            [word] => is_run_together(&word.symbol),
            cells => resembles_board(cells),
        }
    }
}

/// Whether most cells are within the range of tiles that so many cells would have. A few must all be, with a blank.
pub fn resembles_board(cells: &[Token]) -> bool {
    let is_in_range =
        |cell: &&Token| cell.symbol.number().map_or(cell.symbol.is_cell(), |tile| tile as usize <= cells.len());
    let in_range = cells.iter().filter(is_in_range).count();
    match cells.len() {
        0..4 => false,
        4..8 => {
            let has_highest = cells.iter().any(|cell| cell.symbol.number() == Some(cells.len() as u32));
            in_range == cells.len() && !has_highest && cells.iter().any(|cell| cell.symbol.is_blank())
        }
        count => 4 * in_range >= 3 * count,
    }
}

/// Whether a word looks like a board with a character for each cell.
pub fn is_run_together(symbol: &Symbol) -> bool {
    let length = symbol.length();
    let Symbol::Word(word) = symbol else { return length >= 8 };
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let has_one_mark = word.chars().filter(|c| !c.is_ascii_alphabetic()).count() == 1;
    // Only the first letters of the alphabet make a board, whereas names and dates use any.
    let last_letter = word.bytes().filter(u8::is_ascii_alphabetic).map(|byte| byte.to_ascii_lowercase() - b'a').max();
    let is_lettered =
        has_one_mark && length.isqrt().pow(2) == length && last_letter.is_some_and(|last| usize::from(last) < length);
    let marks = word.chars().filter(|c| !c.is_ascii_alphanumeric() && !"=_*".contains(*c)).count();
    length >= 8 && marks <= 1 && (digits >= 7 || is_lettered)
}

/// The size that a word such as `4x3` spells.
pub fn spelled_size(symbol: &Symbol) -> Option<Size> {
    match symbol {
        Symbol::Word(word) if word.len() < 12 && word.contains(['x', 'X', '×']) => word.parse().ok(),
        _ => None,
    }
}

pub fn sides(size: Size) -> (usize, usize) {
    (size.width(), size.height())
}
