//! Reading boards, and all that can be done with one without a search.

use pyo3::prelude::*;
use taquin::text::{self, Notation, Report};
use taquin::{Board, Move, Puzzle, Size, tools};

use crate::{errors, json};

/// A file's text, whatever its encoding.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    text::decode(bytes)
}

/// The goal and the rules under which boards are read.
#[pyclass(frozen, module = "taquin._native")]
pub struct Setup(text::Setup);

#[derive(IntoPyObject)]
enum Read {
    Board(Entry),
    Report(String),
}

#[pymethods]
impl Setup {
    #[new]
    fn new(goal: &str, size: Option<&str>, costs: Option<Vec<u32>>, metric: &str) -> PyResult<Setup> {
        let mut setup = text::Setup::new().metric(metric.parse().map_err(errors::input)?);
        if let Some(size) = size {
            setup = setup.size(size.parse().map_err(errors::input)?);
        }
        if let Some(costs) = costs {
            setup = setup.costs(costs);
        }
        setup.read_goal(goal).map(Setup).map_err(|error| errors::input(format_args!("goal: {}", error.message)))
    }

    /// Each board of a text, or the report of why it cannot be read.
    fn read(&self, py: Python<'_>, text: &str) -> Vec<Read> {
        let convert = |entry| match entry {
            Ok(entry) => Read::Board(self.entry(entry)),
            Err(error) => Read::Report(Box::<Report>::from(error).to_json()),
        };
        py.detach(|| self.0.read(text.as_bytes()).map(convert).collect())
    }

    fn read_one(&self, text: &str) -> PyResult<Entry> {
        let entry = self.0.read_one(text).map_err(|error| errors::refused(&Box::<Report>::from(error)))?;
        Ok(self.entry(entry))
    }

    /// The goal as a board to solve, for jobs that have no other. It is 4x4 unless the setup says otherwise.
    fn solved(&self) -> PyResult<Entry> {
        let puzzle = Size::new(4, 4).and_then(|size| self.0.solved(size)).map_err(errors::input)?;
        Ok(Entry { start: puzzle.start().clone(), goal: puzzle.goal().clone(), puzzle: Ok(puzzle), warning: None })
    }
}

impl Setup {
    fn entry(&self, entry: text::Entry) -> Entry {
        Entry {
            puzzle: self.0.puzzle(&entry),
            goal: self.0.goal_of(&entry),
            start: entry.board,
            warning: entry.warning,
        }
    }
}

/// A board that was read, whether or not it makes a puzzle.
#[pyclass(frozen, module = "taquin._native")]
pub struct Entry {
    start: Board,
    goal: Board,
    puzzle: Result<Puzzle, Box<Report>>,
    #[pyo3(get)]
    warning: Option<String>,
}

impl Entry {
    pub fn puzzle(&self) -> PyResult<Puzzle> {
        self.puzzle.clone().map_err(|report| errors::refused(&report))
    }

    fn moves(&self, text: &str, notation: &str) -> PyResult<Vec<Move>> {
        text::read_moves(&self.start, text, notation.parse().map_err(errors::input)?).map_err(errors::input)
    }
}

#[pymethods]
impl Entry {
    #[getter]
    fn start(&self) -> String {
        self.start.to_string()
    }

    #[getter]
    fn goal(&self) -> String {
        self.goal.to_string()
    }

    /// The report of why it makes no puzzle.
    #[getter]
    fn refusal(&self) -> Option<String> {
        self.puzzle.as_ref().err().map(|report| report.to_json())
    }

    /// Raises unless it makes a puzzle.
    fn check(&self) -> PyResult<()> {
        self.puzzle().map(drop)
    }

    fn verify(&self, py: Python<'_>, moves: &str, notation: &str) -> PyResult<String> {
        let (puzzle, notation) = (self.puzzle()?, notation.parse().map_err(errors::input)?);
        py.detach(|| tools::verify(&puzzle, moves, notation)).map(|found| json(&found)).map_err(errors::input)
    }

    fn render(&self, moves: &str, notation: &str) -> PyResult<String> {
        tools::render_svg(&self.start, &self.goal, &self.moves(moves, notation)?).map_err(errors::input)
    }

    /// An answer's moves in another notation.
    fn rewrite(&self, moves: &str, notation: &str) -> PyResult<String> {
        let notation: Notation = notation.parse().map_err(errors::input)?;
        Ok(text::write_moves(&self.start, &self.moves(moves, "tiles")?, notation))
    }

    /// The board after each of an answer's moves.
    fn steps(&self, moves: &str) -> PyResult<Steps> {
        Ok(Steps { board: self.start.clone(), moves: self.moves(moves, "tiles")?.into_iter() })
    }
}

#[pyclass(module = "taquin._native")]
struct Steps {
    board: Board,
    moves: std::vec::IntoIter<Move>,
}

#[pymethods]
impl Steps {
    fn __iter__(steps: PyRef<'_, Self>) -> PyRef<'_, Self> {
        steps
    }

    fn __next__(&mut self) -> Option<String> {
        self.board.slide(self.moves.next()?).expect("moves that were read are legal");
        Some(self.board.to_string())
    }
}
