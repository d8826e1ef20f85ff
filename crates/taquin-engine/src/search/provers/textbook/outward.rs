//! Dijkstra's search from the goal, for tools that need the true distance of many boards.

use std::sync::Arc;

use taquin_core::StopReason;
use taquin_model::{Board, Direction};

use super::graph::{Graph, Halted, Order};
use crate::search::Context;
use crate::search::heuristics::Estimator;
use crate::search::position::{Cursor, Position, Step};
use crate::search::rules::{MOVE_BITS, Rules, Score};

/// The limits are checked after this many boards, which take well under a millisecond.
const BOARDS_PER_CHECK: u64 = 256;

/// Lists the boards that can reach the goal, the nearest first. Of boards that differ only in tiles which the goal
/// does not name, it lists one.
pub struct Outward {
    rules: Arc<Rules>,
    graph: Graph,
}

impl Outward {
    pub fn new(context: &mut Context) -> Result<Outward, StopReason> {
        let rules = Arc::new(Rules::new(&context.puzzle));
        let mut graph = Graph::new(&rules, Order::Paid, Estimator::none());
        graph.memory = context.prover_memory();
        for goal in rules.goals() {
            context.budget.check()?;
            graph.add_root(&goal, context).map_err(|Halted| why_halted(context))?;
        }
        Ok(Outward { rules, graph })
    }

    /// Goes to the next board, if there is one, and returns the cost of its best solution.
    pub fn advance(&mut self, context: &mut Context) -> Result<Option<u64>, StopReason> {
        if context.counts.expanded.is_multiple_of(BOARDS_PER_CHECK) {
            context.budget.check()?;
        }
        let Some(score) = self.graph.peek() else { return Ok(None) };
        let number = self.graph.take();
        self.graph.expand(number, 0, context, |_, _, _| {}).map_err(|Halted| why_halted(context))?;
        Ok(Some(score >> MOVE_BITS))
    }

    /// The board that [`Outward::advance`] went to.
    pub fn board(&self) -> Board {
        self.rules.board(self.graph.position.board())
    }

    /// One thread's way to look boards up, once all have been listed.
    pub fn reader(&self) -> Reader<'_> {
        Reader { outward: self, position: Position::at_start(&self.rules, Estimator::none()), packed: Vec::new() }
    }
}

fn why_halted(context: &Context) -> StopReason {
    context.budget.check().err().unwrap_or(StopReason::Memory)
}

pub struct Reader<'a> {
    outward: &'a Outward,
    position: Position,
    packed: Vec<u64>,
}

impl Reader<'_> {
    /// The cost of the best solution of a board with the puzzle's tiles, unless it has none. `on_best` gets the way
    /// that the tile slides in each first move of such a solution.
    pub fn look_up(&mut self, board: &Board, mut on_best: impl FnMut(Direction)) -> Option<u64> {
        let rules = &self.outward.rules;
        self.position.load(|kinds| kinds.copy_from_slice(&rules.kinds_of(board)));
        let (score, mut cursor) = (self.score()?, Cursor::default());
        while let Some(step) = self.position.next_step(&mut cursor, None) {
            let paid = self.position.play(step);
            if self.score().map(|rest| rest + paid) == Some(score) {
                on_best(Step::spell(rules.size, [step])[0].direction());
            }
            self.position.play(step.reversed());
        }
        Some(score >> MOVE_BITS)
    }

    fn score(&mut self) -> Option<Score> {
        let graph = &self.outward.graph;
        self.packed.clear();
        graph.packing.pack(self.position.board(), &mut self.packed);
        Some(graph.node(graph.find(&self.packed)?).paid)
    }
}
