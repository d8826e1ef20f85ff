//! Sets of cells as the bits of a word.

/// Cells as bits, in reading order.
pub type CellSet = u64;

/// The places of a word's ones, lowest first: the cells of a set.
#[inline(always)]
pub fn cells(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many cells of a set come before `cell`.
#[inline]
pub fn before(set: CellSet, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Every subset of `within` that has `count` cells, in ascending order. That is the order of their ranks.
pub fn subsets(within: CellSet, count: usize) -> impl Iterator<Item = CellSet> {
    let lowest = move |count: usize| cells(within).take(count).map(|cell| 1 << cell).sum::<CellSet>();
    let next = move |&set: &CellSet| {
        // The carry runs over the cells that are left out, and what it clears starts again at the bottom.
        let carried = (set | !within).wrapping_add(set & set.wrapping_neg()) & within;
        (set != 0 && carried != 0).then(|| carried | lowest(count - carried.count_ones() as usize))
    };
    std::iter::successors((count <= within.count_ones() as usize).then(|| lowest(count)), next)
}

#[test]
fn subsets_are_those_that_counting_finds() {
    for (within, count) in [(0b1111_1111, 3), (0b1011_0110, 2), (0b110, 2), (0b101, 3), (0b11, 0)] {
        let counted = (0..256).filter(|set: &CellSet| set & !within == 0 && set.count_ones() as usize == count);
        assert!(subsets(within, count).eq(counted), "{within:b} {count}");
    }
}
