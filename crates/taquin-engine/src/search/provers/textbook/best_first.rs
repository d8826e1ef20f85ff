//! The searches with one frontier: breadth-first, depth-first, Dijkstra, A*, weighted A*, greedy and beam.

use std::sync::Arc;

pub(crate) use super::graph::Order;
use super::graph::{Graph, Halted, UNIT_WEIGHT};
use super::{halt, lightest_step, must_pause};
use crate::search::heuristics::Estimator;
use crate::search::position::Step;
use crate::search::rules::{MOVE_BITS, Rules, Score};
use crate::search::{Context, Search, Turn};

pub(crate) struct BestFirst {
    rules: Arc<Rules>,
    order: Order,
    graph: Graph,
    /// The highest priority that was taken off the frontier; for a beam, the greatest depth.
    highest: Score,
}

impl BestFirst {
    pub fn new(rules: &Arc<Rules>, order: Order, estimator: Estimator) -> BestFirst {
        BestFirst { rules: rules.clone(), order, graph: Graph::new(rules, order, estimator), highest: 0 }
    }

    /// Expands nodes until `generated` reaches `end`.
    fn search(&mut self, context: &mut Context, end: u64) -> Result<Turn, Halted> {
        if self.graph.is_empty() {
            self.graph.add_root(&self.rules.start, context)?;
        }
        while context.counts.generated < end && !must_pause(context) {
            let Some(priority) = self.graph.peek() else {
                if self.graph.first_drop.is_none() {
                    context.prove_unsolvable();
                }
                return Ok(Turn::Done);
            };
            let number = self.graph.take();
            self.highest = self.highest.max(match self.order {
                Order::Beam(_) => self.graph.node(number).depth.into(),
                _ => priority,
            });
            if self.graph.position.is_goal() {
                let steps = self.graph.solution_to(number, context);
                context.offer(Step::spell(self.rules.size, steps));
                return Ok(Turn::Done);
            }
            self.graph.expand(number, 0, context, |_, _, _| {})?;
        }
        Ok(Turn::More)
    }

    /// What no solution can beat. Some node of a best solution always waits in the frontier, so the frontier's lowest
    /// priority is never above that node's.
    fn bound(&self, context: &Context) -> Score {
        let at_depth = |moves: u64| moves.saturating_mul(lightest_step(&self.rules));
        match self.order {
            Order::Depth => at_depth(self.highest >> MOVE_BITS),
            // A beam is a breadth-first search until it drops a node.
            Order::Beam(_) => at_depth(self.highest.min(self.graph.first_drop.map_or(u64::MAX, u64::from))),
            Order::Paid => self.highest,
            Order::Sum(weight) if context.study.is_trusted() => {
                (u128::from(self.highest) * UNIT_WEIGHT / weight) as Score
            }
            Order::Sum(_) | Order::Estimate | Order::Newest => 0,
        }
    }
}

impl Search for BestFirst {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let end = context.counts.generated.saturating_add(self.graph.packing.turn(nodes));
        self.graph.memory = context.prover_memory();
        let turn = self.search(context, end).unwrap_or_else(|Halted| halt(context));
        if self.rules.prove(context, self.bound(context)) { Turn::Done } else { turn }
    }
}
