//! Many boards of one puzzle as bare tiles, with no Python object for each, and the calls that give arrays for them.

use std::sync::Arc;

use bytemuck::{NoUninit, cast_slice};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};
use taquin::text::{self, Entry, MoveError, Notation, ReadError};
use taquin::tools::{self, Labels};
use taquin::{
    Culprit, Dialect, Direction, Event, Fault, Metric, Move, Puzzle, ReplayError, Size, SolveError, StopReason, Tile,
    Verdict,
};
use taquin_wire::{self as wire, Refusal, Session};

use crate::boards::{Case, Setup};
use crate::errors;
use crate::job::Job;
use crate::watch::News;

/// What an array holds where there is no number to give.
const NONE: i64 = -1;

/// What the actions 0 to 3 do, as in the columns of [`Labels::best`].
const ACTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

type Bytes<'py> = Bound<'py, PyByteArray>;

/// Python fills it, and then makes calls on it. Work that was interrupted may outlive it, and so shares the rows.
#[pyclass(module = "taquin._native")]
pub struct Batch(Arc<Rows>);

#[derive(Clone, Default)]
struct Rows {
    setup: text::Setup,
    /// The first board, whose goal and rules all must share.
    first: Option<wire::Case>,
    /// The first board that can reach that goal.
    puzzle: Option<Puzzle>,
    tiles: Vec<Tile>,
    count: usize,
    /// Each board's moves, for the calls that take them: at first those of the boards' records.
    moves: Vec<String>,
    warning: Option<String>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(setup: &Setup) -> Batch {
        Batch(Arc::new(Rows { setup: setup.setup.clone(), ..Rows::default() }))
    }

    #[getter]
    fn count(&self) -> usize {
        self.0.count
    }

    /// The first warning.
    #[getter]
    fn warning(&self) -> Option<&str> {
        self.0.warning.as_deref()
    }

    fn add_case(&mut self, case: &Case) -> PyResult<()> {
        Arc::make_mut(&mut self.0).add(Ok(case.0.entry().clone())).map_err(errors::refused)
    }

    fn add_text(&mut self, py: Python<'_>, text: &Bound<'_, PyString>) -> PyResult<()> {
        let (rows, text) = (Arc::make_mut(&mut self.0), text.to_string_lossy());
        py.detach(|| rows.setup.read_text(&text).try_for_each(|entry| rows.add(entry))).map_err(errors::refused)
    }

    /// Adds boards of this shape from 64-bit numbers. With no height, each is a flat list.
    fn add_numbers(&mut self, py: Python<'_>, bytes: &[u8], width: usize, height: Option<usize>) -> PyResult<()> {
        let size = height.map(|height| Size::new(width, height)).transpose().map_err(errors::refused)?;
        let (rows, numbers) = (Arc::make_mut(&mut self.0), numbers(bytes));
        let mut boards = numbers.chunks(size.map_or(width.max(1), Size::area));
        py.detach(|| boards.try_for_each(|cells| rows.add(rows.setup.read_numbers(size, cells))))
            .map_err(errors::refused)
    }

    /// How many boards have moves.
    #[getter]
    fn count_of_moves(&self) -> usize {
        self.0.moves.len()
    }

    fn set_moves(&mut self, texts: Vec<Bound<'_, PyString>>) {
        Arc::make_mut(&mut self.0).moves = texts.iter().map(|text| text.to_string_lossy().into_owned()).collect();
    }

    /// Adds a board's moves for each `width` 64-bit numbers. Negative ones at the end are padding.
    fn add_move_numbers(&mut self, bytes: &[u8], width: usize, are_actions: bool) {
        let letter = |&action: &i64| Some(ACTIONS.get(usize::try_from(action).ok()?)?.letter());
        let written = |row: &[i64]| {
            let row = &row[..row.iter().rposition(|&number| number >= 0).map_or(0, |last| last + 1)];
            let letters = are_actions.then(|| row.iter().map(letter).collect()).flatten();
            letters.unwrap_or_else(|| wire::to_json(&row))
        };
        Arc::make_mut(&mut self.0).moves.extend(numbers(bytes).chunks(width.max(1)).map(written));
    }

    /// The arrays of [`Labels`], unless no board is solvable.
    fn label<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Option<[Bytes<'py>; 3]>> {
        let (Some(puzzle), rows) = (self.0.puzzle.clone(), self.0.clone()) else { return Ok(None) };
        let Labels { distance, best, proved, .. } = job.run(py, move |session, news| {
            Ok(tools::label(session.solver(), &puzzle, &rows.tiles, session.options(), |done| news.count_boards(done))?)
        })?;
        Ok(Some([bytes(py, &distance), bytes(py, best.as_flattened()), bytes(py, &proved)]))
    }

