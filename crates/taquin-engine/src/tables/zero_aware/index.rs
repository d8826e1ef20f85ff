use taquin_core::{Pages, StopReason, prefetch};
use taquin_model::grid::{CellSet, Grid, before, binomial, cells, factorial, subsets};

use super::MAX_CELLS;
use super::orders::{self, Reorders};

/// The record of a set's regions has this many bits for each cell, and this many for the number of its first cohort.
const REGION_BITS: usize = 4;
const COHORT_BITS: usize = 24;

/// How an index is laid out, which depends only on the number of open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IndexLayout {
    /// A set's rank is the sum of one lookup for this many low cells and one for the rest.
    pub low_cells: usize,
    /// The words of one set's record: the region of each cell, and in the top bits the first cohort's number.
    pub record_words: usize,
}

impl IndexLayout {
    /// That of all boards of up to [`IndexLayout::NARROW_CELLS`], for which vector code is written.
    pub const NARROW: IndexLayout = IndexLayout::for_cells(IndexLayout::NARROW_CELLS);
    pub const NARROW_CELLS: usize = 26;
    pub const COHORT_SHIFT: u32 = u32::BITS - COHORT_BITS as u32;
    const WIDEST: IndexLayout = IndexLayout::for_cells(MAX_CELLS);

    const fn for_cells(cells: usize) -> IndexLayout {
        IndexLayout { low_cells: cells.div_ceil(2), record_words: (cells * REGION_BITS + COHORT_BITS).div_ceil(32) }
    }

    pub fn of(grid: Grid) -> IndexLayout {
        assert!(grid.open_count() <= MAX_CELLS);
        IndexLayout::for_cells(grid.open_count().max(IndexLayout::NARROW_CELLS))
    }

    /// The cohort for a blank on the cell with this number, given the words of the occupied set's record.
    #[inline(always)]
    pub fn cohort(self, word: impl Fn(usize) -> u32, blank: usize) -> u32 {
        let region = word(blank / 8).wrapping_shr((REGION_BITS * blank) as u32) & 15;
        (word(self.record_words - 1) >> IndexLayout::COHORT_SHIFT) + region
    }
}

const _: () = assert!(IndexLayout::NARROW.record_words == 4 && REGION_BITS == 4);

/// The numbering of entries that all patterns of one size on one grid share. Its arrays go by the cells'
/// [numbers](Grid::number), so walls take no room.
///
/// It is computed and never read from a file, so the search kernel may trust it.
pub(crate) struct Index {
    pub grid: Grid,
    pub tiles: usize,
    pub cohorts: usize,
    layout: IndexLayout,
    /// The ranks of the low cells, then those of the high cells.
    ranks: Vec<u32>,
    records: Pages,
    reorders: Pages,
}

impl Index {
    /// About how much memory an index takes.
    pub fn bytes(grid: Grid, tiles: usize) -> usize {
        let IndexLayout { low_cells, record_words } = IndexLayout::of(grid);
        let words = binomial(grid.open_count(), tiles) as usize * record_words + (2 << low_cells);
        words * size_of::<u32>() + factorial(tiles) * size_of::<Reorders>()
    }

    /// It fails if the cohorts outgrow their bits, as those of a table that no memory would hold do.
    pub fn new(grid: Grid, tiles: usize) -> Result<Index, StopReason> {
        let layout = IndexLayout::of(grid);
        let words = binomial(grid.open_count(), tiles) as usize * layout.record_words;
        let (mut records, mut cohorts) = (Pages::zeroed(words * size_of::<u32>())?, 0);
        let sets = records.view_mut::<u32>().chunks_mut(layout.record_words).zip(subsets(grid.open(), tiles));
        for (record, occupied) in sets {
            record[layout.record_words - 1] = (cohorts as u32) << IndexLayout::COHORT_SHIFT;
            for (number, region) in grid.regions(occupied).enumerate() {
                if number >> REGION_BITS != 0 || cohorts >> COHORT_BITS != 0 {
                    return Err(StopReason::Memory);
                } else if number > 0 {
                    for cell in cells(grid.numbers(region)) {
                        record[cell / 8] |= (number as u32) << (REGION_BITS * (cell % 8));
                    }
                }
                cohorts += 1;
            }
        }
        let mut reorders = Pages::zeroed(factorial(tiles) * size_of::<Reorders>())?;
        orders::fill_reorders(tiles, grid.size.width(), reorders.view_mut());
        Ok(Index { grid, tiles, cohorts, layout, ranks: rank_tables(grid, tiles), records, reorders })
    }

