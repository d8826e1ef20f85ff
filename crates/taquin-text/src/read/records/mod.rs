//! From lines to records: the grids that are meant as boards, each with its name, its id and its own goal.
//!
//! `window` classes the lines ahead. `json`, `table` and `brackets` parse structure, in which `fields` finds the boards.
//! Plain rows go to `rows`, which asks `grids` how many belong together. `titles` adds the rest to the `heading`.
//! Lines that are just like the last one take the short cut in `template`.

mod brackets;
mod fields;
mod grids;
mod heading;
mod json;
mod names;
mod paragraph;
mod rows;
mod table;
mod template;
mod titles;
mod window;

use std::collections::VecDeque;
use std::io::Read;

pub use names::Name;
use taquin_model::Size;

use self::brackets::Value;
use self::fields::{Context, Intent};
use self::heading::{Heading, Sequel, Tally};
use self::rows::Layout;
use self::table::Table;
use self::template::Template;
use self::window::{Kind, Line, Window};
use super::grid::Grid;
use super::lines::Lines;
use super::readings::{self, Expected, Reading};
use super::tokens::{self, Joint};
use super::{Fault, MAX_DEPTH, Options};
use crate::{Flaw, Format, Id};

/// How many lines of titles may stand between a board and its goal.
const MAX_TITLES: usize = 16;
const MAX_TITLE_CHARS: usize = 100;

/// Cells that were meant as a board.
#[derive(Clone, Debug)]
pub struct Found {
    pub line: usize,
    pub name: Name,
    pub grid: Grid,
    /// Its reading without its own goal, which may yet give it a shape or excuse its tiles.
    pub reading: Result<Reading, Fault>,
    pub goal: Option<Box<Found>>,
    pub id: Option<Id>,
    pub moves: Option<String>,
    pub costs: Option<Vec<u32>>,
    pub metric: Option<taquin_model::Metric>,
    pub warning: Option<Fault>,
}

impl Found {
    fn new(line: usize, grid: Grid, reading: Result<Reading, Fault>) -> Found {
        Found {
            line,
            name: Name::Unnamed,
            grid,
            reading,
            goal: None,
            id: None,
            moves: None,
            costs: None,
            metric: None,
            warning: None,
        }
    }

    fn read(line: usize, grid: Grid, expected: Expected) -> Found {
        let reading = readings::read(&grid, line, expected);
        Found::new(line, grid, reading)
    }

    pub fn refused(fault: Fault) -> Found {
        Found::new(fault.line, Grid::default(), Err(fault))
    }

    pub fn is_valid(&self) -> bool {
        readings::is_valid(&self.reading)
    }

    pub fn size(&self) -> Option<Size> {
        self.reading.as_ref().ok().map(|reading| reading.board.size())
    }

    /// Whether it has several lines.
    pub fn is_grid(&self) -> bool {
        self.grid.cells.last().is_some_and(|last| last.line > self.grid.cells[0].line)
    }
}

/// A board, good or bad, or a fault that takes no board's place.
pub type Record = Result<Found, Fault>;

pub struct Records<R> {
    window: Window<R>,
    ready: VecDeque<Record>,
    heading: Heading,
    tally: Tally,
    /// What the boards so far were like.
    layout: Layout,
    table: Option<Table>,
    template: Option<Template>,
    /// Whether the next line is known to be a bare board.
    is_before_board: bool,
    /// What to say if the input ends with nothing said. None once anything has been.
    silence: Option<Fault>,
    is_finished: bool,
}

impl<R: Read> Records<R> {
    pub fn new(lines: Lines<R>, options: Options) -> Records<R> {
        Records {
            window: Window::new(lines, options),
            ready: VecDeque::new(),
            heading: Heading::default(),
            tally: Tally::default(),
            layout: Layout::default(),
            table: None,
            template: None,
            is_before_board: false,
            silence: Some(Fault::new(1, Flaw::Empty)),
            is_finished: false,
        }
    }

    pub fn options(&self) -> &Options {
        &self.window.options
    }

    pub fn next(&mut self) -> Option<Record> {
        self.peek();
        self.ready.pop_front()
    }

