//! The boards in a value: which field holds the start, which its goal, and what else belongs to them.

use taquin_model::Size;

use super::brackets::{Field, Value};
use super::{Found, Name};
use crate::read::Fault;
use crate::read::grid::{Grid, is_run_together, resembles_board, spelled_size};
use crate::read::readings::Expected;
use crate::read::readings::embedded::{self, Candidate};
use crate::read::tokens::{Joint, Symbol, Token};
use crate::{Flaw, Format, Id};

/// How sure it is that some cells were meant as a board, which decides whether invalid ones are an error or are
/// passed over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Intent {
    /// One field among others, with a name that says nothing.
    Unknown,
    /// A line to themselves, or a name such as `board`.
    Likely,
    /// One side of an arrow.
    Certain,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub expected: Expected<'a>,
    pub line: usize,
    /// Whether boards side by side are known to be several, and not one line of unknown meaning.
    pub may_be_several: bool,
}

impl Context<'_> {
    pub fn boards(self, value: Value, intent: Intent) -> Vec<Found> {
        match value {
            Value::Cells(grid) => self.in_cells(grid, intent),
            Value::List(items) => {
                items.into_iter().flat_map(|item| self.boards(item, intent.min(Intent::Likely))).collect()
            }
            Value::Fields(fields) => self.in_fields(fields, intent),
            Value::Pair(sides) => self.in_pair(*sides),
        }
    }

    fn found(self, grid: Grid) -> Found {
        let line = grid.cells.first().map_or(self.line, |cell| cell.line);
        Found::read(line, grid, self.expected)
    }

    fn in_cells(self, grid: Grid, intent: Intent) -> Vec<Found> {
        let whole = self.found(grid);
        let grid = &whole.grid;
        if let Ok(reading) = &whole.reading
            && reading.is_valid
        {
            let is_large = reading.board.size().area() >= if grid.is_marked { 3 } else { 4 };
            return Vec::from_iter(
                (is_large || intent == Intent::Certain || intent == Intent::Likely && grid.is_marked).then_some(whole),
            );
        }
        if intent < Intent::Certain
            && let Some(boards) = self.rows_as_boards(grid)
        {
            return boards;
        }
        if grid.is_flat() || !grid.is_even() {
            let mut candidates = embedded::candidates(grid, self.expected);
            candidates.retain(|candidate| !candidate.is_doubtful);
            if !candidates.is_empty() {
                return self.of_candidates(grid, candidates);
            }
        }
        let is_meant = match intent {
            Intent::Unknown => grid.resembles_board() && grid.cells.len() > 1,
            Intent::Likely => looks_like_board(grid),
            Intent::Certain => true,
        };
        Vec::from_iter(is_meant.then_some(whole))
    }

    /// A list of flat boards looks like the rows of one.
    fn rows_as_boards(self, grid: &Grid) -> Option<Vec<Found>> {
        let rows: Vec<&[Token]> = match grid.is_flat() {
            true => grid.cells.chunks(1).collect(),
            false => grid.rows().collect(),
        };
        let is_board = |row: &&&[Token]| resembles_board(row) || matches!(row, [word] if is_run_together(&word.symbol));
        let is_goal_shaped = self.expected.goal.is_some_and(|goal| goal.size.area() == grid.cells.len());
        let is_several = grid.is_list && rows.len() > 1 && 2 * rows.iter().filter(is_board).count() > rows.len();
        (is_several && !is_goal_shaped && !self.expected.is_goal)
            .then(|| rows.into_iter().map(|row| self.found(grid.part(row))).collect())
    }

    /// The boards that were found among other tokens, or why it is not clear which is meant.
    pub fn of_candidates(self, grid: &Grid, candidates: Vec<Candidate>) -> Vec<Found> {
        let line = grid.cells[0].line;
        let overlap = candidates.windows(2).any(|pair| pair[1].place.start < pair[0].place.end);
        let is_unclear = candidates.len() > 1 && !self.may_be_several && !grid.is_list;
        // Two boards in a row also hold every rotation between them.
        let (first, last) = (&candidates[0], &candidates[candidates.len() - 1]);
        let is_two = first.place.end <= last.place.start;
        if overlap && !is_two || is_unclear {
            return vec![Found::refused(Fault::new(line, if is_two { Flaw::SeveralBoards } else { Flaw::TwoPlaces }))];
        }
        let id = id_among(&grid.cells[..first.place.start]);
        let mut end = 0;
        let apart = candidates.into_iter().filter(|candidate| {
            candidate.place.start >= end && {
                end = candidate.place.end;
                true
            }
        });
        let found = |Candidate { place, reading, .. }| Found {
            id: id.clone(),
            ..Found::new(line, grid.part(&grid.cells[place]), Ok(reading))
        };
        apart.map(found).collect()
    }

    fn in_pair(self, [start, goal]: [Value; 2]) -> Vec<Found> {
        if !has_cells(&start) && !has_cells(&goal) {
            return Vec::new();
        }
        let side = |value: Value| {
            let mut boards = self.boards(value, Intent::Certain).into_iter();
            match (boards.next(), boards.next()) {
                (Some(only), None) => only,
                (None, _) => Found::refused(Fault::new(self.line, Flaw::NoCells)),
                (Some(first), Some(_)) => Found::refused(Fault::new(first.line, Flaw::SeveralBoards)),
            }
        };
        vec![Found { name: Name::Start, goal: Some(Box::new(side(goal))), ..side(start) }]
    }

    fn in_fields(self, fields: Vec<Field>, intent: Intent) -> Vec<Found> {
        let fields: Vec<(Name, Field)> = fields.into_iter().map(|field| (Name::of(&field.label), field)).collect();
        let size = size_in(&fields);
        let context = Context { expected: Expected { stated: size.or(self.expected.stated), ..self.expected }, ..self };
        let with = |wanted: &dyn Fn(Name) -> bool, intent: Intent| -> Vec<Found> {
            let boards = |(name, field): &(Name, Field)| {
                let named = |found: Found| Found {
                    name: found.name.or(name.for_board()),
                    id: found.id.or_else(|| number_in(&field.label)),
                    ..found
                };
                context.in_field(*name, field, intent).into_iter().map(named).collect::<Vec<_>>()
            };
            fields.iter().filter(|(name, _)| wanted(*name)).flat_map(boards).collect()
        };
        // 1. The best name that has a board wins, on either side.
        let is_other =
            |name: Name| matches!(name, Name::Unnamed | Name::StartAndGoal | Name::PossibleGoal | Name::Height);
        let unnamed_intent = if fields.len() == 1 { intent } else { Intent::Unknown };
        let mut starts = with(&|name| name == Name::Start, Intent::Likely);
        starts = or_else(starts, || with(&|name| name == Name::Board, Intent::Likely));
        starts = or_else(starts, || with(&is_other, unnamed_intent));
        let goals = or_else(with(&|name| name == Name::Goal, Intent::Likely), || {
            with(&|name| name == Name::Target, Intent::Likely)
        });
        // 2. Where a parser has cut out a field for the board, whatever is in it was meant as one.
        if starts.is_empty() {
            let is_for_board = |(name, field): &&(Name, Field)| {
                matches!(name, Name::Start | Name::Board)
                    && field.text.is_some()
                    && matches!(field.value, Value::Cells(_))
            };
            let is_filled = fields.iter().filter(|(_, field)| !field.value.is_empty()).count() > 0;
            starts = fields
                .iter()
                .find(is_for_board)
                .filter(|_| is_filled)
                .map_or_else(Vec::new, |(_, field)| self.boards(field.value.clone(), Intent::Certain));
        }
        if starts.is_empty() {
            let has_positions = fields.iter().any(|(name, field)| *name == Name::Positions && has_cells(&field.value));
            return if has_positions {
                vec![Found::refused(Fault::new(self.line, Flaw::Foreign(Format::Positions)))]
            } else {
                goals
            };
        }
        // 3. One goal serves every start, and as many goals as starts serve one each.
        if goals.len() > 1 && goals.len() != starts.len() {
            return vec![Found::refused(Fault::new(goals[goals.len() - 1].line, Flaw::GoalWithoutBoard))];
        }
        let is_alone = starts.len() == 1;
        for (start, goal) in starts.iter_mut().zip(goals.iter().cycle()) {
            start.goal = start.goal.take().or_else(|| Some(Box::new(goal.clone())));
        }
        if is_alone {
            let field = |wanted: Name| fields.iter().find(|(name, _)| *name == wanted).map(|(_, field)| field);
            let start = &mut starts[0];
            start.id = field(Name::Id).and_then(id_of).or(start.id.take()).or_else(|| leading_number(&fields[0].1));
            start.moves = field(Name::Moves).and_then(text_of).or(start.moves.take());
            let text = |name: Name| field(name).and_then(text_of).filter(|text| !text.is_empty());
            let costs = text(Name::Costs).map(|text| {
                let words = text.split(super::tokens::is_separator).filter(|word| !word.is_empty());
                words.map(|word| word.parse().map_err(|_| Flaw::BadCosts)).collect::<Result<Vec<u32>, Flaw>>()
            });
            match (costs.transpose(), text(Name::Metric).map(|name| name.parse().map_err(Flaw::Puzzle)).transpose()) {
                (Ok(costs), Ok(metric)) => (start.costs, start.metric) = (costs, metric),
                (Err(flaw), _) | (_, Err(flaw)) => *start = Found::refused(Fault::new(start.line, flaw)),
            }
        }
        starts
    }

    fn in_field(self, name: Name, field: &Field, intent: Intent) -> Vec<Found> {
        match &field.value {
            // A goal that is not understood must not be passed over, or the board would be solved to another.
            Value::Cells(grid) if name.is_goal() && is_meant_as_goal(name, grid) => {
                self.in_cells(grid.clone(), Intent::Certain)
            }
            value => self.boards(value.clone(), intent),
        }
    }
}

