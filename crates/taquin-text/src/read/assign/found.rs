//! A board with all that belongs to it, and the entry that it becomes.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use taquin_model::{Board, Content, Goal};

use crate::read::grid::Grid;
use crate::read::names::{Name, words};
use crate::read::scan::is_separator;
use crate::read::spell::{Candidate, Expected, Reading};
use crate::read::{Options, is_square, layouts};
use crate::{Entry, Flaw, Id, Note, ReadError};

/// The most facts of one kind that a board keeps. Two that differ are already an error.
pub const MAX_ALIKE: usize = 4;

/// Every role that something beside a board can have. [`Found::into_entry`] must use each.
#[derive(Clone)]
pub enum Role {
    Goal(Arc<Candidate>),
    Size(Vec<usize>),
    Width(usize),
    Height(usize),
    Costs(Arc<str>),
    Metric(Arc<str>),
    Id(Id),
    Moves(Arc<str>),
    Note(Note),
}

/// A role on a line.
#[derive(Clone)]
pub struct Fact(pub usize, pub Role);

impl Fact {
    pub fn kind(&self) -> Discriminant<Role> {
        discriminant(&self.1)
    }

    pub fn is_goal(&self) -> bool {
        matches!(self.1, Role::Goal(_))
    }

    /// Whether it can hold for several boards.
    pub fn is_shared(&self) -> bool {
        !matches!(self.1, Role::Id(_) | Role::Moves(_) | Role::Note(_))
    }
}

/// Cells that were meant as a board. Each gives exactly one entry or one error, unless it becomes another's goal.
pub struct Found {
    pub board: Candidate,
    pub name: Name,
    /// The words of its label or its title.
    pub label: String,
    /// Whether it came with other fields.
    pub is_record: bool,
    pub facts: Vec<Fact>,
}

impl From<Candidate> for Found {
    fn from(board: Candidate) -> Found {
        Found { board, name: Name::Unnamed, label: String::new(), is_record: false, facts: Vec::new() }
    }
}

impl Found {
    /// Gives it the name that stands around it, unless its own says which side it is.
    pub fn name_with(&mut self, name: Name, label: &str) {
        if !self.name.is_side() && name.wants_board() {
            self.name = name;
        }
        if self.label.is_empty() {
            self.label = words(label);
        }
        // The 7 of `7:` or `Board #7:`.
        let number = label.rsplit([' ', '#']).next().filter(|last| last.parse::<u64>().is_ok());
        let id = number.filter(|_| !self.board.grid.has_several_lines()).map(Id::of_text);
        self.facts.extend(id.map(|id| Fact(self.board.line, Role::Id(id))));
    }

    pub fn has_goal(&self) -> bool {
        self.facts.iter().any(Fact::is_goal)
    }

    /// The line of what it has of the same kind as a fact.
    pub fn line_like(&self, fact: &Fact) -> Option<usize> {
        self.facts.iter().find(|own| own.kind() == fact.kind()).map(|own| own.0)
    }

    /// What it says about another board, if it is that one's goal.
    pub fn into_goal(self) -> impl Iterator<Item = Fact> {
        let others = self.facts.into_iter().filter(|fact| !matches!(fact.1, Role::Id(_) | Role::Size(_)));
        [Fact(self.board.line, Role::Goal(self.board.into()))].into_iter().chain(others)
    }

    pub fn refuse(&mut self, error: ReadError) {
        self.board = Candidate::refused(error);
    }

    /// Makes it an error, since another board beside it has no role.
    pub fn refuse_second(&mut self, second: &Candidate) {
        if !self.board.grid.cells.is_empty() {
            let error = || Flaw::SecondBoard { first: self.board.shown(), second: second.shown() }.at(second.line);
            self.refuse(second.reading.clone().err().filter(|_| second.grid.cells.is_empty()).unwrap_or_else(error));
        }
    }

    pub fn into_entry(self, options: &Options, notes: &mut Notes) -> Result<Entry, ReadError> {
        let id = self.facts.iter().find_map(|fact| if let Role::Id(id) = &fact.1 { Some(id.clone()) } else { None });
        match self.entry(options, notes) {
            Ok(entry) => Ok(Entry { id, ..entry }),
            Err(error) => Err(error.with_id(id)),
        }
    }

