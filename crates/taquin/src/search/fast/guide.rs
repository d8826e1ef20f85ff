use std::sync::Arc;

use super::automaton::Automaton;
use super::node::{Gauges, LAYERS, Node, SLIDES};
use crate::puzzle::{Direction, Puzzle};
use crate::runtime::{Budget, StopReason};
use crate::tables::Tables;
use crate::tables::one_bit::{CellSet, Entry, Grid, MOST_CELLS, MOST_PATTERNS, Partition, Shape, Table, cells, rank};

/// One pattern of one layer, and the table that serves it.
pub(super) struct Pattern {
    home: CellSet,
    /// The table's cell for each of the board's.
    image: [u8; MOST_CELLS],
    pub table: Table,
    pub uphill: u64,
}

/// For one slide and each pattern of a layer, the table's cells that the tile leaves and enters, each as a set.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Ends {
    pub from: [CellSet; MOST_PATTERNS],
    pub to: [CellSet; MOST_PATTERNS],
}

/// All that steers a search: the layers' tables and the automaton. It fits any goal with this blank cell.
pub(super) struct Guide {
    grid: Grid,
    pub layers: [Vec<Pattern>; LAYERS],
    pub ends: [[Ends; SLIDES]; LAYERS],
    pub automaton: Arc<Automaton>,
    /// Each admissible sum, as its patterns' layers and places.
    sums: Vec<Vec<(usize, usize)>>,
}

/// A puzzle's start, with the whole distance of each pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Root {
    node: Node,
    distances: [[u64; MOST_PATTERNS]; LAYERS],
}

impl Guide {
    pub fn open(
        grid: Grid,
        blank: usize,
        partitions: [&Partition; LAYERS],
        automaton: Arc<Automaton>,
        tables: &Tables,
        budget: &Budget,
    ) -> Result<Guide, StopReason> {
        let sums = admissible_sums(partitions);
        let mut layers: [Vec<Pattern>; LAYERS] = Default::default();
        let mut ends = [[Ends::default(); SLIDES]; LAYERS];
        for (layer, partition) in partitions.into_iter().enumerate() {
            let covered =
                partition.iter().try_fold(1 << blank, |so_far, &home| (so_far & home == 0).then_some(so_far | home));
            assert_eq!(covered, Some(grid.all()), "the kernel relies on each tile being in exactly one pattern");
            for (place, &home) in partition.iter().enumerate() {
                let (shape, symmetry) = Shape::of(grid, home, blank);
                for (slide, ends) in ends[layer].iter_mut().enumerate().take(grid.area() * 4) {
                    let from = grid.source(slide / 4, Direction::ALL[slide % 4]).unwrap_or(0);
                    (ends.from[place], ends.to[place]) = (1 << symmetry.image[from], 1 << symmetry.image[slide / 4]);
                }
                let uphill = Gauges::uphill(sums.iter().map(|sum| sum.contains(&(layer, place))));
                let table = Table::open(shape, tables, budget)?;
                layers[layer].push(Pattern { home, image: symmetry.image, table, uphill });
            }
        }
        Ok(Guide { grid, layers, ends, automaton, sums })
    }

    pub fn sum_count(&self) -> usize {
        self.sums.len()
    }

    /// `None` means that a table is damaged in a way that its checksum did not show.
    pub fn root(&self, puzzle: &Puzzle) -> Option<Root> {
        assert!(puzzle.is_plain() && puzzle.size() == self.grid.size);
        let (start, blank) = (puzzle.start().tiles(), puzzle.start().blank_index());
        let home_of = |tile| puzzle.goal().tiles().iter().position(|other| other == tile).expect("the same tiles");
        let homes: Vec<usize> = start.iter().map(home_of).collect();
        let mut root = Root::default();
        root.node.state = self.automaton.start(blank);
        for (layer, patterns) in self.layers.iter().enumerate() {
            for (place, pattern) in patterns.iter().enumerate() {
                let (mut occupied, mut targets) = (0, [0; MOST_CELLS]);
                for (cell, &home) in homes.iter().enumerate().filter(|&(_, &home)| pattern.home >> home & 1 == 1) {
                    assert_ne!(cell, blank, "the guide is for this goal");
                    occupied |= 1 << pattern.image[cell];
                    targets[usize::from(pattern.image[cell])] = pattern.image[home];
                }
                let order = rank(&cells(occupied).map(|cell| targets[cell]).collect::<Vec<u8>>()) as u16;
                let distance = pattern.table.distance(Entry { occupied, order, blank: pattern.image[blank] })?;
                root.node.layers_mut()[layer].cells[place] = occupied | distance << Node::RESIDUE_SHIFT;
                root.node.layers_mut()[layer].orders[place] = order;
                root.distances[layer][place] = distance.into();
            }
        }
        Some(root)
    }

