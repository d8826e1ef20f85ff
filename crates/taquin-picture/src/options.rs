use taquin_model::{Goal, Size};

use crate::{Corners, Picture};

/// What is known of the puzzle besides its picture. Numbered tiles need none of it.
///
/// ```
/// let options = taquin_picture::ReadOptions::new().size(taquin_model::Size::new(4, 4)?).goal(taquin_model::Goal::BlankFirst);
/// # Ok::<(), taquin_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) size: Option<Size>,
    pub(crate) finished: Option<Picture>,
    pub(crate) corners: Option<Corners>,
    pub(crate) goal: Goal,
    pub(crate) pairs: bool,
}

impl ReadOptions {
    /// The longest side of a board of numbers.
    pub const MAX_SIDE: usize = 20;
    /// The longest side of a picture puzzle.
    pub const MAX_PIECES_A_SIDE: usize = 12;

    /// Nothing is known, and the goal is the standard one.
    pub fn new() -> ReadOptions {
        ReadOptions::default()
    }

    /// The board's size, which a picture puzzle needs.
    pub fn size(mut self, size: impl Into<Option<Size>>) -> ReadOptions {
        self.size = size.into();
        self
    }

    /// The whole picture that a picture puzzle shows when it is solved.
    pub fn finished(mut self, finished: impl Into<Option<Picture>>) -> ReadOptions {
        self.finished = finished.into();
        self
    }

    /// Where the board is, when it is not found or the picture has several.
    pub fn corners(mut self, corners: impl Into<Option<Corners>>) -> ReadOptions {
        self.corners = corners.into();
        self
    }

    /// The goal. It says which boards can be solved, and which number each piece of a picture gets.
    ///
    /// With the standard goal, any piece of a picture may be the missing one. Another goal's blank says which it is.
    pub fn goal(mut self, goal: Goal) -> ReadOptions {
        self.goal = goal;
        self
    }

    /// Whether the picture's second board is the goal.
    pub fn pairs(mut self, pairs: bool) -> ReadOptions {
        self.pairs = pairs;
        self
    }
}
