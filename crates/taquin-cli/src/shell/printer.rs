//! Prints the outcomes of a batch in their turn, and remembers the worst.

use std::io;

use serde::Serialize;
use taquin::text::{Id, Notation};
use taquin::{Dialect, Verdict};
use taquin_wire::{Case, Refusal, Reply};

use super::cases::{Job, Origin};
use super::exit::Exit;
use super::pictures::Seen;
use super::{console, human, rows, signals};
use crate::flags::Output;

/// A tool's answer for one board, as people read it.
pub trait Shown: Serialize {
    /// Whether the text is one line. Longer ones are set apart by empty lines, and begin with the board's id.
    const IS_ONE_LINE: bool = false;

    fn text(&self, case: &Case, notation: Notation) -> String;

    /// Whether the answer is yes. A no decides the exit status, and its line begins with the board's place.
    fn holds(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Text,
    /// Text that must stay a table or a picture, so a board that cannot be solved gets a message and not an answer.
    Figure,
    Json,
    Csv,
}

pub struct Printer {
    layout: Layout,
    notation: Notation,
    worst: Exit,
    has_printed: bool,
}

/// An answer about a board that was read from a picture.
#[derive(Serialize)]
struct WithPicture<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(flatten)]
    seen: &'a Seen,
}

impl Printer {
    pub fn new(output: &Output) -> Printer {
        let layout = if output.json { Layout::Json } else { Layout::Text };
        Printer { layout, notation: output.notation, worst: Exit::Success, has_printed: false }
    }

    /// Takes another layout than text, unless JSON was asked for.
    pub fn or(self, layout: Layout) -> Printer {
        if self.layout == Layout::Json { self } else { Printer { layout, ..self } }
    }

    /// The exit status of all that was printed.
    pub fn exit(&self) -> Exit {
        self.worst
    }

    /// Works on each board until Ctrl-C. A refusal that `work` returns is printed, and only one of the options ends the
    /// batch.
    pub fn each(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        mut work: impl FnMut(&mut Printer, &Origin, &Case) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        for (origin, case) in jobs.take_while(|_| !signals::was_received()) {
            let Some(case) = self.sift(&origin, case)? else { continue };
            if let Err(error) = work(self, &origin, &case) {
                let refusal: Refusal = error.downcast()?;
                anyhow::ensure!(!refusal.is_about_the_request(), refusal);
                self.refuse(&origin, &refusal)?;
            }
        }
        Ok(())
    }

    /// Prints a tool's answer for each board.
    pub fn answer_each<T: Shown>(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        tool: impl Fn(&Case) -> Result<Reply<T>, Refusal>,
    ) -> anyhow::Result<()> {
        self.each(jobs, |printer, origin, case| Ok(printer.answer(origin, case, &tool(case)?)?))
    }

    pub fn answer<T: Shown>(&mut self, origin: &Origin, case: &Case, reply: &Reply<T>) -> io::Result<()> {
        let (holds, notation) = (reply.value.holds(), self.notation);
        self.worst = self.worst.max(Exit::success_if(holds));
        let text = || reply.value.text(case, notation);
        match T::IS_ONE_LINE {
            false => self.paragraph(origin, reply, reply.id.as_ref(), text),
            true if holds => self.print(origin, reply, || text() + "\n"),
            // In a long batch, the few that fail must be easy to find.
            true => self.print(origin, reply, || origin.source.locate(origin.line, text()) + "\n"),
        }
    }

    /// Gives a board's warnings, and then hands back its outcome, or prints why it has none.
    pub fn sift<T>(&mut self, origin: &Origin, outcome: Result<T, Refusal>) -> io::Result<Option<T>> {
        for warning in origin.warning.iter().cloned().chain(origin.seen.iter().flat_map(|seen| seen.warnings())) {
            console::warn(origin.source.locate(origin.line, warning));
        }
        outcome.map(Some).or_else(|refusal| self.refuse(origin, &refusal).map(|()| None))
    }

    fn refuse(&mut self, origin: &Origin, refusal: &Refusal) -> io::Result<()> {
        self.worst = self.worst.max(refusal.into());
        let mut report = refusal.report(Dialect::Command);
        report.line = report.line.or(origin.line).filter(|_| origin.seen.is_none());
        // That a board cannot be solved is an answer, but bad input gets a message.
        if self.layout == Layout::Figure || (self.layout == Layout::Text && refusal.verdict() == Verdict::Error) {
            console::complain(origin.source.locate(report.line, report.message));
            return Ok(());
        }
        self.paragraph(origin, &report, report.id.as_ref(), || {
            human::field("Board", report.board.as_deref().unwrap_or_default())
                + &human::field("Result", format_args!("{}: {}", report.status, report.message))
        })
    }

    /// Prints an answer whose text takes several lines.
    pub fn paragraph(
        &mut self,
        origin: &Origin,
        answer: &impl Serialize,
        id: Option<&Id>,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        let gap = if self.has_printed && self.layout == Layout::Text { "\n" } else { "" };
        console::print(gap)?;
        self.print(origin, answer, || human::id(id) + &text())
    }

    /// Prints an answer in the layout that was asked for.
    pub fn print(&mut self, origin: &Origin, answer: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_printed, true);
        match (self.layout, origin.seen.as_deref()) {
            (Layout::Figure, _) => Ok(()),
            (Layout::Csv, _) => console::print(&rows::row(answer, is_first)?),
            (Layout::Json, Some(seen)) => console::print_json(&WithPicture { answer, seen }),
            (Layout::Json, None) => console::print_json(answer),
            (Layout::Text, Some(seen)) => console::print(&format!("{}\n{}", seen.grid(), text())),
            (Layout::Text, None) => console::print(&text()),
        }
    }

    /// Adds to the text, piece by piece. Ctrl-C cuts it short.
    pub fn add(&self, pieces: impl IntoIterator<Item = String>) -> io::Result<()> {
        if self.layout == Layout::Text { console::print_long(pieces) } else { Ok(()) }
    }
}
