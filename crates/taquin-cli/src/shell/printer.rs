//! Prints the outcomes of a batch in their turn, and remembers the worst.

use std::io;

use serde::Serialize;
use taquin::{Dialect, Verdict};
use taquin_wire::{Refusal, Reply};

use super::cases::Origin;
use super::exit::Exit;
use super::pictures::Seen;
use super::{console, human};
use crate::flags::Output;

pub struct Printer<'a> {
    output: &'a Output,
    worst: Exit,
    /// Whether answers in text take several lines, and are set apart by empty ones.
    has_gaps: bool,
    has_printed: bool,
    /// Whether, in text, even a board that cannot be solved gets a message and not an answer.
    refuses_in_messages: bool,
}

/// An answer about a board that was read from a picture.
#[derive(Serialize)]
struct WithPicture<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(flatten)]
    seen: &'a Seen,
}

impl<'a> Printer<'a> {
    pub fn new(output: &'a Output) -> Printer<'a> {
        Printer { output, worst: Exit::Success, has_gaps: false, has_printed: false, refuses_in_messages: false }
    }

    pub fn with_gaps(self) -> Printer<'a> {
        Printer { has_gaps: true, ..self }
    }

    pub fn refusing_in_messages(self) -> Printer<'a> {
        Printer { refuses_in_messages: true, ..self }
    }

    /// The exit status of all that was printed.
    pub fn exit(&self) -> Exit {
        self.worst
    }

    pub fn note(&mut self, exit: Exit) {
        self.worst = self.worst.max(exit);
    }

    /// Gives a board's warnings, and then hands back its outcome, or prints why it has none.
    pub fn sift<T>(&mut self, origin: &Origin, outcome: Result<T, Refusal>) -> io::Result<Option<T>> {
        for warning in origin.warning.iter().cloned().chain(origin.seen.iter().flat_map(|seen| seen.warnings())) {
            console::warn(origin.source.locate(origin.line, warning));
        }
        let refusal = match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(refusal) => refusal,
        };
        self.note(Exit::from(&refusal));
        let mut report = refusal.report(Dialect::Command);
        report.line = report.line.or(origin.line).filter(|_| origin.seen.is_none());
        // That a board cannot be solved is an answer, but bad input gets a message.
        if self.output.json || refusal.verdict() != Verdict::Error && !self.refuses_in_messages {
            let board = human::field("Board", report.board.as_deref().unwrap_or_default());
            let result = human::field("Result", format_args!("{}: {}", report.status, report.message));
            self.show(origin, &report, || human::id(report.id.as_ref()) + &board + &result)?;
        } else {
            console::complain(origin.source.locate(report.line, report.message));
        }
        Ok(None)
    }

    /// Prints an answer as JSON or as text, whichever was asked for.
    pub fn print<T: Serialize>(
        &mut self,
        origin: &Origin,
        reply: &Reply<T>,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        let id = reply.id.as_ref().filter(|_| self.has_gaps);
        self.show(origin, reply, || human::id(id) + &text())
    }

    fn show(&mut self, origin: &Origin, answer: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        let gap = if std::mem::replace(&mut self.has_printed, true) && self.has_gaps { "\n" } else { "" };
        match &origin.seen {
            Some(seen) => {
                self.output.print(&WithPicture { answer, seen }, || format!("{gap}{}\n{}", seen.grid(), text()))
            }
            None => self.output.print(answer, || gap.to_owned() + &text()),
        }
    }
}
