//! Many boards: the one way in which every tool takes them, each with its own moves.

use std::iter::from_fn;
use std::ops::ControlFlow;

use taquin::tools::Sheet;

use crate::error::RequestError;
use crate::{Case, Drawing, Refusal, Reply, Request, Session, Solved, to_json};

/// A board or the reason why some text is none, with whatever its caller needs to know it again.
pub type Tagged<T> = (T, Result<Case, Refusal>);

/// Gives boards their moves from one text. One board has all of it. Several have a line each, where an empty line is
/// no moves and only a comment is passed over. Lines that are left over are one more refusal, tagged `surplus`.
pub fn with_moves<T>(
    cases: impl Iterator<Item = Tagged<T>>,
    mut text: String,
    surplus: T,
) -> impl Iterator<Item = Tagged<T>> {
    let mut cases = cases.peekable();
    let first = cases.next();
    let whole = cases.peek().is_none().then(|| std::mem::take(&mut text));
    paired(first.into_iter().chain(cases), whole.into_iter().chain(lines_of_moves(text)), surplus)
}

/// Each board's moves, from a text that is for several.
pub fn lines_of_moves(text: String) -> impl Iterator<Item = String> {
    let mut done = 0;
    let lines = from_fn(move || {
        let line = text[done..].split_inclusive(['\r', '\n']).next()?;
        done += line.len();
        done += usize::from(line.ends_with('\r') && text[done..].starts_with('\n'));
        Some(line.trim().to_owned())
    });
    lines.filter(|line| !line.starts_with('#') && !line.starts_with("//"))
}

fn paired<T>(
    mut cases: impl Iterator<Item = Tagged<T>>,
    mut lines: impl Iterator<Item = String>,
    surplus: T,
) -> impl Iterator<Item = Tagged<T>> {
    let mut surplus = Some(surplus);
    from_fn(move || {
        let Some((tag, case)) = cases.next() else {
            let extra = lines.by_ref().filter(|line| !line.trim().is_empty()).count();
            return Some((surplus.take().filter(|_| extra > 0)?, Err(RequestError::SurplusMoves(extra).into())));
        };
        let case = match lines.next() {
            Some(line) => case.map(|case| case.with_moves(line)),
            None => case.and_then(|case| Err(case.refusal(RequestError::NoLineOfMoves))),
        };
        Some((tag, case))
    })
}

impl Session {
    /// Makes the call of this name on each board. `sink` gets the JSON in order, and may break to end the batch.
    pub fn call_each<T: Send>(
        &self,
        name: &str,
        mut cases: impl Iterator<Item = Tagged<T>> + Send,
        mut sink: impl FnMut(T, Result<String, Refusal>) -> ControlFlow<()> + Send,
    ) {
        if name == "solve" {
            return self.solve_each(cases, |tag, reply| sink(tag, reply.map(|reply| reply.to_json())));
        }
        let _ = cases.try_for_each(|(tag, case)| sink(tag, case.and_then(|case| self.call_on(name, &case))));
    }

    /// Solves a stream of boards, as [`taquin::Solver::solve_batch`] does. A refusal keeps its place.
    pub fn solve_each<T: Send>(
        &self,
        mut cases: impl Iterator<Item = Tagged<T>> + Send,
        mut sink: impl FnMut(T, Result<Reply<Solved>, Refusal>) -> ControlFlow<()> + Send,
    ) {
        let Request { all, checkpoint, known_solution, stages, .. } = self.request();
        if *all || checkpoint.is_some() || known_solution.is_some() || stages.is_some() {
            let _ = cases.try_for_each(|(tag, case)| sink(tag, case.and_then(|case| self.solve(&case))));
            return;
        }
        let jobs = cases.map(|(tag, case)| {
            let puzzle = case.as_ref().ok().and_then(|case| case.puzzle().ok().cloned());
            ((tag, case), puzzle)
        });
        self.solver().solve_batch(jobs, self.options(), |(tag, case), answer| {
            let reply = case.and_then(|case| {
                let puzzle = case.puzzle()?;
                case.reply(answer.expect("every puzzle has an outcome").map(|answer| self.solved(puzzle, answer)))
            });
            sink(tag, reply)
        });
    }

    /// One picture of all these boards.
    pub fn sheet<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Result<Drawing, Refusal> {
        let mut sheet = Sheet::new();
        cases.into_iter().try_for_each(|case| self.draw_on(&mut sheet, case))?;
        Ok(Drawing { svg: sheet.svg() })
    }

    /// The call of this name on the request's own boards: a comparison, a sheet, or else a list with an answer or a
    /// refusal for each.
    pub(crate) fn call_on_boards(&self, name: &str) -> Result<String, Refusal> {
        let mut session = self.clone();
        let cases = self.request().cases()?.into_iter().map(|case| ((), case));
        let cases: Vec<Tagged<()>> = match (self.request().moves_of_each.clone(), session.request.moves.take()) {
            (Some(list), _) => paired(cases, list.into_iter(), ()).collect(),
            (None, Some(text)) => with_moves(cases, text, ()).collect(),
            (None, None) => cases.collect(),
        };
        if let "compare" | "render" = name {
            let cases: Vec<Case> = cases.into_iter().map(|((), case)| case).collect::<Result<_, _>>()?;
            return Ok(if name == "render" {
                to_json(&session.sheet(&cases)?)
            } else {
                to_json(&session.compare(&cases)?)
            });
        }
        let (mut answers, mut failure) = (Vec::new(), None);
        session.call_each(name, cases.into_iter(), |(), outcome| {
            match outcome {
                Err(refusal) if refusal.is_about_the_request() => failure = Some(refusal),
                outcome => answers.push(outcome.unwrap_or_else(|it| to_json(&it.report(self.request().dialect)))),
            }
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failure.map_or_else(|| Ok(format!("[{}]", answers.join(","))), Err)
    }
}
