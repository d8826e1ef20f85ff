//! An ear decomposition of a mesh: a ring, and paths that are added to it one by one. Every stage is biconnected.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};
use taquin_model::Direction;

use super::router::Router;
use super::theta::Theta;

/// Where a mesh has no 2x2 square, this many junctions are tried for a short ring.
const MAX_JUNCTIONS_TRIED: usize = 32;

/// A path from one cell of the earlier stages to another, both included, over at least one new cell.
pub(super) type Ear = Vec<usize>;

/// The first ring with its first ear, and the later ears. `is_active` marks the mesh's cells.
///
/// The ring lies near `exit`, unless few cells are `named`. The others come as early as they can, since the last ears
/// are solved first.
pub(super) fn decompose(
    router: &mut Router,
    is_active: &[bool],
    exit: usize,
    is_named: impl Fn(usize) -> bool,
) -> (Theta, Vec<Ear>) {
    let mut cells = router.by_distance(&[exit], |cell| is_active[cell]);
    let named: Vec<usize> = cells.iter().copied().filter(|&cell| is_named(cell)).collect();
    // A ring far from a goal's few named cells leaves those to the last ears, and then no other ear needs filling.
    if (1..cells.len() / 2).contains(&named.len()) {
        cells = router.by_distance(&named, |cell| is_active[cell]);
        cells.reverse();
    }
    let ring = first_ring(router, is_active, &cells, &is_named);
    let order = router.by_distance(&ring[..1], |cell| is_active[cell]);
    let ranks: HashMap<usize, usize> = order.into_iter().zip(0..).collect();
    let mut added: HashSet<usize> = HashSet::new();
    let (mut ears, mut border) = (Vec::<Ear>::new(), BinaryHeap::new());
    loop {
        for &cell in ears.last().unwrap_or(&ring) {
            added.insert(cell);
            let around = router.neighbours(cell).filter(|&next| is_active[next] && !added.contains(&next));
            border.extend(around.map(|next| Reverse((is_named(next), ranks[&next], next, cell))));
        }
        let mut nearest = std::iter::from_fn(|| border.pop());
        let Some(Reverse((_, _, first, root))) = nearest.find(|Reverse((_, _, cell, _))| !added.contains(cell)) else {
            break;
        };
        ears.push(ear(
            router,
            [root, first],
            |cell| is_active[cell] && !added.contains(&cell),
            |cell| added.contains(&cell),
        ));
    }
    let first_ear = ears.remove(0);
    (Theta::new(&ring, &first_ear), ears)
}

/// The shortest path from `root` through `first` and other new cells to another old cell.
fn ear(
    router: &mut Router,
    [root, first]: [usize; 2],
    is_new: impl Fn(usize) -> bool,
    is_old: impl Fn(usize) -> bool,
) -> Ear {
    let is_end = |cell: usize| cell != root && is_old(cell);
    let path = router.path_to(first, |cell| is_new(cell) || is_end(cell), is_end).expect("a mesh is biconnected");
    [root].into_iter().chain(path).collect()
}

/// A 2x2 square if there is one, with as few named cells as possible, and else some short ring.
fn first_ring(
    router: &mut Router,
    is_active: &[bool],
    cells: &[usize],
    is_named: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let square = |cell: usize, [one, other]: [Direction; 2]| {
        let side = router.beside(cell, one)?;
        let square = [cell, side, router.beside(side, other)?, router.beside(cell, other)?];
        square.iter().all(|&cell| is_active[cell]).then_some(square)
    };
    let corners = [Direction::Up, Direction::Down].map(|one| [[one, Direction::Left], [one, Direction::Right]]);
    let squares =
        cells.iter().flat_map(|&cell| corners.as_flattened().iter().filter_map(move |&ways| square(cell, ways)));
    if let Some(square) = squares.min_by_key(|square| square.iter().filter(|&&cell| is_named(cell)).count()) {
        return square.to_vec();
    }
    let ways = |&cell: &usize| router.neighbours(cell).filter(|&next| is_active[next]).collect::<Vec<usize>>();
    let junctions: Vec<_> = cells
        .iter()
        .map(|cell| (*cell, ways(cell)))
        .filter(|(_, ways)| ways.len() > 2)
        .take(MAX_JUNCTIONS_TRIED)
        .collect();
    let mut ring = |root: usize, first: usize, ways: &[usize]| {
        ear(router, [root, first], |cell| is_active[cell] && cell != root, |cell| cell != first && ways.contains(&cell))
    };
    let starts = junctions.iter().flat_map(|(root, ways)| ways[1..].iter().map(move |&first| (*root, first, ways)));
    starts.map(|(root, first, ways)| ring(root, first, ways)).min_by_key(Vec::len).expect("a mesh has a junction")
}
