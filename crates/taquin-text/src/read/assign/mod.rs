//! From records to entries. `roles` looks inside one record, and `counts` at the numbers between them. This module and
//! `scope` join what stands on separate lines: a board and its title, its goal, its rules and its moves.

mod counts;
mod found;
mod roles;
mod scope;

use std::io::Read;
use std::mem::take;

use self::counts::Counts;
pub use self::found::Notes;
use self::found::{Fact, Found, Role};
use self::roles::{Held, Roles, left_over};
use self::scope::Scope;
use super::Options;
use super::frame::{Frame, Frames, SEQUEL_BYTES, Window};
use super::names::{Name, words};
use super::scan::{Field, Joint, is_separator, short_numbers};
use super::spell::{Candidate, Expected};
use crate::error::excerpt;
use crate::{Entry, Flaw, Format, Note, ReadError};

/// The boards of a stream, with an error in the place of each bad one.
pub struct Entries<R> {
    frames: Frames<R>,
    options: Options,
    scope: Scope,
    counts: Counts,
    notes: Notes,
    /// The name that the lines since the last board give to the next, and the last of them with its number.
    heading: (Name, usize, String),
    /// Whether the last goal came on lines of its own, after its board.
    has_goals_below: bool,
    /// Whether a comment or a sentence has proved to introduce a goal, before its board.
    has_goals_above: bool,
    /// Whether a title has said that each record has a start and then a goal.
    has_goals_beside: bool,
    /// The labels of the last two starts.
    labels: [String; 2],
    /// The area of the last start, unless it has a goal.
    open_area: Option<usize>,
    /// What to say if the input ends with nothing said.
    silence: ReadError,
    is_finished: bool,
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_finished && self.must_read_on() {
            self.read_on();
        }
        Some(self.scope.pop()?.and_then(|mut found| {
            if self.options.pairs && !found.has_goal() && !found.board.grid.cells.is_empty() {
                found.refuse(Flaw::NoGoal.at(found.board.line));
            }
            found.into_entry(&self.options, &mut self.notes)
        }))
    }
}

impl<R: Read> Entries<R> {
    pub fn new(source: R, options: Options) -> Entries<R> {
        Entries {
            frames: Frames::new(Window::new(source, options.blank.clone())),
            options,
            scope: Scope::default(),
            counts: Counts::default(),
            notes: Notes::default(),
            heading: Default::default(),
            has_goals_below: false,
            has_goals_above: false,
            has_goals_beside: false,
            labels: Default::default(),
            open_area: None,
            silence: Flaw::Empty.at(1),
            is_finished: false,
        }
    }

    /// Whether the first board may yet change. In a pipe, only one that is known to have a goal coming waits.
    fn must_read_on(&mut self) -> bool {
        let count = self.scope.waiting.len();
        let Some(Ok(last)) = self.scope.waiting.back() else { return count == 0 };
        let expects_goal =
            self.options.pairs || self.has_goals_below || last.name.is_side() || self.heading.0.is_goal();
        // A count that proves wrong may have been the size of the only board.
        let may_be_wrong = self.counts.count.is_some() && self.counts.boards == 1;
        let has_room = count == 1 || count * last.board.area().max(9) < SEQUEL_BYTES;
        has_room
            && (expects_goal && !last.has_goal() && (count == 1 || self.heading.0.is_goal())
                || may_be_wrong
                || self.frames.window.has_sequel())
    }

