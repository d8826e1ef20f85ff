//! Finds the board among the labels: a rectangle of evenly spaced numbers, in which each tile occurs once.
//!
//! Tiles, gaps and frames look different in every game, and some games have none. The numbers are always there.

use std::collections::{BTreeMap, HashSet};

use taquin_model::Size;

use super::labels::{self, Label, SPACINGS};
use crate::ReadOptions;
use crate::geometry::{Homography, Point, Quad, Vector, contains, rectangle};

/// How many labels a lattice is grown from.
const MAX_SEEDS: usize = 80;
/// How many sites are grown in all. Only a page full of figures comes near it.
const MAX_SITES: usize = 5000;
/// How far a label may be from its place, in cells.
const MAX_OFFSET: f64 = 0.27;
/// The most that the heights of neighbouring labels differ by. Some games enlarge single digits.
const MAX_HEIGHT_RATIO: f64 = 1.6;
/// What a number that is missing takes from a rectangle's score, where one that is present adds 1.
const MISSING_COST: f32 = 0.6;
const MAX_SIDE: i32 = ReadOptions::MAX_SIDE as i32;

/// A column and a row.
type Site = (i32, i32);
/// The index of the label at each site.
type Lattice = BTreeMap<Site, usize>;

/// A rectangle of labels that may be the board.
pub(super) struct Grid {
    pub size: Size,
    /// Its outline, if each label is in the middle of its cell.
    pub quad: Quad,
    /// The label of each cell, in reading order.
    pub labels: Vec<Option<Label>>,
    /// The spacing that joined their digits.
    pub spacing: f32,
    pub score: f32,
}

/// Grids that do not cover each other, the likeliest first.
pub(super) fn find(glyphs: &[Label], size: Option<Size>) -> Vec<Grid> {
    let with_spacing = |spacing| all_grids(&labels::join(glyphs.to_vec(), spacing), spacing, size);
    let mut grids: Vec<Grid> = SPACINGS.into_iter().flat_map(with_spacing).collect();
    let rank = |grid: &Grid| grid.score + if grid.spacing == SPACINGS[0] { 0.5 } else { 0.0 };
    grids.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let mut apart: Vec<Grid> = Vec::new();
    for grid in grids {
        let covers = |other: &Grid| grid.labels.iter().flatten().any(|label| contains(&other.quad, label.centre()));
        if !apart.iter().any(covers) {
            apart.push(grid);
        }
    }
    apart
}

fn all_grids(labels: &[Label], spacing: f32, size: Option<Size>) -> Vec<Grid> {
    let numbers: Vec<(usize, f32)> = labels.iter().map(|label| (label.likeliest(), label.belief.sqrt())).collect();
    // Any stroke looks like a 1, and any ring like a 0.
    let mut seeds: Vec<usize> = (0..labels.len()).filter(|&i| !matches!(numbers[i].0, 0 | 1 | 11)).collect();
    let rank = |&seed: &usize| f64::from(labels[seed].chance_of(numbers[seed].0)) * labels[seed].height.sqrt();
    seeds.sort_by(|a, b| rank(b).total_cmp(&rank(a)));

    let (mut grids, mut seen, mut grown) = (Vec::new(), HashSet::new(), 0);
    for &seed in seeds.iter().take(MAX_SEEDS) {
        let (beside, below) = (neighbours(labels, seed, Vector::x()), neighbours(labels, seed, Vector::y()));
        for (&(a, column), &(b, row)) in beside.iter().flat_map(|a| below.iter().map(move |b| (a, b))) {
            let [across, down] = [a, b].map(|other| labels[other].centre() - labels[seed].centre());
            let is_cell = (0.25..4.0).contains(&(across.norm() / down.norm()))
                && across.normalize().dot(&down.normalize()).abs() < 0.5;
            if !is_cell || seen.contains(&(seed, a, b)) || grown > MAX_SITES {
                continue;
            }
            let lattice = grow(labels, Lattice::from([((0, 0), seed), ((column, 0), a), ((0, row), b)]), across.norm());
            grown += lattice.len();
            for (&(x, y), &label) in &lattice {
                for (dx, dy) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                    let pair = lattice.get(&(x + dx, y)).zip(lattice.get(&(x, y + dy)));
                    seen.extend(pair.map(|(&a, &b)| (label, a, b)));
                }
            }
            // The seed may be in a caption that lines up with the board, and two boards can share a lattice.
            let mut windows: Vec<Window> = Vec::new();
            for place in [2, 3, 1, 0, 4].map(|quarter| quarter * (lattice.len() - 1) / 4) {
                let is_taken = |site| windows.iter().any(|window| window.is_full() && window.has(site));
                let site = lattice.keys().nth(place).filter(|&&site| !is_taken(site));
                windows.extend(site.and_then(|&site| best_window(&lattice, &numbers, size, site)));
            }
            grids.extend(windows.iter().filter_map(|window| window.grid(&lattice, labels, across.norm(), spacing)));
        }
    }
    grids
}

fn are_alike(a: &Label, b: &Label) -> bool {
    a.height.max(b.height) < MAX_HEIGHT_RATIO * a.height.min(b.height)
}

