use std::fmt;
use std::num::NonZero;

use super::{Cell, Content, Direction, IllegalMove, Move, PuzzleError, Size, Tile};

/// An arrangement of tiles with at least one blank, and perhaps walls. It displays as `1 2 3/4 5 6/7 8 0`.
///
/// A board with [`Content::Any`] in some cells is a partial goal. It need not have a blank.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Board, Cell, Content, Direction, Move, Size};
///
/// let mut board = Board::new(Size::new(2, 2)?, vec![1, 2, 0, 3])?;
/// board.slide(Move::new(Cell::new(1, 1), Direction::Left))?;
/// assert_eq!(board.to_string(), "1 2/3 0");
///
/// let goal = Board::from_contents(board.size(), [Content::Tile(1), Content::Any, Content::Any, Content::Any])?;
/// assert!(board.meets(&goal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<Tile>,
    /// The numbers that stand for `=` and `?` in `tiles`: the highest that no tile has. They cannot be constants,
    /// since a board may use any number.
    wall: Option<NonZero<Tile>>,
    any: Option<NonZero<Tile>>,
}

impl Board {
    /// A board from its tiles in reading order. [`Puzzle::new`](super::Puzzle::new) checks them against a goal.
    pub fn new(size: Size, tiles: Vec<Tile>) -> Result<Board, PuzzleError> {
        if tiles.len() != size.area() {
            return Err(PuzzleError::WrongCellCount { size, found: tiles.len() });
        }
        if !tiles.contains(&0) {
            return Err(PuzzleError::NoBlank);
        }
        Ok(Board { size, tiles, wall: None, any: None })
    }

    /// A board that may have walls, or a goal that may leave cells open, from its cells in reading order.
    pub fn from_contents(size: Size, contents: impl IntoIterator<Item = Content>) -> Result<Board, PuzzleError> {
        let contents: Vec<Content> = contents.into_iter().collect();
        let mut numbers: Vec<Tile> = contents.iter().filter_map(|content| content.number()).collect();
        if numbers.len() == contents.len() {
            return Board::new(size, numbers);
        }
        if contents.len() != size.area() {
            return Err(PuzzleError::WrongCellCount { size, found: contents.len() });
        }
        numbers.sort_unstable();
        if numbers.first() != Some(&0) && !contents.contains(&Content::Any) {
            return Err(PuzzleError::NoBlank);
        }
        let mut unused = (1..=Tile::MAX).rev().filter(|number| numbers.binary_search(number).is_err());
        let mut stand_in = |mark: Content| match contents.contains(&mark) {
            // Numbers run out only where 65,535 different tiles leave no cell for a blank.
            true => unused.next().map(NonZero::new).ok_or(PuzzleError::NoBlank),
            false => Ok(None),
        };
        let (wall, any) = (stand_in(Content::Wall)?, stand_in(Content::Any)?);
        let number = |content: Content| match content {
            Content::Blank => 0,
            Content::Tile(tile) => tile,
            Content::Wall => wall.map_or(0, NonZero::get),
            Content::Any => any.map_or(0, NonZero::get),
        };
        Ok(Board { size, tiles: contents.into_iter().map(number).collect(), wall, any })
    }

