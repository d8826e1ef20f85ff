//! The steps beyond its Manhattan distance that each tile needs to get around the walls.

use crate::search::rules::{Kind, Rules, Score};

/// The distances of all tiles from all cells are listed only up to this many, which take a few milliseconds.
const MAX_ENTRIES: usize = 1 << 20;

/// Neither these nor linear conflicts know which steps the other has counted, so only the larger total may be added.
#[derive(Clone)]
pub(super) struct Bypasses {
    /// For each kind and cell, the fewest steps away from home, up to 255. Empty unless the kind has one fixed home.
    steps_away: Vec<Vec<u8>>,
    pub total: Score,
}

impl Bypasses {
    pub fn new(rules: &Rules) -> Option<Bypasses> {
        let has_one_home = |kind: Kind| kind > 0 && rules.is_placed(kind) && rules.group(kind).len() == 1;
        let entries = || rules.kinds().filter(|&kind| has_one_home(kind)).count() * rules.size.area();
        if !rules.layout.has_walls() || entries() > MAX_ENTRIES {
            return None;
        }
        let list = |kind: Kind| match has_one_home(kind) {
            true => steps_away(rules, rules.homes[rules.group(kind).start].into()),
            false => Vec::new(),
        };
        Some(Bypasses { steps_away: [0].into_iter().chain(rules.kinds()).map(list).collect(), total: 0 })
    }

    pub fn load(&mut self, rules: &Rules, board: &[Kind]) {
        self.total = board.iter().enumerate().map(|(cell, &kind)| self.score(rules, kind, cell)).sum();
    }

    #[inline]
    pub fn slide(&mut self, rules: &Rules, kind: Kind, from: usize, to: usize) {
        self.total = self.total + self.score(rules, kind, to) - self.score(rules, kind, from);
    }

    /// Each step away from home is one more step back.
    #[inline]
    fn score(&self, rules: &Rules, kind: Kind, cell: usize) -> Score {
        self.steps_away[usize::from(kind)].get(cell).map_or(0, |&steps| 2 * rules.weight(kind) * Score::from(steps))
    }
}

fn steps_away(rules: &Rules, home: usize) -> Vec<u8> {
    let width = rules.size.width() as isize;
    let distance = |cell: usize| {
        (0..2)
            .map(|axis| usize::from(rules.coordinates[cell][axis].abs_diff(rules.coordinates[home][axis])))
            .sum::<usize>()
    };
    let (mut away, mut queue, mut done) = (vec![None; rules.size.area()], vec![(home, 0)], 0);
    away[home] = Some(0);
    while let Some(&(cell, steps)) = queue.get(done) {
        for (stride, _) in [-width, -1, 1, width].into_iter().zip(rules.reach[cell]).filter(|&(_, reach)| reach > 0) {
            let next = cell.wrapping_add_signed(stride);
            if away[next].is_none() {
                away[next] = Some(u8::try_from((steps + 1 - distance(next)) / 2).unwrap_or(u8::MAX));
                queue.push((next, steps + 1));
            }
        }
        done += 1;
    }
    away.into_iter().map(Option::unwrap_or_default).collect()
}
