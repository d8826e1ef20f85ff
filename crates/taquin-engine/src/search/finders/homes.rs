//! Gives each tile and blank a home of its own, where the goal has several that would do.

use taquin_model::{Board, Cell, Size, is_odd_permutation};

/// Up to this many copies of a tile, every exchange of two homes is tried.
const FEW_COPIES: usize = 64;
/// To mend the parity, each copy tries this many of the next, which are near it.
const EXCHANGE_PARTNERS: usize = 8;

pub(super) struct Homes {
    /// Where the content of each cell goes. A wall stays.
    pub homes: Vec<usize>,
    /// The cell of the blank that will do the work.
    pub blank: usize,
    /// Whether that blank alone can make the permutation, as far as parity goes.
    pub has_right_parity: bool,
}

impl Homes {
    /// Each copy gets a home nearby, and two exchange theirs if that mends the parity.
    pub fn new(start: &Board, goal: &Board) -> Homes {
        let (size, groups) = (start.size(), copies(start, goal));
        let mut homes: Vec<usize> = (0..size.area()).collect();
        for (cells, targets) in &groups {
            cells.iter().zip(targets).for_each(|(&cell, &target)| homes[cell] = target);
        }
        let blank = *groups[0].0.iter().min_by_key(|&&cell| from_corner(size, homes[cell])).expect("a blank");
        // A move swaps two cells and takes the blank one step, so those two parities change together.
        let is_right = is_odd_permutation(homes.iter().copied()) == (size.distance(blank, homes[blank]) % 2 == 1);
        let exchange = (!is_right).then(|| cheapest_exchange(size, &groups, &homes, blank)).flatten();
        if let Some((first, second)) = exchange {
            homes.swap(first, second);
        }
        Homes { homes, blank, has_right_parity: is_right || exchange.is_some() }
    }
}

fn from_corner(size: Size, index: usize) -> usize {
    let cell = size.cell(index);
    cell.row().min(size.height() - 1 - cell.row()) + cell.column().min(size.width() - 1 - cell.column())
}

/// The cells that hold one tile's copies, and the cells that they go to.
type Copies = (Vec<usize>, Vec<usize>);

/// The copies of each tile, blanks first, each paired with a home nearby.
fn copies(start: &Board, goal: &Board) -> Vec<Copies> {
    let size = start.size();
    let mut groups = vec![Copies::default(); start.census().len()];
    for cell in start.open_cells() {
        groups[usize::from(start.tiles()[cell])].0.push(cell);
        groups[usize::from(goal.tiles()[cell])].1.push(cell);
    }
    for (cells, homes) in &mut groups {
        pair_by_halving(size, cells, homes);
        if cells.len() <= FEW_COPIES {
            pair_by_exchanging(size, cells, homes);
        }
    }
    groups
}

/// Splits both lists at their medians across the longer side, again and again.
fn pair_by_halving(size: Size, cells: &mut [usize], homes: &mut [usize]) {
    if cells.len() < 2 {
        return;
    }
    let extent = |axis: fn(Cell) -> usize| {
        let values = || cells.iter().chain(homes.iter()).map(|&cell| axis(size.cell(cell)));
        values().max().unwrap_or(0) - values().min().unwrap_or(0)
    };
    let by_column = extent(Cell::column) > extent(Cell::row);
    let key = |&cell: &usize| (if by_column { cell % size.width() } else { 0 }, cell);
    let half = cells.len() / 2;
    cells.select_nth_unstable_by_key(half, key);
    homes.select_nth_unstable_by_key(half, key);
    pair_by_halving(size, &mut cells[..half], &mut homes[..half]);
    pair_by_halving(size, &mut cells[half..], &mut homes[half..]);
}

fn pair_by_exchanging(size: Size, cells: &[usize], homes: &mut [usize]) {
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (first, second) in (0..cells.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
            if exchange_loss(size, [cells[first], cells[second]], [homes[first], homes[second]]) < 0 {
                homes.swap(first, second);
                improved = true;
            }
        }
    }
}

/// How much the squared distances grow if two tiles exchange their homes.
fn exchange_loss(size: Size, cells: [usize; 2], homes: [usize; 2]) -> i64 {
    let squared = |cell: usize, home: usize| (size.distance(cells[cell], homes[home]) as i64).pow(2);
    squared(0, 1) + squared(1, 0) - squared(0, 0) - squared(1, 1)
}

/// The two copies or ghosts that lose least by exchanging their homes, which changes the parity.
fn cheapest_exchange(size: Size, groups: &[Copies], homes: &[usize], blank: usize) -> Option<(usize, usize)> {
    let pairs = groups.iter().flat_map(|(cells, _)| {
        (0..cells.len())
            .flat_map(move |at| cells[at + 1..].iter().take(EXCHANGE_PARTNERS).map(move |&other| (cells[at], other)))
    });
    pairs
        .filter(|&(first, second)| first != blank && second != blank)
        .min_by_key(|&(first, second)| exchange_loss(size, [first, second], [homes[first], homes[second]]))
}
