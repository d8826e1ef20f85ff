//! Cuts a board into bands, from the outside in, and puts their tiles in the order of solving.

use super::layout::{Area, Layout, Point};

pub(super) struct BandOrder {
    /// The tiles, each named by its home.
    pub order: Vec<u32>,
    /// For each band, how many tiles are solved with it, and what is then left.
    pub bands: Vec<(usize, Area)>,
}

impl BandOrder {
    /// Bands that leave only `rest`, for a blank that is `here` now.
    pub fn new(layout: &Layout, mut here: Point, rest: Area, blanks_home: usize, max_thickness: usize) -> BandOrder {
        let (mut unsolved, mut open) = (layout.clone(), Area::of(layout.extent));
        let (mut order, mut bands) = (Vec::new(), Vec::new());
        while open.cells() > rest.cells() {
            // Each band is taken from the longer side, and begins at the end that is nearer to the blank.
            let margins = |axis: usize| [rest.first[axis] - open.first[axis], open.end[axis] - rest.end[axis]];
            let across = usize::from(margins(1).iter().sum::<usize>() > margins(0).iter().sum());
            let (along, [before, after]) = (1 - across, margins(across));
            let thickness = before.max(after).div_ceil(before.max(after).div_ceil(max_thickness));
            let depths: Vec<usize> = if before >= after {
                open.first[across] += thickness;
                (open.first[across] - thickness..open.first[across]).collect()
            } else {
                open.end[across] -= thickness;
                (open.end[across]..open.end[across] + thickness).rev().collect()
            };
            let mut lines: Vec<usize> = (open.first[along]..open.end[along]).collect();
            if 2 * here[along] > open.first[along] + open.end[along] {
                lines.reverse();
            }
            for line in lines {
                for &depth in &depths {
                    (here[along], here[across]) = (line, depth);
                    take(&mut unsolved, layout.cell(here), blanks_home, &mut order);
                }
            }
            bands.push((order.len(), open));
        }
        BandOrder { order, bands }
    }
}

/// Makes a cell the next in the order, unless it has been taken. Between walls, that may leave dead ends, which no tile
/// could enter later. They follow at once.
fn take(unsolved: &mut Layout, cell: usize, blanks_home: usize, order: &mut Vec<u32>) {
    let mut due = vec![cell];
    while let Some(cell) = due.pop() {
        if unsolved.cells[cell].is_open {
            let exits = unsolved.cells[cell].exits;
            unsolved.close(cell);
            order.push(cell as u32);
            let neighbours = (0..4).filter(|way| exits >> way & 1 == 1).map(|way| unsolved.beside(cell, way));
            let is_dead_end = |&next: &usize| next != blanks_home && unsolved.cells[next].exits.count_ones() < 2;
            due.extend(neighbours.filter(|_| unsolved.has_walls).filter(is_dead_end));
        }
    }
}
