//! What is worth saying about a board that was read.

use taquin_model::{Board, Content};

use super::Options;
use super::readings::Reading;
use super::records::Found;
use crate::Flaw;

/// Remembers the warnings that a file gets only once.
#[derive(Default)]
pub struct Warner {
    has_warned_of_blank: bool,
    has_warned_of_goal: bool,
}

impl Warner {
    /// `own_goal` is the start's own goal, if that is a board.
    pub fn warnings(
        &mut self,
        start: &Found,
        reading: &Reading,
        own_goal: Option<&Reading>,
        options: &Options,
    ) -> Vec<Flaw> {
        let has_given_goal = start.goal.is_none() && options.goal.is_some();
        let mut causes = board_warnings(reading, own_goal.is_some() || has_given_goal, options);
        let guessed = reading.guessed_blank.as_ref().or(own_goal.and_then(|goal| goal.guessed_blank.as_ref()));
        if let Some(symbol) = guessed.filter(|_| !self.has_warned_of_blank) {
            self.has_warned_of_blank = true;
            causes.push(Flaw::GuessedBlank(symbol.clone()));
        }
        if !self.has_warned_of_goal {
            let given = options.goal_warnings.iter().filter(|cause| has_given_goal && !causes.contains(cause));
            let new: Vec<Flaw> = given.cloned().chain(own_goal.and_then(|goal| high_tile(goal, options))).collect();
            self.has_warned_of_goal = !new.is_empty();
            causes.extend(new);
        }
        if is_line_or_square(start, &reading.board, options) {
            causes.push(Flaw::LineOrSquare { found: reading.board.size() });
        }
        causes
    }
}

pub fn board_warnings(reading: &Reading, has_explicit_goal: bool, options: &Options) -> Vec<Flaw> {
    let (found, blanks) = (reading.board.size(), reading.board.tiles().iter().filter(|&&tile| tile == 0).count());
    Vec::from_iter(match options.size {
        _ if options.is_for_goal => high_tile(reading, options),
        _ if blanks > 1 && !has_explicit_goal && reading.is_valid => Some(Flaw::SeveralBlanks(blanks)),
        Some(size) if size != found => Some(Flaw::OtherSize { found, size }),
        _ => None,
    })
}

/// A goal may number its tiles as it likes, but one number far above the others is more often a blank.
fn high_tile(goal: &Reading, options: &Options) -> Option<Flaw> {
    let highest = goal.board.contents().filter_map(Content::number).max()?;
    let is_odd = options.blank.is_none() && !goal.is_lettered && usize::from(highest) > goal.board.size().area();
    is_odd.then_some(Flaw::HighGoalTile(highest))
}

/// Whether a board of one row or column could be a flat list of a square one: a cell a row, or `[[…]]`.
fn is_line_or_square(found: &Found, board: &Board, options: &Options) -> bool {
    let (size, area) = (board.size(), board.size().area());
    let may_be_list = size.width() == 1 || size.height() == 1 && found.grid.is_list;
    may_be_list && area >= 9 && area.isqrt().pow(2) == area && options.size.is_none()
}
