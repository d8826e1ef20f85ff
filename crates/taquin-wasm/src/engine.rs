use serde_json::{Value, json};
use taquin::tools::{Coach, Scrambler, verify};
use taquin::{Board, Event, Goal, Puzzle, Size, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::{HostClock, Listener};
use crate::refusal::{Input, Refusal};
use crate::request::Request;
use crate::search::Search;
use crate::to_json;

/// A solver with one thread, which keeps its tables in memory between calls.
#[wasm_bindgen]
pub struct Engine {
    solver: Solver,
    /// The coach of the last hint, under its puzzle moved to the goal, which all boards of one game share.
    coach: Option<(Puzzle, Coach)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64) -> Engine {
        Engine { solver: Solver::builder().clock(HostClock).memory(memory as u64).build(), coach: None }
    }

    /// Begins a solve.
    pub fn start(&self, request: &str, listener: Listener) -> Result<Search, Refusal> {
        let request = Request::from_json(request)?;
        let puzzle = request.puzzle()?;
        let options = request.options(&puzzle)?.observer(move |event| {
            if let Event::Building { share, .. } = event {
                listener.building(*share);
            }
        });
        let run = self.solver.start(&puzzle, &options)?;
        Ok(Search::new(puzzle, run))
    }

    /// What to play next.
    pub fn hint(&mut self, request: &str) -> Result<String, Refusal> {
        let request = Request::from_json(request)?;
        let puzzle = request.puzzle()?;
        let options = request.options(&puzzle)?;
        let game = puzzle.starting_from(puzzle.goal().clone()).expect("a goal reaches itself");
        self.coach.take_if(|(known, _)| *known != game);
        let (_, coach) = self.coach.get_or_insert_with(|| (game, Coach::new(&self.solver, &puzzle)));
        let ask = if request.quick { Coach::quick_hint } else { Coach::hint };
        Ok(to_json(&ask(coach, puzzle.start(), &options)?))
    }

    /// A random solvable board.
    pub fn scramble(&self, request: &str) -> Result<String, Refusal> {
        let request = Request::from_json(request)?;
        let usual = Size::new(4, 4).expect("4x4 is a size");
        let puzzle = request.setup()?.solved(usual).map_err(|error| Input::Goal.error(error))?;
        let mut scrambler = Scrambler::new(&puzzle, request.seed()?);
        let board = match request.distance {
            Some(distance) => scrambler
                .at_distance(&self.solver, distance, &request.options(&puzzle)?)
                .map_err(|error| Input::Options.error(error))?,
            None => scrambler.board(),
        };
        Ok(to_json(&describe(&board, puzzle.goal())))
    }

    /// A solvable board and its goal, as numbers.
    pub fn read(&self, request: &str) -> Result<String, Refusal> {
        let request = Request::from_json(request)?;
        let setup = request.setup()?;
        let entry = setup.read_one(&request.board).map_err(|error| Input::Board.refused(error))?;
        let puzzle = setup.puzzle(&entry).map_err(|report| Input::Board.refused(report))?;
        let mut reply = describe(puzzle.start(), puzzle.goal());
        if let Some(warning) = entry.warning {
            reply["warning"] = warning.into();
        }
        Ok(to_json(&reply))
    }

    /// Whether some moves solve a board.
    pub fn verify(&self, request: &str) -> Result<String, Refusal> {
        let request = Request::from_json(request)?;
        let verdict = verify(&request.puzzle()?, &request.moves, request.notation()?);
        Ok(to_json(&verdict.map_err(|error| Input::Moves.error(error))?))
    }

    /// Written moves, as four numbers each: the tile, its row and column, and the letter of its direction.
    pub fn steps(&self, request: &str) -> Result<Vec<u16>, Refusal> {
        let request = Request::from_json(request)?;
        let mut board = request.puzzle()?.start().clone();
        let moves = request.read_moves(&board, &request.moves)?;
        let numbers = moves.into_iter().flat_map(|step| {
            let tile = board.slide(step).expect("moves that were read are legal");
            [tile, step.from().row() as u16, step.from().column() as u16, step.direction().letter() as u16]
        });
        Ok(numbers.collect())
    }
}

fn describe(board: &Board, goal: &Board) -> Value {
    let is_the_goal =
        |name: &&str| Goal::named(name).is_some_and(|named| named.board(goal.size(), goal.blanks().count()) == *goal);
    json!({
        "board": board.to_string(),
        "goal": goal.to_string(),
        "goal_name": (["standard", "blank-first", "snail"].into_iter().find(is_the_goal)),
        "width": board.size().width(),
        "height": board.size().height(),
        "tiles": board.tiles(),
        "goal_tiles": goal.tiles(),
    })
}
