use std::collections::HashSet;

use taquin_core::Threads;

use super::*;

type Walk = Vec<Direction>;

/// Every walk of exactly the automaton's depth that it allows, with the cell where it starts and the one where it ends.
fn allowed(recipe: AutomatonRecipe) -> HashSet<(usize, Walk, usize)> {
    let automaton = recipe.open(&Tables::new(None, Threads::new(1), 1 << 30), &Budget::unlimited()).unwrap();
    let mut walks: Vec<_> = cells(recipe.grid.open()).map(|cell| (cell, Walk::new(), automaton.start(cell))).collect();
    for _ in 0..recipe.depth {
        let mut longer = Vec::new();
        for (start, walk, state) in walks {
            for way in Direction::ALL.into_iter().filter(|&way| state.open() >> way as usize & 1 == 1) {
                longer.push((start, [&walk[..], &[way]].concat(), automaton.rows()[state.row()][way as usize]));
            }
        }
        walks = longer;
    }
    walks.into_iter().map(|(start, walk, state)| (start, walk, state.first_slide() as usize / 4)).collect()
}

/// The first shortest walk to each board at this distance, by breadth-first search over whole boards.
fn first_walks(grid: Grid, depth: usize) -> HashSet<(usize, Walk, usize)> {
    let from = |start: usize| {
        let mut level = vec![((0..grid.area() as u8).collect::<Vec<u8>>(), Walk::new(), start)];
        let mut seen = HashSet::from([level[0].0.clone()]);
        for _ in 0..depth {
            for (board, walk, blank) in std::mem::take(&mut level) {
                for (way, source) in Direction::ALL.into_iter().filter_map(|way| Some((way, grid.source(blank, way)?)))
                {
                    let mut board = board.clone();
                    board.swap(blank, source);
                    if seen.insert(board.clone()) {
                        level.push((board, [&walk[..], &[way]].concat(), source));
                    }
                }
            }
        }
        level.into_iter().map(move |(_, walk, blank)| (start, walk, blank))
    };
    cells(grid.open()).flat_map(from).collect()
}

#[test]
fn from_either_end_it_allows_exactly_the_first_shortest_walks() {
    for (size, walls, depth) in
        [("3x3", 0, 12), ("4x4", 0, 8), ("2x5", 0, 14), ("2x2", 0, 6), ("6x6", 0, 7), ("5x4", 0b100_1000_0000, 10)]
    {
        let grid = Grid::new(size.parse().unwrap()).unwrap().keeping(!walls);
        let expected = first_walks(grid, depth);
        assert!(allowed(AutomatonRecipe { grid, depth, end: End::Start }) == expected, "{size}");
        let backwards = allowed(AutomatonRecipe { grid, depth, end: End::Goal }).into_iter();
        let forwards =
            backwards.map(|(from, walk, to)| (to, walk.iter().rev().map(|way| way.opposite()).collect(), from));
        assert!(forwards.collect::<HashSet<_>>() == expected, "{size}, from the goal");
    }
}

#[test]
fn rows_that_lose_track_of_the_blank_are_refused() {
    let grid = Grid::new("3x3".parse().unwrap()).unwrap();
    let sound = build::rows(grid, 6, End::Start, &Budget::unlimited()).unwrap();
    assert!(Automaton::checked(grid, &sound).is_some());
    assert!(Automaton::checked(grid, &sound[..5]).is_none());
    for (field, value) in [(0, 1 << 30), (0, 0), (3, 1), (4, 31), (4, 1 << 20)] {
        let mut rows = sound.clone();
        rows[0][field] = value;
        assert!(Automaton::checked(grid, &rows).is_none(), "{field} {value}");
    }
}

/// As for the tables that `tables build` stores on a small board: if this fails, raise the version in the name.
#[test]
fn the_reversed_layout_cannot_change_under_its_name() {
    let recipe = AutomatonRecipe { grid: Grid::new("4x3".parse().unwrap()).unwrap(), depth: 10, end: End::Goal };
    let rows = build::rows(recipe.grid, recipe.depth, recipe.end, &Budget::unlimited()).unwrap();
    let file = Tables::file_of(&recipe.name(), bytemuck::cast_slice(&rows));
    let hash = u64::from_le_bytes(file[24..32].try_into().unwrap());
    assert_eq!((&recipe.name()[..], hash), ("automaton-reversed-4x3-10-v1", 0x42dd_b29d_425e_ed60));
}
