//! Puts the tiles together by their seams alone: beam searches from each corner, then exchanges of whole blocks.

use std::collections::HashSet;

use taquin_model::Size;

use super::seams::Seams;
use crate::assignment::{Arrangement, BLANK, FORBIDDEN, MAX_EXCESS};

/// A beam's width times the square of the number of cells, which its time goes by.
const BEAM_WORK: usize = 250_000;
/// How many of each beam's layouts are kept as rivals.
const RIVALS: usize = 40;
/// A cell is tried as the blank if it seems to cost no more than this above the likeliest.
const BLANK_MARGIN: f32 = 8.0;
const MAX_BLANKS: usize = 3;
/// How many of the beams' best layouts are improved.
const MAX_IMPROVED: usize = 16;
/// The longest side of a block that is moved as one.
const MAX_BLOCK: usize = 5;

/// The cell whose tile is laid at each home.
type Layout = Vec<u8>;

struct Jigsaw<'a> {
    seams: &'a Seams,
    size: Size,
    /// The cell that is taken for the blank, and the cost of its lying at each home.
    blank: u8,
    missing: &'a [f32],
}

/// The best arrangement found, then its rivals.
pub(super) fn arrangements(seams: &Seams, size: Size, missing: &[f32]) -> Vec<Arrangement> {
    let mut blanks: Vec<(f32, usize)> =
        (0..size.area()).map(|cell| (seams.blank[cell] - seams.best_fit(cell), cell)).collect();
    blanks.sort_by(|a, b| a.0.total_cmp(&b.0));
    blanks.truncate(blanks.partition_point(|&(cost, _)| cost <= blanks[0].0 + BLANK_MARGIN));
    let with_blank = |&(_, blank): &(f32, usize)| Jigsaw { seams, size, blank: blank as u8, missing }.arrangements();
    let mut found: Vec<Arrangement> = blanks.iter().take(MAX_BLANKS).flat_map(with_blank).collect();
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found
}

