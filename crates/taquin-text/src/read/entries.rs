//! From records to entries: each board gets the goal that belongs to it, and the warnings that it earns.

use std::io::Read;

use taquin_model::{Board, Content, Goal, Size};

use super::readings::{self, Expected, GoalTiles, Reading};
use super::records::{Found, Name, Records};
use super::warnings::{Warner, board_warnings};
use super::{Fault, Options};
use crate::{Entry, Flaw, ReadError, Warning};

/// A goal that came before its boards. It holds until the next one.
struct LeadingGoal {
    goal: Found,
    is_used: bool,
}

pub struct Entries<R> {
    records: Records<R>,
    leading: Option<LeadingGoal>,
    /// Whether the last board had a goal after it, or had none.
    last_had_goal: Option<bool>,
    /// The size of the last board, if it was a bare grid.
    last_grid: Option<Size>,
    warner: Warner,
}

impl<R: Read> Entries<R> {
    pub fn new(records: Records<R>) -> Entries<R> {
        Entries { records, leading: None, last_had_goal: None, last_grid: None, warner: Warner::default() }
    }

    pub fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        let start = self.next_start()?;
        let id = start.as_ref().ok().and_then(|start| start.id.clone());
        let entry = start.and_then(|start| self.entry(start));
        Some(entry.map_err(|fault| ReadError::new(fault.line, fault.cause).with_id(id)))
    }

    /// The next board that is not a goal, with its goal in it.
    fn next_start(&mut self) -> Option<Result<Found, Fault>> {
        loop {
            let mut found = match self.records.next() {
                Some(Ok(found)) => found,
                Some(fault) => return Some(fault),
                None => {
                    return self
                        .leading
                        .take()
                        .filter(|leading| !leading.is_used)
                        .map(|leading| self.lone_goal(leading.goal));
                }
            };
            let is_goal =
                found.name.is_goal() || found.name == Name::PossibleGoal && self.next_is(|name| name == Name::Start);
            if !is_goal || found.goal.is_some() {
                if found.goal.is_none() {
                    found.goal = self.goal_for(&found).map(Box::new);
                }
                return Some(Ok(found));
            }
            if found.name == Name::AfterArrow || self.last_had_goal == Some(false) && self.leading.is_none() {
                let cause = if self.last_had_goal == Some(false) { Flaw::LateGoal } else { Flaw::GoalWithoutBoard };
                return Some(Err(Fault::new(found.line, cause)));
            }
            match self.leading.take().filter(|leading| !leading.is_used) {
                Some(earlier) if outranks(&earlier.goal, &found) => self.leading = Some(earlier),
                earlier => {
                    let unused = earlier.filter(|earlier| !outranks(&found, &earlier.goal));
                    self.leading = Some(LeadingGoal { goal: found, is_used: false });
                    if let Some(unused) = unused {
                        return Some(Err(Fault::new(unused.goal.line, Flaw::GoalWithoutBoard)));
                    }
                }
            }
        }
    }

    /// A goal that is all there is, is the board.
    fn lone_goal(&self, goal: Found) -> Result<Found, Fault> {
        match self.last_had_goal {
            None if self.records.options().is_for_goal => Ok(goal),
            None if goal.grid.goal_name().is_none() => {
                Ok(Found { warning: Some(Fault::new(goal.line, Flaw::GoalAsBoard)), ..goal })
            }
            _ => Err(Fault::new(goal.line, Flaw::GoalWithoutBoard)),
        }
    }

    fn next_is(&mut self, wanted: impl Fn(Name) -> bool) -> bool {
        matches!(self.records.peek(), Some(Ok(next)) if wanted(next.name) && next.goal.is_none())
    }

    /// The goal before a board, or else the one after it. In a pipe, only a board that is known to have one waits.
    fn goal_for(&mut self, start: &Found) -> Option<Found> {
        if let Some(leading) = &mut self.leading {
            leading.is_used = true;
            return Some(leading.goal.clone());
        }
        let (pairs, is_start) = (self.records.options().pairs, start.name == Name::Start);
        let is_goal = |name: Name| name.is_goal() || name == Name::PossibleGoal && is_start;
        let waits = pairs || is_start || self.last_had_goal == Some(true) && start.is_grid();
        let has_goal = (waits || self.records.may_have_goal_next()) && self.next_is(|name| pairs || is_goal(name));
        self.last_had_goal = Some(has_goal);
        if !has_goal {
            return pairs.then(|| Found::refused(Fault::new(start.line, Flaw::NoGoal)));
        }
        let goal = self.records.next()?.ok()?;
        let other = if goal.name == Name::Goal { Name::Target } else { Name::Goal };
        if !matches!(goal.name, Name::Goal | Name::Target)
            || !self.records.may_have_goal_next()
            || !self.next_is(|name| name == other)
        {
            return Some(goal);
        }
        let second = self.records.next()?.ok()?;
        Some(if outranks(&second, &goal) { second } else { goal })
    }

    fn entry(&mut self, mut start: Found) -> Result<Entry, Fault> {
        let options = self.records.options();
        let (reading, goal) = match &start.goal {
            Some(goal) => read_together(&start, goal, options)?,
            None => (std::mem::replace(&mut start.reading, Err(Fault::new(start.line, Flaw::NoCells)))?, OwnGoal::None),
        };
        let written = if let OwnGoal::Written(reading) = &goal { Some(reading) } else { None };
        let own_tiles = written.map(|goal| GoalTiles::of(&goal.board));
        let tiles = own_tiles.as_ref().or(options.goal.as_ref().filter(|_| start.goal.is_none()));
        if reading.is_from_zero && tiles.is_some_and(|goal| goal.is_partial) {
            return Err(Fault::new(start.line, Flaw::PartialGoalFromZero));
        }
        // If the start is sound, its own goal is the likelier place of a mistake.
        let suspect = start.goal.as_ref().zip(written).filter(|_| reading.is_valid);
        let may_have_mistake = start.is_grid() && (!reading.is_valid || tiles.is_some());
        let mistake_line = suspect
            .and_then(|(found, goal)| mistake_line(found, &goal.board, None))
            .or_else(|| may_have_mistake.then(|| mistake_line(&start, &reading.board, tiles))?);

        let mut causes = self.warner.warnings(&start, &reading, written, options);
        causes.extend(self.is_second_of_two_grids(&start, reading.board.size()).then_some(Flaw::TwoGrids));
        let goal = match goal {
            OwnGoal::None => None,
            OwnGoal::Named(goal) => Some(goal),
            OwnGoal::Written(reading) => Some(Goal::Board(reading.board)),
        };
        let Found { line, id, moves, costs, metric, .. } = start;
        let mut entry = Entry { line, goal, id, moves, costs, metric, mistake_line, ..Entry::from(reading.board) };
        let placed = start.warning.into_iter().chain(start.goal.and_then(|goal| goal.warning));
        for Fault { line, cause } in causes.into_iter().map(|cause| Fault::new(line, cause)).chain(placed) {
            entry.warnings.push(Warning { line, cause });
        }
        Ok(entry)
    }

    /// Whether the input ends with this board, and is two bare grids that may be a start and its goal.
    fn is_second_of_two_grids(&mut self, found: &Found, size: Size) -> bool {
        let options = self.records.options();
        let is_bare = found.goal.is_none()
            && found.id.is_none()
            && found.is_grid()
            && options.goal.is_none()
            && !options.is_for_goal;
        let before = std::mem::replace(&mut self.last_grid, is_bare.then_some(size));
        is_bare && before == Some(size) && found.name == Name::Unnamed && self.records.has_ended_after_two()
    }
}