    fn read_on(&mut self) {
        let expected = Expected { stated: self.counts.stated, ..self.options.expected() };
        let Some(frame) = self.frames.next(expected) else { return self.finish() };
        let has_pairs = self.options.pairs || self.has_goals_beside;
        let mut roles = Roles { expected, has_pairs, wants_board: true, allows_two: false };
        match frame {
            Err(error) => self.add(Candidate::refused(error).into()),
            Ok(Frame::Board(label, board, comment)) => {
                let mut found = Found::from(board);
                found.facts.extend(comment.map(|line| Fact(line, Role::Note(Note::CommentLikeRow))));
                found.name_with(Name::of(&label), &label);
                self.add(found);
            }
            Ok(Frame::Record(field)) => {
                let Held { mut boards, mut facts } = roles.of(&field);
                // A table's header names its columns, and not its first row.
                if self.heading.2.contains([',', ';', '\t', '|']) {
                    self.heading = Default::default();
                }
                // A goal that is all of its record serves other records.
                let is_goal = facts.iter().any(Fact::is_goal) && (field.grid().is_some() || self.options.is_for_goal);
                if boards.is_empty() && !is_goal {
                    boards.push(Found { facts: take(&mut facts), ..roles.no_board(&field).into() });
                }
                boards.into_iter().for_each(|found| self.add(Found { is_record: true, ..found }));
                facts.into_iter().for_each(|fact| self.scope.offer(fact, false));
            }
            Ok(Frame::Statement(field, text)) => {
                roles.allows_two = self.counts.boards == 0 && self.frames.window.content(0, false).is_none();
                let Held { boards, facts } = roles.of(&field);
                if boards.is_empty() {
                    self.remark(&field, text, facts);
                }
                boards.into_iter().for_each(|found| self.add(found));
            }
            Ok(Frame::Comment(text)) => match Name::of_title(&text) {
                name if !name.is_side() || self.heading.0.is_goal() => {}
                Name::Start => self.heading.0 = Name::Start,
                _ => self.heading.0 = Name::PossibleGoal,
            },
            Ok(Frame::Numbers(line, numbers)) => self.counts.add(line, numbers),
        }
    }

    /// A line with no board: a title, or something about the boards before or after it.
    fn remark(&mut self, field: &Field, text: String, mut facts: Vec<Fact>) {
        let (line, is_arrow) = (field.line, field.label == "->");
        if *self.silence.flaw() == Flaw::Empty {
            self.silence = Flaw::NoBoard { first_line: excerpt(text.trim()) }.at(line);
        }
        // On a line of its own, `Moves: 6` is a count, and an arrow leads to the next line.
        let is_void = |text: &str| text.trim().is_empty() || text.trim().parse::<f64>().is_ok();
        facts.retain(|fact| text.trim() != "->" && !matches!(&fact.1, Role::Moves(moves) if is_void(moves)));
        if facts.is_empty() {
            let numbers = text
                .split(is_separator)
                .filter(|word| !word.starts_with(char::is_alphabetic) && short_numbers(word).count() == 1)
                .count();
            // `Red: 5` may be about a tile.
            let is_about_tile = field
                .grid()
                .is_some_and(|grid| grid.symbols().any(|cell| cell.number().is_some()) && grid.words() == 0)
                && !field.label.is_empty();
            facts.extend(
                (numbers > 2 || is_about_tile && Name::of(&field.label) == Name::Unnamed)
                    .then(|| Fact(line, left_over(&text))),
            );
        }
        let has_goal = facts.iter().any(Fact::is_goal);
        self.has_goals_below |= has_goal && self.scope.last().is_some_and(|last| !last.has_goal());
        for fact in facts {
            if let Role::Size(numbers) = &fact.1 {
                self.counts.stated = super::layouts::size(numbers);
            }
            self.scope.offer(fact, is_arrow);
        }
        match Name::of_title(&text) {
            _ if has_goal => self.heading = Default::default(),
            Name::Positions => self.add(Candidate::refused(Flaw::Foreign(Format::Positions).at(line)).into()),
            Name::Pair => self.has_goals_beside = true,
            name if name.is_side() => self.heading = (name, line, text),
            _ if self.heading.0.is_side() => {}
            _ => self.heading = (Name::Unnamed, line, text),
        }
    }

