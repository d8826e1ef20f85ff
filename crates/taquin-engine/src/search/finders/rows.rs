//! Solves line by line, one tile at a time, without searching: about 8n³/3 moves on a board of side n.

use std::collections::VecDeque;

use hashbrown::HashMap;
use taquin_model::BlankPath;
use taquin_model::Direction::{self, Down, Left, Right, Up};

use super::canonical::{CanonicalBoard, push_step, transposed};

/// A row and a column, or the other way round while a column is being solved.
type Point = (i32, i32);

/// From this distance on, a tile takes a fixed route, which is far quicker to work out and hardly longer.
const LONG_TRIP: u32 = 24;

pub(super) fn solve(board: &CanonicalBoard) -> BlankPath {
    let mut solver = Rows {
        tiles: board.tiles.clone(),
        places: board.places(),
        path: BlankPath::default(),
        blank: ((board.blank / board.width) as i32, (board.blank % board.width) as i32),
        first: (0, 0),
        end: (board.height as i32, board.width as i32),
        strides: (board.width as i32, 1),
        solved_until: 0,
        held: None,
    };
    loop {
        if solver.end.0 - solver.first.0 < solver.end.1 - solver.first.1 {
            solver.transpose();
        }
        if solver.end.0 - solver.first.0 == 2 {
            solver.finish_pair(2);
            solver.walk_to((solver.end.0 - 1, solver.end.1 - 1), solver.first);
            return solver.path;
        }
        solver.solve_top_row();
    }
}

struct Rows {
    tiles: Vec<u16>,
    places: Vec<u16>,
    path: BlankPath,
    blank: Point,
    /// The unsolved rectangle.
    first: Point,
    end: Point,
    strides: Point,
    /// The top row is solved left of this column.
    solved_until: i32,
    /// One more tile that must stay where it is.
    held: Option<Point>,
}

fn beside((row, column): Point, direction: Direction) -> Point {
    let (down, right) = [(-1, 0), (0, -1), (0, 1), (1, 0)][direction as usize];
    (row + down, column + right)
}

/// The vertical and the horizontal leg of the way between two points.
fn legs(from: Point, to: Point) -> [(Direction, u32); 2] {
    [
        (if to.0 < from.0 { Up } else { Down }, to.0.abs_diff(from.0)),
        (if to.1 < from.1 { Left } else { Right }, to.1.abs_diff(from.1)),
    ]
}

impl Rows {
    fn transpose(&mut self) {
        for point in [&mut self.blank, &mut self.first, &mut self.end, &mut self.strides] {
            *point = (point.1, point.0);
        }
    }

    fn is_transposed(&self) -> bool {
        self.strides.0 == 1
    }

    fn index(&self, point: Point) -> usize {
        (point.0 * self.strides.0 + point.1 * self.strides.1) as usize
    }

    /// Where the tile that belongs on `home` is.
    fn find(&self, home: Point) -> Point {
        let (cell, width) = (i32::from(self.places[self.index(home)]), self.strides.0.max(self.strides.1));
        if self.is_transposed() { (cell % width, cell / width) } else { (cell / width, cell % width) }
    }

    fn is_free(&self, point: Point) -> bool {
        (self.first.0..self.end.0).contains(&point.0)
            && (self.first.1..self.end.1).contains(&point.1)
            && (point.0 > self.first.0 || point.1 >= self.solved_until)
            && Some(point) != self.held
    }

    fn step(&mut self, direction: Direction) {
        let next = beside(self.blank, direction);
        let (from, to) = (self.index(next), self.index(self.blank));
        self.tiles[to] = self.tiles[from];
        self.places[usize::from(self.tiles[to])] = to as u16;
        self.blank = next;
        let direction = if self.is_transposed() { transposed(direction) } else { direction };
        push_step(&mut self.path, direction);
    }

    /// Makes some steps again and again. None of them may take back the one before it.
    fn repeat<const N: usize>(&mut self, steps: [Direction; N], times: u32) {
        let offsets = steps.map(|way| beside((0, 0), way));
        let strides = offsets.map(|(down, right)| (down * self.strides.0 + right * self.strides.1) as isize);
        let mut blank = self.index(self.blank);
        let (tiles, places) = (&mut self.tiles[..], &mut self.places[..]);
        for _ in 0..times {
            for stride in strides {
                let next = blank.wrapping_add_signed(stride);
                tiles[blank] = tiles[next];
                places[usize::from(tiles[next])] = blank as u16;
                blank = next;
            }
        }
        for (down, right) in offsets {
            self.blank = (self.blank.0 + down * times as i32, self.blank.1 + right * times as i32);
        }
        let steps = if self.is_transposed() { steps.map(transposed) } else { steps };
        let start = self.path.len();
        self.path.resize(start + N * times as usize, Up);
        self.path[start..].as_chunks_mut().0.fill(steps);
    }

    /// Takes a tile, which has just slid `last`, to a target that is two rows or more from the solved ones.
    fn haul(&mut self, tile: Point, last: Direction, target: Point) {
        let [mut along, mut across] = legs(tile, target);
        if matches!(last, Left | Right) {
            (along, across) = (across, along);
        }
        if along.0 != last {
            return;
        }
        let (side, zigzags) = (across.0, along.1.min(across.1));
        self.repeat([side, last, side.opposite(), last, side, last.opposite()], zigzags);
        let blank = self.blank;
        let side = [side, side.opposite()].into_iter().find(|&way| self.is_free(beside(blank, way)));
        let side = side.expect("the board is two wide");
        self.repeat([side, last, last, side.opposite(), last.opposite()], along.1 - zigzags);
    }

