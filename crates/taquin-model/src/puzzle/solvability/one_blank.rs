//! Exact solvability of a room with one blank.
//!
//! Each block keeps its tiles, and leaves out the cell nearest to the blank: its *gap*. So a goal is in reach if the
//! blank can end on a cell for which every block can arrange its tiles around its gap.

use hashbrown::{HashMap, HashSet};

use super::blocks::{Block, BlockFinder, Shape};
use super::{Obstacle, is_odd_permutation};
use crate::puzzle::{Board, Content, Tile};

/// What the goal asks of one block. Places are indexes into the block's cells.
struct Demand<'a> {
    block: &'a Block,
    start: &'a Board,
    /// What the start has on each place but the first, which is its gap.
    tiles: &'a [Tile],
    /// The places of each tile in `tiles`.
    copies: HashMap<Tile, Vec<usize>>,
    /// The places that the goal names, and their tiles.
    named: Vec<(usize, Tile)>,
    /// The entries of `named` for which the block has no copy left.
    lacking: Vec<(usize, Tile)>,
    goal: &'a Board,
}

impl<'a> Demand<'a> {
    fn new(block: &'a Block, tiles: &'a [Tile], start: &'a Board, goal: &'a Board) -> Demand<'a> {
        let mut copies: HashMap<Tile, Vec<usize>> = HashMap::new();
        tiles.iter().enumerate().for_each(|(place, &tile)| copies.entry(tile).or_default().push(place));
        let wanted = |(place, &cell): (usize, &usize)| Some((place, goal.content_at(cell).number()?));
        let named: Vec<(usize, Tile)> = block.cells.iter().enumerate().filter_map(wanted).collect();
        let mut used: HashMap<Tile, usize> = HashMap::new();
        let is_lacking = |&(_, tile): &(usize, Tile)| {
            let used = used.entry(tile).or_default();
            *used += 1;
            *used > copies.get(&tile).map_or(0, Vec::len)
        };
        let lacking = named.iter().copied().filter(is_lacking).collect();
        Demand { block, start, tiles, copies, named, lacking, goal }
    }

    fn wanted(&self, place: usize) -> Option<Tile> {
        self.goal.content_at(self.block.cells[place]).number()
    }

    /// Checks that the tiles can meet the goal on all places but `gap`.
    fn check(&self, gap: usize) -> Result<(), Obstacle> {
        let cell = |place: usize| self.start.size().cell(self.block.cells[place]);
        let excused = self.lacking.iter().position(|&(_, tile)| Some(tile) == self.wanted(gap));
        if let Some((_, &(place, tile))) = self.lacking.iter().enumerate().find(|&(at, _)| Some(at) != excused) {
            return Err(Obstacle::Stuck { tile, cell: cell(place) });
        }
        match self.block.shape {
            Shape::Ring if self.turn(gap).is_none() => Err(Obstacle::Ring { cell: cell(1) }),
            Shape::Mesh if !self.has_spare_swap(gap) && !self.is_even(gap, &self.sources(gap)) => {
                Err(Obstacle::RoomParity { cell: cell(self.block.cells.len() / 2) })
            }
            _ => Ok(()),
        }
    }

    /// Whether two tiles can trade places without the goal noticing.
    fn has_spare_swap(&self, gap: usize) -> bool {
        let named = self.named.len() - usize::from(self.wanted(gap).is_some());
        self.copies.len() < self.tiles.len() || named + 2 <= self.tiles.len()
    }

    /// On a ring: which of the tiles must end on the first place that is not the gap.
    fn turn(&self, gap: usize) -> Option<usize> {
        let count = self.tiles.len();
        let named = self.named.iter().filter(|&&(place, _)| place != gap);
        let mut named = named.map(|&(place, tile)| (place - usize::from(place > gap), tile));
        let Some((first, tile)) = named.next() else { return Some(0) };
        let mut turns = self.copies.get(&tile)?.iter().map(|&source| (source + count - first) % count);
        turns.find(|turn| named.clone().all(|(place, tile)| self.tiles[(place + turn) % count] == tile))
    }

    /// For each place but the gap, which of the tiles goes there, parity aside.
    fn sources(&self, gap: usize) -> Vec<usize> {
        let mut copies = self.copies.clone();
        let places = (0..self.block.cells.len()).filter(|&place| place != gap);
        let named: Vec<Option<usize>> = places.map(|place| copies.get_mut(&self.wanted(place)?)?.pop()).collect();
        let mut rest: Vec<usize> = copies.into_values().flatten().collect();
        rest.sort_unstable_by(|a, b| b.cmp(a));
        named.into_iter().filter_map(|source| source.or_else(|| rest.pop())).collect()
    }

    /// A move swaps two cells and takes the blank one step, so those two parities change together.
    fn is_even(&self, gap: usize, sources: &[usize]) -> bool {
        let mut places: Vec<usize> = sources.iter().map(|source| source + 1).collect();
        places.insert(gap, 0);
        let steps = self.start.size().distance(self.block.cells[0], self.block.cells[gap]);
        is_odd_permutation(places) == (steps % 2 == 1)
    }

    /// The tiles for all places but the gap, in an order that moves can reach and that meets the goal.
    fn arrangement(&self, gap: usize) -> Vec<Tile> {
        if self.block.shape == Shape::Ring {
            let turn = self.turn(gap).unwrap_or(0);
            return [&self.tiles[turn..], &self.tiles[..turn]].concat();
        }
        let sources = self.sources(gap);
        let mut tiles: Vec<Tile> = sources.iter().map(|&source| self.tiles[source]).collect();
        if self.copies.len() == tiles.len() && !self.is_even(gap, &sources) {
            let mut unnamed = (0..tiles.len()).rev().filter(|&at| self.wanted(at + usize::from(at >= gap)).is_none());
            if let (Some(one), Some(other)) = (unnamed.next(), unnamed.next()) {
                tiles.swap(one, other);
            }
        }
        tiles
    }
}

