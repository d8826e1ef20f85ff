//! Finds the boards in a lattice: rectangles in which each tile occurs once.
//!
//! A caption may line up with a board, and two boards may share a lattice.

use std::collections::HashSet;

use taquin_model::Size;

use super::lattice::{Lattice, Site};
use super::reader::Label;
use crate::geometry::{Quad, contains, rectangle};
use crate::{PictureError, ReadOptions};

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
    pub fn covers(&self, other: &Grid) -> bool {
        other.labels.iter().flatten().any(|label| contains(&self.quad, label.spot.centre))
    }
}

/// The grids of a lattice that share no site, the best first.
pub(super) fn find(lattice: &Lattice) -> Result<Vec<Grid>, PictureError> {
    let whole = Window::round(lattice);
    let numbers: HashSet<usize> = lattice.iter().map(|(_, label)| label.likeliest()).collect();
    if whole.width.max(whole.height) > MAX_SIDE && 2 * numbers.len() > whole.area() {
        return Err(PictureError::BoardTooLarge);
    }
    let entry = |site| lattice.at(site).map_or((0, 0.0), |label| (label.likeliest(), label.belief.sqrt()));
    let table: Vec<(usize, f32)> = whole.sites().map(entry).collect();
    let score = |window: Window| score(window.area(), window.sites().map(|site| table[whole.index(site)]));
    let mut scored: Vec<(f32, Window)> = (whole.parts().filter(|window| window.area() <= 2 * numbers.len()))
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
    Ok(apart.into_iter().filter_map(|(score, window)| window.grid(lattice, score)).collect())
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

    fn grid(self, lattice: &Lattice, score: f32) -> Option<Grid> {
        let (left, top) = (f64::from(self.left) - 0.5, f64::from(self.top) - 0.5);
        let outline = rectangle(left, top, left + f64::from(self.width), top + f64::from(self.height));
        let quad = lattice.fit(|site| self.has(site))?.quad(&outline);
        let labels = self.sites().map(|site| lattice.at(site).cloned()).collect();
        let size = Size::new(self.width as usize, self.height as usize).ok()?;
        quad.iter().all(|&corner| contains(&quad, corner)).then_some(Grid { size, quad, labels, score })
    }
}
