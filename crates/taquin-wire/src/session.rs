use std::fmt;

use taquin::text::read_moves;
use taquin::tools::Coach;
use taquin::{Answer, Heuristic, Options, Puzzle, Run, Solver};

use crate::error::RequestError;
use crate::{Case, Description, Refusal, Reply, Request, Solved, TreePictures, to_json};

/// A request with the solver that carries it out. Each call takes any board, so one session serves a batch.
#[derive(Clone)]
pub struct Session {
    pub(crate) request: Request,
    solver: Solver,
    options: Options,
}

impl Session {
    /// Checks the request's options. The solver is a new one, with the request's threads and memory.
    pub fn new(request: Request) -> Result<Session, Refusal> {
        Ok(Session { options: request.options()?, solver: request.resources(Solver::builder()).build(), request })
    }

    /// Uses this solver, with its tables, threads and memory.
    pub fn with_solver(self, solver: Solver) -> Session {
        Session { solver, ..self }
    }

    /// Adds what JSON cannot hold, such as an interrupt or an observer.
    pub fn map_options(self, change: impl FnOnce(Options) -> Options) -> Session {
        Session { options: change(self.options), ..self }
    }

    /// What was asked.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// The solver.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The limits and the method for each board.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Makes the call of this name on the request's own board or boards, and gives its JSON.
    pub fn call(&self, name: &str) -> Result<String, Refusal> {
        match name {
            _ if name == "compare" || self.request.boards.is_some() => self.call_on_boards(name),
            "apply" => self.call_on(name, &self.request.case_or_goal()?),
            _ => self.call_on(name, &self.request.case()?),
        }
    }

    /// Makes the call of this name on any board, and gives its JSON. The names are `solve`, `hint`, `analyze`,
    /// `shorten`, `verify`, `apply`, `render`, `estimate`, `read` and `stages`.
    pub fn call_on(&self, name: &str, case: &Case) -> Result<String, Refusal> {
        Ok(match name {
            "solve" => self.solve(case)?.to_json(),
            "stages" => self.stages(case)?.to_json(),
            "hint" if self.request.stages.is_some() => self.stage_hint(case)?.to_json(),
            "analyze" if self.request.stages.is_some() => self.splits(case)?.to_json(),
            "hint" => self.hint(case)?.to_json(),
            "analyze" => self.analyze(case)?.to_json(),
            "shorten" => self.shorten(case)?.to_json(),
            "verify" => self.verify(case)?.to_json(),
            "apply" => self.apply(case)?.to_json(),
            "render" => self.render(case)?.to_json(),
            "estimate" => to_json(&self.estimate(case)?),
            "read" => self.describe(case)?.to_json(),
            _ => return Err(RequestError::UnknownCall(name.to_owned()).into()),
        })
    }

    /// The best solution that the limits allow, or with `all`, the optimal solutions.
    pub fn solve(&self, case: &Case) -> Result<Reply<Solved>, Refusal> {
        if self.request.stages.is_some() {
            return self.solve_in_stages(case);
        }
        let puzzle = case.puzzle()?;
        if self.request.all {
            let all = Coach::new(&self.solver, puzzle).all_solutions(self.request.max_solutions(), &self.options);
            return case.reply(all.map(|all| Solved::all(puzzle, all)));
        }
        case.reply(self.solver.solve(puzzle, &self.options_for(puzzle)?).map(|answer| self.solved(puzzle, answer)))
    }

    /// Ends a solve that [`Session::start`] began on this board, and gives the best answer so far.
    pub fn finish(&self, case: &Case, run: Run) -> Result<Reply<Solved>, Refusal> {
        let puzzle = case.puzzle()?;
        case.reply(run.finish().map(|answer| self.solved(puzzle, answer)))
    }

    /// Begins a solve that the caller takes forward turn by turn.
    pub fn start(&self, case: &Case) -> Result<Run, Refusal> {
        if self.request.stages.is_some() {
            return Err(RequestError::StagesInTurns.into());
        }
        let puzzle = case.puzzle()?;
        Ok(self.solver.start(puzzle, &self.options_for(puzzle)?)?)
    }

    /// The value of the request's heuristic or patterns, or else the Manhattan distance.
    pub fn estimate(&self, case: &Case) -> Result<u64, Refusal> {
        let usual = if self.request.patterns.is_some() { Heuristic::Patterns } else { Heuristic::Manhattan };
        let heuristic = self.request.heuristic.unwrap_or(usual);
        Ok(self.solver.estimate(case.puzzle()?, heuristic, &self.options)?)
    }

    /// A solvable board and its goal, as numbers.
    pub fn describe(&self, case: &Case) -> Result<Reply<Description>, Refusal> {
        let warning = case.entry().warning(self.request.dialect);
        case.reply(case.puzzle().map(|puzzle| Description { warning, ..Description::of(puzzle) }))
    }

    /// Builds and stores the tables of the request's partition, or else those that a long job would build.
    pub fn build_tables(&self) -> Result<(), Refusal> {
        Ok(self.solver.build_tables(&self.request.solved()?, &self.options)?)
    }

    /// An answer, with its tree as text if the request asked for that.
    pub(crate) fn solved(&self, puzzle: &Puzzle, answer: Answer) -> Solved {
        let tree = answer.tree.as_ref().filter(|_| self.request.tree.is_some());
        Solved { tree: tree.map(|tree| TreePictures::new(tree, self.request.notation)), ..Solved::new(puzzle, answer) }
    }

    /// The options, with what belongs to one puzzle alone.
    fn options_for(&self, puzzle: &Puzzle) -> Result<Options, Refusal> {
        let mut options = self.options.clone();
        if let Some(text) = &self.request.known_solution {
            options = options.known_solution(read_moves(puzzle.start(), text, self.request.notation, puzzle.metric())?);
        }
        match &self.request.checkpoint {
            #[cfg(not(target_family = "wasm"))]
            Some(file) => Ok(options.checkpoint(file)),
            #[cfg(target_family = "wasm")]
            Some(_) => Err(RequestError::NoFiles.into()),
            None => Ok(options),
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("request", &self.request).finish_non_exhaustive()
    }
}
