//! The tools that play a board's moves: the request's, or else its own.

use serde::Serialize;
use taquin::text::{notation_advice, read_moves};
use taquin::tools::{self, Sheet};
use taquin::{Board, Move, Puzzle, Verdict};

use crate::error::RequestError;
use crate::{Case, Refusal, RefusalReport, Reply, Session, Solved};

/// What `verify` found. Fields that do not apply, or that nothing has proved, are left out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Checked {
    /// Why the board cannot reach its goal.
    #[serde(flatten)]
    pub obstacle: Option<Box<RefusalReport>>,
    /// Whether the board can reach its goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvable: Option<bool>,
    /// Whether the moves are legal and end on the goal, if there are moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved: Option<bool>,
    /// The number of single-tile moves, if all are legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// What they cost, if they solve the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The first illegal move, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
    /// Why the moves are no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The board after the legal moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#final: Option<String>,
}

impl Checked {
    /// Whether the moves solve the board, or with no moves, whether it is solvable.
    pub fn holds(&self) -> bool {
        self.solved.or(self.solvable) == Some(true)
    }
}

/// The board that `apply` led to. With its goal, it can be read back as a puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct Applied {
    /// The board, in the written form.
    pub board: String,
    /// The goal, in the written form.
    pub goal: String,
}

/// What `render` drew.
#[derive(Clone, Debug, Serialize)]
pub struct Drawing {
    /// The SVG document.
    pub svg: String,
}

/// Whether a puzzle is solvable just because it could be made. With walls and several blanks, only a solution shows that.
fn is_known_solvable(puzzle: &Puzzle) -> bool {
    !puzzle.has_walls() || puzzle.blank_count() == 1
}

impl Session {
    /// Whether the moves solve the board. With no moves, whether it is solvable.
    pub fn verify(&self, case: &Case) -> Result<Reply<Checked>, Refusal> {
        let moves = self.written_moves(case);
        let found = match moves {
            None => self.prove_solvable(case).map(|()| Checked { solvable: Some(true), ..Checked::default() }),
            Some(moves) => self.play(case, moves),
        };
        case.reply(found.or_else(|refusal| {
            if refusal.verdict() != Verdict::Unsolvable {
                return Err(refusal);
            }
            // The reply has the id.
            let obstacle = Some(Box::new(refusal.with_id(None).report(self.request().dialect)));
            Ok(Checked { obstacle, solvable: Some(false), solved: moves.map(|_| false), ..Checked::default() })
        }))
    }

    fn play(&self, case: &Case, moves: &str) -> Result<Checked, Refusal> {
        let (puzzle, notation) = (case.puzzle()?, self.request().notation);
        let found = tools::verify(puzzle, moves, notation)?;
        let advised = |message: String| match notation_advice(puzzle, moves, notation) {
            Some(advice) => format!("{message}; {}", advice.worded(self.request().dialect)),
            None => message,
        };
        Ok(Checked {
            obstacle: None,
            solvable: (found.solved || is_known_solvable(puzzle)).then_some(true),
            solved: Some(found.solved),
            length: found.length,
            cost: found.cost,
            illegal_move: found.illegal_move,
            message: found.message.map(advised),
            r#final: found.final_board.map(|board| board.to_string()),
        })
    }

    fn prove_solvable(&self, case: &Case) -> Result<(), Refusal> {
        let puzzle = case.puzzle()?;
        if is_known_solvable(puzzle) {
            return Ok(());
        }
        let mut run = self.solver().start(puzzle, self.options())?;
        while run.best().is_none() && run.advance() {}
        case.reply(run.finish()).map(drop)
    }

    /// A solution that is no longer than the moves, which must be one.
    pub fn shorten(&self, case: &Case) -> Result<Reply<Solved>, Refusal> {
        let puzzle = case.puzzle()?;
        let given = puzzle.replay(self.solve_to_judge(case)?).map_err(|error| self.bad_moves(case, error))?;
        let solved = |answer| Solved { before: Some((given.length(), given.cost())), ..Solved::new(puzzle, answer) };
        case.reply(self.solver().shorten(puzzle, &given, self.options()).map(solved))
    }

    /// The board after the moves, or with `undo` the board before them. It need not be solvable.
    pub fn apply(&self, case: &Case) -> Result<Reply<Applied>, Refusal> {
        case.well_formed()?;
        let (moves, notation) = (self.written_moves(case).unwrap_or_default(), self.request().notation);
        let board = match self.request().undo {
            true => tools::undo(case.board(), moves, notation),
            false => tools::apply(case.board(), moves, notation, self.metric(case)),
        };
        let applied = |board: Board| Applied { board: board.to_string(), goal: case.goal().to_string() };
        case.reply(board.map(applied))
    }

    /// An SVG picture, animated if there are moves.
    pub fn render(&self, case: &Case) -> Result<Reply<Drawing>, Refusal> {
        case.reply(self.sheet([case]))
    }

    /// Adds a board to a picture, under its id or else its number. An unsolvable one makes as good a picture as any.
    pub fn draw_on(&self, sheet: &mut Sheet, case: &Case) -> Result<(), Refusal> {
        let caption = case.entry().id.as_ref().map_or_else(|| (sheet.count() + 1).to_string(), ToString::to_string);
        let moves = self.moves(case)?;
        let added = match self.request().stages {
            Some(_) => sheet.add_in_stages(&caption, &self.plan(case)?, &moves),
            None => sheet.add(&caption, case.board(), case.goal(), &moves),
        };
        added.map_err(|error| case.refusal(error))
    }

    /// The moves, which must be legal from this board. If none were given, there are none.
    pub fn moves(&self, case: &Case) -> Result<Vec<Move>, Refusal> {
        let text = self.written_moves(case).unwrap_or_default();
        read_moves(case.board(), text, self.request().notation, self.metric(case))
            .map_err(|error| self.bad_moves(case, error))
    }

    /// Like [`Session::moves`], for a tool that has nothing to say unless moves were given.
    pub(crate) fn solve_to_judge(&self, case: &Case) -> Result<Vec<Move>, Refusal> {
        self.written_moves(case).ok_or_else(|| case.refusal(RequestError::NoMoves))?;
        self.moves(case)
    }

    fn written_moves<'a>(&'a self, case: &'a Case) -> Option<&'a str> {
        self.request().moves.as_deref().or(case.entry().moves.as_deref())
    }

    /// The metric of a board that may make no puzzle.
    fn metric(&self, case: &Case) -> taquin::Metric {
        case.entry().metric.or(self.request().metric).unwrap_or_default()
    }

    /// Why the moves fail, and the notation in which they would not.
    fn bad_moves(&self, case: &Case, refusal: impl Into<Refusal>) -> Refusal {
        let advice = case.puzzle().ok().zip(self.written_moves(case));
        match advice.and_then(|(puzzle, moves)| notation_advice(puzzle, moves, self.request().notation)) {
            Some(advice) => case.refusal(RequestError::OtherNotation { refusal: refusal.into(), advice }),
            None => case.refusal(refusal),
        }
    }
}
