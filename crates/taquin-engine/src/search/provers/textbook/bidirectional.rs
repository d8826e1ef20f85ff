//! Uniform-cost search from the start and from the goal, until the two meet on a best solution.

use std::sync::Arc;

use super::graph::{Graph, Halted, Order};
use super::{halt, lightest_step, must_pause};
use crate::search::heuristics::Estimator;
use crate::search::position::Step;
use crate::search::rules::{Rules, Score};
use crate::search::{Context, Search, Turn};

pub(super) struct Bidirectional {
    rules: Arc<Rules>,
    forward: Graph,
    /// Every step can be taken back at the same cost, so this is an ordinary search whose roots are the goals.
    backward: Graph,
    /// The best board so far that both have reached: its score in all, and its number in each graph.
    meeting: Option<(Score, [usize; 2])>,
    /// No solution scores less, unless it runs through a board that both have reached.
    unmet_bound: Score,
}

impl Bidirectional {
    pub fn new(rules: &Arc<Rules>) -> Bidirectional {
        let [forward, mut backward] = [(); 2].map(|()| Graph::new(rules, Order::Paid, Estimator::none()));
        // A graph numbers its nodes with 32 bits.
        backward.first_key = 1 << 32;
        Bidirectional { rules: rules.clone(), forward, backward, meeting: None, unmet_bound: 0 }
    }

    /// Expands nodes until `generated` reaches `end`.
    fn search(&mut self, context: &mut Context, end: u64) -> Result<Turn, Halted> {
        if self.forward.is_empty() {
            self.forward.add_root(&self.rules.start, context)?;
            for goal in self.rules.goals() {
                context.budget.check().map_err(|_| Halted)?;
                self.backward.add_root(&goal, context)?;
            }
        }
        while context.counts.generated < end && !must_pause(context) {
            // An unmet solution has a node that waits on each side, and at least one step between the two.
            let tops = self.forward.peek().zip(self.backward.peek());
            self.unmet_bound = tops.map_or(Score::MAX, |(ahead, behind)| ahead + behind + lightest_step(&self.rules));
            match (self.meeting, tops) {
                (Some((score, numbers)), _) if score <= self.unmet_bound => {
                    self.offer(numbers, context);
                    return Ok(Turn::Done);
                }
                (_, Some((ahead, behind))) => self.expand(ahead <= behind, context)?,
                (_, None) => {
                    context.prove_unsolvable();
                    self.unmet_bound = 0;
                    return Ok(Turn::Done);
                }
            }
        }
        Ok(Turn::More)
    }

    fn expand(&mut self, forwards: bool, context: &mut Context) -> Result<(), Halted> {
        let Bidirectional { forward, backward, meeting, .. } = self;
        let (own, other) = if forwards { (forward, backward) } else { (backward, forward) };
        let number = own.take();
        own.expand(number, other.waiting, context, |child, paid, board| {
            let Some(twin) = other.find(board) else { return };
            let score = paid + other.node(twin).paid;
            if meeting.is_none_or(|(best, _)| score < best) {
                *meeting = Some((score, if forwards { [child, twin] } else { [twin, child] }));
            }
        })
    }

    fn offer(&self, [ahead, behind]: [usize; 2], context: &mut Context) {
        let (there, back) = (self.forward.solution_to(ahead, context), self.backward.solution_to(behind, context));
        let steps = there.into_iter().chain(back.into_iter().rev().map(Step::reversed));
        context.offer(Step::spell(self.rules.size, steps));
    }
}

impl Search for Bidirectional {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let end = context.counts.generated.saturating_add(self.forward.packing.turn(nodes));
        [self.forward.memory, self.backward.memory] = [context.prover_memory() / 2; 2];
        let turn = self.search(context, end).unwrap_or_else(|Halted| halt(context));
        let bound = self.unmet_bound.min(self.meeting.map_or(Score::MAX, |(score, _)| score));
        if self.rules.prove(context, bound) { Turn::Done } else { turn }
    }
}