/// Writes into `solved` an arrangement of the blank's room that meets the goal and that moves can reach.
pub fn arrange(
    start: &Board,
    goal: &Board,
    blank: usize,
    finder: &mut BlockFinder,
    solved: &mut [Tile],
) -> Result<(), Obstacle> {
    let blocks = finder.blocks(start, blank);
    let tiles_of = |block: &Block| block.cells[1..].iter().map(|&cell| start.tiles()[cell]).collect();
    let tiles: Vec<Vec<Tile>> = blocks.iter().map(tiles_of).collect();
    let demands: Vec<Demand> =
        blocks.iter().zip(&tiles).map(|(block, tiles)| Demand::new(block, tiles, start, goal)).collect();
    let end = blanks_end(&demands, goal, blank);
    // The blocks between the blank and its end have their gap towards the end. They come here in that order, backwards.
    let mut towards_end = end;
    for demand in &demands {
        let cells = &demand.block.cells;
        let gap = cells.iter().position(|&cell| cell == towards_end).unwrap_or(0);
        if gap > 0 {
            towards_end = cells[0];
        }
        demand.check(gap)?;
        let filled = cells.iter().enumerate().filter(|&(place, _)| place != gap);
        filled.zip(demand.arrangement(gap)).for_each(|((_, &cell), tile)| solved[cell] = tile);
    }
    solved[end] = 0;
    Ok(())
}

/// Where the blank should end: where the goal names it, or else on a `?` that suits every block, if there is one.
fn blanks_end(demands: &[Demand], goal: &Board, blank: usize) -> usize {
    let mut cells =
        [blank].into_iter().chain(demands.iter().flat_map(|demand| demand.block.cells[1..].iter().copied()));
    if let Some(named) = cells.clone().find(|&cell| goal.content_at(cell) == Content::Blank) {
        return named;
    }
    // From the far blocks to the near ones. A cell is `needy` if some block behind it is right only once the blank has
    // gone in, and `ends` has a cell behind it on which the blank satisfies all of those.
    let mut needy: HashSet<usize> = HashSet::new();
    let mut ends: HashMap<usize, usize> = HashMap::new();
    let end_from = |cell: usize, needy: &HashSet<usize>, ends: &HashMap<usize, usize>| {
        let may_stay = goal.content_at(cell) == Content::Any && !needy.contains(&cell);
        if may_stay { Some(cell) } else { ends.get(&cell).copied() }
    };
    for demand in demands {
        let cells = &demand.block.cells;
        let needy_places: Vec<usize> = (1..cells.len()).filter(|&place| needy.contains(&cells[place])).collect();
        let mut gaps = match needy_places[..] {
            [] => 1..cells.len(),
            [only] => only..only + 1,
            _ => 0..0,
        };
        let end = gaps.find_map(|gap| end_from(cells[gap], &needy, &ends).filter(|_| demand.check(gap).is_ok()));
        let is_needy = !needy_places.is_empty() || demand.check(0).is_err();
        if is_needy {
            ends.remove(&cells[0]);
        }
        if let Some(end) = end.filter(|_| !needy.contains(&cells[0])) {
            ends.insert(cells[0], end);
        }
        needy.extend(is_needy.then_some(cells[0]));
    }
    end_from(blank, &needy, &ends)
        .or_else(|| cells.find(|&cell| goal.content_at(cell) == Content::Any))
        .unwrap_or(blank)
}
