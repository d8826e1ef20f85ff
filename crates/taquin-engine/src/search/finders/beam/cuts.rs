//! Chooses the worst scores that a layer keeps, from a sample of its nodes.

use super::arena::MAX_CELLS;
use super::node::{NO_CHILD, Node};

/// About how many nodes are looked at.
const SAMPLE: usize = 1024;

#[derive(Default)]
pub(super) struct Cuts {
    cut: i32,
    /// By the blank's cell and direction, what is added to the cut. Empty if there is no diversity.
    allowances: Vec<[i32; 4]>,
    sample: Vec<i32>,
    groups: Vec<[Vec<i32>; 4]>,
}

impl Cuts {
    /// Cuts that keep about `width` children.
    ///
    /// With diversity, a step whose children all score badly gets an allowance. A trip through a corridor looks bad
    /// until it is nearly over, and would never be made otherwise.
    pub fn choose(&mut self, nodes: &[Node], width: usize, diversity: f32) {
        let sampled = nodes.iter().step_by(nodes.len() / SAMPLE + 1);
        let wanted = (width as u64 * sampled.len() as u64 / nodes.len().max(1) as u64).max(1) as usize;
        self.sample.clear();
        self.allowances.clear();
        if diversity == 0.0 {
            sampled.for_each(|node| self.sample.extend(node.scores));
        } else {
            self.allow(sampled, wanted, diversity);
        }
        let has_enough = wanted <= self.sample.len();
        self.cut = if has_enough { *self.sample.select_nth_unstable(wanted - 1).1 } else { NO_CHILD };
    }

    /// Sets the allowances, and samples the scores less their allowances.
    fn allow<'a>(&mut self, sampled: impl Iterator<Item = &'a Node>, wanted: usize, diversity: f32) {
        self.groups.resize_with(MAX_CELLS, Default::default);
        let mut cells = 0;
        for node in sampled {
            node.ways().for_each(|way| self.groups[usize::from(node.blank)][way].push(node.scores[way]));
            cells = cells.max(usize::from(node.blank) + 1);
        }
        let groups = self.groups[..cells].as_flattened_mut();
        let quota = wanted / groups.iter().filter(|group| !group.is_empty()).count().max(1);
        let last_kept = |group: &mut Vec<i32>| {
            let rank = quota.min(group.len().checked_sub(1)?);
            Some(*group.select_nth_unstable(rank).1)
        };
        let levels: Vec<Option<i32>> = groups.iter_mut().map(last_kept).collect();
        // A step that is too rare for the sample is treated like the worst.
        let worst = levels.iter().flatten().max().copied().unwrap_or(0);
        self.allowances.resize(MAX_CELLS, [0; 4]);
        for ((group, level), allowance) in groups.iter_mut().zip(levels).zip(self.allowances.as_flattened_mut()) {
            *allowance = (level.unwrap_or(worst).saturating_sub(worst) as f32 * diversity) as i32;
            self.sample.extend(group.drain(..).map(|score| score.saturating_sub(*allowance)));
        }
    }

    /// The worst score to keep for each of a node's children.
    #[inline(always)]
    pub fn after(&self, node: &Node) -> [i32; 4] {
        let allowances = self.allowances.get(usize::from(node.blank)).unwrap_or(&[0; 4]);
        allowances.map(|allowance| self.cut.saturating_add(allowance).min(NO_CHILD - 1))
    }
}
