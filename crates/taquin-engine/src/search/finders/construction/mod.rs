//! A first solution for boards with walls and for partial goals, with no search.
//! `docs/internals/large-boards.md` explains the method.

mod ears;
mod mesh;
mod outskirts;
mod router;
mod single_file;
mod site;
#[cfg(test)]
mod tests;
mod theta;

use hashbrown::HashSet;
use mesh::{Kind, UNNAMED};
use site::{Site, TooLong};
use taquin_model::solvability::blocks::{BlockFinder, Shape, rooms};
use taquin_model::solvability::one_blank;
use taquin_model::solvability::single_file::closes;
use taquin_model::{Board, Content, Move, Obstacle, Puzzle, Tile};
use xxhash_rust::xxh3::xxh3_64;

/// How often a room with several blanks is stirred, in the hope that one blank can then do the rest. Each time mends a
/// wrong parity with a chance of about one half.
const MAX_ATTEMPTS: u64 = 64;

/// Stirring seldom frees a tile that is stuck.
const MAX_ATTEMPTS_WHEN_STUCK: u64 = 4;

/// A solution of any puzzle. There may be none with both walls and several blanks, or if it is too long to hold.
pub(crate) fn solve(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let outskirts_first = || {
        let rest = (puzzle.blank_count() > 1).then(|| outskirts::fill(puzzle.start(), &puzzle.completed_goal()))?;
        let middle = solve_rooms(&Puzzle::new(rest.start, &rest.goal.into()).ok()?)?;
        Some([rest.opening, middle, rest.ending].concat())
    };
    solve_rooms(puzzle).or_else(outskirts_first).map(|moves| until_goal(puzzle, moves))
}

/// Solves each room with one of its blanks.
fn solve_rooms(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let (mut site, mut finder, completed) = (Site::new(start), BlockFinder::new(start), puzzle.completed_goal());
    let mut branching = Vec::new();
    for room in rooms(start) {
        let is_right = |&cell: &usize| [Content::Any, start.content_at(cell)].contains(&goal.content_at(cell));
        let file = |board: &Board| room.iter().map(|&cell| kind(board.tiles()[cell])).collect::<Vec<_>>();
        match closes(start, &room) {
            _ if room.iter().all(is_right) => {}
            Some(is_ring) => single_file::solve(&mut site, &room, &file(start), &file(&completed), is_ring).ok()?,
            None => branching.push(room),
        }
    }
    for attempt in 0..MAX_ATTEMPTS {
        if branching.is_empty() {
            return Some(site.moves);
        }
        let disguise = Disguise::new(&site, goal, &branching, attempt)?;
        let mut solved = disguise.start.tiles().to_vec();
        for room in std::mem::take(&mut branching) {
            site.blank = *room.iter().find(|&&cell| disguise.start.tiles()[cell] == 0)?;
            match one_blank::arrange(&disguise.start, &disguise.goal, site.blank, &mut finder, &mut solved) {
                Ok(()) => {
                    let end = *room.iter().find(|&&cell| solved[cell] == 0)?;
                    solve_room(&mut site, &disguise, &solved, end, &mut finder).ok()?;
                }
                Err(Obstacle::Stuck { .. }) if attempt >= MAX_ATTEMPTS_WHEN_STUCK => return None,
                Err(_) => {
                    stir(&mut site, &room, attempt);
                    branching.push(room);
                }
            }
        }
    }
    None
}

fn kind(tile: Tile) -> Option<Kind> {
    (tile != 0).then_some(tile.into())
}

/// The puzzle with one blank in each room. The room's other blanks pass for copies of a tile that the board lacks.
struct Disguise {
    start: Board,
    goal: Board,
    /// Each piece's number in `start`.
    numbers: Vec<Tile>,
}

impl Disguise {
    /// Each attempt takes another choice of the blank and of its end.
    fn new(site: &Site, goal: &Board, rooms: &[Vec<usize>], attempt: u64) -> Option<Disguise> {
        let census = site.start.census();
        let unused = Content::Tile(census.iter().position(|&copies| copies == 0).unwrap_or(census.len()) as Tile);
        let mut start: Vec<Content> = site.pieces.iter().map(|&piece| site.start.content_at(piece)).collect();
        let mut wanted: Vec<Content> = goal.contents().collect();
        for room in rooms {
            let blanks =
                |board: &[Content]| room.iter().copied().filter(|&cell| board[cell] == Content::Blank).collect();
            let (found, named): (Vec<usize>, Vec<usize>) = (blanks(&start), blanks(&wanted));
            let kept = [draw(attempt, 0, found.len()), draw(attempt, 1, found.len().min(named.len() + 1))];
            for ((board, cells), kept) in [&mut start, &mut wanted].into_iter().zip([found, named]).zip(kept) {
                cells.iter().enumerate().filter(|&(at, _)| at != kept).for_each(|(_, &cell)| board[cell] = unused);
            }
        }
        let [start, goal] = [start, wanted].map(|contents| Board::from_contents(goal.size(), contents).ok());
        let (start, goal) = (start?, goal?);
        Some(Disguise { numbers: site.places.iter().map(|&cell| start.tiles()[cell]).collect(), start, goal })
    }
}

