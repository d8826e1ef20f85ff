use taquin::text::{Dialect, Notation, read_moves, write_moves};
use taquin::tools::Coach;
use taquin::work::Unit;
use taquin::{Culprit, Metric, Puzzle, Solver};
use taquin_engine::search::networks;
use taquin_wire::{Refusal, Request, Session, to_json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::Files;
use crate::host::{Callbacks, HostClock};
use crate::refusal::Thrown;
use crate::scrambles::scramble;
use crate::search::Search;
use crate::sharing::search_slice;

/// A worker needs this much for the tables of a two-ended 24-puzzle. With less it would slow a proof down.
const MIN_BYTES_PER_WORKER: u64 = 512 << 20;

/// This holds all the tables of the 24-puzzle, and leaves room in a module's 32-bit addresses.
const MAX_BYTES_PER_WORKER: u64 = 2 << 30;

/// So many games can have their hints at once, before the oldest one's coach is forgotten.
const MAX_COACHES: usize = 4;

/// A solver with one thread, which keeps its tables in memory between calls.
#[wasm_bindgen]
pub struct Engine {
    solver: Solver,
    files: Option<Files>,
    /// Each coach with a puzzle of its game, the most recent last.
    coaches: Vec<(Puzzle, Coach)>,
    /// How many workers share the memory, with this one.
    #[wasm_bindgen(readonly)]
    pub workers: usize,
    /// The bytes for each of the others.
    #[wasm_bindgen(readonly, js_name = helperMemory)]
    pub helper_memory: f64,
}

#[wasm_bindgen]
impl Engine {
    /// Of the request, only the memory counts, and as `threads` the most workers that may share it.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, files: Option<Files>) -> Result<Engine, Thrown> {
        let request = Request::from_json(request, Dialect::JavaScript)?;
        let memory = request.memory.unwrap_or(MIN_BYTES_PER_WORKER);
        let most = request.threads.map_or(1, usize::from);
        let workers = (memory / MIN_BYTES_PER_WORKER).clamp(1, most as u64);
        // A helper holds only the tables of one split, while this worker chooses among all that it can hold.
        let helper_memory = (memory / (2 * workers)).max(MIN_BYTES_PER_WORKER);
        let own_memory = (memory - (workers - 1) * helper_memory).min(MAX_BYTES_PER_WORKER.max(memory / workers));
        let mut builder = Solver::builder().memory(own_memory).clock(HostClock);
        if let Some(files) = &files {
            builder = builder.store(files.clone());
        }
        let (workers, helper_memory) = (workers as usize, helper_memory as f64);
        Ok(Engine { solver: builder.build(), files, coaches: Vec::new(), workers, helper_memory })
    }

    /// Begins a solve. With `resumes`, a long proof is kept in the files.
    pub fn start(&self, request: &str, callbacks: Callbacks, resumes: bool) -> Result<Search, Thrown> {
        let session = self.session(request)?.map_options(|options| callbacks.attach(options));
        Search::start(session, self.files.as_ref().filter(|_| resumes), self.workers > 1)
    }

    /// Solves without taking turns.
    pub fn solve(&self, request: &str, callbacks: Callbacks) -> Result<String, Thrown> {
        Ok(self.session(request)?.map_options(|options| callbacks.attach(options)).call("solve")?)
    }

    /// Searches another worker's unit for one round, and gives the result.
    #[wasm_bindgen(js_name = searchUnit)]
    pub fn search_unit(&self, unit: &str) -> Result<String, Thrown> {
        Ok(search_slice(&self.solver, &Unit::from_json(unit)?)?.to_json())
    }

    /// Builds a table for later proofs like the request's, while another worker builds the last of those `begun`.
    #[wasm_bindgen(js_name = buildBeside)]
    pub fn build_beside(&self, request: &str, begun: Vec<String>) -> Result<(), Thrown> {
        let case = Request::from_json(request, Dialect::JavaScript)?.case()?;
        Ok(self.solver.build_beside(case.puzzle()?, &begun)?)
    }

    /// The names of the networks that the request's boards would use, and that have not been added.
    #[wasm_bindgen(js_name = missingNetworks)]
    pub fn missing_networks(&self, request: &str) -> Result<Vec<String>, Thrown> {
        let request = Request::from_json(request, Dialect::JavaScript)?;
        // What cannot be read is left for the call itself to refuse.
        let puzzles = match (&request.board, &request.boards) {
            (None, None) => Vec::from_iter(request.solved().ok()),
            _ => request.cases().iter().flatten().flatten().filter_map(|case| case.puzzle().ok().cloned()).collect(),
        };
        let mut names = Vec::new();
        for name in puzzles.iter().filter_map(|puzzle| networks::missing(puzzle.size())) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// Takes the file of a network.
    #[wasm_bindgen(js_name = addNetwork)]
    pub fn add_network(&self, file: &[u8]) {
        networks::add(file);
    }

    /// Tries the heuristic among the callbacks on the request's puzzle.
    #[wasm_bindgen(js_name = checkHeuristic)]
    pub fn check_heuristic(&self, request: &str, callbacks: &Callbacks) -> Result<String, Thrown> {
        Ok(to_json(&self.session(request)?.check_heuristic(&callbacks.heuristic())?))
    }

    /// Makes a call that runs to its end, and gives its JSON: one of the session's, `scramble` or `write`.
    pub fn call(&mut self, name: &str, request: &str) -> Result<String, Thrown> {
        let session = self.session(request)?;
        let Request { boards, stages, .. } = session.request();
        Ok(match name {
            "hint" if boards.is_none() && stages.is_none() => self.hint(&session),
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
            (request.threads.is_some(), "threads: WebAssembly has one thread; taquin/background's init takes workers"),
            (request.memory.is_some(), "memory: this is an option of init"),
        ];
        match unheeded.into_iter().find(|&(is_set, _)| is_set) {
            Some((_, message)) => Err(Refusal::other(Culprit::Options, message)),
            None => Ok(Session::new(request)?.with_solver(self.solver.clone())),
        }
    }

    fn hint(&mut self, session: &Session) -> Result<String, Refusal> {
        let case = session.request().case()?;
        let puzzle = case.puzzle()?;
        let is_this_game = |game: &Puzzle| game.starting_from(puzzle.start().clone()).is_ok_and(|same| same == *puzzle);
        let mut coach = match self.coaches.iter().position(|(game, _)| is_this_game(game)) {
            Some(place) => self.coaches.remove(place).1,
            None => Coach::new(&self.solver, puzzle),
        };
        let hint = session.hint_with(&mut coach, &case);
        if self.coaches.len() == MAX_COACHES {
            self.coaches.remove(0);
        }
        self.coaches.push((puzzle.clone(), coach));
        Ok(hint?.to_json())
    }
}

/// An answer's moves in the request's notation.
fn write(request: &Request) -> Result<String, Refusal> {
    let case = request.case()?;
    let moves = read_moves(case.board(), request.moves.as_deref().unwrap_or_default(), Notation::Tiles, Metric::Single);
    Ok(to_json(&write_moves(case.board(), &moves?, request.notation)))
}