    fn entry(self, options: &Options, notes: &mut Notes) -> Result<Entry, ReadError> {
        let Found { board: start, facts, .. } = self;
        let (mut goal, mut costs, mut metric, mut moves) = (None::<Arc<Candidate>>, None, None, None::<String>);
        let (mut size, mut width, mut height, mut warnings) = (None, None, None, Vec::new());
        for Fact(line, role) in facts {
            match role {
                Role::Goal(own) if goal.as_ref().is_none_or(|first| first.is_same(&own)) => goal = Some(own),
                Role::Goal(_) => return Err(Flaw::SecondGoal.at(line)),
                Role::Size(numbers) => size = Some((line, numbers)),
                Role::Width(side) => width = Some((line, side)),
                Role::Height(side) => height = Some(side),
                Role::Costs(text) => set_rule(&mut costs, read_costs(&text), "costs").map_err(|flaw| flaw.at(line))?,
                Role::Metric(text) => set_rule(&mut metric, text.trim().parse().map_err(Flaw::Puzzle), "metric")
                    .map_err(|flaw| flaw.at(line))?,
                // Of `"moves": 2, "solution": "LL"`, the first is a count.
                Role::Moves(text) => {
                    moves = moves.filter(|first| first.parse::<u64>().is_err()).or(Some(text.to_string()))
                }
                Role::Note(note) => warnings.push(note.at(line)),
                Role::Id(_) => {}
            }
        }
        let is_unordered = start.grid.is_flat() && width.is_none() && options.size.is_none();
        // One side is enough to give a list its shape.
        let other = |side: usize| start.area() / side.max(1);
        let sides = width.map(|(line, width)| (line, vec![width, height.unwrap_or(other(width))]));
        let size = sides.or(size).or(height.map(|height| (start.line, vec![other(height), height])));
        let stated = size.as_ref().and_then(|(_, numbers)| layouts::size(numbers));
        let expected = Expected { stated: stated.or(start.size()), ..options.expected() };
        let (reading, own_goal, written) = match &goal {
            Some(goal) => read_with_goal(&start, goal, expected)?,
            None if stated.is_some() => (start.read_again(expected)?, None, None),
            None => (start.reading?, None, None),
        };
        let found = reading.board.size();
        match size {
            Some((line, stated)) if !layouts::states(&stated, found) => {
                return Err(Flaw::WrongSize { stated, found }.at(line));
            }
            Some((line, _)) if is_unordered && height.is_none() && found.width() != found.height() => {
                warnings.push(Note::WidthFirst { size: found }.at(line));
            }
            _ => {}
        }
        let goal_board = written.as_ref().map(|goal| &goal.board).or(options.goal.as_ref().filter(|_| goal.is_none()));
        reading.suits(goal_board).map_err(|flaw| flaw.at(start.line))?;
        // If the start is sound, its own goal is the likelier place of a mistake.
        let mistake_line = match goal.zip(written.as_ref()) {
            Some((cells, goal)) if reading.is_valid && !goal.is_valid => mistake_line(&cells.grid, &goal.board),
            _ => (!reading.is_valid).then(|| mistake_line(&start.grid, &reading.board)).flatten(),
        };
        warnings
            .extend(notes.of_board(&reading, written.as_ref(), options).into_iter().map(|note| note.at(start.line)));
        warnings.retain(|warning| notes.is_new(&warning.note));
        let (line, board) = (start.line, reading.board);
        Ok(Entry { line, board, goal: own_goal, id: None, moves, costs, metric, warnings, mistake_line })
    }
}

fn read_costs(text: &str) -> Result<Vec<u32>, Flaw> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_err(|_| Flaw::BadCosts)).collect()
}

fn set_rule<T: PartialEq>(place: &mut Option<T>, value: Result<T, Flaw>, rule: &'static str) -> Result<(), Flaw> {
    let earlier = place.replace(value?);
    if earlier.is_some() && earlier != *place { Err(Flaw::SecondRule { rule }) } else { Ok(()) }
}