    /// A board with this one's walls, and these tiles in reading order. The entries for the walls are ignored.
    pub fn with_tiles(&self, tiles: Vec<Tile>) -> Result<Board, PuzzleError> {
        if !self.has_walls() || tiles.len() != self.tiles.len() {
            return Board::new(self.size, tiles);
        }
        let content = |(index, tile): (usize, Tile)| if self.is_wall(index) { Content::Wall } else { tile.into() };
        Board::from_contents(self.size, tiles.into_iter().enumerate().map(content))
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order. A wall or a `?` appears as a number that no tile has: see [`Board::contents`].
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width())
    }

    /// What is on a cell, if the board has that cell.
    pub fn content(&self, cell: Cell) -> Option<Content> {
        Some(self.content_at(self.size.index_of(cell)?))
    }

    /// What is on each cell, in reading order.
    pub fn contents(&self) -> impl ExactSizeIterator<Item = Content> + Clone {
        (0..self.tiles.len()).map(|index| self.content_at(index))
    }

    #[doc(hidden)]
    #[inline]
    pub fn content_at(&self, index: usize) -> Content {
        match NonZero::new(self.tiles[index]) {
            None => Content::Blank,
            number if number == self.wall => Content::Wall,
            number if number == self.any => Content::Any,
            Some(tile) => Content::Tile(tile.get()),
        }
    }

    /// Whether some cell is a wall.
    pub fn has_walls(&self) -> bool {
        self.wall.is_some()
    }

    /// Whether this is a goal with a `?`.
    pub fn is_partial(&self) -> bool {
        self.any.is_some()
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_wall(&self, index: usize) -> bool {
        self.wall.is_some_and(|wall| wall.get() == self.tiles[index])
    }

    /// The indexes that are not walls, ascending.
    #[doc(hidden)]
    pub fn open_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tiles.len()).filter(|&index| !self.is_wall(index))
    }

    /// The open indexes next to this one.
    #[doc(hidden)]
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let beside = move |direction: Direction| self.size.neighbour(index, direction);
        Direction::ALL.into_iter().filter_map(beside).filter(|&next| !self.is_wall(next))
    }

    /// Whether this board has what the goal names in every cell but its `?`.
    pub fn meets(&self, goal: &Board) -> bool {
        if !goal.is_partial() {
            return self == goal;
        }
        let fits =
            |(found, wanted): (Content, Content)| found == wanted || wanted == Content::Any && found != Content::Wall;
        self.size == goal.size && self.contents().zip(goal.contents()).all(fits)
    }

    /// A board that meets this goal. Each `?` gets the lowest number that is unused, but the last gets a blank if the
    /// goal names none.
    pub fn filled(&self) -> Board {
        let census = self.census();
        let blank = self.tiles.iter().rposition(|&tile| census[0] == 0 && NonZero::new(tile) == self.any);
        let mut unused =
            (1..=Tile::MAX).filter(|&tile| census.get(usize::from(tile)).is_none_or(|&copies| copies == 0));
        let fill = |(index, content): (usize, Content)| match content {
            Content::Any if Some(index) == blank => Content::Blank,
            Content::Any => unused.next().unwrap_or(0).into(),
            named => named,
        };
        Board::from_contents(self.size, self.contents().enumerate().map(fill)).expect("a cell was left blank")
    }

    /// The cells that hold a tile, in reading order.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        (0..self.tiles.len())
            .filter(move |&index| self.content_at(index) == tile.into())
            .map(|index| self.size.cell(index))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(0)
    }

    /// The index of the first blank.
    #[doc(hidden)]
    pub fn blank_index(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a blank")
    }

    /// Whether some tile, blanks aside, is on the board twice.
    pub fn has_repeated_tiles(&self) -> bool {
        self.census().iter().skip(1).any(|&copies| copies > 1)
    }

    /// How often each number from 0 to the highest tile appears.
    #[doc(hidden)]
    pub fn census(&self) -> Vec<u32> {
        let tiles = self.contents().filter_map(Content::number);
        let mut copies = vec![0; usize::from(tiles.clone().max().unwrap_or(0)) + 1];
        tiles.for_each(|tile| copies[usize::from(tile)] += 1);
        copies
    }

    /// Every move that [`Board::slide`] would accept.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.blanks().flat_map(move |blank| {
            Direction::ALL.into_iter().filter_map(move |direction| {
                let from = blank.step(direction.opposite())?;
                matches!(self.content(from)?, Content::Tile(_)).then_some(Move::new(from, direction))
            })
        })
    }

    /// Makes a move, and returns the tile that slid. An illegal move changes nothing.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Result<Tile, IllegalMove> {
        let from = self.size.index_of(step.from()).ok_or(IllegalMove::NoTile)?;
        let to = step.to().and_then(|cell| self.size.index_of(cell));
        match (self.tiles[from], to) {
            (0, _) => Err(IllegalMove::NoTile),
            (_, None) => Err(IllegalMove::OffBoard),
            (_, Some(to)) if self.is_wall(from) || self.is_wall(to) => Err(IllegalMove::Wall),
            (_, Some(to)) if self.tiles[to] != 0 => Err(IllegalMove::Blocked),
            (tile, Some(to)) => {
                self.tiles.swap(from, to);
                Ok(tile)
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, content) in self.contents().enumerate() {
            if index > 0 {
                f.write_str(if index % self.size.width() == 0 { "/" } else { " " })?;
            }
            write!(f, "{content}")?;
        }
        f.write_str(if self.size.height() == 1 { "/" } else { "" })
    }
}
