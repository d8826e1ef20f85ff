//! Distances and best moves for many boards, as arrays.

use std::sync::Mutex;

use taquin_core::{Culprit, Dialect, Fault, StopReason, lock};
use taquin_engine::search::provers::textbook::outward::{Outward, Reader};
use taquin_engine::solver::{Options, SolveError, Solver};
use taquin_model::{Board, Direction, Puzzle, PuzzleError, Tile};
use thiserror::Error;

use super::allowance::Allowance;
use super::coach::{Coach, Sharing};
use super::steps::arrangements;

/// The columns of [`Labels::best`].
const COLUMNS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Listing every board of a puzzle pays when the batch has at least one for this many arrangements of the tiles.
const ARRANGEMENTS_PER_SEARCH: u64 = 400;

/// That is ten different cells. The boards of a larger puzzle take gigabytes to list.
const MAX_LISTED_ARRANGEMENTS: u64 = 3_628_800;

/// Boards that are only looked up go to a thread this many at a time, which is a few milliseconds' work.
const LOOKUPS_PER_CHUNK: usize = 4096;

/// What [`label`] found, with an entry for each board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// The cost of the best solution found, or -1 for a board with none.
    pub distance: Vec<i64>,
    /// Whether an optimal solution starts with a tile that slides up, down, left or right, in that order.
    pub best: Vec<[bool; 4]>,
    /// Whether the other two are proved. If a limit came first, `best` may lack moves, or rest on a longer solution.
    pub proved: Vec<bool>,
}

/// Why boards could not be labelled.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum LabelError {
    /// A board does not have the puzzle's tiles.
    #[error("the board at index {index}: {cause}")]
    Board {
        /// Its place in the batch, from 0.
        index: usize,
        /// What is wrong with it.
        cause: PuzzleError,
    },
    /// The options are at fault, or the interrupt was triggered.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Fault for LabelError {
    fn culprit(&self) -> Culprit {
        if let LabelError::Solve(error) = self { error.culprit() } else { Culprit::Board }
    }

    fn worded(&self, dialect: Dialect) -> String {
        if let LabelError::Solve(error) = self { error.worded(dialect) } else { self.to_string() }
    }
}

#[derive(Clone, Copy, Default)]
struct Label {
    distance: Option<u64>,
    best: [bool; 4],
    proved: bool,
}

impl Label {
    const UNSOLVABLE: Label = Label { distance: None, best: [false; 4], proved: true };

    fn mark(&mut self, direction: Direction) {
        self.best.iter_mut().zip(COLUMNS).for_each(|(best, column)| *best |= column == direction);
    }
}

/// Finds the distance and every best first move of many boards, for this puzzle's goal, walls and rules.
///
/// `tiles` has the boards one after another, each in reading order. The limits in the options hold for each board.
/// `progress` hears how many boards are done, from any of the solver's threads.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::{Options, Solver, tools};
///
/// let puzzle = Setup::new().solved("2x2".parse()?)?;
/// let labels = tools::label(&Solver::new(), &puzzle, &[1, 2, 0, 3, 2, 1, 3, 0], &Options::new(), |_| {})?;
/// assert_eq!(labels.distance, [1, -1]);
/// assert_eq!(labels.best[0], [false, false, true, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn label(
    solver: &Solver,
    puzzle: &Puzzle,
    tiles: &[Tile],
    options: &Options,
    progress: impl Fn(usize) + Sync,
) -> Result<Labels, LabelError> {
    let (area, count) = (puzzle.size().area(), tiles.len() / puzzle.size().area());
    let batch = Labeller { solver, puzzle, options, sorted_tiles: sorted(puzzle.start()) };
    let whole = Allowance::new(solver, puzzle, &options.clone().optimal());
    let check_interrupt = || whole.check().map_err(SolveError::Stopped);
    let mut are_alike = true;
    for (index, tiles) in tiles.chunks(area).enumerate() {
        are_alike &= batch.check(tiles).map_err(|cause| LabelError::Board { index, cause })?;
        if index % LOOKUPS_PER_CHUNK == 0 {
            check_interrupt()?;
        }
    }
    let listed = are_alike.then(|| batch.list_all(count)).flatten();

    let mut labels = Labels { distance: vec![0; count], best: vec![[false; 4]; count], proved: vec![false; count] };
    let chunk = if listed.is_some() { LOOKUPS_PER_CHUNK } else { 1 };
    let rows =
        labels.distance.chunks_mut(chunk).zip(labels.best.chunks_mut(chunk)).zip(labels.proved.chunks_mut(chunk));
    // A few boards have all threads in turn. More have one each.
    let threads = solver.threads().at_most(if count < solver.threads().count() { 1 } else { usize::MAX });
    let (done, failure) = (Mutex::new(0), Mutex::new(None));
    let jobs = tiles.chunks(chunk * area).zip(rows).enumerate();
    let jobs = jobs.take_while(|_| lock(&failure).is_none() && check_interrupt().is_ok());
    threads.for_each(jobs, |(number, (tiles, ((distances, bests), proofs)))| {
        let mut reader = listed.as_ref().map(Outward::reader);
        for (row, tiles) in tiles.chunks(area).enumerate() {
            let board = puzzle.start().with_tiles(tiles.to_vec()).expect("the boards were checked");
            let sharing = Sharing { concurrent: threads.count(), upcoming: count - 1 - number * chunk };
            let label = match reader
                .as_mut()
                .map_or_else(|| batch.search(&board, sharing), |reader| Ok(look_up(reader, &board)))
            {
                Ok(label) => label,
                Err(error) => return *lock(&failure) = Some(error),
            };
            distances[row] = label.distance.map_or(-1, |distance| distance as i64);
            (bests[row], proofs[row]) = (label.best, label.proved);
        }
        let mut done = lock(&done);
        *done += distances.len();
        progress(*done);
    });
    check_interrupt()?;
    lock(&failure).take().map_or(Ok(labels), |error| Err(error.into()))
}

