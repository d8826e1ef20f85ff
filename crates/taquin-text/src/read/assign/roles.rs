//! The role of each field of a record. What has none is an extra: it is never shaped like a board, and a warning names
//! it if it could be part of the puzzle.

use std::mem::take;

use taquin_model::{Goal, Size};

use super::found::{Fact, Found, MAX_ALIKE, Role};
use crate::error::excerpt;
use crate::read::grid::{Grid, numbers_in};
use crate::read::names::{Name, words};
use crate::read::scan::{Field, Symbol, Value};
use crate::read::spell::{Candidate, Expected};
use crate::read::{MIN_SURE_CELLS, layouts};
use crate::{Flaw, Format, Id, Note};

/// What taquin's own answers say about their puzzle. Their other fields, which may hold boards too, are results.
const OWN_FIELDS: [&str; 6] = ["id", "board", "goal", "moves", "costs", "metric"];

/// What a field holds.
#[derive(Default)]
pub struct Held {
    pub boards: Vec<Found>,
    /// What belongs to boards elsewhere.
    pub facts: Vec<Fact>,
}

impl From<Candidate> for Held {
    fn from(board: Candidate) -> Held {
        Held { boards: vec![board.into()], facts: Vec::new() }
    }
}

/// What is known about a field from its place.
#[derive(Clone, Copy)]
pub struct Roles<'a> {
    pub expected: Expected<'a>,
    /// Whether two boards are a start and its goal.
    pub has_pairs: bool,
    /// Whether a board is expected, so that cells which are none are an error.
    pub wants_board: bool,
    /// Whether a list of two boards is plainly no start and goal.
    pub allows_two: bool,
}