fn or_else(found: Vec<Found>, other: impl FnOnce() -> Vec<Found>) -> Vec<Found> {
    if found.is_empty() { other() } else { found }
}

/// Whether cells under a goal's name are a goal, right or wrong, and not a flag, a count or nothing.
pub fn is_meant_as_goal(name: Name, grid: &Grid) -> bool {
    let is_flag = |word: &str| ["true", "false", "yes", "no", "nan"].iter().any(|flag| word.eq_ignore_ascii_case(flag));
    match &grid.cells[..] {
        _ if grid.goal_name().is_some() => true,
        [Token { symbol: symbol @ Symbol::Word(word), .. }] if word.chars().all(|c| c.is_alphabetic() || c == '-') => {
            name == Name::Goal && !symbol.is_null() && !is_flag(word)
        }
        _ => grid.is_flat() && looks_like_board(grid) || grid.is_marked && name == Name::Goal,
    }
}

/// Whether tokens that are no valid board are more like one with a slip than like words.
pub fn looks_like_board(grid: &Grid) -> bool {
    let (count, words) = (grid.cells.len(), grid.words());
    let is_block = || {
        grid.symbols().all(|symbol| symbol.length() == count)
            && grid.symbols().any(|symbol| !symbol.to_string().chars().all(char::is_alphabetic))
    };
    match &grid.cells[..] {
        [] => grid.is_marked,
        [only] => is_run_together(&only.symbol) || grid.is_marked && words == 0,
        [first, ..] if grid.is_marked => {
            2 * words < count && (first.symbol.is_cell() || grid.symbols().any(Symbol::is_blank))
                || count > 2 && is_block()
        }
        _ => {
            count >= 4 && 3 * words < count
                || count > 2 && is_block()
                || count <= 3 && grid.symbols().any(is_run_together) && grid.cells[0].symbol.is_cell()
        }
    }
}

