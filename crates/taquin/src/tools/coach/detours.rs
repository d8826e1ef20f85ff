//! Stretches of a person's solve that can be played shorter.
//!
//! Overlapping windows of the moves are shortened one by one. Where the old and the new moves pass through the same
//! board, a window falls into separate detours. Of all those, the ones that save most without overlapping are kept.

use std::collections::HashMap;

use taquin_engine::solver::Run;
use taquin_model::{Board, Move, Puzzle, Tile};
use xxhash_rust::xxh3::xxh3_64;

use super::Coach;
use super::losses::MAX_READABLE_MOVES;
use crate::tools::allowance::{Allowance, MemoryShare, board_bytes, list_bytes};
use crate::tools::steps::{after, between, play};

/// The lengths of the windows, in single-tile moves. A person learns little from a longer stretch.
const WINDOWS: [usize; 3] = [16, 32, 64];

/// A window of n moves gets this many times n² nodes, which is enough for a beam that seldom misses a shorter line.
const NODES_PER_SQUARED_MOVE: u64 = 16;

/// A longer solution is not compared with the moves that were played, since it takes a hash table of its boards.
const MAX_COMPARED_MOVES: usize = 1 << 14;

/// The detours may take one part in this many of the solver's memory.
const MEMORY_PARTS: usize = 8;

/// A stretch of moves that can be played at a lower cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detour {
    /// The place of its first single-tile move, from 1.
    pub from: usize,
    /// The place of its last.
    pub to: usize,
    /// The board before it.
    pub board: Board,
    /// What `better` saves.
    pub lost: u64,
    /// Moves that lead from `board` to the same board as the stretch does.
    pub better: Vec<Move>,
}

impl Detour {
    pub(super) fn len(&self) -> usize {
        self.to + 1 - self.from
    }
}

/// The detours that have been found in some moves. They may overlap.
pub(super) struct Candidates<'a> {
    puzzle: Puzzle,
    moves: &'a [Move],
    detours: Vec<Detour>,
    memory: MemoryShare,
}

impl Coach {
    /// Looks for detours in legal moves from the start, the shortest windows first.
    pub(super) fn find_detours<'a>(&self, moves: &'a [Move], allowance: &mut Allowance) -> Candidates<'a> {
        let memory = MemoryShare::new(&self.solver, MEMORY_PARTS);
        let mut found = Candidates { puzzle: self.puzzle.clone(), moves, detours: Vec::new(), memory };
        // A multi-tile move is never cut in two.
        let step_end = |place: usize| {
            let starts_step = |&place: &usize| {
                self.puzzle.metric().starts_move(Some(moves[place - 1].direction()), moves[place].direction())
            };
            (place..moves.len()).find(starts_step).unwrap_or(moves.len())
        };
        for length in WINDOWS {
            let (mut board, mut first) = (self.puzzle.start().clone(), 0);
            while allowance.check().is_ok() {
                let end = step_end(first + length);
                if let Some(line) = self.shorten_window(&board, &moves[first..end], allowance) {
                    found.compare(&board, first..end, &line, allowance);
                }
                if end == moves.len() {
                    break;
                }
                let next = step_end(first + length / 2);
                play(&mut board, moves[first..next].iter().copied());
                first = next;
            }
            if length >= moves.len() {
                break;
            }
        }
        found
    }

    fn shorten_window(&self, board: &Board, window: &[Move], allowance: &mut Allowance) -> Option<Vec<Move>> {
        let puzzle = between(board, after(board, window))?.with_metric(self.puzzle.metric()).ok()?;
        let puzzle = match self.puzzle.costs() {
            Some(costs) => puzzle.with_costs(costs.to_vec()).ok()?,
            None => puzzle,
        };
        let nodes =
            (NODES_PER_SQUARED_MOVE * (window.len() as u64).pow(2)).min(allowance.nodes_left().unwrap_or(u64::MAX));
        let options = allowance.timed_errand(nodes).known_solution(window.to_vec());
        let mut context = self.solver.context(puzzle, &options);
        // A window is done before more threads would have started.
        context.threads = context.threads.at_most(1);
        let answer = Run::shortening(context, &options).and_then(Run::complete).ok()?;
        allowance.charge(answer.counts);
        Some(answer.solution.moves().to_vec())
    }
}

