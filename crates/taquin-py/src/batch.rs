//! Many boards of one puzzle as bare tiles, with no Python object for each.

use pyo3::prelude::*;
use taquin::text::{self, Entry, ReadError};
use taquin::{Board, Dialect, Fault, Puzzle, Size, Tile};

use crate::boards::{Case, Setup};
use crate::errors;

#[pyclass(module = "taquin._native")]
pub struct Batch {
    setup: text::Setup,
    /// The first board's goal, which all must share.
    goal: Option<Board>,
    /// The first board that can reach it.
    pub puzzle: Option<Puzzle>,
    pub tiles: Vec<Tile>,
    #[pyo3(get)]
    pub count: usize,
    /// The first warning.
    #[pyo3(get)]
    warning: Option<String>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(setup: &Setup) -> Batch {
        Batch { setup: setup.setup.clone(), goal: None, puzzle: None, tiles: Vec::new(), count: 0, warning: None }
    }

    fn add_case(&mut self, case: &Case) -> PyResult<()> {
        self.add(Ok(case.0.entry().clone())).map_err(errors::input)
    }

    fn add_text(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        py.detach(|| self.setup.read_text(text).try_for_each(|entry| self.add(entry))).map_err(errors::input)
    }

    /// Adds boards of this shape from 64-bit numbers. With no height, each is a flat list.
    fn add_numbers(&mut self, py: Python<'_>, bytes: &[u8], width: usize, height: Option<usize>) -> PyResult<()> {
        let size = height.map(|height| Size::new(width, height)).transpose().map_err(errors::input)?;
        let numbers: Vec<i64> = bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect();
        let mut boards = numbers.chunks(size.map_or(width.max(1), Size::area));
        py.detach(|| boards.try_for_each(|cells| self.add(self.setup.read_numbers(size, cells)))).map_err(errors::input)
    }
}

impl Batch {
    fn add(&mut self, read: Result<Entry, ReadError>) -> Result<(), String> {
        let index = self.count;
        let refuse = |cause: &str| format!("the board at index {index}: {cause}");
        let entry = read.map_err(|error| refuse(&error.worded(Dialect::Python)))?;
        let goal = self.setup.goal_of(&entry);
        if *self.goal.get_or_insert_with(|| goal.clone()) != goal {
            return Err(refuse("it has another size or goal than the first board"));
        }
        if self.puzzle.is_none() {
            match self.setup.check(&entry) {
                Err(error) if !error.is_unsolvable() => return Err(refuse(&error.worded(Dialect::Python))),
                puzzle => self.puzzle = puzzle.ok(),
            }
        }
        self.tiles.extend_from_slice(entry.board.tiles());
        self.warning = self.warning.take().or_else(|| entry.warning(Dialect::Python));
        self.count += 1;
        Ok(())
    }
}
