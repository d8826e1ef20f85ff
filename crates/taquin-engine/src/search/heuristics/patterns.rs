//! Reads pattern databases on a board of any size: the detours that add to the Manhattan distance, and the subgoals.

use std::sync::Arc;

use crate::search::heuristics::partition::Partitions;
use crate::search::rules::{Kind, Rules, Score};
use crate::tables::detours::MAX_TILES;

#[derive(Clone)]
pub(super) struct Patterns {
    partitions: Arc<Partitions>,
    parts_by_kind: Vec<Vec<usize>>,
    /// As [`Rules::locate`] lists them, for the tiles that have a table and for up to two blanks.
    cells: Vec<u16>,
    has_table: Vec<bool>,
    /// For each subgoal, its pieces' entries in `cells`.
    pieces: Vec<Vec<u16>>,
    /// The least that one move scores.
    lightest: Score,
    detours: Vec<Score>,
    totals: [Score; Partitions::MAX],
}

impl Patterns {
    pub fn new(rules: &Rules, partitions: Arc<Partitions>) -> Patterns {
        let (parts_by_kind, detours) = (partitions.parts_by_kind(rules), vec![0; partitions.parts.len()]);
        let mut has_table: Vec<bool> = parts_by_kind.iter().map(|parts| !parts.is_empty()).collect();
        partitions.subgoal_kinds.iter().flatten().for_each(|&kind| has_table[usize::from(kind)] = true);
        let pieces =
            |kinds: &Vec<Kind>| kinds.iter().flat_map(|&kind| rules.group(kind)).map(|piece| piece as u16).collect();
        Patterns {
            pieces: partitions.subgoal_kinds.iter().map(pieces).collect(),
            lightest: rules.kinds().map(|kind| rules.weight(kind)).min().unwrap_or(0),
            cells: vec![0; rules.homes.len()],
            totals: Default::default(),
            partitions,
            parts_by_kind,
            has_table,
            detours,
        }
    }

    pub fn load(&mut self, rules: &Rules, cells: &[u16]) {
        self.cells.copy_from_slice(cells);
        (0..self.detours.len()).for_each(|part| self.look_up(rules, part));
    }

    /// Other parts keep their entries, since each blank stays in its region of their tables.
    #[inline]
    pub fn slide(&mut self, rules: &Rules, kind: Kind, from: usize, to: usize) {
        if let Some(blank) = self.cells[..rules.blank_count().min(2)].iter_mut().find(|cell| usize::from(**cell) == to)
        {
            *blank = from as u16;
        }
        let parts = self.parts_by_kind[usize::from(kind)].len();
        if self.has_table[usize::from(kind)] {
            let copies = &mut self.cells[rules.group(kind)];
            *copies.iter_mut().find(|cell| usize::from(**cell) == from).expect("the tile was there") = to as u16;
            copies.sort_unstable();
            (0..parts).for_each(|index| self.look_up(rules, self.parts_by_kind[usize::from(kind)][index]));
        }
    }

    #[inline]
    pub fn total(&self) -> Score {
        self.totals.into_iter().fold(0, Score::max)
    }

    /// Every move changes these entries, so they are read only when they are asked for.
    #[inline]
    pub fn hardest_subgoal(&self) -> Score {
        let tables = self.partitions.subgoals.iter().zip(&self.pieces);
        let moves =
            tables.map(|(table, pieces)| table.moves(pieces.iter().map(|&piece| self.cells[usize::from(piece)])));
        self.lightest * Score::from(moves.max().unwrap_or(0))
    }

    fn look_up(&mut self, rules: &Rules, index: usize) {
        let (part, table) = (&self.partitions.parts[index], &self.partitions.tables[index]);
        let (mut cells, mut count) = ([0; MAX_TILES], 0);
        for tile in part.kinds.iter().flat_map(|&kind| rules.group(kind)) {
            cells[count] = self.cells[tile];
            count += 1;
        }
        let blanks = [0, rules.blank_count().min(2) - 1];
        let blanks = [self.cells[blanks[0]].into(), self.cells[blanks[1]].into()];
        let detours = part.unit * Score::from(table.entries()[table.index(&mut cells[..count], blanks)]);
        let total = &mut self.totals[part.partition];
        *total = *total - std::mem::replace(&mut self.detours[index], detours) + detours;
    }
}
