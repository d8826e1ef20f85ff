//! Hints that remember the game so far.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use taquin::{Puzzle, tools};
use taquin_core::lock;

use crate::boards::{Case, is_same_game};
use crate::job::Job;

/// The library's coach, with a puzzle of its game. It begins with the first hint.
#[pyclass(frozen, module = "taquin._native")]
pub struct Coach(Arc<Mutex<Option<(Puzzle, tools::Coach)>>>);

#[pymethods]
impl Coach {
    #[new]
    fn new() -> Coach {
        Coach(Arc::default())
    }

    /// A board with another goal or other rules begins a new game.
    fn hint(&self, py: Python<'_>, job: &Job, case: &Case) -> PyResult<String> {
        let (game, case) = (self.0.clone(), case.0.clone());
        job.run(py, move |session, _| {
            let (puzzle, mut game) = (case.puzzle()?, lock(&game));
            game.take_if(|(known, _)| !is_same_game(known, puzzle));
            let (_, coach) = game.get_or_insert_with(|| (puzzle.clone(), tools::Coach::new(session.solver(), puzzle)));
            Ok(session.hint_with(coach, &case)?.to_json())
        })
    }
}