    fn sums_at(&self, root: &Root) -> impl Iterator<Item = u64> {
        self.sums.iter().map(|sum| sum.iter().map(|&(layer, place)| root.distances[layer][place]).sum())
    }

    /// The heuristic's value, which has the parity of every solution's length.
    pub fn estimate(&self, root: &Root) -> u64 {
        self.sums_at(root).max().unwrap_or(0)
    }

    /// Slacks must fit in a byte. No real proof gets near this.
    pub fn highest_bound(&self, root: &Root) -> u64 {
        self.sums_at(root).min().unwrap_or(0) + 2 * Gauges::MOST_SLACK
    }

    /// The root as a node of the iteration with this bound, unless the heuristic already exceeds it.
    pub fn node(&self, root: &Root, bound: u64) -> Option<Node> {
        let slacks = self.sums_at(root).map(|sum| (bound - sum) / 2);
        assert!(bound <= self.highest_bound(root));
        let gauges =
            (self.estimate(root) <= bound).then(|| Gauges::new(slacks, root.distances.iter().flatten().sum()))?;
        Some(Node { gauges, ..root.node })
    }

    /// One child, unless the automaton or the bound cuts it. The kernel does the same for many at once.
    pub fn child(&self, parent: &Node, direction: Direction) -> Option<Node> {
        let state = self.automaton.next(parent.state, direction)?;
        let slide = parent.state.first_slide() as usize + direction as usize;
        let (mut child, mut gauges) = (*parent, parent.gauges.downhill());
        for ((layer, patterns), ends) in child.layers_mut().into_iter().zip(&self.layers).zip(&self.ends) {
            let Ends { from, to } = ends[slide];
            let place = (0..patterns.len()).find(|&place| layer.cells[place] & from[place] != 0)?;
            let (Pattern { table, uphill, .. }, blank) = (&patterns[place], to[place].trailing_zeros() as u8);
            let entry = Entry { occupied: layer.cells[place] & Node::CELLS, order: layer.orders[place], blank };
            let entry = table.after(entry, from[place].trailing_zeros() as usize);
            let higher = (layer.cells[place] >> Node::RESIDUE_SHIFT) + 1;
            let (residue, change) =
                if table.bit(entry) == (higher & 2 != 0) { (higher, *uphill) } else { (higher + 2, 0) };
            (layer.cells[place], layer.orders[place]) = (entry.occupied | residue << Node::RESIDUE_SHIFT, entry.order);
            gauges = gauges.plus(change);
        }
        gauges.is_within_bound().then_some(Node { state, gauges, ..child })
    }
}

/// The layers themselves, and then the other ways to cover each tile once with their patterns.
fn admissible_sums(partitions: [&Partition; LAYERS]) -> Vec<Vec<(usize, usize)>> {
    let whole_layer = |layer: usize| (0..partitions[layer].len()).map(|place| (layer, place)).collect::<Vec<_>>();
    let homes = |sum: &[(usize, usize)]| {
        let mut homes: Vec<CellSet> = sum.iter().map(|&(layer, place)| partitions[layer][place]).collect();
        homes.sort_unstable();
        homes
    };
    let mut sums: Vec<_> = (0..LAYERS).map(whole_layer).collect();
    let mut partial = vec![(Vec::new(), partitions[0].iter().sum::<CellSet>())];
    while let Some((chosen, uncovered)) = partial.pop() {
        if uncovered == 0 {
            if sums.len() < Gauges::MOST_SUMS && sums.iter().all(|sum| homes(sum) != homes(&chosen)) {
                sums.push(chosen);
            }
            continue;
        }
        for (layer, place) in (0..LAYERS).flat_map(whole_layer) {
            let home = partitions[layer][place];
            if home & !uncovered == 0 && home.trailing_zeros() == uncovered.trailing_zeros() {
                partial.push(([&chosen[..], &[(layer, place)]].concat(), uncovered ^ home));
            }
        }
    }
    sums
}
