//! Finds the boards in a lattice: rectangles in which each tile occurs once.
//!
//! A caption may line up with a board, and two boards may share a lattice.

use std::collections::{HashMap, HashSet};

use taquin_model::Size;

use super::lattice::{Lattice, Site};
use super::reader::Label;
use crate::ReadOptions;
use crate::geometry::{Homography, Quad, contains, rectangle};

/// What a number that is missing takes from a rectangle's score, where one that is present adds 1.
const MISSING_COST: f32 = 0.6;
/// A rectangle is worth a closer look with this score for each tile.
const MIN_SCORE: f32 = 0.15;
const MAX_SIDE: i32 = ReadOptions::MAX_SIDE as i32;

/// A rectangle of labels that may be a board.
pub(super) struct Grid {
    pub size: Size,
    /// Its outline, if each label is in the middle of its cell.
    pub quad: Quad,
    /// The label of each cell, in reading order.
    pub labels: Vec<Option<Label>>,
    pub score: f32,
}

impl Grid {
    pub fn reaches_into(&self, quad: &Quad) -> bool {
        self.labels.iter().flatten().any(|label| contains(quad, label.spot.centre))
    }

    /// The grid with one more line on each side in turn, for when the finder missed that line's numbers.
    pub fn extensions(&self) -> impl Iterator<Item = Grid> {
        let own = Window { left: 0, top: 0, width: self.size.width() as i32, height: self.size.height() as i32 };
        let map = Homography::scaling(1.0 / f64::from(own.width), 1.0 / f64::from(own.height))
            .then(Homography::onto(&self.quad));
        let sides = [(-1, 0, 1, 0), (0, 0, 1, 0), (0, -1, 0, 1), (0, 0, 0, 1)];
        sides.into_iter().filter_map(move |(left, top, columns, rows)| {
            let window = Window { left, top, width: own.width + columns, height: own.height + rows };
            let label = |site| own.has(site).then(|| self.labels[own.index(site)].clone())?;
            window.grid(map.quad(&window.outline()), label, self.score)
        })
    }
}

/// The grids of a lattice that share no site, the best first.
pub(super) fn find(lattice: &Lattice) -> Vec<Grid> {
    let whole = Window::round(lattice);
    let numbers = different_numbers(lattice);
    let entry = |site| lattice.at(site).map_or((0, 0.0), |label| (label.likeliest(), label.belief.sqrt()));
    let table: Vec<(usize, f32)> = whole.sites().map(entry).collect();
    let score = |window: Window| score(window.area(), window.sites().map(|site| table[whole.index(site)]));
    let mut scored: Vec<(f32, Window)> = (whole.parts().filter(|window| window.area() <= 2 * numbers))
        .map(|window| (score(window), window))
        .filter(|(score, window)| *score > MIN_SCORE * window.area() as f32)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut apart: Vec<(f32, Window)> = Vec::new();
    for (score, window) in scored {
        if !apart.iter().any(|(_, other)| other.meets(window)) {
            apart.push((score, window));
        }
    }
    apart.retain(|(_, window)| !window.is_cut_from_more(lattice));
    let label = |site| lattice.at(site).cloned();
    apart.into_iter().filter_map(|(score, window)| window.grid(window.placed(lattice)?, label, score)).collect()
}

/// A lattice that has too many rows or columns for a board, and whose numbers mostly differ.
pub(super) struct Oversized {
    quad: Quad,
    labels: usize,
}

impl Oversized {
    /// Whether a grid is a part of it. A lattice that runs aslant through a whole board has no more labels than that.
    pub fn holds(&self, grid: &Grid) -> bool {
        grid.reaches_into(&self.quad) && self.labels > grid.size.area() + grid.size.width().min(grid.size.height()) / 2
    }
}