enum OwnGoal {
    None,
    Named(Goal),
    Written(Reading),
}

fn outranks(goal: &Found, other: &Found) -> bool {
    goal.name == Name::Goal && other.name == Name::Target
}

/// Either side may give its shape to the other, and the goal says which tiles there are.
fn read_together(start: &Found, goal: &Found, options: &Options) -> Result<(Reading, OwnGoal), Fault> {
    let expected = Expected { goal: None, ..options.expected() };

    let again = |found: &Found, expected: Expected| match &found.reading {
        Err(fault) if found.grid.cells.is_empty() || matches!(fault.cause, Flaw::WrongSize { .. }) => {
            Err(fault.clone())
        }
        _ => readings::read(&found.grid, found.line, expected),
    };
    if let Some(named) = goal.grid.goal_name() {
        let is_settled = options.goal.is_none() || !start.grid.is_flat();
        return Ok((if is_settled { start.reading.clone() } else { again(start, expected) }?, OwnGoal::Named(named)));
    }
    if let (Ok(first), Ok(second)) = (&start.reading, &goal.reading)
        && first.is_valid
        && second.is_valid
        && start.size() == goal.size()
        && options.goal.is_none()
    {
        return Ok((first.clone(), OwnGoal::Written(second.clone())));
    }
    let shape = |found: &Found| found.size().filter(|_| !found.grid.is_flat() || options.goal.is_none());
    let stated = shape(start).filter(|_| !start.grid.is_flat()).or(shape(goal)).or(shape(start));
    let written = again(goal, Expected { stated, is_goal: true, ..expected }).map_err(|Fault { line, cause }| {
        let is_word = goal.grid.cells.len() == 1 && goal.grid.text().chars().all(|c| c.is_alphabetic() || c == '-');
        Fault::new(
            line,
            match cause {
                Flaw::NoCells => Flaw::EmptyGoal,
                Flaw::NoGoal | Flaw::UnknownGoal => cause,
                _ if is_word => Flaw::UnknownGoal,
                _ => Flaw::InGoal(Box::new(cause)),
            },
        )
    });
    // A fault of the start's own comes first, unless the goal could have mended it.
    let written = written.map_err(|fault| {
        start
            .reading
            .clone()
            .err()
            .filter(|own| matches!(own.cause, Flaw::NotACell(_) | Flaw::NoCells))
            .unwrap_or(fault)
    })?;
    let tiles = GoalTiles::of(&written.board);
    Ok((
        again(start, Expected { stated: Some(tiles.size), goal: Some(&tiles), ..expected })?,
        OwnGoal::Written(written),
    ))
}