    fn solve_top_row(&mut self) {
        let (top, last) = (self.first.0, self.end.1 - 1);
        for column in self.first.1..last - 1 {
            self.bring((top, column), (top, column));
            self.solved_until = column + 1;
        }
        // The last two go in together, from the three rows of their columns.
        let (left, right) = ((top, last - 1), (top, last));
        if self.find(left) != left || self.find(right) != right {
            self.bring(left, right);
            self.held = Some(right);
            if self.blank == left {
                self.step(Down);
            }
            if self.find(right) != left {
                self.bring(right, (top + 1, last));
            }
            if self.blank.0 > top + 2 || self.blank.1 < last - 1 {
                self.walk_to((top + 1, last - 1), self.find(right));
            }
            self.finish_pair(3);
        }
        (self.first.0, self.solved_until, self.held) = (top + 1, 0, None);
    }

    /// Takes the tile that belongs on `home` to `target`, in a zigzag, which costs three moves a step and not five.
    fn bring(&mut self, home: Point, target: Point) {
        let mut tile = self.find(home);
        while tile != target {
            let options =
                legs(tile, target).into_iter().filter(|&(way, steps)| steps > 0 && self.is_free(beside(tile, way)));
            let cost = |&(way, steps): &(Direction, u32)| {
                let ahead = beside(tile, way);
                let behind = beside(self.blank, way) == tile;
                (ahead.0.abs_diff(self.blank.0) + ahead.1.abs_diff(self.blank.1) + 2 * u32::from(behind), !steps)
            };
            let (way, _) = options.min_by_key(cost).expect("solved tiles never close both ways");
            let ahead = beside(tile, way);
            self.walk_to(ahead, tile);
            self.step(way.opposite());
            tile = ahead;
            let waypoint = (self.first.0 + 2, target.1);
            if tile.0 >= waypoint.0 && legs(tile, waypoint).iter().any(|leg| leg.1 >= LONG_TRIP) {
                self.haul(tile, way, waypoint);
                tile = self.find(home);
            }
        }
    }

    /// Takes the blank to `target` without touching `avoid` or a solved tile.
    fn walk_to(&mut self, target: Point, avoid: Point) {
        let open = |point: Point| point != avoid && self.is_free(point);
        // The unsolved cells of a row or column are side by side, so a leg needs a test only at its ends.
        let clear = |route: &[(Direction, u32); 3]| {
            let mut end = self.blank;
            route.iter().filter(|leg| leg.1 > 0).all(|&(way, steps)| {
                let (first, (down, right)) = (beside(end, way), beside((0, 0), way));
                end = (end.0 + down * steps as i32, end.1 + right * steps as i32);
                let is_between = |at: i32, from: i32, to: i32| (from.min(to)..=from.max(to)).contains(&at);
                let passes = |point: Point| is_between(point.0, first.0, end.0) && is_between(point.1, first.1, end.1);
                open(first) && open(end) && !passes(avoid) && !self.held.is_some_and(passes)
            })
        };
        let simple = [(Up, 0), (Down, 1), (Right, 1), (Left, 1), (Up, 1)].into_iter().find_map(|dodge| {
            let [down, across] = legs(if dodge.1 == 0 { self.blank } else { beside(self.blank, dodge.0) }, target);
            [[dodge, down, across], [dodge, across, down]].into_iter().find(clear)
        });
        match simple {
            Some(route) => {
                for (way, mut steps) in route {
                    let undone = if self.is_transposed() { transposed(way) } else { way }.opposite();
                    while steps > 0 && self.path.last() == Some(&undone) {
                        self.step(way);
                        steps -= 1;
                    }
                    self.repeat([way], steps);
                }
            }
            None => {
                let next = |point, way| Some(beside(point, way)).filter(|&point| open(point));
                shortest_way(self.blank, next, |point| point == target).into_iter().for_each(|way| self.step(way));
            }
        }
    }

    /// Solves the top row's last two tiles, which with the blank must be within `rows` rows of those two columns.
    fn finish_pair(&mut self, rows: i32) {
        let (top, last) = (self.first.0, self.end.1 - 1);
        let homes = [(top, last - 1), (top, last)];
        let next = |(blank, pair): (Point, [Point; 2]), way| {
            let to = beside(blank, way);
            let inside = (top..top + rows).contains(&to.0) && (last - 1..=last).contains(&to.1);
            inside.then(|| (to, pair.map(|tile| if tile == to { blank } else { tile })))
        };
        let start = (self.blank, homes.map(|home| self.find(home)));
        shortest_way(start, next, |(_, pair)| pair == homes).into_iter().for_each(|way| self.step(way));
    }
}

/// Breadth-first search for a goal that is known to be near.
fn shortest_way<S: Copy + Eq + std::hash::Hash>(
    start: S,
    next: impl Fn(S, Direction) -> Option<S>,
    is_goal: impl Fn(S) -> bool,
) -> BlankPath {
    let mut parents: HashMap<S, Option<(S, Direction)>> = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    loop {
        let state = queue.pop_front().expect("the goal is in reach");
        if is_goal(state) {
            let links = std::iter::successors(parents[&state], |(parent, _)| parents[parent]);
            let mut path: BlankPath = links.map(|(_, way)| way).collect();
            path.reverse();
            return path;
        }
        for (child, way) in Direction::ALL.into_iter().filter_map(|way| Some((next(state, way)?, way))) {
            if parents.try_insert(child, Some((state, way))).is_ok() {
                queue.push_back(child);
            }
        }
    }
}
