//! Reading boards, and what can be done with one without a search.

use std::borrow::Cow;

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;
use taquin::text::{self, Entry, Notation, ReadError};
use taquin::{Board, Dialect, Metric, Move, Puzzle};
use taquin_wire::{self as wire, Session};

use crate::errors;
use crate::request::Request;

/// A file's text.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    taquin_core::decode(bytes)
}

/// Each board's moves, from a text that is for several.
#[pyfunction]
pub fn lines_of_moves(text: &Bound<'_, PyString>) -> Vec<String> {
    wire::lines_of_moves(text.to_string_lossy().into_owned()).collect()
}

/// Whether two puzzles differ at most in where their tiles start.
pub fn is_same_game(known: &Puzzle, other: &Puzzle) -> bool {
    known.starting_from(other.start().clone()).is_ok_and(|moved| moved == *other)
}

/// The goal and the rules under which boards are read.
#[pyclass(frozen, module = "taquin._native")]
pub struct Setup {
    request: wire::Request,
    pub setup: text::Setup,
}

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "nearly every one is a board")]
enum Read {
    Board(Case),
    Error(Py<PyBaseException>),
}

#[pymethods]
impl Setup {
    #[new]
    fn new(request: &Request) -> PyResult<Setup> {
        let request = request.0.clone();
        Ok(Setup { setup: request.setup().map_err(errors::refused)?, request })
    }

    /// Each board of a text, or the exception that says why it cannot be read.
    fn read(&self, py: Python<'_>, text: &Bound<'_, PyString>) -> Vec<Read> {
        let text = text.to_string_lossy();
        let cases: Vec<_> = py.detach(|| self.setup.read_text(&text).map(|read| self.case(read, None)).collect());
        cases.into_iter().map(|case| case.map_or_else(|error| Read::Error(error.into_value(py)), Read::Board)).collect()
    }

    /// Reads a text of one board. Its `place` in a list stands in for its line.
    #[pyo3(signature = (text, place = None))]
    fn read_one(&self, text: &Bound<'_, PyString>, place: Option<usize>) -> PyResult<Case> {
        self.case(self.setup.read_one(&text.to_string_lossy()), place)
    }

    /// Likewise for a JSON list of cells, or of rows.
    fn read_list(&self, json: &str, place: Option<usize>) -> PyResult<Case> {
        self.case(self.setup.read_value(&serde_json::from_str(json).map_err(errors::input)?), place)
    }

    /// The goal in the written form, for jobs that have no board. It is 4x4 unless the setup says otherwise.
    fn goal(&self) -> PyResult<String> {
        Ok(self.request.solved().map_err(errors::refused)?.goal().to_string())
    }
}

impl Setup {
    fn case(&self, read: Result<Entry, ReadError>, place: Option<usize>) -> PyResult<Case> {
        let mut entry = read.map_err(errors::refused)?;
        entry.line = place.unwrap_or(entry.line);
        Ok(Case(wire::Case::new(&self.setup, entry)))
    }
}

/// A board that was read, whether or not it makes a puzzle.
#[pyclass(frozen, module = "taquin._native")]
pub struct Case(pub wire::Case);

#[derive(IntoPyObject)]
enum Id {
    Number(i64),
    Text(String),
}

impl Case {
    fn moves(&self, text: &str) -> PyResult<Vec<Move>> {
        text::read_moves(self.0.board(), text, Notation::Tiles, Metric::Single).map_err(errors::refused)
    }
}

#[pymethods]
impl Case {
    #[getter]
    fn start(&self) -> String {
        self.0.board().to_string()
    }

    #[getter]
    fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// What the board's record calls it.
    #[getter]
    fn id(&self) -> Option<Id> {
        self.0.entry().id.clone().map(|id| match id {
            text::Id::Number(number) => Id::Number(number),
            other => Id::Text(other.to_string()),
        })
    }

    #[getter]
    fn line(&self) -> usize {
        self.0.entry().line
    }

    #[getter]
    fn warning(&self) -> Option<String> {
        self.0.entry().warning(Dialect::Python)
    }

    /// The board with its goal and its own rules, as a text that another process can read.
    #[getter]
    fn record(&self) -> String {
        let mut record = json!({"board": self.start(), "goal": self.goal()});
        if let Some(costs) = &self.0.entry().costs {
            record["costs"] = json!(costs);
        }
        if let Some(metric) = self.0.entry().metric {
            record["metric"] = json!(metric.to_string());
        }
        record.to_string()
    }

    /// The same board, with these moves in place of its record's.
    fn with_moves(&self, moves: &Bound<'_, PyString>) -> Case {
        Case(self.0.clone().with_moves(moves.to_string_lossy().into_owned()))
    }

    /// Raises unless it makes a puzzle.
    fn check(&self) -> PyResult<()> {
        self.0.puzzle().map(drop).map_err(errors::refused)
    }

    /// Raises unless its tiles suit the goal and the rules. It need not be solvable.
    fn check_tiles(&self) -> PyResult<()> {
        self.0.well_formed().map_err(errors::refused)
    }

    /// Makes a call that needs no tables and ends quickly, and so needs no job.
    fn call(&self, py: Python<'_>, name: &str, request: &Request) -> PyResult<String> {
        let request = request.0.clone();
        py.detach(|| Session::new(request)?.call_on(name, &self.0)).map_err(errors::refused)
    }

    /// An answer's moves in another notation.
    fn rewrite(&self, moves: &str, notation: &str) -> PyResult<String> {
        Ok(text::write_moves(self.0.board(), &self.moves(moves)?, notation.parse().map_err(errors::refused)?))
    }

    /// The board after each of an answer's moves.
    fn steps(&self, moves: &str) -> PyResult<Steps> {
        Ok(Steps { board: self.0.board().clone(), moves: self.moves(moves)?.into_iter() })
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