/// The entry of a board that came as data.
pub fn entry_of(reading: Reading, options: &Options) -> Result<Entry, Fault> {
    if reading.is_from_zero && options.goal.as_ref().is_some_and(|goal| goal.is_partial) {
        return Err(Fault::new(1, Flaw::PartialGoalFromZero));
    }
    let causes = board_warnings(&reading, options.goal.is_some(), options);
    let mut entry = Entry::from(reading.board);
    for cause in causes.into_iter().chain(options.goal_warnings.iter().cloned()) {
        entry.warnings.push(Warning { line: 1, cause });
    }
    Ok(entry)
}

/// The line of the first tile that is one too many.
fn mistake_line(found: &Found, board: &Board, goal: Option<&GoalTiles>) -> Option<usize> {
    let tiles = board.contents().filter(|content| matches!(content, Content::Tile(_))).count();
    let mut copies = vec![0; board.census().len()];
    let mut is_surplus = |content: Content| {
        let Content::Tile(tile) = content else { return false };
        copies[usize::from(tile)] += 1;
        let in_run = usize::from(tile) <= tiles || board.has_walls() || board.is_partial();
        copies[usize::from(tile)] > goal.filter(|goal| !goal.is_partial).map_or(in_run.into(), |goal| goal.copies(tile))
    };
    let index = board.contents().position(&mut is_surplus)?;
    // A size or a ruler may come before the cells, so they are counted from the end.
    let (cells, size) = (&found.grid.cells, board.size());
    let cell = match cells.len().checked_sub(size.area()) {
        Some(before) => &cells[before + index],
        None => &found.grid.rows().nth(index / size.width())?[0],
    };
    Some(cell.line)
}
