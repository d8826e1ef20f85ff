//! Breadth-first search for patterns so small that all of a cohort's orders fit one word. Boards with walls build
//! dozens of these tables for one proof, so each must take only milliseconds.

use taquin_core::{Pages, StopReason};

use super::graph::Graph;
use crate::limits::Budget;

pub(super) const MAX_TILES: usize = 4;

/// The 24 orders of four tiles are three bytes.
const BYTES: usize = 3;

/// For one pair of places: where the orders in each byte of a set go.
type Shuffle = [[u32; 256]; BYTES];

fn shuffle(targets: &[u16]) -> Shuffle {
    std::array::from_fn(|byte| {
        let mut moved = [0; 256];
        for set in 1..256usize {
            let order = 8 * byte + set.trailing_zeros() as usize;
            moved[set] = moved[set & (set - 1)] | 1 << targets.get(order).map_or(order, |&target| target.into());
        }
        moved
    })
}

/// For each side, a word for each cohort with bit 1 of its orders' distances; and how many entries were reached.
pub(super) fn search(graph: &Graph, goal: usize, budget: &Budget) -> Result<([Pages; 2], u64), StopReason> {
    let shuffles: Vec<Shuffle> =
        (0..MAX_TILES * MAX_TILES).map(|at| shuffle(&graph.shuffles[at / MAX_TILES][at % MAX_TILES])).collect();
    let counts = [graph.sides[0].members(), graph.sides[1].members()];
    let mut answers = [Pages::zeroed(counts[0] * 8)?, Pages::zeroed(counts[1] * 8)?];
    let (mut seen, mut arrived) = (counts.map(|count| vec![0u32; count]), counts.map(|count| vec![0u32; count]));
    let (goal_side, goal) = graph.members[goal];
    arrived[usize::from(goal_side)][goal as usize] = 1;
    let (mut frontier, mut reached) = (vec![(0, 0); counts[0].max(counts[1]) + 1], 0);
    for depth in 0.. {
        budget.check()?;
        let side = (depth + usize::from(goal_side)) % 2;
        // Which cohorts have new orders is hard to predict, so they are listed without a branch.
        let mut len = 0;
        for (member, (seen, arrived)) in (0u32..).zip(seen[side].iter_mut().zip(&arrived[side])) {
            frontier[len] = (member, arrived & !*seen);
            len += usize::from(arrived & !*seen != 0);
            *seen |= arrived;
        }
        if len == 0 {
            break;
        }
        let (answers, arrived) = (answers[side].view_mut::<u64>(), &mut arrived[1 - side]);
        for &(member, fresh) in &frontier[..len] {
            reached += u64::from(fresh.count_ones());
            answers[member as usize] |= u64::from(fresh) * u64::from(depth & 2 != 0);
            let [low, middle, high, _] = fresh.to_le_bytes().map(usize::from);
            for edge in graph.sides[side].of(member as usize) {
                let moved = &shuffles[usize::from(edge.places.0) * MAX_TILES + usize::from(edge.places.1)];
                arrived[edge.neighbour as usize] |= moved[0][low] | moved[1][middle] | moved[2][high];
            }
        }
    }
    Ok((answers, reached))
}