    /// For each board, the number of its moves if all are legal, and their cost if they solve it.
    fn play<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bytes<'py>> {
        let rows = self.0.clone();
        let played = job.run(py, move |session, news| {
            let mut unreadable = None;
            let played = rows.map(news, |index, case| {
                let (text, notation) = (&rows.moves[index], session.request().notation);
                if let Some(played) = play_letters(case, text, notation) {
                    return Ok(played);
                }
                match text::read_moves(case.board(), text, notation, metric(session, case)) {
                    Ok(moves) => {
                        let length = moves.len() as i64;
                        let solution = case.puzzle().ok().and_then(|puzzle| puzzle.replay(moves).ok());
                        Ok([length, solution.map_or(NONE, |solution| solution.cost() as i64)])
                    }
                    Err(MoveError::Illegal { .. }) => Ok([NONE; 2]),
                    Err(error) => {
                        unreadable.get_or_insert((index, error));
                        Ok([NONE; 2])
                    }
                }
            });
            if let Some((index, error)) = unreadable {
                let warning =
                    format!("moves that cannot be read solve nothing; the first are at index {index}: {error}");
                news.note(&Event::Warning(&warning));
            }
            played
        })?;
        Ok(bytes(py, played.as_flattened()))
    }

    /// Whether each board can reach the goal.
    fn solvable<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bytes<'py>> {
        let rows = self.0.clone();
        let found = job.run(py, move |session, news| {
            rows.map(news, |_, case| Ok(!case.is_unsolvable() && session.verify(case)?.value.holds()))
        })?;
        Ok(bytes(py, &found))
    }

    /// The tiles of each board after its moves, or with the request's `undo`, before them.
    fn apply<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bytes<'py>> {
        let rows = self.0.clone();
        let tiles = job.run(py, move |session, news| {
            let (request, mut tiles) = (session.request(), Vec::with_capacity(rows.tiles.len()));
            rows.map(news, |index, case| {
                let board = match request.undo {
                    true => tools::undo(case.board(), &rows.moves[index], request.notation),
                    false => tools::apply(case.board(), &rows.moves[index], request.notation, metric(session, case)),
                };
                tiles.extend_from_slice(board?.tiles());
                Ok(())
            })?;
            Ok(tiles)
        })?;
        Ok(bytes(py, &tiles))
    }

    /// The value of the request's heuristic for each board that is solvable.
    fn estimate<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bytes<'py>> {
        let rows = self.0.clone();
        let values = job.run(py, move |session, news| {
            rows.map(news, |_, case| Ok(if case.is_unsolvable() { NONE } else { session.estimate(case)? as i64 }))
        })?;
        Ok(bytes(py, &values))
    }
}

impl Rows {
    fn add(&mut self, read: Result<Entry, ReadError>) -> Result<(), AtIndex> {
        let index = self.count;
        let entry = read.map_err(|error| AtIndex::new(index, error))?;
        let first = self.first.get_or_insert_with(|| wire::Case::new(&self.setup, entry.clone()));
        let has_its_rules = (&entry.costs, entry.metric) == (&first.entry().costs, first.entry().metric);
        if !has_its_rules || self.setup.goal_of(&entry) != *first.goal() {
            let misfit = Refusal::other(Culprit::Board, "it has another size, goal or rules than the first board");
            return Err(AtIndex::new(index, misfit));
        }
        if self.puzzle.is_none() {
            let case = wire::Case::new(&self.setup, entry.clone());
            case.well_formed().map_err(|refusal| AtIndex::new(index, refusal))?;
            self.puzzle = case.puzzle().ok().cloned();
        }
        self.tiles.extend_from_slice(entry.board.tiles());
        self.warning = self.warning.take().or_else(|| entry.warning(Dialect::Python));
        self.moves.extend(entry.moves);
        self.count += 1;
        Ok(())
    }

    /// Does the work for each board in turn, until one is malformed or refused.
    fn map<T>(
        &self,
        news: &News,
        mut work: impl FnMut(usize, &wire::Case) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let Some(first) = &self.first else { return Ok(Vec::new()) };
        let mut do_row = |index: usize, tiles: &[Tile]| {
            if news.interrupt.is_triggered() {
                return Err(SolveError::Stopped(StopReason::Interrupt).into());
            }
            let mut entry = first.entry().clone();
            entry.board = entry.board.with_tiles(tiles.to_vec())?;
            let case = wire::Case::new(&self.setup, entry);
            case.well_formed()?;
            news.count_boards(index);
            work(index, &case)
        };
        let rows = self.tiles.chunks(first.board().size().area()).enumerate();
        rows.map(|(index, tiles)| do_row(index, tiles).map_err(|refusal| AtIndex { index, refusal }.into())).collect()
    }
}

/// A refusal of one board of an array.
#[derive(Debug, thiserror::Error)]
#[error("the board at index {index}: {}", refusal.message(Dialect::Python))]
struct AtIndex {
    index: usize,
    refusal: Refusal,
}

impl AtIndex {
    fn new(index: usize, refusal: impl Into<Refusal>) -> AtIndex {
        AtIndex { index, refusal: refusal.into() }
    }
}

impl Fault for AtIndex {
    fn culprit(&self) -> Culprit {
        self.refusal.culprit()
    }

    fn verdict(&self) -> Verdict {
        self.refusal.verdict()
    }
}

/// A row of [`Batch::play`] for bare letters and one blank, which need none of the reader's search for what is meant.
fn play_letters(case: &wire::Case, text: &str, notation: Notation) -> Option<[i64; 2]> {
    let are_the_tiles = matches!(notation, Notation::Tiles | Notation::Actions);
    let puzzle = case.puzzle().ok().filter(|puzzle| are_the_tiles && puzzle.blank_count() == 1)?;
    let direction = |letter: char| Direction::from_letter(letter).filter(|_| letter.is_ascii_uppercase());
    let directions: Vec<Direction> = text.chars().map(direction).collect::<Option<_>>()?;
    let moves = Move::following_blank(puzzle.start().blanks().next()?, directions);
    let length = text.len() as i64;
    Some(match (moves.len() == text.len()).then(|| puzzle.replay(moves)) {
        Some(Ok(solution)) => [length, solution.cost() as i64],
        Some(Err(ReplayError::NotSolved)) => [length, NONE],
        _ => [NONE; 2],
    })
}

fn metric(session: &Session, case: &wire::Case) -> Metric {
    case.entry().metric.or(session.request().metric).unwrap_or_default()
}

fn numbers(bytes: &[u8]) -> Vec<i64> {
    bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect()
}

fn bytes<'py>(py: Python<'py>, values: &[impl NoUninit]) -> Bytes<'py> {
    PyByteArray::new(py, cast_slice(values))
}
