use std::collections::{HashMap, VecDeque};

use taquin_core::Threads;
use taquin_model::grid::{cells, permutation_rank as rank};

use super::*;

fn grid(size: &str) -> Grid {
    Grid::new(size.parse().unwrap()).unwrap()
}

fn build(size: &str, home: CellSet, threads: usize) -> (u64, Pages) {
    let (shape, _) = Shape::of(grid(size), home, 0);
    let index = Index::new(shape.grid, shape.tiles()).unwrap();
    let mut bits = Pages::zeroed(index.orders() * index.stride()).unwrap();
    let graph = Graph::new(&index, &Budget::unlimited()).unwrap();
    let count = builder::fill((&index, &graph), shape, &mut bits, &Threads::new(threads), &Budget::unlimited(), |_| {});
    (count.unwrap(), bits)
}

#[test]
fn entry_counts_are_the_published_ones() {
    assert_eq!(build("4x4", 0b0011_1110, 1).0, 874_080);
    assert_eq!(build("4x4", 0b0111_1110, 2).0, 11_816_640);
}

#[test]
#[ignore = "builds 220 MB of tables"]
fn large_entry_counts_are_the_published_ones() {
    assert_eq!(build("4x4", 0x00fe, 2).0, 139_849_920);
    assert_eq!(build("4x4", 0xff00, 2).0, 1_425_191_040);
    assert_eq!(build("5x5", 0b11100_11100, 2).0, 181_008_000);
}

#[test]
fn a_pattern_of_the_whole_board_reaches_half_of_its_entries() {
    assert_eq!(build("3x3", 0b1_1111_1110, 1).0, 181_440);
}

#[test]
fn threads_do_not_change_a_table() {
    assert!(*build("4x4", 0b0011_1110, 1).1 == *build("4x4", 0b0011_1110, 3).1);
}

/// Distances by plain search over (the tiles' cells, the blank), in which other tiles move for free.
fn true_distances(shape: Shape) -> HashMap<(Vec<usize>, usize), u32> {
    let mut known = HashMap::new();
    let mut queue = VecDeque::from([(cells(shape.home).collect::<Vec<_>>(), shape.blank, 0)]);
    while let Some((tiles, blank, distance)) = queue.pop_front() {
        if known.contains_key(&(tiles.clone(), blank)) {
            continue;
        }
        for next in cells(shape.grid.open()).filter(|&cell| shape.grid.size.distance(cell, blank) == 1) {
            let moved: Vec<usize> = tiles.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            match moved == tiles {
                true => queue.push_front((moved, next, distance)),
                false => queue.push_back((moved, next, distance + 1)),
            }
        }
        known.insert((tiles, blank), distance);
    }
    known
}

#[test]
fn every_entry_has_its_true_distance() {
    let tables = Tables::new(None, Threads::new(1), 1 << 30);
    for (size, walls, home, blank) in [
        ("3x3", 0, 0b1_1010, 0),
        ("4x3", 0, 0b1001_0011, 6),
        ("2x4", 0, 0b1111_1100, 1),
        ("5x5", 0, 0x22, 0),
        ("6x6", 0, 0x8_0000_0002, 0),
        ("4x3", 0b0010_0000, 0b1000_0000_1111, 4),
        ("7x5", 0x1_1044_0200, 0x4_0000_0001, 1),
    ] {
        let (shape, _) = Shape::of(grid(size).keeping(!walls), home, blank);
        let table = Table::open(shape, &tables, &Budget::unlimited()).unwrap();
        for ((tiles, blank), distance) in true_distances(shape) {
            let occupied = tiles.iter().map(|cell| 1 << cell).sum();
            let order: Vec<u8> =
                cells(occupied).map(|cell| tiles.iter().position(|&c| c == cell).unwrap() as u8).collect();
            let entry = Entry { occupied, order: rank(&order) as u16, blank: blank as u8 };
            assert_eq!(table.distance(entry), Some(distance), "{size} {entry:?}");
        }
    }
}

#[test]
fn a_walk_ends_at_the_true_distance() {
    let (shape, _) = Shape::of(grid("4x3"), 0b1001_0011, 6);
    let table = Table::open(shape, &Tables::new(None, Threads::new(1), 1 << 30), &Budget::unlimited()).unwrap();
    let (truth, root) = (true_distances(shape), Entry { occupied: shape.home, order: 0, blank: shape.blank as u8 });
    let (mut tiles, mut blank, mut slides) = (cells(shape.home).collect::<Vec<_>>(), shape.blank, Vec::new());
    let (mut walks, mut expected) = (Vec::new(), Vec::new());
    for turn in 0..400usize {
        walks.push(slides.clone());
        expected.push(truth[&(tiles.clone(), blank)] as u16);
        let around: Vec<usize> = cells(shape.grid.around(1 << blank) & !(1 << blank)).collect();
        let from = around[turn * turn / 7 % around.len()];
        if let Some(tile) = tiles.iter_mut().find(|cell| **cell == from) {
            *tile = blank;
            slides.push([from as u8, blank as u8]);
        }
        blank = from;
    }
    assert!(expected.iter().any(|&distance| distance > 8));
    assert_eq!(table.distances_after(root, walks.into_iter().map(Vec::into_iter)), Some(expected));
}

#[test]
fn the_walk_downhill_ends_in_a_table_of_nonsense() {
    let (shape, _) = Shape::of(grid("4x4"), 0b1110, 0);
    let sound = Table::open(shape, &Tables::new(None, Threads::new(1), 1 << 30), &Budget::unlimited()).unwrap();
    let table = Table { bits: Arc::new(Pages::zeroed(sound.bits.len()).unwrap()), ..sound };
    assert_eq!(table.distance(Entry { occupied: 0xe000, order: 3, blank: 0 }), None);
}