impl Roles<'_> {
    pub fn of(self, field: &Field) -> Held {
        let (name, is_named) = (Name::of(&field.label), !field.label.is_empty());
        let wants_board = name.wants_board() || self.wants_board && !is_named;
        let mut held = match field.grid() {
            Some(grid) if name.is_goal() && grid.goal_name().is_some() => self.candidate(grid, field).into(),
            Some(_) if name == Name::Costs || field.label.eq_ignore_ascii_case("id") => Held::default(),
            _ => Roles { wants_board, allows_two: self.allows_two || is_named, ..self }.inside(field),
        };
        // What has another role is a board only if it cannot be one by chance. `Case 7:` names what follows it.
        if matches!(name, Name::Moves | Name::Id | Name::Figure | Name::Rule)
            && !field.label.ends_with(char::is_numeric)
        {
            held.boards.retain(|found| found.board.area() >= MIN_SURE_CELLS && found.board.is_unguessed());
        }
        match (name, held.boards.is_empty()) {
            // Passing over a goal that is not understood would solve its board to another.
            (Name::Goal, true) if !held.facts.iter().any(Fact::is_goal) && is_meant_as_goal(field) => {
                let cells = field.grid().filter(|grid| grid.words() == 0 && grid.only().is_none());
                let unknown = || Candidate::refused(Flaw::UnknownGoal.at(field.line));
                held = cells.map_or_else(unknown, |grid| self.candidate(grid, field)).into();
            }
            (_, true) => held.facts.extend(fact(name, field)),
            (Name::Positions, false) => {
                held = Candidate::refused(Flaw::Foreign(Format::Positions).at(field.line)).into()
            }
            (_, false) => {}
        }
        if name.is_goal() && !held.boards.iter().any(Found::has_goal) {
            held.facts.extend(held.boards.drain(..).flat_map(Found::into_goal));
        }
        held.boards.iter_mut().for_each(|found| found.name_with(name, &field.label));
        held
    }

    fn candidate(self, grid: &Grid, field: &Field) -> Candidate {
        Candidate::new(grid.clone(), field.line, self.expected)
    }

    /// The boards of a field, whatever its name.
    fn inside(self, field: &Field) -> Held {
        let grid = match &field.value {
            Value::Fields(fields) => return self.group(fields, field.bracket),
            Value::Cells(grid) => grid,
        };
        let board = self.candidate(grid, field);
        let is_bare = !(field.is_enclosed() || grid.is_marked && grid.is_even());
        match board.valid().is_none().then(|| layouts::cut(grid, is_bare, self.expected)).flatten() {
            Some(Ok(parts)) => {
                let fields: Vec<Field> = parts.into_iter().map(|part| Field::of_cells(field.line, part)).collect();
                Roles { wants_board: self.wants_board && !is_bare, ..self }.group(&fields, field.bracket)
            }
            Some(Err(error)) => Candidate::refused(error).into(),
            None if board.is_board(self.wants_board) || grid.resembles_board() => board.into(),
            None if self.wants_board && grid.may_be_board() => board.into(),
            None => Held::default(),
        }
    }

    /// The boards of fields that stand side by side, each with what the other fields say about it.
    fn group(self, fields: &[Field], bracket: Option<char>) -> Held {
        let has = |label: &str| fields.iter().any(|field| field.label == label);
        let is_own = has("board") && (has("goal") && has("status") || has("corners"));
        let is_read = |field: &&Field| !is_own || OWN_FIELDS.contains(&field.label.as_str());
        let all: Vec<_> = fields.iter().filter(is_read).map(|field| (field, self.of(field))).collect();
        let boards = || all.iter().filter_map(|(_, held)| held.boards.first());
        let sure = boards().filter(|found| found.name != Name::Unnamed || found.board.valid().is_some());
        let (count, area) = (boards().count(), sure.map(|found| found.board.area()).max());
        let lacks_start = count > 0 && !boards().any(|found| found.name.wants_board());
        let (mut holders, mut facts) = (Vec::new(), Vec::new());
        for (index, (field, held)) in all.into_iter().enumerate() {
            let (is_object, is_bare) = (field.bracket == Some('{'), field.label.is_empty());
            let is_item = bracket == Some('[') && (is_bare || is_object);
            let id = (index == 0 && is_bare && count > 0 && held.facts.is_empty()).then(|| leading_id(field)).flatten();
            // An item that is no board in a list of boards is an error, and so is a start that is none beside one.
            let is_missing = is_item && count > usize::from(!is_object) && id.is_none()
                || lacks_start && ["start", "initial", "board"].contains(&words(&field.label).trim());
            match &held.boards[..] {
                [] if is_missing && !held.facts.iter().any(Fact::is_goal) => {
                    holders.push((
                        field,
                        vec![Found { facts: held.facts, is_record: true, ..self.no_board(field).into() }],
                    ));
                }
                [] => facts.extend(id.into_iter().chain(held.facts)),
                [only] if !is_item && is_chance(only, area) => facts.extend(fact(Name::Unnamed, field)),
                _ => holders.push((field, held.boards)),
            }
        }
        let mut boards = self.puzzles(holders, bracket);
        if !boards.is_empty() {
            share(take(&mut facts), &mut boards);
        }
        Held { boards, facts }
    }

    /// The error of a record that should have held a board.
    pub fn no_board(self, field: &Field) -> Candidate {
        let fields = if let Value::Fields(fields) = &field.value { fields } else { std::slice::from_ref(field) };
        let named = fields.iter().find(|field| field.label.is_empty() || Name::of(&field.label).wants_board());
        let board = named.and_then(|field| Some(self.candidate(field.grid()?, field)));
        let error = board.and_then(|board| board.reading.err());
        Candidate::refused(error.unwrap_or(Flaw::NoBoardInRecord.at(field.line)))
    }

    /// The puzzles of a record's fields. A board that may be another's goal makes the record an error.
    fn puzzles(self, mut holders: Vec<(&Field, Vec<Found>)>, bracket: Option<char>) -> Vec<Found> {
        let is_open = |found: &Found| !found.has_goal() && !found.is_record;
        let is_alike = holders.iter().all(|(field, _)| words(&field.label) == words(&holders[0].0.label));
        let has_start = holders.iter().any(|(_, boards)| boards[0].name.wants_board());
        let is_object = |(field, boards): &(&Field, Vec<Found>)| {
            field.bracket == Some('{') && (bracket == Some('[') || boards[0].name == Name::Start)
        };
        let is_collection = match &holders[..] {
            [] | [_] => true,
            _ if holders.iter().all(is_object) => true,
            _ if !is_alike && has_start && holders.iter().any(|(_, boards)| !boards[0].has_goal()) => false,
            [(one, first), (other, second)] => {
                let is_list = one.label == other.label
                    && (!one.label.is_empty() || self.allows_two && bracket.is_some_and(|it| it != '('));
                let sizes = first[0].board.size().zip(second[0].board.size());
                let differ = first.len() != second.len()
                    || bracket.is_some() && sizes.is_some_and(|(one, other)| one.area() != other.area());
                is_list || differ || is_alike && !is_open(&first[0]) && !is_open(&second[0])
            }
            _ => bracket.is_some() || !holders.iter().any(|(_, boards)| is_open(&boards[0])),
        };
        if is_collection {
            return holders.into_iter().flat_map(|(_, boards)| boards).collect();
        }
        holders.sort_by_key(|(_, boards)| (boards[0].name != Name::Start, boards[0].name != Name::Board));
        let is_pair = holders.len() == 2 && holders[0].1.len() == holders[1].1.len();
        let (mut starts, goals) = (holders.remove(0).1, holders.remove(0).1);
        if is_pair && (self.has_pairs || starts[0].name == Name::Start && goals[0].name == Name::PossibleGoal) {
            starts.iter_mut().zip(goals).for_each(|(start, goal)| start.facts.extend(goal.into_goal()));
        } else {
            starts.truncate(1);
            starts[0].refuse_second(&goals[0].board);
        }
        starts
    }
}

/// As many facts of a kind as there are boards serve one each. Otherwise they serve all that have none of their own.
fn share(mut facts: Vec<Fact>, boards: &mut [Found]) {
    let count = boards.len();
    while let Some(first) = facts.first().cloned() {
        let alike: Vec<Fact> = facts.extract_if(.., |fact| fact.kind() == first.kind()).collect();
        for (index, found) in boards.iter_mut().enumerate() {
            let own = if alike.len() == count { &alike[index..=index] } else { &alike[..alike.len().min(MAX_ALIKE)] };
            let is_of_the_set = matches!(first.1, Role::Id(_)) && alike.len() != count;
            if count == 1 || !is_of_the_set && found.line_like(&first).is_none() {
                found.facts.extend_from_slice(own);
            }
        }
    }
    // Only a list of two may yet be a start and its goal.
    boards.iter_mut().for_each(|found| found.is_record |= count != 2);
}

