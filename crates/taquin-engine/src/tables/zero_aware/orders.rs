//! The order of a pattern's tiles in reading order, as its rank among all orders.

use taquin_model::grid::factorial;

/// With more tiles, ranks would outgrow 16 bits.
pub(crate) const MAX_TILES: usize = 8;

/// For one order: `[i][j]` is the order after its i-th tile becomes its j-th.
pub(crate) type Reorders = [[u16; MAX_TILES]; MAX_TILES];

/// Fills in every move of a tile past fewer than `reach` others. Other entries stay 0.
pub(super) fn fill_reorders(tiles: usize, reach: usize, table: &mut [Reorders]) {
    let weights: Vec<usize> = (0..tiles).map(|at| factorial(tiles - 1 - at)).collect();
    let mut digits = [0; MAX_TILES];
    for (order, reorders) in table.iter_mut().enumerate() {
        for (from, row) in reorders.iter_mut().enumerate().take(tiles) {
            row[from] = order as u16;
            let (mut moved, mut rank) = (digits, order);
            for (to, entry) in row.iter_mut().enumerate().take(tiles.min(from + reach)).skip(from + 1) {
                rank = swap(&mut moved, &weights, to - 1, rank);
                *entry = rank as u16;
            }
            let (mut moved, mut rank) = (digits, order);
            for to in ((from + 1).saturating_sub(reach)..from).rev() {
                rank = swap(&mut moved, &weights, to, rank);
                row[to] = rank as u16;
            }
        }
        for at in (0..tiles).rev() {
            digits[at] = (digits[at] + 1) % (tiles - at);
            if digits[at] != 0 {
                break;
            }
        }
    }
}

/// Swaps the tiles at `at` and `at + 1`, which changes only those two digits of the rank.
#[inline]
fn swap(digits: &mut [usize; MAX_TILES], weights: &[usize], at: usize, rank: usize) -> usize {
    let (first, second) = (digits[at], digits[at + 1]);
    let descending = usize::from(first > second);
    (digits[at], digits[at + 1]) = (second + 1 - descending, first - descending);
    rank + digits[at] * weights[at] + digits[at + 1] * weights[at + 1] - first * weights[at] - second * weights[at + 1]
}
