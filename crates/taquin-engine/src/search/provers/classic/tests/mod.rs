//! No finder runs in these tests, so a lost solution shows as a bound that is too high.

mod choice;
mod kernels;
mod one_ended;
mod prover;
mod random_policy;
mod two_ended;

use std::collections::HashMap;
use std::sync::OnceLock;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_core::Threads;
use taquin_model::grid::Grid;
use taquin_model::{Board, Content, Goal, Move, Size};

use super::automaton::AutomatonRecipe;
use super::database::{Database, Pair};
use super::iteration::{Iteration, Outcome};
use super::plan::Plan;
use super::room::Room;
use super::search_tables::SearchTables;
use super::*;
use crate::search::provers::crew::Walk;
use crate::search::provers::work::Subtree;
use crate::tables::Recipe;

/// Tiles in rising order, around walls on the cells of this set.
fn goal_with(size: &str, walls: CellSet, blank: usize) -> Board {
    let size: Size = size.parse().unwrap();
    let content = |cell: usize| match cell {
        _ if walls >> cell & 1 == 1 => Content::Wall,
        _ if cell == blank => Content::Blank,
        _ => Content::Tile(cell as Tile + 1),
    };
    Board::from_contents(size, (0..size.area()).map(content)).unwrap()
}

fn puzzle(start: &Board, goal: &Board) -> Puzzle {
    Puzzle::new(start.clone(), &Goal::Board(goal.clone())).unwrap()
}

fn walk(goal: &Board, steps: usize, seed: u64) -> Puzzle {
    let (mut board, mut random, mut last) = (goal.clone(), ChaCha8Rng::seed_from_u64(seed), None);
    for _ in 0..steps {
        let moves: Vec<Move> = board.legal_moves().filter(|step| step.reversed() != last).collect();
        last = moves.get(random.next_u32() as usize % moves.len().max(1)).copied().or(last.and_then(Move::reversed));
        board.slide(last.unwrap()).unwrap();
    }
    puzzle(&board, goal)
}

/// Boards within `depth` moves of the goal, nearest first, by breadth-first search.
fn distances(goal: &Board, depth: u64) -> Vec<(Board, u64)> {
    let (mut seen, mut list, mut next) = (HashMap::from([(goal.clone(), 0)]), vec![(goal.clone(), 0)], 0);
    while let Some((board, distance)) = list.get(next).cloned().filter(|(_, distance)| *distance < depth) {
        for step in board.legal_moves() {
            let mut child = board.clone();
            child.slide(step).unwrap();
            if seen.insert(child.clone(), distance + 1).is_none() {
                list.push((child, distance + 1));
            }
        }
        next += 1;
    }
    list
}

/// The optimal length by plain IDA* with Manhattan distance, which shares no code with the prover.
fn plain_ida(puzzle: &Puzzle) -> u64 {
    let (grid, goal) = (Grid::of(puzzle.start()).unwrap(), puzzle.goal().tiles());
    let home = |tile: &Tile| goal.iter().position(|other| other == tile).unwrap();
    let mut homes: Vec<usize> = puzzle.start().tiles().iter().map(home).collect();
    let steps: Vec<Vec<i64>> = (0..grid.area())
        .map(|one| (0..grid.area()).map(|other| grid.size.distance(one, other) as i64).collect())
        .collect();
    fn reaches(
        grid: Grid,
        steps: &[Vec<i64>],
        homes: &mut [usize],
        [blank, last]: [usize; 2],
        h: i64,
        left: i64,
    ) -> bool {
        h == 0
            || cells(grid.around(1 << blank) & !(1 << last)).any(|cell| {
                let h = h - steps[cell][homes[cell]] + steps[blank][homes[cell]];
                homes.swap(blank, cell);
                let found = h < left && reaches(grid, steps, homes, [cell, blank], h, left - 1);
                homes.swap(blank, cell);
                found
            })
    }
    let blank = puzzle.start().blank_index();
    let h = cells(grid.open() & !(1 << blank)).map(|cell| steps[cell][homes[cell]]).sum();
    (h..).step_by(2).find(|&bound| reaches(grid, &steps, &mut homes, [blank, blank], h, bound)).unwrap() as u64
}

