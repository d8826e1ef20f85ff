//! Finds evenly spaced labels of about one height.
//!
//! Tiles, gaps and frames look different in every game, and some games have none. The numbers are always there.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::reader::Label;
use crate::ReadOptions;
use crate::geometry::{Homography, Point, Vector};

/// How many sites are grown in all. Only a page full of figures comes near it.
const MAX_SITES: usize = 12_000;
/// How far a label may be from its place, in cells.
const MAX_OFFSET: f64 = 0.3;
/// The most that the heights of neighbouring labels differ by. Some games enlarge single digits.
const MAX_HEIGHT_RATIO: f64 = 1.6;
/// A cell's width over its height. Tabs in a terminal make the widest.
const CELL_SHAPES: Range<f64> = 0.25..6.0;
/// A lattice starts from labels with at least this belief.
const SEED_BELIEF: f32 = 0.5;
/// A lattice grows this far from its seed, which is far enough to show that a board is too large.
const MAX_REACH: f64 = ReadOptions::MAX_SIDE as f64 + 0.5;

/// A column and a row.
pub(super) type Site = (i32, i32);

pub(super) struct Lattice<'a> {
    labels: &'a [Label],
    /// The index of the label at each site.
    sites: BTreeMap<Site, usize>,
    /// About how far apart they are.
    pitch: f64,
}

/// The lattices that start from a label, a neighbour beside it, and one above or below.
pub(super) fn find(labels: &[Label]) -> Vec<Lattice<'_>> {
    let (mut lattices, mut seen, mut grown) = (Vec::new(), HashSet::new(), 0);
    for seed in (0..labels.len()).filter(|&seed| labels[seed].belief >= SEED_BELIEF) {
        let (beside, below) = (neighbours(labels, seed, Vector::x()), neighbours(labels, seed, Vector::y()));
        for (&(a, column), &(b, row)) in beside.iter().flat_map(|a| below.iter().map(move |b| (a, b))) {
            let [across, down] = [a, b].map(|other| labels[other].spot.centre - labels[seed].spot.centre);
            let is_cell = CELL_SHAPES.contains(&(across.norm() / down.norm()))
                && across.normalize().dot(&down.normalize()).abs() < 0.4;
            if !is_cell || seen.contains(&(seed, a, b)) || grown > MAX_SITES {
                continue;
            }
            let sites = BTreeMap::from([((0, 0), seed), ((column, 0), a), ((0, row), b)]);
            let mut lattice = Lattice { labels, sites, pitch: across.norm() };
            while lattice.grow() {}
            grown += lattice.sites.len();
            seen.extend(lattice.starts());
            lattices.push(lattice);
        }
    }
    lattices
}

fn are_alike(a: &Label, b: &Label) -> bool {
    a.spot.height.max(b.spot.height) < MAX_HEIGHT_RATIO * a.spot.height.min(b.spot.height)
}

/// The nearest labels along an axis, each with the side that it is on.
fn neighbours(labels: &[Label], seed: usize, axis: Vector) -> Vec<(usize, i32)> {
    let offset = |other: usize| labels[other].spot.centre - labels[seed].spot.centre;
    let mut near: Vec<usize> = (0..labels.len())
        .filter(|&other| labels[other].belief >= SEED_BELIEF && are_alike(&labels[seed], &labels[other]))
        .filter(|&other| (0.9..24.0).contains(&(offset(other).norm() / labels[seed].spot.height)))
        .filter(|&other| offset(other).dot(&axis).abs() > 0.78 * offset(other).norm())
        .collect();
    near.sort_by(|&a, &b| offset(a).norm().total_cmp(&offset(b).norm()));
    // Bars and the rims of tiles can look like a 1, and they are nearer than the next number.
    let first_one = near.iter().copied().find(|&other| labels[other].likeliest() == 1);
    near.retain(|&other| labels[other].likeliest() != 1 || Some(other) == first_one);
    near.into_iter().take(2).map(|other| (other, offset(other).dot(&axis).signum() as i32)).collect()
}

impl<'a> Lattice<'a> {
    pub fn at(&self, site: Site) -> Option<&'a Label> {
        self.sites.get(&site).map(|&index| &self.labels[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Site, &'a Label)> + Clone {
        self.sites.iter().map(|(&site, &index)| (site, &self.labels[index]))
    }

    /// The map from sites to the plane that suits some of the labels best.
    pub fn fit(&self, is_chosen: impl Fn(Site) -> bool) -> Option<Homography> {
        let pair = |((x, y), label): (Site, &Label)| (Point::new(x.into(), y.into()), label.spot.centre);
        let pairs: Vec<_> = self.iter().filter(|&(site, _)| is_chosen(site)).map(pair).collect();
        Homography::fit(&pairs, self.pitch)
    }

    /// Adds the ring of labels that lie next to the lattice, and says whether there were any.
    fn grow(&mut self) -> bool {
        let Some(to_lattice) = self.fit(|_| true).and_then(Homography::inverse) else { return false };
        let mut ring: BTreeMap<Site, (f64, usize)> = BTreeMap::new();
        for (index, label) in self.labels.iter().enumerate() {
            let place = to_lattice.at(label.spot.centre.x, label.spot.centre.y);
            let nearest = place.map(f64::round);
            let (offset, (x, y)) = ((place - nearest).norm(), (nearest.x as i32, nearest.y as i32));
            let is_near = offset < MAX_OFFSET && nearest.coords.amax() < MAX_REACH;
            if !is_near || self.sites.contains_key(&(x, y)) {
                continue;
            }
            let around = (0..9).filter_map(|i| self.at((x + i % 3 - 1, y + i / 3 - 1)));
            let (alike, all) = (around.clone().filter(|other| are_alike(label, other)).count(), around.count());
            let merit = f64::from(label.belief) - 2.0 * offset;
            if all > 0 && 2 * alike >= all && ring.get(&(x, y)).is_none_or(|&(best, _)| merit > best) {
                ring.insert((x, y), (merit, index));
            }
        }
        self.sites.extend(ring.iter().map(|(&site, &(_, index))| (site, index)));
        !ring.is_empty()
    }

    /// Every three labels from which this same lattice would grow.
    fn starts(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.sites.iter().flat_map(move |(&(x, y), &seed)| {
            let start =
                move |(dx, dy): Site| Some((seed, *self.sites.get(&(x + dx, y))?, *self.sites.get(&(x, y + dy))?));
            [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter_map(start)
        })
    }
}
