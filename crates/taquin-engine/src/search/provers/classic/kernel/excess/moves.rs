//! What each move of each tile does to a node, worked out once for a root.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use taquin_model::Direction;
use taquin_model::grid::{Grid, cells, factorial, permutation_rank};

use super::super::super::database::Pattern;
use super::super::super::instance::Instance;
use super::super::super::node::{Layout, Line, PAIR, RESIDUE_SHIFT, Side};
use super::super::super::search_tables::SearchTables;
use super::child::Child;
use super::node::{FIELD_BITS, FIELDS, MOVES, NO_EXCESS, Node, PARTITIONS, SLOTS, TILES};
use crate::tables::zero_aware::MAX_NARROW_PATTERNS;

const SLOTS_PER_SIDE: usize = SLOTS / 2;

/// A word's *code* counts, for each tile, the earlier ones that are on later cells. The i-th count weighs i!.
const CODES: usize = 720;

/// The table's order for each code.
static ORDERS: LazyLock<[u16; CODES]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        let mut reading = Vec::new();
        (0..FIELDS).for_each(|tile| reading.insert(tile - code / factorial(tile) % (tile + 1), tile as u8));
        permutation_rank(&reading) as u16
    })
});

/// What an [outcome](Child::outcome) does in each slot whose pattern has the tile.
#[repr(C, align(64))]
struct Outcomes {
    /// A wasted move leaves the residue 2 away from where any other would.
    words: [[u32; SLOTS]; 16],
    /// One more than what it adds to the excess's byte.
    excesses: [[u64; 2]; 64],
}

static OUTCOMES: Outcomes = {
    let mut outcomes = Outcomes { words: [[0; SLOTS]; 16], excesses: [[0; 2]; 64] };
    let mut at = 0;
    while at < 64 * SLOTS {
        let (outcome, slot) = (at / SLOTS, at % SLOTS);
        let (is_wasted, side) = (outcome >> (slot / MAX_NARROW_PATTERNS) & 1 == 1, slot / SLOTS_PER_SIDE);
        let (is_uphill, is_closer) = (is_wasted == (side == Side::Ahead as usize), outcome >> (PARTITIONS + side) & 1);
        outcomes.words[outcome % 16][slot] = (is_wasted as u32) << 31;
        outcomes.excesses[outcome][side] |= (is_uphill as u64 + is_closer as u64) << (slot % SLOTS_PER_SIDE * 8);
        at += 1;
    }
    outcomes
};

/// A slide's number, and the cells that its tile leaves and enters.
type Slide = (usize, usize, usize);

fn slides(grid: Grid) -> Vec<Slide> {
    let slide = |blank: usize, way: Direction| Some((4 * blank + way as usize, grid.source(blank, way)?, blank));
    cells(grid.open()).flat_map(|blank| Direction::ALL.map(|way| slide(blank, way))).flatten().collect()
}

/// Where a move changes one partition, and how.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Field(u32);

impl Field {
    /// The move adds `change` to the field that is from this bit up in this slot's word.
    fn new(slot: usize, shift: usize, change: i32) -> Field {
        Field(slot as u32 | (shift as u32) << 8 | (change as u32) << 16)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0 as u8)
    }

    /// The word after the move, with its old residue, and the cell that the tile has left.
    #[inline(always)]
    pub fn moved(self, word: u32) -> (u32, u32) {
        let (shift, change) = (self.0 >> 8 & 31, (self.0 as i32 >> 16) as u32);
        (word.wrapping_add(change << shift), (word >> shift & ((1 << FIELD_BITS) - 1)).wrapping_sub(1))
    }
}

/// The addresses are valid for as long as the search's tables live.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(in super::super::super) struct Moves {
    /// For each move, what it adds to each word if it is wasted in no partition.
    changes: [[u32; SLOTS]; MOVES],
    /// For each tile, all ones in the words that have it, and in their bytes among the excesses.
    words: [[u32; SLOTS]; TILES],
    excesses: [[u64; 2]; TILES],
    fields: [[Field; PARTITIONS]; MOVES],
    /// For each slide, the node's bytes for the cells that the tile leaves and enters.
    bytes: [[u8; 2]; MOVES],
    /// For each tile and slide.
    descriptions: [[u32; MOVES]; TILES],
    /// For each code, the offset of its order's row in a table.
    pub(super) rows: [u32; CODES],
    pub(super) bits: [usize; SLOTS],
    pub(super) ranks: usize,
    pub(super) records: usize,
}

impl Moves {
    /// Whether this kernel can search with these tables. Among walls an excess might outgrow its byte.
    pub fn suit(tables: &SearchTables) -> bool {
        let sizes = || tables.databases().flat_map(|(.., each)| each.patterns()).map(|each| each.home.count_ones());
        let has_one_index = sizes().min() == sizes().max() && sizes().all(|size| size as usize <= FIELDS);
        let has_walls = tables.automaton().grid.has_walls();
        tables.is_two_ended() && tables.layout() == Layout::Narrow && has_one_index && !has_walls
    }