impl Jigsaw<'_> {
    fn arrangements(&self) -> Vec<Arrangement> {
        let cells = self.size.area();
        let mut beams: Vec<Vec<Layout>> = Vec::new();
        for blank_home in (0..cells).filter(|&home| self.missing[home] < FORBIDDEN) {
            // The blank's unlikely homes share the work of two likely ones.
            let work = if self.missing[blank_home] == 0.0 { BEAM_WORK } else { 2 * BEAM_WORK / cells };
            let beam_width = (work / cells.pow(2).max(500)).max(1);
            beams.extend(self.orders().map(|order| self.beam(&order, blank_home, beam_width)));
        }
        let mut leaders: Vec<&Layout> = beams.iter().map(|beam| &beam[0]).collect();
        leaders.sort_by(|a, b| self.cost(a).total_cmp(&self.cost(b)).then(a.cmp(b)));
        leaders.dedup();
        let mut improved: Vec<(f32, Layout)> =
            leaders.into_iter().take(MAX_IMPROVED).map(|layout| self.improved(layout.clone())).collect();
        improved.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (least, best) = &improved[0];
        let mut found = Vec::new();
        let mut keep = |layout: &Layout| {
            let cost = self.cost(layout);
            if cost <= least + MAX_EXCESS {
                found.push(Arrangement { tiles: self.tiles(layout), cost });
            }
        };
        improved.iter().for_each(|(_, layout)| keep(layout));
        beams.iter().flatten().for_each(&mut keep);
        self.for_each_change(best, keep);
        found
    }

    /// The piece that each cell shows.
    fn tiles(&self, layout: &Layout) -> Vec<usize> {
        let mut tiles = vec![BLANK; layout.len()];
        for (home, &cell) in layout.iter().enumerate().filter(|&(_, &cell)| cell != self.blank) {
            tiles[usize::from(cell)] = home + 1;
        }
        tiles
    }

    /// The cost of the seam between two neighbouring homes, each with a cell's tile.
    fn seam(&self, a: (usize, u8), b: (usize, u8)) -> f32 {
        let ((first_home, first), (second_home, second)) = (a.min(b), a.max(b));
        if first == self.blank || second == self.blank {
            return 0.0;
        }
        let costs = if second_home - first_home == 1 { &self.seams.beside } else { &self.seams.below };
        costs[usize::from(first)][usize::from(second)]
    }

    fn cost(&self, layout: &Layout) -> f32 {
        let width = self.size.width();
        let seam = |a: usize, b: usize| self.seam((a, layout[a]), (b, layout[b]));
        let beside: f32 = (0..layout.len())
            .step_by(width)
            .flat_map(|row| row + 1..row + width)
            .map(|home| seam(home - 1, home))
            .sum();
        let below: f32 = (width..layout.len()).map(|home| seam(home - width, home)).sum();
        let blank_home = layout.iter().take_while(|&&cell| cell != self.blank).count();
        beside + below + self.seams.blank[usize::from(self.blank)] + self.missing[blank_home]
    }

    /// The homes by rows and by columns, from each corner. A beam that starts in a plain sky soon loses the thread.
    fn orders(&self) -> impl Iterator<Item = Vec<usize>> {
        let (width, height) = (self.size.width(), self.size.height());
        (0..8).map(move |way| {
            let home = |step: usize| {
                let (x, y) = if way & 1 == 0 { (step % width, step / width) } else { (step / height, step % height) };
                let (x, y) =
                    (if way & 2 == 0 { x } else { width - 1 - x }, if way & 4 == 0 { y } else { height - 1 - y });
                y * width + x
            };
            (0..width * height).map(home).collect()
        })
    }

    /// Fills the homes in this order, keeping the cheapest layouts at each step.
    fn beam(&self, order: &[usize], blank_home: usize, beam_width: usize) -> Vec<Layout> {
        let (cells, width) = (self.size.area(), self.size.width());
        let mut beam: Vec<(f32, Layout)> = vec![(0.0, vec![self.blank; cells])];
        for (step, &home) in order.iter().enumerate().filter(|&(_, &home)| home != blank_home) {
            let is_neighbour =
                |&other: &usize| (other % width).abs_diff(home % width) + (other / width).abs_diff(home / width) == 1;
            let laid: Vec<usize> = order[..step].iter().copied().filter(is_neighbour).collect();
            let mut children: Vec<(f32, usize, u8)> = Vec::new();
            for (parent, (cost, layout)) in beam.iter().enumerate() {
                let mut is_free = vec![true; cells];
                layout.iter().for_each(|&cell| is_free[usize::from(cell)] = false);
                for cell in (0..cells as u8).filter(|&cell| is_free[usize::from(cell)]) {
                    let seams: f32 = laid.iter().map(|&other| self.seam((other, layout[other]), (home, cell))).sum();
                    children.push((cost + seams, parent, cell));
                }
            }
            if children.len() > beam_width {
                children.select_nth_unstable_by(beam_width, |a, b| a.0.total_cmp(&b.0));
                children.truncate(beam_width);
            }
            let child = |(cost, parent, cell): (f32, usize, u8)| {
                let mut layout = beam[parent].1.clone();
                layout[home] = cell;
                (cost, layout)
            };
            beam = children.into_iter().map(child).collect();
        }
        beam.sort_by(|a, b| a.0.total_cmp(&b.0));
        beam.into_iter().take(RIVALS).map(|(_, layout)| layout).collect()
    }

    /// Makes the best change while there is one that helps, a few times at most.
    fn improved(&self, layout: Layout) -> (f32, Layout) {
        let mut best = (self.cost(&layout), layout);
        let mut seen = HashSet::new();
        while seen.len() < BEAM_WORK * 2 / self.size.area().pow(3).max(20_000) && seen.insert(best.1.clone()) {
            self.for_each_change(&best.1.clone(), |layout| {
                let cost = self.cost(layout);
                if cost < best.0 {
                    best = (cost, layout.clone());
                }
            });
        }
        best
    }

    /// Every exchange of two equal blocks, and every roll of a block by one row or column.
    fn for_each_change(&self, layout: &Layout, mut visit: impl FnMut(&Layout)) {
        let (width, height) = (self.size.width(), self.size.height());
        // A large board has too many blocks to try.
        let longest = if layout.len() <= 36 { MAX_BLOCK } else { 1 };
        let mut changed = layout.clone();
        for (columns, rows) in (1..=width.min(longest)).flat_map(|w| (1..=height.min(longest)).map(move |h| (w, h))) {
            let starts: Vec<usize> =
                (0..=height - rows).flat_map(|y| (0..=width - columns).map(move |x| y * width + x)).collect();
            let offsets = || (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            for (index, &a) in starts.iter().enumerate() {
                let is_apart =
                    |&&b: &&usize| (a % width).abs_diff(b % width) >= columns || b / width - a / width >= rows;
                for &b in starts[index + 1..].iter().filter(is_apart) {
                    offsets().for_each(|(x, y)| changed.swap(a + y * width + x, b + y * width + x));
                    visit(&changed);
                    changed.copy_from_slice(layout);
                }
                for (right, down) in [(1, 0), (columns - 1, 0), (0, 1), (0, rows - 1)] {
                    for (x, y) in offsets() {
                        changed[a + (y + down) % rows * width + (x + right) % columns] = layout[a + y * width + x];
                    }
                    if changed != *layout {
                        visit(&changed);
                    }
                    changed.copy_from_slice(layout);
                }
            }
        }
    }
}
