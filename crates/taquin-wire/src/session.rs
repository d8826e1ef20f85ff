use std::fmt;
use std::ops::ControlFlow;

use taquin::text::{Dialect, notation_advice};
use taquin::tools::{self, Analysis, Coach, Hint, Verification};
use taquin::{Answer, Board, Heuristic, Move, Options, Puzzle, Run, Solver, Verdict};

use crate::error::RequestError;
use crate::{Applied, Case, Checked, Description, Picture, Refusal, Reply, Request, Solved, TreePictures, to_json};

/// A request with the solver that carries it out. Each call takes any board, so one session serves a batch.
#[derive(Clone)]
pub struct Session {
    request: Request,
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

    /// Makes the call of this name on the request's own board, or `compare` on its boards, and gives its JSON.
    pub fn call(&self, name: &str) -> Result<String, Refusal> {
        match name {
            "compare" => Ok(to_json(&self.compare(&self.request.cases()?)?)),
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

    /// Solves a stream of boards, as [`Solver::solve_batch`] does. Each has a tag, and a refusal keeps its place.
    pub fn solve_each<T: Send>(
        &self,
        mut cases: impl Iterator<Item = (T, Result<Case, Refusal>)> + Send,
        mut sink: impl FnMut(T, Result<Reply<Solved>, Refusal>) -> ControlFlow<()> + Send,
    ) {
        let Request { all, checkpoint, known_solution, stages, .. } = &self.request;
        if *all || checkpoint.is_some() || known_solution.is_some() || stages.is_some() {
            let _ = cases.try_for_each(|(tag, case)| sink(tag, case.and_then(|case| self.solve(&case))));
            return;
        }
        let jobs = cases.map(|(tag, case)| {
            let puzzle = case.as_ref().ok().and_then(|case| case.puzzle().ok().cloned());
            ((tag, case), puzzle)
        });
        self.solver.solve_batch(jobs, &self.options, |(tag, case), answer| {
            let reply = case.and_then(|case| {
                let puzzle = case.puzzle()?;
                case.reply(answer.expect("every puzzle has an outcome").map(|answer| self.solved(puzzle, answer)))
            });
            sink(tag, reply)
        });
    }

    /// What to play next.
    pub fn hint(&self, case: &Case) -> Result<Reply<Hint>, Refusal> {
        self.hint_with(&mut Coach::new(&self.solver, case.puzzle()?), case)
    }

    /// What to play next, from a coach of the same goal and rules that remembers the game so far.
    pub fn hint_with(&self, coach: &mut Coach, case: &Case) -> Result<Reply<Hint>, Refusal> {
        let ask = if self.request.quick { Coach::quick_hint } else { Coach::hint };
        case.reply(ask(coach, case.puzzle()?.start(), &self.options))
    }

    /// Where the moves lost against the best solution.
    pub fn analyze(&self, case: &Case) -> Result<Reply<Analysis>, Refusal> {
        let puzzle = case.puzzle()?;
        case.reply(Coach::new(&self.solver, puzzle).analyze(&self.moves(case)?, &self.options))
    }

    /// A solution that is no longer than the moves, which must be one.
    pub fn shorten(&self, case: &Case) -> Result<Reply<Solved>, Refusal> {
        let puzzle = case.puzzle()?;
        let given = puzzle.replay(self.moves(case)?).map_err(|error| self.bad_moves(case, error))?;
        let solved = |answer| Solved { before: Some((given.length(), given.cost())), ..Solved::new(puzzle, answer) };
        case.reply(self.solver.shorten(puzzle, &given, &self.options).map(solved))
    }

    /// Whether the moves solve the board: the request's, or else those of its record. With neither, whether it is solvable.
    pub fn verify(&self, case: &Case) -> Result<Reply<Checked>, Refusal> {
        self.verify_moves(case, self.request.moves.as_deref().or(case.entry().moves.as_deref()))
    }

    /// Like [`Session::verify`], with moves that are this board's own.
    pub fn verify_moves(&self, case: &Case, moves: Option<&str>) -> Result<Reply<Checked>, Refusal> {
        let found = match moves {
            None => self.prove_solvable(case).map(|()| Checked::Solvable { solvable: true }),
            Some(moves) => self.play(case, moves).map(Checked::Played),
        };
        case.reply(found.or_else(|refusal| match refusal.verdict() {
            Verdict::Unsolvable => {
                // The reply has the id.
                let report = Box::new(refusal.with_id(None).report(self.request.dialect));
                Ok(Checked::Unsolvable { report, solvable: false, solved: moves.map(|_| false) })
            }
            _ => Err(refusal),
        }))
    }

    fn play(&self, case: &Case, moves: &str) -> Result<Verification, Refusal> {
        let mut found = tools::verify(case.puzzle()?, moves, self.request.notation)?;
        if let Some(message) = &mut found.message
            && let Some(advice) = notation_advice(case.puzzle()?, moves, self.request.notation)
        {
            *message = format!("{message}; {}", advice.worded(self.request.dialect));
        }
        Ok(found)
    }

    /// Refuses a board unless it is known to reach its goal. With walls and several blanks, only a solution shows that.
    fn prove_solvable(&self, case: &Case) -> Result<(), Refusal> {
        let puzzle = case.puzzle()?;
        if !puzzle.has_walls() || puzzle.blank_count() == 1 {
            return Ok(());
        }
        let mut run = self.solver.start(puzzle, &self.options)?;
        while run.best().is_none() && run.advance() {}
        case.reply(run.finish()).map(drop)
    }

    /// The board after the moves, or with `undo` the board before them. It need not be solvable.
    pub fn apply(&self, case: &Case) -> Result<Reply<Applied>, Refusal> {
        case.well_formed()?;
        let Request { notation, metric, undo, .. } = self.request;
        let board = match undo {
            true => tools::undo(case.board(), self.written_moves(), notation),
            false => tools::apply(case.board(), self.written_moves(), notation, metric),
        };
        let applied = |board: Board| Applied { board: board.to_string(), goal: case.goal().to_string() };
        case.reply(board.map(applied))
    }

    /// An SVG picture, animated if there are moves. An unsolvable board makes as good a picture as any.
    pub fn render(&self, case: &Case) -> Result<Reply<Picture>, Refusal> {
        let svg = tools::render_svg(case.board(), case.goal(), &self.moves(case)?);
        case.reply(svg.map(|svg| Picture { svg }))
    }

    /// The value of the request's heuristic or patterns, or else the Manhattan distance.
    pub fn estimate(&self, case: &Case) -> Result<u64, Refusal> {
        let usual = if self.request.patterns.is_some() { Heuristic::Patterns } else { Heuristic::Manhattan };
        let heuristic = self.request.heuristic.unwrap_or(usual);
        Ok(self.solver.estimate(case.puzzle()?, heuristic, &self.options)?)
    }

    /// A solvable board and its goal, as numbers.
    pub fn describe(&self, case: &Case) -> Result<Reply<Description>, Refusal> {
        let describe = |puzzle: &Puzzle| Description::new(puzzle.start(), puzzle.goal());
        case.reply(
            case.puzzle()
                .map(|puzzle| Description { warning: case.entry().warning(self.request.dialect), ..describe(puzzle) }),
        )
    }

    /// The request's moves, which must be legal from this board.
    pub fn moves(&self, case: &Case) -> Result<Vec<Move>, Refusal> {
        self.request.read_moves(case.board(), self.written_moves()).map_err(|refusal| self.bad_moves(case, refusal))
    }

    fn written_moves(&self) -> &str {
        self.request.moves.as_deref().unwrap_or_default()
    }

    /// Why the request's moves fail, and the notation in which they would not.
    fn bad_moves(&self, case: &Case, refusal: impl Into<Refusal>) -> Refusal {
        let advise = |puzzle| notation_advice(puzzle, self.written_moves(), self.request.notation);
        match case.puzzle().ok().and_then(advise) {
            Some(advice) => RequestError::OtherNotation { refusal: refusal.into(), advice }.into(),
            None => refusal.into(),
        }
    }

    fn solved(&self, puzzle: &Puzzle, answer: Answer) -> Solved {
        // The command draws the tree into a file of its own.
        let tree = answer.tree.as_ref().filter(|_| self.request.dialect != Dialect::Command);
        Solved { tree: tree.map(|tree| TreePictures::new(tree, self.request.notation)), ..Solved::new(puzzle, answer) }
    }

    /// The options, with what belongs to one puzzle alone.
    fn options_for(&self, puzzle: &Puzzle) -> Result<Options, Refusal> {
        let mut options = self.options.clone();
        if let Some(text) = &self.request.known_solution {
            options = options.known_solution(self.request.read_moves(puzzle.start(), text)?);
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