impl Candidates<'_> {
    /// Adds the detours that show between all the moves and another line from the start.
    pub fn compare_whole(&mut self, line: &[Move], allowance: &mut Allowance) {
        if line.len() <= MAX_COMPARED_MOVES {
            self.compare(&self.puzzle.start().clone(), 0..self.moves.len(), line, allowance);
        }
    }

    /// Adds the detours that show between some of the moves and another line from the same board.
    fn compare(&mut self, start: &Board, places: std::ops::Range<usize>, line: &[Move], allowance: &mut Allowance) {
        let mut other = Walk::new(start);
        let mut on_line = HashMap::from([(other.hash, (0, 0))]);
        for step in self.puzzle.metric().steps(line) {
            other.take(&self.puzzle, step);
            on_line.insert(other.hash, (other.played, other.cost));
        }
        let (played, mut own, mut board) = (&self.moves[places.clone()], Walk::new(start), start.clone());
        // The moves and their cost on each line, up to the last board that both pass through.
        let (mut own_fork, mut other_fork) = ((0, 0), (0, 0));
        for step in self.puzzle.metric().steps(played) {
            own.take(&self.puzzle, step);
            let Some(&joint) = on_line.get(&own.hash).filter(|joint| joint.0 >= other_fork.0) else { continue };
            let (lost, better) =
                ((own.cost - own_fork.1).saturating_sub(joint.1 - other_fork.1), &line[other_fork.0..joint.0]);
            let bytes = 2 * size_of::<Detour>() + board_bytes(&board) + list_bytes(better);
            // Equal hashes only suggest equal boards.
            if lost > 0 && self.memory.add(bytes).is_ok() && leads_to(&board, better, &own.board) {
                let (from, to) = (places.start + own_fork.0 + 1, places.start + own.played);
                self.detours.push(Detour { from, to, board: board.clone(), lost, better: better.to_vec() });
                allowance.set_aside(board.size().area() + better.len());
            }
            play(&mut board, played[own_fork.0..own.played].iter().copied());
            (own_fork, other_fork) = ((own.played, own.cost), joint);
        }
    }

    /// The detours that save most without overlapping, in order.
    pub fn best_savings(&mut self) -> Vec<Detour> {
        self.chosen(WINDOWS[WINDOWS.len() - 1])
    }

    /// Like [`Candidates::best_savings`], but in pieces that a person can follow, where there are such.
    pub fn readable(&mut self) -> Vec<Detour> {
        self.chosen(MAX_READABLE_MOVES)
    }

    /// The detours that save most without overlapping, in order. One of more than `max_moves` counts only where it
    /// hides no shorter one, and the fewer moves they cover the better.
    fn chosen(&mut self, max_moves: usize) -> Vec<Detour> {
        self.detours.sort_by_key(|detour| (detour.to, detour.from));
        let before = |detour: &Detour| self.detours.partition_point(|earlier| earlier.to < detour.from);
        // For each number of candidates, the worth of the best choice among those.
        let mut worths = vec![(0, 0, 0)];
        for detour in &self.detours {
            let (short, long, covered) = worths[before(detour)];
            let (short, long) = match detour.len() <= max_moves {
                true => (short + detour.lost, long),
                false => (short, long + detour.lost),
            };
            worths.push(worths[worths.len() - 1].max((short, long, covered - detour.len() as i64)));
        }
        let (mut chosen, mut count) = (Vec::new(), self.detours.len());
        while count > 0 {
            count -= 1;
            if worths[count + 1] > worths[count] {
                chosen.push(self.detours[count].clone());
                count = before(&self.detours[count]);
            }
        }
        chosen.reverse();
        chosen
    }

    /// The moves with the chosen detours cut short.
    pub fn shortened(&mut self) -> Vec<Move> {
        let (mut line, mut done) = (Vec::new(), 0);
        for detour in self.best_savings() {
            line.extend(&self.moves[done..detour.from - 1]);
            line.extend(detour.better);
            done = detour.to;
        }
        line.extend(&self.moves[done..]);
        line
    }
}

fn leads_to(start: &Board, moves: &[Move], end: &Board) -> bool {
    let mut board = start.clone();
    moves.iter().all(|&step| board.slide(step).is_ok()) && board == *end
}

/// A board on its way along a line, with a hash of how it differs from where it began.
struct Walk {
    board: Board,
    hash: u64,
    played: usize,
    cost: u64,
}

impl Walk {
    fn new(start: &Board) -> Walk {
        Walk { board: start.clone(), hash: 0, played: 0, cost: 0 }
    }

    fn take(&mut self, puzzle: &Puzzle, step: &[Move]) {
        let mut tile: Tile = 0;
        for &slide in step {
            tile = self.board.slide(slide).expect("the moves are legal");
            for cell in [Some(slide.from()), slide.to()].into_iter().flatten() {
                let [low, high] = tile.to_le_bytes();
                self.hash ^= xxh3_64(&[cell.row() as u8, cell.column() as u8, low, high]);
            }
        }
        self.played += step.len();
        self.cost += u64::from(puzzle.cost_of(tile));
    }
}