fn has_cells(value: &Value) -> bool {
    match value {
        Value::Cells(grid) => {
            grid.is_marked
                || grid.cells.len() > 1 && grid.words() < grid.cells.len()
                || looks_like_board(grid)
                || grid.cells.len() == 1 && grid.cells[0].symbol.number().is_some()
        }
        Value::List(items) => items.iter().any(has_cells),
        Value::Fields(fields) => fields.iter().any(|field| has_cells(&field.value)),
        Value::Pair(sides) => sides.iter().any(has_cells),
    }
}

fn only_symbol(field: &Field) -> Option<&Symbol> {
    match &field.value {
        Value::Cells(Grid { cells, .. }) if cells.len() == 1 => Some(&cells[0].symbol),
        _ => None,
    }
}

/// The size that a record states: a width and a height, or a word such as `4x3`.
fn size_in(fields: &[(Name, Field)]) -> Option<Size> {
    let side = |wanted: Name| {
        let (_, field) = fields.iter().find(|(name, _)| *name == wanted)?;
        Some(only_symbol(field)?.number()? as usize)
    };
    let spelled = |(_, field): &(Name, Field)| {
        spelled_size(only_symbol(field)?).or_else(|| spelled_size(&Symbol::of(&field.label)))
    };
    let leading = || match &fields.first()?.1 {
        Field { label, value: Value::Cells(grid), .. } if label.is_empty() && grid.cells.len() > 1 => {
            grid.stated_size()
        }
        _ => None,
    };
    let sides = side(Name::Width).zip(side(Name::Height)).or_else(leading);
    sides.and_then(|(width, height)| Size::new(width, height).ok()).or_else(|| fields.iter().find_map(spelled))
}

/// The number that leads the tokens before a board, or that follows one word such as `Instance`.
pub fn id_among(before: &[Token]) -> Option<Id> {
    let number = before.iter().take(2).find(|token| token.symbol.number().is_some())?;
    Some(Id::of_text(number.symbol.to_string().trim_end_matches('.')))
}

/// The 7 of `7:` or `Board 7:`.
pub fn number_in(label: &str) -> Option<Id> {
    let last = label.rsplit(' ').next()?.trim_start_matches('#');
    (!last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit())).then(|| Id::of_text(last))
}

/// The number in a line's first field, unless a key says that it is something else.
fn leading_number(field: &Field) -> Option<Id> {
    let is_counter = ["", "#", "no", "no.", "nr", "number", "index", "instance", "case", "problem", "puzzle", "level"]
        .iter()
        .any(|name| field.label.eq_ignore_ascii_case(name));
    let symbol =
        only_symbol(field).filter(|symbol| is_counter && symbol.number().is_some() && !is_run_together(symbol))?;
    Some(Id::of_text(symbol.to_string().trim_end_matches('.')))
}

fn id_of(field: &Field) -> Option<Id> {
    let text = text_of(field).filter(|text| !text.is_empty())?;
    Some(if field.is_string { Id::Text(text) } else { Id::of_text(&text) })
}

fn text_of(field: &Field) -> Option<String> {
    match (&field.text, &field.value) {
        (Some(text), _) => Some(text.clone()).filter(|text| field.is_string || text != "null"),
        (None, Value::Cells(grid)) if grid.cells.iter().all(|cell| cell.joint < Joint::Slash) => Some(grid.text()),
        (None, _) => None,
    }
}