    pub fn orders(&self) -> usize {
        factorial(self.tiles)
    }

    /// The bytes that one order's cohorts take in a table.
    pub fn stride(&self) -> usize {
        self.cohorts.div_ceil(64) * 8
    }

    pub fn ranks(&self) -> &[u32] {
        &self.ranks
    }

    /// For each set of occupied cells, by rank, the record of its regions.
    pub fn records(&self) -> &[u32] {
        self.records.view()
    }

    pub fn reorders(&self) -> &[Reorders] {
        self.reorders.view()
    }

    /// A set's record, and the words after it.
    #[inline(always)]
    fn record(&self, occupied: CellSet) -> &[u32] {
        let (set, IndexLayout { low_cells, record_words }) = (self.grid.numbers(occupied), self.layout);
        let (low, high) = ((set & ((1 << low_cells) - 1)) as usize, (set >> low_cells) as usize);
        let rank = self.ranks[low] + self.ranks[(1 << low_cells) + high];
        &self.records()[rank as usize * record_words..]
    }

    /// Fetches what [`Index::cohort`] will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, occupied: CellSet) {
        prefetch(self.record(occupied).as_ptr());
    }

    #[inline(always)]
    pub fn cohort(&self, occupied: CellSet, blank: usize) -> usize {
        let record = self.record(occupied);
        self.layout.cohort(|word| record[word], self.grid.number(blank)) as usize
    }

    /// Every cohort in order, as its occupied cells and the blank's region.
    pub(super) fn each_cohort(&self) -> impl Iterator<Item = (CellSet, CellSet)> {
        subsets(self.grid.open(), self.tiles).flat_map(|set| self.grid.regions(set).map(move |region| (set, region)))
    }

    /// Every slide of an occupied cell's tile into the blank's region.
    #[inline]
    pub(super) fn slides(&self, occupied: CellSet, region: CellSet) -> impl Iterator<Item = Slide> {
        cells(occupied & self.grid.around(region)).flat_map(move |from| {
            cells(self.grid.around(1 << from) & region).map(move |to| Slide::new(occupied, from, to))
        })
    }
}

/// One pattern tile's move. The blank is on `from` afterwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    pub from: usize,
    pub occupied: CellSet,
    /// The tile's place in reading order, before and after.
    pub places: (usize, usize),
}

impl Slide {
    #[inline]
    pub fn new(occupied: CellSet, from: usize, to: usize) -> Slide {
        let after = occupied ^ 1 << from ^ 1 << to;
        Slide { from, occupied: after, places: (before(occupied, from), before(after, to)) }
    }
}

/// The i-th lowest cell c, from 1, adds `binomial(c, i)` to a set's rank.
fn rank_tables(grid: Grid, tiles: usize) -> Vec<u32> {
    let (count, low_cells) = (grid.open_count(), IndexLayout::of(grid).low_cells);
    let choose: Vec<[u32; IndexLayout::WIDEST.low_cells + 1]> = (0..count)
        .map(|cell| std::array::from_fn(|place| if place <= tiles { binomial(cell, place) as u32 } else { 0 }))
        .collect();
    let mut ranks = vec![0; (1 << low_cells) + (1 << count.saturating_sub(low_cells))];
    let (low, high) = ranks.split_at_mut(1 << low_cells);
    for set in 1..1usize << count.min(low_cells) {
        let top = set.ilog2() as usize;
        low[set] = low[set ^ 1 << top] + choose[top][set.count_ones() as usize];
    }
    for set in 1..high.len() {
        let place = (tiles + 1).saturating_sub(set.count_ones() as usize);
        high[set] = high[set & (set - 1)] + choose[low_cells + set.trailing_zeros() as usize][place];
    }
    ranks
}
