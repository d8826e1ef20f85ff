//! Passes over boards with walls and over partial goals, of up to 256 cells: one beam, from either end by turns.

mod evaluator;
mod pairs;

use std::sync::{Arc, OnceLock};

use evaluator::{WallAware, distances_from};
pub(super) use pairs::MAX_CELLS_WITH_PAIRS;
use pairs::Pairs;
use taquin_core::{Reservation, Threads};
use taquin_model::{BlankPath, Board, Content, Goal, Metric, Move, Puzzle, Tile};

use super::beam::{Arena, Beam, MAX_CELLS};
use super::construction;
use super::loops::drop_returns;
use super::pass::{Method, Outcome, Pass};
use crate::search::Context;

/// A pass ends when its best score has not fallen for this many layers, plus one for each cell.
const PATIENCE: usize = 30;
/// Pair tables take as long to fill as a pass of about this width, so narrower passes go without.
const MIN_WIDTH_FOR_PAIRS: usize = 200;

pub(super) struct Irregular {
    /// From the start, and from the goal if that is a whole board.
    sides: Vec<Arc<Side>>,
}

/// The puzzle as it is searched in one direction.
struct Side {
    from: Board,
    to: Board,
    is_backwards: bool,
    counts_turns: bool,
    /// Tiles are numbered by kind. Blanks and walls are 0, and all tiles that the goal does not name share one number.
    arena: Arena,
    homes: Vec<Vec<u8>>,
    /// Without pair tables, and with them.
    evaluators: [OnceLock<WallAware>; 2],
    pair_memory: Option<Reservation>,
}

impl Irregular {
    /// It needs a solution to go by, and a board that is small enough.
    pub fn new(context: &Context) -> Option<Irregular> {
        let (puzzle, best) = (&context.puzzle, context.best().filter(|_| context.puzzle.size().area() <= MAX_CELLS)?);
        let mut goal = puzzle.goal().clone();
        // Distances cannot say which copies or blanks a partial goal leaves free, so those end where they do now.
        if goal.is_partial() && (puzzle.blank_count() > 1 || has_spare_copies(puzzle)) {
            goal = puzzle.start().clone();
            best.moves().iter().try_for_each(|&step| goal.slide(step).map(|_| ())).ok()?;
        }
        let mut sides = vec![Side::new(context, puzzle.start(), &goal, false)];
        sides.extend((!goal.is_partial()).then(|| Side::new(context, &goal, puzzle.start(), true)));
        Some(Irregular { sides: sides.into_iter().map(Arc::new).collect() })
    }
}

/// Whether the goal names some copies of a tile, but not all.
fn has_spare_copies(puzzle: &Puzzle) -> bool {
    let (found, named) = (puzzle.start().census(), puzzle.goal().census());
    found.iter().zip(&named).skip(1).any(|(found, named)| (1..*found).contains(named))
}

impl Side {
    fn new(context: &Context, from: &Board, to: &Board, is_backwards: bool) -> Side {
        let (size, area) = (from.size(), from.size().area());
        let mut named: Vec<Tile> = to.contents().filter_map(Content::number).chain([0]).collect();
        named.sort_unstable();
        named.dedup();
        let kind =
            |content: Content| content.number().map_or(0, |tile| named.binary_search(&tile).unwrap_or(named.len()));
        let is_open = |row: usize, column: usize| !from.is_wall(row * size.width() + column);
        let board = from.contents().map(|content| kind(content) as u8).collect();
        let arena = Arena::new(size.width(), board, from.blank_index(), is_open);

        let mut homes = vec![Vec::new(); named.len() + usize::from(to.is_partial())];
        for cell in to.open_cells() {
            let content = to.content_at(cell);
            homes[if content == Content::Any { named.len() } else { kind(content) }].push(cell as u8);
        }
        // Unnamed tiles may stand anywhere but on the blank's home, and leave the other homes when their owners come.
        if to.is_partial() {
            homes[named.len()] =
                to.open_cells().map(|cell| cell as u8).filter(|cell| !homes[0].contains(cell)).collect();
        }
        // Other blanks are like tiles that are at home anywhere.
        let distances = homes.iter().skip(1).map(|homes| distances_from(&arena, homes));
        let arena = arena.clone().with_distances([[0; MAX_CELLS]].into_iter().chain(distances).collect());
        let is_worth_pairs = area <= MAX_CELLS_WITH_PAIRS && 4 * Pairs::bytes(area) <= context.finder_memory();
        Side {
            from: from.clone(),
            to: to.clone(),
            is_backwards,
            counts_turns: context.puzzle.metric() == Metric::Multi,
            arena,
            homes,
            evaluators: Default::default(),
            pair_memory: is_worth_pairs.then(|| context.tables.memory().reserve(Pairs::bytes(area)).ok()).flatten(),
        }
    }

