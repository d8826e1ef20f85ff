//! Paths over the open cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use taquin_model::{Board, Direction};

/// In place of a neighbour: a wall, or the edge of the board.
const NOWHERE: u32 = u32::MAX;

/// What a step taken and a step still to take count for in A*. Leaning on the second keeps a long search narrow.
const STEP_WEIGHTS: [usize; 2] = [4, 5];

pub(super) struct Router {
    neighbours: Vec<[u32; 4]>,
    coordinates: Vec<[u8; 2]>,
    /// For each cell, the number of the last search that reached it, and from where.
    reached: Vec<(u32, u32)>,
    searches: u32,
    queue: Vec<usize>,
    heap: BinaryHeap<Reverse<[u32; 4]>>,
}

impl Router {
    pub fn new(board: &Board) -> Router {
        let size = board.size();
        let beside = |cell: usize, direction: Direction| {
            size.neighbour(cell, direction).filter(|&next| !board.is_wall(next)).map_or(NOWHERE, |next| next as u32)
        };
        Router {
            neighbours: (0..size.area()).map(|cell| Direction::ALL.map(|direction| beside(cell, direction))).collect(),
            coordinates: (0..size.area())
                .map(|cell| size.cell(cell))
                .map(|cell| [cell.row() as u8, cell.column() as u8])
                .collect(),
            reached: vec![(0, NOWHERE); size.area()],
            searches: 0,
            queue: Vec::new(),
            heap: BinaryHeap::new(),
        }
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.neighbours[cell].into_iter().filter(|&next| next != NOWHERE).map(|next| next as usize)
    }

    pub fn beside(&self, cell: usize, direction: Direction) -> Option<usize> {
        Some(self.neighbours[cell][direction as usize]).filter(|&next| next != NOWHERE).map(|next| next as usize)
    }

    /// The row and the column.
    pub fn coordinates(&self, cell: usize) -> [u8; 2] {
        self.coordinates[cell]
    }

    /// The steps between two cells if there were no walls, and how many of them go along the longer side.
    pub fn distance(&self, from: usize, to: usize) -> (usize, usize) {
        let [down, across] =
            [0, 1].map(|axis| usize::from(self.coordinates[from][axis].abs_diff(self.coordinates[to][axis])));
        (down + across, down.max(across))
    }

    /// A shortest path from `from` to a cell that `is_end`, both included.
    pub fn path_to(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let end = self.flood(&[from], is_open, is_end)?;
        let mut path = Vec::new();
        self.trace(end, &mut path);
        Some(path)
    }

    /// The cells that can be reached from `from`, the nearest first.
    pub fn by_distance(&mut self, from: &[usize], is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        self.flood(from, is_open, |_| false);
        self.queue.clone()
    }

    fn flood(
        &mut self,
        from: &[usize],
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.begin(from);
        self.queue.clear();
        self.queue.extend(from);
        let mut done = 0;
        while let Some(&cell) = self.queue.get(done) {
            if is_end(cell) {
                return Some(cell);
            }
            for next in self.neighbours(cell) {
                if is_open(next) && self.reach(next, cell) {
                    self.queue.push(next);
                }
            }
            done += 1;
        }
        None
    }

    /// Writes a short path between two cells that are connected, both included. It prefers a staircase to a straight
    /// line, since a tile takes three moves for a step around a corner and five for a step straight on.
    pub fn route(&mut self, from: usize, to: usize, is_open: impl Fn(usize) -> bool, path: &mut Vec<usize>) {
        path.clear();
        path.push(from);
        let mut cell = from;
        while cell != to {
            let nearest =
                self.neighbours(cell).filter(|&next| is_open(next)).min_by_key(|&next| self.distance(next, to));
            match nearest.filter(|&next| self.distance(next, to) < self.distance(cell, to)) {
                Some(next) => cell = next,
                None => return self.search(from, to, is_open, path),
            }
            path.push(cell);
        }
    }

    fn search(&mut self, from: usize, to: usize, is_open: impl Fn(usize) -> bool, path: &mut Vec<usize>) {
        self.begin(&[from]);
        self.heap.clear();
        let (mut cell, mut steps) = (from, 0);
        while cell != to {
            for next in self.neighbours(cell) {
                if is_open(next) && self.reach(next, cell) {
                    let (left, longer_side) = self.distance(next, to);
                    let estimate = STEP_WEIGHTS[0] * (steps + 1) + STEP_WEIGHTS[1] * left;
                    self.heap.push(Reverse([estimate, longer_side, steps + 1, next].map(|number| number as u32)));
                }
            }
            let Reverse([_, _, taken, next]) = self.heap.pop().expect("the cells are connected");
            (cell, steps) = (next as usize, taken as usize);
        }
        self.trace(to, path);
    }

    fn begin(&mut self, from: &[usize]) {
        self.searches += 1;
        from.iter().for_each(|&cell| self.reached[cell] = (self.searches, NOWHERE));
    }

    /// Notes the way to a cell, unless this search has been there.
    fn reach(&mut self, cell: usize, from: usize) -> bool {
        let is_new = self.reached[cell].0 != self.searches;
        if is_new {
            self.reached[cell] = (self.searches, from as u32);
        }
        is_new
    }

    fn trace(&self, end: usize, path: &mut Vec<usize>) {
        let before =
            |&cell: &usize| Some(self.reached[cell].1).filter(|&from| from != NOWHERE).map(|from| from as usize);
        path.clear();
        path.extend(std::iter::successors(Some(end), before));
        path.reverse();
    }
}
