//! What stands above a board: titles, and numbers that prove to be a size, a count or an id once the board is read.

use taquin_model::{PuzzleError, Size};

use super::titles::BrokenRow;
use super::{Found, Name};
use crate::read::Fault;
use crate::read::grid::sides;
use crate::{Flaw, Id};

/// A line with nothing but `3`, `4 3` or `4x3`.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub line: usize,
    pub width: usize,
    pub height: usize,
    pub is_single: bool,
}

impl Numbers {
    /// Whether it is a board's sides, either way round, or a square's number of tiles or cells.
    fn states(self, size: Size) -> bool {
        let is_square = size.width() == size.height() && size.width() > 2;
        [(self.width, self.height), (self.height, self.width)].contains(&sides(size))
            || self.is_single && is_square && (size.area() - 1..=size.area()).contains(&self.width)
    }

    fn stray(self) -> Fault {
        Fault::new(self.line, Flaw::NoShape { cells: if self.is_single { 1 } else { 2 }, size: None })
    }

    fn wrong_for(self, found: Size) -> Fault {
        let Numbers { line, width, height, .. } = self;
        Fault::new(line, Size::new(width, height).map_or_else(Flaw::from, |_| Flaw::WrongSize { width, height, found }))
    }
}

/// The lines since the last board that were no board.
#[derive(Default)]
pub struct Heading {
    pub name: Name,
    /// The line of the title that gave the name.
    pub name_line: usize,
    pub is_titled: bool,
    pub broken_row: Option<BrokenRow>,
    /// The line of a title that speaks of positions, which a column of numbers below it then is.
    pub positions_line: Option<usize>,
    pub numbers: Option<Numbers>,
    pub id: Option<usize>,
    /// A lone word, which is a title above a grid but a bad board in a list of boards.
    pub stray_word: Option<Fault>,
    /// The line of the comment just above, and its number of cells.
    pub comment: Option<(usize, usize)>,
}

impl Heading {
    pub fn is_empty(&self) -> bool {
        !self.is_titled && self.name == Name::Unnamed && self.numbers.is_none() && self.id.is_none()
    }

    pub fn stated_size(&self) -> Option<Size> {
        self.numbers.and_then(|numbers| Size::new(numbers.width, numbers.height).ok())
    }
}

/// The numbers of a whole file.
#[derive(Default)]
pub struct Tally {
    pub boards: usize,
    /// How many of them were named as goals.
    pub goals: usize,
    /// The first number and its line, if it was no size.
    count: Option<(usize, usize)>,
    last_id: Option<usize>,
    /// The last size that was stated and was right. It holds for later flat lists that are no square.
    pub size: Option<Size>,
}

/// What follows a board, as far as its heading needs to know.
pub enum Sequel {
    End,
    /// A line with only this number.
    Number(usize),
    Other,
}

impl Tally {
    pub fn has_count(&self) -> bool {
        self.count.is_some()
    }

    fn is_at_start(&self) -> bool {
        self.boards == 0 && self.count.is_none()
    }

    fn is_next_id(&self, numbers: Numbers) -> bool {
        numbers.is_single && self.last_id.is_some_and(|last| last + 1 == numbers.width)
    }

    /// Whether the numbers can be settled only by what follows their board.
    pub fn needs_sequel(&self, numbers: Numbers, size: Size) -> bool {
        self.is_at_start() && !numbers.states(size)
    }

    /// Settles numbers that other numbers follow, so that they are no size: they are an id or a count, or stray.
    pub fn retire(&mut self, numbers: Numbers, heading: &mut Heading) -> Option<Fault> {
        if self.is_next_id(numbers) {
            (self.last_id, heading.id, self.count) = (Some(numbers.width), Some(numbers.width), None);
        } else if self.is_at_start() && numbers.is_single {
            self.count = Some((numbers.width, numbers.line));
            self.last_id = Some(numbers.width).filter(|&first| first <= 1);
        } else {
            return Some(numbers.stray());
        }
        None
    }

    /// Settles the numbers just above a board. A fault is that of their own line, and leaves the board as it is.
    pub fn settle(&mut self, numbers: Numbers, found: &mut Found, sequel: Sequel) -> Option<Fault> {
        let Numbers { line, width, height, is_single } = numbers;
        let (is_grid, is_valid) = (found.is_grid(), found.is_valid());
        let Some(size) = found.size() else {
            if width.max(height) > Size::MAX_SIDE {
                found.reading = Err(Fault::new(line, PuzzleError::SizeOutOfRange { width, height }));
            }
            self.last_id = self.last_id.map(|last| last + usize::from(self.is_next_id(numbers)));
            return None;
        };
        let is_next_id = self.is_next_id(numbers);
        let is_first_id = self.is_at_start()
            && is_single
            && (matches!(sequel, Sequel::Number(next) if next == width + 1) || width == 0 && !is_grid);
        let is_first_after_count =
            self.last_id.is_none() && self.boards == 0 && is_single && width <= 1 && self.count.is_some();
        if is_next_id || is_first_id || is_first_after_count {
            (self.last_id, found.id) = (Some(width), found.id.take().or(Some(Id::Number(width as i64))));
            // A first number that the ids go on from was an id itself.
            self.count = self.count.filter(|&(first, _)| !is_next_id || first + 1 != width || first > 1);
        } else if numbers.states(size) {
            (self.size, found.line) = (Some(size), line);
        } else if !is_valid && is_single && width == size.width() {
            // The board's own mistake is message enough.
        } else if self.is_at_start() && is_single && (width <= 1 || !matches!(sequel, Sequel::End)) {
            // A 0 here names the blank.
            self.count = Some((width, line)).filter(|_| width > 0);
            self.last_id = Some(width).filter(|&first| first <= 1);
        } else if self.is_at_start()
            && !is_single
            && size.width() == size.height()
            && [width, height].contains(&size.width())
            && !matches!(sequel, Sequel::End)
        {
            self.count = Some((width + height - size.width(), line));
        } else if is_grid {
            found.reading = Err(numbers.wrong_for(size));
        } else {
            return Some(numbers.stray());
        }
        None
    }

    /// What is wrong at the end of the input, if anything.
    pub fn finish(&self, heading: &Heading, pairs: bool) -> Option<Fault> {
        // Contests end their input with zeros.
        if let Some(numbers) = heading.numbers.filter(|numbers| self.boards == 0 || numbers.width + numbers.height > 0)
        {
            return Some(numbers.stray());
        }
        let starts = if pairs { self.boards / 2 } else { self.boards - self.goals };
        let (stated, line) = self.count.filter(|&(stated, _)| stated != self.boards && stated != starts)?;
        Some(Fault::new(line, Flaw::WrongCount { stated, found: starts }))
    }
}
