//! The detours that pattern tables add to the Manhattan distance, on a board of any size.

use std::sync::Arc;

use crate::search::general::partition::Partitions;
use crate::search::general::rules::{Kind, Rules, Score};
use crate::tables::valued::MOST_TILES;

pub(super) struct Patterns {
    partitions: Arc<Partitions>,
    parts_by_kind: Vec<Vec<usize>>,
    /// As [`Rules::locate`] lists them, for the tiles that have a table.
    cells: Vec<u16>,
    detours: Vec<Score>,
    totals: [Score; Partitions::MOST],
}

impl Patterns {
    pub fn new(rules: &Rules, partitions: Arc<Partitions>) -> Patterns {
        let (parts_by_kind, detours) = (partitions.parts_by_kind(rules), vec![0; partitions.parts.len()]);
        Patterns { partitions, parts_by_kind, cells: vec![0; rules.size.area()], detours, totals: Default::default() }
    }

    pub fn load(&mut self, rules: &Rules, cells: &[u16]) {
        self.cells.copy_from_slice(cells);
        (0..self.detours.len()).for_each(|part| self.look_up(rules, part, cells[0].into()));
    }

    /// Other parts keep their entries, since the blank stays in its region of their tables.
    #[inline]
    pub fn slide(&mut self, rules: &Rules, kind: Kind, from: usize, to: usize) {
        let parts = self.parts_by_kind[usize::from(kind)].len();
        if parts > 0 {
            let copies = &mut self.cells[rules.group(kind)];
            *copies.iter_mut().find(|cell| usize::from(**cell) == from).expect("the tile was there") = to as u16;
            copies.sort_unstable();
            (0..parts).for_each(|index| self.look_up(rules, self.parts_by_kind[usize::from(kind)][index], from));
        }
    }

    #[inline]
    pub fn total(&self) -> Score {
        self.totals.into_iter().fold(0, Score::max)
    }

    fn look_up(&mut self, rules: &Rules, index: usize, blank: usize) {
        let (part, table) = (&self.partitions.parts[index], &self.partitions.tables[index]);
        let (mut cells, mut count) = ([0; MOST_TILES], 0);
        for tile in part.kinds.iter().flat_map(|&kind| rules.group(kind)) {
            cells[count] = self.cells[tile];
            count += 1;
        }
        let detours = part.unit * Score::from(table.entries()[table.index(&cells[..count], blank)]);
        let total = &mut self.totals[part.partition];
        *total = *total - std::mem::replace(&mut self.detours[index], detours) + detours;
    }
}
