//! The open cells of a board of any size, numbered without gaps so that walls cost a table nothing.

use std::ops::Range;
use std::time::Duration;

use taquin_model::grid::{Grid, Symmetry};
use taquin_model::{Board, Direction, Size};

use super::Keep;
use super::recipe::MIN_BUILD_FOR_A_FILE;

/// A rectangle and its walls. An open cell's *ordinal* is its place among the open cells, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layout {
    pub size: Size,
    /// Ascending.
    pub walls: Vec<u16>,
}

impl Layout {
    pub fn of(board: &Board) -> Layout {
        let walls = (0..board.size().area()).filter(|&cell| board.is_wall(cell));
        Layout { size: board.size(), walls: walls.map(|cell| cell as u16).collect() }
    }

    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// The number of open cells.
    pub fn count(&self) -> usize {
        self.size.area() - self.walls.len()
    }

    /// The stretches of the reading order that are open.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.walls.iter().map(|&wall| usize::from(wall)).chain([self.size.area()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
    }

    /// The open cells, by ordinal.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.runs().flatten()
    }

    pub fn ordinal(&self, cell: usize) -> Option<usize> {
        self.walls.binary_search(&(cell as u16)).err().map(|walls_before| cell - walls_before)
    }

    /// For each ordinal and direction, the ordinal of the open cell beside it.
    pub fn neighbours(&self) -> Vec<[Option<u16>; 4]> {
        let beside =
            |cell: usize, direction: Direction| Some(self.ordinal(self.size.neighbour(cell, direction)?)? as u16);
        self.cells().map(|cell| Direction::ALL.map(|direction| beside(cell, direction))).collect()
    }

    /// The same cells as the bits of a word, if they fit in one.
    pub fn grid(&self) -> Option<Grid> {
        Some(Grid::new(self.size)?.keeping(self.cells().map(|cell| 1 << cell).sum()))
    }

    pub fn image(&self, symmetry: Symmetry) -> Layout {
        Layout { size: symmetry.onto(), walls: sorted_image(&self.walls, symmetry) }
    }

    /// For each cell of the board that `symmetry` takes to this layout, the ordinal of its image. A wall gets 0.
    pub fn ordinals(&self, symmetry: Symmetry) -> Vec<u16> {
        (0..self.size.area()).map(|cell| self.ordinal(symmetry.map(cell)).unwrap_or(0) as u16).collect()
    }

    /// Most layouts with walls occur once, so their tables get no file.
    pub fn keep(&self, build_time: Duration) -> Keep {
        if self.has_walls() || build_time < MIN_BUILD_FOR_A_FILE { Keep::InMemory } else { Keep::Stored }
    }

    /// What tells this layout from all others in a table's name.
    pub fn name(&self) -> String {
        match self.has_walls() {
            true => format!("{}-walls{:032x}", self.size, hash(self.walls.iter().map(|&wall| wall.into()))),
            false => self.size.to_string(),
        }
    }
}

pub(super) fn sorted_image(cells: &[u16], symmetry: Symmetry) -> Vec<u16> {
    let mut image: Vec<u16> = cells.iter().map(|&cell| symmetry.map(cell.into()) as u16).collect();
    image.sort_unstable();
    image
}

/// A hash for a table's name, which is the same on every machine.
pub(super) fn hash(numbers: impl IntoIterator<Item = u32>) -> u128 {
    xxhash_rust::xxh3::xxh3_128(&numbers.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
