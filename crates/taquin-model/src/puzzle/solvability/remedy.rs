//! What to try when a board cannot be solved.

use std::fmt;

use hashbrown::HashMap;

use super::{Obstacle, can_reach, check_tiles};
use crate::puzzle::{Board, Cell, Content, Goal, Tile};

/// Each swap is tried on the whole board, so only as many are tried as visit this many cells.
const MAX_CELLS_TRIED: usize = 1 << 17;

/// A change after which an unsolvable board can be solved.
///
/// ```
/// # use taquin_model as taquin;
/// use taquin::{Board, Cell, Goal, Remedy, Size};
///
/// let board = Board::new(Size::new(3, 2)?, vec![1, 2, 3, 5, 4, 0])?;
/// let remedies = Remedy::all(&board, &Goal::Standard.board_for(&board));
/// assert!(remedies.contains(&Remedy::Swap(Cell::new(1, 0), Cell::new(1, 1))));
/// # Ok::<(), taquin::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// Take this named goal instead.
    Goal(Goal),
    /// Swap the start's tiles on these two cells.
    Swap(Cell, Cell),
}

impl Remedy {
    /// The named goals that an unsolvable start can reach, and the likeliest swap that takes it to its own goal.
    ///
    /// There are none without an [`Obstacle`], nor with both walls and several blanks, where they would be guesses.
    pub fn all(start: &Board, goal: &Board) -> Vec<Remedy> {
        if start.has_walls() && start.blanks().count() > 1 || Obstacle::between(start, goal).is_none() {
            return Vec::new();
        }
        let fits = |goal: &Goal| {
            let goal = goal.board_for(start);
            check_tiles(start, &goal).is_ok() && can_reach(start, &goal)
        };
        let goals = Goal::NAMED.into_iter().map(|(_, goal)| goal).filter(fits).map(Remedy::Goal);
        goals.chain(mending_swap(start, goal)).collect()
    }
}

/// Swaps that put two tiles home are tried first, then those that put one home, each from the end of the board.
fn mending_swap(start: &Board, goal: &Board) -> Option<Remedy> {
    let tile_on = |board: &Board, cell: usize| board.content_at(cell).number().filter(|&tile| tile != 0);
    let cells = || (0..start.size().area()).rev().filter(|&cell| tile_on(start, cell).is_some());
    let misplaced = || cells().filter(|&cell| start.content_at(cell) != goal.content_at(cell));
    let homes: HashMap<Tile, usize> = misplaced().filter_map(|cell| Some((tile_on(goal, cell)?, cell))).collect();
    let mut homecomings: Vec<[usize; 2]> =
        misplaced().filter_map(|cell| Some([cell, *homes.get(&start.tiles()[cell])?])).collect();
    homecomings.sort_by_key(|&[cell, home]| goal.content_at(cell) != start.content_at(home));
    let any_pair =
        cells().flat_map(|first| cells().filter(move |&second| second < first).map(move |second| [first, second]));
    let mends = |&[first, second]: &[usize; 2]| {
        let mut tiles = start.tiles().to_vec();
        tiles.swap(first, second);
        start.with_tiles(tiles).is_ok_and(|swapped| can_reach(&swapped, goal))
    };
    let tries = (MAX_CELLS_TRIED / start.size().area()).min(4 * start.size().area());
    let [first, second] = homecomings.into_iter().chain(any_pair).take(tries).find(mends)?;
    Some(Remedy::Swap(start.size().cell(first.min(second)), start.size().cell(first.max(second))))
}

/// The remedies for an unsolvable board. It displays as clauses that each follow a semicolon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    start: Board,
    remedies: Vec<Remedy>,
}

impl Advice {
    pub(crate) fn new(start: &Board, goal: &Board) -> Box<Advice> {
        Box::new(Advice { start: start.clone(), remedies: Remedy::all(start, goal) })
    }

    /// As [`Remedy::all`] gives them.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, remedy) in self.remedies.iter().enumerate() {
            match *remedy {
                Remedy::Goal(ref goal) if index == 0 => write!(f, "; it can reach the goal {goal}")?,
                Remedy::Goal(ref goal) => write!(f, " or {goal}")?,
                Remedy::Swap(first, second) if self.start.has_repeated_tiles() => {
                    write!(f, "; swapping the tiles in {first} and {second} would mend it")?;
                }
                Remedy::Swap(first, second) => {
                    let [first, second] =
                        [first, second].map(|cell| self.start.content(cell).unwrap_or(Content::Blank));
                    write!(f, "; swapping tiles {first} and {second} would mend it")?;
                }
            }
        }
        Ok(())
    }
}
