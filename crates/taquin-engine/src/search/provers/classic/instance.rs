use taquin_model::Puzzle;
use taquin_model::grid::{Grid, cells};

use super::database::is_partition;
use crate::search::provers::work::{End, Split};
use crate::tables::zero_aware::MAX_CELLS;

/// With fewer cells the blank can only go back and forth, and there is nothing to search.
const MIN_CELLS: usize = 4;

/// The home of the blank and of what never moves. It is in no pattern.
const NO_HOME: u8 = Grid::MAX_CELLS as u8;

/// A classic puzzle without its labels, as it looks from one of its ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance {
    /// The cells that the blank can reach. The puzzle is solvable, so tiles elsewhere are home already.
    pub grid: Grid,
    /// For each cell, where its tile is to go.
    pub(super) homes: Vec<u8>,
    pub blank: usize,
    pub goal_blank: usize,
}

/// The grid of a puzzle that this prover can take on.
pub(super) fn grid_of(puzzle: &Puzzle) -> Option<Grid> {
    let whole = Grid::of(puzzle.start()).filter(|grid| puzzle.is_classic() && !grid.size.is_line())?;
    let grid = whole.keeping(whole.region(1 << puzzle.start().blank_index(), whole.open()));
    (MIN_CELLS..=MAX_CELLS).contains(&grid.open_count()).then_some(grid)
}

impl Instance {
    /// The puzzle from its start, if this prover can take it on.
    pub fn of(puzzle: &Puzzle) -> Option<Instance> {
        let (grid, start, goal) = (grid_of(puzzle)?, puzzle.start(), puzzle.goal());
        let (blank, mut homes) = (start.blank_index(), vec![NO_HOME; grid.area()]);
        for cell in cells(grid.open() & !(1 << blank)) {
            homes[cell] = cells(grid.open()).find(|&home| goal.tiles()[home] == start.tiles()[cell])? as u8;
        }
        Some(Instance { grid, homes, blank, goal_blank: goal.blank_index() })
    }

    /// The same puzzle as it looks from this end, given how it looks from the start.
    pub fn seen_from(&self, end: End) -> Instance {
        if end == End::Start {
            return self.clone();
        }
        let mut homes = vec![NO_HOME; self.homes.len()];
        self.tiles().for_each(|(cell, home)| homes[home] = cell as u8);
        Instance { grid: self.grid, homes, blank: self.goal_blank, goal_blank: self.blank }
    }

    /// The blank's cell at this end.
    pub(super) fn blank_at(&self, end: End) -> usize {
        [self.blank, self.goal_blank][end as usize]
    }

    /// That of every solution's length.
    pub fn parity(&self) -> u64 {
        self.grid.size.distance(self.blank, self.goal_blank) as u64 % 2
    }

    /// Whether each of a split's partitions is one of the board at its end.
    pub fn has_partitions_of(&self, split: &Split) -> bool {
        let fits = |end: End| {
            split.partitions[end as usize].iter().all(|each| is_partition(self.grid, self.blank_at(end), each))
        };
        End::BOTH.into_iter().all(fits)
    }

    /// Each tile's cell and home.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.homes.iter().enumerate().filter(|&(_, &home)| home != NO_HOME).map(|(cell, &home)| (cell, home.into()))
    }

    /// The homes of a board on which every tile is where it began.
    pub(super) fn unmoved(&self) -> Vec<u8> {
        self.homes.iter().zip(0..).map(|(&home, cell)| if home == NO_HOME { NO_HOME } else { cell }).collect()
    }
}
