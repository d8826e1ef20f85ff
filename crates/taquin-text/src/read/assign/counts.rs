//! Numbers on lines of their own: a board's size or its id, or at the top of a file the count of the boards.

use std::mem::take;

use taquin_model::Size;

use super::found::{Fact, Found, Role};
use crate::read::layouts::{size, states};
use crate::{Flaw, Id, Note, ReadError};

/// A count, an id, a width and a height, and one more to show that there are too many.
const MAX_NUMBERS: usize = 5;

#[derive(Default)]
pub struct Counts {
    /// The numbers since the last board, and the last line of them.
    above: Vec<usize>,
    line: usize,
    /// The size that the next board may have. One that was right holds for later flat lists.
    pub stated: Option<Size>,
    /// The count of the boards, with its line.
    pub count: Option<(usize, usize)>,
    last_id: Option<usize>,
    /// The boards so far, goals included.
    pub boards: usize,
}

impl Counts {
    pub fn add(&mut self, line: usize, numbers: Vec<usize>) {
        (self.line, self.stated) = (line, size(&numbers).filter(|size| size.area() > 1).or(self.stated));
        self.above.extend(numbers);
        self.above.truncate(MAX_NUMBERS);
    }

    /// Gives their roles to the numbers above a board. An error is that of their own line.
    pub fn settle(&mut self, found: &mut Found, is_only: bool) -> Result<(), ReadError> {
        self.boards += 1;
        let (above, line, is_first) = (take(&mut self.above), self.line, self.boards == 1);
        // A board's own mistake is message enough.
        let Some(size) = found.board.size().filter(|_| !above.is_empty()) else { return Ok(()) };
        let mut id = above.first().copied().filter(|&id| Some(id) == self.last_id.map(|last| last + 1));
        // What looked like a count was the first id.
        self.count.take_if(|(count, _)| id == Some(*count + 1) && self.boards == 2);
        let rest = &above[usize::from(id.is_some())..];
        let others = without_size(rest, size);
        let has_size = others.len() < rest.len();
        match *others {
            [] => {}
            [1] if is_only => {}
            [first @ (0 | 1)] if is_first => id = Some(first),
            [count, first @ (0 | 1)] if is_first => (self.count, id) = (Some((count, line)), Some(first)),
            [count] if is_first => (self.count, self.last_id) = (Some((count, line)), (!has_size).then_some(count)),
            _ if found.board.valid().is_none() => {}
            _ if found.board.grid.has_several_lines() && !has_size => {
                found.refuse(Flaw::WrongSize { stated: others.to_vec(), found: size }.at(line));
            }
            _ => return Err(Flaw::StrayNumbers(others.to_vec()).at(line)),
        }
        let is_turned = has_size && found.board.grid.is_flat() && size.width() != size.height();
        found.facts.extend(is_turned.then_some(Fact(line, Role::Note(Note::WidthFirst { size }))));
        found.facts.extend(id.map(|id| Fact(line, Role::Id(Id::Number(id as i64)))));
        (self.stated, self.last_id) = (has_size.then_some(size), id.or(self.last_id));
        Ok(())
    }

    /// What is wrong at the end of the input, if anything. `starts` counts the boards that are no goals.
    pub fn finish(&mut self, starts: usize) -> Option<ReadError> {
        // Contests end their input with zeros.
        let is_stray = self.above.iter().any(|&number| number > 0 || self.boards == 0);
        match self.count.filter(|&(count, _)| count != self.boards && count != starts) {
            Some((stated, line)) => Some(Flaw::WrongCount { stated, found: starts }.at(line)),
            None => is_stray.then(|| Flaw::StrayNumbers(take(&mut self.above)).at(self.line)),
        }
    }
}

/// The numbers that are left if the last ones, or else the first ones, are this size.
fn without_size(numbers: &[usize], size: Size) -> &[usize] {
    let rest = |taken: usize| {
        let (before, last) = numbers.split_at(numbers.len().checked_sub(taken)?);
        let (first, after) = numbers.split_at(taken);
        states(last, size).then_some(before).or(states(first, size).then_some(after))
    };
    rest(2).or_else(|| rest(1)).unwrap_or(numbers)
}