    pub fn peek(&mut self) -> Option<&Record> {
        while self.ready.is_empty() && !self.is_finished {
            self.is_before_board = self.like_the_last().is_some();
            if !self.is_before_board {
                self.step_and_learn();
            }
        }
        self.ready.front()
    }

    /// Whether what has already arrived speaks of a goal before the next board. It never waits for a pipe.
    pub fn may_have_goal_next(&mut self) -> bool {
        if !self.ready.is_empty() || self.is_before_board {
            return !self.ready.is_empty();
        }
        for index in 0..MAX_TITLES {
            if self.window.arrived(index).is_none_or(|first| first.is_ascii_digit()) {
                return false;
            }
            let Some(line) = self.window.peek(index) else { return false };
            let name = match &line.kind {
                Kind::Arrow => return true,
                Kind::Gap => continue,
                Kind::Divider(comment) => comment.name,
                Kind::Row(row) if row.is_plain() => return false,
                Kind::Whole(Value::Cells(grid)) if grid.words() == 0 => return false,
                Kind::Json | Kind::Refused(_) => return false,
                Kind::Row(_) | Kind::Whole(_) => {
                    let before_cells = |c: &char| !matches!(c, ':' | '=' | '/');
                    Name::of(&line.text.chars().take_while(before_cells).take(MAX_TITLE_CHARS).collect::<String>())
                }
            };
            if name.is_goal() || name == Name::PossibleGoal {
                return true;
            }
        }
        false
    }

    /// Whether these were the only two boards, as far as can be told without waiting.
    pub fn has_ended_after_two(&mut self) -> bool {
        self.tally.boards == 2
            && !self.tally.has_count()
            && self.ready.is_empty()
            && self.window.content(0, false).is_none()
    }

    /// Reads a line by the template. The next must fit it too, or it could be this one's goal or second row.
    fn like_the_last(&mut self) -> Option<()> {
        let (template, mut texts) = (self.template.as_ref()?, self.window.texts());
        let (first, second) = (texts.next()?, texts.next()?);
        let board = template.read(first).filter(|_| template.fits(second))?;
        drop(texts);
        let line = self.window.skip_text()?;
        self.tally.boards += 1;
        self.ready.push_back(Ok(Found::new(line, Grid::default(), Ok(Reading::valid(board)))));
        Some(())
    }

    /// Makes a template of the next line if it proves to be a bare board, with nothing around it that has a say.
    fn step_and_learn(&mut self) {
        let options = &self.window.options;
        let is_bare = self.heading.is_empty()
            && self.tally.goals == 0
            && self.table.is_none()
            && !options.pairs
            && options.blank.is_none();
        let line = self
            .window
            .peek(0)
            .filter(|_| is_bare)
            .and_then(|line| Some((line.number, template::outline(line.text.as_bytes())?)));
        self.step();
        self.template = match (line, self.ready.front()) {
            (Some((line, outline)), Some(Ok(found @ Found { reading: Ok(reading), id: None, goal: None, .. })))
                if self.ready.len() == 1
                    && found.line == line
                    && !found.is_grid()
                    && reading.is_valid
                    && self.layout.place.is_none() =>
            {
                Template::new(outline, reading.board.size())
            }
            _ => None,
        };
    }

    /// Uses up at least one line.
    fn step(&mut self) {
        let Some(line) = self.window.peek(0) else { return self.finish() };
        let (number, is_unfinished) = (line.number, line.is_unfinished);
        let is_content = matches!(line.kind, Kind::Row(_) | Kind::Whole(_) | Kind::Json);
        if is_content && self.table_row(number) || is_unfinished && self.joined_lines(number) {
            return;
        }
        match self.window.get(0).map(|line| &line.kind) {
            Some(Kind::Json) => return self.json(number),
            Some(Kind::Row(_)) => return self.rows(number),
            _ => {}
        }
        let Some(Line { kind, text, .. }) = self.window.pop() else { return };
        match kind {
            Kind::Gap => self.heading.comment = None,
            Kind::Divider(comment) => self.comment(number, comment, &text),
            Kind::Arrow => (self.heading.name, self.heading.name_line) = (Name::AfterArrow, number),
            Kind::Whole(value) => {
                let intent = if value.is_empty() { Intent::Certain } else { Intent::Likely };
                let boards = self.context(number).boards(value, intent);
                if boards.is_empty() { self.title(number, &text) } else { self.boards(boards) }
            }
            Kind::Refused(fault) => self.refuse(fault),
            Kind::Json | Kind::Row(_) => unreachable!("these may take several lines, and were handled above"),
        }
    }

