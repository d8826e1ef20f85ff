//! The expander for any board and rules. It changes one position in place, so it takes one node at a time.

use std::sync::Arc;

use super::{Brood, Expander, Linked, sleepers};
use crate::search::heuristics::Estimator;
use crate::search::position::{Cursor, Position, Step};
use crate::search::provers::textbook::visited::Packing;
use crate::search::rules::{Rules, Score};

#[derive(Clone)]
pub(in super::super) struct AnyBoard {
    rules: Arc<Rules>,
    position: Position,
    /// The steps from the start to the position.
    path: Vec<Step>,
    packing: Packing,
    packed: Vec<u64>,
}

impl AnyBoard {
    pub fn new(rules: &Arc<Rules>, estimator: Estimator) -> AnyBoard {
        let (position, packing) = (Position::at_start(rules, estimator), Packing::new(rules));
        AnyBoard { rules: rules.clone(), position, path: Vec::new(), packing, packed: Vec::new() }
    }

    fn back_up_to(&mut self, depth: usize) {
        for step in self.path.drain(depth..).rev() {
            self.position.play(step.reversed());
        }
    }

    fn is_new(&mut self, child: &Linked<Score>, brood: &Brood<Score>) -> bool {
        brood.repeats.as_ref().is_none_or(|repeats| {
            self.packed.clear();
            self.packing.pack(self.position.board(), &mut self.packed);
            repeats.is_new(&self.packed, child.node, child.sleepers)
        })
    }
}

impl Expander for AnyBoard {
    /// The score paid.
    type Node = Score;

    const BATCH: usize = 1;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn key_words(&self) -> usize {
        self.packing.words
    }

    fn root(&mut self, _first: Step, _ceiling: Score) -> Score {
        self.back_up_to(0);
        0
    }

    fn expand(&mut self, parents: &[Linked<Score>], depth: usize, brood: &mut Brood<Score>) {
        let last = (depth > 0).then_some(parents[0].step);
        if let Some(last) = last {
            // With one node at a time, its parent is still on the path.
            self.back_up_to(depth - 1);
            self.position.play(last);
            self.path.push(last);
        }
        let mut cursor = Cursor::default();
        while let Some(step) = self.position.next_step(&mut cursor, last) {
            let earlier = self.position.blanks().filter(|&blank| blank < step.from.into()).count();
            if earlier < parents[0].sleepers.into() {
                continue;
            }
            brood.generated += 1;
            let paid = parents[0].node + self.position.play(step);
            let estimate = self.position.estimate();
            if paid + estimate >= brood.ceiling {
                brood.beyond = brood.beyond.min(paid + estimate);
            } else if estimate == 0 && self.position.is_goal() {
                brood.goals.push(Linked::awake((), 0, step));
            } else {
                let sleepers = sleepers(self.position.blanks(), step, self.rules.size.width());
                let child = Linked { node: paid, parent: 0, step, sleepers };
                if self.is_new(&child, brood) {
                    brood.children.push(child);
                }
            }
            self.position.play(step.reversed());
        }
    }
}