/// A number that leads a record, perhaps after a word such as `Instance`.
fn leading_id(field: &Field) -> Option<Fact> {
    let number = field.grid()?.symbols().take(2).find(|symbol| symbol.number().is_some())?;
    Some(Fact(field.line, Role::Id(Id::of_text(number.to_string().trim_end_matches('.')))))
}

/// Beside a board of another area, one word or a few numbers without a name look like a board only by chance.
fn is_chance(Found { board, name, .. }: &Found, area: Option<usize>) -> bool {
    let is_short = board.grid.only().is_some() || board.grid.is_flat() && board.area() + 1 < MIN_SURE_CELLS;
    // A spreadsheet drops the zero that leads `012345678`.
    let lacks_zero = |area: usize| board.area() + 1 == area && !board.shown().contains('0');
    *name == Name::Unnamed && is_short && area.is_some_and(|area| area != board.area() && !lacks_zero(area))
}

/// Whether a value under a goal's name is a goal, right or wrong, and not a flag, a count, prose or nothing.
fn is_meant_as_goal(field: &Field) -> bool {
    let Some(grid) = field.grid() else { return true };
    let last_word = words(&field.label).rsplit(' ').next().map(Name::of);
    match grid.only() {
        Some(word) if word.is_null() || word.is_one_of(&["true", "false", "yes", "no", "nan"]) => false,
        Some(Symbol::Word(word)) => {
            Name::of(word) != Name::Goal && (last_word.is_some_and(Name::wants_board) || field.label == "->")
        }
        _ if field.label == "->" => grid.words() < 2,
        Some(_) => field.bracket.is_some(),
        None => !grid.cells.is_empty() && grid.words() == 0,
    }
}

fn fact(name: Name, field: &Field) -> Option<Fact> {
    role(name, field).map(|role| Fact(field.line, role))
}

/// The role of a field that holds no board, unless it is an extra that cannot matter.
fn role(name: Name, field: &Field) -> Option<Role> {
    let grid = field.grid();
    let is_nothing = |symbol: &Symbol| symbol.is_null() || *symbol == Symbol::Empty;
    let is_empty = grid.is_some_and(|grid| grid.symbols().all(is_nothing));
    let spelled = grid.and_then(Grid::only).map(Symbol::to_string).filter(|word| word.contains(['x', '×']));
    let numbers = if name >= Name::Width && name <= Name::Size {
        grid.and_then(Grid::few_numbers)
    } else {
        spelled.and_then(|word| numbers_in(&word))
    };
    let sides =
        numbers.filter(|sides| sides.len() <= 2 && sides.iter().all(|side| (1..=Size::MAX_SIDE).contains(side)));
    let is_list = grid.is_some_and(|grid| grid.cells.len() > 1 && grid.words() == 0);
    let could_matter = match name {
        _ if grid.and_then(Grid::goal_name).is_some_and(|goal| goal != Goal::Standard) => true,
        Name::Width | Name::Height | Name::Size => true,
        Name::Rule => grid.is_none_or(|grid| !grid.symbols().all(Symbol::is_blank)),
        Name::Goal | Name::Target => {
            grid.is_some_and(|grid| grid.cells.len() > 1) || name == Name::Target && words(&field.label) == " target"
        }
        _ => is_list && (field.bracket.is_some() || !field.label.is_empty()),
    };
    match (name, sides) {
        (Name::Moves, _) if !grid.and_then(Grid::only).is_some_and(Symbol::is_null) => {
            Some(Role::Moves(field.written().into()))
        }
        _ if is_empty => None,
        (Name::Id, _) if grid?.cells[0].is_quoted && field.text.is_none() => Some(Role::Id(Id::Text(field.written()))),
        // A spreadsheet may write 7 as `7.0`.
        (Name::Id, _) => match grid.and_then(Grid::only).filter(|id| id.number().is_some()) {
            Some(number) => Some(Role::Id(Id::of_text(&number.to_string()))),
            None => Some(Role::Id(Id::of_text(&field.written()))),
        },
        (Name::Costs, _) => Some(Role::Costs(grid.map_or("?".to_owned(), |_| field.written()).into())),
        (Name::Metric, _) => Some(Role::Metric(field.written().into())),
        (Name::Width, Some(sides)) => Some(Role::Width(sides[0])),
        (Name::Height, Some(sides)) => Some(Role::Height(sides[0])),
        (_, Some(sides)) => Some(Role::Size(sides)),
        _ => could_matter.then(|| left_over(format!("{}: {}", field.label, field.written()).trim_start_matches(": "))),
    }
}

pub fn left_over(text: &str) -> Role {
    Role::Note(Note::LeftOver(excerpt(&text.trim().replace('\n', "/"))))
}
