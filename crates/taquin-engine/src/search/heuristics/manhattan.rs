//! Manhattan distance, one axis at a time.

use crate::search::rules::{Kind, Rules, Score};

/// Along one axis, the cheapest way to send the copies of a tile to their homes is in order. So each axis keeps the
/// copies' coordinates sorted, and no copy is ever tied to one home. Tiles that have no fixed homes count for nothing.
#[derive(Clone)]
pub(super) struct Manhattan {
    /// For each axis, coordinates grouped as in [`Rules::homes`].
    places: [Vec<u8>; 2],
    homes: [Vec<u8>; 2],
    /// The score of the vertical steps, and of the horizontal ones.
    pub totals: [Score; 2],
}

impl Manhattan {
    pub fn new(rules: &Rules) -> Manhattan {
        let blank = || [0, 1].map(|_| vec![0; rules.homes.len()]);
        let mut homes = blank();
        project(rules, &rules.homes, &mut homes);
        Manhattan { places: blank(), homes, totals: [0; 2] }
    }

    pub fn load(&mut self, rules: &Rules, cells: &[u16]) {
        project(rules, cells, &mut self.places);
        self.totals = [0; 2];
        for kind in rules.kinds().filter(|&kind| rules.is_placed(kind)) {
            for copy in rules.group(kind) {
                for axis in 0..2 {
                    let steps = self.places[axis][copy].abs_diff(self.homes[axis][copy]);
                    self.totals[axis] += rules.weight(kind) * Score::from(steps);
                }
            }
        }
    }

    /// A tile has gone from one coordinate to the next.
    #[inline]
    pub fn slide(&mut self, rules: &Rules, kind: Kind, axis: usize, from: u8, to: u8) {
        if !rules.is_placed(kind) {
            return;
        }
        let group = rules.group(kind);
        let mut copy = group.start;
        if group.len() > 1 {
            let places = &self.places[axis][group];
            copy += if to > from {
                places.partition_point(|&at| at < to) - 1
            } else {
                places.partition_point(|&at| at < from)
            };
        }
        self.places[axis][copy] = to;
        let (home, weight) = (self.homes[axis][copy], rules.weight(kind));
        let change = if to.abs_diff(home) > from.abs_diff(home) { weight } else { weight.wrapping_neg() };
        self.totals[axis] = self.totals[axis].wrapping_add(change);
    }

    /// The most tiles that must cross one boundary between two rows, or two columns.
    pub fn busiest_boundary(&self, rules: &Rules, axis: usize) -> u64 {
        let mut changes = vec![0_i64; rules.sides()[axis]];
        for copy in rules.kinds().filter(|&kind| rules.is_placed(kind)).flat_map(|kind| rules.group(kind)) {
            let (place, home) = (self.places[axis][copy], self.homes[axis][copy]);
            changes[usize::from(place.min(home))] += 1;
            changes[usize::from(place.max(home))] -= 1;
        }
        let mut crossing = 0;
        let crossings = changes.into_iter().map(|change| {
            crossing += change;
            crossing as u64
        });
        crossings.max().unwrap_or(0)
    }
}

fn project(rules: &Rules, cells: &[u16], coordinates: &mut [Vec<u8>; 2]) {
    let [rows, columns] = coordinates;
    for ((row, column), &cell) in rows.iter_mut().zip(columns.iter_mut()).zip(cells) {
        [*row, *column] = rules.coordinates[usize::from(cell)];
    }
    // Cells ascend within a group, so its rows already do.
    if rules.weights.len() + rules.blank_count() <= cells.len() {
        rules.kinds().for_each(|kind| columns[rules.group(kind)].sort_unstable());
    }
}