    /// Gives a board what the lines above it say, and then its place among the others.
    fn add(&mut self, mut found: Found) {
        let (name, line, title) = take(&mut self.heading);
        let grid = &found.board.grid;
        if grid.has_several_lines() && grid.width() == 1 && words(&title).contains("positions") {
            found.refuse(Flaw::Foreign(Format::Positions).at(line));
        }
        if let Some(error) = found.board.reading.as_ref().err().filter(|error| error.ends_input()) {
            self.is_finished = true;
            return self.scope.waiting.push_back(Err(error.clone()));
        }
        // In a list of boards, a lone word is a bad one.
        let is_in_list = self.scope.starts > 0
            && (self.labels[1].is_empty() || found.is_record)
            && !found.board.grid.has_several_lines();
        if is_in_list
            && !title.is_empty()
            && title.trim().chars().all(char::is_alphanumeric)
            && Name::of(&title) == Name::Unnamed
        {
            self.add(Candidate::refused(Flaw::NoBoard { first_line: excerpt(title.trim()) }.at(line)).into());
        } else {
            found.name_with(name, title.trim_end_matches(|c: char| c.is_ascii_digit()));
        }
        let is_only = self.counts.boards == 0 && self.frames.window.content(0, false).is_none();
        if let Err(stray) = self.counts.settle(&mut found, is_only) {
            self.scope.waiting.push_back(Err(stray));
        }
        if found.name == Name::PossibleGoal && self.has_goals_above {
            found.name = Name::Goal;
        }
        let is_for_last = title.trim() == "->" || found.name == Name::Goal && found.label.is_empty();
        let last = self.scope.last().filter(|last| !last.has_goal());
        match (last.as_ref().map(|last| last.name), found.name, last) {
            _ if found.has_goal() => self.add_start(found),
            (_, _, Some(last)) if self.options.pairs => last.facts.extend(found.into_goal()),
            (_, Name::Goal | Name::Target, last) | (Some(Name::Start), Name::PossibleGoal, last) => {
                self.has_goals_below = last.is_some();
                found.into_goal().for_each(|fact| self.scope.offer(fact, is_for_last));
            }
            (Some(Name::PossibleGoal), Name::Start, _) => {
                self.has_goals_above = true;
                self.scope.lead_with_last();
                self.add_start(found);
            }
            (Some(first @ (Name::Start | Name::Board)), second, Some(last))
                if first != second && !found.label.is_empty() && !found.is_record && second != Name::Start =>
            {
                last.refuse_second(&found.board);
            }
            (last, ..) => {
                self.has_goals_below &= last.is_none();
                self.add_start(found);
            }
        }
    }

    fn add_start(&mut self, found: Found) {
        let is_written_form =
            found.board.grid.cells.iter().skip(1).all(|cell| cell.joint != Joint::Comma) && found.board.grid.is_marked;
        let is_bare = !found.is_record && found.facts.is_empty() && self.counts.count.is_none() && !is_written_form;
        // Boards may be starts and goals if their names alternate, or if they are the only two.
        let alternates = !found.label.is_empty() && found.label == self.labels[0] && found.label != self.labels[1];
        let is_second = is_bare && self.counts.boards == 2 && self.open_area == Some(found.board.area());
        let is_doubtful = alternates || is_second && self.frames.window.content(0, false).is_none();
        self.labels = [take(&mut self.labels[1]), found.label.clone()];
        self.scope.push(found);
        let Options { goal, is_for_goal, pairs, .. } = &self.options;
        let open = self.scope.last().filter(|last| !last.has_goal() && goal.is_none() && !is_for_goal && !pairs);
        self.open_area = open.as_ref().map(|last| last.board.area());
        if let Some(last) = open.filter(|_| is_doubtful) {
            last.facts.push(Fact(last.board.line, Role::Note(Note::TwoBoards)));
        }
    }

    fn finish(&mut self) {
        self.is_finished = true;
        match self.scope.unused_goal() {
            // A goal that is all there is, is the board.
            Some(Fact(line, Role::Goal(board))) if self.scope.starts == 0 && board.grid.goal_name().is_none() => {
                let note = (!self.options.is_for_goal).then_some(Fact(line, Role::Note(Note::GoalAsBoard)));
                self.scope.push(Found { facts: Vec::from_iter(note), ..Found::from((*board).clone()) });
            }
            Some(Fact(line, _)) => return self.scope.waiting.push_back(Err(Flaw::GoalWithoutBoard.at(line))),
            None => {}
        }
        let (starts, arrow) =
            (self.scope.starts, (self.heading.2.trim() == "->").then(|| Flaw::NoGoal.at(self.heading.1)));
        match (self.counts.finish(starts).or(arrow), self.scope.last()) {
            (Some(error), Some(only)) if starts == 1 && !matches!(error.flaw(), Flaw::StrayNumbers(_)) => {
                only.refuse(error)
            }
            (error, _) => self.scope.waiting.extend(error.or((starts == 0).then(|| self.silence.clone())).map(Err)),
        }
    }
}
