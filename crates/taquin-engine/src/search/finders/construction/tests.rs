//! Solvability and construction against breadth-first search on every small shape, and by replay on large ones.

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_model::{Board, Content, Goal, Puzzle, PuzzleError, Size};

use super::solve;

struct Draws(ChaCha8Rng);

impl Draws {
    fn new(seed: u64) -> Draws {
        Draws(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    /// The first `blanks` open cells are blank, and the rest get tiles from 1 to at most `kinds`.
    fn board(&mut self, size: Size, is_open: impl Fn(usize) -> bool, blanks: usize, kinds: usize) -> Board {
        let mut tiles = std::iter::repeat_n(0, blanks).chain((1..=kinds as u16).cycle()).map(Content::from);
        let contents = (0..size.area()).map(|cell| if is_open(cell) { tiles.next().unwrap() } else { Content::Wall });
        self.shuffle(&Board::from_contents(size, contents).unwrap())
    }

    fn shuffle(&mut self, board: &Board) -> Board {
        let (mut tiles, cells) = (board.tiles().to_vec(), board.open_cells().collect::<Vec<_>>());
        (1..cells.len()).for_each(|last| tiles.swap(cells[last], cells[self.below(last + 1)]));
        board.with_tiles(tiles).unwrap()
    }

    /// Turns each open cell into `?` with a chance of `fourths` in four.
    fn blur(&mut self, board: &Board, fourths: usize) -> Board {
        let blur = |content| if content != Content::Wall && self.below(4) < fourths { Content::Any } else { content };
        Board::from_contents(board.size(), board.contents().map(blur)).unwrap()
    }
}

fn reachable(start: &Board) -> Vec<Board> {
    let (mut seen, mut all) = (HashSet::from([start.clone()]), vec![start.clone()]);
    for next in 0.. {
        let Some(board) = all.get(next).cloned() else { break };
        for step in board.legal_moves() {
            let mut moved = board.clone();
            moved.slide(step).unwrap();
            all.extend(seen.insert(moved.clone()).then_some(moved));
        }
    }
    all
}

#[track_caller]
fn assert_constructs(puzzle: &Puzzle) -> usize {
    let moves = solve(puzzle).unwrap_or_else(|| panic!("{} -> {}", puzzle.start(), puzzle.goal()));
    puzzle.replay(moves).unwrap_or_else(|error| panic!("{error}: {} -> {}", puzzle.start(), puzzle.goal())).length()
}

fn check_every_shape(width: usize, height: usize, max_open: u32, goals: usize) {
    let (size, mut draws) = (Size::new(width, height).unwrap(), Draws::new(1));
    for open in (1..1_u32 << size.area()).filter(|open| open.count_ones() <= max_open) {
        for (blanks, kinds) in [(1, 99), (1, 3), (2, 99), (3, 2)] {
            let start = draws.board(size, |cell| open >> cell & 1 == 1, blanks, kinds);
            let reachable = reachable(&start);
            for round in 0..goals {
                let whole = if round % 2 == 0 {
                    draws.shuffle(&start)
                } else {
                    reachable[draws.below(reachable.len())].clone()
                };
                let goal = draws.blur(&whole, round / 2 % 4);
                let is_solvable = reachable.iter().any(|board| board.meets(&goal));
                let is_certain = blanks == 1 || !start.has_walls();
                match Puzzle::new(start.clone(), &goal.clone().into()) {
                    Ok(puzzle) if is_certain => {
                        let completed = puzzle.completed_goal();
                        assert!(completed.meets(&goal) && reachable.contains(&completed), "{start} -> {goal}");
                        assert_constructs(&puzzle);
                    }
                    Ok(puzzle) => {
                        assert!(solve(&puzzle).is_none_or(|moves| puzzle.replay(moves).is_ok()), "{start} -> {goal}")
                    }
                    Err(error) => {
                        assert!(matches!(error, PuzzleError::Unsolvable { .. }) && !is_solvable, "{start} -> {goal}")
                    }
                }
            }
        }
    }
}

#[test]
fn every_small_shape_agrees_with_breadth_first_search() {
    check_every_shape(3, 3, 8, 16);
    check_every_shape(4, 3, 7, 8);
    [(2, 2), (3, 2), (2, 4), (6, 1)].into_iter().for_each(|(width, height)| check_every_shape(width, height, 8, 64));
}

#[test]
#[ignore = "exhaustive"]
fn every_larger_shape_agrees_with_breadth_first_search() {
    check_every_shape(4, 3, 8, 8);
    check_every_shape(4, 4, 6, 4);
}

#[test]
fn boards_with_scattered_walls_are_solved() {
    let mut draws = Draws::new(2);
    for round in 0..1500 {
        let longest = if round % 100 == 0 { 30 } else { 9 };
        let size = Size::new(2 + draws.below(longest), 2 + draws.below(longest)).unwrap();
        let walls: Vec<bool> = (0..size.area()).map(|cell| cell > 0 && draws.below(12) < round % 5).collect();
        let goal = draws.board(size, |cell| !walls[cell], 1, [9999, 9999, 2, 30][round % 4]);
        let solved = Puzzle::new(goal.clone(), &goal.clone().into()).unwrap();
        let start = solved.shuffled(&mut |count| draws.below(count)).unwrap();
        assert_constructs(&Puzzle::new(start, &draws.blur(&goal, round / 20 % 4).into()).unwrap());
    }
}

#[test]
fn meshes_with_no_square_are_solved() {
    let mut draws = Draws::new(3);
    let shapes = [
        "...../.=.=./.....",
        ".../.=./.../.=./.=./...",
        "....=/.==.=/.==../..=.=/=...=",
        "...==/.=.../...=./==.=./==...",
        ".....=/.===../...==./.=..../.=.===/...===",
        "......./.=.=.=./......./.=.=.=./.......",
        "....../.=.==./...==./.====./......",
    ];
    for (shape, round) in shapes.into_iter().flat_map(|shape| (0..40).map(move |round| (shape, round))) {
        let (rows, cells) = (shape.split('/').count(), shape.replace('/', "").into_bytes());
        let size = Size::new(cells.len() / rows, rows).unwrap();
        let goal = draws.board(size, |cell| cells[cell] == b'.', 1, [99, 99, 4, 12][round % 4]);
        let start = Puzzle::new(goal.clone(), &goal.clone().into()).unwrap().shuffled(&mut |count| draws.below(count));
        assert_constructs(&Puzzle::new(start.unwrap(), &draws.blur(&goal, round / 20).into()).unwrap());
    }
}

#[test]
fn several_blanks_get_tiles_into_dead_ends() {
    let mut draws = Draws::new(6);
    let shapes = [(".=..../....../...=../.=...=/....==", 2), ("..=.../=...../....==/....../.==...", 3)];
    for (shape, blanks) in shapes.into_iter().flat_map(|shape| [shape; 40]) {
        let is_open = |cell: usize| shape.replace('/', "").as_bytes()[cell] == b'.';
        let goal = draws.board(Size::new(6, 5).unwrap(), is_open, blanks, 99);
        assert_constructs(&Puzzle::new(draws.shuffle(&goal), &goal.into()).unwrap());
    }
    let combs = |cell: usize| cell.is_multiple_of(2) || (4..26).contains(&(cell / 30));
    let goal = draws.board(Size::new(30, 30).unwrap(), combs, 200, 9999);
    assert_constructs(&Puzzle::new(draws.shuffle(&goal), &goal.into()).unwrap());
}

#[test]
fn a_row_costs_far_less_than_the_whole_board() {
    let mut draws = Draws::new(4);
    let start = draws.board(Size::new(30, 30).unwrap(), |_| true, 1, 9999);
    // Each of 30 tiles is at most 58 steps from home: one move a step to fetch it, and five to bring it.
    assert!(assert_constructs(&Puzzle::new(start, &Goal::TopRow).unwrap()) < 30 * 58 * 6);
}

#[test]
fn shuffling_reaches_every_board_and_no_other() {
    let mut draws = Draws::new(5);
    for goal in ["1 2 = =/3 4 5 6/= = 7 0", "1 2 3 =/4 0 5 6", "1 2 3/4 = 5/6 7 0"] {
        let goal = goal.parse::<Board>().unwrap();
        let (puzzle, all) = (Puzzle::new(goal.clone(), &goal.clone().into()).unwrap(), reachable(&goal));
        let drawn: HashSet<Board> =
            (0..20 * all.len()).map(|_| puzzle.shuffled(&mut |count| draws.below(count)).unwrap()).collect();
        assert_eq!(drawn, all.into_iter().collect());
    }
}
