//! Steers a network, which counts single moves, towards the long straight slides of the multi-tile metric.

use super::super::beam::{Arena, Evaluator, Node};
use super::{MOVE, Network};

/// How many single moves it is worth to save a turn.
const TURN: i32 = 2 * MOVE;

/// The network's scores, plus a toll for each turn along the path if turns are what counts.
#[derive(Clone, Copy)]
pub(crate) struct Steering {
    pub network: &'static Network,
    pub counts_turns: bool,
}

impl Evaluator for Steering {
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]) {
        self.network.score(arena, boards, nodes);
        if !self.counts_turns {
            return;
        }
        for node in nodes {
            for way in node.ways() {
                let turns = i32::from(node.turns) + i32::from(node.would_turn(way));
                node.scores[way] = node.scores[way].saturating_add(turns.saturating_mul(TURN));
            }
        }
    }
}