/// Tables for one goal, which all its puzzles share.
struct Bench {
    context: Context,
    grid: Grid,
    general: Vec<Partition>,
    automaton_depth: usize,
    one_ended: OnceLock<Arc<SearchTables>>,
}

impl Bench {
    fn new(goal: &Board, largest: usize) -> Bench {
        let grid = Instance::of(&puzzle(goal, goal)).unwrap().grid;
        Bench::with(goal, zero_aware::partitions(grid, goal.blank_index(), largest))
    }

    fn with(goal: &Board, general: Vec<Partition>) -> Bench {
        let context = Context::for_test(puzzle(goal, goal));
        Bench {
            grid: Instance::of(&context.puzzle).unwrap().grid,
            context,
            general,
            automaton_depth: 8,
            one_ended: OnceLock::new(),
        }
    }

    fn automaton(&self, end: End) -> Arc<automaton::Automaton> {
        let recipe = AutomatonRecipe { grid: self.grid, depth: self.automaton_depth, end };
        recipe.open(&self.context.tables, &self.context.budget).unwrap()
    }

    fn pair(&self, blank: usize, partitions: &[Partition]) -> Pair {
        let Context { tables, budget, .. } = &self.context;
        [0, 1].map(|at| {
            Database::open(self.grid, blank, &partitions[at % partitions.len()], tables, budget).unwrap().into()
        })
    }

    fn one_ended(&self, puzzle: &Puzzle) -> Plan {
        let instance = Instance::of(puzzle).unwrap();
        let tables =
            || SearchTables::new(self.pair(instance.goal_blank, &self.general), None, self.automaton(End::Start));
        Plan::one_ended(self.one_ended.get_or_init(|| Arc::new(tables())).clone(), &instance).unwrap()
    }

    /// `automata` names the end that each end's automaton was made for.
    fn two_ended_with(&self, puzzle: &Puzzle, share: (u64, u64), automata: [End; 2]) -> Plan {
        let instance = Instance::of(puzzle).unwrap();
        let mut behind = zero_aware::choices(self.grid, &self.general, instance.blank, 0);
        // Without a pattern of one tile, a partition may suit the kernel that follows excesses.
        behind.sort_by_key(Vec::len);
        let pairs = [self.pair(instance.blank, &behind), self.pair(instance.goal_blank, &self.general)];
        Plan::two_ended(&instance, &pairs, &automata.map(|end| self.automaton(end)), share).unwrap()
    }

    fn two_ended(&self, puzzle: &Puzzle, share: (u64, u64)) -> Plan {
        self.two_ended_with(puzzle, share, End::BOTH)
    }
}

fn iteration(plan: &Plan, bound: u64, work: OpenWork, fringe_lines: usize) -> Iteration {
    thread_local!(static SPARES: Arc<Spares> = Arc::default());
    Iteration::new(plan.clone(), bound, work, Room { walkers: usize::MAX, fringe_lines }, SPARES.with(Arc::clone))
}

/// The length of the solution that it finds, which is replayed.
fn run_out(iteration: &mut Iteration, puzzle: &Puzzle, threads: usize, counts: &mut Counts) -> Option<u64> {
    loop {
        match iteration.advance(&Threads::new(threads), 1 << 17, counts) {
            Outcome::Unfinished => {}
            Outcome::Exhausted => return None,
            Outcome::Solved(path) => return Some(puzzle.replay(puzzle.moves_along(path)).unwrap().cost()),
        }
    }
}

fn search(plan: &Plan, puzzle: &Puzzle, bound: u64, threads: usize, counts: &mut Counts) -> Option<u64> {
    run_out(&mut iteration(plan, bound, plan.whole(), 0), puzzle, threads, counts)
}

/// The optimal length, and the nodes that it took.
fn solve(plan: &Plan, puzzle: &Puzzle, fringe_lines: usize, threads: usize) -> (u64, u64) {
    let (mut iteration, mut counts) = (iteration(plan, plan.estimate(), plan.whole(), fringe_lines), Counts::default());
    loop {
        if let Some(length) = run_out(&mut iteration, puzzle, threads, &mut counts) {
            assert_eq!(length, iteration.bound);
            return (length, counts.generated);
        }
        iteration.deepen();
    }
}
