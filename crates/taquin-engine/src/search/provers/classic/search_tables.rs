use std::sync::Arc;

use super::automaton::Automaton;
use super::database::{Database, Pair};
use super::kernel::Addresses;
use super::node::{Layout, Side};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS};

/// All that steers a search from one end. It fits any two boards with the databases' blank cells.
pub(super) struct SearchTables {
    /// The databases ahead, and in a two-ended search those behind. Holding them keeps the addresses valid.
    pairs: Vec<Pair>,
    addresses: Vec<Addresses>,
    layout: Layout,
    automaton: Arc<Automaton>,
}

impl SearchTables {
    pub fn new(ahead: Pair, behind: Option<Pair>, automaton: Arc<Automaton>) -> SearchTables {
        let (pairs, grid): (Vec<Pair>, _) = ([ahead].into_iter().chain(behind).collect(), automaton.grid);
        let agree =
            |[first, second]: &Pair| (first.grid(), second.grid(), first.blank()) == (grid, grid, second.blank());
        assert!(pairs.iter().all(agree), "the kernel relies on all tables being for one grid");
        let patterns = pairs.iter().flatten().map(|database| database.patterns().len()).max().unwrap_or(0);
        let is_narrow = patterns <= MAX_NARROW_PATTERNS && IndexLayout::of(grid) == IndexLayout::NARROW;
        let layout = if is_narrow { Layout::Narrow } else { Layout::Wide { patterns } };
        let sides = pairs.iter().zip([Side::Ahead, Side::Behind]);
        let addresses = sides.map(|(pair, side)| Addresses::new(pair, side, layout)).collect();
        SearchTables { pairs, addresses, layout, automaton }
    }

    pub fn is_two_ended(&self) -> bool {
        self.pairs.len() > 1
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The cache lines of one node.
    pub fn lines(&self) -> usize {
        self.layout.lines(self.is_two_ended())
    }

    pub fn automaton(&self) -> &Arc<Automaton> {
        &self.automaton
    }

    pub fn pair(&self, side: Side) -> &Pair {
        &self.pairs[side as usize]
    }

    /// Every database, with its side and its place in its pair.
    pub fn databases(&self) -> impl Iterator<Item = (Side, usize, &Database)> {
        let sides = self.pairs.iter().zip([Side::Ahead, Side::Behind]);
        sides.flat_map(|(pair, side)| pair.iter().enumerate().map(move |(place, database)| (side, place, &**database)))
    }

    pub fn addresses(&self, side: Side) -> &Addresses {
        &self.addresses[side as usize]
    }
}
