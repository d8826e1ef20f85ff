//! Breadth-first search from the goal, one whole distance at a time. Steps can be taken back, so three layers hold
//! every board that can recur.

use std::sync::Arc;

use taquin_core::StopReason;
use taquin_engine::search::Context;
use taquin_engine::search::heuristics::Estimator;
use taquin_engine::search::position::{Cursor, Position};
use taquin_engine::search::provers::textbook::visited::{Packing, Visited};
use taquin_engine::search::rules::{Kind, Rules};
use taquin_engine::solver::Solver;
use taquin_model::{Board, Puzzle};

use crate::tools::allowance::{Allowance, MemoryShare};

/// The limits are checked after about this many cells have been packed.
const CELLS_PER_CHECK: usize = 1 << 16;

/// Of boards that differ only in tiles which the goal does not name, a layer holds one.
pub(super) struct Layers<'a> {
    solver: &'a Solver,
    allowance: &'a Allowance,
    context: Context,
    rules: Arc<Rules>,
    packing: Packing,
    previous: Visited<()>,
    current: Visited<()>,
    /// A layer with more boards than this is not finished.
    max_boards: usize,
    cells_since_check: usize,
    packed: Vec<u64>,
    is_begun: bool,
}

/// The boards at one distance, in the order of their tiles.
pub(super) struct Layer {
    rules: Arc<Rules>,
    packing: Packing,
    boards: Vec<u64>,
    _memory: MemoryShare,
}

impl<'a> Layers<'a> {
    pub fn new(solver: &'a Solver, puzzle: &Puzzle, allowance: &'a Allowance, max_boards: usize) -> Layers<'a> {
        let (context, rules) = (solver.context(puzzle.clone(), &allowance.share(1)), Arc::new(Rules::new(puzzle)));
        let packing = Packing::new(&rules);
        let (previous, current) = (Visited::new(packing), Visited::new(packing));
        let (cells_since_check, packed, is_begun) = (0, Vec::new(), false);
        Layers {
            solver,
            allowance,
            context,
            rules,
            packing,
            previous,
            current,
            max_boards,
            cells_since_check,
            packed,
            is_begun,
        }
    }

    /// Goes to the next distance, 0 at first, and returns how many boards it has, unless they are too many.
    pub fn advance(&mut self) -> Result<Option<usize>, StopReason> {
        let (mut next, rules) = (Visited::new(self.packing), self.rules.clone());
        self.allowance.check()?;
        if !std::mem::replace(&mut self.is_begun, true) {
            for goal in rules.goals() {
                if !self.add(&goal, &mut next)? {
                    return Ok(None);
                }
            }
        }
        let mut position = Position::at_start(&rules, Estimator::none());
        for number in 0..self.current.notes.len() {
            position.load(|board| self.packing.unpack(self.current.board(number), board));
            let mut cursor = Cursor::default();
            while let Some(step) = position.next_step(&mut cursor, None) {
                position.play(step);
                if !self.add(position.board(), &mut next)? {
                    return Ok(None);
                }
                position.play(step.reversed());
            }
        }
        self.previous = std::mem::replace(&mut self.current, next);
        Ok(Some(self.current.notes.len()))
    }

    /// Puts a board into the next layer if it is new, and returns whether that layer is still small enough.
    fn add(&mut self, board: &[Kind], next: &mut Visited<()>) -> Result<bool, StopReason> {
        self.cells_since_check += board.len();
        if self.cells_since_check >= CELLS_PER_CHECK {
            self.cells_since_check = 0;
            self.allowance.check()?;
        }
        self.packed.clear();
        self.packing.pack(board, &mut self.packed);
        if [&self.previous, &self.current, next].iter().all(|layer| layer.find(&self.packed).is_none()) {
            let why = || self.allowance.check().err().unwrap_or(StopReason::Memory);
            next.insert(&self.packed, (), self.solver.memory().limit() / 3, &self.context).ok_or_else(why)?;
        }
        Ok(next.notes.len() <= self.max_boards)
    }

    /// A copy of the layer that was reached last.
    pub fn keep(&self) -> Result<Layer, StopReason> {
        let (count, packing) = (self.current.notes.len(), self.packing);
        let mut memory = MemoryShare::new(self.solver, 1);
        memory.add(count * (packing.words * size_of::<u64>() + size_of::<u32>()))?;
        let mut numbers: Vec<u32> = (0..count as u32).collect();
        let board = |number: u32| self.current.board(number as usize);
        numbers.sort_unstable_by(|&a, &b| packing.compare(board(a), board(b)));
        let mut boards = Vec::with_capacity(count * packing.words);
        numbers.into_iter().for_each(|number| boards.extend_from_slice(board(number)));
        Ok(Layer { rules: self.rules.clone(), packing, boards, _memory: memory })
    }
}

impl Layer {
    pub fn len(&self) -> usize {
        self.boards.len() / self.packing.words
    }

    pub fn board(&self, index: usize) -> Board {
        let mut kinds = vec![0; self.rules.size.area()];
        self.packing.unpack(&self.boards[index * self.packing.words..][..self.packing.words], &mut kinds);
        self.rules.board(&kinds)
    }
}
