//! The named methods. Each takes lines off the edges of the board, always the edge that is farther from the blank's home.

use std::collections::VecDeque;

use taquin_model::{Board, Cell, Content, Direction};

use super::Stages;
use super::part::{Part, Shape, has_tile};

/// Tiles cannot pass each other in fewer lines than this.
const NARROWEST: usize = 2;

pub(super) fn peel(goal: &Board, method: &Stages) -> Vec<Part> {
    let size = goal.size();
    let mut rows = Axis::new(size.height(), Direction::Down, centre(goal, Cell::row));
    let mut columns = Axis::new(size.width(), Direction::Right, centre(goal, Cell::column));
    let cells = |rows: &[usize], columns: &[usize]| -> Vec<usize> {
        let all = rows.iter().flat_map(|row| columns.iter().map(move |column| row * size.width() + column));
        all.filter(|&index| has_tile(goal, index)).collect()
    };
    if size.is_line() {
        return vec![Part { shape: Shape::Rest, cells: cells(&rows.lines(), &columns.lines()) }];
    }

    let mut parts = Vec::new();
    while *method == Stages::Fringe && rows.is_wide() && columns.is_wide() {
        let (row, _) = rows.take();
        let mut fringe = cells(&[row], &columns.lines());
        let (column, _) = columns.take();
        fringe.extend(cells(&rows.lines(), &[column]));
        parts.push(Part { shape: Shape::Fringe { row, column }, cells: fringe });
    }
    while rows.is_wide() {
        let ((row, inward), columns) = (rows.take(), columns.lines());
        if *method == Stages::Tiles {
            let (singles, pair) = columns.split_at(columns.len() - 2);
            let groups = singles.chunks(1).chain([pair]);
            parts.extend(groups.map(|group| Part { shape: Shape::Tiles { inward }, cells: cells(&[row], group) }));
        } else {
            parts.push(Part { shape: Shape::Row { row, inward }, cells: cells(&[row], &columns) });
        }
    }
    while columns.is_wide() {
        let (column, inward) = columns.take();
        parts.push(Part { shape: Shape::Column { column, inward }, cells: cells(&rows.lines(), &[column]) });
    }
    parts.push(Part { shape: Shape::LastSquare, cells: cells(&rows.lines(), &columns.lines()) });
    parts
}

/// The mean row or column of the cells where a blank may end.
fn centre(goal: &Board, line_of: fn(Cell) -> usize) -> f64 {
    let home = if goal.blanks().next().is_some() { Content::Blank } else { Content::Any };
    let homes = goal.open_cells().filter(|&index| goal.content_at(index) == home);
    let lines: Vec<usize> = homes.map(|index| line_of(goal.size().cell(index))).collect();
    lines.iter().sum::<usize>() as f64 / lines.len() as f64
}

/// The rows or the columns that are left.
struct Axis {
    left: VecDeque<usize>,
    /// The way in which their numbers rise.
    forward: Direction,
    centre: f64,
}

impl Axis {
    fn new(count: usize, forward: Direction, centre: f64) -> Axis {
        Axis { left: (0..count).collect(), forward, centre }
    }

    fn is_wide(&self) -> bool {
        self.left.len() > NARROWEST
    }

    /// Whether the first line is at least as far from the centre as the last.
    fn runs_forward(&self) -> bool {
        (self.left[0] + self.left[self.left.len() - 1]) as f64 / 2.0 <= self.centre
    }

    /// From the farther edge to the nearer.
    fn lines(&self) -> Vec<usize> {
        let lines = self.left.iter().copied();
        if self.runs_forward() { lines.collect() } else { lines.rev().collect() }
    }

    /// Removes the farther edge, and gives it with the way to the others.
    fn take(&mut self) -> (usize, Direction) {
        let (line, inward) = match self.runs_forward() {
            true => (self.left.pop_front(), self.forward),
            false => (self.left.pop_back(), self.forward.opposite()),
        };
        (line.expect("only a wide axis is peeled"), inward)
    }
}
