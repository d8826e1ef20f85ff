//! Python functions that a search calls for each node.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use taquin::{Content, Expansion, OwnHeuristic, Puzzle, Tile};

use crate::watch::Caller;

#[derive(IntoPyObject)]
enum Cell {
    Number(Tile),
    Sign(String),
}

impl From<Content> for Cell {
    fn from(content: Content) -> Cell {
        match content {
            Content::Blank => Cell::Number(0),
            Content::Tile(tile) => Cell::Number(tile),
            sign => Cell::Sign(sign.to_string()),
        }
    }
}

/// A heuristic that was found admissible on every board, as a table of the values that it gave.
#[pyclass(frozen, module = "taquin._native")]
pub struct Trusted {
    pub values: OwnHeuristic,
    /// The goal and the rules of the check.
    pub puzzle: Puzzle,
}

/// A heuristic of the caller's own.
#[derive(FromPyObject)]
pub enum Own {
    Trusted(Py<Trusted>),
    Function(Py<PyAny>),
}

impl Own {
    pub fn calls_python(&self) -> bool {
        matches!(self, Own::Function(_))
    }

    pub fn checked_on(&self) -> Option<Puzzle> {
        if let Own::Trusted(trusted) = self { Some(trusted.get().puzzle.clone()) } else { None }
    }

    pub fn into_heuristic(self, caller: &Arc<Caller>) -> OwnHeuristic {
        match self {
            Own::Trusted(trusted) => trusted.get().values.clone(),
            Own::Function(function) => heuristic(caller, function),
        }
    }
}

/// After an exception the function is not called again, and zero stands in for it until the search has stopped. So a
/// Ctrl-C inside it still leaves the best answer so far.
pub fn heuristic(caller: &Arc<Caller>, function: Py<PyAny>) -> OwnHeuristic {
    let caller = caller.clone();
    OwnHeuristic::new(move |board| {
        let estimate = |py: Python<'_>| {
            let cells: Vec<Cell> = board.contents().map(Cell::from).collect();
            let value = function.bind(py).call1((PyTuple::new(py, cells)?,))?;
            let refusal = |_| PyTypeError::new_err(format!("the heuristic must return a number, not {value:?}"));
            value.extract::<f64>().map_err(refusal)
        };
        caller.attend();
        caller.call(estimate).unwrap_or(0.0)
    })
}

pub fn trace(caller: &Arc<Caller>, function: Py<PyAny>) -> impl Fn(&Expansion) + Send + Sync + use<> {
    let caller = caller.clone();
    move |expansion| {
        caller.attend();
        caller.call(|py| function.call1(py, (taquin_wire::to_json(expansion),)).map(drop));
    }
}
