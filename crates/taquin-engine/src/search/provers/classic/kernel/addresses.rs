//! A pair of pattern databases as bare addresses, in the form that the kernel reads fastest.

use taquin_model::Direction;
use taquin_model::grid::{Grid, cells};

use super::super::database::Pair;
use super::super::node::{Layout, PAIR, RESIDUE_SHIFT, SLIDES, Side};
use crate::tables::zero_aware::{IndexLayout, MAX_NARROW_PATTERNS, MAX_PATTERNS};

/// Each pattern of the pair has a slot: its partition times the patterns that the layout has room for, plus its place.
pub(super) const SLOTS: usize = PAIR * MAX_PATTERNS;

/// A slide, as the kernel reads it.
///
/// For a narrow node there is a *flip* for each pattern of a partition: a bit for each of the slide's two cells, as
/// that pattern's table numbers them, and the pattern's slot. The blank's cell is never occupied, so only the pattern
/// that owns the tile has a cell in common with its flip.
///
/// For a wide node there are the cells that the tile leaves and enters, and then those cells' bytes in the node.
pub(super) type SlideWords = [u32; MAX_NARROW_PATTERNS];

/// A flip's slot is from this bit up, where a pattern has neither cells nor its residue.
pub(super) const FLIP_SLOT_SHIFT: u32 = IndexLayout::NARROW_CELLS as u32;
pub(super) const FLIP_CELLS: u32 = (1 << FLIP_SLOT_SHIFT) - 1;
const _: () = assert!(FLIP_SLOT_SHIFT + (PAIR * MAX_NARROW_PATTERNS).ilog2() <= RESIDUE_SHIFT);

#[repr(C, align(64))]
pub(in super::super) struct Addresses {
    pub(super) slides: [[SlideWords; SLIDES]; PAIR],
    pub(super) records: [usize; SLOTS],
    pub(super) reorders: [usize; SLOTS],
    pub(super) bits: [usize; SLOTS],
    pub(super) ranks: [usize; SLOTS],
    pub(super) strides: [u32; SLOTS],
    /// The byte offsets of the pattern's cells and order in a node.
    pub(super) in_node: [[u16; 2]; SLOTS],
    /// The table's cell for each of the board's.
    pub(super) images: [[u8; Grid::MAX_CELLS + 1]; SLOTS],
    pub(super) index: IndexLayout,
    /// Whether the first slot's ranks, records and reorders serve all patterns, as they do if those are of one size.
    pub(super) has_one_index: bool,
    /// The size of the largest pattern.
    #[cfg(target_arch = "x86_64")]
    pub(super) tiles: usize,
}

impl Addresses {
    /// They are valid for as long as the pair lives.
    pub fn new(pair: &Pair, side: Side, layout: Layout) -> Addresses {
        let grid = pair[0].grid();
        let indexes = || pair.iter().flat_map(|each| each.patterns()).map(|each| each.table.index());
        let mut addresses = Addresses {
            records: [0; SLOTS],
            reorders: [0; SLOTS],
            bits: [0; SLOTS],
            ranks: [0; SLOTS],
            strides: [0; SLOTS],
            in_node: [[0; 2]; SLOTS],
            slides: [[SlideWords::default(); SLIDES]; PAIR],
            images: [[0; Grid::MAX_CELLS + 1]; SLOTS],
            index: IndexLayout::of(grid),
            has_one_index: indexes().zip(indexes().skip(1)).all(|(a, b)| (a.grid, a.tiles) == (b.grid, b.tiles)),
            #[cfg(target_arch = "x86_64")]
            tiles: indexes().map(|index| index.tiles).fold(0, usize::max),
        };
        for (partition, database) in pair.iter().enumerate() {
            let first = partition * if layout == Layout::Narrow { MAX_NARROW_PATTERNS } else { MAX_PATTERNS };
            for (place, pattern) in database.patterns().iter().enumerate() {
                let (slot, index) = (first + place, pattern.table.index());
                addresses.records[slot] = index.records().as_ptr().expose_provenance();
                addresses.reorders[slot] = index.reorders().as_ptr().expose_provenance();
                addresses.bits[slot] = pattern.table.bits().as_ptr().expose_provenance();
                addresses.ranks[slot] = index.ranks().as_ptr().expose_provenance();
                addresses.strides[slot] = index.stride() as u32;
                addresses.in_node[slot] = layout.offsets(side, partition, place).map(|offset| offset as u16);
                cells(grid.open()).for_each(|cell| addresses.images[slot][cell] = pattern.number(cell));
            }
            let words = |from: usize, to: usize| match layout {
                Layout::Narrow => std::array::from_fn(|place| {
                    let (slot, image) = ((first + place) as u32, &addresses.images[first + place]);
                    1 << image[from] | 1 << image[to] | slot << FLIP_SLOT_SHIFT
                }),
                Layout::Wide { .. } => {
                    let byte = |cell: usize| Layout::board_offset(grid.number(cell));
                    [from, to, byte(from), byte(to)].map(|word| word as u32)
                }
            };
            for (blank, direction) in cells(grid.open()).flat_map(|blank| Direction::ALL.map(|way| (blank, way))) {
                if let Some(source) = grid.source(blank, direction) {
                    addresses.slides[partition][4 * blank + direction as usize] = words(source, blank);
                }
            }
        }
        addresses
    }

    /// # Safety
    ///
    /// The offset must be that of a slide, as a child's is.
    #[inline(always)]
    pub(super) unsafe fn slide(&self, offset: usize) -> &SlideWords {
        // SAFETY: the caller's promise.
        unsafe { &*self.slides.as_ptr().byte_add(offset).cast() }
    }
}
