use taquin::text::{Dialect, Notation, read_moves, write_moves};
use taquin::tools::{Coach, HeuristicCheck, check_heuristic};
use taquin::{Culprit, Puzzle, Solver};
use taquin_wire::{Description, Refusal, Request, Session, to_json, values};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::{Callbacks, HostClock};
use crate::refusal::Thrown;
use crate::search::Search;

/// About what a scramble takes for each cell and for itself: as JSON here, and as text and lists in JavaScript.
const SCRAMBLE_BYTES_PER_CELL: u64 = 64;
const SCRAMBLE_BYTES: u64 = 512;

/// A solver with one thread, which keeps its tables in memory between calls.
#[wasm_bindgen]
pub struct Engine {
    solver: Solver,
    /// The coach of the last hint, with a puzzle of its game.
    coach: Option<(Puzzle, Coach)>,
}

#[wasm_bindgen]
impl Engine {
    /// Of the request, only the memory counts.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Engine, Thrown> {
        let builder = Request::from_json(request, Dialect::JavaScript)?.resources(Solver::builder());
        Ok(Engine { solver: builder.clock(HostClock).build(), coach: None })
    }

    /// Begins a solve.
    pub fn start(&self, request: &str, callbacks: Callbacks) -> Result<Search, Thrown> {
        Search::start(self.session(request)?.map_options(|options| callbacks.attach(options)))
    }

    /// Tries the heuristic among the callbacks on the request's puzzle.
    #[wasm_bindgen(js_name = checkHeuristic)]
    pub fn check_heuristic(
        &self,
        request: &str,
        callbacks: &Callbacks,
        sample: Option<String>,
    ) -> Result<String, Thrown> {
        let session = self.session(request)?;
        let sample = sample.as_deref().map(values::positive).transpose();
        let sample = sample.map_err(|expected| Refusal::other(Culprit::Options, format_args!("sample: {expected}")))?;
        let sample = sample.map_or(HeuristicCheck::DEFAULT_SAMPLE, usize::from);
        let (puzzle, seed) = (session.request().solved()?, session.request().seed.unwrap_or(0));
        let check = check_heuristic(&self.solver, &puzzle, &callbacks.heuristic(), sample, seed, session.options())?;
        Ok(to_json(&taquin_wire::CheckedHeuristic(check)))
    }

    /// Makes a call that runs to its end, and gives its JSON: one of the session's, `scramble` or `write`.
    pub fn call(&mut self, name: &str, request: &str) -> Result<String, Thrown> {
        let session = self.session(request)?;
        Ok(match name {
            "hint" => self.hint(&session),
            "scramble" => scramble(&session),
            "write" => write(session.request()),
            _ => session.call(name),
        }?)
    }

    /// Written moves, as four numbers each: the tile, its row and column, and the letter of its direction.
    pub fn steps(&self, request: &str) -> Result<Vec<u16>, Thrown> {
        let session = self.session(request)?;
        let case = session.request().case()?;
        let mut board = case.puzzle()?.start().clone();
        let numbers = session.moves(&case)?.into_iter().flat_map(|step| {
            let tile = board.slide(step).expect("moves that were read are legal");
            [tile, step.from().row() as u16, step.from().column() as u16, step.direction().letter() as u16]
        });
        Ok(numbers.collect())
    }
}

impl Engine {
    fn session(&self, request: &str) -> Result<Session, Refusal> {
        let request = Request::from_json(request, Dialect::JavaScript)?;
        let unheeded = [
            (request.threads.is_some(), "threads: WebAssembly has one thread"),
            (request.memory.is_some(), "memory: this is an option of init"),
            (request.all, "all: only the command and Python list every solution"),
        ];
        match unheeded.into_iter().find(|&(is_set, _)| is_set) {
            Some((_, message)) => Err(Refusal::other(Culprit::Options, message)),
            None => Ok(Session::new(request)?.with_solver(self.solver.clone())),
        }
    }

    fn hint(&mut self, session: &Session) -> Result<String, Refusal> {
        let case = session.request().case()?;
        let puzzle = case.puzzle()?;
        self.coach.take_if(|(game, _)| game.starting_from(puzzle.start().clone()).ok().as_ref() != Some(puzzle));
        let (_, coach) = self.coach.get_or_insert_with(|| (puzzle.clone(), Coach::new(&self.solver, puzzle)));
        Ok(session.hint_with(coach, &case)?.to_json())
    }
}

fn scramble(session: &Session) -> Result<String, Refusal> {
    let scrambles = session.scrambles()?;
    let bytes_each = SCRAMBLE_BYTES + SCRAMBLE_BYTES_PER_CELL * scrambles.goal().size().area() as u64;
    let max_count = (session.solver().memory_limit() / bytes_each).max(1);
    if session.request().count > Some(max_count) {
        return Err(Refusal::other(
            Culprit::Limit,
            format_args!("count: the memory has room for {max_count} such boards"),
        ));
    }
    let described = scrambles.map(|drawn| drawn.map(|drawn| Description::new(&drawn.board, &drawn.goal)));
    Ok(to_json(&described.collect::<Result<Vec<_>, _>>()?))
}

/// An answer's moves in the request's notation.
fn write(request: &Request) -> Result<String, Refusal> {
    let case = request.case()?;
    let moves =
        read_moves(case.board(), request.moves.as_deref().unwrap_or_default(), Notation::Tiles, taquin::Metric::Single);
    Ok(to_json(&write_moves(case.board(), &moves?, request.notation)))
}
