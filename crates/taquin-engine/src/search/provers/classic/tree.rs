//! The root of a search from one end, and the tree that grows from it under a bound.

use std::sync::Arc;

use super::instance::Instance;
use super::kernel::Moves;
use super::node::{Layout, Line, PAIR, Side, Slacks, Waste};
use super::search_tables::SearchTables;
use crate::tables::zero_aware::MAX_CELLS;

/// For each side and partition, the place of the pattern that has each tile. Only wide nodes need it.
pub(super) type Owners = [[[u8; MAX_CELLS]; PAIR]; 2];

/// A board as a node. It owns the tables that it was made with, so it cannot be searched with others.
#[derive(Clone)]
pub(super) struct Root {
    tables: Arc<SearchTables>,
    node: Vec<Line>,
    owners: Owners,
    /// For the kernel that follows excesses, where that can be used.
    moves: Option<Arc<Moves>>,
    /// Each partition's whole distance ahead.
    distances: [u64; PAIR],
}

/// A table gave nonsense although its checksum held.
#[derive(Clone, Copy, Debug)]
pub(super) struct DamagedTable;

/// What a two-ended search may waste from its own end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub waste: u64,
    /// It holds for this many moves.
    pub moves: u64,
}

impl Root {
    pub fn new(tables: Arc<SearchTables>, instance: &Instance) -> Result<Root, DamagedTable> {
        let (grid, layout, unmoved) = (instance.grid, tables.layout(), instance.unmoved());
        let (mut node, mut owners) = (vec![Line::default(); tables.lines()], [[[0; MAX_CELLS]; PAIR]; 2]);
        let (mut distances, mut by_pattern) = ([0; PAIR], Vec::new());
        node[0].state = tables.automaton().start(instance.blank);
        for (side, partition, database) in tables.databases() {
            let (homes, blank) = match side {
                Side::Ahead => (&instance.homes, instance.goal_blank),
                Side::Behind => (&unmoved, instance.blank),
            };
            assert_eq!((database.grid(), database.blank()), (grid, blank), "the tables are for this puzzle");
            for (place, pattern) in database.patterns().iter().enumerate() {
                let entry = pattern.entry(homes, instance.blank);
                let distance = pattern.table.distance(entry).ok_or(DamagedTable)?;
                let occupied = pattern.table.index().grid.numbers(entry.occupied);
                layout.write(&mut node, layout.offsets(side, partition, place), occupied, entry.order, distance);
                // Behind, every tile is home, and the distance is 0.
                distances[partition] += u64::from(distance);
                by_pattern.push(distance);
                for (_, tile) in instance.tiles().filter(|&(cell, _)| pattern.home >> homes[cell] & 1 == 1) {
                    owners[side as usize][partition][grid.number(tile)] = place as u8;
                }
            }
        }
        if layout != Layout::Narrow {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut node);
            for (cell, tile) in instance.tiles() {
                bytes[Layout::board_offset(grid.number(cell))] = grid.number(tile) as u8;
            }
        }
        let moves = Moves::suit(&tables).then(|| Arc::from(Moves::new(&tables, instance, &by_pattern, &mut node)));
        Ok(Root { tables, node, owners, moves, distances })
    }

    pub fn tables(&self) -> &Arc<SearchTables> {
        &self.tables
    }

    /// The heuristic's value, which has the parity of every solution's length.
    pub fn estimate(&self) -> u64 {
        self.distances[0].max(self.distances[1])
    }

    /// Slacks must fit in a byte. No real proof gets near this.
    pub fn highest_bound(&self) -> u64 {
        self.distances[0].min(self.distances[1]) + 2 * Slacks::MAX
    }

    /// The tree under a bound from the estimate to [`Root::highest_bound`].
    pub fn tree(&self, bound: u64, allowance: Option<Allowance>) -> Tree {
        assert!((self.estimate()..=self.highest_bound()).contains(&bound));
        let (mut root, slacks) = (self.clone(), self.distances.map(|distance| ((bound - distance) / 2) as u8));
        let Allowance { waste, moves } = allowance.unwrap_or(Allowance { waste: u64::MAX, moves: 0 });
        root.node[0].slacks = Slacks::new(slacks, self.distances.iter().sum::<u64>() as u16);
        root.node[0].waste = Waste::at_root(slacks[0].min(slacks[1]), waste, moves);
        Tree(root)
    }
}

/// A root with its slacks and allowance set. Its node is consistent with its tables, as the kernel needs.
#[derive(Clone)]
pub(super) struct Tree(Root);

impl Tree {
    pub fn tables(&self) -> &SearchTables {
        &self.0.tables
    }

    pub fn root(&self) -> &[Line] {
        &self.0.node
    }

    pub fn owners(&self) -> &Owners {
        &self.0.owners
    }

    pub fn moves(&self) -> Option<&Moves> {
        self.0.moves.as_deref()
    }

    /// Raises the bound by two.
    pub fn loosen(&mut self) {
        let slacks = &mut self.0.node[0].slacks;
        *slacks = slacks.loosened();
        assert!(slacks.is_within_bound(), "a slack has outgrown its byte");
    }
}
