//! Random layouts of walls.

use taquin_engine::solver::Solver;
use taquin_model::{Board, Content, Goal, Puzzle};

use super::selection::Target;
use super::{Scramble, ScrambleError, Scrambler};
use crate::tools::allowance::Allowance;

/// A board is given up after this many layouts that have none.
const MAX_LAYOUTS: usize = 1000;

impl Scrambler {
    /// Draws layouts until one has such a board.
    pub(super) fn draw_with_walls(
        &mut self,
        solver: &Solver,
        walls: usize,
        target: Target,
        allowance: &mut Allowance,
    ) -> Result<Scramble, ScrambleError> {
        for _ in 0..MAX_LAYOUTS {
            allowance.check().map_err(ScrambleError::Stopped)?;
            let Some(mut walled) = self.with_walls(walls) else { continue };
            let listed = match target {
                Target::Unsolved => Ok(()),
                Target::Exactly(distance) | Target::AtLeast(distance) => {
                    walled.list(solver, &distance.into(), 0, allowance).map(drop)
                }
            };
            match listed.and_then(|()| walled.draw(solver, target, allowance)) {
                Err(ScrambleError::NoneExist { .. } | ScrambleError::AlwaysSolved) => {}
                outcome => return outcome,
            }
        }
        Err(ScrambleError::NoLayout(MAX_LAYOUTS))
    }

    /// The tiles that walls could take the place of.
    pub(super) fn tile_count(&self) -> usize {
        self.goal.open_cells().count() - self.puzzle.blank_count()
    }

    /// A stream for the solved puzzle with walls in place of so many tiles, unless the layout that was drawn has no
    /// room for them. A wall takes a leaf off a random tree over the open cells, so the others stay connected.
    fn with_walls(&mut self, count: usize) -> Option<Scrambler> {
        // A solved start has the tiles that a partial goal leaves out in the order that a named goal expects.
        let solved = if self.puzzle.is_goal(self.puzzle.start()) { self.puzzle.start() } else { &self.goal }.clone();
        let parents = self.spanning_tree(&solved);
        let mut children = vec![0_u8; parents.len()];
        parents.iter().flatten().for_each(|&parent| children[parent] += 1);
        let holds_tile = |cell: usize| solved.tiles()[cell] != 0 && parents[cell].is_some();
        let mut leaves: Vec<usize> =
            (0..parents.len()).filter(|&cell| children[cell] == 0 && holds_tile(cell)).collect();
        let mut is_wall = vec![false; parents.len()];
        for _ in 0..count {
            let cell = self.take_one(&mut leaves)?;
            is_wall[cell] = true;
            let parent = parents[cell]?;
            children[parent] -= 1;
            if children[parent] == 0 && holds_tile(parent) {
                leaves.push(parent);
            }
        }
        let walled = |board: &Board| {
            let contents =
                board.contents().zip(&is_wall).map(|(old, &is_wall)| if is_wall { Content::Wall } else { old });
            Board::from_contents(board.size(), contents).ok()
        };
        let puzzle = Puzzle::new(walled(&solved)?, &Goal::Board(walled(self.puzzle.goal())?)).ok()?;
        Some(Scrambler::new(&puzzle.with_metric(self.puzzle.metric()).ok()?, self.next_seed()))
    }

    /// Each cell's parent in a tree that grows by a random edge at a time. Leaves gather far from the root, so the
    /// root is random too.
    fn spanning_tree(&mut self, board: &Board) -> Vec<Option<usize>> {
        let root = board.open_cells().nth(self.below(board.open_cells().count())).expect("a board has a blank");
        let edges_from = |parent: usize| board.neighbours(parent).map(move |child| (parent, child));
        let mut edges: Vec<(usize, usize)> = edges_from(root).collect();
        let mut parents = vec![None; board.size().area()];
        while let Some((parent, child)) = self.take_one(&mut edges) {
            if child != root && parents[child].is_none() {
                parents[child] = Some(parent);
                edges.extend(edges_from(child));
            }
        }
        parents
    }

    fn take_one<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