/// A number below `count` that looks random, and is the same on every run.
fn draw(attempt: u64, salt: u64, count: usize) -> usize {
    (xxh3_64(&(attempt << 32 | salt).to_le_bytes()) % count as u64) as usize
}

/// Lets each blank of a room take a step or stay.
fn stir(site: &mut Site, room: &[usize], attempt: u64) {
    for blank in room.iter().copied().filter(|&cell| site.is_blank(cell)).collect::<Vec<usize>>() {
        let mut around = site.router.neighbours(blank);
        let choice = draw(attempt, 2 + blank as u64, around.clone().count() + 1);
        if let Some(from) = around.nth(choice).filter(|&from| !site.is_blank(from)) {
            site.slide(from, blank);
        }
    }
}

/// Solves the blocks of the blank's room, those farthest from `end` first: the way there disturbs only nearer ones.
fn solve_room(
    site: &mut Site,
    disguise: &Disguise,
    solved: &[Tile],
    end: usize,
    finder: &mut BlockFinder,
) -> Result<(), TooLong> {
    let walk_to = |site: &mut Site, is_end: &dyn Fn(usize) -> bool| {
        let path = site.router.path_to(site.blank, |_| true, is_end).expect("the cell is in the blank's room");
        site.walk(&path);
    };
    walk_to(site, &|cell| cell == end);
    let wants = |cell: usize| disguise.goal.content_at(cell).number().map_or(UNNAMED, Kind::from);
    let kind_of = |piece: usize| Kind::from(disguise.numbers[piece]);
    // The cells that the blank has passed on its way to a block, and must pass again.
    let mut passed: HashSet<usize> = HashSet::new();
    for block in finder.blocks(site.start, end) {
        let cells = &block.cells;
        let is_right =
            |&cell: &usize| !passed.contains(&cell) && [UNNAMED, kind_of(site.pieces[cell])].contains(&wants(cell));
        if cells[1..].iter().all(is_right) {
            continue;
        }
        let members: HashSet<usize> = cells.iter().copied().collect();
        walk_to(site, &|cell| members.contains(&cell));
        match block.shape {
            Shape::Bridge => site.walk(&cells[..1]),
            Shape::Ring => {
                let found: Vec<_> = cells.iter().map(|&cell| kind(disguise.numbers[site.pieces[cell]])).collect();
                let wanted: Vec<_> =
                    [None].into_iter().chain(cells[1..].iter().map(|&cell| kind(solved[cell]))).collect();
                single_file::solve(site, cells, &found, &wanted, true)?;
                site.blank = cells[0];
            }
            Shape::Mesh => mesh::solve(site, cells, kind_of, wants)?,
        }
        passed.insert(cells[0]);
    }
    Ok(())
}

/// Cuts the moves off where they first meet the goal.
fn until_goal(puzzle: &Puzzle, mut moves: Vec<Move>) -> Vec<Move> {
    if !puzzle.has_partial_goal() {
        return moves;
    }
    let (size, goal) = (puzzle.size(), puzzle.goal());
    let mut board: Vec<Content> = puzzle.start().contents().collect();
    let is_wrong =
        |board: &[Content], cell: usize| usize::from(![Content::Any, board[cell]].contains(&goal.content_at(cell)));
    let mut wrong: usize = (0..size.area()).map(|cell| is_wrong(&board, cell)).sum();
    let is_needed = |step: &&Move| {
        let was_wrong = wrong > 0;
        let [from, to] =
            [Some(step.from()), step.to()].map(|cell| cell.and_then(|cell| size.index_of(cell)).expect("a legal move"));
        wrong -= is_wrong(&board, from) + is_wrong(&board, to);
        board.swap(from, to);
        wrong += is_wrong(&board, from) + is_wrong(&board, to);
        was_wrong
    };
    let needed = moves.iter().take_while(is_needed).count();
    moves.truncate(needed);
    moves
}