/// Either side may give its shape to the other, and the goal says which tiles there are.
fn read_with_goal(
    start: &Candidate,
    goal: &Candidate,
    given: Expected,
) -> Result<(Reading, Option<Goal>, Option<Reading>), ReadError> {
    let expected = Expected { goal: None, ..given };
    if let Some(named) = goal.grid.goal_name().or(start.grid.cells.is_empty().then_some(Goal::Standard)) {
        return Ok((start.read_again(expected)?, Some(named), None));
    }
    let in_goal = |error: ReadError| match error.flaw() {
        Flaw::UnknownGoal | Flaw::NoGoal => error,
        flaw => Flaw::InGoal(flaw.clone().into()).at(error.line),
    };
    let stated = expected.stated.or(goal.size());
    let written = goal.read_again(Expected { stated, is_goal: true, ..expected }).map_err(in_goal)?;
    let reading = start.read_again(Expected { goal: Some(&written.board), ..expected })?;
    Ok((reading, Some(Goal::Board(written.board.clone())), Some(written)))
}

/// The line of the first tile that is one too many.
fn mistake_line(grid: &Grid, board: &Board) -> Option<usize> {
    let mut seen = vec![false; board.size().area()];
    let is_surplus = |content: Content| match content {
        Content::Tile(tile) => seen.get_mut(usize::from(tile)).is_none_or(|seen| std::mem::replace(seen, true)),
        _ => false,
    };
    let row = board.contents().position(is_surplus)? / board.size().width();
    Some(grid.rows().nth(row)?[0].line)
}

/// What is worth saying about boards. Most of it a file is told only once.
#[derive(Default)]
pub struct Notes {
    said: Vec<Discriminant<Note>>,
    has_seen_blank: bool,
}

impl Notes {
    fn is_new(&mut self, note: &Note) -> bool {
        let kind = discriminant(note);
        let is_new = !self.said.contains(&kind);
        self.said.extend(is_new.then_some(kind));
        is_new || matches!(note, Note::SeveralBlanks(_) | Note::OtherSize { .. } | Note::CommentLikeRow)
    }

    /// `own_goal` is the start's own goal, if that is a board.
    pub fn of_board(&mut self, start: &Reading, own_goal: Option<&Reading>, options: &Options) -> Vec<Note> {
        let found = start.board.size();
        let mut notes = if own_goal.is_none() { options.goal_notes.clone() } else { Vec::new() };
        let guessed = start.guessed_blank.as_ref().or(own_goal.and_then(|goal| goal.guessed_blank.as_ref()));
        notes.extend(guessed.cloned().map(Note::GuessedBlank));
        self.has_seen_blank |= start.has_named_blank || options.is_for_goal;
        notes.extend(
            options.blank.iter().filter(|_| !self.has_seen_blank).map(|blank| Note::UnusedBlank(blank.to_string())),
        );
        let blanks = start.board.tiles().iter().filter(|&&tile| tile == 0).count();
        let has_goal = own_goal.is_some() || options.goal.is_some() || options.is_for_goal;
        notes.extend((blanks > 1 && start.is_valid && !has_goal).then_some(Note::SeveralBlanks(blanks)));
        match options.size {
            Some(size) if size != found && !options.is_for_goal => notes.push(Note::OtherSize { found, size }),
            None if found.is_line() && found.area() >= 9 && is_square(found.area()) && !has_goal => {
                notes.push(Note::LineOrSquare { found });
            }
            _ => {}
        }
        // A goal may number its tiles as it likes, but one number far above the others is more often a blank.
        let goal = own_goal
            .or(options.is_for_goal.then_some(start))
            .filter(|goal| options.blank.is_none() && !goal.is_lettered);
        let highest = goal.and_then(|goal| goal.board.contents().filter_map(Content::number).max());
        notes.extend(highest.filter(|&tile| usize::from(tile) > found.area()).map(Note::HighGoalTile));
        notes
    }
}