    fn evaluator(&self, width: usize) -> &WallAware {
        let with_pairs = width >= MIN_WIDTH_FOR_PAIRS && self.pair_memory.is_some();
        let new = || WallAware::new(&self.arena, self.from.size().area(), &self.homes, with_pairs, self.counts_turns);
        self.evaluators[usize::from(with_pairs)].get_or_init(new)
    }

    /// A solution that begins, or from the goal ends, with these steps. What they leave undone is constructed.
    fn solution(&self, path: BlankPath) -> Option<Vec<Move>> {
        let (mut board, size) = (self.from.clone(), self.from.size());
        let mut moves =
            Move::following_blank(size.cell(self.arena.blank.into()), path.into_iter().map(|step| step.opposite()));
        // A step onto another blank is refused, as there is no tile to slide.
        moves.retain(|&step| board.slide(step).is_ok());
        if !board.meets(&self.to) {
            moves.extend(construction::solve(&Puzzle::new(board, &Goal::Board(self.to.clone())).ok()?)?);
        }
        drop_returns(size, &mut moves);
        if self.is_backwards {
            moves = moves.into_iter().rev().map(Move::reversed).collect::<Option<_>>()?;
        }
        Some(moves)
    }
}

impl Method for Irregular {
    fn pass(&mut self, context: &Context) -> Box<dyn Pass> {
        let best = context.best().map_or(0, |best| best.length());
        let is_cost_length = context.puzzle.costs().is_none() && context.puzzle.metric() == Metric::Single;
        // Under other rules a longer path may be cheaper, or have steps onto other blanks.
        let limit =
            if is_cost_length && context.puzzle.blank_count() == 1 { best.saturating_sub(1) } else { best + best / 4 };
        Box::new(IrregularPass {
            waiting: self.sides.clone(),
            attempt: None,
            limit,
            is_cost_length,
            found: None,
            was_full: false,
        })
    }

    fn first_width(&self) -> usize {
        64
    }

    fn depends_on_luck(&self) -> bool {
        false
    }
}

struct IrregularPass {
    /// The sides that are not done. The last is being searched.
    waiting: Vec<Arc<Side>>,
    attempt: Option<Attempt>,
    /// The most moves that a solution may have to be of use, and whether fewer is always better.
    limit: usize,
    is_cost_length: bool,
    /// The shortest solution of this pass.
    found: Option<Vec<Move>>,
    was_full: bool,
}

struct Attempt {
    beam: Beam,
    first_width: usize,
    /// The best score so far, and the depth and place of its node.
    record: (i32, usize, usize),
}

impl IrregularPass {
    /// Ends the search of a side, at the goal or else at its best node.
    fn end_attempt(&mut self) {
        let (Some(side), Some(Attempt { beam, record, .. })) = (self.waiting.pop(), self.attempt.take()) else {
            return;
        };
        let (_, path) = beam.solution().unwrap_or_else(|| beam.path_to(record.1, record.2));
        self.found = self.found.take().into_iter().chain(side.solution(path)).min_by_key(Vec::len);
        if let Some(found) = self.found.as_ref().filter(|_| self.is_cost_length && side.from.blanks().count() == 1) {
            self.limit = self.limit.min(found.len().saturating_sub(1));
        }
    }
}

impl Pass for IrregularPass {
    fn bytes(&self, _threads: usize) -> (usize, usize) {
        (0, Beam::bytes_per_width(self.waiting[0].arena.board.len(), self.limit))
    }

    fn width_for(&self, nodes: f64) -> f64 {
        let depth = self.attempt.as_ref().map_or(0, |attempt| attempt.beam.depth());
        nodes / (self.waiting.len() * self.limit).saturating_sub(depth).max(self.limit / 8 + 1) as f64
    }

    fn moves_if_given_up(&self) -> usize {
        self.limit
    }

    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64) {
        let Some(side) = self.waiting.last() else {
            return (self.found.take().map_or(Outcome::Failed, Outcome::Solved), 1);
        };
        let Attempt { beam, first_width, record } = self.attempt.get_or_insert_with(|| {
            let beam = Beam::new(side.arena.clone(), side.evaluator(width), width, self.limit);
            Attempt { beam, first_width: width, record: (0, 0, 0) }
        });
        let made = beam.advance(side.evaluator(*first_width), width, nodes, threads);
        if beam.is_layer_complete() {
            self.was_full |= 2 * beam.nodes().len() >= width;
            if let Some(leader) = beam.leader() {
                *record = (*record).min((beam.nodes()[leader].score, beam.depth(), leader));
            }
            let has_stalled = beam.depth() > record.1 + PATIENCE + side.from.size().area();
            if beam.solved().is_some() || beam.nodes().is_empty() || has_stalled {
                self.end_attempt();
            }
        }
        (Outcome::Unfinished, made.max(1))
    }

    fn give_up(&mut self) -> Option<Vec<Move>> {
        self.end_attempt();
        self.found.take()
    }

    fn can_widen(&self) -> bool {
        self.was_full
    }
}
