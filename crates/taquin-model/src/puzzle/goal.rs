use std::fmt;

use super::{Board, Content, Direction, Size, Tile};

/// The arrangement to reach: one of the usual ones, or any board.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Goal, Size};
///
/// let size = Size::new(3, 3)?;
/// assert_eq!(Goal::Snail.board(size, 1).to_string(), "1 2 3/8 0 4/7 6 5");
/// assert_eq!(Goal::Fringe.board(size, 1).to_string(), "1 2 3/4 ? ?/7 ? ?");
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, … in reading order, then the blanks.
    #[default]
    Standard,
    /// The blanks, then 1, 2, … in reading order.
    BlankFirst,
    /// 1, 2, … in a clockwise spiral from the top left, then the blanks.
    Snail,
    /// Exactly this board, except in its cells with `?`.
    Board(Board),
    /// The standard goal's top row. Anything may end in the other cells.
    TopRow,
    /// The standard goal's top row and left column. Anything may end in the other cells.
    Fringe,
}

impl Goal {
    /// The named goals that place every tile.
    #[doc(hidden)]
    pub const NAMED: [(&'static str, Goal); 3] =
        [("standard", Goal::Standard), ("blank-first", Goal::BlankFirst), ("snail", Goal::Snail)];

    /// Each named goal, with its name.
    pub fn names() -> impl Iterator<Item = (&'static str, Goal)> {
        Goal::NAMED.into_iter().chain([("top-row", Goal::TopRow), ("fringe", Goal::Fringe)])
    }

    /// The goal called `standard`, `blank-first`, `snail`, `top-row` or `fringe`, in either letter case.
    pub fn named(name: &str) -> Option<Goal> {
        let name = name.trim().replace('_', "-");
        Goal::names().find(|(known, _)| known.eq_ignore_ascii_case(&name)).map(|(_, goal)| goal)
    }

    /// The goal as a board. A named goal takes this size, and this many blanks as far as that is possible.
    pub fn board(&self, size: Size, blanks: usize) -> Board {
        let tiles = size.area() - blanks.clamp(1, size.area());
        self.lay_out(size, |_| false, (1..=tiles).map(|tile| tile as Tile).collect())
    }

    /// The goal of this start, as a board. Where the start has walls, a named goal puts the start's own tiles into
    /// the open cells, in rising order.
    pub fn board_for(&self, start: &Board) -> Board {
        if !start.has_walls() || start.is_partial() {
            return self.board(start.size(), start.blanks().count());
        }
        let mut tiles: Vec<Tile> = start.contents().filter_map(Content::number).filter(|&tile| tile != 0).collect();
        tiles.sort_unstable();
        self.lay_out(start.size(), |cell| start.is_wall(cell), tiles)
    }

    /// Puts the tiles into the open cells in this goal's order. At least one cell must be left over.
    fn lay_out(&self, size: Size, is_wall: impl Fn(usize) -> bool, tiles: Vec<Tile>) -> Board {
        let mut cells: Vec<usize> = match self {
            Goal::Board(board) => return board.clone(),
            Goal::Snail => spiral(size),
            _ => (0..size.area()).collect(),
        };
        cells.retain(|&cell| !is_wall(cell));
        let leading_blanks = if *self == Goal::BlankFirst { cells.len() - tiles.len() } else { 0 };
        let tiles = std::iter::repeat_n(0, leading_blanks).chain(tiles).chain(std::iter::repeat(0));
        let mut contents = vec![Content::Wall; size.area()];
        for (cell, tile) in cells.into_iter().zip(tiles) {
            let is_named = match self {
                Goal::TopRow => cell < size.width(),
                Goal::Fringe => cell < size.width() || cell % size.width() == 0,
                _ => true,
            };
            contents[cell] = if is_named { tile.into() } else { Content::Any };
        }
        Board::from_contents(size, contents).expect("a cell was left blank or open")
    }
}

/// The goal's name, or its board.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Board(board) => board.fmt(f),
            _ => f.pad(Goal::names().find(|(_, goal)| goal == self).map_or("", |(name, _)| name)),
        }
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Goal {
        Goal::Board(board)
    }
}

fn spiral(size: Size) -> Vec<usize> {
    let mut visited = vec![false; size.area()];
    let mut cells = vec![0];
    visited[0] = true;
    for direction in [Direction::Right, Direction::Down, Direction::Left, Direction::Up].into_iter().cycle() {
        while let Some(next) = size.neighbour(cells[cells.len() - 1], direction).filter(|&next| !visited[next]) {
            visited[next] = true;
            cells.push(next);
        }
        if cells.len() == size.area() {
            break;
        }
    }
    cells
}
