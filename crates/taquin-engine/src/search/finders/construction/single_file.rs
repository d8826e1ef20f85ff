//! Corridors and rings, in which tiles keep their order.

use super::site::{Site, TooLong};

/// A tile's kind on each cell of a corridor or ring, or `None` for a blank.
pub(super) type File = [Option<u32>];

/// For each tile, its place and the signed number of steps to its place in `wanted`. A ring may turn either way.
pub(super) fn trips(found: &File, wanted: &File, is_ring: bool) -> Option<Vec<(usize, isize)>> {
    let tiles = |file: &File| (0..file.len()).filter(|&place| file[place].is_some()).collect::<Vec<usize>>();
    let (from, to) = (tiles(found), tiles(wanted));
    let (count, length) = (from.len() as isize, found.len() as isize);
    let target = |tile: usize, turn: isize| to[(tile as isize + turn).rem_euclid(count) as usize];
    let fits = |&turn: &isize| (0..from.len()).all(|tile| found[from[tile]] == wanted[target(tile, turn)]);
    let mut turns = (0..=if is_ring { count / 2 } else { 0 }).flat_map(|turn| [turn, -turn]);
    let turn = turns.find(fits)?;
    let trip = |tile: usize| {
        let laps = (tile as isize + turn).div_euclid(count);
        (from[tile], target(tile, turn) as isize + laps * length - from[tile] as isize)
    };
    Some((0..from.len()).map(trip).collect())
}

/// Slides the tiles along `cells` from `found` to `wanted`, which must have them in the same order.
pub(super) fn solve(
    site: &mut Site,
    cells: &[usize],
    found: &File,
    wanted: &File,
    is_ring: bool,
) -> Result<(), TooLong> {
    let mut trips = trips(found, wanted, is_ring).expect("the goal keeps the tiles' order");
    let mut is_free: Vec<bool> = found.iter().map(Option::is_none).collect();
    // Each tile follows the one ahead of it, so the sweeps alternate.
    while trips.iter().any(|&(_, steps)| steps != 0) {
        site.check_length()?;
        for (place, steps) in &mut trips {
            while *steps != 0 {
                let next = (*place as isize + steps.signum()).rem_euclid(cells.len() as isize) as usize;
                if !is_free[next] {
                    break;
                }
                site.slide(cells[*place], cells[next]);
                is_free.swap(*place, next);
                (*place, *steps) = (next, *steps - steps.signum());
            }
        }
        trips.reverse();
    }
    Ok(())
}
