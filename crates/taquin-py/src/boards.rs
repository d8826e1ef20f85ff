//! Reading boards, and what can be done with one without a search.

use pyo3::prelude::*;
use taquin::text::{self, Notation, ReadError};
use taquin::{Board, Move};
use taquin_wire::{self as wire, Session};

use crate::errors;
use crate::request::Request;

/// A file's text, whatever its encoding.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    text::decode(bytes).into_owned()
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
    Report(String),
}

#[pymethods]
impl Setup {
    #[new]
    fn new(request: &Request) -> PyResult<Setup> {
        let request = request.0.clone();
        Ok(Setup { setup: request.setup().map_err(errors::refused)?, request })
    }

    /// Each board of a text, or the report of why it cannot be read.
    fn read(&self, py: Python<'_>, text: &str) -> Vec<Read> {
        let convert = |entry: Result<_, ReadError>| match entry {
            Ok(entry) => Read::Board(Case(wire::Case::new(&self.setup, entry))),
            Err(error) => Read::Report(errors::report(&error.into())),
        };
        py.detach(|| self.setup.read_text(text).map(convert).collect())
    }

    fn read_one(&self, text: &str) -> PyResult<Case> {
        self.case(self.setup.read_one(text))
    }

    /// Reads a JSON list of cells, or of rows.
    fn read_list(&self, json: &str) -> PyResult<Case> {
        self.case(self.setup.read_value(&serde_json::from_str(json).map_err(errors::input)?))
    }

    /// The goal in the written form, for jobs that have no board. It is 4x4 unless the setup says otherwise.
    fn goal(&self) -> PyResult<String> {
        Ok(self.request.solved().map_err(errors::refused)?.goal().to_string())
    }
}

impl Setup {
    fn case(&self, read: Result<text::Entry, ReadError>) -> PyResult<Case> {
        let entry = read.map_err(errors::refused)?;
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
        text::read_moves(self.0.board(), text, Notation::Tiles, taquin::Metric::Single).map_err(errors::input)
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
    fn warning(&self) -> Option<String> {
        self.0.entry().warning(taquin::Dialect::Python)
    }

    /// The report of why it makes no puzzle.
    #[getter]
    fn refusal(&self) -> Option<String> {
        self.0.puzzle().err().map(|refusal| errors::report(&refusal))
    }

    /// Raises unless it makes a puzzle.
    fn check(&self) -> PyResult<()> {
        self.0.puzzle().map(drop).map_err(errors::refused)
    }

    /// Makes a call that needs no tables and ends quickly, and so needs no job.
    fn call(&self, py: Python<'_>, name: &str, request: &Request) -> PyResult<String> {
        let request = request.0.clone();
        py.detach(|| Session::new(request)?.call_on(name, &self.0)).map_err(errors::refused)
    }

    /// An answer's moves in another notation.
    fn rewrite(&self, moves: &str, notation: &str) -> PyResult<String> {
        Ok(text::write_moves(self.0.board(), &self.moves(moves)?, notation.parse().map_err(errors::input)?))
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
