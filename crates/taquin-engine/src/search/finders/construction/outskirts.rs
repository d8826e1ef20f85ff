//! With several blanks, tiles can pass in and out of dead ends, which one blank cannot do for them.
//!
//! A room's *outskirts* are its cells outside its largest mesh. They are filled first, the deepest first: a blank is
//! put behind each narrow place on the way to a cell, and one more brings its tile.

use hashbrown::{HashMap, HashSet};
use taquin_model::solvability::blocks::{BlockFinder, Shape, rooms};
use taquin_model::{Board, Move, Tile};

use super::site::Site;

/// What is left for one blank to do, and the moves before and after it.
pub(super) struct Rest {
    pub opening: Vec<Move>,
    pub start: Board,
    pub goal: Board,
    pub ending: Vec<Move>,
}

/// Fills the outskirts of each room that has several blanks, as far as this method can. The goal must be whole.
pub(super) fn fill(start: &Board, goal: &Board) -> Rest {
    let (mut site, mut reverse, mut finder) = (Site::new(start), Site::new(goal), BlockFinder::new(start));
    for room in
        rooms(start).into_iter().filter(|room| room.iter().filter(|&&cell| start.tiles()[cell] == 0).count() > 1)
    {
        let meshes = finder.blocks(start, room[0]).into_iter().filter(|block| block.shape == Shape::Mesh);
        let Some(mesh) = meshes.max_by_key(|block| block.cells.len()) else { continue };
        let mut cells = site.router.by_distance(&mesh.cells, |_| true).split_off(mesh.cells.len());
        let depths = cells.iter().copied().zip(0..).collect();
        cells.reverse();
        let mut outskirts = Outskirts { mesh: mesh.cells.into_iter().collect(), cells, depths, done: HashSet::new() };
        outskirts.drive_blanks_in(&mut reverse);
        outskirts.drive_blanks_in(&mut site);
        for cell in outskirts.cells.clone() {
            let tile = reverse.tile_on(cell);
            // Blanks that were left behind in other dead ends may have to come back first.
            if outskirts.deliver(&mut site, tile, cell).is_none() {
                outskirts.drive_blanks_in(&mut site);
                if outskirts.deliver(&mut site, tile, cell).is_none() {
                    break;
                }
            }
            outskirts.done.insert(cell);
        }
    }
    let ending = reverse.moves.iter().rev().filter_map(|step| step.reversed()).collect();
    Rest { start: site.board(), goal: reverse.board(), opening: site.moves, ending }
}

struct Outskirts {
    mesh: HashSet<usize>,
    /// The deepest first.
    cells: Vec<usize>,
    /// Numbers that rise with the depth.
    depths: HashMap<usize, usize>,
    done: HashSet<usize>,
}

impl Outskirts {
    /// Covers the outskirts with whichever tiles are nearest.
    fn drive_blanks_in(&self, site: &mut Site) {
        let mut covered = self.done.clone();
        for &cell in &self.cells {
            if let Some(path) = site.path_to_nearest(cell, |cell| !covered.contains(&cell), |tile| tile != 0) {
                path.windows(2).rev().for_each(|step| site.slide(step[1], step[0]));
            }
            covered.insert(cell);
        }
    }

    /// Takes a copy of a tile out into the mesh, and from there to a cell.
    fn deliver(&self, site: &mut Site, tile: Tile, target: usize) -> Option<()> {
        let mut at = *site.path_to_nearest(target, |cell| !self.done.contains(&cell), |found| found == tile)?.last()?;
        if at == target {
            return Some(());
        }
        let way_out = self.way_to_mesh(site, at)?;
        let gates = [&way_out[1..way_out.len().min(2)], &self.gates(site, &way_out)].concat();
        self.clear(site, &gates, at)?;
        at = self.push(site, &way_out, &gates)?;

        // On a junction, the tile would shut in the blanks behind it.
        let is_outside = |cell: usize| !self.mesh.contains(&cell) && !self.done.contains(&cell);
        let is_clear = |cell: usize| !site.start.neighbours(cell).any(is_outside);
        if let Some(path) = site.router.path_to(at, |cell| self.mesh.contains(&cell), is_clear) {
            at = self.push(site, &path, &[])?;
        }

        let mut way_in = self.way_to_mesh(site, target)?;
        let entrance = *way_in.last()?;
        let aside = site.router.neighbours(entrance).find(|cell| self.mesh.contains(cell))?;
        if at == entrance {
            at = self.push(site, &[at, aside], &[])?;
        }
        way_in.push(aside);
        way_in.reverse();
        let mut gates = self.gates(site, &way_in);
        gates.reverse();
        self.clear(site, &gates, at)?;
        gates.reverse();
        let mut path = Vec::new();
        site.router.route(at, entrance, |cell| self.mesh.contains(&cell), &mut path);
        self.push(site, &[&path, &way_in[2..]].concat(), &gates).map(drop)
    }

    /// The cells of a path that the blank behind a tile cannot get around to, when the tile stands before them.
    fn gates(&self, site: &mut Site, path: &[usize]) -> Vec<usize> {
        let is_gate = |step: &&[usize]| {
            // The side away from the mesh is the smaller one to search.
            let [from, to] = if self.depths.get(&step[0]) > self.depths.get(&step[2]) {
                [step[0], step[2]]
            } else {
                [step[2], step[0]]
            };
            site.router.path_to(from, |cell| cell != step[1] && !self.done.contains(&cell), |cell| cell == to).is_none()
        };
        path.windows(3).filter(is_gate).map(|step| step[2]).collect()
    }

    fn way_to_mesh(&self, site: &mut Site, from: usize) -> Option<Vec<usize>> {
        site.router.path_to(from, |cell| !self.done.contains(&cell), |cell| self.mesh.contains(&cell))
    }

    /// Brings a blank to each of these cells in turn, without disturbing the tile on `spared`.
    fn clear(&self, site: &mut Site, cells: &[usize], spared: usize) -> Option<()> {
        (0..cells.len()).try_for_each(|next| self.fetch(site, cells[next], spared, &cells[..next]))
    }

    /// Takes the tile on a path's first cell to its last, and returns that. The blanks on `gates` wait for it in turn.
    fn push(&self, site: &mut Site, path: &[usize], mut gates: &[usize]) -> Option<usize> {
        for step in path.windows(2) {
            gates = gates.strip_prefix(&step[1..]).unwrap_or(gates);
            self.fetch(site, step[1], step[0], gates)?;
            site.slide(step[0], step[1]);
        }
        path.last().copied()
    }

    fn fetch(&self, site: &mut Site, to: usize, spared: usize, kept: &[usize]) -> Option<()> {
        let is_open = |cell: usize| cell != spared && !kept.contains(&cell) && !self.done.contains(&cell);
        let path = site.path_to_nearest(to, is_open, |tile| tile == 0)?;
        path.windows(2).rev().for_each(|step| site.slide(step[0], step[1]));
        Some(())
    }
}
