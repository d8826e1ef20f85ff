//! The way back to the last hint's solution, for a player who has left it.

use taquin_engine::search::{Algorithm, Heuristic};
use taquin_model::{Board, Move};

use super::{Coach, Known};
use crate::tools::allowance::Allowance;
use crate::tools::steps::{after, between, joined};

/// Enough to take back about twenty moves, in a few milliseconds. It is spent even when the limits are used up.
const NODES: u64 = 50_000;

/// With several blanks a node reads the whole board, so the search also ends after about this many cells.
const CELLS: u64 = 1 << 27;

impl Coach {
    /// A solution that takes the player's last moves back, and goes on as the last hint did.
    pub(super) fn rejoin(&self, board: &Board, allowance: &Allowance) -> Option<Vec<Move>> {
        let (hinted, known) = self.last_hint.as_ref().filter(|(hinted, _)| hinted.size() == board.size())?;
        let mut places = vec![most_alike(hinted, known, board), 0];
        places.dedup();
        let by_way_of = |place: usize| {
            let (played, rest) = known.line().split_at(place);
            Some(joined(self.way_between(board, after(hinted, played), allowance)?, rest))
        };
        let lines = places.into_iter().filter_map(by_way_of);
        let puzzle = self.puzzle_from(board).ok()?;
        lines
            .filter_map(|line| puzzle.replay(line).ok())
            .min_by_key(|line| line.score())
            .map(|line| line.moves().to_vec())
    }

    fn way_between(&self, from: &Board, to: Board, allowance: &Allowance) -> Option<Vec<Move>> {
        let nodes = if self.puzzle.blank_count() > 1 { NODES.min(CELLS / from.size().area() as u64) } else { NODES };
        let options = allowance.errand(nodes).algorithm(Algorithm::IdaStar).heuristic(Heuristic::Manhattan);
        let mut run = self.solver.start(&between(from, to)?, &options).ok()?;
        while run.advance() {}
        run.best().map(|way| way.moves().to_vec())
    }
}

/// After how many of its moves a solution from `start` last differs from `board` in the fewest cells.
fn most_alike(start: &Board, known: &Known, board: &Board) -> usize {
    let (mut tiles, wanted) = (start.tiles().to_vec(), board.tiles());
    let mut differing = tiles.iter().zip(wanted).filter(|(tile, wanted)| tile != wanted).count();
    let mut best = (differing, 0);
    for (played, step) in (1..).zip(known.line()) {
        let cells = [Some(step.from()), step.to()].map(|cell| board.size().index_of(cell?));
        let [Some(from), Some(to)] = cells else { unreachable!("known lines are legal") };
        let count = |tiles: &[_]| [from, to].into_iter().filter(|&cell| tiles[cell] != wanted[cell]).count();
        differing -= count(&tiles);
        tiles.swap(from, to);
        differing += count(&tiles);
        if differing <= best.0 {
            best = (differing, played);
        }
    }
    best.1
}