    fn context(&self, line: usize) -> Context<'_> {
        let options = &self.window.options;
        let expected = Expected { stated: self.stated_size(), ..options.expected() };
        Context { expected, line, may_be_several: options.pairs || self.names_both() }
    }

    /// The size above the next board. An earlier one still holds if nothing else could give a flat list that shape.
    fn stated_size(&self) -> Option<Size> {
        let earlier = self
            .tally
            .size
            .filter(|size| size.area().isqrt().pow(2) != size.area() && self.window.options.size.is_none());
        self.heading.stated_size().or(earlier)
    }

    fn names_both(&self) -> bool {
        self.heading.name == Name::StartAndGoal || self.layout.has_goals_beside
    }

    fn table_row(&mut self, line: usize) -> bool {
        let Some((row, lines)) = self.table.as_mut().and_then(|table| table.row(&mut self.window)) else {
            return false;
        };
        let boards = self.context(line).boards(row, Intent::Unknown);
        // A line that only has commas in it is left to the other rules.
        let is_board = |found: &Found| found.reading.is_ok() || self.layout.is_table || found.grid.resembles_board();
        if table::is_summary(self.window.get(0).map_or("", |line| &line.text)) && !boards.iter().any(Found::is_valid) {
            self.window.skip(lines);
            return true;
        }
        if !boards.iter().any(is_board) {
            return false;
        }
        self.window.skip(lines);
        (self.layout.is_table, self.heading.name) = (true, Name::Unnamed);
        self.boards(boards);
        true
    }

    /// Reads the lines up to the one that closes the first one's brackets, if there is one within the window.
    fn joined_lines(&mut self, line: usize) -> bool {
        let (mut count, mut depth) = (0, 0);
        while count == 0 || depth > 0 {
            let Some(next) = self.window.peek(count) else { return false };
            (count, depth) = (count + 1, depth + next.balance);
            if next.stands_alone || matches!(next.kind, Kind::Refused(_) | Kind::Arrow) || depth > MAX_DEPTH as isize {
                return false;
            }
        }
        let Ok(value) = brackets::parse(self.window.tokens(count), line) else { return false };
        let boards = self.context(line).boards(value, Intent::Likely);
        if boards.is_empty() {
            return false;
        }
        self.window.skip(count);
        self.boards(boards);
        true
    }

    fn json(&mut self, line: usize) {
        let extent = match json::extent(&mut self.window, line) {
            Ok(extent) => extent,
            Err(fault) => {
                // Where a record of many lines ends is unknown, so nothing after it can be trusted.
                if self.window.get(1).is_some() {
                    self.window.close()
                } else {
                    self.window.skip(1)
                }
                return self.refuse(fault);
            }
        };
        match json::objects(&extent.text, line, &self.window.options) {
            Ok(objects) => {
                self.window.skip(extent.lines);
                objects.into_iter().for_each(|(line, object)| self.object(line, object));
            }
            // A program's literal looks like JSON until its first `None` or trailing comma.
            Err(_) if extent.is_closed || !extent.text.contains('"') => {
                for index in 0..extent.lines {
                    self.window.replace(index, |line, options| Line::without_json(line.number, &line.text, options));
                }
            }
            Err(fault) => {
                self.window.skip(extent.lines);
                self.boards(vec![Found::refused(fault)]);
            }
        }
    }

    fn object(&mut self, line: usize, object: Value) {
        let boards = self.context(line).boards(object, Intent::Unknown);
        match &self.silence {
            _ if !boards.is_empty() => self.boards(boards),
            None => self.refuse(Fault::new(line, Flaw::NoBoardInRecord)),
            // Before the first board it may be a header, and a file of such records needs only one message.
            Some(fault) if fault.cause == Flaw::Empty => self.silence = Some(Fault::new(line, Flaw::NoBoardInRecord)),
            Some(_) => {}
        }
    }

    /// Hands on the boards of one record.
    fn boards(&mut self, mut boards: Vec<Found>) {
        self.layout.has_goals_beside = self.names_both() && boards.len() == 2;
        if self.layout.has_goals_beside {
            boards[0].goal = boards.pop().map(Box::new);
        }
        if let Some(first) = boards.first_mut() {
            self.apply_heading(first);
        }
        for found in boards {
            if let Err(fault @ Fault { cause: Flaw::Foreign(_), .. }) = found.reading {
                return self.refuse(fault);
            }
            self.layout.size = found.size().filter(|_| found.is_valid()).or(self.layout.size);
            self.tally.boards += 1;
            self.tally.goals += usize::from(found.name.is_goal());
            self.silence = None;
            self.ready.push_back(Ok(found));
        }
    }

    /// Gives a board what the lines above it say, and reports those that prove to be stray.
    fn apply_heading(&mut self, found: &mut Found) {
        let heading = std::mem::take(&mut self.heading);
        let is_column = found.is_grid() && found.size().is_some_and(|size| size.area() == found.grid.height());
        let is_positions = is_column || heading.name == Name::Positions && found.grid.is_flat();
        let positions = heading
            .positions_line
            .filter(|_| is_positions)
            .map(|line| Fault::new(line, Flaw::Foreign(Format::Positions)));
        if let Some(fault) = positions.or_else(|| heading.broken_row?.fault_above(found)) {
            found.reading = Err(fault);
        }
        found.name = found.name.or(heading.name.for_board());
        found.id = found.id.take().or(heading.id.map(|id| Id::Number(id as i64)));
        let were_titled = self.tally.boards == 0 || self.layout.is_titled;
        self.layout.is_titled = were_titled && heading.is_titled;
        if let Some(fault) = heading.stray_word.filter(|_| !were_titled && !found.is_grid()) {
            self.refuse(fault);
        }
        let Some(numbers) = heading.numbers else { return };
        let needs_sequel = found.size().is_some_and(|size| self.tally.needs_sequel(numbers, size));
        let sequel = if needs_sequel { self.sequel() } else { Sequel::Other };
        if let Some(fault) = self.tally.settle(numbers, found, sequel) {
            self.refuse(fault);
        }
    }

    fn sequel(&mut self) -> Sequel {
        let Some(next) = self.window.content(0, true) else { return Sequel::End };
        let number =
            self.window.row(next).filter(|row| row.len() == 1).and_then(|row| row.grid.cells[0].symbol.number());
        number.map_or(Sequel::Other, |number| Sequel::Number(number as usize))
    }

    /// A format that is not read gets one message, and ends the input.
    fn refuse(&mut self, fault: Fault) {
        if matches!(fault.cause, Flaw::Foreign(_)) {
            self.window.close();
            self.is_finished = true;
        }
        self.silence = None;
        self.ready.push_back(Err(fault));
    }

    fn finish(&mut self) {
        self.is_finished = true;
        let no_goal = (self.heading.name == Name::AfterArrow).then(|| Fault::new(self.heading.name_line, Flaw::NoGoal));
        let fault =
            no_goal.or_else(|| self.tally.finish(&self.heading, self.window.options.pairs)).or(self.silence.take());
        self.ready.extend(fault.map(Err));
    }
}

/// The value of a JSON string or a CSV cell. `lines` gives the number of each of its lines.
fn value_of_text(text: &str, lines: impl Iterator<Item = usize>, options: &Options) -> Value {
    let mut tokens = Vec::new();
    for (text, line) in tokens::narrowed(text).lines().zip(lines).filter(|(text, _)| !tokens::is_border(text)) {
        options.scan(text, line, Joint::Line, &mut tokens);
    }
    // Brackets that are too deep inside a string hold no board.
    brackets::parse(tokens, 0).unwrap_or(Value::Cells(Grid::default()))
}
