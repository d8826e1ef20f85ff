//! How the stages number the cells of a board.

use taquin_model::Direction;

use super::super::canonical::CanonicalBoard;

/// A row and a column.
pub(super) type Point = [usize; 2];

/// The points from `first` to those before `end`.
#[derive(Clone, Copy)]
pub(in crate::search::finders) struct Area {
    pub first: Point,
    pub end: Point,
}

impl Area {
    /// A whole board.
    pub fn of(extent: Point) -> Area {
        Area { first: [0, 0], end: extent }
    }

    pub fn cells(self) -> usize {
        self.extent().into_iter().product()
    }

    pub fn extent(self) -> Point {
        [0, 1].map(|axis| self.end[axis] - self.first[axis])
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.first[0]..self.end[0]).flat_map(move |row| (self.first[1]..self.end[1]).map(move |column| [row, column]))
    }

    pub fn contains(self, point: Point) -> bool {
        (0..2).all(|axis| (self.first[axis]..self.end[axis]).contains(&point[axis]))
    }

    /// A part of at most `side` by `side` that has a point as near to its middle as the edges allow.
    pub fn window(self, point: Point, side: usize) -> Area {
        let end =
            [0, 1].map(|axis| (point[axis].saturating_sub(side / 2).max(self.first[axis]) + side).min(self.end[axis]));
        Area { first: [0, 1].map(|axis| end[axis].saturating_sub(side).max(self.first[axis])), end }
    }

    /// The part that is at most `reach` rows and columns from a point.
    pub fn around(self, point: Point, reach: usize) -> Area {
        let first = [0, 1].map(|axis| point[axis].saturating_sub(reach).max(self.first[axis]));
        Area { first, end: [0, 1].map(|axis| (point[axis] + reach + 1).min(self.end[axis])) }
    }
}

/// Cells are numbered in rows of twice the board's width, inside a border. So a step never leaves the numbers, and
/// the difference of two numbers tells how many rows and columns lie between the cells.
/// A tile is named by the number of its home.
#[derive(Clone)]
pub(super) struct Layout {
    pub extent: Point,
    pub stride: usize,
    /// What each direction adds to a cell's number.
    pub offsets: [isize; 4],
    pub cells: Vec<CellFacts>,
    pub has_walls: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellFacts {
    pub point: [u8; 2],
    /// A bit for each direction in which the blank may leave.
    pub exits: u8,
    pub is_open: bool,
}

impl Layout {
    /// The walls are counted in reading order.
    pub fn new(extent: Point, walls: &[usize]) -> Layout {
        let stride = 2 * extent[1] + 3;
        let offsets = [-(stride as isize), -1, 1, stride as isize];
        let cells = vec![CellFacts::default(); (extent[0] + 2) * stride];
        let mut layout = Layout { extent, stride, offsets, cells, has_walls: !walls.is_empty() };
        layout.confine(Area::of(extent));
        walls.iter().for_each(|wall| layout.close(layout.cell([wall / extent[1], wall % extent[1]])));
        layout
    }

    /// Shuts the blank out of a cell.
    pub fn close(&mut self, cell: usize) {
        (self.cells[cell].exits, self.cells[cell].is_open) = (0, false);
        for way in 0..4 {
            let neighbour = self.beside(cell, way);
            self.cells[neighbour].exits &= !(8 >> way);
        }
    }

    /// Keeps the blank in an area without walls, once it is there.
    pub fn confine(&mut self, area @ Area { first, end }: Area) {
        for [row, column] in area.points() {
            let is_open = [row > first[0], column > first[1], column + 1 < end[1], row + 1 < end[0]];
            let exits = (0..4).map(|way| u8::from(is_open[way]) << way).sum();
            let cell = self.cell([row, column]);
            self.cells[cell] = CellFacts { point: [row as u8, column as u8], exits, is_open: true };
        }
    }

    /// Whether the board is so narrow and long that the blank can hardly go round anything.
    pub fn is_thin(&self) -> bool {
        self.extent[1] <= 5 && self.extent[0] > 3 * self.extent[1]
    }

    pub fn area(&self) -> usize {
        self.extent[0] * self.extent[1]
    }

    #[inline(always)]
    pub fn cell(&self, [row, column]: Point) -> usize {
        (row + 1) * self.stride + column + 1
    }

    #[inline(always)]
    pub fn point(&self, cell: usize) -> Point {
        self.cells[cell].point.map(usize::from)
    }

    #[inline(always)]
    pub fn beside(&self, cell: usize, way: usize) -> usize {
        cell.wrapping_add_signed(self.offsets[way & 3])
    }

    /// The board in these numbers. What is outside it holds tiles that are at home.
    pub fn position(&self, board: &CanonicalBoard) -> Position {
        let number = |index: usize| self.cell([index / board.width, index % board.width]);
        let mut tiles: Vec<u32> = (0..self.cells.len() as u32).collect();
        board.tiles.iter().enumerate().for_each(|(index, &tile)| tiles[number(index)] = number(tile.into()) as u32);
        Position { tiles, blank: number(board.blank) }
    }

    /// The board from the row and column of `first` on. All that is outside must be solved.
    pub fn corner(&self, position: &Position, first: Point) -> CanonicalBoard {
        let width = self.extent[1] - first[1];
        let name = |point: Point| {
            let home = position.home_of(self, point).unwrap_or(self.extent.map(|side| side - 1));
            ((home[0] - first[0]) * width + home[1] - first[1]) as u16
        };
        CanonicalBoard::new(width, Area { first, end: self.extent }.points().map(name).collect())
    }
}

/// The tile on each cell of a [`Layout`]. What the blank's cell holds means nothing.
#[derive(Clone)]
pub(super) struct Position {
    pub tiles: Vec<u32>,
    pub blank: usize,
}

impl Position {
    /// Moves the blank, and returns the tile that slid.
    #[inline(always)]
    pub fn play(&mut self, layout: &Layout, way: usize) -> usize {
        let next = layout.beside(self.blank, way);
        let tile = self.tiles[next];
        self.tiles[self.blank] = tile;
        self.blank = next;
        tile as usize
    }

    /// Where the tile on a point belongs, unless the blank is there.
    #[inline]
    pub fn home_of(&self, layout: &Layout, point: Point) -> Option<Point> {
        let cell = layout.cell(point);
        (cell != self.blank).then(|| layout.point(self.tiles[cell] as usize))
    }

    pub fn is_home(&self, tile: usize) -> bool {
        self.tiles[tile] as usize == tile && self.blank != tile
    }

    pub fn manhattan(&self, layout: &Layout) -> usize {
        let trip = |cell: usize| distance(layout.point(cell), layout.point(self.tiles[cell] as usize));
        let row = |row: usize| (layout.cell([row, 0])..layout.cell([row, layout.extent[1]])).map(trip).sum::<usize>();
        (0..layout.extent[0]).map(row).sum::<usize>() - trip(self.blank)
    }
}

/// The blank's steps between two points, first along one axis and then along the other.
pub(super) fn walk(from: Point, to: Point, first_axis: usize) -> impl Iterator<Item = Direction> {
    const WAYS: [[Direction; 2]; 2] = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];
    let leg = move |axis: usize| {
        std::iter::repeat_n(WAYS[axis][usize::from(from[axis] < to[axis])], from[axis].abs_diff(to[axis]))
    };
    leg(first_axis).chain(leg(1 - first_axis))
}

pub(super) fn distance(from: Point, to: Point) -> usize {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}
