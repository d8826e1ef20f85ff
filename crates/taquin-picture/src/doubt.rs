//! Chooses among the arrangements that a method found, and marks the cells on which the likely ones disagree.

use std::collections::BTreeSet;

use taquin_model::{Board, Goal, Puzzle, PuzzleError, Size};

use crate::assignment::Arrangement;
use crate::geometry::Quad;
use crate::{Corners, Method, OtherBoard, PictureError, Reading, goal};

/// A rival that costs less than this much more than the chosen board is worth a person's look.
const DOUBT_MARGIN: f32 = 4.0;
/// The cost of being unsolvable. It only breaks near ties: such boards are the ones that people most want explained.
const UNSOLVABLE_COST: f32 = 2.5;

/// What a method makes of one board in a picture.
pub(crate) struct Guess {
    pub method: Method,
    pub size: Size,
    pub quad: Quad,
    /// The best arrangement, then its rivals. A tile is its number, or its place in the finished picture, from 1.
    pub arrangements: Vec<Arrangement>,
    /// Cells that do not look like the tile that they were given.
    pub suspects: Vec<usize>,
    pub warnings: Vec<String>,
}

impl Guess {
    pub fn new(method: Method, size: Size, quad: Quad, arrangements: Vec<Arrangement>, suspects: Vec<usize>) -> Guess {
        Guess { method, size, quad, arrangements, suspects, warnings: Vec::new() }
    }

    /// The board that an arrangement stands for, and its goal.
    fn puzzle(&self, arrangement: &Arrangement, goal: &Goal) -> (Board, Board) {
        let name = if self.method == Method::Numbers { goal::of_numbers } else { goal::of_pieces };
        name(arrangement, goal, self.size)
    }

    pub fn as_other(&self) -> OtherBoard {
        OtherBoard { board: self.puzzle(&self.arrangements[0], &Goal::Standard).0, corners: Corners::of(&self.quad) }
    }

    pub fn settle(&self, goal: &Goal) -> Result<Reading, PictureError> {
        let reach = self.arrangements[0].cost + UNSOLVABLE_COST + DOUBT_MARGIN;
        let near = self.arrangements.iter().filter(|arrangement| arrangement.cost < reach);
        let check = |arrangement: &Arrangement| {
            let (board, goal) = self.puzzle(arrangement, goal);
            Puzzle::new(board, &goal.into())
        };
        let weighed =
            |arrangement: &Arrangement| arrangement.cost + check(arrangement).map_or(UNSOLVABLE_COST, |_| 0.0);
        let mut near: Vec<(f32, &Arrangement)> = near.map(|arrangement| (weighed(arrangement), arrangement)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (least, chosen) = near[0];

        let mut unsure: BTreeSet<usize> = self.suspects.iter().copied().collect();
        for (_, rival) in near.iter().take_while(|(cost, _)| *cost < least + DOUBT_MARGIN) {
            unsure.extend((0..chosen.tiles.len()).filter(|&cell| chosen.tiles[cell] != rival.tiles[cell]));
        }
        let solvable = match check(chosen) {
            Ok(_) => true,
            Err(PuzzleError::Unsolvable { .. }) => false,
            Err(misfit) => return Err(PictureError::BadGoal(misfit)),
        };
        let (board, goal) = self.puzzle(chosen, goal);
        let mut warnings = self.warnings.clone();
        if !solvable {
            warnings.push("the board as read cannot reach the goal".to_owned());
        }
        let (corners, unsure) =
            (Corners::of(&self.quad), unsure.into_iter().map(|cell| self.size.cell(cell)).collect());
        Ok(Reading { board, goal, corners, unsure, solvable, method: self.method, others: Vec::new(), warnings })
    }
}