    /// Writes the patterns and the board into the root's node too. The tables must [suit](Moves::suit), and
    /// `distances` has each pattern's at the root, in the order of the databases.
    pub fn new(tables: &SearchTables, instance: &Instance, distances: &[u32], root: &mut [Line]) -> Box<Moves> {
        assert!(Moves::suit(tables));
        let (mut moves, slides): (Box<Moves>, _) = (bytemuck::zeroed_box(), slides(instance.grid));
        let node: &mut Node = &mut bytemuck::cast_slice_mut(root)[0];
        let (homes, mut excesses) = ([&instance.homes[..], &instance.unmoved()], [NO_EXCESS; 2]);
        let mut distances = distances.iter();
        for (side, place, database) in tables.databases() {
            let first_slot = (side as usize * PAIR + place) * MAX_NARROW_PATTERNS;
            for (slot, pattern) in (first_slot..).zip(database.patterns()) {
                let homes = homes[side as usize];
                let home = |tile: usize| usize::from(homes[tile]);
                let tiles = instance.tiles().map(|(tile, _)| tile).filter(|&tile| pattern.home >> home(tile) & 1 == 1);
                let mut tiles: Vec<usize> = tiles.collect();
                tiles.sort_by_key(|&tile| pattern.number(home(tile)));
                let distance = *distances.next().expect("each pattern has a distance");
                node.words[slot] = moves.add_pattern(&slides, slot, pattern, &tiles) | distance << RESIDUE_SHIFT;

                let manhattan: usize = tiles.iter().map(|&tile| instance.grid.size.distance(tile, home(tile))).sum();
                let excess = (distance as usize).saturating_sub(manhattan) as u8;
                excesses[side as usize] += u64::from(excess / 2) << (slot % SLOTS_PER_SIDE * 8);
            }
        }
        node.set_excesses(excesses);
        for (tile, _) in instance.tiles() {
            bytemuck::bytes_of_mut(node)[Layout::board_offset(tile)] = tile as u8;
            moves.add_tile(instance.grid, &slides, tile, homes.map(|homes| homes[tile].into()));
        }
        for &(slide, from, to) in &slides {
            moves.bytes[slide] = [from, to].map(|cell| Layout::board_offset(cell) as u8);
        }
        let index = tables.pair(Side::Ahead)[0].patterns()[0].table.index();
        moves.rows = ORDERS.map(|order| u32::from(order) * index.stride() as u32);
        moves.ranks = index.ranks().as_ptr().expose_provenance();
        moves.records = index.records().as_ptr().expose_provenance();
        moves
    }

    /// Puts a pattern into a slot, and returns its fields at the root. Its tiles come in the order of their homes.
    fn add_pattern(&mut self, slides: &[Slide], slot: usize, pattern: &Pattern, tiles: &[usize]) -> u32 {
        let (side, number) = (slot / SLOTS_PER_SIDE, |cell: usize| i32::from(pattern.number(cell)));
        let residue = if side == Side::Ahead as usize { -1 } else { 1 } << RESIDUE_SHIFT;
        let mut word = 0;
        for (&tile, shift) in tiles.iter().zip((FIELDS - tiles.len()..).map(|place| place * FIELD_BITS)) {
            word |= (number(tile) as u32 + 1) << shift;
            self.words[tile][slot] = u32::MAX;
            self.excesses[tile][side] |= 0xff << (slot % SLOTS_PER_SIDE * 8);
            // A table sees the board turned or mirrored, so all slides in one direction change a field alike.
            for &(slide, from, to) in slides {
                let (step, change) = (4 * tile + slide % 4, number(to) - number(from));
                self.changes[step][slot] = ((change << shift) + residue) as u32;
                self.fields[step][slot / MAX_NARROW_PATTERNS] = Field::new(slot, shift, change);
            }
        }
        self.bits[slot] = pattern.table.bits().as_ptr().expose_provenance();
        word
    }

    /// Describes each slide of a tile that has these homes ahead and behind. Its patterns must have been added.
    fn add_tile(&mut self, grid: Grid, slides: &[Slide], tile: usize, homes: [usize; 2]) {
        let slots = self.fields[4 * tile].iter().map(|field| 1 << field.slot()).sum();
        for &(slide, from, to) in slides {
            let closer = homes.map(|home| grid.size.distance(to, home) < grid.size.distance(from, home));
            self.descriptions[tile][slide] = Child::description(4 * tile + slide % 4, closer, slots);
        }
    }

    /// The [description](Child::description) of a child's move, with the slots that have its tile and an excess.
    ///
    /// # Safety
    ///
    /// The parent must be consistent.
    #[inline(always)]
    pub(super) unsafe fn describe(&self, child: Child, parent: &Node) -> u32 {
        // SAFETY: a slide's bytes are the board's, and those hold tiles.
        unsafe {
            let tile = *bytemuck::bytes_of(parent).get_unchecked(usize::from(self.bytes[child.step()][0]));
            self.descriptions.get_unchecked(usize::from(tile))[child.step()] & parent.with_excess
        }
    }

    /// Where a child's next lookup is.
    #[inline(always)]
    pub(super) fn next_field(&self, child: Child) -> Field {
        self.fields[child.step()][child.next_partition() % PARTITIONS]
    }

    /// Makes a settled child's move in a copy of its parent.
    #[inline(always)]
    pub(super) fn make(&self, child: Child, parent: &Node, node: &mut Node) {
        let (tile, outcome, mut words) = (child.tile(), child.outcome(), parent.words);
        for (slot, word) in words.iter_mut().enumerate() {
            let wasted = OUTCOMES.words[outcome % 16][slot] & self.words[tile][slot];
            *word = word.wrapping_add(self.changes[child.step()][slot]) ^ wasted;
        }
        node.words = words;
        let excesses = |side: usize| {
            let own = self.excesses[tile][side];
            let raised = parent.excesses[side].wrapping_add(own & OUTCOMES.excesses[outcome][side]);
            raised.wrapping_sub(own & 0x0101_0101_0101_0101)
        };
        node.set_excesses([excesses(0), excesses(1)]);
        let entered = self.bytes[(parent.state.first_slide() as usize + child.direction()) % MOVES][1];
        bytemuck::bytes_of_mut(node)[usize::from(entered) % size_of::<Line>()] = tile as u8;
    }
}