struct Labeller<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    options: &'a Options,
    sorted_tiles: Vec<Tile>,
}

impl Labeller<'_> {
    /// Whether a board that suits the goal has just the tiles of the puzzle's start. A partial goal allows others.
    fn check(&self, tiles: &[Tile]) -> Result<bool, PuzzleError> {
        let board = self.puzzle.start().with_tiles(tiles.to_vec())?;
        if sorted(&board) == self.sorted_tiles {
            return Ok(true);
        }
        match self.puzzle.starting_from(board) {
            Ok(_) | Err(PuzzleError::Unsolvable { .. }) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Every board's distance, if that is quicker than `count` searches and fits in their time and the memory.
    fn list_all(&self, count: usize) -> Option<Outward> {
        let worthwhile = (count as u64).saturating_mul(ARRANGEMENTS_PER_SEARCH).min(MAX_LISTED_ARRANGEMENTS);
        if arrangements(self.puzzle.start()) > worthwhile || !self.options.is_automatic() {
            return None;
        }
        let mut context = self.solver.context(self.puzzle.clone(), self.options);
        let (budget, boards) = (&mut context.budget, u32::try_from(count).unwrap_or(u32::MAX));
        budget.time_limit = budget.time_limit.map(|limit| limit.saturating_mul(boards));
        let nodes = budget.node_limit.map_or(u64::MAX, |limit| limit.saturating_mul(boards.into()));
        let mut outward = Outward::new(&mut context).ok()?;
        while outward.advance(&mut context).ok()?.is_some() {
            if context.counts.generated > nodes {
                return None;
            }
        }
        Some(outward)
    }

    fn search(&self, board: &Board, sharing: Sharing) -> Result<Label, SolveError> {
        let Ok(puzzle) = self.puzzle.starting_from(board.clone()) else { return Ok(Label::UNSOLVABLE) };
        let hint = match Coach::new(self.solver, &puzzle).sharing(sharing).hint(board, self.options) {
            Err(SolveError::Unsolvable { .. }) => return Ok(Label::UNSOLVABLE),
            Err(SolveError::Unknown { reason, .. }) if reason != StopReason::Interrupt => return Ok(Label::default()),
            hint => hint?,
        };
        let mut label = Label { distance: Some(hint.solution.cost()), proved: hint.complete, ..Label::default() };
        hint.best.iter().for_each(|first| label.mark(first.direction()));
        Ok(label)
    }
}

fn look_up(reader: &mut Reader, board: &Board) -> Label {
    let mut label = Label::UNSOLVABLE;
    label.distance = reader.look_up(board, |direction| label.mark(direction));
    label
}

fn sorted(board: &Board) -> Vec<Tile> {
    let mut tiles = board.tiles().to_vec();
    tiles.sort_unstable();
    tiles
}
