use std::fmt;
use std::str::FromStr;

use super::{Cell, Direction, PuzzleError};

/// The width and height of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// # use taquin_model as taquin;
/// let size: taquin::Size = "4x3".parse()?;
/// assert_eq!((size.width(), size.height(), size.area()), (4, 3, 12));
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 256;

    /// Checks both sides against the limit.
    pub fn new(width: usize, height: usize) -> Result<Size, PuzzleError> {
        if [width, height].iter().all(|side| (1..=Size::MAX_SIDE).contains(side)) {
            Ok(Size { width: width as u16, height: height as u16 })
        } else {
            Err(PuzzleError::SizeOutOfRange { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the board is a single row or column, in which tiles never pass each other.
    #[doc(hidden)]
    pub fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    /// A cell's place in reading order, if it is on the board.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        (cell.row() < self.height() && cell.column() < self.width()).then(|| cell.row() * self.width() + cell.column())
    }

    /// The cell at a place in reading order, which must be on the board.
    #[doc(hidden)]
    pub fn cell(self, index: usize) -> Cell {
        debug_assert!(index < self.area());
        Cell::new((index / self.width()) as u8, (index % self.width()) as u8)
    }

    /// The index one step from `index`, unless that is off the board.
    #[doc(hidden)]
    pub fn neighbour(self, index: usize, direction: Direction) -> Option<usize> {
        self.index_of(self.cell(index).step(direction)?)
    }

    /// The number of steps between two indexes.
    #[doc(hidden)]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.cell(from), self.cell(to));
        from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Reads `4x3` (width by height), or `4` for a square.
impl FromStr for Size {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Size, PuzzleError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Size::new(width, height),
            _ => Err(PuzzleError::unknown_name("size", text, "width x height, such as 4x3, each at most 256")),
        }
    }
}