/// The nearest labels along an axis, each with the side that it is on.
fn neighbours(labels: &[Label], seed: usize, axis: Vector) -> Vec<(usize, i32)> {
    let offset = |other: usize| labels[other].centre() - labels[seed].centre();
    let mut near: Vec<usize> = (0..labels.len())
        .filter(|&other| labels[other].belief > 0.3 && are_alike(&labels[seed], &labels[other]))
        .filter(|&other| (1.05..16.0).contains(&(offset(other).norm() / labels[seed].height)))
        .filter(|&other| offset(other).dot(&axis).abs() > 0.78 * offset(other).norm())
        .collect();
    near.sort_by(|&a, &b| offset(a).norm().total_cmp(&offset(b).norm()));
    // The rims of tiles can look like a 1, and they are nearer than the next number.
    let first_one = near.iter().copied().find(|&other| labels[other].likeliest() == 1);
    near.retain(|&other| labels[other].likeliest() != 1 || Some(other) == first_one);
    near.into_iter().take(3).map(|other| (other, offset(other).dot(&axis).signum() as i32)).collect()
}

fn fit<'a>(sites: impl Iterator<Item = (&'a Site, &'a usize)>, labels: &[Label], pitch: f64) -> Option<Homography> {
    let pairs: Vec<_> =
        sites.map(|(&(x, y), &label)| (Point::new(x.into(), y.into()), labels[label].centre())).collect();
    Homography::fit(&pairs, pitch)
}

/// Adds the labels that lie next to the lattice, ring by ring, and fits its perspective again after each.
fn grow(labels: &[Label], mut lattice: Lattice, pitch: f64) -> Lattice {
    while let Some(to_lattice) = fit(lattice.iter(), labels, pitch).and_then(Homography::inverse) {
        let mut ring: BTreeMap<Site, (f64, usize)> = BTreeMap::new();
        for (index, label) in labels.iter().enumerate() {
            let place = to_lattice.at(label.centre().x, label.centre().y);
            let nearest = place.map(f64::round);
            let (offset, (x, y)) = ((place - nearest).norm(), (nearest.x as i32, nearest.y as i32));
            let is_near = offset < MAX_OFFSET && nearest.x.abs().max(nearest.y.abs()) < MAX_SIDE.into();
            if !is_near || lattice.contains_key(&(x, y)) {
                continue;
            }
            let around = (0..9).filter_map(|i| lattice.get(&(x + i % 3 - 1, y + i / 3 - 1)));
            let (alike, all) =
                around.fold((0, 0), |(n, all), &other| (n + i32::from(are_alike(label, &labels[other])), all + 1));
            let merit = f64::from(label.belief) - 2.0 * offset;
            if all > 0 && 2 * alike >= all && ring.get(&(x, y)).is_none_or(|&(best, _)| merit > best) {
                ring.insert((x, y), (merit, index));
            }
        }
        if ring.is_empty() {
            break;
        }
        lattice.extend(ring.into_iter().map(|(site, (_, label))| (site, label)));
    }
    lattice
}

#[derive(Clone, Copy)]
struct Window {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    score: f32,
}

impl Window {
    fn sites(self) -> impl Iterator<Item = Site> {
        (self.top..self.top + self.height).flat_map(move |y| (self.left..self.left + self.width).map(move |x| (x, y)))
    }

    fn is_full(self) -> bool {
        self.score > 0.9 * (self.width * self.height - 1) as f32
    }

    fn has(self, (x, y): Site) -> bool {
        (self.left..self.left + self.width).contains(&x) && (self.top..self.top + self.height).contains(&y)
    }

    fn grid(self, lattice: &Lattice, labels: &[Label], pitch: f64, spacing: f32) -> Option<Grid> {
        let map = fit(lattice.iter().filter(|(site, _)| self.has(**site)), labels, pitch)?;
        let (left, top) = (f64::from(self.left) - 0.5, f64::from(self.top) - 0.5);
        let quad = map.quad(&rectangle(left, top, left + f64::from(self.width), top + f64::from(self.height)));
        let labels = self.sites().map(|site| lattice.get(&site).map(|&label| labels[label].clone())).collect();
        let size = Size::new(self.width as usize, self.height as usize).ok()?;
        quad.iter().all(|&corner| contains(&quad, corner)).then_some(Grid {
            size,
            quad,
            labels,
            spacing,
            score: self.score,
        })
    }
}

/// The rectangle around a site whose numbers come closest to a whole set of tiles.
fn best_window(lattice: &Lattice, numbers: &[(usize, f32)], size: Option<Size>, (x, y): Site) -> Option<Window> {
    let (columns, rows) = (lattice.keys().map(|site| site.0), lattice.keys().map(|site| site.1));
    let (left, right, top, bottom) = (columns.clone().min()?, columns.max()?, rows.clone().min()?, rows.max()?);
    let spans = |at: i32, first: i32, last: i32, wanted: Option<usize>| {
        let all = (first..=at).flat_map(move |start| (at..=last).map(move |end| (start, end - start + 1)));
        all.filter(move |&(_, length)| {
            wanted.map_or((2..=MAX_SIDE).contains(&length), |wanted| length == wanted as i32)
        })
    };
    let columns = right - left + 1;
    let mut table = vec![(0, 0.0); (columns * (bottom - top + 1)) as usize];
    let index = |(x, y): Site| ((y - top) * columns + x - left) as usize;
    lattice.iter().for_each(|(&site, &label)| table[index(site)] = numbers[label]);

    let mut best: Option<Window> = None;
    for (left, width) in spans(x, left, right, size.map(Size::width)) {
        for (top, height) in spans(y, top, bottom, size.map(Size::height)) {
            let mut window = Window { left, top, width, height, score: 0.0 };
            let mut present = vec![0.0_f32; (width * height) as usize];
            for (number, belief) in window.sites().map(|site| table[index(site)]) {
                if let Some(known) = present.get_mut(number) {
                    *known = known.max(belief);
                }
            }
            window.score = present[1..].iter().map(|belief| belief - MISSING_COST * (1.0 - belief)).sum();
            if window.score > best.map_or(0.0, |best| best.score) {
                best = Some(window);
            }
        }
    }
    best
}