pub(super) fn oversized(lattice: &Lattice) -> Option<Oversized> {
    // A caption that lines up with a board makes a sparse line, which does not count.
    let full_lines = |axis: fn(Site) -> i32| {
        let mut counts: HashMap<i32, usize> = HashMap::new();
        lattice.iter().for_each(|(site, _)| *counts.entry(axis(site)).or_default() += 1);
        let most = counts.values().copied().max().unwrap_or(0);
        counts.values().filter(|&&count| 2 * count >= most).count()
    };
    let (columns, rows) = (full_lines(|site| site.0), full_lines(|site| site.1));
    let is_board = 2 * different_numbers(lattice) > columns * rows;
    if !is_board || columns.max(rows) <= ReadOptions::MAX_SIDE {
        return None;
    }
    Some(Oversized { quad: Window::round(lattice).placed(lattice)?, labels: lattice.iter().count() })
}

fn different_numbers(lattice: &Lattice) -> usize {
    lattice.iter().map(|(_, label)| label.likeliest()).collect::<HashSet<_>>().len()
}

/// How close some numbers, each with its belief, come to the tiles of a board with so many cells.
fn score(cells: usize, numbers: impl Iterator<Item = (usize, f32)>) -> f32 {
    let mut present = vec![0.0_f32; cells + 1];
    numbers
        .filter(|&(number, _)| number <= cells)
        .for_each(|(number, belief)| present[number] = present[number].max(belief));
    let worth = present[1..].iter().map(|belief| belief - MISSING_COST * (1.0 - belief));
    // One number is missing from every board.
    worth.clone().sum::<f32>() - worth.fold(1.0, f32::min)
}

#[derive(Clone, Copy)]
struct Window {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

impl Window {
    fn round(lattice: &Lattice) -> Window {
        let span = |axis: fn(Site) -> i32| {
            let places = lattice.iter().map(|(site, _)| axis(site));
            let (first, last) = places.fold((0, 0), |(first, last), place| (place.min(first), place.max(last)));
            (first, last - first + 1)
        };
        let ((left, width), (top, height)) = (span(|site| site.0), span(|site| site.1));
        Window { left, top, width, height }
    }

    fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    fn sites(self) -> impl Iterator<Item = Site> {
        (self.top..self.top + self.height).flat_map(move |y| (self.left..self.left + self.width).map(move |x| (x, y)))
    }

    fn index(self, (x, y): Site) -> usize {
        ((y - self.top) * self.width + x - self.left) as usize
    }

    fn has(self, (left, top): Site) -> bool {
        self.meets(Window { left, top, width: 1, height: 1 })
    }

    fn meets(self, other: Window) -> bool {
        self.left.max(other.left) < (self.left + self.width).min(other.left + other.width)
            && self.top.max(other.top) < (self.top + self.height).min(other.top + other.height)
    }

    /// Every window inside this one that has a board's size.
    fn parts(self) -> impl Iterator<Item = Window> {
        let spans = |first: i32, length: i32| {
            (0..length).flat_map(move |skip| (2..=MAX_SIDE.min(length - skip)).map(move |part| (first + skip, part)))
        };
        spans(self.left, self.width).flat_map(move |(left, width)| {
            spans(self.top, self.height).map(move |(top, height)| Window { left, top, width, height })
        })
    }

    /// Whether higher numbers go on beyond it, as they do round a part of a larger board.
    fn is_cut_from_more(self, lattice: &Lattice) -> bool {
        let wider = Window { left: self.left - 1, top: self.top - 1, width: self.width + 2, height: self.height + 2 };
        let ring = wider.sites().filter(|&site| !self.has(site)).filter_map(|site| lattice.at(site));
        let higher = ring.filter(|label| label.belief > 0.5 && label.likeliest() > self.area());
        higher.count() >= self.width.min(self.height) as usize
    }

    fn outline(self) -> Quad {
        rectangle(self.left.into(), self.top.into(), (self.left + self.width).into(), (self.top + self.height).into())
    }

    /// Its outline in the plane, where each site is the middle of a cell.
    fn placed(self, lattice: &Lattice) -> Option<Quad> {
        Some(Homography::shift(-0.5, -0.5).then(lattice.fit(|site| self.has(site))?).quad(&self.outline()))
    }

    fn grid(self, quad: Quad, label: impl Fn(Site) -> Option<Label>, score: f32) -> Option<Grid> {
        let labels = self.sites().map(label).collect();
        let size = Size::new(self.width as usize, self.height as usize).ok()?;
        quad.iter().all(|&corner| contains(&quad, corner)).then_some(Grid { size, quad, labels, score })
    }
}
